"""The odds of an adventure's checks for each hero, as they stand at the start."""

from contextlib import suppress
from functools import cache

from rules.dice import Dice
from rules.prompts import FAULTS, Preview
from solo.adventure.model import Adventure
from solo.adventure.scenes import Checked
from solo.story.state import State, new_state


def opening_odds(adventure: Adventure) -> dict[str, dict[str, Preview]]:
    """By place, then by hero."""
    states = {name: _at_the_start(adventure, name) for name in adventure.heroes}

    @cache
    def previews(check: Checked) -> dict[str, Preview]:
        found = {}
        for name, state in states.items():
            with suppress(*FAULTS):  # it depends on something that play has yet to set
                found[name] = adventure.ruleset.preview(state, check.terms)
        return found

    scenes = adventure.scenes.values()
    trials = [trial for scene in scenes for trial in (scene, *scene.choice.values())]
    return {trial.place: previews(trial.check) for trial in trials if trial.check}


def _at_the_start(adventure: Adventure, hero: str) -> State:
    state = new_state(adventure, Dice(0))
    state.hero = adventure.ruleset.new_sheet(adventure.rulebook, adventure.heroes[hero])
    return state
