"""What the loader saw of an adventure's text, kept for the tools that look for weaknesses in it."""

import ast
from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from types import MappingProxyType
from typing import NamedTuple

from attrs import frozen

from rules.names import fold
from rules.schema import Flaw, KeyPath
from solo.adventure.problems import Problem
from solo.script.effects import Effects
from solo.script.parse import statements_in
from solo.script.text import Text


class Script(NamedTuple):
    """A text, a plain line, a condition or some effects."""

    kind: type  # Text, str, bool or Effects
    source: str
    path: KeyPath
    compiled: object  # None if it had a mistake


@frozen(eq=False)
class Manuscript:
    """It is filled in only for those tools, since playing has no use for it."""

    scripts: tuple[Script, ...] = ()
    things: Mapping[tuple[str, str], KeyPath] = MappingProxyType({})  # where each is defined
    locate: Callable[[Iterable[Flaw]], list[Problem]] = lambda _: []
    doubts: tuple[Flaw, ...] = ()  # warnings that only the loader could give

    def of(self, kind: type) -> list[Script]:
        return [script for script in self.scripts if script.kind is kind]

    @cached_property
    def effects(self) -> list[tuple[str, KeyPath]]:
        return [(script.source, script.path) for script in self.of(Effects)]

    @cached_property
    def statements(self) -> dict[str, list[ast.stmt]]:
        """The parsed lines of each source in `effects`. Ask only if none had a mistake."""
        return {source: statements_in(source) for source in dict(self.effects)}

    @cached_property
    def conditions(self) -> list[tuple[str, KeyPath, int]]:
        """Each with its offset, if it stands in a text."""
        alone = [(script.source, script.path, 0) for script in self.of(bool)]
        return alone + [
            (source, path, at) for text, path in self.texts for source, at in text.conditions
        ]

    @cached_property
    def texts(self) -> list[tuple[Text, KeyPath]]:
        return [(each.compiled, each.path) for each in self.scripts if type(each.compiled) is Text]

    def condition_at(self, path: KeyPath) -> tuple[str, KeyPath] | None:
        """The text of an `if` or a `needs`, and its path as it was written."""
        return self._by_path.get(plain_path(path))

    @cached_property
    def _by_path(self) -> dict[KeyPath, tuple[str, KeyPath]]:
        return {plain_path(path): (source, path) for source, path, _ in self.conditions}


def plain_path(path: KeyPath) -> KeyPath:
    """The same however its keys were spelled, and whether or not `then` was left out of a list."""
    keys = [path[0]]
    for key in path[1:]:
        if isinstance(key, int) and keys[-1] == "then":
            keys.pop()
        keys.append(fold(key) if isinstance(key, str) else key)
    return tuple(keys)
