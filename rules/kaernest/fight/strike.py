"""One attack: a single opposed roll decides both whether it lands and how hard."""

from collections.abc import Iterable
from functools import lru_cache

from attrs import define, field

from rules.caches import SOME
from rules.conditions import ANY_CAUSE, Cause, end, gain
from rules.events import Event, Voice, Words
from rules.fight import Out
from rules.kaernest.check.degrees import capped
from rules.kaernest.check.forecast import circumstances
from rules.kaernest.check.reading import Resolved
from rules.kaernest.check.run import fumble, make_roll
from rules.kaernest.check.terms import Other, Situation, Terms, facing, other, situation, terms_for
from rules.kaernest.fight.melee import Combatant, Melee
from rules.kaernest.hero import gifts
from rules.kaernest.hero.character import Character, Game, active
from rules.kaernest.hero.harm import take_harm
from rules.kaernest.tables import PHYSICAL, Gear
from rules.names import does, sentence, title
from rules.prompts import Option, Procedure, Prompt
from rules.rolls import CRITICAL_FAILURE, CRITICAL_SUCCESS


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
    theirs = terms_for(game, opposer, opposed)
    return terms_for(game, roller, facing(own, _as_other(theirs, defending))), theirs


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
    too_close = skill == "ranged" and attacker.distance(defender) == 0
    attribute, penalty = game.rulebook.skills[skill], ("Too close to aim",) if too_close else ()
    return situation(
        skill=skill, attribute=attribute, advantages=advantages, penalty=penalty, blow=True
    )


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


@lru_cache(SOME)
def _as_other(terms: Terms, attacks: bool) -> Other:
    bonuses = [(terms.score, title(terms.asked.attribute)), (terms.rank, terms.rank_name)]
    bonuses.append((capped(terms.rules, terms.modifier), "modifier"))
    lines = circumstances(terms)
    notes = tuple(f"For {terms.roller}, {line[:1].lower()}{line[1:]}" for line in lines)
    parts = tuple(part for part in bonuses if part[0])
    return other(terms.roller, parts, terms.die, bool(terms.major), notes, attacks)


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
    impact = impact_of(margin, sum(amount for amount, _ in force), mitigation, step)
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


def impact_of(margin: int, force: int, mitigation: int, step: int) -> int:
    return max(0, (margin + force - mitigation) // step)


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
