"""Learning how good a position is, so as to tell at once whether an answer turned out well."""

from collections import defaultdict, deque
from collections.abc import Mapping, Sequence
from itertools import accumulate, repeat
from math import sqrt, tanh
from random import Random
from typing import NamedTuple

from attrs import Factory, define

HASTE = 0.9995  # what a win is worth one answer later
CREDIT = 0.7  # the share of an error that is put down to the guess before, and so on back
# Of learning the weights of a prompt, of the story and of the rest.
RATES = 0.4, 0.4, 0.03
# Games are dear and thought is cheap, so after each it goes over some of the latest again.
RECALLED, LATEST = 3, 300
FEW = 50  # games, which it would only learn by heart


class Position(NamedTuple):
    """A prompt, and the marks of what can be seen there."""

    place: str
    prompt: list[str]
    story: list[str]
    rest: list[str]
    stake: float | None = None  # of the check that is under way, if that is known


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

    _weights: list[_Weights] = Factory(lambda: [*map(_Weights, RATES)])
    _latest: deque[tuple[Sequence[Position], float, Sequence[float]]] = Factory(
        lambda: deque(maxlen=LATEST)
    )
    _chance: Random = Factory(lambda: Random(0))

    def review(self, path: Sequence[Position], score: float, luck: Sequence[float]) -> list[float]:
        """Learn from a game, and say how much the prospects rose at each answer, luck aside."""
        rises = self._learn(path, score, luck)
        self._latest.append((path, score, luck))
        for game in self._chance.choices(self._latest, k=RECALLED * (len(self._latest) > FEW)):
            self._learn(*game)
        return rises

    def _learn(self, path: Sequence[Position], score: float, luck: Sequence[float]) -> list[float]:
        errors: list[defaultdict[str, float]] = [defaultdict(float) for _ in RATES]
        rises, later, error = [], score, 0.0
        for (place, prompt, story, rest, _), chance in zip(path[::-1], luck[::-1], strict=True):
            sorts = ["", place, *prompt], story, rest
            guess = (1 + tanh(sum(map(_Weights.total, self._weights, sorts)) / 2)) / 2
            rises.append(HASTE * later - guess - chance)
            later, error = guess, rises[-1] + CREDIT * error
            for own, marks in zip(errors, sorts, strict=True):
                for mark in marks:
                    own[mark] += error
        for weights, own in zip(self._weights, errors, strict=True):
            weights.move(own)
        return rises[::-1]


def surprises(rises: Sequence[float], credit: float) -> list[float]:
    """How well it went after each answer, if `credit` of a rise is due to the answer before.

    More credit looks farther on, which relies less on the judge and more on luck.
    """
    return [*accumulate(reversed(rises), lambda later, rise: rise + credit * later)][::-1]
