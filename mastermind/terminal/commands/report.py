"""What `simulate` and `tree` print: a table with histograms, or JSON."""

from __future__ import annotations

import errno
import json
import math
from collections.abc import Sequence
from typing import Any

import click
from rich.columns import Columns
from rich.console import Console
from rich.table import Table

from ...simulation.comparison import Row
from ...simulation.simulation import Simulation
from ...support.escaping import printable
from ...text.writing import format_code
from ...trees.tree import Tree
from ..model.reports import histogram, table_lines
from ..model.wording import board_text

_BAR_CELLS = 10


class _Console(Console):
    def on_broken_pipe(self) -> None:
        # Rich would exit here, before the output files are written.
        raise BrokenPipeError(errno.EPIPE, "")


def _summary(result: Simulation | Tree, **more: Any) -> dict[str, Any]:
    """Return the fields for JSON, in which NaN is None."""
    names = "algorithm", "games", "total", "mean", "worst", "distribution"
    fields = {name: getattr(result, name) for name in names}
    if result._weighted:
        fields["weight"] = result._weighted[1]
    return {
        name: None if isinstance(value, float) and math.isnan(value) else value
        for name, value in (fields | more).items()
    }


def lost(result: Simulation | Tree) -> int:
    return result.lost if isinstance(result, Simulation) else 0


def print_simulations(
    runs: Sequence[Simulation], table: Sequence[Row], rows: int | None, as_json: bool
) -> None:
    if as_json:
        summaries = [
            _summary(run, **row._asdict(), seed=run.seed)
            for run, row in zip(runs, table, strict=False)
        ]
        del summaries[0]["difference"], summaries[0]["difference_std_error"]
        click.echo(json.dumps(summaries))
        return
    differences = [(row.difference, row.difference_std_error) for row in table[1 : len(runs)]]
    limit = "" if rows is None else f" Rows: {rows}."
    heading = f"Board: {board_text(runs[0].rules)}.{limit} Seed: {runs[0].seed}"
    if rows and differences and any(run.lost for run in runs):
        heading += (
            f"\nA lost game is left out of the mean, and counts as {rows + 1} in the difference."
        )
    _print(heading, runs, bool(rows), differences)


def print_tree(tree: Tree, as_json: bool) -> None:
    if as_json:
        click.echo(json.dumps(_summary(tree, opening=tree.opening)))
        return
    opening = printable(format_code(tree.opening, tree.rules))
    _print(f"Board: {board_text(tree.rules)}. Opening: {opening}", [tree])


def _print(
    heading: str,
    results: Sequence[Simulation | Tree],
    can_lose: bool = False,
    differences: Sequence[tuple[float, float]] = (),
) -> None:
    console = _Console(markup=False, emoji=False, highlight=False)
    errors = [getattr(result, "std_error", 0.0) for result in results]
    table = Table(box=None, pad_edge=False)
    table.add_column("algorithm", overflow="fold")
    names = ["games", *["lost"] * can_lose, "total", "mean", *["std error"] * any(errors), "worst"]
    for name in names + ["difference"] * bool(differences):
        table.add_column(name, justify="right", overflow="fold")
    ascii_only = console.options.ascii_only
    compared = ["", *(_difference(*each, "+-" if ascii_only else "±") for each in differences)]
    for result, error, difference in zip(results, errors, compared, strict=True):
        table.add_row(
            printable(result.algorithm),
            f"{result.games:,}",
            *[f"{lost(result):,}"] * can_lose,
            f"{result.total:,}",
            _decimal(result.mean),
            *[_decimal(error)] * any(errors),
            str(result.worst or "-"),
            *[difference] * bool(differences),
        )
    tallest = max(max([*each.distribution.values(), lost(each)]) / each.games for each in results)
    longest = max(result.worst for result in results)
    histograms = [_histogram(result, longest, tallest, ascii_only) for result in results]
    notes, title = _weight_notes(results[0]), "Games by number of guesses"
    title += ", each secret counted once" * bool(results[0]._weighted)
    console.print(heading, *notes, "", table, "", title, "", sep="\n")
    console.print(Columns(histograms, padding=(1, 3)))


def _weight_notes(result: Simulation | Tree) -> list[str]:
    if not (weights := result.rules.weights):
        return []
    if not result._weighted:
        return ["The secrets are drawn by weight."]
    return [f"Total and mean are by weight. The weights add up to {sum(weights):,}."]


def _decimal(number: float) -> str:
    return "-" if math.isnan(number) else f"{number:.4f}"


def _difference(difference: float, error: float, sign: str) -> str:
    if math.isnan(difference):
        return "-"
    return f"{difference:+.4f}" + f" {sign} {error:.4f}" * (error > 0)


def _histogram(result: Simulation | Tree, longest: int, tallest: float, ascii_only: bool) -> str:
    counts: dict[object, int] = dict.fromkeys(range(1, longest + 1), 0)
    counts |= result.distribution | ({"lost": lost(result)} if lost(result) else {})
    rows = histogram(counts, "#" if ascii_only else "█", _BAR_CELLS / (tallest * result.games))
    return "\n".join([printable(result.algorithm), *table_lines(rows)])
