"""Running tasks on a `concurrent.futures.Executor`, on a Dask cluster, or in the calling thread.

A task is a pure function, so an executor may run it anywhere, or twice. Scheduling, and recovery
from lost workers, are left to the executor.

The tasks of a job share one object, which may be large: a million codes, or a search's cache. It
goes to each worker only once. The first tasks carry it, and later ones carry just the job's name. A
worker that does not know the name returns an empty outcome, and the task is sent again in full.

Results arrive on a `SimpleQueue`, because waiting on it holds no lock that Ctrl-C could leave held.
"""

from __future__ import annotations

import concurrent.futures
import os
import pickle
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Executor, Future, ProcessPoolExecutor
from contextlib import contextmanager, suppress
from functools import partial
from queue import Empty, SimpleQueue
from typing import Any, Self, TypeVar

from .. import __version__
from .dask import DaskLink, Outcome, check_version, is_dask
from .progress import Progress, reporting_only_to

Task = Callable[[Any], Any]
AnyTask = TypeVar("AnyTask", bound=Task)

_USUAL_WORKERS = 32  # assumed for an executor that does not tell its size
_IDLE_SECONDS = 30  # after which a worker forgets a job


class Job(Progress):
    """Runs tasks that each get `shared` as their argument. Leaving the block cancels the rest.

    The caller keeps `done` up to date, and the progress shown is that share of `total`.
    """

    def __init__(self, executor: Executor | None, shared: object, total: int) -> None:
        super().__init__(total)
        self.pending = 0  # tasks that were sent and have not come back
        self._executor, self._shared, self._name = executor, shared, os.urandom(8)
        self._arrivals: SimpleQueue[tuple[Any, Outcome]] = SimpleQueue()
        self._link: DaskLink | _PoolLink | None = None
        self._sent = 0

    def __enter__(self) -> Self:
        if self._executor is not None:
            kind = DaskLink if is_dask(self._executor) else _PoolLink
            self._link = kind(self._executor, self._arrivals.put)
            _own[os.getpid(), self._name] = self._shared
        return self

    def __exit__(self, *exception: object) -> None:
        _own.pop((os.getpid(), self._name), None)
        if self._link:
            self._link.close()

    @property
    def workers(self) -> int:
        """The number of tasks that can run at once, as far as that is known."""
        return self._link.workers if self._link else 1

    def results(
        self, supply: Callable[[], AnyTask | None], ahead: int, yield_errors: bool = False
    ) -> Iterator[tuple[AnyTask, Any]]:
        """Yield each task with its result, as the tasks finish.

        `supply` is asked for a task whenever fewer than `ahead` tasks for each worker are pending.
        It returns None if it has no task just now. The job ends when it does so with none pending.
        With `yield_errors`, the exception of a task on an executor is yielded as its result.
        """
        if self._link is None:
            while task := supply():
                with reporting_only_to(self.report):
                    result = task(self._shared)
                yield task, result
                self.report()
            return
        while True:
            while self.pending < ahead * self.workers and (task := supply()):
                self._send(task, with_shared=self._sent < 2 * self.workers)
                self.pending += 1
            if not self.pending:
                return
            self.report()
            try:
                task, outcome = self._arrivals.get(timeout=0.05)
            except Empty:
                continue
            if isinstance(outcome, BaseException):
                if not (yield_errors and task):  # without a task, the executor itself has failed
                    raise outcome
                outcome = (outcome,)
            if outcome:
                self.pending -= 1
                yield task, outcome[0]
            else:
                self._send(task, with_shared=True)

    def _send(self, task: Task, with_shared: bool) -> None:
        assert self._link is not None
        home = _PROCESS, os.getpid()
        shared = (self._shared,) if with_shared else ()
        self._link.send(task, partial(_run, __version__, home, self._name, task, *shared))
        self._sent += 1


def is_open(executor: Executor) -> bool:
    """Whether an executor that has worked before still takes tasks."""
    if is_dask(executor):
        return bool(getattr(executor, "_client", executor).status == "running")  # type: ignore[union-attr]
    try:
        executor.submit(int)
    except RuntimeError:  # it is shut down or broken, and the standard has no other way to ask
        return False
    return True


class _PoolLink:
    """Submits calls to a standard executor, and passes each label and outcome to `deliver`."""

    def __init__(self, executor: Executor, deliver: Callable[[tuple[Any, Outcome]], None]) -> None:
        if not hasattr(executor, "submit"):
            raise TypeError(
                f"executor must be a concurrent.futures.Executor, not {type(executor).__name__}"
            )
        if isinstance(executor, getattr(concurrent.futures, "InterpreterPoolExecutor", ())):
            raise TypeError(
                "the compiled core cannot be loaded in an InterpreterPoolExecutor; "
                "use a ProcessPoolExecutor"
            )
        self.workers: int = getattr(executor, "_max_workers", None) or _USUAL_WORKERS
        self._executor, self._deliver = executor, deliver
        self._futures: set[Future[Any]] = set()

    def send(self, label: object, call: Callable[[], Outcome]) -> None:
        if isinstance(self._executor, ProcessPoolExecutor):
            # If the pool itself fails to unpickle a call, it breaks, and does not say why.
            with _sending():
                call = partial(_call_pickled, pickle.dumps(call))
        future = self._executor.submit(call)
        self._futures.add(future)
        future.add_done_callback(partial(self._finish, label))

    def close(self) -> None:
        for future in self._futures.copy():
            future.cancel()

    def _finish(self, label: object, future: Future[Outcome]) -> None:
        self._futures.discard(future)
        if future.cancelled():
            self._deliver((label, CancelledError("the executor cancelled a task of this job")))
        else:
            error = future.exception()
            self._deliver((label, future.result() if error is None else error))


@contextmanager
def _sending() -> Iterator[None]:
    """Explain a failure to pickle or unpickle a call. Only the user's objects can cause one."""
    try:
        yield
    except (pickle.PickleError, AttributeError, ImportError, TypeError) as error:
        raise ValueError(
            f"the algorithm cannot be sent to another process ({error}); "
            "define it with def at the top level of a module that the workers can import"
        ) from error


# The worker's side.

_PROCESS = os.urandom(8)  # with the process id, this tells processes on different machines apart
_own: dict[tuple[int, bytes], Any] = {}  # the shared objects of this process's own jobs
_guests: dict[bytes, list[Any]] = {}  # those of other processes' jobs, each with its timer


def _call_pickled(data: bytes) -> Outcome:
    with _sending():
        call: Callable[[], Outcome] = pickle.loads(data)
    return call()


def _run(version: str, home: tuple[bytes, int], job: bytes, task: Task, *shared: Any) -> Outcome:
    """Run a task on a worker. Return `(result,)`, or `()` if the shared object is missing here."""
    check_version("a worker", __version__, version)
    if home == (_PROCESS, os.getpid()):
        return (_run_at_home((home[1], job), task),)
    # Threads that get the shared object at the same time must all use one copy, and so one cache.
    known = _guests.setdefault(job, [*shared, None]) if shared else _guests.get(job)
    if not known:
        return ()
    _keep(job, known)
    try:
        return (task(known[0]),)
    finally:
        _keep(job, known)


def _run_at_home(job: tuple[int, bytes], task: Task) -> Any:
    """Run a task in the process that owns its job. There the task stops when the job ends."""

    def shared() -> Any:
        with suppress(KeyError):
            return _own[job]
        raise CancelledError

    with reporting_only_to(lambda done, total: shared()):
        return task(shared())


def _keep(job: bytes, guest: list[Any]) -> None:
    """Remember a job's shared object until the job has been idle for a while."""
    timer = threading.Timer(_IDLE_SECONDS, _guests.pop, (job, None))
    timer.daemon = True
    earlier, guest[1], _guests[job] = guest[1], timer, guest
    if earlier:
        earlier.cancel()
    timer.start()
