"""One attack: a single opposed roll decides both whether it lands and how hard."""

from collections.abc import Iterable

from attrs import define, field

from rules.conditions import ANY_CAUSE, Cause, end, gain
from rules.events import Event, Voice, Words
from rules.fight import Out
from rules.kaernest.character import Game
from rules.kaernest.check import fumble, make_roll
from rules.kaernest.explain import Resolved
from rules.kaernest.fight.exchange import Blow, exchange
from rules.kaernest.fight.field import Combatant, Melee
from rules.kaernest.harm import take_harm
from rules.kaernest.kinds import PHYSICAL
from rules.names import does, sentence, title
from rules.prompts import Option, Procedure, Prompt
from rules.rolls import CRITICAL_FAILURE, CRITICAL_SUCCESS


@define(eq=False)
class Missed(Event):
    kind = "missed"
    who: str = field(eq=False)
    badly: bool
    resolved: Resolved = field(eq=False)

    def words(self) -> Iterable[Words]:
        roll, saved = self.resolved.roll, self.resolved.succeeded
        text = does(self.who, "miss badly" if self.badly else "miss")
        if saved and roll.birth_double and roll.miss > 0:
            text += ", thanks to your birth month"
        yield Words(Voice.GAIN if saved else Voice.ROLL, sentence(text))

    def why(self) -> list[Words]:
        return self.resolved.why()


@define(eq=False)
class Struck(Event):
    kind = "struck"
    margin: int
    impact: int
    critical: bool
    force: list[tuple[int, str]] = field(eq=False)
    mitigation: tuple[int, str] = field(eq=False)
    step: int = field(eq=False)
    resolved: Resolved = field(eq=False)

    def words(self) -> Iterable[Words]:
        hit = "A critical hit" if self.critical else "A hit"
        yield Words(Voice.ROLL, f"{hit}: {self._sum()}, which is Impact {self.impact}.")

    def why(self) -> list[Words]:
        force = " + ".join(f"{amount} {name}" for amount, name in self.force) or "0"
        lines = [
            f"Force is {force}.",
            f"Impact is one for each full {self.step} of {self._sum()}: {self.impact}.",
        ]
        return [*self.resolved.why(), *(Words(Voice.DETAIL, line) for line in lines)]

    def _sum(self) -> str:
        force, (mitigation, name) = sum(amount for amount, _ in self.force), self.mitigation
        less = f" {'-' if mitigation > 0 else '+'} {abs(mitigation)} {title(name)}"
        more = f"{'-' if force < 0 else '+'} {abs(force)} Force"
        total = self.margin + force - mitigation
        return f"{self.margin} margin {more}{less if mitigation else ''} = {total}"


def strike(melee: Melee, blow: Blow) -> Procedure[None]:
    game, attacker, defender = melee.game, blow.attacker, blow.defender
    melee.field.tell(attacker, _narration(game, blow))
    terms, theirs = exchange(melee, blow)
    roller, opposer = (defender, attacker) if terms.defending else (attacker, defender)
    attacker.helper = None
    resolved = yield from make_roll(game, roller.sheet, terms, melee.field.stakes)
    for used in theirs.uses_up:
        end(game, opposer.sheet, used, ANY_CAUSE)

    best, worst = CRITICAL_SUCCESS, CRITICAL_FAILURE
    if terms.defending:  # the roll was the hero's, so the attacker's result is its opposite
        best, worst = worst, best
    if resolved.succeeded == terms.defending:
        game.events.append(Missed(attacker.who, resolved.result is worst, resolved))
        if resolved.result is worst:
            _afflict(melee, attacker, fumble(game, terms))
    else:
        yield from _land(melee, blow, resolved, critical=resolved.result is best)


def _land(melee: Melee, blow: Blow, resolved: Resolved, *, critical: bool) -> Procedure[None]:
    game, attacker, defender, weapon = melee.game, blow.attacker, blow.defender, blow.weapon
    step, trade = game.rulebook.harm.impact_step, game.rulebook.fight.trade
    margin, force = abs(resolved.margin), melee.force(attacker.sheet, weapon)
    skill = game.rulebook.harm.track(weapon.track).mitigation
    mitigation = defender.sheet.skills.get(skill, 0)
    impact = max(0, (margin + sum(amount for amount, _ in force) - mitigation) // step)
    game.events.append(Struck(margin, impact, critical, force, (mitigation, skill), step, resolved))

    if blow.trade and impact >= trade:
        impact -= trade
        melee.field.tell(attacker, f"trade {trade} Impact for a Condition")
        _afflict(melee, defender, blow.trade)
    if defender.out:
        return
    overflows = melee.terms.overflow and defender is melee.field.hero
    if (yield from take_harm(game, defender.sheet, weapon.track, impact, overflows=overflows)):
        melee.field.remove(defender, Out.DOWN)
    elif critical and (condition := (yield from choose_condition(melee, blow, "critical"))):
        _afflict(melee, defender, condition)


def conditions_for(melee: Melee, blow: Blow) -> list[str]:
    """Those on the weapon's list that the defender does not have."""
    listed = melee.criticals(blow.attacker.sheet, blow.weapon)
    return [name for name in listed if not blow.defender.sheet.suffers(name)]


def choose_condition(melee: Melee, blow: Blow, kind: str) -> Procedure[str | None]:
    names = conditions_for(melee, blow)
    if len(names) < 2 or blow.attacker is not melee.field.hero:
        return names[0] if names else None
    rules = melee.game.rulebook.conditions
    options = [Option(name, title(name), note=rules[name].text) for name in names]
    question = f"How do you leave {blow.defender.who}?"
    return (yield Prompt(kind, options, question=question, default=names[0]))


def _afflict(melee: Melee, fighter: Combatant, condition: str) -> None:
    if gain(melee.game, fighter.sheet, condition, Cause.CRITICAL):
        melee.field.remove(fighter, Out.DOWN)


def _narration(game: Game, blow: Blow) -> str:
    weapon, target = blow.weapon, blow.defender.who or "you"
    carried = weapon.name and weapon.track is PHYSICAL and weapon is not game.rulebook.fight.unarmed
    return f"{weapon.verb} {target}" + (f" with {weapon.name}" if carried else "")
