"""The one place where translated script becomes Python, and all that such Python can reach."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from types import MethodType
from typing import Any, TypeAlias

from solo.script.limits import bounded, short_enough

Compiled: TypeAlias = Callable[[object], Any]  # takes the game; its type was checked as it was read


class Python:
    """Python that is being put together. Every value in it, the writer's or ours, is a name."""

    def __init__(self) -> None:
        self._values: list[object] = []

    def bind(self, value: object) -> str:
        self._values.append(value)
        return f"given{len(self._values) - 1}"

    def define(self, lines: Sequence[str], source: str = "") -> Compiled:
        """A function of `game` with this body. `source` is what the writer wrote."""
        function = _function("\n ".join(lines), len(self._values))
        return MethodType(function, (*self._values, source))


def source_of(compiled: object) -> str:
    """An expression as it was written. Anything else has no source."""
    bound = compiled.__self__ if isinstance(compiled, MethodType) else None
    return str(bound[-1]) if isinstance(bound, tuple) else ""


@lru_cache(maxsize=4096)  # scripts that differ only in their values share one; few shapes are used
def _function(body: str, values: int) -> Callable[[tuple[object, ...], object], object]:
    names = "".join(f"given{number}, " for number in range(values))
    reachable = {each.__name__: each for each in (min, max, abs, bounded, short_enough)}
    made: dict[str, Callable[[tuple[object, ...], object], object]] = {}
    source = f"def run(given, game):\n ({names}_,) = given\n {body}"
    exec(compile(source, "<adventure>", "exec"), {"__builtins__": {}, **reachable}, made)
    return made["run"]
