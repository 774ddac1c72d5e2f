"""What happens in any game's fight, in words: a line for each blow and each move."""

from collections.abc import Iterable, Sequence
from enum import StrEnum
from typing import NamedTuple

from attrs import define, field

from rules.events import Event, Retelling, Voice, Words
from rules.fight_terms import FightEnd
from rules.names import does, sentence
from rules.world import AnyWorld


class Out(StrEnum):
    """Why someone is no longer fighting."""

    DOWN = "down"
    YIELDED = "yielded"
    FLED = "fled"


@define(eq=False)
class Did(Event):
    """A small deed, which is set with the blows. `deed` is worded for "you"."""

    kind = "told"
    who: str = field(eq=False)
    deed: str = field(eq=False)

    def words(self) -> Iterable[Words]:
        yield Words(Voice.ROLL, sentence(does(self.who, self.deed)))


@define(eq=False)
class Moved(Retelling):
    """It stands for the steps just before it, too."""

    who: str
    deed: str
    closer: bool

    def words(self) -> Iterable[Words]:
        yield Words(Voice.ROLL, sentence(does(self.who, self.deed)))


@define(eq=False)
class Spoke(Event):
    """One of the writer's lines for a foe."""

    kind = "said"
    text: str = field(eq=False)

    def words(self) -> Iterable[Words]:
        yield Words(Voice.ROLL, self.text)


@define(eq=False)
class Left(Event):
    kind = "left"
    fighter: str
    how: Out
    who: str = field(eq=False)
    line: str = field(default="", eq=False)  # the writer's, in place of the usual

    def words(self) -> Iterable[Words]:
        deed = {Out.DOWN: "go down", Out.YIELDED: "give in", Out.FLED: "get away"}[self.how]
        yield Words(Voice.ROLL, self.line or sentence(does(self.who, deed)))


@define
class Party:
    """One who took part in a fight."""

    id: str
    name: str  # which like foes share, and which is empty for the hero
    friendly: bool


@define
class Beat:
    """A blow that landed, or else someone's leaving the fight."""

    to: str
    by: str = ""
    hurt: int = 0  # the percentage of harm that the blow left them with
    out: Out | None = None
    lines: Sequence[str] = ()  # the writer's


@define
class Course:
    """How a fight went, for a journal in prose."""

    parties: Sequence[Party] = ()
    beats: Sequence[Beat] = ()
    hurt: int = 0  # the hero's percentage of harm beforehand
    opening: str = ""  # the deed with which it was first told


@define(eq=False)
class Fought(Event):
    kind = "fought"
    end: FightEnd
    rounds: int
    scene: str
    felled: bool = False  # the hero went down
    told: Course | None = None

    def words(self) -> Iterable[Words]:
        text = {
            "victory": "You win the fight",
            "defeat": "You lose the fight",
            "fled": "You are clear",
        }
        voice = Voice.LOSS if self.end is FightEnd.DEFEAT else Voice.GAIN
        yield Words(voice, f"{text[self.end]}, in round {self.rounds}.")


@define(eq=False)
class Exchanged(Retelling):
    """A whole blow in one line. A ruleset says what came of it."""

    who: str
    deed: str
    voice: Voice

    def outcome(self) -> tuple[str, Sequence[str]]:
        """The score, and what the blow did."""
        raise NotImplementedError

    def words(self) -> Iterable[Words]:
        score, effects = self.outcome()
        closing = "closing in, " if any(isinstance(each, Moved) for each in self.covers) else ""
        text = f"{closing}{does(self.who, self.deed)}, {score}: {', '.join(effects)}"
        yield Words(self.voice, sentence(text))


class Bookmark(NamedTuple):
    """A place among the events."""

    events: list[Event]
    before: int

    def since(self, world: AnyWorld) -> list[Event]:
        """What has happened after it, and has not been shown to the player yet."""
        return world.events[self.before if world.events is self.events else 0 :]


def bookmark(world: AnyWorld, who: str | None = None) -> Bookmark:
    """The present, or else just before `who` closed in, if that was the last thing to happen."""
    last = world.events[-1] if world.events else None
    closed_in = isinstance(last, Moved) and last.closer and last.who == who
    return Bookmark(world.events, len(world.events) - closed_in)
