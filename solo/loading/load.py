"""Loading an adventure: all of it is checked in one run, and it is given only if all is well."""

from collections.abc import Sequence
from functools import cache, partial
from pathlib import Path
from typing import Any

from attrs import astuple, evolve

from rules.installed import (
    DEFAULT,
    RULEBOOK,
    find_ruleset,
    folder_of_ruleset,
    is_ruleset,
    ruleset_names,
)
from rules.names import fold, title
from rules.schema import Code, Flaw
from solo.adventure.model import NO_EXTRAS, Adventure, Extras, Header, Source
from solo.adventure.problems import COMMAND_LINE, FileProblem, Problem, Unplayable
from solo.loading.build import Builder
from solo.loading.cross_checks import missing_pictures
from solo.loading.house_rules import widen
from solo.loading.markdown import parse_tables
from solo.loading.merge import HEADER, HOUSE_RULES, Entry, Merged, value_of
from solo.loading.names import scope_of, unfit_names, with_kinds
from solo.loading.reader import Reader
from solo.loading.sources import folder_of, location_of, read_source, read_sources
from solo.loading.toml.documents import Document, locate, parse
from solo.script.scope import Flaws, unknown_name

_NO_HEADER = (
    'An adventure needs an [adventure] table, with id = "…", title = "…" and start = "a_scene".'
)
_NO_STORY = '[scene.table]\nending = "mixed"'


def load_adventure(path: Path, extras: Extras = NO_EXTRAS) -> Adventure:
    """Raises Unplayable with every problem, or FileProblem if there is nothing to read."""
    return evolve(
        load_sources(read_sources(path), extras, folder=folder_of(path)), location=location_of(path)
    )


def load_ruleset(name: str, extras: Extras = NO_EXTRAS, tables: str = _NO_STORY) -> Adventure:
    """An adventure with no story, for whatever needs only a ruleset. `tables` is more TOML."""
    if not is_ruleset(name):
        raise FileProblem(unknown_name("ruleset", name, ruleset_names()).message)
    name = fold(name)
    header = f'id = "table-{name}"\ntitle = "The {title(name)} table"\nrules = "{name}"'
    text = f'[adventure]\n{header}\nstart = "table"\n{tables}'
    return load_sources([Source(COMMAND_LINE, text)], extras)


def with_extras(adventure: Adventure, extras: Extras) -> Adventure:
    """The same files, with others brought to them. Nothing is read from disk."""
    if astuple(extras) == astuple(adventure.extras):
        return adventure
    return evolve(load_sources(adventure.sources, extras), location=adventure.location)


def load_sources(
    sources: Sequence[Source],
    extras: Extras = NO_EXTRAS,
    *,
    keep_manuscript: bool = False,
    folder: Path | None = None,
) -> Adventure:
    adventure, problems = read_all(sources, extras, keep_manuscript=keep_manuscript, folder=folder)
    if problems or adventure is None:
        raise Unplayable(problems)
    return adventure


def read_all(
    sources: Sequence[Source],
    extras: Extras = NO_EXTRAS,
    *,
    keep_manuscript: bool = False,
    folder: Path | None = None,
) -> tuple[Adventure | None, list[Problem]]:
    """With problems, any adventure that is given has None for each table that had one."""
    documents = [parse(source) for source in sources]
    adventure, flaws = _read(documents, extras, keep_manuscript)
    if adventure and folder:
        told = {flaw.path for flaw in flaws}
        flaws += [each for each in missing_pictures(adventure, folder) if each.path not in told]
    unparsed = [problem for document in documents for problem in document.problems]
    problems = unparsed + locate(flaws, documents)
    if adventure is None or unparsed:
        return None, problems
    return evolve(adventure, sources=tuple(sources), extras=extras), problems


def read_value(adventure: Adventure, annotation: object, value: object) -> Any:
    """A table or a script that is made in play, as if a writer had given it. Raises Flaws."""
    reader = Reader(adventure.scope, adventure.ruleset)
    reader.rulebook = adventure.rulebook
    thing = reader.read(annotation, value, ("", "this"))
    if reader.findings:
        raise Flaws(*dict.fromkeys(Flaw(flaw.code, flaw.message) for flaw in reader.findings))
    return thing


@cache
def _printed_rulebook(name: str) -> Document:
    return parse(read_source(folder_of_ruleset(name) / RULEBOOK))


def _ruleset_name(documents: list[Document]) -> str | None:
    """None if the adventure names a ruleset that does not exist."""
    for document in documents:
        if isinstance(name := value_of(value_of(document.tables, HEADER), "rules"), str):
            return fold(name) if is_ruleset(name) else None
    return DEFAULT


def _merged(documents: list[Document], extras: Extras, own_tables: list[str]) -> Merged:
    """Adds the documents of the extras to `documents`."""
    merged = Merged(own_tables)
    for document in documents:
        merged.add(document)
    for source, needed, others in (
        (extras.house_rules, HOUSE_RULES, []),
        (extras.more_rules, HOUSE_RULES, []),
        (extras.tables, "table", ["foe", "person", "item", "drive", *own_tables]),
        (extras.hero, "hero", ["item", "drive", *own_tables, HOUSE_RULES]),
    ):
        if source:
            documents.append((parse_tables if needed == "table" else parse)(source))
            merged.bring(documents[-1], needed, others)
    return merged


def _read(
    documents: list[Document], extras: Extras, keep_manuscript: bool
) -> tuple[Adventure | None, list[Flaw]]:
    name = _ruleset_name(documents)
    ruleset = find_ruleset(name or DEFAULT)
    merged = _merged(documents, extras, list(ruleset.declares.extends))
    header, flaws = merged.header, merged.flaws
    if header is None:
        flaws.append(Flaw(Code.MISSING_KEY, _NO_HEADER, documents[0].source.name, name=HEADER))
        if any(document.lost_keys for document in documents):
            return None, flaws
    documents.append(printed := _printed_rulebook(name or DEFAULT))
    if printed.problems:
        return None, flaws
    widened = widen(ruleset.declares.rulebook, printed.tables, merged.house_rules)
    scope = scope_of(merged, ruleset, widened.tables, [name] if name else ruleset_names())
    reader = Reader(scope, ruleset, merged, keep_scripts=keep_manuscript)
    read_header: Any = header and reader.read(Header, header.value, header.path)
    if name is None:  # under the wrong rules, every sheet and check would look wrong too
        return None, flaws + reader.findings
    entries = with_kinds(widened, ruleset)
    flaws += unfit_names(entries, ruleset, printed.tables)
    builder = Builder(reader, merged, ruleset, entries)
    adventure = builder.adventure(read_header, Entry(printed.tables, (printed.source.name,)))
    if adventure and keep_manuscript:
        manuscript = builder.manuscript(partial(locate, documents=documents))
        adventure = evolve(adventure, manuscript=manuscript)
    return adventure if read_header else None, flaws + reader.findings
