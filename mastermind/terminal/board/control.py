"""What the board does with the player's input. This module does not draw or import Textual."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable
from functools import partial
from typing import Protocol, TypeVar

from ...rules.code import Code
from ...support.i18n import _
from ...text.codes import parse_code
from ...text.responses import parse_response
from ..model import moves, sharing, wording
from ..model.match import Match, Mode, Move, State, checked_secret
from ..model.outline import is_standard, outline_of, scoring_of
from ..model.review import Review, review
from ..model.settings import Settings
from .draft import Draft

T = TypeVar("T")
Step = Callable[[], None]
_MOST_WAITING = 200  # Input beyond this many queued steps is dropped.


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
    def show_review(self, match: Match, review: Review) -> None: ...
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
        # Receives the input while the player crosses out colors.
        self.crossing: Draft | None = None
        self.searching = False
        self._moving = False
        self._copied_row = 0
        self._host = host
        self._waiting: deque[Step] = deque()

    @property
    def is_off_next_row(self) -> bool:
        """Whether the player is correcting an earlier row, or checking the secret."""
        if self.draft is None or self.match.state is State.NEEDS_SECRET:
            return self.checked is not None
        return self.draft.row != len(self.match.clues)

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
            if len(self._waiting) < _MOST_WAITING:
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
        waiting, self._waiting = self._waiting, deque()
        for step in waiting:
            step()

    def edit(self, change: Callable[[Draft], None]) -> None:
        """Apply `change` to the draft or, while colors are being crossed out, to that choice."""
        if self.crossing:
            change(self.crossing)
            if self.crossing.just_completed and (color := self.crossing.values[0]) is not None:
                self._set_match(moves.perform(self.match, Move.CROSS, {color}).match)
                self.crossing = Draft.of_one_color(self.match.settings)
            return
        if self.draft is None:
            return
        self.draft.just_completed = False
        change(self.draft)
        if self.draft.just_completed and self.match.settings.auto_submit:
            self.submit()

    def paste(self, text: str) -> None:
        rules, draft = self.match.rules, self.draft
        if draft and draft.takes_code:
            draft.fill(code=parse_code(text, rules))
            draft.go_to(rules.slots)
        elif draft:
            draft.fill(response=parse_response(text, rules))

    def submit(self) -> None:
        """Handle Enter, which confirms whatever the player is entering."""
        match, draft = self.match, self.draft
        if self.crossing:
            self.crossing = None
        elif draft is None:
            if self.checked is not None:
                self._change_rows(Move.CHECK, self.checked)
            elif match.allows(Move.REVIEW):
                self.perform(Move.REVIEW)
        elif draft.row is None and match.state is State.NEEDS_SECRET:
            self._show(match.with_secret(draft.code()))
        elif draft.row is None:
            self._check(checked_secret(draft.code(), match.rules))
        elif draft.row < len(match.clues):
            self._change_rows(Move.CORRECT, {draft.row: (draft.code(), draft.response())})
        else:
            response = draft.response() if draft.takes_response else None
            self._move(partial(match.play, draft.code(), response))

    def cancel(self) -> None:
        """Handle Esc: stop a hint or a review, leave an earlier row, or clear the current row."""
        if self.crossing:
            self.crossing = None
        elif not self._awaits_guess:
            draft = self.draft
            self._show(self.match, quietly=True)
            if draft and self.draft and draft.held:
                self.draft.keep_held(draft)

    def perform(self, move: Move) -> None:
        """Make a move or, if it needs an argument, start to collect that."""
        match = self.match
        match.require(move)
        was_crossing, self.crossing = self.crossing, None
        make_move = partial(moves.perform, match, move)
        if move is Move.HINT:
            self._search(make_move, self._show_hint)
        elif move is Move.REVEAL:
            self._show_beside_draft(make_move())
        elif move is Move.UNDO:
            self._change_rows(move)
        elif move is Move.REVIEW:
            job = partial(review, match)
            self._search(job, partial(self._host.show_review, match))
        elif move is Move.COPY:
            self._copy((self._copied_row - 1) % len(match.clues))
        elif move is Move.HOLD:
            self._hold()
        elif move is Move.CROSS:
            self.crossing = None if was_crossing else Draft.of_one_color(match.settings)
        elif move is Move.CORRECT:
            self.pick_row(self._next_to_correct())
        elif move is Move.CHECK:
            self._switch_draft(Draft(match.settings, None, code=True, response=False))
            self.message = [_("Enter the secret, to see which response was wrong.")]
        else:
            changed, lines = make_move()
            self._show(changed, notes=lines)

    def pick_row(self, row: int) -> None:
        """Copy an earlier row or, where the player gives the responses, open it for correction."""
        if row >= len(self.match.clues):
            return  # The click was queued behind a move that removed the row.
        if self.match.allows(Move.COPY):
            self._copy(row)
        if not self.match.allows(Move.CORRECT):
            return
        draft = Draft(self.match.settings, row, code=self.match.mode is Mode.ASSIST, response=True)
        draft.fill(*self.match.clues[row])
        self._switch_draft(draft)
        self.message = [_("Correct row {row}.").format(row=row + 1)]
        if self.match.state is State.CONTRADICTION:
            self.message += _contradiction(self.match)[1:]

    def apply(self, settings: Settings) -> None:
        """Continue with other settings for the same rules, keeping a half-typed guess."""
        draft = self.draft
        self._show(self.match.with_settings(settings), quietly=True)
        if draft and self.draft and self.match.mode.hides_secret:
            self.draft.values, self.draft.cursor = draft.values, draft.cursor

    @property
    def _awaits_guess(self) -> bool:
        return self.searching and self.match.needs_advice

    def _refuse(self, error: object) -> None:
        self.error = wording.sentence(error)
        self._host.ring()

    def _stop(self) -> None:
        self._host.cancel_job()
        self._moving = self.searching = False

    def _move(self, job: Callable[[], Match]) -> None:
        self._moving, self.searching = True, False
        self._host.run_job(job, self._show)

    def _change_rows(self, move: Move, *arguments: object) -> None:
        """Make a move as a job, since counting the possibilities again can be slow."""
        match = self.match
        self._move(lambda: moves.perform(match, move, *arguments).match)

    def _search(self, job: Callable[[], T], done: Callable[[T], None]) -> None:
        self.searching = True
        self._host.run_job(job, done)

    def _set_match(self, match: Match) -> None:
        """Stop any job and replace the match, but keep the row being filled in."""
        self._stop()
        self.match = match
        self._host.follow(match)

    def _copy(self, row: int) -> None:
        assert self.draft is not None
        self._copied_row = row
        self.draft.fill(self.match.clues[row][0])
        self.draft.go_past_held(0)

    def _hold(self) -> None:
        assert self.draft is not None
        slot = min(self.draft.cursor, self.match.rules.slots - 1)
        self._set_match(moves.perform(self.match, Move.HOLD, {slot}).match)
        self.draft.hold(self.match.held, self.match.last_guess)

    def _switch_draft(self, draft: Draft) -> None:
        """Stop any job, drop the queued input, and edit `draft` instead of the next row."""
        self._stop()
        self._waiting.clear()
        self.draft, self.checked = draft, None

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

    def _show_beside_draft(self, result: moves.MoveResult) -> None:
        self._set_match(result.match)
        self.message = result.lines

    def _show_hint(self, result: moves.MoveResult) -> None:
        assert result.match.advice is not None and self.draft is not None
        self._show_beside_draft(result)
        self.draft.fill(result.match.advice.guess)
        self.draft.go_to(0)

    def _show(self, match: Match, quietly: bool = False, notes: list[str] | None = None) -> None:
        """Put `match` on the board, and set up the draft or the job that it is waiting for.

        `notes` go before the usual message. `quietly` keeps the bell from ringing at a game's end.
        """
        self._set_match(match)
        self.draft = self.checked = self.crossing = None
        self.error, self._copied_row = "", 0
        self.message = [*(notes or []), *_message(match)]
        settings, mode, row = match.settings, match.mode, len(match.clues)
        if match.state is State.NEEDS_SECRET:
            self.draft = Draft(settings, None, code=True, response=False)
        elif match.state is not State.PLAYING:
            if not quietly:
                self._host.ring()
        elif mode.hides_secret:
            self.draft = Draft(settings, row, code=True, response=False)
            self.draft.hold(match.held, match.last_guess)
        elif match.advice is None:
            self._search(match.advised, partial(self._show, notes=notes))
        elif mode is Mode.WATCH:
            self._host.after_pause(partial(self._play_own_guess, match))
        else:
            self.draft = Draft(settings, row, code=mode is Mode.ASSIST, response=True)
            self.draft.fill(match.advice.guess)

    def _play_own_guess(self, match: Match) -> None:
        if self.match is match and match.advice is not None:
            self._move(partial(match.play, match.advice.guess))


def _message(match: Match) -> list[str]:
    """Return the side panel's message for the state that `match` is in."""
    if match.is_over:
        result = ["", *sharing.daily_result(match)] if match.mode is Mode.DAILY else []
        return [*wording.outcome_lines(match), *sharing.share_lines(match), *result]
    if match.state is State.NEEDS_SECRET:
        hidden = match.mode.hides_secret
        return [_("Let your friend enter the secret.") if hidden else _("Enter your secret.")]
    if match.state is State.CONTRADICTION:
        advice = _("Click a row or press ^E to correct it, or ^K to give the secret.")
        return [*_contradiction(match), advice]
    if match.wrong_answers:
        return wording.wrong_answer_lines(match)
    if match.mode.hides_secret:
        return [] if match.last_guess else _welcome(match)
    if match.advice is None:
        return []
    lines = wording.advice_lines(match)
    if match.mode is Mode.SOLVE and not match.clues:
        lines.insert(0, _("Think of a secret code."))
    if match.mode.takes_responses and not match.clues:
        lines.append(scoring_of(match.rules).instruction())
    if match.mode is Mode.ASSIST:
        lines.append(_("You may play another guess."))
    return lines


def _welcome(match: Match) -> list[str]:
    words = outline_of(match.rules).words
    lines = [wording.mode_help(match.mode)]
    if match.mode is not Mode.PUZZLE:
        lines.append(_("Type a word.") if words else _("Type or click the colors of a guess."))
    if not is_standard(match.rules):
        lines.append(wording.sentence(wording.board_text(match.rules)))
    return list(filter(None, lines))


def _contradiction(match: Match) -> list[str]:
    return wording.contradiction_lines(match.suspects, match.unlisted, match.settings, brief=True)
