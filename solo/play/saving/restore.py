"""Restoring a checkpoint into an adventure that may have been edited since it was taken."""

import json
from collections.abc import Iterable, Mapping
from copy import deepcopy

import attrs
from attrs import Factory, define

from rules.dice import Dice
from rules.names import fold, listed, title
from rules.sheet import Sheet
from saves.store import Json
from solo.adventure.model import Adventure
from solo.adventure.renames import Renames
from solo.adventure.rounds import Round
from solo.adventure.scenes import Ending, Scene
from solo.play.saving.checkpoint import CAMPAIGN, ENTRIES, PLACE, Checkpoint, Watched
from solo.story.notebook import Entry, Notebook, Proposal
from solo.story.state import Call, State, new_state


class Restorer:
    def __init__(self, adventure: Adventure) -> None:
        self._adventure = adventure
        self._scenes = {scene.place: scene for scene in adventure.scenes.values()}
        self._renames = Renames(adventure)

    def misfit(self, place: Json) -> str | None:
        """Why play cannot go on from this place in the adventure as it is now."""
        for name in filter(None, [*(call["scene"] for call in place["calls"]), place["scene"]]):
            if self._scenes.keys().isdisjoint([fold(name), self._renames.now("scene", name)]):
                return f'The adventure no longer has the scene "{name}".'
        for name in filter(None, (each.get("round") for each in [*place["calls"], place])):
            if self._adventure.rounds.keys().isdisjoint([name, self._renames.key(name)]):
                return f'The adventure no longer has the choices within "{name}".'
        return None

    def restore(self, checkpoint: Checkpoint, dice: Dice, *, debugging: bool = False) -> "Restored":
        renames = Renames(self._adventure, checkpoint["edition"]["renames"])
        restored = Restored(new_state(self._adventure, dice), renames)
        state = restored.state
        state.debugging = debugging
        state.first_names = renames.first_names(
            checkpoint["story"].get("first_names", {}), checkpoint["counts"]
        )
        if checkpoint[PLACE]["scene"] is not None:
            _Fit(state, checkpoint, renames, self._scenes, restored.notices).run()
        respelled = checkpoint["vars"].keys() != state.vars.keys()
        restored.edited = bool(restored.notices or renames.by_old or respelled)
        if not restored.edited:
            state.counts = Watched(state.counts, changed={})
            state.notebook.unsaved = {}
        return restored


@define(eq=False)
class Restored:
    state: State
    renames: Renames  # those made since
    notices: list[str] = Factory(list)  # a line for each thing of the player's that has changed
    edited: bool = False  # then the next checkpoint holds everything, and replaces the old whole


@define(eq=False)
class _Fit:
    """Fills a new state from a checkpoint, and notes what no longer fits."""

    state: State
    saved: Checkpoint
    renames: Renames
    scenes: Mapping[str, Scene]
    notices: list[str]

    def run(self) -> None:
        state, story = self.state, self.saved["story"]
        self._place()
        self._vars()
        state.notebook = _notebook(self.saved)
        state.open_notebook()
        self._hero()
        state.dice.used, state.dice.queued = story["forced_dice_used"], list(story["queued_dice"])
        state.counts = self.renames.counts(self.saved["counts"])
        self._clocks()
        self._house_rules()
        state.ruleset.refit(state)

    def _place(self) -> None:
        """A name that is gone is looked for under `every` rename, even one followed before."""
        state, place, every = self.state, self.saved[PLACE], Renames(self.state.adventure)

        def scene(name: str) -> Scene:
            found = self.scenes.get(self.renames.now("scene", name))
            return found or self.scenes[every.now("scene", name)]

        def round_of(saved: Json) -> Round | None:
            if (name := saved.get("round")) is None:
                return None
            rounds = state.adventure.rounds
            return rounds.get(self.renames.key(name)) or rounds.get(every.key(name)) or rounds[name]

        state.round = round_of(place)
        state.scene, state.spent = scene(place["scene"]), [*map(self.renames.key, place["spent"])]
        state.begun, state.place = True, state.scene.place
        state.calls = [
            Call(
                scene(call["scene"]),
                [*map(self.renames.key, call["spent"])],
                call["flashback"],
                round_of(call),
                call.get("answered", False),
            )
            for call in place["calls"]
        ]
        state.taken_out = self.saved["story"]["taken_out"]
        state.ending = place["ending"] and Ending(place["ending"])
        if state.ending and not state.taken_out:
            state.ending = state.scene.ending
            if state.ending is None:
                self.notices.append("This is no longer the end: the story now goes on.")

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

    def _hero(self) -> None:
        state, renames = self.state, self.renames
        adventure, edition = state.known, self.saved["edition"]
        state.hero = _sheet(adventure, self.saved["hero"], renames, self.notices)
        heroes = {fold(name): name for name in adventure.heroes}
        state.hero_id = edition["hero"] and heroes.get(renames.now("hero", edition["hero"]))
        if state.hero_id:
            was = _sheet(adventure, edition["first_sheet"], renames, [])
            now = state.ruleset.new_sheet(state.rulebook, adventure.heroes[state.hero_id])
            if changes := _follow(state.hero, was, now, spendable=state.debugging):
                self.notices.append(f"The writer has changed your hero: {listed(changes)}.")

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
        before = self.saved["edition"]["house_rules"]
        rules = json.loads(self.state.adventure.house_rules)
        if changed := [key for key in before | rules if before.get(key) != rules.get(key)]:
            changes = [
                f"{key} is {rules[key]}" if key in rules else _withdrawn(self.state.rulebook, key)
                for key in changed
            ]
            self.notices.append(
                f"The house rules have changed: {listed([*dict.fromkeys(changes)])}."
            )


def _notebook(saved: Checkpoint) -> Notebook:
    own = saved["story"]["notebook"]
    notebook = Notebook(dict(own.get("clocks", {})), own.get("flashback", ""))
    notebook.is_old = CAMPAIGN not in saved
    if campaign := saved.get(CAMPAIGN):
        notebook.lines = tuple(campaign["lines"])
        notebook.proposal = campaign["proposal"] and Proposal(*campaign["proposal"])
        notebook.unrest, notebook.fortune = campaign["unrest"], campaign["fortune"]
    entries = (Entry(*fields) for fields in saved.get(ENTRIES, {}).values())
    for entry in sorted(entries, key=lambda entry: entry.seen):
        notebook.moment = entry.seen - 1
        notebook.put(entry)
    return notebook


def _withdrawn(rulebook: object, dotted: str) -> str:
    """What has become of a key that house rules no longer set."""
    table, keys = rulebook, dotted.split(".")
    for depth, key in enumerate(keys, 1):
        if isinstance(table, Mapping) and key not in table:
            return f"{'.'.join(keys[:depth])} is gone"
        table = table[key] if isinstance(table, Mapping) else getattr(table, key, None)
    return f"{dotted} is back to the rulebook"


def _sheet(adventure: Adventure, saved: Json, renames: Renames, notices: list[str]) -> Sheet:
    """A saved sheet, less what the adventure no longer has, and with the rest renamed."""
    declares = adventure.ruleset.declares
    sheet = declares.sheet(**deepcopy(dict(saved)))
    shelves: dict[str, Iterable[str]] = {
        "item": adventure.rulebook.items,
        "drive": adventure.drives,
        "person": adventure.characters,
        "condition": adventure.rulebook.conditions,
    }
    refers_to = dict(sheet.REFERS_TO)
    for kind, (key, _) in declares.extends.items():
        refers_to[key], shelves[kind] = kind, getattr(adventure.rulebook, key)
    for key, kind in refers_to.items():
        known = shelves[kind] if kind in shelves else adventure.scope.ids(kind)
        held = getattr(sheet, key, None)
        if isinstance(held, list):
            setattr(sheet, key, list(renames.surviving(kind, held, known, notices).values()))
        elif isinstance(held, dict):
            kept = renames.surviving(kind, held, known, notices)
            setattr(sheet, key, {now: held[was] for was, now in kept.items()})
    return sheet


def _follow(hero: Sheet, was: Sheet, now: Sheet, *, spendable: bool) -> list[str]:
    """Change the hero as their starting sheet has changed, and say how. What they earned stays.

    Coin and the like are changed only if `spendable`, which is for a writer who is trying it out.
    """
    changes = []
    for key in attrs.fields_dict(type(hero)):
        old, new, held = getattr(was, key), getattr(now, key), getattr(hero, key)
        if old == new or (key in hero.SPENDABLE and not (spendable and type(new) is int)):
            continue
        if key in hero.SPENDABLE:
            setattr(hero, key, max(0, held + new - old))
            changes.append(f"{key} is now {getattr(hero, key)}")
            continue
        if isinstance(new, dict):
            for name in [name for name in old | new if old.get(name) != new.get(name)]:
                held[name] = held.get(name, 0) + new.get(name, 0) - old.get(name, 0)
                if (key == "items" and held[name] <= 0) or (name not in new and not held[name]):
                    del held[name]
                changes.append(f"{title(name)} is now {held.get(name, 0)}")
            continue
        if isinstance(new, list):
            kept = [each for each in held if each in new or each not in old]
            new = kept + [each for each in new if each not in old + kept]
        setattr(hero, key, new)
        changes.append(f"new {key.replace('_', ' ')}")
    return sorted(changes)
