"""Comparing two simulations that played against the same secrets."""

from __future__ import annotations

import math
from array import array

from .simulation import Simulation

_SAMPLE = 100_000  # games; they give a standard error to within 1%


def paired_difference(run: Simulation, first: Simulation) -> tuple[float, float]:
    """Return `run.mean - first.mean`, and the standard error of that difference.

    A hard secret is hard for both algorithms. So the error is computed from the two games of each
    secret together, which is more precise than combining the errors of the two means.
    """
    difference, count = run.mean - first.mean, min(run.games, _SAMPLE)
    if math.isnan(run.std_error + first.std_error):
        return difference, math.nan
    if run._series.is_exhaustive and first._series.is_exhaustive:
        return difference, 0.0
    pairs = zip(_deviations(run, count), _deviations(first, count), strict=True)
    variance = math.fsum((ours - theirs) ** 2 for ours, theirs in pairs) / (count - 1)
    return difference, math.sqrt(variance / run.games)


def _deviations(run: Simulation, count: int) -> list[float]:
    """Return how far each of the first `count` games pulls the mean, times the number of games.

    The mean leaves out lost games. So they do not pull it, and each won game pulls it further.
    """
    mean, scale = run.mean, run.games / (run.games - run.lost)
    pulls = {length: (length - mean) * scale for length in run.distribution}
    return [pulls.get(length, 0.0) for length in array("H", run._played.lengths(count))]
