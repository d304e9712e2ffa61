"""Reading a user's log of games: from a frame or from lists of clues, to the core's rows."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from operator import itemgetter
from typing import Any

import numpy as np
import pandas as pd

from .. import _core
from ..rules.rules import Rules, codec_of
from ..solver.contradiction import ContradictionError, contradiction
from ..support.escaping import printable
from ..text.columns import code_column, response_columns
from ..text.logs import COLUMNS, GAME_KEYS, cell_code, response_reader, usual_names
from .replay import ROW, Array, Replay, position_before

Problem = Callable[[int], str | ValueError]  # says what is wrong with a row

_EMPTY = _core.NO_GUESS  # stands for an empty cell, and is above every code
_LISTS = (list, np.ndarray)
_SPREADSHEET_ERROR = re.compile(r"#N/A|#[A-Z/0]+[!?]")
_CURE = "check the rules, or correct or drop the column"
_MOST_LISTED = 20  # bad games in one error


class Log:
    """The games of a frame, checked against the rules and replayed.

    The arrays have an item for each row. A game's rows are adjacent there, and in order of play.
    Each check marks all the rows at fault. A game is blamed for the first check that it fails,
    since one fault may cause others. A wasted turn or an unreadable row has the guess `NO_GUESS`.

    Attributes:
        order: The place of each row in the frame.
        replay: The games themselves.
    """

    def __init__(self, rules: Rules, frame: pd.DataFrame, limit: int | None = None) -> None:
        self._rules, self._codec = rules, codec_of(rules)
        frame = _usual_columns(frame, list(self._codec.scoring.counts))
        self._keys = [key for key in GAME_KEYS if key in frame]
        games = frame.groupby(self._keys, sort=False, observed=True, dropna=False).ngroup()
        turns = _numbers(frame["turn"]) if "turn" in frame else frame.index
        self.order = np.lexsort((turns, games))
        self._frame, games = frame.iloc[self.order], games.iloc[self.order]
        self._games = games.to_numpy()
        self._faults: dict[int, tuple[int, ValueError]] = {}  # a row and its error, by game

        self._rows = rows = np.empty(len(frame), ROW)
        rows["turn"] = games.groupby(games).cumcount()
        counts_from_0 = "turn" in frame and 2 * np.sum(turns == 0) > np.sum(rows["turn"] == 0)
        self._first_turn = 0 if counts_from_0 else 1
        self._check_names()
        self._check_turns()
        self._read_clues()
        self.replay = Replay(self._codec, rows)
        self._check_play(limit)
        counts = response_columns(self._codec, rows["response"])
        for name in self._codec.scoring.counts:
            self._check_count(name, counts[name], ~self.replay.wasted)
        self._check_count("remaining", self.replay.outcomes["remaining"], True)

    def refuse_bad_games(self) -> None:
        """Raise one error that lists the bad games, if there are any. It has the first's type."""
        if not (faults := sorted(self._faults.values(), key=itemgetter(0))):
            return
        lines = [f"game {self._name(row)}, {error}" for row, error in faults[:_MOST_LISTED]]
        if more := len(faults) - len(lines):
            lines.append(f"and {more:,} more")
        if len(faults) < self.replay.is_last.sum():
            lines.append("To review the other games, pass skip_bad=True or --skip-bad.")
        error = faults[0][1]
        error.args = ("\n".join(map(printable, lines)),)
        raise error

    def skip_bad_games(self) -> list[tuple[Any, str]]:
        """Leave out the bad games, and return each one's `game` with the reason."""
        skipped = []
        for row, error in sorted(self._faults.values(), key=itemgetter(0)):
            game, *players = (_plain(self._frame[key].iloc[row]) for key in self._keys)
            skipped.append((game, printable(", ".join(map(str, [*players, error])))))
        if skipped:
            sound = ~np.isin(self._games, list(self._faults))
            self.order, self._games = self.order[sound], self._games[sound]
            self._frame, self._rows = self._frame[sound], self._rows[sound]
            self.replay = Replay(self._codec, self._rows)
        return skipped

    def to_frame(self) -> pd.DataFrame:
        """Return the games with all the usual columns. Only a game that was won has a secret."""
        codec, rows, replay = self._codec, self._rows, self.replay
        secrets = self._least_of_game(np.where(replay.won, rows["guess"], np.uint64(_EMPTY)))
        responses = pd.DataFrame(response_columns(codec, rows["response"]))
        if replay.wasted.any():
            responses = responses.convert_dtypes()[~replay.wasted]  # the counts may then be missing
        columns = {
            "game": self._frame["game"].array,
            "turn": rows["turn"].astype(np.int64) + 1,
            "secret": code_column(codec, secrets),
            "guess": code_column(codec, rows["guess"]),
            **dict(responses.reindex(range(len(rows))).items()),
            "remaining": replay.outcomes["remaining"].astype(np.int64),
        }
        return pd.DataFrame(columns)

    def _read(self, name: str, read: Callable[[Any], int], checked: Array | bool = True) -> Array:
        """Return the integer for each cell of a column. Each distinct cell is read once.

        A cell that cannot be read counts as empty, and is a fault in the rows that are `checked`.
        """
        if name not in self._frame:
            return np.full(len(self._rows), _EMPTY, np.uint64)
        choices, cells = _distinct(self._frame[name])
        values = np.full(len(cells) + 1, _EMPTY, np.uint64)  # the last is for NaN
        problems = {}
        for index, cell in enumerate(cells):
            try:
                if not isinstance(cell, str) or cell.strip():
                    values[index] = read(cell)
            except (TypeError, ValueError) as error:
                problems[index] = f"the {name} {_shown(cell)}: {error}"
        self._blame(np.isin(choices, list(problems)) & checked, lambda row: problems[choices[row]])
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

    def _check_names(self) -> None:
        """Find the rows without a game. Only a gap in its turns would show which game lacks one."""
        names = self._frame["game"]
        errors = [name for name in names.unique() if _SPREADSHEET_ERROR.fullmatch(str(name))]
        nameless = _is_empty(names) | names.isin(errors).to_numpy()

        def problem(row: int) -> str:
            cell = _shown(names.iloc[row])
            return f"row {self.order[row] + 1} of the log has no game: its cell is {cell}"

        if nameless.any() and "turn" not in self._frame:
            raise ValueError(problem(int(nameless.argmax())))
        self._blame(nameless, lambda row: ValueError(problem(row)))

    def _check_turns(self) -> None:
        """Find a turn that is missing or repeated. A log may count from 0 or from 1."""
        if "turn" in self._frame:
            given, due = self._read("turn", _count), self._rows["turn"] + self._first_turn
            self._blame(given == _EMPTY, lambda row: "the turn is missing")
            self._blame(given < self._first_turn, lambda row: "most games have no turn 0")
            self._blame(
                given != due,
                lambda row: (
                    "the log has no row for this turn"
                    if given[row] > due[row]
                    else f"the log has two rows for turn {given[row]}"
                ),
            )

    def _read_clues(self) -> None:
        """Fill in the guesses and the responses. A secret gives those that the log lacks."""
        guesses = self._read("guess", self._guess, ~_is_empty(self._frame["response"]))
        played = guesses != _EMPTY
        logged = self._read("response", self._response_reader(), played)
        responses = self._responses_of_secrets(guesses, logged)
        self._blame(played & (responses == _EMPTY), lambda row: "the response is missing")
        played &= responses != _EMPTY
        self._rows["guess"] = np.where(played, guesses, np.uint64(_EMPTY))
        self._rows["response"] = np.where(played, responses, 0)

    def _responses_of_secrets(self, guesses: Array, logged: Array) -> Array:
        """Return the secret's responses, or else those logged. One row may name a game's secret."""
        codec, given = self._codec, self._read("secret", self._secret)
        secrets = self._least_of_game(given)

        def text(codes: Array, row: int) -> str:
            return codec.text(int(codes[row]))

        self._blame(
            (given != secrets) & (given != _EMPTY),
            lambda row: f"the game has two secrets, {text(secrets, row)} and {text(given, row)}",
        )
        known, right = (secrets != _EMPTY) & (guesses != _EMPTY), logged.copy()
        right[known] = [*map(codec.board.respond, guesses[known].tolist(), secrets[known].tolist())]
        self._blame(
            (right != logged) & (logged != _EMPTY),
            lambda row: (
                f"the secret {text(secrets, row)} responds to {text(guesses, row)} with "
                f"{codec.response_text(right[row])}, not {codec.response_text(logged[row])}; "
                f"{_CURE} 'secret'"
            ),
        )
        return right

    def _check_play(self, limit: int | None) -> None:
        """Find a row after the end, a forbidden guess, and a response that leaves nothing."""
        late = np.roll(self.replay.won & ~self.replay.is_last, 1)
        self._blame(late, lambda row: "the game was won in the turn before")
        if limit is not None:
            self._blame(self._rows["turn"] >= limit, lambda row: f"the limit on rows is {limit}")
        doubtful = ~self.replay.outcomes["allowed"] | (self.replay.outcomes["remaining"] == 0)
        for row in np.flatnonzero(doubtful).tolist():
            if self._games[row] not in self._faults and (error := self._clue_error(row)):
                self._faults[self._games[row]] = row, error

    def _clue_error(self, row: int) -> ValueError | None:
        """Play a row again, to say what is wrong. A player may play more than an algorithm may."""
        codec, (guess, index, _turn) = self._codec, self._rows[row].tolist()
        before, response = position_before(self._rules, self._rows, row), codec.responses[index]
        try:
            before.check_allowed(guess)
        except ValueError as error:
            return ValueError(self._located(row, f"the guess {codec.text(guess)!r}: {error}"))
        if self.replay.outcomes["remaining"][row]:
            return None
        found = contradiction(before, [(guess, response)])
        reason = codec.objection(response, guess) or "no secret fits it and the turns before"
        if found.unlisted:
            reason += "; the secret may be missing from the list"
        clue = f"the response {codec.scoring.write(response)} to {codec.text(guess)}"
        message = self._located(row, f"{clue} is impossible: {reason}")
        return ContradictionError(message, found.suspects, found.all_unlisted)

    def _check_count(self, name: str, right: Array, checked: Array | bool) -> None:
        given = self._read(name, _count, checked)
        self._blame(
            (given != right) & (given != _EMPTY) & checked,
            lambda row: f"{name} is {right[row]}, and the log says {given[row]}; {_CURE} {name!r}",
        )

    def _least_of_game(self, values: Array) -> Array:
        """Return for each row the least of the values that its game has."""
        return pd.Series(values).groupby(self._games).transform("min").to_numpy()

    def _blame(self, faults: Array, problem: Problem) -> None:
        for row in np.flatnonzero(faults).tolist():
            if self._games[row] not in self._faults:
                found = problem(row)
                error = ValueError(self._located(row, found)) if isinstance(found, str) else found
                self._faults[self._games[row]] = row, error

    def _located(self, row: int, problem: str) -> str:
        return f"turn {self._rows['turn'][row] + self._first_turn}: {problem}"

    def _name(self, row: int) -> str:
        return " of ".join(str(self._frame[key].iloc[row])[:60] for key in self._keys)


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
    names = pd.Index(usual_names(list(frame.columns)), dtype=object, tupleize_cols=False)
    usual = frame.set_axis(names, axis=1).loc[:, names.isin(COLUMNS)].reset_index(drop=True)
    if "response" not in usual and counts and set(counts) <= set(usual):
        usual["response"] = [*map(_counts_text, *(usual[name].tolist() for name in counts))]
    if "response" not in usual and "secret" in usual:
        usual["response"] = ""
    if missing := [name for name in ("game", "guess", "response") if name not in usual]:
        has = ", ".join(map(_shown, frame.columns[:10])) or "none"
        needs = "it needs game, guess, and one of: response; blacks and whites; secret"
        raise ValueError(f"the log has no column {missing[0]!r}: {needs}. It has {has}")
    return usual


def _counts_text(*counts: Any) -> str:
    """Join counts into a response. pandas holds them as floats if a cell of theirs is empty."""
    texts = ["?" if pd.isna(count) or count == "" else str(count) for count in counts]
    return "" if set(texts) == {"?"} else " ".join(text.removesuffix(".0") for text in texts)


def _is_empty(column: pd.Series[Any]) -> Array:
    choices, cells = _distinct(column)
    is_blank = [isinstance(cell, str) and not cell.strip() for cell in cells]
    return np.array([*is_blank, True])[choices]  # the last is for NaN


def _distinct(column: pd.Series[Any]) -> tuple[Array, list[Any]]:
    """Return each cell's index among the distinct cells, or -1 if it is NaN; and those cells."""
    if column.dtype == object:
        cells = (tuple(cell) if isinstance(cell, _LISTS) else cell for cell in column.tolist())
        column = pd.Series(np.fromiter(cells, object), dtype=object)
    try:
        choices, distinct = pd.factorize(column)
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
    return printable(repr(_plain(cell))[:60])


def _plain(cell: Any) -> Any:
    return cell.item() if isinstance(cell, np.generic) else cell
