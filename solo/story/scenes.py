"""Moving between scenes: going, calling, returning, and stepping into and out of the past."""

from rules.prompts import Fault, Procedure
from solo.adventure.model import Adventure
from solo.adventure.outcomes import Draw, Move, Way
from solo.adventure.reach import distances, reversed_graph
from solo.adventure.scenes import Ending, Scene
from solo.script.text import NO_TEXT
from solo.story.checks import run_trial
from solo.story.decks import Decks
from solo.story.events import Ended, Entered, Said, TimeShifted
from solo.story.outcomes import branch, ring
from solo.story.staging import Stage, stage_of
from solo.story.state import Call, State

DEEPEST_CALLS = 1000  # every checkpoint holds the calls, so they may not grow without end


def destination(state: State, way: Way | None, decks: Decks) -> Stage | None:
    """The scene to enter, if any. A clock that has just filled wins over `way`."""
    if state.summons is not None:
        way, state.summons = state.summons, None
    if way is None:
        return None
    if way.found is None:
        return _find(state, way, decks)
    found: Stage = way.found
    return found


def way_in(state: State, target: str) -> Way:
    """For a writer who starts or jumps here: as if it had been called, if that is how it is met."""
    _change_calls(state, Move.LEAVE)
    for scene in state.adventure.scenes.values():
        flashback = any(choice.flashback == target for choice in scene.choice.values())
        if scene.call == target:
            state.stand_in(scene, [])
            return Way(Move.CALL, target)
        if flashback or any(choice.call == target for choice in scene.choice.values()):
            state.stand_in(_offering(state.adventure, scene), [])
            return Way(Move.FLASHBACK if flashback else Move.CALL, target)
    return Way(Move.GOTO, target)


def seen(state: State, scene: Scene) -> Entered:
    title, text = scene.title or NO_TEXT, scene.text or NO_TEXT
    return Entered(scene.id, title.show(state), text.show(state))


def end(state: State, ending: Ending) -> None:
    state.ending = ending
    state.events.append(Ended(ending))


def play_scene(state: State, scene: Scene) -> Procedure[Way | None]:
    """The text is worked out after the effects, but shown before what they have to say."""
    events = state.events
    events.append(entered := Entered(scene.id, "", ""))
    if scene.enter is not None:
        yield from scene.enter.run(state) or ()
    now = seen(state, scene)
    if state.events is events:
        entered.title, entered.text = now.title, now.text
    elif scene.text is not None:  # they stopped for the player, who has been shown that much
        state.events.append(Said(now.text))
    if state.ringing:
        yield from ring(state)
        if state.summons:
            return None
    if scene.ending is not None:
        end(state, scene.ending)
    elif scene.rolls and (onward := (yield from run_trial(state, scene))):
        return onward
    return (yield from branch(state, scene)) if scene.then else scene.way


def _offering(adventure: Adventure, menu: Scene) -> Scene:
    """The first scene that offers the choices of this one: itself, or one that includes it."""
    includers = reversed_graph({name: scene.include for name, scene in adventure.scenes.items()})
    offering = distances(includers, [menu.id])
    return next(scene for name, scene in adventure.scenes.items() if name in offering)


def _find(state: State, way: Way, decks: Decks) -> Stage | None:
    if way.move is not Move.GOTO:
        _change_calls(state, way.move)
    if way.move is Move.RETURN:
        return None
    if isinstance(way.scene, Draw):
        return stage_of(state.adventure, decks.draw(state, way.scene))
    stage = stage_of(state.adventure, way.scene)
    if way.move is Move.GOTO:
        way.found = stage
    return stage


def _change_calls(state: State, move: Move) -> None:
    was_past = state.in_past
    if move is Move.LEAVE:
        state.calls.clear()
    elif move is Move.RETURN:
        if not state.calls:
            raise Fault(
                "there is a return, but nowhere to return to. "
                "Reach this scene by the call or flashback that leads to it"
            )
        caller = state.calls.pop()
        state.stand_in(caller.scene, caller.spent)
    elif len(state.calls) < DEEPEST_CALLS:
        state.calls.append(Call(state.scene, list(state.spent), move is Move.FLASHBACK))
    else:
        waiting = ", ".join(dict.fromkeys(f'"{call.scene.id}"' for call in state.calls[-50:]))
        message = f"{DEEPEST_CALLS:,} calls are waiting for a return, in {waiting}"
        raise Fault(message, kind="endless")
    if state.in_past != was_past:
        state.hero.dormant = [] if was_past else list(state.hero.conditions)
        state.events.append(TimeShifted(to_past=not was_past))
