"""The format's random tables. See `rules.schema`."""

import re
from collections.abc import Iterable
from typing import Annotated

from rules.classes import readonly
from rules.schema import Between, Code, Flaw
from solo.script.roll import DiceSpec
from solo.script.scope import Mistakes
from solo.script.text import Text

_RANGE = re.compile(r"(-?[0-9]{1,9})(?:\s*[-–]\s*(-?[0-9]{1,9}))?")


@readonly(kw_only=True)
class Row:
    SHORT = {str: "text"}

    text: Text
    weight: Annotated[int, Between(1, 10_000)] | None = None
    roll: int | str | None = None

    @property
    def span(self) -> tuple[int, int] | None:
        match = _RANGE.fullmatch(str(self.roll))
        return (int(match[1]), int(match[2] or match[1])) if match else None


@readonly(kw_only=True)
class Table:
    name: str
    rows: tuple[Row, ...]
    dice: str | None = None

    @property
    def spec(self) -> DiceSpec:
        """Without `dice`, one die with a side for each point of weight."""
        if self.dice:
            return DiceSpec.read(self.dice)
        return DiceSpec(1, sum(row.weight or 1 for row in self.rows), 0)

    def row_for(self, total: int) -> Row:
        for row in self.rows:
            if (span := row.span) and span[0] <= total <= span[1]:
                return row
            if not self.dice and (total := total - (row.weight or 1)) <= 0:
                return row
        raise AssertionError("a table is checked for gaps when it is loaded")

    def flaws(self) -> Iterable[Flaw]:
        if not self.rows:
            return [Flaw(Code.MISSING_KEY, "A table needs at least one row.", "rows")]
        if self.dice is None:
            message = 'A row with a roll needs the table to have dice, such as dice = "2d6".'
            rolled = [n for n, row in enumerate(self.rows) if row.roll is not None]
            return [Flaw(Code.MISSING_KEY, message, ("rows", n)) for n in rolled[:1]]
        try:
            return list(self._range_flaws(self.spec))
        except Mistakes as error:
            return [Flaw(mistake.code, mistake.message, "dice") for mistake in error.found]

    def _range_flaws(self, spec: DiceSpec) -> Iterable[Flaw]:
        lowest, highest = spec.count + spec.bonus, spec.count * spec.sides + spec.bonus
        spans = []
        for number, row in enumerate(self.rows):
            if row.roll is None:
                message = 'This row needs a range, such as roll = "2-4".'
                yield Flaw(Code.MISSING_KEY, message, ("rows", number))
            elif row.weight or not row.span or not lowest <= row.span[0] <= row.span[1] <= highest:
                example = f'a roll like "{lowest}-{highest}", within that range'
                message = f"With {spec}, a row has no weight, and {example}."
                yield Flaw(Code.WRONG_TYPE, message, ("rows", number))
            else:
                spans.append((*row.span, number))
        if len(spans) == len(self.rows):
            yield from _gaps_and_overlaps(sorted(spans), lowest, highest)


def _gaps_and_overlaps(
    spans: list[tuple[int, int, int]], lowest: int, highest: int
) -> Iterable[Flaw]:
    """Each span is a row's first roll, its last, and its number."""
    expected = lowest
    for first, last, number in spans:
        if first > expected:
            message = f"No row covers a roll of {expected}, before this one."
            yield Flaw(Code.MISSING_KEY, message, ("rows", number))
        elif first < expected:
            message = f"A roll of {first} is in this row and another."
            yield Flaw(Code.DUPLICATE, message, ("rows", number))
        expected = max(expected, last + 1)
    if expected <= highest:
        message = f"No row covers a roll of {expected}, after this one."
        yield Flaw(Code.MISSING_KEY, message, ("rows", spans[-1][2]))
