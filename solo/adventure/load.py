"""Loading an adventure: all of it is checked in one run, and it is given only if all is well."""

import gc
import keyword
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from sys import intern
from typing import Any

import tomli

from rules.names import fold, title
from rules.ruleset import DEFAULT, Ruleset, find_ruleset, rulebooks
from rules.schema import Code, ref
from rules.sheet import Drive
from solo.adventure import vocabulary
from solo.adventure.documents import Document, locate, parse
from solo.adventure.house_rules import read_rulebook
from solo.adventure.model import Adventure, Header, Scene, WrittenCost
from solo.adventure.outline import HEADER, HOUSE_RULES, Entry, Outline, value_of, with_defaults
from solo.adventure.problems import Finding, Unplayable
from solo.adventure.reader import Reader
from solo.adventure.sources import Source, read_sources
from solo.script.scope import Scope

_RESERVED = {*keyword.kwlist, "true", "false", "hero", "end"}
_NO_HEADER = (
    'An adventure needs an [adventure] table, with id = "…", title = "…" and start = "a_scene".'
)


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
def load_adventure(path: Path, house_rules: Source | None = None) -> Adventure:
    """Raises Unplayable with every problem, or Unreadable if there is nothing to read."""
    sources, problems = read_sources(path)
    documents = [parse(source) for source in sources]
    outline = Outline()
    for document in documents:
        outline.add(document)
    if house_rules:
        documents.append(_add_house_rules(outline, house_rules))
    if problems:  # a file that could not be decoded may define anything
        raise Unplayable(problems + [p for document in documents for p in document.problems])

    adventure, findings = _read(outline, documents)
    problems = [problem for document in documents for problem in document.problems]
    if problems or findings or adventure is None:
        raise Unplayable(problems + locate(findings, documents))
    return adventure


def _add_house_rules(outline: Outline, source: Source) -> Document:
    """These override the adventure's own house rules, so they are never its duplicates."""
    document, own = parse(source), Outline()
    own.add(document, allowed=(HOUSE_RULES,))
    if not document.tables and not document.problems:
        own.findings.append(
            Finding(Code.MISSING_KEY, "This file needs a [house_rules] table.", (source.name,))
        )
    outline.house_rules += own.house_rules
    outline.findings += own.findings
    return document


@cache
def _printed_rulebook(name: str) -> tuple[Source, dict[str, Any]]:
    path = rulebooks()[name]
    source = Source(str(path), path.read_text(encoding="utf-8"))
    return source, tomli.loads(source.text)


def _read(outline: Outline, documents: list[Document]) -> tuple[Adventure | None, list[Finding]]:
    names, header, findings = outline.names(), outline.header, outline.findings
    names.add("ruleset", rulebooks())
    if header is None:
        findings.append(
            Finding(Code.MISSING_KEY, _NO_HEADER, (documents[0].source.name,), name=HEADER)
        )
        if any(document.lost_keys for document in documents):
            return None, findings
    written = value_of(header and header.value, "rules")
    name = names.find(ref("ruleset"), written) if isinstance(written, str) else DEFAULT
    ruleset = find_ruleset(name or DEFAULT)
    source, printed = _printed_rulebook(name or DEFAULT)
    documents.append(Document(source, printed, parsed=source.text))

    rulebook_names = ruleset.names(printed)
    for kind, known in rulebook_names.items():
        names.add(kind, known)
    names.add("item", printed["items"])
    scope = Scope(
        names,
        {name: _type_of(entry.value) for name, entry in outline.things["vars"].items()},
        {**vocabulary.FIELDS, **ruleset.fields(rulebook_names)},
        {**vocabulary.FUNCTIONS, **ruleset.functions},
    )
    reader = Reader(scope, ruleset)
    read_header = header and reader.read(Header, header.value, header.path)
    if name is None:  # under the wrong rules, every sheet and check would look wrong too
        return None, findings + reader.findings
    adventure = _read_things(reader, outline, read_header, ruleset, Entry(printed, (source.name,)))
    return adventure, findings + reader.findings


def _read_things(
    reader: Reader, outline: Outline, header: Any, ruleset: Ruleset, printed: Entry
) -> Adventure:
    declares = ruleset.declares
    rulebook, in_force = read_rulebook(reader, declares.rulebook, printed, outline.house_rules)
    reader.rulebook = rulebook

    def things(
        table: str, declared: type, defaults: Callable[[str], dict[str, Any]] | None = None
    ) -> dict[str, Any]:
        read = {}
        for name, entry in outline.things[table].items():
            reader.check_id(name, entry.path)
            value = with_defaults(entry.value, defaults(name)) if defaults else entry.value
            read[intern(name)] = reader.read(declared, value, entry.path)
        return read

    def named(name: str) -> dict[str, Any]:
        return {"name": name.replace("_", " ")}

    def titled(name: str) -> dict[str, Any]:
        return {"name": title(name)}

    items = things(
        "item", declares.item, lambda name: named(name) | in_force["items"].get(fold(name), {})
    )
    overridden = set(map(fold, items))
    return Adventure(
        header=header,
        ruleset=ruleset,
        rulebook=rulebook,
        vars={
            name: _variable(reader, name, entry) for name, entry in outline.things["vars"].items()
        },
        heroes=things("hero", declares.hero, titled) or {"hero": declares.hero(name="You")},
        characters=things("foe", declares.foe, named) | things("person", declares.foe, titled),
        items={k: item for k, item in rulebook.items.items() if k not in overridden} | items,
        drives=things("drive", Drive),
        costs=things("cost", WrittenCost),
        scenes=things("scene", Scene),
    )


def _type_of(value: object) -> type | None:
    return type(value) if isinstance(value, int | str) else None


def _variable(reader: Reader, name: str, entry: Entry) -> Any:
    if not name.isidentifier():
        message = "A variable's name is letters, digits and _, and does not start with a digit."
        reader.note(Code.SYNTAX, message, entry.path)
    elif name in _RESERVED or name.lower() in _RESERVED:
        message = (
            f'"{name}" has a meaning of its own in expressions. Call the variable something else.'
        )
        reader.note(Code.SYNTAX, message, entry.path)
    value = reader.read(int | bool | str, entry.value, entry.path)
    return entry.value if isinstance(value, str) else value  # text keeps its spaces
