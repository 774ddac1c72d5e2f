"""The keys of a declared class."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import TypeAlias

import attrs
from attrs import frozen

from rules.schema import Code, Flaw

ORIGIN = "origin"  # a field that is no key: the loader fills it in with where the table was written


@frozen(eq=False)
class Key:
    """One key of a declared table."""

    field: str
    annotation: object
    required: bool


@cache
def keys_of(declared: type) -> dict[str, Key]:
    if any(isinstance(field.type, str) for field in attrs.fields(declared)):
        attrs.resolve_types(declared)
    return {
        field.name.rstrip("_"): Key(field.name, field.type, field.default is attrs.NOTHING)
        for field in attrs.fields(declared)
        if field.init and field.name != ORIGIN
    }


Keys: TypeAlias = Mapping[str, object]


def is_given(keys: Keys, key: str) -> bool:
    return keys.get(key, False) not in (False, {}, ())


def at_most_one(keys: Keys, among: Iterable[str], reason: str) -> Iterable[Flaw]:
    given = [key.rstrip("_") for key in among if key in keys and is_given(keys, key)]
    if len(given) > 1:
        message = f"{given[0]} and {given[1]} cannot stand together. {reason}."
        return [Flaw(Code.DUPLICATE, message, given[1])]
    return ()


def goes_with(
    keys: Keys, main: str, others: Sequence[str], rivals: Sequence[str]
) -> Iterable[Flaw]:
    """`main` needs the first two of `others`, and all of them need `main`.

    `rivals` are the keys of the other kind of trial, which a writer may use in their place.
    """
    if main in keys:
        for key, rival in zip(others[:2], rivals, strict=False):
            if key not in keys and rival not in keys:
                message = f'This {main} needs an outcome for {key}, such as {key} = "some_scene".'
                yield Flaw(Code.MISSING_KEY, message, main)
    elif not keys.keys().isdisjoint(others):
        stray = next(key for key in others if key in keys)
        mixed = stray in others[:2] and ("check" in keys or "fight" in keys)
        advice = f"Here, write {rivals[others.index(stray)]}." if mixed else "Add one."
        message = f"{stray} only means something beside a {main}. {advice}"
        yield Flaw(Code.MISSING_KEY, message, stray)
