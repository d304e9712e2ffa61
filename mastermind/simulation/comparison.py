"""`compare_algorithms`: simulations against the same secrets, with a row of figures for each."""

from __future__ import annotations

import math
import time
from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from ..rules.rules import Rules, as_rules
from ..solver.algorithms import Algorithm, is_deterministic, name_of, resolve
from ..support.arguments import seed_or_random, worker_count
from ..support.escaping import printable
from ..support.progress import remark, showing_progress
from ..support.tasks import Job
from ..trees.building import check_tree_size
from .played import PlayedGames
from .series import Series
from .simulation import Simulation, playing, series_of

if TYPE_CHECKING:
    from concurrent.futures import Executor

    import pandas as pd

_SAMPLE = 100_000  # games; they give a standard error to within 1%


class Row(NamedTuple):
    """A row of the frame of `compare_algorithms`. The command prints these, and needs no pandas."""

    rules: str
    slots: int
    colors: int
    algorithm: str
    games: int
    lost: int
    mean: float
    std_error: float
    worst: int
    difference: float
    difference_std_error: float
    seconds: float


def compare_algorithms(
    rules: Rules | Iterable[Rules] | Mapping[Any, Rules],
    algorithms: Algorithm | Iterable[Algorithm] | Mapping[Any, Algorithm],
    games: float | Literal["all"] | None = None,
    *,
    seed: int | None = None,
    rows: int | None = None,
    workers: int | None = None,
    executor: Executor | None = None,
    progress_bar: bool = False,
) -> pd.DataFrame:
    """Simulate each algorithm under each of the rules, and return a table of the results.

    Under the same rules, all algorithms meet the same secrets. Each row has the figures that
    `simulate` gives for the same arguments, so weights count as they do there.

    Every algorithm is checked against every board before the first game. If Ctrl-C or an error
    stops the run, the exception's attribute `partial` is the frame so far. If its last row is of
    a run that was cut short, that row has fewer `games` and no `difference`.

    Args:
        rules: One `Rules`, a list of them, or a mapping from names of your own to them.
        algorithms: A list of algorithms, as `simulate` takes them, or a mapping from names to
            algorithms. The others are compared with the first.
        games: The number of games for each row, by default as for `simulate`. Or `"all"` for one
            game against each secret, which is exact for an algorithm that uses no chance.
        seed: The same seed gives the same games. With None, one is drawn from `random`. The
            frame's `attrs["seed"]` repeats the run.
        rows: A game that is not won in so many guesses is lost. With None there is no limit.
        workers: The number of threads, as for `build_tree`.
        executor: A `concurrent.futures.Executor` or a Dask `Client` to spread the work over.
        progress_bar: Whether to show progress on stderr.

    Returns:
        A frame with a row for each board and algorithm, in the order given. `rules` and `algorithm`
            are text, in which a repeat gets a number, as in `<lambda> (2)`. `slots` and `colors`
            are the size of the board. `games`, `lost`, `mean`, `std_error` and `worst` are as in a
            `Simulation`, so the last three cover only the games won. `difference` is how many
            more guesses a game takes than with the first algorithm. It covers every game, and a
            lost one counts as `rows` + 1 guesses. `difference_std_error` is its standard error,
            from up to 100,000 pairs of games with the same secret. `seconds` is the time that the
            games took.

    Raises:
        ValueError: If a list is empty, an argument is out of range, or an algorithm is unknown or
            cannot take one of the boards.
        TypeError: If an argument has the wrong type.

    Examples:
        >>> table = compare_algorithms(Rules(4, 6), ["minmax", "entropy"], "all")
        >>> table[["algorithm", "mean", "worst", "difference"]].round(3)
          algorithm   mean  worst  difference
        0    minmax  4.476      5       0.000
        1   entropy  4.415      6      -0.061
    """
    import pandas as pd

    comparison = Comparison(rules, algorithms, games, None, seed, rows)

    def frame() -> pd.DataFrame:
        table = pd.DataFrame(comparison.table, columns=Row._fields)
        table.attrs["seed"] = comparison.seed
        return table

    try:
        comparison.play(workers, executor, progress_bar)
    except BaseException as error:
        vars(error)["partial"] = frame()
        raise
    return frame()


class Comparison:
    """Fills in `table` row by row. Making it checks that every algorithm takes every board."""

    def __init__(
        self, rules: Any, algorithms: Any, games: Any, opening: Any, seed: Any, rows: Any
    ) -> None:
        self.seed = seed_or_random(seed)
        self.table: list[Row] = []
        named = _by_name(algorithms, "algorithms", lambda each: name_of(resolve(each)))
        self._strategies = {name: resolve(algorithm) for name, algorithm in named.items()}
        self._series = {
            text: series_of(as_rules(board), games, opening, self.seed, rows)
            for text, board in _by_name(rules, "rules", str).items()
        }
        for text, series in self._series.items():
            if not series.games:
                raise ValueError("games must be at least 1")
            try:
                for algorithm in named.values():
                    _check(algorithm, series)
            except ValueError as error:
                error.add_note(f"The rules are {printable(text)}.")
                raise

    def play(
        self,
        workers: int | None,
        executor: Executor | None,
        progress_bar: bool,
        keep: Callable[[Simulation], None] = lambda run: None,
    ) -> None:
        """Play every run, and give `keep` each one that gets a row, as a stopped one may too."""
        worker_count(workers)
        for name, strategy in self._strategies.items():
            with Job(executor, strategy, 0, f"the algorithm {printable(name)}"):
                pass  # one that cannot be sent to the workers is refused now, and not at its turn
        runs = len(self._series) * len(self._strategies)
        with showing_progress(progress_bar, "Playing"):
            for text, series in self._series.items():
                first = None
                for name, strategy in self._strategies.items():
                    remark(f"{printable(name)} ({len(self.table) + 1} of {runs})")
                    played, began = PlayedGames(series, workers, executor), time.perf_counter()
                    try:
                        with playing(name, played, progress_bar=False):
                            played.count(strategy)
                    finally:
                        if played.counts.games:
                            run = Simulation(name, played)
                            row = _row(text, run, time.perf_counter() - began)
                            self.table.append(row)
                            keep(run)
                    first = first or played
                    mean, error = _difference(played, first)
                    self.table[-1] = row._replace(difference=mean, difference_std_error=error)


def _check(algorithm: Algorithm, series: Series) -> None:
    needs_whole_tree = series.games >= series.rules.size and not series.codec.is_large
    if is_deterministic(resolve(algorithm, series.rules)) and needs_whole_tree:
        check_tree_size(series.rules)


def _difference(played: PlayedGames, first: PlayedGames) -> tuple[float, float]:
    """Return how many more guesses a game takes than in `first`, and the standard error of that.

    A hard secret is hard for both algorithms. So the error is computed from the two games of
    each secret together, which is more precise than combining the errors of the two means.
    """
    if played is first:
        return 0.0, 0.0
    series, difference = played.series, _mean(played) - _mean(first)
    if series.is_exhaustive and first.series.is_exhaustive:
        return difference, 0.0
    # With weights, a sample could miss the few games that matter.
    weights = series.weights or (1,) * min(series.games, _SAMPLE)
    if (size := len(weights)) < 2:
        return difference, math.nan
    pairs = zip(weights, _deviations(played, size), _deviations(first, size), strict=True)
    spread = math.fsum((weight * (a - b)) ** 2 for weight, a, b in pairs)
    return difference, math.sqrt(spread / (size - 1) / series.games) * size / sum(weights)


def _deviations(played: PlayedGames, games: int) -> list[float]:
    """Return how far the first games are from the mean. A run that is exact adds no error."""
    if played.series.is_exhaustive:
        return [0] * games
    mean = _mean(played)
    return [length - mean for length in played.lengths(games)]


def _mean(played: PlayedGames) -> float:
    """Return the mean length of all games, with a lost one as `rows` + 1."""
    weights = [(length, weight * games) for (length, weight), games in played.tally().items()]
    return sum(map(math.prod, weights)) / sum(weight for _length, weight in weights)


def _row(rules: str, run: Simulation, seconds: float) -> Row:
    """Return a run's row, as yet without its difference."""
    board = rules, run.rules.slots, len(run.rules.colors)
    figures = run.games, run.lost, run.mean, run.std_error, run.worst
    return Row._make((*board, run.algorithm, *figures, math.nan, math.nan, seconds))


def _by_name(given: Any, argument: str, naming: Callable[[Any], str]) -> dict[str, Any]:
    """Read a mapping, a list or a single item. A repeated name gets a number."""
    if isinstance(given, str) or not isinstance(given, Iterable):
        given = [given]
    pairs = given.items() if isinstance(given, Mapping) else [(naming(one), one) for one in given]
    named: dict[str, Any] = {}
    for name, item in pairs:
        text, number = str(name), 1
        while text in named:
            number += 1
            text = f"{name} ({number})"
        named[text] = item
    if not named:
        raise ValueError(f"{argument} is empty; give at least one")
    return named
