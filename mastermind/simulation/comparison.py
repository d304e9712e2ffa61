"""Comparing two simulations that played against the same secrets."""

from __future__ import annotations

import math
from array import array

from .simulation import Simulation

_SAMPLE = 100_000  # games; they give a standard error to within 1%


def paired_difference(run: Simulation, first: Simulation) -> tuple[float, float]:
    """Return how many more guesses `run` takes than `first` in a game, and the standard error.

    Every game counts, and a lost one as `rows + 1` guesses. Runs of unequal length give NaN.

    A hard secret is hard for both algorithms. So the error is computed from the two games of each
    secret together, which is more precise than combining the errors of the two means.
    """
    if run.games != first.games:
        return math.nan, math.nan
    difference = _mean_of_all(run) - _mean_of_all(first)
    if run._series.is_exhaustive and first._series.is_exhaustive:
        return difference, 0.0
    # With weights, a sample could miss the few games that matter.
    weights = run._series.weights or (1,) * min(run.games, _SAMPLE)
    if (count := len(weights)) < 2:
        return difference, math.nan
    games = zip(weights, _lengths(run, count), _lengths(first, count), strict=True)
    spread = math.fsum((weight * (a - b - difference)) ** 2 for weight, a, b in games)
    return difference, math.sqrt(spread / (count - 1) / run.games) * count / sum(weights)


def _mean_of_all(run: Simulation) -> float:
    whole = sum(run._series.weights or [run.games])
    lost = whole - run._weighted[1] if run._weighted else run.lost
    return (run.total + lost * ((run._series.rows or 0) + 1)) / whole


def _lengths(run: Simulation, count: int) -> list[float]:
    longest = (run._series.rows or math.inf) + 1
    return [min(length, longest) for length in array("H", run._played.lengths(count))]
