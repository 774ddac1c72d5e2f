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
        self._renames = Renames(adventure)

    def misfit(self, place: Mapping[str, Any]) -> str | None:
        """Why play cannot go on from this place in the adventure as it is now."""
        for name in filter(None, [*(call["scene"] for call in place["calls"]), place["scene"]]):
            if self._scenes.keys().isdisjoint([fold(name), self._renames.now("scene", name)]):
                return f'The adventure no longer has the scene "{name}".'
        return None

    def restore(self, checkpoint: Checkpoint, dice: Dice) -> "Restored":
        renames = Renames(self._adventure, checkpoint["edition"]["renames"])
        restored = Restored(new_state(self._adventure, dice), renames)
        state = restored.state
        state.first_names = renames.first_names(
            checkpoint["story"].get("first_names", {}), checkpoint["counts"]
        )
        if checkpoint[PLACE]["scene"] is not None:
            _Fit(state, checkpoint, renames, self._scenes, restored.notices).run()
        respelled = checkpoint["vars"].keys() != state.vars.keys()
        restored.edited = bool(restored.notices or renames.by_old or respelled)
        if not restored.edited:
            state.counts = Watched(state.counts, changed={})
        return restored


@mutable
class Restored:
    state: State
    renames: Renames  # those made since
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
        state.dice.used, state.dice.queued = story["forced_dice_used"], list(story["queued_dice"])
        state.counts = self.renames.counts(self.saved["counts"])
        self._clocks()
        self._house_rules()
        state.ruleset.refit(state)

    def _place(self) -> None:
        state, place = self.state, self.saved[PLACE]

        def scene(name: str) -> Scene:
            anyhow = Renames(state.adventure).now("scene", name)
            return self.scenes.get(self.renames.now("scene", name)) or self.scenes[anyhow]

        state.stand_in(scene(place["scene"]), [*map(self.renames.key, place["spent"])])
        state.begun, state.place = True, state.scene.place
        state.calls = [
            Call(scene(call["scene"]), [*map(self.renames.key, call["spent"])], call["flashback"])
            for call in place["calls"]
        ]
        state.taken_out = self.saved["story"]["taken_out"]
        state.ending = place["ending"] and Ending(place["ending"])
        if state.ending and not state.taken_out:
            state.ending = state.scene.ending
            if state.ending is None:
                self.notices.append("This is no longer the end: the story now goes on.")
                state.summons = state.scene.way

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
