"""Running an outcome: its effects, its words, and where it leads."""

from rules.prompts import Procedure
from solo.adventure.model import Outcome, Route, Way
from solo.story.events import Said
from solo.story.state import State


def run_outcome(state: State, outcome: Outcome) -> Procedure[Way | None]:
    if outcome.do is not None and (steps := outcome.do.run(state)) is not None:
        yield from steps
    if outcome.say is not None:
        state.events.append(Said(outcome.say.show(state)))
    return (yield from branch(state, outcome)) if outcome.then else outcome.way


def branch(state: State, route: Route) -> Procedure[Way | None]:
    """Run the first outcome in `then` whose condition holds."""
    for outcome in route.then:
        if outcome.if_ is None or outcome.if_(state):
            return (yield from run_outcome(state, outcome))
    return None
