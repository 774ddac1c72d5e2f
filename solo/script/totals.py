"""The totals that dice can give: a d66 has no 17, and an exploding 1d6 has no 6."""

from bisect import bisect_left
from collections.abc import Iterable
from functools import reduce
from itertools import product
from operator import itemgetter
from typing import TypeAlias

from attrs import frozen

from rules.dice import Marks
from rules.schema import Code, Flaw
from solo.script.notation import MOST_EXPLOSIONS, DiceSpec, Term
from solo.script.scope import Flaws

MOST_RUNS = 20_000  # at any step of the working, which keeps it quick

Run: TypeAlias = tuple[int, int]  # whole numbers from the first to the last


@frozen(eq=False)
class Totals:
    runs: tuple[Run, ...]  # in order, and with a gap between each and the next

    @property
    def lowest(self) -> int:
        return self.runs[0][0]

    @property
    def highest(self) -> int:
        return self.runs[-1][1]

    def first_within(self, first: int, last: int) -> int | None:
        at = bisect_left(self.runs, first, key=itemgetter(1))
        if at < len(self.runs) and (total := max(first, self.runs[at][0])) <= last:
            return total
        return None


def totals_of(dice: DiceSpec) -> Totals:
    """Raises Flaws if they are too many and too scattered to work out."""
    runs = [(dice.bonus, dice.bonus)]
    for term in dice.terms:
        # Whatever the kept dice show, the dropped ones could have shown something worse.
        kept = reduce(_sums, [_one_die(term)] * term.keep)
        runs = _sums(runs, _multiples(kept, term.times))
    return Totals(tuple(_multiples(runs, dice.times)))


def _one_die(term: Term) -> list[Run]:
    sides = term.sides
    if term.marks is Marks.FATE:
        return [(-1, 1)]
    if term.explodes:
        tops = range(0, MOST_EXPLOSIONS * sides, sides)
        return [*((top + 1, top + sides - 1) for top in tops), (tops.stop + 1, term.reach)]
    runs = [(1, sides)]
    for _ in range(term.digits - 1):
        runs = _sums(_multiples(runs, 10), [(1, sides)])
    return runs


def _sums(these: list[Run], those: list[Run]) -> list[Run]:
    _afford(len(these) * len(those))
    return _joined((a[0] + b[0], a[1] + b[1]) for a, b in product(these, those))


def _multiples(runs: list[Run], times: int) -> list[Run]:
    if abs(times) == 1:
        return runs if times == 1 else [(-last, -first) for first, last in reversed(runs)]
    _afford(sum(last - first + 1 for first, last in runs))
    return _joined((n * times, n * times) for first, last in runs for n in range(first, last + 1))


def _joined(runs: Iterable[Run]) -> list[Run]:
    joined: list[Run] = []
    for first, last in sorted(runs):
        if joined and first <= joined[-1][1] + 1:
            joined[-1] = joined[-1][0], max(joined[-1][1], last)
        else:
            joined.append((first, last))
    return joined


def _afford(runs: int) -> None:
    if runs > MOST_RUNS:
        message = "These dice give too many separate totals for a table. Multiply smaller dice."
        raise Flaws(Flaw(Code.TOO_LARGE, message))
