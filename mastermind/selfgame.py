"""`SelfGame`: a game that plays itself and reports on every turn."""

from __future__ import annotations

from contextlib import ExitStack
from typing import TYPE_CHECKING

from . import _core
from .game import Game
from .rules.rules import Rules, codec_of, from_spec
from .rules.weights import pack_weights
from .simulation.played import PlayedGames
from .simulation.players import Player
from .simulation.record import MOVES, TIMES, Record, joined
from .simulation.series import Series
from .simulation.simulation import playing
from .solver.algorithms import STRATEGIES, Algorithm, name_of, resolve, searches
from .solver.policy import GameName, GameRandom, Policy
from .solver.position import Position, possibilities_of
from .solver.possibilities import Possibilities
from .support.arguments import count_of, seed_or_random, worker_count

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
        no memory for each game. If play is stopped, the exception's `partial` is a `Simulation` of
        the finished games.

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
                each turn also has `Counted`, which is false if it ends with an estimate. A game's
                later turns are `NaT` and `NaN`. A guess is timed once for its position, and every
                game that reaches the position shows that time. Random games are played in
                batches, and each turn gets an equal share of its batch's time.

        Raises:
            ValueError: If an argument is out of range, the algorithm is unknown or cannot take
                this board, or the frame would not fit in memory.
            RuntimeError: If a subclass drops the secret, or has not found it in 2,000 guesses.
        """
        from .simulation import frames  # it loads pandas

        start = self._first_position if self.position.clues else self.position
        rules = _with_secrets(possibilities_of(start))
        has_own_names = self._overrides("new_guess") or self._overrides("choose")
        if has_own_names and isinstance(algorithm, str) and algorithm not in STRATEGIES:
            strategy, name = None, str(algorithm)
        else:
            strategy = resolve(algorithm, rules)
            name = name_of(strategy)
        count, codec = count_of(gamecount, "gamecount"), codec_of(rules)
        turns = min(rules.size - 1, max(7, len(rules.colors) // rules.slots))  # a low estimate
        frames.check_frame_fits(count, turns)
        if moves:
            frames.check_log_fits(count * (turns + 1) // 2)
        worker_count(workers)
        seed = seed_or_random(self._random_state if seed is None else seed)
        series = Series(rules, self._opening(rules), seed, count)
        pool = self._pool() if searches(strategy) else None

        played = PlayedGames(series, workers)
        with playing(name, played, progress_bar), ExitStack() as stack:
            if self._needs_new_guess(start, name, pool):
                stack.callback(self._roll_back, *self._snapshot())
                played.series = series._replace(player=_OwnPlayer(self, start, algorithm, series))
            else:
                played.series = series.with_strategy(strategy, workers, pool=pool, timed=not moves)
            if moves:
                records: list[Record] = []
                played.play(MOVES, _BATCH, records.append)
                return frames.log_frame(codec, joined(records), 0, None)
            table = frames.TurnTable(codec, count)
            played.play(TIMES, _BATCH, table.add)
            return table.frame(name)

    def _opening(self, rules: Rules) -> int:
        codec, guess = codec_of(rules), self.guess
        if codec.guesses.only_possible and rules.secrets and guess not in rules.secrets:
            if rules.size == 1:
                return codec.board.code_at(0)  # the only guess that these rules allow
            raise ValueError(f"only a possible code may be played, and {guess} is not one")
        return codec.encode(guess)

    def _needs_new_guess(self, start: Position, name: str, pool: list[int] | None) -> bool:
        """Whether the core would play otherwise than `new_guess` does.

        The core knows no overrides. It keeps the secrets sorted, and one pool for all turns.
        """
        if any(map(self._overrides, _HOOKS + _OWN_HOOKS.get(name, ()))):
            return True
        left = possibilities_of(start)
        if pool is not None and left.codec.guesses.only_possible:
            return True
        needs_order = name == "first" or pool is not None  # a search may fall back on `first`
        codes = left.first(left.size) if needs_order and left.given else []
        return codes != sorted(codes)


class _OwnPlayer(Player):
    """Plays through the `new_guess` of a game, with the random states that the core would use."""

    def __init__(self, game: SelfGame, start: Position, algorithm: Algorithm, series: Series):
        super().__init__(None, series.seed)
        self._game, self._start, self._algorithm = game, start, algorithm
        self._codec, self.advance = codec_of(series.rules), self._respond
        self._opening = self._codec.decode(game._opening(series.rules))

    def begin(self, game: int, secret: int, random_state: int) -> GameRandom:
        if isinstance(self._algorithm, Policy):
            random_state = _core.Draws(self.seed, game).state
        self._game._return_to(self._start, self._opening, True, random_state)
        self._game.states, self._secret, self._is_known = [], secret, False
        return GameRandom()

    def ask(self, left: Possibilities, rng: GameRandom, name: GameName) -> int:
        # The game is over when one possibility is left, except that a policy must find the win.
        self._is_known = left.size <= 1 and not isinstance(self._algorithm, Policy)
        if self._is_known:
            secret = self._codec.decode(self._secret)
            if self._game.first_possibilities(1) != [secret]:
                raise RuntimeError(f"{type(self._game).__name__} has dropped the secret {secret}")
            return self._secret
        return self._codec.encode(self._game.guess, may_repeat=True)

    def _respond(self, response: int) -> Possibilities:
        if not self._is_known:
            said = self._codec.responses[response]
            self._game.new_guess(said, self._algorithm, progress_bar=False)
        return possibilities_of(self._game.position)

    def endless(self, left: Possibilities, name: GameName) -> Exception:
        secret = self._codec.decode(self._secret)
        return RuntimeError(
            f"{type(self._game).__name__} has not found the secret {secret} "
            f"in {_core.MAX_DEPTH} guesses of the algorithm {self._algorithm!r}"
        )


def _with_secrets(start: Possibilities) -> Rules:
    """Return rules whose secrets are the possibilities `start`, which the user may have set."""
    rules, codec = start.rules, start.codec
    if start.size == rules.size:
        return rules
    if not start.size:
        raise ValueError("there are no possibilities to draw a secret from")
    codes = sorted(start.first(start.size))
    secrets = b"".join(bytes(codec.numbers(code)) for code in codes)
    weights = codec.spec.weights and pack_weights(list(map(codec.board.weight_of, codes)))
    return from_spec(codec.spec._replace(secrets=secrets, weights=weights), rules.colors)
