"""Playing a series of games on an executor, in batches."""

from __future__ import annotations

from collections.abc import Iterator
from concurrent.futures import Executor
from functools import partial

from ..solver.algorithms import describe
from ..support.tasks import Job, Pace, task_threads
from ..trees.grower import for_workers
from .record import COUNTS, Record
from .series import Series


def batches_on(
    executor: Executor, series: Series, detail: int, workers: int | None, size: int
) -> Iterator[Record]:
    """Do the work of `Series.batches`. The pending batches together hold four times `size` games.

    An error waits for its turn as a batch does, so that the games before it are not lost.
    """
    threads, pace, sent = task_threads(executor, workers), Pace(seconds=1), 0

    def next_task() -> partial[Record] | None:
        nonlocal sent
        if sent >= series.games:
            return None
        most = series.games if detail == COUNTS else size // job.workers + 1
        first, sent = sent, sent + min(pace.size(job.share), most)
        return partial(Series.play, detail=detail, workers=threads, first=first, count=sent - first)

    shared = series.under(for_workers(series.rules, series.policy))
    name = describe(series.policy) if series.policy else "the algorithm"
    with Job(executor, shared, series.games, name) as job:
        for _, record, seconds in job.results(next_task, ahead=4, ordered=True):
            pace.record(record.games, seconds)
            job.done += record.games
            yield record
