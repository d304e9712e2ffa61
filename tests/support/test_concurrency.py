"""Games in separate threads and processes."""

import multiprocessing
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial

import pytest
from processes import run_python

from mastermind import Code, Game, Position, Rules, _core, build_tree, simulate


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


def at_once(*jobs):
    """Run each job on its own thread, from the same moment, and return their results."""
    start = threading.Barrier(len(jobs))
    with ThreadPoolExecutor(len(jobs)) as pool:
        return list(pool.map(lambda job: (start.wait(), job())[1], jobs))


def test_threads_share_new_rules_and_their_position():
    def moves(position):
        return [position.best(name).guess for name in ("minmax", "entropy", "lookahead")]

    for colors in range(3, 7):
        shared = Position(Rules(4, colors)).after("aabb", (1, 0))
        found = at_once(*[partial(moves, shared)] * 4)
        assert found == [moves(Position(Rules(4, colors), shared.clues))] * 4


def test_a_code_may_be_read_while_another_thread_replaces_its_pegs():
    """Without a GIL, the core must lock a list while it borrows the items."""
    rules, code, other = Rules(4, range(1000, 1006)), Code([1000] * 4), Code([1000] * 4)
    position, responses = Position(rules), set()

    def edit():
        for turn in range(100_000):
            code.clear()
            code.extend([int("1000") + turn % 2 for _ in range(4)])

    def read():
        for _ in range(100_000):
            with suppress(ValueError):  # the code is empty for a moment
                responses.add(code.compare(other))
                position.rules._codec.encode(code)

    at_once(edit, read, read)
    assert responses <= {(4, 0), (0, 0)}


def test_a_long_code_is_compared_as_it_was_at_one_moment():
    code, other, responses = Code("a" * 400), Code("a" * 400), set()

    def edit():
        for turn in range(10_000):
            code[:] = ["ab"[turn % 2]] * 400

    def read():
        responses.update(code.compare(other) for _ in range(2000))

    at_once(edit, read)
    assert responses <= {(400, 0), (0, 0)}


def test_threads_that_share_a_random_state_get_each_number_once():
    shared, alone = _core.Draws(1, 0), _core.Draws(1, 0)
    drawn = at_once(*[lambda: [shared.getrandbits(64) for _ in range(50_000)]] * 4)
    assert set().union(*drawn) == {alone.getrandbits(64) for _ in range(200_000)}
