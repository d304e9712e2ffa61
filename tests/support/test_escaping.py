"""Escape sequences in users' text are shown, and never reach a terminal as they are."""

import traceback
from concurrent.futures import ProcessPoolExecutor

import numpy as np
import pytest

from mastermind import Policy, Position, Rules, SelfGame, Tree, build_tree, simulate
from mastermind.text.clues import parse_clue, parse_clues
from mastermind.text.codes import parse_code

RAW, SHOWN = "x\x1b[2J\x9b\u202ey", r"x\x1b[2J\x9b\u202ey"
RULES = Rules(2, [RAW + "1", RAW + "2", "c"])


def assert_shown(text):
    assert SHOWN in text and not set(text) & {"\x1b", "\x9b", "\u202e"}


def named(function):
    function.__name__ = RAW
    return function


def policy(function=lambda position, rng: position.possibility(0), deterministic=True):
    return Policy(function, RAW, deterministic)


def on_processes(algorithm):
    with ProcessPoolExecutor(1) as executor:
        build_tree(RULES, algorithm, executor=executor)


@pytest.mark.parametrize("algorithm", [policy(), named(lambda sizes: sizes.max(1))])
def test_progress_bars_and_reprs(algorithm, capsys, tmp_path):
    run = simulate(Rules(2, 2), algorithm, games=2, seed=1, progress_bar=True)
    assert_shown(capsys.readouterr().err)
    SelfGame(2, "ab").play(2, algorithm, progress_bar=True)
    assert_shown(capsys.readouterr().err)
    build_tree(Rules(2, 2), algorithm).save(tmp_path / "tree.json")
    for result in run, Tree.load(tmp_path / "tree.json"):
        assert_shown(repr(result))
        assert result.algorithm == RAW


def test_colors_in_reprs_and_drawings():
    position, tree = Position(RULES, [([RAW + "1", "c"], (1, 0))]), build_tree(RULES)
    for shown in RULES, position, position.grade([RAW + "1"] * 2), tree, tree.root:
        assert_shown(repr(shown))
    assert_shown(tree.to_dot().replace("\\\\", "\\"))
    env = pytest.importorskip("gymnasium").make(
        "mastermind.envs:Mastermind-v0", rules=RULES, render_mode="ansi"
    )
    env.reset(seed=1)
    env.step([0, 1])
    assert_shown(env.render())


@pytest.mark.parametrize(
    "mistake",
    [
        lambda: build_tree(RULES, policy(lambda position, rng: 1 / 0)),
        lambda: build_tree(RULES, policy(lambda position, rng: "zz")),
        lambda: build_tree(RULES, policy(lambda position, rng: RULES.code_at(0))),
        lambda: build_tree(RULES, policy(deterministic=False)),
        lambda: build_tree(RULES, named(lambda sizes: 1 / 0)),
        lambda: build_tree(RULES, named(lambda sizes: "none")),
        lambda: build_tree(RULES, named(lambda sizes: sizes.max(1) * np.nan)),
        lambda: build_tree(RULES, named(lambda position, rng: "aa")),
        lambda: on_processes(policy()),
        lambda: Position(RULES).rank(policy()),
        lambda: Position(RULES).rank(named(lambda sizes: "none")),
        lambda: RULES.check_code("zz"),
        lambda: parse_code("zzz c", RULES),
        lambda: parse_code("x c", RULES),
        lambda: parse_clue("?", RULES),
        lambda: parse_clues("c c = 1,0\nzzz c = 1,0", RULES),
    ],
)
def test_error_messages(mistake):
    with pytest.raises((TypeError, ValueError, ZeroDivisionError)) as caught:
        mistake()
    assert_shown("".join(traceback.format_exception_only(caught.value)))


def test_a_checkpoint_of_another_algorithm(tmp_path):
    build_tree(RULES, policy(), checkpoint=tmp_path / "work")
    with pytest.raises(ValueError, match="was made for") as caught:
        build_tree(RULES, "first", checkpoint=tmp_path / "work")
    assert str(caught.value).isprintable()
