"""The odds of an adventure's checks for each hero, as if they came straight from the start."""

from collections.abc import Iterator
from contextlib import suppress

from rules.dice import Dice
from rules.prompts import FAULTS, Preview
from solo.adventure.choices import Trial
from solo.adventure.model import Adventure
from solo.adventure.scenes import shared_menus
from solo.story.preview import at_the_roll
from solo.story.state import State, new_state


def opening_odds(adventure: Adventure) -> dict[str, dict[str, Preview]]:
    """By place, then by hero. The scene's `enter` and the choice's `do` come first, as in play."""
    odds: dict[str, dict[str, Preview]] = {}
    for hero in adventure.heroes:
        for trial, state in _rolls(_at_the_start(adventure, hero)):
            assert trial.check is not None
            by_hero = odds.setdefault(trial.place, {})
            with suppress(*FAULTS):  # it depends on something that play has yet to set
                by_hero[hero] = adventure.ruleset.preview(state, trial.check.terms)
    return odds


def _rolls(start: State) -> Iterator[tuple[Trial, State]]:
    """Each check, and the state in which it is rolled."""
    adventure = start.adventure
    menus = shared_menus(adventure.scenes) - {adventure.header.start}
    for name, scene in adventure.scenes.items():
        choices = [choice for choice in scene.choice.values() if choice.check]
        entered = at_the_roll(start, scene) if choices or scene.check else start
        if scene.check:
            yield scene, entered
        for choice in choices:  # an included scene's choices are offered without its `enter`
            yield choice, at_the_roll(start if name in menus else entered, choice)


def _at_the_start(adventure: Adventure, hero: str) -> State:
    state = new_state(adventure, Dice(0))
    state.hero = adventure.ruleset.new_sheet(adventure.rulebook, adventure.heroes[hero])
    return state
