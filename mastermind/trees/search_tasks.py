"""Running a deep search in short tasks, for an executor or a checkpoint.

The core's `Plan` asks questions about positions. Any worker can answer any question, and the answer
is a list of facts, from which the plan learns what to ask next. The tree does not depend on the
order of the answers, nor on repeats.
"""

from __future__ import annotations

import time
from dataclasses import dataclass
from heapq import heappop, heappush
from itertools import zip_longest
from typing import Any

from .. import _core
from ..support.progress import remark, reporting_only_to
from ..support.tasks import Job, Pace
from .checkpoint import Checkpoint
from .grower import Grower

_SECONDS_ALONE = 10  # a question's time limit without an executor: the most work that a kill loses
_TASK_SECONDS = 0.1  # the least work that is worth sending to a worker
_BOUND_BYTES = 32  # of one packed bound
_MOST_BOUNDS, _MOST_BOUNDS_SENT = 2**18, 2**24  # with one task, and with all pending tasks
_MOST_QUESTIONS = 32  # in one task
_FIRST_QUESTIONS = 8  # in a task, until the pace is known; without an executor, in every task
_SAVE_SECONDS = 2
_FIELDS = ("clues", "left", "guess", "kind", "total", "worst")  # of a fact, in the core's order


def grow_by_plan(grower: Grower, checkpoint: Checkpoint | None) -> _core.Nodes:
    options, start = grower.options, time.monotonic()
    plan = _core.Plan(grower.chooser, grower.start, options.opening)
    dealer = Dealer(plan, alone=options.executor is None)

    def next_task() -> Task | None:
        return dealer.next_task(job.workers, time.monotonic() - start)

    def save() -> None:
        if checkpoint:
            new = [fact for fact in plan.facts() if fact not in saved]
            checkpoint.add(dict(zip(_FIELDS, fact, strict=True)) for fact in new)
            saved.update(new)

    with Job(options.executor, grower, total=0) as job, reporting_only_to(job.report):
        if checkpoint:
            facts = list(checkpoint.facts())
            with checkpoint.reading():
                plan.learn([[fact[field] for field in _FIELDS] for fact in facts])
        saved, saved_at = set(plan.facts()), start
        try:
            # A task is made only when a worker is free, so that it gets the tightest bounds.
            for task, answers, seconds in job.results(next_task, ahead=1):
                dealer.collect(task, answers, seconds)
                if time.monotonic() > saved_at + _SAVE_SECONDS:
                    save()
                    saved_at = time.monotonic()
        finally:
            save()
        return grower.grow((), options.wanted)  # quick, as the chooser now knows the plan's facts


# The facts for each question that a task reached, and the bounds that were slow to prove.
Answers = tuple[list[Any], bytes]


@dataclass
class Task:
    """Answers the first question, and as many of the others as it has time for."""

    questions: list[Any]
    seconds: float  # for each question, except for an estimate, which is a far quicker search
    bounds: bytes | None  # for the worker's cache; None if there are no other workers
    collected: int = 0  # the `Bounds.count` when the task was made

    def __call__(self, grower: Grower) -> Answers:
        facts, chooser, end = [], grower.chooser, time.monotonic() + 2 * _TASK_SECONDS
        proved = b"" if self.bounds is None else chooser.trade_bounds(self.bounds)
        for question in self.questions:
            facts.append(chooser.answer(grower.start, question, self.seconds, grower.threads))
            if time.monotonic() > end:
                break
        if self.bounds is not None:
            proved += chooser.trade_bounds(b"")
        return facts, proved[-_BOUND_BYTES * _MOST_BOUNDS :]


class Bounds:
    """The bounds that the workers have proved, to be passed on to the other workers.

    An executor does not say which worker gets the next task. It is probably the one that has gone
    longest without news: of the finished tasks, it ran the one that was made first. So the next
    task carries the bounds that have arrived since then.
    """

    def __init__(self) -> None:
        self.count, self._latest = 0, bytearray()
        self._finished: list[int] = []  # a heap with the `Task.collected` of each idle worker

    def add(self, task: Task, proved: bytes) -> None:
        self.count += len(proved) // _BOUND_BYTES
        self._latest += proved
        del self._latest[: -_BOUND_BYTES * _MOST_BOUNDS]
        heappush(self._finished, task.collected)

    def for_next_task(self, workers: int) -> bytes:
        unseen = self.count - (heappop(self._finished) if self._finished else 0)
        size = _BOUND_BYTES * min(unseen, _MOST_BOUNDS_SENT // workers)
        return bytes(self._latest[-size:]) if size else b""


class Dealer:
    """Groups the plan's questions into tasks that are worth sending, and learns their answers."""

    def __init__(self, plan: _core.Plan, alone: bool) -> None:
        self._plan, self._alone = plan, alone
        self._pace, self._bounds = Pace(_TASK_SECONDS, first=_FIRST_QUESTIONS), Bounds()
        self._ready: list[list[Any]] = []  # the questions of each task that is still to be sent
        self._pending = 0  # tasks

    def next_task(self, workers: int, elapsed: float) -> Task | None:
        """Return a task, if the plan has a question. The search began `elapsed` seconds ago."""
        if not self._ready:
            each = min(self._pace.size(), _MOST_QUESTIONS)
            idle = max(workers - self._pending, 1)
            tasks = workers if each > 1 else idle
            questions = self._plan.ask(each * tasks, idle)
            self._ready = [questions[first::tasks] for first in range(min(tasks, len(questions)))]
            remark(_state_of(self._plan))
        if not self._ready:
            return None
        self._pending += 1
        if self._alone:
            return Task(self._ready.pop(0), _SECONDS_ALONE, None)
        # Other workers may have to wait until a question is answered or split. So its time limit is
        # a small share of the time so far, and starts lower for more workers.
        seconds = min(max(elapsed / 10, 0.5 / workers, 0.15), 3)
        bounds = self._bounds.for_next_task(workers)
        return Task(self._ready.pop(0), seconds, bounds, self._bounds.count)

    def collect(self, task: Task, answers: Answers, seconds: float) -> None:
        facts, bounds = answers
        self._pending -= 1
        # A question that the task did not reach gets no facts, and is asked again.
        for question, found in zip_longest(task.questions, facts):
            self._plan.learn(found or [], question)
        if not self._alone:
            self._pace.record(len(facts), seconds)
            self._bounds.add(task, bounds)


def _state_of(plan: _core.Plan) -> str:
    if plan.tested_limit:
        return f"trying a limit of {plan.tested_limit} guesses"
    lower, upper = plan.bounds
    return f"total at least {lower:,}" if upper is None else f"total {lower:,} to {upper:,}"
