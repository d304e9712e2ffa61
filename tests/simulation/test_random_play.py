"""Each way of playing at random gives the games of the plain model, under rules of every kind."""

import itertools

import pytest
import reference
from hypothesis import given, settings
from hypothesis import strategies as st
from strategies import any_rules

from mastermind import Position, Rules, SelfGame, simulate

SCORINGS = list(reference.SCORES)


def turns_of(rules, games, opening):
    """The length of each timed game, and what remained after each of its turns."""
    game = SelfGame.from_rules(rules)
    game.guess = opening
    frame = game.play(games, seed=7, workers=1)
    ends = frame.loc[:, frame.columns.get_level_values(1) == "End Possibilities"].to_numpy()
    return [(n, list(row[row > 0])) for n, row in zip(frame["Guesses"], ends, strict=True)]


def by_positions(rules, number, opening=None):
    """`reference.random_game` for a board too large to list. Large sets are drawn by rejection."""
    below, position, remaining = reference.stream(7, number), Position(rules), []

    def pick():
        while position.remaining > 2**22:
            code = rules.code_at(below(rules.size))
            if all(rules.compare(guess, code) == response for guess, response in position.clues):
                return code
        return position.possibility(below(position.remaining))

    secret = pick()
    guess = opening or pick()
    for length in itertools.count(1):
        if position.remaining > 1:
            position = position.after(guess, rules.compare(guess, secret))
            remaining.append(position.remaining)
        if guess == secret:
            return length, remaining
        guess = pick()


@given(any_rules(most_codes=300), st.data())
@settings(max_examples=60)
def test_small_rules_of_every_kind(rules, data):
    model = reference.Model(rules)
    opening = data.draw(st.sampled_from(model.guesses or model.secrets))

    def plain(opening):
        options = opening, model.score, model.weights
        return [reference.random_game(model.secrets, 7, n, *options) for n in range(6)]

    for first in (None, opening):
        run = simulate(rules, games=6, opening=first and model.colors(first), seed=7)
        assert list(run.to_frame().guesses) == [length for _, length, _ in plain(first)]
    if rules.size > 1:  # else `play` opens with the secret
        assert turns_of(rules, 6, model.colors(opening)) == [game[1:] for game in plain(opening)]


@pytest.mark.parametrize("board", [(1, 9, True), (4, 10, False), (5, 5, True)], ids=str)
@pytest.mark.parametrize("guesses", ["board", "possible"])
def test_many_games_on_a_list_of_secrets(board, guesses):
    rules = Rules(*board, secrets=Position(Rules(*board)).possibilities()[1::3], guesses=guesses)
    lengths, secrets = simulate(rules, games=1000, seed=7).to_frame().guesses, Position(rules)
    codes = [tuple(map(rules.colors.index, code)) for code in secrets.possibilities()]
    assert list(lengths[:20]) == [reference.random_game(codes, 7, n)[1] for n in range(20)]


@pytest.mark.usefixtures("kernel")
@pytest.mark.parametrize("scoring", SCORINGS)
@pytest.mark.parametrize(
    "board",
    [
        *[(5, 6, True), (5, 8, True), (5, 10, True), (3, 40, True), (2, 100, False)],
        *[(5, 9, False), (8, 8, False)],
        *[(7, 7, True), (7, 10, False)],  # prefixes share their endings
    ],
    ids=str,
)
def test_prefixes_and_endings(board, scoring):
    rules = Rules(*board, scoring=scoring)
    lengths = simulate(rules, games=40, seed=7, workers=1).to_frame().guesses
    assert lengths[39] == by_positions(rules, 39)[0]
    opening = rules.code_at(rules.size // 3)
    assert turns_of(rules, 3, opening)[2] == by_positions(rules, 2, opening)


@pytest.mark.parametrize(
    "rules",
    [Rules(8, 10), Rules(20, 2), Rules(8, 12, False), Rules(7, 10, scoring="blacks")],
    ids=repr,
)
def test_huge_boards(rules):
    opening = rules.code_at(rules.size // 7)
    assert turns_of(rules, 2, opening) == [by_positions(rules, n, opening) for n in range(2)]


@pytest.mark.parametrize(
    ("board", "games", "total"),
    [((5, 8), 30_000, 175_726), ((6, 10), 500, 3530), ((9, 9), 40, 338), ((3, 100), 100, 4774)],
    ids=str,
)
def test_a_seed_gives_the_games_of_version_1_0(board, games, total):
    assert simulate(Rules(*board), games=games, seed=1, workers=1).total == total


def test_masks_that_were_forgotten_are_made_again():
    rules = Rules(8, 9)
    lengths = simulate(rules, games=150, seed=7, workers=1).to_frame().guesses
    assert lengths[149] == by_positions(rules, 149)[0]
    assert list(lengths) == list(simulate(rules, games=150, seed=7, workers=8).to_frame().guesses)
