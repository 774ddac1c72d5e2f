"""One attack: a single opposed roll decides both whether it lands and how hard."""

from collections.abc import Iterable, Sequence
from functools import partial

from attrs import define, field

from rules.bargain import Wager
from rules.conditions import ANY_CAUSE, Cause, ConditionGained, end, gain
from rules.events import Event, Voice, Words
from rules.fight_events import Bookmark, Did, Exchanged, Moved, Out, bookmark
from rules.kaernest.check.degrees import kept
from rules.kaernest.check.reading import Reading, Resolved, Rolled
from rules.kaernest.check.run import fumble, make_roll
from rules.kaernest.fight.blow import (
    Blow,
    conditions_for,
    exchange,
    impact_of,
    mitigation,
    weight_of,
)
from rules.kaernest.fight.melee import Melee
from rules.kaernest.fight.outlook import body_of
from rules.kaernest.hero.armour import Absorbed
from rules.kaernest.hero.character import Game
from rules.kaernest.hero.harm import Harmed, Strained, named, take_harm
from rules.kaernest.tables import PHYSICAL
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
        yield Words(Voice.ROLL, sentence(does(self.who, "miss badly" if self.badly else "miss")))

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


@define(eq=False)
class Traded(Exchanged):
    """`You cut at the picket, 19 to 12: Impact 2, a light wound.`"""

    result: Missed | Struck

    def outcome(self) -> tuple[str, Sequence[str]]:
        result, resolved = self.result, self.result.resolved
        roll, terms = resolved.roll, resolved.roll.terms
        theirs = terms.target + sum(kept(roll.their_faces, terms.other.die) if terms.other else ())
        totals = theirs + roll.margin, theirs
        score = "{} to {}".format(*(totals[::-1] if terms.defending else totals))
        if resolved.succeeded and roll.miss > 0:
            score += ", at a cost" if resolved.bought else ", thanks to your birth month"
        if isinstance(result, Missed):
            return score, ["a bad miss" if result.badly else "a miss", *self._effects()]
        hit = f"{'a critical, ' if result.critical else ''}Impact {result.impact}"
        return score, [hit, *self._effects()]

    def _effects(self) -> Iterable[str]:
        for event in self.covers:
            match event:
                case Absorbed():
                    yield f"armour takes {event.impact}{' and breaks' if event.broke else ''}"
                case Harmed():
                    yield named(event.track, event.levels)
                case Strained() if event.change > 0:
                    yield "Strain"
                case ConditionGained():
                    yield f"now {title(event.condition)}"


def strike(melee: Melee, blow: Blow) -> Procedure[None]:
    game, attacker, defender = melee.game, blow.attacker, blow.defender
    start = bookmark(game, attacker.who)
    melee.field.tell(attacker, _narration(game, blow))
    terms, theirs = exchange(melee, blow, defending=defender is melee.field.hero)
    roller, opposer = (defender, attacker) if terms.defending else (attacker, defender)
    attacker.helper = None
    wager = partial(_wager, melee, blow)
    resolved = yield from make_roll(game, roller.sheet, terms, melee.field.stakes, wager)
    for used in theirs.uses_up:
        end(game, opposer.sheet, used, ANY_CAUSE)

    best, worst = CRITICAL_SUCCESS, CRITICAL_FAILURE
    if terms.defending:  # the roll was the hero's, so the attacker's result is its opposite
        best, worst = worst, best
    if resolved.succeeded != terms.defending:
        yield from _land(melee, blow, resolved, start, critical=resolved.result is best)
        return
    game.events.append(missed := Missed(attacker.who, resolved.result is worst, resolved))
    out = missed.badly and gain(game, attacker.sheet, fumble(game, terms), Cause.CRITICAL)
    _retell(melee, blow, missed, start)
    if out:
        melee.field.remove(attacker, Out.DOWN)


def _wager(melee: Melee, blow: Blow, roll: Reading) -> Wager | None:
    """A hit that is bought has no margin. One that would be only Strain is not worth a stop."""
    rulebook, defending, body = melee.game.rulebook, roll.terms.defending, body_of(melee, blow)
    margin = abs(roll.margin) if defending else 0
    impact = impact_of(margin, *weight_of(melee, blow), rulebook.harm.impact_step)
    if blow.trade and impact >= rulebook.fight.trade:
        return Wager(f"a hit that leaves {blow.defender.who} {title(blow.trade)}", "you miss")
    if body.felt(impact) < rulebook.fight.bargain_from:
        return None
    fells = body.falls_to(rulebook, impact)
    if defending:
        harm = "it takes you out" if fells else f"you take Impact {body.felt(impact)}"
        return Wager(
            f"this blow of Impact {impact}", harm + (", after armour" * bool(body.absorbs))
        )
    return Wager(f"a {'felling ' if fells else ''}hit of Impact {impact}", "you miss")


def _land(
    melee: Melee, blow: Blow, resolved: Resolved, start: Bookmark, *, critical: bool
) -> Procedure[None]:
    game, attacker, defender, weapon = melee.game, blow.attacker, blow.defender, blow.weapon
    step, trade = game.rulebook.harm.impact_step, game.rulebook.fight.trade
    margin, force = abs(resolved.margin), melee.force(attacker.sheet, weapon)
    impact, out = impact_of(margin, *weight_of(melee, blow), step), False
    struck = Struck(margin, impact, critical, force, mitigation(melee, blow), step, resolved)
    game.events.append(struck)

    if blow.trade and impact >= trade:
        impact -= trade
        melee.field.tell(attacker, f"trade {trade} Impact for a Condition")
        out = gain(game, defender.sheet, blow.trade, Cause.CRITICAL)
    overflows = melee.terms.overflow and defender is melee.field.hero
    harm = partial(take_harm, game, defender.sheet, weapon.track, impact, overflows=overflows)
    out = out or (yield from harm())
    _retell(melee, blow, struck, start)
    if critical and not out and (condition := (yield from choose_condition(melee, blow))):
        out = gain(game, defender.sheet, condition, Cause.CRITICAL)
    if out:
        melee.field.remove(defender, Out.DOWN)
    melee.field.landed(attacker, defender)


def _retell(melee: Melee, blow: Blow, result: Missed | Struck, start: Bookmark) -> None:
    """The hero's Conditions keep their own lines, and so do the dice of one who goes by steps."""
    field = melee.field
    covers = [
        event
        for event in start.since(melee.game)
        if isinstance(event, Moved | Did | Missed | Struck | Absorbed | Harmed | Strained)
        or (isinstance(event, Rolled) and not field.stepwise)
        or (isinstance(event, ConditionGained) and event.who)
    ]
    if result.resolved.bought:  # what was paid is told in its own words
        covers = covers[covers.index(result) :] if result in covers else covers
    hurts = blow.defender is field.hero and isinstance(result, Struck)
    deed, voice = (
        f"{blow.weapon.verb} {blow.defender.who or 'you'}",
        Voice.LOSS if hurts else Voice.ROLL,
    )
    melee.game.events.append(Traded(covers, blow.attacker.who, deed, voice, result))


def choose_condition(melee: Melee, blow: Blow, kind: str = "critical") -> Procedure[str | None]:
    names = conditions_for(melee, blow)
    if len(names) < 2 or blow.attacker is not melee.field.hero:
        return names[0] if names else None
    rules = melee.game.rulebook.conditions
    options = [Option(name, title(name), note=rules[name].text) for name in names]
    question = f"How do you leave {blow.defender.who}?"
    return (yield Prompt(kind, options, question=question, default=names[0]))


def _narration(game: Game, blow: Blow) -> str:
    weapon, target = blow.weapon, blow.defender.who or "you"
    carried = weapon.name and weapon.track is PHYSICAL and weapon is not game.rulebook.fight.unarmed
    return f"{weapon.verb} {target}" + (f" with {weapon.name}" if carried else "")
