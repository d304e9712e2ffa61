"""The dialogs over the board: the menu, an unfinished game, help, the review and statistics."""

from __future__ import annotations

from typing import ClassVar, TypeVar

from rich.cells import cell_len
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.screen import ModalScreen

from ...support.i18n import _
from ..model import reports, wording
from ..model.history import GroupStats
from ..model.match import Match, Mode
from ..model.moves import MOVES
from ..model.review import Review
from ..model.settings import Settings
from .drawing import ACCENT, COACH, FAINT, button, clickable, flow
from .widgets import Pane, Scroller

T = TypeVar("T")
SELECTED = "bold #ffffff on #444444"
_BAR = "■"


class Dialog(ModalScreen[T | None]):
    """A heading, a body that scrolls, a note and a line of buttons."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "close"),
        Binding("enter", "accept"),
        Binding("up", "step(-1)"),
        Binding("down", "step(1)"),
        Binding("pageup", "step(-8)"),
        Binding("pagedown", "step(8)"),
        Binding("left", "change(-1)"),
        Binding("right", "change(1)"),
    ]

    def heading(self) -> str:
        raise NotImplementedError

    def body(self) -> Text:
        raise NotImplementedError

    def note(self) -> Text:
        return Text()

    def buttons(self) -> list[Text]:
        return [button("Esc", _("Close"), "close")]

    def compose(self) -> ComposeResult:
        with Vertical(id="dialog"):
            with Scroller():
                yield Pane(id="body")
            yield Pane(id="foot")

    def on_screen_resume(self) -> None:
        self.redraw()  # Textual also sends this event when the dialog opens

    def on_resize(self) -> None:
        self.redraw()

    @property
    def _is_built(self) -> bool:
        """Whether the widgets exist.

        Quick keys can close a dialog before they are made, or remove them while a redraw is queued.
        """
        return len(self.query(Pane)) == 2

    def redraw(self) -> None:
        if not self._is_built:
            return
        frame = self.query_one("#dialog")
        frame.border_title = Text(self.heading())
        self.query_one("#body", Pane).update(self.body())
        width = frame.content_size.width or self.app.size.width
        foot = [part for part in (self.note(), flow(self.buttons(), width)) if part]
        self.query_one("#foot", Pane).update(Text("\n\n").join(foot))
        self.call_after_refresh(self._fit)

    def _fit(self) -> None:
        """Let the body scroll rather than push the buttons off a short screen."""
        if not self._is_built:
            return
        taken = self.query_one("#dialog").gutter.height + self.query_one("#foot").outer_size.height
        self.query_one(Scroller).styles.max_height = max(1, self.app.size.height - taken)

    def finish(self, result: T | None) -> None:
        # A second key can arrive before the first has closed the dialog.
        if self.is_active:
            self.dismiss(result)

    def action_close(self) -> None:
        self.finish(None)

    def action_accept(self) -> None:
        self.action_close()

    def action_step(self, lines: int) -> None:
        if self._is_built:
            self.query_one(Scroller).scroll_relative(y=lines, animate=False)

    def action_change(self, step: int) -> None:
        if self._is_built:
            self.query_one(Scroller).scroll_relative(x=8 * step, animate=False)


class MenuDialog(Dialog[Mode]):
    """Asks for the mode of a new game."""

    # A priority key is handled before the next is read, so keys typed ahead reach the board.
    BINDINGS: ClassVar[list[BindingType]] = [
        *(Binding(str(index + 1), f"choose({index})", priority=True) for index in range(len(Mode))),
        Binding("enter", "accept", priority=True),
        Binding("up", "step(-1)", priority=True),
        Binding("down", "step(1)", priority=True),
        Binding("left", "app.level(-1)", priority=True),
        Binding("right", "app.level(1)", priority=True),
        Binding("ctrl+s", "app.settings"),
        Binding("f2", "app.statistics"),
        Binding("f1,question_mark", "app.help"),
    ]

    def __init__(self, mode: Mode, settings: Settings) -> None:
        super().__init__()
        self.settings = settings
        self._selected = list(Mode).index(mode)

    def heading(self) -> str:
        return "Mastermind · " + _("New game")

    def body(self) -> Text:
        lines = []
        for index, mode in enumerate(Mode):
            mark, style = ("▸", SELECTED) if index == self._selected else (" ", "")
            line = Text.assemble(
                (f"{mark} {index + 1} ", ACCENT), (f" {wording.mode_name(mode)} ", style)
            )
            line = clickable(line, f"choose({index})")
            if mode is Mode.PUZZLE:
                level = Text.assemble(wording.level_name(self.settings.level), (" ▸ ", ACCENT))
                line += clickable(Text.assemble((" ◂ ", ACCENT)), "app.level(-1)")
                line += clickable(level, "app.level(1)")
            lines += [Text(), line] if mode in (Mode.SOLVE, Mode.DAILY) else [line]
        return Text("\n").join(lines)

    def note(self) -> Text:
        coach = wording.coach_text(self.settings)
        note = Text.assemble((f"{wording.board_text(self.settings.rules)} · {coach}", FAINT))
        return clickable(note, "app.settings")

    def buttons(self) -> list[Text]:
        return [
            button("Enter", _("Start"), "accept"),
            button("^S", _("Settings"), "app.settings"),
            button("F1", _("Help"), "app.help"),
            button("F2", _("Statistics"), "app.statistics"),
            *super().buttons(),
            button("^Q", _("Quit"), "app.quit"),
        ]

    def action_step(self, lines: int) -> None:
        self._selected = (self._selected + (1 if lines > 0 else -1)) % len(Mode)
        self.redraw()

    @property
    def mode(self) -> Mode:
        return list(Mode)[self._selected]

    def action_accept(self) -> None:
        self.finish(self.mode)

    def action_choose(self, index: int) -> None:
        self.finish(list(Mode)[index])


class ResumeDialog(Dialog[bool]):
    """Offers an unfinished game."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "accept", priority=True),
        Binding("escape,ctrl+n", "close", priority=True),
    ]

    def __init__(self, match: Match) -> None:
        super().__init__()
        self._match = match

    def heading(self) -> str:
        return "Mastermind · " + _("Unfinished game")

    def body(self) -> Text:
        name, details = wording.resume_lines(self._match)
        return Text.assemble((name, "bold"), "\n", (details, FAINT))

    def buttons(self) -> list[Text]:
        return [
            button("Enter", _("Continue"), "accept"),
            button("^N", _("New game"), "close"),
            button("^Q", _("Quit"), "app.quit"),
        ]

    def action_accept(self) -> None:
        self.finish(True)


class PageDialog(Dialog[None]):
    """A dialog that only shows text. `name` is its id in the style sheet."""

    def __init__(self, name: str, heading: str, body: Text, note: Text) -> None:
        super().__init__(id=name)
        self._heading, self._body, self._note = heading, body, note

    def heading(self) -> str:
        return self._heading

    def body(self) -> Text:
        return self._body

    def note(self) -> Text:
        return self._note


def help_page(settings: Settings, mode: Mode) -> PageDialog:
    keys = [("a b … 1 2 …", _("place a color, or give a response"))]
    keys += [(f"Ctrl+{e.key.upper()}", _(e.help)) for m, e in MOVES.items() if m in mode.moves]
    keys.append(("PgUp PgDn", _("scroll")))
    lines = [Text(line) for line in wording.rules_help(settings.rules)]
    lines += [Text(), *(Text.assemble((f"{key:13}", ACCENT), text) for key, text in keys)]
    note = Text.assemble((_("^ means Ctrl. You can also click what is shown."), FAINT))
    return PageDialog("help", _("Help"), Text("\n").join(lines), note)


def review_page(match: Match, review: Review) -> PageDialog:
    table = _headed(reports.table_lines(reports.review_table(match, review), cell_len))
    summary, notes = reports.review_summary(match, review), reports.review_notes(match, review)
    note = Text.assemble(("\n".join(summary), "bold"), "\n", ("\n".join(notes), FAINT))
    return PageDialog("review", _("Review"), table, note)


def statistics_page(all_stats: list[GroupStats]) -> PageDialog:
    body = Text("\n\n").join(map(_headed, reports.statistics_sections(all_stats, _BAR)))
    body.highlight_regex(f"{_BAR}+", COACH)
    note = Text.assemble(("\n".join(reports.statistics_notes(all_stats)), FAINT))
    return PageDialog("statistics", _("Your statistics"), body, note)


def _headed(lines: list[str]) -> Text:
    """Join lines, and highlight the first as their heading."""
    return Text("\n").join([Text(lines[0], ACCENT), *map(Text, lines[1:])])
