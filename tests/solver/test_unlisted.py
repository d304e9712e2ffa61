"""A secret that is missing from the list of secrets."""

from itertools import product

import pytest

from mastermind import Rules
from mastermind.solver.contradiction import unlisted_fits
from mastermind.solver.position import packed

SECRETS = ["aab", "abc", "cca"]
EVERY = ["".join(code) for code in product("abcd", repeat=3)]


@pytest.mark.parametrize("scoring", ["pegs", "blacks", "slots"])
@pytest.mark.parametrize(
    ("guesses", "allowed"),
    [("board", EVERY), ("any", EVERY), ("possible", []), (EVERY[::2],) * 2, (SECRETS, [])],
)
def test_unlisted_codes_agree_with_brute_force(scoring, guesses, allowed):
    rules = Rules(3, 4, scoring=scoring, secrets=SECRETS, guesses=guesses)
    for response in rules.responses:
        fits = [c for c in allowed if c not in SECRETS and rules.compare("abc", c) == response]
        total, codes = unlisted_fits(rules, packed(rules._codec, [("abc", response)]))
        assert (total, list(map("".join, codes))) == (len(fits), fits[:20])
