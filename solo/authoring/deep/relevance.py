"""Telling states apart only by what can still matter. Two with one key have the same futures."""

import ast
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Collection, Hashable, Iterator
from contextlib import suppress
from functools import cache
from hashlib import blake2b
from operator import attrgetter

import attrs
from attrs import Factory, define, frozen

from rules.prompts import FAULTS
from rules.spelling import comparable
from solo.adventure.reach import gathered
from solo.authoring.deep.facts import COIN, ON_THE_SHEET, SHEET, Fact, Kind
from solo.authoring.deep.outline import ANYWHERE, Outline, standing
from solo.authoring.deep.scripts import Read, Uses
from solo.authoring.deep.settled import Foregone
from solo.script.parse import parse_expression
from solo.script.runtime import Compiled
from solo.script.scope import Flaws
from solo.story.state import State

DULL = 4  # a story has many more counts and items than variables, and less hangs on each
# Parts of a sheet that are only ever shown, or that are followed one by one.
_APART = ("costs", "costs_told", "flashbacks", "facts")
_IN_PLACE = {(Read(fact), fact) for fact in (SHEET, COIN)}  # read only in order to change it


@define(eq=False)
class Scale:
    """How finely the adventure tells the values of one fact apart."""

    exact: bool = False
    numbers: list[int] = Factory(list)  # that it is compared with, in order
    texts: dict[str, str] = Factory(dict)  # likewise, by their comparable form
    moduli: list[int] = Factory(list)
    rises: bool = False  # by steps, so that each value short of the last mark is its own
    falls: bool = False

    def add(self, read: Read) -> None:
        if read.modulo:
            self.moduli.append(read.modulo)
        elif isinstance(read.against, str):
            self.texts.setdefault(comparable(read.against), read.against)
        elif read.against is None:
            self.exact = True
        elif read.against not in self.numbers:
            self.numbers = sorted([*self.numbers, read.against])

    def grade(self, value: int | str) -> Hashable:
        if self.exact:
            return value
        if isinstance(value, str):
            return self.texts.get(comparable(value))
        if not (marks := self.numbers):
            level = 0
        elif self.rises or self.falls:
            level = value if self.falls else min(value, marks[-1] + 1)
            level = level if self.rises else max(value, marks[0] - 1)
        else:
            level = bisect_left(marks, value) + bisect_right(marks, value)
        return (level, *[value % modulo for modulo in self.moduli]) if self.moduli else level


@frozen(eq=False)
class Ahead:
    """What matters at one place in the story."""

    bits: int = 0  # of every fact and gauge
    facts: tuple[tuple[Fact, Scale], ...] = ()  # but for counts, which may be thousands
    gauges: tuple[str, ...] = ()
    sheet: bool = False
    foregone: bool = False


class Relevance:
    def __init__(self, outline: Outline) -> None:
        self._outline, self._foregone = outline, Foregone(outline)
        adventure = outline.adventure
        self._staked = [Fact(Kind.CLOCK, k) for k, clock in adventure.clocks.items() if clock.stake]
        self.scales: dict[Fact, Scale] = defaultdict(Scale)
        self._bits: dict[Fact | str, int] = {}  # of each fact and gauge
        self._marks = gathered(self._graph(), self._marks_by_node())
        self._counts = {
            fact.name: (self._bits[fact], scale)
            for fact, scale in self.scales.items()
            if fact.kind is Kind.COUNT
        }
        self._others = [
            (thing, bit)
            for thing, bit in self._bits.items()
            if isinstance(thing, str) or thing.kind is not Kind.COUNT
        ]
        fields = attrs.fields(adventure.ruleset.declares.sheet)
        self._sheet = attrgetter(*[field.name for field in fields if field.name not in _APART])
        self._ahead, self._gauge = cache(self._ahead_of), cache(self._compile_gauge)

    def ahead(self, state: State) -> Ahead:
        return self._ahead(standing(state))

    def key(self, state: State) -> bytes:
        ahead = self.ahead(state)
        calls = [(sorted(call.spent), call.flashback, call.answered) for call in state.calls]
        place = standing(state), calls, () if ahead.foregone else sorted(state.spent)
        grades = [scale.grade(fact.value(state)) for fact, scale in ahead.facts]
        grades += sorted(self._graded_counts(state, ahead))
        sheet = ahead.sheet and self._sheet(state.hero)
        return blake2b(repr((place, grades, sheet)).encode(), digest_size=16).digest()

    def features(self, state: State) -> Iterator[tuple[Hashable, Hashable, int]]:
        """Things about a state, each with its value and with how dull a new value of it is."""
        ahead = self.ahead(state)
        yield "/hero", state.hero_id, DULL
        yield "/spent", len(state.spent), 1
        for fact, scale in ahead.facts:
            yield fact, scale.grade(fact.value(state)), 1 if fact.kind is Kind.VARIABLE else DULL
        for name, grade in self._graded_counts(state, ahead):
            yield name, grade, DULL
        for gauge in ahead.gauges:
            with suppress(Flaws, *FAULTS):
                values = [term(state) for term in self._gauge(gauge)]
                yield gauge, sum(values) if len(values) > 1 else values[0], 1

    def _graded_counts(self, state: State, ahead: Ahead) -> Iterator[tuple[str, Hashable]]:
        """Those that matter, and that are not as good as zero."""
        for name in self._counts.keys() & state.counts.keys():
            bit, scale = self._counts[name]
            if bit & ahead.bits and (grade := scale.grade(state.counts[name])) != scale.grade(0):
                yield name, grade

    def _graph(self) -> dict[str, list[str]]:
        graph = self._outline.graph
        if fallen := self._outline.adventure.header.taken_out:  # any rule may send one there
            return graph | {ANYWHERE: [*graph[ANYWHERE], fallen]}
        return graph

    def _marks_by_node(self) -> dict[str, int]:
        """Fill in the scales, and give the bits of what each node reads."""
        by_node = {
            name: [uses for part in node.all() for uses in part.uses]
            for name, node in self._outline.nodes.items()
        }
        every = {uses for own in by_node.values() for uses in own}
        mattering = _mattering(every)
        marks: dict[str, int] = defaultdict(int)
        for name, own in by_node.items():
            for uses in own:
                fed = {read for read, to in uses.feeds - _IN_PLACE if to in mattering}
                for read in sorted(uses.reads | fed, key=str):
                    self.scales[read.fact].add(read)
                    marks[name] |= self._bit(read.fact)
                for gauge in sorted(uses.gauges):
                    marks[name] |= self._bit(gauge)
        for fact, step in {step for uses in every for step in uses.steps}:
            if scale := self.scales.get(fact):
                scale.rises |= step > 0
                scale.falls |= step < 0
        for fact, scale in self.scales.items():
            scale.exact |= fact.kind not in (Kind.COUNT, Kind.VARIABLE)
        return marks

    def _bit(self, thing: Fact | str) -> int:
        return self._bits.setdefault(thing, 1 << len(self._bits))

    def _ahead_of(self, nodes: tuple[str, ...]) -> Ahead:
        if self._foregone.holds(nodes):
            return Ahead(foregone=True)
        bits = self._marks[ANYWHERE]
        for name in nodes:
            bits |= self._marks[name]
        found = [thing for thing, bit in self._others if bits & bit]
        facts = [each for each in found if isinstance(each, Fact)]
        sheet = any(fact.kind in ON_THE_SHEET or fact in self._staked for fact in facts)
        facts += [fact for fact in self._staked if sheet and fact not in facts]
        graded = [
            (fact, Scale(exact=True) if fact in self._staked else self.scales[fact])
            for fact in facts
            if fact.kind not in (Kind.SHEET, Kind.TABLE)
        ]
        gauges = tuple(each for each in found if isinstance(each, str))
        return Ahead(bits, tuple(graded), gauges, sheet)

    def _compile_gauge(self, source: str) -> list[Compiled]:
        node, compiled = parse_expression(source), self._outline.scripts.compiled
        if isinstance(node, ast.BoolOp):
            return [compiled(ast.unparse(piece), bool) for piece in node.values]
        return [compiled(source, None)]


def _mattering(every: Collection[Uses]) -> set[Fact]:
    """The facts that decide anything, and those that they are worked out from."""
    found = {SHEET, COIN, *(read.fact for uses in every for read in uses.reads)}
    feeds = {(read.fact, to) for uses in every for read, to in uses.feeds}
    while more := {fact for fact, to in feeds if to in found} - found:
        found |= more
    return found
