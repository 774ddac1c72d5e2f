"""The narrative loop. Every face, and every bot, plays through this."""

from rules.prompts import Fault, Procedure
from rules.world import TakenOut
from solo.adventure.outcomes import Move, Way
from solo.adventure.scenes import Ending
from solo.story.choices import play_choice
from solo.story.debug import JUMP, debug
from solo.story.decks import Decks
from solo.story.events import Entered, Fell
from solo.story.heroes import choose_hero
from solo.story.menu import offer
from solo.story.outcomes import ring, run_outcome
from solo.story.scenes import destination, end, play_scene, way_in
from solo.story.staging import menus_of, stage_of
from solo.story.state import State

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
    way, decks = None, Decks()
    if not state.begun:
        yield from begin(state, hero)
        first = at if at and at in state.adventure.scenes else state.adventure.header.start
        way = way_in(state, first) if state.debugging and first == at else Way(Move.GOTO, first)
    ahead, steps = None, 0  # `ahead` is the next scene, when it is known without following a way
    while True:
        try:
            # Enter the next scene, unless the story stays where it is or returns.
            stage, ahead = ahead or destination(state, way, decks), None
            if stage is None:
                stage = state.stage
            else:
                state.stage = stage
                place = state.place = stage.place
                state.counts[place] = state.counts.get(place, 0) + 1
                if state.spent:
                    state.spent = []
                if stage.once:
                    decks.discard(stage.scene)
                if stage.quiet:
                    title = "" if stage.title is None else stage.title(state)
                    text = stage.text
                    state.events.append(Entered(stage.id, title, text(stage.pieces, state)))
                elif (way := (yield from play_scene(state, stage.scene))) or state.summons:
                    steps = _one_more(state, steps)
                    continue

            # Offer its choices.
            if (prompt := offer(state, stage)) is None:
                way = yield from _with_no_choice(state)
                steps = _one_more(state, steps)
                continue
            steps = 0
            answer = yield prompt

            # Take the one that is chosen.
            if answer in stage.numbers:
                step = stage.steps[stage.numbers[answer]]
            elif answer in (borrowed := menus_of(state.adventure, stage.include).steps):
                step = borrowed[answer]
            else:
                way = yield from _obey(state, answer)
                continue
            place = state.place = step.place
            state.counts[place] = state.counts.get(place, 0) + 1
            if step.goto is None:
                way = yield from play_choice(state, step)
                continue
            if (do := step.do) is not None:
                do(state)
            if (ahead := step.ahead) is None:
                ahead = step.ahead = stage_of(state.adventure, step.goto)
        except TakenOut:
            way = _taken_out(state)
            steps = _one_more(state, steps)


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
        return (yield from debug(state, answer))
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


def _one_more(state: State, steps: int) -> int:
    """Count a step that led to no prompt."""
    if steps + 1 < MOST_STEPS:
        return steps + 1
    entered = [event.scene for event in state.events if isinstance(event, Entered)]
    scenes = ", ".join(f'"{scene}"' for scene in sorted({*entered[-STEPS_NAMED:], state.scene.id}))
    message = f"the story took {MOST_STEPS:,} steps with no prompt, going round {scenes}"
    raise Fault(message, kind="endless")
