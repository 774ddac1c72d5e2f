"""Sharing a run out among processes, so that the result does not depend on how many there are."""

import signal
from collections import deque
from collections.abc import Callable, Iterator
from concurrent import futures  # which imports multiprocessing only if a pool is made
from contextlib import suppress
from typing import Any, TypeVar

from solo.playtest.bots import Lessons
from solo.playtest.study import Plan, Results, inquest_for, play_share, practise, setting_for

T = TypeVar("T")

LARGEST_SHARE = 250  # games; Ctrl-C loses at most one share a process
# The explorer learns from earlier games, so its shares and rounds are fixed whatever the jobs.
EXPLORER_SHARE, EXPLORER_ROUND = 20, 160


class Runner:
    """After Ctrl-C, `interrupted` is set and each run gives what it has."""

    def __init__(self, jobs: int, progress: Callable[[int], None]) -> None:
        self.interrupted = False
        self._jobs = jobs
        self._progress = progress
        self._lessons: dict[str, Lessons] = {}
        self._pool = None
        if jobs > 1:
            self._pool = futures.ProcessPoolExecutor(jobs, initializer=_leave_ctrl_c_to_the_parent)

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(cancel_futures=True)

    def run(self, plan: Plan, runs: int) -> Results:
        results = Results()
        try:
            if not self.interrupted:
                self._practise(plan)
                self._play(plan, runs, results)
        except KeyboardInterrupt:
            self.interrupted = True
        with suppress(KeyboardInterrupt):
            for key, failure in results.failures.items():
                results.failures[key] = inquest_for(plan).shortened(failure)
        return results

    def _practise(self, plan: Plan) -> None:
        """Variants of a run share what the first one learned, so that only the rules differ."""
        if plan.bot == "careful" and not plan.arena and not self._lessons:
            heroes = setting_for(plan).heroes
            practice = self._map(practise, ((plan, hero) for hero in heroes))
            self._lessons = dict(zip(heroes, practice, strict=True))

    def _play(self, plan: Plan, runs: int, results: Results) -> None:
        share, per_round = max(1, min(LARGEST_SHARE, runs // (8 * self._jobs))), runs
        if plan.bot == "explorer":
            share, per_round = EXPLORER_SHARE, EXPLORER_ROUND
        for first in range(0, runs, per_round):
            games, seen = range(first, min(runs, first + per_round)), results.seen()
            shares = (games[start : start + share] for start in range(0, len(games), share))
            for part in self._map(play_share, ((plan, own, self._lessons, seen) for own in shares)):
                results += part
                self._progress(sum(tally.games for tally in part.by_hero.values()))

    def _map(self, work: Callable[..., T], tasks: Iterator[tuple[Any, ...]]) -> Iterator[T]:
        """In order, and with only a few tasks ahead, so that memory stays flat."""
        if self._pool is None:
            yield from (work(*task) for task in tasks)
            return
        running: deque[futures.Future[T]] = deque()
        for task in tasks:
            running.append(self._pool.submit(work, *task))
            if len(running) > 2 * self._jobs:
                yield running.popleft().result()
        while running:
            yield running.popleft().result()


def _leave_ctrl_c_to_the_parent() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
