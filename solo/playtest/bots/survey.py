"""For a small game: count where each answer leads from each state, and solve that exactly."""

from collections import Counter
from collections.abc import Hashable, Mapping
from math import sqrt
from typing import TypeAlias

from attrs import Factory, define, frozen

from rules.prompts import Prompt
from solo.playtest.bots.sight import Sight, of_prompt, open_answers
from solo.playtest.bots.simple import Chance, on_advice
from solo.playtest.bots.watching import Log, read_later
from solo.story.state import State

Live: TypeAlias = Mapping[str, set[str]]  # by scene, the variables and counts that are read later

HASTE = 0.9999  # what a win is worth one answer later, so that going round is never best
HOPEFUL_TRIES = 3  # an answer is hoped to win until it has been tried this often
CURIOSITY = 0.3  # how much is added, in practice, to the worth of a seldom tried answer
BOREDOM = 0.02  # and how much is taken off for each time that it was given in this very game
ADVICE = 0.15  # the advice stands unless it is beaten by about a third of a standard error
FEW_GAMES = 30  # through a scene: too few to matter, if they took two of its states for one
MOST_SWEEPS = 100


def _situation(sight: Sight, live: Live, prompt: Prompt, state: State) -> Hashable:
    """All that can still matter."""
    names = live.get(state.scene.id, ())
    facts = (
        sight.of_story(state, names) + sight.of_the_rest(state, names) + of_prompt(prompt, state)
    )
    answers = tuple(open_answers(prompt, prompt.options))
    return prompt.kind, state.scene.id, state.place, frozenset(facts), answers


@frozen(eq=False)
class Plan:
    live: Live = Factory(dict)
    best: Mapping[Hashable, tuple[str, ...]] = Factory(dict)  # the answers, by situation

    def answers(self, sight: Sight, prompt: Prompt, state: State) -> tuple[str, ...]:
        return self.best.get(_situation(sight, self.live, prompt, state), ()) if self.best else ()


@define(eq=False)
class _Answer:
    id: str
    tries: int = 0
    scored: float = 0  # in all, by the games that it ended
    led_to: "Counter[_Node]" = Factory(Counter)
    worth: float = 1

    def weigh(self, hopeful_tries: int) -> None:
        hope = max(0, hopeful_tries - self.tries)
        later = sum([node.worth * times for node, times in self.led_to.items()])
        self.worth = HASTE * (self.scored + later + hope) / max(1, self.tries + hope)


@define(eq=False)
class _Node:
    answers: list[_Answer]
    advice: str | None
    visits: int = 0
    worth: float = 1

    def settle(self) -> None:
        self.worth = max([answer.worth for answer in self.answers])

    def best(self) -> tuple[str, ...]:
        worths = {
            each.id: each.worth + (each.id == self.advice) * ADVICE / sqrt(1 + each.tries)
            for each in self.answers
        }
        most = max(worths.values())
        return tuple(answer for answer, worth in worths.items() if worth > most - 1e-9)


@define(eq=False)
class Survey:
    """A bot that heads for whatever might yet prove best, and remembers all that happens."""

    sight: Sight
    size: int = 0  # the answers of every situation that has been met
    work: float = 0  # answers given, with those that took long counted for more
    _nodes: dict[Hashable, _Node] = Factory(dict)
    _path: list[tuple[_Node, _Answer]] = Factory(list)
    _given: Counter[_Answer] = Factory(Counter)
    _log: Log = Factory(list)
    _live: dict[str, set[str]] = Factory(dict)
    _games: Counter[str] = Factory(Counter)  # through each scene
    _begun_at: float = 0
    _solve_at: float = 500

    @property
    def settled(self) -> float:
        """The work since it last had to begin again."""
        return self.work - self._begun_at

    def __call__(self, prompt: Prompt, state: State, chance: Chance, /) -> str:
        self.sight.watch(state, self._log)
        answers = open_answers(prompt, prompt.options)
        self.work += 1 + bool(state.field) + len(answers) // 20
        if len(answers) < 2:
            return answers[0] if answers else on_advice(prompt, state, chance)
        key = _situation(self.sight, self._live, prompt, state)
        if (node := self._nodes.get(key)) is None:
            node = _Node([*map(_Answer, answers)], prompt.advised)
            self._nodes[key] = node
            self.size += len(answers)
        node.visits += 1
        doubt = CURIOSITY * sqrt(sqrt(node.visits))

        def promise(answer: _Answer) -> float:
            given = self._given.get(answer, 0)
            unsure = doubt / sqrt(1 + answer.tries + given)
            return answer.worth + unsure - BOREDOM * given + 1e-3 * chance()

        answer = max(node.answers, key=promise)
        self._given[answer] += 1
        self._path.append((node, answer))
        return answer.id

    def learn(self, score: float) -> None:
        """From the game that has just ended."""
        after = None
        for node, answer in reversed(self._path):
            answer.tries += 1
            if after is None:
                answer.scored += score
            else:
                answer.led_to[after] += 1
            answer.weigh(HOPEFUL_TRIES)
            node.settle()
            after = node
        self._path, self._given = [], Counter()
        if self._confused():
            self._nodes, self._games, self.size = {}, Counter(), 0
            self._begun_at = self.work
        elif self.work > self._solve_at:
            self._solve_at = 1.5 * self.work
            self._solve(HOPEFUL_TRIES, 1e-2)

    def plan(self, least_visits: int = 1) -> Plan:
        self._solve(0, 1e-6)
        known = [(key, node) for key, node in self._nodes.items() if node.visits >= least_visits]
        return Plan(self._live, {key: node.best() for key, node in known})

    def _confused(self) -> bool:
        """Take in what the last game read. Did it show that states counted as one were not?"""
        self.sight.follow(self._log)
        confused = False
        for scene, names in read_later(self._log, self.sight.read).items():
            live = self._live.setdefault(scene, set())
            confused |= not names <= live and self._games[scene] > FEW_GAMES
            live |= names
            self._games[scene] += 1
        self._log = []
        return confused

    def _solve(self, hopeful_tries: int, within: float) -> None:
        """Upward from nothing, or a loop could live on the hope that it once had."""
        nodes = [*reversed(self._nodes.values())]
        for node in nodes:
            node.worth = 0
        for _ in range(MOST_SWEEPS):
            rise = 0.0
            for node in nodes:
                before = node.worth
                for answer in node.answers:
                    answer.weigh(hopeful_tries)
                node.settle()
                rise = max(rise, node.worth - before)
            if rise < within:
                break
