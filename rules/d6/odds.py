"""The odds of a check with a Push counted, and the exact spread of a blow's damage."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

from rules.d6.blows import Combatant, armor_of, attack_test, damage_of, reaction_price, weapon_for
from rules.d6.character import Game
from rules.d6.check import Check, assess, attribute_of, can_push, dearest_miss, pushing
from rules.d6.outcomes import nets
from rules.d6.tables import BANDS
from rules.fight import muster
from rules.fight_terms import FightTerms
from rules.odds_options import Attack, Prospects, Spread
from rules.world import Stakes


def check_prospects(game: Game, check: Check, stakes: Stakes) -> Prospects:
    test = assess(game, check)
    pushed = test.plus(pushing(game)) if can_push(game, attribute_of(game, check)) else test
    short = dearest_miss(game, check, stakes)
    return Prospects(
        odds_at_cost=test.chance_within(short),
        odds_spending_before=pushed.chance,
        odds_spending_after=test.chance,
        odds_at_best=max(test.chance_within(short), pushed.chance_within(short)),
    )


def prospects(plain: float, pushed: float) -> Prospects:
    """With no writer to name a cost, no miss has a price."""
    return Prospects(
        odds_at_cost=plain,
        odds_spending_before=pushed,
        odds_spending_after=plain,
        odds_at_best=max(plain, pushed),
    )


def damages(by_net: Mapping[int, float], base: int, armor: int) -> Spread:
    hits: defaultdict[int, float] = defaultdict(float)
    for net in sorted(net for net in by_net if net > 0):
        hits[damage_of(base, net, armor)] += by_net[net]
    return Spread("Damage", dict(hits), by_net.get(0, 0.0))


def first_attacks(game: Game, fight: FightTerms) -> Iterator[Attack]:
    hero, foe = muster(game, fight, game.stakes(), BANDS, Combatant).fighters
    for attacker, target in ((hero, foe), (foe, hero)):
        if weapon := weapon_for(game, attacker, target):
            defended = reaction_price(game, target) is not None
            test = attack_test(game, attacker, weapon, target, defended=defended)
            theirs = (test.against.dice, test.against.shield) if test.against else ()
            by_net = nets(test.rules, test.pool.dice, test.tn, *theirs)
            armor = armor_of(game, target.sheet)
            spread = damages(by_net, game.rulebook.fight.base_damage, armor)
            yield Attack(attacker is hero, weapon.name, f"{test}; Armor {armor}", spread)
