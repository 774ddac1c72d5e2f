"""Every way from one scene to another. Conditions are ignored, so no possible way is left out."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping

from rules.classes import readonly
from rules.names import fold
from solo.adventure.model import Adventure
from solo.adventure.routes import Draw, Move, Outcome, Route
from solo.adventure.scenes import CHECK_RESULTS, FIGHT_KEYS, Choice, Scene, Trial
from solo.script.effects import Effects

RESULTS = (*CHECK_RESULTS, *FIGHT_KEYS)
CALLS = (Move.CALL, Move.FLASHBACK)  # the kinds of edge that wait for a return
RETURNED = "(return)"  # stands for whichever scene made the call
OUT = "(taken out)"  # the end of a game that has no scene for that


@readonly
class Edge:
    source: str
    target: str
    choice: Choice | None = None
    result: str = ""  # the check's or fight's outcome, a cost, or a clock
    kind: str = "goto"
    move: Move | None = None  # None where no destination was written


def edges_of(adventure: Adventure) -> list[Edge]:
    return [edge for scene in adventure.scenes.values() for edge in _from_scene(adventure, scene)]


def edges_of_route(adventure: Adventure, route: Route) -> Iterator[Edge]:
    """Where one outcome may lead, or one choice apart from its check or fight."""
    walk = _Walk(adventure, "")
    if isinstance(route, Choice):
        yield from walk.effects(route.do, None)
    yield from walk.route(route, None, "")


def successors(edges: Iterable[Edge]) -> dict[str, set[str]]:
    onward: dict[str, set[str]] = defaultdict(set)
    for edge in edges:
        onward[edge.source].add(edge.target)
        if edge.kind in CALLS:
            onward[RETURNED].add(edge.source)
    return onward


def reversed_graph(onward: Mapping[str, Iterable[str]]) -> dict[str, set[str]]:
    back: dict[str, set[str]] = defaultdict(set)
    for source, targets in onward.items():
        for target in targets:
            back[target].add(source)
    return back


def distances(graph: Mapping[str, Iterable[str]], starts: Iterable[str]) -> dict[str, int]:
    """The fewest steps to each scene that can be reached."""
    found = dict.fromkeys(starts, 0)
    waiting = list(found)
    for name in waiting:
        for other in graph.get(name, ()):
            if other not in found:
                found[other] = found[name] + 1
                waiting.append(other)
    return found


def traps(adventure: Adventure, onward: Mapping[str, Iterable[str]]) -> set[str]:
    """The scenes from which no ending can be reached."""
    endings = [name for name, scene in adventure.scenes.items() if scene.ending]
    return adventure.scenes.keys() - distances(reversed_graph(onward), [*endings, OUT])


def trials(adventure: Adventure) -> Iterator[Trial]:
    """Each scene, and each choice where it was written."""
    for name, scene in adventure.scenes.items():
        yield scene
        yield from (choice for choice in scene.choice.values() if choice.origin[2] == name)


def _from_scene(adventure: Adventure, scene: Scene) -> Iterator[Edge]:
    walk = _Walk(adventure, scene.id)
    yield from walk.effects(scene.enter, None)
    yield from walk.trial(scene, None)
    if scene.else_:
        yield from walk.route(scene.else_, None, "else")
    for choice in scene.choice.values():
        yield from walk.effects(choice.do, choice)
        yield from walk.trial(choice, choice)


class _Walk:
    def __init__(self, adventure: Adventure, source: str) -> None:
        self._adventure = adventure
        self._source = source
        self._followed: set[tuple[str, Choice | None]] = set()

    def trial(self, trial: Trial, choice: Choice | None) -> Iterator[Edge]:
        yield from self.route(trial, choice, "")
        if not trial.rolls:
            return
        for result in RESULTS:
            if outcome := getattr(trial, result):
                yield from self.route(outcome, choice, result)
        for cost in (*trial.cost.values(), *(self._adventure.costs[name] for name in trial.costs)):
            yield from self.route(cost, choice, "cost")
        for prepared in trial.prepared.values():
            yield from self.effects(prepared.do, choice)
        for name, clock in self._adventure.clocks.items() if trial.counter else ():
            if clock.stake:
                yield from self._clock(name, choice, "stake")

    def route(
        self, route: Route, choice: Choice | None, result: str, kind: str = ""
    ) -> Iterator[Edge]:
        if isinstance(route, Outcome):
            yield from self.effects(route.do, choice)
        for branch in route.then:
            yield from self.route(branch, choice, result, kind)
        if way := route.way:
            kind = kind or (way.move if way.move in CALLS else "goto")
            for target in [RETURNED] if way.move is Move.RETURN else self._targets(way.scene):
                yield Edge(self._source, target, choice, result, kind, way.move)

    def effects(self, effects: Effects | None, choice: Choice | None) -> Iterator[Edge]:
        for function, thing in effects.calls if effects else ():
            if function == "tick" and thing:
                yield from self._clock(thing, choice, "clock")
            elif self._harms(function, thing):
                target = self._adventure.header.taken_out or OUT
                yield Edge(self._source, target, choice, "taken out", "harm")

    def _harms(self, function: str, thing: str) -> bool:
        if function == "inflict" and thing:
            return bool(self._adventure.rulebook.conditions[thing].takes_out)
        return not thing and self._adventure.scope.functions[function].harms

    def _clock(self, name: str, choice: Choice | None, kind: str) -> Iterator[Edge]:
        full = self._adventure.clocks[name].full
        if full and (name, choice) not in self._followed:
            self._followed.add((name, choice))
            yield from self.route(full, choice, name, kind)

    def _targets(self, target: str | Draw) -> list[str]:
        if isinstance(target, str):
            return [target]
        drawn = [scene.id for scene in self._adventure.tagged[fold(target.draw)]]
        return [*drawn, *filter(None, [target.else_])]
