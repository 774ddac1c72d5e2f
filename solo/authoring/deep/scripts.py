"""What a piece of script reads, what it changes, and whether it could go wrong."""

import ast
import re
from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from attrs import Factory, define

from rules import conditions
from rules.names import fold
from rules.ruleset import common_names
from rules.schema import Ref
from solo.adventure import functions, lore
from solo.adventure.functions import paid_key
from solo.adventure.model import Adventure
from solo.authoring.deep.facts import COIN, SHEET, VISITS, WINDFALL, Fact, Kind
from solo.script.effects import Effects
from solo.script.parse import constant_of, parse_expression, statements_in
from solo.script.runtime import Compiled, source_of
from solo.script.scope import Names
from solo.script.text import Text
from solo.script.translate import VARIABLE, compile_expression

SMALL = 1000  # no game is long enough for steps or factors of this size to pass a limit


FUNCTIONS = {**functions.FUNCTIONS, **lore.FUNCTIONS}
_READS = {"clock": Kind.CLOCK, "table": Kind.TABLE, "has": Kind.ITEM, "along": Kind.COMPANION}
_READS |= {"knows": Kind.KNOWN}
_CHANGES = {
    **dict.fromkeys(("tick", "reset"), Kind.CLOCK),
    **dict.fromkeys(("give", "take"), Kind.ITEM),
    **dict.fromkeys(("join", "part"), Kind.COMPANION),
}


class Read(NamedTuple):
    fact: Fact
    against: int | str | None = None  # the constant that it is compared with, if that is all
    modulo: int = 0  # or what it is divided by, if only the remainder is used


@define(eq=False)
class Uses:
    reads: set[Read] = Factory(set)  # which decide what happens
    feeds: set[tuple[Read, Fact]] = Factory(set)  # which matter only if the fact that they set does
    sets: set[tuple[Fact, int | str]] = Factory(set)  # each `x = 1`
    steps: set[tuple[Fact, int]] = Factory(set)  # each `x += 1`
    changes: set[Fact] = Factory(set)  # in any other way
    tables: set[str] = Factory(set)
    gauges: set[str] = Factory(set)  # numbers that say how near a long condition is to holding
    risky: bool = False  # it might be a fault
    harms: bool = False  # it might take the hero out


class Scripts:
    """Reads the scripts of one adventure."""

    def __init__(self, adventure: Adventure) -> None:
        self._adventure, self._names = adventure, Names(adventure.scope)
        # Among numbers so large, any sum might pass the limit.
        self._huge = any(re.search(r"\d[\d_]{9}", source.text) for source in adventure.sources)
        self.uses = cache(self._uses)
        self.compiled = cache(self._compiled)

    def reads(self, node: ast.AST, *, truth: bool = False) -> Iterator[Read]:
        """With `truth`, only whether it is zero counts."""
        if fact := self.fact(node):
            yield Read(fact, 0 if truth else None)
            return
        match node:
            case ast.Compare():
                pairs = pairwise([node.left, *node.comparators])
                for (left, right), op in zip(pairs, node.ops, strict=True):
                    yield from self._compared(left, op, right)
                    yield from self._compared(right, op, left)
            case ast.BinOp(left, ast.Mod(), ast.Constant(int(by))) if fact := self.fact(left):
                yield Read(fact, modulo=by)
            case ast.Call(args=args):
                yield from (read for arg in args for read in self.reads(arg))
            case _:
                logic = isinstance(node, ast.BoolOp) or isinstance(getattr(node, "op", 0), ast.Not)
                for child in ast.iter_child_nodes(node):
                    yield from self.reads(child, truth=logic or child is getattr(node, "test", 0))

    def fact(self, node: ast.AST) -> Fact | None:
        """The fact that this is the value of."""
        match node:
            case ast.Name(id=name) if found := self._names.find(VARIABLE, name):
                return Fact(Kind.VARIABLE, found)
            case ast.Attribute(attr=name):
                return COIN if fold(name) == "coin" else SHEET
            case ast.Call() if (name := _called(node)) in self._adventure.scope.functions:
                thing = self._thing(node)
                if name in ("visits", "chose", "paid"):
                    return Fact(Kind.COUNT, paid_key(thing) if name == "paid" else fold(thing))
                if name == "known":
                    return Fact(Kind.TAGGED, fold(thing))
                if name not in ("roll", "random", "words", "plural"):
                    return Fact(_READS[name], thing) if name in _READS else SHEET
        return None

    def _compiled(self, source: str, gives: type | None) -> Compiled:
        return compile_expression(source, self._names, gives)[0]

    def _compared(self, node: ast.expr, op: ast.cmpop, other: ast.expr) -> Iterator[Read]:
        fact, value = self.fact(node), constant_of(other)
        if fact and (isinstance(value, int) or isinstance(op, ast.Eq | ast.NotEq)):
            yield Read(fact, value)
        else:
            yield from self.reads(node)

    def _uses(self, script: object, truth: bool, shown_in: Fact | None) -> Uses:
        """`truth` marks a condition. `shown_in` is the table that a text is a row of."""
        uses = Uses()
        if isinstance(script, Effects):
            for effect in statements_in(script.source):
                self._effect(effect, uses)
        elif isinstance(script, Text):
            self._text(script, shown_in, uses)
        else:
            node = parse_expression(source_of(script))
            uses.reads.update(self.reads(node, truth=truth))
            uses.risky = self._risky(node)
            uses.gauges.update(_gauges(node))
        return uses

    def _text(self, text: Text, shown_in: Fact | None, uses: Uses) -> None:
        texts = [text]
        for each in texts:  # which grows
            used = dict.fromkeys(self._adventure.snippets[name] for name in each.snippets)
            texts += [own for own in used if own not in texts]
        tests = [parse_expression(source) for each in texts for source, _ in each.conditions]
        values = [parse_expression(source) for each in texts for source in each.values]
        for node in tests + values:
            self._note_tables(node, uses)
        reads = {read for node in tests for read in self.reads(node, truth=True)}
        reads |= {read for node in values for read in self.reads(node)}
        reads |= {Read(VISITS)} if any(each.varies for each in texts) else set()
        uses.risky = any(self._risky(node) or _rolls(node) for node in tests + values)
        if uses.risky:
            uses.reads |= reads
        elif shown_in:
            uses.feeds |= {(read, shown_in) for read in reads}

    def _note_tables(self, tree: ast.AST, uses: Uses) -> None:
        for node in ast.walk(tree):
            if isinstance(node, ast.Call) and _called(node) == "table":
                uses.tables.add(self._thing(node))

    def _effect(self, effect: ast.stmt, uses: Uses) -> None:
        self._note_tables(effect, uses)
        match effect:
            case ast.Assign(targets=[target], value=value):
                self._assignment(target, value, uses)
            case ast.AugAssign(target=target, op=op, value=value):
                self._assignment(target, ast.BinOp(target, op, value), uses)
            case ast.Expr(value=ast.Call() as call):
                self._call(call, uses)

    def _assignment(self, target: ast.expr, value: ast.expr, uses: Uses) -> None:
        fact = self.fact(target)
        assert fact is not None
        is_text = isinstance(self._adventure.vars.get(fact.name), str)
        if self._risky(value) or any(self._grows(node, is_text) for node in ast.walk(value)):
            uses.risky = True
            uses.reads.update(self.reads(value))
            uses.changes.add(fact)
            return
        match value:
            case ast.BinOp(left, ast.Add() | ast.Sub() as op, ast.Constant(int(by))) if (
                self.fact(left) == fact != SHEET
            ):
                uses.steps.add((fact, by if isinstance(op, ast.Add) else -by))
            case _ if (constant := constant_of(value)) is not None:
                uses.sets.add((fact, constant))
            case _:
                uses.changes.add(fact)
                uses.feeds |= {(read, fact) for read in self.reads(value)}
                uses.gauges.update(_gauges(value))

    def _call(self, call: ast.Call, uses: Uses) -> None:
        name, thing = _called(call), self._thing(call)
        if name == "discover":
            tags = self._adventure.facts[thing].tags
            uses.changes |= {Fact(Kind.KNOWN, thing), *(Fact(Kind.TAGGED, fold(t)) for t in tags)}
            for tag in tags:  # whether it is news decides whether the count goes up
                uses.feeds.add((Read(Fact(Kind.KNOWN, thing)), Fact(Kind.TAGGED, fold(tag))))
        if name in ("table", "discover", "achieve"):
            return
        function = self._adventure.scope.functions[name]
        fact = Fact(_CHANGES[name], thing) if name in _CHANGES else SHEET
        if name != "take":  # what a hero has may be lost anywhere, so only gaining it is news
            uses.changes.add(fact)
        uses.reads.update(read for arg in call.args for read in self.reads(arg))
        if name not in FUNCTIONS:
            uses.reads.add(Read(SHEET))
        elif name == "tick" and self._adventure.clocks[thing].full:
            uses.reads.add(Read(fact))
        fatal = name == "inflict" and self._adventure.rulebook.conditions[thing].takes_out
        uses.harms |= function.harms or fatal

        values = [constant_of(arg) for arg in call.args]
        plain = all(isinstance(v, str) or (v is not None and 0 <= v <= SMALL) for v in values)
        kinds = {kind for each in function.takes if isinstance(each, Ref) for kind in each.kinds}
        # A ruleset's own effect may refuse for reasons that only the ruleset knows.
        known = name in FUNCTIONS or name in conditions.FUNCTIONS or function.harms
        known |= bool(kinds) and kinds <= common_names({}).keys()
        uses.changes |= set() if known else {WINDFALL}
        takes_any = fact.kind is Kind.CLOCK or name == "relate"
        if any(map(self._risky, call.args)) or not (known and (plain or takes_any)):
            uses.risky = True
            uses.reads.add(Read(fact))

    def _thing(self, call: ast.Call) -> str:
        """The id that is its first argument, if it has one."""
        takes = self._adventure.scope.functions[_called(call)].takes
        if call.args and isinstance(takes[0], Ref):
            return self._names.find(takes[0], str(constant_of(call.args[0]))) or ""
        return ""

    def _risky(self, tree: ast.AST) -> bool:
        for node in ast.walk(tree):
            match node:
                case ast.BinOp(op=ast.Div() | ast.FloorDiv() | ast.Mod()) if not constant_of(
                    node.right
                ):
                    return True
                case ast.BinOp(left, ast.Mult(), right) if not (_small(left) or _small(right)):
                    return True
                case ast.Call(args=[low, high]) if _called(node) == "random":
                    least, most = constant_of(low), constant_of(high)
                    if not (type(least) is int and type(most) is int and 0 <= most - least < SMALL):
                        return True
                case ast.BinOp() if self._huge:
                    return True
                case ast.BoolOp() | ast.IfExp() | ast.Compare(ops=[_, _, *_]) if _rolls(node):
                    return True  # no fault, but what it reads decides which dice are thrown
        return False

    def _grows(self, node: ast.AST, is_text: bool) -> bool:
        """Whether, set again and again, a variable could soon pass a limit."""
        if not isinstance(node, ast.BinOp):
            return False
        varying = [any(self.reads(side)) for side in (node.left, node.right)]
        return all(varying) or (any(varying) and (is_text or isinstance(node.op, ast.Mult)))


def _called(call: ast.Call) -> str:
    return fold(call.func.id) if isinstance(call.func, ast.Name) else ""


def _rolls(tree: ast.AST) -> bool:
    return any(
        isinstance(n, ast.Call) and _called(n) in ("roll", "random", "table")
        for n in ast.walk(tree)
    )


def _small(node: ast.expr) -> bool:
    return isinstance(value := constant_of(node), int) and abs(value) <= SMALL


def _gauges(tree: ast.AST) -> Iterator[str]:
    """A search that tries each new value of these gets to the one combination in a million."""
    for node in () if _rolls(tree) else ast.walk(tree):
        if isinstance(node, ast.BoolOp):
            yield ast.unparse(node)
        elif isinstance(node, ast.Compare) and isinstance(node.left, ast.BinOp):
            yield ast.unparse(node.left)
