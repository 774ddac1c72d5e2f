"""Saved games as plain records, for statistics. Nothing is replayed."""

from collections.abc import Iterator
from itertools import pairwise

from attrs import Factory, define

from rules.bargain import Haggled, Paid
from rules.events import Adjusted, Event
from rules.fight_events import Fought
from rules.fight_terms import FightEnd
from rules.prompts import CHOICE
from rules.rolls import Result, Roll
from saves.store import Json, Slot, Store
from solo.adventure.renames import Renames
from solo.play.saving.checkpoint import PLACE
from solo.play.saving.slots import About
from solo.play.saving.turns import Turn, lineage
from solo.story.events import Fell, Tried


@define(eq=False)
class Played:
    """The turns of one slot that no slot before it had."""

    slot: Slot
    about: About
    records: list[Json] = Factory(list)  # of its events
    rolls: list[tuple[int, Roll, list[str]]] = Factory(list)  # with its turn, and notes after it
    places: set[str] = Factory(set)
    choices: int = 0
    ending: str | None = None  # the scene

    def events(self, renames: Renames) -> list[Event]:
        """Those that statistics count, without their words."""
        return list(filter(None, (_event(record, renames) for record in self.records)))


def games_played(store: Store, slots: list[Slot]) -> Iterator[Played]:
    """The longest first, so that a named save inside another game is not a game of its own."""
    counted: set[tuple[int, int, str | None]] = set()
    notes = store.notes()
    for slot in sorted(slots, key=lambda slot: -About.of(slot).turn):
        turns: list[tuple[int, Turn]] = []
        for (turn_id, turn), before in pairwise(lineage(store, slot.head)):
            # A note makes a twin of its turn, so a turn is known by what it follows.
            if (known_by := (before[0], turn.number, turn.answer)) in counted:
                break
            counted.add(known_by)
            turns += [before] if turns else [(turn_id, turn), before]
        if turns:
            yield _played(slot, turns[::-1], notes)


def _played(slot: Slot, turns: list[tuple[int, Turn]], notes: dict[int, list[str]]) -> Played:
    """The first of `turns` is the start of the game, or a turn that was counted already."""
    played = Played(slot, About.of(slot))
    for (_, before), (turn_id, turn) in pairwise(turns):
        played.choices += before.prompt == CHOICE and turn.answer is not None
        played.records += turn.events
        played.rolls += [(turn.number, roll, []) for roll in turn.rolls]
        if played.rolls:
            played.rolls[-1][2].extend(notes.get(turn_id, ()))
        if turn.checkpoint:
            played.places.update(turn.checkpoint.get("counts", ()))
            if played.about.ending:
                scene = turn.checkpoint[PLACE]["scene"]
                played.ending = "taken_out" if played.about.taken_out else scene
    return played


def _event(record: Json, renames: Renames) -> Event | None:
    match record:
        case {"event": Tried.kind, "place": place, "summary": [result, by_dice, odds, features]}:
            return Tried(renames.key(place), Roll(Result(result), by_dice, odds, tuple(features)))
        case {"event": Haggled.kind}:
            return Haggled()
        case {"event": Paid.kind, "cost": cost, "weight": weight, "first": first}:
            return Paid(cost, weight, first, "")
        case {"event": Adjusted.kind, "name": name, "change": change, "now": now}:
            return Adjusted(name, change, now)
        case {"event": Fell.kind, "scene": place}:
            return Fell(renames.key(place))
        case {"event": Fought.kind, "end": end, "rounds": rounds, "scene": place}:
            return Fought(FightEnd(end), rounds, renames.key(place))
    return None
