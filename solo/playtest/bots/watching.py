"""Watching what a story reads in practice games, to learn what can still matter, and where."""

from collections import defaultdict
from collections.abc import Mapping
from enum import Enum, auto
from typing import TypeAlias, TypeVar

from solo.story.state import State

T = TypeVar("T")


class Did(Enum):
    READ = auto()
    WRITE = auto()
    ASK = auto()  # the name is then a scene's


Log: TypeAlias = list[tuple[Did, str]]


class Watched(dict[str, T]):
    """Logs each name that is read or written, unless only changed, as in `tries += 1`."""

    def __init__(self, values: Mapping[str, T], log: Log) -> None:
        super().__init__(values)
        self.log = log

    def __getitem__(self, name: str) -> T:
        self.log.append((Did.READ, name))
        return super().__getitem__(name)

    def get(self, name: str, default: T) -> T:  # type: ignore[override]
        self.log.append((Did.READ, name))
        return super().get(name, default)

    def __setitem__(self, name: str, value: T) -> None:
        if self.log and self.log[-1] == (Did.READ, name):
            self.log.pop()
        else:
            self.log.append((Did.WRITE, name))
        super().__setitem__(name, value)


def watch(state: State, log: Log) -> None:
    """At each prompt of a practice game."""
    if type(state.vars) is not Watched:
        state.vars, state.counts = Watched(state.vars, log), Watched(state.counts, log)
    log.append((Did.ASK, state.scene.id))


def unseen(values: Mapping[str, T], name: str, default: T) -> T:
    """A bot's own look, which must not pass for the story's."""
    return dict.get(values, name, default) if type(values) is Watched else values.get(name, default)


def read_later(log: Log, among: Mapping[str, object]) -> dict[str, set[str]]:
    """By scene, the names whose values at a prompt there were read afterward."""
    found: defaultdict[str, set[str]] = defaultdict(set)
    live: set[str] = set()
    for did, name in reversed(log):
        if did is Did.ASK:
            found[name] |= live
        elif did is Did.WRITE:
            live.discard(name)
        elif name in among:
            live.add(name)
    return found
