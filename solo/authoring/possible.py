"""Proving that a condition can never be true, from the values that its variables can take."""

import ast
import operator
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from itertools import product
from math import inf, prod
from typing import Any

from attrs import Factory

from rules.classes import mutable
from rules.names import fold
from solo.script.parse import parse_effects, parse_expression
from solo.script.scope import Mistakes

MOST_CASES = 5000  # combinations of values that are tried for one condition
UNKNOWN: Any = object()

_COMPARE: dict[type, Callable[[Any, Any], Any]] = {
    ast.Eq: operator.eq, ast.NotEq: operator.ne, ast.Lt: operator.lt,
    ast.LtE: operator.le, ast.Gt: operator.gt, ast.GtE: operator.ge,
}  # fmt: skip


@mutable
class Values:
    """All that a variable might hold, and perhaps more."""

    fixed: set[Any] = Factory(set)  # its first value, and each constant assigned to it
    up: float = 0  # how far additions can take it from those
    down: float = 0
    anything: bool = False

    @property
    def only_fixed(self) -> bool:
        return not (self.anything or self.up or self.down)

    def tries(self, constants: set[Any]) -> list[Any]:
        """Enough values to tell apart any comparisons with these constants."""
        sample = next(iter(self.fixed))
        if isinstance(sample, bool):
            return [False, True] if self.anything else list(self.fixed)
        if self.only_fixed:
            return list(self.fixed)
        if isinstance(sample, str):
            texts = [text for text in constants if isinstance(text, str)]
            return ["", *texts, *(f"{text}\0" for text in texts)]
        low, high = -inf, inf
        if not self.anything:
            low, high = min(self.fixed) - self.down, max(self.fixed) + self.up
        numbers = [n for n in {0, *constants, *self.fixed} if isinstance(n, int)]
        near = {n + step for n in numbers for step in (-1, 0, 1)}
        return [n for n in near if low <= n <= high]


class Possible:
    def __init__(self, variables: Mapping[str, Any], never: Iterable[tuple[str, str]]) -> None:
        """`never` has each call, such as ("has", "rope"), that is known to give 0."""
        firsts = {fold(name): Values({first}) for name, first in variables.items()}
        self._values = defaultdict(Values, firsts)
        self._never = set(never)

    def anything(self, name: str) -> None:
        self._values[fold(name)].anything = True

    def learn(self, effects: str, times: float) -> None:
        """Note what these effects can do, if they are run at most `times` in a game."""
        for line in effects.split("\n"):
            try:
                statements = parse_effects(line)
            except Mistakes:
                statements = []
                for name in self._values:
                    self._values[name].anything |= name in fold(line)
            for node in statements:
                self._learn(node, times)

    def never_true(self, source: str) -> bool:
        with suppress(Mistakes, TypeError, RecursionError):  # those are reported as errors
            return self._never_true(parse_expression(source))
        return False

    def _never_true(self, tree: ast.expr) -> bool:
        if _constant(tree) is not UNKNOWN:
            return False  # a bare `false` is a writer switching something off on purpose
        nodes = list(ast.walk(tree))
        constants = {_constant(node) for node in nodes}
        used = {fold(node.id) for node in nodes if isinstance(node, ast.Name)}
        names = [name for name in used if self._values[name].fixed]
        tries = [self._values[name].tries(constants) for name in names]
        if prod(map(len, tries)) > MOST_CASES:
            return False
        cases = (dict(zip(names, case, strict=True)) for case in product(*tries))
        return all(self._truth(tree, case) is False for case in cases)

    def _learn(self, node: ast.stmt, times: float) -> None:
        match node:
            case ast.Assign(targets=[ast.Name(id=name)], value=value):
                values, constant = self._values[fold(name)], _constant(value)
                if type(constant) in map(type, values.fixed):
                    values.fixed.add(constant)
                else:
                    values.anything = True
            case ast.AugAssign(target=ast.Name(id=name), op=op, value=value):
                values, step = self._values[fold(name)], _constant(value)
                if type(step) is not int:
                    values.anything = True
                elif step and (step > 0) == isinstance(op, ast.Add):
                    values.up += abs(step) * times
                elif step:
                    values.down += abs(step) * times

    def _truth(self, node: ast.expr, case: Mapping[str, Any]) -> bool | None:
        """None if it depends on something that is not known."""
        match node:
            case ast.BoolOp(op=op, values=values):
                decisive = isinstance(op, ast.Or)
                truths = [self._truth(value, case) for value in values]
                return decisive if decisive in truths else None if None in truths else not decisive
            case ast.UnaryOp(op=ast.Not(), operand=operand):
                truth = self._truth(operand, case)
                return None if truth is None else not truth
            case ast.Compare(left=left, ops=ops, comparators=rights):
                truths = [
                    self._compare(a, op, b, case)
                    for a, op, b in zip([left, *rights], ops, rights, strict=False)
                ]
                return False if False in truths else None if None in truths else True
        value = self._value(node, case)
        return None if value is UNKNOWN else bool(value)

    def _compare(
        self, left: ast.expr, op: ast.cmpop, right: ast.expr, case: Mapping[str, Any]
    ) -> bool | None:
        # The values tried stand for the rest only against constants, unless they are all there are.
        has_constant = _constant(left) is not UNKNOWN or _constant(right) is not UNKNOWN
        exact = has_constant or (self._finite(left) and self._finite(right))
        a, b = self._value(left, case), self._value(right, case)
        if not exact or a is UNKNOWN or b is UNKNOWN or type(op) not in _COMPARE:
            return None
        return bool(_COMPARE[type(op)](a, b))

    def _finite(self, node: ast.expr) -> bool:
        return isinstance(node, ast.Name) and self._values[fold(node.id)].only_fixed

    def _value(self, node: ast.expr, case: Mapping[str, Any]) -> Any:
        match node:
            case ast.Name(id=name) if fold(name) in case:
                return case[fold(name)]
            case ast.Call(func=ast.Name(id=name), args=[ast.Constant(value=str(thing))]):
                return 0 if (fold(name), fold(thing)) in self._never else UNKNOWN
        return _constant(node)


def _constant(node: ast.AST) -> Any:
    match node:
        case ast.Constant(value=value):
            return value
        case ast.Name(id=name) if name.lower() in ("true", "false"):
            return name.lower() == "true"
        case ast.UnaryOp(op=ast.USub(), operand=ast.Constant(value=int(number))):
            return -number
    return UNKNOWN
