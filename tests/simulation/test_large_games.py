"""Games, simulations and refusals on boards too large to count."""

import copy
import threading
from concurrent.futures import ThreadPoolExecutor

import gymnasium as gym
import numpy as np
import pandas as pd
import pytest
import reference

from mastermind import (
    ALGORITHMS,
    Game,
    Policy,
    Position,
    Rules,
    SelfGame,
    build_tree,
    compare_algorithms,
    make_puzzle,
    review,
    simulate,
)
from mastermind.support.progress import reporting_to

RULES = Rules(10, 12)
POSITION = Position(RULES, [("aabbccddee", (1, 2))])
SAMPLING = ["random", *reference.COSTS]
ENV = "mastermind.envs:Mastermind-v0"
VARIANTS = [
    Rules(11, 14, False),
    Rules(10, 10, False, guesses="any"),
    Rules(10, 10, guesses="possible"),
    Rules(10, 9, scoring="blacks"),
    Rules(9, 16, False, scoring="blacks"),
    Rules(8, 15, scoring="slots"),
    Rules(8, 20, False, scoring="slots", hard=True),
]


def play(game, secret, algorithm):
    while game.guess != secret:
        game.new_guess(game.rules.compare(game.guess, secret), algorithm, False)
    return game.history


@pytest.mark.parametrize("algorithm", ["random", "entropy"])
@pytest.mark.parametrize("rules", VARIANTS, ids=str)
def test_a_game_is_won_under_every_kind_of_rules(rules, algorithm):
    (secret,) = Position(rules).sample(1, seed=2)
    history = play(Game.from_rules(rules, seed=1), secret, algorithm)
    assert 1 < len(history) < 30
    assert all(rules.check_code(guess) for guess, _response in history)


@pytest.mark.parametrize("board", [(20, 255), (20, 6)], ids=str)
def test_the_largest_boards_are_played_to_the_end(board):
    (secret,) = Position(Rules(*board)).sample(1, seed=1)
    assert 8 < len(play(Game(*board, seed=1), secret, "random")) < 100


def test_a_game_goes_back_and_lists_its_last_possibilities():
    game = Game(10, 12, seed=1)
    guess = game.new_guess((1, 2))
    assert not game.exact and not game.position.counted
    game.back()
    assert (game.remaining, copy.deepcopy(game).new_guess((1, 2))) == (12**10, guess)
    play(game, secret := list("abcdefghij"), "random")
    assert secret in game.possibilities
    game.new_guess((10, 0))
    assert (game.possibilities, game.guess) == ([secret], secret)


@pytest.mark.parametrize("algorithm", ["random", "minmax"])
def test_the_log_is_true_to_the_games(algorithm, tmp_path):
    run = simulate(RULES, algorithm, 2, seed=1)
    log = run.moves()
    assert len(log) == run.total
    assert log.groupby("game").secret.first().tolist() == run.to_frame().secret.tolist()
    assert run.to_frame().secret.equals(simulate(RULES, games=2, seed=1).to_frame().secret)
    position = Position(RULES)
    for row in log[log.game == 1].itertuples():
        assert reference.score(row.guess, row.secret) == (row.blacks, row.whites)
        position = position.after(row.guess, (row.blacks, row.whites))
        assert (row.remaining, row.counted) == (position.remaining, position.counted)
    assert position.solved and not log.counted.all()
    means, counted = run.by_turn().possibilities, run.by_turn().counted
    assert counted.tolist() == [True, *log.groupby("turn").counted.all()][:-1]
    assert means[:2].tolist() == pytest.approx([12**10, log[log.turn == 1].remaining.mean()])
    run.save(tmp_path / "log.parquet", moves=True)
    assert pd.read_parquet(tmp_path / "log.parquet").remaining.equals(log.remaining)


def test_a_seed_gives_the_same_games_however_they_are_split():
    with ThreadPoolExecutor(2) as pool:
        split = simulate(RULES, games=40, seed=1, executor=pool).to_frame()
    assert split.equals(simulate(RULES, games=40, seed=1).to_frame())
    assert 9.5 < split.guesses.mean() < 11 and split.secret.is_unique


@pytest.mark.parametrize(("algorithm", "games"), [("random", 40), ("entropy", 3)])
def test_threads_share_the_games_and_change_nothing(algorithm, games):
    threads = []
    with reporting_to(lambda _done, _total: threads.append(threading.active_count())):
        shared = simulate(RULES, algorithm, games, seed=1, workers=3).to_frame()
    assert max(threads) > threading.active_count()
    assert shared.equals(simulate(RULES, algorithm, games, seed=1, workers=1).to_frame())


def test_a_policy_stays_on_the_calling_thread():
    threads = set()

    def guess(position, _rng):
        threads.add(threading.current_thread())
        return position.sample(1, seed=1)[0]

    simulate(RULES, Policy(guess), 3, seed=1, rows=2, workers=3)
    assert threads == {threading.current_thread()}


def test_a_stopped_run_keeps_its_games_and_ends_its_threads():
    def interrupt(done, _total):
        if done:
            raise KeyboardInterrupt

    before = threading.active_count()
    with pytest.raises(KeyboardInterrupt) as raised, reporting_to(interrupt):
        simulate(RULES, games=10**6, seed=1, workers=2)
    kept = raised.value.partial
    assert kept.to_frame().equals(simulate(RULES, games=kept.games, seed=1).to_frame())
    assert kept.games and threading.active_count() == before


def test_the_default_number_of_games_follows_the_board():
    assert compare_algorithms([Rules(), RULES], "random").games.tolist() == [100_000, 100]


@pytest.mark.parametrize(
    "rules", [*VARIANTS, Rules(12, 14), Rules(6, 40), Rules(6, 40, scoring="blacks")], ids=str
)
def test_the_default_rows_are_enough_and_not_far_too_many(rules):
    rows = len(gym.make(ENV, rules=rules).reset(seed=1)[0])
    run = simulate(rules, games=20, seed=1, rows=rows)
    assert not run.lost and rows < 3 * run.mean


def test_a_policy_plays_given_secrets_within_its_rows():
    policy = Policy(lambda position, rng: position.sample(1, rng.getrandbits(64))[0])
    secrets = ["llllllllll", "abcdefghia", "aaaaaaaaaa"]
    run = simulate(RULES, policy, opening="a" * 10, seed=1, rows=2, secrets=secrets)
    assert (run.lost, run.distribution, len(run.moves())) == (2, {1: 1}, 5)
    assert run.to_frame().secret.tolist() == secrets


def test_a_subclass_of_selfgame_plays_the_same_games():
    class Own(SelfGame):
        def save(self):
            super().save()

    frame = SelfGame(10, 12).play(2, seed=1)
    assert frame["Turn 0", "Start Possibilities"].tolist() == [12**10] * 2
    log = SelfGame(10, 12).play(2, seed=1, moves=True)
    assert log.groupby("game").size().tolist() == frame["Guesses"].tolist()
    counted = frame.loc["Game 1"].xs("Counted", level=1).tolist()
    rows = log[log.game == 1].head(frame.loc["Game 1"].xs("Time", level=1).count())
    assert counted[: len(rows)] == rows.counted.tolist() and not counted[0] and any(counted)
    assert Own(10, 12).play(2, seed=1, moves=True).equals(log)


def test_gymnasium_scores_counts_and_masks():
    rules = Rules(8, 20, False, scoring="slots", guesses="possible")
    env = gym.make(ENV, rules=rules, rows=20, remaining=True)
    assert env.reset(seed=1)[1] == {"remaining": rules.size, "counted": True}
    assert env.step([0] * 8)[0][0].tolist() == [0] * 8 + [-1] * 8  # a repeated color is forbidden
    position, is_over = Position(rules), False
    while not is_over:
        (guess,) = position.sample(1, seed=1)
        action = list(map(rules.colors.index, guess))
        assert env.unwrapped.action_masks().reshape(8, 20)[range(8), action].all()
        board, reward, is_over, _, info = env.step(action)
        position = position.after(guess, board[len(position.clues) + 1, 8:].tolist())
        assert info == {"remaining": position.remaining, "counted": position.counted}
    assert position.solved and reward == 0


def test_the_vector_environment_plays_the_same_games():
    modes = "vector_entry_point", "sync"
    envs = [gym.make_vec(ENV, 3, mode, slots=20, colors=30, rows=2) for mode in modes]
    for env in envs:
        env.reset(seed=1)
    for actions in np.random.default_rng(1).integers(30, size=(7, 3, 20)):
        ours, theirs = (env.step(actions)[:3] for env in envs)
        assert all(map(np.array_equal, ours, theirs))


class Scorer(Game):
    def minmax_get_score(self, guess):
        return 0


REFUSED = {
    "tree": lambda: build_tree(RULES),
    "to_array": RULES.to_array,
    "openings": RULES.openings,
    "mask": POSITION.mask,
    "rank": POSITION.rank,
    "grade": lambda: POSITION.grade("a" * 10),
    "review": lambda: review(RULES, []),
    "puzzle": lambda: make_puzzle(RULES),
    "games=all": lambda: simulate(RULES, games="all"),
    "combinations": lambda: Game(10, 12).combinations,
    "the combinations": lambda: Scorer(10, 12).choose(),
    "possibilities": lambda: setattr(Game(10, 12), "possibilities", ["a" * 10]),
    "^mask": lambda: gym.make(ENV, rules=RULES, mask=True),
}


@pytest.mark.parametrize("name", REFUSED)
def test_what_needs_every_code_is_refused_with_what_works(name):
    with pytest.raises(ValueError, match=f"{name} needs a board of up to 1,000,000,000 .* entropy"):
        REFUSED[name]()


@pytest.mark.parametrize("name", [name for name in ALGORITHMS if name not in SAMPLING])
def test_the_other_algorithms_are_refused(name):
    with pytest.raises(ValueError, match=f"{name} needs a board"):
        simulate(RULES, name)
    with pytest.raises(ValueError, match=f"{name} needs a board|not been counted"):
        POSITION.best(name)


def test_estimated_possibilities_are_not_listed():
    for job in POSITION.possibilities, lambda: POSITION.possibility(0):
        with pytest.raises(ValueError, match=r"not been counted.*Position\.sample"):
            job()


def test_a_list_of_secrets_needs_limited_guesses():
    with pytest.raises(ValueError, match="needs a list of guesses too, or only possible guesses"):
        Rules(10, 12, secrets=["a" * 10])
    assert Position(Rules(10, 12, secrets=["a" * 10], guesses="possible")).mask().tolist() == [True]
