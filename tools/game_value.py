"""Find the mean number of guesses against a codemaker who knows the codebreaker's strategy.

    python tools/game_value.py 4 6

Both players may choose at random. By symmetry, the codemaker need only choose a pattern, such as
that of `aabc`, and then hide any code with that pattern. The codebreaker picks one of several
trees, and renames its colors and reorders its slots at random.

Each round has two steps. A linear program finds the codemaker's best chances against the trees so
far, and its value is an upper bound. The optimal tree for those chances gives a lower bound, and
joins the others. The rounds end when the bounds meet.
"""

import argparse
import math
from collections import Counter
from collections.abc import Iterator
from fractions import Fraction

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import linprog

from mastermind import Rules, Tree, build_tree

MOST_WEIGHT = 10**8  # of all secrets; `Rules` scales larger weights
TOLERANCE = 1e-9  # of the linear program


def bounds(slots: int, colors: int) -> Iterator[tuple[Fraction, float]]:
    """Yield a lower and an upper bound on the value of the game after each round."""
    board = Rules(slots, colors)
    codes = [tuple(board.code_at(place)) for place in range(board.size)]
    shapes = [str(sorted(Counter(code).values())) for code in codes]
    _names, patterns, counts = np.unique(shapes, return_inverse=True, return_counts=True)

    def optimal(weights: NDArray[np.int64]) -> Tree:
        each = zip(codes, weights[patterns].tolist(), strict=True)
        secrets = {code: weight for code, weight in each if weight}
        return build_tree(Rules(slots, colors, secrets=secrets), "optimal")

    most = MOST_WEIGHT // board.size
    weights, lower, means = np.ones(len(counts), np.int64), Fraction(0), []
    while True:
        tree = optimal(weights)
        lower = max(lower, Fraction(tree.total, int(weights @ counts)))
        if not weights.all():  # a strategy must also find the codes that are never hidden
            tree = optimal(np.maximum(weights * (most // weights.max()), 1))
        lengths = [len(tree.guesses(code)) for code in codes]
        means.append(np.bincount(patterns, lengths) / counts)
        chances, upper = best_chances(np.array(means))
        yield lower, upper
        earlier, weights = weights, whole_numbers(chances / counts, most)
        if upper - lower < TOLERANCE or (weights == earlier).all():
            return


def best_chances(means: NDArray[np.float64]) -> tuple[NDArray[np.float64], float]:
    """Return the chances of the patterns that make the best tree's mean highest, and that mean.

    `means` has a row for each tree, with its mean number of guesses for each pattern.
    """
    trees, patterns = means.shape
    found = linprog(  # the variables are the chances, and then the mean
        [0] * patterns + [-1],
        A_ub=np.column_stack([-means, np.ones(trees)]),
        b_ub=np.zeros(trees),
        A_eq=[[1] * patterns + [0]],
        b_eq=[1],
    )
    return found.x[:-1], found.x[-1]


def whole_numbers(values: NDArray[np.float64], most: int) -> NDArray[np.int64]:
    """Return whole numbers up to `most` in the same proportions, exactly if that is possible."""
    ratios = values / values.max()
    scale = math.lcm(*(Fraction(ratio).limit_denominator(most).denominator for ratio in ratios))
    return np.array(np.round(ratios * min(scale, most)), np.int64)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("slots", type=int)
    parser.add_argument("colors", type=int)
    for lower, upper in bounds(**vars(parser.parse_args())):
        print(f"at least {lower} = {float(lower):.9f}, at most {upper:.9f}", flush=True)
