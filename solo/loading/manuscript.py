"""What the loader saw of an adventure's text, kept for the tools that look for weaknesses in it."""

from collections.abc import Callable, Iterable
from functools import cached_property

from attrs import Factory, define

from rules.names import fold
from rules.schema import Flaw, KeyPath
from solo.adventure.problems import Problem
from solo.script.text import Text


@define(eq=False)
class Manuscript:
    """It is filled in only for those tools, since playing has no use for it."""

    conditions: list[tuple[str, KeyPath, int | None]] = Factory(list)  # with its offset in a text
    effects: list[tuple[str, KeyPath]] = Factory(list)
    lost_effects: bool = False  # whether any effect had a mistake
    branching_texts: list[tuple[str, KeyPath]] = Factory(list)  # with several conditions
    texts: list[tuple[str, KeyPath]] = Factory(list)
    things: dict[tuple[str, str], KeyPath] = Factory(dict)  # where each kind and id is defined
    locate: Callable[[Iterable[Flaw]], list[Problem]] = lambda _: []

    def add_text(self, source: str, path: KeyPath, text: Text | None) -> None:
        self.texts.append((source, path))
        if text and text.conditions:
            self.conditions += [(each, path, offset) for each, offset in text.conditions]
            if len(text.conditions) > 1:
                self.branching_texts.append((source, path))

    def add_condition(self, source: str, path: KeyPath, _compiled: object) -> None:
        self.conditions.append((source, path, 0))

    def add_effects(self, source: str, path: KeyPath, compiled: object) -> None:
        self.effects.append((source, path))
        self.lost_effects |= compiled is None

    def condition_at(self, path: KeyPath) -> tuple[str, KeyPath] | None:
        """The text of an `if` or a `needs`, and its path as it was written."""
        return self._by_path.get(plain_path(path))

    @cached_property
    def _by_path(self) -> dict[KeyPath, tuple[str, KeyPath]]:
        return {plain_path(path): (source, path) for source, path, _ in self.conditions}


def plain_path(path: KeyPath) -> KeyPath:
    """The same however its keys were spelled, and whether or not `then` was left out of a list."""
    keys = [fold(key) if isinstance(key, str) else key for key in path[1:]]
    implied = {
        n - 1 for n, key in enumerate(keys) if isinstance(key, int) and keys[n - 1] == "then"
    }
    return path[0], *(key for n, key in enumerate(keys) if n not in implied)
