"""Laying house rules over a rulebook, key by key."""

from collections.abc import Collection, Iterable
from types import UnionType
from typing import Any, get_args

import attrs

from rules.names import fold
from rules.schema import Code, KeyPath
from solo.adventure.keys import keys_of
from solo.loading.advice import header
from solo.loading.merge import Entry, leaves
from solo.loading.reader import Reader
from solo.loading.toml.documents import Toml
from solo.script.scope import suggestion


def read_rulebook(
    reader: Reader, declared: type, printed: Entry, layers: Iterable[Entry]
) -> tuple[Any, Toml]:
    """The rulebook in force, and the same as plain TOML.

    It is read again after each layer, so that a problem is blamed on the file that caused it.
    """
    tables = printed.value
    rulebook = reader.read(declared, tables, printed.path)
    for layer in layers:
        changed = _overlay(reader, declared, tables, layer.value, layer.path)
        if (read := reader.read(declared, changed, layer.path)) is not None:
            rulebook, tables = read, changed
    return rulebook, tables


def _overlay(reader: Reader, declared: Any, table: Toml, changes: Toml, path: KeyPath) -> Toml:
    merged = dict(table)
    known = _known_keys(reader, declared, table)
    for written, change in changes.items():
        key = fold(written)
        if key not in known:
            message = f'"{written}" is not a key of {header(path)}. {suggestion(written, known)}'
            reader.note(Code.UNKNOWN_KEY, message.rstrip(), (*path, written))
        elif isinstance(change, dict) and isinstance(table.get(key), dict):
            is_class = attrs.has(declared)
            inner = keys_of(declared)[key].annotation if is_class else get_args(declared)[1]
            if isinstance(inner, UnionType):  # a table that may be left out
                inner = get_args(inner)[0]
            merged[key] = _overlay(reader, inner, table[key], change, (*path, written))
        else:
            merged[key] = change
    return merged


def _known_keys(reader: Reader, declared: Any, table: Toml) -> Collection[str]:
    """A house rule may set any declared key, but cannot add to a list of the rulebook's names."""
    if attrs.has(declared):
        return keys_of(declared)
    key_type = get_args(declared)[0]
    return table if key_type is str else reader.scope.ids(get_args(key_type)[1].kinds[0])


def differences(printed: Toml, in_force: Toml) -> Toml:
    """Each value that house rules have changed, by its dotted key."""
    usual, now = leaves(printed), leaves(in_force)
    return {".".join(keys): value for keys, value in now.items() if usual.get(keys) != value}
