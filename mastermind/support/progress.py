"""Progress bars, and callbacks through which a front end follows or stops a job.

The current callback is kept in a context variable, so it need not be passed down as an argument.
The core and `Progress` call it with the work done and the total.
"""

from __future__ import annotations

import os
import sys
import threading
import time
import warnings
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from functools import cache
from typing import Any

from .._core import PROGRESS
from .escaping import printable

Callback = Callable[[int, int], object]

_bar: ContextVar[Any] = ContextVar("bar", default=None)

_BAR = "{desc}: {percentage:5.1f}%|{bar}| {elapsed}, {remaining} left{postfix}"
_NO_BAR = "{desc}: {elapsed}{postfix}"  # while the total is unknown
_STEPS = 10**12  # of a full bar, whatever the job counts in

progress_callback = PROGRESS.get


def reporting_to(callback: Callback) -> AbstractContextManager[None]:
    """Have jobs in this block also call `callback(done, total)`, about twenty times a second.

    A `total` of zero means that it is unknown. An exception from the callback stops the job, and
    reaches the job's caller.
    """
    outer = PROGRESS.get()

    def both(done: int, total: int) -> None:
        callback(done, total)
        if outer:
            outer(done, total)

    return reporting_only_to(both)


@contextmanager
def reporting_only_to(callback: Callback) -> Iterator[None]:
    """Like `reporting_to`, but callbacks that were set outside the block are not called."""
    token = PROGRESS.set(callback)
    try:
        yield
    finally:
        PROGRESS.reset(token)


def timed(task: Callable[[Any], Any], argument: object, callback: Callback) -> tuple[Any, float]:
    """Run a task that reports only to `callback`. Return its result and its seconds."""
    start = time.perf_counter()
    with reporting_only_to(callback):
        return task(argument), time.perf_counter() - start


class Progress:
    """The progress of a job that is made of smaller ones. The job keeps `done` up to date.

    Run the smaller jobs under `reporting_only_to(progress.report)`. The outer callback then hears
    about the whole job only, and can still stop it in the middle of a smaller one.
    """

    def __init__(self, total: int, interval: float = 0) -> None:
        self.done, self.total = 0, total
        self._callback, self._interval = PROGRESS.get(), interval
        self._due = time.monotonic() + interval

    def report(self, *_progress_of_a_smaller_job: int) -> None:
        """Call the outer callback, at most once in `interval` seconds."""
        if self._callback and (now := time.monotonic()) >= self._due:
            self._due = now + self._interval
            self._callback(self.done, self.total)


def remark(text: str) -> None:
    """Show `text` beside the progress bar, if there is one."""
    if (bar := _bar.get()) is not None:
        bar.set_postfix_str(text, refresh=False)


@contextmanager
def showing_progress(wanted: bool, description: str) -> Iterator[None]:
    """If `wanted`, draw a bar on stderr for the jobs in this block, and clear it at the end."""
    if not wanted or sys.stderr is None:
        yield
        return
    layout = {"bar_format": _BAR, "total": _STEPS, "leave": False}
    with _bar_class()(desc=printable(description), mininterval=0, miniters=1, **layout) as bar:
        token = _bar.set(bar)
        try:
            with reporting_to(bar.show):
                yield
        finally:
            _bar.reset(token)


@cache
def _bar_class() -> Any:
    with warnings.catch_warnings(action="ignore"):  # as tqdm.auto does, which also loads asyncio
        from tqdm.autonotebook import tqdm

    class Bar(tqdm):  # type: ignore[type-arg]
        monitor_interval = 0  # no thread is needed, since jobs report even while they stand still
        drawn = 0.0

        def show(self, done: int, total: int) -> None:
            if (now := time.monotonic()) < self.drawn + 0.04:
                return
            self.drawn, self.bar_format = now, _BAR if total else _NO_BAR
            steps = _STEPS * min(done, total) // total if total else self.n
            if steps < self.n:  # a new stage of the job
                self.reset()
            if not self.update(steps - self.n):
                self.refresh()

    # tqdm's own lock loads multiprocessing, and would hang a child forked while a bar is drawn.
    Bar.set_lock(threading.RLock())
    if hasattr(os, "register_at_fork"):
        os.register_at_fork(after_in_child=lambda: Bar.set_lock(threading.RLock()))
    return Bar
