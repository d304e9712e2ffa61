"""The games behind the environments: their boards, secrets, actions, masks and pictures."""

from __future__ import annotations

from colorsys import hsv_to_rgb
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .. import _core
from ..rules.codec import Codec
from ..rules.rules import Rules, codec_of
from ..solver.position import before_any_clue
from ..support.caching import cached_property
from ..support.escaping import printable
from ..text.writing import format_code

Array = NDArray[Any]

EMPTY = -1  # on a board, where nothing was played, or where a forbidden guess got no response
_MOST_GUESSES = 10**7  # for a `Discrete` action, since each has a row in an array
_CELL_PIXELS = 24


class Games:
    """Several games side by side, in arrays that `_core.play_turn` reads and writes.

    Attributes:
        shown: The numbers that a board shows for each index of a response.
        secrets: The color numbers of each game's secret.
        turns: The rows that each game has used.
        responses: The index of the response in each row of each game.
        boards: The observations.
        over: Whether each game has ended, or has not begun.
    """

    def __init__(self, count: int, rules: Rules, rows: int) -> None:
        self.rules, self.rows = rules, rows
        self.shown = np.array(self.codec.responses, np.int16)
        self.secrets = np.zeros((count, rules.slots), np.uint8)
        self.turns = np.zeros(count, np.uint32)
        self.responses = np.full((count, rows), EMPTY, np.int16)
        self.boards = np.full((count, rows, rules.slots + self.shown.shape[1]), EMPTY, np.int16)
        self.over = np.ones(count, bool)
        self._positions: list[Any] = [None] * count  # see `positions`
        self._rows_applied = np.zeros(count, np.uint32)

    def __getstate__(self) -> dict[str, Any]:
        """Leave out the possibilities, which cannot be pickled and are found again."""
        count = len(self.over)
        return vars(self) | {"_positions": [None] * count, "_rows_applied": 0 * self.turns}

    @property
    def codec(self) -> Codec:
        return codec_of(self.rules)

    def draw(self, generator: np.random.Generator, count: int) -> Array:
        """Return the color numbers of some random secrets, drawn by weight."""
        codec = self.codec
        if codec.is_large:  # 256 bits are far more than any board needs
            ranks = (int.from_bytes(generator.bytes(32)) % self.rules.size for _ in range(count))
            return np.array([codec.numbers(codec.board.code_at(rank)) for rank in ranks], np.uint8)
        drawn = generator.integers(codec.board.weight, size=count)
        if codec.weighted:
            drawn = self._weight_sums.searchsorted(drawn, "right")
        pegs = _core.pegs_of_secrets(codec.core_board(), drawn.tolist())
        return np.frombuffer(pegs, np.uint8).reshape(count, -1)

    @cached_property
    def _weight_sums(self) -> Array:
        return np.cumsum(self.rules.weights or ())

    def deal(self, games: Array, secrets: Array) -> None:
        """Start the games with these numbers anew."""
        self.secrets[games], self.over[games] = secrets, False
        self.turns[games] = self._rows_applied[games] = 0
        self.boards[games] = self.responses[games] = EMPTY

    def play(self, guesses: Array) -> Array:
        """Play a guess in each game that is not over, and return the rewards."""
        guesses, playing = guesses.astype(np.uint8, order="C"), ~self.over
        _core.play_turn(self, guesses.tobytes())
        won = _whole_codes(guesses.reshape(self.secrets.shape)) == _whole_codes(self.secrets)
        self.over = self.over | won | (self.turns == self.rows)
        return np.where(playing & ~won, -1.0, 0.0)

    def positions(self) -> list[Any]:
        """Return each game's possibilities, after narrowing them by the rows since last time.

        Where the core can count them, they are its bare objects, which narrow twice as fast.
        """
        positions, slots, pack = self._positions, self.rules.slots, self.codec.board.pack
        whole = before_any_clue(self.rules)
        start: Any = whole if self.codec.is_large else whole.core()
        # Plain Python is quicker here, since a call to NumPy costs as much as narrowing does.
        pegs = self.boards[..., :slots].astype(np.uint8).tobytes()
        responses, turns = self.responses.ravel().data, self.turns.tolist()
        for game, applied in enumerate(self._rows_applied.tolist()):
            left, top = positions[game] if applied else start, game * self.rows
            for row in range(top + applied, top + turns[game]):
                if responses[row] != EMPTY:
                    left = left.after(pack(pegs[row * slots : (row + 1) * slots]), responses[row])
            positions[game] = left
        self._rows_applied[:] = self.turns
        return positions

    def possible_secrets(self) -> Array:
        """Return a row for each game, which says whether each secret is still possible."""
        possible = np.zeros((len(self.over), self.rules.size), bool)
        for position, row in zip(self.positions(), possible, strict=True):
            _core.mark_possibilities(position, row)
        return possible

    def possible_colors(self) -> Array:
        """Return a row for each game, which says slot by slot whether each color can be there."""
        usages = (left.color_usage() for left in self.positions())
        slot_bits = np.array([[slots for slots, _counts in usage] for usage in usages])
        possible: Array = slot_bits[:, None] >> np.arange(self.rules.slots)[:, None] & 1
        return possible.reshape(len(slot_bits), -1).astype(bool)

    def possible_guesses(self) -> Array:
        """Return a row for each game, which says whether each of `guesses` can be the secret."""
        possible = np.zeros((len(self.over), len(self.guesses)), bool)
        possible[:, self._places_of_secrets] = self.possible_secrets()
        return possible

    @cached_property
    def guesses(self) -> Array:
        """The color numbers of every guess that the rules allow at the start, sorted."""
        codec = self.codec
        if (count := codec.guess_count(self.rules.size)) > _MOST_GUESSES:
            raise ValueError(
                f"{count:,} guesses are too many for a Discrete action: the limit is "
                f"{_MOST_GUESSES:,}. Mastermind-v0 takes a board of any size"
            )
        pegs = _core.pegs_of(codec.core_board(), _core.allowed_guesses(codec.all_secrets()))
        return np.frombuffer(pegs, np.uint8).reshape(count, -1)

    @cached_property
    def _places_of_secrets(self) -> Array:
        return _whole_codes(self.guesses).searchsorted(_whole_codes(self.rules.to_array()))

    def text(self, game: int) -> str:
        """Write a line for each guess."""
        lines = []
        for row in range(self.turns[game]):
            pegs, index = self.boards[game, row, : self.rules.slots], self.responses[game, row]
            guess = format_code([self.rules.colors[peg] for peg in pegs], self.rules)
            said = "forbidden" if index == EMPTY else self.codec.response_text(index)
            lines.append(f"{printable(guess)} {said}\n")
        return "".join(lines)

    def picture(self, game: int) -> Array:
        """Draw a square for each number of the board: a hue for a peg, a gray for a response."""
        slots, colors, board = self.rules.slots, len(self.rules.colors), self.boards[game]
        hues = np.array([hsv_to_rgb(color / colors, 0.8, 1) for color in range(colors)])
        grays = (board[:, slots:, None] + 1) / (self.shown.max() + 1)
        cells = np.hstack([hues[board[:, :slots]], grays.repeat(3, axis=2)])
        cells[board == EMPTY] = 0.1
        square = np.pad(np.full((_CELL_PIXELS - 2,) * 2, 255), 1)
        return np.kron(cells, square[..., None]).astype(np.uint8)


def _whole_codes(codes: Array) -> Array:
    """View each row of color numbers as one string, so that NumPy compares whole codes."""
    return codes.view(f"S{codes.shape[1]}")[:, 0]
