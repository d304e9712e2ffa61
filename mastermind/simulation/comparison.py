"""Comparing two simulations that played against the same secrets."""

from __future__ import annotations

import math

from .played import PlayedGames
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
    ours, theirs = run._played, first._played
    difference = _mean(ours) - _mean(theirs)
    if ours.series.is_exhaustive and theirs.series.is_exhaustive:
        return difference, 0.0
    # With weights, a sample could miss the few games that matter.
    weights = ours.series.weights or (1,) * min(run.games, _SAMPLE)
    if (count := len(weights)) < 2:
        return difference, math.nan
    pairs = zip(weights, ours.lengths(count), theirs.lengths(count), strict=True)
    spread = math.fsum((weight * (a - b - difference)) ** 2 for weight, a, b in pairs)
    return difference, math.sqrt(spread / (count - 1) / run.games) * count / sum(weights)


def _mean(played: PlayedGames) -> float:
    weights = [(length, weight * games) for (length, weight), games in played.tally().items()]
    return sum(map(math.prod, weights)) / sum(weight for _length, weight in weights)
