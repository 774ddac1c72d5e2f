"""Gathering every name that an adventure may use: the writer's, the rulebook's and Solo's."""

from collections.abc import Iterable, Iterator
from itertools import chain
from types import MappingProxyType

from rules.names import fold
from rules.ruleset import AnyRuleset, common_names
from solo.adventure import functions
from solo.loading.merge import THINGS, Outline, part, values_of
from solo.loading.toml.documents import Toml
from solo.script.scope import Scope


def scope_of(outline: Outline, ruleset: AnyRuleset, printed: Toml, rulesets: list[str]) -> Scope:
    """`printed` is the rulebook as plain TOML."""
    kinds: dict[str, dict[str, str]] = {}
    for kind, names in chain(_writers_names(outline), _rules_names(outline, ruleset, printed)):
        known = kinds.setdefault(kind, {})
        for name in names:
            known.setdefault(fold(name), name)
    kinds["ruleset"] = {name: name for name in rulesets}
    variables = {name: _type_of(entry.value) for name, entry in outline.things["vars"].items()}
    fields = ruleset.fields(lambda kind: kinds.get(kind, {}).values())
    return Scope(
        MappingProxyType({kind: MappingProxyType(known) for kind, known in kinds.items()}),
        MappingProxyType(variables),
        MappingProxyType({**functions.FIELDS, **fields}),
        MappingProxyType({**functions.FUNCTIONS, **ruleset.functions}),
    )


def _writers_names(outline: Outline) -> Iterator[tuple[str, Iterable[str]]]:
    for table, things in outline.things.items():
        yield THINGS.get(table, table), things
    variables = outline.things["vars"].items()
    yield "text variable", [name for name, first in variables if type(first.value) is str]
    scenes = {name: scene.value for name, scene in outline.things["scene"].items()}
    for tags in values_of(scenes.values(), "tags"):
        listed = tags if isinstance(tags, list) else [tags]
        yield "tag", [tag for tag in listed if isinstance(tag, str)]
    choices = {name: part(scene, "choice") for name, scene in scenes.items()}
    yield "choice", (f"{name}.{choice}" for name, own in choices.items() for choice in own)
    yield "cost", outline.things["cost"]
    trials = chain(scenes.values(), *map(dict.values, choices.values()))
    for costs in values_of(trials, "cost"):
        yield "cost", costs if isinstance(costs, dict) else ()


def _rules_names(
    outline: Outline, ruleset: AnyRuleset, printed: Toml
) -> Iterator[tuple[str, Iterable[str]]]:
    shelves = {table: printed[key] for table, (key, _) in ruleset.declares.extends.items()}
    yield from {**common_names(printed), **ruleset.names(printed), **shelves}.items()
    for kind, key in ruleset.declares.named_by_sheets.items():
        for table in ("hero", "foe", "person"):
            for sheet in outline.things[table].values():
                yield kind, part(sheet.value, key)


def _type_of(value: object) -> type | None:
    return type(value) if isinstance(value, int | str) else None
