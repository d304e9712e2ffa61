"""`Game`: the computer breaks a code, one response at a time."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterable
from contextlib import nullcontext, suppress
from functools import wraps
from typing import Any, NoReturn, Self, TypeVar, cast

from . import _core
from .rules.code import STANDARD_COMPARE, Clue, Code, Response
from .rules.rules import Rules, as_rules, codec_of, from_spec, standard_rules
from .solver.algorithms import ALGORITHMS, FIRST, MINMAX, Algorithm, Strategy, resolve, searches
from .solver.contradiction import ContradictionError
from .solver.measure import Measure
from .solver.position import Position, check_guess, packed, position_of, possibilities_of
from .support.arguments import at_least, seconds_or_none, seed_or_random
from .support.caching import cached_property
from .support.progress import Progress, showing_progress

_COLORS = ("a", "b", "c", "d", "e", "f")
_SEARCHING = "Searching for the best guess"
_NO_BAR = nullcontext()  # quicker than `showing_progress(False)`, which counts in a small move
_OWN_CODES = (
    "a Game takes only plain codes, not a subclass of Code or a replaced Code.compare; "
    "for another scoring, use Rules(scoring=...) or override trim"
)

# What `save` keeps: the position, the guess, whether the guess is exact, and the random state.
_State = tuple[Position, Code, bool, int | None]
_Method = TypeVar("_Method", bound=Callable[..., Any])


def _all_or_nothing(method: _Method) -> _Method:
    """Make a method of `Game` leave the game as it was if the method raises an exception."""

    @wraps(method)
    def guarded(game: Game, *arguments: Any, **options: Any) -> Any:
        snapshot = game._snapshot()
        try:
            return method(game, *arguments, **options)
        except BaseException:
            game._roll_back(*snapshot)
            raise

    return cast(_Method, guarded)


class Game:
    """A game in which the computer guesses, and you give the responses.

    Read `guess`, and pass its response to `new_guess`. Repeat until the guess is the secret.
    `back` takes a turn back. The first guess has colors in pairs (`aab`, `aabb`, `aabbc`), or is
    `abcd` without repeats. Call `choose` for an algorithm's own opening.

    After any exception, Ctrl-C too, the game is as it was before the call. Games pickle and copy.
    Separate games may run in separate threads or processes, but one game is for one thread at a
    time.

    The lists `possibilities`, `combinations` and `states` are built when you read them, and hold up
    to 5 million codes. `remaining` is quicker than `len(possibilities)`.

    A subclass may override `new_guess`, `save`, `trim`, `choose`, `random_new_guess`,
    `minmax_new_guess` or `minmax_get_score`, with the same names for the parameters.

    Args:
        slots: The length of a code.
        colors: A sequence of distinct objects, or a count, as for `Rules`.
        repeats: Whether a secret may hold a color more than once.
        seed: For random guesses. With None, they follow `random.seed`.
        rules: Any `Rules`, in place of `slots`, `colors` and `repeats`. See `from_rules`. It
            replaces the board that the `__init__` of a subclass passes on.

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

    ALGORITHMS = ALGORITHMS

    def __init__(
        self,
        slots: int = 4,
        colors: int | Iterable[Any] = _COLORS,
        *,
        repeats: bool = True,
        seed: int | None = None,
        rules: Rules | None = None,
    ) -> None:
        has_board = slots != 4 or colors is not _COLORS or not repeats
        if rules is None:
            rules = standard_rules(slots, colors, repeats)
        elif has_board and not self._overrides("__init__"):  # a subclass may pass its own defaults
            raise TypeError("give either rules, or slots, colors and repeats")
        self._position = Position(rules)
        self._first_position = self._position  # before any clue, but with the user's edits
        self._guess = codec_of(rules).decode(codec_of(rules).usual_opening)
        self._exact = True
        self._random_state = None if seed is None else _core.random_state(seed_or_random(seed))
        self._saved_states: list[_State] = []
        # The lists that the user has read or assigned, and so may edit at any time.
        self._possibilities: list[Code] | None = None
        self._combinations: list[Code] | None = None
        # The end of the time limit of `choose`. Overridden methods could not pass it on.
        self._deadline: float | None = None
        self.slots = rules.slots
        self.colors = list(rules.colors)
        self.responses = list(rules.responses)

    @classmethod
    def from_rules(cls, rules: Rules, *, seed: int | None = None) -> Self:
        """Return a game under any rules, as `Game(rules=rules, seed=seed)` does.

        If their lists lack the usual opening, the game opens with the first secret. Score its
        guesses with `rules.compare`, because `Code.compare` always counts blacks and whites.

        Raises:
            TypeError: If `rules` is not a `Rules`.
        """
        return cls(rules=as_rules(rules), seed=seed)

    def __repr__(self) -> str:
        rules, name = self.rules, type(self).__name__
        if codec_of(rules).is_standard:
            return name + repr(rules).removeprefix("Rules")
        return f"{name}.from_rules({rules})"

    def __copy__(self) -> Self:
        twin = object.__new__(type(self))
        vars(twin).update(vars(self))
        twin._return_to(*self._state())
        twin._saved_states, twin.colors, twin.responses = (
            self._saved_states[:],
            self.colors[:],
            self.responses[:],
        )
        twin._combinations = self._combinations and list(map(Code, self._combinations))
        return twin

    @property
    def rules(self) -> Rules:
        """The rules of the game."""
        return self._position.rules

    @property
    def position(self) -> Position:
        """What is known now, as a `Position`. That object stays the same as the game goes on."""
        if Code.compare is not STANDARD_COMPARE:
            raise TypeError(_OWN_CODES)
        if self._possibilities is not None:
            self._position = _with_possibilities(
                self._position, self._as_codes(self._possibilities)
            )
        return self._position

    @property
    def remaining(self) -> int:
        """The number of possibilities. It is an estimate unless `position.counted`."""
        return self.position.remaining

    @property
    def history(self) -> list[Clue]:
        """The guesses so far, each with its response."""
        return list(self.position.clues)

    @property
    def exact(self) -> bool:
        """False if a time limit cut short the search for the guess, or the board is too large."""
        return self._exact

    @property
    def guess(self) -> Code:
        """The current guess. You may assign any code that the rules allow.

        With `guesses="board"`, a guess that you assign may repeat a color even if secrets do not.
        """
        return self._guess

    @guess.setter
    def guess(self, code: Iterable[Any]) -> None:
        checked = check_guess(self._position, code)
        self._guess = self._as_codes([code])[0] if isinstance(code, Code) else checked

    @property
    def possibilities(self) -> list[Code]:
        """The codes that fit every response so far. You may assign the list or edit it in place.

        It may hold only secrets, which keep their weights. In hard mode they must obey the hints.
        """
        if self._possibilities is None:
            self._possibilities = self._position.possibilities()
        return self._possibilities

    @possibilities.setter
    def possibilities(self, codes: Iterable[Iterable[Any]]) -> None:
        listed = self._as_codes(codes)
        before = self._position
        if isinstance(codes, _SavedList) and codes.owner is self:
            before = codes.state[0]
        self._position, self._possibilities = _with_possibilities(before, listed), listed

    @property
    def combinations(self) -> list[Code]:
        """The guesses that a search considers. At first, all that the rules allow as an opening.

        You may assign the list or edit it in place, to leave some out. Its order does not matter.
        The deep searches refuse a list that lacks any guess.
        """
        if self._combinations is None:
            self._combinations = self._all_guesses.possibilities()
        return self._combinations

    @combinations.setter
    @_all_or_nothing
    def combinations(self, codes: Iterable[Iterable[Any]]) -> None:
        self._combinations = self._as_codes(codes)
        self._pool()  # checks the codes

    @property
    def states(self) -> list[tuple[list[Code], Code]]:
        """The saved (possibilities, guess) pairs, oldest first.

        You may assign the list, as in `game.states = game.states[:-1]`, but not edit it in place.
        """
        pairs = _SavedList()
        for state in self._saved_states:
            codes = _SavedList(state[0].possibilities())
            codes.state, codes.owner = state, self
            list.append(pairs, (codes, Code(state[1])))
        return pairs

    @states.setter
    def states(self, states: Iterable[tuple[Iterable[Iterable[Any]], Iterable[Any]]]) -> None:
        saved = []
        for codes, guess in states:
            known = self._state_of(codes)
            position = _with_possibilities(known[0], self._as_codes(codes))
            saved.append((position, check_guess(self._first_position, guess), *known[2:]))
        self._saved_states = saved

    def first_possibilities(self, count: int) -> list[Code]:
        """Return the first `count` possibilities, or all if there are fewer, however many remain.

        Raises:
            ValueError: If `count` is negative, the list would hold more than 5 million codes, or
                the possibilities are only estimated.
        """
        return self.position.possibilities(at_least(0, count, "count"))

    def save(self) -> None:
        """Add the present possibilities and guess to `states`."""
        self._saved_states.append(self._state())

    def back(self) -> None:
        """Return to the last saved state, and remove it from `states`.

        Raises:
            IndexError: If no state is saved.
        """
        if not self._saved_states:
            raise IndexError("cannot go back: no earlier state is left")
        self._return_to(*self._saved_states[-1])
        self._saved_states = self._saved_states[:-1]  # a snapshot may hold the old list

    @_all_or_nothing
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
        if not isinstance(response, tuple):
            with suppress(ValueError):  # an overridden `trim` may take responses of its own
                response = codec_of(self.rules).read_response(response)
        self.save()
        before = self.position
        self.trim(response)
        if not possibilities_of(before).depth:  # an overridden `trim` has not noted this
            self._first_position = before
        if self._possibilities is not None:  # an overridden `trim` has edited the list
            self._record_own_trim(before, response)
        return self.choose(algorithm, progress_bar, time_limit=time_limit)

    def trim(self, response: Iterable[int]) -> None:
        """Keep only the possibilities that would give `response` to `guess`.

        Raises:
            ContradictionError: If there are none.
            ValueError: If the response has the wrong form.
        """
        before = self.position
        self._position, self._possibilities = before.after(self._guess, response), None
        if not possibilities_of(before).depth:
            self._first_position = before

    @_all_or_nothing
    def choose(
        self,
        algorithm: Algorithm = "minmax",
        progress_bar: bool = False,
        *,
        time_limit: float | None = None,
    ) -> Code:
        """Set `guess` to an algorithm's choice for the present possibilities, and return it.

        Args:
            algorithm: A name in `ALGORITHMS`, such as `"random"`, `"minmax"` or `"entropy"`; or an
                `Optimal`, a `Lookahead`, a `Measure`, a cost function or a `Policy`.
            progress_bar: Whether to show the progress of a search on stderr.
            time_limit: Seconds after which the search takes the best guess found so far, and sets
                `exact` to False. With None the guess is exact, however long that takes.

        Raises:
            ValueError: If the algorithm is unknown, or cannot take this position.
            TimeoutError: If time runs out before any guess is known to keep within `max_guesses`.
        """
        strategy, seconds = resolve(algorithm), seconds_or_none(time_limit)
        self._exact = True
        try:
            self._deadline = None if seconds is None else time.monotonic() + seconds
            if possibilities_of(self.position).is_forced(strategy):
                guess = self._choose(FIRST)
            elif strategy is None:
                guess = self.random_new_guess()
            elif strategy is MINMAX or (isinstance(strategy, Measure) and strategy == MINMAX):
                guess = self.minmax_new_guess(progress_bar=progress_bar)
            else:
                guess = self._choose(strategy, progress_bar)
        finally:
            self._deadline = None
        if guess is not None and guess is not self._guess:  # an override may only return its guess
            self.guess = guess
        return self._guess

    def random_new_guess(self, response: Iterable[int] | None = None) -> Code:
        """Set `guess` to a random possibility, drawn by weight if there are any, and return it.

        Args:
            response: If given, `trim` by it first.

        Raises:
            ContradictionError: If no possibility gives that response.
        """
        return self._choose(None) if response is None else self._trim_for(response, None)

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
            progress_bar = response
        elif response is not None:
            return self._trim_for(response, MINMAX, progress_bar)
        return self._choose(MINMAX, progress_bar)

    def minmax_get_score(self, guess: Iterable[Any]) -> int:
        """Return the number of possibilities that `guess` rules out, whatever its response.

        With weights, it is the sum of their weights.

        Raises:
            ValueError: As for `part_sizes`.
        """
        codec = codec_of(self.rules)
        code = codec.encode(*self._as_codes([guess]), may_repeat=True)
        weights = possibilities_of(self.position).parts(code, weighed=True).values()
        return sum(weights) - max(weights, default=0)

    def part_sizes(self, guess: Iterable[Any]) -> dict[Response, int]:
        """Return how many possibilities would be left by each response that `guess` can get.

        Raises:
            ValueError: If `guess` is not a code of the board, or of its list of guesses.
        """
        return self.position.part_sizes(*self._as_codes([guess]))

    # Choosing a guess.

    @_all_or_nothing
    def _trim_for(
        self, response: Iterable[int], strategy: Strategy | None, progress_bar: bool = False
    ) -> Code:
        self.trim(response)
        return self._choose(strategy, progress_bar)

    def _choose(self, strategy: Strategy | None, progress_bar: bool = False) -> Code:
        """Set and return the strategy's guess. None is random play."""
        left, is_search = possibilities_of(self.position), searches(strategy)
        if strategy is MINMAX and self._overrides("minmax_get_score") and left.size > 1:
            return self._choose_by_score(progress_bar)
        pool = self._pool() if is_search else None
        seconds = self._deadline and self._deadline - time.monotonic()
        with showing_progress(True, _SEARCHING) if progress_bar and is_search else _NO_BAR:
            code, exact, drawn = left.choose(strategy, self._random_state, seconds, pool)
        state = None if self._random_state is None else drawn
        self._guess, self._exact, self._random_state = left.codec.decode(code), exact, state
        return self._guess

    @_all_or_nothing
    def _choose_by_score(self, progress_bar: bool) -> Code:
        with showing_progress(progress_bar, _SEARCHING):
            self._guess, self._exact = self._best_by_score()
        return self._guess

    def _best_by_score(self) -> tuple[Code, bool]:
        """Search by an overridden `minmax_get_score`, and break ties as the core does."""
        position, codec, pool = self.position, codec_of(self.rules), self._pool()
        guesses = _codes_of(self._all_guesses) if pool is None else pool
        possible, progress = set(_codes_of(position)), Progress(len(guesses), interval=0.05)
        best, exact = position.possibility(0), True
        left = possibilities_of(position)
        best_key: tuple[int, ...] = ()
        for progress.done, code in enumerate(guesses):
            progress.report()
            if self._deadline and time.monotonic() >= self._deadline:
                exact = False
                break
            is_allowed = not codec.guesses.only_possible and left.obeys_hints(code)
            if code in possible or is_allowed:
                guess = codec.decode(code)
                key = self.minmax_get_score(guess), code in possible and codec.board.weight_of(code)
                if key > best_key and len(position.part_sizes(guess)) > 1:
                    best, best_key = guess, key
        return best, exact

    def _pool(self) -> list[int] | None:
        """Return the sorted `combinations` as the core's integers, or None if none is left out."""
        if self._combinations is None:
            return None
        codec, everything = codec_of(self.rules), self._all_guesses
        codes = self._as_codes(self._combinations)
        if _is_listed_by(everything, codes):  # quicker than encoding
            return None
        pool = set(map(codec.encode, codes))
        if len(pool) == everything.remaining:
            return None
        if codec.guesses.only_possible:
            pool.intersection_update(_codes_of(self.position))
        return sorted(pool)

    @cached_property
    def _all_guesses(self) -> Position:
        """A position whose possibilities are the allowed openings, with the same integers."""
        codec = codec_of(self.rules)
        codec.core_board("going through the combinations")
        spec = codec.spec._replace(weights=b"")
        if isinstance(spec.guesses, bytes):
            spec = spec._replace(secrets=spec.guesses)
        elif codec.guesses.spans_board:
            spec = spec._replace(repeats=codec.guesses_repeat, secrets=b"")
        return Position(from_spec(spec, self.rules.colors))

    def _as_codes(self, codes: Iterable[Any]) -> list[Code]:
        """Return a list of `Code`. If `codes` is one already, keep it, so that its edits count."""
        listed = codes if type(codes) is list else list(codes)
        others = set(map(type, listed)) - {Code}
        if any(issubclass(kind, Code) for kind in others):
            raise TypeError(_OWN_CODES)
        return list(map(Code, map(codec_of(self.rules).palette.pegs, listed))) if others else listed

    # Subclasses.

    def _overrides(self, name: str) -> bool:
        return getattr(getattr(self, name), "__func__", None) is not _METHODS[name]

    def _record_own_trim(self, before: Position, response: Any) -> None:
        """Check what an overridden `trim` has left, and add its clue to the history."""
        position = self.position
        if not position.remaining:
            raise ContradictionError(f"no possibility gives the response {response!r:.60}")
        left = possibilities_of(position)
        if left.depth == possibilities_of(before).depth:
            with suppress(ValueError):  # a response that the rules cannot read is no clue
                after = left.narrow(packed(left.codec, [(self._guess, response)]))
                self._position = position_of(after.replaced_by(_codes_of(position)))

    # Saving and restoring.

    def _state(self) -> _State:
        return self.position, Code(self._guess), self._exact, self._random_state

    def _state_of(self, codes: object) -> _State:
        """Return the state that a list of `states` was made from, or else the present one."""
        if isinstance(codes, _SavedList) and codes.state[0].rules == self.rules:
            return codes.state
        return self._position, self._guess, self._exact, self._random_state

    def _return_to(
        self, position: Position, guess: Code, exact: bool, random_state: int | None
    ) -> None:
        self._position, self._possibilities = position, None
        self._guess, self._exact, self._random_state = Code(guess), exact, random_state

    def _snapshot(self) -> tuple[Any, ...]:
        """Return the arguments of `_roll_back`."""
        saved = self._saved_states
        held = self._first_position, self._possibilities, self._combinations
        return self._state(), saved, len(saved), held

    def _roll_back(self, state: _State, saved: list[_State], count: int, held: Any) -> None:
        self._return_to(*state)
        self._saved_states = saved[:count]
        self._first_position, self._possibilities, self._combinations = held
        if self._possibilities is not None:  # the user still holds this list
            self._possibilities[:] = self._position.possibilities()


_METHODS = dict(vars(Game))


class _SavedList(list[Any]):
    """`Game.states`, or a list of possibilities in it. An edit would be lost, so it is refused."""

    state: _State  # what a list of possibilities was made from, so that assigning it loses nothing
    owner: Game | None = None

    def _refuse(self, *_arguments: Any, **_options: Any) -> NoReturn:
        raise TypeError(
            "states cannot be edited in place; call save or back, "
            "or assign a list, as in game.states = game.states[:-1]"
        )

    append = extend = insert = remove = pop = clear = sort = reverse = _refuse
    __setitem__ = __delitem__ = __iadd__ = __imul__ = _refuse

    def __reduce__(self) -> tuple[Any, ...]:
        return list, (self[:],)


def _codes_of(position: Position) -> list[int]:
    return possibilities_of(position).first(position.remaining)


def _is_listed_by(position: Position, codes: list[Code]) -> bool:
    """Tell quickly that a list of the possibilities is unedited. False proves nothing."""
    left = possibilities_of(position)
    return not left.codec.is_large and left.core().is_listed_by(codes, left.codec.colors)


def _with_possibilities(position: Position, codes: list[Code]) -> Position:
    """Return a position with `codes` as its possibilities; the same one if they already are."""
    if _is_listed_by(position, codes):
        return position
    left = possibilities_of(position)
    given = list(map(left.codec.encode_secret, codes))
    if left.counted and len(given) == left.size and given == _codes_of(position):
        return position
    return position_of(left.replaced_by(given))
