"""`mastermind simulate` and `mastermind tree`. Both check every flag before the work starts."""

from __future__ import annotations

import re
import signal
import sys
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext, suppress
from functools import partial
from typing import Any, Literal

import click

from ...rules.code import Code
from ...rules.rules import Rules, codec_of
from ...simulation.comparison import Comparison
from ...simulation.simulation import MAX_GAMES, Simulation, pieces_of
from ...solver.algorithms import ALGORITHMS, Algorithm, Limit, Lookahead, Optimal, resolve
from ...support.arguments import at_least
from ...text.codes import parse_code
from ...trees.building import build_tree, check_tree_size, tree_strategy
from ...trees.tree import write_tree
from ..model.plugin_errors import explaining_plugin_errors
from . import outputs
from .options import (
    POSITIVE,
    board_flags,
    command,
    failures,
    flag,
    flagged_rules,
    json_flag,
    stacked,
    usage_errors,
    workers_flag,
    written_count,
)
from .plugins import ALGORITHM_HELP, algorithm_flag
from .scheduler import dask_client


def _read_limit(text: str) -> Limit:
    if text.strip().lower() == "least":
        return "least"
    with suppress(ValueError):
        return at_least(1, int(text), "max_guesses")
    raise click.BadParameter("give a number from 1 up, or 'least'")


def _read_bytes(text: str) -> int:
    if match := re.fullmatch(r"(\d{1,15}(?:\.\d+)?) ?(?:([kmgt])i?)?b?", text.strip().lower()):
        size = int(float(match[1]) * 1024 ** " kmgt".index(match[2] or " "))
        if size >= 2**20:
            return size
    raise click.BadParameter("give a size from 1M up, such as 500M or 4G")


_shared_options = stacked(
    flag("--opening", "CODE", "The first guess. Default: the algorithm's choice."),
    flag(
        "--max-guesses",
        "N|least",
        "The most guesses in a game, for optimal or lookahead. Alone it selects optimal.",
        type=_read_limit,
    ),
    flag(
        "--width",
        "N",
        f"How many guesses lookahead tries in a position; more is slower and usually better. "
        f"Default: {Lookahead().width}.",
        type=POSITIVE,
    ),
    workers_flag,
    flag("--scheduler", "ADDRESS", "Run on the Dask cluster at this address."),
    flag("--plot", "FILE", "Plot the game lengths and the possibilities by turn, as .png or .svg."),
    json_flag,
    board_flags,
)


@contextmanager
def _exiting_on_signals() -> Iterator[None]:
    """Make SIGTERM and SIGHUP exit through an exception, as Ctrl-C does, so that clean-up runs.

    A signal that is already ignored or handled, as under nohup, is left alone.
    """
    numbers = [
        number
        for number in signal.Signals
        if number.name in ("SIGTERM", "SIGHUP")
        and signal.getsignal(number) == signal.SIG_DFL
        and threading.current_thread() is threading.main_thread()
    ]

    def handle_all(handler: Any) -> None:
        for number in numbers:
            signal.signal(number, handler)

    def leave(number: int, _frame: object) -> None:
        handle_all(signal.SIG_IGN)  # A closing terminal sends more than one signal.
        sys.exit(128 + number)

    handle_all(leave)
    try:
        yield
    finally:
        handle_all(signal.SIG_DFL)


def _read_games(text: str) -> int | str:
    text = text.strip().lower()
    if text == "all":
        return "all"
    if 1 <= (games := written_count(text)) <= MAX_GAMES:
        return games
    raise click.BadParameter(
        f"give a number from 1 to {MAX_GAMES:,}, such as 5000 or 1e6, or 'all'"
    )


@command
@algorithm_flag(
    f"{ALGORITHM_HELP} Repeat the flag to compare several. Default: random.", multiple=True
)
@flag(
    "--games",
    "N|all",
    "The number of games against random secrets, or 'all' for one against each secret. "
    "Default: 100000; 100 on a board too large to count.",
    type=_read_games,
)
@flag("--rows", "N", "A game that needs more guesses is lost.", type=POSITIVE)
@flag("--seed", "N", "The same seed gives the same games.", type=int)
@flag("--output", "FILE", "Write a row for each game, as .csv or .parquet.")
@flag("--moves", "FILE", "Write a row for each guess, as .csv or .parquet.")
@_shared_options
@_exiting_on_signals()
def simulate(
    algorithm: tuple[str, ...], games: int | Literal["all"] | None, rows: int | None, **flags: Any
) -> None:
    """Play many games, and compare algorithms on the same secrets."""
    rules = flagged_rules(flags, Rules())
    algorithms = _algorithms(algorithm, "random", flags, rules)
    first = _opening(flags["opening"], rules)
    with usage_errors():
        if games == "all":
            codec_of(rules).core_board("--games all")
        comparison = Comparison(rules, algorithms, games, first, flags["seed"], rows)
    save_games = outputs.prepare_table(flags["output"])
    save_moves = outputs.prepare_table(flags["moves"], "--moves")
    save_plot = outputs.prepare_plot(flags["plot"])
    if flags["output"] or flags["moves"]:
        # Import before the work starts, because a Ctrl-C during this import can get lost.
        import pandas  # noqa: F401
    runs: list[Simulation] = []

    def deliver(stopped: bool) -> None:
        from . import report

        def show() -> None:
            report.print_simulations(runs, comparison.table, rows, flags["json"])
            if stopped:
                note = "The run stopped early. These results are of the games that were finished."
                click.echo(note, err=True)

        outputs.deliver(
            show,
            lambda: save_games(pieces_of(runs, moves=False), stopped),
            lambda: save_moves(pieces_of(runs, moves=True), stopped),
            lambda: save_plot(runs, stopped),
            stopped=stopped,
        )

    with _job(flags["scheduler"]) as executor:
        try:
            comparison.play(flags["workers"], executor, sys.stderr.isatty(), keep=runs.append)
        except BaseException:
            if runs:
                deliver(stopped=True)
            raise
        # Listing the games plays them again, so the cluster is still needed.
        deliver(stopped=False)


@command
@algorithm_flag(
    f"{', '.join(ALGORITHMS[1:])}, or your own as module:name. Default: minmax.",
)
@flag("--output", "FILE", "Save the tree, as .json or Graphviz's .dot.")
@flag("--depth", "N", "Draw only the first N guesses of each game in the .dot file.", type=POSITIVE)
@flag(
    "--checkpoint",
    "FILE",
    "Save the work in this file as it goes, and resume from the file if it exists.",
)
@flag(
    "--memory",
    "SIZE",
    "The memory that optimal, lookahead or shallowest may use, such as 4G. "
    "Default: 2 GB, or half of the available memory.",
    type=_read_bytes,
)
@_shared_options
@_exiting_on_signals()
def tree(output: str | None, depth: int | None, checkpoint: str | None, **flags: Any) -> None:
    """Build a tree: an algorithm's guesses against every secret."""
    rules, memory = flagged_rules(flags, Rules()), flags["memory"]
    first = _opening(flags["opening"], rules)
    # With an opening or more memory, `optimal` may manage a board that it would otherwise refuse.
    limiting = None if first or memory else rules
    [algorithm] = _algorithms(
        [flags["algorithm"]] if flags["algorithm"] else [], "minmax", flags, limiting
    )
    with usage_errors("--algorithm"):
        tree_strategy(algorithm)
    with usage_errors():
        check_tree_size(rules)
    if depth and not (output or "").lower().endswith(".dot"):
        raise click.UsageError("--depth goes with --output FILE.dot")
    write = partial(write_tree, depth=depth)
    save_tree = outputs.prepare(output, "--output", (".json", ".dot"), write, binary=False)
    save_plot = outputs.prepare_plot(flags["plot"])
    with _job(flags["scheduler"]) as executor:
        workers, progress_bar = flags["workers"], sys.stderr.isatty()
        built = build_tree(
            rules, algorithm, first, workers, executor, progress_bar, checkpoint, memory
        )

    from . import report

    show = partial(report.print_tree, built, flags["json"])
    outputs.deliver(show, lambda: save_tree(built), lambda: save_plot([built]))


def _algorithms(
    names: Sequence[str], default: str, flags: dict[str, Any], rules: Rules | None
) -> list[Algorithm]:
    """Return the named algorithms, tuned by --width and --max-guesses.

    If no algorithm is named, either flag selects the one that it tunes. Unless `rules` is None,
    each algorithm must accept those rules.
    """
    max_guesses, width = flags["max_guesses"], flags["width"]
    implied = "lookahead" if width else "optimal" if max_guesses else default
    chosen: dict[str, Algorithm] = {name: name for name in names or [implied]}
    if width and "lookahead" not in chosen:
        raise click.UsageError("--width goes with --algorithm lookahead")
    if max_guesses and not chosen.keys() & {"optimal", "lookahead"}:
        raise click.UsageError("--max-guesses goes with --algorithm optimal or lookahead")
    if "optimal" in chosen:
        chosen["optimal"] = Optimal(max_guesses)
    if "lookahead" in chosen:
        chosen["lookahead"] = Lookahead(width or Lookahead().width, max_guesses)
    algorithms = list(chosen.values())
    with usage_errors("--algorithm"):
        for algorithm in algorithms:
            resolve(algorithm, rules)
    return algorithms


def _opening(text: str | None, rules: Rules) -> Code | None:
    with usage_errors("--opening"):
        return None if text is None else parse_code(text, rules)


@contextmanager
def _job(scheduler: str | None) -> Iterator[Any]:
    """Yield the Dask client, or None for local work, and report the job's errors as failures."""
    client = nullcontext() if scheduler is None else dask_client(scheduler)
    with failures(), client as executor, explaining_plugin_errors():
        yield executor
