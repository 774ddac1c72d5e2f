"""Playing a choice: what it earns and costs, its effects and words, and its check or fight."""

from rules.prompts import Procedure, ask
from solo.adventure.outcomes import Way
from solo.adventure.scenes import Choice
from solo.story.checks import run_trial
from solo.story.events import Said
from solo.story.outcomes import branch, ring
from solo.story.staging import Step
from solo.story.state import State


def play_choice(state: State, step: Step) -> Procedure[Way | None]:
    choice = step.choice
    if step.prelude:
        yield from _prelude(state, choice)
        if state.summons:  # a clock has filled, which skips a check not yet rolled
            return None
    if choice.check is not None or choice.fight is not None:
        if not choice.retry:
            state.spent.append(step.place)
        if way := (yield from run_trial(state, choice)):
            return way
    return (yield from branch(state, choice)) if choice.then else choice.way


def _prelude(state: State, choice: Choice) -> Procedure[None]:
    drive = choice.plays
    if drive is not None and drive in state.hero.drives and state.count(state.place) == 1:
        state.ruleset.play_drive(state, state.drives[drive])
    if choice.flashback is not None:
        state.ruleset.pay_for_flashback(state, choice.effort)
    if choice.ask is not None:
        state.vars[choice.ask] = yield ask("Type your answer.")
    if choice.do is not None:
        yield from choice.do.run(state) or ()
    if choice.say is not None:
        state.events.append(Said(choice.say.show(state)))
    if state.ringing:
        yield from ring(state)
