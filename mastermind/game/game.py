"""`Game`: the computer breaks a code, one response at a time.

A subclass written for pymastermind may use any name that pymastermind lacks, such as `history` or
`_state`. So that nothing clashes, `Game` has no private members, keeps its state under a key that
is not an identifier, and never reads the attributes that this package added.
"""

from __future__ import annotations

import copy
import time
from collections.abc import Iterable
from typing import Any, Self

from .. import _core
from ..rules.code import Clue, Code, Response
from ..rules.rules import Rules, as_rules, standard_rules
from ..solver import algorithms
from ..solver.algorithms import STRATEGIES, Algorithm
from ..solver.position import Position, is_forced
from ..support.arguments import at_least, seconds_or_none, seed_or_random
from . import compat_hooks, compat_search
from .compat_hooks import Overridable
from .compat_lists import copied
from .state import GameState, ShownState

_STATE = "mastermind state"
_PRESET = "mastermind preset"  # how `from_rules` gets its state through a subclass's `__init__`


class Game:
    """A game in which the computer guesses, and you give the responses.

    It opens with colors in pairs (`aab`, `aabb`, `aabbc`), or with `abcd` without repeats. Call
    `choose` for an algorithm's own opening.

    After any exception, Ctrl-C too, the game is as it was before the call. Games pickle and copy.
    Separate games may run in separate threads or processes, but one game is for one thread at a
    time.

    The lists `possibilities`, `combinations` and `states` are built on first access, and hold up to
    5 million codes. You may assign them or edit them in place, so every later move reads them back.
    `remaining` is quicker than `len(possibilities)`.

    Args:
        slots: The length of a code.
        colors: A sequence of distinct objects, or a count, as for `Rules`.
        repeats: Whether a secret may hold a color more than once.
        seed: For random guesses. With None, they follow `random.seed`.

    Attributes:
        slots: The length of a code. Changing it does not change the board.
        colors: The colors, as a list. Likewise only for reading.
        responses: The responses that can occur, as a list. Likewise only for reading.
        ALGORITHMS: The names of the algorithms.

    Raises:
        ValueError: If `Rules` refuses the board.

    Examples:
        >>> game = Game()
        >>> game.guess
        ['a', 'a', 'b', 'b']
        >>> game.new_guess((1, 0), "minmax", progress_bar=False)
        ['a', 'c', 'd', 'd']
        >>> game.remaining
        256
    """

    ALGORITHMS = algorithms.ALGORITHMS

    def __init__(
        self,
        slots: int = 4,
        colors: int | Iterable[Any] = ("a", "b", "c", "d", "e", "f"),
        *,
        repeats: bool = True,
        seed: int | None = None,
    ) -> None:
        preset = vars(self).pop(_PRESET, None)
        state = preset or _new_state(standard_rules(slots, colors, repeats), seed)
        vars(self)[_STATE] = state
        self.slots: int = state.rules.slots
        self.colors: list[Any] = list(state.rules.colors)
        self.responses: list[Response] = list(state.rules.responses)

    @classmethod
    def from_rules(cls, rules: Rules, *, seed: int | None = None) -> Self:
        """Return a game under any rules.

        If their lists lack the usual opening, the game opens with the first secret. Score its
        guesses with `rules.compare`, because `Code.compare` always counts blacks and whites. A
        subclass's `__init__` is called with `slots` and `colors`, if it takes them.

        Args:
            rules: The rules of the game.
            seed: As for `Game`.

        Raises:
            TypeError: If `rules` is not a `Rules`.
        """
        game = cls.__new__(cls)
        vars(game)[_PRESET] = _new_state(as_rules(rules), seed)
        board: dict[str, Any] = {"slots": rules.slots, "colors": list(rules.colors)}
        cls.__init__(game, **(board if compat_hooks.accepts(cls.__init__, 1, *board) else {}))
        return game

    def __repr__(self) -> str:
        state, name = state_of(self), type(self).__name__
        if state.codec.is_standard:
            return name + repr(state.rules).removeprefix("Rules")
        return f"{name}.from_rules({state.rules})"

    def __copy__(self) -> Self:
        twin = type(self).__new__(type(self))
        vars(twin).update(vars(self), **{_STATE: copy.copy(state_of(self))})
        twin.colors, twin.responses = list(self.colors), list(self.responses)
        return twin

    @Overridable
    def rules(self) -> Rules:
        """The rules of the game."""
        return state_of(self).rules

    @Overridable
    def position(self) -> Position:
        """What is known now, as a `Position`. That object stays the same as the game goes on."""
        return state_of(self).position()

    @Overridable
    def remaining(self) -> int:
        """The number of possibilities. It is an estimate unless `position.counted`."""
        return state_of(self).position().remaining

    @Overridable
    def history(self) -> list[Clue]:
        """The guesses so far, each with its response."""
        return list(state_of(self).position().clues)

    @Overridable
    def exact(self) -> bool:
        """False if a time limit cut short the search for the guess, or the board is too large."""
        return state_of(self).exact

    @property
    def guess(self) -> Code:
        """The current guess. Assigning one that the rules forbid is a ValueError.

        With `guesses="board"`, a guess that you assign may repeat a color even if secrets do not.
        """
        return state_of(self).guess

    @guess.setter
    def guess(self, code: Iterable[Any]) -> None:
        state_of(self).set_guess(code)

    @property
    def possibilities(self) -> list[Code]:
        """The codes that fit every response so far. An edited list may hold only secrets.

        They keep their weights. In hard mode, they must also obey the hints so far.
        """
        return state_of(self).possibilities()

    @possibilities.setter
    def possibilities(self, codes: Iterable[Iterable[Any]]) -> None:
        state_of(self).set_possibilities(codes)

    @property
    def combinations(self) -> list[Code]:
        """The guesses that the rules allow at the start, which are those that a search considers.

        An edited list may hold only allowed guesses, and its order then breaks ties. The deep
        searches refuse an edited list.
        """
        return state_of(self).combinations()

    @combinations.setter
    def combinations(self, codes: Iterable[Iterable[Any]]) -> None:
        state_of(self).set_combinations(codes)

    @property
    def states(self) -> list[ShownState]:
        """The saved (possibilities, guess) pairs, oldest first."""
        return state_of(self).states()

    @states.setter
    def states(self, states: Iterable[ShownState]) -> None:
        state_of(self).set_states(states)

    def first_possibilities(self, count: int) -> list[Code]:
        """Return the first `count` possibilities, or all if there are fewer, however many remain.

        Raises:
            ValueError: If `count` is negative, the list would hold more than 5 million codes, or
                the possibilities are only estimated.
        """
        return state_of(self).position().possibilities(at_least(0, count, "count"))

    def save(self) -> None:
        """Add the present possibilities and guess to `states`."""
        state_of(self).save()

    def back(self) -> None:
        """Return to the last saved state, and remove it from `states`.

        Raises:
            IndexError: If no state is saved.
        """
        state_of(self).back()

    def new_guess(
        self,
        response: Iterable[int],
        algorithm: Algorithm = "random",
        progress_bar: bool = True,
        *,
        time_limit: float | None = None,
    ) -> Code:
        """Play one turn: `save` the state, `trim` by the response, and `choose` the next guess.

        Args:
            response: What the secret says to the current `guess`, such as `(blacks, whites)`.
            algorithm: As for `choose`. It may change from turn to turn.
            progress_bar: Whether to show the progress of a search on stderr.
            time_limit: As for `choose`. It starts after the trim.

        Returns:
            The new `guess`.

        Raises:
            ContradictionError: If no possibility gives that response.
            ValueError: If the response has the wrong form, or the algorithm is unknown.
        """
        state = state_of(self)
        is_named = type(algorithm) is str and algorithm in STRATEGIES
        if is_named and time_limit is None and _is_unchanged(self) and state.is_plain():
            return state.play_plain_turn(response, STRATEGIES[str(algorithm)], progress_bar)
        own_name = is_own_name(self, algorithm)
        if not own_name:
            algorithms.resolve(algorithm)
        seconds_or_none(time_limit)
        if overrides(self, "trim") or compat_hooks.compares_itself([state.guess]):
            response = state.readable(response)
        else:
            response = state.codec.read_response(response)
        with state.all_or_nothing():
            self.save()
            before, guess = state.snapshot(), copied(state.guess)
            self.trim(response)
            state.record_trim(before, guess, response)
            if overrides(self, "choose"):
                return self.choose(algorithm, progress_bar, time_limit=time_limit)
            if own_name and state.position().remaining > 1:
                return state.guess  # for the subclass's `new_guess` to replace
            return Game.choose(
                self, "first" if own_name else algorithm, progress_bar, time_limit=time_limit
            )

    def trim(self, response: Iterable[int]) -> None:
        """Keep only the possibilities that would give `response` to `guess`.

        Raises:
            ContradictionError: If there are none.
            ValueError: If the response has the wrong form.
        """
        state_of(self).trim(response)

    def choose(
        self,
        algorithm: Algorithm = "minmax",
        progress_bar: bool = False,
        *,
        time_limit: float | None = None,
    ) -> Code:
        """Set `guess` to an algorithm's choice for the present possibilities, and return it.

        Args:
            algorithm: A name in `ALGORITHMS`, an `Optimal`, a `Lookahead`, a cost function or a
                `Policy`.
            progress_bar: Whether to show the progress of a search on stderr.
            time_limit: Seconds after which the search takes the best guess found so far, and sets
                `exact` to False. With None the guess is exact, however long that takes.

        Raises:
            ValueError: If the algorithm is unknown, or cannot take this position.
            TimeoutError: If time runs out before any guess is known to keep within `max_guesses`.
        """
        state = state_of(self)
        strategy, seconds = algorithms.resolve(algorithm), seconds_or_none(time_limit)
        try:
            state.deadline = None if seconds is None else time.monotonic() + seconds
            with state.all_or_nothing():
                state.exact = True
                # `random` and `minmax` go through their own methods, which a subclass may override.
                if is_forced(state.position(), strategy):
                    guess = state.choose(algorithms.FIRST)
                elif strategy is None:
                    guess = self.random_new_guess()
                elif not isinstance(algorithm, str) or algorithm != "minmax":
                    guess = state.choose(strategy, progress_bar)
                elif overrides(self, "minmax_new_guess"):
                    guess = compat_hooks.call_minmax_new_guess(self.minmax_new_guess, progress_bar)
                else:
                    guess = self.minmax_new_guess(progress_bar=progress_bar)
                if guess is not None:  # a subclass may set the guess, return it, or both
                    self.guess = guess
                return state.guess
        finally:
            state.deadline = None

    def random_new_guess(self, response: Iterable[int] | None = None) -> Code:
        """Set `guess` to a random possibility, drawn by weight if there are any, and return it.

        Args:
            response: If given, `trim` by it first.

        Raises:
            ContradictionError: If no possibility gives that response.
        """
        state = state_of(self)
        with state.all_or_nothing():
            if response is not None and not isinstance(response, bool):
                self.trim(response)
            return state.choose(None)

    def minmax_new_guess(
        self, response: Iterable[int] | bool | None = None, progress_bar: bool = True
    ) -> Code:
        """Set `guess` to the code with the highest `minmax_get_score`, and return it.

        Args:
            response: If given, `trim` by it first. A bool here is taken for `progress_bar`, as
                pymastermind passes it.
            progress_bar: Whether to show the progress of the search on stderr.

        Raises:
            ContradictionError: If no possibility gives that response.
        """
        if isinstance(response, int):
            progress_bar, response = response, None
        state = state_of(self)
        with state.all_or_nothing():
            if response is not None:
                self.trim(response)
            own = overrides(self, "minmax_get_score") or state.combinations_compare_themselves()
            if own and state.position().remaining > 1:
                return compat_search.choose_by_score(state, self.minmax_get_score, progress_bar)
            return state.choose(algorithms.MINMAX, progress_bar)

    def minmax_get_score(self, guess: Iterable[Any]) -> int:
        """Return the number of possibilities that `guess` rules out, whatever its response.

        With weights, it is the sum of their weights.

        Raises:
            ValueError: As for `part_sizes`.
        """
        sizes = compat_search.part_weights(state_of(self), guess).values()
        return sum(sizes) - max(sizes, default=0)

    def part_sizes(self, guess: Iterable[Any]) -> dict[Response, int]:
        """Return how many possibilities would be left by each response that `guess` can get.

        Raises:
            ValueError: If `guess` is not a code of the board, or of its list of guesses.
        """
        return compat_search.part_sizes(state_of(self), guess)


_METHODS = dict(vars(Game))  # the original methods, even if a program patches the class later
_is_unchanged = compat_hooks.unchanged_turn_test(Game)


def state_of(game: Game) -> GameState:
    fields = vars(game)
    if _STATE not in fields:  # a subclass's `__init__` did not call ours
        fields[_STATE] = fields.pop(_PRESET, None) or GameState(
            Rules(game.slots, game.colors), None
        )
    state: GameState = fields[_STATE]
    return state


def overrides(game: Game, name: str) -> bool:
    """Whether a subclass, or a patch, has replaced the method `name`.

    A subclass's `choose` with a different signature is its own method, not an override.
    """
    hook = getattr(game, name)
    if getattr(hook, "__func__", None) is _METHODS[name]:
        return False
    return name != "choose" or compat_hooks.accepts(hook, 2, "time_limit")


def is_own_name(game: Game, algorithm: object) -> bool:
    """Whether `algorithm` is a name that we lack, but that an overridden method may know."""
    return (
        isinstance(algorithm, str)
        and algorithm not in STRATEGIES
        and (overrides(game, "new_guess") or overrides(game, "choose"))
    )


def _new_state(rules: Rules, seed: int | None) -> GameState:
    return GameState(rules, None if seed is None else _core.random_state(seed_or_random(seed)))
