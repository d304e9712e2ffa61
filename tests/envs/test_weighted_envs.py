"""The environments with weights and in hard mode."""

import gymnasium
import numpy as np
import pytest

ID, DISCRETE = "mastermind.envs:Mastermind-v0", "mastermind.envs:MastermindDiscrete-v0"
HARD = {"slots": 3, "colors": 4, "scoring": "slots", "hard": True}


def test_secrets_are_drawn_by_weight_in_both_forms():
    config, wins = {"words": {"a": 1, "b": 8, "c": 1}, "hard": True, "rows": 1}, []
    for mode in "vector_entry_point", "sync":
        envs = gymnasium.make_vec(DISCRETE, 5, mode, **config)
        envs.reset(seed=1)
        rewards = [envs.step(np.ones(5, int))[1] for _ in range(400)]
        wins.append(np.array(rewards[::2]) == 0)
    assert np.array_equal(*wins)
    assert wins[0].mean() == pytest.approx(0.8, abs=0.04)


def test_a_guess_that_ignores_a_hint_gets_no_response():
    env = gymnasium.make(ID, words=["cat"], guesses=["cot", "dog"], hard=True, render_mode="ansi")
    env.reset(seed=1)
    for word in "cot", "dog", "cot":
        env.step(["acdgot".index(letter) for letter in word])
    assert env.render() == "cot 202\ndog forbidden\ncot 202\n"


def test_a_masked_action_is_allowed_in_hard_mode():
    env = gymnasium.make(DISCRETE, **HARD)
    for seed in range(20):
        env.reset(seed=seed)
        for turn in range(10):
            action = np.flatnonzero(env.unwrapped.action_masks())[-1]
            board, reward, *_ = env.step(action)
            assert board[turn].min() >= 0
            if not reward:
                break
        assert not reward


def test_hard_mode_does_not_let_an_impossible_guess_through():
    config = {"words": ["cat", "dog", "dig"], "guesses": "possible", "hard": True}
    env = gymnasium.make(DISCRETE, render_mode="ansi", **config)
    for seed in range(10):
        env.reset(seed=seed)
        if not env.step(0)[2]:
            env.step(0)
            assert env.render() == "cat 000\ncat forbidden\n"
