"""Puzzles at a level: several are made, and the one that takes the right effort is set."""

from __future__ import annotations

import random
from typing import NamedTuple

from ...rules.rules import Rules
from ...solver.position import Position
from ...solver.puzzle import Puzzle, make_puzzle
from .outline import in_any_order

LEVELS = ("easy", "medium", "hard")
_LARGE_BOARD = 10**6


class PuzzleRequest(NamedTuple):
    """What is asked of a puzzle. None leaves it to chance."""

    level: str | None = None
    clues: int | None = None

    def make(self, rules: Rules, seed: int) -> Puzzle:
        """Return the easiest, the middle or the hardest of fifteen; of three on a large board."""
        if self.level is None:
            return make_puzzle(rules, seed, self.clues)
        count = 15 if rules.size <= _LARGE_BOARD else 3
        puzzles: list[Puzzle] = []
        try:
            for number in range(count):
                candidate = derived_seed(seed, f"candidate {number}")
                puzzles.append(make_puzzle(rules, candidate, self.clues))
        except ValueError:  # So many clues are rare, and those found so far must do.
            if not puzzles:
                raise
        puzzles.sort(key=lambda puzzle: effort(puzzle, rules))
        return puzzles[LEVELS.index(self.level) * (len(puzzles) - 1) // (len(LEVELS) - 1)]


def derived_seed(seed: int, purpose: str) -> int:
    return int(random.Random(f"{purpose} {seed}").random() * 2**53)


def effort(puzzle: Puzzle, rules: Rules) -> int:
    """Count the codes that a solver writes down, if it always uses the most telling clue next."""
    position = Position(in_any_order(rules))
    unused, written = list(puzzle.clues), 0
    while unused:
        after = [position.after(*clue) for clue in unused]
        position = min(after, key=lambda each: each.remaining)
        del unused[after.index(position)]
        written += position.remaining
    return written
