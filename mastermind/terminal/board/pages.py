"""The dialogs that only show something: the help, the review and the statistics."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from rich.cells import cell_len
from rich.console import Console, ConsoleOptions, RenderResult
from rich.table import Table
from rich.text import Text
from textual.containers import VerticalScroll
from textual.widgets import Static

from ...support.i18n import _
from ..model import reports, wording
from ..model.history import GroupStats
from ..model.match import Match, Mode
from ..model.review import Review
from ..model.settings import Settings
from .dialogs import Dialog, Pane
from .tiles import ACCENT, COACH, FAINT, clickable

_BAR = "■"


def help_page(settings: Settings, mode: Mode) -> Dialog[str]:
    """The page's result is the key that was clicked, since a browser does not pass on every key."""
    keys = Table.grid(padding=(0, 2))
    keys.add_column(style=ACCENT, no_wrap=True)
    keys.add_row("← → ↑ ↓", _("move within the row, and change a peg"))
    entries = {move.key: _(move.help) for move in mode.moves}
    entries |= (
        {"ctrl+y": _("after a game, copy its responses to share")} if mode.is_guessing_game else {}
    )
    entries |= {"ctrl+n": _("start a new game"), "ctrl+s": _("change the settings")}
    for key, text in (entries | {"f2": _("show your statistics"), "ctrl+q": _("leave")}).items():
        keys.add_row(key.title(), clickable(Text(text), f"finish('{key}')"))
    lines = [*wording.rules_help(settings), ""]
    lines += [
        _("Left counts the codes that still fit."),
        _("^ means Ctrl. You can also click what is shown."),
        "",
    ]
    if settings.coach:
        lines.insert(-2, _("Cost is how many guesses longer a guess makes the game, on average."))
    return Dialog(_("Help"), VerticalScroll(Static(Text("\n".join(lines))), Pane(keys)))


class _WrappedTable:
    """Rows of cells. Columns that do not fit the width go into another table below."""

    def __init__(self, rows: Iterable[Sequence[str]]) -> None:
        self._numbers, *self._columns = zip(*rows, strict=True)

    def __rich_console__(self, _console: Console, options: ConsoleOptions) -> RenderResult:
        groups = [[self._numbers]]
        for column in self._columns:
            needed = sum(max(map(cell_len, each)) + 2 for each in (*groups[-1], column)) - 2
            if groups[-1][1:] and needed > options.max_width:
                groups.append([self._numbers])
            groups[-1].append(column)
        for group in groups:
            table = Table.grid(padding=(0, 2))
            for row, cells in enumerate(zip(*group, strict=True)):
                texts = (Text(cell, overflow="fold") for cell in cells)
                table.add_row(*texts, style=None if row else ACCENT)
            yield from (table, "")


def review_page(match: Match, review: Review) -> Dialog[str]:
    table = Static(_WrappedTable(reports.review_table(match, review)))
    summary, notes = reports.review_summary(match, review), reports.review_notes(match, review)
    note = Text.assemble(("\n".join(summary), "bold"), "\n", ("\n".join(notes), FAINT))
    page: Dialog[str] = Dialog(_("Review"), VerticalScroll(table, Static(note)))
    page.add_class("wide")
    return page


def statistics_page(all_stats: list[GroupStats]) -> Dialog[str]:
    body = Text("\n\n").join(
        Text("\n").join([Text(heading, ACCENT), *map(Text, lines)])
        for heading, *lines in reports.statistics_sections(all_stats, _BAR)
    )
    body.highlight_regex(f"{_BAR}+", COACH)
    note = Text("\n".join(reports.statistics_notes(all_stats)), FAINT)
    return Dialog(_("Your statistics"), VerticalScroll(Static(body), Static(note, classes="note")))
