"""A scene's choices: which are on offer, what each would mean, and taking one."""

from contextlib import suppress
from copy import deepcopy

from attrs import evolve

from rules.dice import Dice
from rules.prompts import FAULTS, Option, Preview, Procedure
from rules.world import TakenOut
from solo.adventure.model import Choice, Move, Way
from solo.script.prose import label
from solo.story.outcomes import branch, perform
from solo.story.state import State
from solo.story.trials import NO_FIGHTS, run_trial


def offer(state: State) -> list[Option]:
    """The options to show, or none if the hero could take none of them."""
    options, any_open = [], False
    for choice in state.scene.choice.values():
        if choice.guarded and _is_gone(state, choice):
            continue
        if choice.if_ is not None and not choice.if_(state):
            continue
        option = choice.option or Option(choice.id, label(choice.text.show(state)))
        if choice.guarded and (reason := _locked(state, choice)):
            option = Option(option.id, option.text, reason)
        else:
            any_open = True
        options.append(option)
    return options if any_open else []


def take(state: State, choice: Choice) -> Procedure[Way | None]:
    state.place = choice.place
    times = state.add_one(choice.place)
    if choice.plays is not None and times == 1 and choice.plays in state.hero.drives:
        state.ruleset.play_drive(state, state.drives[choice.plays])
    if choice.flashback is not None:
        state.ruleset.pay_for_flashback(state, choice.effort)
    if choice.do is not None or choice.say is not None:
        yield from perform(state, choice)
    if choice.check is not None or choice.fight is not None:
        if not choice.retry:
            state.spent.append(_rolled(choice))
        if way := (yield from run_trial(state, choice)):
            return way
    if choice.flashback is not None:
        return Way(Move.FLASHBACK, choice.flashback)
    return (yield from branch(state, choice)) if choice.then else choice.way


def preview(state: State, choice_id: str) -> Preview:
    choice = state.scene.choice[choice_id]
    found = Preview()
    if choice.check is not None:
        found = state.ruleset.preview(_at_the_roll(state, choice), choice.check)
    notes = [found.note]
    if choice.flashback is not None:
        notes.append(f"flashback, {state.ruleset.flashback_price(state, choice.effort)[0]}")
    if (
        choice.plays is not None
        and choice.plays in state.hero.drives
        and not state.count(choice.place)
    ):
        notes.append(state.ruleset.drive_reward(state, state.drives[choice.plays]) or "")
    return evolve(found, note="; ".join(filter(None, notes)))


def _at_the_roll(state: State, choice: Choice) -> State:
    """A copy in which the choice has been taken, since its effects come before its check.

    Effects are followed up to the first that would roll or ask, so a preview gives nothing away.
    """
    copy = evolve(
        state,
        dice=Dice(0, real=True),
        vars=dict(state.vars),
        hero=deepcopy(state.hero) if choice.do else state.hero,
        party=list(state.party),
        events=[],
        recent=dict(state.recent),
    )
    copy.add_one(choice.place)
    with suppress(TakenOut, *FAULTS):  # the player meets these on taking the choice
        next(perform(copy, choice), None)
    return copy


def _is_gone(state: State, choice: Choice) -> bool:
    if (choice.once or choice.flashback is not None) and state.count(choice.place):
        return True
    return bool(state.spent) and _rolled(choice) in state.spent


def _rolled(choice: Choice) -> str:
    return f"rolled:{choice.place}"


def _locked(state: State, choice: Choice) -> str | None:
    if choice.needs is not None and not choice.needs(state):
        return (choice.locked and label(choice.locked.show(state))) or "You cannot do this now."
    if choice.check is not None:
        return state.ruleset.barred(state, choice.check)
    if choice.flashback is not None:
        price, can_pay = state.ruleset.flashback_price(state, choice.effort)
        return None if can_pay else f"This flashback takes {price}."
    return NO_FIGHTS if choice.fight is not None else None
