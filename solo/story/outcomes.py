"""Playing an outcome: its effects, its words, the clocks that it fills, and where it leads."""

from typing import TypeAlias

from attrs import frozen

from rules.prompts import Fault, Procedure
from solo.adventure.choices import Action, Choice, Outcome, Route, WrittenFlashback
from solo.adventure.ways import Way
from solo.story.events import Said
from solo.story.state import State

MOST_RINGS = 10_000  # in a row; more is taken for a clock that fills itself

Onward: TypeAlias = Procedure[Way | None]  # None stays in the scene
Speaking: TypeAlias = Outcome | Choice | Action | WrittenFlashback


@frozen(eq=False)
class ClockWay(Way):
    """Where a clock that has filled leads. It wins over any other way."""


def play(state: State, outcome: Outcome | WrittenFlashback, *, rings: bool = True) -> Onward:
    if by_clock := (yield from do_and_say(state, outcome, rings=rings)):
        return by_clock
    return (yield from branch(state, outcome, rings=rings)) if outcome.then else outcome.way


def do_and_say(state: State, table: Speaking, *, rings: bool = True) -> Onward:
    """It leads somewhere only if a clock that the effects fill does."""
    if table.do and (running := table.do.run(state)):
        yield from running
    if table.say:
        state.events.append(Said(table.say.show(state)))
    return (yield from ring(state)) if state.ringing and rings else None


def branch(state: State, table: Route | WrittenFlashback, *, rings: bool = True) -> Onward:
    """Play the first of `then` that holds."""
    for outcome in table.then:
        if outcome.if_ is None or outcome.if_(state):
            return (yield from play(state, outcome, rings=rings))
    return None


def ring(state: State) -> Onward:
    """Run the `full` of each clock that has filled, in turn. The first destination wins."""
    first = None
    for _ in range(MOST_RINGS):
        if not state.ringing:
            return first and ClockWay(first.move, first.scene)
        if full := state.clocks[state.ringing.pop(0)].full:
            way = yield from play(state, full, rings=False)
            first = first or way
    raise Fault(f'the clock "{state.rung[-1]}" keeps filling itself')
