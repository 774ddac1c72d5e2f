"""The player's own flashbacks, which become a part of the story."""

from collections.abc import Iterable

from attrs import define

from rules.events import Event, Voice, Words
from rules.world import AnyWorld


@define(eq=False)
class Foresaw(Event):
    kind = "foresaw"
    text: str

    def words(self) -> Iterable[Words]:
        yield Words(Voice.PROSE, f"It comes back to you: {self.text}")


def remember(world: AnyWorld, line: str) -> None:
    world.hero.flashbacks.append(line)
    world.events.append(Foresaw(line))
