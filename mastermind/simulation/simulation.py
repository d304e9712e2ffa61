"""Any number of games against random secrets, kept as counts."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from html import escape
from typing import TYPE_CHECKING, Any, Literal

from ..rules.codec import Codec
from ..rules.rules import Rules, as_rules, codec_of
from ..solver import algorithms
from ..solver.algorithms import Algorithm
from ..support.arguments import at_least, check_list, count_of, seed_or_random, worker_count
from ..support.escaping import printable
from ..support.progress import showing_progress
from ..trees.lengths import Lengths
from .played import PlayedGames
from .record import GAMES, MOVES, joined
from .saving import save_frames
from .series import Series

if TYPE_CHECKING:
    from concurrent.futures import Executor

    import pandas as pd

    from ..support.files import Path

MAX_GAMES = 10**15
_USUAL_GAMES = 100_000
_LARGE_BOARD_GAMES = 100  # where each game needs searches of its own


class Simulation(Lengths):
    """The result of `simulate`. In a notebook it shows as a histogram.

    It keeps only counts, so its memory does not grow with the games. To list or save the games, it
    plays them again from the seed, on the same executor if that is still open. Only the games of a
    policy that is not deterministic are kept: up to 100 MB, or all if it does not repeat itself.
    A game's length counts the winning guess.

    With weights and `games="all"`, `total`, `mean` and `std_error` count each game by its secret's
    weight, as a tree does. Everything else counts games.
    """

    def __init__(self, algorithm: str, played: PlayedGames) -> None:
        self._algorithm, self._played, rows = algorithm, played, played.series.rows or math.inf
        self._won = [(*kind, games) for kind, games in played.tally().items() if kind[0] <= rows]
        lengths = played.counts.distribution.items()
        super().__init__({length: games for length, games in lengths if length <= rows})
        if played.series.weights:
            total = sum(map(math.prod, self._won))
            self._weighted = total, sum(weight * games for _length, weight, games in self._won)

    @property
    def _series(self) -> Series:
        return self._played.series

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
        if self._series.is_exhaustive:
            return 0.0
        if (won := self.games - self.lost) < 2:
            return math.nan
        mean = self.mean
        spread = math.fsum(games * (weight * (n - mean)) ** 2 for n, weight, games in self._won)
        return math.sqrt(spread * won / (won - 1)) * mean / self.total

    def by_turn(self) -> pd.DataFrame:
        """Summarize the games turn by turn.

        Returns:
            A frame indexed by `turn`, from 1. `games` counts the games that reach the turn,
                `possibilities` is their mean number of possibilities before its guess, and `won`
                counts the games that the guess wins. On a board too large to count, the column
                `counted` is false where that mean includes an estimate.
        """
        from .frames import by_turn_frame  # it loads pandas

        # Estimates are slow, so they are made only for a record of the moves.
        played = self._played
        record = joined(played.batches(MOVES)) if self._series.codec.is_large else played.counts
        return by_turn_frame(self._series.codec, record, self._series.rows)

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
        from .frames import check_frame_fits, game_frames

        check_frame_fits(rows := min(count_of(rows, "rows", 1), self.games or 1))
        return game_frames(self._series.codec, self._played.batches(GAMES), rows, self._series.rows)

    def moves(self) -> pd.DataFrame:
        """List every move of every game.

        Returns:
            The log: a frame with a row for each guess, the winning one included. Its columns are
                `game` (from 0), `turn` (from 1), `secret`, `guess`, `response`, `blacks` and
                `whites` if the scoring has them, and the possibilities `remaining` after the
                response. Codes and responses are categorical text. A lost game ends after the
                `rows` that it was allowed. On a board too large to count, `remaining` is a float,
                and the column `counted` is false where it is an estimate.

        Raises:
            ValueError: If the log would not fit in memory. Also if a policy had to play its games
                again, and did not repeat them.

        Examples:
            >>> simulate(Rules(), "minmax", secrets=["cfcb"]).moves().guess.tolist()
            ['aabb', 'acdd', 'cebf', 'adfb', 'cfcb']
        """
        from .frames import check_log_fits, log_frame

        check_log_fits(self._played.moves)
        return log_frame(
            self._series.codec, joined(self._played.batches(MOVES)), 0, self._series.rows
        )

    def save(self, path: Path, moves: bool = False) -> None:
        """Write the games to a file, in pieces, so that they need not fit in memory.

        Args:
            path: A name that ends in `.parquet` or `.csv`. An existing file is replaced only
                once the new one is complete.
            moves: Whether to write the log of `moves()`. Otherwise there is a row for each game,
                with its `algorithm`, `game`, `secret` and `guesses`.

        Raises:
            ValueError: If the name has another ending. Also if a policy had to play its games
                again, and did not repeat them.
            OSError: If the file cannot be written.
        """
        save_frames(path, pieces_of([self], moves))

    def __repr__(self) -> str:
        lost = "" if self._series.rows is None else f", {self.lost} lost"
        return (
            f"<Simulation of {printable(self._algorithm)} on {self.rules}: "
            f"{self.games} games{lost}, mean {self.mean:.4f}, worst {self.worst}>"
        )

    def _repr_html_(self) -> str:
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

    def _log_pieces(self) -> Iterator[pd.DataFrame]:
        from .frames import log_frame

        first = 0
        for record in self._played.batches(MOVES):
            yield log_frame(self._series.codec, record, first, self._series.rows)
            first += record.games


@contextmanager
def playing(algorithm: str, played: PlayedGames, progress_bar: bool) -> Iterator[None]:
    """Show progress, and give an exception the games finished so far as its attribute `partial`."""
    try:
        with showing_progress(progress_bar, f"Playing {algorithm}"):
            yield
    except BaseException as error:
        played.stop()
        vars(error)["partial"] = Simulation(algorithm, played)
        raise


def pieces_of(runs: Sequence[Simulation], moves: bool) -> Iterator[pd.DataFrame]:
    """Yield the rows of a file in pieces. A log names the algorithm only if there are several."""
    for run in runs:
        for frame in run._log_pieces() if moves else (each.reset_index() for each in run.frames()):
            if len(runs) > 1 or not moves:
                frame.insert(0, "algorithm", run.algorithm)
            yield frame


def simulate(
    rules: Rules,
    algorithm: Algorithm = "random",
    games: float | Literal["all"] | None = None,
    opening: Iterable[Any] | None = None,
    seed: int | None = None,
    workers: int | None = None,
    executor: Executor | None = None,
    progress_bar: bool = False,
    *,
    rows: int | None = None,
    secrets: Iterable[Iterable[Any]] | None = None,
) -> Simulation:
    """Play many games, against random or given secrets, and count how long they take.

    A deterministic algorithm solves each position that the games reach once, with no time limit.
    On a board that is too large to count, it searches again in every game.

    If the rules have weights, random secrets are drawn by weight, and with `games="all"` the mean
    counts each game by its weight. With `secrets`, each game counts once.

    If Ctrl-C or an error stops the run, the exception's attribute `partial` is a `Simulation` of
    the games that were finished.

    Args:
        rules: The rules of the game.
        algorithm: A name in `ALGORITHMS`, an `Optimal`, a `Lookahead`, a `Measure`, a cost
            function or a `Policy`.
        games: The number of games, up to 10¹⁵, which may be written as `1e7`. Or `"all"` for one
            game against each secret. The default is the number of `secrets`, or else 100,000, or
            100 on a board that is too large to count.
        opening: The first guess of every game. With None, the algorithm chooses it.
        seed: A seed gives the same games whatever the `workers` and the `executor`, and gives
            every algorithm the same secrets. With None, it is drawn from `random`.
        workers: The number of threads, as for `build_tree`.
        executor: A `concurrent.futures.Executor` or a Dask `Client` to spread the work over.
        progress_bar: Whether to show progress on stderr.
        rows: A game that is not won in so many guesses is lost. With None there is no limit.
        secrets: Play one game against each of these codes, in order. A code may occur many times.
            The algorithm is not told of them, and still takes every secret of the rules as
            possible.

    Returns:
        The counts of the games by length, from which the games can also be listed.

    Raises:
        ValueError: If an argument is out of range, the algorithm is unknown or cannot take this
            board, or the rules forbid the opening or one of the `secrets`.
        TypeError: If an argument has the wrong type.

    Examples:
        >>> round(simulate(Rules(), "random", games=100_000, seed=1).mean, 1)
        4.6
    """
    strategy = algorithms.resolve(algorithm, as_rules(rules))
    series = series_of(rules, games, opening, seed, rows, secrets)
    worker_count(workers)
    name, played = algorithms.name_of(strategy), PlayedGames(series, workers, executor)
    with playing(name, played, progress_bar):
        played.count(strategy)
        return Simulation(name, played)


def series_of(
    rules: Rules, games: Any, opening: Any, seed: Any, rows: Any, secrets: Any = None
) -> Series:
    """Check these arguments of `simulate`, and return the games that they ask for."""
    codec = codec_of(rules)
    ranks = [] if secrets is None else list(_ranks(codec, secrets))
    if every_secret := isinstance(games, str) and games == "all":
        count = codec.core_board("games=all").size
    elif games is None and secrets is None:
        count = _LARGE_BOARD_GAMES if codec.is_large else _USUAL_GAMES
    elif games is None:
        count = len(ranks)
    else:
        count = count_of(games, "games")
    if secrets is not None and (every_secret or count != len(ranks)):
        raise ValueError(f"there is a game for each of the {len(ranks):,} secrets; leave out games")
    if count > MAX_GAMES:
        raise ValueError(f"games is limited to {MAX_GAMES:,}")
    first = None if opening is None else codec.encode(opening)
    rows = None if rows is None else min(at_least(1, rows, "rows"), MAX_GAMES)
    return Series(rules, first, seed_or_random(seed), count, every_secret, ranks, rows)


def _ranks(codec: Codec, secrets: Iterable[Iterable[Any]]) -> Iterator[int]:
    """Yield the rank of each secret. Text may also be a code as a frame writes it."""
    check_list(secrets, "secrets", "codes")

    def rank_of(code: Iterable[Any]) -> int:
        return codec.board.rank_of(codec.encode_secret(code)) or 0

    rank_of_text = lru_cache(2**16)(rank_of)  # ten times as quick for the repeats in a frame
    for place, code in enumerate(secrets):
        try:
            yield rank_of_text(code) if isinstance(code, str) else rank_of(code)
        except (TypeError, ValueError) as error:
            raise type(error)(f"secrets[{place}], {code!r:.60}: {error}") from None
