"""Sharing tasks out among processes, so that the result does not depend on how many there are."""

import os
import signal
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent import futures  # which imports multiprocessing only if a pool is made
from contextlib import AbstractContextManager, contextmanager, suppress
from typing import TYPE_CHECKING, TypeAlias, TypeVar

if TYPE_CHECKING:
    from multiprocessing.sharedctypes import Synchronized

T = TypeVar("T")
Progress: TypeAlias = Callable[[float], None]  # is told how much more has been done
# Shows one stage of the work, given its name and how much there is of it.
ShowProgress: TypeAlias = Callable[[str, int], AbstractContextManager[Progress]]

MOST_JOBS_ON_WINDOWS = 61  # ProcessPoolExecutor refuses more there
GLANCE = 0.2  # seconds between looks at how far the workers have got


class Workers:
    def __init__(self, jobs: int) -> None:
        self.jobs = min(jobs, MOST_JOBS_ON_WINDOWS) if sys.platform == "win32" else jobs
        self._pool = None
        if jobs > 1:
            from multiprocessing import Value

            self._done: Synchronized[float] = Value("d")
            self._told = 0.0
            self._pool = futures.ProcessPoolExecutor(
                self.jobs, initializer=_Worker.start, initargs=(self._done,)
            )

    def close(self, *, interrupted: bool) -> None:
        if self._pool:
            if interrupted and sys.platform != "win32":  # where Ctrl-C reaches all anyway
                _interrupt_workers()
            self._pool.shutdown(cancel_futures=True)

    def map(
        self,
        work: Callable[..., T],
        tasks: Iterable[tuple[object, ...]],
        progress: Progress | None = None,
    ) -> Iterator[T]:
        """In order, and with only a few tasks ahead, so that memory stays flat.

        With `progress`, each task is given one more argument, through which it can call that.
        """
        if progress:
            tasks = ((*task, _Worker.progress if self._pool else progress) for task in tasks)
        if self._pool is None:
            yield from (work(*task) for task in tasks)
            return
        running: deque[futures.Future[T]] = deque()
        for task in tasks:
            running.append(self._pool.submit(_Worker.do, work, *task))
            if len(running) > 2 * self.jobs:
                yield self._result(running.popleft(), progress)
        while running:
            yield self._result(running.popleft(), progress)

    def _result(self, task: futures.Future[T], progress: Progress | None) -> T:
        while progress:
            finished, _ = futures.wait([task], GLANCE)
            before, self._told = self._told, self._done.value
            progress(self._told - before)
            if finished:
                break
        return task.result()


class _Worker:
    """In a worker, Ctrl-C ends the task in hand and those to come, but spares the pool's queues."""

    busy = stopped = False
    done: "Synchronized[float]"

    @classmethod
    def start(cls, done: "Synchronized[float]") -> None:
        cls.done = done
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
    def progress(cls, share: float) -> None:
        with cls.done.get_lock():
            cls.done.value += share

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
def ctrl_c_put_off() -> Iterator[None]:
    pressed = []
    usual = signal.signal(signal.SIGINT, lambda number, _: pressed.append(number))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, usual)
    if pressed:
        signal.raise_signal(signal.SIGINT)
