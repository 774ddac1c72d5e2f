"""The odds of an adventure's checks and blows for each hero, as if they came from the start."""

from collections.abc import Iterator
from contextlib import suppress

from attrs import frozen

from rules.dice import Dice
from rules.fight_terms import FightTerms
from rules.names import title
from rules.odds_options import Attack, Prospects
from rules.prompts import FAULTS, Preview
from solo.adventure.choices import Choice, Trial
from solo.adventure.model import Adventure
from solo.adventure.rounds import choices_in
from solo.adventure.scenes import Scene, shared_menus
from solo.script.prose import label
from solo.script.text import Text
from solo.story.checks import CheckStakes
from solo.story.preview import at_the_roll
from solo.story.state import State, new_state


@frozen(eq=False)
class CheckOdds:
    place: str
    scene: str  # its title
    choice: str  # its words, or none for the scene's own check
    preview: Preview
    prospects: Prospects


def opening_odds(adventure: Adventure) -> dict[str, dict[str, Preview]]:
    """By place, then by hero."""
    odds: dict[str, dict[str, Preview]] = {}
    for hero in adventure.heroes:
        for _, trial, _, preview in _previews(_at_the_start(adventure, hero)):
            odds.setdefault(trial.place, {})[hero] = preview
    return odds


def opening_checks(adventure: Adventure, hero: str) -> Iterator[CheckOdds]:
    start = _at_the_start(adventure, hero)
    for scene, trial, state, preview in _previews(start):
        assert trial.check is not None
        where = _words(start, scene.title, scene.id)
        what = _words(start, trial.text, trial.id) if isinstance(trial, Choice) else ""
        prospects = None
        with suppress(*FAULTS):  # in the words or the condition of a cost
            prospects = adventure.ruleset.prospects(
                state, trial.check.terms, CheckStakes(state, trial)
            )
        plain = Prospects.by_dice_alone(preview.odds or 0.0)
        yield CheckOdds(trial.place, where, what, preview, prospects or plain)


def opening_attacks(adventure: Adventure, hero: str, fight: FightTerms) -> list[Attack]:
    return list(adventure.ruleset.first_attacks(_at_the_start(adventure, hero), fight))


def _previews(start: State) -> Iterator[tuple[Scene, Trial, State, Preview]]:
    for scene, trial, state in _rolls(start):
        assert trial.check is not None
        with suppress(*FAULTS):  # it depends on something that play has yet to set
            yield scene, trial, state, state.ruleset.preview(state, trial.check.terms)


def _rolls(start: State) -> Iterator[tuple[Scene, Trial, State]]:
    """Each check, and the state in which it is rolled: after `enter` and `do`, as in play."""
    adventure = start.adventure
    menus = shared_menus(adventure.scenes) - {adventure.header.start}
    for name, scene in adventure.scenes.items():
        choices = [choice for choice in choices_in(scene) if choice.check]
        entered = at_the_roll(start, scene) if choices or scene.check else start
        if scene.check:
            yield scene, scene, entered
        for choice in choices:  # an included scene's choices are offered without its `enter`
            yield scene, choice, at_the_roll(start if name in menus else entered, choice)


def _words(state: State, text: Text | None, own_id: str) -> str:
    with suppress(*FAULTS):
        if text and (words := label(text.show(state))):
            return words
    return title(own_id)


def _at_the_start(adventure: Adventure, hero: str) -> State:
    state = new_state(adventure, Dice(0))
    state.hero = adventure.ruleset.new_sheet(adventure.rulebook, adventure.heroes[hero])
    return state
