"""Learning what hangs on each check: to spend where it matters, and to tell luck from merit."""

from bisect import bisect
from collections.abc import Sequence
from typing import NamedTuple

from attrs import Factory, define

from rules.events import Event
from rules.prompts import CHOICE, PREPARE
from rules.rolls import PASSES, Roll
from solo.story.events import Tried

MEMORY = 30  # results, over which a mean is taken, since the judge improves
FEWEST = 4  # of passes, and of failures, before their difference is believed


class Step(NamedTuple):
    """A prompt that the bot weighed."""

    kind: str
    events: int  # how many had passed


class Attempt(NamedTuple):
    """A check, and the steps of a game that it spans."""

    place: str
    roll: Roll
    rolled: int  # the last step before the dice fell
    over: int  # the first after it was settled


def attempts(events: Sequence[Event], steps: Sequence[Step]) -> list[Attempt]:
    times = [step.events for step in steps]
    before = [n for n, step in enumerate(steps) if step.kind in (CHOICE, PREPARE)]
    found = []
    for time, event in enumerate(events):
        if type(event) is Tried and (earlier := bisect(before, (over := bisect(times, time)) - 1)):
            found.append(Attempt(event.place, event.summary, before[earlier - 1], over))
    return found


@define(eq=False)
class _Contrast:
    """By place, how much more the prospects rise after a pass than after a failure."""

    known: dict[str, float] = Factory(dict)
    _means: dict[tuple[str, bool], tuple[int, float]] = Factory(dict)  # with how many were seen

    def add(self, place: str, passed: bool, rise: float) -> None:
        seen, mean = self._means.get((place, passed), (0, 0.0))
        seen, mean = seen + 1, mean + (rise - mean) / min(seen + 1, MEMORY)
        self._means[place, passed] = seen, mean
        others, other = self._means.get((place, not passed), (0, 0.0))
        if min(seen, others) >= FEWEST:
            self.known[place] = mean - other if passed else other - mean


@define(eq=False)
class Stakes:
    _settled: _Contrast = Factory(_Contrast)  # by how a check ended
    _rolled: _Contrast = Factory(_Contrast)  # by how its dice fell

    def at(self, place: str) -> float | None:
        return self._settled.known.get(place)

    def luck(self, tried: Sequence[Attempt], steps: int) -> list[float]:
        """How much of each step's rise the dice gave. The odds are exact, so it averages 0."""
        luck = [0.0] * steps
        for place, roll, rolled, _ in tried:
            luck[rolled] += (roll.by_dice - roll.odds) * self._rolled.known.get(place, 0)
        return luck

    def review(self, tried: Sequence[Attempt], rises: Sequence[float]) -> None:
        for place, roll, rolled, over in tried:
            rise = sum(rises[rolled:over])
            self._settled.add(place, roll.result in PASSES, rise)
            self._rolled.add(place, roll.by_dice, rise)
