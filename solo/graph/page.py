"""The map as HTML, alone or as a part of a report."""

from collections.abc import Iterable, Iterator, Mapping, Sequence, Sized
from pathlib import Path

from attrs import Factory, frozen
from jinja2 import Environment, FileSystemLoader, StrictUndefined

from rules.dice import percent
from rules.names import counted
from solo.adventure.choices import Trial
from solo.adventure.model import Adventure
from solo.adventure.problems import Problem
from solo.adventure.rounds import choices_in
from solo.adventure.scenes import Scene, shared_menus
from solo.graph import drawing
from solo.graph.edges import OUT, RETURNED, Edge, Junction, Kind, id_of, is_scene
from solo.script.prose import label, laid_out, unmarked
from solo.script.text import Text

LONGEST_CAPTION = 21
_NOWHERE = {RETURNED: "(return)", OUT: "(taken out)"}


@frozen(eq=False)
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
    ways = drawing.ways_of(adventure)
    captions = {name: _title(adventure, name) for name in drawing.boxes(adventure, ways)}
    labels = {edge: _label(adventure, edge, notes) for edge in ways}
    return drawing.as_dot(adventure, ways, captions, labels)


def map_values(adventure: Adventure, notes: Annotations) -> dict[str, object]:
    ways, menus = drawing.ways_of(adventure), shared_menus(adventure.scenes)
    laid = drawing.draw(adventure, ways)
    leaving = {edge.choice for edge in ways}
    staying = [
        Edge(name, "", choice)
        for name, scene in adventure.scenes.items()
        for choice in scene.choice.values()
        if choice not in leaving
    ]
    listed: dict[str, dict[tuple[str, str], None]] = {n: {} for n in drawing.boxes(adventure, ways)}
    for edge in ways + staying:
        target = _NOWHERE.get(edge.target, edge.target)
        listed[edge.source][_label(adventure, edge, notes), target] = None
    boxes = [
        {
            "id": name,
            "title": (title := _title(adventure, name)),
            "caption": _clipped(title),
            "at": laid.places[name],
            "ways": list(own),
            "problems": [f"{p.code}: {p.message}" for p in notes.problems.get(name, ())],
        }
        | (
            _scene(adventure, name, name in menus, notes)
            if is_scene(name)
            else _junction(name, own)
        )
        for name, own in listed.items()
    ]
    return {
        "scenes": boxes,
        "drawing": laid,
        "box": (drawing.WIDTH, drawing.HEIGHT),
        "shaded": notes.traffic is not None,
        "kinds": {arrow.kind for arrow in laid.arrows},
    }


def _scene(adventure: Adventure, name: str, is_menu: bool, notes: Annotations) -> dict[str, object]:
    shade = None if notes.traffic is None else notes.traffic.get(name, 0)
    if is_menu and not shade:  # it need never be entered
        shade = None
    facts = [] if shade is None else [f"{percent(shade)} of games"]
    facts += ["shared menu"] * is_menu + _facts(adventure.scenes[name], notes)
    return {
        "under": _clipped(" · ".join(facts), 27),
        "text": _source(adventure.scenes[name].text),
        "classes": " ".join([*_classes(adventure, name, notes), *["menu"] * is_menu]),
        "shade": shade,
    }


def _junction(node: str, ways: Sized) -> dict[str, object]:
    if node.startswith(Junction.TAG):
        under = f"one of {counted(len(ways), 'scene')}"
        text = "One of the scenes with this tag is picked by chance."
    elif node.startswith(Junction.CLOCK):
        under, text = "when it fills", "This is where the clock leads when it fills."
    else:
        under, text = "when it is paid", "This is where the shared cost leads when it is paid."
    return {"under": under, "text": text, "classes": "junction", "shade": None}


def _classes(adventure: Adventure, name: str, notes: Annotations) -> Iterator[str]:
    if ending := adventure.scenes[name].ending:
        yield ending
    if name == adventure.header.start:
        yield "start"
    if name in notes.problems:
        yield "problem"


def _label(adventure: Adventure, edge: Edge, notes: Annotations) -> str:
    if edge.kind is Kind.INCLUDE:
        return "Also the choices of"
    result = "taken out" if edge.kind is Kind.HARM else edge.result
    choices = [*filter(None, [edge.choice]), *edge.within]
    trial = choices[-1] if choices else adventure.scenes.get(edge.source)
    text = " → ".join(label(_source(choice.text)) for choice in choices)
    odds = _odds([trial], notes) if trial and result in ("", "success") else ""
    facts = ", ".join(filter(None, [result.replace("_", " "), odds]))
    return f"{text} ({facts})" if text and facts else text or facts


def _facts(scene: Scene, notes: Annotations) -> list[str]:
    own: list[Trial] = [scene, *choices_in(scene)]
    facts = [f"ending: {scene.ending}"] if scene.ending else []
    facts += ["fight"] if any(trial.fight for trial in own) else []
    return facts + ([f"check {odds}"] if (odds := _odds(own, notes)) else [])


def _odds(trials: Iterable[Trial], notes: Annotations) -> str:
    chances = [chance for trial in trials for chance in notes.odds.get(trial.place, ())]
    if not chances:
        return ""
    ends = dict.fromkeys(f"{chance:.0%}" for chance in (min(chances), max(chances)))
    return "–".join(ends).replace("%–", "–")


def _title(adventure: Adventure, name: str) -> str:
    if is_scene(name):
        return label(_source(adventure.scenes[name].title)) or name
    kind = next(each for each in Junction if name.startswith(each))
    return f"{'Draw' if kind is Junction.TAG else kind.name.title()}: {id_of(name)}"


def _source(text: Text | None) -> str:
    return unmarked(laid_out(text.source)) if text else ""


def _clipped(text: str, longest: int = LONGEST_CAPTION) -> str:
    return text if len(text) <= longest else text[: longest - 1] + "…"
