"""The story's own events."""

from collections.abc import Iterable

from attrs import define, field

from rules.events import Event, Voice, Words
from rules.ruleset import Summary
from solo.adventure.scenes import Ending
from solo.script.prose import blocks, label

_ENDINGS = {
    Ending.WIN: "The end: you won.",
    Ending.LOSS: "The end: you lost.",
    Ending.MIXED: "The end: something won, and something lost.",
    Ending.END: "The end.",
}


@define(eq=False)
class Said(Event):
    kind = "said"
    introduces = True
    text: str = field(eq=False)

    def words(self) -> Iterable[Words]:
        for text, is_fixed in blocks(self.text):
            yield Words(Voice.FIXED if is_fixed else Voice.PROSE, text)


@define(eq=False)
class Entered(Event):
    kind = "entered"
    scene: str
    title: str = field(eq=False)
    text: str = field(eq=False)
    alt: str = field(default="", eq=False)  # of its picture

    def words(self) -> Iterable[Words]:
        if title := label(self.title):
            yield Words(Voice.HEADING, title)
        if alt := label(self.alt):
            yield Words(Voice.PICTURE, alt)
        yield from Said(self.text).words()


@define(eq=False)
class TimeShifted(Event):
    kind = "time_shifted"
    to_past: bool

    def words(self) -> Iterable[Words]:
        yield Words(Voice.NOTICE, "Earlier…" if self.to_past else "Back to the present.")


@define(eq=False)
class Ended(Event):
    kind = "ended"
    ending: Ending

    def words(self) -> Iterable[Words]:
        yield Words(Voice.HEADING, _ENDINGS[self.ending])


@define(eq=False)
class Fell(Event):
    kind = "taken_out"
    scene: str

    def words(self) -> Iterable[Words]:
        yield Words(Voice.LOSS, "You are taken out.")


@define(eq=False)
class Tried(Event):
    """A check is over. The rules have told of it; this is for statistics."""

    kind = "tried"
    place: str
    summary: Summary

    def words(self) -> Iterable[Words]:
        return ()

    def as_roll(self) -> None:
        return None

    def record(self) -> dict[str, object]:
        return {"event": self.kind, "place": self.place, "summary": self.summary[:4]}
