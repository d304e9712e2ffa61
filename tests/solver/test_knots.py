"""Deep searches on lists with families of words that differ in one letter.

Such lists reach `deep/knots.hpp` and `deep/sparse.hpp`.
"""

import functools
import math
import random
from concurrent.futures import ThreadPoolExecutor

import pytest
import reference

from mastermind import Optimal, Position, Rules, build_tree


def families(seed, secrets, others, *, hard=False, weighted=False):
    """Rules whose secrets are a few families. The other guesses keep some letters of a secret."""
    rng = random.Random(seed)
    slots, colors = rng.choice([3, 4, 5, 6]), rng.randint(12, 20)

    def changed(word, places):
        return tuple(rng.randrange(colors) if n in places else peg for n, peg in enumerate(word))

    words, stem = set(), [rng.randrange(colors) for _ in range(slots)]
    while len(words) < secrets:
        stem, place = changed(stem, rng.sample(range(slots), 2)), rng.randrange(slots)
        words.update(changed(stem, [place]) for _ in range(rng.randint(5, 12)))
    words = rng.sample(sorted(words), secrets)
    guesses = [
        changed(rng.choice(words), rng.sample(range(slots), rng.randint(2, slots)))
        for _ in range(others)
    ]
    listed = {word: rng.randint(1, 9) for word in words} if weighted else words
    return Rules(
        slots, range(colors), scoring="slots", secrets=listed, guesses=words + guesses, hard=hard
    )


class PlainDecider:
    """Decides limits by trying every guess."""

    def __init__(self, model):
        self.model = model
        self.split = functools.cache(model.split)
        self.suffices = functools.cache(self.suffices)
        self.allowed = functools.cache(self.allowed)

    def allowed(self, hints):
        return [guess for guess in self.model.guesses if reference.obeys(guess, hints)]

    def suffices(self, codes, left, hints):
        if len(codes) <= left or left == 1:
            return len(codes) <= left
        return any(self.meets(guess, codes, left, hints) for guess in self.allowed(hints))

    def meets(self, guess, codes, left, hints):
        parts = sorted(self.split(guess, codes).items(), key=lambda item: -len(item[1]))
        for marks, part in parts:
            later = hints | reference.hints_from(guess, marks) if self.model.rules.hard else hints
            if len(parts) == 1 or not self.suffices(tuple(part), left - 1, later):
                return False
        return True

    def choice(self, codes, left, clues):
        """The guess of `shallowest`."""

        def order(guess):
            cubes = sum(len(part) ** 3 for part in self.split(guess, codes).values())
            return cubes, guess not in codes, guess

        hints = self.model.hints(clues) or frozenset()
        favorite = self.model.best_guess("entropy", codes, clues)
        guesses = [favorite, *sorted(self.allowed(hints), key=order)]
        return next(guess for guess in guesses if self.meets(guess, codes, left, hints))


@pytest.mark.parametrize("hard", [False, True])
@pytest.mark.parametrize("seed", range(9))
def test_shallowest_has_the_plain_guesses(seed, hard):
    rules = families(seed, 24, 30, hard=hard)
    model, tree = reference.Model(rules), build_tree(rules, "shallowest", workers=1)
    plain = PlainDecider(model)
    assert not plain.suffices(tuple(model.secrets), tree.worst - 1, frozenset())
    for clues, codes, guess in model.positions(tree):
        if len(codes) > 2:
            assert guess == plain.choice(tuple(codes), tree.worst - len(clues), clues)


@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize("hard", [False, True])
@pytest.mark.parametrize("seed", range(4))
def test_optimal_under_each_limit(seed, hard, weighted):
    rules = families(seed, 15, 20, hard=hard, weighted=weighted)
    model = reference.Model(rules)
    for limit in range(build_tree(rules, "optimal").worst, 0, -1):
        total, guess = model.optimum(model.secrets, limit)
        if total == math.inf:
            with pytest.raises(ValueError, match="no strategy"):
                build_tree(rules, Optimal(limit))
            break
        tree = build_tree(rules, Optimal(limit))
        assert (tree.total, model.numbers(tree.opening)) == (total, guess)
        assert reference.replay(tree) == tree.distribution


@pytest.mark.parametrize("hard", [False, True])
@pytest.mark.parametrize("seed", range(4))
def test_threads_executors_and_memory_change_nothing(seed, hard):
    """The smaller memory has room for no knot, and the larger for a few."""
    rules = families(seed, 40, 70, hard=hard)
    tree = build_tree(rules, "shallowest", workers=1)
    assert build_tree(rules, "shallowest", workers=4) == tree
    for memory in (20_000, 200_000):
        assert build_tree(rules, "shallowest", workers=2, memory=memory) == tree
    with ThreadPoolExecutor(2) as pool:
        assert build_tree(rules, "shallowest", None, 1, pool) == tree


@pytest.mark.parametrize("hard", [False, True])
def test_one_family_needs_a_guess_for_each_word(hard):
    """Trying the subsets of 40 words would never end."""
    words = [chr(0x4E00 + number) + "ills" for number in range(40)]
    rules = Rules.from_words(words, words, hard=hard)
    assert Position(rules).best("shallowest", time_limit=20).exact
    assert build_tree(rules, "shallowest").worst == 40


@pytest.mark.parametrize("hard", [False, True])
@pytest.mark.parametrize("weights", [[1] * 40, range(40, 0, -1)], ids=["equal", "falling"])
def test_one_family_is_guessed_heaviest_first(weights, hard):
    words = [chr(0x4E00 + number) + "ills" for number in range(40)]
    rules = Rules.from_words(dict(zip(words, weights, strict=True)), words, hard=hard)
    assert Position(rules).best("optimal", time_limit=20).exact
    tree = build_tree(rules, "optimal")
    assert tree.total == sum(turn * weight for turn, weight in enumerate(weights, 1))
    assert "".join(tree.opening) == words[0]
