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
from solo.adventure.choices import Choice
from solo.adventure.scenes import Scene
from solo.story.menu import choice_of
from solo.story.state import State


def preview(state: State, choice_id: str) -> Preview:
    choice = choice_of(state, choice_id)
    found = Preview()
    if choice.check is not None:
        found = state.ruleset.preview(at_the_roll(state, choice), choice.check.terms)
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


def at_the_roll(state: State, trial: Scene | Choice) -> State:
    """A copy in which the scene is entered or the choice taken, since effects come before a check.

    Effects are followed up to the first that would roll or ask, so a preview gives nothing away.
    """
    if isinstance(trial, Scene):
        effects, name = trial.enter, ("scene", trial.id)
    else:
        effects, name = trial.do, ("choice", f"{trial.origin[2]}.{trial.id}")
    if effects is None and name not in state.adventure.named:  # as by a chose()
        return state
    copy = evolve(
        state,
        dice=Dice(0, real=True),
        vars=ChainMap({}, state.vars),
        hero=deepcopy(state.hero) if effects else state.hero,
        ticks=dict(state.ticks),
        rung=list(state.rung),
        ringing=[],
        events=[],
        counts=ChainMap({}, state.counts),
    )
    copy.add_one(trial.place)
    with suppress(TakenOut, *FAULTS):  # the player meets these in play
        next(iter((effects and effects.run(copy)) or ()), None)
    return copy
