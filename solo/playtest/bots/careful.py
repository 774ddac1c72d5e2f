"""The careful bot, and its practice."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from attrs import Factory, define

from rules.prompts import CHOICE, Option, Prompt
from solo.adventure.scenes import Ending
from solo.playtest.bots.simple import Chance, on_advice, to_weigh
from solo.playtest.games import Setting, play
from solo.story.menu import choice_of
from solo.story.state import State

PRACTICE_GAMES = 400  # for each hero
PRACTICE_CHOICES = 60_000  # so that long games do not make for a long wait
_SCORES = {Ending.WIN: 1.0, Ending.MIXED: 0.4}


@define(eq=False)
class Lessons:
    """What practice has shown: the total score of the games in which each choice was taken."""

    score: defaultdict[str, float] = Factory(lambda: defaultdict(float))
    games: Counter[str] = Factory(Counter)

    def learn(self, places: Sequence[str], score: float) -> None:
        """Scores are told against the average so far, since play improves as practice goes on."""
        surprise = score - self.score[""] / max(1, self.games[""])
        for place in places:
            self.score[place] += surprise
        self.score[""] += score
        self.games.update([*places, ""])

    def worth(self, place: str) -> float:
        return self.score.get(place, 0) / (self.games[place] + 3)


@define(eq=False)
class Careful:
    """Takes what practice and the odds favour, and spends and bargains as the rules advise."""

    lessons: Lessons
    whim: float = 0.04  # the most that chance adds to a choice's worth

    def __call__(self, prompt: Prompt, state: State, chance: Chance, /) -> str:
        if prompt.kind != CHOICE:
            return on_advice(prompt, state, chance)

        def worth(option: Option) -> float:
            choice = choice_of(state, option.id)
            preview = prompt.preview(option.id) if choice.check and prompt.preview else None
            odds = 0.2 * (preview.odds - 0.6) if preview and preview.odds is not None else 0
            drive = 0.03 * (choice.plays in state.hero.drives)
            boredom = 0.1 * state.count(choice.place)
            return self.lessons.worth(choice.place) + odds + drive - boredom + self.whim * chance()

        return max(to_weigh(prompt, chance), key=worth).id


def practise(setting: Setting, hero: str, seed: int = 0) -> Lessons:
    """Games that are not counted, from which the careful bot learns which choices tend to win."""
    lessons, choices = Lessons(), 0
    for number in range(PRACTICE_GAMES):
        whim = 0.1 + 1.5 * (1 - number / PRACTICE_GAMES) ** 2
        game = play(setting, Careful(lessons, whim), -1 - number - seed * PRACTICE_GAMES, hero)
        score = _SCORES.get(game.state.ending, 0) if game.ending and game.state.ending else 0
        taken = [place for place in game.state.counts if "." in place and ":" not in place]
        lessons.learn(taken, score)
        if (choices := choices + game.choices) > PRACTICE_CHOICES:
            break
    return lessons
