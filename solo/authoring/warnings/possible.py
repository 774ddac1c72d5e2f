"""Proving that a condition can never be true, from the values that its variables can take."""

import ast
import operator
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import product
from math import inf, prod
from typing import Any, TypeAlias

from attrs import Factory, define

from rules.names import fold
from rules.spelling import comparable
from solo.script.parse import constant_of, parse_expression
from solo.script.scope import Flaws

MOST_CASES = 5000  # combinations of values that are tried for one condition
FEW = 70  # values of a variable, each of which is then tried against those of another
LOOK_BACK = 6  # earlier conditions on the same subject, which together may shadow one
Constant: TypeAlias = Any  # whatever Python parsed: a number, a truth or text
UNKNOWN: Constant = object()

_COMPARE: dict[type, Callable[[Constant, Constant], Constant]] = {
    ast.Eq: operator.eq, ast.NotEq: operator.ne, ast.Lt: operator.lt,
    ast.LtE: operator.le, ast.Gt: operator.gt, ast.GtE: operator.ge,
}  # fmt: skip


@define(eq=False)
class Values:
    """All that a variable might hold, and perhaps more."""

    fixed: set[Constant] = Factory(set)  # its first value, and each constant assigned to it
    up: float = 0  # how far additions can take it from those
    down: float = 0
    anything: bool = False

    @property
    def only_fixed(self) -> bool:
        return not (self.anything or self.up or self.down)

    @property
    def is_few(self) -> bool:
        return self.only_fixed and len(self.fixed) <= FEW

    @cached_property
    def _in_order(self) -> list[Constant]:
        return sorted(self.fixed)

    def tries(self, constants: set[Constant]) -> list[Constant]:
        """Enough values to tell apart any comparisons with these constants."""
        fixed = self._in_order
        if isinstance(fixed[0], bool) and self.anything:
            return [False, True]
        if self.is_few or isinstance(fixed[0], bool):
            return fixed
        marks = {mark for mark in (0, "", *constants) if isinstance(mark, type(fixed[0]))}
        if self.only_fixed:
            places = (bisect_left(fixed, mark) for mark in marks)
            return list({value for at in places for value in fixed[max(0, at - 1) : at + 2]})
        if isinstance(fixed[0], str):
            return [*marks, *(f"{text}\0" for text in marks)]
        low, high = -inf, inf
        if not self.anything:
            low, high = fixed[0] - self.down, fixed[-1] + self.up
        near = {n + step for n in (fixed[0], *marks) for step in (-1, 0, 1)}
        return [n for n in near if low <= n <= high]


class Possible:
    def __init__(self, variables: Mapping[str, Constant], never: Iterable[tuple[str, str]]) -> None:
        """`never` has each call, such as ("has", "rope"), that is known to give 0."""
        firsts = {fold(name): Values({_compared(first)}) for name, first in variables.items()}
        self._values = defaultdict(Values, firsts)
        self._never = {f"{function}({thing})" for function, thing in never}

    def anything(self, name: str) -> None:
        self._values[fold(name)].anything = True

    def learn(self, effects: Iterable[ast.stmt], times: float) -> None:
        """Note what these effects can do, if they are run at most `times` in a game."""
        for node in effects:
            self._learn(node, times)

    def never_true(self, source: str) -> bool:
        with suppress(Flaws, TypeError, RecursionError):  # those are reported as errors
            tree = parse_expression(source)
            # A bare `false` is a writer switching something off on purpose.
            return _constant(tree) is UNKNOWN and self._never_true(tree)
        return False

    def shadowed(self, sources: Sequence[str]) -> Iterator[tuple[int, list[str]]]:
        """Each condition that is true only when one before it is, with those that come first."""
        trees: list[ast.expr] = []
        alike: dict[str, int] = {}
        about: dict[str, list[int]] = defaultdict(list)
        with suppress(Flaws, TypeError, RecursionError):
            for number, source in enumerate(sources):
                trees.append(tree := parse_expression(source))
                subjects = _subjects(tree)
                near = sorted({n for each in subjects for n in about[each][-LOOK_BACK:]})
                near, twin = near[-LOOK_BACK:], alike.setdefault(ast.dump(tree), number)
                for each in subjects:
                    about[each].append(number)
                if twin == number and not self._covered(tree, [trees[n] for n in near]):
                    continue
                if _constant(tree) is UNKNOWN and not self._never_true(tree):
                    alone = [n for n in near if self._covered(tree, [trees[n]])]
                    first = [twin] if twin < number else alone[:1] or near
                    yield number, [sources[n] for n in first]

    def _covered(self, tree: ast.expr, others: Sequence[ast.expr]) -> bool:
        denied = [ast.UnaryOp(ast.Not(), other) for other in others]
        return bool(others) and self._never_true(ast.BoolOp(ast.And(), [tree, *denied]))

    def _never_true(self, tree: ast.expr) -> bool:
        subjects = _subjects(tree)
        tries = {name: self._tries(name, constants) for name, constants in subjects.items()}
        if prod(map(len, tries.values())) > MOST_CASES:
            return False
        cases = (dict(zip(tries, case, strict=True)) for case in product(*tries.values()))
        return all(self._truth(tree, case) is False for case in cases)

    def _tries(self, subject: str, constants: set[Constant]) -> list[Constant]:
        if self._values[subject].fixed:
            return self._values[subject].tries(constants)
        if subject in self._never:
            return [0]
        # A call or a part of the sheet may be anything, but is one thing throughout a condition.
        is_text = any(isinstance(constant, str) for constant in constants)
        return Values({"" if is_text else 0}, anything=True).tries(constants)

    def _learn(self, node: ast.stmt, times: float) -> None:
        match node:
            case ast.Assign(targets=[ast.Name(id=name)], value=value):
                values, constant = self._values[fold(name)], _constant(value)
                if type(constant) is type(next(iter(values.fixed), None)):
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

    def _truth(self, node: ast.expr, case: Mapping[str, Constant]) -> bool | None:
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
        self, left: ast.expr, op: ast.cmpop, right: ast.expr, case: Mapping[str, Constant]
    ) -> bool | None:
        # The values tried stand for the rest only against constants, unless they are all there are.
        has_constant = _constant(left) is not UNKNOWN or _constant(right) is not UNKNOWN
        exact = has_constant or (self._finite(left) and self._finite(right))
        a, b = self._value(left, case), self._value(right, case)
        if not exact or a is UNKNOWN or b is UNKNOWN or type(op) not in _COMPARE:
            return None
        return bool(_COMPARE[type(op)](a, b))

    def _finite(self, node: ast.expr) -> bool:
        return isinstance(node, ast.Name) and self._values[fold(node.id)].is_few

    def _value(self, node: ast.expr, case: Mapping[str, Constant]) -> Constant:
        return case[subject] if (subject := subject_of(node)) in case else _constant(node)


def _subjects(tree: ast.expr) -> dict[str, set[Constant]]:
    """What a condition reads, each with the constants that it is compared with."""
    found: dict[str, set[Constant]] = {}
    waiting = [tree]
    for node in waiting:  # which grows
        match node:
            case ast.BoolOp(values=values):
                waiting += values
            case ast.UnaryOp(op=ast.Not(), operand=operand):
                waiting.append(operand)
            case _:
                sides = [node.left, *node.comparators] if isinstance(node, ast.Compare) else [node]
                constants = set(map(_constant, sides)) - {UNKNOWN}
                for subject in filter(None, map(subject_of, sides)):
                    found.setdefault(subject, set()).update(constants)
    return found


def subject_of(node: ast.AST) -> str:
    """A name for a variable, a part of the sheet or a call such as `has('rope')`."""
    match node:
        case ast.Name(id=name) if _constant(node) is UNKNOWN:
            return fold(name)
        case ast.Attribute(attr=name):
            return f"hero.{fold(name)}"
        case ast.Call(func=ast.Name(id=name), args=args):
            ids = [a.value for a in args if isinstance(a, ast.Constant) and type(a.value) is str]
            if len(ids) == len(args):
                return f"{fold(name)}({', '.join(map(fold, ids))})"
    return ""


def _compared(value: object) -> object:
    return comparable(value) if isinstance(value, str) else value


def _constant(node: ast.AST) -> Constant:
    return UNKNOWN if (value := constant_of(node)) is None else _compared(value)
