"""What anyone can do in a fight. Each pays its own price in actions."""

from rules.conditions import Cause, end
from rules.fight_events import Out
from rules.kaernest.check.forecast import as_other
from rules.kaernest.check.run import make_roll
from rules.kaernest.check.terms import Terms, facing, situation, terms_for
from rules.kaernest.fight.blow import Blow
from rules.kaernest.fight.melee import Combatant, Melee
from rules.kaernest.fight.strike import strike
from rules.kaernest.hero.character import active
from rules.kaernest.tables import BANDS
from rules.prompts import Option, Procedure, Prompt


def attack(melee: Melee, blow: Blow, price: int) -> Procedure[None]:
    blow.attacker.actions -= price
    blow.attacker.attacks += 1
    if blow.gift:
        melee.call_on(blow.attacker, blow.gift)
    return strike(melee, blow)


def step(melee: Melee, fighter: Combatant, other: Combatant, bands: int) -> None:
    fighter.actions -= melee.step_price
    melee.field.move(fighter, other, bands)


def engage(melee: Melee, fighter: Combatant, other: Combatant) -> None:
    fighter.actions -= melee.game.rulebook.fight.deeds.engage
    fighter.engaged.append(other)
    other.engaged.append(fighter)
    melee.field.tell(fighter, f"engage {other.who or 'you'}")


def disengage(melee: Melee, fighter: Combatant) -> Procedure[None]:
    """Breaking away leaves an opening, and whoever takes it pays from their next turn."""
    rules = melee.game.rulebook.fight
    fighter.actions -= rules.deeds.disengage
    melee.field.tell(fighter, "break away")
    held_by, fighter.engaged = fighter.held_by, []
    for holder in held_by:
        holder.engaged.remove(fighter)
        weapon = melee.weapon_for(holder, fighter)
        if weapon and not fighter.out and (yield from _takes_opening(melee, holder)):
            holder.owed += rules.opening_debt
            yield from strike(melee, Blow(holder, fighter, weapon, ("An opening",)))


def help_friend(melee: Melee, fighter: Combatant, friend: Combatant) -> None:
    fighter.actions -= melee.game.rulebook.fight.deeds.help
    friend.helper = fighter.who
    melee.field.tell(fighter, f"make an opening for {friend.who or 'you'}")


def helpable(melee: Melee, fighter: Combatant) -> list[Combatant]:
    """Friends within a band who have no help yet, and can take it."""
    return [
        friend
        for friend in melee.field.friends(fighter)
        if friend.helper is None
        and fighter.distance(friend) <= 1
        and not any(rule.bars_help for _, rule in active(melee.game, friend.sheet))
    ]


def shakeable(melee: Melee, fighter: Combatant) -> list[str]:
    """Conditions that an action would end: those from a critical or Impact, and being Prone."""
    names = []
    for name, rule in active(melee.game, fighter.sheet):
        causes = {Cause.CRITICAL, Cause.STORY} if rule.bars_moving else {Cause.CRITICAL}
        if not rule.advantage and causes.issuperset(fighter.sheet.conditions[name]):
            names.append(name)
    return names


def shake(melee: Melee, fighter: Combatant, condition: str) -> None:
    fighter.actions -= melee.game.rulebook.fight.deeds.shake
    end(melee.game, fighter.sheet, condition, {Cause.CRITICAL, Cause.STORY})


def chase(melee: Melee) -> Terms | None:
    """The roll to get away from the fastest foe who is near enough, if any is."""
    game, hero, rules = melee.game, melee.field.hero, melee.game.rulebook.fight
    skill, attribute = rules.chase, game.rulebook.skills[rules.chase]
    safe = BANDS.index(rules.escape_from)
    near = [foe.sheet for foe in melee.field.opponents(hero) if foe.distance(hero) < safe]
    if not near:
        return None
    fastest = max(near, key=lambda foe: foe.attributes.get(attribute, 0) + foe.skills.get(skill, 0))
    running = situation(skill=skill, attribute=attribute)
    asked = facing(running, as_other(terms_for(game, fastest, running), False))
    return terms_for(game, game.hero, melee.circumstances(hero, asked))


def flee(melee: Melee) -> Procedure[None]:
    game, field = melee.game, melee.field
    field.hero.actions -= game.rulebook.fight.deeds.flee
    field.tell(field.hero, "run for it")
    terms = chase(melee)
    if terms is None or (yield from make_roll(game, game.hero, terms, field.stakes)).succeeded:
        field.remove(field.hero, Out.FLED)


def _takes_opening(melee: Melee, holder: Combatant) -> Procedure[bool]:
    if holder is not melee.field.hero:
        return True
    debt = melee.game.rulebook.fight.opening_debt
    options = [
        Option("strike", "Strike", note=f"with an advantage; {debt} off your next turn's actions"),
        Option("pass", "Let them go"),
    ]
    answer = yield Prompt("opening", options, question="There is an opening.", default="strike")
    return answer == "strike"
