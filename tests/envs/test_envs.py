import copy
import json
import pickle
from functools import partial

import numpy as np
import pytest
import reference
from hypothesis import given, settings
from hypothesis import strategies as st
from strategies import any_rules

from mastermind import Rules

gym = pytest.importorskip("gymnasium")
from gymnasium.utils.env_checker import check_env, data_equivalence  # noqa: E402

ID = "mastermind.envs:Mastermind-v0"
DISCRETE = "mastermind.envs:MastermindDiscrete-v0"
RULES = [
    Rules(2, 3),
    Rules(1, 1),
    Rules(3, 4, False, scoring="blacks"),
    Rules(3, 3, scoring="slots", guesses="possible"),
    Rules.from_words({"ab": 1, "ba": 5, "cc": 2}, ["ac"], hard=True),
    Rules.from_words(["ab", "ba", "cc"], ["ac"]),
]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("rules", [*RULES, Rules(), Rules(1, 255), Rules(8, 10, scoring="slots")])
@pytest.mark.parametrize("rows", [1, 10])
def test_check_env(rules, rows):
    small = rules.size < 10**4
    check_env(gym.make(ID, rules=rules, rows=rows, remaining=small, mask=small).unwrapped)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("rules", RULES)
def test_check_env_with_a_discrete_action(rules):
    check_env(gym.make(DISCRETE, rules=rules).unwrapped)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("name", "space", "mask_size"),
    [(ID, gym.spaces.MultiDiscrete([6] * 4), 24), (DISCRETE, gym.spaces.Discrete(1296), 1296)],
)
def test_what_stable_baselines_relies_on(name, space, mask_size):
    """It passes only this render mode, and MaskablePPO finds the masks through the wrappers."""
    env = gym.make(name, render_mode="rgb_array")
    assert env.action_space == space and isinstance(env.observation_space, gym.spaces.Box)
    env.reset(seed=1)
    mask = env.get_wrapper_attr("action_masks")()
    assert (mask.shape, mask.dtype, mask.all()) == ((mask_size,), bool, True)
    assert env.step(np.zeros((1, *space.shape), np.int64)[0])[0] in env.observation_space
    assert 0 < env.get_wrapper_attr("action_masks")().sum() <= mask_size
    assert (env.render().shape, env.render().dtype) == ((240, 144, 3), np.uint8)


def test_the_picture_tells_the_numbers_of_the_board_apart():
    env = gym.make(ID, secrets=["abdc"], rows=3, render_mode="rgb_array")
    env.reset()
    env.step([0, 1, 2, 3])
    board = env.step([0, 1, 3, 2])[0]
    centers = env.render()[12::24, 12::24]
    for columns in slice(4), slice(4, None):
        shades = map(bytes, centers[:, columns].reshape(-1, 3))
        pairs = set(zip(board[:, columns].flat, shades, strict=True))
        assert len(pairs) == len(dict(pairs)) == len({shade for _, shade in pairs})


@given(any_rules(), st.integers(0, 99), st.data())
@settings(max_examples=150)
def test_both_kinds_of_action_and_their_masks_follow_the_model(rules, seed, data):
    numbered, by_slot = (gym.make(name, rules=rules, rows=3).unwrapped for name in (DISCRETE, ID))
    model = reference.Model(rules)
    guesses, left = sorted(model.guesses or model.secrets), model.secrets
    assert list(map(tuple, numbered.guesses.tolist())) == guesses
    assert numbered.action_space.n == len(guesses)
    numbered.reset(seed=seed)
    by_slot.reset(seed=seed)
    over, clues = False, []
    while not over:
        action = data.draw(st.integers(0, len(guesses) - 1))
        result = board, _, over, _, _ = numbered.step(action)
        assert data_equivalence(result, by_slot.step(guesses[action]), exact=True)
        response = tuple(board[board[:, 0] >= 0][-1, rules.slots :].tolist())
        if guesses[action] in model.allowed(left, clues):
            clues.append((model.colors(guesses[action]), response))
            left = model.split(guesses[action], left)[response]
        assert numbered.action_masks().tolist() == [guess in left for guess in guesses]
        assert by_slot.action_masks().tolist() == [
            any(code[slot] == color for code in left)
            for slot in range(rules.slots)
            for color in range(len(rules.colors))
        ]


@pytest.mark.parametrize(
    ("config", "rules"),
    [
        ({"slots": 3, "colors": 4}, Rules(3, 4)),
        (
            {"slots": 2, "colors": ["x", "y", "z"], "repeats": False, "guesses": "any"},
            Rules(2, "xyz", False, guesses="any"),
        ),
        (
            {"slots": 2, "scoring": "blacks", "secrets": ["ab", "cd"], "guesses": [["e", "f"]]},
            Rules(2, scoring="blacks", secrets=["ab", "cd"], guesses=["ef"]),
        ),
        ({"words": ["ab", "ba", "cc"], "guesses": ["ac"]}, RULES[-1]),
    ],
)
@pytest.mark.parametrize("name", [ID, DISCRETE])
def test_rules_from_a_json_config(name, config, rules):
    stored = gym.make(name, **json.loads(json.dumps(config))).spec.to_json()
    spec = gym.envs.registration.EnvSpec.from_json(stored)
    for make in gym.make, partial(gym.make_vec, num_envs=2):
        envs = make(spec), make(name, rules=rules)
        assert envs[0].action_space == envs[1].action_space
        envs[0].action_space.seed(1)
        for seed in range(20):
            action = envs[0].action_space.sample()
            assert data_equivalence(*((env.reset(seed=seed), env.step(action)) for env in envs))


@given(any_rules(), st.integers(1, 5), st.integers(0, 99), st.data())
@settings(max_examples=150)
def test_a_game_follows_the_model(rules, rows, seed, data):
    env, model = (
        gym.make(ID, rules=rules, rows=rows, remaining=True, mask=True),
        reference.Model(rules),
    )
    urn = [code for code, weight in model.weights.items() for _ in range(weight)]
    secret, clues = urn[np.random.default_rng(seed).integers(len(urn))], []
    (board, info), left, over = env.reset(seed=seed), model.secrets, False
    expected = np.full_like(board, -1)
    actions = st.tuples(*[st.integers(0, len(rules.colors) - 1)] * rules.slots)
    for turn in range(rows):
        guess = data.draw(actions | st.sampled_from(left))
        board, reward, over, truncated, info = env.step(guess)
        expected[turn, : rules.slots] = guess
        if guess in model.allowed(left, clues):
            expected[turn, rules.slots :] = response = model.score(guess, secret)
            clues.append((model.colors(guess), response))
            left = model.split(guess, left)[response]
        assert board in env.observation_space
        assert board.tolist() == expected.tolist()
        assert (reward, over) == (-(guess != secret), guess == secret or turn == rows - 1)
        assert (truncated, info["remaining"]) == (False, len(left))
        assert list(info["mask"]) == [code in left for code in model.secrets]
        if over:
            break
    with pytest.raises(gym.error.ResetNeeded):
        env.step(guess)


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize("mode", gym.vector.AutoresetMode)
@pytest.mark.parametrize(
    ("name", "options"),
    [
        (ID, {"rows": 2, "render_mode": "ansi", "max_episode_steps": 2}),
        (ID, {"rows": 2, "remaining": True, "mask": True, "render_mode": "ansi"}),
        (DISCRETE, {"rows": 2, "render_mode": "rgb_array", "max_episode_steps": -1}),
        (DISCRETE, {"remaining": True, "render_mode": "ansi", "max_episode_steps": 2}),
    ],
)
def test_the_vector_form_is_the_sync_form(rules, mode, name, options):
    ours = gym.make_vec(name, 3, autoreset_mode=mode, rules=rules, **options)
    sync = gym.make_vec(name, 3, "sync", {"autoreset_mode": mode}, rules=rules, **options)
    assert not isinstance(ours, gym.vector.SyncVectorEnv)
    assert (ours.observation_space, ours.action_space) == (
        sync.observation_space,
        sync.action_space,
    )

    def both(call):
        result = call(ours)
        assert data_equivalence(result, call(sync), exact=True)
        return result

    ours.action_space.seed(1)
    for seed, steps in (5, 200), (None, 5), ([1, None, 1], 5):
        both(lambda envs, seed=seed: envs.reset(seed=seed))
        for _ in range(steps):
            actions = ours.action_space.sample()
            ended = np.logical_or(*both(lambda envs, actions=actions: envs.step(actions))[2:4])
            if mode == gym.vector.AutoresetMode.DISABLED and ended.any():
                both(lambda envs, ended=ended: envs.reset(options={"reset_mask": ended}))
        both(lambda envs: envs.render())
        assert np.array_equal(ours.action_masks(), sync.call("action_masks"))


@pytest.mark.parametrize(
    ("action", "cause"),
    [
        ([0, 1, 2], "shape"),
        ([[0, 1, 2, 3]], "shape"),
        ([0.5] * 4, "whole numbers"),
        ("aabb", "whole numbers"),
        ([0, 0, 0, 6], "from 0 to 5"),
        ([0, 0, 0, 256], "from 0 to 5"),
        ([0, 0, 0, -1], "from 0 to 5"),
    ],
)
def test_a_bad_action_changes_nothing(action, cause):
    env, envs = gym.make(ID).unwrapped, gym.make_vec(ID, 2)
    for each, wrap in (env, lambda one: one), (envs, lambda one: [one, one]):
        each.reset(seed=1)
        with pytest.raises(ValueError, match=cause):
            each.step(wrap(action))
        assert (each.step(wrap([0, 0, 0, 0]))[0][..., 1:, :] == -1).all()


@pytest.mark.parametrize(
    ("action", "cause"),
    [(-1, "from 0 to 1295"), (1296, "from 0 to 1295"), (1.0, "whole"), ([0, 0, 1, 1], "shape")],
)
def test_a_bad_discrete_action_changes_nothing(action, cause):
    env = gym.make(DISCRETE).unwrapped
    env.reset(seed=1)
    with pytest.raises(ValueError, match=cause):
        env.step(action)
    assert (env.step(0)[0][1:] == -1).all()


def test_a_board_too_large_for_a_discrete_action():
    with pytest.raises(ValueError, match="100,000,000 guesses are too many"):
        gym.make(DISCRETE, slots=8, colors=10)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"rules": (4, 6)}, "must be Rules"),
        ({"rules": Rules(), "slots": 3}, "together with 'slots'"),
        ({"words": ["ab"], "colors": 3}, "'colors'"),
        ({"slot": 3}, "'slot'"),
        ({"max_episode_steps": 0}, "max_episode_steps must be"),
        ({"rows": 0}, "rows must be"),
        ({"num_envs": 0}, "num_envs must be"),
        ({"render_mode": "human"}, "render_mode"),
        ({"autoreset_mode": "soon"}, "AutoresetMode"),
    ],
)
def test_bad_arguments(options, cause):
    with pytest.raises((TypeError, ValueError), match=cause):
        gym.make_vec(ID, **options)


def test_the_vector_form_says_when_it_needs_a_reset():
    envs = gym.make_vec(ID, 2, rows=1, autoreset_mode="Disabled")
    actions = np.zeros((2, 4), int)
    with pytest.raises(gym.error.ResetNeeded):
        envs.step(actions)
    with pytest.raises(ValueError, match="one for each of the 2 games"):
        envs.reset(seed=[1])
    with pytest.raises(ValueError, match="2 booleans"):
        envs.reset(options={"reset_mask": np.array([1, 0])})
    envs.reset()
    envs.step(actions)
    envs.reset(options={"reset_mask": np.array([True, False])})
    with pytest.raises(gym.error.ResetNeeded, match="game 1"):
        envs.step(actions)


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_goes_on_from_the_same_place(clone):
    env = gym.make(ID, rules=Rules(4, 6, False), remaining=True)
    env.reset(seed=1)
    env.step([0, 0, 0, 0])
    env.step([0, 1, 2, 3])
    twin = clone(env)
    assert data_equivalence(twin.step([2, 3, 4, 5]), env.step([2, 3, 4, 5]))
