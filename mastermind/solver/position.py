"""What is known about the secret: the clues so far, and the possibilities that they leave."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import partial
from random import Random
from typing import TYPE_CHECKING, Any, NamedTuple

from .. import _core
from ..rules.code import MAX_CODE_OBJECTS, Clue, Code, Response
from ..rules.codec import Codec
from ..rules.notation import format_code, format_response
from ..rules.rules import Rules, as_rules
from ..support.arguments import (
    at_least,
    seconds_or_none,
    seed_or_random,
    whole_number,
)
from ..support.i18n import _
from ..support.progress import progress_callback
from .algorithms import Algorithm, make_chooser, resolve, threads_for
from .contradiction import ContradictionError, diagnose
from .grade import Grade
from .narrowing import PackedClue, narrow, part_sizes
from .policy import GameRandom, Policy, PolicyError

if TYPE_CHECKING:
    import numpy as np
    import pandas as pd
    from numpy.typing import NDArray

_CLUES_NAMED = 12  # in an error

Clues = Iterable[tuple[Iterable[Any], Iterable[int]]]


class Choice(NamedTuple):
    guess: Code
    exact: bool  # False if a time limit cut the search short


class _Given(NamedTuple):
    """Possibilities that a user put in place of those of the first `rows` clues."""

    possibilities: _core.NativePosition
    rows: int


class Position:
    """What is known after some (guess, response) pairs. It never changes.

    >>> position = Position(Rules(4, 6)).after("aabb", (1, 0))
    >>> position.remaining, position.best("minmax").guess
    (256, ['a', 'c', 'd', 'd'])
    """

    __slots__ = ("_clues", "_codec", "_given", "_native", "_rules")

    _rules: Rules
    _codec: Codec
    _clues: tuple[PackedClue, ...]
    _native: _core.NativePosition
    _given: _Given | None

    def __init__(self, rules: Rules, clues: Clues = ()) -> None:
        self._rules, self._clues, self._given = as_rules(rules), (), None
        self._codec = rules._codec
        self._native = _core.NativePosition(self._codec.board)
        if listed := list(clues):
            if (position := narrowed(self, listed)) is None:
                raise contradiction(self, listed)
            self._clues, self._native = position._clues, position._native

    @property
    def rules(self) -> Rules:
        return self._rules

    @property
    def clues(self) -> tuple[Clue, ...]:
        """The guesses so far, each with its response."""
        decode = self._codec.decode
        return tuple((decode(guess), response) for guess, response in self._clues)

    @property
    def remaining(self) -> int:
        """The number of possibilities."""
        return self._native.size

    @property
    def solved(self) -> bool:
        """Whether the secret has been played. Knowing it, with one possibility, is not enough."""
        win = self._codec.win
        return any(response == win for _guess, response in self._clues)

    def after(self, guess: Iterable[Any], response: Iterable[int]) -> Position:
        """Return the position with one more clue, or raise a ContradictionError."""
        codec = self._codec
        clue = codec.encode(guess, may_repeat=True), codec.read_response(response)
        if (position := _narrowed(self, (clue,))) is None:
            raise _contradiction(self, (clue,))
        return position

    def possibilities(self, limit: int | None = None) -> list[Code]:
        """Return the codes that fit every clue, in order; or only the first `limit`."""
        count = (
            self.remaining if limit is None else min(at_least(0, limit, "limit"), self.remaining)
        )
        if count > MAX_CODE_OBJECTS:
            raise ValueError(
                f"{count:,} codes are too many for a list: the limit is {MAX_CODE_OBJECTS:,}. "
                "`remaining` counts the possibilities, and `rules.size` the combinations"
            )
        return self._native.as_lists(count, self._rules.colors, Code, progress_callback())

    def possibility(self, k: int) -> Code:
        """Return `possibilities()[k]`, on a board of any size."""
        size, k = self._native.size, k if type(k) is int else whole_number(k, "k")
        if not -size <= k < size:
            raise IndexError(f"the possibilities are numbered from 0 to {size - 1}")
        return self._codec.decode(self._native.at(k % size, progress_callback()))

    def part_sizes(self, guess: Iterable[Any]) -> dict[Response, int]:
        """Return how many possibilities would be left by each response that `guess` can get."""
        codec = self._codec
        return part_sizes(codec, self._native, codec.encode(guess, may_repeat=True))

    def best(
        self,
        algorithm: Algorithm = "minmax",
        seed: int | None = None,
        time_limit: float | None = None,
    ) -> Choice:
        """Return the algorithm's `guess`, and whether it is `exact` despite the time limit."""
        strategy, seconds = resolve(algorithm), seconds_or_none(time_limit)
        if isinstance(strategy, Policy) and not self.solved:
            code = policy_guess(self, strategy, GameRandom(seed_or_random(seed)))
            return Choice(self._codec.decode(code), True)
        if self.remaining == 1:
            return Choice(self.possibility(0), True)
        if strategy is None:
            state = seed_or_random(seed)
            code, exact = self._native.pick(state if seed is None else _core.stream(state))[0], True
        else:
            chooser = make_chooser(strategy, self._rules)
            threads = threads_for(strategy, self._native)
            code, exact = chooser.choose(self._native, progress_callback(), threads, seconds)
        return Choice(self._codec.decode(code), exact)

    def mask(self) -> NDArray[np.bool_]:
        """Return whether each secret is still possible, in the order of `rules.to_array()`."""
        from .ranking import mask  # it loads NumPy

        return mask(self._native)

    def rank(self, algorithm: Algorithm = "entropy", top: int | None = 10) -> pd.DataFrame:
        """Return a row for each of the `top` guesses, best first; for None, all that are of use."""
        from .ranking import rank  # it loads NumPy

        return rank(
            self._rules, self._native, algorithm, None if top is None else at_least(0, top, "top")
        )

    def grade(self, guess: Iterable[Any], time_limit: float | None = None) -> Grade:
        """Return the worth of playing `guess` here, beside the best that could be played."""
        guess = check_guess(self, guess)
        code, again = self._codec.encode(guess, may_repeat=True), partial(self.grade, guess, 0)
        return Grade(self._rules, self._native, code, seconds_or_none(time_limit), again)

    def __eq__(self, other: object) -> bool:
        return self._key() == other._key() if isinstance(other, Position) else NotImplemented

    def __hash__(self) -> int:
        return hash((self._rules, self._clues))

    def __repr__(self) -> str:
        if self._given:
            return f"<Position of {self.remaining:,} given possibilities under {self._rules}>"
        return f"Position({self._rules}, {list(self.clues)})"

    def __reduce__(self) -> tuple[Any, ...]:
        return _rebuild, self._key()

    def _key(self) -> tuple[Rules, tuple[PackedClue, ...], list[int] | None, int]:
        if self._given is None:
            return self._rules, self._clues, None, 0
        possibilities, rows = self._given
        return self._rules, self._clues, possibilities.first(possibilities.size, None), rows


# What the rest of the package needs of a position, beyond what users do.


def native(position: Position) -> _core.NativePosition:
    return position._native


def clue_count(position: Position) -> int:
    return len(position._clues)


def usual_opening(rules: Rules) -> Code:
    """Colors in pairs, or without repeats one of each; the first secret if lists forbid that."""
    run, last = 2 if rules.repeats else 1, len(rules.colors) - 1
    try:
        return rules.check_code(rules.colors[min(slot // run, last)] for slot in range(rules.slots))
    except ValueError:
        return rules.code_at(0)


def check_guess(position: Position, guess: Iterable[Any]) -> Code:
    """Return `guess` if the rules allow it next, or raise a ValueError that says why not."""
    codec = position._codec
    code = codec.encode(guess, may_repeat=True)
    if codec.spec.guesses == "possible":
        _check_possible(position, code)
    return codec.decode(code)


def narrowed(position: Position, clues: Clues) -> Position | None:
    """Return the position after more clues, or None if they leave nothing."""
    return _narrowed(position, _packed(position.rules, clues))


def advanced(position: Position, guess: int, response: int) -> Position:
    """`after` in the core's integers, for an allowed guess and a response that it can get."""
    clues = (*position._clues, (guess, position._codec.response_at(response)))
    left = position._native.narrow(((guess, response),), progress_callback())
    return _make(position, clues, left, position._given)


def policy_guess(
    position: Position, policy: Policy, rng: Random, game: Callable[[], str] | None = None
) -> int:
    """Ask a policy, and check its guess. `game` names the game if anything goes wrong."""
    try:
        guess = policy.function(position, GameRandom() if policy.deterministic else rng)
    except Exception as error:
        error.add_note(f"Raised by the policy {policy.name} {whereabouts(position, game)}.")
        raise
    codec = position._codec
    try:
        code = codec.encode(guess)
        if codec.spec.guesses == "possible":
            _check_possible(position, code)
    except (TypeError, ValueError) as error:
        place = whereabouts(position, game)
        raise PolicyError(
            f"the policy {policy.name} played {guess!r:.80} {place}: {error}"
        ) from None
    return code


def whereabouts(position: Position, game: Callable[[], str] | None) -> str:
    rules = position.rules
    clues = [f"{format_code(g, rules)}={format_response(r, rules)}" for g, r in position.clues]
    if len(clues) > _CLUES_NAMED:
        clues[_CLUES_NAMED - 2 : -2] = ["..."]
    after = f"after {'; '.join(clues)}" if clues else "before any clue"
    return f"in {game()}, {after}" if game else after


def contradiction(position: Position, clues: Clues) -> ContradictionError:
    """Work out which rows could be to blame, for more clues that leave nothing."""
    return _contradiction(position, _packed(position.rules, clues))


def noting(position: Position, guess: Iterable[Any], response: Iterable[int]) -> Position:
    """Add a clue to the record, and leave the possibilities as they are."""
    clues = position._clues + _packed(position.rules, [(guess, response)])
    codes = position._native.first(position.remaining, None)
    return _rebuild(position.rules, clues, codes, len(clues))


def following(
    position: Position, codes: Iterable[Any], encode: Callable[[Any], int] | None = None
) -> Position:
    """Take `codes` as the possibilities, unless they are the present ones."""
    rules, size = position.rules, position.remaining
    if type(codes) is list and position._native.is_listed_by(codes, rules.colors):
        return position
    packed = list(map(encode or rules._codec.encode_secret, codes))
    if len(packed) == size and packed == position._native.first(size, progress_callback()):
        return position
    return _rebuild(rules, position._clues, packed, len(position._clues))


def _packed(rules: Rules, clues: Clues) -> tuple[PackedClue, ...]:
    codec = rules._codec
    packed = []
    for clue in clues:
        try:
            guess, response = clue
        except (TypeError, ValueError):
            raise ValueError(f"a clue is a pair, (guess, response), not {clue!r:.60}") from None
        packed.append((codec.encode(guess, may_repeat=True), codec.read_response(response)))
    return tuple(packed)


def _narrowed(position: Position, clues: tuple[PackedClue, ...]) -> Position | None:
    codec = position._codec
    if codec.spec.guesses == "possible" and clues:
        if len(clues) > 1:
            result: Position | None = position
            for clue in clues:
                result = result and _narrowed(result, (clue,))
            return result
        _check_possible(position, clues[0][0])
    left = narrow(codec, position._native, clues)
    if not left.size:
        return None
    return _make(position, position._clues + clues, left, position._given)


def _check_possible(position: Position, code: int) -> None:
    rules = position.rules
    guess = rules._codec.decode(code)
    for row, (earlier, response) in enumerate(position.clues):
        if rules.compare(earlier, guess) != response:
            message = _("only a possible code may be played, and clue {row} rules this one out")
            raise ValueError(message.format(row=row + 1))


def _contradiction(position: Position, more: tuple[PackedClue, ...]) -> ContradictionError:
    codec = position._codec
    origin, rows = position._given or (_core.NativePosition(codec.board), 0)
    return diagnose(codec, origin, position._clues[rows:] + more, rows)


def _make(
    like: Position, clues: tuple[PackedClue, ...], left: _core.NativePosition, given: _Given | None
) -> Position:
    position = object.__new__(Position)
    position._rules, position._codec = like._rules, like._codec
    position._clues, position._native, position._given = clues, left, given
    return position


def _rebuild(
    rules: Rules, clues: tuple[PackedClue, ...], codes: list[int] | None, rows: int
) -> Position:
    codec = rules._codec
    origin = _core.NativePosition(codec.board, codes, min(rows, _core.MAX_DEPTH))
    given = None if codes is None else _Given(origin, rows)
    return _make(Position(rules), clues, narrow(codec, origin, clues[rows:]), given)
