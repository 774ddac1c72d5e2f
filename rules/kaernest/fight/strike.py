"""One attack: a single opposed roll decides both whether it lands and how hard."""

from collections.abc import Iterable
from functools import lru_cache

from attrs import field

from rules.classes import mutable
from rules.conditions import ANY_CAUSE, Cause, active, end, gain
from rules.events import Event, Voice, Words
from rules.fight import Out
from rules.kaernest import gifts
from rules.kaernest.character import Character, Game
from rules.kaernest.check import fumble, make_roll
from rules.kaernest.degrees import CRITICAL_FAILURE, CRITICAL_SUCCESS, capped
from rules.kaernest.explain import Resolved
from rules.kaernest.fight.field import Combatant, Melee
from rules.kaernest.forecast import circumstances
from rules.kaernest.harm import take_harm
from rules.kaernest.kinds import PHYSICAL
from rules.kaernest.tables import Gear
from rules.kaernest.terms import Other, Terms, other, situation, terms_for
from rules.names import does, sentence, title
from rules.prompts import Option, Procedure, Prompt


@mutable
class Blow:
    attacker: Combatant
    defender: Combatant
    weapon: Gear
    advantages: tuple[str, ...] = ()
    trade: str | None = None  # a Condition to be bought with Impact


@mutable
class Missed(Event):
    kind = "missed"
    who: str = field(eq=False)
    badly: bool
    resolved: Resolved = field(eq=False)

    def words(self) -> Iterable[Words]:
        roll, saved = self.resolved.roll, self.resolved.succeeded
        lucky = (
            ", thanks to your birth month" if saved and roll.birth_double and roll.miss > 0 else ""
        )
        text = does(self.who, "miss badly" if self.badly else "miss") + lucky
        yield Words(Voice.GAIN if saved else Voice.ROLL, sentence(text))

    def why(self) -> list[Words]:
        return self.resolved.why()


@mutable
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
        less = (
            f" {'-' if mitigation > 0 else '+'} {abs(mitigation)} {title(name)}"
            if mitigation
            else ""
        )
        more = f"{'-' if force < 0 else '+'} {abs(force)} Force"
        return f"{self.margin} margin {more}{less} = {self.margin + force - mitigation}"


def strike(melee: Melee, blow: Blow) -> Procedure[None]:
    game, attacker, defender, weapon = melee.game, blow.attacker, blow.defender, blow.weapon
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
        return

    harm, margin, force = (
        game.rulebook.harm,
        abs(resolved.margin),
        melee.force(attacker.sheet, weapon),
    )
    skill = harm.track(weapon.track).mitigation
    mitigation = defender.sheet.skills.get(skill, 0)
    impact = max(0, (margin + sum(amount for amount, _ in force) - mitigation) // harm.impact_step)
    critical = resolved.result is best
    game.events.append(
        Struck(margin, impact, critical, force, (mitigation, skill), harm.impact_step, resolved)
    )

    if blow.trade and impact >= game.rulebook.fight.trade:
        impact -= game.rulebook.fight.trade
        melee.field.tell(attacker, f"trade {game.rulebook.fight.trade} Impact for a Condition")
        _afflict(melee, defender, blow.trade)
    overflows = melee.terms.overflow and defender is melee.field.hero
    if not defender.out and (
        yield from take_harm(game, defender.sheet, weapon.track, impact, overflows=overflows)
    ):
        melee.field.remove(defender, Out.DOWN)
    if (
        critical
        and not defender.out
        and (condition := (yield from choose_condition(melee, blow, "critical")))
    ):
        _afflict(melee, defender, condition)


def exchange(melee: Melee, blow: Blow) -> tuple[Terms, Terms]:
    """The terms of the roll, and of the side opposing it.

    The hero is the roller if in it at all.
    """
    game, attacker, defender = melee.game, blow.attacker, blow.defender
    attack, defence = _attack(melee, blow), _defence(game, defender.sheet, blow.weapon)
    if defender is melee.field.hero:
        theirs = terms_for(game, attacker.sheet, situation(**attack))
        return terms_for(
            game, defender.sheet, situation(**defence, other=_as_other(theirs, True))
        ), theirs
    theirs = terms_for(game, defender.sheet, situation(**defence))
    return terms_for(
        game, attacker.sheet, situation(**attack, other=_as_other(theirs, False))
    ), theirs


def conditions_for(melee: Melee, blow: Blow) -> list[str]:
    """Those on the weapon's list that the defender does not have."""
    listed = melee.criticals(blow.attacker.sheet, blow.weapon)
    return [name for name in listed if not blow.defender.sheet.suffers(name)]


def choose_condition(melee: Melee, blow: Blow, kind: str) -> Procedure[str | None]:
    names = conditions_for(melee, blow)
    if len(names) < 2 or blow.attacker is not melee.field.hero:
        return names[0] if names else None
    options = [
        Option(name, title(name), note=melee.game.rulebook.conditions[name].text) for name in names
    ]
    question = f"How do you leave {blow.defender.who}?"
    return (yield Prompt(kind, options, question=question, default=names[0]))


def _afflict(melee: Melee, fighter: Combatant, condition: str) -> None:
    if gain(melee.game, fighter.sheet, condition, Cause.CRITICAL):
        melee.field.remove(fighter, Out.DOWN)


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
    shield = max([game.items[item].shield for item in defender.items], default=0)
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
    notes = tuple(
        f"For {terms.roller}, {line[:1].lower()}{line[1:]}" for line in circumstances(terms)
    )
    parts = tuple(part for part in bonuses if part[0])
    return other(terms.roller, parts, terms.die, bool(terms.major), notes, attacks)


def _narration(game: Game, blow: Blow) -> str:
    weapon, target = blow.weapon, blow.defender.who or "you"
    carried = weapon.name and weapon.track is PHYSICAL and weapon is not game.rulebook.fight.unarmed
    return f"{weapon.verb} {target}" + (f" with {weapon.name}" if carried else "")
