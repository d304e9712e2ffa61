"""What the board does with the player's input. This module does not draw or import Textual."""

from __future__ import annotations

import math
import time
from collections.abc import Callable
from functools import partial
from typing import Protocol, TypeVar

from ...rules.code import Code
from ...support.i18n import _
from ...text.codes import parse_code
from ..model import sharing, wording
from ..model.match import Match, Mode, State, checked_secret
from ..model.moves import Move
from ..model.outline import has_tiles, outline_of, scoring_of
from ..model.review import Review, review
from ..model.settings import Settings
from .draft import Draft

T = TypeVar("T")
Step = Callable[[], None]
_HABIT_SECONDS = 1.0  # So soon after a row has submitted itself, Enter is meant for that row.


class Host(Protocol):
    """What the controller needs from the screen. Tests supply their own."""

    def follow(self, match: Match) -> None:
        """Receive each new state of the game."""

    def run_job(self, job: Callable[[], T], done: Callable[[T], None]) -> None:
        """Cancel any running job, and run `job` on another thread.

        Afterwards, call `Controller.job_ended` with the error, or with a step that passes the
        result to `done`.
        """

    def cancel_job(self) -> None: ...
    def after_pause(self, step: Step) -> None: ...
    def show_review(self, review: Review) -> None: ...
    def play_again(self) -> None: ...
    def ring(self) -> None: ...


class Controller:
    """Holds a match, the row being filled in, and the message beside the board.

    Slow work runs as a job on another thread. A move (`_move`) changes the rows, so all input is
    queued until it ends. A search (`_search`) finds a guess or a review, and can be interrupted.
    Input that needs the computer's guess is queued too, so that a quick typist loses no keys.
    """

    def __init__(self, match: Match, host: Host) -> None:
        self.match = match
        self.draft: Draft | None = None
        self.message: list[str] = []
        self.error = ""
        self.checked: Code | None = None  # The secret that the responses were checked against.
        self.is_crossing = False  # Whether keys and clicks cross out colors.
        self.searching = False
        self._moving = False
        self._habit_until = 0.0
        self._copied_row = 0
        self._crossed_word = ""
        self._host = host
        self._waiting: list[Step] = []

    @property
    def prompt(self) -> str:
        """What the player is to do next."""
        match, draft = self.match, self.draft
        if self.is_crossing:
            return _("Type or click colors to cross them out or bring them back, then press Enter.")
        if draft is None:
            return "" if self.checked is None else _("Press Enter to correct them and go on.")
        if draft.row is None and match.mode.hides_secret:
            return _("Let your friend type the secret, and press Enter.")
        if draft.row is None:
            return _("Type the secret, and press Enter.")
        if draft.is_responding:
            return scoring_of(match.rules).instruction()
        if draft.takes_response:
            return _("Press Enter if you played this guess, or type the one that you played.")
        if outline_of(match.rules).words:
            return _("Type a word, and press Enter.")
        return _("Type or click the colors of a guess, and press Enter.")

    def start(self, match: Match) -> None:
        self._waiting.clear()
        self._show(match)

    def prepare(self, job: Callable[[], Match]) -> None:
        """Start a game that takes time to make."""
        self._move(job)
        self.searching = True

    def handle(self, step: Step, *, urgent: bool = False) -> None:
        """Carry out one input, or queue it until the job ends. An urgent input skips a search."""
        if self._moving or (self._awaits_guess and not urgent):
            self._waiting.append(partial(self.handle, step, urgent=urgent))
            return
        self.error = ""
        try:
            step()
        except ValueError as error:
            self._refuse(error)

    def job_ended(self, outcome: Step | Exception) -> None:
        """Apply a job's result or show its error, and then handle the queued input."""
        self._moving = self.searching = False
        if isinstance(outcome, Exception):
            self._refuse(str(outcome) or _("out of memory; try a smaller board"))
        else:
            outcome()
        waiting, self._waiting = self._waiting, []
        for step in waiting:
            step()

    def edit(self, name: str, *arguments: int | str) -> None:
        """Call a method of the draft. While colors are being crossed out, take only a color."""
        if not (draft := self.draft):
            return
        if self.is_crossing:
            if name in ("put", "type"):
                self._cross(draft, *arguments)
            return
        was_complete, self._habit_until = draft.is_complete, 0
        getattr(draft, name)(*arguments)
        if self.match.settings.auto_submit and draft.is_complete and not was_complete:
            self.submit()
            self._habit_until = time.monotonic() + _HABIT_SECONDS

    def paste(self, text: str) -> None:
        if self.draft and self.draft.is_responding:
            self.draft.say(text)
        elif self.draft:
            self.draft.fill(parse_code(text, self.match.typing_rules))
            self.draft.go_to(self.match.rules.slots)

    def submit(self, pressed_at: float = math.inf) -> None:
        """Handle Enter, which confirms whatever the player is entering."""
        match, draft = self.match, self.draft
        if pressed_at < self._habit_until:
            self._habit_until = 0
        elif self.is_crossing:
            self.is_crossing = False
        elif draft is None:
            if self.checked is not None:
                self._move(partial(match.rescored, self.checked))
            elif match.is_over:
                self._host.play_again()
        elif draft.row is None and match.state is State.NEEDS_SECRET:
            self._show(match.with_secret(draft.code()))
        elif draft.row is None:
            self._check(checked_secret(draft.code(), match.rules))
        elif draft.takes_response and not draft.said:
            draft.code()
            draft.go_to(match.rules.slots)
        elif draft.row < len(match.clues):
            self._move(partial(match.correct, {draft.row: (draft.code(), draft.response())}))
        else:
            response = draft.response() if draft.takes_response else None
            self._move(partial(match.play, draft.code(), response))

    def cancel(self) -> None:
        """Handle Esc: stop a hint or a review, leave an earlier row, or clear the current row."""
        if self.is_crossing:
            self.is_crossing = False
        elif self.draft and self.match.allows(Move.HOLD):
            self._set_match(self.match)
            self.draft.clear()
        elif not self._awaits_guess:
            self._show(self.match, quietly=True)

    def perform(self, move: Move) -> None:
        """Make a move or, if it needs an argument, start to collect that."""
        match, draft = self.match, self.draft
        match.require(move)
        self.is_crossing = move is Move.CROSS and not self.is_crossing
        if move is Move.HINT:
            self._search(match.hinted, self._show_hint)
        elif move is Move.REVEAL:
            self._set_match(match.reveal())
            self.message = wording.revealed_lines(self.match)[-1:]
        elif move is Move.UNDO:
            self._move(match.undo)
        elif move is Move.REVIEW:
            self._search(partial(review, match), self._host.show_review)
        elif move is Move.COPY:
            self.pick_row((self._copied_row - 1) % len(match.clues))
        elif move is Move.HOLD and draft:
            self._set_match(match.hold({min(draft.cursor, match.rules.slots - 1)}))
            draft.hold(self.match.held)
        elif move is Move.CORRECT:
            self.pick_row(self._next_to_correct())
        elif move is Move.CHECK:
            self._switch_draft(None, [])
        elif move is Move.CROSS:
            self._crossed_word = ""
        elif move is Move.RESIGN:
            self._show(match.resign())
        elif move is Move.REPLAY:
            self._show(match.replay(), notes=[_("The secret is the same as before.")])

    def pick_row(self, row: int) -> None:
        """Copy an earlier row or, where the player gives the responses, open it for correction."""
        match = self.match
        if row >= len(match.clues):
            return  # The click was queued behind a move that removed the row.
        if match.allows(Move.CORRECT):
            advice = _contradiction(match)[1:] if match.state is State.CONTRADICTION else []
            self._switch_draft(row, [_("Correct row {row}.").format(row=row + 1), *advice])
        if self.draft and match.state is not State.NEEDS_SECRET:
            self._copied_row = row
            self.draft.fill(match.clues[row][0])
            self.draft.go_to(match.rules.slots * self.draft.takes_response)

    def apply(self, settings: Settings) -> None:
        """Continue with other settings, but keep the board and a half-typed row."""
        match, draft = self.match, self.draft
        if settings.rules != match.settings.rules:
            settings = settings.updated(rules=match.settings.rules, rows=match.rows)
        self._show(match.with_settings(settings), quietly=True)
        if draft and self.draft and draft.row == self.draft.row:
            self.draft, draft.match = draft, self.match

    @property
    def _awaits_guess(self) -> bool:
        return self.searching and self.match.needs_advice

    def _refuse(self, error: object) -> None:
        self.error = wording.sentence(error)
        self._host.ring()

    def _move(self, job: Callable[[], Match]) -> None:
        """Change the rows in a job, since counting the possibilities again can be slow."""
        self._moving, self.searching = True, False
        self._host.run_job(job, self._show)

    def _search(self, job: Callable[[], T], done: Callable[[T], None]) -> None:
        self.searching = True
        self._host.run_job(job, done)

    def _set_match(self, match: Match) -> None:
        """Stop any job and replace the match, but keep the row being filled in."""
        self._host.cancel_job()
        self._moving = self.searching = False
        self.match = match
        self._host.follow(match)

    def _switch_draft(self, row: int | None, message: list[str]) -> None:
        """Stop any job, drop the queued input, and edit another row than the next."""
        self._set_match(self.match)
        self._waiting.clear()
        self.draft, self.checked, self.message = Draft(self.match, row), None, message

    def _cross(self, draft: Draft, key: int | str) -> None:
        """Toggle a clicked color, or those of a word, which is read again at each key."""
        if isinstance(key, int):
            colors, self._crossed_word = [key], ""
        else:
            word = self._crossed_word if draft.read(self._crossed_word + key) else ""
            colors, self._crossed_word = draft.read(word) + draft.read(word + key), word + key
        for color in colors:
            self._set_match(self.match.cross({color}))

    def _next_to_correct(self) -> int:
        """Cycle through the rows played: the suspects first, then the others, latest first."""
        suspects = self.match.suspects or {}
        rows = sorted(range(len(self.match.clues)), key=lambda row: (row not in suspects, -row))
        if self.draft is None or self.draft.row is None or self.draft.row not in rows:
            return rows[0]
        return rows[(rows.index(self.draft.row) + 1) % len(rows)]

    def _check(self, secret: Code) -> None:
        """Show the responses that `secret` would not give. Enter then corrects them."""
        lines = wording.mistake_lines(self.match, secret)
        if self.match.mistakes(secret):
            self.draft, self.checked, self.message = None, secret, lines
        else:
            self._show(self.match, quietly=True, notes=lines)

    def _show_hint(self, match: Match) -> None:
        self._set_match(match)
        self.message = wording.advice_lines(match)
        if self.draft and match.advice:
            self.draft.fill(match.advice.guess, is_offer=True)

    def _show(self, match: Match, quietly: bool = False, notes: list[str] | None = None) -> None:
        """Put `match` on the board, and set up the draft or the job that it is waiting for.

        `notes` go before the usual message. `quietly` keeps the bell from ringing at a game's end.
        """
        self._set_match(match)
        self.draft = self.checked = None
        self.error, self._copied_row, self.is_crossing = "", 0, False
        self.message = [*(notes or []), *_message(match)]
        if match.state is State.NEEDS_SECRET:
            self.draft = Draft(match, None)
        elif match.state is not State.PLAYING:
            if not quietly:
                self._host.ring()
        elif match.mode.hides_secret:
            self.draft = Draft(match, len(match.clues))
            self.draft.hold(match.held)
        elif match.advice is None:
            self._search(match.advised, partial(self._show, notes=notes))
        elif match.mode is Mode.WATCH:
            self._host.after_pause(partial(self._play_own_guess, match))
        else:
            self.draft = Draft(match, len(match.clues))
            self.draft.fill(match.advice.guess, is_offer=True)

    def _play_own_guess(self, match: Match) -> None:
        if self.match is match and match.advice is not None:
            self._move(partial(match.play, match.advice.guess))


def _message(match: Match) -> list[str]:
    """Return the panel's message for the state that `match` is in."""
    if match.is_over:
        has_result = match.day or (has_tiles(match.rules) and match.mode.is_guessing_game)
        return sharing.result_lines(match) if has_result else sharing.share_lines(match)[1:]
    if match.state is State.CONTRADICTION:
        advice = _("Click a row or press ^E to correct it, or ^K to give the secret.")
        return [*_contradiction(match), advice]
    if match.wrong_answers:
        return wording.wrong_answer_lines(match)
    if match.advice and not match.mode.hides_secret:
        return wording.advice_lines(match)
    is_special = match.mode in (Mode.DAILY, Mode.ADVERSARY, Mode.PUZZLE)
    return [wording.modes()[match.mode][1]] if is_special and not match.last_guess else []


def _contradiction(match: Match) -> list[str]:
    return wording.contradiction_lines(match.suspects, match.unlisted, match.settings, brief=True)
