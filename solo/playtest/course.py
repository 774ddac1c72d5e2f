"""How the hero stands as the story goes on. Long and short games are stretched to one length."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from attrs import Factory, define, frozen

from rules.names import fold
from solo.story.state import State

STEPS = 10
GAMES_FOLLOWED = 1000  # the first of a run. More would slow it, and not move the chart


class Standing(NamedTuple):
    scene: str
    resource: int
    hurt: int  # as a percentage


def standing(state: State) -> Standing:
    resource = getattr(state.hero, fold(state.ruleset.resource), 0)
    return Standing(state.scene.id, resource, round(100 * state.hero.hurt(state.rulebook)))


@frozen
class Stage:
    """The means at one point of the way, and the scene that most games are in there."""

    way: float
    scene: str
    resource: float
    hurt: float


@define(eq=False)
class Course:
    scenes: Counter[tuple[int, str]] = Factory(Counter)  # each of these by step
    resource: Counter[int] = Factory(Counter)
    hurt: Counter[int] = Factory(Counter)

    def add(self, game: Sequence[Standing]) -> None:
        for step in range(STEPS + 1):
            scene, resource, hurt = game[round(step * (len(game) - 1) / STEPS)]
            self.scenes[step, scene] += 1
            self.resource[step] += resource
            self.hurt[step] += hurt

    def update(self, other: "Course") -> None:
        self.scenes.update(other.scenes)
        self.resource.update(other.resource)
        self.hurt.update(other.hurt)

    def stages(self) -> list[Stage]:
        games = self.scenes.total() // (STEPS + 1)
        commonest_last = sorted(self.scenes, key=lambda key: (self.scenes[key], key))
        return [
            Stage(step / STEPS, scene, self.resource[step] / games, self.hurt[step] / games)
            for step, scene in sorted(dict(commonest_last).items())
        ]
