"""Running a deep search in short tasks, for an executor or a checkpoint.

The core's `Plan` asks questions about positions. Any worker can answer any question within a time
limit, and the answer is a list of facts, from which the plan learns what to ask next. The tree does
not depend on the order of the answers, nor on repeats. See docs/deep-search.md.
"""

from __future__ import annotations

import time
from collections.abc import Callable
from dataclasses import dataclass
from itertools import zip_longest
from typing import Any, NamedTuple

from .. import _core
from ..support.progress import remark, reporting_only_to
from ..support.tasks import Job
from .checkpoint import Checkpoint, open_checkpoint
from .grower import Grower, TreeOptions

_SECONDS_ALONE = 10  # a question's time limit without an executor: the most work that a kill loses
_TASK_SECONDS = 0.2  # the least work that is worth sending to a worker
_SHARED_BYTES = 32 * 16_384  # so many of the workers' latest bounds go with every task
_MOST_QUESTIONS = 32  # in one task
_SAVE_SECONDS = 2
_FIELDS = ("clues", "left", "guess", "kind", "total", "worst")  # of a fact, in the core's order


def grow_by_plan(options: TreeOptions) -> _core.Nodes:
    grower, executor = Grower(options), options.executor
    plan = _core.Plan(grower.chooser, grower.start, options.opening)
    with (
        Job(executor, grower, total=0) as job,
        open_checkpoint(options) as checkpoint,
        reporting_only_to(job.report),
    ):
        store = _FactStore(checkpoint, plan)
        dealer = Dealer(plan, alone=executor is None)
        try:
            # A task is made only when a worker is free, so that it gets the tightest bounds.
            for task, answers, _ in job.results(lambda: dealer.next_task(job.workers), ahead=1):
                dealer.collect(task, answers)
                store.keep(every=_SAVE_SECONDS)
        finally:
            store.keep()
        return grower.grow((), options.wanted)  # quick, as the chooser now knows the plan's facts


class Answers(NamedTuple):
    facts: list[Any]  # a list for each question that the task reached
    seconds: float
    bounds: bytes  # those that were slow to prove, for the caches of the other workers


@dataclass(frozen=True)
class Task:
    """Answers the first question, and as many of the others as it has time for."""

    questions: list[Any]
    seconds: float  # for each question
    bounds: bytes | None  # for the worker's cache; None if there are no other workers

    def __call__(self, grower: Grower) -> Answers:
        facts, start = [], time.perf_counter()
        chooser, position = grower.chooser, grower.start
        proved = b"" if self.bounds is None else chooser.trade_bounds(self.bounds)
        for question in self.questions:
            facts.append(chooser.answer(position, question, self.seconds, grower.threads))
            if (taken := time.perf_counter() - start) > 2 * _TASK_SECONDS:
                break
        if self.bounds is not None:
            proved += chooser.trade_bounds(b"")
        return Answers(facts, taken, proved[-_SHARED_BYTES:])


class Dealer:
    """Groups the plan's questions into tasks that are worth sending, and learns their answers."""

    def __init__(
        self, plan: _core.Plan, alone: bool, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._plan, self._alone = plan, alone
        self._clock, self._start = clock, clock()
        self._pace = _TASK_SECONDS  # the seconds that a question has lately taken
        self._ready: list[list[Any]] = []  # the questions of each task that is still to be sent
        self._bounds = b""

    def next_task(self, workers: int) -> Task | None:
        if not self._ready:
            each = min(round(_TASK_SECONDS / (self._pace + 1e-6)), _MOST_QUESTIONS)
            tasks = workers if each > 1 else 1
            questions = self._plan.ask(max(each, 1) * tasks)
            self._ready = [questions[first::tasks] for first in range(min(tasks, len(questions)))]
            remark(_state_of(self._plan))
        if not self._ready:
            return None
        if self._alone:
            return Task(self._ready.pop(0), _SECONDS_ALONE, None)
        seconds = _time_limit(workers, elapsed=self._clock() - self._start)
        return Task(self._ready.pop(0), seconds, self._bounds)

    def collect(self, task: Task, answers: Answers) -> None:
        # A question that the task did not reach gets no facts, and is asked again.
        for question, facts in zip_longest(task.questions, answers.facts):
            self._plan.learn(facts or [], question)
        if not self._alone:
            self._pace = answers.seconds / len(answers.facts)
            self._bounds = (self._bounds + answers.bounds)[-_SHARED_BYTES:]


def _time_limit(workers: int, elapsed: float) -> float:
    """Return the seconds that a question may take on an executor before it is split.

    The other workers may have to wait that long, so the limit is a small share of the time that
    the search has taken so far. The more workers there are, the lower the limit starts.
    """
    at_start = min(max(2 / workers, 0.15), 1)
    return min(max(elapsed / 20, at_start), 3)


class _FactStore:
    """Gives a plan the facts of a checkpoint, if there is one, and saves the plan's new facts."""

    def __init__(self, checkpoint: Checkpoint | None, plan: _core.Plan) -> None:
        self._checkpoint, self._plan, self._kept_at = checkpoint, plan, time.monotonic()
        if checkpoint:
            facts = list(checkpoint.facts())
            with checkpoint.reading():
                plan.learn([[fact[field] for field in _FIELDS] for fact in facts])
            self._kept = set(plan.facts())

    def keep(self, every: float = 0) -> None:
        """Save the new facts, unless that was done in the last `every` seconds."""
        if self._checkpoint and time.monotonic() >= self._kept_at + every:
            facts = self._plan.facts()
            new = (fact for fact in facts if fact not in self._kept)
            self._checkpoint.add(dict(zip(_FIELDS, fact, strict=True)) for fact in new)
            self._kept, self._kept_at = set(facts), time.monotonic()


def _state_of(plan: _core.Plan) -> str:
    if plan.tested_limit:
        return f"trying a limit of {plan.tested_limit} guesses"
    lower, upper = plan.bounds
    return f"total at least {lower:,}" if upper is None else f"total {lower:,} to {upper:,}"
