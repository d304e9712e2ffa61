"""Progress bars, and callbacks through which a front end follows or stops a job.

The current callback is kept in a context variable, so it need not be passed down as an argument.
The core and `Progress` call it with the work done and the total.
"""

from __future__ import annotations

import math
import os
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from functools import cache
from importlib.util import find_spec
from typing import Any

from .._core import PROGRESS
from .escaping import printable

Callback = Callable[[int, int], object]

_display: ContextVar[_Display | None] = ContextVar("display", default=None)

_BAR = "{desc}: {percentage:5.1f}%|{bar}| {elapsed}{postfix}"
_NO_BAR = "{desc}: {elapsed}{postfix}"
_UNKNOWN = "time left unknown"
_FEWEST_STEPS = 4  # advances of a job that are needed to estimate its speed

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
    if display := _display.get():
        display.remark = text


@contextmanager
def showing_progress(wanted: bool, description: str) -> Iterator[None]:
    """If `wanted`, draw a bar on stderr for the jobs in this block, and clear it at the end."""
    if not wanted or sys.stderr is None:
        yield
        return
    layout = {"bar_format": _BAR, "postfix": _UNKNOWN}
    with _bar_class()(desc=printable(description), total=1, leave=False, **layout) as bar:
        token = _display.set(display := _Display(bar))
        try:
            with reporting_to(display.show):
                yield
        finally:
            _display.reset(token)


class Forecast:
    """Estimates the time that a job has left, from its speed in the latter half of its run.

    tqdm's own estimate cannot keep what docs/long-runs.md promises. It counts the work read back
    from a checkpoint as speed, and goes on showing a time while a job stands still.
    """

    def __init__(self) -> None:
        self._total, self._start = 0, 0.0
        self._steps: deque[tuple[float, int]] = deque()  # when `done` rose, and to what

    def seconds_left(self, done: int, total: int, now: float) -> float | None:
        """Record the progress and return the estimate; None if the job is new or stands still."""
        steps = self._steps
        if not steps or total != self._total or done < steps[-1][1]:  # a new stage of the job
            self._total, self._start = total, now
            steps.clear()
        if not steps or (done > steps[-1][1] and now - steps[-1][0] > (now - self._start) / 100):
            steps.append((now, done))
        while len(steps) > _FEWEST_STEPS and steps[0][0] < (self._start + now) / 2:
            steps.popleft()
        (then, before), (last, _) = steps[0], steps[-1]
        if len(steps) < _FEWEST_STEPS or now < self._start + 1 or now - last > last - then:
            return None
        return max(total - done, 0) * (now - then) / (done - before)


class _Display:
    def __init__(self, bar: Any) -> None:
        self.remark = ""
        self._bar, self._forecast, self._drawn = bar, Forecast(), 0.0

    def show(self, done: int, total: int) -> None:
        if (now := time.monotonic()) < self._drawn + 0.04:
            return
        self._drawn, left = now, self._forecast.seconds_left(done, total, now)
        self._bar.n = min(done / total, 1) if total else 0
        self._bar.bar_format = _BAR if total else _NO_BAR
        outlook = _UNKNOWN if left is None else f"about {_roughly(left)} left"
        if round(self._bar.n, 3) == 1:  # the bar says 100.0%
            outlook = "finishing"
        self._bar.set_postfix_str(f"{self.remark}, {outlook}" if self.remark else outlook)


def _roughly(seconds: float) -> str:
    for unit, length in (("years", 31_557_600), ("days", 86_400), ("h", 3600), ("min", 60)):
        if seconds >= 2 * length:
            return f"{seconds / length:,.0f} {unit}"
    return f"{math.ceil(seconds)} s"


@cache
def _bar_class() -> Any:
    """Return a tqdm that starts no monitor thread, and whose lock is safe across a fork."""
    if "ipykernel" in sys.modules and find_spec("ipywidgets"):  # tqdm.auto warns without it
        from tqdm.auto import tqdm
    else:
        from tqdm import tqdm  # type: ignore[assignment]

    bar: Any = type("Bar", (tqdm,), {"monitor_interval": 0})
    bar.set_lock(threading.RLock())
    if hasattr(os, "register_at_fork"):
        os.register_at_fork(after_in_child=lambda: bar.set_lock(threading.RLock()))
    return bar
