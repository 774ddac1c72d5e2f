"""Rolling a pool, and the roll in words."""

from collections.abc import Iterable

from attrs import define, field

from rules.d6 import outcomes
from rules.d6.character import Game
from rules.d6.pool import Pool, Test, makeup
from rules.dice import Faces
from rules.events import LONGEST_SUM, Event, Voice, Words, explained
from rules.names import counted, fold, sentence
from rules.prompts import Procedure
from rules.rolls import (
    CRITICAL_FAILURE,
    CRITICAL_SUCCESS,
    FAILURE,
    PARTIAL,
    PASSES,
    SUCCESS,
    Result,
    Roll,
)


@define(eq=False)
class Rolled(Event):
    kind = "rolled"
    test: Test = field(eq=False)
    faces: Faces
    their_faces: Faces
    net: int  # successes, less any that were cancelled
    result: Result
    told: bool = field(eq=False)  # whether it says the outcome, or whoever asked for it does

    @property
    def summary(self) -> Roll:
        test = self.test
        features = {
            "opposed": test.against,
            "pushed": "pushed" in test.pool.features,
            "exhausted": "exhausted" in test.pool.features,
            "exploded": len(self.faces) > outcomes.size(test.rules, test.pool.dice),
        }
        present = tuple(name for name in features if features[name])
        return Roll(
            self.result,
            self.result in PASSES,
            test.chance,
            present,
            fold(test.pool.skill),
            self.faces,
            self.their_faces,
            test.pool.roller,
        )

    def record(self) -> dict[str, object]:
        test = self.test
        return Event.record(self) | {
            "skill": fold(test.pool.skill),
            "dice": test.pool.dice,
            "tn": test.tn,
            "needed": test.needed,
            "hero": not test.pool.roller,
            "first": True,
            "odds": test.chance,
        }

    def words(self) -> Iterable[Words]:
        line, test = self._counts()[0], self.test
        if against := test.against:
            line += f", against {_successes(self.faces, test.tn) - self.net}"
            named = f"{line} ({against.roller or 'you'})"
            line = named if len(named) <= LONGEST_SUM else line
        yield Words(Voice.ROLL, line)
        if self.told:
            voice = Voice.GAIN if self.result in PASSES else Voice.LOSS
            yield Words(voice, sentence(self.result.spoken))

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
        verdict = f"It takes {counted(test.needed, 'success')}. {rule}: a {self.result.spoken}."
        return explained(str(test), [*makeup(test), *self._counts(), verdict])

    def _counts(self) -> list[str]:
        test = self.test
        whose = f" for {test.pool.roller}" if test.pool.roller else ""
        needed = f", of {test.needed} needed" if test.needed > 1 else ""
        own = f"Roll{whose}, at {test.tn}+: {_faces(test, test.pool, self.faces)}{needed}"
        if not (against := test.against):
            return [own]
        theirs = _faces(test, against, self.their_faces)
        if against.shield and _successes(self.their_faces, test.tn):
            theirs += f", and {against.shield} for the shield"
        return [own, f"Against {against.roller or 'you'}: {theirs}; net {max(0, self.net)}"]


@define(eq=False)
class Bought(Event):
    """A near miss was paid for."""

    kind = "bought"
    rolled: Rolled = field(eq=False)
    result: Result = SUCCESS

    @property
    def summary(self) -> Roll:
        return self.rolled.summary._replace(result=self.result)

    def as_roll(self) -> None:
        return None

    def words(self) -> Iterable[Words]:
        yield Words(Voice.GAIN, "Success, at a cost.")

    def why(self) -> list[Words]:
        paid = "You paid a cost, which turns a near miss into a success."
        return [*self.rolled.why(), Words(Voice.DETAIL, paid)]


def roll(game: Game, test: Test, *, told: bool = False) -> Procedure[Rolled]:
    throw = game.throw("check")
    faces = yield from _throw(game, test.pool, throw)
    net = successes = _successes(faces, test.tn)
    theirs: Faces = ()
    if test.against:
        theirs = yield from _throw(game, test.against, f"{throw}:against")
        net -= outcomes.cancelled(_successes(theirs, test.tn), test.against.shield)
    met, weak = net >= test.needed, test.pool.dice < 1
    result = outcomes.outcome(met, len(faces), faces.count(1), successes, weak=weak)
    game.events.append(rolled := Rolled(test, faces, theirs, net, result, told))
    return rolled


def _throw(game: Game, pool: Pool, throw: str) -> Procedure[Faces]:
    """The pool first, then one die for each six, and so on while sixes come."""
    rules, purpose = game.rulebook.roll, f"for {pool.roller or 'yourself'}"
    size = outcomes.size(rules, pool.dice)
    faces = latest = yield from game.dice.roll(throw, size, rules.sides, purpose)
    while rules.explode and (sixes := latest.count(rules.sides)):
        more, exploded = f"{throw}:more", len(faces) - size
        latest = yield from game.dice.roll(more, sixes, rules.sides, f"more {purpose}", exploded)
        faces += latest
    return faces


def _successes(faces: Faces, tn: int) -> int:
    return sum([face >= tn for face in faces])


def _faces(test: Test, pool: Pool, faces: Faces) -> str:
    first, hits = outcomes.size(test.rules, pool.dice), _successes(faces, test.tn)
    more = f", then {' '.join(map(str, faces[first:]))}" if faces[first:] else ""
    return f"{' '.join(map(str, faces[:first]))}{more} = {counted(hits, 'success')}"
