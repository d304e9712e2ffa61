"""The game's screen: it places what is drawn, passes input to the controller and runs jobs."""

from __future__ import annotations

import time
from collections.abc import Callable, Sequence
from concurrent.futures import CancelledError, Future
from functools import partial
from typing import ClassVar, TypeVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import BindingType
from textual.containers import Container, VerticalGroup, VerticalScroll
from textual.geometry import Region
from textual.worker import Worker, get_current_worker

from ...support.i18n import _
from ...support.progress import reporting_to
from ..model import reports, sharing, wording
from ..model.history import Record
from ..model.journal import Journal
from ..model.lesson import Lesson
from ..model.match import Match, State
from ..model.moves import Move
from ..model.review import Review
from . import panel
from .control import Controller, Step
from .dialogs import COMMON_KEYS, Choice, Footer, Key, KeyScreen, Pane
from .rows import Rows
from .tiles import ACCENT, MEDIUM, SMALL

T = TypeVar("T")
PAUSE = 0.6  # Seconds for which the computer's own guess is shown before it is scored.
_PROGRESS_DELAY = 0.15  # Seconds that a search runs before "Thinking" is shown.
_NARROWEST_PANEL, _WIDEST_PANEL, _PANEL_GAP = 31, 44, 2


class GameScreen(KeyScreen[None]):
    VERTICAL_BREAKPOINTS = [(0, "-short"), (18, "-tall")]  # noqa: RUF012
    BINDINGS: ClassVar[list[BindingType]] = [
        *COMMON_KEYS,
        *(Key(move.key, f"move('{move.name}')") for move in Move),
        Key("enter", "submit"),
        Key("ctrl+y", "copy_result"),
        Key("ctrl+n", "app.menu"),
        Key("escape", "cancel"),
        Key("backspace,delete", "edit('erase')"),
        Key("left,shift+tab", "edit('step', [-1])"),
        Key("right,tab", "edit('step', [1])"),
        Key("home", "edit('go_to', [0])"),
        Key("end", "edit('go_to', [99])"),
        Key("up", "edit('cycle', [1])"),
        Key("down", "edit('cycle', [-1])"),
        Key("pageup", "page(-1)"),
        Key("pagedown", "page(1)"),
    ]

    def __init__(self, match: Match, journal: Journal, play_again: Step) -> None:
        super().__init__()
        self.control, self.play_again = Controller(match, self), play_again
        self._journal = journal
        self._lesson = Lesson()
        self._streak: Future[str] | None = None
        self._job: Worker[None] | None = None
        self._job_started = self._progress = 0.0
        self._redraw_is_due = False

    @property
    def is_busy(self) -> bool:
        """Whether the picture is about to change without input. Tests and tools wait for this."""
        return self._job is not None or self._redraw_is_due or bool(self._lesson.pending)

    def compose(self) -> ComposeResult:
        yield Pane(id="title")
        with Container(id="table"):
            with VerticalGroup(id="board"):
                yield Pane(id="head")
                yield VerticalScroll(Pane(id="rows"), id="rows-view", can_focus=False)
            parts = (Pane(id=name) for name in ("ending", "keys", "messages", "status", "legend"))
            yield VerticalScroll(*parts, id="panel", can_focus=False)
        yield Footer()

    def on_mount(self) -> None:
        self.set_interval(0.1, self._draw_progress)
        self._draw()

    def on_resize(self) -> None:
        self.redraw()

    def main_keys(self) -> dict[str, str]:
        match = self.control.match
        moves = Move.REVIEW, *Move  # After a game, the review comes first.
        return {
            "enter": _("New game") if match.is_over and not self.control.draft else _("Submit"),
            "question_mark": _("Help"),
            **{move.key: _(move.label) for move in moves if move.label and match.allows(move)},
            "ctrl+y": _("Share") * self._has_result,
            "ctrl+n": _("Menu"),
            "ctrl+s": _("Settings") * (not match.is_over),
            "ctrl+q": _("Quit"),
            "backspace": _("Erase") * (not match.is_over),
        }

    # Input. The application passes on what is typed or pasted.

    def action_edit(self, name: str, arguments: Sequence[int | str] = ()) -> None:
        self.handle(partial(self.control.edit, name, *arguments))

    def action_submit(self) -> None:
        self.handle(partial(self.control.submit, time.monotonic()))

    def action_cancel(self) -> None:
        self.handle(self.control.cancel, urgent=True)

    def action_row(self, row: int) -> None:
        self.handle(partial(self.control.pick_row, row), urgent=True)

    def action_move(self, name: str) -> None:
        def perform(is_wanted: bool | None = True) -> None:
            if is_wanted:
                self.handle(partial(self.control.perform, Move[name]), urgent=True)

        if name == Move.RESIGN.name and self.control.match.allows(Move.RESIGN):
            answers = {False: (_("Go on playing"), ""), True: (_("Resign"), "")}
            self.app.push_screen(Choice(_("Give up this game?"), answers), perform)
        else:
            perform()

    def action_copy_result(self) -> None:
        if self._has_result:
            self.app.copy_to_clipboard("\n".join(sharing.result_lines(self.control.match)) + "\n")
            self.notify(_("Copied, if the terminal allows it."))

    def action_page(self, direction: int) -> None:
        for view in self.query(VerticalScroll):
            view.scroll_relative(y=direction * max(1, view.size.height - 2), animate=False)

    def handle(self, step: Step, *, urgent: bool = False) -> None:
        self.control.handle(step, urgent=urgent)
        self.redraw()

    @property
    def _has_result(self) -> bool:
        return self.control.match.is_over and self.control.match.mode.is_guessing_game

    # The methods of `control.Host`, besides `play_again`

    def follow(self, match: Match) -> None:
        self._journal.follow(match)
        is_won = match.state is State.BROKEN and match.mode.hides_secret
        self._streak = self._journal.coach.submit(self._streak_text, match) if is_won else None
        self.redraw()

    def run_job(self, job: Callable[[], T], done: Callable[[T], None]) -> None:
        def work() -> None:
            worker = get_current_worker()

            def report(finished: int, total: int) -> None:
                if worker.is_cancelled:
                    raise CancelledError  # Stops the native search.
                self._progress = finished / total if total else 0.0

            try:
                with reporting_to(report):
                    self.call_later(self._end_job, worker, partial(done, job()))
            except (CancelledError, ValueError, MemoryError) as error:
                self.call_later(self._end_job, worker, error)

        self._job_started, self._progress = time.monotonic(), 0.0
        self._job = self.run_worker(work, thread=True, exclusive=True)

    def cancel_job(self) -> None:
        if self._job is not None:
            self._job.cancel()
            self._job = None

    def _end_job(self, worker: Worker[None], outcome: Step | Exception) -> None:
        if worker is self._job:
            self._job = None
            self.control.job_ended(outcome)
            self.redraw()

    def after_pause(self, step: Step) -> None:
        self.set_timer(PAUSE, partial(self.handle, step))

    def show_review(self, review: Review) -> None:
        from .pages import review_page

        self.app.push_screen(review_page(self.control.match, review))

    def ring(self) -> None:
        if self.control.match.settings.sound:
            self.app.bell()

    # Drawing

    def redraw(self) -> None:
        """Schedule one redraw, after the input that has already arrived is handled."""
        if not self._redraw_is_due:
            self._redraw_is_due = True
            self.call_later(self._draw)

    def _draw(self) -> None:
        self._redraw_is_due = False
        control, match, has_color = self.control, self.control.match, not self.app.no_color
        width, height = self.app.size.width - 1, self.app.size.height - 2
        self._lesson = Lesson.of(match, self._journal.coach)
        rows = Rows(control, self._lesson.losses, has_color)
        beside_panel = width - _NARROWEST_PANEL - _PANEL_GAP
        is_narrow = rows.width(SMALL) > beside_panel  # The panel then goes under the rows.
        self.set_class(is_narrow, "narrow")
        self.set_class(match.state is State.BROKEN, "won")
        if is_narrow:
            height -= max(min(height // 2, 7), height // 4)
        rows.fit(width if is_narrow else beside_panel, height)
        board_width = rows.width(rows.size) + 1  # One column is for the scroll bar.
        panel_width = min(_WIDEST_PANEL, width + 1 - board_width - _PANEL_GAP)
        panel_width = min(width, 78) if is_narrow else panel_width
        key_size = MEDIUM if rows.size.caps and not is_narrow else SMALL
        slow = control.searching and time.monotonic() - self._job_started > _PROGRESS_DELAY
        texts = {
            "title": panel.title(match),
            "head": rows.head(),
            "rows": rows.body(),
            "ending": self._ending() if match.is_over and not control.draft else Text(),
            "keys": panel.keys(control, panel_width - 1, key_size, has_color),
            "messages": panel.messages(control, self._progress if slow else None, self._lesson),
            "status": Text() if match.is_over else panel.status(match),
            "legend": Text() if match.is_over else panel.legend(match),
        }
        for name, text in texts.items():
            pane = self.query_one(f"#{name}", Pane)
            pane.update(text)
            pane.display = bool(text)
        lines = max(1, height - len(texts["head"].split(allow_blank=True)))
        self.query_one("#board").styles.width = board_width
        self.query_one("#rows-view").styles.max_height = lines
        self.query_one("#panel").styles.width = panel_width
        self.query_one(Footer).refresh()
        self.call_after_refresh(self._scroll_to_cursor, rows.size.height)

    def _ending(self) -> Text:
        headline, *lines = wording.outcome_lines(self.control.match)
        streak = self._lesson.result(self._streak) if self._streak else None
        lines += filter(None, (self._lesson.par, streak))
        prompt = _("Press Enter for a new game.")
        return Text.assemble(
            (headline, "bold"), *(f"\n{line}" for line in lines), "\n", (prompt, ACCENT)
        )

    def _streak_text(self, match: Match) -> str:
        """This reads the whole history, so it runs on the coach's thread."""
        group = Record.of(match).group
        return "".join(
            reports.streak_text(s) for s in self._journal.statistics() if s.group == group
        )

    def _draw_progress(self) -> None:
        """On a timer, show the grades that have arrived and the progress of a search."""
        if self.control.searching or any(future.done() for future in self._lesson.pending):
            self.redraw()

    def _scroll_to_cursor(self, row_height: int) -> None:
        draft, match = self.control.draft, self.control.match
        row = draft.row if draft and draft.row is not None else len(match.clues) - match.is_over
        view = self.query_one("#rows-view")
        for top in row - 1, row:  # The row before holds the latest response, so show it too.
            region = Region(0, max(top, 0) * row_height, 1, row_height)
            view.scroll_to_region(region, animate=False, immediate=True)
