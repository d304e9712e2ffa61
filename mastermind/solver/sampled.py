"""The possibilities of a board that is too large to count: found by search, and often estimated."""

from __future__ import annotations

import math
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple, NoReturn, Self

from .. import _core
from ..rules.code import Code, Response
from ..rules.codec import Codec, PackedClue, too_large
from ..rules.large import Estimate
from ..rules.rules import Rules, codec_of
from ..support.caching import cached_property
from ..support.i18n import _
from .algorithms import FIRST, MINMAX, Strategy, check_board, make_chooser
from .measure import Measure
from .possibilities import Possibilities, Suspects

MOST_COUNTED = 2000  # the most possibilities that the complete search lists
FINDING_WORK = 10**10  # the search for a code gives up after so many units of about a nanosecond
_DRAWING_FACTOR = 10  # a draw may take so many times that work, since a code is known to exist
_DRAWN_AT_ONCE = 500  # codes, between two looks at the clock
_SUSPECT_SAMPLE = 200  # the codes drawn to find the responses that would fit in a row
_MOST_SUSPECTS = 500  # the rows that are tried
_FEW_ROWS = 24  # more are first ruled out by halves, since each try simplifies all the clues


class NotFoundError(ValueError):
    """The search gave up, without a code and without a proof that there is none."""

    def __init__(self, message: str = "") -> None:
        advice = _("no code was found that fits every clue, but one may exist; check the responses")
        super().__init__(message or advice)


class _Survey(NamedTuple):
    codes: list[bytes]  # in order: every possibility, or a sample if `size` is an estimate
    size: int


class _Drawn(NamedTuple):
    codes: list[bytes]  # as many as were wanted, unless the search gave up
    is_contradictory: bool  # whether it is proven that no code fits
    state: int  # the next random state


class SampledPossibilities(Possibilities):
    """Possibilities that are known only by their clues, so making them takes no time.

    Everything else is computed when it is asked for, and from the clues alone. So no result depends
    on what was asked before.
    """

    def __init__(self, rules: Rules) -> None:
        self.rules, self.codec = rules, codec_of(rules)
        self.depth, self.trail, self.given = 0, (), None
        # Each clue once: its copies would outweigh the other clues and spoil the estimate.
        self._distinct: tuple[PackedClue, ...] = ()
        self._listed_already: list[bytes] = []  # all of them, once a short search has listed them

    @property
    def size(self) -> int:
        return self._survey.size if self.depth else self.codec.board.size

    weight = size

    @property
    def counted(self) -> bool:
        return not isinstance(self.size, Estimate)

    @property
    def empty(self) -> bool:
        codec = self.codec
        for guess, response in self._distinct:
            index = codec.indices.get(response)
            repeats = codec.repeats or len(set(codec.numbers(guess))) < codec.slots
            if index is None or not codec.shape.can_occur(index, repeats):
                return True  # without repeats, the search can take long to prove this
        return not (self._listed_already or self._any_code)

    def core(self, what: str = "this") -> NoReturn:
        raise too_large(what)

    def replaced_by(self, codes: list[int]) -> NoReturn:
        raise too_large("editing the possibilities")

    def after(self, guess: int, response: int) -> Self:
        return self.narrow([(guess, self.codec.responses[response])])

    def narrow(self, clues: Sequence[PackedClue]) -> Self:
        left = type(self)(self.rules)
        left._distinct = tuple(dict.fromkeys((*self._distinct, *clues)))
        if left._distinct == self._distinct:
            vars(left).update(vars(self))  # with whatever has been computed
        elif codes := self._listed_already:
            # A search would almost always list them too, but filtering is quicker.
            score, indices = self.codec.shape.score, self.codec.indices
            for guess, said in clues:
                pegs, index = guess.to_bytes(self.codec.slots), indices.get(said)
                codes = [code for code in codes if score(pegs, code) == index]
            left._listed_already = codes
        left.depth, left.trail = self.depth + len(clues), self._trail_after(clues)
        return left

    def at(self, place: int) -> int:
        if not self.counted:
            raise not_counted()
        if not self.depth:
            return self.codec.board.code_at(place)
        return int.from_bytes(self._survey.codes[place])

    def first(self, count: int) -> list[int]:
        return [self.at(place) for place in range(min(count, self.size))]

    def listed(self, count: int) -> list[Code]:
        return list(map(self.codec.decode, self.first(count)))

    def likeliest(self, count: int) -> list[int]:
        if self.counted:
            return self.first(count)
        spread = self._known[:: max(len(self._known) // count, 1)]
        return list(map(int.from_bytes, spread[:count]))

    def pick(self, state: int) -> tuple[int, int]:
        """Annealing favors some codes, so draw from a list wherever the position is counted."""
        if not self._every_code:
            drawn = self._draw(1, state)
            return int.from_bytes(drawn.codes[0]), drawn.state
        draws = _core.Draws(state, 0)
        code = self._every_code[random_below(len(self._every_code), draws)]
        return int.from_bytes(code), draws.getrandbits(64)

    def sample(self, count: int, state: int) -> list[int]:
        if not self.counted:
            return list(map(int.from_bytes, self._draw(count, state).codes))
        draws = _core.Draws(state, 0)
        return [self.at(random_below(self.size, draws)) for _draw in range(count)]

    def one_starting_with(self, start: bytes) -> int | None:
        """Search for a possibility whose first color numbers are `start`."""
        codes = self._try_to_draw(1, FINDING_WORK, 0, start).codes
        return int.from_bytes(codes[0]) if codes else None

    def parts(self, guess: int, weighed: bool = False) -> dict[Response, int]:
        """Unless all possibilities are known, scale up the sample's parts, which may lack some."""
        codec, pegs, known = self.codec, guess.to_bytes(self.codec.slots), self._known
        counts = Counter(codec.shape.score(pegs, code) for code in known if code != pegs)
        parts = {codec.responses[index]: count for index, count in sorted(counts.items())}
        is_sample = isinstance(self._survey.size, Estimate)
        if is_sample:
            parts = {said: _estimate(n * self.size / len(known)) for said, n in parts.items()}
        if self.holds(guess):
            parts[codec.win] = Estimate(1) if is_sample else 1
        return parts

    def color_usage(self) -> list[tuple[int, int]]:
        """Unless all possibilities are known, the masks may have too many bits, but not too few."""
        if not self.depth or not self.counted:
            return self._sampler().color_usage()
        listed = self.codec.spec._replace(secrets=b"".join(self._known), guesses="possible")
        return _core.NativePosition(_core.Board(*listed)).color_usage()

    def obeys_hints(self, guess: int) -> bool:
        return not (self.codec.hard and self.codec.ignored_hint(self._distinct, guess))

    def is_forced(self, strategy: Strategy | None) -> bool:
        return self.solved  # counting would take longer than most random moves

    def search(
        self, strategy: Strategy, seconds: float | None = None, pool: list[int] | None = None
    ) -> tuple[int, bool]:
        if strategy is FIRST:
            return self.at(0), True
        codec, codes = self.codec, self._known
        check_board(strategy, codec)
        measure = strategy if isinstance(strategy, Measure) else MINMAX  # which has no options
        if len(codes) == 1 or (len(codes) == 2 and not measure.factors):
            return int.from_bytes(codes[0]), self.counted
        if measure.sample and not self.counted:
            deadline = time.monotonic() + (math.inf if seconds is None else seconds)
            codes = self._larger_sample(measure.sample, deadline)
            seconds = seconds and max(deadline - time.monotonic(), 1e-3)
        # The core compares guesses on a board that has only these codes.
        spec = codec.spec._replace(secrets=b"".join(codes), guesses="possible", hard=False)
        listed = Codec(spec._replace(repeats=codec.guesses_repeat), codec.palette)
        played = min(self.depth, _core.MAX_DEPTH)
        position = _core.NativePosition(listed.core_board(), range(len(codes)), played)
        chooser = make_chooser(strategy, listed)
        # Where the clues limit the guesses, only possibilities are tried: they are always allowed.
        if codec.clues_limit_guesses or measure.possible_only:
            return int.from_bytes(codes[chooser.choose(position, 1, seconds)[0]]), False
        return int.from_bytes(chooser.climb(position, seconds)), False

    def suspects(self, more: Sequence[PackedClue]) -> tuple[Suspects, PackedClue]:
        """The search is limited, so it may miss some rows and responses."""
        codec, clues, suspects = self.codec, [*self.clues, *more], {}
        wrong = [row for row, (guess, said) in enumerate(clues) if codec.objection(said, guess)]
        work = FINDING_WORK // 10 // len(clues)

        def without(rows: range, count: int) -> _Drawn:
            others = [*clues[: rows.start], *clues[rows.stop :]]
            return SampledPossibilities(self.rules).narrow(others)._try_to_draw(count, work, 0)

        def doubtful(rows: range) -> Iterator[int]:
            """Leave out each half without which the other clues still contradict each other."""
            if len(rows) <= _FEW_ROWS:
                yield from rows
                return
            for half in rows[: len(rows) // 2], rows[len(rows) // 2 :]:
                if not without(half, 1).is_contradictory:
                    yield from doubtful(half)

        for row in wrong[:1] or islice(doubtful(range(len(clues))), _MOST_SUSPECTS):
            if len(wrong) <= 1 and (codes := without(range(row, row + 1), _SUSPECT_SAMPLE).codes):
                indices = {codec.board.respond(clues[row][0], int.from_bytes(c)) for c in codes}
                suspects[row] = [codec.responses[index] for index in sorted(indices)]
        return suspects, clues[wrong[0] if wrong else max(suspects, default=-1)]

    def _larger_sample(self, count: int, deadline: float) -> list[bytes]:
        """Return the pegs of about `count` possibilities in order, or of all if they are so few."""
        codes = {*self._known}
        state = 1  # the survey started from 0, and the same random numbers could repeat its codes
        if count > MOST_COUNTED and self.size <= 2 * count:
            listed, estimate = self._sampler().survey(count)
            if estimate is None:
                return listed
        for missing in range(count - len(codes), 0, -_DRAWN_AT_ONCE):
            wanted = min(missing, _DRAWN_AT_ONCE)
            drawn = self._try_to_draw(wanted, FINDING_WORK, state)
            codes.update(drawn.codes)
            state = drawn.state
            if len(drawn.codes) < wanted or time.monotonic() > deadline:
                break
        return sorted(codes)

    def _try_to_draw(self, count: int, work: int, state: int, start: bytes = b"") -> _Drawn:
        return _Drawn(*self._sampler(start).draw(count, MOST_COUNTED, work, state))

    def _draw(self, count: int, state: int) -> _Drawn:
        work = FINDING_WORK * _DRAWING_FACTOR + count * (FINDING_WORK // 100)
        drawn = self._try_to_draw(count, work, state)
        if len(drawn.codes) < count:
            raise NotFoundError(f"the search found only {len(drawn.codes):,} of {count:,} codes")
        return drawn

    @cached_property
    def _any_code(self) -> list[bytes]:
        """The pegs of one possibility, or nothing if it is proven that there is none."""
        drawn = self._try_to_draw(1, FINDING_WORK, 0)
        if not (drawn.codes or drawn.is_contradictory):
            raise NotFoundError
        return drawn.codes

    @cached_property
    def _every_code(self) -> list[bytes]:
        """The pegs of every possibility, or nothing. Never empty if `counted` after a clue.

        A short search is far quicker than an estimate, and usually ends or meets too many codes.
        """
        if self._listed_already:
            return self._listed_already
        codes, met = self._sampler().survey(MOST_COUNTED, briefly=True)
        if met is None:
            self._listed_already = codes
        elif met <= MOST_COUNTED and self.depth and self.counted:
            return self._survey.codes
        return codes

    @property
    def _known(self) -> list[bytes]:
        """The pegs of every possibility if they are few, and else of a sample, in order."""
        return self._survey.codes or self._any_code

    @cached_property
    def _survey(self) -> _Survey:
        codes, estimate = self._sampler().survey(MOST_COUNTED)
        return _Survey(codes, len(codes) if estimate is None else _estimate(estimate))

    def _sampler(self, start: bytes = b"") -> _core.Sampler:
        slots, indices = self.codec.slots, self.codec.indices
        clues = [(guess.to_bytes(slots), indices[said]) for guess, said in self._distinct]
        return _core.Sampler(self.codec.shape, clues, start)


def not_counted() -> ValueError:
    return ValueError(
        "the possibilities have not been counted, so they cannot be listed in order; "
        "Position.sample draws some, and Position.counted tells when all are known"
    )


def random_below(bound: int, draws: _core.Draws) -> int:
    return draws.getrandbits(bound.bit_length() + 64) % bound  # the bias is below 2⁻⁶⁴


def _estimate(size: float) -> Estimate:
    """Round to two digits. The least is 2, so that a count of 1 is always a proof."""
    digits = f"{max(size, 2):.1e}"
    return Estimate(int(digits[0] + digits[2]) * 10 ** int(digits[4:]) // 10)
