"""Restoring a checkpoint into an adventure that may have been edited since it was taken."""

from collections.abc import Mapping
from typing import Any

from attrs import Factory

from rules.classes import mutable
from rules.dice import Dice
from rules.names import fold, listed
from solo.adventure.model import Adventure
from solo.adventure.scenes import Ending, Scene
from solo.story.checkpoint import PLACE, Checkpoint, Watched
from solo.story.hero_fitting import fit_hero
from solo.story.renames import Renames
from solo.story.state import Call, State, new_state


class Fitting:
    def __init__(self, adventure: Adventure) -> None:
        self._adventure = adventure
        self._scenes = {scene.place: scene for scene in adventure.scenes.values()}

    def missing_scene(self, place: Mapping[str, Any]) -> str | None:
        """A scene that this place needs and the adventure no longer has, under any name."""
        renames = Renames(self._adventure.renames.values())
        for name in filter(None, [place["scene"], *(call["scene"] for call in place["calls"])]):
            if self._scenes.keys().isdisjoint([fold(name), renames.now("scene", name)]):
                return str(name)
        return None

    def restore(self, checkpoint: Checkpoint, dice: Dice) -> "Restored":
        adventure = self._adventure
        restored = Restored(new_state(adventure, dice))
        if checkpoint[PLACE]["scene"] is not None:
            # A rename is followed once, so that its old id is then free for something else.
            followed = set(checkpoint["edition"]["renames"])
            fresh = [adventure.renames[key] for key in adventure.renames if key not in followed]
            renames = Renames(fresh)
            _Fit(restored.state, checkpoint, renames, self._scenes, restored.notices).run()
            restored.edited = bool(restored.notices or renames.by_old)
            counts = restored.state.counts
            restored.state.counts = counts if restored.edited else Watched(counts, changed={})
        return restored


@mutable
class Restored:
    state: State
    notices: list[str] = Factory(list)  # a line for each thing of the player's that has changed
    edited: bool = False  # then the next checkpoint holds everything, and replaces the old whole


@mutable
class _Fit:
    state: State
    saved: Checkpoint
    renames: Renames
    scenes: Mapping[str, Scene]
    notices: list[str]

    def run(self) -> None:
        state, story = self.state, self.saved["story"]
        self._place()
        self._vars()
        self.notices += fit_hero(state, self.saved, self.renames)
        state.notebook = dict(story["notebook"])
        state.open_notebook()
        state.taken_out = story["taken_out"]
        state.dice.used, state.dice.queued = story["forced_dice_used"], list(story["queued_dice"])
        state.counts = self.renames.counts(self.saved["counts"])
        self._clocks()
        self._house_rules()
        state.ruleset.refit(state)

    def _place(self) -> None:
        state, place = self.state, self.saved[PLACE]

        def scene(name: str) -> Scene:
            anyhow = Renames(state.adventure.renames.values()).now("scene", name)
            return self.scenes.get(self.renames.now("scene", name)) or self.scenes[anyhow]

        state.stand_in(scene(place["scene"]), [*map(self.renames.key, place["spent"])])
        state.begun, state.place = True, state.scene.place
        state.calls = [
            Call(scene(call["scene"]), [*map(self.renames.key, call["spent"])], call["flashback"])
            for call in place["calls"]
        ]
        state.ending = place["ending"] and Ending(place["ending"])

    def _vars(self) -> None:
        saved = {fold(name): value for name, value in self.saved["vars"].items()}
        renamed = [name for name in saved if ("variable", name) in self.renames.by_old]
        saved |= {self.renames.now("variable", name): saved.pop(name) for name in renamed}
        for name, first in self.state.vars.items():
            value = saved.pop(fold(name), first)
            if type(value) is type(first):
                self.state.vars[name] = value
            else:
                change = f"The variable {name} now holds another kind of value"
                self.notices.append(f"{change}, so it has started afresh.")
        if saved:
            self.notices.append(f"The adventure no longer keeps {listed(list(saved))}.")

    def _clocks(self) -> None:
        """A clock that has been shortened is left one tick from full."""
        state, ticks = self.state, self.saved["story"]["ticks"]
        for was, now in self.renames.surviving("clock", ticks, state.clocks, self.notices).items():
            most = state.clocks[now].size
            if was in self.saved["story"]["rung"]:
                state.rung.append(now)
            else:
                most -= 1
            state.ticks[now] = min(ticks[was], most)

    def _house_rules(self) -> None:
        before, rules = self.saved["edition"]["house_rules"], self.state.adventure.house_rules
        if changed := [key for key in before | rules if before.get(key) != rules.get(key)]:
            changes = [f"{key} is {rules.get(key, 'back to the rulebook')}" for key in changed]
            self.notices.append(f"The house rules have changed: {listed(changes)}.")
