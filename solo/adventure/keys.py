"""The keys of a declared class."""

from functools import cache
from typing import Any

import attrs

from rules.classes import readonly


@readonly
class Key:
    """One key of a declared table."""

    field: str
    annotation: Any
    required: bool


@cache
def keys_of(declared: type) -> dict[str, Key]:
    if any(isinstance(field.type, str) for field in attrs.fields(declared)):
        attrs.resolve_types(declared)
    return {
        field.name.rstrip("_"): Key(field.name, field.type, field.default is attrs.NOTHING)
        for field in attrs.fields(declared)
        if field.init and field.name != "origin"
    }
