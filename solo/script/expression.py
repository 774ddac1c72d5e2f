"""Compiling an expression to a function of the game."""

from collections.abc import Callable
from typing import Any

from solo.script.parse import parse_expression
from solo.script.scope import Scope
from solo.script.translate import Translator, Typed


def translate_expression(source: str, scope: Scope, gives: type | None) -> Typed:
    """`gives` is bool for a condition, int for a number, and None for any value."""
    translator, node = Translator(scope), parse_expression(source)
    if gives is bool:
        typed: Typed = translator.condition(node), bool
    elif gives is int:
        typed = translator.expect(node, int, "This key"), int
    else:
        typed = translator.value(node)
    translator.finish()
    return typed


def compile_expression(source: str, scope: Scope, gives: type) -> Callable[[Any], Any]:
    code, _ = translate_expression(source, scope, gives)
    return scope.runtime.define_later(f"def run(game): return {code}")
