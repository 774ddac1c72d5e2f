"""What the loader saw of an adventure's text, kept for the tools that look for weaknesses in it."""

from collections.abc import Callable, Iterable

from attrs import Factory

from rules.classes import mutable
from solo.adventure.problems import Finding, KeyPath, Problem
from solo.script.text import Text


@mutable
class Manuscript:
    """It is filled in only for those tools, since playing has no use for it."""

    conditions: list[tuple[str, KeyPath, int | None]] = Factory(list)  # with its offset in a text
    effects: list[tuple[str, KeyPath]] = Factory(list)
    lost_effects: bool = False  # whether any effect had a mistake
    texts: list[str] = Factory(list)
    things: dict[tuple[str, str], KeyPath] = Factory(dict)  # where each kind and id is defined
    locate: Callable[[Iterable[Finding]], list[Problem]] = lambda _: []

    def add_text(self, source: str, path: KeyPath, text: Text | None) -> None:
        self.texts.append(source)
        if text and text.conditions:
            self.conditions += [(each, path, offset) for each, offset in text.conditions]

    def add_condition(self, source: str, path: KeyPath, _compiled: object) -> None:
        self.conditions.append((source, path, 0))

    def add_effects(self, source: str, path: KeyPath, compiled: object) -> None:
        self.effects.append((source, path))
        self.lost_effects |= compiled is None
