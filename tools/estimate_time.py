"""Estimate how long an opening's least total takes: `python tools/estimate_time.py 5 8 aabcd`.

The search must show, in each part of the opening, that no guess beats the best one. This script
times that for a sample of the guesses, with the total of `lookahead` as the one to beat. Good
guesses take far longer than poor ones. So the guesses are ranked by entropy, and cut into groups of
1, 3, 12, 48 and so on, and each group has its own sample.
"""

import math
import random
import sys
import time

from mastermind import Optimal, Position, Rules
from mastermind.rules.rules import codec_of
from mastermind.solver.algorithms import Lookahead, make_chooser
from mastermind.solver.position import possibilities_of

SAMPLE = 2  # guesses of each group
FEWEST = 50  # possibilities; a smaller part takes no time worth counting


def seconds_for(position: Position) -> float:
    """Estimate the CPU time of the position's least total."""
    codec, left = codec_of(position.rules), possibilities_of(position).core()
    found = make_chooser(Lookahead(), codec).total(left, None, 1, None)
    assert found  # there was no limit to miss
    # Guesses that differ only by a symmetry are searched once. They have the same figures, which
    # in a large part other guesses seldom have.
    ranked = position.rank("entropy", top=None).round(9)
    guesses = ranked.drop_duplicates(["possible", "worst", "expected_size", "bits"])["guess"]
    codes = [codec.encode(guess) for guess in guesses]
    chooser, rng = make_chooser(Optimal(), codec, memory=4 * 10**9), random.Random(0)
    seconds, first = 0.0, 0
    while group := codes[first : 4 * first or 1]:
        sample, start = rng.sample(group, min(SAMPLE, len(group))), time.process_time()
        chooser.answer(left, ((), None, tuple(sample), found[0]), math.inf, 1)
        seconds += (time.process_time() - start) * len(group) / len(sample)
        first += len(group)
    return seconds


def main(slots: int, colors: int, opening: str) -> None:
    start, total = Position(Rules(slots, colors)), 0.0
    for response, size in start.part_sizes(opening).items():
        if size >= FEWEST:
            total += (seconds := seconds_for(start.after(opening, response)))
            print(f"{response}: {size:,} possibilities, about {seconds:,.0f} s", flush=True)
    print(f"altogether about {total:,.0f} s")


if __name__ == "__main__":
    if len(sys.argv) != 4:
        sys.exit("give the slots, the colors and the opening, as in: 5 8 aabcd")
    main(int(sys.argv[1]), int(sys.argv[2]), sys.argv[3])
