"""The narrative loop. Every face, and every bot, plays through this."""

from rules.prompts import Fault, Procedure
from rules.world import TakenOut
from solo.adventure.routes import Move, Way
from solo.adventure.scenes import Ending
from solo.story.choices import take
from solo.story.events import Entered, Fell
from solo.story.heroes import choose_hero
from solo.story.menu import offer
from solo.story.outcomes import ring, run_outcome
from solo.story.scenes import end, follow, way_in
from solo.story.state import State
from solo.story.tinkering import JUMP, tinker

MOST_STEPS = 10_000  # between two prompts; more is taken for a loop with no way out
STEPS_NAMED = 50  # the last steps, whose scenes the message names
_STUCK = (
    "no choice is left, and the scene has no else. "
    "It needs an else, a goto on each outcome, or retry = true on a check"
)


def narrate(state: State, hero: str | None, at: str | None) -> Procedure[None]:
    """Gives prompts for ever, and trusts each answer to be one that its prompt allows.

    `hero` and `at`, the first scene, matter only to a state that has not begun.
    """
    way = None
    if not state.begun:
        yield from begin(state, hero)
        first = at if at and at in state.adventure.scenes else state.adventure.header.start
        way = way_in(state, first) if state.tinkering and first == at else Way(Move.GOTO, first)
    steps = 0
    while True:
        try:
            if state.summons is not None:
                way, state.summons = state.summons, None
            if way is not None:
                happenings = follow(state, way)
                way = None if happenings is None else (yield from happenings)
            if way is None and state.summons is None:
                if (prompt := offer(state)) is not None:
                    steps = 0
                    answer = yield prompt
                    if (choice := state.scene.choice.get(answer)) is None:
                        way = yield from _obey(state, answer)
                    else:
                        happenings = take(state, choice)
                        way = choice.way if happenings is None else (yield from happenings)
                    continue
                way = yield from _with_no_choice(state)
        except TakenOut:
            way = _taken_out(state)
        steps += 1
        if steps >= MOST_STEPS:
            raise Fault(_going_round(state), kind="endless")


def begin(state: State, hero: str | None) -> Procedure[None]:
    state.hero = state.ruleset.new_sheet(state.rulebook, (yield from choose_hero(state, hero)))
    state.begun = True


def _with_no_choice(state: State) -> Procedure[Way | None]:
    if state.scene.else_ is None:
        raise Fault(_STUCK, kind="stuck")
    state.place = state.scene.place
    return run_outcome(state, state.scene.else_)


def _obey(state: State, answer: str) -> Procedure[Way | None]:
    state.place = state.scene.place
    if answer[1:] not in state.ruleset.commands:
        if answer.startswith(JUMP):
            state.ending, state.taken_out = None, False
        return (yield from tinker(state, answer))
    yield from state.ruleset.commands[answer[1:]].run(state) or ()
    yield from ring(state)
    return None


def _taken_out(state: State) -> Way | None:
    state.events.append(Fell(state.place))
    state.summons, state.ringing = None, []
    if scene := state.adventure.header.taken_out:
        return Way(Move.LEAVE, scene)
    state.calls.clear()
    state.taken_out = True
    end(state, Ending.LOSS)
    return None


def _going_round(state: State) -> str:
    entered = [event.scene for event in state.events if isinstance(event, Entered)]
    scenes = ", ".join(f'"{scene}"' for scene in sorted({*entered[-STEPS_NAMED:], state.scene.id}))
    return f"the story took {MOST_STEPS:,} steps with no prompt, going round {scenes}"
