"""Sending a job's tasks to a Dask cluster, through Dask's own futures.

Everything that touches the client runs on the client's event loop. Ctrl-C can interrupt the calling
thread at any instruction, so that thread never holds a lock of Dask's or waits for the network.
"""

from __future__ import annotations

import asyncio
import pkgutil
import sys
from collections.abc import Awaitable, Callable
from concurrent.futures import CancelledError
from typing import Any

from .. import __version__

# An error; or `(result,)`; or `()` if the worker did not have the job's shared object.
Outcome = BaseException | tuple[Any, ...]

_SILENT_SECONDS = 60  # after which a scheduler counts as lost
_POLL_SECONDS = 0.5


def is_dask(executor: object) -> bool:
    """Whether this is a Dask client, or the executor that one gives."""
    distributed = sys.modules.get("distributed")
    return distributed is not None and isinstance(
        getattr(executor, "_client", executor), distributed.Client
    )


def check_version(place: str, found: object, wanted: str) -> None:
    if found != wanted:
        has = f"has version {found}" if isinstance(found, str) else "cannot import it"
        raise RuntimeError(
            f"the whole cluster needs mastermind-engine {wanted}, as here, but {place} {has}"
        )


class DaskLink:
    """Submits calls to a Dask client, and passes each label and outcome to `deliver`."""

    def __init__(self, executor: Any, deliver: Callable[[tuple[Any, Outcome]], None]) -> None:
        self.workers = 1
        self._executor, self._deliver = executor, deliver
        self._client = getattr(executor, "_client", executor)
        self._options = {**getattr(executor, "_kwargs", {}), "pure": False}
        if self._client.status != "running":
            raise ConnectionError(f"the Dask client is {self._client.status}")
        if self._client.asynchronous:
            raise TypeError("this call blocks, so it cannot run on the Dask client's own loop")
        self._address = self._client.scheduler.address
        self._checked, self._closed = asyncio.Event(), False
        self._running: set[asyncio.Task[None]] = set()
        self._loop = self._client.loop.asyncio_loop
        self._start(None, self._monitor)

    def send(self, label: object, call: Callable[[], Outcome]) -> None:
        self._start(label, lambda: self._run(call))

    def close(self) -> None:
        def cancel() -> None:
            self._closed = True
            for running in self._running:
                running.cancel()

        if not self._loop.is_closed():
            self._loop.call_soon_threadsafe(cancel)

    def _start(self, label: object, work: Callable[[], Awaitable[Outcome]]) -> None:
        """Run `work` on the client's loop, and deliver its outcome whatever happens."""

        async def deliver() -> None:
            outcome: Outcome = self._lost()  # delivered if the loop itself is stopped
            try:
                outcome = await work()
            except Exception as error:
                outcome = error if self._client.status == "running" else outcome
            finally:
                self._deliver((label, outcome))

        def begin() -> None:
            if not self._closed:
                self._running.add(running := self._loop.create_task(deliver()))
                running.add_done_callback(self._running.discard)

        self._loop.call_soon_threadsafe(begin)

    async def _run(self, call: Callable[[], Outcome]) -> Outcome:
        await self._checked.wait()
        future = self._client.submit(call, **self._options)
        try:
            outcome: Outcome = await future
        except CancelledError as error:
            if getattr(error, "reason", None) == "scheduler-connection-lost":
                return self._lost()
            raise
        except OSError:
            if future.status == "error":
                raise  # the task itself raised it
            return self._lost()  # the connection broke while the result was fetched
        finally:
            future.release()  # the scheduler drops a task that nobody wants
        return outcome

    async def _monitor(self) -> Outcome:
        """Check the versions, then track the cluster's size. Return an error when it is gone."""
        try:
            await asyncio.wait_for(self._check_versions(), _SILENT_SECONDS)
            while self._client.status == "running":
                if getattr(self._executor, "_shutdown", None) is True:
                    return CancelledError("the executor was shut down")
                threads = await asyncio.wait_for(self._client.nthreads(), _SILENT_SECONDS)
                self.workers = max(sum(threads.values()), 1)
                self._checked.set()
                await asyncio.sleep(_POLL_SECONDS)
        except OSError:
            pass
        return self._lost()

    async def _check_versions(self) -> None:
        """Check that the whole cluster has this version of the package.

        The question uses only the standard library, because a task that a worker cannot unpickle
        may kill that worker.
        """
        question = pkgutil.resolve_name, "mastermind:__version__"
        try:
            found = await self._client.run_on_scheduler(*question)
        except ImportError as error:
            found = error
        check_version("the scheduler", found, __version__)
        for worker, found in (await self._client.run(*question, on_error="return")).items():
            if not isinstance(found, OSError):  # Dask deals with a lost worker
                check_version(f"the worker {worker}", found, __version__)

    def _lost(self) -> ConnectionError:
        return ConnectionError(f"lost the connection to the Dask scheduler at {self._address}")
