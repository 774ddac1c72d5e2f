"""One game by a bot, from the first prompt to an ending, a failure, or giving up."""

from collections.abc import Sequence
from functools import lru_cache

from attrs import Factory, define, frozen

from rules.caches import MANY
from rules.dice import Dice
from rules.fight_events import Fought
from rules.prompts import CHOICE, ENDED, FAULTS, HERO, Fault, Prompt
from solo.adventure.model import Adventure
from solo.playtest.bots.simple import Bot, Chance
from solo.playtest.course import Standing, standing
from solo.playtest.policy import Policy
from solo.playtest.tally import TAKEN_OUT, Tally
from solo.playtest.usage import Decision
from solo.story.always import broken_always
from solo.story.errors import StoryError
from solo.story.state import State, new_state
from solo.story.story import Story

PATIENCE = 3000  # answers, and as many again for every thousand scenes
_MODULUS = 2**53 - 111  # the largest prime below which a float tells all numbers apart


@frozen(eq=False)
class Setting:
    """What every game of a run is played with."""

    adventure: Adventure
    heroes: Sequence[str]  # taken in turn
    at: str | None = None
    policy: Policy | None = None

    def start(self, seed: int) -> Story:
        return Story(new_state(self.adventure, Dice(seed)), self.adventure.brought_hero, self.at)

    def narrow(self, prompt: Prompt, state: State, applied: set[str] | None = None) -> Prompt:
        """The prompt as the policy leaves it to the bot. `applied` gains the rule that decided."""
        if self.policy is None:
            return prompt
        return self.policy.narrow(prompt, state, set() if applied is None else applied)


@define(eq=False)
class Game:
    seed: int
    state: State
    answers: list[str] = Factory(list)
    choices: int = 0
    error: StoryError | None = None
    decisions: list[Decision] = Factory(list)  # at every prompt but a scene's choices
    fight_prompts: int = 0
    applied: set[str] = Factory(set)  # the policy's rules
    course: list[Standing] = Factory(list)  # at each choice and at the end, if that is wanted

    @property
    def ending(self) -> str | None:
        if self.error or not self.state.ending:
            return None
        return TAKEN_OUT if self.state.taken_out else self.state.scene.id

    def count_in(self, tally: Tally) -> dict[str, int]:
        """Gives its measures."""
        state = self.state
        measures = {"choices": self.choices, "prompts": self.fight_prompts}
        tally.applied |= self.applied
        if self.course:
            tally.course.add(self.course)
        if ending := self.ending:
            tally.endings[ending] += 1
            measures[str(state.ending)] = 1
            measures["hurt"] = round(100 * state.hero.hurt(state.rulebook))
            felled = any(event.felled for event in state.events if type(event) is Fought)
            measures["died"] = state.ruleset.died(state.hero, felled)
        return tally.add_game(state.events, state.counts, state.ruleset.resource, measures)


def play(setting: Setting, bot: Bot, seed: int, hero: str, *, follow: bool = False) -> Game:
    """The hero is chosen at the prompt, so that the answers alone replay the game."""
    state = new_state(setting.adventure, Dice(seed))
    game, chance = Game(seed, state), _chance_in(state)
    always = setting.adventure.header.always
    try:
        story = Story(state, setting.adventure.brought_hero, setting.at)
        for _ in range(PATIENCE * (1 + len(setting.adventure.scenes) // 1000)):
            prompt = story.prompt
            kind = prompt.kind
            if follow and kind in (CHOICE, ENDED):
                game.course.append(standing(state))
            if always and kind in (CHOICE, ENDED) and (broken := broken_always(state)):
                raise Fault(f"`{broken}` is false", kind="always")
            if kind == ENDED:
                break
            left = setting.narrow(prompt, state, game.applied) if setting.policy else prompt
            answer = hero if kind == HERO else bot(left, state, chance)
            if kind == CHOICE:
                game.choices += 1
            else:
                offered = [option.id for option in prompt.options if not option.locked]
                game.decisions.append((kind, answer, *offered))
                game.fight_prompts += state.field is not None
            game.answers.append(answer)
            story.answer(answer)
    except StoryError as error:
        game.error = error
    except FAULTS as fault:  # in working out the odds for the bot
        game.error = StoryError(state.scene.id, fault)
    return game


def _chance_in(state: State) -> Chance:
    """Like the dice, it goes by place and attempt, so two variants of a game stay in step.

    Each place has a Lehmer generator of its own, since seeding a `Random` costs half a choice.
    """
    first = 1 + state.dice.pick("bot", _MODULUS - 1)
    last: dict[str, int] = {}

    def chance() -> float:
        place = state.place
        number = last[place] = (last.get(place) or first) * _multiplier(place) % _MODULUS
        return number / _MODULUS

    return chance


@lru_cache(MANY)
def _multiplier(place: str) -> int:
    return 2 + Dice(0).pick(place, _MODULUS - 2)
