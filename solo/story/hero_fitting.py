"""Restoring a saved hero into an adventure that may have been edited."""

from collections.abc import Iterable, Mapping
from copy import deepcopy
from typing import Any

import attrs

from rules.names import fold, listed, title
from rules.sheet import Sheet
from solo.adventure.model import Adventure
from solo.story.checkpoint import Checkpoint
from solo.story.renames import Renames
from solo.story.state import State


def fit_hero(state: State, saved: Checkpoint, renames: Renames) -> list[str]:
    """Gives a notice of each thing that has changed."""
    adventure, edition, notices = state.adventure, saved["edition"], list[str]()
    state.hero = _sheet(adventure, saved["hero"], renames, notices)
    heroes = {fold(name): name for name in adventure.heroes}
    state.hero_id = edition["hero"] and heroes.get(renames.now("hero", edition["hero"]))
    if state.hero_id:
        was = _sheet(adventure, edition["first_sheet"], renames, [])
        now = state.ruleset.new_sheet(state.rulebook, adventure.heroes[state.hero_id])
        if changes := _follow(state.hero, was, now):
            notices.append(f"The writer has changed your hero: {listed(changes)}.")
    return notices


def _sheet(
    adventure: Adventure, saved: Mapping[str, Any], renames: Renames, notices: list[str]
) -> Sheet:
    """A saved sheet, less what the adventure no longer has, and with the rest renamed."""
    declares = adventure.ruleset.declares
    sheet = declares.sheet(**deepcopy(dict(saved)))
    defined: dict[str, tuple[str, Iterable[str]]] = {
        **dict.fromkeys(("items", "armour_uses"), ("item", adventure.items)),
        "drives": ("drive", adventure.drives),
        **dict.fromkeys(("party", "relationships", "tags"), ("person", adventure.characters)),
    }
    for kind, (key, _) in declares.extends.items():
        defined[key] = kind, getattr(adventure.rulebook, key)
    for key, (kind, known) in defined.items():
        held = getattr(sheet, key, None)
        if isinstance(held, list):
            setattr(sheet, key, list(renames.surviving(kind, held, known, notices).values()))
        elif isinstance(held, dict):
            kept = renames.surviving(kind, held, known, notices)
            setattr(sheet, key, {now: held[was] for was, now in kept.items()})
    return sheet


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
            continue
        if isinstance(new, list):
            kept = [each for each in held if each in new or each not in old]
            new = kept + [each for each in new if each not in old + kept]
        setattr(hero, key, new)
        changes.append(f"new {key.replace('_', ' ')}")
    return sorted(changes)
