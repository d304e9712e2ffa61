"""Grading every row of a log, in batches of games on threads or an executor.

All batches in a process share one `Grader`. If it has proved the start of the game, the core proves
a batch's rows in one call. The grader takes any other row by itself.
"""

from __future__ import annotations

import math
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass

import numpy as np

from .. import _core
from ..rules.rules import from_spec
from ..solver.grader import OPTIMAL, Grader, Verdict
from ..solver.likeliest import verdict_by_chance
from ..solver.position import before_any_clue, position_of
from ..support.arguments import worker_count
from ..support.progress import Progress, reporting_only_to
from ..support.tasks import Job, Pace, task_threads
from .replay import ROW, Array, Replay, position_before

ADDED = ("bits", "par", "best_guess", "skill", "luck", "exact", "possible")

_PROOF = np.dtype([("least", "i8"), ("own", "i8"), ("best", "u8")])  # in `_native/deep/review.hpp`
_VERDICT = np.dtype([("par", "f8"), ("expected", "f8"), ("best_guess", "u8"), ("exact", "?")])
# For each row: whether it needs a verdict, and whether the core can give that; the weight of the
# possibilities before it; and the rows that are left, if only the chance to win within them counts.
_NEEDS = np.dtype([("graded", "?"), ("provable", "?"), ("weight", "u4"), ("last_rows", "u1")])
_NO_VERDICT = (math.nan, math.nan, _core.NO_GUESS, False)

_PROOF_SHARE = 0.1  # of the time limit; the grader continues a proof that takes longer


@dataclass(frozen=True, eq=False)
class _Batch:
    """The task of grading some whole games. The arrays have an item for each row."""

    places: Array  # among all the rows
    rows: Array
    needs: Array
    threads: int

    def __call__(self, grader: Grader) -> Array:
        proofs, needs = np.zeros(len(self.rows), _PROOF), self.needs
        if grader.is_start_proved:
            seconds = math.inf if grader.seconds is None else _PROOF_SHARE * grader.seconds
            search, wanted = grader.chooser(OPTIMAL), needs["provable"].copy()
            _core.prove_log(search, self.rows.tobytes(), wanted, proofs, seconds, self.threads)
        par, expected = proofs["least"] / needs["weight"], proofs["own"] / needs["weight"]
        verdicts = np.rec.fromarrays([par, expected, proofs["best"], par > 0], _VERDICT)
        progress = Progress(0)
        for row in np.flatnonzero((par == 0) & needs["graded"]).tolist():
            progress.report()  # a quick search ends before the core would let it be stopped
            verdicts[row] = tuple(self._verdict(grader, row) or _NO_VERDICT)
        return verdicts

    def _verdict(self, grader: Grader, row: int) -> Verdict | None:
        """Grade one row. In the last two rows of a game, only winning in time counts."""
        left, guess = position_before(grader.rules, self.rows, row), int(self.rows["guess"][row])
        if guess == _core.NO_GUESS:
            return grader.verdict(left, None, self.threads)
        if not (rows_left := int(self.needs["last_rows"][row])):
            return grader.verdict(left, guess, self.threads)
        usual, code = grader.verdict(left, None, self.threads), grader.codec.decode(guess)
        position = position_of(left)
        return usual and verdict_by_chance(usual, position, code, rows_left, grader.seconds)


def grade_log(
    log: Replay,
    limit: int | None,
    seconds: float | None,
    workers: int | None,
    executor: Executor | None = None,
) -> dict[str, Array]:
    """Return the columns that `review` adds, in the order of `log.rows`.

    `best_guess` holds the core's integers, and `NO_GUESS` where there is no estimate.
    """
    # A game that was not won gets one more row, without a guess, for the par of its last position.
    ends = np.flatnonzero(log.is_last & ~log.won)
    extra = np.zeros(len(ends), ROW)
    extra["guess"], extra["turn"] = _core.NO_GUESS, log.rows["turn"][ends] + 1
    rows = np.insert(log.rows, ends + 1, extra)
    logged = np.insert(np.ones(len(log.rows), bool), ends + 1, False)

    needs = np.zeros(len(rows), _NEEDS)
    needs["graded"] = np.insert(~log.wasted, ends + 1, True)
    weights = np.roll(np.insert(log.outcomes["weight"], ends + 1, 0), 1)
    needs["weight"] = np.where(rows["turn"] > 0, weights, log.codec.board.weight)
    for rows_left in (1, 2) if limit else ():
        needs["last_rows"][logged & (rows["turn"] + rows_left == limit)] = rows_left
    allowed = np.insert(log.outcomes["allowed"], ends + 1, True)
    needs["provable"] = needs["graded"] & allowed & (needs["last_rows"] == 0)

    grader = Grader(from_spec(log.codec.spec), seconds)  # the user's colors may not pickle
    verdicts = _grade_rows(grader, rows, needs, workers, executor)
    graded = np.flatnonzero(needs["graded"])  # a wasted turn has the position of the next of these
    verdicts = verdicts[graded[graded.searchsorted(np.arange(len(rows)))]]

    next_par = np.where(log.won, 0, np.roll(verdicts["par"], -1)[logged])
    par, expected, best_guess, exact = (verdicts[name][logged] for name in _VERDICT.names or ())
    skill = np.where(log.wasted, -1, par - expected)
    luck = np.where(log.wasted, 0, par - 1 - next_par - skill)
    figures = log.outcomes["bits"], par, best_guess, skill, luck, exact, log.outcomes["possible"]
    return dict(zip(ADDED, figures, strict=True))


def _grade_rows(
    grader: Grader, rows: Array, needs: Array, workers: int | None, executor: Executor | None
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
        return _Batch(at, rows[at], needs[at], each)

    with ExitStack() as stack:
        if executor is None and 1 < threads <= len(ends):
            each, executor = 1, stack.enter_context(ThreadPoolExecutor(threads, "review"))
        if len(rows):  # Every batch needs the first position, so it is solved beforehand.
            with reporting_only_to(Progress(len(rows)).report):
                grader.verdict(before_any_clue(grader.rules), None, threads)
        job = stack.enter_context(Job(executor, grader, len(rows)))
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
