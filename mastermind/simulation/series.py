"""Playing a numbered series of games in batches, for `simulate` and `SelfGame.play`."""

from __future__ import annotations

from array import array
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace
from functools import partial
from random import Random
from typing import TYPE_CHECKING, Any, NamedTuple

from .. import _core
from ..rules.codec import Codec
from ..rules.rules import Rules, codec_of
from ..solver.algorithms import Strategy
from ..solver.measure import Measure
from ..solver.policy import Policy
from ..solver.position import Position, before_any_clue
from ..solver.sampled import random_below
from ..support.tasks import Job, Pace, task_threads
from ..trees.building import grow
from ..trees.grower import TreeOptions, for_workers
from .players import Outcome, Player, PolicyPlayer, play_games
from .record import Record

if TYPE_CHECKING:
    from concurrent.futures import Executor

_FEW_GAMES = 2000  # which the Python loop plays in a twentieth of a second on a small board
_FIRST_BATCH = 2**30  # games × codes, which take the core well under a second


class Series(NamedTuple):
    """Numbered games, and how to play them: by a `player`, by the tree `nodes`, or else at random.

    A game depends only on the seed and its number. So any batch of the games can be played on any
    worker, or played again later, with the same result.
    """

    rules: Rules
    opening: int | None
    seed: int
    games: int
    every_secret: bool = False  # one game for each secret in order, instead of random secrets
    ranks: Sequence[int] = ()  # or one game for each of the secrets with these ranks
    rows: int | None = None  # a longer game is lost, and a player is not asked to finish it
    player: Player | None = None
    nodes: _core.Nodes | None = None

    @property
    def codec(self) -> Codec:
        return codec_of(self.rules)

    @property
    def is_exhaustive(self) -> bool:
        """Whether a tree plays against every secret, so that nothing is left to chance."""
        return self.every_secret and self.games == self.rules.size and self.nodes is not None

    @property
    def weights(self) -> Sequence[int]:
        """How much each game counts towards a mean. It is empty if all count alike.

        Random secrets are drawn by weight, so their games must not be weighted again.
        """
        return (self.rules.weights or ())[: self.games] if self.every_secret else ()

    def with_strategy(
        self,
        strategy: Strategy | None,
        workers: int | None,
        executor: Executor | None = None,
        pool: list[int] | None = None,
        timed: bool = False,
    ) -> Series:
        """Return the series, ready to be played by `strategy`.

        A deterministic strategy is turned into a tree, so that each position is solved once. With
        fewer games than secrets, the tree has only the branches that the games take. But a policy
        may be slow, so it plays a few games one by one, and a stopped run keeps those. Games that
        are `timed` need the tree, which knows how long each guess took.
        """
        if strategy is None or not self.games:
            return self
        codec = self.codec
        if isinstance(strategy, Policy):
            is_short = self.games <= _FEW_GAMES and not (self.every_secret or executor or timed)
            has_tree = strategy.deterministic and not codec.is_large
            if is_short or not has_tree:
                return self._replace(player=PolicyPlayer(strategy, self.seed, remembers=has_tree))
            if self.rows:
                strategy = replace(strategy, function=partial(_within_rows, strategy, self.rows))
        elif codec.is_large:
            return self._replace(player=Player(strategy, self.seed))
        wanted = None
        if not self.every_secret and self.games < self.rules.size:
            wanted = _core.secrets_of(codec.core_board(), self._batch(range(self.games)))
        options = TreeOptions(self.rules, strategy, self.opening, workers, executor)
        return self._replace(nodes=grow(options._replace(wanted=wanted, pool=pool)))

    def batches(
        self, detail: int, most: int, workers: int | None, executor: Executor | None = None
    ) -> Iterator[Outcome]:
        """Play the games in order, in batches of about a second and of at `most` so many games."""
        threads = task_threads(executor, workers)
        # A tree counts games far more quickly if they are at least as many as the secrets.
        fewest = threads if self.nodes is None else self.rules.size
        # The core's speed is even, and on a large board each of its batches takes 10 ms to set up.
        pace = Pace(1) if self.player else Pace(1, _FIRST_BATCH // self.rules.size, growth=100)
        shared, play, sent = self, partial(Series._play), 0
        if executor is not None:
            from ..support.executors import is_process_pool  # slow to load

            rules = for_workers(self.rules, self.player.strategy if self.player else None)
            shared = _rebuild(rules, *self._parts())
            play = partial(Series._play_on_executor, pickles=is_process_pool(executor))

        def next_task() -> partial[Outcome] | None:
            nonlocal sent
            size = min(max(pace.size(job.share), fewest), most // job.workers + 1)
            games = range(sent, min(sent + size, self.games))
            sent = games.stop
            return partial(play, games=games, detail=detail, threads=threads) if games else None

        name = self.player.name if self.player else "the algorithm"
        pool = self._own_pool(threads) if executor is None else nullcontext(executor)
        with pool as runner, Job(runner, shared, self.games, name) as job:
            for _task, (record, error), seconds in job.results(next_task, ahead=4, ordered=True):
                pace.record(record.games, seconds)
                job.done += record.games
                yield record, error

    def _own_pool(self, threads: int) -> AbstractContextManager[Executor | None]:
        """Return threads for a large board, whose moves release the GIL, or else nothing.

        A policy, a cost function or a subclass may have a state, so it stays on the calling thread.
        """
        player = self.player
        is_shared = not player or (not player.advance and isinstance(player.strategy, Measure))
        if not (self.codec.is_large and is_shared) or min(threads, self.games) < 2:
            return nullcontext()
        from concurrent.futures import ThreadPoolExecutor  # slow to load

        return ThreadPoolExecutor(min(threads, self.games))

    def _play(self, games: range, detail: int, threads: int) -> Outcome:
        codec = self.codec
        if self.player or codec.is_large:
            player, start = self.player or Player(None, self.seed), before_any_clue(self.rules)
            return play_games(player, start, self._starts(games), self.opening, self.rows, detail)
        board, batch = codec.core_board(), self._batch(games)
        return Record(*_core.play(board, self.nodes, self.opening, batch, detail, threads)), None

    def _play_on_executor(self, games: range, detail: int, threads: int, pickles: bool) -> Outcome:
        from ..support.executors import sendable

        record, error = self._play(games, detail, threads)
        return record, None if error is None else sendable(error, pickles)

    def _starts(self, games: range) -> Iterable[tuple[int, int, int]]:
        """Return each game's number, its secret, and its random state after drawing that."""
        if self.codec.is_large:
            return map(self._large_start, games)
        return _core.starts_of(self.codec.core_board(), self._batch(games))

    def _large_start(self, game: int) -> tuple[int, int, int]:
        draws = _core.Draws(~self.seed % 2**64, game)  # not the stream of a policy's `rng`
        drawn = random_below(self.rules.size, draws)
        return (
            game,
            self.codec.board.code_at(self.ranks[game] if self.ranks else drawn),
            draws.state,
        )

    def _batch(self, games: range) -> _core._Batch:
        ranks = array("I", self.ranks[games.start : games.stop])
        return self.seed, games.start, len(games), self.every_secret, bytes(ranks)

    def _parts(self) -> tuple[tuple[Any, ...], bytes | None]:
        """Return all but the rules. A tree belongs to one board, so it is given as bytes."""
        return self._replace(nodes=None)[1:], None if self.nodes is None else bytes(self.nodes)

    def __reduce__(self) -> tuple[Any, ...]:
        return _rebuild, (self.rules, *self._parts())


def _rebuild(rules: Rules, fields: tuple[Any, ...], nodes: bytes | None) -> Series:
    tree = _core.Nodes.join(codec_of(rules).core_board(), nodes) if nodes else None
    return Series(rules, *fields)._replace(nodes=tree)


def _within_rows(policy: Policy, rows: int, position: Position, rng: Random) -> Iterable[Any]:
    """Finish a lost game without the policy, so that the tree is finite even if that never wins."""
    is_lost = len(position.clues) >= rows
    return position.possibility(0) if is_lost else policy.function(position, rng)
