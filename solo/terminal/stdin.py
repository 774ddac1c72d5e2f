"""Reading lines when no line editor is wanted."""

import errno
import sys

from solo import LONGEST_LINE


def is_typed() -> bool:
    return sys.stdin is not None and sys.stdin.isatty()


def read_line() -> str:
    """Of a line that is too long to be taken, only enough is kept to refuse it."""
    if sys.stdin is None:
        raise OSError(errno.EBADF, "standard input is closed")
    line = rest = sys.stdin.readline(LONGEST_LINE + 2)
    while rest and not rest.endswith("\n") and len(line) > LONGEST_LINE:
        rest = sys.stdin.readline(1 << 20)
    if not line:
        raise EOFError
    return line.removesuffix("\n")
