"""Any number of games against random secrets, kept as counts."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any, Literal

from ..rules.rules import Rules, as_rules
from ..solver import algorithms
from ..solver.algorithms import Algorithm
from ..solver.policy import PolicyError
from ..support.arguments import at_least, count_of, seed_or_random, worker_count
from ..support.escaping import printable
from ..support.progress import showing_progress
from .growth import with_strategy
from .lengths import Lengths
from .record import COUNTS, GAMES, Record
from .series import Series, check_frame_rows

if TYPE_CHECKING:
    from concurrent.futures import Executor

    import pandas as pd

MAX_GAMES = 10**15
MOST_KEPT = 10**6  # games of a policy that are kept, at 12 bytes each, and not played again


class Simulation(Lengths):
    """The result of `simulate`. In a notebook it shows as a histogram.

    It keeps only counts, so its memory does not grow with the games. `to_frame` and `frames` play
    the same games again from the seed. Only the games of a policy that is not deterministic are
    kept, up to a million of them. A game's length counts the winning guess.
    """

    def __init__(self, algorithm: str, series: Series, counts: Record, workers: int | None) -> None:
        rows = series.rows or math.inf
        super().__init__({length: n for length, n in counts.distribution.items() if length <= rows})
        self._algorithm, self._series, self._workers = algorithm, series, workers
        self._counts = counts

    @property
    def games(self) -> int:
        """The number of games, won or lost."""
        return self._series.games

    @property
    def lost(self) -> int:
        """The number of games that were not won within the `rows`."""
        return self.games - sum(self._distribution.values())

    @property
    def rules(self) -> Rules:
        """The rules of the games."""
        return self._series.rules

    @property
    def algorithm(self) -> str:
        """The name of the algorithm that played."""
        return self._algorithm

    @property
    def seed(self) -> int:
        """The seed that repeats this run, also when none was given."""
        return self._series.seed

    @property
    def std_error(self) -> float:
        """The standard error of `mean`. It is zero if a tree played against every secret."""
        if self._series.every_secret and self._series.nodes is not None:
            return 0.0
        games = self.games - self.lost
        if games < 2:
            return math.nan
        squares = sum(length**2 * count for length, count in self._distribution.items())
        return math.sqrt((games * squares - self.total**2) / (games**2 * (games - 1)))

    def by_turn(self) -> pd.DataFrame:
        """Summarize the games turn by turn.

        Returns:
            A frame indexed by `turn`, from 1. `games` counts the games that reach the turn,
                `possibilities` is their mean number of possibilities before its guess, and `won`
                counts the games that the guess wins.
        """
        from .frames import by_turn_frame

        return by_turn_frame(self.rules, self._counts, self._series.rows)

    def to_frame(self) -> pd.DataFrame:
        """List the games.

        Returns:
            A frame indexed by `game`, from 0, with the `secret` and the number of `guesses`. A lost
                game has a missing value for `guesses`.

        Raises:
            ValueError: If there are more than 10⁸ games, or the frame would not fit in memory.
                Also if a policy had to play its games again, and did not repeat them.
        """
        (frame,) = self.frames(self.games or 1)
        return frame

    def frames(self, rows: int = 250_000) -> Iterator[pd.DataFrame]:
        """Yield `to_frame()` in pieces, so that memory does not grow with the games.

        Args:
            rows: The number of games in each piece.

        Raises:
            ValueError: If `rows` is below 1, or a piece would not fit in memory. Also, in place of
                the last piece, if a policy had to play its games again and did not repeat them.
        """
        rows = min(count_of(rows, "rows", 1), self.games or 1)
        check_frame_rows(rows)
        return self._frames(rows)

    def __repr__(self) -> str:
        lost = "" if self._series.rows is None else f", {self.lost} lost"
        return (
            f"<Simulation of {printable(self._algorithm)} on {self.rules}: "
            f"{self.games} games{lost}, mean {self.mean:.4f}, worst {self.worst}>"
        )

    def _repr_html_(self) -> str:
        from html import escape

        counts = [*self._distribution.items(), *[("lost", self.lost)] * bool(self.lost)]
        tallest = max((games for _, games in counts), default=0)
        lines = "".join(
            f"<tr><th>{length}</th><td>{games:,}</td><td>{games / self.games:.2%}</td><td>"
            f'<div style="background:#4c78a8;height:1em;width:{12 * games / tallest:.2f}em"></div>'
            "</td></tr>"
            for length, games in counts
        )
        head = "<tr><th>guesses</th><th>games</th><th>share</th><th></th></tr>"
        return f"<p>{escape(repr(self)[1:-1])}</p><table>{head}{lines}</table>"

    def _frames(self, rows: int) -> Iterator[pd.DataFrame]:
        from .frames import game_frame

        lengths: Counter[int] = Counter()
        for first in range(0, self.games or 1, rows):
            if self._counts.lengths:
                record = self._counts.games(first, rows)
            else:
                record = self._series.play(GAMES, self._workers, first, rows)
                lengths.update(record.distribution)
                if first + rows >= self.games and lengths != Counter(self._counts.distribution):
                    raise PolicyError(
                        f"the policy {printable(self._algorithm)} did not repeat its games; "
                        "it must draw only from its rng argument, "
                        "and keep nothing from one game to the next"
                    )
            yield game_frame(self.rules, record, first, self._series.rows)


def simulate(
    rules: Rules,
    algorithm: Algorithm = "random",
    games: float | Literal["all"] = 100_000,
    opening: Iterable[Any] | None = None,
    seed: int | None = None,
    workers: int | None = None,
    executor: Executor | None = None,
    progress_bar: bool = False,
    *,
    rows: int | None = None,
) -> Simulation:
    """Play many games against random secrets, and count how long they take.

    A deterministic algorithm solves each position that the games reach once, with no time limit.

    Args:
        rules: The rules of the game.
        algorithm: A name in `ALGORITHMS`, an `Optimal`, a `Lookahead`, a cost function or a
            `Policy`.
        games: The number of games, up to 10¹⁵, which may be written as `1e7`. Or `"all"` for one
            game against each secret.
        opening: The first guess of every game. With None, the algorithm chooses it.
        seed: A seed gives the same games whatever the `workers` and the `executor`, and gives
            every algorithm the same secrets. With None, it is drawn from `random`.
        workers: The number of threads, as for `build_tree`.
        executor: A `concurrent.futures.Executor` or a Dask `Client` to spread the work over.
        progress_bar: Whether to show progress on stderr.
        rows: A game that is not won in so many guesses is lost. With None there is no limit.

    Returns:
        The counts of the games by length, from which the games can also be listed.

    Raises:
        ValueError: If an argument is out of range, the algorithm is unknown or cannot take this
            board, or the rules forbid the opening.
        TypeError: If an argument has the wrong type.

    Examples:
        >>> round(simulate(Rules(), "random", games=100_000, seed=1).mean, 1)
        4.6
    """
    strategy = algorithms.resolve(algorithm, as_rules(rules))
    every_secret = isinstance(games, str) and games == "all"
    count = rules.size if every_secret else count_of(games, "games")
    if count > MAX_GAMES:
        raise ValueError(f"games is limited to {MAX_GAMES:,}")
    first = None if opening is None else rules._codec.encode(opening)
    worker_count(workers)
    rows = None if rows is None else min(at_least(1, rows, "rows"), MAX_GAMES)
    series = Series(rules, first, seed_or_random(seed), count, every_secret, rows)
    name = algorithms.name_of(strategy)
    with showing_progress(progress_bar, f"Playing {name}"):
        series = with_strategy(series, strategy, workers, executor)
        detail = GAMES if series.policy and count <= MOST_KEPT else COUNTS
        if executor is None or series.nodes is not None:
            counts = series.play(detail, workers)
        else:
            from .cluster import play_on  # it loads multiprocessing

            counts = play_on(executor, series, detail, workers)
    return Simulation(name, series, counts, workers)
