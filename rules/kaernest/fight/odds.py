"""The exact spread of a blow's Impact."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache

from rules.caches import MANY
from rules.fight import muster
from rules.fight_terms import FightTerms
from rules.kaernest.check.forecast import forecast
from rules.kaernest.check.prospects import readings
from rules.kaernest.check.reading import Resolved
from rules.kaernest.check.terms import Terms
from rules.kaernest.fight.blow import Blow, exchange, impact_of, weight_of
from rules.kaernest.fight.melee import Combatant, Melee
from rules.kaernest.hero.character import Game
from rules.kaernest.rulebook import Rulebook
from rules.kaernest.tables import BANDS, Fight, Foe, Gear
from rules.odds_options import Attack, Spread
from rules.schema import as_declared


@lru_cache(MANY)
def impacts(rulebook: Rulebook, terms: Terms, force: int, less: int) -> Spread:
    """Before any armour, which its wearer may choose to use."""
    ways: Counter[int] = Counter()
    rolls, step = 0, rulebook.harm.impact_step
    for roll, count in readings(terms):
        resolved = Resolved(roll.degree, False, roll, roll)
        rolls += count
        if resolved.succeeded != terms.defending:
            ways[impact_of(abs(resolved.margin), force, less, step)] += count
    hits = {impact: ways[impact] / rolls for impact in sorted(ways)}
    return Spread("Impact", hits, (rolls - ways.total()) / rolls)


def first_attacks(game: Game, table: FightTerms) -> Iterator[Attack]:
    fight, rulebook = as_declared(table, Fight), game.rulebook
    melee = Melee(game, fight, muster(game, fight, game.stakes(), BANDS, Combatant, rulebook.fight))
    hero, foe = melee.field.fighters
    for attacker, defender in ((hero, foe), (foe, hero)):
        if weapon := _weapon(melee, attacker, defender):
            blow = Blow(attacker, defender, weapon)
            terms, _ = exchange(melee, blow, defending=defender is hero)
            force, less = weight_of(melee, blow)
            facts = f"{forecast(terms).note}; Force {force}, mitigation {less}, before armour"
            spread = impacts(rulebook, terms, force, less)
            yield Attack(attacker is hero, weapon.name, facts, spread)


def _weapon(melee: Melee, attacker: Combatant, defender: Combatant) -> Gear | None:
    rulebook, foe = melee.game.rulebook, attacker.profile
    if foe and rulebook.tactics[as_declared(foe, Foe).tactics].mental:
        mind = rulebook.fight.mental
        return mind if melee.reaches(attacker, mind, defender) else None
    return melee.weapon_for(attacker, defender)
