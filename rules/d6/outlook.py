"""Damage, and what an attack would do: its likely damage, and its chance to fell."""

from collections import defaultdict
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from rules.caches import MANY, SOME
from rules.d6.character import Character, Game
from rules.d6.outcomes import nets
from rules.d6.pool import Test
from rules.d6.rulebook import RollRules
from rules.odds_options import Spread


class Outlook(NamedTuple):
    spread: Spread
    fells: float  # of all rolls
    mean: float  # of the Health that it would take


def armor_of(game: Game, wearer: Character) -> int:
    """The sheet's own Armor, or the best that is carried."""
    return max([wearer.armor, *(game.rulebook.items[item].armor for item in wearer.items)])


def damage_of(base: int, net: int, armor: int) -> int:
    return max(0, base + net - armor)


def damages(by_net: Mapping[int, float], base: int, armor: int) -> Spread:
    hits: defaultdict[int, float] = defaultdict(float)
    for net in sorted(net for net in by_net if net > 0):
        hits[damage_of(base, net, armor)] += by_net[net]
    return Spread("Damage", dict(hits), by_net.get(0, 0.0))


def outlook(game: Game, test: Test, target: Character, more_damage: int = 0) -> Outlook:
    base = game.rulebook.fight.base_damage + more_damage
    theirs = (test.against.dice, test.against.shield) if test.against else ()
    spread = _spread(test.rules, test.pool.dice, test.tn, theirs, base, armor_of(game, target))
    return _outlook(spread, target.health)


@lru_cache(SOME)
def _spread(
    rules: RollRules, dice: int, tn: int, theirs: tuple[int, ...], base: int, armor: int
) -> Spread:
    return damages(nets(rules, dice, tn, *theirs), base, armor)


@lru_cache(MANY)
def _outlook(spread: Spread, health: int) -> Outlook:
    hits = spread.hits.items()
    fells = sum(chance for damage, chance in hits if damage >= health)
    return Outlook(spread, fells, sum(min(damage, health) * chance for damage, chance in hits))
