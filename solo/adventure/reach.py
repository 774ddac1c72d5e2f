"""What leads to what in a directed graph. Nothing here recurses, since a chain may be very long."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import TypeAlias

Graph: TypeAlias = Mapping[str, Iterable[str]]


def graph_of(pairs: Iterable[tuple[str, str]]) -> dict[str, list[str]]:
    graph: dict[str, list[str]] = defaultdict(list)
    for source, target in pairs:
        graph[source].append(target)
    return graph


def reversed_graph(graph: Graph) -> dict[str, list[str]]:
    return graph_of((target, source) for source in graph for target in graph[source])


def distances(graph: Graph, starts: Iterable[str]) -> dict[str, int]:
    """The fewest steps to each node that can be reached."""
    found = dict.fromkeys(starts, 0)
    waiting = list(found)
    for name in waiting:
        for other in graph.get(name, ()):
            if other not in found:
                found[other] = found[name] + 1
                waiting.append(other)
    return found


def depth_first(graph: Graph, starts: Iterable[str], seen: set[str]) -> list[str]:
    """Each node that is new to `seen`, after all that it leads to, but for a way back round."""
    done = []
    stack = [("", iter(starts))]
    while stack:
        step = next((other for other in stack[-1][1] if other not in seen), None)
        if step is None:
            done.append(stack.pop()[0])
        else:
            seen.add(step)
            stack.append((step, iter(graph.get(step, ()))))
    return done[:-1]


def gathered(graph: Graph, marks: Mapping[str, int]) -> dict[str, int]:
    """For each node, the bits of every mark that it can reach, its own too.

    This answers many questions of what leads where in one pass, and not in a search for each.
    """
    found: dict[str, int] = defaultdict(int)
    back = reversed_graph(graph)
    order = depth_first(back, marks, set())
    seen = back.keys() - order  # which reach no mark
    # Kosaraju's method gives each group that leads to each other, after those that it leads to.
    for name in reversed(order):
        if name in seen:
            continue
        group, bits = depth_first(graph, [name], seen), 0
        for member in group:
            bits |= marks.get(member, 0)
            for other in graph.get(member, ()):
                bits |= found[other]
        found |= dict.fromkeys(group, bits)
    return found
