"""The one place where translated script becomes Python, and all that such Python can reach."""

from collections.abc import Callable
from functools import partial
from types import FunctionType
from typing import Any

from solo.script import limits


class Runtime:
    def __init__(self) -> None:
        self._names: dict[object, str] = {}
        self._defined: dict[str, Callable[..., Any]] = {}
        self._globals: dict[str, Any] = {
            "__builtins__": {},
            **{function.__name__: function for function in (min, max, abs)},
            "bounded": limits.bounded,
            "short_enough": limits.short_enough,
        }

    def name_for(self, value: object) -> str:
        """A name by which translated code can use one of the engine's own objects."""
        if value not in self._names:
            name = self._names[value] = f"bound{len(self._names)}"
            self._globals[name] = value
        return self._names[value]

    def define(self, source: str) -> Callable[..., Any]:
        """`source` defines `run`, and is put together only from a Translator's code."""
        if source not in self._defined:
            exec(compile(source, "<adventure>", "exec"), self._globals)
            self._defined[source] = self._globals.pop("run")
        return self._defined[source]

    def define_later(self, source: str) -> Callable[[Any], Any]:
        """The same for `run(game)`, but Python compiles it when it is first called.

        Compiling is half the cost of an expression, and one game calls few of an adventure's.
        """
        if "yield" in source:  # a function may not turn into a generator
            return self.define(source)
        run = FunctionType(_first_call.__code__, self._globals)
        run.__kwdefaults__ = {"compiled": partial(self._fill_in, run, source)}
        return run

    def _fill_in(self, run: FunctionType, source: str) -> FunctionType:
        run.__code__, run.__kwdefaults__ = self.define(source).__code__, None
        return run


def _first_call(game: Any, *, compiled: Callable[[], FunctionType]) -> Any:
    return compiled()(game)
