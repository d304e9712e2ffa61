"""The dialogs that only show something: the help, the review and the statistics."""

from __future__ import annotations

from rich.cells import cell_len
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
_WIDE = 86  # The width of a dialog of the class "wide".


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


def review_page(match: Match, review: Review, width: int) -> Dialog[str]:
    """Columns that do not fit a window of `width` go into another table below."""
    numbers, *columns = zip(*reports.review_table(match, review), strict=True)
    groups = [[numbers]]
    for column in columns:
        needed = sum(max(map(cell_len, each)) + 2 for each in (*groups[-1], column))
        if groups[-1][1:] and needed > min(width, _WIDE) - 1:  # The frame and the scroll bar.
            groups.append([numbers])
        groups[-1].append(column)
    tables: list[Static] = []
    for group in groups:
        table = Table.grid(padding=(0, 2))
        for row, cells in enumerate(zip(*group, strict=True)):
            table.add_row(
                *(Text(cell, overflow="fold") for cell in cells), style=None if row else ACCENT
            )
        tables.append(Static(table, classes="note" if tables else ""))
    summary, notes = reports.review_summary(match, review), reports.review_notes(match, review)
    note = Text.assemble(("\n".join(summary), "bold"), "\n", ("\n".join(notes), FAINT))
    page: Dialog[str] = Dialog(_("Review"), VerticalScroll(*tables, Static(note, classes="note")))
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
