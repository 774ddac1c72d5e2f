"""Finding the line of a key, or of a place inside a string. Only a problem needs this."""

import re
from collections import Counter
from contextlib import suppress
from functools import cached_property
from typing import Any

import tomli

from rules.schema import KeyPath

HEADER = re.compile(r"^[ \t]*\[\[?[^\[\]\n=,]+\]\]?[ \t]*(?:#.*)?$", re.MULTILINE)

# One character of a basic string's value, or a line-ending backslash, which gives none.
_WRITTEN = re.compile(r"(\\[ \t]*\n\s*)|\\u....|\\U........|\\x..|\\.|.", re.DOTALL)


def header_keys(line: str) -> tuple[str, ...]:
    """The keys of a `[table.header]`, or none if it is not one."""
    keys: list[str] = []
    with suppress(tomli.TOMLDecodeError, RecursionError):
        table: Any = tomli.loads(line)
        while isinstance(table, dict) and table:
            key, table = next(iter(table.items()))
            keys.append(key)
    return tuple(keys)


class Lines:
    """The lines of one file, which must be valid TOML."""

    def __init__(self, text: str) -> None:
        self._text = text

    def line(self, keys: KeyPath, offset: int | None = None) -> int:
        """The line of the value at `keys`, or else of the nearest thing that holds it."""
        while keys:
            if node := self.node(keys):
                return _line_in(node, offset)
            if keys in self._headers:
                return self._headers[keys]
            if line := _first_line(self._at(keys)):
                return line
            keys, offset = keys[:-1], None
        return 1

    def node(self, keys: KeyPath) -> dict[str, Any] | None:
        """What is known of a value that was written after an `=`."""
        found = self._at(keys)
        return found if _is_value(found) else None

    def _at(self, keys: KeyPath) -> Any:
        node: Any = self._nodes
        for key in keys:
            try:
                # A list of [[tables]] has no value_line, but keeps its items as any list does.
                node = (node["value"] if isinstance(key, int) or _is_value(node) else node)[key]
            except (LookupError, TypeError):
                return None
        return node

    @cached_property
    def _nodes(self) -> dict[str, Any]:
        try:
            import toml_rs  # tomli gives no positions. This is native, and a browser lacks it

            return toml_rs.load_with_metadata(self._text, toml_version="1.1.0").meta["nodes"]
        except (ImportError, ValueError, OverflowError):  # it allows less nesting than tomli
            return {}

    @cached_property
    def _headers(self) -> dict[KeyPath, int]:
        """The line of each table's header, or of the first header that implies the table."""
        own: dict[KeyPath, int] = {}
        implied: dict[KeyPath, int] = {}
        repeats: Counter[KeyPath] = Counter()
        for number, line in enumerate(self._text.split("\n"), 1):
            if HEADER.match(line) and (keys := header_keys(line)):
                if line.lstrip().startswith("[["):
                    own[*keys, repeats[keys]] = number
                    repeats[keys] += 1
                own.setdefault(keys, number)
                for length in range(1, len(keys)):
                    implied.setdefault(keys[:length], number)
        return implied | own


def _is_value(node: object) -> bool:
    # A table could have a key called value_line, but then its node would be a dict.
    return isinstance(node, dict) and isinstance(node.get("value_line"), int | tuple)


def _line_in(node: dict[str, Any], offset: int | None) -> int:
    start = node["value_line"]
    line: int = start[0] if isinstance(start, tuple) else start
    raw: str = node.get("value_raw", "")
    if offset is None or not raw.startswith(('"""', "'''")):
        return line
    body = raw[3:].removeprefix("\n")
    line += len(body) < len(raw) - 3
    if raw[0] == "'":
        return line + body.count("\n", 0, offset)
    for written in _WRITTEN.finditer(body):
        if not written[1]:
            if offset == 0:
                return line + body.count("\n", 0, written.start())
            offset -= 1
    return line


def _first_line(node: Any) -> int | None:
    if _is_value(node):
        return _line_in(node, None)
    lines = [_first_line(child) for child in node.values()] if isinstance(node, dict) else []
    return min(filter(None, lines), default=None)
