"""Compiling an expression to a function of the game."""

from collections.abc import Callable
from typing import Any

from solo.script.parse import parse_expression
from solo.script.prose import one_line
from solo.script.scope import Scope
from solo.script.translate import Translator


def compile_expression(source: str, scope: Scope, gives: type) -> Callable[[Any], Any]:
    """`gives` is bool for a condition, int for a number, and str for any value to be shown."""
    translator, node = Translator(scope), parse_expression(source)
    if gives is bool:
        code = translator.condition(node)
    elif gives is int:
        code = translator.expect(node, int, "This key")
    else:
        code, found = translator.value(node)
        if found is bool:
            code = f"'true' if {code} else 'false'"
        elif found is str:
            code = f"{translator.bind(_inline)}({code})"
    return translator.build(f"def run(game): return {code}")


def _inline(text: str) -> str:
    """A value may not part paragraphs."""
    return one_line(text) if "\n" in text else text
