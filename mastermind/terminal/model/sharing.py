"""Text for the player to share: the command that repeats a game, and a daily game's result."""

from __future__ import annotations

import shlex
from collections.abc import Iterable
from operator import attrgetter

from ...rules.rules import PRESETS, Rules
from ...support.escaping import printable
from ...support.i18n import _
from . import wording
from .match import Match, Mode, State
from .outline import has_tiles, outline_of, scoring_of
from .settings import usual_rows

SIGNS = "·○●"  # For the symbols 0, 1 and 2 of `Scoring.symbols`.
TILES = "⬛🟨🟩"  # The same in a word game.


def share_lines(match: Match) -> list[str]:
    """Return lines with the command that starts the same game, if a seed determines this game."""
    if match.mode is Mode.BREAK:
        command = ["play", *_board_flags(match.rules)]
        command += [] if match.rows == usual_rows(match.rules) else ["--rows", str(match.rows)]
    elif match.request:
        command = ["puzzle", *_board_flags(match.rules)]
        for name, value in match.request._asdict().items():
            command += [] if value is None else [f"--{name}", str(value)]
    else:
        return []
    text = shlex.join(["mastermind", *command, "--seed", str(match.seed)])
    return ["", _("To share this game:"), printable(text)]


def result_lines(match: Match, ascii_only: bool = False) -> list[str]:
    """Summarize a game by its responses alone, so that no color is given away."""
    score = len(match.clues) if match.state is State.BROKEN else "X"
    headline = " ".join(
        ["Mastermind", *[str(match.day)] * bool(match.day), f"{score}/{match.rows}"]
    )
    signs = ".-+" if ascii_only else TILES if has_tiles(match.rules) else SIGNS
    scoring, slots = scoring_of(match.rules), match.rules.slots
    rows = (scoring.symbols(response, slots) for _guess, response in match.clues)
    return [
        f"{headline} ({_('with help')})" if match.aided else headline,
        wording.board_text(match.rules),
        *("".join(signs[symbol] for symbol in row) for row in rows),
    ]


def _board_flags(rules: Rules) -> list[str]:
    """Return the flags for `rules`. Rules do not remember file names, so FILE stands for a list."""
    board = outline_of(rules)
    if board.words:
        flags = ["--words", "FILE"]
    else:
        flags = _shape_flags(rules) + (["--secrets", "FILE"] if board.secrets else [])
    if not board.has_usual_scoring:
        flags += ["--scoring", board.scoring]
    if not board.has_usual_guesses:
        flags += ["--guesses", board.guesses if isinstance(board.guesses, str) else "FILE"]
    return flags + ["--weighted"] * board.weighted + ["--hard"] * board.hard


def _shape_flags(rules: Rules) -> list[str]:
    """Return the flags for the slots, the colors and repeats, as a preset if one matches."""
    shape = attrgetter("slots", "colors", "repeats")
    for name, preset in PRESETS.items():
        if shape(rules) == shape(preset):
            return ["--preset", name]
    count = [len(rules.colors)]
    colors: Iterable[object] = count if wording.has_default_colors(rules) else rules.colors
    repeats = "--repeats" if rules.repeats else "--no-repeats"
    return ["--slots", str(rules.slots), "--colors", ",".join(map(str, colors)), repeats]
