"""Warnings of a price that a player who cannot pay it is let off.

A purse is the hero's coin or XP, which stop at 0, or a variable that is plainly used like them.
"""

import ast
from collections import defaultdict
from collections.abc import Iterator
from functools import cache, cached_property
from math import inf

from attrs import Factory, define

from rules.names import fold
from rules.schema import Code, Flaw, KeyPath
from rules.sheet import Sheet
from solo.adventure.choices import Choice
from solo.adventure.manuscript import plain_path
from solo.adventure.model import Adventure
from solo.adventure.reach import distances, graph_of
from solo.authoring.warnings.possible import subject_of
from solo.graph.edges import Edge, Junction, Kind, id_of
from solo.script.parse import constant_of, parse_expression

_ON_PURPOSE = {"do", "enter", "success", "critical_success"}
_ON_THE_SHEET = {f"hero.{name}" for name in Sheet.SPENDABLE}
_MONEY = {"money", "cash", "coin", "coins", "gold", "silver", "pence", "pennies", "dollars"}

Owner = tuple[str, str]  # a scene and one of its choices, or "" for the scene itself; both folded


@define(eq=False)
class _Deal:
    """What one `do` or `enter` takes and gives. A purse goes by its `subject_of`."""

    path: KeyPath
    prices: list[tuple[ast.expr, ast.expr, KeyPath]] = Factory(list)  # each purse, and how much
    gains: set[str] = Factory(set)  # purses
    takes: list[tuple[str, KeyPath]] = Factory(list)  # items
    gives: bool = False


def unpaid(adventure: Adventure, edges: list[Edge]) -> Iterator[Flaw]:
    """A loss in a check's failure or in a cost is a penalty, and is not a price."""
    deals = _deals(adventure)
    purses = _Purses(adventure, edges, deals)
    for where, deal in deals.items():
        if not (deal.prices or deal.takes) or (owner := _owner(where)) is None:
            continue
        scene = adventure.scenes[deal.path[2]]
        if not {"choice", "next"}.isdisjoint(where[5:] if owner[1] else where[3:]):
            continue  # the choices around it may be its guard; the deep check can tell
        choice = scene.choice[deal.path[4]] if owner[1] else None
        keys = {key for key in where[5 if choice else 3 :] if isinstance(key, str)}
        if not (choice and keys == {"do"}) and not (deal.gives and keys <= _ON_PURPOSE):
            continue
        for purse, price, path in deal.prices:
            if purses.may_lack(subject_of(purse), price, owner, scene.id, choice):
                yield Flaw(Code.UNPAID, _for_less(purse, ast.unparse(price), choice), path)
        if choice and deal.gives and where[5:] == ("do",) and _can_repeat(choice):
            for item, path in deal.takes[:1]:
                message = (
                    f'This can be taken again when "{item}" is gone, and is then free. '
                    f"""Add needs = "has('{item}')"."""
                )
                yield Flaw(Code.UNPAID, message, path)


class _Purses:
    """Any test of a purse on the way to a price is trusted, unless it asks for too little."""

    def __init__(
        self, adventure: Adventure, edges: list[Edge], deals: dict[KeyPath, _Deal]
    ) -> None:
        self._adventure, self._edges, self._deals = adventure, edges, deals
        self._ways_in, self._least = cache(self._ways_in_for), cache(self._least_in)

    def may_lack(
        self, purse: str, price: ast.expr, owner: Owner, scene: str, choice: Choice | None
    ) -> bool:
        if not (purse in _ON_THE_SHEET or purse in self._own) or purse in self._read_by(price):
            return False
        amount = number if type(number := constant_of(price)) is int else None
        if asked := self._tests.get((owner, purse)):
            return amount is not None and 1 < asked < amount
        if choice and _can_repeat(choice):
            return amount is None or amount > 0
        untested, unearned = self._ways_in(purse)
        return scene in untested and scene in unearned and self._least(purse) < (amount or 1)

    @cached_property
    def _own(self) -> set[str]:
        """Variables that are named as money, or that some choice tests for just what it takes.

        Not one that the story lets fall below 0, or catches there, as it may a debt or health.
        """
        firsts = {fold(name): first for name, first in self._adventure.vars.items()}
        found = {name for name in firsts if not _MONEY.isdisjoint(name.split("_"))}
        for where, deal in self._deals.items():
            for purse, price, _ in deal.prices:
                if self._tests.get((_owner(where), subject_of(purse)), inf) == constant_of(price):
                    found.add(subject_of(purse))
        found = {name for name in found if type(first := firsts.get(name)) is int and first >= 0}
        conditions = {source for source, _, _ in self._adventure.manuscript.conditions}
        trees = map(parse_expression, conditions if found else ())
        clamped = {name for name, read in self._worked_from.items() if name in read}
        return found - clamped - {name for tree in trees for name in _caught_below_zero(tree)}

    @cached_property
    def _worked_from(self) -> dict[str, set[str]]:
        """What each variable is set from, as in `can_pay = hero.coin >= 5`. A step is left out."""
        found: dict[str, set[str]] = defaultdict(set)
        for statements in self._adventure.manuscript.statements.values():
            for node in statements:
                match node:
                    case ast.Assign([ast.Name(name)], value) if not _step(node):
                        found[fold(name)].update(map(subject_of, ast.walk(value)))
        return found

    def _read_by(self, tree: ast.expr) -> set[str]:
        read = set(map(subject_of, ast.walk(tree)))
        return read.union(*(self._worked_from.get(name, ()) for name in read)) - {""}

    @cached_property
    def _tests(self) -> dict[tuple[Owner | None, str], float]:
        """The most of each purse that the conditions of a scene or a choice could ask for."""
        tests: dict[tuple[Owner | None, str], float] = {}
        asked = cache(lambda source: list(self._asked(source)))
        for source, path, _ in self._adventure.manuscript.conditions:
            where = plain_path(path)
            if where[-1] in ("if", "needs") and (owner := _owner(where)):
                for purse, amount in asked(source):
                    tests[owner, purse] = max(tests.get((owner, purse), 0), amount)
        return tests

    def _asked(self, source: str) -> Iterator[tuple[str, float]]:
        """All that a condition reads, and how much it asks for: no limit, if that is unclear."""
        tree = parse_expression(source)
        parts = tree.values if isinstance(tree, ast.BoolOp) and type(tree.op) is ast.And else [tree]
        for part in parts:
            asked = dict.fromkeys(self._read_by(part), inf)
            match part:
                case ast.Compare(left, [ast.GtE() | ast.Gt() as op], [ast.Constant(int(least))]):
                    asked[subject_of(left)] = least + isinstance(op, ast.Gt)
            yield from asked.items()

    def _ways_in_for(self, purse: str) -> tuple[set[str], set[str]]:
        """The scenes that are entered with no test just before, and before anything is earned."""
        earners = {_owner(at) for at, deal in self._deals.items() if purse in deal.gains}
        start, owners = self._adventure.header.start, {e: _owner_of(e) for e in self._edges}
        untested = {e.target for e in self._edges if not self._tests.get((owners[e], purse))}
        poor = graph_of(
            (edge.source, edge.target)
            for edge, owner in owners.items()
            if owner not in earners and (owner[0], "") not in earners
        )
        included = {
            e.target for e in self._edges if e.kind is Kind.INCLUDE and e.source != id_of(e.target)
        }
        reached = {id_of(n) for n in distances(poor, [start]) if n in included or n == id_of(n)}
        return (
            {start, *untested, *map(id_of, included)},
            {name for name in reached if (fold(name), "") not in earners},
        )

    def _least_in(self, purse: str) -> int:
        """At the start of a game."""
        adventure, field = self._adventure, purse.removeprefix("hero.")
        if purse not in _ON_THE_SHEET:
            return int(adventure.vars[adventure.scope.kinds["variable"][purse]])
        sheets = (
            adventure.ruleset.new_sheet(adventure.rulebook, h) for h in adventure.heroes.values()
        )
        return min((int(getattr(sheet, field)) for sheet in sheets), default=0)


def _can_repeat(choice: Choice) -> bool:
    stays = not (choice.then or choice.rolls) and (
        not choice.way or choice.goto == choice.origin[2]
    )
    return stays and not (choice.once or choice.if_ or choice.needs)


def _for_less(purse: ast.expr, price: str, choice: Choice | None) -> str:
    if (written := subject_of(purse)) in _ON_THE_SHEET:
        name = written.removeprefix("hero.")
        fault = f"A hero with less than {price} {name} gets this anyway, since {name} stops at 0."
    else:
        written = ast.unparse(purse)
        fault = f"If {written} is less than {price}, this happens anyway, and it goes below 0."
    where = "" if choice else " to the choice that leads here"
    return (
        f'{fault} Add needs = "{written} >= {price}"{where}, '
        f"or take what there is with min({price}, {written})."
    )


def _owner(where: KeyPath) -> Owner | None:
    if where[1] != "scene":
        return None
    return where[2], where[4] if where[3] == "choice" else ""


def _owner_of(edge: Edge) -> Owner:
    """A draw belongs to the scene that is drawn, whose `if` decides it."""
    node = edge.target if edge.source.startswith(Junction.TAG) else edge.source
    return fold(id_of(node)), fold(edge.choice.id) if edge.choice else ""


def _deals(adventure: Adventure) -> dict[KeyPath, _Deal]:
    deals: dict[KeyPath, _Deal] = {}
    for source, path in adventure.manuscript.effects:
        where = plain_path(path[:-1] if isinstance(path[-1], int) else path)
        for node in adventure.manuscript.statements[source]:
            _note(deals.setdefault(where, _Deal(path)), node, path)
    return deals


def _note(deal: _Deal, node: ast.stmt, path: KeyPath) -> None:
    match node:
        case ast.AugAssign(target) | ast.Assign([target]):
            if (step := _step(node)) and isinstance(step.op, ast.Sub):
                deal.prices.append((target, step.right, path))
            else:
                deal.gains.add(subject_of(target))
                deal.gives |= isinstance(target, ast.Attribute)
        case ast.Expr(value=ast.Call(func=ast.Name(id=name), args=[ast.Constant(value=thing), *_])):
            deal.gives |= fold(name) in ("give", "join")
            if fold(name) == "take":
                deal.takes.append((str(thing), path))


def _step(node: ast.stmt) -> ast.BinOp | None:
    """The `x - 1` of `x -= 1` or of `x = x - 1`."""
    match node:
        case ast.AugAssign(target, op, value):
            return ast.BinOp(target, op, value)
        case ast.Assign([target], ast.BinOp(left) as value):
            return value if subject_of(left) == subject_of(target) else None
    return None


def _caught_below_zero(tree: ast.expr) -> Iterator[str]:
    for node in ast.walk(tree):
        match node:
            case ast.Compare(left, [op], [right]) if type(mark := constant_of(right)) is int:
                if mark < {ast.Lt: 2, ast.LtE: 1}.get(type(op), 0):
                    yield subject_of(left)
