"""Warnings of where a player is left stranded: with no choice left, or in a call with no end."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator

from rules.schema import Code
from solo.adventure.links import included
from solo.adventure.model import Adventure
from solo.adventure.problems import Finding
from solo.adventure.reach import distances, gathered, graph_of, reversed_graph
from solo.adventure.routes import Move
from solo.adventure.scenes import Choice, Scene
from solo.graph.edges import (
    CALLS,
    RESULTS,
    RETURNED,
    Edge,
    Junction,
    Kind,
    id_of,
    is_scene,
    successors,
    traps,
)

_NOWHERE, _ANYWHERE = 0, -1  # as sets of scenes, with a bit for each


def used_up(adventure: Adventure, edges: list[Edge], among: Collection[str]) -> Iterator[Finding]:
    """Whatever might lead away, such as a condition or a clock, is trusted to."""
    scenes, ways = adventure.scenes, _Ways(adventure, edges)
    includes = {name: scene.include for name, scene in scenes.items() if scene.include}
    includers = reversed_graph(includes)
    lasting = distances(
        includers, [n for n in scenes if not all(map(ways.runs_out, scenes[n].choice.values()))]
    )
    hubs = [
        name
        for name in distances(includers, [name for name in scenes if scenes[name].choice])
        if name in among and not (name in lasting or scenes[name].else_ or name in ways.moves_on)
    ]
    back_to = gathered(ways.repeatable(), {name: 1 << n for n, name in enumerate(hubs)})
    escapes: dict[str, int] = defaultdict(int)  # the hubs that its choices may leave for good
    for name in distances(includes, hubs):
        for choice in scenes[name].choice.values():
            leads = _ANYWHERE if ways.is_spent_here(choice) else _NOWHERE
            for edge in ways.certain(choice):
                leads |= back_to[edge.target]
            escapes[name] |= ~leads
    escapes = gathered(includes, escapes)
    for number, name in enumerate(hubs):
        if not escapes[name] >> number & 1:
            yield Finding(Code.TRAP, _used_up(adventure, scenes[name]), scenes[name].origin)


class _Ways:
    """Where a player can be sure to go by choosing to, whatever the variables hold."""

    def __init__(self, adventure: Adventure, edges: list[Edge]) -> None:
        self._adventure, self._edges = adventure, edges
        # A call from which no ending can be reached, but for its return, can only come back.
        comes_back = traps(adventure, successors(e for e in edges if e.target != RETURNED))
        self.moves_on = {e.source for e in edges if not e.choice and e.kind is not Kind.INCLUDE}
        self._leaving: dict[Choice, list[Edge]] = defaultdict(list)
        for edge in edges:
            if edge.choice and not (edge.kind in CALLS and edge.target in comes_back):
                self._leaving[edge.choice].append(edge)

    def runs_out(self, choice: Choice) -> bool:
        return self.is_spent_here(choice) or (choice.once and bool(self.certain(choice)))

    def is_spent_here(self, choice: Choice) -> bool:
        results = {result for result in RESULTS if getattr(choice, result)}
        if not (choice.once or choice.flashback or (results and not choice.retry)):
            return False
        leaves = {edge.result for edge in self._leaving.get(choice, ())}
        return "" not in leaves and (not results or bool(results - leaves))

    def certain(self, choice: Choice) -> list[Edge]:
        own = self._leaving.get(choice, [])
        return [] if any(map(_diverts, own)) else [e for e in own if e.kind is Kind.GOTO]

    def repeatable(self) -> dict[str, list[str]]:
        """The ways that are open each time that their scene is entered."""
        scenes = self._adventure.scenes
        ways_in = Counter(edge.target for edge in self._edges)
        ways_in[self._adventure.header.start] += 1
        met_once = {
            e.target for e in self._edges if e.choice and e.choice.once and ways_in[e.target] == 1
        }
        diverted = {edge.source for edge in self._edges if not edge.choice and _diverts(edge)}
        found = [
            edge
            for choice in self._leaving
            for edge in self.certain(choice)
            if not (choice.if_ or choice.needs) and (not choice.once or edge.source in met_once)
        ]
        for edge in self._edges:
            if edge.kind is Kind.DRAW:
                if not (scenes[edge.target].if_ or scenes[edge.target].once):
                    found.append(edge)
            elif not edge.choice and edge.kind in (Kind.GOTO, Kind.INCLUDE):
                found += [edge] if edge.result != "else" else []
        return graph_of((e.source, e.target) for e in found if e.source not in diverted)


def _diverts(edge: Edge) -> bool:
    return edge.branched or edge.kind in (Kind.CLOCK, Kind.HARM)


def _used_up(adventure: Adventure, scene: Scene) -> str:
    first = next(each for each in included(adventure.scenes, [scene.id]) if each.choice)
    if any(choice.rolls and not choice.once for choice in first.choice.values()):
        mend = "Give each outcome a goto, add retry = true"
    else:
        mend = "Add a choice with a goto and without once"
    return (
        f'Every choice in "{scene.id}" can be used up, leaving the player stuck. '
        f'{mend}, or give the scene else = "some_scene".'
    )


def never_back(
    adventure: Adventure, edges: list[Edge], among: Collection[str]
) -> Iterator[Finding]:
    """A call may be meant to end in `leave` or an ending, and a flashback in `leave`."""
    # The return of an inner call ends only that call.
    level = [edge for edge in edges if edge.kind not in CALLS]
    returning = distances(reversed_graph(successors(level)), [RETURNED])
    gotos = graph_of(
        (edge.source, edge.target)
        for edge in level
        if edge.move in (Move.GOTO, None) and edge.kind is not Kind.HARM
    )
    leaves = [edge.source for edge in level if edge.kind is Kind.GOTO and edge.move is Move.LEAVE]
    leaving = distances(reversed_graph(gotos), leaves)
    calls: dict[tuple[str, Kind], list[str]] = defaultdict(list)
    for edge in edges:
        sound = edge.target in returning and is_scene(edge.target)
        if edge.kind in CALLS and edge.source in among and not sound:
            calls[edge.target, edge.kind].append(edge.source)
    callers = list(dict.fromkeys(source for own in calls.values() for source in own))
    bits = {name: 1 << number for number, name in enumerate(callers)}
    onward, messages = gathered(gotos, bits), {}
    for (target, kind), sources in calls.items():
        own = sum(bits[source] for source in set(sources))
        for name in [target] if is_scene(target) else gotos[target]:
            if name in returning:
                continue
            if back := onward[name] & own:
                fault = f"goes back to {_caller(callers[back.bit_length() - 1])} by goto"
            elif kind is Kind.FLASHBACK and name not in leaving:
                fault = "reaches no return"
            else:
                continue
            messages[name] = f'The scene "{name}" {fault}, so the {kind} never ends.'
    for name, message in messages.items():
        origin = adventure.scenes[name].origin
        yield Finding(Code.TRAP, f"{message} End it with return = true.", origin)


def _caller(node: str) -> str:
    return ("the choices of " if node.startswith(Junction.MENU) else "") + f'"{id_of(node)}"'
