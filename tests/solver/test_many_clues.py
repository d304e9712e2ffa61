"""The work for a long list of clues grows in proportion to its length."""

import time

import pytest

from mastermind import ContradictionError, Position, Rules


@pytest.mark.parametrize("guesses", ["board", "possible"])
def test_a_contradiction_after_very_many_clues(guesses):
    began = time.process_time()
    with pytest.raises(ContradictionError) as caught:
        Position(Rules(guesses=guesses), [("aabb", (4, 0))] * 50_000 + [("aabb", (0, 0))])
    assert caught.value.suspects == {50_000: [(4, 0)]}
    assert time.process_time() - began < 30  # under a second; minutes if it grew with the square
