"""Two charts with a color for each algorithm: game lengths, and possibilities by turn."""

from __future__ import annotations

from collections.abc import Sequence

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Patch
from matplotlib.ticker import MaxNLocator, NullFormatter, PercentFormatter, StrMethodFormatter

from ...rules.rules import codec_of
from ...simulation.simulation import Simulation
from ...support.escaping import printable
from ...trees.tree import Tree
from ..model.wording import board_text
from .report import lost

Results = Sequence[Simulation | Tree]


def draw(results: Results) -> Figure:
    figure = Figure(figsize=(11, 4.5), layout="constrained")
    lengths, possibilities = figure.subplots(1, 2)
    _draw_lengths(lengths, results)
    turns = _draw_possibilities(possibilities, results)
    for axes in (lengths, possibilities):
        axes.set_xlim(0.4, turns + 0.6)
        axes.xaxis.set_major_locator(MaxNLocator(12, integer=True, min_n_ticks=1))
        axes.spines[["top", "right"]].set_visible(False)
        axes.grid(axis="y", alpha=0.3)
        axes.set_axisbelow(True)
    figure.suptitle(f"{results[0].games:,} games ({board_text(results[0].rules)})")
    keys = [Patch(color=f"C{place}") for place in range(len(results))]
    labels = [_label(result) for result in results]
    legend = figure.legend(keys, labels, loc="outside lower center", ncols=2, frameon=False)
    for text in legend.get_texts():
        text.set_parse_math(False)  # A policy's name may hold dollar signs.
    return figure


def _label(result: Simulation | Tree) -> str:
    mean = "mean by weight" if result._weighted else "mean"
    figures = [f"{mean} {result.mean:.3f}", f"worst {result.worst}"] if result.distribution else []
    figures += [f"lost {lost(result) / result.games:.1%}"] * bool(lost(result))
    return f"{printable(result.algorithm)}: {', '.join(figures)}"


def _draw_lengths(axes: Axes, results: Results) -> None:
    width = 0.8 / len(results)
    for place, result in enumerate(results):
        offset = (place - (len(results) - 1) / 2) * width
        axes.bar(
            [length + offset for length in result.distribution],
            [games / result.games for games in result.distribution.values()],
            width,
            color=f"C{place}",
        )
    axes.set_title("Game lengths")
    axes.set_xlabel("Guesses, the winning one included")
    axes.set_ylabel("Share of secrets" if results[0]._weighted else "Share of games")
    axes.set_ylim(bottom=0)
    axes.yaxis.set_major_formatter(PercentFormatter(1))


def _draw_possibilities(axes: Axes, results: Results) -> int:
    """Plot the mean possibilities by turn, and return the last turn that any game reaches."""
    curves = [result.by_turn()["possibilities"] for result in results]
    for place, curve in enumerate(curves):
        axes.plot(curve.index, curve, marker="o", markersize=4, color=f"C{place}")
    are_estimates = codec_of(results[0].rules).is_large
    axes.set_title("Estimated possibilities by turn" if are_estimates else "Possibilities by turn")
    axes.set_xlabel("Turn")
    axes.set_ylabel("Mean over the games still going")
    axes.set_yscale("log")
    axes.yaxis.set_major_formatter(StrMethodFormatter("{x:.0e}" if are_estimates else "{x:,.0f}"))
    axes.yaxis.set_minor_formatter(NullFormatter())
    return max(map(len, curves))
