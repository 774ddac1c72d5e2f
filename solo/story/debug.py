"""What a writer may do to a story that they are trying out: set things, jump, and force dice."""

import re
from functools import partial

from rules.dice import forced_faces
from rules.events import Ruled
from rules.names import fold
from rules.prompts import Procedure, Refused
from rules.schema import Ref, ref
from rules.spelling import plain
from solo.adventure.choices import Outcome
from solo.adventure.lookup import id_called
from solo.adventure.model import Adventure
from solo.adventure.ways import Way
from solo.loading.load import read_value
from solo.script.scope import Flaws
from solo.story.moves import way_in
from solo.story.outcomes import play
from solo.story.state import State

SET, JUMP, FORCE = "/set", "/jump", "/force"
_WITHOUT_EQUALS = re.compile(r"""^(?P<name>[\w.]+) +(?=[\w'"]|-\d)""")  # as in: set alarm 3
_FIRST_ARGUMENT = re.compile(r"""(?P<function>\w+)\(\s*(['"])(?P<thing>.*?)\2""")


def as_outcome(state: State, answer: str) -> Outcome:
    """`/set EFFECT` or `/jump SCENE`. Raises Refused."""
    verb, _, argument = answer.partition(" ")
    adventure = state.known
    try:
        if verb == JUMP:
            return Outcome(leave=id_called(adventure, ref("scene"), argument))
        effect = _WITHOUT_EQUALS.sub(r"\g<name> = ", _outside_quotes_plain(argument))
        effect = _FIRST_ARGUMENT.sub(partial(_with_id, adventure), effect)
        outcome: Outcome = read_value(adventure, Outcome, {"do": effect})
        return outcome
    except Flaws as error:
        raise Refused(str(error)) from None


def _outside_quotes_plain(effect: str) -> str:
    """Text in straight quotes is the player's own, and may hold curly ones."""
    parts = re.split(r"""('[^']*'|"[^"]*")""", effect)
    return " ".join(part if n % 2 else plain(part) for n, part in enumerate(parts)).strip()


def _with_id(adventure: Adventure, call: re.Match[str]) -> str:
    function = adventure.scope.functions.get(fold(call["function"]))
    if function and function.takes and isinstance(function.takes[0], Ref):
        return f"{call['function']}({id_called(adventure, function.takes[0], call['thing'])!r}"
    return call[0]


def debug(state: State, answer: str) -> Procedure[Way | None]:
    outcome = as_outcome(state, answer)
    if isinstance(outcome.leave, str):
        state.ending, state.taken_out = None, False
        return way_in(state, outcome.leave)
    state.events.append(Ruled("Set."))
    return (yield from play(state, outcome))


def force(state: State, answer: str) -> None:
    if (faces := forced_faces(answer.removeprefix(FORCE))) is None:
        raise Refused("Give the number on each die, such as: force 7 7")
    on_tables = (term.sides for table in state.tables.values() for term in table.spec.terms)
    own = state.ruleset.largest_die(state.rulebook)
    sides = max([own, state.adventure.sides, *on_tables])
    if any(face > sides for face in faces):
        raise Refused(
            f"No die here has more than {sides} sides." if sides else "Nothing rolls here."
        )
    state.dice.queued = faces
    state.events.append(Ruled(f"The next dice will show {' '.join(map(str, faces))}."))
