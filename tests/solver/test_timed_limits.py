"""A deep search with both a time limit and `max_guesses`."""

import time

import pytest

from mastermind import Game, Lookahead, Optimal, Position, Rules, build_tree


@pytest.mark.parametrize("kind", [Optimal, Lookahead])
def test_no_guess_is_returned_unless_it_keeps_the_limit(kind):
    with pytest.raises(TimeoutError, match="raise time_limit or max_guesses"):
        Position(Rules(5, 7)).best(kind(max_guesses=6), time_limit=0)


@pytest.mark.parametrize("kind", [Optimal, Lookahead])
def test_a_timeout_leaves_a_game_as_it_was(kind):
    game = Game(5, 7)
    before = game.guess, game.remaining
    with pytest.raises(TimeoutError):
        game.new_guess((0, 1), kind(max_guesses=6), False, time_limit=0)
    assert (game.guess, game.remaining, list(game.history)) == (*before, [])


@pytest.mark.parametrize("kind", [Optimal, Lookahead])
def test_a_timed_game_that_starts_keeps_its_limit(kind):
    """Each move gets the least time, in steps of two, in which it finds a guess."""
    algorithm, rules = kind(max_guesses=5), Rules()
    positions = [Position(rules)]
    for position in positions:
        seconds, started = 1e-4, time.monotonic()
        while True:
            try:
                guess = position.best(algorithm, time_limit=seconds).guess
                break
            except TimeoutError:
                assert time.monotonic() < started + 60
                seconds *= 2
        assert len(position.clues) < 5
        responses = position.part_sizes(guess).keys() - {rules.responses[-1]}
        positions += [position.after(guess, response) for response in responses]


def test_a_limit_is_kept_long_before_the_least_total_is_known():
    rules = Rules(5, 7)
    guess, exact = Position(rules).best(Optimal(max_guesses=7), time_limit=2)
    assert not exact
    assert build_tree(rules, "entropy", opening=guess).worst <= 7


@pytest.mark.parametrize("kind", [Optimal, Lookahead])
def test_enough_time_changes_nothing(kind):
    start = Position(Rules())
    for limit in 5, "least":
        assert start.best(kind(max_guesses=limit), time_limit=600) == start.best(
            kind(max_guesses=limit)
        )
    with pytest.raises(ValueError, match="no strategy"):
        start.best(kind(max_guesses=4), time_limit=600)


@pytest.mark.parametrize("algorithm", ["shallowest", Optimal("least"), Optimal(10**6), "optimal"])
def test_without_a_limit_to_break_there_is_always_a_guess(algorithm):
    assert not Position(Rules(5, 7)).best(algorithm, time_limit=0).exact
