"""Exact odds, by putting every possible roll through the rules."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from functools import lru_cache
from itertools import combinations_with_replacement
from math import factorial, prod
from types import MappingProxyType

from attrs import frozen

from rules.caches import SOME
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


@lru_cache(SOME)
def odds(
    rules: RollRules,
    lead: int,
    *,
    die: Die = PLAIN,
    their_die: Die | None = None,
    ties_lose: bool = False,
    birth_month: int | None = None,
    major: bool = False,
) -> Odds:
    """`lead` is the roller's bonus less the difficulty, or less the other side's bonus."""
    theirs = _totals(rules, their_die, None) if their_die else {(0, False): 1}
    margins: defaultdict[tuple[int, bool], int] = defaultdict(int)
    for (total, birth_double), count in _totals(rules, die, birth_month).items():
        for (their_total, _), their_count in theirs.items():
            margins[total + lead - their_total, birth_double] += count * their_count
    ways, near_misses = dict.fromkeys(Result, 0), 0
    for (margin, birth_double), count in margins.items():
        result = degrees.degree(rules, margin, ties_lose, birth_double)
        if result is FAILURE and degrees.miss(margin, ties_lose) <= rules.near_miss:
            near_misses += count
        ways[degrees.under_major(result) if major else result] += count
    return Odds(MappingProxyType(ways), near_misses)


@lru_cache(SOME)
def _totals(rules: RollRules, die: Die, birth_month: int | None) -> Mapping[tuple[int, bool], int]:
    """The ways to roll each total, with birth-month doubles counted apart."""
    count = rules.dice + (die is not PLAIN)
    ways: Counter[tuple[int, bool]] = Counter()
    for faces in combinations_with_replacement(range(1, rules.sides + 1), count):
        orders = factorial(count) // prod(factorial(faces.count(face)) for face in set(faces))
        total = sum(degrees.kept(faces, die))
        ways[total, degrees.is_birth_double(faces, die, birth_month)] += orders
    return MappingProxyType(ways)


def average(rules: RollRules, die: Die) -> float:
    ways = _totals(rules, die, None)
    return sum(total * count for (total, _), count in ways.items()) / sum(ways.values())
