"""Loading an adventure: all of it is checked in one run, and it is given only if all is well."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache, partial
from pathlib import Path
from typing import Any

import tomli
from attrs import frozen

from rules.installed import DEFAULT, find_ruleset, rulebooks
from rules.names import fold, title
from rules.schema import Code, Flaw, ref
from solo.adventure.model import Adventure, Header
from solo.adventure.problems import COMMAND_LINE, FileProblem, Problem, Unplayable
from solo.loading.build import Things
from solo.loading.manuscript import Manuscript
from solo.loading.merge import HEADER, HOUSE_RULES, THINGS, Entry, Outline, value_of
from solo.loading.names import scope_of
from solo.loading.reader import Reader
from solo.loading.sources import Source, read_sources
from solo.loading.toml.documents import Document, locate, parse
from solo.script.scope import Names, unknown_name

_NO_HEADER = (
    'An adventure needs an [adventure] table, with id = "…", title = "…" and start = "a_scene".'
)
_NO_STORY = '[scene.table]\nending = "mixed"'


@frozen
class Extras:
    """Files that a player brings to an adventure."""

    house_rules: Source | None = None
    hero: Source | None = None
    more_rules: Source | None = None  # laid over the house rules, for a comparison
    tables: Source | None = None  # for free play


NO_EXTRAS = Extras()


def load_adventure(
    path: Path, extras: Extras = NO_EXTRAS, manuscript: Manuscript | None = None
) -> Adventure:
    """Raises Unplayable with every problem, or FileProblem if there is nothing to read."""
    return load_sources(*read_sources(path), extras, manuscript)


def load_ruleset(name: str, extras: Extras = NO_EXTRAS, tables: str = _NO_STORY) -> Adventure:
    """An adventure with no story, for whatever needs only a ruleset. `tables` is more TOML."""
    known = {fold(each): each for each in rulebooks()}
    if fold(name) not in known:
        raise FileProblem(unknown_name("ruleset", name, known).message)
    name = fold(name)
    header = f'id = "table-{name}"\ntitle = "The {title(name)} table"\nrules = "{name}"'
    text = f'[adventure]\n{header}\nstart = "table"\n{tables}'
    return load_sources([Source(COMMAND_LINE, text)], [], extras)


@contextmanager
def _without_collecting() -> Iterator[None]:
    """Loading makes many objects and no garbage; looking for some only wastes time.

    The adventure is then frozen, to be passed over by later collections until the next load.
    """
    gc.unfreeze()
    collecting = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        if collecting:
            gc.enable()


@_without_collecting()
def load_sources(
    sources: list[Source],
    undecoded: list[Problem],
    extras: Extras,
    manuscript: Manuscript | None = None,
) -> Adventure:
    documents = [parse(source) for source in sources]
    if undecoded:  # such a file may define anything, so no name can be called unknown
        raise Unplayable(undecoded + [p for document in documents for p in document.problems])
    adventure, findings = _read(documents, extras, manuscript)
    problems = [problem for document in documents for problem in document.problems]
    if problems or findings or adventure is None:
        raise Unplayable(problems + locate(findings, documents), None if problems else adventure)
    return adventure


@cache
def _printed_rulebook(name: str) -> tuple[Source, dict[str, Any]]:
    path = rulebooks()[name]
    source = Source(str(path), path.read_text(encoding="utf-8"))
    return source, tomli.loads(source.text)


def _ruleset_name(documents: list[Document]) -> str | None:
    """None if the adventure names a ruleset that does not exist."""
    names = Names()
    names.add("ruleset", rulebooks())
    for document in documents:
        if isinstance(name := value_of(value_of(document.tables, HEADER), "rules"), str):
            return names.find(ref("ruleset"), name)
    return DEFAULT


def _outline(documents: list[Document], extras: Extras, own_tables: list[str]) -> Outline:
    """Adds the documents of the extras to `documents`."""
    outline = Outline(own_tables)
    for document in documents:
        outline.add(document)
    for source, needed, others in (
        (extras.house_rules, HOUSE_RULES, []),
        (extras.more_rules, HOUSE_RULES, []),
        (extras.tables, "table", ["foe", "person", "item", "drive", *own_tables]),
        (extras.hero, "hero", ["item", "drive", *own_tables]),
    ):
        if source:
            documents.append(parse(source))
            outline.bring(documents[-1], needed, others)
    return outline


def _read(
    documents: list[Document], extras: Extras, manuscript: Manuscript | None
) -> tuple[Adventure | None, list[Flaw]]:
    name = _ruleset_name(documents)
    ruleset = find_ruleset(name or DEFAULT)
    outline = _outline(documents, extras, list(ruleset.declares.extends))
    header, findings = outline.header, outline.findings
    if header is None:
        first_file = documents[0].source.name
        findings.append(Flaw(Code.MISSING_KEY, _NO_HEADER, (first_file,), name=HEADER))
        if any(document.lost_keys for document in documents):
            return None, findings
    source, printed = _printed_rulebook(name or DEFAULT)
    documents.append(Document(source, printed, parsed=source.text))
    reader = Reader(scope_of(outline, ruleset, printed), ruleset, manuscript, outline)
    if manuscript:
        manuscript.locate = partial(locate, documents=documents)
        for table, kind in THINGS.items():
            things = outline.things[table]
            manuscript.things |= {(kind, each): things[each].path for each in things}
    read_header: Any = header and reader.read(Header, header.value, header.path)
    if name is None:  # under the wrong rules, every sheet and check would look wrong too
        return None, findings + reader.findings
    things_reader = Things(reader, outline, ruleset)
    adventure = things_reader.adventure(read_header, Entry(printed, (source.name,)))
    return adventure, findings + reader.findings
