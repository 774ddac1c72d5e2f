"""Compiling a writer's script. Whatever is written twice is compiled once."""

from collections.abc import Callable
from functools import cache, partial
from typing import Any, TypeVar

from rules.schema import Code, Flaw
from solo.script.effects import compile_effects
from solo.script.habits import for_control_code
from solo.script.limits import LONGEST_TEXT
from solo.script.prose import CONTROL, one_line
from solo.script.scope import Flaws, Scope
from solo.script.template import TOO_LONG, Templates
from solo.script.translate import compile_expression

T = TypeVar("T")


class Compiler:
    """Each of its functions takes the source, and raises Flaws."""

    def __init__(self, scope: Scope) -> None:
        self.line = _once(_line)
        self.effects = _once(partial(compile_effects, scope=scope))
        self.text = _once(Templates(scope).compile)
        self.expression: dict[type, Callable[[str], Any]] = {
            gives: _once(partial(compile_expression, scope=scope, gives=gives))
            for gives in (bool, int)
        }


def _line(source: str) -> str:
    if len(source) > LONGEST_TEXT:
        raise Flaws(TOO_LONG)
    return one_line(source)


def _once(compile_source: Callable[[str], T]) -> Callable[[str], T]:
    @cache
    def checked(source: str) -> T:
        # The first test is only quicker than the search.
        if not source.replace("\n", "").isprintable() and (control := CONTROL.search(source)):
            raise Flaws(Flaw(Code.SYNTAX, for_control_code(control[0]), offset=control.start()))
        return compile_source(source)

    return checked
