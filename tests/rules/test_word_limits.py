"""`Rules.from_words` stops reading a list that has no end."""

from itertools import count, cycle

import pytest

from mastermind import Rules


def test_endless_new_words_are_refused():
    with pytest.raises(ValueError, match="secrets holds at most 1,000,000"):
        Rules.from_words(f"{number:08}" for number in count())


def test_endless_repeats_are_refused(monkeypatch):
    monkeypatch.setattr("mastermind.rules.rules._MAX_ENTRIES", 100)
    with pytest.raises(ValueError, match="guesses holds at most"):
        Rules.from_words(["cat"], cycle(["act"]))


def test_duplicates_do_not_count_towards_the_limit(monkeypatch):
    monkeypatch.setattr("mastermind.rules.rules.MAX_LIST_CODES", 2)
    assert Rules.from_words(["cat", "act", " cat\n"] * 5).size == 2
