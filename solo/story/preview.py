"""What taking a choice would mean: its odds, its price and its reward."""

from collections import ChainMap, Counter
from contextlib import suppress
from copy import deepcopy

from attrs import evolve

from rules.dice import Dice
from rules.fight_terms import FightTerms
from rules.inventory import several
from rules.names import listed
from rules.prompts import FAULTS, Preview
from rules.world import TakenOut
from solo.adventure.routes import Outcome
from solo.adventure.scenes import Choice
from solo.story.outcomes import run_outcome
from solo.story.state import State


def preview(state: State, choice_id: str) -> Preview:
    choice = state.scene.choice[choice_id]
    found = Preview()
    if choice.check is not None:
        found = state.ruleset.preview(_at_the_roll(state, choice), choice.check.terms)
    notes = [found.note, _foes(state, choice.fight) if choice.fight else ""]
    if choice.flashback is not None:
        notes.append(f"flashback, {state.ruleset.flashback_price(state, choice.effort)[0]}")
    drive = choice.plays
    if drive is not None and drive in state.hero.drives and not state.count(choice.place):
        notes.append(state.ruleset.drive_reward(state, state.drives[drive]) or "")
    return Preview("; ".join(filter(None, notes)), found.odds, found.detail)


def _foes(state: State, fight: FightTerms) -> str:
    coming = [foe.who for foe in fight.foes if foe.if_ is None or foe.if_(state)]
    names = Counter(state.profile(foe).name for foe in coming)
    foes = listed([several(name, count) for name, count in names.items()])
    return f"a fight with {foes or 'nobody'}"


def _at_the_roll(state: State, choice: Choice) -> State:
    """A copy in which the choice has been taken, since its effects come before its check.

    Effects are followed up to the first that would roll or ask, so a preview gives nothing away.
    """
    counted = ("choice", f"{choice.origin[2]}.{choice.id}") in state.adventure.scope.names.used
    if choice.do is None and not counted:  # by a chose() somewhere
        return state
    copy = evolve(
        state,
        dice=Dice(0, real=True),
        vars=dict(state.vars),
        hero=deepcopy(state.hero) if choice.do else state.hero,
        ticks=dict(state.ticks),
        rung=list(state.rung),
        ringing=[],
        events=[],
        counts=ChainMap({}, state.counts),
    )
    copy.add_one(choice.place)
    with suppress(TakenOut, *FAULTS):  # the player meets these on taking the choice
        next(run_outcome(copy, Outcome(do=choice.do), rings=False), None)
    return copy
