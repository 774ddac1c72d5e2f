"""The options of the scene that the story is in, with those of any that it includes."""

from bisect import bisect
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import accumulate, chain
from types import MappingProxyType
from typing import overload

from attrs import frozen

from rules.prompts import Option
from solo.adventure.choices import Choice
from solo.adventure.menu import Options, Part, parts_of
from solo.adventure.model import Adventure
from solo.adventure.scenes import Scene, included
from solo.story.state import State

LONGEST_COPIED = 64  # options


def on_offer(state: State) -> Sequence[Option]:
    scene = state.scene
    state.place, parts, size = scene.place, scene.menu, len(scene.choice)
    if own := state.round:
        state.place, parts, size = own.place, own.menu, len(own.route.choice)
    elif scene.include:
        borrowed = _borrowed(state.adventure, scene.include)
        parts += tuple([part for own in borrowed.scenes if own is not scene for part in own.menu])
        size += len(borrowed.choices)
    runs = _runs(state, parts)
    options = sum(runs, ()) if size <= LONGEST_COPIED else _Joined(runs, state)
    if state.spent:
        return [each for each in options if choice_of(state, each.id).place not in state.spent]
    return options


def option_in(options: Sequence[Option], option_id: str) -> Option | None:
    for option in options.with_id(option_id) if type(options) is _Joined else options:
        if option.id == option_id:
            return option
    return None


def choice_of(state: State, choice_id: str) -> Choice:
    """Raises KeyError."""
    if state.round:
        return state.round.route.choice[choice_id]
    try:
        return state.scene.choice[choice_id]
    except KeyError:
        return _borrowed(state.adventure, state.scene.include).choices[choice_id]


def _runs(state: State, parts: tuple[Part, ...]) -> list[Options]:
    runs = []
    for shown, run in parts:
        if shown is None or shown(state):
            runs.append(run if isinstance(run, tuple) else run(state))
    return runs


@frozen(eq=False)
class _Borrowed:
    scenes: tuple[Scene, ...]
    choices: Mapping[str, Choice]


@lru_cache(maxsize=32)  # an adventure has few shared menus, but a chain of them would fill memory
def _borrowed(adventure: Adventure, include: tuple[str, ...]) -> _Borrowed:
    scenes = tuple(included(adventure.scenes, include))
    choices = {name: choice for scene in scenes for name, choice in scene.choice.items()}
    return _Borrowed(scenes, MappingProxyType(choices))


class _Joined(Sequence[Option]):
    """Several runs of options as one, so that a long menu is not copied at every turn."""

    def __init__(self, runs: list[Options], state: State) -> None:
        self._state = state
        self._runs = runs
        self._starts = [0, *accumulate(map(len, runs))]

    def with_id(self, choice_id: str) -> Options:
        """Without a search."""
        try:
            return sum(_runs(self._state, parts_of([choice_of(self._state, choice_id)])), ())
        except KeyError:
            return ()

    def __len__(self) -> int:
        return self._starts[-1]

    def __iter__(self) -> Iterator[Option]:
        return chain.from_iterable(self._runs)

    @overload
    def __getitem__(self, index: int) -> Option: ...
    @overload
    def __getitem__(self, index: slice) -> list[Option]: ...
    def __getitem__(self, index: int | slice) -> Option | list[Option]:
        if isinstance(index, slice):
            return list(self)[index]
        index = range(len(self))[index]
        run = bisect(self._starts, index) - 1
        return self._runs[run][index - self._starts[run]]
