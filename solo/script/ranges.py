"""The rolls that pick a row of a table, as books print them: `2-4`, `91-00`, `1, 2`, `5+`."""

import re

from rules.spelling import plain
from solo.script.totals import Run, Totals

_NUMBER = r"([+-]?[0-9]{1,16})"
_BETWEEN = re.compile(rf"{_NUMBER}(?: ?(?:-|to|\.\.\.?|~) ?{_NUMBER})?")
_SEPARATOR = re.compile(r" ?[,;/&] ?(?:or |and )?| (?:or|and) (?=[+-]?[0-9])")
# Each with the way that it runs from its number, and whether it leaves that number out.
_OPEN_ENDED = [
    (re.compile(pattern.replace("N", _NUMBER)), way, strict)
    for pattern, way, strict in (
        (r"N ?\+|N (?:or|and) (?:more|higher|greater|above|over|up)|>= ?N|at least N", 1, False),
        (r"N ?-|N (?:or|and) (?:less|lower|fewer|below|under)|(?:<=|up to|at most) ?N", -1, False),
        (r"(?:>|over|above|more than) ?N", 1, True),
        (r"(?:<|under|below|less than) ?N", -1, True),
    )
]


def read_range(text: str, totals: Totals) -> list[Run] | None:
    """None if it is not a range. An open end stops at the last of the totals."""
    runs: list[Run] = []
    for part in _SEPARATOR.split(plain(text).lower()):
        if not (found := _between(part, totals) or _open_ended(part, totals)):
            return None
        runs += found
    return runs


def _between(part: str, totals: Totals) -> list[Run]:
    if not (match := _BETWEEN.fullmatch(part)):
        return []
    first = _number(match[1], totals)
    last = _number(match[2] or match[1], totals, after=first)
    if first > last and first != int(match[1]):  # 00-09, in a book that counts from zero
        return [(first, first), (1, last)]
    return [(first, last)]


def _open_ended(part: str, totals: Totals) -> list[Run]:
    for pattern, way, strict in _OPEN_ENDED:
        if match := pattern.fullmatch(part):
            end = _number(next(filter(None, match.groups())), totals) + way * strict
            return [(end, totals.highest) if way > 0 else (totals.lowest, end)]
    return []


def _number(digits: str, totals: Totals, after: int = 0) -> int:
    """Where it cannot be nothing, 0 on a d10 is 10 and 00 is 100."""
    if digits.strip("0"):
        return int(digits)
    if totals.lowest == 1 and re.fullmatch("10+", str(totals.highest)):
        return totals.highest
    return int(f"1{digits}") if len(digits) > 1 and max(totals.lowest, after) > 0 else 0
