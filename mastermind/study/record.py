"""What is kept of a batch of games, and the loop that plays the games that need Python."""

from __future__ import annotations

import time
from array import array
from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from .. import _core
from ..support.progress import Progress, reporting_only_to

# How much a record keeps: only counts, also an entry for each game, or also one for each turn.
COUNTS, GAMES, TURNS = range(3)

# A player is called as `play(game, secret, random_state, end_turn)`. It plays one game, calls
# `end_turn` after each guess with the number of possibilities left, and returns whether it won.
EndTurn = Callable[[int], None]
Player = Callable[[int, int, int, EndTurn], bool]


class Record(NamedTuple):
    """The results of some games. The bytes are C arrays, and empty unless they were asked for."""

    distribution: dict[int, int]  # the number of games of each length
    others: dict[int, int]  # after each turn: the possibilities besides the secret, in all games
    secrets: bytes = b""  # uint64 for each game
    lengths: bytes = b""  # uint16 for each game
    turns: bytes = b""  # uint16 for each game: its turns until one possibility remains
    remaining: bytes = b""  # uint32 for each such turn: the possibilities after it
    nanoseconds: bytes = b""  # int64 for each such turn: the time that it took

    def games(self, first: int, count: int) -> Record:
        """Return only the secrets and lengths of some of the games."""
        end = first + count
        return Record({}, {}, self.secrets[8 * first : 8 * end], self.lengths[2 * first : 2 * end])


def record_games(board: _core.Board, batch: _core._Series, detail: int, play: Player) -> Record:
    """Play a batch of games in Python, and record them as `_core.play` does.

    A game that stops without a win counts one guess more: the guess that would have come next.
    """
    progress = Progress(batch["count"], interval=0.05)
    distribution: Counter[int] = Counter()
    others = [0] * (_core.MAX_DEPTH + 1)
    secrets, lengths, turns = array("Q"), array("H"), array("H")
    remaining, nanoseconds = array("I"), array("q")
    played = began = 0  # `began` is when this turn did, or 0 if it is not timed

    def end_turn(left: int) -> None:
        nonlocal played, began
        played += 1
        others[played] += left - 1
        if began:
            remaining.append(left)
            nanoseconds.append((now := time.perf_counter_ns()) - began)
            began = left > 1 and now

    with reporting_only_to(progress.report):
        for game in range(batch["first"], batch["first"] + batch["count"]):
            (secret, random_state), recorded = board.secret(batch, game), len(remaining)
            played, began = 0, detail == TURNS and board.size > 1 and time.perf_counter_ns()
            won = play(game, secret, random_state, end_turn)
            distribution[length := played + (not won)] += 1
            progress.done += 1
            progress.report()
            if detail != COUNTS:
                secrets.append(secret)
                lengths.append(length)
                turns.append(len(remaining) - recorded)
    arrays = map(bytes, (secrets, lengths, turns, remaining, nanoseconds))
    return Record(dict(distribution), {turn: n for turn, n in enumerate(others) if n}, *arrays)
