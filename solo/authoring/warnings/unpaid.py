"""Warnings of a price that a hero who cannot pay it is let off, since a purse stops at 0."""

import ast
from collections.abc import Iterator
from contextlib import suppress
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
from solo.graph.edges import Edge, Junction, Kind, id_of
from solo.script.parse import parse_effects, parse_expression
from solo.script.scope import Flaws

_ON_PURPOSE = {"do", "enter", "success", "critical_success"}

Owner = tuple[str, str]  # a scene and one of its choices, or "" for the scene itself; both folded


@define(eq=False)
class _Deal:
    """What one `do` or `enter` takes and gives."""

    path: KeyPath
    prices: list[tuple[str, ast.expr, KeyPath]] = Factory(list)  # coin or xp, and how much
    gains: set[str] = Factory(set)  # coin or xp
    takes: list[tuple[str, KeyPath]] = Factory(list)  # items
    gives: bool = False


def unpaid(adventure: Adventure, edges: list[Edge]) -> Iterator[Flaw]:
    """A loss in a check's failure or in a cost is a penalty, and is not a price."""
    deals = _deals(adventure)
    purses = {name: _Purse(adventure, edges, deals, name) for name in Sheet.SPENDABLE}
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
        for name, price, path in deal.prices:
            if purses[name].may_lack(price, owner, scene.id, choice):
                yield Flaw(Code.UNPAID, _for_less(name, ast.unparse(price), choice), path)
        if choice and deal.gives and where[5:] == ("do",) and _can_repeat(choice):
            for item, path in deal.takes[:1]:
                message = (
                    f'This can be taken again when "{item}" is gone, and is then free. '
                    f"""Add needs = "has('{item}')"."""
                )
                yield Flaw(Code.UNPAID, message, path)


class _Purse:
    """The hero's coin, or XP. Any test of it on the way to a price is trusted, unless too low."""

    def __init__(
        self, adventure: Adventure, edges: list[Edge], deals: dict[KeyPath, _Deal], name: str
    ) -> None:
        self._adventure, self._edges, self._deals, self._name = adventure, edges, deals, name

    def may_lack(self, price: ast.expr, owner: Owner, scene: str, choice: Choice | None) -> bool:
        if _mentions(price, self._name):
            return False
        amount = _number(price)
        if owner in self._tests:
            return amount is not None and 1 < self._tests[owner] < amount
        if choice and _can_repeat(choice):
            return amount != 0
        untested, unearned = self._ways_in
        return scene in untested and scene in unearned and self._least < (amount or 1)

    @cached_property
    def _tests(self) -> dict[Owner, float]:
        """The most that the conditions of a scene or a choice could ask for."""
        tests: dict[Owner, float] = {}
        asked = cache(lambda source: _asked(source, self._name))
        for source, path, _ in self._adventure.manuscript.conditions:
            where = plain_path(path)
            if where[-1] in ("if", "needs") and (owner := _owner(where)) and asked(source):
                tests[owner] = max(tests.get(owner, 0), asked(source))
        return tests

    @cached_property
    def _ways_in(self) -> tuple[set[str], set[str]]:
        """The scenes that are entered with no test just before, and before anything is earned."""
        earners = {_owner(at) for at, deal in self._deals.items() if self._name in deal.gains}
        start, owners = self._adventure.header.start, {e: _owner_of(e) for e in self._edges}
        untested = {start, *(e.target for e in self._edges if owners[e] not in self._tests)}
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
            untested | set(map(id_of, included)),
            {name for name in reached if (fold(name), "") not in earners},
        )

    @cached_property
    def _least(self) -> int:
        adventure = self._adventure
        sheets = (
            adventure.ruleset.new_sheet(adventure.rulebook, h) for h in adventure.heroes.values()
        )
        return min((int(getattr(sheet, self._name)) for sheet in sheets), default=0)


def _can_repeat(choice: Choice) -> bool:
    stays = not (choice.then or choice.rolls) and (
        not choice.way or choice.goto == choice.origin[2]
    )
    return stays and not (choice.once or choice.if_ or choice.needs)


def _for_less(name: str, price: str, choice: Choice | None) -> str:
    where = "" if choice else " to the choice that leads here"
    return (
        f"A hero with less than {price} {name} gets this anyway, since {name} stops at 0. "
        f'Add needs = "hero.{name} >= {price}"{where}, '
        f"or take what there is with min({price}, hero.{name})."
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
    statements = cache(_statements)
    for source, path in adventure.manuscript.effects:
        for node in statements(source):
            where = plain_path(path[:-1] if isinstance(path[-1], int) else path)
            _note(deals.setdefault(where, _Deal(path)), node, path)
    return deals


def _statements(source: str) -> list[ast.stmt]:
    """Those that do more than set a variable."""
    found: list[ast.stmt] = []
    for line in source.split("\n"):
        if "." in line or "(" in line:
            with suppress(Flaws):
                found += parse_effects(line)
    return found


def _note(deal: _Deal, node: ast.stmt, path: KeyPath) -> None:
    match node:
        case (
            ast.AugAssign(target=ast.Attribute(attr=name), op=ast.Sub(), value=price)
            | ast.Assign(
                targets=[ast.Attribute(attr=name)],
                value=ast.BinOp(left=ast.Attribute(), op=ast.Sub(), right=price),
            )
        ):
            if fold(name) in Sheet.SPENDABLE:
                deal.prices.append((fold(name), price, path))
        case (
            ast.AugAssign(target=ast.Attribute(attr=name))
            | ast.Assign(targets=[ast.Attribute(attr=name)])
        ):
            deal.gains.add(fold(name))
            deal.gives = True
        case ast.Expr(value=ast.Call(func=ast.Name(id=name), args=[ast.Constant(value=thing), *_])):
            deal.gives |= fold(name) in ("give", "join")
            if fold(name) == "take":
                deal.takes.append((str(thing), path))


def _asked(source: str, name: str) -> float:
    """How much a condition asks for: 0 if it has no word of it, and no limit if that is unclear."""
    tree, asked = parse_expression(source), 0.0
    parts = tree.values if isinstance(tree, ast.BoolOp) and type(tree.op) is ast.And else [tree]
    for part in parts:
        match part:
            case _ if not _mentions(part, name):
                pass
            case ast.Compare(
                left=ast.Attribute(),
                ops=[ast.GtE() | ast.Gt() as op],
                comparators=[ast.Constant(value=int(least))],
            ):
                asked = max(asked, least + isinstance(op, ast.Gt))
            case _:
                return inf
    return asked


def _mentions(tree: ast.expr, name: str) -> bool:
    return any(isinstance(n, ast.Attribute) and fold(n.attr) == name for n in ast.walk(tree))


def _number(node: ast.expr) -> int | None:
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, int) else None
