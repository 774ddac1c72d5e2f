"""`make bench`: Solo beside inkcpp and Bardic, on one story, in one run.

The peers are installed in .peers. Compiling ink takes npm.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from tests.bench import road
from tests.bench.answers import answer_times

PEERS = Path(".peers").resolve()
DRIVE = Path(__file__).with_name("drive.py")
SOLO = Path(sys.executable).with_name("solo")
INK_COMPILER = PEERS / "node_modules/inkjs/bin/inkjs-compiler.js"


def run(*command):
    done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, text=True)
    if done.returncode:
        sys.exit(f"{' '.join(map(str, command))} failed:\n{done.stdout}{done.stderr}")
    return done.stdout


def seconds(*command):
    start = time.perf_counter()
    run(*command)
    return time.perf_counter() - start


def install_peers():
    if not shutil.which("npm"):
        sys.exit("The benchmark needs npm, to compile the story for inkcpp.")
    if not INK_COMPILER.exists():
        run(sys.executable, "-m", "venv", PEERS)
        run(PEERS / "bin/pip", "install", "inkcpp-py==0.1.12", "bardic==0.10.2")
        run("npm", "install", "--prefix", PEERS, "inkjs@2.4.0")


def measures(size, folder, play_for):
    """Each measure's name, Solo's way to take it, and the peer's."""
    toml, ink, bard = (folder / f"road{size}.{kind}" for kind in ("toml", "ink", "bard"))
    for path, write in ((toml, road.as_toml), (ink, road.as_ink), (bard, road.as_bardic)):
        path.write_text(write(road.road(size)), encoding="utf-8")
    run("node", INK_COMPILER, "-o", f"{ink}.json", ink)
    python = PEERS / "bin/python"
    yield (
        "Choices a CPU second (inkcpp)",
        lambda: float(run(sys.executable, DRIVE, "solo", toml, play_for)),
        lambda: float(run(python, DRIVE, "inkcpp", f"{ink}.json", play_for)),
    )
    yield (
        "Source to first prompt, s (Bardic)",
        lambda: seconds(SOLO, "play", toml, "--new", "--json"),
        lambda: seconds(python, DRIVE, "bardic", bard, "0"),
    )
    yield (
        "Check, s (Bardic)",
        lambda: seconds(SOLO, "check", toml),
        lambda: seconds(PEERS / "bin/bardic", "lint", bard),
    )


def figure(value):
    return f"{value:,.0f}" if value > 100 else f"{value:.2f}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scenes", type=int, nargs="+", default=[200, 2000, 10000])
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--seconds", default="2")
    args = parser.parse_args()
    install_peers()
    print("| Scenes | Measure (peer) | Solo | Peer | Solo / peer |\n|---|---|---|---|---|")
    with tempfile.TemporaryDirectory(dir=PEERS) as scratch:  # a real disk: /tmp may be memory
        folder = Path(scratch)
        os.environ["SOLO_HOME"] = scratch
        for size in args.scenes:
            for name, ours, theirs in measures(size, folder, args.seconds):
                rounds = [(ours(), theirs()) for _ in range(args.rounds)]
                solo, peer = map(median, zip(*rounds, strict=True))
                print(
                    f"| {size:,} | {name} | {figure(solo)} | {figure(peer)} | {solo / peer:.2f} |"
                )
            times = answer_times(folder / f"road{size}.toml", folder, 2000)
            spread = f"{median(times):.2f} / {times[len(times) * 99 // 100]:.2f}"
            print(f"| {size:,} | An answer and its save, ms: median / 99th | {spread} | | |")


if __name__ == "__main__":
    main()
