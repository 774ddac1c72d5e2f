"""The careful bot, and its practice: a plan where the game is small, and habits where it is not."""

from collections.abc import Callable, Iterator
from itertools import count, islice

from attrs import Factory, define, evolve, frozen

from rules.prompts import CHOICE, Prompt
from solo.adventure.scenes import Ending
from solo.playtest.bots.habits import Apprentice, Habits, leaning, position
from solo.playtest.bots.sight import Sight, open_answers
from solo.playtest.bots.simple import Bot, Chance, on_advice, to_weigh
from solo.playtest.bots.survey import Plan, Survey
from solo.playtest.games import Game, Setting, play
from solo.story.menu import choice_of
from solo.story.state import State

# It plays to win. Any ending is better than none, which scores nothing.
SCORES = {Ending.WIN: 1.0, Ending.MIXED: 0.1, Ending.END: 0.1, Ending.LOSS: 0.03}
CONSOLATION = 0.4  # more for a mixed ending at first, or a beginner would learn only to gamble

# Practice is measured in answers, not seconds, so that it is the same on every machine.
LEAST_SURVEY, SURVEY_FOR_EACH, MOST_SURVEY = 6000, 500, 50_000
SMALL, TOO_LARGE = 600, 6000  # answers in all situations; in between, both ways are tried
LEAST_WORK, ENOUGH_GAMES, MOST_WORK = 30_000, 2500, 80_000
FIGHTS_SHARE = 0.25  # of that work, for one fight by itself: more wins a point or two at most
TRIAL_GAMES, TRIAL_WORK = 1000, 20_000
KNOWN_WELL = 10  # visits, below which habits are a better guide than the plan
SURVEYS_SHARE = 0.1  # of the progress that is reported

WHIM = 0.05  # the most that chance adds to a leaning, so that near-ties fall either way
GOING_ROUND = 200  # times that a plan may take one choice, in case it has mistaken two states
_FIRST_SEED, _SEEDS = -(10**15), 10**7  # far from any that a counted game has


@frozen(eq=False)
class Lessons:
    """What practice has shown."""

    sight: Sight = Factory(Sight)
    plan: Plan = Factory(Plan)
    habits: Habits = Factory(dict)


@frozen(eq=False)
class Careful:
    """Plays by its plan where it has one, and by its habits everywhere else."""

    lessons: Lessons

    def __call__(self, prompt: Prompt, state: State, chance: Chance, /) -> str:
        if answer := self._planned(prompt, state, chance):
            return answer
        answers = open_answers(prompt, to_weigh(prompt, chance))
        if len(answers) < 2:
            return answers[0] if answers else on_advice(prompt, state, chance)
        habits, seen = self.lessons.habits, position(self.lessons.sight, prompt, state)

        def worth(answer: str) -> float:
            return leaning(seen, prompt, state, answer).by(habits) + WHIM * chance()

        return max(answers, key=worth)

    def _planned(self, prompt: Prompt, state: State, chance: Chance) -> str | None:
        best = self.lessons.plan.answers(self.lessons.sight, prompt, state)
        if not best:
            return None
        answer = best[int(chance() * len(best))]
        times = state.count(choice_of(state, answer).place) if prompt.kind == CHOICE else 0
        return answer if times < GOING_ROUND else None


def practise(
    setting: Setting, hero: str, seed: int = 0, progress: Callable[[float], None] | None = None
) -> Lessons:
    """Learn from games that are not counted. `progress` is told each further share that is done."""
    practice = _Practice(setting, hero, count(_FIRST_SEED - seed * _SEEDS, -1), progress)
    sight = Sight()
    survey = practice.survey(sight)
    if survey.size <= SMALL and survey.settled > LEAST_SURVEY:
        lessons = Lessons(sight, survey.plan())
    else:
        lessons = Lessons(sight, habits=practice.form_habits(sight))
        if survey.size <= TOO_LARGE:
            lessons = practice.better(evolve(lessons, plan=survey.plan(KNOWN_WELL)), lessons)
    practice.report(1)
    return lessons


@define(eq=False)
class _Practice:
    setting: Setting
    hero: str
    seeds: Iterator[int]
    progress: Callable[[float], None] | None
    reported: float = 0

    def survey(self, sight: Sight) -> Survey:
        survey = Survey(sight)
        while survey.size <= TOO_LARGE and survey.work < MOST_SURVEY:
            if survey.settled > LEAST_SURVEY + SURVEY_FOR_EACH * survey.size:
                break
            game = self._play(survey, next(self.seeds))
            survey.work += _overhead(game)
            survey.learn(_score(game))
            self.report(SURVEYS_SHARE * survey.work / MOST_SURVEY)
        return survey

    def form_habits(self, sight: Sight) -> Habits:
        apprentice, share = Apprentice(sight), FIGHTS_SHARE if self.setting.at else 1
        while apprentice.done < 1:
            game = self._play(apprentice, next(self.seeds))
            apprentice.work += _overhead(game)
            score = _score(game, consolation=CONSOLATION * (1 - apprentice.done))
            apprentice.learn(score, game.state.events)
            enough = min(apprentice.work / LEAST_WORK, apprentice.games / ENOUGH_GAMES)
            apprentice.done = max(enough, apprentice.work / MOST_WORK) / share
            self.report(SURVEYS_SHARE + (1 - SURVEYS_SHARE) * min(apprentice.done, 0.99))
        return apprentice.habits()

    def better(self, one: Lessons, other: Lessons) -> Lessons:
        """By the same dice."""
        lead = work = 0.0
        for seed in islice(self.seeds, TRIAL_GAMES):
            for sign, lessons in (1, one), (-1, other):
                game = self._play(Careful(lessons), seed)
                lead += sign * _score(game)
                work += len(game.answers) + _overhead(game)
            if work > TRIAL_WORK:
                break
        return one if lead >= 0 else other

    def report(self, done: float) -> None:
        if self.progress and (done == 1 or self.reported + 0.01 < done < 1):
            self.progress(done - self.reported)
            self.reported = done

    def _play(self, bot: Bot, seed: int) -> Game:
        return play(self.setting, bot, seed, self.hero)


def _overhead(game: Game) -> float:
    """The work of beginning a game, and of all that happens in it with no prompt."""
    return 1 + len(game.state.events) / 100


def _score(game: Game, consolation: float = 0) -> float:
    ending = game.state.ending if game.ending else None
    return SCORES[ending] + consolation * (ending is Ending.MIXED) if ending else 0
