"""A hero as the TOML that `--hero` takes."""

import re
from collections.abc import Iterable
from enum import Enum
from typing import Any

import attrs

from rules.builder import HeroTable
from rules.names import fold
from rules.spelling import unaccented
from solo.adventure import writing
from solo.adventure.load import load_ruleset
from solo.adventure.model import Adventure
from solo.story.state import State


def id_for(table: HeroTable) -> str:
    return re.sub(r"[^a-z0-9]+", "_", unaccented(fold(table["name"]))).strip("_") or "hero"


def hero_toml(table: HeroTable, things: dict[str, dict[str, Any]] | None = None) -> str:
    """`things` are the items and Gifts that the rulebook lacks, by table and id."""
    tables = {"hero": {id_for(table): table}, **(things or {})}
    return "\n".join(
        writing.table(f"[{kind}.{writing.key_of(name)}]", keys)
        for kind, own in tables.items()
        for name, keys in own.items()
    )


def carried(state: State) -> tuple[HeroTable, dict[str, dict[str, Any]]]:
    """The hero as they stand, with whatever they need from the adventure that they leave."""
    hero = state.hero
    table = {
        "name": hero.name,
        **state.ruleset.carry(state),
        "coin": hero.coin,
        "xp": hero.xp,
        "items": [item for item, count in hero.items.items() for _ in range(count)],
        "drives": [*(attrs.asdict(state.drives[name]) for name in hero.drives), *hero.own_drives],
    }
    return table, _definitions(state.adventure, table)


def _definitions(adventure: Adventure, table: HeroTable) -> dict[str, dict[str, Any]]:
    """Each thing of the adventure's own that the hero names, or that such a thing names."""
    printed = load_ruleset(adventure.header.rules).rulebook
    extends = adventure.ruleset.declares.extends
    shelves = {"item": "items", **{kind: key for kind, (key, _) in extends.items()}}
    found: dict[str, dict[str, Any]] = {kind: {} for kind in shelves}
    named = list(_texts(table))
    for name in named:  # grows as things are found
        for kind, key in shelves.items():
            thing = _plain(getattr(adventure.rulebook, key).get(name))
            usual = _plain(getattr(printed, key).get(name))
            if thing not in (None, usual) and name not in found[kind]:
                found[kind][name] = thing
                named += _texts(thing)
    return found


def _plain(value: Any) -> Any:
    """A declared table as it would be written, without the keys that have their usual values."""
    if attrs.has(type(value)):
        fields = [field for field in attrs.fields(type(value)) if field.init]
        return {
            f.name: _plain(getattr(value, f.name))
            for f in fields
            if getattr(value, f.name) != f.default
        }
    if isinstance(value, tuple):
        return [_plain(each) for each in value]
    return value.value if isinstance(value, Enum) else value


def _texts(value: object) -> Iterable[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _texts(each)
