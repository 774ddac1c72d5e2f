"""Gathering every name that an adventure may use: the writer's, the rulebook's and Solo's."""

from collections.abc import Mapping
from itertools import chain
from typing import Any

from rules.installed import rulebooks
from rules.ruleset import Ruleset, common_names
from solo.adventure import functions
from solo.loading.merge import THINGS, Outline, part, values_of
from solo.script.scope import Names, Scope


def scope_of(outline: Outline, ruleset: Ruleset, printed: Mapping[str, Any]) -> Scope:
    """`printed` is the rulebook as plain TOML."""
    names, declares = _writers_names(outline), ruleset.declares
    shelves = {table: printed[key] for table, (key, _) in declares.extends.items()}
    kinds = {"ruleset": rulebooks(), **common_names(printed), **ruleset.names(printed), **shelves}
    for kind, known in kinds.items():
        names.add(kind, known)
    for kind, key in declares.named_by_sheets.items():
        for table in ("hero", "foe", "person"):
            for sheet in outline.things[table].values():
                names.add(kind, part(sheet.value, key))
    return Scope(
        names,
        {name: _type_of(entry.value) for name, entry in outline.things["vars"].items()},
        {**functions.FIELDS, **ruleset.fields(names.of)},
        {**functions.FUNCTIONS, **ruleset.functions},
    )


def _writers_names(outline: Outline) -> Names:
    names = Names()
    for table, things in outline.things.items():
        names.add(THINGS.get(table, table), things)
    variables = outline.things["vars"].items()
    names.add("text variable", [name for name, first in variables if type(first.value) is str])
    scenes = {name: scene.value for name, scene in outline.things["scene"].items()}
    for tags in values_of(scenes.values(), "tags"):
        listed = tags if isinstance(tags, list) else [tags]
        names.add("tag", [tag for tag in listed if isinstance(tag, str)])
    choices = {name: part(scene, "choice") for name, scene in scenes.items()}
    ids = [(name, tuple(own)) for name, own in choices.items()]
    names.add_later("choice", (f"{name}.{choice}" for name, own in ids for choice in own))
    names.add("cost", outline.things["cost"])
    trials = chain(scenes.values(), *map(dict.values, choices.values()))
    for costs in values_of(trials, "cost"):
        names.add("cost", costs if isinstance(costs, dict) else ())
    return names


def _type_of(value: object) -> type | None:
    return type(value) if isinstance(value, int | str) else None
