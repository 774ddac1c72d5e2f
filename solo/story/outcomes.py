"""Playing a table of the format step by step, and the steps of an outcome."""

from collections.abc import Callable
from functools import cache
from typing import TypeAlias, TypeVar

from attrs import frozen

from rules.prompts import Fault, Procedure
from solo.adventure.choices import Action, Choice, Outcome, Route, WrittenFlashback
from solo.adventure.lore import Achieved, Discovered
from solo.adventure.ways import Way
from solo.story.events import Said
from solo.story.state import State

MOST_RINGS = 10_000  # in a row; more is taken for a clock that fills itself

T = TypeVar("T", bound=Route | WrittenFlashback)
Onward: TypeAlias = Procedure[Way | None]
# One that may stop for the player, or lead away, gives a Procedure. A Way skips the other steps.
Step: TypeAlias = Callable[[State, T], Onward | None]
Steps: TypeAlias = Callable[[frozenset[str]], tuple[Step[T], ...]]  # for a table with these keys
Told: TypeAlias = Outcome | Choice | Action | WrittenFlashback

ALWAYS = ""


@frozen(eq=False)
class Summons(Way):
    """Where a clock that has filled leads. It wins over any other way."""


def steps(*rows: tuple[str, Step[T]]) -> Steps[T]:
    """Each step, in order, after the keys that call for it."""

    @cache  # an adventure has few sets of keys
    def for_keys(keys: frozenset[str]) -> tuple[Step[T], ...]:
        return tuple(step for own, step in rows if own == ALWAYS or keys.intersection(own.split()))

    return for_keys


def play(state: State, table: T, steps_for: Steps[T]) -> Onward:
    """Take just the steps that a scene, a choice or an outcome has, and say where they lead."""
    for step in steps_for(table.keys):
        if (rest := step(state, table)) is not None and (way := (yield from rest)) is not None:
            return way
    return table.way


def do(state: State, table: Told) -> Onward | None:
    return table.do.run(state) if table.do else None


def say(state: State, table: Told) -> None:
    events, place = state.events, len(state.events)
    while place and isinstance(events[place - 1], (Discovered, Achieved)) and _reveals(table):
        place -= 1  # or they would give away what is about to be said
    events.insert(place, Said(table.say.show(state) if table.say else ""))


def _reveals(table: Told) -> bool:
    return table.do is not None and any(
        name in ("discover", "achieve") for name, _ in table.do.calls
    )


def ring(state: State, _table: object = None) -> Onward | None:
    """Run the `full` of each clock that has filled."""
    return _ring(state) if state.ringing else None


def then(state: State, table: Route | WrittenFlashback) -> Onward | None:
    return _first_that_holds(state, table, OUTCOME)


def _then_of_a_clock(state: State, table: Outcome) -> Onward | None:
    return _first_that_holds(state, table, _FULL)


def _first_that_holds(
    state: State, table: Route | WrittenFlashback, steps_for: Steps[Outcome]
) -> Onward | None:
    for outcome in table.then:
        if outcome.if_ is None or outcome.if_(state):
            return play(state, outcome, steps_for)
    return None


def _ring(state: State) -> Onward:
    """The first destination wins."""
    first = None
    for _ in range(MOST_RINGS):
        if not state.ringing:
            return first and Summons(first.move, first.scene)
        if full := state.clocks[state.ringing.pop(0)].full:
            way = yield from play(state, full, _FULL)
            first = first or way
    raise Fault(f'the clock "{state.rung[-1]}" keeps filling itself')


OUTCOME: Steps[Outcome | WrittenFlashback] = steps(
    ("do", do), ("say", say), (ALWAYS, ring), ("then", then)
)
# Once a clock has had the last word on where the story goes.
OVERRULED: Steps[Outcome | WrittenFlashback] = steps(("do", do), ("say", say), (ALWAYS, ring))
# Any clocks that a clock fills wait for their turn.
_FULL: Steps[Outcome] = steps(("do", do), ("say", say), ("then", _then_of_a_clock))
