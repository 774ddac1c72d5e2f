"""Laying the graph out, as boxes and curves for SVG or as DOT."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from graphlib import TopologicalSorter
from itertools import chain
from statistics import fmean

from fast_sugiyama import from_edges

from rules.classes import readonly
from solo.adventure.model import Adventure
from solo.graph.edges import Edge, distances, successors

WIDTH, HEIGHT = 150, 44  # of a scene's box
ACROSS, DOWN = 176, 104
FINELY_UP_TO = 400  # scenes; past this, untangling the edges takes too long

_DOT_ESCAPES = str.maketrans({"\\": "\\\\", '"': '\\"', "\n": "\\n", "&": "&amp;"})
Point = tuple[float, float]


@readonly
class Arrow:
    source: str
    target: str
    kind: str
    path: str


@readonly
class Drawing:
    places: Mapping[str, Point]  # the middle of each box
    arrows: list[Arrow]
    width: float
    height: float


def shown(adventure: Adventure, edges: Iterable[Edge]) -> dict[tuple[str, str], list[Edge]]:
    """The edges worth drawing, by their two ends. A tick that any bargain may take is not one."""
    pairs: dict[tuple[str, str], list[Edge]] = defaultdict(list)
    for edge in edges:
        if edge.target in adventure.scenes and edge.target != edge.source and edge.kind != "stake":
            pairs[edge.source, edge.target].append(edge)
    return pairs


def draw(adventure: Adventure, edges: list[Edge]) -> Drawing:
    pairs = shown(adventure, edges)
    skeleton = _skeleton(adventure, pairs)
    lay_out = _untangled if len(adventure.scenes) <= FINELY_UP_TO else _in_rows
    places, left = dict[str, Point](), 0.0
    for points in lay_out(skeleton) if skeleton else ():
        places |= _packed(points, left)
        left = max(x for x, _ in places.values()) + ACROSS / 2
    for name in adventure.scenes:
        if name not in places:
            places[name], left = (left + ACROSS / 2, DOWN / 2), left + ACROSS
    arrows = [
        Arrow(a, b, _kind(own), _curve(places[a], places[b])) for (a, b), own in pairs.items()
    ]
    return Drawing(places, arrows, left + ACROSS / 2, max(y for _, y in places.values()) + DOWN / 2)


def as_dot(
    adventure: Adventure, edges: list[Edge], captions: Mapping[str, str], labels: Mapping[Edge, str]
) -> str:
    lines = [f"digraph {_quoted(adventure.header.title)} {{", "  node [shape=box];"]
    for name, scene in adventure.scenes.items():
        style = ", peripheries=2" if scene.ending else ""
        lines.append(f"  {_quoted(name)} [label={_quoted(captions[name])}{style}];")
    for (source, target), own in shown(adventure, edges).items():
        text = _quoted("\n".join(dict.fromkeys(labels[edge] for edge in own)))
        lines.append(f"  {_quoted(source)} -> {_quoted(target)} [label={text}];")
    return "\n".join([*lines, "}", ""])


def _skeleton(
    adventure: Adventure, pairs: Mapping[tuple[str, str], list[Edge]]
) -> list[tuple[str, str]]:
    """The edges that decide the layout: those that lead onward, so that the start is at the top."""
    edges = chain.from_iterable(pairs.values())
    onward = successors(edge for edge in edges if edge.kind not in ("harm", "clock"))
    reached = distances(onward, [adventure.header.start])
    for source, target in pairs:  # a scene that only harm or a clock leads to hangs from the first
        if target not in reached and source in reached:
            onward[source].add(target)
            reached |= distances(onward, [target])
    kept, done, open_now = [], set[str](), set[str]()
    for root in (adventure.header.start, *adventure.scenes):
        stack = [] if root in done else [(root, iter(sorted(onward[root])))]
        while stack:
            name, targets = stack[-1]
            done.add(name)
            open_now.add(name)
            step = next(targets, None)
            if step is None:
                open_now.remove(stack.pop()[0])
            elif step not in open_now:
                kept.append((name, step))
                if step not in done:
                    stack.append((step, iter(sorted(onward[step]))))
    return kept


def _untangled(skeleton: list[tuple[str, str]]) -> Iterator[dict[str, Point]]:
    """Each connected part, with few edges crossing."""
    names = list(dict.fromkeys(name for edge in skeleton for name in edge))
    # Below zero, since the library numbers the bends of long edges upward.
    number = {name: ~n for n, name in enumerate(names)}
    edges = [(number[source], number[target]) for source, target in skeleton]
    # Only rows and order are used, and the library aborts if its own check of spacing fails.
    for positions, *_ in from_edges(edges, check_layout=False):
        yield {names[~int(n)]: point for n, point in positions if int(n) < 0}


def _in_rows(skeleton: list[tuple[str, str]]) -> Iterator[dict[str, Point]]:
    """In one pass: each scene lies below all that lead to it, and near their middle."""
    sources: dict[str, list[str]] = defaultdict(list)
    for source, target in skeleton:
        sources[target].append(source)
    order, points, depth = TopologicalSorter(sources), dict[str, Point](), 0
    order.prepare()
    while row := order.get_ready():
        middle = {name: fmean([points[s][0] for s in sources[name]] or [0]) for name in row}
        for column, name in enumerate(sorted(row, key=middle.__getitem__)):
            points[name] = column - len(row) / 2, -depth
        order.done(*row)
        depth += 1
    yield points


def _packed(points: Mapping[str, Point], left: float) -> dict[str, Point]:
    """Keep the rows and their order, with each row centred and boxes a fixed step apart."""
    rows: dict[float, list[str]] = defaultdict(list)
    for name in sorted(points, key=lambda name: points[name][0]):
        rows[points[name][1]].append(name)
    widest = max(map(len, rows.values()))
    return {
        name: (left + ACROSS * (column + (widest - len(rows[y]) + 1) / 2), DOWN * (row + 0.5))
        for row, y in enumerate(sorted(rows, reverse=True))
        for column, name in enumerate(rows[y])
    }


def _kind(edges: list[Edge]) -> str:
    if all("failure" in edge.result or edge.result == "defeat" for edge in edges):
        return "failure"
    return "goto" if any(edge.kind == "goto" for edge in edges) else edges[0].kind


def _curve(start: Point, end: Point) -> str:
    (x1, y1), (x2, y2) = start, end
    if 0 < y2 - y1 <= DOWN or (y2 > y1 and abs(x2 - x1) > ACROSS / 2):
        y1, y2 = y1 + HEIGHT / 2, y2 - HEIGHT / 2
        return f"M{x1},{y1}C{x1},{(y1 + y2) / 2} {x2},{(y1 + y2) / 2} {x2},{y2}"
    # It would cross the boxes between, so it goes round: onward on the right, back on the left.
    side = 1 if y2 > y1 else -1
    x1, x2 = x1 + side * WIDTH / 2, x2 + side * WIDTH / 2
    bulge = side * (40 + min(abs(y2 - y1) / 6, 160))
    return f"M{x1},{y1}C{x1 + bulge},{y1} {x2 + bulge},{y2} {x2},{y2}"


def _quoted(text: str) -> str:
    """DOT reads backslashes and HTML entities even inside quotes."""
    return f'"{text.translate(_DOT_ESCAPES)}"'
