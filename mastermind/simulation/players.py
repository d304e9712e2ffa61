"""The games that the core cannot play by itself, and the one loop that plays them move by move.

These are the games of a `Policy`, of a subclass of `SelfGame`, and of a board too large to count.
"""

from __future__ import annotations

from array import array
from collections import Counter
from collections.abc import Callable, Iterable
from functools import cache
from itertools import chain, zip_longest
from time import perf_counter_ns

from .. import _core
from ..rules.codec import Codec
from ..rules.large import Estimate
from ..solver.algorithms import Strategy, describe
from ..solver.policy import GameRandom, Policy, PolicyError, whereabouts
from ..solver.possibilities import Possibilities
from ..support.progress import Progress
from .record import Record

Ask = Callable[[Possibilities], int]  # returns the next guess
_Move = tuple[int, int, int, int]  # the guess, the response, what remains, and the nanoseconds


class Player:
    """Chooses guesses by a strategy, or at random for None. Threads may share a player."""

    def __init__(self, strategy: Strategy | None, seed: int) -> None:
        self.strategy, self.seed = strategy, seed
        self.name = describe(strategy) if strategy else "random play"

    def begin(self, game: int, secret: int, random_state: int) -> Ask:
        """Start a game, and return the function that chooses its guesses."""
        if isinstance(policy := self.strategy, Policy):
            rng, name = GameRandom(self.seed, game), lambda: f"game {game}"
            return lambda left: policy.ask(left, rng, name)
        state: int | None = random_state

        def ask(left: Possibilities) -> int:
            nonlocal state
            guess, _exact, state = left.choose(self.strategy, state)
            return guess

        return ask

    def advance(self, left: Possibilities, guess: int, response: int) -> Possibilities:
        """Return the possibilities after a guess that has missed."""
        return left.after(guess, response)

    def endless(self, game: int, secret: int, left: Possibilities) -> Exception:
        """Return the error for a game that is not won in `MAX_DEPTH` guesses."""
        return PolicyError(
            f"{self.name} has not won in {_core.MAX_DEPTH:,} guesses, "
            f"{whereabouts(left, lambda: f'game {game}')}; "
            "with rows, simulate counts such a game as lost"
        )


def play_games(
    player: Player,
    start: Possibilities,
    games: Iterable[tuple[int, tuple[int, int]]],
    opening: int | None,
    rows: int | None,
    with_remaining: bool,
) -> tuple[Record, BaseException | None]:
    """Play `games`, each given as (number, (secret, random state)), until all end or one fails.

    Return the record of the finished games, and the error or None. The error is a result, so that
    it comes back from any executor together with the games before it.

    An estimate takes far longer than a random move. So unless `with_remaining`, the record's
    `remaining` and `others` mean nothing.
    """
    respond, win = start.codec.board.respond, len(start.codec.responses) - 1
    last, progress = min(rows or _core.MAX_DEPTH, _core.MAX_DEPTH), Progress(0, interval=0.05)
    finished: list[list[_Move]] = []
    try:
        for game, (secret, random_state) in games:
            ask, left, began = player.begin(game, secret, random_state), start, perf_counter_ns()
            moves: list[_Move] = []
            guess = ask(left) if opening is None else opening
            while guess != secret:
                played, response = guess, respond(guess, secret)
                left = player.advance(left, played, response)
                if len(moves) + 1 < last:
                    guess = ask(left)
                elif last == rows:
                    guess = secret  # the game is lost
                else:
                    raise player.endless(game, secret, left)
                now = perf_counter_ns()  # the time of a move includes choosing the next guess
                moves.append((played, response, left.size if with_remaining else 1, now - began))
                began = now
            moves.append((secret, win, 1, 0))
            finished.append(moves)
            progress.report()
    except BaseException as error:
        return _record(start.codec, finished), error
    return _record(start.codec, finished), None


def _record(codec: Codec, games: list[list[_Move]]) -> Record:
    if not games:
        return Record({}, {})
    pegs = cache(lambda code: bytes(codec.numbers(code)))
    guesses, responses, remaining, nanoseconds = zip(*chain.from_iterable(games), strict=True)
    turns = enumerate(zip_longest(*games), 1)
    return Record(
        distribution=Counter(map(len, games)),
        others={turn: sum(move[2] - 1 for move in moves if move) for turn, moves in turns},
        secrets=b"".join(pegs(moves[-1][0]) for moves in games),
        lengths=bytes(array("H", map(len, games))),
        guesses=b"".join(map(pegs, guesses)),
        responses=bytes(array("H", responses)),
        remaining=bytes(array("d", remaining)),
        counted=bytes(not isinstance(size, Estimate) for size in remaining),
        nanoseconds=bytes(array("q", nanoseconds)),
    )
