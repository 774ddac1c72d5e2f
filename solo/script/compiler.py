"""Compiling a writer's script. Whatever is written twice is compiled once."""

from collections.abc import Callable
from functools import cache, partial
from typing import TypeVar

from rules.schema import Code, Flaw
from solo.script.effects import compile_effects
from solo.script.foreign_syntax import for_control_code
from solo.script.limits import LONGEST_TEXT
from solo.script.prose import CONTROL, one_line
from solo.script.runtime import Compiled
from solo.script.scope import Flaws, Names
from solo.script.template import TOO_LONG, Templates
from solo.script.translate import compile_expression

T = TypeVar("T")


class Compiler:
    """Each of its functions takes the source, and raises Flaws."""

    def __init__(self, names: Names) -> None:
        self.line = _once(_line)
        self.effects = _once(partial(compile_effects, names=names))
        self.text = _once(Templates(names).compile)
        self.row = _once(Templates(names, may_roll=True).compile)
        self.expression: dict[type, Callable[[str], Compiled]] = {
            gives: _once(partial(_expression, names, gives)) for gives in (bool, int)
        }


def _expression(names: Names, gives: type, source: str) -> Compiled:
    return compile_expression(source, names, gives)[0]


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
