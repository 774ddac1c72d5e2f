"""The turn of a foe or an ally, played by its stated tactics."""

from rules.kaernest.fight import deeds
from rules.kaernest.fight.exchange import Blow
from rules.kaernest.fight.field import Combatant, Melee
from rules.kaernest.fight.strike import conditions_for
from rules.kaernest.rulebook import Tactic
from rules.prompts import Procedure


def act_by_tactics(melee: Melee, fighter: Combatant) -> Procedure[None]:
    rulebook = melee.game.rulebook
    if melee.field.breaks(fighter):
        return
    tactic = rulebook.tactics[fighter.profile.tactics]
    would_help = tactic.helps and fighter.actions >= rulebook.fight.deeds.help
    if would_help and (friends := deeds.helpable(melee, fighter)):
        deeds.help_friend(melee, fighter, friends[0])
    acting = True
    while acting and not fighter.out and not melee.field.end:
        acting = yield from _next_deed(melee, fighter, tactic)


def _next_deed(melee: Melee, fighter: Combatant, tactic: Tactic) -> Procedure[bool]:
    """Do the first thing that the tactics call for and the actions allow, or give False."""
    rulebook = melee.game.rulebook
    prices, enemies = rulebook.fight.deeds, fighter.held_by or melee.field.opponents(fighter)
    target = melee.field.target_for(fighter, enemies, weakest=tactic.picks_weakest)
    close, held = fighter.distance(target) == 0, fighter.held_by
    can_step = melee.can_move(fighter) and fighter.actions >= melee.step_price
    weapon, price = melee.weapon_for(fighter, target), prices.attack
    if tactic.mental:
        mind = rulebook.fight.mental
        weapon, price = mind if melee.reaches(fighter, mind, target) else None, prices.mental
    may_attack = melee.can_attack(fighter, price) and fighter.attacks < (tactic.attacks or 1000)
    hindrances = deeds.shakeable(melee, fighter) if fighter.sheet.conditions else []
    pinned = [name for name in hindrances if rulebook.conditions[name].bars_moving]

    if pinned and fighter.actions >= prices.shake:
        deeds.shake(melee, fighter, pinned[0])
    elif tactic.keeps_away and held and fighter.actions >= prices.disengage + melee.step_price:
        yield from deeds.disengage(melee, fighter)
    elif tactic.keeps_away and close and can_step:
        deeds.step(melee, fighter, target, -1)
    elif weapon is None and can_step:
        deeds.step(melee, fighter, target, 1)
    elif tactic.engages and close and not held and fighter.actions >= prices.engage:
        deeds.engage(melee, fighter, target)
    elif weapon and may_attack:
        blow = Blow(fighter, target, weapon)
        if tactic.trades and not fighter.attacks:
            blow.trade = next(iter(conditions_for(melee, blow)), None)
        yield from deeds.attack(melee, blow, price)
    elif hindrances and fighter.actions >= prices.shake:
        deeds.shake(melee, fighter, hindrances[0])
    else:
        return False
    return True
