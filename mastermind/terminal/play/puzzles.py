"""Puzzles of a chosen level. Several are made and ranked by effort, and one of them is picked."""

from __future__ import annotations

import heapq
import random
from typing import NamedTuple

from ...rules.rules import Rules
from ...solver.position import Position
from ...solver.puzzle import Puzzle, make_puzzle
from .outline import in_any_order

LEVELS = ("easy", "medium", "hard")
_LARGE_BOARD = 10**6


class PuzzleRequest(NamedTuple):
    """The level and the number of clues that a puzzle should have. None means any."""

    level: str | None = None
    clues: int | None = None

    def make(self, rules: Rules, seed: int) -> Puzzle:
        """Return the easiest, middle or hardest of 15 puzzles, or of 3 on a large board."""
        if self.level is None:
            return make_puzzle(rules, seed, self.clues)
        count = 15 if rules.size <= _LARGE_BOARD else 3
        puzzles: list[Puzzle] = []
        try:
            for number in range(count):
                candidate = derived_seed(seed, f"candidate {number}")
                puzzles.append(make_puzzle(rules, candidate, self.clues))
        except ValueError:  # Puzzles with this many clues are rare. Use those found so far.
            if not puzzles:
                raise
        puzzles.sort(key=lambda puzzle: effort(puzzle, rules))
        return puzzles[LEVELS.index(self.level) * (len(puzzles) - 1) // (len(LEVELS) - 1)]


def derived_seed(seed: int, purpose: str) -> int:
    """Derive an independent seed for `purpose`. It is the same in every version of Python."""
    return int(random.Random(f"{purpose} {seed}").random() * 2**53)


def effort(puzzle: Puzzle, rules: Rules) -> int:
    """Measure a puzzle's difficulty as the number of codes that a solver writes down.

    That solver always applies the clue that leaves the fewest possibilities, and lists what is
    left. Of equal clues it takes the first.

    A clue never rules out more codes than it did earlier. So the clues wait in a heap by their last
    count, and only the one on top is counted again.
    """
    position = Position(in_any_order(rules))
    unused, written = [(-rules.size, row) for row in range(len(puzzle.clues))], 0
    while unused:
        _old_change, row = heapq.heappop(unused)
        after = position.after(*puzzle.clues[row])
        entry = after.remaining - position.remaining, row
        if unused and unused[0] < entry:
            heapq.heappush(unused, entry)
        else:
            position, written = after, written + after.remaining
    return written
