"""The terms of one attack: what helps and hinders each side."""

from functools import lru_cache

from attrs import define

from rules.conditions import active
from rules.kaernest import gifts
from rules.kaernest.character import Character, Game
from rules.kaernest.degrees import capped
from rules.kaernest.fight.field import Combatant, Melee
from rules.kaernest.forecast import circumstances
from rules.kaernest.kinds import PHYSICAL
from rules.kaernest.tables import Gear
from rules.kaernest.terms import Other, Terms, other, situation, terms_for
from rules.names import does, title


@define(eq=False)
class Blow:
    attacker: Combatant
    defender: Combatant
    weapon: Gear
    advantages: tuple[str, ...] = ()
    trade: str | None = None  # a Condition to be bought with Impact


def exchange(melee: Melee, blow: Blow) -> tuple[Terms, Terms]:
    """The terms of the roll, and of the side opposing it. The hero rolls, if in it at all."""
    game = melee.game
    attack = blow.attacker.sheet, _attack(melee, blow)
    defence = blow.defender.sheet, _defence(game, blow.defender.sheet, blow.weapon)
    defending = blow.defender is melee.field.hero
    (roller, own), (opposer, opposed) = (defence, attack) if defending else (attack, defence)
    theirs = terms_for(game, opposer, situation(**opposed))
    return terms_for(game, roller, situation(**own, other=_as_other(theirs, defending))), theirs


def _attack(melee: Melee, blow: Blow) -> dict[str, object]:
    game, attacker, defender, skill = melee.game, blow.attacker, blow.defender, blow.weapon.skill
    advantages = blow.advantages
    if defender.sheet.conditions:
        open_to = [name for name, rule in active(game, defender.sheet) if rule.exposes]
        advantages += tuple(does(defender.who, f"are {title(name)}") for name in open_to)
    if attacker.helper is not None:
        advantages += (f"Help from {attacker.helper or 'you'}",)
    if defender.engaged and any(other is not attacker for other in defender.held_by):
        advantages += ("The target is engaged",)
    too_close = skill == "ranged" and attacker.distance(defender) == 0
    return {
        "skill": skill,
        "attribute": game.rulebook.skills[skill],
        "advantages": advantages,
        "penalty": ("Too close to aim",) if too_close else (),
        "blow": True,
    }


def _defence(game: Game, defender: Character, weapon: Gear) -> dict[str, object]:
    """An untrained shield stands in for Evasion if it is better, and a trained one adds to it."""
    rulebook, rank = game.rulebook, None
    skill = rulebook.fight.defence if weapon.track is PHYSICAL else rulebook.harm.mental.mitigation
    shield = max([game.rulebook.items[item].shield for item in defender.items], default=0)
    if shield and weapon.track is PHYSICAL:
        own = defender.skills.get(skill, 0)
        if any(rulebook.gifts[name].shield_training for name in gifts.at_work(game, defender)):
            rank = own + shield, f"{title(skill)} and shield"
        elif shield > own:
            rank = shield, "shield"
    return {"skill": skill, "attribute": rulebook.skills[skill], "rank": rank, "blow": True}


@lru_cache(maxsize=4096)
def _as_other(terms: Terms, attacks: bool) -> Other:
    bonuses = [(terms.score, title(terms.asked.attribute)), (terms.rank, terms.rank_name)]
    bonuses.append((capped(terms.rules, terms.modifier), "modifier"))
    lines = circumstances(terms)
    notes = tuple(f"For {terms.roller}, {line[:1].lower()}{line[1:]}" for line in lines)
    parts = tuple(part for part in bonuses if part[0])
    return other(terms.roller, parts, terms.die, bool(terms.major), notes, attacks)
