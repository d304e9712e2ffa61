"""Puzzles: a set of clues that leaves one secret, and in which every clue is needed.

Random clues are added until one possibility is left, and then each clue that the others make
needless is dropped. To reach a given number of clues, one or two are exchanged at a time. Each new
clue is then the best of several: the most informative if the puzzle has too many clues, and the one
that keeps the most other clues needed if it has too few.
"""

from __future__ import annotations

import heapq
import math
import random
from typing import NamedTuple

from .. import _core
from ..rules.code import Clue, Code
from ..rules.codec import Codec
from ..rules.rules import Rules, as_rules, codec_of
from ..support.arguments import at_least, seed_or_random
from ..support.i18n import _
from .position import before_any_clue, packed

LEVELS = ("easy", "medium", "hard")

_LARGE_BOARD = 10**6  # beyond it, a level is chosen among fewer puzzles
_CANDIDATES = 32  # guesses tried for each new clue, when a number of clues is wanted
_MOST_STEERED = 100_000  # with more possibilities than this, only one guess is tried
_EXCHANGES = 24  # tried for one secret, before a new secret is taken
_MOST_WORK = 2 * 10**9  # codes scored before giving up
_CALL = 5000  # the overhead of a call into the core, counted as so many codes

_Clues = list[tuple[int, int]]
_Option = tuple[tuple[int, int], _core.NativePosition]  # a clue, and what it leaves


class Puzzle(NamedTuple):
    """The result of `make_puzzle`.

    Attributes:
        clues: The (guess, response) pairs.
        secret: The only code that fits them all.
    """

    clues: list[Clue]
    secret: Code


def make_puzzle(
    rules: Rules, seed: int | None = None, clues: int | None = None, *, level: str | None = None
) -> Puzzle:
    """Return clues that leave exactly one secret.

    No guess in the clues is the secret itself, and no clue can be dropped. The rules allow the
    guesses in the order given. With weights, the secret is drawn by its chance.

    Args:
        rules: The rules of the game.
        seed: The same seed gives the same puzzle. With None, it is drawn from `random`.
        clues: The number of clues wanted, or None for any number. On 4×6, 1 to 7 can be had.
        level: `"easy"`, `"medium"` or `"hard"`, for the puzzle with the least, the median or the
            greatest effort among 15 puzzles, or among 3 on a board of over a million codes. The
            effort is the number of codes that a solver writes down, who always applies the clue
            that leaves the fewest.

    Raises:
        ValueError: If a search of a few seconds finds no puzzle with that many clues, the level
            is unknown, or the board is too large to count.

    Examples:
        >>> len(make_puzzle(Rules(4, 6), seed=1, clues=4).clues)
        4
    """
    wanted = None if clues is None else at_least(0, clues, "clues")
    codec, start = codec_of(as_rules(rules)), seed_or_random(seed)
    if level is None:
        return _puzzle(codec, start, wanted)
    if level not in LEVELS:
        raise ValueError(f"level is one of {', '.join(LEVELS)}, or None, not {level!r:.60}")
    start, puzzles = start if seed is None else seed, []
    try:
        for number in range(15 if rules.size <= _LARGE_BOARD else 3):
            puzzles.append(_puzzle(codec, derived_seed(start, f"candidate {number}"), wanted))
    except ValueError:  # Puzzles with this many clues are rare. Use those found so far.
        if not puzzles:
            raise
    puzzles.sort(key=lambda puzzle: effort(puzzle, rules))
    return puzzles[LEVELS.index(level) * (len(puzzles) - 1) // 2]


def derived_seed(seed: int, purpose: str) -> int:
    """Derive an independent seed for `purpose`. It is the same in every version of Python."""
    return int(random.Random(f"{purpose} {seed}").random() * 2**53)


def effort(puzzle: Puzzle, rules: Rules) -> int:
    """Return the effort that `make_puzzle` describes. Of equal clues, the solver takes the first.

    A clue never rules out more codes than it did earlier. So the clues wait in a heap by their last
    count, and only the one on top is counted again.
    """
    left, clues = before_any_clue(rules), packed(codec_of(rules), puzzle.clues)
    unused, written = [(-left.size, row) for row in range(len(clues))], 0
    while unused:
        _old_change, row = heapq.heappop(unused)
        after = left.narrow([clues[row]])
        entry = after.size - left.size, row
        if unused and unused[0] < entry:
            heapq.heappush(unused, entry)
        else:
            left, written = after, written + after.size
    return written


def _puzzle(codec: Codec, seed: int, wanted: int | None) -> Puzzle:
    setter = _Setter(codec, seed)
    found = setter.start()
    counts = {len(found)}
    exchanges = 0
    while wanted is not None and len(found) != wanted:
        if setter.work > _MOST_WORK or not found or not wanted:
            message = _("found no puzzle of {count} clues; those found had from {low} to {high}")
            raise ValueError(message.format(count=wanted, low=min(counts), high=max(counts)))
        exchanges += 1
        if exchanges % _EXCHANGES == 0:
            found = setter.start()
        else:
            other = setter.exchange(found, wanted - len(found))
            found = min(other, found, key=lambda each: abs(len(each) - wanted))
        counts.add(len(found))
    decoded = [(codec.decode(guess), codec.responses[response]) for guess, response in found]
    return Puzzle(decoded, codec.decode(setter.secret))


class _Setter:
    """Makes clues for one secret at a time, and counts its `work`."""

    def __init__(self, codec: Codec, seed: int) -> None:
        self._board = codec.board
        self._keeps_to_possible = codec.clues_limit_guesses  # a possibility is always allowed
        self._is_weighted = codec.weighted
        self._whole = codec.all_secrets("puzzle")
        self._random = random.Random(seed).random  # the same in every Python version
        self.secret = self.work = 0

    def start(self) -> _Clues:
        """Take a new secret, and return a puzzle for it."""
        self.secret = self._pick(self._whole)
        return self._reduced(self._completed([], 0))

    def exchange(self, clues: _Clues, lacking: int) -> _Clues:
        """Replace one or two clues. `lacking` is how many more are wanted; negative for fewer."""
        kept = list(clues)
        for _dropped in range(min(1 + int(self._random() * 2), len(kept))):
            del kept[int(self._random() * len(kept))]
        return self._reduced(self._completed(kept, lacking))

    def _completed(self, clues: _Clues, lacking: int) -> _Clues:
        """Add clues until one code is left, aiming at more or fewer clues as `lacking` says."""
        left = self._narrow(self._whole, clues)
        while left.size > 1:
            tries = _CANDIDATES if lacking and left.size <= _MOST_STEERED else 1
            options = [self._telling_clue(left) for _try in range(tries)]
            if lacking > 0 and tries > 1:
                clue, left = self._most_sparing(options, clues)
            else:
                clue, left = min(options, key=lambda option: option[1].size)
            clues = [*clues, clue]
        return clues

    def _most_sparing(self, options: list[_Option], clues: _Clues) -> _Option:
        """Return the option that keeps the most of `clues` needed.

        A clue is needed as long as some code fits all the other clues, but not that one.
        """
        rows = range(len(clues))
        without = [self._narrow(self._whole, clues[:row] + clues[row + 1 :]) for row in rows]

        def merit(option: _Option) -> tuple[int, int]:
            clue, left = option
            rivals = [self._narrow(codes, [clue]).size - left.size for codes in without]
            return sum(map(bool, rivals)), left.size * math.prod(filter(None, rivals))

        return max(options, key=merit)

    def _telling_clue(self, left: _core.NativePosition) -> _Option:
        """Return a random clue that rules out at least one of the possibilities `left`.

        The first try may be any secret. Later tries are possibilities, which rule themselves out.
        """
        source = left if self._keeps_to_possible else self._whole
        while True:
            if (guess := self._pick_guess(source)) != self.secret:
                clue = guess, self._board.respond(guess, self.secret)
                if (after := self._narrow(left, [clue])).size < left.size:
                    return clue, after
            source = left

    def _reduced(self, clues: _Clues) -> _Clues:
        """Drop the needless clues.

        A clue that is needed stays needed when others go, so one pass is enough.
        """
        self.work += len(clues[1:]) * (_CALL + self._whole.size)
        return _needed(self._whole, clues)

    def _pick(self, among: _core.NativePosition) -> int:
        return among.pick(int(self._random() * 2**53))[0]

    def _pick_guess(self, among: _core.NativePosition) -> int:
        """Ignore weights, or nearly every draw could be the secret itself."""
        if self._is_weighted:
            return among.at(int(self._random() * among.size))
        return self._pick(among)

    def _narrow(self, left: _core.NativePosition, clues: _Clues) -> _core.NativePosition:
        if not clues:
            return left
        self.work += _CALL + left.size
        return left.narrow(clues)


def _needed(left: _core.NativePosition, clues: _Clues) -> _Clues:
    """Go through `clues` in order, and drop each without which only one code of `left` still fits.

    The list is halved, so that the tests of one half share the narrowing by the other half.
    """
    if left.size == 1:
        return []
    if len(clues) <= 1:
        return clues
    first, second = clues[: len(clues) // 2], clues[len(clues) // 2 :]
    kept = _needed(left.narrow(second), first)
    return kept + _needed(left.narrow(kept) if kept else left, second)
