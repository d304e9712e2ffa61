"""A deep search in bounded steps, so that a checkpoint can keep it and an executor can share it.

The core's plan asks questions about positions, any of which any worker can answer within a time
limit, and learns from the facts that come back. Neither their order nor a repeat changes the tree.
"""

from __future__ import annotations

import time
from concurrent.futures import Executor
from dataclasses import dataclass
from functools import cached_property
from itertools import zip_longest
from typing import Any

from .. import _core
from ..rules.rules import Rules
from ..solver.algorithms import Lookahead, Optimal, make_chooser
from ..support.files import Path
from ..support.progress import progress_callback, remark, reporting_only_to
from .checkpoint import Checkpoint, open_checkpoint
from .cluster import for_workers, task_threads
from .jobs import Job

_SECONDS_ALONE = 10  # that one question may take: at most what a kill loses,
_SECONDS_SHARED = 3  # and on an executor, how long others may have to wait for it
_TASK_SECONDS = 0.2  # of work that are worth the way to a worker and back
_MOST_QUESTIONS = 32
_SAVE_SECONDS = 2
_FIELDS = ("clues", "left", "guess", "kind", "total", "worst")


def grow_by_plan(
    rules: Rules,
    strategy: Optimal | Lookahead,
    opening: int | None,
    wanted: list[int] | None,
    workers: int | None,
    executor: Executor | None,
    path: Path | None,
    memory: int | None,
) -> _core.Nodes:
    threads = task_threads(executor, workers)
    seconds = _SECONDS_ALONE if executor is None else _SECONDS_SHARED
    searcher = _Searcher(rules, strategy, memory, threads, seconds)
    plan = _core.Plan(searcher.chooser, searcher.whole, opening)
    with (
        Job(executor, searcher, total=0) as job,
        open_checkpoint(path, rules, strategy) as checkpoint,
        reporting_only_to(job.report),
    ):
        watch, store, dealer = progress_callback(), _Store(checkpoint, plan), _Dealer(plan, job)
        try:
            for task, (answers, taken) in job.results(dealer.next_task, ahead=2):
                for question, facts in zip_longest(task.questions, answers):
                    plan.learn(facts or [], watch, question)  # one not reached is asked again
                if executor is not None:
                    dealer.pace = taken / len(answers)
                store.keep(every=_SAVE_SECONDS)
        finally:
            store.keep()
        return searcher.chooser.grow(searcher.whole, opening, wanted, watch, threads)


class _Searcher:
    """What the tasks of one search share. A worker keeps it, and so its table stays warm."""

    def __init__(
        self,
        rules: Rules,
        strategy: Optimal | Lookahead,
        memory: int | None,
        threads: int,
        seconds: float,
    ) -> None:
        self._rules, self._strategy, self._memory = rules, strategy, memory
        self.threads, self.seconds = threads, seconds
        self.whole = _core.NativePosition(rules._codec.board)

    @cached_property
    def chooser(self) -> _core.Chooser:
        return make_chooser(self._strategy, self._rules, memory=self._memory)

    def __reduce__(self) -> tuple[Any, ...]:
        return _Searcher, (
            for_workers(self._rules, self._strategy),
            self._strategy,
            self._memory,
            self.threads,
            self.seconds,
        )


@dataclass(frozen=True)
class _Task:
    """Answers the first question, and those after it that it reaches in time."""

    questions: list[Any]

    def __call__(self, searcher: _Searcher) -> tuple[list[Any], float]:
        answers, start, watch = [], time.perf_counter(), progress_callback()
        chooser, whole = searcher.chooser, searcher.whole
        for question in self.questions:
            answers.append(
                chooser.answer(whole, question, searcher.seconds, watch, searcher.threads)
            )
            if (taken := time.perf_counter() - start) > 2 * _TASK_SECONDS:
                break
        return answers, taken


class _Dealer:
    """Deals the plan's questions to the workers, so many at once that a task is worth sending."""

    def __init__(self, plan: _core.Plan, job: Job) -> None:
        self.pace = _TASK_SECONDS  # seconds that a question has lately taken
        self._plan, self._job = plan, job
        self._hands: list[list[Any]] = []

    def next_task(self) -> _Task | None:
        if self.pace > 2 * _TASK_SECONDS and self._job.out >= self._job.width:
            return None  # a long question is better asked late, with the bounds of the others
        if not self._hands:
            each = min(round(_TASK_SECONDS / (self.pace + 1e-6)), _MOST_QUESTIONS)
            hands = self._job.width if each > 1 else 1
            questions = self._plan.ask(max(each, 1) * hands, progress_callback())
            self._hands = [questions[first::hands] for first in range(min(hands, len(questions)))]
            remark(_bounds(*self._plan.bounds))
        return _Task(self._hands.pop(0)) if self._hands else None


class _Store:
    """Teaches a plan the facts of a checkpoint, if there is one, and adds those that it learns."""

    def __init__(self, checkpoint: Checkpoint | None, plan: _core.Plan) -> None:
        self._checkpoint, self._plan, self._kept_at = checkpoint, plan, time.monotonic()
        if checkpoint:
            facts = list(checkpoint.facts())
            with checkpoint.reading():
                plan.learn(
                    [[fact[field] for field in _FIELDS] for fact in facts], progress_callback()
                )
            self._kept = set(plan.facts())

    def keep(self, every: float = 0) -> None:
        if self._checkpoint and time.monotonic() >= self._kept_at + every:
            facts = self._plan.facts()
            new = (fact for fact in facts if fact not in self._kept)
            self._checkpoint.add(dict(zip(_FIELDS, fact, strict=True)) for fact in new)
            self._kept, self._kept_at = set(facts), time.monotonic()


def _bounds(lower: int, upper: int | None) -> str:
    return f"total at least {lower:,}" if upper is None else f"total {lower:,} to {upper:,}"
