"""The work for a long list of clues grows in proportion to its length."""

import pytest

from mastermind import ContradictionError, Position, Rules
from mastermind.rules.codec import Codec


@pytest.mark.parametrize("guesses", ["board", "possible"])
def test_each_clue_is_handled_a_few_times(guesses, monkeypatch):
    calls = []
    for name in ("response_index", "response_at"):
        method = getattr(Codec, name)
        monkeypatch.setattr(Codec, name, lambda *given, f=method: calls.append(1) or f(*given))
    with pytest.raises(ContradictionError) as caught:
        Position(Rules(guesses=guesses), [("aabb", (4, 0))] * 1000 + [("aabb", (0, 0))])
    assert caught.value.suspects == {1000: [(4, 0)]}
    assert 1000 < len(calls) < 10_000
