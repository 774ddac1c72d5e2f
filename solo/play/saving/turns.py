"""A turn as it is stored, and the checkpoints that turns carry."""

from collections.abc import Iterable, Iterator
from typing import Any

from attrs import Factory, define, frozen

from rules.events import Event, Voice, Words
from rules.rolls import PASSES, Result, Roll
from saves.store import Json, Store
from solo.play.saving.checkpoint import PLACE, Checkpoint
from solo.play.saving.setup import SETUP, Setup

START = "start"  # the `prompt` of a game's first row, which comes before anything has happened

# A checkpoint holds only what changed, so resuming reads back to the last whole one. Spacing
# those by the size of the state keeps both that reading and the database in proportion.
FEWEST_TURNS_BETWEEN_WHOLES = 50
KEYS_PER_TURN = 10


@frozen(kw_only=True, eq=False)
class Turn:
    """An answer, what came of it, and the prompt that it led to."""

    number: int
    answer: str | None  # None when the story ran by itself, as it does at the start
    prompt: str
    events: list[Json] = Factory(list)
    rolls: list[Roll] = Factory(list)
    words: list[Words] = Factory(list)
    why: list[Words] = Factory(list)
    checkpoint: Checkpoint | None = None
    whole: bool = False
    setup: Json | None = None  # if the player changed it here

    def body(self) -> Json:
        optional = {
            "events": self.events,
            "rolls": self.rolls,
            "words": [[words.voice, words.text] for words in self.words],
            "why": [[words.voice, words.text] for words in self.why],
            "checkpoint": self.checkpoint,
            "whole": self.whole,
            "setup": self.setup,
        }
        body = {"number": self.number, "answer": self.answer, "prompt": self.prompt}
        return body | {key: value for key, value in optional.items() if value}

    @staticmethod
    def from_body(body: Json) -> "Turn":
        spoken: Json = {
            key: [Words(Voice(voice), text) for voice, text in body.get(key, ())]
            for key in ("words", "why")
        }
        rolls = [_roll(*row) for row in body.get("rolls") or _rolls_of_format_1(body)]
        read: Json = body | spoken | {"rolls": rolls}
        return Turn(**read)


def _roll(result: str, by_dice: bool, odds: float, *rest: list[int] | list[str] | str) -> Roll:
    fields: Json = dict(zip(Roll._fields[3:], rest, strict=True))
    lists: Json = {key: tuple(value) for key, value in fields.items() if isinstance(value, list)}
    return Roll(Result(result), by_dice, odds, **fields | lists)


def _rolls_of_format_1(body: Json) -> Iterator[tuple[Any, ...]]:
    """It kept them only among the events."""
    for event in body.get("events", ()):
        if event["event"] == "rolled" and event.get("first"):
            result, skill = event.get("degree") or event["result"], event["skill"]
            yield (
                *(result, result in PASSES, event["odds"], [], skill or event["attribute"]),
                *(event["faces"], event["their_faces"], "" if event["hero"] else "a foe"),
            )


def lineage(store: Store, turn_id: int) -> Iterator[tuple[int, Turn]]:
    for found, body in store.lineage(turn_id):
        yield found, Turn.from_body(body)


def records(events: Iterable[Event]) -> list[Json]:
    """The events that hold facts. The words of the others are stored, but may be reworded."""
    return [event.record() for event in events if event.kind not in ("said", "ruled", "told")]


@define(eq=False)
class Ledger:
    """The whole state at the latest checkpoint, against which the next is stored."""

    state: Checkpoint = Factory(dict)
    turns_since_whole: int = 0

    @staticmethod
    def read(store: Store, turn_id: int) -> "Ledger":
        checkpoints, turns = [], 0
        for _, body in store.lineage(turn_id):
            if SETUP in body:
                checkpoints.append({SETUP: body[SETUP]})
            if "checkpoint" in body:
                checkpoints.append(body["checkpoint"])
            if body.get("whole"):
                break
            turns += 1
        ledger = Ledger(turns_since_whole=turns)
        for checkpoint in reversed(checkpoints):
            ledger._lay_over(checkpoint)
        return ledger

    def setup(self) -> Setup:
        return Setup.from_record(self.state[SETUP])

    def enter(self, checkpoint: Checkpoint) -> tuple[Checkpoint, bool]:
        """What to store for this checkpoint, and whether that is the whole state."""
        first = not self.state
        changes = {
            name: changed
            for name, section in checkpoint.items()
            if (changed := _changed(self.state.get(name, {}), section))
        }
        changes[PLACE] = checkpoint[PLACE]  # so that one row says whether it still fits
        self._lay_over(checkpoint)
        self.turns_since_whole += 1
        size = sum(map(len, self.state.values()))
        if first or self.turns_since_whole > max(FEWEST_TURNS_BETWEEN_WHOLES, size / KEYS_PER_TURN):
            self.turns_since_whole = 0
            return {name: dict(section) for name, section in self.state.items()}, True
        return changes, False

    def _lay_over(self, checkpoint: Checkpoint) -> None:
        for name, section in checkpoint.items():
            held = self.state.setdefault(name, {})
            for key, value in section.items():
                held.pop(key, None)  # so that of two spellings of a name, the latest comes last
                held[key] = value


def _changed(old: Json, new: Json) -> Json:
    return {key: value for key, value in new.items() if key not in old or _differ(old[key], value)}


def _differ(old: object, new: object) -> bool:
    """Stricter than `!=`, to which 1 is True and the order of a hero's Conditions is nothing."""
    if old is new:
        return False
    if isinstance(old, dict) and isinstance(new, dict):
        return list(old) != list(new) or any(map(_differ, old.values(), new.values()))
    return bool(old != new) or isinstance(old, bool) != isinstance(new, bool)
