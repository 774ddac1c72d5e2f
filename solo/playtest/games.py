"""One game by a bot, from the first prompt to an ending, a failure, or giving up."""

from collections.abc import Sequence
from random import Random

from attrs import define, frozen

from rules.dice import Dice
from rules.fight import Fought
from rules.prompts import CHOICE, ENDED, FAULTS, HERO
from solo.adventure.model import Adventure
from solo.playtest.bots.simple import Bot
from solo.playtest.tally import TAKEN_OUT, Tally
from solo.story.errors import StoryError
from solo.story.state import State, new_state
from solo.story.story import Story

PATIENCE = 3000  # answers, and as many again for every thousand scenes


@frozen(eq=False)
class Setting:
    """What every game of a run is played with."""

    adventure: Adventure
    heroes: Sequence[str]  # taken in turn
    at: str | None = None

    def start(self, seed: int) -> Story:
        return Story(new_state(self.adventure, Dice(seed)), self.adventure.brought_hero, self.at)


@define(eq=False)
class Game:
    seed: int
    state: State
    answers: list[str]
    choices: int
    error: StoryError | None

    @property
    def ending(self) -> str | None:
        if self.error or not self.state.ending:
            return None
        return TAKEN_OUT if self.state.taken_out else self.state.scene.id

    def count_in(self, tally: Tally) -> None:
        state = self.state
        measures = {"choices": self.choices}
        if ending := self.ending:
            tally.endings[ending] += 1
            measures[str(state.ending)] = 1
            measures["hurt"] = round(100 * state.hero.hurt(state.rulebook))
            felled = any(event.felled for event in state.events if type(event) is Fought)
            measures["died"] = state.ruleset.died(state.hero, felled)
        tally.add_game(state.events, state.counts, state.ruleset.resource, measures)


def play(setting: Setting, bot: Bot, seed: int, hero: str) -> Game:
    """The hero is chosen at the prompt, so that the answers alone replay the game."""
    state = new_state(setting.adventure, Dice(seed))
    answers: list[str] = []
    choices, chance = 0, Random(seed).random
    try:
        story = Story(state, setting.adventure.brought_hero, setting.at)
        if story.prompt.kind == HERO:
            answers.append(hero)
            story.answer(hero)
        for _ in range(PATIENCE * (1 + len(setting.adventure.scenes) // 1000)):
            prompt = story.prompt
            if prompt.kind == CHOICE:
                choices += 1
            elif prompt.kind == ENDED:
                break
            answers.append(answer := bot(prompt, state, chance))
            story.answer(answer)
    except StoryError as error:
        return Game(seed, state, answers, choices, error)
    except FAULTS as fault:  # in working out the odds for the bot
        return Game(seed, state, answers, choices, StoryError(state.scene.id, fault))
    return Game(seed, state, answers, choices, None)
