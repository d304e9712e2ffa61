"""Comparing two simulations that played against the same secrets."""

from __future__ import annotations

import math

from .simulation import Simulation

_SAMPLE = 100_000  # games; they give a standard error to within 1%


def paired_difference(run: Simulation, first: Simulation) -> tuple[float, float]:
    """Return `run.mean - first.mean`, and the standard error of that difference.

    A hard secret is hard for both algorithms. So the error is computed from the two games of each
    secret together, which is more precise than combining the errors of the two means.
    """
    difference, count = run.mean - first.mean, min(run.games, _SAMPLE)
    if run._series.weights:
        count = run.games  # a sample could miss the few games that matter
    if math.isnan(run.std_error + first.std_error):
        return difference, math.nan
    if run._series.is_exhaustive and first._series.is_exhaustive:
        return difference, 0.0
    pairs = zip(run._pulls(count), first._pulls(count), strict=True)
    variance = math.fsum((ours - theirs) ** 2 for ours, theirs in pairs) / (count - 1)
    return difference, math.sqrt(variance / run.games)
