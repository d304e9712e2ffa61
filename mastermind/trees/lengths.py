"""The statistics that follow from a count of games by length."""

from __future__ import annotations

import math


class Lengths:
    """The statistics that `Tree` and `Simulation` share. A length counts the winning guess."""

    def __init__(
        self, distribution: dict[int, int], weighted: tuple[int, int] | None = None
    ) -> None:
        """If games count by weight, `weighted` is the total and the weight of the won games."""
        self._distribution, self._weighted = dict(sorted(distribution.items())), weighted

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
        """The guesses of all games that were won, added up.

        If there is one game for each secret of rules with weights, as in a tree or with
        `games="all"`, it is the sum of weight × guesses.
        """
        if self._weighted:
            return self._weighted[0]
        return sum(length * games for length, games in self._distribution.items())

    @property
    def mean(self) -> float:
        """The mean length of the games that were won, or NaN if there are none.

        Where `total` is by weight, so is this mean.
        """
        won = self._weighted[1] if self._weighted else sum(self._distribution.values())
        return self.total / won if won else math.nan

    @property
    def worst(self) -> int:
        """The length of the longest game that was won."""
        return max(self._distribution, default=0)
