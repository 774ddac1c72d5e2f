"""One object in place of many that are equal. It is quicker to reach, and to compare."""

from collections.abc import Hashable
from functools import lru_cache
from typing import TypeVar, cast

T = TypeVar("T", bound=Hashable)


def shared(value: T) -> T:
    return cast(T, _first(value))


@lru_cache(maxsize=4096, typed=True)
def _first(value: Hashable) -> Hashable:
    return value
