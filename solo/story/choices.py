"""Taking a choice."""

from rules.prompts import Procedure, ask
from solo.adventure.model import Choice, Move, Way
from solo.story.events import Said
from solo.story.outcomes import branch, ring
from solo.story.state import State
from solo.story.trials import run_trial


def take(state: State, choice: Choice) -> Procedure[Way | None]:
    place = state.place = choice.place
    times = state.counts[place] = state.counts.get(place, 0) + 1
    if choice.plays is not None and times == 1 and choice.plays in state.hero.drives:
        state.ruleset.play_drive(state, state.drives[choice.plays])
    if choice.flashback is not None:
        state.ruleset.pay_for_flashback(state, choice.effort)
    if choice.ask is not None:
        state.vars[choice.ask] = yield ask("Type your answer.")
    if choice.do is not None and (steps := choice.do.run(state)) is not None:
        yield from steps
    if choice.say is not None:
        state.events.append(Said(choice.say.show(state)))
    if state.ringing:
        yield from ring(state)
        if state.summons:  # which skips a check not yet rolled
            return None
    if choice.check is not None or choice.fight is not None:
        if not choice.retry:
            state.spent.append(place)
        if way := (yield from run_trial(state, choice)):
            return way
    if choice.flashback is not None:
        return Way(Move.FLASHBACK, choice.flashback)
    return (yield from branch(state, choice)) if choice.then else choice.way
