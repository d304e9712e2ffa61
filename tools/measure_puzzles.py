"""Print the clues and the effort of each level of puzzle, which docs/playing.md summarizes."""

from __future__ import annotations

from statistics import fmean

from mastermind import Rules
from mastermind.solver.puzzle import LEVELS, Puzzle, effort, make_puzzle

SEEDS = range(200)


def tries(puzzle: Puzzle, rules: Rules) -> int:
    """Count the pegs that a backtracking search places to prove the answer unique.

    This shares no code with `effort`, so it is an independent check of the levels. The search fills
    slots from left to right. It backs up when a clue already has too many key pegs, or needs more
    than there are slots left.
    """

    def can_fit(start: list[str]) -> bool:
        left = rules.slots - len(start)
        for guess, (blacks, whites) in puzzle.clues:
            right = sum(peg == other for peg, other in zip(start, guess, strict=False))
            shared = sum(min(start.count(color), guess.count(color)) for color in set(start))
            if not (0 <= blacks - right <= left and 0 <= blacks + whites - shared <= left):
                return False
        return True

    def search(start: list[str]) -> int:
        if len(start) == rules.slots:
            return 0
        longer = ([*start, color] for color in rules.colors)
        return sum(1 + search(each) for each in longer if can_fit(each))

    return search([])


def main() -> None:
    print("| board | level | clues | effort | pegs tried |\n| --- | --- | --- | --- | --- |")
    for rules in (Rules(4, 6), Rules(5, 8)):
        for level in LEVELS:
            puzzles = [make_puzzle(rules, seed, level=level) for seed in SEEDS]
            cells = [
                f"{rules.slots}×{len(rules.colors)}",
                level,
                f"{fmean(len(puzzle.clues) for puzzle in puzzles):.1f}",
                f"{fmean(effort(puzzle, rules) for puzzle in puzzles):,.0f}",
                f"{fmean(tries(puzzle, rules) for puzzle in puzzles):,.0f}",
            ]
            print("|", " | ".join(cells), "|")


if __name__ == "__main__":
    main()
