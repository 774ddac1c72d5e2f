"""Drawing among the scenes that have a tag, without weighing each of them at every draw."""

from bisect import bisect
from collections.abc import Mapping, Sequence
from itertools import accumulate
from typing import Protocol

from attrs import Factory, define

from rules.names import fold
from rules.prompts import Fault
from rules.schema import Number, Test
from solo.adventure.scenes import Scene
from solo.adventure.ways import Draw
from solo.script.text import Visit

BLOCK = 64  # scenes whose weights are also kept as one sum


class Drawer(Visit, Protocol):
    """What a draw needs of the story's state."""

    def throw(self, purpose: str) -> str: ...


@define(eq=False)
class _Suit:
    """The scenes of a deck that have one `if` and one `weight`, and so are weighed together."""

    numbers: set[int] = Factory(set)
    weight: int = 0


class _Deck:
    def __init__(self, scenes: Sequence[Scene], state: Drawer) -> None:
        self._scenes = scenes
        self.weights = [0] * len(scenes)
        self._sums = [0] * (len(scenes) // BLOCK + 1)
        self._suits: dict[tuple[Test | None, int | Number], _Suit] = {}
        self._once: dict[Scene, int] = {}
        for number, scene in enumerate(scenes):
            if scene.once:
                if state.count(scene.place):
                    continue
                self._once[scene] = number
            if (terms := (scene.if_, scene.weight)) not in self._suits:
                self._suits[terms] = _Suit()
            self._suits[terms].numbers.add(number)

    def discard(self, scene: Scene) -> None:
        if (number := self._once.pop(scene, None)) is not None:
            self._set(number, 0)
            numbers = self._suits[scene.if_, scene.weight].numbers
            numbers.remove(number)
            if not numbers:
                del self._suits[scene.if_, scene.weight]

    def weigh(self, state: Drawer) -> int:
        for (condition, weight), suit in self._suits.items():
            now = 0
            if condition is None or condition(state):
                now = weight if isinstance(weight, int) else max(0, weight(state))
            if now != suit.weight:
                suit.weight = now
                for number in suit.numbers:
                    self._set(number, now)
        return sum(self._sums)

    def at(self, drawn: int) -> Scene:
        """The scene that holds this much of the total weight, counting from the first."""
        block = bisect(list(accumulate(self._sums)), drawn)
        first, rest = block * BLOCK, drawn - sum(self._sums[:block])
        within = accumulate(self.weights[first : first + BLOCK])
        return self._scenes[first + bisect(list(within), rest)]

    def _set(self, number: int, weight: int) -> None:
        self._sums[number // BLOCK] += weight - self.weights[number]
        self.weights[number] = weight


class Decks:
    """One game's decks. They follow from its counts, so they are never saved."""

    def __init__(self, tagged: Mapping[str, Sequence[Scene]]) -> None:
        self._tagged = tagged
        self._by_tag: dict[str, _Deck] = {}

    def draw(self, state: Drawer, target: Draw) -> str:
        tag = fold(target.draw)
        if tag not in self._by_tag:
            # Sorted, so that neither the order of files nor a rename changes a draw.
            scenes = sorted(self._tagged[tag], key=lambda s: state.first_name(s.place))
            self._by_tag[tag] = _Deck(scenes, state)
        deck = self._by_tag[tag]
        if total := deck.weigh(state):
            return deck.at(state.dice.pick(state.throw(f"draw {tag}"), total, deck.weights)).id
        if target.else_ is None:
            raise Fault(f'no scene tagged "{target.draw}" can be drawn, and the draw has no else')
        return target.else_

    def discard(self, scene: Scene) -> None:
        """For a scene with `once` that has been entered, by a draw or otherwise."""
        for tag in scene.tags:
            if deck := self._by_tag.get(fold(tag)):
                deck.discard(scene)
