"""Running tasks on a `concurrent.futures.Executor`, on a Dask cluster, or in the calling thread.

A task is a pure function, so an executor may run it anywhere, or twice. Scheduling, and recovery
from lost workers, are left to the executor.

The tasks of a job share one object, which may be large: a million codes, or a search's cache. Only
the first tasks carry it to other processes, and later ones carry just the job's key. A worker that
does not know the key returns None, and the task is sent again in full.
"""

from __future__ import annotations

import concurrent.futures
import math
import os
import pickle
import threading
import time
import traceback
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Executor, Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import partial
from queue import Empty, SimpleQueue
from typing import Any, Self, TypeVar

from .. import __version__
from .arguments import worker_count
from .dask import Cluster, check_version, is_client
from .escaping import printable
from .progress import Progress, reporting_only_to

Task = TypeVar("Task", bound=Callable[[Any], Any])
_Outcome = tuple[Any, float]  # a task's result, and the seconds that it took

_USUAL_WORKERS = 32  # assumed for an executor that does not tell its size
_TASKS_A_WORKER = 16  # at least, so that the workers finish at about the same time
_IDLE_SECONDS = 30  # after which a worker forgets a job


class Pace:
    """Sizes tasks to take about `seconds` each, by the speed of the latest ones.

    A size is in the caller's own unit, such as games. The sizes start at `first`.
    """

    def __init__(self, seconds: float, first: int = 1) -> None:
        self.seconds, self._first = seconds, first
        self._work = self._time = 0.0

    def size(self, share: float = math.inf) -> int:
        """Return the size of the next task, which is at least 1.

        It keeps to a `Job.share`, unless the task would then be too short to be worth sending.
        """
        if not self._work:
            return self._first
        timely = self.seconds * self._work / (self._time + 1e-9)
        proven = 8 * self._work  # a little work says little about the speed of much more
        return max(int(min(timely, proven, max(share, timely / 20))), 1)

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
        self._key, self._parcel = os.urandom(16), shared
        self._cluster: Cluster | None = None
        self._has_ended = False
        self._unfinished: set[Future[Any]] = set()
        # Waiting on a SimpleQueue holds no lock that Ctrl-C could leave held.
        self._arrivals: SimpleQueue[tuple[int, Future[Any]]] = SimpleQueue()

    def __enter__(self) -> Self:
        executor = self._executor
        if is_client(executor):
            import cloudpickle  # which Dask uses, to send a notebook's functions too

            with _sending(self._name):
                self._parcel = cloudpickle.dumps(self._shared)
            self._executor = self._cluster = Cluster(executor)
        elif executor is not None:
            _check_executor(executor)
            if is_process_pool(executor):
                with _sending(self._name):  # the pool's own failure would break it
                    self._parcel = pickle.dumps(self._shared)
        return self

    def __exit__(self, *exception: object) -> None:
        self._has_ended = True
        for future in self._unfinished:
            future.cancel()
        if self._cluster:
            self._cluster.shutdown()

    @property
    def workers(self) -> int:
        """The number of tasks that can run at once, as far as that is known."""
        if self._cluster:
            return self._cluster.workers
        return getattr(self._executor, "_max_workers", _USUAL_WORKERS) if self._executor else 1

    @property
    def share(self) -> int:
        """The part of `total` that one task can take without keeping other workers waiting."""
        return self.total // (_TASKS_A_WORKER * self.workers) if self._executor else self.total

    def results(
        self, supply: Callable[[], Task | None], ahead: int, ordered: bool = False
    ) -> Iterator[tuple[Task, Any, float]]:
        """Yield each task with its result and its seconds, or raise its error.

        `supply` is asked for a task whenever fewer than `ahead` tasks for each worker are pending.
        It returns None if it has no task just now. The job ends when it does so with none pending.
        Results and errors come as the tasks finish, or if `ordered`, as the tasks were supplied.
        """
        if self._executor is None:
            while task := supply():
                yield task, *_timed(task, self._shared, self.report)
                self.report()
            return
        pending: dict[int, Task] = {}  # by number
        finished: dict[int, Future[_Outcome]] = {}
        sent = 0
        while True:
            while len(pending) < ahead * self.workers and (task := supply()):
                pending[sent] = task
                self._send(sent, task, in_full=sent < 2 * self.workers)
                sent += 1
            if not pending:
                return
            self.report()
            if self._cluster:
                self._cluster.check()
            with suppress(Empty):
                number, future = self._arrivals.get(timeout=0.05)
                self._unfinished.remove(future)
                if future.cancelled():
                    raise CancelledError("the executor cancelled a task of this job")
                if future.exception() is None and future.result() is None:
                    self._send(number, pending[number], in_full=True)
                else:
                    finished[number] = future
            while finished and (number := min(pending if ordered else finished)) in finished:
                yield pending.pop(number), *finished.pop(number).result()

    def _send(self, number: int, task: Task, in_full: bool) -> None:
        assert self._executor is not None
        call: Callable[[], _Outcome | None]
        if isinstance(self._executor, ThreadPoolExecutor):
            call = partial(_timed, task, self._shared, self._stop_if_ended)
        else:
            parcel = self._parcel if in_full else None
            call = partial(_run_on_worker, __version__, self._key, self._name, task, parcel)
            if is_process_pool(self._executor):
                call = partial(_run_in_pool, call)
        self._unfinished.add(future := self._executor.submit(call))
        future.add_done_callback(lambda done: self._arrivals.put((number, done)))

    def _stop_if_ended(self, _done: int, _total: int) -> None:
        if self._has_ended:
            raise CancelledError


def task_threads(executor: Executor | None, workers: int | None) -> int:
    """Return the threads for one task. On an executor the default is one, not every core."""
    return 1 if workers is None and executor is not None else worker_count(workers)


def is_process_pool(executor: Executor) -> bool:
    return isinstance(executor, concurrent.futures.ProcessPoolExecutor)


def sendable(error: BaseException, pickles: bool) -> BaseException:
    """Prepare an error to be a task's result, which is pickled if `pickles` is true."""
    note = "On the worker:\n" + "".join(traceback.format_tb(error.__traceback__))
    error = _picklable(error) if pickles else error
    error.add_note(note)  # pickling drops the traceback
    return error


def _picklable(error: BaseException) -> BaseException:
    """Return `error`, or its text as a RuntimeError if it would break a pool of processes."""
    try:
        pickle.loads(pickle.dumps(error))
    except Exception:
        return RuntimeError("".join(traceback.format_exception_only(error)).strip())
    return error


def _run_in_pool(call: Callable[[], _Outcome | None]) -> _Outcome | None:
    try:
        return call()
    except Exception as error:
        if (substitute := _picklable(error)) is error:
            raise
        raise substitute from error


def is_open(executor: Any) -> bool:
    """Whether an executor that has worked before still takes tasks."""
    if is_client(executor):
        return bool(executor.status == "running")
    try:
        executor.submit(int)
    except Exception:  # it is shut down or broken, and the standard has no other way to ask
        return False
    return True


def _check_executor(executor: object) -> None:
    if not hasattr(executor, "submit"):
        raise TypeError(
            f"executor must be a concurrent.futures.Executor, not {type(executor).__name__}"
        )
    if isinstance(executor, getattr(concurrent.futures, "InterpreterPoolExecutor", ())):
        raise TypeError(
            "the compiled core cannot be loaded in an InterpreterPoolExecutor; "
            "use a ProcessPoolExecutor"
        )


@contextmanager
def _sending(name: str) -> Iterator[None]:
    """Explain a failure to pickle or unpickle. Only the user's objects can cause one."""
    try:
        yield
    except Exception as error:
        raise ValueError(
            f"{name} cannot be sent to another process ({printable(str(error))}); "
            "define it with def at the top level of a module that the workers can import"
        ) from error


def _timed(task: Task, shared: object, callback: Callable[[int, int], None]) -> _Outcome:
    start = time.perf_counter()
    with reporting_only_to(callback):
        return task(shared), time.perf_counter() - start


# On a worker: the shared object of each job, and the timer that will drop it.
_kept: dict[bytes, object] = {}
_timers: dict[bytes, threading.Timer] = {}


def _run_on_worker(version: str, key: bytes, name: str, task: Task, parcel: Any) -> _Outcome | None:
    check_version("a worker", __version__, version)
    if (shared := _kept.get(key)) is None:
        if parcel is None:
            return None
        with _sending(name):
            shared = pickle.loads(parcel) if isinstance(parcel, bytes) else parcel
        shared = _kept.setdefault(key, shared)  # all threads use one copy, and so one cache
    try:
        return _timed(task, shared, lambda done, total: None)
    finally:
        if earlier := _timers.get(key):
            earlier.cancel()
        _kept[key] = shared
        _timers[key] = timer = threading.Timer(_IDLE_SECONDS, _forget, [key])
        timer.daemon = True
        timer.start()


def _forget(key: bytes) -> None:
    _kept.pop(key, None)
    _timers.pop(key, None)
