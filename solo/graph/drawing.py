"""The graph as boxes and curves for SVG, or as DOT."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from attrs import frozen

from solo.adventure.model import Adventure
from solo.adventure.reach import depth_first, graph_of
from solo.graph.edges import OUT, RETURNED, STAKES, Edge, Junction, Kind, edges_of, id_of, is_scene
from solo.graph.layout import lay_out

WIDTH, HEIGHT = 150, 44  # of a scene's box
ACROSS, DOWN = 176, 104

_FAINT = (Kind.HARM, Kind.CLOCK)
_DOT_ESCAPES = str.maketrans({"\\": "\\\\", '"': '\\"', "\n": "\\n", "&": "&amp;"})
Point = tuple[float, float]


@frozen(eq=False)
class Arrow:
    source: str
    target: str
    kind: str
    path: str


@frozen(eq=False)
class Drawing:
    places: Mapping[str, Point]  # the middle of each box
    arrows: list[Arrow]
    width: float
    height: float


def ways_of(adventure: Adventure) -> list[Edge]:
    """The edges as a writer thinks of them. A tick that any bargain may take is not one.

    A shared menu is its scene, and a clock or a cost that leads to one place needs no box.
    """
    edges = [edge for edge in edges_of(adventure) if STAKES not in (edge.source, edge.target)]
    exits = defaultdict(list)
    for edge in edges:
        if edge.source.startswith((Junction.CLOCK, Junction.COST)):
            exits[edge.source].append(edge)
    short_cuts = {
        node: own[0]
        for node, own in exits.items()
        if len({edge.target for edge in own}) == 1 and own[0].target not in exits
    }
    ways = []
    for edge in edges:
        if edge.source in short_cuts:
            continue
        if edge.kind is Kind.CLOCK and edge.target in exits:
            edge = edge._replace(result=id_of(edge.target))
        if way_on := short_cuts.get(edge.target):
            edge = edge._replace(target=way_on.target, kind=way_on.kind)
        if edge.source.startswith(Junction.MENU):
            edge = edge._replace(source=id_of(edge.source))
        if edge.kind is Kind.INCLUDE:
            edge = edge._replace(target=id_of(edge.target))
        if edge.kind is not Kind.INCLUDE or edge.source != edge.target:
            ways.append(edge)
    return ways


def boxes(adventure: Adventure, ways: Iterable[Edge]) -> list[str]:
    return [*adventure.scenes, *dict.fromkeys(e.source for e in ways if not is_scene(e.source))]


def draw(adventure: Adventure, ways: list[Edge]) -> Drawing:
    pairs, start = _by_ends(ways), adventure.header.start
    cells = lay_out(_skeleton(start, pairs), start, boxes(adventure, ways))
    places = {name: (ACROSS * (x + 0.5), DOWN * (y + 0.5)) for name, (x, y) in cells.items()}
    arrows = []
    for (a, b), own in pairs.items():
        # Every storylet leads back to its tag, and so many arrows would hide the rest.
        again = b.startswith(Junction.TAG) and places[b][1] < places[a][1]
        path = _curve(places[a], places[b], places[start][0])
        arrows.append(Arrow(a, b, "again" if again else _kind(own), path))
    right, bottom = map(max, zip(*places.values(), strict=True))
    return Drawing(places, arrows, right + ACROSS / 2, bottom + DOWN / 2)


def as_dot(
    adventure: Adventure, ways: list[Edge], captions: Mapping[str, str], labels: Mapping[Edge, str]
) -> str:
    lines = [f"digraph {_quoted(adventure.header.title)} {{", "  node [shape=box];"]
    for name, caption in captions.items():
        scene = adventure.scenes.get(name)
        style = ", shape=ellipse" if scene is None else ", peripheries=2" if scene.ending else ""
        lines.append(f"  {_quoted(name)} [label={_quoted(caption)}{style}];")
    for (source, target), own in _by_ends(ways).items():
        text = _quoted("\n".join(dict.fromkeys(labels[edge] for edge in own)))
        style = ", style=dotted" if _kind(own) == Kind.INCLUDE else ""
        lines.append(f"  {_quoted(source)} -> {_quoted(target)} [label={text}{style}];")
    return "\n".join([*lines, "}", ""])


def _by_ends(ways: Iterable[Edge]) -> dict[tuple[str, str], list[Edge]]:
    pairs: dict[tuple[str, str], list[Edge]] = defaultdict(list)
    for edge in ways:
        if edge.target not in (edge.source, RETURNED, OUT):
            pairs[edge.source, edge.target].append(edge)
    return pairs


def _skeleton(start: str, pairs: Mapping[tuple[str, str], list[Edge]]) -> dict[str, list[str]]:
    """The edges that decide the layout. What only harm or a clock leads to hangs from the first."""
    faint = {ends: all(edge.kind in _FAINT for edge in own) for ends, own in pairs.items()}
    onward = graph_of(ends for ends in pairs if not faint[ends])
    sideways, seen = graph_of(ends for ends in pairs if faint[ends]), set[str]()
    reached = depth_first(onward, [start], seen)[::-1]
    for source in reached:  # which grows
        for target in sideways[source]:
            if target not in seen:
                onward[source].append(target)
                reached += reversed(depth_first(onward, [target], seen))
    return onward


def _kind(edges: list[Edge]) -> str:
    if all(edge.kind in _FAINT for edge in edges):
        return edges[0].kind
    edges = [edge for edge in edges if edge.kind not in _FAINT]
    if all("failure" in edge.result or edge.result == "defeat" for edge in edges):
        return "failure"
    return Kind.GOTO if any(edge.kind is Kind.GOTO for edge in edges) else edges[0].kind


def _curve(start: Point, end: Point, middle: float) -> str:
    (x1, y1), (x2, y2) = start, end
    if 0 < y2 - y1 <= DOWN or (y2 > y1 and abs(x2 - x1) > ACROSS):
        y1, y2 = y1 + HEIGHT / 2, y2 - HEIGHT / 2
        return f"M{x1},{y1}C{x1},{(y1 + y2) / 2} {x2},{(y1 + y2) / 2} {x2},{y2}"
    # It would cross the boxes between, so it goes round by the outer side.
    # Down the middle, that is the right for a way onward and the left for a way back.
    side = 1 if (x1 + x2 - 2 * middle or y2 - y1) > 0 else -1
    x1, x2 = x1 + side * WIDTH / 2, x2 + side * WIDTH / 2
    bulge = side * (40 + min(abs(y2 - y1) / 6, 160))
    return f"M{x1},{y1}C{x1 + bulge},{y1} {x2 + bulge},{y2} {x2},{y2}"


def _quoted(text: str) -> str:
    """DOT reads backslashes and HTML entities even inside quotes."""
    return f'"{text.translate(_DOT_ESCAPES)}"'
