"""The map as HTML, alone or as a part of a report."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path

from attrs import Factory
from jinja2 import Environment, FileSystemLoader, StrictUndefined

from rules.classes import readonly
from rules.dice import percent
from solo.adventure.model import Adventure
from solo.adventure.problems import Problem
from solo.adventure.scenes import Trial
from solo.graph import drawing
from solo.graph.edges import Edge, edges_of
from solo.script.prose import label, laid_out, unmarked
from solo.script.text import Text

LONGEST_CAPTION = 21


@readonly
class Annotations:
    """What others have found out, to be shown on the map."""

    odds: Mapping[str, Sequence[float]] = Factory(dict)  # by place: the chance for each hero
    problems: Mapping[str, Sequence[Problem]] = Factory(dict)  # by scene
    traffic: Mapping[str, float] | None = None  # by scene: the share of games that reach it


def templates(*folders: Path) -> Environment:
    loader = FileSystemLoader([*folders, Path(__file__).parent])
    return Environment(loader=loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True)


def map_page(adventure: Adventure, notes: Annotations) -> str:
    page = templates().get_template("map.html")
    return page.render(title=adventure.header.title, map=map_values(adventure, notes))


def map_dot(adventure: Adventure, notes: Annotations) -> str:
    edges = edges_of(adventure)
    captions = {name: _title(adventure, name) for name in adventure.scenes}
    labels = {edge: _label(adventure, edge, notes) for edge in edges}
    return drawing.as_dot(adventure, edges, captions, labels)


def map_values(adventure: Adventure, notes: Annotations) -> dict[str, object]:
    edges = edges_of(adventure)
    laid = drawing.draw(adventure, edges)
    leaving: set[tuple[str, object]] = {(e.source, e.choice) for e in edges if e.kind != "stake"}
    ways: dict[str, list[tuple[str, str]]] = {name: [] for name in adventure.scenes}
    for edge in edges:
        if edge.kind != "stake":
            ways[edge.source].append((_label(adventure, edge, notes), edge.target))
    scenes = [
        {
            "id": name,
            "title": _title(adventure, name),
            "caption": _clipped(_title(adventure, name)),
            "under": _clipped(_under(adventure, name, notes), 27),
            "text": _source(scene.text),
            "at": laid.places[name],
            "classes": " ".join(_classes(adventure, name, notes)),
            "shade": None if notes.traffic is None else notes.traffic.get(name, 0),
            "ways": list(dict.fromkeys(ways[name])) + _staying(adventure, name, leaving, notes),
            "problems": [f"{p.code}: {p.message}" for p in notes.problems.get(name, ())],
        }
        for name, scene in adventure.scenes.items()
    ]
    return {
        "scenes": scenes,
        "drawing": laid,
        "box": (drawing.WIDTH, drawing.HEIGHT),
        "shaded": notes.traffic is not None,
    }


def _classes(adventure: Adventure, name: str, notes: Annotations) -> Iterator[str]:
    if ending := adventure.scenes[name].ending:
        yield ending
    if name == adventure.header.start:
        yield "start"
    if name in notes.problems:
        yield "problem"


def _staying(
    adventure: Adventure, name: str, leaving: set[tuple[str, object]], notes: Annotations
) -> list[tuple[str, str]]:
    choices = adventure.scenes[name].choice.values()
    return [
        (_label(adventure, Edge(name, name, c), notes), "")
        for c in choices
        if (name, c) not in leaving
    ]


def _label(adventure: Adventure, edge: Edge, notes: Annotations) -> str:
    trial = edge.choice or adventure.scenes[edge.source]
    text = label(_source(edge.choice.text)) if edge.choice else ""
    odds = _odds([trial], notes) if edge.result in ("", "success") else ""
    facts = ", ".join(filter(None, [edge.result.replace("_", " "), odds]))
    return f"{text} ({facts})" if text and facts else text or facts


def _under(adventure: Adventure, name: str, notes: Annotations) -> str:
    scene = adventure.scenes[name]
    own: list[Trial] = [scene, *scene.choice.values()]
    facts = [percent(notes.traffic.get(name, 0)) + " of games"] if notes.traffic is not None else []
    facts += [f"ending: {scene.ending}"] if scene.ending else []
    facts += ["fight"] if any(trial.fight for trial in own) else []
    facts += [f"check {odds}"] if (odds := _odds(own, notes)) else []
    return " · ".join(facts)


def _odds(trials: Iterable[Trial], notes: Annotations) -> str:
    chances = [chance for trial in trials for chance in notes.odds.get(trial.place, ())]
    if not chances:
        return ""
    ends = dict.fromkeys(f"{chance:.0%}" for chance in (min(chances), max(chances)))
    return "–".join(ends).replace("%–", "–")


def _title(adventure: Adventure, name: str) -> str:
    return label(_source(adventure.scenes[name].title)) or name


def _source(text: Text | None) -> str:
    return unmarked(laid_out(text.source)) if text else ""


def _clipped(text: str, longest: int = LONGEST_CAPTION) -> str:
    return text if len(text) <= longest else text[: longest - 1] + "…"
