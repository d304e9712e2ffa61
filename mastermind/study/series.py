"""Playing a numbered series of games, for `simulate` and `SelfGame.play`."""

from __future__ import annotations

from typing import Any, NamedTuple

from .. import _core
from ..rules.rules import Rules
from ..solver.policy import Policy
from ..support.arguments import worker_count
from ..support.machine import check_fits
from ..support.progress import progress_callback
from .policies import play_policy
from .record import Record

MAX_FRAME_ROWS = 10**8
_BYTES_A_GAME, _BYTES_A_TURN = 50, 40  # the peak memory while a frame is made


class Series(NamedTuple):
    """Numbered games, and how to play them.

    A game depends only on the seed and its number. So any batch of the games can be played on any
    worker, or played again later, with the same result.
    """

    rules: Rules
    opening: int | None
    seed: int
    games: int
    every_secret: bool = False  # one game for each secret in order, instead of random secrets
    rows: int | None = None  # a longer game is lost, and a policy is not asked to finish it
    policy: Policy | None = None
    nodes: _core.Nodes | None = None  # without a policy or a tree, play is random

    def batch(self, first: int = 0, count: int | None = None) -> _core._Series:
        """Describe `count` games from number `first` on, as the core takes them."""
        count = self.games - first if count is None else min(count, self.games - first)
        return {
            "seed": self.seed,
            "first": first,
            "count": count,
            "every_secret": self.every_secret,
        }

    def play(
        self, detail: int, workers: int | None, first: int = 0, count: int | None = None
    ) -> Record:
        """Play a batch of the games. `detail` is `COUNTS`, `GAMES` or `TURNS`."""
        batch, threads = self.batch(first, count), worker_count(workers)
        if self.policy:
            return play_policy(self.rules, self.policy, self.opening, batch, self.rows, detail)
        board, callback = self.rules._codec.board, progress_callback()
        return Record(
            *_core.play(board, self.nodes, self.opening, batch, detail, callback, threads)
        )

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickle, (self[:-1], None if self.nodes is None else bytes(self.nodes))


def _unpickle(fields: tuple[Any, ...], data: bytes | None) -> Series:
    series = Series(*fields)
    if data is None:
        return series
    return series._replace(nodes=_core.Nodes.join(series.rules._codec.board, data))


def likely_turns(rules: Rules) -> int:
    """Estimate, on the low side, the turns of the longest game. They set a frame's width."""
    return min(rules.size - 1, max(7, len(rules.colors) // rules.slots))


def check_frame_rows(games: int, turns: int = 0) -> None:
    """Refuse a frame that cannot fit, where each game has columns for so many `turns`."""
    advice = "simulate counts any number of games, and its frames() come in pieces"
    if games > MAX_FRAME_ROWS:
        raise ValueError(f"a frame is limited to {MAX_FRAME_ROWS:,} games; {advice}")
    row = _BYTES_A_GAME + turns * _BYTES_A_TURN
    check_fits(games * row, f"a frame of {games:,} games", advice)
