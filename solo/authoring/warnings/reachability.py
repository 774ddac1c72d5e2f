"""Warnings of scenes that no game can reach, or from which none can end."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import islice

from rules.names import listed, nearest
from rules.schema import Code, Flaw
from solo.adventure.choices import Choice
from solo.adventure.model import Adventure
from solo.adventure.reach import Graph, distances, gathered, graph_of, reversed_graph
from solo.adventure.scenes import Scene, included
from solo.adventure.ways import Move
from solo.authoring.warnings.idle import does_nothing
from solo.graph.edges import (
    CALLS,
    RETURNED,
    Edge,
    Junction,
    Kind,
    id_of,
    is_scene,
    sharing,
    successors,
    traps,
)

MOST_GUESSES = 50  # at the name that was meant, since each looks through every scene
MOST_NAMED = 8  # scenes in one message


def unreachable(
    adventure: Adventure, names: Sequence[str], advice: str = "Add a way there, or remove it."
) -> Iterator[Flaw]:
    scenes = adventure.scenes
    # A slip in a choice's header makes a new scene, with nothing in it but that choice.
    bare = (n for n in names if scenes[n].choice and not (scenes[n].text or scenes[n].title))
    meant = {n: nearest(n, filter(n.__ne__, scenes)) for n in islice(bare, MOST_GUESSES)}
    for name in names:
        guess = meant.get(name) and f'Did you mean "{meant[name]}"? If not, add a way there.'
        message = f'Nothing leads to the scene "{name}". {guess or advice}'
        yield Flaw(Code.UNREACHABLE, message, scenes[name].origin)


def reachability(adventure: Adventure, edges: list[Edge]) -> Iterator[Flaw]:
    scenes, onward = adventure.scenes, successors(edges)
    forward = {name: targets for name, targets in onward.items() if name != RETURNED}
    reached = distances(forward, filter(None, [adventure.header.start, adventure.header.taken_out]))
    if lost := [n for n in scenes if n not in reached and Junction.MENU + n not in reached]:
        yield from _cut_off(adventure, lost, reversed_graph(forward), reached)

    called = distances(forward, [edge.target for edge in edges if edge.kind in CALLS])
    returns = [edge.source for edge in edges if edge.target == RETURNED and edge.kind is Kind.GOTO]
    for name in filter(is_scene, sharing(edges, returns)):
        if name in reached and name not in called:
            message = (
                f'The scene "{name}" has a return, but no call can lead to it. '
                "Lead to it with call in place of goto, or replace its return with a goto."
            )
            yield Flaw(Code.TRAP, message, scenes[name].origin)

    trapped = traps(adventure, onward) & reached.keys()
    sound = reached.keys() - trapped
    yield from _hubs_that_run_out(adventure, edges, sound)
    # A menu that only calls has no way to an ending, though the scenes that include it may.
    yield from _calls_that_never_end(
        adventure, edges, sound | {n for n in trapped if not is_scene(n)}
    )
    within = {name: trapped.intersection(onward[name]) for name in trapped}
    yield from _with_no_ending(adventure, within, reached)


def _cut_off(
    adventure: Adventure, lost: list[str], back: Graph, reached: Mapping[str, int]
) -> Iterator[Flaw]:
    """One forgotten goto can cut off many scenes, so each says where to look."""
    roots = []
    for name in lost:
        if sources := set(map(_named, back.get(name, ()))) - {_named(name)}:
            after = f"comes only after {_some(sorted(sources), 'or')}, which no game reaches"
            message = f'The scene "{name}" {after}. Mend that first.'
            yield Flaw(Code.UNREACHABLE, message, adventure.scenes[name].origin)
        else:
            roots.append(name)
    idle = [
        f'"{name}.{choice.id}"'
        for name, scene in adventure.scenes.items()
        for choice in scene.choice.values()
        if (name in reached or Junction.MENU + name in reached)
        and does_nothing(choice)
        and not scene.next
    ]
    advice = [f"Is a goto missing from the choice {_some(idle, 'or')}?"] if idle else []
    yield from unreachable(adventure, roots, *advice)


def _with_no_ending(
    adventure: Adventure, within: Mapping[str, set[str]], reached: Mapping[str, int]
) -> Iterator[Flaw]:
    """One warning for each group of the scenes in `within` that lead to each other."""
    back, told = reversed_graph(within), set[str]()
    both_ways = {name: [*within[name], *back[name]] for name in within}
    for name, scene in adventure.scenes.items():
        if name in within and name not in told:
            group = sorted(filter(is_scene, distances(both_ways, [name])), key=reached.__getitem__)
            told.update(group)
            names = _some(list(map(_named, group)), "and")
            message = f"No ending can be reached from {names}. Add a way out."
            yield Flaw(Code.TRAP, message, scene.origin)


def _named(node: str) -> str:
    kinds = {Junction.TAG: "a draw of ", Junction.CLOCK: "the clock ", Junction.COST: "the cost "}
    return "".join(kinds[kind] for kind in kinds if node.startswith(kind)) + f'"{id_of(node)}"'


def _some(names: list[str], word: str) -> str:
    more = [f"{len(names) - MOST_NAMED} more"] if len(names) > MOST_NAMED else []
    return listed([*names[:MOST_NAMED], *more], word)


_NOWHERE, _ANYWHERE = 0, -1  # as sets of scenes, with a bit for each


def _hubs_that_run_out(
    adventure: Adventure, edges: list[Edge], among: Collection[str]
) -> Iterator[Flaw]:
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
    if not hubs:
        return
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
            yield Flaw(Code.TRAP, _stuck_at(adventure, scenes[name]), scenes[name].origin)


class _Ways:
    """Where a player can be sure to go by choosing to, whatever the variables hold."""

    def __init__(self, adventure: Adventure, edges: list[Edge]) -> None:
        self._adventure, self._edges = adventure, edges
        # A call from which no ending can be reached, but for its return, can only come back.
        comes_back = {edge.target for edge in edges if edge.kind in CALLS}
        if comes_back:
            comes_back &= traps(adventure, successors(e for e in edges if e.target != RETURNED))
        self.moves_on = {e.source for e in edges if not e.choice and e.kind is not Kind.INCLUDE}
        self._leaving: dict[Choice, list[Edge]] = defaultdict(list)
        for edge in edges:
            if edge.choice and not (edge.kind in CALLS and edge.target in comes_back):
                self._leaving[edge.choice].append(edge)

    def runs_out(self, choice: Choice) -> bool:
        return self.is_spent_here(choice) or (choice.once and bool(self.certain(choice)))

    def is_spent_here(self, choice: Choice) -> bool:
        results = choice.results.keys()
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


def _stuck_at(adventure: Adventure, scene: Scene) -> str:
    first = next(each for each in included(adventure.scenes, [scene.id]) if each.choice)
    if any(choice.rolls and not choice.once for choice in first.choice.values()):
        mend = "Give each outcome a goto, add retry = true"
    else:
        mend = "Add a choice with a goto and without once"
    return (
        f'Every choice in "{scene.id}" can be used up, leaving the player stuck. '
        f'{mend}, or give the scene else = "some_scene".'
    )


def _calls_that_never_end(
    adventure: Adventure, edges: list[Edge], among: Collection[str]
) -> Iterator[Flaw]:
    """A call may be meant to end in `leave` or an ending, and a flashback in `leave`."""
    # The return of an inner call ends only that call.
    level = [edge for edge in edges if edge.kind not in CALLS]
    if len(level) == len(edges):
        return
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
        yield Flaw(Code.TRAP, f"{message} End it with return = true.", origin)


def _caller(node: str) -> str:
    return ("the choices of " if node.startswith(Junction.MENU) else "") + f'"{id_of(node)}"'
