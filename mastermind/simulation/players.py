"""The games that the core cannot play by itself, and the one loop that plays them move by move.

These are the games of a `Policy`, of a subclass of `SelfGame`, and of a board too large to count.
"""

from __future__ import annotations

from array import array
from collections import Counter
from collections.abc import Callable, Iterable
from functools import cache
from itertools import accumulate, chain
from time import perf_counter_ns

from .. import _core
from ..rules.codec import Codec
from ..rules.large import Estimate
from ..solver.algorithms import Strategy, describe
from ..solver.policy import GameRandom, Policy, PolicyError, whereabouts
from ..solver.possibilities import Possibilities
from ..support.progress import Progress
from .record import TIMES, Record

Ask = Callable[[Possibilities], int]  # returns the next guess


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
    detail: int,
) -> tuple[Record, BaseException | None]:
    """Play `games`, each given as (number, (secret, random state)), until all end or one fails.

    Return the record of the finished games, and the error or None. The error is a result, so that
    it comes back from any executor together with the games before it.

    An estimate takes far longer than a random move. So `remaining` and `others` mean nothing unless
    the `detail` asks for moves.
    """
    respond, advance, win = start.codec.board.respond, player.advance, len(start.codec.responses) - 1
    last, progress = min(rows or _core.MAX_DEPTH, _core.MAX_DEPTH), Progress(0, interval=0.05)
    moves: list[int] = []  # four numbers for each: guess, response, remaining and nanoseconds
    lengths: list[int] = []  # of the finished games
    try:
        for game, (secret, random_state) in games:
            ask, left, turn = player.begin(game, secret, random_state), start, 1
            began = perf_counter_ns() if detail == TIMES else 0
            guess = ask(left) if opening is None else opening
            while guess != secret:
                played, response = guess, respond(guess, secret)
                left = advance(left, played, response)
                if turn < last:
                    guess = ask(left)
                elif turn == rows:
                    guess = secret  # the game is lost
                else:
                    raise player.endless(game, secret, left)
                now = began and perf_counter_ns()  # a move includes choosing the next guess
                moves += played, response, left.size if detail >= TIMES else 1, now - began
                turn, began = turn + 1, now
            moves += secret, win, 1, 0
            lengths.append(turn)
            progress.report()
    except BaseException as error:
        return _record(start.codec, lengths, moves), error
    return _record(start.codec, lengths, moves), None


def _record(codec: Codec, lengths: list[int], moves: list[int]) -> Record:
    end, pegs = 4 * sum(lengths), cache(lambda code: bytes(codec.numbers(code)))
    guesses, responses, remaining, nanoseconds = (moves[field:end:4] for field in range(4))
    others = [0] * (max(lengths, default=0) + 1)
    turns = chain.from_iterable(map(range, lengths))
    for turn, size in zip(turns, remaining, strict=True):
        others[turn] += size - 1
    return Record(
        distribution=Counter(lengths),
        others=dict(enumerate(others, 1)),
        secrets=b"".join([pegs(guesses[end - 1]) for end in accumulate(lengths)]),
        lengths=bytes(array("H", lengths)),
        guesses=b"".join(map(pegs, guesses)),
        responses=bytes(array("H", responses)),
        remaining=bytes(array("d", remaining)),
        counted=bytes([type(size) is not Estimate for size in remaining]),
        nanoseconds=bytes(array("q", nanoseconds)),
    )
