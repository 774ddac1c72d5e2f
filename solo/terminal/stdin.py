"""Reading lines when no line editor is wanted."""

import sys

from rules.prompts import LONGEST_LINE


def read_line() -> str:
    """Of a line that is too long to be taken, only enough is kept to refuse it."""
    line = rest = sys.stdin.readline(LONGEST_LINE + 2)
    while rest and not rest.endswith("\n") and len(line) > LONGEST_LINE:
        rest = sys.stdin.readline(1 << 20)
    if not line:
        raise EOFError
    return line.removesuffix("\n")
