"""`review`: par, skill and luck for every move of a log of games."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from ..rules.rules import Rules, as_rules, codec_of
from ..solver.position import Clues
from ..support.arguments import at_least, seconds_or_none
from ..support.progress import Progress, reporting_only_to, showing_progress

if TYPE_CHECKING:
    from concurrent.futures import Executor

    import pandas as pd


def review(
    rules: Rules,
    games: pd.DataFrame | Iterable[Clues],
    *,
    rows: int | None = None,
    skip_bad: bool = False,
    time_limit: float | None = None,
    workers: int | None = None,
    executor: Executor | None = None,
    progress_bar: bool = False,
) -> pd.DataFrame:
    """Grade every guess of some games, and split each turn's result into skill and luck.

    The figures are those of `Position.grade`, and a position is graded once for all games. Lost
    and unfinished games are reviewed as far as they go. The columns that are added:

    | column | holds |
    | --- | --- |
    | `bits` | the information that the response to the guess gives on average |
    | `par` | the mean guesses that the best play needs from the position before the guess |
    | `best_guess` | the guess of that play |
    | `skill` | minus the guesses that the guess loses on average, so never above zero |
    | `luck` | the rest: `skill + luck = par - 1 - next par`, where the par after a win is 0 |
    | `exact` | False if `par` or `skill` is an estimate |
    | `possible` | whether the guess fitted the clues before it |

    Where not even an estimate is possible, `par`, `best_guess`, `skill` and `luck` are missing.
    With weights, every mean counts each secret by its chance. A row with an empty guess, or with
    one that is no code and has no response, is a wasted turn: its `skill` is -1 and its `luck` 0.

    Args:
        rules: The rules of the games.
        games: A log with a row for each guess, as `Simulation.moves` gives. It needs the columns
            `game` and `guess`, and one of: `response`; `blacks` and `whites`; `secret`. A game's
            rows are taken in the order of `turn`, or without that column as they come. Each
            `player` and each `algorithm` has its own games. A named level of the index counts as a
            column. Or an iterable of games, each a list of (guess, response) pairs.
        rows: The number of guesses that a game may take. In the last two rows, `best_guess` is then
            the likeliest to win in time, and `skill` is minus the chance that a guess gives up.
        skip_bad: Whether to leave out the games that would raise an error. The result's
            `attrs["skipped"]` then lists them, each as (game, reason).
        time_limit: Seconds for one guess, after which its figures are estimates. With None, a
            search stops after a fixed amount of work instead, so the result is the same on any
            machine and with any `workers` or `executor`. With `math.inf` it does not stop.
        workers: The number of threads, as for `build_tree`.
        executor: A `concurrent.futures.Executor` or a Dask `Client` to spread the work over.
        progress_bar: Whether to show progress on stderr.

    Returns:
        A copy of the log with the columns above added, and its rows, index and other columns as
            they were. For lists of clues, a log with all the usual columns, in which games count
            from 0 and only a game that was won has a `secret`.

    Raises:
        ValueError: If the board is too large to count, or a column is missing or would be
            overwritten. Also if there are bad games, which the message lists with their turns: a
            cell cannot be read, the rules forbid a guess, a turn is missing, repeated or after the
            end, or a `secret`, `blacks`, `whites` or `remaining` disagrees with the clues.
        ContradictionError: The kind of ValueError if no secret fits the first bad game.
        TypeError: If an argument has the wrong type.

    Examples:
        >>> game = [("aabb", (0, 0)), ("cdef", (1, 1)), ("ccce", (4, 0))]
        >>> review(Rules(), [game])[["guess", "par", "best_guess", "skill", "luck"]].round(2)
          guess   par best_guess  skill  luck
        0  aabb  4.34       aabc  -0.06 -0.14
        1  cdef  3.54       ccde  -0.19  0.00
        2  ccce  2.72       cccd   0.00  1.72
    """
    import pandas as pd

    from ..text.columns import code_column  # these three load NumPy or pandas
    from .log_grading import ADDED, grade_log
    from .log_reading import Log, clue_frame

    codec, seconds = codec_of(as_rules(rules)), seconds_or_none(time_limit)
    limit = None if rows is None else at_least(1, rows, "rows")
    codec.core_board("review")
    frame = games if isinstance(games, pd.DataFrame) else clue_frame(games)
    taken = [name for name in ADDED if name in frame]
    if taken and not set(ADDED) - {"possible"} <= set(taken):  # a log may be reviewed again
        raise ValueError(f"the review would overwrite the log's column {taken[0]!r}; rename it")
    with showing_progress(progress_bar, "Reviewing"):
        with reporting_only_to(Progress(0).report):  # the bar measures only the grading
            log = Log(rules, frame, limit)
        if not skip_bad:
            log.refuse_bad_games()
        skipped = log.skip_bad_games()
        columns = grade_log(log.replay, limit, seconds, workers, executor)
    places = log.order.argsort()
    added = {name: values[places] for name, values in columns.items()}
    added["best_guess"] = code_column(codec, added["best_guess"])
    result = (frame.iloc[log.order[places]] if frame is games else log.to_frame()).assign(**added)
    result.attrs.pop("skipped", None)  # of an earlier review
    if skip_bad:
        result.attrs["skipped"] = skipped
    return result
