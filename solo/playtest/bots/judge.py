"""Learning how good a position is, so as to tell at once whether an answer turned out well."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import repeat
from math import sqrt, tanh
from typing import NamedTuple

from attrs import Factory, define

HASTE = 0.9995  # what a win is worth one answer later
CREDIT = 0.85  # the share of a surprise that is put down to the answer before, and so on back
OF_STATE, OF_PLACE, OF_STATE_HERE = 0.1, 0.2, 0.02  # how fast each sort of weight is learned
MEMORY = 2000  # surprises, over which their usual size is taken


class Position(NamedTuple):
    """A prompt, and the marks of what can be seen there."""

    place: str
    prompt: list[str]
    state: list[str]


@define(eq=False)
class _Weights:
    """Each moves less as it gathers evidence, as in AdaGrad."""

    rate: float
    _weights: dict[str, float] = Factory(dict)
    _evidence: dict[str, float] = Factory(dict)

    def total(self, marks: Sequence[str]) -> float:
        return sum(map(self._weights.get, marks, repeat(0.0)))

    def move(self, errors: Mapping[str, float]) -> None:
        weights, evidence, rate = self._weights, self._evidence, self.rate
        for mark, error in errors.items():
            gathered = evidence[mark] = evidence.get(mark, 0.1) + error * error
            weights[mark] = weights.get(mark, 0.0) + rate * error / sqrt(gathered)


@define(eq=False)
class Judge:
    """A logistic guess at the final score, learned by temporal differences."""

    _of_state: _Weights = Factory(lambda: _Weights(OF_STATE))
    _of_place: _Weights = Factory(lambda: _Weights(OF_PLACE))
    _here: defaultdict[str, _Weights] = Factory(
        lambda: defaultdict(lambda: _Weights(OF_STATE_HERE))
    )
    _usual: float = 0.04  # the mean square of a surprise

    def review(self, path: Sequence[Position], score: float) -> list[float]:
        """Learn from a game, and say how much better than expected it went after each answer."""
        of_state: defaultdict[str, float] = defaultdict(float)
        of_place: defaultdict[str, float] = defaultdict(float)
        surprises, outcome = [], score
        for place, prompt, state in reversed(path):
            where, here = ["", place, *prompt], self._here[place]
            odds = self._of_place.total(where) + self._of_state.total(state) + here.total(state)
            guess = (1 + tanh(odds / 2)) / 2
            surprise = HASTE * outcome - guess
            outcome = guess + CREDIT * surprise
            for mark in where:
                of_place[mark] += surprise
            for mark in state:
                of_state[mark] += surprise
            here.move(dict.fromkeys(state, surprise))
            self._usual += (surprise * surprise - self._usual) / MEMORY
            surprises.append(surprise / sqrt(self._usual + 1e-4))
        self._of_state.move(of_state)
        self._of_place.move(of_place)
        return surprises[::-1]
