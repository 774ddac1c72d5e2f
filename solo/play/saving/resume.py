"""Returning to a stored turn: restore the checkpoint before it, and replay the answers since."""

import json
from collections.abc import Sequence
from functools import partial
from math import isclose

from attrs import define

from rules.events import Words
from rules.prompts import DICE, Refused
from saves.store import Json, Store
from solo.adventure.model import Adventure
from solo.adventure.renames import Renames
from solo.loading.load import with_extras
from solo.play.matching import View, view_of
from solo.play.saving.checkpoint import PLACE
from solo.play.saving.restore import Restorer
from solo.play.saving.setup import Setup
from solo.play.saving.turns import Ledger, Turn, lineage, records
from solo.story.errors import StoryError
from solo.story.story import Story

MOST_STEPS_BACK = 100  # checkpoints to try when the adventure fails at each, before saying so

MISFIT = (
    "The adventure has been changed, or its rules have, and the step that you were in the middle "
    "of no longer plays out as it did. You are back at the choice before it."
)


@define(eq=False)
class Position:
    """A game in memory, standing at a stored turn."""

    story: Story
    view: View
    setup: Setup
    ledger: Ledger
    turn_id: int
    number: int
    notices: list[str]
    recap: list[Words]  # what was said since the last choice
    stored: Json  # the setup that the save has at this turn
    went_back: bool = False  # a later turn no longer fits the adventure, so is to be kept aside


def return_to(
    store: Store, turn_id: int, adventure: Adventure, setup: Setup, ledger: Ledger
) -> Position:
    """The game at this turn or, after an edit, at the latest earlier one that still fits.

    `ledger` is the one at this turn, which the caller has read for its setup.
    """
    restorer = Restorer(with_extras(adventure, setup.extras))
    stored = ledger.setup().record()
    since: list[tuple[int, Turn]] = []
    trouble: list[str] = []
    errors: list[StoryError] = []
    for found, turn in lineage(store, turn_id):
        if turn.checkpoint is None:
            since.insert(0, (found, turn))
        elif misfit := restorer.misfit(turn.checkpoint[PLACE]):
            trouble.append(misfit)
        else:
            try:
                own = ledger if found == turn_id else Ledger.read(store, found)
                position = _restore(
                    store, restorer, setup, own, found, turn, () if trouble else since
                )
            except StoryError as error:
                errors.append(error)
                trouble.append(str(error))
                if len(errors) == MOST_STEPS_BACK:
                    break
            else:
                if position.turn_id == turn_id:
                    position.stored = stored
                if trouble:
                    notice = f"{trouble[0]} You are back at the last place that fits."
                    position.notices.insert(0, notice)
                    position.went_back = True
                return position
    raise errors[0]


def view_in(story: Story) -> View:
    with story.faults():
        return view_of(story.prompt)


def _restore(
    store: Store,
    restorer: Restorer,
    setup: Setup,
    ledger: Ledger,
    turn_id: int,
    turn: Turn,
    since: Sequence[tuple[int, Turn]],
) -> Position:
    stored = ledger.setup().record()
    restored = restorer.restore(ledger.state, setup.dice(), debugging=setup.tinkering)
    state, notices = restored.state, restored.notices
    if restored.edited:
        ledger = Ledger()
    if since and since[0][1].answer is None:
        state.dice.real = since[0][1].prompt == DICE
    story = setup.story(state)
    if not all(_replays(story, later, restored.renames) for _, later in since):
        position = _restore(store, restorer, setup, Ledger.read(store, turn_id), turn_id, turn, ())
        position.notices.append(MISFIT)
        position.went_back = True
        return position
    state.dice.real = setup.real_dice
    recap = [*(turn.words if state.round else ()), *(w for _, later in since for w in later.words)]
    turn_id, turn = since[-1] if since else (turn_id, turn)
    view = view_in(story)
    return Position(story, view, setup, ledger, turn_id, turn.number, notices, recap, stored)


def _replays(story: Story, turn: Turn, renames: Renames) -> bool:
    """Whether the answer leads where it did, by the same events."""
    # A turn that ended by asking for dice is the only kind on which --real-dice had any effect.
    story.state.dice.real = turn.prompt == DICE
    try:
        if turn.answer is not None:
            story.answer(
                renames.answer(story.prompt, story.state.round or story.state.scene, turn.answer)
            )
    except (Refused, StoryError):
        return False
    happened = json.loads(json.dumps(records(story.take_events())))
    return story.prompt.kind == turn.prompt and _agrees(renames, turn.events, happened)


def _agrees(renames: Renames, stored: object, now: object) -> bool:
    """Equal, but for renames, and any keys that a later version of Solo has added to an event."""
    agrees = partial(_agrees, renames)
    if isinstance(stored, dict) and isinstance(now, dict):
        return all(key in now and agrees(value, now[key]) for key, value in stored.items())
    if isinstance(stored, list) and isinstance(now, list):
        return len(stored) == len(now) and all(map(agrees, stored, now))
    if isinstance(stored, str) and isinstance(now, str):
        return renames.could_be(stored, now)
    if isinstance(stored, float) and isinstance(now, float):
        # The last digits of a roll's odds depend on the version of Solo, and of Python.
        return isclose(stored, now, abs_tol=1e-9)
    return bool(stored == now)
