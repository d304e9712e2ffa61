"""The table of moves: what each is called, what it does to a match, and what is said afterwards.

A front end collects a move's argument in its own manner, calls `perform`, and shows the result.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NamedTuple

from ...support.i18n import N_, _
from . import wording
from .match import Match, Move


class MoveEntry(NamedTuple):
    """How the front ends offer a move. `label` and `help` are English until passed to `_`."""

    command: str  # The word to type in the console.
    key: str  # The letter to press with Ctrl on the board.
    label: str  # The text in the board's footer. Only the main moves have one.
    help: str


class MoveResult(NamedTuple):
    match: Match
    lines: list[str]  # What to tell the player.


# In the order of the help pages.
MOVES = {
    Move.HINT: MoveEntry("hint", "t", N_("Hint"), N_("suggest a guess, and say why")),
    Move.REVEAL: MoveEntry("reveal", "p", "", N_("show one peg of the secret")),
    Move.UNDO: MoveEntry("undo", "z", N_("Undo"), N_("take back the last row")),
    Move.COPY: MoveEntry("copy", "u", "", N_("start the guess from an earlier row")),
    Move.HOLD: MoveEntry("hold", "l", "", N_("keep a peg from row to row, or let it go")),
    Move.CROSS: MoveEntry("cross", "x", "", N_("cross out colors as a note, or bring them back")),
    Move.CORRECT: MoveEntry("correct", "e", N_("Edit"), N_("change an earlier row")),
    Move.CHECK: MoveEntry("secret", "k", "", N_("check the responses against the secret")),
    Move.RESIGN: MoveEntry("resign", "g", "", N_("give up this game")),
    Move.REVIEW: MoveEntry(
        "review", "r", N_("Review"), N_("after a game, see each guess's skill and luck")
    ),
    Move.REPLAY: MoveEntry(
        "replay", "a", N_("Replay"), N_("after a game, play the same secret again")
    ),
}

# The moves that change the match. COPY only fills in the front end's next guess, and REVIEW is
# `review.review`.
_CHANGES: dict[Move, Callable[..., Match]] = {
    Move.HINT: Match.hinted,
    Move.REVEAL: Match.reveal,
    Move.UNDO: Match.undo,
    Move.HOLD: Match.hold,
    Move.CROSS: Match.cross,
    Move.CORRECT: Match.correct,
    Move.CHECK: Match.rescored,
    Move.RESIGN: Match.resign,
    Move.REPLAY: Match.replay,
}
_MESSAGES: dict[Move, Callable[[Match], list[str]]] = {
    Move.HINT: wording.advice_lines,
    Move.REVEAL: lambda match: [wording.revealed_text(match, match.revealed)],
    Move.REPLAY: lambda match: [_("The secret is the same as before.")],
}


def perform(match: Match, move: Move, *arguments: Any) -> MoveResult:
    """Make a move that changes the match, or raise a ValueError if it is not allowed.

    HOLD takes a set of slots, CROSS a set of color numbers, CORRECT a dict from rows to their new
    clues, and CHECK the secret by which to correct the responses. The others take no argument.
    """
    changed = _CHANGES[move](match, *arguments)
    return MoveResult(changed, _MESSAGES[move](changed) if move in _MESSAGES else [])
