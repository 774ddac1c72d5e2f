"""What taking a choice would mean: its odds, its price and its reward."""

from contextlib import suppress

from attrs import evolve

from rules.dice import Dice
from rules.fight_terms import FightTerms
from rules.prompts import FAULTS, Preview
from rules.sheet import Drive
from rules.world import TakenOut
from solo.adventure.choices import Choice, Trial
from solo.adventure.scenes import Scene
from solo.script.plurals import company
from solo.story.checks import CheckStakes
from solo.story.menu import choice_of
from solo.story.risks import risk_of
from solo.story.state import State


def preview(state: State, choice_id: str) -> Preview:
    choice = choice_of(state, choice_id)
    found = Preview()
    if choice.check is not None:
        found = of_check(at_the_roll(state, choice), choice, choice.check.terms)
    notes = [found.note, _foes(state, choice.fight) if choice.fight else ""]
    if choice.flashback is not None:
        price, _ = state.ruleset.flashback_price(state, choice.effort)
        notes.append(price and f"flashback, {price}")
    if drive := drive_played(state, choice):
        notes.append(state.ruleset.drive_reward(state, drive) or "")
    terms = found.note if found.detail else ""
    return evolve(found, note="; ".join(filter(None, notes)), terms=terms)


def odds_of_choice(state: State, choice: Choice) -> float | None:
    """The `odds` of its preview, without the work of the rest."""
    if choice.check is None:
        return None
    return state.ruleset.preview(at_the_roll(state, choice), choice.check.terms).odds


def of_check(state: State, choice: Trial, terms: object) -> Preview:
    found = evolve(state.ruleset.preview(state, terms), risk=risk_of(state, choice))
    if CheckStakes(state, choice).costs() or (choice.counter and not found.needs_written_cost):
        return found
    boost = found.boost and evolve(found.boost, at_cost=None)  # nothing could be paid
    return evolve(found, at_cost=None, boost=boost if boost and boost.odds != found.odds else None)


def drive_played(state: State, choice: Choice) -> Drive | None:
    """The hero's drive that taking the choice now would earn a reward for, as `take` has it."""
    drive = choice.plays
    earns = drive is not None and drive in state.hero.drives and not state.count(choice.place)
    return state.drives[drive] if drive and earns else None


def _foes(state: State, fight: FightTerms) -> str:
    coming = [foe.who for foe in fight.foes if foe.if_ is None or foe.if_(state)]
    return f"a fight with {company(state.profile(foe).name for foe in coming) or 'nobody'}"


def at_the_roll(state: State, trial: Scene | Choice) -> State:
    """A copy in which the scene is entered or the choice taken, since effects come before a check.

    Effects are followed up to the first that would roll or ask, so a preview gives nothing away.
    """
    if isinstance(trial, Scene):
        effects, name = trial.enter, ("scene", trial.id)
    else:
        effects, name = trial.do, ("choice", trial.name)
    drive = drive_played(state, trial) if isinstance(trial, Choice) else None
    if not (effects or drive or name in state.adventure.named):  # as by a chose()
        return state
    copy = state.sketch(Dice(0, real=True))
    copy.add_one(trial.place)
    if drive:
        state.ruleset.play_drive(copy, drive)
    with suppress(TakenOut, *FAULTS):  # the player meets these in play
        next(iter((effects and effects.run(copy)) or ()), None)
    return copy
