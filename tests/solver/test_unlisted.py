"""A secret that is missing from the list of secrets."""

from itertools import product

import pytest

from mastermind import ContradictionError, Position, Rules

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
        if all(rules.compare("abc", secret) != response for secret in SECRETS):
            with pytest.raises(ContradictionError) as caught:
                Position(rules, [("abc", response)])
            assert list(map("".join, caught.value.unlisted)) == fits[:20]
            assert (f"and {len(fits) - 20} more" in str(caught.value)) == (len(fits) > 20)
