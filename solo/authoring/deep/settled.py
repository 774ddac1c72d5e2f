"""States whose fate is settled: an ending must come, or every way to one is shut for good."""

import ast
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import product
from math import prod

from attrs import Factory, define

from rules.dice import Dice
from rules.prompts import FAULTS
from solo.adventure.choices import Choice
from solo.adventure.reach import depth_first
from solo.adventure.scenes import Scene
from solo.adventure.ways import Move
from solo.authoring.deep.facts import ON_THE_SHEET, WINDFALL, Fact, Kind
from solo.authoring.deep.outline import (
    ANYWHERE,
    AT,
    END,
    Guard,
    Outline,
    Part,
    always_leaves,
    standing,
)
from solo.authoring.deep.scripts import Read
from solo.graph.edges import Junction
from solo.script.parse import parse_expression
from solo.script.scope import Flaws
from solo.story.state import State

MOST_SUPPOSED = 200  # combinations of values that one condition is tried with


class Foregone:
    """Where no loop, no possible fault and no scene without a way on lies ahead."""

    def __init__(self, outline: Outline) -> None:
        self._outline = outline
        self._safe: set[str] = set()
        self._returns: set[str] = set()  # of those, the ones that are safe only inside a call
        adventure = outline.adventure
        diverts = any(clock.stake and clock.full for clock in adventure.clocks.values())
        if not (adventure.header.always or diverts or outline.nodes[ANYWHERE].risks):
            # A node comes after all that it leads to, but for a way back round, which is unsafe.
            for name in depth_first(outline.graph, outline.nodes, set()):
                self._judge(name)

    def holds(self, nodes: Sequence[str]) -> bool:
        """For a state that is `standing` at these."""
        return self._safe.issuperset(nodes) and nodes[0] not in self._returns

    def _judge(self, name: str) -> None:
        parts = list(self._outline.nodes[name].all())
        leads = [lead for part in parts for lead in part.leads]
        onward, scenes = self._outline.graph[name], self._outline.adventure.scenes
        if any(part.risks for part in parts) or not self._safe.issuperset(onward):
            return
        if name.startswith(AT) and not self._has_way_on(scenes[name.removeprefix(AT)]):
            return
        moves = {move for move, target in leads if target in self._returns or move is Move.RETURN}
        if Move.LEAVE not in moves:
            self._safe.add(name)
            if moves & {Move.GOTO, Move.RETURN}:
                self._returns.add(name)

    def _has_way_on(self, scene: Scene) -> bool:
        """A choice that always leaves is always open, or one of two such is."""
        if not scene.choice and not scene.include:
            return scene.else_ is not None and always_leaves(scene.else_)
        terms = [
            {guard.whole for guard in part.guards}
            for part in self._outline.nodes[Junction.MENU + scene.id].within
            if isinstance(choice := part.trial, Choice)
            and always_leaves(choice)
            and not (choice.check and choice.check.gate)
        ]
        single = {_polarity(whole) for each in terms if len(each) == 1 for whole in each if whole}
        return not all(terms) or any((test, not wanted) in single for test, wanted in single)


def _polarity(source: str) -> tuple[str, bool]:
    """A condition less any `not` before it, and whether that must be true."""
    node, wanted = parse_expression(source), True
    while isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.Not):
        node, wanted = node.operand, not wanted
    return ast.unparse(node), wanted


@define(eq=False)
class Reach:
    """All that could be played from a state, with some ways barred."""

    nodes: set[str] = Factory(set)
    changes: set[Fact] = Factory(set)
    sets: dict[Fact, set[int | str]] = Factory(lambda: defaultdict(set))
    steps: set[tuple[Fact, bool]] = Factory(set)  # and whether upward
    barred: list[tuple[Guard, Part]] = Factory(list)


def reach(outline: Outline, starts: Iterable[str], bars: Callable[[Guard, Reach], bool]) -> Reach:
    """`bars` is asked again whenever more has been reached, until it lets nothing more by."""
    found = Reach(nodes={*starts})
    waiting = [outline.nodes[name] for name in (ANYWHERE, *sorted(found.nodes))]
    while True:
        found.barred, tried = [], len(waiting)
        for part in waiting:  # which grows
            if guard := next((each for each in part.guards if bars(each, found)), None):
                found.barred.append((guard, part))
                continue
            for uses in part.uses:
                found.changes |= uses.changes
                found.steps |= {(fact, by > 0) for fact, by in uses.steps}
                for fact, value in uses.sets:
                    found.sets[fact].add(value)
            waiting += part.within
            for _, name in part.leads:
                if name and name not in found.nodes:
                    found.nodes.add(name)
                    waiting.append(outline.nodes[name])
        if len(found.barred) == len(waiting) == tried:
            return found
        waiting = [part for _, part in found.barred]


def fails(outline: Outline, guard: Guard, state: State) -> bool:
    try:
        return bool(outline.scripts.compiled(guard.source, bool)(state)) is not guard.wanted
    except (Flaws, *FAULTS):  # a piece, written out again, may be over a limit
        return False


def shut_for_good(outline: Outline, state: State) -> Reach | None:
    """If each way to an ending has a condition that nothing within reach can make true."""

    def bars(guard: Guard, found: Reach) -> bool:
        if not fails(outline, guard, state):
            return False
        facts = list({read.fact for read in guard.reads})
        ranges = [_could_be(fact, guard.reads, state, found) for fact in facts]
        if not all(ranges) or prod(map(len, ranges)) > MOST_SUPPOSED:
            return False
        supposed = state.fork(Dice(0))
        for values in product(*ranges):
            for fact, value in zip(facts, values, strict=True):
                fact.suppose(supposed, value)
            if not fails(outline, guard, supposed):
                return False
        return True

    found = reach(outline, standing(state), bars)
    return None if END in found.nodes else found


def _could_be(fact: Fact, reads: Iterable[Read], state: State, found: Reach) -> set[int | str]:
    """A value of each sort that these reads tell apart and that a fact could take, if known."""
    unknown = fact.kind in ON_THE_SHEET and WINDFALL in found.changes
    if unknown or fact.kind is Kind.SHEET or fact in found.changes:
        return set()
    values = {fact.value(state), *found.sets.get(fact, ())}
    rises, falls = (fact, True) in found.steps, (fact, False) in found.steps
    is_goods = fact.kind in (Kind.ITEM, Kind.COIN)  # which any bargain may take, down to none
    if is_goods:
        falls, values = any(values), {*values, 0}
    marks = [read.against for read in reads if read.fact == fact]
    if not rises and not falls:
        return values
    if None in marks:
        return set()
    numbers = [value for value in values if isinstance(value, int)]
    near = {mark + by for mark in marks if isinstance(mark, int) for by in (-1, 0, 1)}
    below, above = falls and not is_goods, rises
    return values | {
        n for n in near if (below or n >= min(numbers)) and (above or n <= max(numbers))
    }
