"""Laying house rules over a rulebook, key by key."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from enum import EnumType
from types import UnionType
from typing import Annotated, Any, Union, get_args, get_origin

import attrs
from attrs import evolve, frozen

from rules.names import fold
from rules.schema import Code, KeyPath, Ref
from rules.sheet import Item, Profile
from solo.adventure.keys import keys_of
from solo.adventure.model import OwnEntry
from solo.loading.advice import header
from solo.loading.merge import Entry, Layer, leaves
from solo.loading.reader import Reader
from solo.loading.toml.documents import Toml
from solo.script.scope import suggestion, unknown_name

_ONLY_ADDS = (
    "A hero's file can add to the rulebook's lists, such as its skills, but cannot change a rule. "
    "Put this in a file for --house-rules."
)


@frozen(eq=False)
class Widened:
    """A rulebook with a place for each entry that house rules add. Names are taken from this."""

    tables: Toml
    entries: tuple[OwnEntry, ...]


def widen(declared: type, printed: Toml, layers: Iterable[Layer]) -> Widened:
    """It comes before any reading, since one new entry may name another."""
    entries: list[OwnEntry] = []

    def walk(declared: Any, table: Toml, layer: Layer, changes: Toml, path: KeyPath) -> Toml:
        table, had = dict(table), tuple(table)
        for written, change in changes.items():
            key, where = fold(written), (*path, written)
            inner = _inner(declared, key)
            if _is_a_list(declared):
                if key not in table and not (layer.is_saved and _is_a_remnant(inner, change)):
                    entries.append(OwnEntry(tuple(map(fold, path[2:])), key, where, had))
                    table[key] = change
            elif attrs.has(declared) and _is_a_table(inner) and isinstance(change, dict):
                table[key] = walk(inner, table.get(key, {}), layer, change, where)
        return table

    for layer in layers:
        printed = walk(declared, printed, layer, layer.value, layer.path)
    return Widened(printed, tuple(entries))


def read_rulebook(
    reader: Reader,
    declared: type,
    printed: Entry,
    layers: Iterable[Layer],
    entries: Iterable[OwnEntry],
) -> tuple[Any, Toml]:
    """The rulebook in force, and the same as plain TOML.

    It is read again after each layer, so that a problem is blamed on the file that caused it.
    """
    tables, new = printed.value, {entry.path: entry for entry in entries}
    rulebook = reader.read(declared, tables, printed.path)
    for layer in layers:
        changed = _Overlay(reader, layer, new).table(declared, tables, layer.value, layer.path)
        if (read := reader.read(declared, changed, layer.path)) is not None:
            rulebook, tables = read, changed
    by_keys = {(*entry.table, entry.name): entry for entry in new.values()}
    for number, flaw in enumerate(reader.findings):
        if flaw.code is Code.MISSING_KEY and (entry := by_keys.get(flaw.path[2:])):
            message = f"{flaw.message} It is not in the rulebook. {entry.may_have_meant()}"
            reader.findings[number] = evolve(flaw, message=message.rstrip(), path=entry.path)
    return rulebook, tables


def left_out(entries: Iterable[OwnEntry], in_force: Toml) -> Iterator[OwnEntry]:
    """Those that have a name but no rule, because their house rules could not be read."""
    for entry in entries:
        table = in_force
        for key in entry.table:
            table = table.get(key, {})
        if entry.name not in table:
            yield entry


@frozen(eq=False)
class _Overlay:
    reader: Reader
    layer: Layer
    new: Collection[KeyPath]  # where each new entry is first written

    def table(self, declared: Any, table: Toml, changes: Toml, path: KeyPath) -> Toml:
        merged, reader = dict(table), self.reader
        known = self._known_keys(declared, merged)
        for written, change in changes.items():
            key, where = fold(written), (*path, written)
            inner, is_new = _inner(declared, key), where in self.new
            yields = self.layer.only_adds or (self.layer.is_saved and key not in merged)
            if _is_a_list(declared) and yields and not is_new:
                continue  # the writer's own entry stands, or the one that this changed is gone
            if key not in known and not is_new:
                message = f'"{written}" is not a key of {header(path)}. {suggestion(key, known)}'
                reader.note(Code.UNKNOWN_KEY, message.rstrip(), where)
            elif isinstance(change, dict) and _is_a_table(inner):
                under = _unnamed(inner, key) if is_new else merged.get(key)
                overlay = (
                    evolve(self, layer=evolve(self.layer, only_adds=False)) if is_new else self
                )
                merged[key] = overlay.table(inner, _as_table(under), change, where)
            elif self.layer.only_adds and not is_new:
                reader.note(Code.UNKNOWN_KEY, _ONLY_ADDS, where)
            elif not (self.layer.is_saved and (ref := self._deleted(inner, change))):
                merged[key] = change
            elif is_new:
                reader.note_flaws([unknown_name(ref.kinds[0], change, ())], where)
        return merged

    def _known_keys(self, declared: Any, table: Toml) -> Collection[str]:
        if attrs.has(declared):
            return keys_of(declared)
        if _is_a_list(declared):
            return table
        keys = get_args(declared)[0]
        if isinstance(keys, EnumType):
            return list(map(str, keys))
        return self.reader.scope.ids(get_args(keys)[1].kinds[0])

    def _deleted(self, declared: object, value: object) -> Ref | None:
        """What `value` should name, if that is something that the adventure no longer has."""
        mark = get_args(declared)[1] if get_origin(declared) is Annotated else None
        if isinstance(mark, Ref) and isinstance(value, str):
            return None if self.reader.names.find(mark, value) else mark
        return None


def _is_a_table(declared: Any) -> bool:
    return get_origin(declared) in (dict, Mapping) or (
        isinstance(declared, type) and attrs.has(declared)
    )


def _is_a_list(declared: Any) -> bool:
    """A list of things is a table whose keys are its own ids, and so house rules may add to it."""
    return get_origin(declared) in (dict, Mapping) and get_args(declared)[0] is str


def _inner(declared: Any, key: str) -> Any:
    """What a table's key takes, or None if it has no such key."""
    if attrs.has(declared):
        inner = keys_of(declared)[key].annotation if key in keys_of(declared) else None
    else:
        inner = get_args(declared)[1]
    return get_args(inner)[0] if get_origin(inner) in (Union, UnionType) else inner


def _is_a_remnant(declared: Any, change: object) -> bool:
    """Whether this only alters an entry, and could not stand for one by itself."""
    if not (isinstance(change, dict) and attrs.has(declared)):
        return False
    needed = {name for name, key in keys_of(declared).items() if key.required}
    return not needed <= {*map(fold, change), *_unnamed(declared, "")}


def _unnamed(declared: Any, key: str) -> Toml:
    """An item or a foe is called by its id, unless it is given a name."""
    is_shown = isinstance(declared, type) and issubclass(declared, Item | Profile)
    return {"name": key.replace("_", " ")} if is_shown else {}


def _as_table(value: object) -> Toml:
    return value if isinstance(value, dict) else {}


def differences(printed: Toml, in_force: Toml) -> Toml:
    """Each value that house rules have changed, by its dotted key."""
    usual, now = leaves(printed), leaves(in_force)
    return {".".join(keys): value for keys, value in now.items() if usual.get(keys) != value}
