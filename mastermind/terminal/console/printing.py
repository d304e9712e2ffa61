"""What the line console prints about a game."""

from __future__ import annotations

import textwrap
from concurrent.futures import wait

from ...support.i18n import _
from ...text.writing import format_response
from ..model import reports, sharing, wording
from ..model.coach import Coach
from ..model.journal import Journal
from ..model.lesson import Lesson
from ..model.match import Match, Mode
from ..model.outline import Outline, outline_of, scoring_of
from ..model.review import Review
from .prompts import can_write, has_input_waiting, say, say_table

_INDENT = " " * 5
_POLL_SECONDS = 0.1  # How long to wait for a grade before checking for typed input.


def introduction(match: Match, help_command: str) -> None:
    """Introduce a new game, or show where a resumed game stands."""
    rules, mode = match.settings.rules, match.mode
    say(f"{wording.match_name(match)} ({wording.board_text(rules)})")
    if not outline_of(rules).words:
        say(_("Colors: {colors}").format(colors=" ".join(wording.color_names(match.settings))))
    say(wording.modes()[mode][1])
    example = wording.code_text(wording.example_guess(rules), match.settings)
    if mode.hides_secret:
        say(_("Type a guess, such as {guess}.").format(guess=example))
    say(*scoring_of(rules).introduction(mode.takes_responses))
    if mode is Mode.ASSIST:
        response = format_response(rules.responses[len(rules.responses) // 3], rules)
        say(
            _("If you play another guess, type it too: {clue}").format(clue=f"{example}={response}")
        )
    say(_("Type {command} for the rules and the commands.").format(command=help_command), "")
    if match.clues:
        rows(match)
    say(*wording.revealed_lines(match))
    if match.crossed:
        notes(match)


def row(match: Match, index: int) -> None:
    guess, response = clue = match.clues[index]
    cells = [wording.code_text(guess, match.settings), wording.response_text(response, match.rules)]
    if scoring_of(match.rules).marks_slots:
        cells[0] = wording.marked_text(clue, match.settings)
    remaining = match.remaining_after(index + 1)
    if remaining and match.mode is not Mode.PUZZLE and not match.positions[index + 1].solved:
        cells.append(f"({wording.remaining_text(remaining)})")
    say(f"{index + 1:3}  " + "  ".join(cells))


def rows(match: Match) -> None:
    for index in range(len(match.clues)):
        row(match, index)
    if not match.clues:
        say(wording.remaining_text(match.remaining))


def notes(match: Match) -> None:
    """Print the colors, and which of them the player has crossed out."""
    names = wording.color_names(match.settings)
    left = [name for color, name in enumerate(names) if color not in match.crossed]
    line = _("Colors: {colors}").format(colors=" ".join(left))
    if crossed := " ".join(names[color] for color in sorted(match.crossed)):
        line += "  (" + _("crossed out: {colors}").format(colors=crossed) + ")"
    say(line)


def lesson(match: Match, coach: Coach, latest: Match) -> bool:
    """Wait for the coach's lesson on the last row, print it, and return True.

    `latest` is the game as it is now. If it goes on and the player has already typed the next line,
    just return False.
    """
    may_postpone = not latest.is_over
    while (current := Lesson.of(match, coach, latest)).pending:
        if wait(current.pending, _POLL_SECONDS).not_done and may_postpone and has_input_waiting():
            return False
    for line in current.lines:
        say(*(_INDENT + part for part in textwrap.wrap(line, 74)))
    return True


def outcome(match: Match) -> None:
    say(*wording.outcome_lines(match), *sharing.share_lines(match))
    if match.mode is Mode.DAILY:
        daily_result(match)


def daily_result(match: Match) -> None:
    lines = sharing.result_lines(match, not can_write(sharing.SIGNS + sharing.TILES))
    say("", _("Your result, to paste anywhere:"), "", *lines, "")


def review(match: Match, made: Review) -> None:
    say_table(reports.review_table(match, made))
    say("", *reports.review_summary(match, made), *reports.review_notes(match, made))


def statistics(journal: Journal, board: Outline | None = None) -> None:
    """Print the player's statistics for `board`, or for every board."""
    all_stats = [stats for stats in journal.statistics() if board in (None, stats.group.board)]
    for number, lines in enumerate(reports.statistics_sections(all_stats)):
        say(*[""] * bool(number), *lines)
    if notes := reports.statistics_notes(all_stats):
        say("", *notes)
