"""`SelfGame`: a game that plays itself and reports on every turn."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from . import _core
from .game import Game
from .rules.rules import Rules, codec_of, from_spec
from .rules.weights import pack_weights
from .simulation.played import PlayedGames
from .simulation.policies import KeepingStopIteration
from .simulation.record import MOVES, TIMES, Record, joined, record_games
from .simulation.series import Series, check_frame_rows, check_log_rows, likely_turns
from .simulation.simulation import keeping_partial
from .solver.algorithms import FIRST, STRATEGIES, Algorithm, name_of, resolve, searches
from .solver.policy import GameRandom, Policy
from .solver.position import Position, possibilities_of
from .support.arguments import count_of, seed_or_random, worker_count
from .support.progress import showing_progress
from .trees.growth import with_strategy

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
        start = self._start if possibilities_of(self.position).depth else self.position
        rules = _with_secrets(start)
        has_own_names = self._overrides("new_guess") or self._overrides("choose")
        if has_own_names and isinstance(algorithm, str) and algorithm not in STRATEGIES:
            strategy, name = None, str(algorithm)
        else:
            strategy = resolve(algorithm, rules)
            name = name_of(strategy)
        count = count_of(gamecount, "gamecount")
        check_frame_rows(count, likely_turns(rules))
        if moves:
            check_log_rows(count * (likely_turns(rules) + 1) // 2)
        worker_count(workers)
        seed = seed_or_random(self._random_state if seed is None else seed)
        series = Series(rules, self._opening(rules), seed, count)
        pool = self._pool() if searches(strategy) else None
        detail = MOVES if moves else TIMES
        # The core knows no overrides. It keeps the secrets sorted, and one pool for all turns.
        has_hooks = any(map(self._overrides, _HOOKS + _OWN_HOOKS.get(name, ())))
        needs_order = strategy is FIRST or pool is not None  # a search may fall back on `first`
        left = possibilities_of(start)
        codes = left.first(left.size) if needs_order and left.given else []
        is_reordered = codes != sorted(codes)
        pool_shrinks = pool is not None and codec_of(rules).guesses.only_possible

        from .simulation.frames import log_frame, turn_frame  # it loads pandas

        played = PlayedGames(series, workers)
        with (
            showing_progress(progress_bar, f"Playing {name}"),
            keeping_partial(name, played),
            KeepingStopIteration(),
        ):
            records: Iterable[Record]
            if has_hooks or is_reordered or pool_shrinks:
                records = [self._play_by_new_guess(series, start, algorithm, detail)]
            else:
                played.series = with_strategy(series, strategy, workers, pool=pool)
                records = played.series.batches(detail, workers, _BATCH, paced=True)
            records = map(played.add, records)
            if moves:
                return log_frame(rules, joined(records))
            return turn_frame(rules, name, count, records)

    def _opening(self, rules: Rules) -> int:
        codec, guess = codec_of(rules), self.guess
        if codec.guesses.only_possible and rules.secrets and guess not in rules.secrets:
            if rules.size == 1:
                return codec.board.code_at(0)  # the only guess that these rules allow
            raise ValueError(f"only a possible code may be played, and {guess} is not one")
        return codec.encode(guess)

    def _play_by_new_guess(
        self, series: Series, start: Position, algorithm: Algorithm, detail: int
    ) -> Record:
        """Play in Python, with the secrets and random states that the core would use."""
        codec, is_policy = codec_of(series.rules), isinstance(algorithm, Policy)
        opening = codec.decode(self._opening(series.rules))

        def play(number: int, secret: int, random_state: int, recorder: _core.Recorder) -> bool:
            if is_policy:
                random_state = GameRandom(series.seed, number).getstate()[0]
            self._return_to(start, opening, True, random_state)
            self._saved = []
            for _turn in range(_core.MAX_DEPTH):
                guess = codec.encode(self.guess, may_repeat=True)
                response = codec.board.respond(guess, secret)
                self.new_guess(codec.response_at(response), algorithm, progress_bar=False)
                recorder.note(guess, response, left := self.position.remaining)
                if guess == secret or (left <= 1 and not is_policy):
                    return guess == secret
            raise RuntimeError(
                f"{type(self).__name__} has not found the secret {codec.decode(secret)} "
                f"in {_core.MAX_DEPTH} guesses of the algorithm {algorithm!r}"
            )

        snapshot = self._snapshot()
        try:
            return record_games(codec.board, series.batch(), detail, play)
        finally:
            self._roll_back(*snapshot)


def _with_secrets(start: Position) -> Rules:
    """Return rules whose secrets are the possibilities of `start`, which the user may have set."""
    rules, codec = start.rules, codec_of(start.rules)
    if start.remaining == rules.size:
        return rules
    if not start.remaining:
        raise ValueError("there are no possibilities to draw a secret from")
    codes = sorted(possibilities_of(start).first(start.remaining))
    secrets = b"".join(bytes(codec.numbers(code)) for code in codes)
    weights = codec.spec.weights and pack_weights(list(map(codec.board.weight_of, codes)))
    return from_spec(codec.spec._replace(secrets=secrets, weights=weights), rules.colors)
