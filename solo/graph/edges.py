"""Every way from one scene to another. Conditions are ignored, so no possible way is left out.

What many scenes share is a node of its own, a junction: a tag that is drawn on, the choices of a
scene that is included, a clock, a shared cost. So the graph is never larger than the files.
"""

from collections.abc import Iterable, Iterator
from enum import StrEnum
from itertools import chain
from typing import NamedTuple

from rules.names import fold
from solo.adventure.choices import Choice, Outcome, Route, Trial
from solo.adventure.model import Adventure
from solo.adventure.reach import Graph, distances, graph_of, reversed_graph
from solo.adventure.scenes import Scene, shared_menus
from solo.adventure.ways import Draw, Move
from solo.script.effects import Effects


class Junction(StrEnum):
    """How the name of such a node begins. No id of a scene begins with a slash."""

    TAG = "/tag/"
    MENU = "/menu/"
    CLOCK = "/clock/"
    COST = "/cost/"


STAKES = "/stakes/"  # leads to every clock that a bargain may tick
RETURNED = "/return/"  # stands for whichever scene made the call
OUT = "/taken out/"  # the end of a game that has no scene for that


class Kind(StrEnum):
    GOTO = "goto"
    CALL = "call"
    FLASHBACK = "flashback"
    HARM = "harm"
    CLOCK = "clock"
    STAKE = "stake"
    COST = "cost"  # to a shared cost
    DRAW = "draw"  # from a tag
    INCLUDE = "include"


CALLS = (Kind.CALL, Kind.FLASHBACK)  # which wait for a return
_SHARED = (Kind.INCLUDE, Kind.COST)
_KINDS = {Move.CALL: Kind.CALL, Move.FLASHBACK: Kind.FLASHBACK}


class Edge(NamedTuple):
    source: str
    target: str
    choice: Choice | None = None
    result: str = ""  # the check's or fight's outcome, a cost, or a clock
    kind: Kind = Kind.GOTO
    move: Move | None = None  # None where no destination was written
    branched: bool = False  # it is in a `then`, or behind further choices
    within: tuple[Choice, ...] = ()  # those further choices


def is_scene(node: str) -> bool:
    return not node.startswith("/")


def id_of(node: str) -> str:
    """The id of the scene, tag, clock or cost that a node stands for."""
    return node if is_scene(node) else node.split("/", 2)[2]


def edges_of(adventure: Adventure) -> list[Edge]:
    menus, edges = shared_menus(adventure.scenes), list[Edge]()
    for name, scene in adventure.scenes.items():
        edges += _from_scene(adventure, scene, Junction.MENU + name if name in menus else name)
    met = {RETURNED, OUT}
    for edge in edges:  # which grows
        if not is_scene(edge.target) and edge.target not in met:
            met.add(edge.target)
            edges += _from_junction(adventure, edge.target)
    # Most clocks and costs lead nowhere.
    idle = {node for node in met if node.startswith((Junction.CLOCK, Junction.COST, STAKES))}
    back = graph_of((edge.target, edge.source) for edge in edges if edge.source in idle)
    idle -= distances(back, back.keys() - idle).keys()
    return [edge for edge in edges if edge.target not in idle]


def successors(edges: Iterable[Edge]) -> dict[str, list[str]]:
    edges = list(edges)
    onward = graph_of((edge.source, edge.target) for edge in edges)
    callers = [edge.source for edge in edges if edge.kind in CALLS]
    onward[RETURNED] = list(sharing(edges, callers))
    return onward


def sharing(edges: Iterable[Edge], nodes: Iterable[str]) -> dict[str, int]:
    """These nodes, and all that have one of them as a menu or a cost of their own."""
    shared = (edge for edge in edges if edge.kind in _SHARED)
    return distances(graph_of((edge.target, edge.source) for edge in shared), nodes)


def traps(adventure: Adventure, onward: Graph) -> set[str]:
    """The nodes from which no ending can be reached."""
    endings = [name for name, scene in adventure.scenes.items() if scene.ending]
    free = distances(reversed_graph(onward), [*endings, OUT])
    return {*adventure.scenes, *onward} - free.keys() - {RETURNED}


def trials(adventure: Adventure) -> Iterator[Trial]:
    """Every scene, choice and action in a fight."""
    scenes = ((scene, *scene.choice.values()) for scene in adventure.scenes.values())
    rounds = (each.route.choice.values() for each in adventure.rounds.values())
    for trial in chain(*scenes, *rounds):
        yield trial
        if trial.action:
            yield from trial.action.values()


def _from_scene(adventure: Adventure, scene: Scene, menu: str) -> Iterator[Edge]:
    """`menu` is the node that its choices leave from."""
    walk = _Walk(adventure, scene.id)
    yield from walk.effects(scene.enter)
    yield from walk.trial(scene)
    if scene.else_:
        yield from walk.route(scene.else_, "else")
    if scene.next:
        yield from walk.route(scene.next, "next", branched=True)
    if menu != scene.id:
        yield Edge(scene.id, menu, kind=Kind.INCLUDE)
    for choice in scene.choice.values():
        walk = _Walk(adventure, menu, choice)
        yield from walk.effects(choice.do)
        yield from walk.trial(choice)
    for name in scene.include:
        yield Edge(menu, Junction.MENU + name, kind=Kind.INCLUDE)


def _from_junction(adventure: Adventure, node: str) -> Iterator[Edge]:
    name = id_of(node)
    if node == STAKES:
        staked = (name for name, clock in adventure.clocks.items() if clock.stake)
        yield from (Edge(node, Junction.CLOCK + name, kind=Kind.STAKE) for name in staked)
    elif node.startswith(Junction.TAG):
        yield from (Edge(node, scene.id, kind=Kind.DRAW) for scene in adventure.tagged[name])
    elif node.startswith(Junction.COST):
        yield from _Walk(adventure, node).route(adventure.costs[name], "cost")
    elif node.startswith(Junction.CLOCK) and (full := adventure.clocks[name].full):
        yield from _Walk(adventure, node, kind=Kind.CLOCK).route(full, name)


class _Walk(NamedTuple):
    adventure: Adventure
    source: str
    choice: Choice | None = None
    kind: Kind | None = None

    def trial(self, trial: Trial) -> Iterator[Edge]:
        yield from self.route(trial, "")
        if not trial.rolls:
            return
        for result, outcome in trial.results.items():
            yield from self.route(outcome, result)
        for action in trial.action.values():
            for edge in (*self.effects(action.do), *self.trial(action)):
                yield edge._replace(result=f"action {action.id}", branched=True)
        for cost in trial.cost.values():
            yield from self.route(cost, "cost")
        for name in trial.costs:
            yield Edge(self.source, Junction.COST + name, self.choice, "cost", Kind.COST)
        for prepared in trial.prepared.values():
            yield from self.effects(prepared.do, "prepared")
        if trial.counter and self.adventure.clocks:
            yield Edge(self.source, STAKES, self.choice, "cost", Kind.STAKE)

    def route(self, route: Route, result: str, *, branched: bool = False) -> Iterator[Edge]:
        if isinstance(route, Outcome):
            yield from self.effects(route.do, result)
        for branch in route.then:
            yield from self.route(branch, result, branched=True)
        if route.way and route.way.move is Move.OFFER:
            for edge in self._round(route):
                yield edge._replace(result=result or edge.result, branched=True)
        elif way := route.way:
            kind = self.kind or _KINDS.get(way.move, Kind.GOTO)
            for target in [RETURNED] if way.move is Move.RETURN else _targets(way.scene):
                yield Edge(self.source, target, self.choice, result, kind, way.move, branched)

    def _round(self, route: Route) -> Iterator[Edge]:
        for choice in route.choice.values():
            for edge in (*self.effects(choice.do), *self.trial(choice)):
                yield edge._replace(within=(choice, *edge.within))
        for outcome in filter(None, [route.else_, route.next]):
            yield from self.route(outcome, "")

    def effects(self, effects: Effects | None, result: str = "") -> Iterator[Edge]:
        for function, thing in effects.calls if effects else ():
            if function == "tick" and thing:
                yield Edge(self.source, Junction.CLOCK + thing, self.choice, result, Kind.CLOCK)
            elif self._harms(function, thing):
                target = self.adventure.header.taken_out or OUT
                yield Edge(self.source, target, self.choice, result, Kind.HARM)

    def _harms(self, function: str, thing: str) -> bool:
        if function == "inflict" and thing:
            return bool(self.adventure.rulebook.conditions[thing].takes_out)
        return not thing and self.adventure.scope.functions[function].harms


def _targets(target: str | Draw) -> list[str]:
    if isinstance(target, str):
        return [target]
    return [Junction.TAG + fold(target.draw), *filter(None, [target.else_])]
