"""Restoring a checkpoint into an adventure that may have been edited since it was taken."""

from collections.abc import Iterable, Mapping
from copy import deepcopy
from typing import Any

import attrs
from attrs import Factory

from rules.classes import mutable
from rules.dice import Dice
from rules.names import fold, listed, title
from rules.sheet import Sheet
from solo.adventure.model import Adventure
from solo.adventure.scenes import Ending, Scene
from solo.story.checkpoint import PLACE, Checkpoint, Watched
from solo.story.state import Call, State, new_state


class Fitting:
    def __init__(self, adventure: Adventure) -> None:
        self._adventure = adventure
        self._scenes = {scene.place: scene for scene in adventure.scenes.values()}

    def missing_scene(self, place: Mapping[str, Any]) -> str | None:
        """A scene that this place needs and the adventure no longer has, under any name."""
        renames = _Renames(self._adventure.renames.values())
        needed = [place["scene"], *(call["scene"] for call in place["calls"])]
        known = self._scenes
        return next(
            (
                n
                for n in needed
                if n and fold(n) not in known and renames.now("scene", n) not in known
            ),
            None,
        )

    def restore(self, checkpoint: Checkpoint, dice: Dice) -> "Restored":
        adventure = self._adventure
        restored = Restored(new_state(adventure, dice))
        if checkpoint[PLACE]["scene"] is not None:
            # A rename is followed once, so that its old id is then free for something else.
            followed = set(checkpoint["edition"]["renames"])
            renames = _Renames(
                rename for key, rename in adventure.renames.items() if key not in followed
            )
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


class _Renames:
    def __init__(self, renames: Iterable[tuple[str, str, str]]) -> None:
        self.by_old = {(kind, old): new for kind, old, new in renames}

    def now(self, kind: str, name: str) -> str:
        return self.by_old.get((kind, fold(name)), fold(name))

    def key(self, key: str) -> str:
        """A key of the counts: a scene, perhaps after a purpose and before a choice."""
        if not self.by_old or key.startswith("paid:"):
            return key
        purpose, colon, place = key.rpartition(":")
        scene, *rest = place.split(".")
        scene = self.now("scene", scene)
        rest[:1] = [self.now(f"choice of {scene}", choice) for choice in rest[:1]]
        return purpose + colon + ".".join([scene, *rest])


@mutable
class _Fit:
    state: State
    saved: Checkpoint
    renames: _Renames
    scenes: Mapping[str, Scene]
    notices: list[str]

    def run(self) -> None:
        state, story = self.state, self.saved["story"]
        self._place()
        self._vars()
        self._hero()
        state.notebook = dict(story["notebook"])
        state.open_notebook()
        state.taken_out = story["taken_out"]
        state.dice.used, state.dice.queued = story["forced_dice_used"], list(story["queued_dice"])
        counts = self.saved["counts"]
        state.counts = (
            {self.renames.key(k): n for k, n in counts.items()}
            if self.renames.by_old
            else counts.copy()
        )
        for was, now in self._surviving("clock", story["ticks"], state.clocks).items():
            rung = was in story["rung"]
            # A clock that has been shortened is left one tick from full.
            state.ticks[now] = min(story["ticks"][was], state.clocks[now].size - (not rung))
            state.rung += [now] * rung
        before, rules = self.saved["edition"]["house_rules"], state.adventure.house_rules
        if changed := [key for key in before | rules if before.get(key) != rules.get(key)]:
            changes = [f"{key} is {rules.get(key, 'back to the rulebook')}" for key in changed]
            self.notices.append(f"The house rules have changed: {listed(changes)}.")
        state.ruleset.refit(state)

    def _place(self) -> None:
        state, place = self.state, self.saved[PLACE]

        def scene(name: str) -> Scene:
            anyhow = _Renames(state.adventure.renames.values()).now("scene", name)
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
        moved = {
            self.renames.now("variable", name): value
            for name, value in saved.items()
            if ("variable", name) in self.renames.by_old
        }
        saved = {
            name: value
            for name, value in saved.items()
            if ("variable", name) not in self.renames.by_old
        } | moved
        for name, first in self.state.vars.items():
            value = saved.pop(fold(name), first)
            if type(value) is type(first):
                self.state.vars[name] = value
            else:
                self.notices.append(
                    f"The variable {name} now holds another kind of value, so it has started "
                    "afresh."
                )
        if saved:
            self.notices.append(f"The adventure no longer keeps {listed(list(saved))}.")

    def _hero(self) -> None:
        state, edition = self.state, self.saved["edition"]
        state.hero = self._sheet(self.saved["hero"], self.notices)
        heroes = {fold(name): name for name in state.adventure.heroes}
        state.hero_id = edition["hero"] and heroes.get(self.renames.now("hero", edition["hero"]))
        if state.hero_id:
            first = state.ruleset.new_sheet(state.rulebook, state.adventure.heroes[state.hero_id])
            if changes := _follow(state.hero, self._sheet(edition["first_sheet"], []), first):
                self.notices.append(f"The writer has changed your hero: {listed(changes)}.")

    def _sheet(self, saved: Mapping[str, Any], notices: list[str]) -> Sheet:
        """A saved sheet, less what the adventure no longer has, and with the rest under its new
        name.
        """
        adventure = self.state.adventure
        sheet = adventure.ruleset.declares.sheet(**deepcopy(dict(saved)))
        defined: dict[str, tuple[str, Iterable[str]]] = {
            "items": ("item", adventure.items),
            "armour_uses": ("item", adventure.items),
            "drives": ("drive", adventure.drives),
            **dict.fromkeys(("party", "relationships", "tags"), ("person", adventure.characters)),
            **{
                key: (kind, getattr(adventure.rulebook, key))
                for kind, (key, _) in adventure.ruleset.declares.extends.items()
            },
        }
        for key, (kind, known) in defined.items():
            held = getattr(sheet, key, None)
            if held and isinstance(held, list | dict):
                kept = self._surviving(kind, held, known, notices)
                setattr(
                    sheet,
                    key,
                    {kept[k]: held[k] for k in kept}
                    if isinstance(held, dict)
                    else [*kept.values()],
                )
        return sheet

    def _surviving(
        self,
        kind: str,
        saved: Iterable[str],
        defined: Iterable[str],
        notices: list[str] | None = None,
    ) -> dict[str, str]:
        """Each saved id that is still defined, with its present spelling."""
        notices = self.notices if notices is None else notices
        known = {fold(name): name for name in defined}
        now = {name: known.get(self.renames.now(kind, name)) for name in saved}
        for notice in (
            f'The adventure no longer has the {kind} "{name}".' for name in now if not now[name]
        ):
            notices += [notice] * (notice not in notices)
        return {name: found for name, found in now.items() if found}


def _follow(hero: Sheet, was: Sheet, now: Sheet) -> list[str]:
    """Change the hero as their starting sheet has changed, and say how. What they earned stays."""
    changes = []
    for key in attrs.fields_dict(type(hero)).keys() - hero.SPENDABLE:
        old, new, held = getattr(was, key), getattr(now, key), getattr(hero, key)
        if old == new:
            continue
        if isinstance(new, dict):
            for name in [name for name in old | new if old.get(name) != new.get(name)]:
                held[name] = held.get(name, 0) + new.get(name, 0) - old.get(name, 0)
                if (key == "items" and held[name] <= 0) or (name not in new and not held[name]):
                    del held[name]
                changes.append(f"{title(name)} is now {held.get(name, 0)}")
        else:
            kept = (
                [each for each in held if each in new or each not in old]
                if isinstance(new, list)
                else []
            )
            setattr(
                hero,
                key,
                kept + [each for each in new if each not in old + kept]
                if isinstance(new, list)
                else new,
            )
            changes.append(f"new {key.replace('_', ' ')}")
    return sorted(changes)
