"""Running a command, and what it cost. This much of the benchmark needs POSIX."""

import os
import pty
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

SOLO = Path(sys.executable).with_name("solo")
PEAK = """import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"""
COST = """import resource, subprocess, sys
done = subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)
used = resource.getrusage(resource.RUSAGE_CHILDREN)
print(used.ru_utime + used.ru_stime, used.ru_maxrss)
sys.exit(done.stderr if "Traceback" in done.stderr or done.returncode not in (0, 1) else 0)"""
PROMPTING = b"\x1b[?2004h"  # prompt_toolkit turns bracketed paste on as it draws its prompt


@dataclass
class Run:
    output: str
    seconds: float
    cpu: float


def run(*command, typed=""):
    with tempfile.TemporaryFile("w+") as given, tempfile.TemporaryFile("w+") as printed:
        given.write(typed)
        given.seek(0)
        start = time.perf_counter()
        child = subprocess.Popen(list(map(str, command)), stdin=given, stdout=printed)
        _, status, used = os.wait4(child.pid, 0)
        seconds = time.perf_counter() - start
        printed.seek(0)
        output = printed.read()
    child.returncode = status
    if status:
        sys.exit(f"{' '.join(map(str, command))} failed:\n{output[-2000:]}")
    return Run(output, seconds, used.ru_utime + used.ru_stime)


def megabytes(*command):
    """Through a small go-between, since a child's peak starts at its parent's size."""
    return int(run(sys.executable, "-c", PEAK, *command).output.split()[-1]) / 1024


def cost(*command):
    """CPU seconds and peak megabytes of a command, which may find fault with its adventure."""
    cpu, peak = map(float, run(sys.executable, "-c", COST, *command).output.split())
    return cpu, peak / 1024


def seconds_to_prompt(adventure):
    """In a terminal of its own."""
    ours, theirs = pty.openpty()
    start, shown = time.perf_counter(), b""
    command = [SOLO, "play", adventure, "--new"]
    with subprocess.Popen(
        command, stdin=theirs, stdout=theirs, env=os.environ | {"TERM": "xterm"}
    ) as child:
        os.close(theirs)
        while PROMPTING not in shown:
            shown += os.read(ours, 1 << 16)
        seconds = time.perf_counter() - start
        child.kill()
    os.close(ours)
    return seconds
