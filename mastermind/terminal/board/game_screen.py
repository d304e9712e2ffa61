"""The game's screen: it places what is drawn, passes input to the controller and runs jobs."""

from __future__ import annotations

import time
from collections.abc import Callable
from concurrent.futures import CancelledError
from dataclasses import dataclass
from functools import partial
from typing import ClassVar, TypeVar

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Container, Vertical
from textual.geometry import Region
from textual.message import Message
from textual.screen import Screen
from textual.worker import Worker, get_current_worker

from ...support.i18n import _
from ...support.progress import reporting_to
from ..model import sharing
from ..model.journal import Journal
from ..model.lesson import Lesson
from ..model.match import Match, Mode, Move
from ..model.moves import MOVES
from ..model.review import Review
from . import drawing
from .control import Controller, Step
from .dialogs import review_page
from .draft import Draft
from .rows import Rows
from .widgets import Pane, Scroller

T = TypeVar("T")
PAUSE = 0.6  # Seconds for which the computer's own guess is shown before it is scored.
_PROGRESS_DELAY = 0.15  # Seconds that a search runs before "Thinking" is shown.
_EDITS: dict[str, Callable[[Draft], None]] = {
    "left": lambda draft: draft.go_to(draft.cursor - 1),
    "right": lambda draft: draft.go_to(draft.cursor + 1),
    "shift+tab": lambda draft: draft.go_to(draft.cursor - 1),
    "tab": lambda draft: draft.go_to(draft.cursor + 1),
    "home": lambda draft: draft.go_to(0),
    "end": lambda draft: draft.go_to(draft.editable.stop - 1),
    "up": lambda draft: draft.cycle(1),
    "down": lambda draft: draft.cycle(-1),
    "backspace": Draft.erase,
    "delete": Draft.erase,
}
_PANEL = ("status", "palette", "keypad", "message", "legend")
_MOVE_KEYS = {f"ctrl+{entry.key}": move for move, entry in MOVES.items()}


@dataclass
class JobEnded(Message):
    """Carries a job's outcome from its thread to the screen."""

    worker: Worker[None]
    outcome: Step | Exception


class BoardScreen(Screen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+n", "app.menu"),
        Binding("ctrl+s", "app.settings"),
        Binding("f1,question_mark", "app.help"),
        Binding("f2", "app.statistics"),
        Binding("ctrl+y", "copy_result"),
        Binding("pageup", "page(-1)"),
        Binding("pagedown", "page(1)"),
    ]

    def __init__(self, match: Match, journal: Journal) -> None:
        super().__init__()
        self.control = Controller(match, self)
        self.coach = journal.coach
        self.daily: Match | None = None  # The finished daily game, whose result is printed on exit.
        self._journal = journal
        self._lesson = Lesson()
        self._job: Worker[None] | None = None
        self._job_started = 0.0
        self._progress = 0.0
        self._redraw_is_due = False

    @property
    def is_busy(self) -> bool:
        """Whether the picture is about to change without input. Tests and tools wait for this."""
        return self._job is not None or self._redraw_is_due or bool(self._lesson.pending)

    def compose(self) -> ComposeResult:
        yield Pane(id="title")
        with Container(id="table"):
            with Vertical(id="board"):
                with Scroller(id="secret-view"):
                    yield Pane(id="secret")
                with Scroller(id="rows-view"):
                    yield Pane(id="rows")
            with Vertical(id="side"):
                yield Pane(id="status")
                with Scroller(id="palette-view"):
                    yield Pane(id="palette")
                yield Pane(id="keypad")
                with Scroller(id="message-view"):
                    yield Pane(id="message")
                yield Pane(id="legend")
        yield Pane(id="commands")

    def on_mount(self) -> None:
        self.set_interval(0.1, self._draw_progress)
        secret = self.query_one("#secret-view")
        self.watch(self.query_one("#rows-view"), "scroll_x", partial(setattr, secret, "scroll_x"))
        self._draw()

    def on_resize(self) -> None:
        self.redraw()

    def start(self, match: Match) -> None:
        self.control.start(match)
        self.redraw()

    # Input

    def on_key(self, event: events.Key) -> None:
        if event.key in _EDITS:
            self._edit(_EDITS[event.key])
        elif event.key in _MOVE_KEYS:
            self.action_move(_MOVE_KEYS[event.key].name)
        elif event.key == "enter":
            self.action_submit()
        elif event.key == "escape":
            self.action_cancel()
        elif event.is_printable and event.character and event.character != "?":
            self._edit(partial(Draft.type, character=event.character))

    def on_paste(self, event: events.Paste) -> None:
        self.handle(partial(self.control.paste, event.text))

    def action_color(self, index: int) -> None:
        self._edit(lambda draft: draft.put_color(index) if draft.takes_code else None)

    def action_count(self, field: int, count: int) -> None:
        self._edit(lambda draft: draft.put(field, count) if draft.takes_response else None)

    def action_mark(self, mark: int) -> None:
        self._edit(lambda draft: draft.put_mark(mark) if draft.takes_response else None)

    def action_field(self, field: int) -> None:
        self._edit(lambda draft: draft.go_to(field))

    def action_cycle(self, step: int) -> None:
        self._edit(lambda draft: draft.cycle(step))

    def action_erase(self) -> None:
        self._edit(Draft.erase)

    def action_submit(self) -> None:
        self.handle(self.control.submit)

    def action_cancel(self) -> None:
        self.handle(self.control.cancel, urgent=True)

    def action_row(self, row: int) -> None:
        self.handle(partial(self.control.pick_row, row), urgent=True)

    def action_move(self, name: str) -> None:
        self.handle(partial(self.control.perform, Move[name]), urgent=True)

    def action_copy_result(self) -> None:
        match = self.control.match
        if match.mode is Mode.DAILY and match.is_over:
            self.app.copy_to_clipboard("\n".join(sharing.daily_result(match)) + "\n")
            self.notify(_("Copied, if the terminal allows it. It is also printed when you quit."))

    def action_page(self, direction: int) -> None:
        for view in self.query("#rows-view, #message-view"):
            view.scroll_relative(y=direction * max(1, view.size.height - 2), animate=False)

    def handle(self, step: Step, *, urgent: bool = False) -> None:
        self.control.handle(step, urgent=urgent)
        self.redraw()

    def _edit(self, change: Callable[[Draft], None]) -> None:
        self.handle(partial(self.control.edit, change))

    # The methods of `control.Host`

    def follow(self, match: Match) -> None:
        self._journal.follow(match)
        if match.mode is Mode.DAILY and match.is_over and not (self.daily and match.aided):
            self.daily = match

    def run_job(self, job: Callable[[], T], done: Callable[[T], None]) -> None:
        def work() -> None:
            worker = get_current_worker()

            def report(finished: int, total: int) -> None:
                if worker.is_cancelled:
                    raise CancelledError  # Stops the native search.
                self._progress = finished / total if total else 0.0

            try:
                with reporting_to(report):
                    self.post_message(JobEnded(worker, partial(done, job())))
            except (CancelledError, ValueError, MemoryError) as error:
                self.post_message(JobEnded(worker, error))

        self._job_started, self._progress = time.monotonic(), 0.0
        self._job = self.run_worker(work, thread=True, exclusive=True)

    def cancel_job(self) -> None:
        if self._job is not None:
            self._job.cancel()
            self._job = None

    def on_job_ended(self, event: JobEnded) -> None:
        if event.worker is self._job:
            self._job = None
            self.control.job_ended(event.outcome)
            self.redraw()

    def after_pause(self, step: Step) -> None:
        self.set_timer(PAUSE, partial(self.handle, step))

    def show_review(self, match: Match, review: Review) -> None:
        self.app.push_screen(review_page(match, review))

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
        control, match, width = self.control, self.control.match, self.app.size.width
        self._lesson = Lesson.of(match, self.coach)
        beside_panel = width - 2 - drawing.PANEL_WIDTH
        narrow = Rows(control, beside_panel).width > beside_panel
        self.set_class(narrow, "narrow")  # The panel then goes under the rows.
        rows = Rows(control, width - 2 if narrow else beside_panel, self._lesson.losses)
        side = (width if narrow else drawing.PANEL_WIDTH) - 3
        texts = {
            "title": drawing.title(match, width - 2),
            "secret": rows.secret(),
            "rows": rows.guesses(),
            "status": drawing.status(match, side),
            "palette": drawing.palette(control, side),
            "keypad": drawing.keypad(control, side),
            "legend": drawing.legend(match, side),
            "message": self._message(),
            "commands": drawing.command_bar(match, width - 2),
        }
        for name, text in texts.items():
            self.query_one(f"#{name}", Pane).update(text)
        heights = {name: len(text.split(allow_blank=True)) for name, text in texts.items()}
        heights["message"] = len(texts["message"].wrap(self.app.console, max(side, 1)))
        room = self.app.size.height - heights["title"] - heights["commands"]
        # When space is short, hide the legend and shrink the margins of the secret's row.
        crowded = sum(heights[name] + 1 for name in _PANEL) >= room
        self.query_one("#legend").display = not (narrow or crowded or match.mode.takes_responses)
        self.query_one("#secret-view").styles.height = 3 if room - heights["rows"] > 2 else 2
        self.call_after_refresh(self._scroll_to_cursor, rows)

    def _draw_progress(self) -> None:
        """On a timer, show the grades that have arrived and the progress of a search."""
        if any(future.done() for future in self._lesson.pending):
            self.redraw()
        elif self.control.searching:
            self.query_one("#message", Pane).update(self._message())

    def _message(self) -> Text:
        slow = self.control.searching and time.monotonic() - self._job_started > _PROGRESS_DELAY
        lesson = [] if self.control.match.is_over else self._lesson.lines
        return drawing.message(self.control, self._progress if slow else None, lesson)

    def _scroll_to_cursor(self, rows: Rows) -> None:
        draft, match = self.control.draft, self.control.match
        row = min(len(match.clues), match.rows - 1)
        if draft and draft.row is not None:
            row = draft.row
        column = rows.column(draft.cursor) if draft else 0
        # Keep the previous row in view too, since it holds the latest response.
        top = max(0, row - 1) * rows.row_height
        region = Region(max(0, column - 8), top, 14, row * rows.row_height - top + 2)
        self.query_one("#rows-view").scroll_to_region(region, animate=False, immediate=True)
