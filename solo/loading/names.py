"""Gathering every name that an adventure may use: the writer's, the rulebook's and Solo's."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache, partial
from itertools import chain
from types import MappingProxyType

from attrs import evolve

from rules.names import fold
from rules.ruleset import AnyRuleset, common_names
from rules.schema import Code, Flaw
from solo.adventure import functions
from solo.adventure.model import OwnEntry
from solo.loading.house_rules import Widened
from solo.loading.merge import THINGS, Outline, part, values_of
from solo.loading.toml.documents import Toml
from solo.script.scope import Scope

_PROBE = "/probe"  # no id starts with a slash


def scope_of(outline: Outline, ruleset: AnyRuleset, printed: Toml, rulesets: list[str]) -> Scope:
    """`printed` is the rulebook as plain TOML, with any entries that house rules add."""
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
    yield from _rulebooks_names(ruleset, printed).items()
    for kind, key in ruleset.declares.named_by_sheets.items():
        for table in ("hero", "foe", "person"):
            for sheet in outline.things[table].values():
                yield kind, part(sheet.value, key)


def _rulebooks_names(ruleset: AnyRuleset, rulebook: Toml) -> Mapping[str, Iterable[str]]:
    shelves = {table: rulebook[key] for table, (key, _) in ruleset.declares.extends.items()}
    return {**common_names(rulebook), **ruleset.names(rulebook), **shelves}


def with_kinds(widened: Widened, ruleset: AnyRuleset) -> tuple[OwnEntry, ...]:
    """A list defines those kinds of name that come to have whatever is put in it."""

    @cache
    def kinds_of(keys: tuple[str, ...]) -> tuple[str, ...]:
        names = _rulebooks_names(ruleset, _with_probe(widened.tables, keys))
        return tuple(kind for kind in names if _PROBE in names[kind])

    return tuple(evolve(entry, kinds=kinds_of(entry.table)) for entry in widened.entries)


def unfit_names(entries: Sequence[OwnEntry], ruleset: AnyRuleset, printed: Toml) -> Iterator[Flaw]:
    """A new entry that is read as `hero.NAME` needs a name that can be, and that is free."""
    if not entries:
        return
    usual = _rulebooks_names(ruleset, printed)
    taken = {*functions.FIELDS, *ruleset.fields(lambda kind: usual.get(kind, ()))}
    for entry in entries:
        if _PROBE not in ruleset.fields(partial(_probe_among, entry.kinds)):
            continue
        if entry.name in taken:
            message = f"hero.{entry.name} means something else already."
            yield Flaw(Code.DUPLICATE, f"{message} Give this another name.", entry.path)
        elif not re.fullmatch(r"[^\W\d]+", entry.name):
            message = "This name stands beside a number on a sheet. Make it of letters and _."
            yield Flaw(Code.SYNTAX, message, entry.path)
        taken.add(entry.name)


def _with_probe(table: Toml, keys: tuple[str, ...]) -> Toml:
    return table | ({keys[0]: _with_probe(table[keys[0]], keys[1:])} if keys else {_PROBE: {}})


def _probe_among(kinds: tuple[str, ...], kind: str) -> list[str]:
    return [_PROBE] if kind in kinds else []


def _type_of(value: object) -> type | None:
    return type(value) if isinstance(value, int | str) else None
