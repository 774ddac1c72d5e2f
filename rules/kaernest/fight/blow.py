"""An attack before the dice fall: who rolls what, and how hard it would land."""

from attrs import define, evolve

from rules.kaernest.check.forecast import as_other
from rules.kaernest.check.terms import Situation, Terms, facing, situation, terms_for
from rules.kaernest.fight.melee import Combatant, Melee
from rules.kaernest.hero import gifts
from rules.kaernest.hero.character import Character, Game, active
from rules.kaernest.tables import PHYSICAL, Gear
from rules.names import does, title


@define(eq=False)
class Blow:
    attacker: Combatant
    defender: Combatant
    weapon: Gear
    advantages: tuple[str, ...] = ()
    trade: str | None = None  # a Condition to be bought with Impact
    gift: str | None = None  # one that is called on for it


def exchange(melee: Melee, blow: Blow, *, defending: bool = False) -> tuple[Terms, Terms]:
    """The terms of the attacker's roll or else the defender's, and of the side opposing it."""
    game, defender = melee.game, blow.defender
    attack = blow.attacker.sheet, _attack(melee, blow)
    guard = melee.circumstances(defender, _defence(game, defender.sheet, blow.weapon))
    defence = defender.sheet, guard
    (roller, own), (opposer, opposed) = (defence, attack) if defending else (attack, defence)
    theirs = terms_for(game, opposer, opposed)
    return terms_for(game, roller, facing(own, as_other(theirs, defending))), theirs


def _attack(melee: Melee, blow: Blow) -> Situation:
    game, attacker, defender, skill = melee.game, blow.attacker, blow.defender, blow.weapon.skill
    advantages = blow.advantages
    if defender.sheet.conditions:
        open_to = [name for name, rule in active(game, defender.sheet) if rule.exposes]
        advantages += tuple(does(defender.who, f"are {title(name)}") for name in open_to)
    if attacker.helper is not None:
        advantages += (f"Help from {attacker.helper or 'you'}",)
    if defender.engaged and any(other is not attacker for other in defender.held_by):
        advantages += ("The target is engaged",)
    too_close = melee.shoots(blow.weapon) and attacker.distance(defender) == 0
    attribute, penalty = game.rulebook.skills[skill], ("Too close to aim",) if too_close else ()
    asked = situation(
        skill=skill,
        attribute=attribute,
        advantages=advantages,
        penalty=penalty,
        gifts=(blow.gift,) if blow.gift else (),
        blow=True,
    )
    return melee.circumstances(attacker, asked)


def _defence(game: Game, defender: Character, weapon: Gear) -> Situation:
    """An untrained shield stands in for Evasion if it is better, and a trained one adds to it."""
    rulebook, rank = game.rulebook, None
    skill = rulebook.fight.defence if weapon.track is PHYSICAL else rulebook.harm.mental.mitigation
    shield = max([game.rulebook.items[item].shield for item in defender.items], default=0)
    if shield and weapon.track is PHYSICAL:
        own = defender.skills.get(skill, 0)
        if any(rulebook.gifts[name].shield_training for name in gifts.held(game, defender).passive):
            rank = own + shield, f"{title(skill)} and shield"
        elif shield > own:
            rank = shield, "shield"
    return situation(skill=skill, attribute=rulebook.skills[skill], rank=rank, blow=True)


def conditions_for(melee: Melee, blow: Blow) -> list[str]:
    """Those on the weapon's list that the defender does not have."""
    listed = melee.criticals(blow.attacker.sheet, blow.weapon)
    return [name for name in listed if not blow.defender.sheet.suffers(name)]


def boosts(melee: Melee, blow: Blow) -> list[Blow]:
    """The same blow with each Gift that would help it, and that the attacker can call on."""
    helpful = terms_for(melee.game, blow.attacker.sheet, _attack(melee, blow)).spells
    usable = melee.usable(blow.attacker) if helpful else ()
    return [evolve(blow, gift=name) for name in helpful if name in usable]


def mitigation(melee: Melee, blow: Blow) -> tuple[int, str]:
    skill = melee.game.rulebook.harm.track(blow.weapon.track).mitigation
    return blow.defender.sheet.skills.get(skill, 0), skill


def weight_of(melee: Melee, blow: Blow) -> tuple[int, int]:
    """Its Force, and the mitigation that it meets."""
    force = melee.force(blow.attacker.sheet, blow.weapon)
    return sum([amount for amount, _ in force]), mitigation(melee, blow)[0]


def impact_of(margin: int, force: int, less: int, step: int) -> int:
    return max(0, (margin + force - less) // step)
