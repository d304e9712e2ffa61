"""Sending the tasks of a `Job` to an executor, and what runs on its workers.

The tasks of a job share one object, which may be large: a million codes, or a search's cache. Only
the first tasks carry it to other processes, and later ones carry just the job's key. A worker that
does not know the key returns None, and the task is sent again in full.
"""

from __future__ import annotations

import concurrent.futures
import os
import pickle
import threading
import traceback
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import CancelledError, Executor, Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import partial
from queue import Empty, SimpleQueue
from typing import Any

from .. import __version__
from .dask import Cluster, check_version, is_client
from .escaping import printable
from .progress import timed

_Task = Callable[[Any], Any]
_Outcome = tuple[Any, float]  # a task's result, and the seconds that it took

_USUAL_WORKERS = 32  # assumed for an executor that does not tell its size
_IDLE_SECONDS = 30  # after which a worker forgets a job


class Sender:
    """Submits the numbered tasks of one job, and collects their futures as they finish."""

    def __init__(self, executor: Executor, shared: object, name: str) -> None:
        self._key, self._parcel, self._name = os.urandom(16), shared, name
        self._has_ended = False
        self._unfinished: set[Future[Any]] = set()
        # Waiting on a SimpleQueue holds no lock that Ctrl-C could leave held.
        self._arrivals: SimpleQueue[tuple[int, Future[Any]]] = SimpleQueue()
        if is_client(executor):
            import cloudpickle  # which Dask uses, to send a notebook's functions too

            with _sending(name):
                self._parcel = cloudpickle.dumps(shared)
            executor = Cluster(executor)
        elif is_process_pool(executor):
            with _sending(name):  # the pool's own failure would break it
                self._parcel = pickle.dumps(shared)
        _check_executor(executor)
        self._executor = executor

    @property
    def workers(self) -> int:
        if isinstance(self._executor, Cluster):
            return self._executor.workers
        return getattr(self._executor, "_max_workers", _USUAL_WORKERS)

    def send(self, number: int, task: _Task, in_full: bool) -> None:
        call: Callable[[], _Outcome | None]
        if isinstance(self._executor, ThreadPoolExecutor):
            call = partial(timed, task, self._parcel, self._stop_if_ended)
        else:
            parcel = self._parcel if in_full else None
            call = partial(_run_on_worker, __version__, self._key, self._name, task, parcel)
            if is_process_pool(self._executor):
                call = partial(_run_in_pool, call)
        self._unfinished.add(future := self._executor.submit(call))
        future.add_done_callback(lambda done: self._arrivals.put((number, done)))

    def receive(self, pending: Mapping[int, _Task]) -> dict[int, Future[_Outcome]]:
        """Wait a moment for one of the `pending` tasks. Return the futures of all that finished."""
        if isinstance(self._executor, Cluster):
            self._executor.check()
        finished: dict[int, Future[_Outcome]] = {}
        with suppress(Empty):
            while True:
                number, future = self._arrivals.get(block=not finished, timeout=0.05)
                self._unfinished.remove(future)
                if future.cancelled():
                    raise CancelledError("the executor cancelled a task of this job")
                if future.exception() is not None or future.result() is not None:
                    finished[number] = future
                else:
                    self.send(number, pending[number], in_full=True)
        return finished

    def close(self) -> None:
        """Cancel the tasks that have not finished."""
        self._has_ended = True
        for future in self._unfinished:
            future.cancel()
        if isinstance(self._executor, Cluster):
            self._executor.shutdown()

    def _stop_if_ended(self, _done: int, _total: int) -> None:
        if self._has_ended:
            raise CancelledError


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


# On a worker: the shared object of each job, and the timer that will drop it.
_kept: dict[bytes, object] = {}
_timers: dict[bytes, threading.Timer] = {}


def _run_on_worker(
    version: str, key: bytes, name: str, task: _Task, parcel: Any
) -> _Outcome | None:
    check_version("a worker", __version__, version)
    if (shared := _kept.get(key)) is None:
        if parcel is None:
            return None
        with _sending(name):
            shared = pickle.loads(parcel) if isinstance(parcel, bytes) else parcel
        shared = _kept.setdefault(key, shared)  # all threads use one copy, and so one cache
    try:
        return timed(task, shared, lambda done, total: None)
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
