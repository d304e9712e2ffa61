"""The possibilities of a board that is too large to count: found by search, and often estimated."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple, TypeVar, cast

from .. import _core
from ..rules.codec import Codec
from ..rules.hints import ignored_hint
from ..rules.large import Estimate, LargeBoard
from ..support.caching import cached_property
from ..support.i18n import _

MOST_COUNTED = 2000  # the most possibilities that the complete search lists
FINDING_WORK = 10**10  # the search for a code gives up after so many units of about a nanosecond
_DRAWING_FACTOR = 10  # a draw may take so many times that work, since a code is known to exist

_T = TypeVar("_T")


class NotFoundError(ValueError):
    """The search gave up, without a code and without a proof that there is none."""

    def __init__(self, message: str = "") -> None:
        advice = _("no code was found that fits every clue, but one may exist; check the responses")
        super().__init__(message or advice)


class _Survey(NamedTuple):
    codes: list[bytes]  # in order: every possibility, or a sample if `size` is an estimate
    size: int


class SampledPosition:
    """Stands in for `_core.NativePosition`, whose methods it has, on a `LargeBoard`.

    It holds only its clues, so making one takes no time. Everything else is computed when it is
    asked for, and from the clues alone. So no result depends on what was asked before.

    A repeated clue is kept once. Its copies would outweigh the others and spoil the estimate.
    """

    def __init__(self, codec: Codec, clues: tuple[tuple[bytes, int], ...] = ()) -> None:
        self.board, self._codec, self._clues = cast(LargeBoard, codec.board), codec, clues

    def after(self, guess: int, response: int) -> SampledPosition:
        return self.narrow([(guess, response)])

    def narrow(self, clues: Iterable[tuple[int, int]]) -> SampledPosition:
        more = ((self.board.pegs(guess), response) for guess, response in clues)
        distinct = tuple(dict.fromkeys((*self._clues, *more)))
        return self if distinct == self._clues else SampledPosition(self._codec, distinct)

    def fits(self, code: int) -> bool:
        pegs, score = self.board.pegs(code), self.board.score
        is_secret = self._codec.spec.repeats or len(set(pegs)) == len(pegs)
        return is_secret and all(score(guess, pegs) == response for guess, response in self._clues)

    def obeys_hints(self, guess: int) -> bool:
        codec = self._codec
        clues = [(self.board.pack(pegs), codec.response_at(index)) for pegs, index in self._clues]
        return not (codec.spec.hard and ignored_hint(codec, clues, guess))

    # Drawing codes.

    @property
    def empty(self) -> bool:
        """Whether no code fits. Raises NotFoundError if the search cannot tell."""
        for guess, response in self._clues:
            repeats = self._codec.spec.repeats or len(set(guess)) < len(guess)
            if not self.board.can_occur(response, repeats):
                return True  # without repeats, the search can take long to prove this
        return self._any_code is None

    def pick(self, state: int) -> tuple[int, int]:
        (code,), state = self._draw(1, state)
        return code, state

    def sample(self, count: int, state: int) -> list[int]:
        if not self.counted:
            return self._draw(count, state)[0]
        draws = _core.Draws(state, 0)
        return [self.at(random_below(self.size, draws)) for _draw in range(count)]

    def try_to_draw(self, count: int, work: int, state: int) -> tuple[list[int], bool, int]:
        """Return up to `count` codes, whether it is proven that none fits, and the next state."""
        draw = self._sampler().draw
        codes, is_proven, state = draw(count, MOST_COUNTED, work, state)
        return list(map(self.board.pack, codes)), is_proven, state

    def _draw(self, count: int, state: int) -> tuple[list[int], int]:
        work = FINDING_WORK * _DRAWING_FACTOR + count * (FINDING_WORK // 100)
        codes, _is_proven, state = self.try_to_draw(count, work, state)
        if len(codes) < count:
            raise NotFoundError(f"the search found only {len(codes):,} of {count:,} codes")
        return codes, state

    @cached_property
    def _any_code(self) -> int | None:
        codes, is_proven, _state = self.try_to_draw(1, FINDING_WORK, 0)
        if not (codes or is_proven):
            raise NotFoundError
        return None if is_proven else codes[0]

    # Counting.

    @property
    def size(self) -> int:
        return self._survey.size if self._clues else self.board.size

    weight = size

    @property
    def counted(self) -> bool:
        return not isinstance(self.size, Estimate)

    def known_codes(self) -> list[bytes]:
        """Return the pegs of every possibility if they are few, and else of a sample, in order."""
        return self._survey.codes or [self.board.pegs(cast(int, self._any_code))]

    def part_sizes(self, guess: int, _workers: int) -> list[int]:
        """Unless all possibilities are known, scale up the sample's parts, which may lack some."""
        pegs, codes, score = self.board.pegs(guess), self.known_codes(), self.board.score
        parts = Counter(score(pegs, code) for code in codes)
        *sizes, _won = (parts[index] for index in range(score(pegs, pegs) + 1))
        if not isinstance(self._survey.size, Estimate):
            return [*sizes, int(self.fits(guess))]
        scaled = (size and _estimate(size * self.size / len(codes)) for size in sizes)
        return [*scaled, Estimate(self.fits(guess))]

    part_weights = part_sizes

    def color_usage(self) -> list[tuple[int, int]]:
        """Unless all possibilities are known, the masks may have too many bits, but not too few."""
        if not self._clues or not self.counted:
            return self._sampler().color_usage()
        spec, codes = self._codec.spec, self._survey.codes
        listed = _core.Board(*spec._replace(secrets=b"".join(codes), guesses="possible"))
        return _core.NativePosition(listed).color_usage()

    @cached_property
    def _survey(self) -> _Survey:
        codes, estimate = self._sampler().survey(MOST_COUNTED)
        return _Survey(codes, len(codes) if estimate is None else _estimate(estimate))

    def _sampler(self) -> _core.Sampler:
        return _core.Sampler(self.board.shape, self._clues)

    # The possibilities in order, which must be counted.

    def at(self, place: int) -> int:
        self._require_count()
        if not self._clues:
            return self.board.code_at(place)
        return self.board.pack(self._survey.codes[place])

    def first(self, count: int) -> list[int]:
        return [self.at(place) for place in range(min(count, self.size))]

    def possibility(self, k: int, colors: tuple[_T, ...]) -> list[_T]:
        self._require_count()
        if not -self.size <= k < self.size:
            raise IndexError(f"the possibilities are numbered from 0 to {self.size - 1}")
        return self.board.decode(self.at(k % self.size), colors)

    def as_lists(self, count: int, colors: tuple[Any, ...], make: Callable[[Any], _T]) -> list[_T]:
        return [make(self.board.decode(code, colors)) for code in self.first(count)]

    def is_listed_by(self, _lists: list[Any], _colors: tuple[Any, ...]) -> bool:
        return False  # this is only a fast path

    def _require_count(self) -> None:
        if not self.counted:
            raise not_counted()


def not_counted() -> ValueError:
    return ValueError(
        "the possibilities have not been counted, so they cannot be listed in order; "
        "Position.sample draws some, and Position.counted tells when all are known"
    )


def as_sampled(possibilities: _core.NativePosition) -> SampledPosition:
    """Tell the type checker what the possibilities of a large board really are."""
    return cast(SampledPosition, possibilities)


def random_below(bound: int, draws: _core.Draws) -> int:
    return draws.getrandbits(bound.bit_length() + 64) % bound  # the bias is below 2⁻⁶⁴


def _estimate(size: float) -> Estimate:
    """Round to two digits. The least is 2, so that a count of 1 is always a proof."""
    digits = f"{max(size, 2):.1e}"
    return Estimate(int(digits[0] + digits[2]) * 10 ** int(digits[4:]) // 10)
