"""`solo script`: every line that a player could read, in the order of the story."""

import os
import re
from collections.abc import Iterator
from functools import cache
from itertools import groupby
from pathlib import Path

from attrs import frozen

from rules.names import fold
from rules.schema import Code, Flaw, KeyPath
from solo.adventure.manuscript import Manuscript
from solo.adventure.model import Adventure
from solo.adventure.reach import distances
from solo.adventure.ways import HOLD_IDS, parts_of_place
from solo.authoring.leads import leads_of
from solo.graph.edges import edges_of, successors
from solo.script.markup import BACKTICKS
from solo.script.prose import harmless
from solo.script.text import Text

# Keys that take words which no player sees.
_UNSEEN = {"id", "tags", "was", "was_vars", "file", "language", "dice", "roll"}
_TABLES = ("adventure", "hero", "scene")  # which come first, in this order
_KEYS = (  # in the order in which they are played; any other comes between `say` and `success`
    *("name", "title", "image", "text", "locked", "ask", "say", "", "critical_success", "success"),
    *("partial", "failure", "critical_failure", "victory", "defeat", "fled", "choice", "else"),
    "next",
)
_QUOTED = re.compile(r"""(['"])(.*?)\1""")
_SETS = re.compile(r"^\s*([\w.]+)\s*\+?=(.*)", re.MULTILINE)


@frozen(eq=False)
class Line:
    section: str  # a scene, or a table such as `item`
    place: str  # within it
    conditions: tuple[str, ...]
    text: str  # as it was written
    file: str
    line: int
    depth: int  # how many choices it is within
    leads: tuple[str, ...]  # where the choice goes, if this is its label


def lines_of(adventure: Adventure) -> list[Line]:
    """`adventure` has its manuscript."""
    order, conditions = _Order(adventure), _Conditions(adventure.manuscript)
    found = sorted(_written(adventure), key=lambda written: order.of(written[1]))
    places = adventure.manuscript.locate([Flaw(Code.SYNTAX, "", path, 0) for _, path in found])
    folder = os.path.commonpath([Path(source.name).parent for source in adventure.sources])
    files = {
        source.name: Path(os.path.relpath(source.name, folder or None)).as_posix()
        for source in adventure.sources
    }
    leads = leads_of(adventure)
    return [
        Line(
            *_named(path),
            conditions.of(path),
            harmless(text).strip("\n"),
            files[place.file],
            place.line,
            path[3:].count("choice"),
            leads.get(path[:-1], ()) if fold(str(path[-1])) == "text" else (),
        )
        for (text, path), place in zip(found, places, strict=True)
    ]


def as_text(title: str, lines: list[Line]) -> str:
    parts = [harmless(title)]
    for section, own in groupby(lines, lambda line: line.section):
        parts.append(f"== {section} ==")
        for line in own:
            facts = [f"{line.file}:{line.line}", line.place, *line.conditions]
            text = "\n".join(f"    {each}".rstrip() for each in line.text.split("\n"))
            leads = "".join(f"\n  {each}" for each in line.leads)
            parts.append(f"{harmless('  '.join(facts))}\n{text}{leads}")
    return "\n\n".join(parts) + "\n"


def as_page(title: str, language: str, lines: list[Line]) -> str:
    from solo.graph.page import templates  # and so Jinja, which plain text does not wait for

    sections = [(name, list(own)) for name, own in groupby(lines, lambda line: line.section)]
    page = templates(Path(__file__).parent).get_template("proof.html")
    return page.render(title=harmless(title), language=language, sections=sections, runs=_runs)


def _runs(text: str) -> list[list[tuple[bool, str]]]:
    """Paragraphs of pieces, each with whether it is markup. Only verse and fences keep breaks."""
    if BACKTICKS not in text:
        text = re.sub(r"(?m)^(?!\s*>)(.+)\n(?!\s*(?:>|$))", r"\1 ", text)
    paragraphs = (re.split(r"(\{[^{}]*\}|\*+)", each) for each in re.split(r"\n\s*\n", text))
    return [[(bool(n % 2), piece) for n, piece in enumerate(pieces)] for pieces in paragraphs]


def _written(adventure: Adventure) -> Iterator[tuple[str, KeyPath]]:
    manuscript, own_files = adventure.manuscript, {source.name for source in adventure.sources}
    seen = set()
    for script in manuscript.scripts:
        keys = {fold(key) for key in script.path[-2:] if isinstance(key, str)}
        is_words = script.kind is Text or (script.kind is str and keys.isdisjoint(_UNSEEN))
        is_own = script.path[0] in own_files and script.path not in seen
        if is_words and is_own and script.source.strip() and not _is_hidden(adventure, script.path):
            seen.add(script.path)
            yield script.source, script.path
    yield from _shown_values(adventure)


def _is_hidden(adventure: Adventure, path: KeyPath) -> bool:
    if fold(path[1]) == "clock":
        return adventure.clocks[path[2]].hidden and fold(path[3]) != "full"
    return fold(path[1]) == "vars"


def _shown_values(adventure: Adventure) -> Iterator[tuple[str, KeyPath]]:
    """The words that are put in a text variable which some text shows."""
    manuscript = adventure.manuscript
    tags = (re.findall(r"\{\s*([\w.]+)\s*\}", text.source) for text, _ in manuscript.texts)
    shown = {fold(name) for names in tags for name in names}
    for name, first in adventure.vars.items():
        if isinstance(first, str) and first.strip() and fold(name) in shown:
            yield first, manuscript.things["variable", name]
    for source, path in manuscript.effects:
        for name, value in _SETS.findall(source):
            if fold(name) in shown and "(" not in _QUOTED.sub("", value):
                yield from ((words, path) for _, words in _QUOTED.findall(value) if words.strip())


class _Order:
    """Scenes come as a player could first reach them, but endings last; ids come as written."""

    def __init__(self, adventure: Adventure) -> None:
        far = distances(successors(edges_of(adventure)), [adventure.header.start])
        scenes = adventure.scenes
        ranked = sorted(
            scenes, key=lambda name: (bool(scenes[name].ending), far.get(name, len(far)))
        )
        self._scenes = {name: number for number, name in enumerate(ranked)}
        self._tables: dict[str, int] = {}
        self._ranks: dict[KeyPath, tuple[int, ...]] = {}

    def of(self, path: KeyPath) -> tuple[int, ...]:
        if path not in self._ranks:
            above = self.of(path[:-1]) if len(path) > 2 else ()
            self._ranks[path] = above + self._among_its_fellows(path)
        return self._ranks[path]

    def _among_its_fellows(self, path: KeyPath) -> tuple[int, int]:
        table, key = fold(path[1]), path[-1]
        if len(path) == 2:
            first = _TABLES.index(table) if table in _TABLES else len(_TABLES)
            return first, self._tables.setdefault(table, len(self._tables))
        if len(path) == 3 and table == "scene":
            return 0, self._scenes[key]
        is_id = (len(path) == 3 and table != "adventure") or path[-2] in HOLD_IDS
        known = not is_id and isinstance(key, str) and fold(key) in _KEYS
        return _KEYS.index(fold(key) if known else ""), len(self._ranks)


def _named(path: KeyPath) -> tuple[str, str]:
    if len(path) < 3:
        return path[1], ""
    section, *rest = parts_of_place(path)
    return section, ".".join(rest)


class _Conditions:
    def __init__(self, manuscript: Manuscript) -> None:
        self._manuscript = manuscript
        self._around = cache(self.of)

    def of(self, path: KeyPath) -> tuple[str, ...]:
        """Those of each table around it. A locked choice shows its label, and its reason."""
        table, key = path[:-1], fold(str(path[-1]))
        if len(table) < 3:
            return ()
        test, needs = self._written(table)
        own = [f"if {test}"] if test else []
        if needs and key != "text":
            own.append(f"{'unless' if key == 'locked' else 'if'} {needs}")
        return (*self._around(table), *own)

    def _written(self, table: KeyPath) -> Iterator[str]:
        for key in ("if", "needs"):
            found = self._manuscript.condition_at((*table, key))
            yield found[0].strip() if found else ""
