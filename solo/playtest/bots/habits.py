"""For a game of any size: a leaning to each answer, which every fact adds to or takes from.

In practice the bot makes up its mind twice, with some whim, and gives the first answer. When the
two differ, chance alone chose between them, so what follows is a fair trial of one against the
other. A `Judge` of the prospects says how it went, long before the ending does.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import repeat
from math import log
from typing import NamedTuple, TypeAlias

from attrs import Factory, define

from rules.fight import SURRENDER
from rules.prompts import CHOICE, Prompt
from solo.playtest.bots.judge import Hindsight, Judge, Position
from solo.playtest.bots.sight import Sight, marks, odds_of, of_prompt, open_answers
from solo.playtest.bots.simple import Chance, on_advice, to_weigh
from solo.story.menu import choice_of
from solo.story.state import State

# By answer, then by mark. The unit is the usual size of a surprise in this game.
Habits: TypeAlias = dict[str, dict[str, float]]

# What is assumed before practice.
ADVICE = 0.3
GIVING_UP = 0.5
ODDS = 1.5  # for a choice that practice never met
BOREDOM = 0.1  # for each time that a choice has been taken
# The variance that is expected of a leaning: to a choice, to another answer, and for each mark.
OF_CHOICE, OF_ANSWER, OF_PROMPT, OF_STATE = 0.1, 0.02, 0.01, 0.0005
OF_STORY = 0.01

FIRST_WHIM, LAST_WHIM = 0.8, 0.3
OTHER_WHIM = 0.25
FAR, NEAR = 0.8, 0.7
CHOICES_FIRST = 0.2
DRIFT = 0.0
WILD = 0.01  # how often practice tries anything at all
WATCHED = 8  # one game in so many is watched for what the story reads, which slows it
SLIGHTEST = 0.002  # a smaller leaning is forgotten

_ALWAYS = ("",)
_NONE: dict[str, float] = {}


class _Term(NamedTuple):
    habit: str
    marks: Sequence[str]
    variance: float


class Leaning(NamedTuple):
    """The parts of the leaning to one answer."""

    assumed: float
    terms: list[_Term]

    def by(self, habits: Habits) -> float:
        total = self.assumed
        for habit, own, _ in self.terms:
            total += sum(map(habits.get(habit, _NONE).get, own, repeat(0.0)))
        return total


def position(sight: Sight, prompt: Prompt, state: State) -> Position:
    place = f"{prompt.kind} at {state.place}"
    story, rest = marks(sight.of_story(state)), marks(sight.of_the_rest(state))
    return Position(place, marks(of_prompt(prompt, state)), story, rest)


def leaning(habits: Habits, seen: Position, prompt: Prompt, state: State, answer: str) -> Leaning:
    if prompt.kind == CHOICE:
        choice = choice_of(state, answer)
        here = choice.place
        times = state.counts[here] if here in state.counts else 0
        odds = odds_of(prompt, answer) if choice.check else None
        terms = [_Term(here, _ALWAYS, OF_CHOICE), _Term(here, seen.story, OF_STORY), _Term(here, seen.rest, OF_STATE)]
        if choice.plays in state.hero.drives and not times:
            terms.append(_Term(CHOICE, ['plays a drive'], OF_ANSWER))
        if times or state.scene.include:
            context = [state.scene.id, *marks([("taken", times, 0)])]
            terms.append(_Term(here, context, OF_PROMPT))
        return Leaning((0 if odds is None else ODDS * (odds - 0.6)) - BOREDOM * times, terms)
    advised = answer == (prompt.advice or prompt.default)
    anywhere, here = f"{prompt.kind} {answer}", f"{seen.place} {answer}"
    sort = [answer.partition(":")[0], *["as advised"] * advised]
    terms = [
        _Term(prompt.kind, sort, OF_ANSWER),
        _Term(anywhere, _ALWAYS, OF_ANSWER),
        _Term(anywhere, seen.prompt, OF_PROMPT),
        _Term(anywhere, seen.rest, OF_STATE),
        _Term(here, _ALWAYS, OF_ANSWER),
        _Term(here, seen.prompt, OF_STATE),
        _Term(here, seen.story, OF_STATE),
    ]
    return Leaning(ADVICE * advised - GIVING_UP * (answer == SURRENDER.id and not advised), terms)


@define(eq=False)
class Apprentice:
    """A bot that forms habits as it plays."""

    sight: Sight
    done: float = 0  # the share of its practice
    work: float = 0  # answers given, with those that took long counted for more
    games: int = 0
    _habits: Habits = Factory(dict)
    _doubts: defaultdict[str, dict[str, float]] = Factory(lambda: defaultdict(dict))  # variances
    _judge: Judge = Factory(Judge)
    _far: Hindsight = Factory(lambda: Hindsight(FAR))
    _near: Hindsight = Factory(lambda: Hindsight(NEAR))
    _path: list[Position] = Factory(list)
    _trials: list[tuple[int, str, Leaning, Leaning]] = Factory(list)

    def __call__(self, prompt: Prompt, state: State, chance: Chance, /) -> str:
        if self.games % WATCHED == 0:
            self.sight.watch(state)
        answers = open_answers(prompt, to_weigh(prompt, chance))
        if len(answers) < 2:
            self.work += 0.5
            return answers[0] if answers else on_advice(prompt, state, chance)
        seen = position(self.sight, prompt, state)
        self.work += 0.5 + (len(seen.story) + len(seen.rest)) / 100 + len(answers) / 20
        advice = prompt.advice or prompt.default
        if self.done < CHOICES_FIRST and advice in answers:
            self._path.append(seen)
            return advice
        leanings = [leaning(self._habits, seen, prompt, state, answer) for answer in answers]
        worths = [each.by(self._habits) for each in leanings]
        whim = FIRST_WHIM * (LAST_WHIM / FIRST_WHIM) ** self.done if prompt.kind == CHOICE else OTHER_WHIM
        if prompt.kind != CHOICE:
            worths[_first_of(worths)] += whim * log(len(worths) - 1)
        taken, rival = self._pick(worths, whim, chance), self._pick(worths, whim, chance)
        if answers[taken] != answers[rival]:
            self._trials.append((len(self._path), prompt.kind, leanings[taken], leanings[rival]))
        self._path.append(seen)
        return answers[taken]

    def learn(self, score: float) -> None:
        """From the game that has just ended."""
        rises = self._judge.review(self._path, score)
        self._far.credit = 1 - (1 - FAR) * min(1, 1.5 * self.done)
        far, near = self._far.surprises(rises), self._near.surprises(rises)
        for step, kind, taken, rival in self._trials:
            self._weigh(taken, rival, (far if kind == CHOICE else near)[step])
        self._path, self._trials = [], []
        self.games += 1
        self.work += 1

    def habits(self) -> Habits:
        return {
            habit: {mark: round(by, 3) for mark, by in own.items() if abs(by) > SLIGHTEST}
            for habit, own in self._habits.items()
        }

    def _pick(self, worths: list[float], whim: float, chance: Chance) -> int:
        if chance() < WILD:
            return int(chance() * len(worths))

        return _first_of(worth - whim * log(1e-12 - log(1 - chance())) for worth in worths)

    def _weigh(self, taken: Leaning, rival: Leaning, surprise: float) -> None:
        """A Kalman filter's step: each part of a leaning moves by as much as it is in doubt."""
        error = 2 * surprise - (taken.by(self._habits) - rival.by(self._habits))
        sides = [(1, term) for term in taken.terms] + [(-1, term) for term in rival.terms]
        spread = 4.0  # of twice a surprise
        for _, (habit, own, variance) in sides:
            spread += sum(map(self._doubts[habit].get, own, repeat(variance)))
        for sign, (habit, own, variance) in sides:
            leanings, doubts = self._habits.setdefault(habit, {}), self._doubts[habit]
            step = sign * error / spread
            for mark in own:
                doubt = doubts.get(mark, variance)
                leanings[mark] = leanings.get(mark, 0.0) + doubt * step
                doubts[mark] = doubt - (doubt * doubt - (DRIFT * variance) ** 2) / spread


def _first_of(worths: Iterable[float]) -> int:
    listed = list(worths)
    return listed.index(max(listed))
