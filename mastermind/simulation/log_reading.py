"""Reading a user's log of games: from a frame or from lists of clues, to the core's rows.

Each distinct cell is parsed once. An error names the game and the turn of the first row at fault.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from .. import _core
from ..rules.code import Response
from ..rules.rules import Rules, codec_of
from ..solver.contradiction import ContradictionError, contradiction
from ..solver.position import before_any_clue
from ..support.escaping import printable
from ..text.logs import COLUMNS, cell_code, response_reader
from .frames import code_column, response_columns

NEEDED = ("game", "guess", "response")

# The structs of `_native/deep/review.hpp`.
ROW = np.dtype([("guess", "u8"), ("response", "u4"), ("turn", "u4")])
_REPLAYED = np.dtype(
    [("bits", "f8"), ("remaining", "u4"), ("weight", "u4"), ("allowed", "u4"), ("padding", "u4")]
)

_DROP = "correct or drop the column {!r}"


class Log:
    """The games of a frame, checked against the rules and replayed.

    The arrays have an item for each row. A game's rows are adjacent there, and in order of play.

    Attributes:
        order: The place of each row in the frame.
        rows: The guess, the response and the turn from 0, as the core takes them.
        is_last: Whether the row is the last of its game.
        won: Whether the response is the win.
        bits: What the guess tells on average.
        remaining: The number of possibilities after the response.
        weights: The sum of their weights.
        allowed: Whether an algorithm may play the guess. Otherwise only a player may.
    """

    def __init__(self, rules: Rules, frame: pd.DataFrame) -> None:
        frame = _with_response(with_index_as_columns(frame), rules)
        self._rules, self._codec, self._frame = rules, codec_of(rules), frame
        _check_columns(frame)
        codec = self._codec
        self.order, turns = self._arrange()
        self.rows = rows = np.empty(len(frame), ROW)
        rows["turn"] = turns
        self._check_turns()
        rows["guess"] = self._read(
            "guess", lambda cell: codec.encode(cell_code(cell, rules), may_repeat=True)
        )
        read = response_reader(_distinct(frame["response"])[1], rules)
        rows["response"] = self._read("response", lambda cell: self._response_index(read(cell)))
        self.is_last = np.roll(turns == 0, -1)
        self.won = rows["response"] == self._codec.response_index(self._codec.win)

        found = _core.replay_log(self._codec.core_board(), rows.tobytes())
        replayed = np.frombuffer(found, _REPLAYED)
        self.bits, self.remaining = replayed["bits"], replayed["remaining"].astype(np.int64)
        self.weights = replayed["weight"].astype(np.int64)
        self.allowed = replayed["allowed"].astype(bool)
        self._check_play()
        self._check_secrets()
        counts = response_columns(self._codec, rows["response"]) | {"remaining": self.remaining}
        for name in (*self._codec.scoring.counts, "remaining"):
            self._check_count(name, counts[name])

    def to_frame(self) -> pd.DataFrame:
        """Return the games with all the usual columns. Only a game that was won has a secret."""
        codec, rows, turns = self._codec, self.rows, self.rows["turn"].astype(np.int64) + 1
        secrets = np.where(self.won, rows["guess"], np.uint64(_core.NO_GUESS))[self.is_last]
        columns = {
            "game": self._frame["game"].array.take(self.order),
            "turn": turns,
            "secret": code_column(codec, np.repeat(secrets, turns[self.is_last])),
            "guess": code_column(codec, rows["guess"]),
            **response_columns(codec, rows["response"]),
            "remaining": self.remaining,
        }
        return pd.DataFrame(columns)

    # The order of the rows.

    def _arrange(self) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
        """Sort the rows by game and turn. Return their places, and their turns from 0."""
        frame = self._frame
        games, names = pd.factorize(frame["game"])
        blank = [at for at, name in enumerate(names) if name == ""] if _has_text(names) else []
        if (row := _first((games < 0) | np.isin(games, blank))) is not None:
            raise ValueError(f"row {row + 1} of the log has no game")
        if "algorithm" in frame:  # a comparison numbers the games of each algorithm from 0
            algorithms, _names = pd.factorize(frame["algorithm"], use_na_sentinel=False)
            games = games + algorithms * len(names)
        if "turn" not in frame:
            order = np.argsort(games, kind="stable")
        else:
            turns = _numbers(frame["turn"])
            if (row := _first(turns != np.floor(turns))) is not None:
                if frame["turn"].isna().iloc[row]:
                    raise ValueError(f"{self._game(row)}: a turn is empty")
                turn = _shown(frame["turn"].iloc[row])
                raise ValueError(f"{self._game(row)}: the turn {turn} is not a whole number")
            order = np.lexsort((turns, games))
        places = np.arange(len(frame))
        starts = np.diff(games[order], prepend=-1) != 0
        return order, places - np.maximum.accumulate(places * starts)

    def _check_turns(self) -> None:
        """Refuse a game with a turn that is missing or repeated. A log may count from 0 or 1."""
        self._first_turn = 1
        if "turn" not in self._frame:
            return
        given = _numbers(self._frame["turn"])[self.order]
        self._first_turn = 0 if 0 in given else 1
        due = self.rows["turn"].astype(np.int64) + self._first_turn
        if (row := _first(given != due)) is None:
            return
        if given[row] > due[row]:
            raise self._error(row, "the log has no row for this turn")
        problem = "the log has two rows for it" if given[row] >= 0 else "a turn cannot be negative"
        raise ValueError(f"{self._game(self.order[row])}, turn {given[row]:.0f}: {problem}")

    # The cells.

    def _read(self, name: str, read: Callable[[Any], int], needed: bool = True) -> NDArray[Any]:
        """Return the core's integer for each cell of a column; `NO_GUESS` for an empty cell."""
        choices, cells = _distinct(self._frame[name])
        choices = choices[self.order]
        values = np.full(len(cells) + 1, _core.NO_GUESS, np.uint64)  # the last is for NaN
        problems = {}
        for index, cell in enumerate(cells):
            try:
                if not isinstance(cell, str) or cell:
                    values[index] = read(cell)
            except (TypeError, ValueError) as error:
                problems[index] = f"the {name} {_shown(cell)}: {error}"
        found = values[choices]
        faults = found == _core.NO_GUESS if needed else np.isin(choices, list(problems))
        if (row := _first(faults)) is None:
            return found
        missing = f"the {name} is missing"
        if choices[row] < 0 and name == "guess":
            missing += "; without keep_default_na=False, pandas.read_csv drops words such as null"
        raise self._error(row, problems.get(choices[row], missing))

    def _response_index(self, response: Response) -> int:
        if (index := self._codec.response_index(response)) is None:
            raise ValueError(self._codec.objection(response))
        return index

    # The games.

    def _check_play(self) -> None:
        """Refuse a row after a win, a forbidden guess, and a response that leaves nothing."""
        late = np.roll(self.won & ~self.is_last, 1)
        if (row := _first(late | self._forbidden() | (self.remaining == 0))) is None:
            return
        if late[row]:
            raise self._error(row, "the game was won in the turn before")
        codec, game = self._codec, self._game_up_to(row)
        clues = [(guess, codec.response_at(at)) for guess, at, _turn in game]
        position, clue = before_any_clue(self._rules).narrow(clues[:-1]), clues[-1]
        guess, response = codec.text(game[-1][0]), codec.scoring.write(clue[1])
        try:
            position.check_allowed(clue[0])
        except ValueError as error:
            raise self._error(row, f"the guess {guess!r}: {error}") from None
        found = contradiction(position, [clue])
        reason = codec.objection(clue[1], game[-1][0]) or "no secret fits it and the turns before"
        if found.unlisted:
            reason += "; the secret may be missing from the list"
        problem = self._error(row, f"the response {response} to {guess} is impossible: {reason}")
        raise ContradictionError(str(problem), found.suspects, found.all_unlisted)

    def _forbidden(self) -> NDArray[np.bool_]:
        """Return whether not even a player may play each row's guess."""
        codec, guesses = self._codec, self.rows["guess"]
        doubtful = np.unique(guesses[~self.allowed]).tolist()
        own = np.isin(guesses, np.array(list(filter(codec.is_players_own, doubtful)), np.uint64))
        forbidden: NDArray[np.bool_] = ~self.allowed & ~own
        for row in np.flatnonzero(own).tolist() if codec.spec.hard else ():
            *earlier, (guess, _response, _turn) = self._game_up_to(row)
            clues = [(played, codec.response_at(at)) for played, at, _turn in earlier]
            forbidden[row] = codec.ignored_hint(clues, guess) is not None
        return forbidden

    def _game_up_to(self, row: int) -> list[tuple[int, int, int]]:
        return list(self.rows[row - int(self.rows["turn"][row]) : row + 1].tolist())

    def _check_secrets(self) -> None:
        if "secret" not in self._frame:
            return
        codec, rows = self._codec, self.rows
        secrets = self._read(
            "secret", lambda cell: codec.encode_secret(cell_code(cell, self._rules)), needed=False
        )
        # One row may give the secret for its whole game. `NO_GUESS` is above every code.
        games, given = np.cumsum(rows["turn"] == 0) - 1, secrets
        secrets = np.minimum.reduceat(given, np.flatnonzero(rows["turn"] == 0))[games]
        if (row := _first((given != secrets) & (given != _core.NO_GUESS))) is not None:
            both = " and ".join(codec.text(int(each[row])) for each in (secrets, given))
            raise self._error(row, f"the game has two secrets, {both}")
        known = np.flatnonzero(secrets != _core.NO_GUESS)
        scored = map(codec.board.respond, rows["guess"][known].tolist(), secrets[known].tolist())
        responses = np.fromiter(scored, np.uint32, len(known))
        if (at := _first(responses != rows["response"][known])) is not None:
            guess, logged, _turn = rows[row := known[at]].tolist()
            raise self._error(
                row,
                f"the secret {codec.text(int(secrets[row]))} responds to {codec.text(guess)} with "
                f"{codec.response_text(responses[at])}, not {codec.response_text(logged)}; "
                f"check the rules, or {_DROP.format('secret')}",
            )

    def _check_count(self, name: str, values: NDArray[np.int64]) -> None:
        if name not in self._frame:
            return
        column = self._frame[name].iloc[self.order]
        is_given = (column.notna() & (column != "" if _has_text(column) else True)).to_numpy(bool)
        if (row := _first(is_given & (_numbers(column) != values))) is not None:
            problem = f"{name} is {values[row]}, and the log says {_shown(column.iloc[row])}"
            raise self._error(row, f"{problem}; check the rules, or {_DROP.format(name)}")

    # Errors.

    def _game(self, place: Any) -> str:
        keys = [key for key in ("game", "algorithm") if key in self._frame]
        names = (printable(str(self._frame[key].iloc[place])[:60]) for key in keys)
        return "game " + " of ".join(names)

    def _error(self, row: Any, problem: str) -> ValueError:
        turn = int(self.rows["turn"][row]) + self._first_turn
        return ValueError(f"{self._game(self.order[row])}, turn {turn}: {printable(problem)}")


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
    numbers, guesses, responses = [], [], []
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
            numbers.append(number)
            guesses.append(guess)
            responses.append(response)
    cells = partial(np.fromiter, dtype=object, count=len(numbers))
    columns = {"guess": cells(guesses), "response": cells(responses)}
    return pd.DataFrame(columns, dtype=object).assign(game=np.array(numbers, np.int64))


def _with_response(frame: pd.DataFrame, rules: Rules) -> pd.DataFrame:
    """Add the column `response` to a log that has only the counts of the key pegs."""
    names = list(codec_of(rules).scoring.counts)
    if "response" in frame or not (names and frame.columns.is_unique and set(names) <= {*frame}):
        return frame
    response = frame[names[0]].astype(str)
    for name in names[1:]:
        response += " " + frame[name].astype(str)
    return frame.assign(response=response)


def _check_columns(frame: pd.DataFrame) -> None:
    names = list(frame.columns)
    if frame.columns.nlevels > 1:
        raise ValueError("a log has one level of columns; SelfGame.play gives one with moves=True")
    if missing := [name for name in NEEDED if name not in names]:
        has = ", ".join(map(_shown, names[:10])) or "none"
        needs = "it needs game, guess, and response or else blacks and whites"
        raise ValueError(f"the log has no column {missing[0]!r}: {needs}, and has {has}")
    if twice := [name for name in COLUMNS if names.count(name) > 1]:
        raise ValueError(f"the log has two columns named {twice[0]!r}")


def _distinct(column: pd.Series[Any]) -> tuple[NDArray[np.intp], list[Any]]:
    """Return each cell's index among the distinct cells, or -1 if it is NaN; and those cells."""
    with suppress(TypeError, NotImplementedError):
        choices, cells = pd.factorize(column)
        return choices, cells.tolist()
    # Lists and arrays cannot be hashed, but tuples can, unless the colors are such objects.
    lists = (list, np.ndarray)
    tuples = (tuple(cell) if isinstance(cell, lists) else cell for cell in column)
    with suppress(TypeError):
        choices, distinct = pd.factorize(np.fromiter(tuples, object, len(column)))
        return choices, list(distinct)
    return np.arange(len(column)), column.tolist()


def _numbers(column: pd.Series[Any]) -> NDArray[np.float64]:
    """Return a column as floats, with NaN for a cell that is not a number."""
    cells = column if pd.api.types.is_numeric_dtype(column) else column.astype(object)
    return pd.to_numeric(cells, errors="coerce").to_numpy(np.float64, na_value=np.nan)


def _has_text(values: Any) -> bool:
    return not pd.api.types.is_numeric_dtype(values)


def _first(faults: NDArray[np.bool_]) -> int | None:
    return int(faults.argmax()) if faults.any() else None


def _shown(cell: Any) -> str:
    return printable(repr(cell.item() if isinstance(cell, np.generic) else cell)[:60])
