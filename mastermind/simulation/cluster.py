"""Playing a series of games on an executor, in batches."""

from __future__ import annotations

import time
from collections.abc import Iterator
from concurrent.futures import Executor
from functools import partial

from ..support.tasks import Job
from ..trees.grower import for_workers, task_threads
from .record import COUNTS, Record
from .series import Series

_TASK_SECONDS = 1
_TASKS_A_WORKER = 8  # at least, so that the workers finish at about the same time
_BATCHES_HELD = 4  # the memory of so many full batches is shared by the results not yet yielded


def batches_on(
    executor: Executor, series: Series, detail: int, workers: int | None, size: int
) -> Iterator[Record]:
    """Do the work of `Series.batches`. A batch is sized by the speed so far to take a second.

    Batches may finish in any order, and wait for their turn. So that memory stays flat, no batch
    is sent that lies too far ahead of the first one that is still missing. An error waits for its
    turn too, so that the games before it are not lost.
    """
    threads, seconds = task_threads(executor, workers), 0.0
    sent = yielded = 0  # in games
    waiting: dict[int, Record | BaseException] = {}  # by the number of their first game
    has_failed = False

    def next_task() -> partial[tuple[Record, float]] | None:
        nonlocal sent
        lead = series.games if detail == COUNTS else max(_BATCHES_HELD * size, 4 * job.workers)
        if has_failed or sent >= min(series.games, yielded + lead):
            return None
        timely = int(_TASK_SECONDS * job.done / seconds) if seconds else 1
        fair = min(series.games // _TASKS_A_WORKER, lead // 4) // job.workers
        first, sent = sent, sent + max(min(timely, fair), 1)
        return partial(_play_batch, first, sent - first, detail, threads)

    shared = series.under(for_workers(series.rules, series.policy))
    with Job(executor, shared, series.games) as job:
        for task, result in job.results(next_task, ahead=2, yield_errors=True):
            if isinstance(result, BaseException):
                has_failed = True
            else:
                result, taken = result
                job.done, seconds = job.done + result.games, seconds + taken
            waiting[task.args[0]] = result
            while yielded in waiting:
                if isinstance(record := waiting.pop(yielded), BaseException):
                    raise record
                yielded += record.games
                yield record


def _play_batch(
    first: int, count: int, detail: int, threads: int, series: Series
) -> tuple[Record, float]:
    start = time.perf_counter()
    return series.play(detail, threads, first, count), max(time.perf_counter() - start, 1e-6)
