"""Gathering every name that an adventure may use: the writer's, the rulebook's and Solo's."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache, partial
from itertools import chain, pairwise
from types import MappingProxyType

from attrs import evolve

from rules.names import fold
from rules.ruleset import AnyRuleset, common_names
from rules.schema import Code, Flaw, KeyPath
from solo.adventure import functions, lore
from solo.adventure.choices import OUTCOME_KEYS
from solo.adventure.model import OwnEntry
from solo.adventure.ways import HOLD_IDS, parts_of_place
from solo.loading.house_rules import Widened
from solo.loading.merge import THINGS, Merged, part, value_of
from solo.loading.toml.documents import Toml
from solo.script.limits import DEEPEST_NESTING
from solo.script.scope import Scope

_PROBE = "/probe"  # no id starts with a slash

_DEEPEST = 3 * DEEPEST_NESTING  # keys; the reader refuses what is deeper


def scope_of(merged: Merged, ruleset: AnyRuleset, printed: Toml, rulesets: list[str]) -> Scope:
    """`printed` is the rulebook as plain TOML, with any entries that house rules add."""
    kinds: dict[str, dict[str, str]] = {}
    within = _within(merged)
    choices = {path: ".".join(parts_of_place(path)) for path in within["choice"]}
    inner = ("choice", choices.values()), ("cost", [path[-1] for path in within["cost"]])
    for kind, names in chain(_writers_names(merged), inner, _rules_names(merged, ruleset, printed)):
        known = kinds.setdefault(kind, {})
        for name in names:
            known.setdefault(fold(name), name)
    kinds["choice"] = _short_names(choices) | kinds["choice"]
    kinds["ruleset"] = {name: name for name in rulesets}
    variables = {name: _type_of(entry.value) for name, entry in merged.things["vars"].items()}
    fields = ruleset.fields(lambda kind: kinds.get(kind, {}).values())
    return Scope(
        MappingProxyType({kind: MappingProxyType(known) for kind, known in kinds.items()}),
        MappingProxyType(variables),
        MappingProxyType({**functions.FIELDS, **fields}),
        MappingProxyType({**functions.FUNCTIONS, **lore.FUNCTIONS, **ruleset.functions}),
    )


def _writers_names(merged: Merged) -> Iterator[tuple[str, Iterable[str]]]:
    for table, things in merged.things.items():
        yield THINGS.get(table, table), things
    variables = merged.things["vars"].items()
    yield "text variable", [name for name, first in variables if type(first.value) is str]
    yield "text variable", [functions.HEROS_NAME]
    for kind, table in (("tag", "scene"), ("tag of a fact", "fact")):
        for thing in merged.things[table].values():
            if (tags := value_of(thing.value, "tags")) is not None:
                listed = tags if isinstance(tags, list) else [tags]
                yield kind, [tag for tag in listed if isinstance(tag, str)]
    yield "cost", merged.things["cost"]


def _within(merged: Merged) -> dict[str, list[KeyPath]]:
    """Where each choice, cost and action is written, at any depth."""
    found: dict[str, list[KeyPath]] = {key: [] for key in HOLD_IDS}
    tables = (merged.things[table].values() for table in ("scene", "cost", "clock"))
    waiting = [(entry.path, entry.value) for entry in chain(*tables)]
    for path, table in waiting:  # which grows
        if type(table) is list:
            waiting += [((*path, number), branch) for number, branch in enumerate(table)]
        for key in table if type(table) is dict and len(path) < _DEEPEST else ():
            if (folded := fold(key)) in OUTCOME_KEYS:
                waiting.append(((*path, key), table[key]))
            elif folded in HOLD_IDS and type(table[key]) is dict:
                for name, thing in table[key].items():
                    found[folded].append(where := (*path, key, name))
                    waiting.append((where, thing))
    return found


def _short_names(choices: Mapping[KeyPath, str]) -> dict[str, str]:
    """A choice within an outcome may be named by the ids alone, unless another has the same."""
    meant = defaultdict(list)
    for path, full_name in choices.items():
        if len(path) > 5:
            ids = [name for key, name in pairwise(path) if fold(str(key)) == "choice"]
            meant[fold(".".join(map(str, [path[2], *ids])))].append(full_name)
    return {short: names[0] for short, names in meant.items() if len(names) == 1}


def _rules_names(
    merged: Merged, ruleset: AnyRuleset, printed: Toml
) -> Iterator[tuple[str, Iterable[str]]]:
    yield from _rulebooks_names(ruleset, printed).items()
    for kind, key in ruleset.declares.named_by_sheets.items():
        for table in ("hero", "foe", "person"):
            for sheet in merged.things[table].values():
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
