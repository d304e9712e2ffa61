"""Playing a numbered series of games, for `simulate` and `SelfGame.play`."""

from __future__ import annotations

import time
from collections.abc import Iterator
from functools import partial
from typing import Any, NamedTuple

from .. import _core
from ..rules.rules import Rules, codec_of
from ..solver.policy import Policy
from ..support.arguments import worker_count
from ..support.machine import check_fits
from ..support.progress import Callback, progress_callback, reporting_only_to
from .large_games import play_large
from .policies import play_policy
from .record import Record

MAX_FRAME_ROWS = 10**8
_FIRST_BATCH = 2**30  # games × codes, which take well under a second
_BYTES_A_GAME, _BYTES_A_TURN, _BYTES_A_MOVE = 50, 25, 80  # the peak while a frame is made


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
    ranks: bytes = b""  # or the secrets' ranks as uint32; on a large board, their pegs
    rows: int | None = None  # a longer game is lost, and a policy is not asked to finish it
    policy: Policy | None = None
    nodes: _core.Nodes | None = None  # without a policy or a tree, play is random

    @property
    def is_exhaustive(self) -> bool:
        """Whether a tree plays against every secret, so that nothing is left to chance."""
        return self.every_secret and self.games == self.rules.size and self.nodes is not None

    @property
    def weights(self) -> tuple[int, ...] | None:
        """How much each game counts towards a mean, or None if all count alike.

        Random secrets are drawn by weight, so their games must not be weighted again.
        """
        weights = self.rules.weights if self.every_secret else None
        return weights and weights[: self.games]

    def head(self, games: int) -> Series:
        """Return the series of only the first so many games."""
        return self._replace(games=games, ranks=self.batch(0, games)[-1])

    def batch(self, first: int = 0, count: int | None = None) -> _core._Batch:
        """Describe `count` games from number `first` on, as the core takes them."""
        count = self.games - first if count is None else min(count, self.games - first)
        width = len(self.ranks) // (self.games or 1)
        ranks = self.ranks[width * first : width * (first + count)]
        return self.seed, first, count, self.every_secret, ranks

    def play(
        self, detail: int, workers: int | None, first: int = 0, count: int | None = None
    ) -> Record:
        """Play a batch of the games. A policy records at least the `GAMES`."""
        batch, threads = self.batch(first, count), worker_count(workers)
        if codec_of(self.rules).is_large:
            return play_large(self, batch, detail)
        if self.policy:
            return play_policy(self.rules, self.policy, self.opening, batch, self.rows, detail)
        board = codec_of(self.rules).core_board()
        return Record(*_core.play(board, self.nodes, self.opening, batch, detail, threads))

    def batches(
        self, detail: int, workers: int | None, most: int, paced: bool = False
    ) -> Iterator[Record]:
        """Play all the games in order, at `most` so many at a time. There is always a first batch.

        Ctrl-C loses the batch that the core is playing. So a `paced` batch takes about a second,
        or a fiftieth of the time so far if that is more, since its end leaves threads idle.
        """
        # A tree counts games far more quickly if they are at least as many as the secrets.
        fewest = worker_count(workers) if self.nodes is None else self.rules.size
        first, start = 0, time.perf_counter()
        size = max(_FIRST_BATCH // self.rules.size, fewest) if paced else most
        while True:
            size, began = min(size, most), time.perf_counter()
            with reporting_only_to(partial(self._report, progress_callback(), first, size)):
                record = self.play(detail, workers, first, size)
            now = time.perf_counter()
            yield record
            self._report(progress_callback(), first, size, 1, 1)
            if (first := first + size) >= self.games:
                return
            if paced:
                growth = max(1, (now - start) / 50) / (now - began + 1e-6)
                size = max(int(size * min(growth, 64)), fewest)

    def _report(self, outer: Callback | None, first: int, size: int, done: int, total: int) -> None:
        """Pass on the progress of one batch as that of the whole series."""
        if outer:
            outer(first + min(size, self.games - first) * done // (total or 1), self.games)

    def under(self, rules: Rules) -> Series:
        """Return the same games under rules that differ only in the names of their colors."""
        return _rebuild(rules, self[1:-1], self.nodes and bytes(self.nodes))

    def __reduce__(self) -> tuple[Any, ...]:
        return _rebuild, (self.rules, self[1:-1], self.nodes and bytes(self.nodes))


def _rebuild(rules: Rules, fields: tuple[Any, ...], nodes: Any) -> Series:
    tree = _core.Nodes.join(codec_of(rules).core_board(), nodes) if nodes else None
    return Series(rules, *fields)._replace(nodes=tree)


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


def check_log_rows(moves: int) -> None:
    """Refuse a log that cannot fit."""
    advice = "a simulation's save(path, moves=True) writes a log of any size"
    check_fits(moves * _BYTES_A_MOVE, f"a log of {moves:,} moves", advice)
