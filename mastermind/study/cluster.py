"""Games as tasks for an executor, and what all kinds of tasks need."""

from __future__ import annotations

import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import Executor
from functools import partial

from ..rules.rules import Rules, from_spec
from ..solver.algorithms import Strategy, describe
from ..solver.policy import Policy
from ..support.arguments import worker_count
from .jobs import Job, check_picklable
from .record import COUNTS, Record
from .series import Series

_TASK_SECONDS = 1
_TASKS_A_WORKER = 8  # at least, to even out the end


def for_workers(rules: Rules, strategy: Strategy | None) -> Rules:
    """Only a policy sees the user's colors, which otherwise need not survive pickling."""
    return rules if isinstance(strategy, Policy) else from_spec(rules._codec.spec)


def task_threads(executor: Executor | None, workers: int | None) -> int:
    return 1 if workers is None and executor is not None else worker_count(workers)


def count_on(executor: Executor, series: Series, workers: int | None) -> Record:
    """Play games that have no tree in stretches, whose length follows the pace so far."""
    if series.policy:
        check_picklable(executor, series.policy, describe(series.policy))
    threads, seconds = task_threads(executor, workers), 0.0
    lengths: Counter[int] = Counter()
    others: Counter[int] = Counter()

    def stretches() -> Iterator[partial[tuple[Record, float]]]:
        first = 0
        while first < series.games:
            timely = int(_TASK_SECONDS * job.done / seconds) if seconds else 1
            count = max(min(timely, series.games // (_TASKS_A_WORKER * job.width)), 1)
            yield partial(_count, first, count, threads)
            first += count

    tasks, shared = stretches(), series._replace(rules=for_workers(series.rules, series.policy))
    with Job(executor, shared, series.games) as job:
        for _, (record, taken) in job.results(lambda: next(tasks, None), ahead=2):
            lengths.update(record.distribution)
            others.update(record.others)
            job.done, seconds = lengths.total(), seconds + taken
    return Record(dict(lengths), dict(others))


def _count(first: int, count: int, threads: int, series: Series) -> tuple[Record, float]:
    start = time.perf_counter()
    return series.play(COUNTS, threads, first, count), max(time.perf_counter() - start, 1e-6)
