"""Playing games that have no tree on an executor, in batches."""

from __future__ import annotations

import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import Executor
from functools import partial

from ..solver.algorithms import describe
from .grower import for_workers, task_threads
from .jobs import Job, check_picklable
from .record import COUNTS, Record
from .series import Series

_TASK_SECONDS = 1
_TASKS_A_WORKER = 8  # at least, so that the workers finish at about the same time


def play_on(executor: Executor, series: Series, detail: int, workers: int | None) -> Record:
    """Play for `COUNTS` or `GAMES`. Batches are sized by the speed so far to take a second."""
    if series.policy:
        check_picklable(executor, series.policy, describe(series.policy))
    threads, seconds = task_threads(executor, workers), 0.0
    lengths: Counter[int] = Counter()
    others: Counter[int] = Counter()
    kept: dict[int, Record] = {}  # by the number of their first game

    def batches() -> Iterator[partial[tuple[Record, float]]]:
        first = 0
        while first < series.games:
            timely = int(_TASK_SECONDS * job.done / seconds) if seconds else 1
            count = max(min(timely, series.games // (_TASKS_A_WORKER * job.workers)), 1)
            yield partial(_play_batch, first, count, detail, threads)
            first += count

    tasks, shared = batches(), series._replace(rules=for_workers(series.rules, series.policy))
    with Job(executor, shared, series.games) as job:
        for task, (record, taken) in job.results(lambda: next(tasks, None), ahead=2):
            lengths.update(record.distribution)
            others.update(record.others)
            if detail != COUNTS:
                kept[task.args[0]] = record
            job.done, seconds = lengths.total(), seconds + taken
    records = [kept[first] for first in sorted(kept)]
    games = b"".join(r.secrets for r in records), b"".join(r.lengths for r in records)
    return Record(dict(lengths), dict(others), *games)


def _play_batch(
    first: int, count: int, detail: int, threads: int, series: Series
) -> tuple[Record, float]:
    start = time.perf_counter()
    return series.play(detail, threads, first, count), max(time.perf_counter() - start, 1e-6)
