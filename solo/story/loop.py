"""The narrative loop. Every face, and every bot, plays through this."""

from collections.abc import Callable
from functools import partial

from rules.conditions import Dead
from rules.prompts import CHOICE, ENDED, Fault, Preview, Procedure, Prompt
from rules.world import TakenOut
from solo.adventure.choices import Outcome
from solo.adventure.scenes import Ending
from solo.adventure.ways import Move, Way
from solo.story.debug import debug
from solo.story.events import Entered, Fell
from solo.story.heroes import begin
from solo.story.menu import choice_of, on_offer
from solo.story.moves import follow, way_in
from solo.story.outcomes import Onward, play, ring
from solo.story.preview import preview
from solo.story.state import State
from solo.story.steps import end, enter, lead_on, take

MOST_STEPS = 10_000  # between two prompts; more is taken for a loop with no way out
STEPS_NAMED = 50  # the last steps, whose scenes the message names
_NOTHING = Outcome()
_STUCK = (
    "no choice is left, and the scene has no else. "
    "It needs an else, a goto on each outcome, or retry = true on a check"
)


def narrate(state: State, hero: str | None, at: str | None) -> Procedure[None]:
    """Gives prompts for ever, and trusts each answer to be one that its prompt allows.

    `hero` and `at`, the first scene, matter only to a state that has not begun.
    """
    previews, unprompted = partial(preview, state), 0
    answered = False  # whether the choices on offer have had their turn, so that `next` is due
    next_up = _go_on(state) if state.begun else _start(state, hero, at)
    while True:
        try:
            way = yield from next_up
        except TakenOut as fall:
            way = _taken_out(state, for_good=isinstance(fall, Dead))
        if unprompted > MOST_STEPS:
            raise _going_round(state)
        unprompted += 1

        if way is not None:
            scene, answered = follow(state, way, answered=answered)
            if scene is not None:
                next_up = enter(state, scene)
                continue
        if answered and (state.round or state.scene.next) and state.ending is None:
            next_up, answered = _step_out(state)
        elif (prompt := _prompt(state, previews)) is None:
            next_up, answered = _with_no_choice(state)
        elif state.ruleset.is_down(state) and state.ending is None:
            next_up, answered = _come_round(state), False
        else:
            answer, unprompted = (yield prompt), 0
            if answered := answer[0] != "/":
                next_up = take(state, choice_of(state, answer))
            else:
                next_up = _obey(state, answer)


def _start(state: State, hero: str | None, at: str | None) -> Onward:
    yield from begin(state, hero)
    first = at if at and at in state.adventure.scenes else state.adventure.header.start
    return way_in(state, first) if state.debugging and first == at else Way(Move.GOTO, first)


def _go_on(state: State) -> Onward:
    """A game is saved at a scene's choices or its ending, but an edit may have taken those away."""
    scene = state.scene
    if state.ending or state.round or scene.choice or scene.include:
        return None
    state.place = scene.place
    return (yield from lead_on(state, scene))


def _prompt(state: State, previews: Callable[[str], Preview]) -> Prompt | None:
    """None if the hero could take none of the scene's choices."""
    if state.ending is not None:
        return Prompt(ENDED)
    options = on_offer(state)
    for option in options:
        if not option.locked:
            return Prompt(CHOICE, options, previews)
    return None


def _with_no_choice(state: State) -> tuple[Onward, bool]:
    choices = state.round.route if state.round else state.scene
    if choices.else_:
        return play(state, choices.else_), True
    if state.round or choices.next:
        return _step_out(state)
    raise Fault(_STUCK, kind="stuck")


def _step_out(state: State) -> tuple[Onward, bool]:
    """Run the `next` of the choices on offer, and say whether that of the set around is due."""
    own = state.round
    state.round, state.place = own and own.outer, (own or state.scene).place
    outcome = (own.route if own else state.scene).next
    return play(state, outcome or _NOTHING), own is not None and own.answers_outer


def _obey(state: State, answer: str) -> Onward:
    state.place = state.scene.place
    if (command := state.ruleset.commands.get(answer[1:])) is None:
        return (yield from debug(state, answer))
    yield from command.run(state) or ()
    return (yield from ring(state))


def _come_round(state: State) -> Onward:
    """The choices are worked out again after this, since it may change them."""
    state.ruleset.come_round(state)
    yield from ()
    return None


def _taken_out(state: State, *, for_good: bool) -> Way | None:
    state.events.append(Fell(state.place))
    state.ringing = []
    if (scene := state.adventure.header.taken_out) and not for_good:
        return Way(Move.LEAVE, scene)
    state.calls.clear()
    state.taken_out = True
    end(state, Ending.LOSS)
    return None


def _going_round(state: State) -> Fault:
    entered = [event.scene for event in state.events if isinstance(event, Entered)]
    scenes = ", ".join(f'"{scene}"' for scene in sorted({*entered[-STEPS_NAMED:], state.scene.id}))
    message = f"the story took {MOST_STEPS:,} steps with no prompt, going round {scenes}"
    return Fault(message, kind="endless")
