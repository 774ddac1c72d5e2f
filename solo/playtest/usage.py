"""How often each option was offered, and how often it was taken."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import TypeAlias

from attrs import Factory, define, frozen

from rules.prompts import HERO

ENOUGH = 30  # cases, before a pattern in them is worth a remark

Decision: TypeAlias = tuple[str, ...]  # a kind of prompt, its answer, and then its open options


@frozen
class Use:
    prompt: str
    option: str
    offered: int
    taken: int

    @property
    def share(self) -> float:
        return self.taken / self.offered

    @property
    def is_telling(self) -> bool:
        """A bot's own choice, made often enough for its share to mean something."""
        return self.prompt != HERO and self.offered >= ENOUGH


@define(eq=False)
class Usage:
    """By kind of prompt and option. `cost:rope` counts under `cost` too, once for each prompt."""

    offered: Counter[tuple[str, str]] = Factory(Counter)
    taken: Counter[tuple[str, str]] = Factory(Counter)

    def add(self, decisions: Mapping[Decision, int]) -> None:
        for (kind, answer, *options), times in decisions.items():
            for option in {*options, *map(family, options)}:
                self.offered[kind, option] += times
            for option in {answer, family(answer)} if answer in options else ():
                self.taken[kind, option] += times

    def update(self, other: "Usage") -> None:
        self.offered.update(other.offered)
        self.taken.update(other.taken)

    def __iter__(self) -> Iterator[Use]:
        for key, offered in sorted(self.offered.items()):
            yield Use(*key, offered, self.taken[key])

    def as_json(self) -> dict[str, dict[str, dict[str, int]]]:
        found: dict[str, dict[str, dict[str, int]]] = {}
        for use in self:
            counts = {"offered": use.offered, "taken": use.taken}
            found.setdefault(use.prompt, {})[use.option] = counts
        return found


def family(option: str) -> str:
    return option.partition(":")[0]
