"""Any number of games against random secrets, kept as counts."""

from __future__ import annotations

import math
from array import array
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import lru_cache
from typing import TYPE_CHECKING, Any, Literal

from ..rules.rules import Rules, as_rules, codec_of
from ..solver import algorithms
from ..solver.algorithms import Algorithm
from ..support.arguments import at_least, count_of, seed_or_random, worker_count
from ..support.escaping import printable
from ..support.progress import showing_progress
from ..trees.growth import with_strategy
from ..trees.lengths import Lengths
from .played import PlayedGames
from .policies import KeepingStopIteration
from .record import GAMES, MOVES, joined
from .series import Series, check_frame_rows, check_log_rows

if TYPE_CHECKING:
    from concurrent.futures import Executor

    import pandas as pd

    from ..support.files import Path

MAX_GAMES = 10**15
_USUAL_GAMES = 100_000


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
        self._algorithm, self._played = algorithm, played
        rows, lengths = played.series.rows or math.inf, played.counts.distribution
        super().__init__({length: n for length, n in lengths.items() if length <= rows})
        if played.series.weights:
            won = self._won_by_weight()
            self._weighted = sum(map(math.prod, won)), sum(weight for weight, _length in won)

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
        games = self.games - self.lost
        if games < 2:
            return math.nan
        if self._weighted:
            mean = self.mean
            spread = math.fsum((weight * (n - mean)) ** 2 for weight, n in self._won_by_weight())
            return math.sqrt(spread * games / (games - 1)) / self._weighted[1]
        squares = sum(length**2 * count for length, count in self._distribution.items())
        return math.sqrt((games * squares - self.total**2) / (games**2 * (games - 1)))

    def by_turn(self) -> pd.DataFrame:
        """Summarize the games turn by turn.

        Returns:
            A frame indexed by `turn`, from 1. `games` counts the games that reach the turn,
                `possibilities` is their mean number of possibilities before its guess, and `won`
                counts the games that the guess wins. On a board too large to count, the column
                `counted` is false where that mean includes an estimate.
        """
        from .frames import by_turn_frame, estimated_by_turn_frame

        played, rows = self._played, self._series.rows
        if codec_of(self.rules).is_large:
            return estimated_by_turn_frame(self.rules, played.batches(MOVES), rows)
        return by_turn_frame(self.rules, played.counts, rows)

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

        from .frames import game_frames

        return game_frames(self.rules, self._played.batches(GAMES), rows, self._series.rows)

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
        from .frames import log_frame

        check_log_rows(self._played.moves)
        return log_frame(self.rules, joined(self._played.batches(MOVES)), 0, self._series.rows)

    def save(self, path: Path, moves: bool = False) -> None:
        """Write the games to a file, in pieces, so that they need not fit in memory.

        Args:
            path: A name that ends in `.parquet` (which needs pyarrow) or `.csv`. An existing file
                is replaced only once the new one is complete.
            moves: Whether to write the log of `moves()`. Otherwise there is a row for each game,
                with its `algorithm`, `game`, `secret` and `guesses`.

        Raises:
            ValueError: If the name has another ending. Also if a policy had to play its games
                again, and did not repeat them.
            OSError: If the file cannot be written.
        """
        from .saving import save_frames

        save_frames(path, pieces_of([self], moves))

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

    def _won_by_weight(self) -> list[tuple[int, int]]:
        """Return the weight and the length of each game that was won."""
        lengths = array("H", self._played.lengths(self.games))
        games = zip(self._series.weights or (), lengths, strict=True)
        return [(weight, length) for weight, length in games if length in self._distribution]

    def _log_pieces(self) -> Iterator[pd.DataFrame]:
        from .frames import log_frame

        first = 0
        for record in self._played.batches(MOVES):
            yield log_frame(self.rules, record, first, self._series.rows)
            first += record.games


@contextmanager
def keeping_partial(algorithm: str, played: PlayedGames) -> Iterator[None]:
    """Give an exception from the block the games finished so far, as its attribute `partial`."""
    try:
        yield
    except BaseException as error:
        played.stop(error)
        vars(error)["partial"] = Simulation(algorithm, played)
        raise


def pieces_of(runs: Sequence[Simulation], moves: bool) -> Iterator[pd.DataFrame]:
    """Yield the rows of a file in pieces. A log names the algorithm only if there are several.

    `review` tells the games of a log apart by that name, so a repeated name gets a number.
    """
    seen: Counter[str] = Counter()
    for run in runs:
        seen[name := run.algorithm] += 1
        if moves and seen[name] > 1:
            name = f"{name} ({seen[name]})"
        for frame in run._log_pieces() if moves else (each.reset_index() for each in run.frames()):
            if len(runs) > 1 or not moves:
                frame.insert(0, "algorithm", name)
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
        algorithm: A name in `ALGORITHMS`, an `Optimal`, a `Lookahead`, a cost function or a
            `Policy`.
        games: The number of games, up to 10¹⁵, which may be written as `1e7`. Or `"all"` for one
            game against each secret. The default is 100,000, or the number of `secrets`.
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
    every_secret = isinstance(games, str) and games == "all"
    if every_secret:
        codec_of(rules).core_board("games=all")
    ranks, given = _packed(rules, () if secrets is None else _ranks(rules, secrets))
    if games is None:
        count = _USUAL_GAMES if secrets is None else given
    else:
        count = rules.size if every_secret else count_of(games, "games")
    if secrets is not None and (every_secret or count != given):
        raise ValueError(f"there is a game for each of the {given:,} secrets; leave out games")
    if count > MAX_GAMES:
        raise ValueError(f"games is limited to {MAX_GAMES:,}")
    first = None if opening is None else codec_of(rules).encode(opening)
    worker_count(workers)
    rows = None if rows is None else min(at_least(1, rows, "rows"), MAX_GAMES)
    series = Series(rules, first, seed_or_random(seed), count, every_secret, ranks, rows)
    name, played = algorithms.name_of(strategy), PlayedGames(series, workers, executor)
    with (
        showing_progress(progress_bar, f"Playing {name}"),
        keeping_partial(name, played),
        KeepingStopIteration(),
    ):
        played.series = with_strategy(series, strategy, workers, executor)
        played.play()
        return Simulation(name, played)


def _packed(rules: Rules, ranks: Iterable[int]) -> tuple[bytes, int]:
    """Return some secrets in the form that a `Series` holds, and their number."""
    codec = codec_of(rules)
    if not codec.is_large:
        return bytes(packed := array("I", ranks)), len(packed)
    pegs = [bytes(codec.numbers(codec.board.code_at(rank))) for rank in ranks]
    return b"".join(pegs), len(pegs)


def _ranks(rules: Rules, secrets: Iterable[Iterable[Any]]) -> Iterator[int]:
    """Yield the rank of each secret. Text may also be a code as a frame writes it."""
    if isinstance(secrets, str | bytes | Mapping) or not isinstance(secrets, Iterable):
        raise TypeError(f"secrets must be a list of codes, not {type(secrets).__name__}")
    codec = codec_of(rules)

    def rank_of(code: Iterable[Any]) -> int:
        return codec.board.rank_of(codec.encode_secret(code)) or 0

    @lru_cache(2**16)  # ten times as quick for the repeated secrets of a frame
    def rank_of_text(text: str) -> int:
        return rank_of(codec.read_text(text))

    for place, code in enumerate(secrets):
        try:
            yield rank_of_text(code) if isinstance(code, str) else rank_of(code)
        except (TypeError, ValueError) as error:
            raise type(error)(f"secrets[{place}], {code!r:.60}: {error}") from None
