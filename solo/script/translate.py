"""The whitelist: checks the names and types in a parsed expression and writes it as Python.

Nothing of the writer's reaches the Python's source: each number, text and name is bound as a value.
"""

import ast
import re
from collections.abc import Mapping
from typing import Never

from attrs import Factory, define, evolve

from rules.names import fold
from rules.schema import Code, Flaw, Function, HeroField, Ref, ref
from rules.spelling import comparable
from solo.script import limits
from solo.script.notation import DiceSpec
from solo.script.parse import TOO_DEEP, parse_expression
from solo.script.prose import CONTROL
from solo.script.runtime import Compiled, Python
from solo.script.scope import Flaws, Names, Scope, unknown_name

VARIABLE, SNIPPET = ref("variable"), ref("snippet")
TYPE_NAMES: dict[type | None, str] = {int: "a number", bool: "true or false", str: "text"}

_SUMS: Mapping[type, str] = {ast.Add: "+", ast.Sub: "-"}
_PRODUCTS: Mapping[type, str] = {ast.Mult: "*", ast.Div: "//", ast.FloorDiv: "//", ast.Mod: "%"}
_COMPARISONS = {
    ast.Eq: "==",
    ast.NotEq: "!=",
    ast.Lt: "<",
    ast.LtE: "<=",
    ast.Gt: ">",
    ast.GtE: ">=",
}
_TRUTHS = {"true": "True", "false": "False"}
_ARITHMETIC = {"min": "min(a, b)", "max": "max(a, b)", "abs": "abs(a)"}

# Python source, and its type: None after a mistake, so that one mistake gives one message.
Typed = tuple[str, type | None]


class AnyText:
    """In what a function takes: text that may be worked out. Plain `str` must be in quotes."""


@define(eq=False)
class Translator:
    """Translates one expression, or the lines of one list of effects."""

    names: Names
    in_effect: bool = False
    flaws: list[Flaw] = Factory(list)
    calls: list[tuple[str, str]] = Factory(list)
    python: Python = Factory(Python)
    _depth: int = 0

    @property
    def scope(self) -> Scope:
        return self.names.scope

    def finish(self) -> None:
        if self.flaws:
            raise Flaws(*self.flaws)

    def bind(self, value: object) -> str:
        return self.python.bind(value)

    def wrong(self, code: Code, message: str) -> Typed:
        return self._report(Flaw(code, message))

    def expect(self, node: ast.expr, wanted: type | None, role: str | ast.expr) -> str:
        """`role` says what wants that type, or is the value that this is compared with."""
        code, found = self.value(node)
        if found and wanted and found is not wanted:
            role = role if isinstance(role, str) else f"Comparing with {_shown(role)}"
            message = (
                f"{role} takes {TYPE_NAMES[wanted]}, but {_shown(node)} is {TYPE_NAMES[found]}."
            )
            if (found, wanted) == (int, bool):
                message += " Compare it with something, as in > 0."
            self.wrong(Code.WRONG_TYPE, message)
        return code

    def condition(self, node: ast.expr) -> str:
        code, found = self.value(node)
        if found is str:
            message = f"{_shown(node)} is text, not a condition. Compare it, as in name == 'Ysa'."
            self.wrong(Code.WRONG_TYPE, message)
        return f"({code} != 0)" if found is int else code

    def value(self, node: ast.expr) -> Typed:
        self._depth += 1
        if self._depth > limits.DEEPEST_NESTING + 1:
            raise Flaws(TOO_DEEP)
        try:
            return self._value(node)
        finally:
            self._depth -= 1

    def _value(self, node: ast.expr) -> Typed:
        match node:
            case ast.Constant(value=value):
                return self._constant(value)
            case ast.Name(id=name):
                truth = _TRUTHS.get(name.lower())
                return (truth, bool) if truth else self.variable(name)
            case ast.Attribute(value=ast.Name(id=owner), attr=name):
                field = self.field(owner, name)
                if field is None:
                    return "None", None
                return f"{self.bind(field.read)}(game)", field.gives
            case ast.BinOp() if type(node.op) in _SUMS or type(node.op) in _PRODUCTS:
                return self._chain(node)
            case ast.UnaryOp(op=ast.Not(), operand=operand):
                return f"(not {self.condition(operand)})", bool
            case ast.UnaryOp(op=ast.USub() | ast.UAdd() as sign, operand=operand):
                minus = "-" if isinstance(sign, ast.USub) else "+"
                return f"({minus}{self.expect(operand, int, f'`{minus}`')})", int
            case ast.BoolOp(op=op, values=values):
                word = " and " if isinstance(op, ast.And) else " or "
                return f"({word.join(map(self.condition, values))})", bool
            case ast.Compare() if all(type(op) in _COMPARISONS for op in node.ops):
                return self._comparison(node)
            case ast.IfExp(test=test, body=body, orelse=orelse):
                code, found = self.value(body)
                other = self.expect(orelse, found, "This `else`")
                return f"({code} if {self.condition(test)} else {other})", found
            case ast.Call(func=ast.Name(id=name), args=args, keywords=[]):
                return self.call(name, args, wants_value=True)
        message = (
            f"{_shown(node)} is not something an adventure can work out. "
            "Use + - * / %, == != < <= > >=, and, or, not."
        )
        return self.wrong(Code.SYNTAX, message)

    def variable(self, name: str, *, to_set: bool = False) -> Typed:
        if found := self.names.find(VARIABLE, name):
            return f"game.vars[{self.bind(found)}]", self.scope.variables[found]
        if self.names.find(SNIPPET, name):
            message = f"{name} is a snippet, which can only be shown by itself, as in {{{name}}}."
            return self.wrong(Code.WRONG_TYPE, message)
        known = [*self.scope.variables, *self.scope.ids("snippet"), *_TRUTHS]
        if fold(name) in self.scope.fields:
            known = [f"hero.{fold(name)}"]
        advice = "Give it a first value under [vars], or put it in quotes if it is text."
        if not to_set and (asking := self._asking_about(name)):
            known, advice = [], f"{asking} For a variable, give it a first value under [vars]."
        return self._report(unknown_name("variable", name, known, advice))

    def _asking_about(self, name: str) -> str | None:
        """How to ask about an item, a person or the like, whose id was written by itself."""
        for called, function in self.scope.functions.items():
            match function.takes:
                case [Ref() as kind] if function.gives and not function.asks:
                    if found := self.names.find(kind, name):
                        return f"For the {kind.kinds[0]}, write {called}({found!r})."
        return None

    def field(self, owner: str, name: str) -> HeroField[Never] | None:
        if fold(owner) == "hero" and fold(name) in self.scope.fields:
            return self.scope.fields[fold(name)]
        if fold(owner) == "hero":
            self._report(unknown_name("part of the hero's sheet", name, self.scope.fields))
        else:
            known = [f"hero.{field}" for field in self.scope.fields]
            self._report(unknown_name("value", f"{owner}.{name}", known))
        return None

    def call(self, name: str, args: list[ast.expr], *, wants_value: bool) -> Typed:
        name = fold(name)
        if name in _ARITHMETIC and wants_value:
            if not args or (len(args) == 1) != (name == "abs"):
                return self.wrong(Code.WRONG_TYPE, f"Write it like this: {_ARITHMETIC[name]}")
            return f"{name}({', '.join(self.expect(arg, int, f'{name}()') for arg in args)})", int
        function = self.scope.functions.get(name)
        if function is None and name not in _ARITHMETIC:
            kind = "function" if wants_value else "effect"
            return self._report(unknown_name(kind, name, [*self.scope.functions, *_ARITHMETIC]))
        if function and function.alone and not wants_value:
            return self._call(name, evolve(function, run=function.alone), args)
        if function is None or (function.gives and not wants_value):
            message = f"{name}() gives a value and changes nothing. Keep it, as in x = {name}(…)."
            return self.wrong(Code.WRONG_TYPE, message)
        if wants_value and not function.gives:
            message = f"{name}() is an effect. It stands on a line of its own, in do or enter."
            return self.wrong(Code.WRONG_TYPE, message)
        if function.asks and not self.in_effect:
            message = (
                f"{name}() may stand only in do, enter or a table's row, "
                "so that showing a thing never rolls. "
                "Keep its result in a variable there."
            )
            return self.wrong(Code.SYNTAX, message)
        return self._call(name, function, args)

    def _call(self, name: str, function: Function, args: list[ast.expr]) -> Typed:
        if not len(function.takes) - function.optional <= len(args) <= len(function.takes):
            return self.wrong(Code.WRONG_TYPE, f"Write it like this: {function.example}")
        self.calls.append((name, ""))
        if name == "random":
            self.names.sides = limits.MOST_SIDES
        given = [
            self._argument(name, function, wanted, arg)
            for wanted, arg in zip(function.takes, args, strict=False)
        ]
        code = f"{self.bind(function.run)}({', '.join(['game', *given])})"
        return f"(yield from {code})" if function.asks else code, function.gives

    def _argument(self, name: str, function: Function, wanted: Ref | type, arg: ast.expr) -> str:
        if wanted in (int, AnyText):
            return self.expect(arg, int if wanted is int else str, f"{name}()")
        if not (isinstance(arg, ast.Constant) and isinstance(arg.value, str)):
            example = function.example
            if isinstance(arg, ast.Name):
                example = f"{name}('{arg.id}')" if len(function.takes) == 1 else f"'{arg.id}'"
            message = f"{name}() needs quotes round {_shown(arg)}, like this: {example}"
            return self.wrong(Code.WRONG_TYPE, message)[0]
        if wanted is str:
            self.calls.append((name, fold(arg.value)))
            return self.expect(arg, str, f"{name}()")
        if not isinstance(wanted, Ref):
            dice = DiceSpec.read(arg.value)
            self.names.sides = max([self.names.sides, *(term.sides for term in dice.terms)])
            return self.bind(dice)
        found = self.names.find(wanted, arg.value)
        if found is None:
            self._report(self.names.unknown(wanted, arg.value))
        else:
            self.calls.append((name, found))
            if function.gives:
                self.names.read.add((wanted.kinds[0], found))
        return self.bind(found)

    def _constant(self, value: object) -> Typed:
        if type(value) not in TYPE_NAMES:
            message = f"{value!r} is not a whole number, true, false or text."
            return self.wrong(Code.WRONG_TYPE, message)
        if isinstance(value, int) and value > limits.LARGEST_NUMBER:
            return self.wrong(Code.TOO_LARGE, "This number is past 10^15, the largest allowed.")
        if isinstance(value, str) and CONTROL.search(value):
            return self.wrong(Code.SYNTAX, "This text holds a control code. Remove the \\ escape.")
        return self.bind(value), type(value)

    def _chain(self, node: ast.BinOp) -> Typed:
        """`a + b - c` as one flat run, so that a long sum does not count as deep nesting."""
        signs = _SUMS if type(node.op) in _SUMS else _PRODUCTS
        steps: list[tuple[str, ast.expr]] = []
        first: ast.expr = node
        while isinstance(first, ast.BinOp) and type(first.op) in signs:
            steps.append((signs[type(first.op)], first.right))
            first = first.left
        code, found = self.value(first)
        if found is bool or (found is str and any(sign != "+" for sign, _ in steps)):
            message = f"Arithmetic takes numbers, but {_shown(first)} is {TYPE_NAMES[found]}."
            return self.wrong(Code.WRONG_TYPE, message)
        for sign, operand in reversed(steps):
            role = "Adding to text" if found is str else "Arithmetic"
            code += f" {sign} {self.expect(operand, found, role)}"
        return f"{'short_enough' if found is str else 'bounded'}({code})", found

    def _comparison(self, node: ast.Compare) -> Typed:
        left, found = self.value(node.left)
        form = f"{self.bind(comparable)}({{}})" if found is str else "{}"
        code = form.format(left)
        for op, other in zip(node.ops, node.comparators, strict=True):
            right = self.expect(other, found, node.left)
            code += f" {_COMPARISONS[type(op)]} {form.format(right)}"
        return f"({code})", bool

    def _report(self, flaw: Flaw) -> Typed:
        if flaw not in self.flaws:
            self.flaws.append(flaw)
        return "None", None


def _shown(node: ast.expr) -> str:
    try:
        return "`" + re.sub(r"\b(True|False)\b", lambda m: m[0].lower(), ast.unparse(node)) + "`"
    except RecursionError:  # a sum of hundreds of terms
        return "this"


def compile_expression(
    source: str, names: Names, gives: type | None, *, may_roll: bool = False
) -> tuple[Compiled, type | None]:
    """`gives` is bool for a condition, int for a number, and None for any value."""
    translator, node = Translator(names, in_effect=may_roll), parse_expression(source)
    if gives is bool:
        code = translator.condition(node)
    elif gives is int:
        code = translator.expect(node, int, "This key")
    else:
        code, gives = translator.value(node)
    translator.finish()
    return translator.python.define([f"return {code}"], source), gives
