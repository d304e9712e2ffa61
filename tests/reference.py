"""The plain twin of the engine: every guess against every secret, with no symmetry and no bounds.

A code is a tuple of color numbers.
"""

import itertools
import math
from collections import Counter, defaultdict
from functools import cache

import numpy as np

COSTS = {
    "minmax": max,
    "most_parts": lambda sizes: -len(sizes),
    "expected_size": lambda sizes: sum(n * n for n in sizes),
    "entropy": lambda sizes: math.prod(n**n for n in sizes),  # e to the sum of n log n, exactly
}


def score(guess, secret):
    blacks = sum(a == b for a, b in zip(guess, secret, strict=True))
    return blacks, sum(min(guess.count(peg), secret.count(peg)) for peg in set(guess)) - blacks


def all_codes(rules):
    colors = range(len(rules.colors))
    if rules.repeats:
        return list(itertools.product(colors, repeat=rules.slots))
    return list(itertools.permutations(colors, rules.slots))


def split(guess, possibilities):
    parts = defaultdict(list)
    for secret in possibilities:
        parts[score(guess, secret)].append(secret)
    return parts


def score_table(guesses, secrets):
    """`score` of every pair at once, as 32 * blacks + whites."""
    guesses, secrets = np.array(guesses, np.int16), np.array(secrets, np.int16)
    blacks = sum(a[:, None] == b for a, b in zip(guesses.T, secrets.T, strict=True))
    total = sum(
        np.minimum((guesses == color).sum(1)[:, None], (secrets == color).sum(1))
        for color in np.intersect1d(guesses, secrets)
    )
    return 32 * blacks + total - blacks


def best_guess(algorithm, guesses, possibilities):
    if algorithm == "first" or len(possibilities) == 1:
        return possibilities[0]
    cost, possible = cache(COSTS[algorithm]), set(possibilities)
    ranked = []
    for index, row in enumerate(score_table(guesses, possibilities)):
        counts = np.bincount(row)
        sizes = tuple(sorted(counts[counts > 0].tolist()))
        if len(sizes) > 1:
            ranked.append((cost(sizes), guesses[index] not in possible, index))
    return guesses[min(ranked)[2]]


def optimum(guesses, possibilities, max_guesses=math.inf):
    """The least total, and the guess that the tie rule picks for it. Nothing is pruned."""
    scored = cache(score)

    @cache
    def solve(codes, left):
        ranked = [(math.inf, False, None)]
        for guess in guesses if left else ():
            parts = defaultdict(list)
            for code in codes:
                parts[code == guess or scored(guess, code)].append(code)
            if parts.pop(True, None) or len(parts) > 1:
                total = len(codes) + sum(solve(tuple(p), left - 1)[0] for p in parts.values())
                if total < math.inf:
                    ranked.append((total, guess not in codes, guess))
        return min(ranked)[::2]

    return solve(tuple(possibilities), max_guesses)


def replay(tree):
    """The games of each length, from playing every secret by the tree's guesses."""
    lengths = Counter()

    def play(clues, secrets):
        guess = tuple(tree.guess_after(clues))
        for response, part in split(guess, secrets).items():
            if part == [guess]:
                lengths[len(clues) + 1] += 1
            else:
                play([*clues, (guess, response)], part)

    play([], [tuple(tree.rules.colors[peg] for peg in code) for code in all_codes(tree.rules)])
    return dict(lengths)


def _mix(x):
    x = (x ^ x >> 30) * 0xBF58476D1CE4E5B9 % 2**64
    x = (x ^ x >> 27) * 0x94D049BB133111EB % 2**64
    return x ^ x >> 31


def random_game(codes, seed, number, opening=None):
    """The secret of a numbered game, its length, and what remained after each turn."""
    step = 0x9E3779B97F4A7C15
    start = _mix(_mix((seed + step) % 2**64) ^ _mix(2**64 - 1 - number))
    draws = (_mix((start + step * n) % 2**64) >> 32 for n in itertools.count(1))

    def pick(items):
        products = (draw * len(items) for draw in draws)
        return items[next(p for p in products if p % 2**32 >= 2**32 % len(items)) >> 32]

    secret, remaining = pick(codes), []
    guess = opening or pick(codes)
    for length in itertools.count(1):
        if len(codes) > 1:
            row = score_table([guess], [*codes, secret])[0]
            codes = list(itertools.compress(codes, row == row[-1]))
            remaining.append(len(codes))
        if guess == secret:
            return secret, length, remaining
        guess = pick(codes)
