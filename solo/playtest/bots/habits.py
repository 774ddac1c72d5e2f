"""For a game of any size: a leaning to each answer, which every fact adds to or takes from.

In practice the bot answers with some whim. Chance alone then chose between that answer and a rival,
so what follows is a fair trial of one against the other, and tells more the less likely the answer
was. A `Judge` of the prospects says how it went, long before the ending does.
"""

from bisect import bisect
from collections import defaultdict
from collections.abc import Sequence
from itertools import accumulate, repeat
from math import exp, log, sqrt
from operator import add
from typing import NamedTuple, TypeAlias

from attrs import Factory, define

from rules.bargain import BARGAIN, FAIL
from rules.events import Event
from rules.fight_turn import SURRENDER
from rules.prompts import CHOICE, Prompt
from solo.playtest.bots.judge import Judge, Position, surprises
from solo.playtest.bots.sight import Sight, marks, of_prompt, open_answers
from solo.playtest.bots.simple import Chance, on_advice, to_weigh
from solo.playtest.bots.stakes import Step, attempts
from solo.playtest.bots.watching import Log, unseen
from solo.story.menu import choice_of
from solo.story.preview import odds_of_choice
from solo.story.state import State

# By answer, then by mark. The unit is the usual size of a surprise at such a prompt.
Habits: TypeAlias = dict[str, dict[str, float]]

# The leanings that are assumed before practice.
ADVICE = 0.3
GIVING_UP = -0.5
ODDS = 1.5  # times the chance of a choice's check, less a middling one
SLIGHT = 0.02  # a stake, as a share of a win, that is not worth a price
DRIVE = 0.15
BOREDOM = -0.1  # for each time that a choice has been taken

# The variance that is expected of a leaning: to a choice, to another answer, and for each mark.
OF_CHOICE, OF_ANSWER = 0.1, 0.02
OF_PROMPT, OF_STORY, OF_THE_REST = 0.01, 0.01, 0.0005
DRIFT = 0.05  # the share of that which always stays, since the best answer moves as play improves

CHOICES_FIRST = 0.25  # the share of practice that leaves all but the choices to the rules' advice
FIRST_WHIM, LAST_WHIM, OTHER_WHIM = 0.5, 0.2, 0.2  # at choices, and at any other prompt
LIGHTEST = 0.25  # a trial of less weight is made less often instead, to save work
WILD = 0.01  # how often practice tries anything at all
CREDIT = 0.6  # for what follows an answer; for a choice, it is 1 until the judge has learned
MEMORY = 100  # surprises, over which their usual size is taken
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
    story, rest = sight.of_story(state, sight.read), sight.of_the_rest(state, sight.read)
    own, stake = of_prompt(prompt, state), None
    if prompt.kind != CHOICE and not state.field:
        stake = sight.stakes.at(state.place)
    if stake is not None:
        own.append((f"{prompt.kind} stake", round(min(max(stake / SLIGHT, 0), 6)), 2))
    return Position(place, marks(own), marks(story), marks(rest), stake)


def leaning(seen: Position, prompt: Prompt, state: State, answer: str) -> Leaning:
    if prompt.kind == CHOICE:
        return _to_choice(seen, state, answer)
    advised = answer == _advice(seen, prompt)
    anywhere, here = f"{prompt.kind} {answer}", f"{seen.place} {answer}"
    sort = [answer.partition(":")[0], *["as advised"] * advised]
    terms = [
        _Term(prompt.kind, sort, OF_ANSWER),
        _Term(anywhere, _ALWAYS, OF_ANSWER),
        _Term(anywhere, seen.prompt, OF_PROMPT),
        _Term(anywhere, seen.rest, OF_THE_REST),
        _Term(here, _ALWAYS, OF_ANSWER),
        _Term(here, seen.prompt + seen.story, OF_THE_REST),
    ]
    return Leaning(ADVICE if advised else GIVING_UP * (answer == SURRENDER.id), terms)


def _advice(seen: Position, prompt: Prompt) -> str | None:
    """The rules do not know what is at stake. Where little is, nothing should be paid."""
    if seen.stake is not None and seen.stake < SLIGHT:
        return FAIL.id if prompt.kind == BARGAIN else prompt.default
    return prompt.advised


def _to_choice(seen: Position, state: State, answer: str) -> Leaning:
    choice = choice_of(state, answer)
    here, times = choice.place, unseen(state.counts, choice.place, 0)
    terms = [
        _Term(here, _ALWAYS, OF_CHOICE),
        _Term(here, seen.story, OF_STORY),
        _Term(here, seen.rest, OF_THE_REST),
    ]
    if times or state.scene.include:
        terms.append(_Term(here, [state.scene.id, *marks([("taken", times, 0)])], OF_PROMPT))
    assumed = BOREDOM * times if times else DRIVE * (choice.plays in state.hero.drives)
    if (odds := odds_of_choice(state, choice)) is not None:
        assumed += ODDS * (odds - 0.6)
    return Leaning(assumed, terms)


class _Trial(NamedTuple):
    step: int
    kind: str
    taken: Leaning
    rival: Leaning
    weight: float  # the chance that the answer would have been another


@define(eq=False)
class Apprentice:
    """A bot that forms habits as it plays."""

    sight: Sight
    done: float = 0  # the share of its practice
    work: float = 0  # answers given, with those that took long counted for more
    games: int = 0
    _habits: Habits = Factory(dict)
    _doubts: defaultdict[str, dict[str, float]] = Factory(lambda: defaultdict(dict))  # variances
    _usual: dict[str, float] = Factory(dict)  # the mean square of a surprise
    _judge: Judge = Factory(Judge)
    _log: Log = Factory(list)
    _path: list[Position] = Factory(list)
    _trials: list[_Trial] = Factory(list)
    _steps: list[Step] = Factory(list)

    def __call__(self, prompt: Prompt, state: State, chance: Chance, /) -> str:
        if self.games % WATCHED == 0:
            self.sight.watch(state, self._log)
        answers = open_answers(prompt, to_weigh(prompt, chance))
        self.work += 0.5 + bool(state.field)
        if len(answers) < 2:
            return answers[0] if answers else on_advice(prompt, state, chance)
        self._steps.append(Step(prompt.kind, len(state.events)))
        self._path.append(seen := position(self.sight, prompt, state))
        self.work += (len(seen.story) + len(seen.rest)) / 100 + len(answers) / 20
        advice = prompt.advised
        if self.done < CHOICES_FIRST and advice in answers:
            return advice
        leanings = [leaning(seen, prompt, state, answer) for answer in answers]
        worths = [each.by(self._habits) for each in leanings]
        whim = FIRST_WHIM * (LAST_WHIM / FIRST_WHIM) ** self.done
        if prompt.kind != CHOICE:  # many options must not mean many blunders, or no fight is won
            whim = OTHER_WHIM
            worths[_first_of(worths)] += whim * log(len(worths) - 1)
        chances = _chances(worths, whim)
        taken = _pick(chances, chance())
        weight, chances[taken] = 1 - chances[taken], 0
        if chance() * LIGHTEST < weight:
            pair = leanings[taken], leanings[_pick(chances, chance())]
            step = len(self._path) - 1
            self._trials.append(_Trial(step, prompt.kind, *pair, max(weight, LIGHTEST)))
        return answers[taken]

    def learn(self, score: float, events: Sequence[Event]) -> None:
        """From the game that has just ended."""
        stakes, tried = self.sight.stakes, attempts(events, self._steps)
        luck = stakes.luck(tried, len(self._path))
        rises = self._judge.review(self._path, score, luck)
        stakes.review(tried, [*map(add, rises, luck)])
        far = surprises(rises, 1 - (1 - CREDIT) * min(1, 1.5 * self.done))
        near = surprises(rises, CREDIT)
        for trial in self._trials:
            where, surprise = trial.kind, near[trial.step]
            if trial.kind == CHOICE:
                where, surprise = self._path[trial.step].place, far[trial.step]
            usual = self._usual.get(where, 0.02)
            self._usual[where] = usual = usual + (surprise * surprise - usual) / MEMORY
            self._weigh(trial, surprise / sqrt(usual + 1e-4))
        self.sight.follow(self._log)
        self._log, self._path, self._trials, self._steps = [], [], [], []
        self.games += 1

    def habits(self) -> Habits:
        return {
            habit: {mark: round(by, 3) for mark, by in own.items() if abs(by) > SLIGHTEST}
            for habit, own in self._habits.items()
        }

    def _weigh(self, trial: _Trial, surprise: float) -> None:
        """A Kalman filter's step: each part of a leaning moves by as much as it is in doubt."""
        _, _, taken, rival, weight = trial
        error = surprise / weight - (taken.by(self._habits) - rival.by(self._habits))
        sides = [(1, term) for term in taken.terms] + [(-1, term) for term in rival.terms]
        spread = weight**-2
        for _, (habit, own, variance) in sides:
            spread += sum(map(self._doubts[habit].get, own, repeat(variance)))
        for sign, (habit, own, variance) in sides:
            leanings, doubts = self._habits.setdefault(habit, {}), self._doubts[habit]
            step = sign * error / spread
            for mark in own:
                doubt = doubts.get(mark, variance)
                leanings[mark] = leanings.get(mark, 0.0) + doubt * step
                doubts[mark] = doubt - (doubt * doubt - (DRIFT * variance) ** 2) / spread


def _chances(worths: list[float], whim: float) -> list[float]:
    """An answer is e times as likely for each `whim` of its worth."""
    most = max(worths)
    odds = [exp((worth - most) / whim) for worth in worths]
    scale = (1 - WILD) / sum(odds)
    return [each * scale + WILD / len(odds) for each in odds]


def _pick(chances: list[float], roll: float) -> int:
    bounds = list(accumulate(chances))
    return bisect(bounds, roll * bounds[-1])


def _first_of(worths: list[float]) -> int:
    return worths.index(max(worths))
