"""The statistics that follow from a count of games by length."""

from __future__ import annotations

import math


class Lengths:
    """The statistics that `Tree` and `Simulation` share. A length counts the winning guess."""

    def __init__(self, distribution: dict[int, int]) -> None:
        self._distribution = dict(sorted(distribution.items()))

    @property
    def distribution(self) -> dict[int, int]:
        """Maps each length to the number of games that were won in so many guesses."""
        return dict(self._distribution)

    @property
    def games(self) -> int:
        """The number of games."""
        return sum(self._distribution.values())

    @property
    def total(self) -> int:
        """The guesses of all games that were won, added up."""
        return sum(length * games for length, games in self._distribution.items())

    @property
    def mean(self) -> float:
        """The mean length of the games that were won, or NaN if there are none."""
        return self.total / sum(self._distribution.values()) if self._distribution else math.nan

    @property
    def worst(self) -> int:
        """The length of the longest game that was won."""
        return max(self._distribution, default=0)
