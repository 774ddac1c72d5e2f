"""A story's state as plain data that refers to things by id."""

import json
from collections.abc import Mapping
from typing import TypeAlias

import attrs

from saves.store import Json
from solo.adventure.model import Adventure
from solo.story.notebook import Notebook
from solo.story.state import State

# Sections, each of keys and JSON values. A later checkpoint is laid over an earlier one key by key.
Checkpoint: TypeAlias = dict[str, Json]
PLACE, CAMPAIGN, ENTRIES = "place", "campaign", "entries"


class Watched(dict[str, int]):
    """Counts that remember which have changed. There are too many to compare at every turn."""

    def __init__(self, counts: Mapping[str, int], changed: dict[str, int]) -> None:
        super().__init__(counts)
        self.changed = changed

    def __setitem__(self, key: str, count: int) -> None:
        super().__setitem__(key, count)
        self.changed[key] = count


def take_checkpoint(state: State) -> Checkpoint:
    """The state now, but of the counts only those that have changed since the last checkpoint."""
    if not isinstance(state.counts, Watched):
        state.counts = Watched(state.counts, changed=dict(state.counts))
    counts, state.counts.changed = state.counts.changed, {}
    return {
        PLACE: {
            "scene": state.scene.id if state.begun else None,
            "round": state.round and state.round.place,
            "spent": list(state.spent),
            "calls": [
                {
                    "scene": call.scene.id,
                    "spent": list(call.spent),
                    "flashback": call.flashback,
                    "round": call.round and call.round.place,
                    "answered": call.answered,
                }
                for call in state.calls
            ],
            "ending": state.ending,
        },
        "story": {
            "taken_out": state.taken_out,
            "forced_dice_used": state.dice.used,
            "queued_dice": list(state.dice.queued),
            "notebook": {
                "clocks": dict(state.notebook.clocks),
                "flashback": state.notebook.flashback,
            },
            "ticks": dict(state.ticks),
            "rung": list(state.rung),
            "first_names": state.first_names,
        },
        # The adventure as it stood, so that a later edit can be told from what the player did.
        "edition": {
            "renames": sorted(state.adventure.renames),
            "house_rules": json.loads(state.adventure.house_rules),
            "hero": state.hero_id,
            "first_sheet": _first_sheet(state.adventure, state.hero_id),
        },
        **_notebook(state.notebook),
        "vars": dict(state.vars),
        "hero": attrs.asdict(state.hero),
        "counts": counts,
    }


def _notebook(notebook: Notebook) -> Checkpoint:
    """Each entry has a key of its own, and is given only if it has changed."""
    if not notebook.is_open:
        return {}
    entries, notebook.unsaved = notebook.unsaved, {}
    campaign = {
        "lines": list(notebook.lines),
        "proposal": notebook.proposal and list(notebook.proposal),
        "unrest": notebook.unrest,
        "fortune": notebook.fortune,
    }
    return {CAMPAIGN: campaign, ENTRIES: {key: list(entry) for key, entry in entries.items()}}


def _first_sheet(adventure: Adventure, hero: str | None) -> Json | None:
    if hero is None:
        return None
    return attrs.asdict(adventure.ruleset.new_sheet(adventure.rulebook, adventure.heroes[hero]))
