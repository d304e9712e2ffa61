"""The possibilities after some clues: their one interface, and the exact kind."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, Protocol, Self

from .. import _core
from ..rules.code import Code, Response
from ..rules.codec import Codec, PackedClue
from ..rules.rules import Rules, codec_of
from ..support.arguments import seed_or_random, worker_count
from ..support.i18n import _
from .algorithms import FIRST, BasePolicy, Strategy, make_chooser
from .measure import Measure

Suspects = dict[int, list[Response]]  # for each row that may be wrong, the responses that would fit
Trail = tuple[Any, ...]  # empty, or the trail before the last clue and that clue

_FEW_CLUES = 20  # checking a guess against so many is quicker than a search of the possibilities
# Each position of the core has a copy of its clues. So that a long game's memory does not grow with
# the square of its length, it goes on from a bare list of the possibilities after so many clues.
_MOST_COPIED_CLUES, _MOST_LISTED = 64, 10**6
_PAIRS_WORTH_THREADS = 10**6


class Possibilities(Protocol):
    """The secrets that fit some clues. The package works on these, and users on a `Position`.

    There are two kinds: `ExactPossibilities` on a board that the core can count, and
    `SampledPossibilities` on a larger one. Code that takes this protocol works on both. Code that
    needs the core's own object asks `core(what)`, which the sampled kind refuses.

    `position.py` has the ways in and out: `before_any_clue(rules)`, `possibilities_of(position)`
    and `position_of(possibilities)`. The last two cost almost nothing.

    An object never changes, and it pickles. Codes are the integers of `codec`. A response is a
    tuple, except in `after`, which takes the index that `codec.board.respond` gives. Unlike a
    `Position`, the object may be empty, and only `narrow_checked` asks whether a guess is allowed.

    Attributes:
        depth: The number of clues.
        trail: The clues as a linked list, so that a move copies none. Read them from `clues`.
        given: If the user of a `Game` replaced the possibilities: after how many clues, and by
            which codes. Only the later clues narrow those codes, or can be blamed.
    """

    __slots__ = ()

    rules: Rules
    codec: Codec
    depth: int
    trail: Trail
    given: tuple[int, _core.NativePosition] | None

    # What each kind does in its own way.

    @property
    def size(self) -> int:
        """The number of possibilities. Unless they are `counted`, an `Estimate`, which is slow."""

    @property
    def weight(self) -> int:
        """The sum of their weights. Without weights, it is their number."""

    @property
    def counted(self) -> bool:
        """Whether `size` is exact. Only then do `at`, `first` and `listed` work."""

    @property
    def empty(self) -> bool:
        """Whether no code fits. The sampled kind raises NotFoundError if it cannot tell."""

    def core(self, what: str = ...) -> _core.NativePosition:
        """Return the core's object, or raise a ValueError: "`what` needs a board of up to…"."""

    def after(self, guess: int, response: int) -> Self:
        """Add one clue, given the index of its response. This is the step of a game loop."""

    def narrow(self, clues: Sequence[PackedClue]) -> Self:
        """Add any number of clues. A response that does not exist leaves nothing."""

    def replaced_by(self, codes: list[int]) -> Self:
        """Return the same clues with `codes` as the possibilities. The sampled kind refuses."""

    def at(self, place: int) -> int:
        """Return a possibility by its place in their order."""

    def possibility(self, place: int) -> Code:
        """Like `at`, but decoded."""
        return self.codec.decode(self.at(place))

    def first(self, count: int) -> list[int]:
        """Return the first `count` possibilities, or all if there are fewer."""

    def listed(self, count: int) -> list[Code]:
        """Like `first`, but decoded."""

    def likeliest(self, count: int) -> list[int]:
        """Return the heaviest possibilities; if they are not `counted`, some from a sample."""

    def pick(self, state: int) -> tuple[int, int]:
        """Draw a possibility by weight. Also return the next random state."""

    def sample(self, count: int, state: int) -> list[int]:
        """Draw `count` possibilities by weight, with replacement."""

    def parts(self, guess: int, weighed: bool = False) -> dict[Response, int]:
        """Return the size, or else the weight, of each part that is not empty."""

    def color_usage(self) -> list[tuple[int, int]]:
        """Return two bit masks for each color: its possible slots, and its possible counts."""

    def obeys_hints(self, guess: int) -> bool:
        """Whether hard mode allows the guess. It is always true without hard mode."""

    def is_forced(self, strategy: Strategy | None) -> bool:
        """Whether the first possibility is simply played, without asking the strategy."""

    def search(
        self, strategy: Strategy, seconds: float | None = None, pool: list[int] | None = None
    ) -> tuple[int, bool]:
        """Return the guess of a strategy that is no policy, and whether that guess is exact."""

    def suspects(self, more: Sequence[PackedClue]) -> tuple[Suspects, PackedClue]:
        """For `more` clues that leave nothing: the rows to blame, and the clue that failed."""

    # What the kinds share.

    @property
    def clues(self) -> tuple[PackedClue, ...]:
        backwards, trail = [], self.trail
        while trail:
            trail, clue = trail
            backwards.append(clue)
        return tuple(reversed(backwards))

    @property
    def solved(self) -> bool:
        """Whether the secret has been played."""
        return any(response == self.codec.win for _guess, response in self.clues)

    @property
    def recipe(self) -> tuple[Any, ...]:
        """The arguments of `rebuilt` that follow the kind."""
        if not self.given:
            return self.rules, self.clues
        row, given = self.given
        return self.rules, self.clues, row, given.first(given.size)

    def __reduce__(self) -> tuple[Any, ...]:
        return rebuilt, (type(self), *self.recipe)

    def holds(self, code: int) -> bool:
        """Whether a code is a possibility. This checks the clues, so it is quick on any board."""
        if self.given:
            return code in self.first(self.size)
        return self.codec.board.rank_of(code) is not None and not self._row_against(code)

    def check_allowed(self, guess: int) -> None:
        """Raise a ValueError if the clues forbid a guess, as hard mode or `guesses` may."""
        if self.codec.hard and not self.obeys_hints(guess):
            raise ValueError(self.codec.ignored_hint(self.clues, guess))
        if self.codec.guesses.only_possible and (row := self._row_against(guess)):
            message = _("only a possible code may be played, and clue {row} rules this one out")
            raise ValueError(message.format(row=row))

    def narrow_checked(self, clues: Sequence[PackedClue]) -> Self:
        """Like `narrow`, but refuse a forbidden guess. It may stop as soon as nothing is left."""
        if not self.codec.clues_limit_guesses:
            return self.narrow(clues)
        left = self
        for row, clue in enumerate(clues):
            if row and left.empty:
                break
            if row < _FEW_CLUES or left.narrow([(clue[0], self.codec.win)]).empty:
                left.check_allowed(clue[0])  # a guess that could win is always allowed
            left = left.narrow([clue])
        return left

    def choose(
        self,
        strategy: Strategy | None,
        random_state: int | None = None,
        seconds: float | None = None,
        pool: list[int] | None = None,
    ) -> tuple[int, bool, int | None]:
        """Return any strategy's guess, whether it is exact, and the random state after it.

        The strategy None is random play. If a random state is needed and none is given, one is
        drawn from the `random` module. See `make_chooser` for `pool`.
        """
        if strategy is None:
            guess, random_state = self.pick(seed_or_random(random_state))
        elif isinstance(strategy, BasePolicy):
            guess, random_state = strategy.choose(self, seed_or_random(random_state))
        else:
            return *self.search(strategy, seconds, pool), random_state
        return guess, not self.codec.is_large, random_state

    def _row_against(self, code: int) -> int:
        """Return the number, from 1, of the first clue that a code does not fit; or else 0."""
        responses, respond = self.codec.responses, self.codec.board.respond
        for row, (guess, response) in enumerate(self.clues, 1):
            if responses[respond(guess, code)] != response:
                return row
        return 0

    def _trail_after(self, clues: Sequence[PackedClue]) -> Trail:
        trail = self.trail
        for clue in clues:
            trail = trail, clue
        return trail


def rebuilt(
    kind: Callable[[Rules], Possibilities],
    rules: Rules,
    clues: Sequence[PackedClue],
    row: int = 0,
    given: list[int] | None = None,
) -> Possibilities:
    left = kind(rules).narrow(clues[:row])
    return (left if given is None else left.replaced_by(given)).narrow(clues[row:])


class ExactPossibilities(Possibilities):
    """Possibilities that the core has counted."""

    __slots__ = ("_native", "codec", "depth", "given", "rules", "size", "trail")

    size: int
    given: tuple[int, _core.NativePosition] | None
    counted = True

    def __init__(self, rules: Rules) -> None:
        self.rules, self.codec = rules, codec_of(rules)
        self.depth, self.trail, self.given = 0, (), None
        self._native = self.codec.all_secrets()
        self.size = self._native.size

    @property
    def weight(self) -> int:
        return self._native.weight

    @property
    def empty(self) -> bool:
        return not self.size

    def core(self, what: str = "") -> _core.NativePosition:
        return self._native

    def after(self, guess: int, response: int) -> Self:
        trail = self.trail, (guess, self.codec.responses[response])
        return self._with(self._native.after(guess, response), self.depth + 1, trail)

    def narrow(self, clues: Sequence[PackedClue]) -> Self:
        if not clues:
            return self
        indices = self.codec.indices
        try:
            native = self._native.narrow([(guess, indices[said]) for guess, said in clues])
        except KeyError:
            native = _core.NativePosition(self._native.board, ())
        return self._with(native, self.depth + len(clues), self._trail_after(clues))

    def replaced_by(self, codes: list[int]) -> Self:
        for code in codes if self.codec.hard else ():
            if not self.obeys_hints(code):  # such a secret could never be won
                hint, shown = self.codec.ignored_hint(self.clues, code), self.codec.decode(code)
                raise ValueError(f"the possibility {shown} could not be played: {hint}")
        left = self._with(self._listing(codes), self.depth, self.trail)
        left.given = self.depth, left._native
        return left

    def at(self, place: int) -> int:
        return self._native.at(place)

    def possibility(self, place: int) -> Code:
        return Code(self._native.possibility(place, self.codec.colors))  # quicker, for policies

    def first(self, count: int) -> list[int]:
        return self._native.first(count)

    def listed(self, count: int) -> list[Code]:
        return self._native.as_lists(count, self.codec.colors, Code)

    def likeliest(self, count: int) -> list[int]:
        codes = self.first(self.size if self.codec.weighted else count)
        return sorted(codes, key=self.codec.board.weight_of, reverse=True)[:count]

    def pick(self, state: int) -> tuple[int, int]:
        return self._native.pick(state)

    def sample(self, count: int, state: int) -> list[int]:
        codes = []
        for _draw in range(count):
            code, state = self._native.pick(state)
            codes.append(code)
        return codes

    def parts(self, guess: int, weighed: bool = False) -> dict[Response, int]:
        sizes = self._native.part_sizes(guess, worker_count(None), weighed)
        return {self.codec.responses[index]: size for index, size in enumerate(sizes) if size}

    def color_usage(self) -> list[tuple[int, int]]:
        return self._native.color_usage()

    def obeys_hints(self, guess: int) -> bool:
        return self._native.obeys_hints(guess)

    def is_forced(self, strategy: Strategy | None) -> bool:
        """A policy must find the win by itself."""
        return self.size == 1 and (not isinstance(strategy, BasePolicy) or self.solved)

    def search(
        self, strategy: Strategy, seconds: float | None = None, pool: list[int] | None = None
    ) -> tuple[int, bool]:
        if strategy is FIRST and self.size:  # quicker than making a chooser
            return self.at(0), True
        is_small = self.size * self.codec.board.guess_count < _PAIRS_WORTH_THREADS
        threads = 1 if is_small and isinstance(strategy, Measure) else worker_count(None)
        return make_chooser(strategy, self.codec, pool).choose(self._native, threads, seconds)

    def suspects(self, more: Sequence[PackedClue]) -> tuple[Suspects, PackedClue]:
        """Leave out each clue in turn, up to the one that leaves nothing."""
        first_row, origin = self.given or (0, self.codec.all_secrets())
        before, clues, suspects = self._with(origin, first_row, ()), [*self.clues, *more], {}
        for row, clue in enumerate(clues[first_row:], first_row):
            after = before.narrow([clue])
            if after.size == before.size > 0:
                continue  # The earlier clues imply this one, so leaving it out changes nothing.
            if (others := before.narrow(clues[row + 1 :])).size:
                suspects[row] = list(others.parts(clue[0]))
            if (before := after).empty:
                break
        return suspects, clue

    def _with(self, native: _core.NativePosition, depth: int, trail: Trail) -> Self:
        left = object.__new__(type(self))
        left.rules, left.codec, left.given = self.rules, self.codec, self.given
        left._native, left.size = native, native.size
        left.depth, left.trail = depth, trail
        if depth % _MOST_COPIED_CLUES == 0 and depth and left.size <= _MOST_LISTED:
            left._native = left._listing(native.first(left.size))
        return left

    def _listing(self, codes: list[int]) -> _core.NativePosition:
        """Return `codes` as possibilities of the core, with this depth and these hints."""
        played = min(self.depth, _core.MAX_DEPTH)
        return _core.NativePosition(self._native.board, codes, played, self._native)
