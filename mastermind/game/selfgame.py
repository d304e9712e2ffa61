"""`SelfGame`: a game that plays itself and reports on every turn."""

from __future__ import annotations

import time
from array import array
from typing import TYPE_CHECKING

from .. import _core
from ..rules.code import Code
from ..rules.rules import Rules, from_spec
from ..solver import algorithms
from ..solver.algorithms import Algorithm
from ..solver.policy import GameRandom, Policy
from ..solver.position import Position, native
from ..study.growth import settle
from ..study.record import TURNS, Record
from ..study.series import Series, check_frame_rows, likely_turns
from ..support.arguments import count_of, seed_or_random, worker_count
from ..support.progress import progress_callback, showing_progress
from . import hooks
from .game import Game, is_own_name, overrides, state_of

if TYPE_CHECKING:
    import pandas as pd

# The methods through which a subclass can change play: for any algorithm, and for one.
_HOOKS = ("new_guess", "save", "trim", "choose")
_OWN_HOOKS = {"random": ("random_new_guess",), "minmax": ("minmax_new_guess", "minmax_get_score")}


class SelfGame(Game):
    """A `Game` that can also play against random secrets."""

    def play(
        self,
        gamecount: float = 10,
        algorithm: Algorithm = "random",
        *,
        seed: int | None = None,
        workers: int | None = None,
        progress_bar: bool = False,
    ) -> pd.DataFrame:
        """Play `gamecount` games, each opening with `guess`, and tabulate them.

        The secrets are the `possibilities` from before the first clue. A row holds the `Time`,
        `Start Possibilities` and `End Possibilities` of each turn until one possibility remains;
        then `Algorithm`, `Secret`, and `Guesses` with the winning one. The game itself is left as
        it was.
        """
        state = state_of(self)
        rules, own_order = _with_secrets(state.start().position)
        if is_own_name(self, algorithm):
            strategy, name = None, str(algorithm)
        else:
            strategy = algorithms.resolve(algorithm, rules)
            name = algorithms.name_of(strategy)
        count = count_of(gamecount, "gamecount")
        check_frame_rows(count, likely_turns(rules))
        worker_count(workers)
        seed = seed_or_random(state.stream if seed is None else seed)
        series = Series(rules, _opening(state.guess, rules), seed, count)
        pool = state.pool() if algorithms.searches(strategy) else None
        with showing_progress(progress_bar, f"Playing {name}"):
            if (
                any(overrides(self, hook) for hook in _HOOKS + _OWN_HOOKS.get(name, ()))
                or state.compares_itself()
                or (own_order and _may_play_first(name, pool, own_order))
                or (pool is not None and rules.guesses == "possible")
            ):
                record = _play_move_by_move(self, series, algorithm)
            else:
                record = settle(series, strategy, workers, pool=pool).play(TURNS, workers)

        from ..study.frames import turn_frame

        return turn_frame(rules, name, record)


def _with_secrets(start: Position) -> tuple[Rules, list[int] | None]:
    """Return rules whose secrets are the possibilities; and those, if in an order of their own."""
    rules, codec = start.rules, start.rules._codec
    if start == Position(rules):
        return rules, None
    if not start.remaining:
        raise ValueError("there are no possibilities to draw a secret from")
    codes = native(start).first(start.remaining, progress_callback())
    if len(ordered := sorted(codes)) < rules.size:
        secrets = b"".join(bytes(codec.numbers(code)) for code in ordered)
        rules = from_spec(codec.spec._replace(secrets=secrets), rules.colors)
    return rules, None if codes == ordered else codes


def _opening(guess: Code, rules: Rules) -> int:
    codec = rules._codec
    if rules.size == 1:
        return codec.board.code_at(0)  # as in any turn, a lone possibility is played
    if rules.guesses == "possible" and rules.secrets and guess not in rules.secrets:
        raise ValueError(f"only a possible code may be played, and the guess {guess} is not one")
    return codec.encode(guess)


def _may_play_first(name: str, pool: list[int] | None, possibilities: list[int]) -> bool:
    """A search plays the first possibility when no guess of its pool splits them."""
    return name == "first" or (pool is not None and not set(possibilities).issubset(pool))


def _play_move_by_move(game: Game, series: Series, algorithm: Algorithm) -> Record:
    """Play through `new_guess`, with the secrets and random streams that the core would use."""
    secrets, lengths, turns = array("Q"), array("H"), array("H")
    remaining, nanoseconds = array("I"), array("q")
    state, codec = state_of(game), series.rules._codec
    start = state.start()
    opening = state.guess if series.rules.size > 1 else series.rules.code_at(0)
    with state.all_or_nothing(keep=False):
        for number in range(series.games):
            if watch := progress_callback():
                watch(number, series.games)
            packed, stream = codec.board.secret(series.stretch(), number)
            if isinstance(algorithm, Policy):
                stream = GameRandom(series.seed, number).getstate()[0]
            state.start_over(start, opening, stream)
            secret = state.own_object(codec.decode(packed), searched=True)
            left, turn, won, noted = start.position.remaining, 0, False, len(remaining)
            while (left > 1 or isinstance(algorithm, Policy)) and not won:
                if (turn := turn + 1) > _core.MAX_DEPTH:
                    raise RuntimeError(
                        f"{type(game).__name__} has not found the secret {secret} "
                        f"in {_core.MAX_DEPTH} guesses of the algorithm {algorithm!r}"
                    )
                won, began = state.guess == secret, time.perf_counter_ns()
                if hooks.compares_itself([secret]):
                    response = secret.compare(state.guess)
                else:
                    response = state.respond(state.guess, secret)
                hooks.call_new_guess(game.new_guess, response, algorithm)
                if left > 1:
                    nanoseconds.append(time.perf_counter_ns() - began)
                    remaining.append(left := state.position().remaining)
            secrets.append(packed)
            lengths.append(turn + (not won))
            turns.append(len(remaining) - noted)
    return Record({}, {}, *map(bytes, (secrets, lengths, turns, remaining, nanoseconds)))
