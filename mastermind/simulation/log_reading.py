"""Reading a user's log of games: from a frame or from lists of clues, to the core's rows."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from functools import reduce
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from .. import _core
from ..rules.rules import Rules, codec_of
from ..solver.contradiction import ContradictionError, contradiction
from ..solver.position import before_any_clue
from ..support.escaping import printable
from ..text.logs import COLUMNS, cell_code, response_reader
from .frames import code_column, response_columns

Array = NDArray[Any]

# The structs of `_native/deep/review.hpp`.
ROW = np.dtype([("guess", "u8"), ("response", "u4"), ("turn", "u4")])
_REPLAYED = np.dtype(
    [("bits", "f8"), ("remaining", "u4"), ("weight", "u4"), ("allowed", "u4")], align=True
)

_EMPTY = _core.NO_GUESS  # stands for an empty cell, and is above every code
_LISTS = (list, np.ndarray)
_GAME_KEYS = ("game", "algorithm")  # the columns that tell games apart
_CURE = "check the rules, or correct or drop the column"


class Log:
    """The games of a frame, checked against the rules and replayed.

    The arrays have an item for each row. A game's rows are adjacent there, and in order of play.
    Each check marks all the rows at fault, and `_refuse` names the first one's game and turn.

    Attributes:
        order: The place of each row in the frame.
        rows: The guess, the response and the turn from 0, as the core takes them.
        is_last: Whether the row is the last of its game.
        won: Whether the response is the win.
        replayed: The `bits` that the guess tells on average; the number and the weight of the
            possibilities after it; and whether it is `allowed` to an algorithm.
    """

    def __init__(self, rules: Rules, frame: pd.DataFrame) -> None:
        self._rules, self._codec = rules, codec_of(rules)
        frame = _usual_columns(frame, list(self._codec.scoring.counts))
        self._keys = [key for key in _GAME_KEYS if key in frame]
        games = frame.groupby(self._keys, sort=False, observed=True, dropna=False).ngroup()
        turns = _numbers(frame["turn"]) if "turn" in frame else frame.index
        self.order = np.lexsort((turns, games))
        self._frame, games = frame.iloc[self.order], games.iloc[self.order]

        self.rows = rows = np.empty(len(frame), ROW)
        rows["turn"] = games.groupby(games).cumcount()
        self.is_last = np.roll(rows["turn"] == 0, -1)
        self._first_turn = 0 if "turn" in frame and 0 in turns else 1
        self._check_turns()
        rows["guess"] = self._read("guess", self._guess)
        rows["response"] = self._read("response", self._response_reader())
        self.won = rows["response"] == self._codec.indices[self._codec.win]

        self.replayed = np.zeros(len(rows), _REPLAYED)
        _core.replay_log(self._codec.core_board(), rows.tobytes(), self.replayed)
        self._check_play()
        self._check_secrets()
        counts = response_columns(self._codec, rows["response"])
        for name in self._codec.scoring.counts:
            self._check_count(name, counts[name])
        self._check_count("remaining", self.replayed["remaining"])

    def to_frame(self) -> pd.DataFrame:
        """Return the games with all the usual columns. Only a game that was won has a secret."""
        codec, rows = self._codec, self.rows
        secrets = self._least_of_game(np.where(self.won, rows["guess"], np.uint64(_EMPTY)))
        columns = {
            "game": self._frame["game"].array,
            "turn": rows["turn"].astype(np.int64) + 1,
            "secret": code_column(codec, secrets),
            "guess": code_column(codec, rows["guess"]),
            **response_columns(codec, rows["response"]),
            "remaining": self.replayed["remaining"].astype(np.int64),
        }
        return pd.DataFrame(columns)

    def _read(self, name: str, read: Callable[[Any], int], needed: bool = True) -> Array:
        """Return the integer for each cell of a column. Each distinct cell is read once."""
        choices, cells = _distinct(self._frame[name])
        values = np.full(len(cells) + 1, _EMPTY, np.uint64)  # the last is for NaN
        problems = {}
        for index, cell in enumerate(cells):
            try:
                if not isinstance(cell, str) or cell:
                    values[index] = read(cell)
            except (TypeError, ValueError) as error:
                problems[index] = f"the {name} {_shown(cell)}: {error}"
        faults = values[choices] == _EMPTY if needed else np.isin(choices, list(problems))
        self._refuse(faults, lambda row: problems.get(choices[row], f"the {name} is missing"))
        return values[choices]

    def _guess(self, cell: Any) -> int:
        return self._codec.encode(cell_code(cell, self._rules), may_repeat=True)

    def _secret(self, cell: Any) -> int:
        return self._codec.encode_secret(cell_code(cell, self._rules))

    def _response_reader(self) -> Callable[[Any], int]:
        read = response_reader(_distinct(self._frame["response"])[1], self._rules)

        def index(cell: Any) -> int:
            if (response := read(cell)) not in self._codec.indices:
                raise ValueError(self._codec.objection(response))
            return self._codec.indices[response]

        return index

    def _check_turns(self) -> None:
        """Refuse a turn that is missing or repeated. A log may count from 0 or from 1."""
        if "turn" in self._frame:
            given, due = self._read("turn", _count), self.rows["turn"] + self._first_turn
            self._refuse(
                given != due,
                lambda row: (
                    "the log has no row for this turn"
                    if given[row] > due[row]
                    else f"the log has two rows for turn {given[row]}"
                ),
            )

    def _check_play(self) -> None:
        """Refuse a row after a win, a forbidden guess, and a response that leaves nothing."""
        late = np.roll(self.won & ~self.is_last, 1)
        self._refuse(late, lambda row: "the game was won in the turn before")
        doubtful = (self.replayed["allowed"] == 0) | (self.replayed["remaining"] == 0)
        for row in np.flatnonzero(doubtful).tolist():
            self._check_clue(row)

    def _check_clue(self, row: int) -> None:
        """Play a row again, to say what is wrong. A player may play more than an algorithm may."""
        codec, played = self._codec, self.rows[row - int(self.rows["turn"][row]) : row + 1].tolist()
        *earlier, (guess, response) = ((code, codec.responses[at]) for code, at, _turn in played)
        before, text = before_any_clue(self._rules).narrow(earlier), codec.text(guess)
        try:
            before.check_allowed(guess)
        except ValueError as error:
            raise ValueError(self._located(row, f"the guess {text!r}: {error}")) from None
        if not self.replayed["remaining"][row]:
            found = contradiction(before, [(guess, response)])
            reason = codec.objection(response, guess) or "no secret fits it and the turns before"
            if found.unlisted:
                reason += "; the secret may be missing from the list"
            problem = f"the response {codec.scoring.write(response)} to {text} is impossible"
            message = self._located(row, f"{problem}: {reason}")
            raise ContradictionError(message, found.suspects, found.all_unlisted)

    def _check_secrets(self) -> None:
        """Refuse a secret that does not give the responses. One row may name it for its game."""
        if "secret" not in self._frame:
            return
        codec, guesses, logged = self._codec, self.rows["guess"], self.rows["response"]
        given = self._read("secret", self._secret, needed=False)
        secrets = self._least_of_game(given)

        def text(codes: Array, row: int) -> str:
            return codec.text(int(codes[row]))

        self._refuse(
            (given != secrets) & (given != _EMPTY),
            lambda row: f"the game has two secrets, {text(secrets, row)} and {text(given, row)}",
        )
        known, right = secrets != _EMPTY, logged.copy()
        right[known] = [*map(codec.board.respond, guesses[known].tolist(), secrets[known].tolist())]
        self._refuse(
            right != logged,
            lambda row: (
                f"the secret {text(secrets, row)} responds to {text(guesses, row)} with "
                f"{codec.response_text(right[row])}, not {codec.response_text(logged[row])}; "
                f"{_CURE} 'secret'"
            ),
        )

    def _check_count(self, name: str, right: Array) -> None:
        if name in self._frame:
            given = self._read(name, _count, needed=False)
            self._refuse(
                (given != right) & (given != _EMPTY),
                lambda row: (
                    f"{name} is {right[row]}, and the log says {given[row]}; {_CURE} {name!r}"
                ),
            )

    def _least_of_game(self, values: Array) -> Array:
        """Return for each row the least of the values that its game has."""
        games = np.cumsum(self.rows["turn"] == 0)
        return pd.Series(values).groupby(games).transform("min").to_numpy()

    def _refuse(self, faults: Array, problem: Callable[[int], str]) -> None:
        if faults.any():
            row = int(faults.argmax())
            raise ValueError(self._located(row, problem(row)))

    def _located(self, row: int, problem: str) -> str:
        game = " of ".join(str(self._frame[key].iloc[row])[:60] for key in self._keys)
        turn = self.rows["turn"][row] + self._first_turn
        return printable(f"game {game}, turn {turn}: {problem}")


def with_index_as_columns(frame: pd.DataFrame) -> pd.DataFrame:
    """Turn each named level of the index into a column, unless a column has that name."""
    names = dict.fromkeys(frame.index.names)
    levels = [name for name in names if name is not None and name not in frame]
    return frame.reset_index([*map(frame.index.names.index, levels)]) if levels else frame


def clue_frame(games: Iterable[Any]) -> pd.DataFrame:
    """Return lists of clues as a frame with the columns `game`, `guess` and `response`."""
    if isinstance(games, str | bytes | Mapping) or not isinstance(games, Iterable):
        raise TypeError(
            "games must be a DataFrame such as Simulation.moves() gives, "
            f"or an iterable of lists of clues, not {type(games).__name__}"
        )
    rows = []
    for number, game in enumerate(games):
        if isinstance(game, str) or not isinstance(game, Iterable):
            raise TypeError(f"game {number}: a game is a list of clues, not {type(game).__name__}")
        for turn, clue in enumerate(game, 1):
            try:
                guess, response = [] if isinstance(clue, str) else clue
            except (TypeError, ValueError):
                raise ValueError(
                    f"game {number}, turn {turn}: a clue is a pair, (guess, response), not "
                    f"{_shown(clue)}; a single game goes in a list of its own"
                ) from None
            rows.append((number, guess, response))
    frame = pd.DataFrame(rows, columns=["game", "guess", "response"], dtype=object)
    return frame.astype({"game": np.int64})


def _usual_columns(frame: pd.DataFrame, counts: list[str]) -> pd.DataFrame:
    """Return the columns that a review reads. The `counts` of key pegs may stand for `response`."""
    if frame.columns.nlevels > 1:
        raise ValueError("a log has one level of columns; SelfGame.play gives one with moves=True")
    frame = with_index_as_columns(frame)
    usual = frame.loc[:, frame.columns.isin(COLUMNS)].reset_index(drop=True)
    if twice := list(usual.columns[usual.columns.duplicated()]):
        raise ValueError(f"the log has two columns named {twice[0]!r}")
    if "response" not in usual and counts and set(counts) <= set(usual):
        texts = (usual[name].astype(str) for name in counts)
        usual["response"] = reduce(lambda blacks, whites: blacks + " " + whites, texts)
    if missing := [name for name in ("game", "guess", "response") if name not in usual]:
        has = ", ".join(map(_shown, frame.columns[:10])) or "none"
        needs = "it needs game, guess, and response or else blacks and whites"
        raise ValueError(f"the log has no column {missing[0]!r}: {needs}, and has {has}")
    if (nameless := usual["game"].isna() | usual["game"].isin([""])).any():
        raise ValueError(f"row {nameless.argmax() + 1} of the log has no game")
    return usual


def _distinct(column: pd.Series[Any]) -> tuple[Array, list[Any]]:
    """Return each cell's index among the distinct cells, or -1 if it is NaN; and those cells."""
    cells = (tuple(cell) if isinstance(cell, _LISTS) else cell for cell in column.tolist())
    try:
        choices, distinct = pd.factorize(np.fromiter(cells, object))
    except TypeError:  # the colors themselves cannot be hashed
        return np.arange(len(column)), column.tolist()
    return choices, list(distinct)


def _numbers(column: pd.Series[Any]) -> Array:
    """Return a column as floats, with NaN for a cell that is not a number."""
    return pd.to_numeric(column.astype(object), errors="coerce").to_numpy(float, na_value=np.nan)


def _count(cell: Any) -> int:
    with suppress(ValueError, TypeError, OverflowError):
        if 0 <= (number := float(cell)) < 2**53 and number.is_integer():
            return int(number)
    raise ValueError("it must be a whole number, and not negative")


def _shown(cell: Any) -> str:
    return printable(repr(cell.item() if isinstance(cell, np.generic) else cell)[:60])
