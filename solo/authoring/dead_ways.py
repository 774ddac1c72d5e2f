"""Warnings of scenes that no game can reach, or from which none can end."""

from collections.abc import Iterator, Mapping

from rules.names import listed, nearest
from rules.schema import Code
from solo.adventure.model import Adventure
from solo.adventure.problems import Finding
from solo.adventure.scenes import Choice
from solo.authoring.stranded import never_back, used_up
from solo.graph.edges import (
    CALLS,
    RETURNED,
    distances,
    edges_of,
    reversed_graph,
    successors,
    traps,
)

MOST_NAMED = 8  # scenes in one message


def unreachable(
    adventure: Adventure, name: str, advice: str = "Add a way there, or remove it."
) -> Finding:
    scene = adventure.scenes[name]
    # A slip in a choice's header makes a new scene, with nothing in it but that choice.
    bare = scene.choice and not (scene.text or scene.title)
    if bare and (near := nearest(name, [other for other in adventure.scenes if other != name])):
        advice = f'Did you mean "{near}"? If not, add a way there.'
    return Finding(Code.UNREACHABLE, f'Nothing leads to the scene "{name}". {advice}', scene.origin)


def dead_ways(adventure: Adventure) -> Iterator[Finding]:
    scenes, edges = adventure.scenes, edges_of(adventure)
    onward = successors(edges)
    forward = {name: targets for name, targets in onward.items() if name != RETURNED}
    reached = distances(forward, filter(None, [adventure.header.start, adventure.header.taken_out]))
    included = distances({name: scene.include for name, scene in scenes.items()}, reached)
    if lost := [name for name in scenes if name not in included]:
        yield from _cut_off(adventure, lost, reversed_graph(forward), reached)

    called = distances(forward, [edge.target for edge in edges if edge.kind in CALLS])
    for name in dict.fromkeys(e.source for e in edges if e.target == RETURNED and e.kind == "goto"):
        if name in reached and name not in called:
            message = (
                f'The scene "{name}" has a return, but no call can lead to it. '
                "Lead to it with call in place of goto, or replace its return with a goto."
            )
            yield Finding(Code.TRAP, message, scenes[name].origin)

    trapped = {name for name in traps(adventure, onward) if name in reached}
    sound = reached.keys() & scenes.keys() - trapped
    yield from used_up(adventure, edges, sound)
    yield from never_back(adventure, edges, sound)
    yield from _with_no_ending(
        adventure, {name: onward[name] & trapped for name in trapped}, reached
    )


def _cut_off(
    adventure: Adventure, lost: list[str], back: Mapping[str, set[str]], reached: Mapping[str, int]
) -> Iterator[Finding]:
    """One forgotten goto can cut off many scenes, so each says where to look."""
    idle = [
        f"{name}.{choice.id}"
        for name, scene in adventure.scenes.items()
        for choice in scene.choice.values()
        if name in reached and _does_nothing(choice)
    ]
    for name in lost:
        if sources := sorted(back[name] - {name}):
            after = f"comes only after {_some(sources, 'or')}, which no game reaches"
            message = f'The scene "{name}" {after}. Mend that first.'
            yield Finding(Code.UNREACHABLE, message, adventure.scenes[name].origin)
        elif idle:
            advice = f"Is a goto missing from the choice {_some(idle, 'or')}?"
            yield unreachable(adventure, name, advice)
        else:
            yield unreachable(adventure, name)


def _does_nothing(choice: Choice) -> bool:
    return not (choice.way or choice.then or choice.rolls or choice.do or choice.say or choice.ask)


def _with_no_ending(
    adventure: Adventure, within: Mapping[str, set[str]], reached: Mapping[str, int]
) -> Iterator[Finding]:
    """One warning for each group of the scenes in `within` that lead to each other."""
    back, told = reversed_graph(within), set[str]()
    both_ways = {name: within[name] | back[name] for name in within}
    for name, scene in adventure.scenes.items():
        if name in within and name not in told:
            group = sorted(distances(both_ways, [name]), key=reached.__getitem__)
            told.update(group)
            message = f"No ending can be reached from {_some(group, 'and')}. Add a way out."
            yield Finding(Code.TRAP, message, scene.origin)


def _some(names: list[str], word: str) -> str:
    more = [f"{len(names) - MOST_NAMED} more"] if len(names) > MOST_NAMED else []
    return listed([*(f'"{name}"' for name in names[:MOST_NAMED]), *more], word)
