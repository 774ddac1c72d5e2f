"""Moving between scenes: going, calling, returning, and stepping into and out of the past."""

from rules.prompts import Fault
from solo.adventure.model import Adventure
from solo.adventure.reach import distances, reversed_graph
from solo.adventure.rounds import choices_in
from solo.adventure.scenes import Scene
from solo.adventure.ways import Move, Way
from solo.story.events import TimeShifted
from solo.story.state import Call, State

DEEPEST_CALLS = 1000  # every checkpoint holds the calls, so they may not grow without end

GOTO, CALL, RETURN, LEAVE, FLASHBACK, OFFER = Move


def follow(state: State, way: Way, *, answered: bool) -> tuple[Scene | None, bool]:
    """The scene to enter, if any, and whether the choices now on offer have been `answered`."""
    name, move = way.scene, way.move
    if move is not GOTO:
        if move is OFFER:
            state.round = state.adventure.rounds[str(name)]
            return None, False
        caller = _change_calls(state, move, answered=answered and move is CALL)
        if caller:
            return None, caller.answered
    name = name if isinstance(name, str) else state.decks.draw(state, name)
    return state.adventure.scenes[name], False


def way_in(state: State, target: str) -> Way:
    """For a writer who starts or jumps here: as if it had been called, if that is how it is met."""
    _change_calls(state, LEAVE)
    state.round = None
    for scene in state.adventure.scenes.values():
        choices = list(choices_in(scene))
        flashback = any(choice.flashback == target for choice in choices)
        if scene.call == target:
            state.scene, state.spent = scene, []
            return Way(CALL, target)
        if flashback or any(choice.call == target for choice in choices):
            state.scene, state.spent = _offering(state.adventure, scene), []
            return Way(FLASHBACK if flashback else CALL, target)
    return Way(GOTO, target)


def _offering(adventure: Adventure, menu: Scene) -> Scene:
    """The first scene that offers the choices of this one: itself, or one that includes it."""
    includers = reversed_graph({name: scene.include for name, scene in adventure.scenes.items()})
    offering = distances(includers, [menu.id])
    return next(scene for name, scene in adventure.scenes.items() if name in offering)


def _change_calls(state: State, move: Move, *, answered: bool = False) -> Call | None:
    """Gives the call that a return ends."""
    was_past, caller = state.in_past, None
    if move is LEAVE:
        state.calls.clear()
    elif move is RETURN:
        if not state.calls:
            raise Fault(
                "there is a return, but nowhere to return to. "
                "Reach this scene by the call or flashback that leads to it"
            )
        caller = state.calls.pop()
        state.scene, state.spent, state.round = caller.scene, caller.spent, caller.round
    elif len(state.calls) < DEEPEST_CALLS:
        state.calls.append(
            Call(state.scene, list(state.spent), move is FLASHBACK, state.round, answered)
        )
    else:
        waiting = ", ".join(dict.fromkeys(f'"{call.scene.id}"' for call in state.calls[-50:]))
        message = f"{DEEPEST_CALLS:,} calls are waiting for a return, in {waiting}"
        raise Fault(message, kind="endless")
    if state.in_past != was_past:
        state.hero.dormant = [] if was_past else list(state.hero.conditions)
        state.events.append(TimeShifted(to_past=not was_past))
    return caller
