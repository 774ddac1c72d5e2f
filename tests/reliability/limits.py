"""Each limit that the docs state, at it and one past it: `python -m tests.reliability.limits`.

That runs each in a process of its own, with 1 GB of memory where the platform can cap it.
"""

import json
import os
import sys
import time
from collections.abc import Callable
from tempfile import TemporaryDirectory

from attrs import frozen

from tests.kit import HEADER, home, solo, write

try:
    import resource
except ImportError:
    resource = None

MEMORY = 2**30  # bytes
PATIENCE = 120  # seconds
WON = '[scene.won]\nending = "win"\n'


@frozen
class Limit:
    most: int
    attempt: Callable  # of a size: gives the command's arguments, and the lines to type
    refusal: str
    quick: bool = True

    def complaint(self, size, run):
        """What Solo said against this size, or "" if it was taken."""
        arguments, lines = self.attempt(size)
        done = run(*arguments, lines=lines)
        replies = [json.loads(line) for line in done.stdout.splitlines() if line.startswith("{")]
        assert done.stdout or done.stderr, "Solo stopped without a word"
        return done.stderr + "".join(reply["error"] or "" for reply in replies)


def playing(body, *lines):
    return ["play", write(body), "--json", "--new", "--seed", 1], lines


def choosing(keys, more=""):
    body = f'[vars]\nn = 0\ns = ""\n[scene.start.choice.go]\ntext = "Go"\n{keys}\n{WON}{more}'
    return playing(body, "go")


def doing(effect):
    return choosing(f'do = "{effect}"')


def expression(length):
    return choosing(f"if = \"s != '{'x' * (length - 7)}'\"")


def brackets(depth):
    return doing(f"n = {'(' * depth}1{')' * depth}")


def conditional_text(depth):
    return choosing(f'say = "{"{if true}" * depth}deep{"{end}" * depth}"')


def outcomes(depth):
    return choosing(f'then = {"[{ then = " * (depth - 1)}["won"]{" }]" * (depth - 1)}')


def text(length):
    choice = '[scene.start.choice.go]\ntext = "Go"\ndo = "s += \'x\'"'
    return playing(f'[vars]\ns = "{"x" * (length - 1)}"\n{choice}', "go")


def steps(count):
    """Taking the choice leads to one step for each scene entered."""
    loop = f'[scene.loop]\nenter = "n += 1"\nthen = [{{ if = "n < {count - 1}", goto = "loop" }}, "won"]'
    return choosing('goto = "loop"', loop)


def calls(count):
    deeper = f'[scene.deeper]\nenter = "n += 1"\nthen = [{{ if = "n < {count}", call = "deeper" }}, "won"]'
    return choosing('call = "deeper"', deeper)


def fighting(foes, allies):
    sides = f"foes = {['bandit'] * foes}, allies = {['bandit'] * allies}"
    body = f'[scene.start]\nfight = {{ {sides} }}\nvictory = "won"\ndefeat = "won"\n{WON}'
    return playing(body, "auto")


def typing(line):
    return playing('[scene.start.choice.go]\ntext = "Go"', line)


def filled(size, filler):
    """An adventure of just this many bytes: numbered copies of `filler`, then spaces."""
    path = write("")
    with path.open("wb") as file:
        file.write(f'{HEADER}[scene.start]\nending = "win"\n'.encode())
        for number in range((size - 100) // len(filler.format(0))):
            file.write(filler.format(number).encode())
        file.write(b" " * (size - file.tell()))
    return ["play", path, "--json", "--new"], ()


def prose(size):
    return filled(size, f'[scene.s{{:07}}]\ntext = "{"Rain again. " * 800}"\nending = "win"\n')


def scenes(size):
    choices = "".join(f'choice.{c} = {{{{ text = "Go {c}", goto = "start" }}}}\n' for c in "abc")
    return filled(size, f'[scene.s{{:07}}]\ntext = "{"Rain again. " * 50}"\n{choices}')


def exported_save(size):
    """Spaces after the JSON change nothing but its size."""
    solo("play", "low-water")
    path = home().parent / "save.json"
    with path.open("wb") as file:
        file.write(solo("saves", "export", "low-water", "main").stdout.encode())
        while left := size - file.tell():
            file.write(b" " * min(left, 2**20))
    return ["saves", "import", path], ()


LIMITS = {
    "characters in an expression": Limit(1000, expression, "1,000 characters"),
    "nested brackets": Limit(50, brackets, "50 deep"),
    "nested conditional text": Limit(50, conditional_text, "50 deep"),
    "nested outcomes": Limit(50, outcomes, "50 deep"),
    "dice in a roll": Limit(100, lambda n: doing(f"n = roll('{n}d6')"), "100 dice"),
    "a number": Limit(10**15, lambda n: doing(f"n = {n - 1} + 1"), "10^15"),
    "a negative number": Limit(10**15, lambda n: doing(f"n = -{n - 1} - 1"), "10^15"),
    "characters in a text": Limit(100_000, text, "100,000 characters"),
    "steps with no prompt": Limit(10_000, steps, "10,000 steps"),
    "calls waiting": Limit(1000, calls, "1,000 calls"),
    "of one item": Limit(10**6, lambda n: doing(f"give('dagger', {n})"), "1,000,000"),
    "foes": Limit(50, lambda n: fighting(n, 0), "50 on a side"),
    "allies": Limit(50, lambda n: fighting(50, n), "50 on a side"),
    "characters in a line": Limit(2000, lambda n: typing("note ".ljust(n, "é")), "2,000"),
    "characters in a save's name": Limit(100, lambda n: typing("save " + "é" * n), "100"),
    "bytes of TOML, in long scenes": Limit(10**8, prose, "100 MB", quick=False),
    "bytes of TOML, in short scenes": Limit(10**8, scenes, "100 MB", quick=False),
    "bytes in an exported save": Limit(10**9, exported_save, "1 GB", quick=False),
}


def capped(*arguments, lines):
    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))

    return solo(*arguments, lines=lines, timeout=PATIENCE, preexec_fn=resource and cap)


def judged(limit, size, said):
    if size > limit.most:
        return "refused" if limit.refusal in said else f"WRONG: {said[-300:] or 'taken'}"
    if "not enough memory" in said:
        return "too much for the memory, and says so"
    return f"WRONG: {said[-300:]}" if said else "taken"


def main(words):
    """Tries the limits whose names hold these words."""
    failed = False
    for name, limit in LIMITS.items():
        for size in (limit.most, limit.most + 1) if " ".join(words) in name else ():
            with TemporaryDirectory() as folder:
                os.environ["SOLO_HOME"], began = f"{folder}/home", time.monotonic()
                said = limit.complaint(size, capped)
            verdict = judged(limit, size, said)
            print(f"{name}, {size:,}: {verdict} ({time.monotonic() - began:.1f} s)", flush=True)
            failed |= verdict.startswith("WRONG")
    return failed


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
