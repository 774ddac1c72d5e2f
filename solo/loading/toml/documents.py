"""Parsing files as TOML, going on past what is broken, and giving flaws their lines."""

import re
from collections.abc import Iterable
from functools import cached_property
from typing import Any, TypeAlias

import tomli
from attrs import Factory, define

from rules.names import fold
from rules.schema import Code, Flaw, KeyPath
from solo.adventure.model import Source
from solo.adventure.problems import Problem
from solo.loading.toml.lines import HEADER, Lines, header_keys
from solo.loading.toml.syntax import diagnose

Toml: TypeAlias = dict[str, Any]  # a table as it was parsed, which may hold anything

# After each syntax error the file is parsed again, so this bounds the work.
MOST_SYNTAX_ERRORS = 20


@define(eq=False)
class Document:
    """One parsed file. A table with a syntax error is left out, so that the rest is checked."""

    source: Source
    tables: Toml = Factory(dict)
    problems: list[Problem] = Factory(list)
    parsed: str = ""  # the text with those tables blanked
    lost_names: set[str] = Factory(set)  # all that those tables may have defined
    lost_keys: list[tuple[str, ...]] = Factory(list)

    @cached_property
    def lines(self) -> Lines:
        return Lines(self.parsed)

    @cached_property
    def _written(self) -> list[str]:
        return self.source.text.split("\n")

    def problem(self, line: int, code: Code, message: str) -> Problem:
        quote = self._written[line - 1] if line <= len(self._written) else ""
        return Problem(self.source.name, line, code, message, quote)

    def leave_out(self, line: int) -> None:
        """Blank the table that holds `line`."""
        lines = self.parsed.split("\n")
        line = min(line, len(lines))
        starts = [n for n, text in enumerate(lines) if HEADER.match(text) or n == 0]
        if lines[line - 1].startswith("["):
            starts.append(line - 1)
        start = max(n for n in starts if n < line)
        stop = min((n for n in starts if n >= line), default=len(lines))
        self.lost_names |= _defined_in(lines[start:stop])
        self.lost_keys.append(tuple(map(fold, header_keys(lines[start])[:2])))
        self.parsed = "\n".join([*lines[:start], *[""] * (stop - start), *lines[stop:]])


def parse(source: Source) -> Document:
    document = Document(source, parsed=source.text)
    for _ in range(MOST_SYNTAX_ERRORS):
        try:
            document.tables = tomli.loads(document.parsed)
        except tomli.TOMLDecodeError as error:
            found = diagnose(error, source.name)
            document.problems.append(document.problem(found.line, found.code, found.message))
            document.leave_out(found.line)
        except (RecursionError, ValueError):
            document.problems.append(_too_large(document))
            break
        else:
            return document
    document.lost_names = _defined_in(source.text.split("\n"))
    document.lost_keys.append(())
    return document


def locate(flaws: Iterable[Flaw], documents: Iterable[Document]) -> list[Problem]:
    """Give each flaw its line, but drop those that only follow from a syntax error."""
    by_name = {document.source.name: document for document in documents}
    lost_names = {name for document in by_name.values() for name in document.lost_names}
    lost_keys = {keys for document in by_name.values() for keys in document.lost_keys}

    def place(path: KeyPath, offset: int | None = None) -> tuple[Document, int]:
        document = by_name[path[0]]
        return document, document.lines.line(path[1:], offset)

    problems = []
    for flaw in flaws:
        if flaw.name and fold(flaw.name.rpartition(".")[2]) in lost_names:
            continue
        incomplete = flaw.code in (Code.MISSING_KEY, Code.DEAD_END)
        if incomplete and lost_keys & {(), tuple(fold(str(key)) for key in flaw.path[1:3])}:
            continue
        message = flaw.message
        if flaw.first:
            other, line = place(flaw.first)
            message += f" The other is at {other.source.name}:{line}. Rename or remove one."
        document, line = place(flaw.path, flaw.offset)
        problems.append(document.problem(line, flaw.code, message))
    return problems


def _defined_in(lines: list[str]) -> set[str]:
    keys = (key for line in lines for key in re.split(r"[.\[\]]", line.partition("=")[0]))
    return {fold(key.strip(" \"'")) for key in keys} - {""}


def _too_large(document: Document) -> Problem:
    """tomli gives no place for these, but it takes a very long line or very many brackets."""
    lines = document.parsed.split("\n")
    longest = max(range(len(lines)), key=lambda number: len(lines[number])) + 1
    message = "This file nests brackets or keys too deeply, or holds a number that is far too long."
    return document.problem(longest, Code.TOO_LARGE, message)
