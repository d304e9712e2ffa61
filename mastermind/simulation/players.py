"""The games that the core cannot play by itself, and the one loop that plays them move by move.

These are the games of a `Policy`, of a subclass of `SelfGame`, and of a board too large to count.
"""

from __future__ import annotations

import struct
from collections import Counter
from collections.abc import Callable, Iterable
from functools import partial
from itertools import accumulate, chain
from time import perf_counter_ns
from typing import Any

from .. import _core
from ..rules.codec import Codec
from ..rules.large import Estimate
from ..solver.algorithms import Strategy, describe
from ..solver.policy import GameName, GameRandom, Policy
from ..solver.possibilities import Possibilities
from ..support.progress import Progress
from ..trees.grower import endless
from .record import TIMES, Record

Outcome = tuple[Record, BaseException | None]  # the games that were finished, and what stopped them


class Player:
    """Chooses guesses by a strategy, or at random for None. Threads may share a player."""

    # A player with a state of its own sets this to a function that is told of every move. It gets
    # the index of the response, and returns the possibilities after it.
    advance: Callable[[int], Possibilities] | None = None

    def __init__(self, strategy: Strategy | None, seed: int) -> None:
        self.strategy, self.seed = strategy, seed
        self.name = describe(strategy) if strategy else "random play"

    def begin(self, game: int, secret: int, random_state: int) -> GameRandom:
        """Start a game, given the random state of the core's random play, and return its `rng`."""
        rng = GameRandom()
        rng.setstate((random_state, None))
        return rng

    def ask(self, left: Possibilities, rng: GameRandom, name: GameName) -> int:
        """Return the next guess."""
        guess, _exact, state = left.choose(self.strategy, rng.getstate()[0])
        rng.setstate((state, None))
        return guess

    def endless(self, left: Possibilities, name: GameName) -> Exception:
        """Return the error for a game that is not won in `MAX_DEPTH` guesses."""
        assert isinstance(self.strategy, Policy)  # an algorithm always wins
        return endless(self.strategy, left, name)


class PolicyPlayer(Player):
    """Asks a policy. If it `remembers`, it asks only once for each position."""

    def __init__(self, policy: Policy, seed: int, remembers: bool) -> None:
        super().__init__(policy, seed)
        ask = partial(_ask_once, policy, {}) if remembers else policy.ask
        self.ask = ask  # type: ignore[assignment]

    def begin(self, game: int, secret: int, random_state: int) -> GameRandom:
        return GameRandom(self.seed, game)


def _ask_once(policy: Policy, guesses: dict[object, int], left: Possibilities, *rest: Any) -> int:
    if (clues := left.clues) not in guesses:
        guesses[clues] = policy.ask(left, *rest)
    return guesses[clues]


def play_games(
    player: Player,
    start: Possibilities,
    games: Iterable[tuple[int, int, int]],
    opening: int | None,
    rows: int | None,
    detail: int,
) -> Outcome:
    """Play `games`, each given as the arguments of `Player.begin`, until all end or one fails.

    An error is returned, so that it comes back from any executor with the games before it.

    An estimate takes far longer than a random move. So the record's `remaining` and `others` mean
    nothing unless the `detail` asks for each move.
    """
    ask, advance, respond = player.ask, player.advance, start.codec.board.respond
    last, win = min(rows or _core.MAX_DEPTH, _core.MAX_DEPTH), len(start.codec.responses) - 1
    progress = Progress(0, interval=0.05)
    moves: list[int] = []  # four numbers for each: guess, response, remaining and nanoseconds
    lengths: list[int] = []  # of the finished games

    def name() -> str:
        return f"game {game}"

    try:
        for game, secret, random_state in games:
            rng = player.begin(game, secret, random_state)
            left, turn, began = start, 1, detail == TIMES and perf_counter_ns()
            guess = ask(left, rng, name) if opening is None else opening
            while guess != secret:
                played, response = guess, respond(guess, secret)
                left = advance(response) if advance else left.after(played, response)
                if turn < last:
                    guess = ask(left, rng, name)
                elif turn == rows:
                    guess = secret  # the game is lost, which is recorded as a win in `rows` + 1
                else:
                    raise player.endless(left, name)
                now = began and perf_counter_ns()  # a move includes choosing the next guess
                moves += played, response, left.size if detail >= TIMES else 1, now - began
                turn, began = turn + 1, now
            if advance:
                advance(win)
            moves += secret, win, 1, 0
            lengths.append(turn)
            progress.report()
    except BaseException as error:
        return _record(start.codec, lengths, moves), error
    return _record(start.codec, lengths, moves), None


def _record(codec: Codec, lengths: list[int], moves: list[int]) -> Record:
    end = 4 * sum(lengths)  # any later moves are of an unfinished game
    guesses, responses, remaining, nanoseconds = (moves[field:end:4] for field in range(4))
    others = [0] * max(lengths, default=0)
    for turn, size in zip(chain.from_iterable(map(range, lengths)), remaining, strict=True):
        others[turn] += size - 1
    return Record(
        distribution=Counter(lengths),
        others=dict(enumerate(others, 1)),
        secrets=_pegs(codec, [guesses[moved - 1] for moved in accumulate(lengths)]),
        lengths=_packed("H", lengths),
        guesses=_pegs(codec, guesses),
        responses=_packed("H", responses),
        remaining=_packed("d", remaining),
        nanoseconds=_packed("q", nanoseconds),
        counted=bytes(type(size) is not Estimate for size in remaining) if codec.is_large else b"",
    )


def _packed(kind: str, numbers: list[int]) -> bytes:
    return struct.pack(f"{len(numbers)}{kind}", *numbers)  # three times as quick as `array`


def _pegs(codec: Codec, codes: list[int]) -> bytes:
    if codec.is_large:
        return b"".join(bytes(codec.numbers(code)) for code in codes)
    return _core.pegs_of(codec.core_board(), _packed("Q", codes))
