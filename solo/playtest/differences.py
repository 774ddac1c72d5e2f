"""Paired statistics: how each game of a variant differs from the same game without the change."""

from collections import Counter
from collections.abc import Collection, Mapping
from enum import StrEnum
from math import ceil, log10, sqrt
from statistics import variance
from typing import NamedTuple, TypeAlias

from attrs import Factory, define, frozen

from solo.playtest.tally import Z95

FEWEST_GAMES = 30  # With fewer, the spread itself is a guess, and so is any verdict
# Where each variant has its own bots, enough of them practise to give three degrees of freedom.
FREEDOM, T95 = 3, 3.182
Z_POWER = 0.84  # four runs in five then find an effect
# A dozen measures at 95% would show something by chance in every other run. This is 99.9%.
STRICTER = 3.29 / Z95

Group: TypeAlias = tuple[int, int]  # which of the heroes, and which practice of theirs


class Outcome(NamedTuple):
    """What is compared of one game."""

    group: Group
    figures: Mapping[str, int]
    story: object  # equal for games that went alike


class Verdict(StrEnum):
    REAL = "real"
    LIKELY = "likely"
    NOISE = "within noise"
    SAME = "no difference"
    TOO_FEW = "too few games"


@frozen
class Difference:
    mean: float
    margin: float  # half of the 95% interval
    verdict: Verdict
    games_to_settle: int | None = None  # None if it is settled, or if more games would not do it

    @property
    def low(self) -> float:
        return self.mean - self.margin

    @property
    def high(self) -> float:
        return self.mean + self.margin


def practices_for(heroes: int) -> int:
    return 1 + ceil(FREEDOM / heroes)


@define(eq=False)
class Differences:
    """Only sums of whole numbers are kept, so memory is flat and their order does not matter."""

    games: Counter[Group] = Factory(Counter)
    changed: Counter[Group] = Factory(Counter)  # games that did not go alike
    sums: Counter[tuple[Group, str]] = Factory(Counter)
    squares: Counter[tuple[Group, str]] = Factory(Counter)
    own_bots: bool = False  # the two sides practised apart, so luck in learning is in the sums

    def add(self, before: Outcome, after: Outcome) -> None:
        group = before.group
        self.games[group] += 1
        if before == after:
            return
        self.changed[group] += 1
        for key in before.figures.keys() | after.figures.keys():
            if change := after.figures.get(key, 0) - before.figures.get(key, 0):
                self.sums[group, key] += change
                self.squares[group, key] += change**2

    def update(self, other: "Differences") -> None:
        for name in ("games", "changed", "sums", "squares"):
            getattr(self, name).update(getattr(other, name))

    def of(
        self, key: str, *, leading: bool = True, heroes: Collection[int] | None = None
    ) -> Difference:
        """A measure that is not the `leading` one needs more evidence to be called real."""
        groups = [each for each in sorted(self.games) if heroes is None or each[0] in heroes]
        games = sum(self.games[group] for group in groups)
        total = sum(self.sums[group, key] for group in groups)
        squares = sum(self.squares[group, key] for group in groups)
        if not squares:
            return Difference(0, 0, Verdict.TOO_FEW if 0 < games < FEWEST_GAMES else Verdict.SAME)
        mean = total / games
        spread = sqrt(max(0, squares - total * mean) / max(1, games - 1))
        # The last term is the continuity correction, for when only a few games differ.
        by_dice = Z95 * spread / sqrt(games) + 1 / games
        by_learning = T95 * self._learning_error(groups, key) if self.own_bots else 0
        margin = max(by_dice, by_learning)
        if games >= FEWEST_GAMES and abs(mean) > margin:
            is_sure = leading or abs(mean) > STRICTER * margin
            return Difference(mean, margin, Verdict.REAL if is_sure else Verdict.LIKELY)
        if games < FEWEST_GAMES:
            return Difference(mean, margin, Verdict.TOO_FEW)
        beyond_dice = sqrt(max(0, (by_learning / T95) ** 2 - spread**2 / games))
        if abs(mean) <= T95 * beyond_dice:
            return Difference(mean, margin, Verdict.NOISE)
        needed = (((T95 if self.own_bots else Z95) + Z_POWER) * spread / mean) ** 2
        return Difference(mean, margin, Verdict.NOISE, _rounded_up(max(needed, 2 * games)))

    def _learning_error(self, groups: list[Group], key: str) -> float:
        """The standard error, told by how far the practices of each hero disagree."""
        means: dict[int, list[float]] = {}
        for group in groups:
            means.setdefault(group[0], []).append(self.sums[group, key] / self.games[group])
        variances = [variance(own) / len(own) for own in means.values() if len(own) > 1]
        return sqrt(sum(variances)) / len(means)


def _rounded_up(number: float) -> int:
    """To two figures."""
    unit: int = 10 ** max(0, int(log10(number)) - 1)
    return ceil(number / unit) * unit
