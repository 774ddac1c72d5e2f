"""The odds of a check with a Push counted, and the exact spread of a blow's damage."""

from collections.abc import Iterator

from rules.d6.blows import Blow
from rules.d6.character import Game
from rules.d6.check import Check, assess, attribute_of, can_push, market_for_miss, pushing
from rules.d6.outlook import armor_of
from rules.d6.skirmish import Combatant, Skirmish
from rules.d6.tables import BANDS, Fight
from rules.fight import muster
from rules.fight_terms import FightTerms
from rules.odds_options import Attack, Prospects
from rules.schema import as_declared
from rules.world import Stakes


def check_prospects(game: Game, check: Check, stakes: Stakes) -> Prospects:
    test = assess(game, check)
    pushed = test.plus(pushing(game)) if can_push(game, attribute_of(game, check)) else test
    misses = range(game.rulebook.bargain.near_miss, 0, -1)
    short = next((n for n in misses if market_for_miss(game, check, stakes, n)), 0)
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


def first_attacks(game: Game, table: FightTerms) -> Iterator[Attack]:
    fight, rules = as_declared(table, Fight), game.rulebook.fight
    skirmish = Skirmish(game, fight, muster(game, fight, game.stakes(), BANDS, Combatant, rules))
    hero, foe = skirmish.field.fighters
    for attacker, target in ((hero, foe), (foe, hero)):
        if weapon := skirmish.weapon_for(attacker, target):
            blow = Blow(skirmish, attacker, target, weapon)
            facts = f"{blow.expected()}; Armor {armor_of(game, target.sheet)}"
            yield Attack(attacker is hero, weapon.name, facts, blow.outlook().spread)
