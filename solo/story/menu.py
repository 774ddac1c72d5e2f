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
from solo.adventure.menu import Options, parts_of
from solo.adventure.model import Adventure
from solo.adventure.scenes import Scene, included
from solo.story.state import State

LONGEST_COPIED = 64  # options


def on_offer(state: State) -> Sequence[Option]:
    scene = state.scene
    state.place, parts = scene.place, scene.menu
    if scene.include:
        menus = _borrowed(state.adventure, scene.include).scenes
        parts += tuple([part for menu in menus if menu is not scene for part in menu.menu])
    runs = [part if isinstance(part, tuple) else part(state) for part in parts]
    options = sum(runs, ()) if sum(map(len, runs)) <= LONGEST_COPIED else _Joined(runs, state)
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
    scene = state.scene
    if choice_id in scene.choice:
        return scene.choice[choice_id]
    return _borrowed(state.adventure, scene.include).choices[choice_id]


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
            [part] = parts_of([choice_of(self._state, choice_id)])
        except KeyError:
            return ()
        return part if isinstance(part, tuple) else part(self._state)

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
