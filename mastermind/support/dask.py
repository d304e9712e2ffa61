"""A Dask client as an executor that checks the cluster's versions and notices a lost scheduler.

Dask's calls wait for ever on a silent scheduler, and Ctrl-C in one may leave a lock of Dask's held.
So each runs in a daemon thread of its own, which the calling thread is free to abandon.
"""

from __future__ import annotations

import pkgutil
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import Executor, Future
from contextlib import suppress
from functools import partial
from typing import Any

from .. import __version__

_SILENT_SECONDS = 60  # after which a scheduler counts as lost
_POLL_SECONDS = 0.5


def is_client(executor: object) -> bool:
    distributed = sys.modules.get("distributed")
    return distributed is not None and isinstance(executor, distributed.Client)


def in_thread(call: Callable[[], Any]) -> Future[Any]:
    """Start `call` in a thread that does not keep the process alive, as a pool's thread would."""
    future: Future[Any] = Future()
    future.set_running_or_notify_cancel()

    def run() -> None:
        try:
            future.set_result(call())
        except BaseException as error:
            future.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return future


def check_version(place: str, found: object, wanted: str) -> None:
    if found != wanted:
        has = f"has version {found}" if isinstance(found, str) else "cannot import it"
        raise RuntimeError(
            f"the whole cluster needs mastermind-engine {wanted}, as here, but {place} {has}"
        )


class Cluster(Executor):
    """The executor of one job. `shutdown` cancels the job's tasks, and leaves the client open."""

    def __init__(self, client: Any) -> None:
        if client.status != "running":
            raise ConnectionError(f"the Dask client is {client.status}")
        if client.asynchronous:
            raise TypeError("this call blocks, so it cannot run on the Dask client's own loop")
        self.workers, self._client = 1, client
        self._address = client.scheduler.address
        self._has_ended = False
        self._running: set[Any] = set()  # Dask's futures
        self._versions = in_thread(self._check_versions)
        self._watch = in_thread(self._count_workers)

    def submit(self, call: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        return in_thread(partial(self._run, partial(call, *args, **kwargs)))

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        self._has_ended = True
        for future in self._running.copy():
            future.release()  # the scheduler drops a task that nobody wants

    def check(self) -> None:
        """Raise the error that has made the cluster unusable, if there is one."""
        if self._watch.done():
            self._watch.result()

    def _run(self, call: Callable[[], Any]) -> Any:
        future = None
        try:
            self._versions.result()
            self._running.add(future := self._client.submit(call, pure=False))
            return None if self._has_ended else future.result()
        except Exception:
            if future is None or future.status != "error":  # the task itself is not to blame
                with suppress(TimeoutError):  # if the scheduler is, the watch is about to say so
                    self._watch.result(4 * _POLL_SECONDS)
            raise
        finally:
            self._running.discard(future)
            if future is not None:
                future.release()

    def _count_workers(self) -> None:
        """Keep `workers` up to date until the job ends or the scheduler is lost."""
        with suppress(OSError):  # which includes TimeoutError
            self._versions.result(_SILENT_SECONDS)
            while not self._has_ended and self._client.status == "running":
                threads = in_thread(self._client.nthreads).result(_SILENT_SECONDS)
                self.workers = max(sum(threads.values()), 1)
                time.sleep(_POLL_SECONDS)
        raise ConnectionError(f"lost the connection to the Dask scheduler at {self._address}")

    def _check_versions(self) -> None:
        """Ask with the standard library only: a task that a worker cannot unpickle may kill it."""
        question = pkgutil.resolve_name, "mastermind:__version__"
        try:
            found = self._client.run_on_scheduler(*question)
        except ImportError as error:
            found = error
        check_version("the scheduler", found, __version__)
        for worker, found in self._client.run(*question, on_error="return").items():
            if not isinstance(found, OSError):  # Dask deals with a lost worker
                check_version(f"the worker {worker}", found, __version__)
