"""Grading every row of a log, in batches of games on threads or an executor.

All batches in a process share one `Grader`. The core proves most rows of a batch in one call: those
for which the grader would go straight to `optimal`. The grader takes the others one by one.
"""

from __future__ import annotations

import math
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np

from .. import _core
from ..rules.codec import Codec
from ..rules.rules import from_spec
from ..solver.grader import OPTIMAL, Grader, skill_and_luck
from ..solver.position import before_any_clue
from ..support.arguments import worker_count
from ..support.progress import Progress, reporting_only_to
from ..support.tasks import Job, Pace, task_threads
from .log_reading import ROW, Array, Log

_PROOF = np.dtype([("least", "i8"), ("own", "i8"), ("best", "u8")])  # in `_native/deep/review.hpp`
_VERDICT = np.dtype([("par", "f8"), ("expected", "f8"), ("best_guess", "u8"), ("exact", "?")])
_NO_VERDICT = (math.nan, math.nan, _core.NO_GUESS, False)

_PROOF_SHARE = 0.1  # of the time limit; the grader continues a proof that takes longer


@dataclass(frozen=True, eq=False)
class _Batch:
    """The task of grading some whole games. The arrays have an item for each row."""

    places: Array  # among all the rows
    rows: Array
    weights: Array  # of the possibilities before the row
    provable: Array
    threads: int

    def __call__(self, grader: Grader) -> Array:
        seconds = math.inf if grader.seconds is None else _PROOF_SHARE * grader.seconds
        proofs, search = np.zeros(len(self.rows), _PROOF), grader.chooser(OPTIMAL)
        _core.prove_log(search, self.rows.tobytes(), self.provable, proofs, seconds, self.threads)
        par, expected = proofs["least"] / self.weights, proofs["own"] / self.weights
        verdicts = np.rec.fromarrays([par, expected, proofs["best"], par > 0], _VERDICT)
        progress = Progress(0)

        @cache
        def grade(guess: int, *earlier: tuple[int, int, int]) -> tuple[Any, ...]:
            progress.report()  # a quick search ends before the core would let it be stopped
            left = before_any_clue(grader.rules)
            for code, response, _turn in earlier:
                left = left.after(code, response)
            played = None if guess == _core.NO_GUESS else guess
            return grader.verdict(left, played, self.threads) or _NO_VERDICT

        for row in np.flatnonzero(par == 0).tolist():
            guess, _response, turn = self.rows[row].tolist()
            verdicts[row] = tuple(grade(guess, *self.rows[row - turn : row].tolist()))
        return verdicts


def grade_log(
    codec: Codec, log: Log, seconds: float | None, workers: int | None, executor: Executor | None
) -> dict[str, Array]:
    """Return the columns that `review` adds, in the order of `log.rows`.

    `best_guess` holds the core's integers, and `NO_GUESS` where there is no estimate.
    """
    # A game that was not won gets one more row, without a guess, for the par of its last position.
    ends = np.flatnonzero(log.is_last & ~log.won)
    extra = np.zeros(len(ends), ROW)
    extra["guess"], extra["turn"] = _core.NO_GUESS, log.rows["turn"][ends] + 1
    rows = np.insert(log.rows, ends + 1, extra)
    after = np.insert(log.replayed, ends + 1, np.array((0, 0, 0, True), log.replayed.dtype))
    before, is_later = np.roll(after, 1), rows["turn"] > 0

    grader = Grader(from_spec(codec.spec), seconds)  # the user's own colors may not pickle
    sizes, choices = np.unique(before["remaining"][is_later], return_inverse=True)
    bits = np.array([grader.bits_for_quick_proof(size) for size in sizes.tolist()])
    provable = is_later & (after["allowed"] > 0)
    provable[is_later] &= after["bits"][is_later] >= bits[choices]
    weights = np.where(is_later, before["weight"], codec.board.weight)
    verdicts = _grade_rows(grader, rows, weights, provable, workers, executor)

    played = rows["guess"] != _core.NO_GUESS
    next_par = np.where(log.won, 0, np.roll(verdicts["par"], -1)[played])
    par, expected, best_guess, exact = (verdicts[name][played] for name in _VERDICT.names or ())
    skill, luck = skill_and_luck(par, expected - par, next_par)
    columns = {"bits": log.replayed["bits"], "par": par, "best_guess": best_guess}
    return {**columns, "skill": skill, "luck": luck, "exact": exact}


def _grade_rows(
    grader: Grader,
    rows: Array,
    weights: Array,
    provable: Array,
    workers: int | None,
    executor: Executor | None,
) -> Array:
    verdicts, threads = np.empty(len(rows), _VERDICT), worker_count(workers)
    places, ends = _similar_games_together(rows)
    pace, sent, each = Pace(seconds=0.5), 0, task_threads(executor, workers)

    def next_batch() -> _Batch | None:
        nonlocal sent
        if sent == len(rows):
            return None
        end = ends[ends.searchsorted(min(sent + pace.size(job.share), len(rows)))]
        at, sent = places[sent:end], end
        return _Batch(at, rows[at], weights[at], provable[at], each)

    with ExitStack() as stack:
        if executor is None and 1 < threads <= len(ends):
            each, executor = 1, stack.enter_context(ThreadPoolExecutor(threads, "review"))
        job = stack.enter_context(Job(executor, grader, len(rows)))
        if len(rows):  # Every batch needs the first position, so all threads solve it beforehand.
            with reporting_only_to(job.report):
                grader.verdict(before_any_clue(grader.rules), int(rows["guess"][0]), threads)
        for batch, found, seconds in job.results(next_batch, ahead=2):
            verdicts[batch.places] = found
            pace.record(len(found), seconds)
            job.done += len(found)
    return verdicts


def _similar_games_together(rows: Array) -> tuple[Array, Array]:
    """Return the rows' places, sorted by how their games begin, and where each game then ends."""
    firsts = np.flatnonzero(rows["turn"] == 0)
    lengths = np.diff(firsts, append=len(rows))
    first, second = rows[firsts], rows[firsts + (lengths > 1)]
    order = np.lexsort((second["response"], second["guess"], first["response"], first["guess"]))
    ranks = np.repeat(np.argsort(order), lengths)
    return np.argsort(ranks, kind="stable"), np.cumsum(lengths[order])
