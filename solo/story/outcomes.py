"""Running an outcome: its effects, its words, any clock that it fills, and where it leads."""

from rules.prompts import Fault, Procedure
from solo.adventure.outcomes import Outcome, Route, Way
from solo.story.events import Said
from solo.story.state import State

MOST_RINGS = 10_000  # in a row; more is taken for a clock that fills itself


def run_outcome(state: State, outcome: Outcome, *, rings: bool = True) -> Procedure[Way | None]:
    if outcome.do is not None and (steps := outcome.do.run(state)) is not None:
        yield from steps
    if outcome.say is not None:
        state.events.append(Said(outcome.say.fixed or outcome.say.show(state)))
    if state.ringing and rings:
        yield from ring(state)
    return (yield from branch(state, outcome, rings=rings)) if outcome.then else outcome.way


def branch(state: State, route: Route, *, rings: bool = True) -> Procedure[Way | None]:
    """Run the first outcome in `then` whose condition holds, unless a clock has the last word."""
    for outcome in () if state.summons and rings else route.then:
        if outcome.if_ is None or outcome.if_(state):
            return (yield from run_outcome(state, outcome, rings=rings))
    return None


def ring(state: State) -> Procedure[None]:
    """Run the `full` of each clock that has filled. The first destination wins over all others."""
    for _ in range(MOST_RINGS):
        if not state.ringing:
            return
        if full := state.clocks[state.ringing.pop(0)].full:
            way = yield from run_outcome(state, full, rings=False)
            state.summons = state.summons or way
    raise Fault(f'the clock "{state.rung[-1]}" keeps filling itself')
