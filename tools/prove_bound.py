"""Prove ever higher lower bounds on a board's least total: `python tools/prove_bound.py 4 9 60`.

The arguments are the slots, the colors, the seconds to spend and, to save time, a total to start
from. A full `optimal` search spends most of its time on the best opening, so it proves little about
the others until it ends. This script asks an easier question: is any strategy's total below a given
number? Each "no" is a lower bound, and the number is then raised, until time runs out or the exact
total is found. With an opening as the last argument, the bounds hold for that opening alone.
"""

import sys
import time

from mastermind import Optimal, Position, Rules
from mastermind.rules.rules import codec_of
from mastermind.solver.algorithms import make_chooser
from mastermind.solver.position import possibilities_of


def main(slots: int, colors: int, seconds: int, bound: int = 0, opening: str = "") -> None:
    rules = Rules(slots, colors)
    chooser, start = (
        make_chooser(Optimal(), codec_of(rules), memory=4 * 10**9),
        possibilities_of(Position(rules)).core(),
    )
    end, step = time.monotonic() + seconds, rules.size // 128 + 1
    bound = max(bound, rules.size)
    guesses = (codec_of(rules).encode(opening),) if opening else ()
    while True:
        question = ((), None, guesses, bound + step)  # from the start, with no limit on the rows
        facts = chooser.answer(start, question, end - time.monotonic(), 1)
        [(finding, total)] = [fact[3:5] for fact in facts if not fact[0]]  # the one without clues
        if finding == "open" or total is None:
            print(f"out of time while testing {bound + step:,}")
            return
        bound = total
        print(f"{finding} {bound:,}, after {time.process_time():.0f} s", flush=True)
        if finding == "exactly":
            return


if __name__ == "__main__":
    slots, colors, seconds, *rest = sys.argv[1:]
    main(int(slots), int(colors), int(seconds), int(rest[0]) if rest else 0, *rest[1:])
