"""The hero's turn: asking for a deed, with its odds and the sensible answer."""

from functools import partial
from operator import attrgetter

from rules.autopilot import AUTO
from rules.fight import ACTION, END, SURRENDER, Out
from rules.kaernest.display import condition_of
from rules.kaernest.fight import deeds
from rules.kaernest.fight.exchange import exchange
from rules.kaernest.fight.field import Combatant, Melee
from rules.kaernest.fight.offers import Deed, on_offer
from rules.kaernest.forecast import forecast
from rules.names import counted
from rules.prompts import Preview, Procedure, Prompt


def heros_turn(melee: Melee) -> Procedure[None]:
    hero = melee.field.hero
    while hero.actions > 0 and not melee.field.end:
        offered = {deed.option.id: deed for deed in on_offer(melee, hero)}
        options = sorted([deed.option for deed in offered.values()], key=attrgetter("brief"))
        options += END, SURRENDER, AUTO
        preview, survey = partial(_preview, melee, offered), partial(_survey, melee)
        default = _routine(melee, offered)
        advice = _advice(melee, offered, default)
        answer = yield Prompt(ACTION, options, preview, survey, default, advice=advice)
        if answer == END.id:
            return
        if answer == SURRENDER.id:
            melee.field.remove(hero, Out.YIELDED)
        else:
            yield from offered[answer].do() or ()


def _routine(melee: Melee, offered: dict[str, Deed]) -> str:
    """What Enter does: attack, or else advance, or else get up."""
    wanted = ("attack", "advance" if melee.can_move(melee.field.hero) else "shake")
    return next((name for name in offered if name.startswith(wanted)), END.id)


def _advice(melee: Melee, offered: dict[str, Deed], default: str) -> str:
    """Get up, then make whichever attack is likeliest to land for its actions."""
    hero, skills = melee.field.hero, melee.field.hero.sheet.skills
    if not hero.held_by and not melee.can_move(hero):
        return next((name for name in offered if name.startswith("shake")), default)
    blows = {name: deed.blow for name, deed in offered.items() if deed.blow and name != "effort"}
    if not blows:
        return default
    ranks = {name: skills.get(blow.weapon.skill, 0) for name, blow in blows.items()}
    best = max(blows, key=lambda name: ranks[name] - (0 if name.startswith("attack") else 2))
    if best == "mental" and default == "advance" and skills.get("melee", 0) >= ranks[best]:
        return default
    too_close = blows[best].weapon.skill == "ranged" and not hero.distance(blows[best].defender)
    if too_close and "withdraw" in offered and hero.actions > melee.step_price:
        return "withdraw"
    return best


def _preview(melee: Melee, offered: dict[str, Deed], option: str) -> Preview | None:
    blow = offered[option].blow if option in offered else None
    terms = exchange(melee, blow)[0] if blow else deeds.chase(melee) if option == "flee" else None
    if terms is None:
        return None
    weapon = blow.weapon.name if blow and option.startswith("attack") else ""
    return Preview(weapon, forecast(terms).odds, forecast(terms).detail)


def _survey(melee: Melee) -> str:
    hero = melee.field.hero

    def facts(other: Combatant) -> list[str]:
        engaged = ["engaged"] if other in hero.engaged else []
        return engaged + condition_of(melee.game, other.sheet)

    return melee.field.survey(f"You have {counted(hero.actions, 'action')}.", facts)
