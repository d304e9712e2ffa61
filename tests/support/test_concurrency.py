"""Games in separate threads and processes."""

import multiprocessing
from concurrent.futures import ThreadPoolExecutor

import pytest
from processes import run_python

from mastermind import Game, Rules, build_tree, simulate


def work(seed):
    game = Game(5, 6, seed=seed)
    guesses = [game.new_guess((1, 1)), game.choose("entropy", True), game.choose("first")]
    return guesses, build_tree(Rules(), workers=2).total, simulate(Rules(), seed=seed).total


def test_separate_games_in_separate_threads():
    with ThreadPoolExecutor(6) as pool:
        assert list(pool.map(work, range(12))) == list(map(work, range(12)))


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
@pytest.mark.parametrize("method", multiprocessing.get_all_start_methods())
def test_a_child_process_works_after_its_parent_has(method):
    expected = [work(1), work(2)]
    with multiprocessing.get_context(method).Pool(2) as pool:
        assert pool.map_async(work, [1, 2]).get(timeout=120) == expected


def test_python_may_exit_while_a_daemon_thread_searches():
    assert run_python("""
        import threading, time
        threading.Thread(target=build_tree, args=[Rules(4, 10), "optimal"], daemon=True).start()
        time.sleep(0.2)
        print("done")
    """) == ["done"]
