"""Saved games as plain records, for statistics. Nothing is replayed."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from attrs import Factory, define

from rules.prompts import CHOICE
from saves.store import Slot, Store
from solo.play.saving.checkpoint import PLACE
from solo.play.saving.slots import About


@define(eq=False)
class Played:
    """The turns of one slot that no slot before it had."""

    slot: Slot
    about: About
    events: list[dict[str, Any]] = Factory(list)  # each with its `turn`, and any `notes` after it
    places: set[str] = Factory(set)
    choices: int = 0
    ending: str | None = None  # the scene


def games_played(store: Store, slots: list[Slot]) -> Iterator[Played]:
    """The longest first, so that a named save inside another game is not a game of its own."""
    counted: set[tuple[int, int, str | None]] = set()
    notes = store.notes()
    for slot in sorted(slots, key=lambda slot: -About.of(slot).turn):
        turns: list[tuple[int, dict[str, Any]]] = []
        for turn, before in pairwise(store.lineage(slot.head)):
            # A note makes a twin of its turn, so a turn is known by what it follows.
            known_by = before[0], turn[1]["number"], turn[1]["answer"]
            if known_by in counted:
                break
            counted.add(known_by)
            turns += [before] if turns else [turn, before]
        if turns:
            yield _played(slot, turns[::-1], notes)


def _played(
    slot: Slot, turns: list[tuple[int, dict[str, Any]]], notes: dict[int, list[str]]
) -> Played:
    """The first of `turns` is the start of the game, or a turn that was counted already."""
    played, last_roll = Played(slot, About.of(slot)), None
    for (_, before), (turn_id, body) in pairwise(turns):
        played.choices += before["prompt"] == CHOICE and body["answer"] is not None
        for event in body.get("events", ()):
            played.events.append(event | {"turn": body["number"]})
            if event["event"] == "rolled" and event["first"]:
                last_roll = played.events[-1]
        if last_roll and turn_id in notes:
            last_roll.setdefault("notes", []).extend(notes[turn_id])
        checkpoint = body.get("checkpoint", {})
        played.places.update(checkpoint.get("counts", ()))
        if played.about.ending and checkpoint:
            played.ending = "taken_out" if played.about.taken_out else checkpoint[PLACE]["scene"]
    return played
