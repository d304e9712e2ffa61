"""What is known about the secret, and the one place where a guess is chosen for it."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, NamedTuple

from .. import _core
from ..rules.code import MAX_CODE_OBJECTS, Clue, Code, Response
from ..rules.codec import Codec
from ..rules.hints import ignored_hint
from ..rules.rules import Rules, as_rules, codec_of
from ..support.arguments import at_least, seconds_or_none, seed_or_random, whole_number
from ..support.i18n import _
from .algorithms import FIRST, Algorithm, Strategy, make_chooser, resolve, threads_for
from .asking import policy_guess
from .climbing import choose_by_climbing
from .contradiction import ContradictionError, diagnose
from .narrowing import PackedClue, before_any_clue, narrow, part_sizes
from .policy import GameRandom, Policy
from .sampled import as_sampled, not_counted
from .unlisted import unlisted_fits

if TYPE_CHECKING:
    import numpy as np
    import pandas as pd
    from numpy.typing import NDArray

    from .grade import Grade

_FEW_CLUES = 20  # checking a guess against so many is quicker than a search of the possibilities
# Each position of the core has a copy of its clues. So that a long game's memory does not grow with
# the square of its length, it goes on from a bare list of the possibilities after so many clues.
_MOST_COPIED_CLUES, _MOST_LISTED = 64, 10**6

Clues = Iterable[tuple[Iterable[Any], Iterable[int]]]


class Choice(NamedTuple):
    """The result of `Position.best`.

    Attributes:
        guess: The code to play.
        exact: False if the time limit cut the search short, or if the board is too large to count
            and so only some guesses were compared.
    """

    guess: Code
    exact: bool


class Position:
    """Some clues, and the secrets that still fit them.

    A position never changes: `after` returns a new one. Positions compare, hash and pickle.

    Args:
        rules: The rules of the game.
        clues: (guess, response) pairs, in the order of play.

    Raises:
        ContradictionError: If no secret fits all the clues.
        ValueError: If the rules forbid a guess, or a response has the wrong form. On a board of
            more than 10⁹ codes, also if a search finds neither a code nor a contradiction.

    Examples:
        >>> position = Position(Rules(4, 6)).after("aabb", (1, 0))
        >>> position.remaining, position.best("minmax").guess
        (256, ['a', 'c', 'd', 'd'])
    """

    __slots__ = ("_codec", "_depth", "_given", "_native", "_rules", "_trail")

    # Not public, but used throughout the package.
    _rules: Rules
    _codec: Codec
    _native: _core.NativePosition  # the possibilities
    _depth: int  # the number of clues
    _trail: tuple[Any, ...]  # the earlier position's `_trail` and the clues since then; or empty
    # If the user of a `Game` replaced the possibilities: after how many clues, and by which codes.
    # Only the later clues narrow those codes, or can be blamed for a contradiction.
    _given: tuple[int, _core.NativePosition] | None

    def __init__(self, rules: Rules, clues: Clues = ()) -> None:
        self._rules, self._codec = as_rules(rules), codec_of(rules)
        self._depth, self._trail, self._given = 0, (), None
        self._native = before_any_clue(self._codec)
        if listed := list(clues):
            if (position := narrowed(self, listed)) is None:
                raise contradiction(self, listed)
            self._depth, self._trail, self._native = len(listed), position._trail, position._native

    @property
    def rules(self) -> Rules:
        """The rules of the game."""
        return self._rules

    @property
    def clues(self) -> tuple[Clue, ...]:
        """The guesses so far, each with its response."""
        decode = self._codec.decode
        return tuple((decode(guess), response) for guess, response in self._clues)

    @property
    def remaining(self) -> int:
        """The number of possibilities. Unless they are `counted`, an estimate of 2 or more."""
        return self._native.size

    @property
    def counted(self) -> bool:
        """False while `remaining` is an estimate. It is true on every board of up to 10⁹ codes."""
        return self._native.counted

    @property
    def solved(self) -> bool:
        """Whether the secret has been played. Having one possibility left is not enough."""
        win = self._codec.win
        return any(response == win for _guess, response in self._clues)

    def after(self, guess: Iterable[Any], response: Iterable[int]) -> Position:
        """Return the position with one more clue.

        Args:
            guess: The code that was played.
            response: What the secret said to it, in the form that `Rules.compare` returns.

        Raises:
            ContradictionError: If no secret fits all the clues.
            ValueError: If the rules forbid the guess, or the response has the wrong form. Also if
                no code was found, as for `Position`.
        """
        codec = self._codec
        code, response = codec.encode(guess, may_repeat=True), codec.read_response(response)
        if codec.clues_limit_guesses:
            self._check_allowed(code)
        clues, index = ((code, response),), codec.response_index(response)
        left = None if index is None else self._native.after(code, index)
        if left is None or left.empty:
            raise self._contradiction(clues)
        position = self._with(clues, left)
        is_due = position._depth % _MOST_COPIED_CLUES == 0
        if is_due and not codec.is_large and left.size <= _MOST_LISTED:
            position._native = position._listing(codes_of(position))
        return position

    def possibilities(self, limit: int | None = None) -> list[Code]:
        """Return the secrets that fit every clue, in order.

        Args:
            limit: Return only the first so many.

        Raises:
            ValueError: If the list would hold more than 5 million codes, or the possibilities are
                not `counted`.
        """
        if not self.counted:
            raise not_counted()
        size = self.remaining
        count = size if limit is None else min(at_least(0, limit, "limit"), size)
        if count > MAX_CODE_OBJECTS:
            raise ValueError(
                f"{count:,} codes are too many for a list: the limit is {MAX_CODE_OBJECTS:,}. "
                "`remaining` counts the possibilities, and `rules.size` the combinations"
            )
        return self._native.as_lists(count, self._rules.colors, Code)

    def possibility(self, k: int) -> Code:
        """Return `possibilities()[k]` without building the list, however long that is.

        Raises:
            IndexError: If `k` is out of range.
            ValueError: If the possibilities are not `counted`.
        """
        k = k if type(k) is int else whole_number(k, "k")
        return Code(self._native.possibility(k, self._rules.colors))

    def sample(self, count: int, seed: int | None = None) -> list[Code]:
        """Draw possibilities at random, on a board of any size. A code may be drawn more than once.

        They are drawn by weight if the rules have weights. While they are not `counted`, their
        chances are only nearly equal.

        Args:
            count: The number of codes, up to 5 million.
            seed: The same seed gives the same codes. With None, it is drawn from `random`.

        Raises:
            ValueError: If `count` is out of range, or a long search did not find so many codes.
        """
        if (count := at_least(0, count, "count")) > MAX_CODE_OBJECTS:
            raise ValueError(f"count is limited to {MAX_CODE_OBJECTS:,}")
        codes = self._native.sample(count, _core.random_state(seed_or_random(seed)))
        return list(map(self._codec.decode, codes))

    def part_sizes(self, guess: Iterable[Any]) -> dict[Response, int]:
        """Return how many possibilities would be left by each response that `guess` can get.

        These are counts, whatever the weights. On a board of more than 10⁹ codes they are estimates
        from a sample, which leave out rare responses, until the clues leave few possibilities.

        Raises:
            ValueError: If `guess` is not a code of the board, or of its list of guesses.
        """
        codec = self._codec
        return part_sizes(codec, self._native, codec.encode(guess, may_repeat=True))

    def best(
        self,
        algorithm: Algorithm = "minmax",
        seed: int | None = None,
        time_limit: float | None = None,
    ) -> Choice:
        """Choose the next guess.

        Args:
            algorithm: A name in `ALGORITHMS`, an `Optimal`, a `Lookahead`, a cost function or a
                `Policy`.
            seed: For `"random"` and policies. With None, it is drawn from `random`.
            time_limit: Seconds after which the search returns the best guess found so far. With
                None the guess is exact, however long that takes, on a board of up to 10⁹ codes.

        Returns:
            The `guess`, and whether it is `exact`.

        Raises:
            ValueError: If the algorithm is unknown, or cannot take this position.
            TimeoutError: If time runs out before any guess is known to keep within `max_guesses`.
        """
        strategy, seconds = resolve(algorithm), seconds_or_none(time_limit)
        random_state = None
        if is_forced(self, strategy):
            strategy = FIRST
        elif isinstance(strategy, Policy):
            random_state = GameRandom(seed_or_random(seed)).getstate()[0]
        elif strategy is None and seed is not None:
            random_state = _core.random_state(seed_or_random(seed))
        guess, exact, _next_state = choose(self, strategy, random_state, seconds)
        return Choice(self._codec.decode(guess), exact)

    def mask(self) -> NDArray[np.bool_]:
        """Return whether each secret is still possible, in the order of `rules.to_array()`.

        Raises:
            ValueError: If the board is too large to count.
        """
        self._codec.require_small("mask")
        from .ranking import mask  # it loads NumPy

        return mask(self._native)

    def rank(self, algorithm: Algorithm = "entropy", top: int | None = 10) -> pd.DataFrame:
        """List the best guesses, in the order in which the algorithm prefers them.

        This cannot skip poor guesses, so on a large board it can be far slower than `best`.

        Args:
            algorithm: `"minmax"`, `"most_parts"`, `"expected_size"`, `"entropy"` or a cost
                function.
            top: The number of rows. With None, every guess that can win or that splits the
                possibilities has a row.

        Returns:
            A frame with the columns `guess`, `possible` (whether it can win), `parts` (the number
                of responses that it can get), `worst` (the largest part), `expected_size` (the
                mean number of possibilities left) and `bits` (the mean information gained).
                With weights, `worst` and `expected_size` are sums of weights, and the means are
                by chance.

        Raises:
            ValueError: For any other algorithm, or if more than 10⁸ guesses are allowed.
        """
        self._codec.require_small("rank")
        from .ranking import rank  # it loads NumPy

        count = None if top is None else at_least(0, top, "top")
        return rank(self._rules, self._native, algorithm, count)

    def grade(self, guess: Iterable[Any], time_limit: float | None = None) -> Grade:
        """Compare a guess with the best that could be played here.

        Args:
            guess: The code to grade.
            time_limit: Seconds. The limit applies separately to `bits`, to `best_bits`, and to the
                search behind the other members. A grade that runs out of time is an estimate, or
                says that it has none.

        Raises:
            ValueError: If the rules forbid the guess, or the board is too large to count.
        """
        self._codec.require_small("grade")
        from .grade import Grade  # few programs need it, and it would slow every start

        code = self._codec.encode(check_guess(self, guess), may_repeat=True)
        return Grade(self, code, seconds_or_none(time_limit))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Position):
            return NotImplemented
        return self.__reduce__() == other.__reduce__()

    def __hash__(self) -> int:
        return hash((self._rules, self._clues))

    def __repr__(self) -> str:
        if self._given:
            return f"<Position of {self.remaining:,} given possibilities under {self._rules}>"
        return f"Position({self._rules}, {list(self.clues)})"

    def __reduce__(self) -> tuple[Any, ...]:
        if not self._given:
            return _unpickle, (self._rules, self._clues)
        row, given = self._given
        return _unpickle, (self._rules, self._clues, row, given.first(given.size))

    @property
    def _clues(self) -> tuple[PackedClue, ...]:
        backwards: list[PackedClue] = []
        trail = self._trail
        while trail:
            trail, clues = trail
            backwards += clues[::-1]
        return tuple(backwards[::-1])

    def _with(self, clues: tuple[PackedClue, ...], left: _core.NativePosition) -> Position:
        """Return the position after more `clues`, which leave the possibilities `left`."""
        position = object.__new__(Position)
        position._rules, position._codec, position._given = self._rules, self._codec, self._given
        position._depth, position._trail = self._depth + len(clues), (self._trail, clues)
        position._native = left
        return position

    def _with_any(self, clues: tuple[PackedClue, ...]) -> Position:
        """Return the position after more clues, even if they are forbidden or leave nothing."""
        return self._with(clues, narrow(self._codec, self._native, clues))

    def _with_given(self, codes: list[int]) -> Position:
        """Return a position with the same clues, and `codes` in place of the possibilities."""
        codec = self._codec
        codec.require_small("editing the possibilities")
        for code in codes if codec.spec.hard else ():
            if not self._native.obeys_hints(code):  # such a secret could never be won
                hint = ignored_hint(codec, self._clues, code)
                raise ValueError(
                    f"the possibility {codec.decode(code)} could not be played: {hint}"
                )
        position = self._with((), self._listing(codes))
        position._given = self._depth, position._native
        return position

    def _listing(self, codes: list[int]) -> _core.NativePosition:
        """Return `codes` as possibilities of the core, with this position's depth and hints."""
        played = min(self._depth, _core.MAX_DEPTH)
        return _core.NativePosition(self._codec.board, codes, played, self._native)

    def _narrowed(self, clues: tuple[PackedClue, ...]) -> Position | None:
        """Return the position after more clues, or None if they leave nothing."""
        codec, left = self._codec, self._native
        if codec.clues_limit_guesses:
            # Each guess depends on the clues before it, so they are added one by one. A guess that
            # could win is allowed, which saves going through a long list of clues for each row.
            for row, (guess, response) in enumerate(clues):
                if row < _FEW_CLUES or narrow(codec, left, [(guess, codec.win)]).empty:
                    self._with(clues[:row], left)._check_allowed(guess)
                # The core copies its clues at each step, so do not give it a win over and over.
                if row and response == codec.win == clues[row - 1][1]:
                    continue
                if (left := narrow(codec, left, [(guess, response)])).empty:
                    break
        else:
            left = narrow(codec, left, clues)
        return None if left.empty else self._with(clues, left)

    def _is_possible(self, code: int) -> bool:
        """Whether a code is a possibility. This checks the clues, so it is quick on any board."""
        if self._given:
            return code in codes_of(self)
        at, board = self._codec.response_at, self._codec.board
        fits = (at(board.respond(guess, code)) == response for guess, response in self._clues)
        return board.rank_of(code) is not None and all(fits)

    def _check_allowed(self, guess: int) -> None:
        """Raise a ValueError if the clues forbid a guess, as hard mode or `guesses` may."""
        codec = self._codec
        if codec.spec.hard and not self._native.obeys_hints(guess):
            raise ValueError(ignored_hint(codec, self._clues, guess))
        if not codec.guesses.only_possible:
            return
        at, respond = codec.response_at, codec.board.respond
        for row, (earlier, response) in enumerate(self._clues, 1):
            if at(respond(earlier, guess)) != response:
                message = _("only a possible code may be played, and clue {row} rules this one out")
                raise ValueError(message.format(row=row))

    def _contradiction(self, clues: tuple[PackedClue, ...]) -> ContradictionError:
        codec, clues = self._codec, self._clues + clues
        if self._given:
            row, given = self._given
            return diagnose(codec, given, clues[row:], row)
        return diagnose(codec, before_any_clue(codec), clues, 0, unlisted_fits(codec, clues))


def _unpickle(
    rules: Rules, clues: tuple[PackedClue, ...], row: int = 0, given: list[int] | None = None
) -> Position:
    position = Position(rules)
    if given is not None:
        position = position._with_any(clues[:row])._with_given(given)
    return position._with_any(clues[row:])


# Possibilities that the user of a `Game` gives.


def codes_of(position: Position) -> list[int]:
    """Return the possibilities as the core's integers, in order."""
    return position._native.first(position.remaining)


def with_possibilities(position: Position, codes: list[Code]) -> Position:
    """Return a position with `codes` as its possibilities; the same one if they already are."""
    if position._native.is_listed_by(codes, position.rules.colors):  # quicker than encoding
        return position
    given = list(map(position._codec.encode_secret, codes))
    if position.counted and len(given) == position.remaining and given == codes_of(position):
        return position
    return position._with_given(given)


def with_unapplied_clue(position: Position, guess: Code, response: Any) -> Position:
    """Add a clue that a subclass has applied in its own way, unless the rules cannot read it."""
    try:
        clues = packed(position._codec, [(guess, response)])
    except ValueError:
        return position
    return position._with_any(clues)._with_given(codes_of(position))


# Choosing a guess.


def is_forced(position: Position, strategy: Strategy | None) -> bool:
    """Whether the last possibility is simply played. A policy must find the win by itself."""
    if position._codec.is_large:
        return position.solved  # counting would take longer than a random move
    return position._native.size == 1 and (not isinstance(strategy, Policy) or position.solved)


def choose(
    position: Position,
    strategy: Strategy | None,
    random_state: int | None,
    seconds: float | None,
    pool: list[int] | None = None,
) -> tuple[int, bool, int | None]:
    """Return the strategy's guess, whether it is exact, and the random state after choosing it.

    If the strategy needs a random state and gets None, one is drawn from the `random` module.
    `pool` is as for `make_chooser`.
    """
    possibilities, is_large = position._native, position._codec.is_large
    if strategy is None:
        guess, random_state = possibilities.pick(seed_or_random(random_state))
        return guess, not is_large, random_state
    if isinstance(strategy, Policy):
        rng = GameRandom()
        rng.setstate((seed_or_random(random_state), None))
        return policy_guess(position, strategy, rng), not is_large, rng.getstate()[0]
    if is_large:
        sampled = as_sampled(possibilities)
        return *choose_by_climbing(position._rules, sampled, strategy, seconds), random_state
    if strategy is FIRST and possibilities.size:  # quicker than making a chooser
        return possibilities.at(0), True, random_state
    chooser = make_chooser(strategy, position._rules, pool)
    threads = threads_for(strategy, possibilities)
    return *chooser.choose(possibilities, threads, seconds), random_state


# Adding clues, for the rest of the package.


def check_guess(position: Position, guess: Iterable[Any]) -> Code:
    """Return `guess` if the rules allow it next, or raise a ValueError that says why not."""
    codec = position._codec
    code = codec.encode(guess, may_repeat=True)
    position._check_allowed(code)
    return codec.decode(code)


def advanced(position: Position, guess: int, response: int) -> Position:
    """Like `Position.after`, but in the core's integers and without checks, for game loops."""
    left = position._native.after(guess, response)
    return position._with(((guess, position._codec.response_at(response)),), left)


def narrowed(position: Position, clues: Clues, secret: Code | None = None) -> Position | None:
    """Return the position after more clues, or None if they leave nothing.

    On a large board, a `secret` that fits spares the search for a code, which could fail.
    """
    codec, more = position._codec, packed(position._codec, clues)
    if codec.is_large and secret and len(more) == 1:
        position._check_allowed(more[0][0])
        if as_sampled(left := narrow(codec, position._native, more)).fits(codec.encode(secret)):
            return position._with(more, left)
    return position._narrowed(more)


def contradiction(position: Position, clues: Clues) -> ContradictionError:
    """Return the error for more clues that leave nothing. Finding its suspects takes time."""
    return position._contradiction(packed(position._codec, clues))


def packed(codec: Codec, clues: Clues) -> tuple[PackedClue, ...]:
    """Check the form of a user's clues, and encode their guesses."""
    checked = []
    for clue in clues:
        try:
            guess, response = clue
        except (TypeError, ValueError):
            raise ValueError(f"a clue is a pair, (guess, response), not {clue!r:.60}") from None
        checked.append((codec.encode(guess, may_repeat=True), codec.read_response(response)))
    return tuple(checked)
