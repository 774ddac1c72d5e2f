"""A hero as the TOML that `--hero` takes."""

import re
from collections.abc import Collection, Iterable, Mapping
from enum import Enum
from typing import Any

import attrs

from rules.builder import HeroTable
from rules.names import fold
from rules.sheet import Item
from rules.spelling import unaccented
from solo.adventure.model import Adventure
from solo.loading.load import load_ruleset
from solo.loading.merge import HOUSE_RULES
from solo.loading.toml import write
from solo.loading.toml.documents import Toml
from solo.story.state import State


def id_for(table: HeroTable) -> str:
    return re.sub(r"[^a-z0-9]+", "_", unaccented(fold(table["name"]))).strip("_") or "hero"


def hero_toml(table: HeroTable, things: dict[str, Toml] | None = None) -> str:
    """`things` are the items, Gifts and house rules that the hero needs, by table and id."""
    tables = {"hero": {id_for(table): table}, **(things or {})}
    return "\n".join(
        write.table(f"[{kind}.{write.key_of(name)}]", keys)
        + ("" if kind == "hero" else _emptied(keys))
        for kind, own in tables.items()
        for name, keys in own.items()
    )


def carried(state: State) -> tuple[HeroTable, dict[str, Toml]]:
    """The hero as they stand, with whatever they need from the adventure that they leave."""
    hero = state.hero
    table = {
        "name": hero.name,
        **state.ruleset.carry(state),
        "coin": hero.coin,
        **({"xp": hero.xp} if state.ruleset.has_dice else {}),
        "items": [item for item, count in hero.items.items() for _ in range(count)],
        "drives": [*(attrs.asdict(state.drives[name]) for name in hero.drives), *hero.own_drives],
    }
    printed = load_ruleset(state.adventure.header.rules)
    things = _definitions(state.known, printed, table)
    # An item may call for a name that only somebody else's sheet defined. Rank 0 defines it.
    for kind, key in state.ruleset.declares.named_by_sheets.items():
        own = {*state.adventure.scope.ids(kind)} - {*printed.scope.ids(kind)}
        needed = [name for name in _names(things) if name in own and name not in table[key]]
        table[key] = table[key] | dict.fromkeys(needed, 0)
    return table, things


def _emptied(keys: Toml) -> str:
    """The keys that `write.table` leaves out. In a definition, empty is not their usual value."""
    return "".join(f"{key} = {value!r}\n" for key, value in keys.items() if value in ("", [], {}))


def _definitions(adventure: Adventure, printed: Adventure, table: HeroTable) -> dict[str, Toml]:
    """Each thing of the adventure's own that the hero names, or that such a thing names."""
    extends = adventure.ruleset.declares.extends
    shelves = {"item": "items", **{kind: key for kind, (key, _) in extends.items()}}
    changed = {
        kind: _changed(getattr(adventure.rulebook, key), getattr(printed.rulebook, key))
        for kind, key in shelves.items()
    }
    added = _added(adventure, but=shelves.values())
    found: dict[str, Toml] = {kind: {} for kind in (*shelves, HOUSE_RULES)}
    named = list(dict.fromkeys(_names(table)))
    for name in named:  # grows as things are found
        for kind, things in changed.items():
            if (thing := things.pop(fold(name), None)) is not None:
                found[kind][name] = thing
                named += _names(thing)
        for key, entries in added.items():
            if (entry := entries.pop(fold(name), None)) is not None:
                found[HOUSE_RULES].setdefault(key, {})[fold(name)] = entry
                named += _names(entry)
    return found


def _added(adventure: Adventure, but: Collection[str]) -> dict[str, Toml]:
    """What house rules have added to each of the rulebook's lists."""
    added: dict[str, Toml] = {}
    for entry in adventure.own_rules:
        key, *deeper = entry.table
        if not deeper and key not in but:
            rule = getattr(adventure.rulebook, key)[entry.name]
            added.setdefault(key, {})[entry.name] = _plain(rule)
    return added


def _changed(things: Mapping[str, object], printed: Mapping[str, object]) -> Toml:
    """Those that are not as the rulebook prints them, by folded id."""
    return {
        fold(name): _plain(thing, printed.get(fold(name)))
        for name, thing in things.items()
        if _plain(thing) != _plain(printed.get(fold(name)))
    }


def _plain(value: Any, printed: object = None) -> Any:
    """A declared table as it would be written, without the keys that have their usual values.

    A key that differs from the `printed` table stays, or that table's value would return.
    """
    if attrs.has(type(value)):
        keys = {}
        for field in attrs.fields(type(value)):
            held, default = getattr(value, field.name), field.default
            # Its former ids are renames in the adventure that is left, and mean nothing elsewhere.
            if field.init and field.name != "was":
                usual = default.factory() if hasattr(default, "factory") else default
                if held != usual or held != getattr(printed, field.name, usual):
                    keys[field.name] = _plain(held)
        if isinstance(value, Item) and printed is None:  # or it would be weighed afresh
            keys["weight"] = value.weight
        return {key: held for key, held in keys.items() if held is not None}
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, tuple):
        return [_plain(each) for each in value]
    return value.value if isinstance(value, Enum) else value


def _names(value: object) -> Iterable[str]:
    """Whatever could be an id: text that is not for reading, and the keys of a table of ranks."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, list):
        for each in value:
            yield from _names(each)
    elif isinstance(value, dict):
        for key, each in value.items():
            if isinstance(each, int):
                yield key
            elif not (isinstance(each, str) and key in ("name", "text")):
                yield from _names(each)
