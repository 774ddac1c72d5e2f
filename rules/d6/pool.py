"""A pool of dice: what it is made of, rolling it, and the roll in words."""

from collections.abc import Iterable
from functools import lru_cache

from attrs import field, frozen

from rules.classes import mutable
from rules.d6 import outcomes
from rules.d6.character import Character, Game
from rules.d6.outcomes import (
    CRITICAL_FAILURE,
    CRITICAL_SUCCESS,
    FAILURE,
    PARTIAL,
    SUCCESS,
)
from rules.d6.rulebook import RollRules
from rules.d6.tables import Rolls
from rules.dice import Faces, percent
from rules.events import Event, Voice, Words
from rules.names import counted, fold, sentence, title
from rules.prompts import Preview, Procedure
from rules.ruleset import PASSES, Result, Summary
from rules.world import who

Parts = tuple[tuple[int, str], ...]  # dice, each lot with its reason


@frozen
class Pool:
    roller: str  # empty for the hero
    name: str
    parts: Parts
    shield: int = 0

    @property
    def dice(self) -> int:
        return sum([dice for dice, _ in self.parts])

    def plus(self, dice: int, reason: str) -> "Pool":
        return Pool(self.roller, self.name, (*self.parts, (dice, reason)), self.shield)

    def __str__(self) -> str:
        text = " ".join(
            f"{'-' if dice < 0 else '+'} {abs(dice)} {reason}"
            for dice, reason in self.parts
            if dice
        )
        return text.removeprefix("+ ") or "nothing"


@frozen
class Test:
    """A pool and what it must do."""

    rules: RollRules
    pool: Pool
    tn: int
    needed: int = 1
    against: Pool | None = None

    def plus(self, dice: int, reason: str) -> "Test":
        return Test(self.rules, self.pool.plus(dice, reason), self.tn, self.needed, self.against)

    @property
    def odds(self) -> dict[Result, float]:
        theirs = (self.against.dice, self.against.shield) if self.against else ()
        return outcomes.odds(self.rules, self.pool.dice, self.tn, self.needed, *theirs)

    @property
    def chance(self) -> float:
        return sum(self.odds[result] for result in PASSES)

    def __str__(self) -> str:
        text = f"{self.pool.name} {_dice(self.rules, self.pool)} at {self.tn}+"
        text += f", needing {self.needed}" if self.needed > 1 else ""
        return text + (
            f", against {self.against.roller or 'your'} {_dice(self.rules, self.against)}"
            if self.against
            else ""
        )


@mutable
class Rolled(Event):
    kind = "rolled"
    test: Test = field(eq=False)
    faces: Faces
    their_faces: Faces
    net: int  # successes, less any that were cancelled
    result: Result
    told: bool = field(
        eq=False
    )  # whether the outcome is said here, or by whoever asked for the roll

    @property
    def summary(self) -> Summary:
        test, reasons = self.test, {reason for _, reason in self.test.pool.parts}
        features = {
            "opposed": test.against,
            "pushed": "Push" in reasons,
            "exhausted": "Exhausted" in reasons,
            "exploded": len(self.faces) > outcomes.size(test.rules, test.pool.dice),
        }
        return Summary(
            self.result.value,
            self.result in PASSES,
            test.chance,
            tuple(k for k in features if features[k]),
        )

    def record(self) -> dict[str, object]:
        test = self.test
        asked = {
            "skill": fold(test.pool.name),
            "dice": test.pool.dice,
            "tn": test.tn,
            "needed": test.needed,
        }
        return (
            Event.record(self)
            | asked
            | {"hero": not test.pool.roller, "first": True, "odds": test.chance}
        )

    def words(self) -> Iterable[Words]:
        yield from (Words(Voice.ROLL, line) for line in self._counts())
        if self.told:
            yield Words(
                Voice.GAIN if self.result in PASSES else Voice.LOSS, sentence(named(self.result))
            )

    def why(self) -> list[Words]:
        test, dice, ones = self.test, len(self.faces), self.faces.count(1)
        half = f"{ones} of all {dice} dice show 1, which is half or more"
        rule = {
            CRITICAL_FAILURE: f"That is not enough, and {half}",
            FAILURE: "That is not enough",
            PARTIAL: f"That is enough, but {half}",
            SUCCESS: "That is enough",
            CRITICAL_SUCCESS: f"That is enough, and more than half of all {dice} dice succeeded",
        }[self.result]
        verdict = f"It takes {counted(test.needed, 'success')}. {rule}: a {named(self.result)}."
        steps = [*makeup(test), *self._counts(), verdict]
        return [
            Words(Voice.HEADING, f"Why: {test}"),
            *(Words(Voice.DETAIL, f"{n}. {step}") for n, step in enumerate(steps, 1)),
        ]

    def _counts(self) -> list[str]:
        test = self.test
        whose = f" for {test.pool.roller}" if test.pool.roller else ""
        lines = [f"Roll{whose}, at {test.tn}+: {_faces(test, test.pool, self.faces)}"]
        if test.against:
            hits = _successes(self.their_faces, test.tn)
            shield = (
                f", and {test.against.shield} for the shield"
                if test.against.shield and hits
                else ""
            )
            theirs = _faces(test, test.against, self.their_faces)
            lines.append(
                f"Against {test.against.roller or 'you'}: {theirs}{shield}; net {max(0, self.net)}"
            )
        if test.needed > 1:
            lines[0] += f", of {test.needed} needed"
        return lines


def gather(
    game: Game,
    roller: Character,
    attribute: str,
    foundation: str | None = None,
    specialization: str | None = None,
) -> Pool:
    """Attribute, Foundation and Specialization, with what the roller's own state adds or takes."""
    rulebook = game.rulebook
    parts = [(roller.score(attribute), title(attribute))]
    if foundation:
        parts.append((roller.foundations.get(foundation, 0), title(foundation)))
    if specialization:
        parts.append((roller.specializations.get(specialization, 0), title(specialization)))
    kinds = {attribute, foundation, specialization, rulebook.attributes[attribute]}
    for name, rank in roller.gifts.items():
        if helps(rulebook.gifts[name].helps, kinds):
            parts.append(
                (rulebook.gifts[name].dice * rank, rulebook.gifts[name].name or title(name))
            )
    for name in roller.suffering() if roller.conditions else ():
        rule = rulebook.conditions[name]
        parts.append((helps(rule.advantage, kinds) - helps(rule.hinders, kinds), title(name)))
    if "physical" in kinds and not (roller is game.hero and game.in_past):
        parts += [] if roller.stamina else [(-rulebook.stamina.exhausted_dice, "Exhausted")]
        parts += [] if roller.health else [(-rulebook.critical.lost_dice, "critical")]
    return Pool(who(game, roller), title(foundation or attribute), tuple(parts))


def helps(rolls: Rolls, kinds: set[str | None]) -> bool:
    return not kinds.isdisjoint(rolls)


def roll(game: Game, test: Test, *, told: bool = False) -> Procedure[Rolled]:
    throw = game.throw("check")
    faces = yield from _throw(game, test.pool, throw)
    theirs = (yield from _throw(game, test.against, f"{throw}:against")) if test.against else ()
    successes = _successes(faces, test.tn)
    net = successes - (
        outcomes.cancelled(_successes(theirs, test.tn), test.against.shield) if test.against else 0
    )
    result = outcomes.outcome(
        net >= test.needed, len(faces), faces.count(1), successes, weak=test.pool.dice < 1
    )
    game.events.append(rolled := Rolled(test, faces, theirs, net, result, told))
    return rolled


@lru_cache(maxsize=4096)
def forecast(test: Test) -> Preview:
    chances = ", ".join(
        f"{named(result)} {percent(chance)}" for result, chance in reversed(test.odds.items())
    )
    return Preview(
        str(test),
        test.chance,
        [Words(Voice.DETAIL, line) for line in (*makeup(test), sentence(chances))],
    )


def makeup(test: Test) -> list[str]:
    lines = []
    for pool in filter(None, (test.pool, test.against)):
        weak = ": it rolls one die, which cannot succeed critically" if pool.dice < 1 else ""
        lines.append(
            sentence(
                f"{f'the pool of {pool.roller}' if pool.roller else 'your pool'} is {pool} = "
                f"{pool.dice}{weak}"
            )
        )
    explodes = f", and each {test.rules.sides} adds a die" if test.rules.explode else ""
    cancel = " The other side's successes cancel one each." if test.against else ""
    return [*lines, f"A die succeeds on {test.tn} or more{explodes}.{cancel}"]


def named(result: Result) -> str:
    return "partial success" if result is PARTIAL else result.replace("_", " ")


def _throw(game: Game, pool: Pool, throw: str) -> Procedure[Faces]:
    """The pool first, then one die for each six, and so on while sixes come."""
    rules, purpose = game.rulebook.roll, f"for {pool.roller or 'yourself'}"
    faces = latest = yield from game.dice.roll(
        throw, outcomes.size(rules, pool.dice), rules.sides, purpose
    )
    while rules.explode and (sixes := latest.count(rules.sides)):
        exploded = len(faces) - outcomes.size(rules, pool.dice)
        latest = yield from game.dice.roll(
            f"{throw}:more", sixes, rules.sides, f"more {purpose}", exploded
        )
        faces += latest
    return faces


def _successes(faces: Faces, tn: int) -> int:
    return sum([face >= tn for face in faces])


def _dice(rules: RollRules, pool: Pool) -> str:
    return f"{outcomes.size(rules, pool.dice)}d{rules.sides}"


def _faces(test: Test, pool: Pool, faces: Faces) -> str:
    first, hits = outcomes.size(test.rules, pool.dice), _successes(faces, test.tn)
    more = f", then {' '.join(map(str, faces[first:]))}" if faces[first:] else ""
    return f"{' '.join(map(str, faces[:first]))}{more} = {counted(hits, 'success')}"
