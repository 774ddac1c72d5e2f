"""Looking into TOML that has not been checked yet, and so may hold anything."""

from collections.abc import Iterable
from itertools import chain
from typing import Any

from rules.names import fold


def value_of(table: object, key: str) -> Any:
    """A key of a table, in any letter case."""
    if not isinstance(table, dict):
        return None
    if key in table:
        return table[key]
    for name in table:
        if fold(name) == key:
            return table[name]
    return None


def values_of(tables: Iterable[object], key: str) -> list[Any]:
    """The same key of each of many tables that has it."""
    real = [table for table in tables if type(table) is dict]
    spellings = sorted(name for name in set(chain.from_iterable(real)) if fold(name) == key)
    return [table[name] for name in spellings for table in real if name in table]


def part(table: object, key: str) -> dict[str, Any]:
    value = value_of(table, key)
    return value if isinstance(value, dict) else {}


def with_defaults(table: object, defaults: dict[str, Any]) -> object:
    if not isinstance(table, dict):
        return table
    given = set(map(fold, table))
    return {key: value for key, value in defaults.items() if key not in given} | table


def leaves(table: dict[str, Any]) -> dict[tuple[str, ...], Any]:
    """Each value that is not a table, by its keys."""
    found: dict[tuple[str, ...], Any] = {}
    pending: list[tuple[tuple[str, ...], dict[str, Any]]] = [((), table)]
    while pending:
        above, inner = pending.pop()
        for key, value in inner.items():
            if isinstance(value, dict):
                pending.append(((*above, key), value))
            else:
                found[*above, key] = value
    return found
