"""The moves, and how the front ends offer them."""

from enum import Enum

from ...support.i18n import N_


class Move(Enum):
    """What a player can do besides filling in the next row, in the order of the help pages.

    Attributes:
        command: The word to type in the console, which `argument` may follow.
        key: The key to press on the board.
        help: What the move does. Like `label`, it is English until it is passed to `_`.
        label: The text in the board's footer. Only the main moves have one.
    """

    HINT = "hint", "ctrl+t", N_("suggest a guess, and say why"), N_("Hint")
    REVEAL = "reveal", "ctrl+p", N_("show one peg of the secret")
    UNDO = "undo", "ctrl+z", N_("take back the last row"), N_("Undo")
    COPY = "copy ROW", "ctrl+u", N_("start the guess from an earlier row")
    HOLD = "hold SLOTS", "ctrl+l", N_("keep a peg from row to row, or let it go")
    CROSS = "cross COLORS", "ctrl+x", N_("cross out colors as a note, or bring them back")
    CORRECT = "correct ROW RESPONSE", "ctrl+e", N_("change an earlier row"), N_("Edit")
    CHECK = "secret CODE", "ctrl+k", N_("check the responses against the secret")
    RESIGN = "resign", "ctrl+g", N_("give up this game")
    REVIEW = "review", "ctrl+r", N_("after a game, see each guess's skill and luck"), N_("Review")
    REPLAY = "replay", "ctrl+a", N_("after a game, play the same secret again"), N_("Replay")

    def __init__(self, usage: str, key: str, help: str, label: str = "") -> None:
        self.command, _space, self.argument = usage.partition(" ")
        self.key, self.help, self.label = key, help, label
