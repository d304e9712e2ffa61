import copy
import pickle

import pytest
import reference
from hypothesis import given
from hypothesis import strategies as st
from strategies import any_position, any_rules

from mastermind import ALGORITHMS, ContradictionError, Game, Position, Rules


@given(any_position(), st.data())
def test_a_position_is_that_of_the_plain_model(drawn, data):
    position, model, possibilities = drawn
    listed = [model.colors(code) for code in possibilities]
    assert (position.remaining, position.possibilities()) == (len(listed), listed)
    assert position.possibilities(2) == listed[:2]
    assert [position.possibility(k) for k in range(-len(listed), len(listed))] == 2 * listed
    guess = data.draw(st.sampled_from(model.guesses or possibilities))
    parts = model.split(guess, possibilities)
    assert position.part_sizes(model.colors(guess)) == {r: len(part) for r, part in parts.items()}
    for algorithm in ("first", *reference.COSTS):
        best = model.colors(model.best_guess(algorithm, possibilities, position.clues))
        assert position.best(algorithm) == (best, True)


@given(any_rules().filter(lambda rules: rules.guesses != "possible" and not rules.hard), st.data())
def test_the_suspects_are_the_rows_without_which_a_code_fits(rules, data):
    model = reference.Model(rules)
    clue = st.tuples(st.sampled_from(model.guesses), st.sampled_from(rules.responses))
    clues = data.draw(st.lists(clue, min_size=2, max_size=4))

    def fitting(rows):
        return [s for s in model.secrets if all(model.score(g, s) == r for g, r in rows)]

    typed = [(model.colors(guess), response) for guess, response in clues]
    if fitting(clues):
        assert Position(rules, typed).remaining == len(fitting(clues))
        return
    with pytest.raises(ContradictionError) as raised:
        Position(rules, typed)
    assert raised.value.suspects == {
        row: sorted(model.split(guess, others))
        for row, (guess, _) in enumerate(clues)
        if (others := fitting(clues[:row] + clues[row + 1 :]))
    }


@pytest.mark.parametrize("scoring", reference.SCORES)
@pytest.mark.parametrize("board", [(8, 8, True), (7, 13, False)])
def test_a_board_too_large_to_list(scoring, board):
    rules = Rules(*board, scoring=scoring)
    secret, position = rules.code_at(rules.size // 3), Position(rules)
    for index in (1234567, 7654321, 3141592, 2718281):
        guess = rules.code_at(index)
        response = rules.compare(guess, secret)
        expected, position = position.part_sizes(guess)[response], position.after(guess, response)
        assert position.remaining == expected
        for code in (position.possibility(0), position.possibility(-1)):
            assert all(reference.SCORES[scoring](g, code) == r for g, r in position.clues)
    assert position.after(secret, rules.responses[-1]).possibilities() == [secret]


def test_a_position_never_changes():
    start = Position(Rules())
    position = start.after("aabb", (1, 0))
    position.clues[0][0][0] = "f"
    position.possibilities().clear()
    assert (start.remaining, position.remaining) == (1296, 256)
    assert position.clues == ((list("aabb"), (1, 0)),)
    for name in ("rules", "clues", "remaining", "other"):
        with pytest.raises(AttributeError):
            setattr(position, name, None)


def test_copies_are_equal():
    position = Position(Rules(), [("aabb", (1, 0)), ("acdd", (0, 1))])
    twins = [pickle.loads(pickle.dumps(position)), copy.deepcopy(position), eval(repr(position))]
    assert {position, *twins} == {position}
    assert [twin.remaining for twin in twins] == [44] * 3
    assert position != Position(Rules())


def test_solved_means_that_the_secret_was_played():
    position = Position(Rules(2, 2), [("ab", (0, 2))])
    assert (position.remaining, position.solved) == (1, False)
    assert position.after("ba", (2, 0)).solved


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_a_game_stands_on_its_position(algorithm):
    game = Game(seed=5)
    before, guess = game.position, game.new_guess((1, 1), algorithm, False)
    assert before.remaining == 1296
    assert game.position == before.after("aabb", (1, 1))
    assert game.position.best(algorithm, seed=5).guess == guess


def test_rows_after_a_contradiction_on_a_large_board():
    clues = [("aabbccdd", (0, 0)), ("aabbccdd", (1, 0)), ("eeffgghh", (2, 2))]
    with pytest.raises(ContradictionError) as raised:
        Position(Rules(8, 8), clues)
    assert list(raised.value.suspects) == [0, 1]


@pytest.mark.parametrize(
    ("call", "error"),
    [
        (lambda: Position((4, 6)), TypeError),
        (lambda: Position(Rules(), ["aabb"]), ValueError),
        (lambda: Position(Rules()).possibility(1296), IndexError),
        (lambda: Position(Rules()).possibilities(-1), ValueError),
        (lambda: Position(Rules(9, 9)).possibilities(), ValueError),
        (lambda: Position(Rules()).after("aabb", (3, 1)), ContradictionError),
    ],
)
def test_bad_arguments(call, error):
    with pytest.raises(error):
        call()
