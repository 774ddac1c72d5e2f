"""Each limit on an input, at it and past it: `python -m tests.reliability.limits [WORDS]`.

That runs each in a process of its own, with 1 GB of memory where the platform can cap it.
"""

import json
import os
import sys
from collections.abc import Callable
from tempfile import TemporaryDirectory

from attrs import frozen

from solo.web.runtime import PINNED
from tests.kit import solo
from tests.reliability import large_inputs as large
from tests.reliability import small_inputs as small
from tests.reliability.small_inputs import at_the_table, doing, fighting, odds_of, typing

try:
    import resource
except ImportError:
    resource = None

MEMORY = 2**30  # bytes
PATIENCE = 120  # seconds of CPU
MB = 10**6


@frozen
class Limit:
    most: int
    attempt: Callable  # of a size: gives the command's arguments, and the lines to type
    refusal: str


def complaint(status, printed, errors):
    """What Solo said against an input, or "" if it was taken."""
    if status:
        return errors + printed or f"Solo stopped without a word, and the status {status}"
    replies = [json.loads(line) for line in printed.splitlines() if line.startswith('{"prompt"')]
    return "".join(reply["error"] or "" for reply in replies)


QUICK = {
    "characters in an expression": Limit(1000, small.expression, "1,000 characters"),
    "nested brackets": Limit(50, small.brackets, "50 deep"),
    "nested conditional text": Limit(50, small.conditional_text, "50 deep"),
    "nested outcomes": Limit(50, small.outcomes, "50 deep"),
    "nested snippets": Limit(10, small.snippets, "10 deep"),
    "snippets in a text": Limit(10_000, small.snippets_in_all, "10,000 in all"),
    "nested folders": Limit(50, small.folders, "50 deep"),
    "dice in a roll": Limit(100, lambda n: doing(f"n = roll('{n}d6')"), "100 dice"),
    "sides of a die": Limit(10**6, lambda n: doing(f"n = roll('d{n}')"), "1,000,000 sides"),
    "numbers for random": Limit(10**6, lambda n: doing(f"n = random(1, {n})"), "1,000,000"),
    "rolls on tables": Limit(100, small.table_rolls, "100 rolls"),
    "a number": Limit(10**15, lambda n: doing(f"n = {n - 1} + 1"), "10^15"),
    "a negative number": Limit(10**15, lambda n: doing(f"n = -{n - 1} - 1"), "10^15"),
    "characters in a text": Limit(100_000, small.text, "100,000 characters"),
    "steps with no prompt": Limit(10_000, small.steps, "10,000 steps"),
    "calls waiting": Limit(1000, small.calls, "1,000 calls"),
    "of one item": Limit(10**6, lambda n: doing(f"give('dagger', {n})"), "1,000,000"),
    "foes": Limit(50, lambda n: fighting(n, 0), "50 on a side"),
    "allies": Limit(50, lambda n: fighting(50, n), "50 on a side"),
    "characters in a line": Limit(2000, lambda n: typing("note ".ljust(n, "é")), "2,000"),
    "characters in a save's name": Limit(100, lambda n: typing("save " + "é" * n), "100"),
    "characters in a hero's name": Limit(100, small.naming_a_hero, "100 characters"),
    "characters in dice": Limit(1000, lambda n: odds_of("1d6+".ljust(n, "0")), "1,000"),
    "values in a sweep": Limit(50, small.sweeping, "50 values"),
    "at the table, dice": Limit(100, lambda n: at_the_table(f"roll {n}d6"), "100 dice"),
    "at the table, a name": Limit(80, lambda n: at_the_table("person " + "é" * n), "80"),
    "at the table, ideas": Limit(30, lambda n: at_the_table(f"idea {n} names"), "30"),
    "at the table, steps": Limit(20, lambda n: at_the_table(f"thread Go, {n} steps"), "20"),
    "at the table, a clock": Limit(100, lambda n: at_the_table(f"clock Tide {n}"), "100"),
}
SLOW = {
    "totals for odds": Limit(100_000, lambda n: odds_of(f"1d{n}"), "100,000"),
    "faces to sort for odds": Limit(800, lambda n: odds_of(f"3d{n}kh2"), "800"),
    "checks for odds": Limit(
        2000, lambda n: odds_of("kaernest", f"--difficulty=-1000..{n - 1001}"), "2,000"
    ),
    "bytes of an adventure, in long scenes": Limit(100 * MB, large.prose, "100 MB"),
    "bytes of an adventure, in short scenes": Limit(100 * MB, large.scenes, "100 MB"),
    "bytes of a walkthrough": Limit(100 * MB, large.walkthrough, "100 MB"),
    "bytes of house rules": Limit(MB, large.house_rules, "1 MB"),
    "bytes of a hero": Limit(MB, large.hero, "1 MB"),
    "bytes of a policy": Limit(MB, large.policy, "1 MB"),
    "bytes of tables, in TOML": Limit(MB, large.toml_tables, "1 MB"),
    "bytes of tables, in Markdown": Limit(MB, large.markdown_tables, "1 MB"),
    "bytes of Twine, in prose": Limit(50 * MB, large.twine_prose, "50 MB"),
    "bytes of Twine, in pictures": Limit(50 * MB, large.twine_pictures, "50 MB"),
    "bytes of pictures to publish": Limit(200 * MB, large.picture, "200 MB"),
    "bytes of a runtime's file": Limit(
        PINNED["pyodide.asm.wasm"][0], large.runtime_file, "altered"
    ),
    "bytes of an exported save": Limit(1000 * MB, large.exported_save, "1 GB"),
}


def cap():
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
    resource.setrlimit(resource.RLIMIT_CPU, (PATIENCE, PATIENCE))


def tried(limit, size):
    """Solo's complaint, and the seconds of CPU that it took."""
    with TemporaryDirectory() as folder:
        os.environ["SOLO_HOME"] = f"{folder}/home"
        arguments, lines = limit.attempt(size)
        before = os.times()
        done = solo(*arguments, lines=lines, preexec_fn=resource and cap)
        seconds = sum(os.times()[2:4]) - sum(before[2:4])
    return complaint(done.returncode, done.stdout, done.stderr), seconds


def judged(limit, size, said):
    if "Traceback" in said:
        return f"WRONG: {said[-300:]}"
    if size > limit.most:
        return "refused" if limit.refusal in said else f"WRONG: {said[-300:] or 'taken'}"
    if "not enough memory" in said:
        return "too much for the memory, and says so"
    return f"WRONG: {said[-300:]}" if said else "taken"


def main(words):
    """Tries the limits whose names hold these words."""
    failed = False
    for name, limit in (QUICK | SLOW).items():
        for size in (limit.most, limit.most + 1) if " ".join(words) in name else ():
            said, seconds = tried(limit, size)
            verdict = judged(limit, size, said)
            print(f"{name}, {size:,}: {verdict} ({seconds:.1f} s)", flush=True)
            failed |= verdict.startswith("WRONG")
    return failed


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
