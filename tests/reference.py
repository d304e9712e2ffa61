"""The plain twin of the engine: every guess against every secret, with no symmetry or tables.

A code is a tuple of color numbers. The functions know the standard rules, and `Model` knows any.
"""

import itertools
import math
from collections import Counter, defaultdict
from functools import cache, cached_property

import numpy as np

COSTS = {
    "minmax": max,
    "most_parts": lambda sizes: -len(sizes),
    "expected_size": lambda sizes: sum(n * n for n in sizes),
    "entropy": lambda sizes: math.prod(n**n for n in sizes),  # e to the sum of n log n, exactly
}


# The cost of a part before its factor, for the names that a `Measure` takes.
PART_COSTS = {
    "minmax": lambda size, total: size,
    "most_parts": lambda size, total: -1 + 0 * size,
    "expected_size": lambda size, total: size * size,  # total times size × p, to keep it whole
    "entropy": lambda size, total: size / total * np.log2(size / total),
}


def measure_costs(measure, sizes, turn):
    """The cost of each row of part sizes, which has a column for each of `rules.responses`."""
    total, cost = int(sizes[0].sum()), PART_COSTS.get(measure.cost, measure.cost)
    parts = np.where(sizes > 0, cost(np.maximum(sizes, 1), total), 0)
    if measure.factors:
        parts = parts * measure.factors[min(turn, len(measure.factors) - 1)]
    costs = parts.max(axis=1) if measure.cost == "minmax" else parts.sum(axis=1)
    return np.where(sizes.max(axis=1) < total, costs, np.inf)


def score(guess, secret):
    blacks = sum(a == b for a, b in zip(guess, secret, strict=True))
    return blacks, sum(min(guess.count(peg), secret.count(peg)) for peg in set(guess)) - blacks


def all_codes(rules):
    colors = range(len(rules.colors))
    if rules.repeats:
        return list(itertools.product(colors, repeat=rules.slots))
    return list(itertools.permutations(colors, rules.slots))


def split(guess, possibilities, score=score):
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


def optimum(guesses, possibilities, max_guesses=math.inf, score=score, weights=None, hints=None):
    """The least total, and the guess that the tie rule picks for it.

    Without `guesses`, only the possibilities may be played. `hints` is None except in hard mode.
    The one shortcut is that all codes but the heaviest take at least two guesses. A set of codes is
    an integer, with a bit for each.
    """
    weights = weights or dict.fromkeys(possibilities, 1)
    heaviest_first = sorted(possibilities, key=lambda code: (-weights[code], code))
    bit = {code: 1 << place for place, code in enumerate(heaviest_first)}
    parts_of = {}  # without the win
    for guess in sorted(guesses or bit):
        parts = split(guess, (code for code in bit if code != guess), score).items()
        parts_of[guess] = [(response, sum(map(bit.get, part))) for response, part in parts]

    @cache
    def weigh(codes):
        """Return the weight of a set, and a lower bound on its total."""
        each = [weights[code] for code, own in bit.items() if own & codes]
        return sum(each), 2 * sum(each) - each[0]

    @cache
    def solve(codes, left, known):
        best, size = (math.inf, None), codes.bit_count()
        if size <= left < math.inf:  # every guess splits, so this limit cannot be broken
            return solve(codes, math.inf, known)
        if left < min(size, 2):
            return best
        weight, least = weigh(codes)
        possible = [guess for guess, own in bit.items() if own & codes]
        for guess in [*possible, *(parts_of if guesses else ())]:
            if best[0] == least:
                break
            if known and not obeys(guess, known):
                continue
            parts = {part: marks for marks, whole in parts_of[guess] if (part := whole & codes)}
            total = weight + sum(weigh(part)[1] for part in parts)
            if codes in parts or total >= best[0]:
                continue
            for part, marks in parts.items():
                later = None if known is None else known | hints_from(guess, marks)
                total += solve(part, left - 1, later)[0] - weigh(part)[1]
                if total >= best[0]:
                    break
            else:
                best = total, guess
        return best

    return solve(sum(bit.values()), max_guesses, hints)


def hints_from(guess, marks):
    """What hard mode demands after a clue, as triples: a color, a slot or None, and a count."""
    pairs = list(zip(guess, marks, strict=True))
    held = Counter(peg for peg, mark in pairs if mark)
    kept = [(peg, slot, 1) for slot, (peg, mark) in enumerate(pairs) if mark == 2]
    return frozenset([*kept, *((peg, None, count) for peg, count in held.items())])


def obeys(guess, hints):
    return all(
        guess.count(color) >= count if slot is None else guess[slot] == color
        for color, slot, count in hints
    )


def score_blacks(guess, secret):
    return score(guess, secret)[0], 0


def score_slots(guess, secret):
    marks = [2 if a == b else 0 for a, b in zip(guess, secret, strict=True)]
    spare = [peg for peg, mark in zip(secret, marks, strict=True) if not mark]
    for slot, peg in enumerate(guess):
        if not marks[slot] and peg in spare:
            spare.remove(peg)
            marks[slot] = 1
    return tuple(marks)


SCORES = {"pegs": score, "blacks": score_blacks, "slots": score_slots}


class Model:
    """Any rules, from their public attributes alone."""

    def __init__(self, rules):
        self.rules, self.score = rules, SCORES[rules.scoring]
        listed = rules.secrets
        self.secrets = sorted(map(self.numbers, listed)) if listed else all_codes(rules)
        self.weights = dict(zip(self.secrets, rules.weights or itertools.repeat(1), strict=False))

    @cached_property
    def guesses(self):
        """None where only the possibilities may be played."""
        rules = self.rules
        if rules.guesses == "any":
            return list(itertools.product(range(len(rules.colors)), repeat=rules.slots))
        if isinstance(rules.guesses, str):
            return all_codes(rules) if rules.guesses == "board" else None
        return sorted({*map(self.numbers, rules.guesses), *self.secrets})

    def numbers(self, code):
        return tuple(map(self.rules.colors.index, code))

    def colors(self, code):
        return [self.rules.colors[peg] for peg in code]

    def split(self, guess, possibilities):
        return split(guess, possibilities, self.score)

    def weight(self, codes):
        return sum(map(self.weights.get, codes))

    def sizes(self, guess, possibilities):
        return list(map(self.weight, self.split(guess, possibilities).values()))

    def hints(self, clues):
        """The hints of some clues in colors; None without hard mode."""
        each = (hints_from(self.numbers(guess), marks) for guess, marks in clues)
        return frozenset().union(*each) if self.rules.hard else None

    def allowed(self, possibilities, clues=()):
        hints = self.hints(clues) or ()
        return [guess for guess in self.guesses or possibilities if obeys(guess, hints)]

    def precedence(self, guess, possibilities):
        """The lowest wins a tie: a possibility, then the heavier, then the first."""
        return -self.weights[guess] if guess in possibilities else 0, guess

    def best_guess(self, algorithm, possibilities, clues=()):
        if algorithm == "first" or len(possibilities) == 1:
            return possibilities[0]
        if algorithm == "optimal":
            return self.optimum(possibilities, clues=clues)[1]
        ranked = []
        for guess in self.allowed(possibilities, clues):
            if len(sizes := self.sizes(guess, possibilities)) > 1:
                ranked.append((COSTS[algorithm](sizes), *self.precedence(guess, possibilities)))
        return min(ranked)[2]

    def measure_costs(self, measure, possibilities, clues=()):
        """The cost of each guess that a `Measure` may play, from the best to the worst."""
        guesses = possibilities if measure.possible_only else self.allowed(possibilities, clues)
        splits = (self.split(guess, possibilities) for guess in guesses)
        sizes = [[self.weight(split[said]) for said in self.rules.responses] for split in splits]
        costs = dict(zip(guesses, measure_costs(measure, np.array(sizes), len(clues)), strict=True))
        order = sorted(costs, key=lambda code: (costs[code], self.precedence(code, possibilities)))
        return {guess: costs[guess] for guess in order if costs[guess] < np.inf}

    def optimum(self, possibilities, max_guesses=math.inf, clues=()):
        options = self.score, self.weights, self.hints(clues)
        return optimum(self.guesses, possibilities, max_guesses, *options)

    def total_with(self, guess, possibilities, clues=()):
        """The least total with `guess` played first."""
        total = self.weight(possibilities)
        for response, part in self.split(guess, possibilities).items():
            if part != [guess]:
                total += self.optimum(part, clues=[*clues, (self.colors(guess), response)])[0]
        return total

    def log(self, games):
        """The rows of the log of some games. A game is its guesses, and the last is its secret."""

        def text(pegs):
            return "".join(map(str, pegs))

        scoring = self.rules.scoring
        for number, guesses in enumerate(games):
            secret, left = guesses[-1], self.secrets
            for turn, guess in enumerate(guesses, start=1):
                response = self.score(guess, secret)
                left = self.split(guess, left)[response]
                counts = {"blacks": response[:1], "slots": ()}.get(scoring, response)
                yield {
                    "game": number,
                    "turn": turn,
                    "secret": text(self.colors(secret)),
                    "guess": text(self.colors(guess)),
                    "response": ",".join(map(str, counts)) or text(response),
                    **dict(zip(["blacks", "whites"], counts, strict=False)),
                    "remaining": len(left),
                }

    def review(self, guesses, secret):
        """Yield the columns that `review` adds for each guess of a game, by brute force."""

        left, clues = self.secrets, []
        for guess in guesses:
            least, best = self.optimum(left, clues=clues)
            own, weight = self.total_with(guess, left, clues), self.weight(left)
            if own < least:  # only a player may make this guess
                least, best = own, guess
            yield {
                "bits": bits(self.sizes(guess, left)),
                "par": least / weight,
                "best_guess": "".join(map(str, self.colors(best))),
                "skill": (least - own) / weight,
                "exact": True,
                "possible": all(self.score(self.numbers(c), guess) == said for c, said in clues),
            }
            clues.append((self.colors(guess), response := self.score(guess, secret)))
            left = self.split(guess, left)[response]

    def positions(self, tree):
        """Yield the clues (in colors), possibilities and guess of each position of a tree."""
        waiting = [([], self.secrets)]
        while waiting:
            clues, possibilities = waiting.pop()
            guess = self.numbers(tree.guess_after(clues))
            yield clues, possibilities, guess
            for response, part in self.split(guess, possibilities).items():
                if part != [guess]:
                    waiting.append(([*clues, (self.colors(guess), response)], part))


def replay(tree):
    """The games of each length, from playing every secret by the tree's guesses, all allowed."""
    model, lengths = Model(tree.rules), Counter()
    allowed = set(model.guesses or ())
    for clues, possibilities, guess in model.positions(tree):
        assert guess in (allowed or possibilities)
        assert obeys(guess, model.hints(clues) or ())
        if guess in possibilities:
            lengths[len(clues) + 1] += 1
    return dict(lengths)


def total(tree):
    """The sum of weight × guesses, from playing every secret by the tree's guesses."""
    model = Model(tree.rules)
    return sum(model.weight(possibilities) for _, possibilities, _ in model.positions(tree))


def _mix(x):
    x = (x ^ x >> 30) * 0xBF58476D1CE4E5B9 % 2**64
    x = (x ^ x >> 27) * 0x94D049BB133111EB % 2**64
    return x ^ x >> 31


def stream(seed, number):
    """The function that draws a numbered game's next number below a bound."""
    step = 0x9E3779B97F4A7C15
    start = _mix(_mix((seed + step) % 2**64) ^ _mix(2**64 - 1 - number))
    draws = (_mix((start + step * n) % 2**64) >> 32 for n in itertools.count(1))

    def below(bound):
        products = (draw * bound for draw in draws)
        return next(p for p in products if p % 2**32 >= 2**32 % bound) >> 32

    return below


def random_moves(codes, seed, number, opening=None, score=None, weights=None):
    """Yield each guess of a numbered game, with the number of possibilities after it."""
    below = stream(seed, number)

    def pick(items):
        if weights:
            items = [item for item in items for _ in range(weights[item])]
        return items[below(len(items))]

    secret = pick(codes)
    guess = opening or pick(codes)
    while guess != secret:
        if score:
            codes = split(guess, codes, score)[score(guess, secret)]
        else:
            row = score_table([guess], [*codes, secret])[0]
            codes = list(itertools.compress(codes, row == row[-1]))
        yield guess, len(codes)
        guess = pick(codes)
    yield secret, 1


def random_game(codes, seed, number, opening=None, score=None, weights=None):
    """The secret of a numbered game, its length, and what remained until only one code did."""
    guesses, left = zip(*random_moves(codes, seed, number, opening, score, weights), strict=True)
    return guesses[-1], len(guesses), [*left[: left.index(1) + 1]] if len(codes) > 1 else []


def bits(sizes):
    """The mean information of a response, given the sizes of the parts."""
    return sum(n * math.log2(sum(sizes) / n) for n in sizes) / sum(sizes)
