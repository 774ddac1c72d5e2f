"""Counting what happens in games, whether bots played them or a person did."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import compress
from math import sqrt
from typing import Any

from attrs import Factory, define, frozen

from rules.ruleset import Summary

Z95 = 1.96
TAKEN_OUT = "taken_out"  # the ending of a hero taken out with no scene for it
_NOTED = {"tried", "haggled", "paid", "adjusted", "taken_out", "fought"}


@frozen
class Estimate:
    """A mean, with its 95% interval."""

    mean: float
    low: float
    high: float
    error: float

    def differs_from(self, other: "Estimate") -> bool:
        return abs(self.mean - other.mean) > Z95 * sqrt(self.error**2 + other.error**2)


@define(eq=False)
class Tally:
    """Only whole numbers are kept, so the sum does not depend on how games were shared out."""

    games: int = 0
    endings: Counter[str] = Factory(Counter)  # by scene
    visited: set[str] = Factory(set)  # the places of scenes and choices
    traffic: Counter[str] = Factory(Counter)  # games that reached each place, if that is wanted
    # By how it went, then by place.
    checks: defaultdict[Summary, dict[str, int]] = Factory(lambda: defaultdict(dict))
    costs: Counter[str] = Factory(Counter)
    falls: Counter[str] = Factory(Counter)  # by scene
    happened: set[str] = Factory(set)  # kinds of event
    measures: Counter[tuple[str, int]] = Factory(Counter)  # games in which a measure had a value

    def __iadd__(self, other: "Tally") -> "Tally":
        self.games += other.games
        for name in ("endings", "visited", "traffic", "costs", "falls", "happened", "measures"):
            getattr(self, name).update(getattr(other, name))
        for summary, places in other.checks.items():
            own = self.checks[summary]
            for place, count in places.items():
                own[place] = own.get(place, 0) + count
        return self

    def add_game(
        self, events: list[Any], places: Iterable[str], resource: str, measures: dict[str, int]
    ) -> None:
        """`events` may be stored records, each in a class that has its `kind`."""
        self.games += 1
        self.visited.update(places)
        classes = list(map(type, events))
        kinds = {each: each.kind for each in set[Any](classes)}
        self.happened.update(kinds.values())
        noted = {each for each in kinds if kinds[each] in _NOTED}
        by_kind: defaultdict[str, list[Any]] = defaultdict(list)
        for event in compress(events, map(noted.__contains__, classes)):
            by_kind[event.kind].append(event)
        for tried in by_kind["tried"]:
            counts = self.checks[Summary(*tried.summary[:4])]
            counts[tried.place] = counts.get(tried.place, 0) + 1
        for paid in by_kind["paid"]:
            self.costs[paid.cost] += 1
        falls = by_kind["taken_out"] + [each for each in by_kind["fought"] if each.end == "defeat"]
        for fall in falls:
            self.falls[fall.scene] += 1
        own = measures | {"fell": bool(falls)} | _measures(by_kind, resource)
        self.measures.update(own.items())

    def spread(self, measure: str) -> Counter[int]:
        """How many games had each value. A game with none had 0."""
        values = Counter({value: n for (key, value), n in self.measures.items() if key == measure})
        values[0] += self.games - values.total()
        return values

    def total(self, measure: str) -> int:
        return sum(value * games for value, games in self.spread(measure).items())

    def mean(self, measure: str) -> Estimate:
        games = max(1, self.games)
        mean = self.total(measure) / games
        squares = sum(n * (value - mean) ** 2 for value, n in sorted(self.spread(measure).items()))
        error = sqrt(squares / max(1, games - 1) / games)
        return Estimate(mean, mean - Z95 * error, mean + Z95 * error, error)

    def percentile(self, measure: str, percent: int) -> int:
        seen = 0
        for value, games in sorted(self.spread(measure).items()):
            seen += games
            if games and 100 * seen >= percent * self.games:
                return value
        return 0


def _measures(by_kind: defaultdict[str, list[Any]], resource: str) -> dict[str, int]:
    own = dict.fromkeys(("bought", "rounds", "earned", "spent", "dry"), 0)
    own["bargains"] = len(by_kind["haggled"])
    for paid in by_kind["paid"]:
        own["bought"] += paid.first
    for fought in by_kind["fought"]:
        own["rounds"] += fought.rounds
    for adjusted in by_kind["adjusted"]:
        if adjusted.name == resource:
            own["earned" if adjusted.change > 0 else "spent"] += abs(adjusted.change)
            own["dry"] |= adjusted.now == 0
    return own


def rate(hits: int, tries: int) -> Estimate:
    """Wilson's interval, which stays honest near 0 and 1."""
    if not tries:
        return Estimate(0, 0, 1, 1)
    share, pull = hits / tries, Z95**2 / tries
    middle = (share + pull / 2) / (1 + pull)
    half = Z95 * sqrt(share * (1 - share) / tries + pull / (4 * tries)) / (1 + pull)
    return Estimate(share, max(0, middle - half), min(1, middle + half), half / Z95)
