"""Running tasks in the calling thread, on a `concurrent.futures.Executor` or on a Dask cluster.

A task is a pure function, so an executor may run it anywhere, or twice. Scheduling, and recovery
from lost workers, are left to the executor.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any, Self, TypeVar

from .arguments import worker_count
from .progress import Progress, timed

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

    from .executors import Sender

Task = TypeVar("Task", bound=Callable[[Any], Any])

_TASKS_A_WORKER = 16  # at least, so that the workers finish at about the same time


class Pace:
    """Sizes tasks to take about `seconds` each, by the speed of the latest ones.

    A size is in the caller's own unit, such as games. The sizes start at `first`. A little work
    says little about the speed of much more, so they are at most `growth` times the latest work.
    """

    def __init__(self, seconds: float, first: int = 1, growth: int = 8) -> None:
        self.seconds, self._first, self._growth = seconds, first, growth
        self._work = self._time = 0.0

    def size(self, share: float = math.inf) -> int:
        """Return the size of the next task, which is at least 1.

        It keeps to a `Job.share`, unless the task would then be too short to be worth sending.
        """
        if not self._work:
            return self._first
        timely = self.seconds * self._work / (self._time + 1e-9)
        return max(int(min(timely, self._growth * self._work, max(share, timely / 20))), 1)

    def record(self, size: int, seconds: float) -> None:
        """Learn from a finished task."""
        self._work = 0.75 * self._work + size
        self._time = 0.75 * self._time + seconds


class Job(Progress):
    """Runs tasks that each get `shared` as their argument. Leaving the block cancels the rest.

    The caller keeps `done` up to date, and the progress shown is that share of `total`. `name`
    describes the user's function in `shared`, for the error if it cannot be sent to a worker.
    """

    def __init__(
        self, executor: Executor | None, shared: object, total: int, name: str = "the algorithm"
    ) -> None:
        super().__init__(total)
        self._executor, self._shared, self._name = executor, shared, name
        self._sender: Sender | None = None

    def __enter__(self) -> Self:
        if self._executor is not None:
            from .executors import Sender  # it loads logging and pickle, which takes 10 ms

            self._sender = Sender(self._executor, self._shared, self._name)
        return self

    def __exit__(self, *exception: object) -> None:
        if self._sender:
            self._sender.close()

    @property
    def workers(self) -> int:
        """The number of tasks that can run at once, as far as that is known."""
        return self._sender.workers if self._sender else 1

    @property
    def share(self) -> int:
        """The part of `total` that one task can take without keeping other workers waiting."""
        return self.total // (_TASKS_A_WORKER * self.workers) if self._sender else self.total

    def results(
        self, supply: Callable[[], Task | None], ahead: int, ordered: bool = False
    ) -> Iterator[tuple[Task, Any, float]]:
        """Yield each task with its result and its seconds, or raise its error.

        `supply` is asked for a task whenever fewer than `ahead` tasks for each worker are pending.
        It returns None if it has no task just now. The job ends when it does so with none pending.
        Results and errors come as the tasks finish, or if `ordered`, as the tasks were supplied.
        """
        if self._sender is None:
            while task := supply():
                yield task, *timed(task, self._shared, self.report)
                self.report()
            return
        pending: dict[int, Task] = {}  # by number
        finished: dict[int, Future[tuple[Any, float]]] = {}
        sent = 0
        while True:
            while len(pending) < ahead * self.workers and (task := supply()):
                pending[sent] = task
                self._sender.send(sent, task, in_full=sent < 2 * self.workers)
                sent += 1
            if not pending:
                return
            self.report()
            finished |= self._sender.receive(pending)
            while finished and (number := min(pending if ordered else finished)) in finished:
                yield pending.pop(number), *finished.pop(number).result()


def task_threads(executor: Executor | None, workers: int | None) -> int:
    """Return the threads for one task. On an executor the default is one, not every core."""
    return 1 if workers is None and executor is not None else worker_count(workers)
