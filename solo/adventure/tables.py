"""The format's random tables. See `rules.schema`."""

from bisect import bisect_left
from collections.abc import Iterable
from functools import cached_property
from itertools import accumulate
from operator import attrgetter
from typing import Annotated, NamedTuple

from attrs import frozen

from rules.dice import Marks
from rules.schema import Between, Code, Flaw
from solo.script.notation import DiceSpec, Term
from solo.script.ranges import read_range
from solo.script.scope import Flaws
from solo.script.text import Rolling, Text
from solo.script.totals import Run, Totals, totals_of


@frozen(kw_only=True, eq=False)
class Row:
    SHORT = {str: "text"}

    text: Annotated[Text, Rolling()]
    weight: Annotated[int, Between(1, 10_000)] | None = None
    roll: int | str | None = None


class _Span(NamedTuple):
    first: int
    last: int
    row: int


@frozen(kw_only=True, eq=False)
class Table:
    name: str
    rows: tuple[Row, ...]
    dice: str | None = None

    @cached_property
    def spec(self) -> DiceSpec:
        """Without `dice`, one die with a side for each point of weight."""
        if self.dice is not None:
            return DiceSpec.read(self.dice)
        return DiceSpec((Term(1, self._spans[-1].last),))

    def row_for(self, total: int) -> Row:
        at = bisect_left(self._spans, total, key=attrgetter("last"))
        return self.rows[self._spans[at].row]

    def flaws(self) -> Iterable[Flaw]:
        if not self.rows:
            return [Flaw(Code.MISSING_KEY, "A table needs at least one row.", "rows")]
        try:
            self.spec  # noqa: B018 - worked out now, so that play writes nothing
            if self.dice is None:
                message = 'A row with a roll needs the table to have dice, such as dice = "2d6".'
                rolled = [n for n, row in enumerate(self.rows) if row.roll is not None]
                return [Flaw(Code.MISSING_KEY, message, ("rows", n)) for n in rolled[:1]]
            return [*self._meant_one_die()] or [*self._row_flaws()] or [*self._gaps_and_overlaps()]
        except Flaws as error:
            return [Flaw(flaw.code, flaw.message, "dice") for flaw in error.found]

    @cached_property
    def _totals(self) -> Totals:
        return totals_of(self.spec)

    @cached_property
    def _ranges(self) -> tuple[tuple[Run, ...] | None, ...]:
        ranges = (read_range(str(row.roll), self._totals) for row in self.rows)
        return tuple(None if runs is None else tuple(runs) for runs in ranges)

    @cached_property
    def _spans(self) -> tuple[_Span, ...]:
        if self.dice is None:
            lasts = [0, *accumulate(row.weight or 1 for row in self.rows)]
            return tuple(_Span(lasts[n] + 1, lasts[n + 1], n) for n in range(len(self.rows)))
        spans = (_Span(*run, n) for n, runs in enumerate(self._ranges) for run in runs or ())
        return tuple(sorted(spans))

    def _meant_one_die(self) -> Iterable[Flaw]:
        """Rows that begin at 1 were not written for a d66 of tens and units."""
        term, lowest = self.spec.terms[0], self._totals.lowest
        if term.marks is Marks.DIGITS and self._spans and self._spans[0].first < lowest:
            sides = "6" * term.digits
            one_die = str(self.spec).replace(f"d{sides}", f"d0{sides}")
            message = (
                f"A d{sides} has a six-sided die for each digit, so these dice give nothing below "
                f'{lowest}. For one die with {sides} sides, write dice = "{one_die}".'
            )
            yield Flaw(Code.WRONG_TYPE, message, "dice")

    def _row_flaws(self) -> Iterable[Flaw]:
        for number, (row, runs) in enumerate(zip(self.rows, self._ranges, strict=True)):
            if row.roll is None:
                message = 'This row needs a range, such as roll = "2-4".'
                yield Flaw(Code.MISSING_KEY, message, ("rows", number))
            elif message := self._wrong_with(row, runs):
                yield Flaw(Code.WRONG_TYPE, message, ("rows", number))

    def _wrong_with(self, row: Row, runs: tuple[Run, ...] | None) -> str:
        lowest, highest = self._totals.lowest, self._totals.highest
        if row.weight:
            return f"With {self.spec}, a row has a roll and no weight."
        if runs is None:
            return f'"{row.roll}" is not a range. Write it like "2-4", "1, 3", "5+" or "2 or less".'
        for first, last in runs:
            if not self._explodes and not (lowest <= first <= highest >= last >= lowest):
                return f'"{row.roll}" is outside the range of {self.spec}, {lowest} to {highest}.'
            if last < first <= highest:
                return f'"{row.roll}" runs backward. Write the lower number first.'
            if self._totals.first_within(first, last) is None:
                rolls = first if first >= last else f"{first} to {last}"
                return f"{self.spec} can never give {rolls}. Take that out of the table."
        return ""

    def _gaps_and_overlaps(self) -> Iterable[Flaw]:
        totals = self._totals
        expected = min(totals.lowest, self._spans[0].first)
        for first, last, number in self._spans:
            if (missed := totals.first_within(expected, first - 1)) is not None:
                message = f"No row covers a roll of {missed}, before this one."
                yield Flaw(Code.MISSING_KEY, message, ("rows", number))
            elif (twice := totals.first_within(first, min(last, expected - 1))) is not None:
                message = f"A roll of {twice} is in this row and another."
                yield Flaw(Code.DUPLICATE, message, ("rows", number))
            expected = max(expected, last + 1)
        if (missed := totals.first_within(expected, totals.highest)) is not None:
            message = f"No row covers a roll of {missed}, after this one."
            if self._explodes:
                message += f' Dice that explode have no top, so end with roll = "{missed}+".'
            yield Flaw(Code.MISSING_KEY, message, ("rows", self._spans[-1].row))

    @property
    def _explodes(self) -> bool:
        return any(term.explodes for term in self.spec.terms)
