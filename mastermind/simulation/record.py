"""What is kept of a batch of games, and the loop that plays the games that need Python."""

from __future__ import annotations

import struct
from array import array
from collections import Counter
from collections.abc import Callable, Iterable
from time import perf_counter_ns
from typing import Any, NamedTuple

from .. import _core
from ..rules.large import Board, Estimate, LargeBoard
from ..solver.sampled import random_below
from ..support.progress import Progress, reporting_only_to

# How much a record keeps: only counts; also each game's secret and length; and with those either
# the time of each move, or its guess and response. Games played in Python keep both with TIMES.
COUNTS, GAMES, TIMES, MOVES = range(4)

# A player is called as `play(game, secret, random_state, recorder)`. It plays one game, gives each
# move to the recorder, and returns whether it won.
Player = Callable[[int, int, int, _core.Recorder], bool]


class Record(NamedTuple):
    """The results of some games. The bytes are C arrays, and empty unless they were asked for.

    On a board too large to count, a code is a byte for each slot, and an item of `remaining` is a
    float64 followed by a bool that says whether it is a count.
    """

    distribution: dict[int, int]  # the number of games of each length
    others: dict[int, int]  # after each turn: the possibilities besides the secret, in all games
    secrets: bytes  # uint64 for each game
    lengths: bytes  # uint16 for each game
    remaining: bytes  # uint32 for each move, the winning one too: the possibilities after it
    nanoseconds: bytes  # int64 for each move: its time, or 0 if the secret was already known
    guesses: bytes  # uint64 for each move
    responses: bytes  # uint16 for each move

    @property
    def games(self) -> int:
        return sum(self.distribution.values())

    @property
    def arrays(self) -> tuple[bytes, ...]:
        return self[2:]

    def only_counts(self) -> Record:
        return NO_GAMES._replace(distribution=self.distribution, others=self.others)


NO_GAMES = Record({}, {}, b"", b"", b"", b"", b"", b"")


def joined(records: Iterable[Record]) -> Record:
    """Make one record of consecutive batches."""
    distribution: Counter[int] = Counter()
    others: Counter[int] = Counter()
    arrays = [NO_GAMES.arrays]
    for record in records:
        distribution.update(record.distribution)
        others.update(record.others)
        if record.lengths:
            arrays.append(record.arrays)
    return Record(dict(distribution), dict(others), *map(b"".join, zip(*arrays, strict=True)))


def record_games(board: Board, batch: _core._Batch, detail: int, play: Player) -> Record:
    """Play a batch of games in Python, and record at least their `GAMES`, as `_core.play` does.

    A game that stops without a win gets one more move, which guesses the secret. An exception
    carries the games that were finished before it, for `finished_before`.
    """
    _seed, first, count, *_secrets = batch
    kind: Any = _LargeRecorder if isinstance(board, LargeBoard) else _core.Recorder
    progress, recorder = Progress(count, interval=0.05), kind(board, batch, detail)
    try:
        with reporting_only_to(progress.report):
            for game in range(first, first + count):
                secret, random_state = recorder.start_game()
                if not play(game, secret, random_state, recorder):
                    recorder.note(secret, board.respond(secret, secret), 1)
                progress.done += 1
                progress.report()
    except BaseException as error:
        finished = _first_games(Record(*recorder.record()), progress.done, board)
        vars(error)["_finished"] = {first: finished}
        raise
    return Record(*recorder.record())


def finished_before(error: BaseException, first: int) -> Record:
    """Take from `error` the finished games of the batch that began with game number `first`."""
    finished: dict[int, Record] = vars(error).pop("_finished", {})
    return finished.get(first, NO_GAMES)


def _first_games(record: Record, games: int, board: Board) -> Record:
    """Cut a record off after so many games."""
    code, count = (len(board.pegs(0)), "d?") if isinstance(board, LargeBoard) else (8, "I")
    lengths = array("H", record.lengths[: 2 * games])
    turns = [turn for length in lengths for turn in range(1, length + 1)]
    remaining = record.remaining[: struct.calcsize(count) * len(turns)]
    others: Counter[int] = Counter()
    for turn, (left, *_is_counted) in zip(turns, struct.iter_unpack(count, remaining)):  # noqa: B905
        others[turn] += left - 1
    return Record(
        dict(Counter(lengths)),
        dict(others),
        record.secrets[: code * games],
        bytes(lengths),
        remaining,
        record.nanoseconds[: 8 * len(turns)],
        record.guesses[: code * len(turns)],
        record.responses[: 2 * len(turns)],
    )


class _LargeRecorder:
    """Stands in for `_core.Recorder`."""

    def __init__(self, board: LargeBoard, batch: _core._Batch, detail: int) -> None:
        self._board, self._batch, self._detail = board, batch, detail
        self._lengths: list[int] = []
        self._others: Counter[int] = Counter()
        self._secrets, self._remaining, self._times = bytearray(), bytearray(), bytearray()
        self._guesses, self._responses = bytearray(), bytearray()
        self._began = 0

    def start_game(self) -> tuple[int, int]:
        seed, first, count, _every_secret, given = self._batch
        board, played, width = self._board, len(self._lengths), len(given) // count
        draws = _core.Draws(~seed % 2**64, first + played)  # not the stream of a policy's `rng`
        secret = board.code_at(random_below(board.size, draws))
        if given:
            secret = board.pack(given[played * width : (played + 1) * width])
        self._secrets += board.pegs(secret)
        self._lengths.append(0)
        self._began = perf_counter_ns()
        return secret, draws.state

    def note(self, guess: int, response: int, left: int) -> None:
        self._lengths[-1] += 1
        self._others[self._lengths[-1]] += left - 1
        if self._detail >= TIMES:
            self._remaining += struct.pack("d?", left, not isinstance(left, Estimate))
            self._guesses += self._board.pegs(guess)
            self._responses += struct.pack("H", response)
        if self._detail == TIMES:
            began, self._began = self._began, perf_counter_ns()
            self._times += struct.pack("q", self._began - began)

    def record(self) -> Record:
        lengths = struct.pack(f"{len(self._lengths)}H", *self._lengths)
        moves = self._remaining, self._times, self._guesses, self._responses
        arrays = map(bytes, (self._secrets, lengths, *moves))
        return Record(dict(Counter(self._lengths)), dict(self._others), *arrays)
