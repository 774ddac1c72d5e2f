"""What a writer may do to a story that they are trying out: set things, jump, and force dice."""

import re

from rules.events import Ruled
from rules.prompts import Procedure, Refused
from rules.schema import ref
from solo.adventure.routes import Outcome, Way
from solo.script.effects import compile_effects
from solo.script.scope import Mistakes
from solo.story.outcomes import run_outcome
from solo.story.scenes import way_in
from solo.story.state import State

SET, JUMP, FORCE = "/set", "/jump", "/force"
_WITHOUT_EQUALS = re.compile(r"""^(?P<name>[\w.]+) +(?=[\w'"]|-\d)""")  # as in: set alarm 3


def as_outcome(state: State, answer: str) -> Outcome:
    """`/set EFFECT` or `/jump SCENE`. Raises Refused."""
    verb, _, argument = answer.partition(" ")
    scope = state.adventure.scope
    if verb == JUMP:
        if scene := scope.names.find(ref("scene"), argument):
            return Outcome(leave=scene)
        raise Refused(scope.names.unknown(ref("scene"), argument).message)
    effect = _WITHOUT_EQUALS.sub(r"\g<name> = ", argument)
    try:
        return Outcome(do=compile_effects(effect, scope))
    except Mistakes as error:
        raise Refused(str(error)) from None


def tinker(state: State, answer: str) -> Procedure[Way | None]:
    outcome = as_outcome(state, answer)
    if isinstance(outcome.leave, str):
        return way_in(state, outcome.leave)
    state.events.append(Ruled("Set."))
    return (yield from run_outcome(state, outcome))


def force(state: State, answer: str) -> None:
    faces = answer.removeprefix(FORCE).replace(",", " ").split()
    if not all(re.fullmatch(r"[1-9][0-9]{0,8}", face) for face in faces):
        raise Refused("Give the number on each die, such as: force 7 7")
    state.dice.queued = [int(face) for face in faces]
    state.events.append(Ruled(f"The next dice will show {' '.join(faces)}."))
