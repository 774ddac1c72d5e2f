"""Events: what happened, as data. They become words only when a face shows them."""

from collections.abc import Iterable, Sequence
from enum import StrEnum
from typing import Any, ClassVar, NamedTuple, TypeAlias

import attrs
from attrs import define, field, frozen

from rules.names import does, sentence
from rules.rolls import Roll

Record: TypeAlias = dict[str, Any]  # an event as JSON

LONGEST_SUM = 76  # characters: one indented line of an ordinary terminal


class Voice(StrEnum):
    """Who or what is speaking. A face chooses how each looks."""

    HEADING = "heading"
    PROSE = "prose"
    FIXED = "fixed"  # lines to be shown as they are, in fixed width
    PICTURE = "picture"  # what the scene's picture shows
    ANSWER = "answer"
    ROLL = "roll"
    GAIN = "gain"
    LOSS = "loss"
    REFEREE = "referee"
    NOTICE = "notice"
    DETAIL = "detail"

    @property
    def block(self) -> "Voice":
        """Gains and losses are set with the rolls that they come of."""
        return Voice.ROLL if self in (Voice.GAIN, Voice.LOSS) else self


@frozen
class Words:
    voice: Voice
    text: str


class Risk(NamedTuple):
    """A loss, as it is foretold."""

    sort: str  # "a wound", for when dice decide how much
    exactly: str


class Event:
    """A field with `eq=False` only feeds the words, so rewording it never upsets a save."""

    __slots__ = ()
    __attrs_attrs__: ClassVar[tuple["attrs.Attribute[object]", ...]]  # each is an attrs class
    kind: ClassVar[str]
    introduces: ClassVar[bool] = False  # these are a writer's words about the effects just before

    def words(self) -> Iterable[Words]:
        raise NotImplementedError

    def why(self) -> list[Words]:
        """For a roll, each rule that shaped it."""
        return []

    def in_story(self) -> bool:
        """False for workings that a player is not shown, though `why` may explain them."""
        return True

    def reveals(self) -> bool:
        """Whether it names something new, and so should wait for the words that introduce it."""
        return False

    def risk(self) -> Risk | None:
        """If this is a loss of the hero's, which they should be told of before they roll."""
        return None

    def as_roll(self) -> Roll | None:
        """If this is the fall of the dice. An event with a `summary` is, unless it says not."""
        roll: Roll | None = getattr(self, "summary", None)
        return roll

    def record(self) -> Record:
        """The event as plain data, for the save."""
        return {"event": self.kind, **attrs.asdict(self, filter=lambda each, _: bool(each.eq))}


@define(eq=False)
class Retelling(Event):
    """Says in short what the events that it `covers` say at length. They are kept for `why`."""

    kind = "told"
    covers: Sequence[Event]

    def record(self) -> Record:
        return {"event": self.kind}


@define(eq=False)
class Ruled(Event):
    """The referee says something that changes nothing by itself."""

    kind = "ruled"
    text: str = field(eq=False)

    def words(self) -> Iterable[Words]:
        yield Words(Voice.REFEREE, self.text)


@define(eq=False)
class Adjusted(Event):
    """A number on the hero's sheet went up or down."""

    kind = "adjusted"
    name: str
    change: int
    now: int
    cause: str = ""

    def words(self) -> Iterable[Words]:
        cause = f" {self.cause}" if self.cause else ""
        voice = Voice.GAIN if self.change > 0 else Voice.LOSS
        yield Words(voice, f"{self.change:+} {self.name}{cause} (now {self.now})")

    def risk(self) -> Risk | None:
        loss = Risk(f"losing {self.name}", f"losing {-self.change} {self.name}")
        return loss if self.change < 0 else None


@define(eq=False)
class Told(Event):
    """A line of narration. `who` is empty for the hero, and `deed` is worded for "you"."""

    kind = "told"
    who: str = field(eq=False)
    deed: str = field(eq=False)

    def words(self) -> Iterable[Words]:
        yield Words(Voice.PROSE, sentence(does(self.who, self.deed)))


@define(eq=False)
class Rested(Event):
    kind = "rested"
    length: str

    def words(self) -> Iterable[Words]:
        yield Words(Voice.GAIN, f"You take a {self.length} rest.")


def spoken(events: Iterable[Event]) -> list[Words]:
    """What a player is told. A retelling takes the place of what it covers."""
    told: list[Event] = []
    for event in events:
        place = len(told)
        for covered in reversed(event.covers if isinstance(event, Retelling) else ()):
            # Like rolls are one object, so it is the latest that is meant.
            found = next((n for n in reversed(range(place)) if told[n] is covered), None)
            if found is not None:
                del told[place := found]
        told.insert(place, event)
    return [words for event in told for words in event.words()]


def reasons(events: Sequence[Event]) -> list[Words]:
    """The answer to `why`: in full whatever was told in short, and then the last roll's rules."""
    last = next(filter(None, (event.why() for event in reversed(events))), [])
    covered = {
        id(each) for event in events if isinstance(event, Retelling) for each in event.covers
    }
    at_length = [words for event in events if id(event) in covered for words in event.words()]
    if not last or not at_length:
        return last
    return [Words(Voice.HEADING, "Blow by blow"), *at_length, *last]


def details(lines: Iterable[str]) -> tuple[Words, ...]:
    return tuple(Words(Voice.DETAIL, line) for line in lines)


def explained(roll: str, steps: Iterable[str]) -> list[Words]:
    """The answer to `why`."""
    lines = [Words(Voice.DETAIL, f"{number}. {step}") for number, step in enumerate(steps, 1)]
    return [Words(Voice.HEADING, f"Why: {roll}"), *lines]
