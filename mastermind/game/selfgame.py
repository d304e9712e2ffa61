"""`SelfGame`: a game that plays itself and reports on every turn."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from ..rules.code import Code
from ..rules.rules import Rules, from_spec
from ..rules.weights import pack_weights
from ..solver import algorithms
from ..solver.algorithms import Algorithm
from ..solver.position import Position
from ..study.growth import with_strategy
from ..study.policies import KeepingStopIteration
from ..study.record import MOVES, TIMES, Record, joined
from ..study.series import Series, check_frame_rows, check_log_rows, likely_turns
from ..support.arguments import count_of, seed_or_random, worker_count
from ..support.progress import showing_progress
from .compat_lists import codes_of
from .compat_play import play_move_by_move
from .game import Game, is_own_name, overrides, state_of

if TYPE_CHECKING:
    import pandas as pd

# The methods through which a subclass can change play: those for every algorithm, and by algorithm.
_HOOKS = ("new_guess", "save", "trim", "choose")
_OWN_HOOKS = {"random": ("random_new_guess",), "minmax": ("minmax_new_guess", "minmax_get_score")}
_BATCH = 2**15  # games that are played before their turns go into the frame


class SelfGame(Game):
    """A `Game` that can also play against random secrets. It takes the same arguments."""

    def play(
        self,
        gamecount: float = 10,
        algorithm: Algorithm = "random",
        *,
        seed: int | None = None,
        workers: int | None = None,
        progress_bar: bool = False,
        moves: bool = False,
    ) -> pd.DataFrame:
        """Play games against random secrets, and return a table of their turns.

        Every game opens with the present `guess`. The secrets are drawn from the `possibilities`
        as they were before the first clue, by weight if the rules have weights. This object is
        left as it was. If you need only the lengths of the games, `simulate` is quicker and needs
        no memory for each game.

        Args:
            gamecount: The number of games, up to 10⁸, which may be written as `1e6`.
            algorithm: As for `choose`.
            seed: With None, the game's own seed is used, so each call plays the same games. If
                the game has none either, a seed is drawn from `random`.
            workers: The number of threads. The default is one for each core.
            progress_bar: Whether to show progress on stderr.
            moves: Whether to return the log of the same games instead, as `Simulation.moves` does.

        Returns:
            A frame with the rows `Game 0`, `Game 1` and so on, and two levels of columns. Each
                turn until one possibility remains, from `Turn 0` on, has its `Time`, `Start
                Possibilities` and `End Possibilities`. Then come `Algorithm`, `Secret`, and the
                number of `Guesses`, which includes the winning one. On a board too large to count,
                each turn also has `Counted`, which is false if it ends with an estimate.

        Raises:
            ValueError: If an argument is out of range, the algorithm is unknown or cannot take
                this board, or the frame would not fit in memory.
            RuntimeError: If a subclass has not found a secret in 2,000 guesses.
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
        if moves:
            check_log_rows(count * (likely_turns(rules) + 1) // 2)
        worker_count(workers)
        seed = seed_or_random(state.random_state if seed is None else seed)
        series = Series(rules, _opening(state.guess, rules), seed, count)
        pool = state.pool() if algorithms.searches(strategy) else None
        detail = MOVES if moves else TIMES

        from ..study.frames import log_frame, turn_frame

        with showing_progress(progress_bar, f"Playing {name}"), KeepingStopIteration():
            # The core plays unless a subclass takes part, or an edit cannot be put as rules.
            if (
                any(overrides(self, hook) for hook in _HOOKS + _OWN_HOOKS.get(name, ()))
                or state.compares_itself()
                or (own_order and _may_play_first(name, pool, own_order))
                or (pool is not None and state.codec.guesses.only_possible)
            ):
                records: Iterable[Record] = [
                    play_move_by_move(self, state, series, algorithm, detail)
                ]
            else:
                series = with_strategy(series, strategy, workers, pool=pool)
                # Each batch would count the time of a tree's searches again.
                size = _BATCH if series.nodes is None else count or 1
                records = series.batches(detail, workers, size)
            if moves:
                return log_frame(rules, joined(records))
            return turn_frame(rules, name, count, records)


def _with_secrets(start: Position) -> tuple[Rules, list[int] | None]:
    """Return rules whose secrets are the possibilities of `start`, which may have been edited.

    Rules keep their secrets sorted. So if the user has reordered them, also return that order.
    """
    rules, codec = start.rules, start._codec
    if start == Position(rules):
        return rules, None
    if not start.remaining:
        raise ValueError("there are no possibilities to draw a secret from")
    codes = codes_of(start)
    if len(ordered := sorted(codes)) < rules.size:
        secrets = b"".join(bytes(codec.numbers(code)) for code in ordered)
        weights = codec.spec.weights and pack_weights(list(map(codec.board.weight_of, ordered)))
        rules = from_spec(codec.spec._replace(secrets=secrets, weights=weights), rules.colors)
    return rules, None if codes == ordered else codes


def _opening(guess: Code, rules: Rules) -> int:
    codec = rules._codec
    if codec.guesses.only_possible and rules.secrets and guess not in rules.secrets:
        if rules.size == 1:
            return codec.board.code_at(0)  # the only guess that these rules allow
        raise ValueError(f"only a possible code may be played, and the guess {guess} is not one")
    return codec.encode(guess)


def _may_play_first(name: str, pool: list[int] | None, possibilities: list[int]) -> bool:
    """Whether "the first possibility" may be played, so that the user's order matters.

    Besides `first`, a search falls back on it when no guess in its pool splits the possibilities.
    """
    return name == "first" or (pool is not None and not set(possibilities).issubset(pool))
