"""Exact odds, by putting every possible roll through the rules."""

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import lru_cache
from itertools import combinations_with_replacement
from math import factorial, prod
from types import MappingProxyType
from typing import NamedTuple

from attrs import frozen

from rules.caches import SOME
from rules.dice import Faces
from rules.kaernest.check import degrees
from rules.kaernest.check.degrees import PLAIN, Die
from rules.kaernest.rulebook import RollRules
from rules.rolls import CRITICAL_SUCCESS, FAILURE, SUCCESS, Result
from rules.schema import derived


@frozen(eq=False)
class Odds:
    """In how many of the equally likely rolls each thing happens."""

    ways: Mapping[Result, int]
    near_misses: int
    success: float = derived(lambda odds: odds.of(SUCCESS, CRITICAL_SUCCESS))

    def of(self, *results: Result) -> float:
        return sum(self.ways[result] for result in results) / sum(self.ways.values())

    @property
    def near_miss(self) -> float:
        return self.near_misses / sum(self.ways.values())

    @property
    def at_cost(self) -> float:
        passes = self.ways[SUCCESS] + self.ways[CRITICAL_SUCCESS]
        return (passes + self.near_misses) / sum(self.ways.values())


class Fall(NamedTuple):
    """All the rolls that come to the same, and the faces of one of them."""

    total: int  # less the other side's, if they roll
    birth_double: bool
    ways: int
    faces: Faces
    their_faces: Faces = ()


@lru_cache(SOME)
def odds(
    rules: RollRules,
    lead: int,
    *,
    near_miss: int,
    die: Die = PLAIN,
    their_die: Die | None = None,
    ties_lose: bool = False,
    birth_month: int | None = None,
    major: bool = False,
) -> Odds:
    """`lead` is the roller's bonus less the difficulty, or less the other side's bonus."""
    ways, near_misses = dict.fromkeys(Result, 0), 0
    for rolled, birth_double, count, *_ in margins(rules, die, their_die, birth_month):
        margin = rolled + lead
        result = degrees.degree(rules, margin, ties_lose, birth_double)
        if result is FAILURE and degrees.miss(margin, ties_lose) <= near_miss:
            near_misses += count
        ways[degrees.under_major(result) if major else result] += count
    return Odds(MappingProxyType(ways), near_misses)


@lru_cache(SOME)
def margins(
    rules: RollRules, die: Die, their_die: Die | None, birth_month: int | None
) -> tuple[Fall, ...]:
    theirs = _totals(rules, their_die, None) if their_die else (Fall(0, False, 1, ()),)
    return _joined(
        Fall(
            own.total - their.total, own.birth_double, own.ways * their.ways, own.faces, their.faces
        )
        for own in _totals(rules, die, birth_month)
        for their in theirs
    )


@lru_cache(SOME)
def _totals(rules: RollRules, die: Die, birth_month: int | None) -> tuple[Fall, ...]:
    count, falls = rules.dice + (die is not PLAIN), []
    for faces in combinations_with_replacement(range(1, rules.sides + 1), count):
        orders = factorial(count) // prod(factorial(faces.count(face)) for face in set(faces))
        total = sum(degrees.kept(faces, die))
        falls.append(Fall(total, degrees.is_birth_double(faces, die, birth_month), orders, faces))
    return _joined(falls)


def _joined(falls: Iterable[Fall]) -> tuple[Fall, ...]:
    """One for each total, with birth-month doubles counted apart."""
    examples: dict[tuple[int, bool], Fall] = {}
    ways: Counter[tuple[int, bool]] = Counter()
    for fall in falls:
        examples.setdefault(key := (fall.total, fall.birth_double), fall)
        ways[key] += fall.ways
    return tuple(fall._replace(ways=ways[key]) for key, fall in examples.items())


def average(rules: RollRules, die: Die) -> float:
    falls = _totals(rules, die, None)
    return sum(fall.total * fall.ways for fall in falls) / sum(fall.ways for fall in falls)
