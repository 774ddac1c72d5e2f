"""Counting what happens in games, whether bots played them or a person did."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from math import sqrt
from typing import TypeAlias, TypeVar, cast

from attrs import Factory, define, frozen

from rules.bargain import Haggled, Paid
from rules.events import Adjusted, Event
from rules.fight_events import Fought
from rules.fight_terms import FightEnd
from rules.rolls import Result
from solo.playtest.course import Course
from solo.playtest.usage import Usage
from solo.story.events import Fell, Tried

E = TypeVar("E", bound=Event)
KindOfRoll: TypeAlias = tuple[Result, bool, float, tuple[str, ...]]  # the start of a Roll

Z95 = 1.96
TAKEN_OUT = "taken_out"  # the ending of a hero taken out with no scene for it


@frozen
class Estimate:
    """A mean, with its 95% interval."""

    mean: float
    low: float
    high: float
    error: float


@define(eq=False)
class Tally:
    """Only whole numbers are kept, so the sum does not depend on how games were shared out."""

    games: int = 0
    endings: Counter[str] = Factory(Counter)  # by scene
    visited: set[str] = Factory(set)  # the places of scenes and choices
    traffic: Counter[str] = Factory(Counter)  # games that reached each place, if that is wanted
    # By how it went, then by place.
    checks: defaultdict[KindOfRoll, dict[str, int]] = Factory(lambda: defaultdict(dict))
    costs: Counter[str] = Factory(Counter)
    falls: Counter[str] = Factory(Counter)  # by scene
    happened: set[str] = Factory(set)  # kinds of event
    measures: Counter[tuple[str, int]] = Factory(Counter)  # games in which a measure had a value
    usage: Usage = Factory(Usage)
    course: Course = Factory(Course)
    applied: set[str] = Factory(set)  # the rules of the policy that decided something

    def __iadd__(self, other: "Tally") -> "Tally":
        self.games += other.games
        for name in ("endings", "visited", "traffic", "costs", "falls", "happened", "measures"):
            getattr(self, name).update(getattr(other, name))
        self.usage.update(other.usage)
        self.course.update(other.course)
        self.applied |= other.applied
        for summary, places in other.checks.items():
            own = self.checks[summary]
            for place, count in places.items():
                own[place] = own.get(place, 0) + count
        return self

    def add_game(
        self,
        events: Sequence[Event],
        places: Iterable[str],
        resource: str,
        measures: dict[str, int],
    ) -> dict[str, int]:
        """Gives all of the game's measures."""
        self.games += 1
        self.visited.update(places)
        own = dict.fromkeys(("fell", "bargains", "bought", "rounds", "earned", "spent", "dry"), 0)
        by_class: defaultdict[type[Event], list[Event]] = defaultdict(list)
        for event in events:
            by_class[type(event)].append(event)
        self.happened.update([each.kind for each in by_class])

        def all_of(kind: type[E]) -> list[E]:
            return cast("list[E]", by_class[kind])

        for tried in all_of(Tried):
            counts = self.checks[tried.summary[:4]]
            counts[tried.place] = counts.get(tried.place, 0) + 1
        own["bargains"] = own["story_bargains"] = len(all_of(Haggled))
        if own["bargains"] and all_of(Fought):
            own["story_bargains"] -= _bargains_in_fights(events)
        for paid in all_of(Paid):
            self.costs[paid.cost] += 1
            own["bought"] += paid.first
        falls = [fell.scene for fell in all_of(Fell)]
        for fought in all_of(Fought):
            own["rounds"] += fought.rounds
            falls += [fought.scene] if fought.end is FightEnd.DEFEAT else []
        self.falls.update(falls)
        own["fell"] = bool(falls)
        for adjusted in all_of(Adjusted):
            if adjusted.name == resource:
                own["earned" if adjusted.change > 0 else "spent"] += abs(adjusted.change)
                own["dry"] |= adjusted.now == 0
        own |= measures
        self.measures.update(own.items())
        return own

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


def _bargains_in_fights(events: Iterable[Event]) -> int:
    """A bargain belongs to whichever ends next: a check of the story's, or a fight."""
    total = waiting = 0
    for kind in map(type, events):
        if kind is Haggled:
            waiting += 1
        elif kind is Fought:
            total, waiting = total + waiting, 0
        elif kind is Tried:
            waiting = 0
    return total


def rate(hits: int, tries: int) -> Estimate:
    """Wilson's interval, which stays honest near 0 and 1."""
    if not tries:
        return Estimate(0, 0, 1, 1)
    share, pull = hits / tries, Z95**2 / tries
    middle = (share + pull / 2) / (1 + pull)
    half = Z95 * sqrt(share * (1 - share) / tries + pull / (4 * tries)) / (1 + pull)
    return Estimate(share, max(0, middle - half), min(1, middle + half), half / Z95)
