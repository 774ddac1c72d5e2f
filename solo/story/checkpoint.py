"""A story's state as plain data that refers to things by id, and back again after an edit."""

from collections.abc import Iterable, Mapping
from copy import deepcopy
from typing import Any, TypeAlias

import attrs

from rules.dice import Dice
from rules.names import fold
from solo.adventure.model import Adventure, Ending
from solo.story.state import Call, State, new_state

# Sections, each of keys and JSON values. A later checkpoint is laid over an earlier one key by key.
Checkpoint: TypeAlias = dict[str, dict[str, Any]]
PLACE = "place"


class _Watched(dict[str, int]):
    """Counts that remember which have changed. There are too many to compare at every turn."""

    def __init__(self, counts: Mapping[str, int], changed: dict[str, int]) -> None:
        super().__init__(counts)
        self.changed = changed

    def __setitem__(self, key: str, count: int) -> None:
        super().__setitem__(key, count)
        self.changed[key] = count


def take_checkpoint(state: State) -> Checkpoint:
    """The state now, but of the counts only those that have changed since the last checkpoint."""
    if not isinstance(state.counts, _Watched):
        state.counts = _Watched(state.counts, changed=dict(state.counts))
    counts, state.counts.changed = state.counts.changed, {}
    return {
        PLACE: {
            "scene": state.scene.id if state.begun else None,
            "spent": list(state.spent),
            "calls": [
                {"scene": call.scene.id, "spent": list(call.spent), "flashback": call.flashback}
                for call in state.calls
            ],
            "ending": state.ending,
        },
        "story": {
            "taken_out": state.taken_out,
            "forced_dice_used": state.dice.used,
        },
        "vars": dict(state.vars),
        "hero": attrs.asdict(state.hero),
        "counts": counts,
    }


class Fitting:
    """Fits checkpoints to an adventure that may have been edited since they were taken."""

    def __init__(self, adventure: Adventure) -> None:
        self._adventure = adventure
        self._scenes = {scene.place: scene for scene in adventure.scenes.values()}

    def missing_scene(self, place: Mapping[str, Any]) -> str | None:
        """A scene that this place needs and the adventure no longer has."""
        needed = [place["scene"], *(call["scene"] for call in place["calls"])]
        return next((name for name in needed if name and fold(name) not in self._scenes), None)

    def restore(self, checkpoint: Checkpoint, dice: Dice) -> tuple[State, list[str]]:
        """The state, and a line for each thing of the player's that an edit has changed."""
        adventure, place, story = self._adventure, checkpoint[PLACE], checkpoint["story"]
        state = new_state(adventure, dice)
        notices: list[str] = []
        if place["scene"] is None:
            return state, notices
        state.begun = True
        state.scene = self._scenes[fold(place["scene"])]
        state.spent = list(place["spent"])
        state.calls = [
            Call(self._scenes[fold(call["scene"])], list(call["spent"]), call["flashback"])
            for call in place["calls"]
        ]
        state.ending = place["ending"] and Ending(place["ending"])
        state.taken_out = story["taken_out"]
        state.counts = _Watched(checkpoint["counts"], changed={})
        dice.used = story["forced_dice_used"]
        notices += _restore_vars(state, checkpoint["vars"])

        hero = state.hero = adventure.ruleset.declares.sheet(**deepcopy(checkpoint["hero"]))
        items = _surviving(hero.items, adventure.items, "item", notices)
        hero.items = {now: hero.items[was] for was, now in items.items()}
        hero.drives = list(_surviving(hero.drives, adventure.drives, "drive", notices).values())
        people = _surviving(
            {*hero.party, *hero.relationships, *hero.tags}, adventure.characters, "person", notices
        )
        hero.party = [people[name] for name in hero.party if name in people]
        hero.relationships = {people[k]: v for k, v in hero.relationships.items() if k in people}
        hero.tags = {people[k]: v for k, v in hero.tags.items() if k in people}
        for table, (key, _) in adventure.ruleset.declares.extends.items():
            if isinstance(held := getattr(hero, key, None), list):
                held[:] = _surviving(
                    held, getattr(adventure.rulebook, key), table, notices
                ).values()
        return state, notices


def _restore_vars(state: State, saved: Mapping[str, Any]) -> Iterable[str]:
    by_name = {fold(name): value for name, value in saved.items()}
    for name, first in state.vars.items():
        value = saved.get(name, by_name.get(fold(name), first))
        if type(value) is type(first):
            state.vars[name] = value
        else:
            yield f"The variable {name} now holds another kind of value, so it has started afresh."


def _surviving(
    saved: Iterable[str], defined: Iterable[str], kind: str, notices: list[str]
) -> dict[str, str]:
    """Each saved id that is still defined, with its present spelling."""
    now = {fold(name): name for name in defined}
    notices += (
        f'The adventure no longer has the {kind} "{name}", so neither do you.'
        for name in saved
        if fold(name) not in now
    )
    return {name: now[fold(name)] for name in saved if fold(name) in now}
