"""Grading every row of a log, in batches of games on threads or an executor.

All batches in a process share one `Grader`. The core proves most rows of a batch in one call: those
for which the grader would go straight to `optimal`. The grader takes the others one by one.
"""

from __future__ import annotations

import math
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .. import _core
from ..rules.rules import Rules, codec_of
from ..solver.grader import OPTIMAL, Grader, skill_and_luck
from ..solver.position import Position, advanced
from ..support.arguments import worker_count
from ..support.progress import progress_callback, reporting_only_to
from ..support.tasks import Job, Pace, task_threads
from ..trees.grower import for_workers
from .log_reading import ROW, Log

_PROOF = np.dtype([("least", "i8"), ("own", "i8"), ("best", "u8")])  # in `_native/deep/review.hpp`
_VERDICT = np.dtype([("par", "f8"), ("expected", "f8"), ("best_guess", "u8"), ("exact", "?")])
_NO_VERDICT = (math.nan, math.nan, _core.NO_GUESS, False)

_MOST_ROWS = 10_000  # in a batch
_PROOF_SHARE = 0.1  # of the time limit; the grader continues a proof that takes longer


@dataclass(frozen=True, eq=False)
class _Batch:
    """The task of grading some whole games. The arrays have an item for each row."""

    places: NDArray[np.intp]  # of the rows in the log
    rows: NDArray[Any]
    weights: NDArray[np.int64]  # of the possibilities before the row
    provable: NDArray[np.bool_]
    threads: int

    def __call__(self, grader: Grader) -> NDArray[Any]:
        seconds = math.inf if grader.seconds is None else _PROOF_SHARE * grader.seconds
        rows, wanted = self.rows.tobytes(), self.provable.tobytes()
        found = _core.prove_log(grader.chooser(OPTIMAL), rows, wanted, seconds, self.threads)
        proofs, verdicts = np.frombuffer(found, _PROOF), np.empty(len(self.rows), _VERDICT)
        verdicts["par"] = proofs["least"] / self.weights
        verdicts["expected"] = proofs["own"] / self.weights
        verdicts["best_guess"], verdicts["exact"] = proofs["best"], proofs["least"] > 0
        self._grade_the_rest(grader, verdicts)
        return verdicts

    def _grade_the_rest(self, grader: Grader, verdicts: NDArray[Any]) -> None:
        rows, start, callback = self.rows.tolist(), Position(grader.rules), progress_callback()
        at, position = -1, start  # `position` is the one before the row `at`
        known: dict[tuple[Any, ...], tuple[Any, ...]] = {}
        for row in np.flatnonzero(~verdicts["exact"]).tolist():
            guess, _response, turn = rows[row]
            key = (*rows[row - turn : row], guess)
            if key not in known:
                if at < row - turn:
                    at, position = row - turn, start
                for earlier, response, _turn in rows[at:row]:
                    position = advanced(position, earlier, response)
                at, played = row, None if guess == _core.NO_GUESS else guess
                known[key] = grader.verdict(position, played, self.threads) or _NO_VERDICT
                if callback:  # a quick search ends before the core would call it
                    callback(0, 0)
            verdicts[row] = tuple(known[key])


def grade_log(
    rules: Rules, log: Log, seconds: float | None, workers: int | None, executor: Executor | None
) -> dict[str, NDArray[Any]]:
    """Return the columns that `review` adds, in the order of `log.rows`.

    `best_guess` holds the core's integers, and `NO_GUESS` where there is no estimate.
    """
    # A game that was not won gets one more row, without a guess, for the par of its last position.
    ends = np.flatnonzero(log.is_last & ~log.won)
    extra = np.zeros(len(ends), ROW)
    extra["guess"], extra["turn"] = _core.NO_GUESS, log.rows["turn"][ends] + 1
    rows = np.insert(log.rows, ends + 1, extra)

    def before_each_row(after: NDArray[np.int64], at_start: int) -> NDArray[np.int64]:
        return np.where(rows["turn"], np.roll(np.insert(after, ends + 1, 0), 1), at_start)

    sizes = before_each_row(log.remaining, rules.size)
    weights = before_each_row(log.weights, codec_of(rules).board.weight)

    grader = Grader(for_workers(rules, None), seconds)
    distinct, choices = np.unique(sizes, return_inverse=True)
    needed = np.array([grader.bits_for_quick_proof(size) for size in distinct.tolist()])
    provable = np.insert(log.bits, ends + 1, 0) >= needed[choices]
    provable &= np.insert(log.allowed, ends + 1, True)

    verdicts = _grade_rows(grader, rows, weights, provable, workers, executor)
    played = rows["guess"] != _core.NO_GUESS
    next_pars = np.where(log.won, 0, np.roll(verdicts["par"], -1)[played])
    verdicts = verdicts[played]
    pars = verdicts["par"]
    skill, luck = skill_and_luck(pars, verdicts["expected"] - pars, next_pars)
    columns = {"bits": log.bits, "par": pars, "best_guess": verdicts["best_guess"]}
    return {**columns, "skill": skill, "luck": luck, "exact": verdicts["exact"]}


def _grade_rows(
    grader: Grader,
    rows: NDArray[Any],
    weights: NDArray[np.int64],
    provable: NDArray[np.bool_],
    workers: int | None,
    executor: Executor | None,
) -> NDArray[Any]:
    verdicts, threads = np.empty(len(rows), _VERDICT), worker_count(workers)
    places, ends = _similar_games_together(rows)
    with ExitStack() as stack:
        if executor is not None:
            each = task_threads(executor, workers)
        elif 1 < threads <= len(ends):
            each, executor = 1, stack.enter_context(ThreadPoolExecutor(threads, "review"))
        else:
            each = threads
        job = stack.enter_context(Job(executor, grader, len(rows)))
        if len(rows):
            # Every batch needs the first position, so it is solved beforehand, on all threads.
            with reporting_only_to(job.report):
                grader.verdict(Position(grader.rules), int(rows["guess"][0]), threads)
        pace, sent = Pace(seconds=0.5), 0

        def next_batch() -> _Batch | None:
            nonlocal sent
            if sent == len(rows):
                return None
            wanted = min(sent + pace.size(job.share), sent + _MOST_ROWS, len(rows))
            at = places[sent : ends[np.searchsorted(ends, wanted)]]
            sent += len(at)
            return _Batch(at, rows[at], weights[at], provable[at] & (rows["turn"][at] > 0), each)

        for batch, found, seconds in job.results(next_batch, ahead=2):
            verdicts[batch.places] = found
            pace.record(len(found), seconds)
            job.done += len(found)
    return verdicts


def _similar_games_together(rows: NDArray[Any]) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """Return the rows' places, sorted by how their games begin, and where each game then ends."""
    firsts = np.flatnonzero(rows["turn"] == 0)
    lengths = np.diff(firsts, append=len(rows))
    first, second = rows[firsts], rows[firsts + (lengths > 1)]
    order = np.lexsort((second["response"], second["guess"], first["response"], first["guess"]))
    firsts, lengths = firsts[order], lengths[order]
    starts = np.cumsum(lengths) - lengths
    places = np.arange(len(rows)) + np.repeat(firsts - starts, lengths)
    return places, starts + lengths
