"""`Position`: what is known about the secret. It wraps the `Possibilities` for users."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, NamedTuple

from .. import _core
from ..rules.code import MAX_CODE_OBJECTS, Clue, Code, Response
from ..rules.codec import Codec, PackedClue
from ..rules.rules import Rules, as_rules, codec_of
from ..support.arguments import at_least, seconds_or_none, seed_or_random, whole_number
from .algorithms import FIRST, Algorithm, BasePolicy, resolve
from .contradiction import contradiction
from .grade import Grade
from .possibilities import ExactPossibilities, Possibilities
from .sampled import SampledPossibilities, not_counted

if TYPE_CHECKING:
    import numpy as np
    import pandas as pd
    from numpy.typing import NDArray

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

    __slots__ = ("_left",)

    def __init__(self, rules: Rules, clues: Clues = ()) -> None:
        self._left = start = before_any_clue(as_rules(rules))
        if more := packed(start.codec, clues):
            self._left = start.narrow_checked(more)
            if self._left.empty:
                raise contradiction(start, more)

    @property
    def rules(self) -> Rules:
        """The rules of the game."""
        return self._left.rules

    @property
    def clues(self) -> tuple[Clue, ...]:
        """The guesses so far, each with its response."""
        decode = self._left.codec.decode
        return tuple((decode(guess), response) for guess, response in self._left.clues)

    @property
    def remaining(self) -> int:
        """The number of possibilities. Unless they are `counted`, an estimate of 2 or more."""
        return self._left.size

    @property
    def counted(self) -> bool:
        """False while `remaining` is an estimate. It is true on every board of up to 10⁹ codes."""
        return self._left.counted

    @property
    def solved(self) -> bool:
        """Whether the secret has been played. Having one possibility left is not enough."""
        return self._left.solved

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
        before, codec = self._left, self._left.codec
        code, response = codec.encode(guess, may_repeat=True), codec.read_response(response)
        if codec.clues_limit_guesses:
            before.check_allowed(code)
        index = codec.indices.get(response)
        if index is None or (left := before.after(code, index)).empty:
            raise contradiction(before, [(code, response)])
        return position_of(left)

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
        return self._left.listed(count)

    def possibility(self, k: int) -> Code:
        """Return `possibilities()[k]` without building the list, however long that is.

        Raises:
            IndexError: If `k` is out of range.
            ValueError: If the possibilities are not `counted`.
        """
        left, place = self._left, k if type(k) is int else whole_number(k, "k")
        if not -left.size <= place < left.size and left.counted:
            raise IndexError(f"the possibilities are numbered from 0 to {left.size - 1}")
        return left.possibility(place % left.size)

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
        codes = self._left.sample(count, _core.random_state(seed_or_random(seed)))
        return list(map(self._left.codec.decode, codes))

    def part_sizes(self, guess: Iterable[Any]) -> dict[Response, int]:
        """Return how many possibilities would be left by each response that `guess` can get.

        These are counts, whatever the weights. On a board of more than 10⁹ codes they are estimates
        from a sample, which leave out rare responses, until the clues leave few possibilities.

        Raises:
            ValueError: If `guess` is not a code of the board, or of its list of guesses.
        """
        return self._left.parts(self._left.codec.encode(guess, may_repeat=True))

    def best(
        self,
        algorithm: Algorithm = "minmax",
        seed: int | None = None,
        time_limit: float | None = None,
    ) -> Choice:
        """Choose the next guess.

        Args:
            algorithm: A name in `ALGORITHMS`, a `Measure`, an `Optimal`, a `Lookahead`, a cost
                function or a `Policy`.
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
        if self._left.is_forced(strategy):
            strategy = FIRST
        elif isinstance(strategy, BasePolicy):
            random_state = _core.Draws(seed_or_random(seed), 0).state
        elif strategy is None and seed is not None:
            random_state = _core.random_state(seed_or_random(seed))
        guess, exact, _next_state = self._left.choose(strategy, random_state, seconds)
        return Choice(self._left.codec.decode(guess), exact)

    def mask(self) -> NDArray[np.bool_]:
        """Return whether each secret is still possible, in the order of `rules.to_array()`.

        Raises:
            ValueError: If the board is too large to count.
        """
        import numpy as np

        native = self._left.core("mask")
        _core.mark_possibilities(native, marked := np.zeros(self.rules.size, np.bool_))
        return marked

    def rank(self, algorithm: Algorithm = "entropy", top: int | None = 10) -> pd.DataFrame:
        """List the best guesses, in the order in which the algorithm prefers them.

        This cannot skip poor guesses, so on a large board it can be far slower than `best`.

        Args:
            algorithm: `"minmax"`, `"most_parts"`, `"expected_size"`, `"entropy"`, a `Measure` or
                a cost function. The `sample` of a measure is ignored.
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
        from .ranking import rank  # it loads pandas

        return rank(self._left, algorithm, None if top is None else at_least(0, top, "top"))

    def grade(self, guess: Iterable[Any], time_limit: float | None = None) -> Grade:
        """Compare a guess with the best that could be played here.

        Args:
            guess: The code to grade.
            time_limit: Seconds. The limit applies separately to `bits`, to `best_bits`, and to the
                search behind the other members. A grade that runs out of time is an estimate, or
                says that it has none. With None, that search stops after a fixed amount of work,
                and with `math.inf` it does not stop.

        Raises:
            ValueError: If the rules forbid the guess, or the board is too large to count.
        """
        left = self._left
        left.core("grade")
        left.check_allowed(code := left.codec.encode(guess, may_repeat=True))
        return Grade(left, code, seconds_or_none(time_limit))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Position):
            return NotImplemented
        return self._left.recipe == other._left.recipe

    def __hash__(self) -> int:
        return hash((self.rules, self._left.clues))

    def __repr__(self) -> str:
        if self._left.given:
            return f"<Position of {self.remaining:,} given possibilities under {self.rules}>"
        return f"Position({self.rules}, {list(self.clues)})"

    def __reduce__(self) -> tuple[Any, ...]:
        return position_of, (self._left,)


def before_any_clue(rules: Rules) -> Possibilities:
    """Return all the secrets, as the kind of possibilities that suits the board."""
    return SampledPossibilities(rules) if codec_of(rules).is_large else ExactPossibilities(rules)


def possibilities_of(position: Position) -> Possibilities:
    return position._left


def position_of(possibilities: Possibilities) -> Position:
    position = object.__new__(Position)
    position._left = possibilities
    return position


def check_guess(position: Position, guess: Iterable[Any]) -> Code:
    """Return `guess` if the rules allow it next, or raise a ValueError that says why not."""
    left = position._left
    left.check_allowed(code := left.codec.encode(guess, may_repeat=True))
    return left.codec.decode(code)


def packed(codec: Codec, clues: Clues) -> list[PackedClue]:
    """Check the form of a user's clues, and encode their guesses."""
    checked = []
    for clue in clues:
        try:
            guess, response = clue
        except (TypeError, ValueError):
            raise ValueError(f"a clue is a pair, (guess, response), not {clue!r:.60}") from None
        checked.append((codec.encode(guess, may_repeat=True), codec.read_response(response)))
    return checked
