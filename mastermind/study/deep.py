"""Running a deep search in short tasks, for an executor or a checkpoint.

The core's `Plan` asks questions about positions. Any worker can answer any question within a time
limit, and the answer is a list of facts, from which the plan learns what to ask next. The tree does
not depend on the order of the answers, nor on repeats. See docs/deep-search.md.
"""

from __future__ import annotations

import time
from dataclasses import dataclass
from itertools import zip_longest
from typing import Any

from .. import _core
from ..support.progress import progress_callback, remark, reporting_only_to
from .checkpoint import Checkpoint, open_checkpoint
from .grower import Grower, TreeOptions
from .jobs import Job

# The time limit of one question. Without an executor, it is the most work that a kill can lose.
# With an executor, it is how long the other workers may have to wait for an answer.
_SECONDS_ALONE, _SECONDS_SHARED = 10, 3
_TASK_SECONDS = 0.2  # the least work that is worth sending to a worker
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
        dealer = _Dealer(plan, job, _SECONDS_ALONE if executor is None else _SECONDS_SHARED)
        try:
            for task, (answers, taken) in job.results(dealer.next_task, ahead=2):
                # A question that the task did not reach gets no facts, and is asked again.
                for question, facts in zip_longest(task.questions, answers):
                    plan.learn(facts or [], progress_callback(), question)
                if executor is not None:
                    dealer.pace = taken / len(answers)
                store.keep(every=_SAVE_SECONDS)
        finally:
            store.keep()
        return grower.grow((), options.wanted)  # quick, as the chooser now knows the plan's facts


@dataclass(frozen=True)
class _Task:
    """Answers the first question, and as many of the others as it has time for."""

    questions: list[Any]
    seconds: float  # for each question

    def __call__(self, grower: Grower) -> tuple[list[Any], float]:
        answers, start, callback = [], time.perf_counter(), progress_callback()
        answer = grower.chooser.answer
        for question in self.questions:
            answers.append(answer(grower.start, question, self.seconds, callback, grower.threads))
            if (taken := time.perf_counter() - start) > 2 * _TASK_SECONDS:
                break
        return answers, taken


class _Dealer:
    """Groups the plan's questions into tasks that are long enough to be worth sending."""

    def __init__(self, plan: _core.Plan, job: Job, seconds: float) -> None:
        self.pace = _TASK_SECONDS  # the seconds that a question has lately taken
        self._plan, self._job, self._seconds = plan, job, seconds
        self._ready: list[list[Any]] = []  # the questions of each task that is still to be sent

    def next_task(self) -> _Task | None:
        if self.pace > 2 * _TASK_SECONDS and self._job.pending >= self._job.workers:
            return None  # a slow question waits for a free worker, and so gets tighter bounds
        if not self._ready:
            each = min(round(_TASK_SECONDS / (self.pace + 1e-6)), _MOST_QUESTIONS)
            tasks = self._job.workers if each > 1 else 1
            questions = self._plan.ask(max(each, 1) * tasks, progress_callback())
            self._ready = [questions[first::tasks] for first in range(min(tasks, len(questions)))]
            remark(_state_of(self._plan))
        return _Task(self._ready.pop(0), self._seconds) if self._ready else None


class _FactStore:
    """Gives a plan the facts of a checkpoint, if there is one, and saves the plan's new facts."""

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
