"""Reading a table into a declared class: which keys it has, and whether they fit together."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any, Protocol, TypeAlias

import attrs

from rules.names import fold
from rules.ruleset import AnyRuleset
from rules.schema import Code, Flaw, KeyPath
from solo.adventure.choices import EMPTY
from solo.adventure.keys import ORIGIN, keys_of
from solo.loading import advice
from solo.loading.toml.documents import Toml
from solo.script.limits import DEEPEST_NESTING
from solo.script.parse import TOO_DEEP
from solo.script.scope import Scope

Read: TypeAlias = Callable[[Any, KeyPath], Any]


class Plan(dict[type, Read]):
    """How to read each TOML type for one annotation. Any other type is given to `refuse`."""

    def __init__(
        self, ways: Mapping[type, Read], refuse: Callable[["Plan", object, KeyPath], None]
    ) -> None:
        super().__init__(ways)
        self._refuse = refuse

    def __missing__(self, _kind: type) -> Read:
        return partial(self._refuse, self)


class Reading(Protocol):
    """What reading one class needs of the reader of them all."""

    scope: Scope
    ruleset: AnyRuleset
    findings: list[Flaw]

    def plan(self, annotation: object) -> Plan: ...

    def note(self, code: Code, message: str, path: KeyPath) -> None: ...

    def note_flaws(self, flaws: Iterable[Flaw], path: KeyPath) -> None: ...


class ClassReader:
    def __init__(self, reader: Reading, declared: type) -> None:
        self._reader = reader
        self._declared = declared
        self._keys = keys_of(declared)
        self._short: Mapping[type, str] = getattr(declared, "SHORT", {})
        fields = attrs.fields_dict(declared)
        self._wants_origin = ORIGIN in fields
        # A table that is left out must be as unchangeable as one that is read.
        self._empty = {name: EMPTY for name in fields if _makes_a_dict(fields[name].default)}
        self._key_flaws = getattr(declared, "key_flaws", lambda _: ())
        self._flaws = getattr(declared, "flaws", None)
        # Filled in as keys are met, which also lets a class hold itself.
        self._plans: dict[str, tuple[str, Plan]] = {}
        self._sound: set[tuple[str, ...]] = set()  # keys that have been found to fit together

    def ways_to_read(self) -> Mapping[type, Read]:
        return dict.fromkeys([dict, *self._short], self._read)

    def _read(self, table: Any, path: KeyPath) -> object:
        reader = self._reader
        if len(path) > DEEPEST_NESTING and _nesting(path) > DEEPEST_NESTING:
            reader.note(TOO_DEEP.code, TOO_DEEP.message, path)
            return None
        is_short = type(table) is not dict
        if is_short:
            table = {self._short[type(table)]: table}
        before, given = len(reader.findings), {}
        for key, value in table.items():
            if known := self._plans.get(key) or self._learn(key):
                field, plan = known
                where = path if is_short else path + (key,)  # noqa: RUF005 - twice as fast
                given[field] = plan[type(value)](value, where)
        # A key that is empty or false may count as left out, so such a table is always checked.
        is_full = all(given.values())
        if not (is_full and tuple(table) in self._sound):
            self._check_keys(table, given, path)
            if len(reader.findings) == before and is_full:
                self._sound.add(tuple(table))
        if len(reader.findings) > before:
            return None
        if self._wants_origin:
            given[ORIGIN] = path
        thing = self._declared(**(self._empty | given if self._empty else given))
        if self._flaws:
            reader.note_flaws(self._flaws(thing), path)
        return thing

    def _learn(self, key: str) -> tuple[str, Plan] | None:
        if known := self._keys.get(fold(key)):
            self._plans[key] = known.field, self._reader.plan(known.annotation)
        return self._plans.get(key)

    def _check_keys(self, table: Toml, given: Toml, path: KeyPath) -> None:
        reader, seen = self._reader, set()
        meant: dict[str, None] = {}  # fields that a misspelt key stands for, so are not missing
        for key, value in table.items():
            if key not in self._plans:
                meant |= self._unknown(value, (*path, key))
            elif fold(key) in seen:
                reader.note(Code.DUPLICATE, f"{key} is given twice. Remove one.", (*path, key))
            seen.add(fold(key))
        for name, declared in self._keys.items():
            if declared.required and declared.field not in given and declared.field not in meant:
                reader.note(Code.MISSING_KEY, advice.missing_key(name, path), path)
        for flaw in self._key_flaws(given):
            if not meant or flaw in list(self._key_flaws(meant | given)):
                reader.note_flaws([flaw], path)

    def _unknown(self, value: object, path: KeyPath) -> dict[str, None]:
        reader = self._reader
        message, meant = advice.unknown_key(
            self._declared, value, path, reader.ruleset.declares, reader.scope.variables
        )
        reader.note(Code.UNKNOWN_KEY, message, path)
        return {self._keys[meant].field: None} if meant else {}


def _makes_a_dict(default: object) -> bool:
    return getattr(default, "factory", None) is dict


def _nesting(path: KeyPath) -> int:
    """Outcomes within outcomes: each adds a key, an index, or both."""
    indexes = [isinstance(key, int) for key in path[5:]]
    return max(indexes.count(True), indexes.count(False))
