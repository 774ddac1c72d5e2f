"""From faces to one of the five outcomes, and the exact odds of each by that same rule."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import lru_cache
from math import comb
from types import MappingProxyType

from rules.caches import SOME
from rules.d6.rulebook import RollRules
from rules.rolls import CRITICAL_FAILURE, CRITICAL_SUCCESS, FAILURE, PARTIAL, SUCCESS, Result

TAIL = 1e-13  # the chance of the longer runs of sixes that the odds leave out


def outcome(met: bool, dice: int, ones: int, successes: int, *, weak: bool) -> Result:
    """`dice` counts the exploded ones. A `weak` pool had fewer than one die."""
    if 2 * ones >= dice:
        return PARTIAL if met else CRITICAL_FAILURE
    if not met:
        return FAILURE
    return CRITICAL_SUCCESS if 2 * successes > dice and not weak else SUCCESS


def cancelled(their_successes: int, shield: int) -> int:
    """A shield adds to a defence only if the dice gave something to add to."""
    return their_successes + shield if their_successes else 0


@lru_cache(SOME)
def odds(
    rules: RollRules,
    pool: int,
    tn: int,
    needed: int,
    their_pool: int | None = None,
    shield: int = 0,
) -> Mapping[Result, float]:
    against = _cancelling(rules, their_pool, tn, shield)
    chances = dict.fromkeys(Result, 0.0)
    for (successes, if_met, if_not), chance in _spread(rules, pool, tn).items():
        meets = min(1, sum(p for lost, p in against.items() if successes - lost >= needed))
        chances[if_met] += chance * meets
        chances[if_not] += chance * (1 - meets)
    return MappingProxyType(chances)


def nets(
    rules: RollRules, pool: int, tn: int, their_pool: int | None = None, shield: int = 0
) -> Mapping[int, float]:
    """The chance of each count of successes that is left once the other side's are taken off."""
    against, chances = _cancelling(rules, their_pool, tn, shield), defaultdict[int, float](float)
    for (successes, *_), chance in _spread(rules, pool, tn).items():
        for lost, theirs in against.items():
            chances[max(0, successes - lost)] += chance * theirs
    return chances


def _cancelling(rules: RollRules, pool: int | None, tn: int, shield: int) -> Mapping[int, float]:
    if pool is None:
        return {0: 1}
    against: defaultdict[int, float] = defaultdict(float)
    for (successes, *_), chance in _spread(rules, pool, tn).items():
        against[cancelled(successes, shield)] += chance
    return against


def size(rules: RollRules, pool: int) -> int:
    """The dice that a pool really rolls."""
    return max(1, min(pool, rules.most_dice))


@lru_cache(SOME)
def _spread(rules: RollRules, pool: int, tn: int) -> Mapping[tuple[int, Result, Result], float]:
    """The chance of each count of successes, with the outcome if that is enough and if not."""
    chances: defaultdict[tuple[int, Result, Result], float] = defaultdict(float)
    for chance, dice, ones, successes in _rolls(rules, pool, tn):
        if_met = outcome(True, dice, ones, successes, weak=pool < 1)
        if_not = outcome(False, dice, ones, successes, weak=pool < 1)
        chances[successes, if_met, if_not] += chance
    return MappingProxyType(dict(chances))


def _rolls(rules: RollRules, pool: int, tn: int) -> Iterator[tuple[float, int, int, int]]:
    """The chance of each count of dice, ones and successes.

    Each die of the pool shows some sixes and then another face, and the two are independent.
    """
    count, faces = size(rules, pool), rules.sides - rules.explode
    hitting = max(0, faces - tn + 1)
    for sixes, run in _sixes(rules, count):
        for ones in range(count + 1):
            for hits in range(count - ones + 1):
                ways = comb(count, ones) * comb(count - ones, hits)
                ways *= hitting**hits * (faces - 1 - hitting) ** (count - ones - hits)
                if ways:
                    successes = hits + sixes * (rules.sides >= tn)
                    yield run * (ways / faces**count), count + sixes, ones, successes


def _sixes(rules: RollRules, count: int) -> Iterator[tuple[int, float]]:
    top, sixes, left = rules.explode / rules.sides, 0, 1.0
    while left > TAIL:
        chance = comb(count + sixes - 1, sixes) * top**sixes * (1 - top) ** count
        yield sixes, chance
        sixes, left = sixes + 1, left - chance
