"""Placing a graph's nodes in rows, in a fixed number of passes whatever its size."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from math import ceil, isqrt

from solo.adventure.reach import Graph, depth_first, reversed_graph

SWEEPS = 3  # down and up again, to untangle the edges
WIDEST_ROW = 10  # a longer one is folded, to a width that keeps the block in proportion

Cell = tuple[float, int]  # a column, which may be a half, and a row


def lay_out(graph: Graph, start: str, nodes: Iterable[str]) -> dict[str, Cell]:
    """What the start leads to is on the left, with the start at the top. The rest is beside it."""
    cells, seen, left = dict[str, Cell](), set[str](), 0.0
    led_to = {target for targets in graph.values() for target in targets}
    for roots in ([start], sorted(nodes, key=led_to.__contains__)):
        order = depth_first(graph, roots, seen)[::-1]
        rows = [part for row in _rows(graph, order) for part in _folded(row)]
        widest = max(map(len, rows), default=0)
        for number, row in enumerate(rows):
            indent = left + (widest - len(row)) / 2
            cells |= {name: (indent + column, number) for column, name in enumerate(row)}
        left += widest + 0.5
    return cells


def _rows(graph: Graph, order: Sequence[str]) -> list[list[str]]:
    """Each node lies below all that lead to it, but for those that come later in `order`."""
    number = {name: n for n, name in enumerate(order)}
    below = {a: [b for b in graph.get(a, ()) if number.get(b, -1) > number[a]] for a in order}
    above, depth = reversed_graph(below), dict[str, int]()
    for name in order:
        depth[name] = max((depth[other] + 1 for other in above[name]), default=0)
    by_depth = defaultdict(list)
    for name in reversed(order):  # which is the order of writing, among the choices of a scene
        by_depth[depth[name]].append(name)
    rows = [by_depth[each] for each in range(len(by_depth))]
    across = {name: x for row in rows for name, x in _centred(row)}
    for _ in range(SWEEPS):
        _sweep(reversed(rows), below, across)
        _sweep(rows, above, across)
    return rows


def _sweep(
    rows: Iterable[list[str]], neighbours: Mapping[str, Sequence[str]], across: dict[str, float]
) -> None:
    """Sort each row by the middle of each node's neighbours."""

    def middle(name: str) -> float:
        others = neighbours[name] or [name]
        return sum(across[other] for other in others) / len(others)

    for row in rows:
        if len(row) > 1:
            row.sort(key=middle)
            across.update(_centred(row))


def _centred(row: Sequence[str]) -> Iterator[tuple[str, float]]:
    return ((name, column - (len(row) - 1) / 2) for column, name in enumerate(row))


def _folded(row: list[str]) -> Iterator[list[str]]:
    lines = ceil(len(row) / max(WIDEST_ROW, isqrt(len(row))))
    return (row[line::lines] for line in range(lines))
