"""Telling a failure from a long wander, and finding a few answers that replay it."""

import re
from collections.abc import Callable, Hashable, Sequence
from functools import cached_property
from random import Random

from attrs import define, evolve

from rules.prompts import CHOICE, ENDED, Refused
from solo.graph.edges import edges_of, successors, traps
from solo.playtest.bots.simple import random_bot
from solo.playtest.games import Game, Setting
from solo.story.always import broken_always
from solo.story.errors import StoryError
from solo.story.state import State

PROOF_ANSWERS = 1500  # random answers in which a soft lock must show its every state and choice
SHRINKING_BUDGET = 200_000  # answers replayed for all the failures of a run
_NO_WAY_OUT = "choices go on for ever and no ending can be reached"


@define(eq=False)
class Failure:
    kind: str  # stuck, endless, always or error
    scene: str
    message: str
    seed: int
    answers: list[str]
    games: int = 1


class FailureFinder:
    def __init__(self, setting: Setting, counts_read: Callable[[], set[str]]) -> None:
        """`counts_read` gives the scenes whose script reads a count, such as visits()."""
        self._setting = setting
        self._counts_read = counts_read

    def failure(self, game: Game) -> Failure | None:
        """None if the game ended, or if nothing proves that it could not have."""
        if error := game.error:
            return Failure(error.kind, error.scene, str(error), game.seed, game.answers)
        if game.ending or not (locked := self._lock_test(game)):
            return None
        story = self._setting.start(game.seed)
        state = story.state
        for count, answer in enumerate(game.answers):
            if story.prompt.kind == CHOICE and locked(state):
                scene = state.scene.id
                message = f'From the scene "{scene}", {_NO_WAY_OUT}.'
                return Failure("endless", scene, message, game.seed, game.answers[:count])
            story.answer(answer)
        return None

    def shortened(self, failure: Failure, budget: int) -> Failure:
        """Drop runs of answers while the failure still comes. Dice go by place, so most stay."""
        final = self._replay(failure.seed, failure.answers)
        answers, size = failure.answers, len(failure.answers) // 2
        while size and budget > 0:
            start = 0
            while start < len(answers) and budget > 0:
                fewer = answers[:start] + answers[start + size :]
                budget -= len(fewer) + 20
                if self._replay(failure.seed, fewer) == final:
                    answers = fewer
                else:
                    start += 1 if size < 4 else size // 2
            size = size - 1 if size <= 4 else size // 2
        return evolve(failure, answers=answers)

    def _replay(self, seed: int, answers: Sequence[str]) -> Hashable:
        """What the last answer leads to: an error, or the state that a lock is told by."""
        given = 0
        try:
            story = self._setting.start(seed)
            for given, answer in enumerate(answers, 1):  # noqa: B007 - the handler reads it
                story.answer(answer)
        except StoryError as error:
            return str(error), given == len(answers)
        except Refused:
            return None
        state = story.state
        if story.prompt.kind in (CHOICE, ENDED) and (broken := broken_always(state)):
            return broken, state.scene.id
        where = state.scene.id if state.scene.id in self._traps else _fingerprint(state)
        return story.prompt.kind, where

    @cached_property
    def _traps(self) -> set[str]:
        return traps(self._setting.adventure, successors(edges_of(self._setting.adventure)))

    def _lock_test(self, game: Game) -> Callable[[State], bool] | None:
        """A test for the states that this game is certainly shut in, if it is."""
        if game.state.scene.id in self._traps:
            return lambda state: state.scene.id in self._traps
        states = self._closed_states(game)
        return (lambda state: _fingerprint(state) in states) if states else None

    def _closed_states(self, game: Game) -> set[Hashable] | None:
        """The states that play goes round, if each choice in each is tried and none is chancy."""
        story, chance = self._setting.start(game.seed), Random(0).random
        state = story.state
        for answer in game.answers:
            story.answer(answer)
        counts = dict(state.counts)
        offered, tried = set[tuple[Hashable, str]](), set[tuple[Hashable, str]]()
        try:
            for _ in range(PROOF_ANSWERS):
                if story.prompt.kind != CHOICE or len(offered) > PROOF_ANSWERS:
                    return None
                here, answer = _fingerprint(state), random_bot(story.prompt, state, chance)
                offered |= {(here, each.id) for each in story.prompt.options if not each.locked}
                tried.add((here, answer))
                story.answer(answer)
        except StoryError:
            return None
        moved = {key for key, count in state.counts.items() if count != counts.get(key)}
        by_chance = any(":" in key for key in moved)  # only throws and costs have a colon
        by_count = {key.partition(".")[0] for key in moved} & self._counts_read()
        if offered != tried or by_chance or by_count:
            return None
        return {here for here, _ in tried}


def reads_a_count(source: str) -> bool:
    return bool(re.search(r"visits|chose", source, re.IGNORECASE))


def _fingerprint(state: State) -> Hashable:
    calls = tuple(call.scene.id for call in state.calls)
    the_rest = repr((state.hero, state.ticks, state.spent, state.round and state.round.place))
    return state.scene.id, calls, tuple(state.vars.values()), the_rest
