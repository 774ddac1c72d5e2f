"""Warnings of scenes that no game can reach, or from which none can end."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice

from rules.names import listed, nearest
from rules.schema import Code
from solo.adventure.model import Adventure
from solo.adventure.problems import Finding
from solo.adventure.reach import Graph, distances, reversed_graph
from solo.authoring.slips import does_nothing
from solo.authoring.stranded import never_back, used_up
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
) -> Iterator[Finding]:
    scenes = adventure.scenes
    # A slip in a choice's header makes a new scene, with nothing in it but that choice.
    bare = (n for n in names if scenes[n].choice and not (scenes[n].text or scenes[n].title))
    meant = {n: nearest(n, filter(n.__ne__, scenes)) for n in islice(bare, MOST_GUESSES)}
    for name in names:
        guess = meant.get(name) and f'Did you mean "{meant[name]}"? If not, add a way there.'
        message = f'Nothing leads to the scene "{name}". {guess or advice}'
        yield Finding(Code.UNREACHABLE, message, scenes[name].origin)


def dead_ways(adventure: Adventure, edges: list[Edge]) -> Iterator[Finding]:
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
            yield Finding(Code.TRAP, message, scenes[name].origin)

    trapped = traps(adventure, onward) & reached.keys()
    sound = reached.keys() - trapped
    yield from used_up(adventure, edges, sound)
    # A menu that only calls has no way to an ending, though the scenes that include it may.
    yield from never_back(adventure, edges, sound | {n for n in trapped if not is_scene(n)})
    within = {name: trapped.intersection(onward[name]) for name in trapped}
    yield from _with_no_ending(adventure, within, reached)


def _cut_off(
    adventure: Adventure, lost: list[str], back: Graph, reached: Mapping[str, int]
) -> Iterator[Finding]:
    """One forgotten goto can cut off many scenes, so each says where to look."""
    roots = []
    for name in lost:
        if sources := set(map(_named, back.get(name, ()))) - {_named(name)}:
            after = f"comes only after {_some(sorted(sources), 'or')}, which no game reaches"
            message = f'The scene "{name}" {after}. Mend that first.'
            yield Finding(Code.UNREACHABLE, message, adventure.scenes[name].origin)
        else:
            roots.append(name)
    idle = [
        f'"{name}.{choice.id}"'
        for name, scene in adventure.scenes.items()
        for choice in scene.choice.values()
        if (name in reached or Junction.MENU + name in reached) and does_nothing(choice)
    ]
    advice = [f"Is a goto missing from the choice {_some(idle, 'or')}?"] if idle else []
    yield from unreachable(adventure, roots, *advice)


def _with_no_ending(
    adventure: Adventure, within: Mapping[str, set[str]], reached: Mapping[str, int]
) -> Iterator[Finding]:
    """One warning for each group of the scenes in `within` that lead to each other."""
    back, told = reversed_graph(within), set[str]()
    both_ways = {name: [*within[name], *back[name]] for name in within}
    for name, scene in adventure.scenes.items():
        if name in within and name not in told:
            group = sorted(filter(is_scene, distances(both_ways, [name])), key=reached.__getitem__)
            told.update(group)
            names = _some(list(map(_named, group)), "and")
            message = f"No ending can be reached from {names}. Add a way out."
            yield Finding(Code.TRAP, message, scene.origin)


def _named(node: str) -> str:
    kinds = {Junction.TAG: "a draw of ", Junction.CLOCK: "the clock ", Junction.COST: "the cost "}
    return "".join(kinds[kind] for kind in kinds if node.startswith(kind)) + f'"{id_of(node)}"'


def _some(names: list[str], word: str) -> str:
    more = [f"{len(names) - MOST_NAMED} more"] if len(names) > MOST_NAMED else []
    return listed([*names[:MOST_NAMED], *more], word)
