"""Random tables as players keep them in Markdown: a heading, and under it a list or a table."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import PurePath
from typing import TYPE_CHECKING, NamedTuple

from attrs import Factory, define

from rules.names import fold
from rules.schema import Code, KeyPath
from rules.spelling import plain, words_in
from solo.adventure.model import Source
from solo.loading.toml.documents import Document, Toml, parse
from solo.loading.toml.lines import Lines

if TYPE_CHECKING:
    from markdown_it.tree import SyntaxTreeNode as Node

SUFFIXES = (".md", ".markdown", ".txt")
_FRONT_MATTER = re.compile(r"\A---[ \t]*\n(?:\w[^\n]*:.*?\n)---[ \t]*$", re.DOTALL | re.MULTILINE)
_DICE = re.compile(r"\b\d*d(?:\d+|%)(?:[+-]\d+)?(?!\w)", re.IGNORECASE)
_ROLL = r"\d+(?: ?(?:[-–—,]|to) ?\d+)*(?:\+| or (?:more|less))?"
_NUMBERED = re.compile(rf"({_ROLL})[.:)]?\s+(.+)")
_LINK = re.compile(r"\[\[#?([^\[\]]+)\]\]")
_BREAKS = ("paragraph", "softbreak", "hardbreak", "html_inline")
_USUAL_DICE = {(2, 8): "2d4", (2, 12): "2d6", (3, 18): "3d6", (2, 20): "2d10", (11, 66): "d66"}


class _Row(NamedTuple):
    line: int
    roll: str | None
    text: str


class _Found(NamedTuple):
    name: str
    line: int
    dice: str  # any text that may name them
    rows: list[_Row]


class _Places(Lines):
    def __init__(self, tables: dict[str, _Found]) -> None:
        super().__init__("")
        self._tables = tables

    def line(self, keys: KeyPath, offset: int | None = None) -> int:
        match keys:
            case (_, str(table), "rows", int(row), *_):
                return self._tables[table].rows[row].line
            case (_, str(table), *_):
                return self._tables[table].line
        return 1


@define(eq=False)
class _Markdown(Document):
    found: dict[str, _Found] = Factory(dict)

    @cached_property
    def lines(self) -> Lines:
        return _Places(self.found)

    def refuse(self, line: int, code: Code, message: str) -> None:
        self.problems.append(self.problem(line, code, message))

    def add(self, table: _Found) -> None:
        key = _id(table.name)
        if not key:
            self.refuse(table.line, Code.MISSING_KEY, "This table needs a heading with a name.")
        elif key in self.found:
            message = f'The table at line {self.found[key].line} is also called "{table.name}".'
            self.refuse(table.line, Code.DUPLICATE, f"{message} Give each a heading of its own.")
        else:
            self.found[key] = table

    def as_toml(self, table: _Found) -> Toml:
        rows = [{"text": self._template(row.text)} for row in table.rows]
        rolls = [row.roll for row in table.rows]
        if not any(rolls):
            return {"name": table.name, "rows": rows}
        rolled = [row | {"roll": roll or ""} for row, roll in zip(rows, rolls, strict=True)]
        return {"name": table.name, "rows": rolled, "dice": _dice_for(table)}

    def _template(self, text: str) -> str:
        """The words stay as they are, but for a [[link]] to another table, which is rolled."""

        def rolled(link: re.Match[str]) -> str:
            return f"{{table('{_id(link[1])}')}}" if _id(link[1]) in self.found else link[1]

        literal = text.replace("{", "{{").replace("}", "}}").replace("*", "\\*")
        return _LINK.sub(rolled, literal)


def parse_tables(source: Source) -> Document:
    """A player's file of tables, which is TOML unless its name says otherwise."""
    path = PurePath(source.name)
    if path.suffix.lower() not in SUFFIXES or re.search(r"^\[\w+\.\S+\]\s*$", source.text, re.M):
        return parse(source)
    from markdown_it import MarkdownIt  # only those who bring such a file wait for it
    from markdown_it.tree import SyntaxTreeNode

    text = _FRONT_MATTER.sub(lambda found: "\n" * found[0].count("\n"), source.text)
    text = text.replace("\u00a0", " ")  # pasted from a page, it would keep a dash from making a row
    blocks = SyntaxTreeNode(MarkdownIt().enable("table").parse(text)).children
    document = _Markdown(source)
    for table in _tables_in(blocks, path.stem, document):
        document.add(table)
    if not document.found and not document.problems:
        message = "There is no table in this file. Put a list or a table under a heading."
        document.refuse(1, Code.MISSING_KEY, message)
    document.tables = {"table": {key: document.as_toml(t) for key, t in document.found.items()}}
    return document


def _tables_in(blocks: Sequence["Node"], heading: str, document: _Markdown) -> Iterator[_Found]:
    for block in blocks:
        if block.type == "heading" or _is_a_label(block):
            heading = _text(block)
        elif block.type == "blockquote":
            yield from _tables_in(block.children, heading, document)
        elif block.type == "table" and block.children[1:]:
            yield from _columns(block, heading)
        elif block.type in ("bullet_list", "ordered_list"):
            if rows := _items(block):
                yield _Found(_without_dice(heading), _line(block), heading, rows)
        elif block.type == "paragraph" and block.children[0].content.startswith("|"):
            message = (
                "These rows are in no table. A table has a row of headings, then one like "
                "|---|---| with as many cells, and no blank lines."
            )
            document.refuse(_line(block), Code.SYNTAX, message)


def _is_a_label(block: "Node") -> bool:
    """A line in bold serves as a heading."""
    if block.type != "paragraph":
        return False
    return [n.type for n in block.children[0].children if _text(n).strip(":")] == ["strong"]


def _items(block: "Node") -> list[_Row]:
    """Each is as likely as the next, unless they all begin with rolls, from the lowest up."""
    rows = [_Row(_line(item), None, text) for item in block.children if (text := _text(item))]
    numbered = [found for row in rows if (found := _NUMBERED.fullmatch(row.text))]
    if len(numbered) < len(rows) or all(found[1].isdecimal() for found in numbered):
        return rows
    return [_Row(row.line, *found.groups()) for row, found in zip(rows, numbered, strict=True)]


def _columns(block: "Node", heading: str) -> Iterator[_Found]:
    """The whole row is a table, and so is each of several columns."""
    titles = [_text(cell) for cell in block.children[0].children[0].children]
    body = [(_line(row), [*map(_text, row.children)]) for row in block.children[1].children]
    body = [(line, cells) for line, cells in body if any(cells)]
    is_rolled = bool(titles[1:]) and (
        bool(_DICE.search(titles[0])) or any(re.fullmatch(_ROLL, cells[0]) for _, cells in body)
    )
    if is_rolled and titles[0] in titles[2:]:  # a long table, folded to run side by side
        width = titles.index(titles[0], 2)
        starts, titles = range(0, len(titles) - width + 1, width), titles[:width]
        body = [(n, row[at : at + width]) for at in starts for n, row in body if row[at]]
    name, dice = _without_dice(heading), f"{titles[0]} {heading}"

    def table(called: str, columns: Sequence[int]) -> _Found:
        rows = [
            _Row(line, cells[0] if is_rolled else None, " / ".join(filter(None, texts)))
            for line, cells in body
            if any(texts := [cells[column] for column in columns]) or is_rolled
        ]
        return _Found(called, _line(block), dice, rows)

    results = range(is_rolled, len(titles))
    yield table(name, results)
    for column in results if len(results) > 1 else ():
        if titles[column]:
            yield table(f"{name} {titles[column]}", [column])


def _dice_for(table: _Found) -> str:
    if named := _DICE.search(table.dice):
        return named[0].lower()
    numbers = re.findall(r"[0-9]{1,9}", plain(" ".join(row.roll or "" for row in table.rows)))
    rolls = [100 if number == "00" else int(number) for number in numbers] or [1]
    return _USUAL_DICE.get((min(rolls), max(rolls)), f"1d{max(rolls)}")


def _text(node: "Node") -> str:
    def pieces(each: "Node") -> str:
        if each.type in ("text", "code_inline"):
            return each.content
        inner = "".join(map(pieces, each.children))
        return f" {inner} " if each.type in _BREAKS else inner

    return " ".join(pieces(node).split())


def _line(node: "Node") -> int:
    return node.map[0] + 1 if node.map else 1


def _without_dice(heading: str) -> str:
    return " ".join(re.sub(r"[(\[]\s*[)\]]", "", _DICE.sub("", heading)).split()).strip(" :,-–—")


def _id(name: str) -> str:
    return fold("_".join(words_in(plain(name).replace("'", ""))))
