"""Sharing a run out among processes, so that the result does not depend on how many there are."""

import os
import signal
import sys
from collections import deque
from collections.abc import Callable, Iterator
from concurrent import futures  # which imports multiprocessing only if a pool is made
from contextlib import contextmanager, suppress
from typing import TypeVar

from solo.playtest.bots.careful import Lessons
from solo.playtest.failures import SHRINKING_BUDGET
from solo.playtest.study import Plan, Results, inquest_for, lessons_for, play_share, setting_for

T = TypeVar("T")

LARGEST_SHARE = 250  # games; Ctrl-C loses at most one share a process
# The explorer learns from earlier games, so its shares and rounds are fixed whatever the jobs.
EXPLORER_SHARE, EXPLORER_ROUND = 20, 160
MOST_JOBS_ON_WINDOWS = 61  # ProcessPoolExecutor refuses more there


class Runner:
    """After Ctrl-C, `interrupted` is set and each run gives what it has."""

    def __init__(self, jobs: int, progress: Callable[[int], None]) -> None:
        self.interrupted = False
        self._jobs = min(jobs, MOST_JOBS_ON_WINDOWS) if sys.platform == "win32" else jobs
        self._progress = progress
        self._lessons: dict[str, Lessons] = {}
        self._pool = None
        if jobs > 1:
            self._pool = futures.ProcessPoolExecutor(self._jobs, initializer=_Worker.start)

    def close(self) -> None:
        if self._pool:
            if self.interrupted and sys.platform != "win32":  # where Ctrl-C reaches all anyway
                _interrupt_workers()
            self._pool.shutdown(cancel_futures=True)

    def run(self, plan: Plan, runs: int) -> Results:
        results = Results()
        try:
            if not self.interrupted:
                self._practise(plan)
                self._play(plan, runs, results)
                for key, failure in results.failures.items():
                    budget = SHRINKING_BUDGET // len(results.failures)
                    results.failures[key] = inquest_for(plan).shortened(failure, budget)
        except KeyboardInterrupt:
            self.interrupted = True
        return results

    def _practise(self, plan: Plan) -> None:
        """Variants of a run share what the first one learned, so that only the rules differ."""
        if plan.bot == "careful" and not plan.arena and not self._lessons:
            heroes = setting_for(plan).heroes
            practice = self._map(lessons_for, ((plan, hero) for hero in heroes))
            self._lessons = dict(zip(heroes, practice, strict=True))

    def _play(self, plan: Plan, runs: int, results: Results) -> None:
        share, per_round = max(1, min(LARGEST_SHARE, runs // (8 * self._jobs))), runs
        if plan.bot == "explorer":
            share, per_round = EXPLORER_SHARE, EXPLORER_ROUND
        for first in range(0, runs, per_round):
            games, seen = range(first, min(runs, first + per_round)), results.seen()
            shares = (games[start : start + share] for start in range(0, len(games), share))
            for part in self._map(play_share, ((plan, own, self._lessons, seen) for own in shares)):
                with _ctrl_c_put_off():  # or a share could be half counted
                    results += part
                self._progress(sum(tally.games for tally in part.by_hero.values()))

    def _map(self, work: Callable[..., T], tasks: Iterator[tuple[object, ...]]) -> Iterator[T]:
        """In order, and with only a few tasks ahead, so that memory stays flat."""
        if self._pool is None:
            yield from (work(*task) for task in tasks)
            return
        running: deque[futures.Future[T]] = deque()
        for task in tasks:
            running.append(self._pool.submit(_Worker.do, work, *task))
            if len(running) > 2 * self._jobs:
                yield running.popleft().result()
        while running:
            yield running.popleft().result()


class _Worker:
    """In a worker, Ctrl-C ends the task in hand and those to come, but spares the pool's queues."""

    busy = stopped = False

    @classmethod
    def start(cls) -> None:
        signal.signal(signal.SIGINT, cls._stop)

    @classmethod
    def do(cls, work: Callable[..., T], *task: object) -> T:
        try:
            cls.busy = True
            if cls.stopped:
                raise KeyboardInterrupt
            return work(*task)
        finally:
            cls.busy = False

    @classmethod
    def _stop(cls, *_: object) -> None:
        first, cls.stopped = not cls.stopped, True
        if first and cls.busy:
            raise KeyboardInterrupt


def _interrupt_workers() -> None:
    from multiprocessing import active_children

    for pid in filter(None, (worker.pid for worker in active_children())):
        with suppress(ProcessLookupError):
            os.kill(pid, signal.SIGINT)


@contextmanager
def _ctrl_c_put_off() -> Iterator[None]:
    pressed = []
    usual = signal.signal(signal.SIGINT, lambda number, _: pressed.append(number))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, usual)
    if pressed:
        signal.raise_signal(signal.SIGINT)
