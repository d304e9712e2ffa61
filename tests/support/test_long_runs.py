"""Ctrl-C, memory, threads and processes."""

import multiprocessing
import os
import signal
import subprocess
import sys
import textwrap
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mastermind import Game, Lookahead, Rules, SelfGame, _core, build_tree, simulate

linux = pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
measures_memory = pytest.mark.skipif(
    sys.platform != "linux" or "ASAN_OPTIONS" in os.environ, reason="needs Linux's own allocator"
)


def run_python(source):
    """Run a script in which `status(name)` gives a figure of /proc/self/status in MB."""
    prelude = """
        import re
        from mastermind import *
        def status(name):
            return int(re.search(name + r":\\s*(\\d+)", open("/proc/self/status").read())[1]) / 1024
    """
    command = [sys.executable, "-c", textwrap.dedent(prelude) + textwrap.dedent(source)]
    result = subprocess.run(command, capture_output=True, text=True, timeout=300, check=False)
    assert (result.returncode, result.stderr) == (0, "")
    return result.stdout.split()


def on_threads(job):
    with ThreadPoolExecutor(2) as pool:
        job(pool)


# These are far too long to end by themselves. The benchmark measures how soon each stops.
ENDLESS = {
    "search": lambda game: game.new_guess((1, 3), "entropy"),
    "cost function": lambda game: game.new_guess((1, 3), lambda sizes: sizes.max(axis=1)),
    "tree": lambda game: build_tree(Rules(8, 10), "entropy", progress_bar=True),
    "optimal": lambda game: build_tree(Rules(4, 10), "optimal"),
    "lookahead": lambda game: build_tree(Rules(6, 8), Lookahead(50)),
    "simulation": lambda game: simulate(Rules(), games=10**14),
    "large simulation": lambda game: simulate(game.rules, games=10**9),
    "play": lambda game: game.play(10**6),
    "executor": lambda game: on_threads(lambda p: build_tree(Rules(4, 10), "optimal", executor=p)),
}


@linux
@pytest.mark.parametrize("job", ENDLESS)
def test_ctrl_c_stops_the_job_and_leaves_nothing_behind(job):
    import numpy  # noqa: F401 - it may start threads of its own

    game, threads = SelfGame(9, 9), set(os.listdir("/proc/self/task"))
    timer = threading.Timer(0.3, os.kill, [os.getpid(), signal.SIGINT])
    with pytest.raises(KeyboardInterrupt):
        timer.start()
        ENDLESS[job](game)
    timer.join()
    time.sleep(0.05)  # a thread stays listed for a moment after it is joined
    assert set(os.listdir("/proc/self/task")) <= threads
    assert (game.remaining, game.guess, game.history) == (9**9, list("aabbccdde"), [])


@measures_memory
@pytest.mark.parametrize("room", [3, 40])
def test_out_of_memory_is_a_memory_error(room):
    output = run_python(f"""
        import resource, mastermind.study.frames
        game = Game(8, 10)
        resource.setrlimit(resource.RLIMIT_AS, (int((status("VmSize") + {room}) * 2**20), -1))
        for job in (
            lambda: build_tree(Rules(8, 10), "first", workers=2),
            lambda: game.new_guess((0, 1), "minmax", False),
            lambda: Game(7, 9).combinations,
            lambda: SelfGame().play(10**7, workers=2),
        ):
            try:
                job()
            except MemoryError:
                print("MemoryError")
        print(game.remaining, build_tree(Rules()).total)
    """)
    assert output == ["MemoryError"] * 4 + ["100000000", "5801"]


@measures_memory
def test_memory_is_flat_over_100_000_games():
    early, late = run_python("""
        for number in range(100_000):
            game = Game(3, 3 + number % 2)
            secret = game.rules.code_at(number % game.rules.size)
            while game.guess != secret:
                game.new_guess(secret.compare(game.guess), ALGORITHMS[number % 7], False)
            if number in (5_000, 99_999):
                print(status("VmRSS"))
    """)
    assert float(late) - float(early) < 1


@measures_memory
def test_memory_follows_the_possibilities_and_not_the_board_or_the_games():
    before, after = run_python("""
        print(status("VmHWM"))
        games = [Game(9, 10) for _ in range(100)]
        games[0].new_guess((1, 1))
        games[1].new_guess((7, 2))
        simulate(Rules(), games=10**7)
        simulate(Rules(8, 10), "first", games=1, seed=1)
        print(status("VmHWM"))
    """)
    assert float(after) - float(before) < 100


def test_importing_loads_no_heavy_library():
    loaded = run_python("import sys; print(*sys.modules)")
    assert not {"numpy", "pandas", "click", "rich", "textual", "tqdm"} & set(loaded)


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


def test_the_kernel_can_be_forced(monkeypatch):
    monkeypatch.setenv("MASTERMIND_KERNEL", "portable")
    assert run_python("import mastermind; print(mastermind._core.kernel_name())") == ["portable"]


NUMBERS = st.integers(0, 70) | st.integers(-1, 2**65)


@given(st.lists(NUMBERS, max_size=5), st.lists(st.tuples(NUMBERS, NUMBERS), max_size=2), NUMBERS)
@settings(max_examples=300)
def test_the_core_checks_what_it_is_given(codes, clues, number):
    board = _core.Board(3, 3, False)
    series = {"seed": 1, "first": number, "count": 3, "every_secret": True}
    whole, tree = _core.NativePosition(board), bytes(build_tree(Rules(3, 3, False))._nodes)
    damaged = bytearray(tree)
    for place, byte in clues:
        damaged[place % len(tree)] = byte % 256
    listed = [{"guess": codes, "next": {"0,3": child}} for child, _ in clues]

    def refuse(guess):
        raise ValueError("not a guess")

    for call in (
        lambda: _core.NativePosition(board, codes).narrow(clues, None).part_sizes(number, None, 1),
        lambda: _core.Chooser(
            board, measure="minmax" if number % 2 else str(number), pool=codes
        ).grow(whole, None, None, None, 2),
        lambda: _core.Chooser(board, deep=(0, number)).grow(whole, None, codes, None, 2),
        lambda: _core.Chooser(board, judge=lambda batch: number).choose(whole, None, 1, None),
        lambda: _core.NodeReader().link(board, listed, {"0,3": number}, refuse).row(number),
        lambda: _core.from_preorder(whole, bytes(code % 256 for code in codes)).row(number),
        lambda: _core.play(
            board, _core.Nodes.join(board, bytes(damaged)), None, series, 2, None, 1
        ),
        lambda: board.decode(number, tuple(codes)),
    ):
        try:
            assert call() is not None
        except (ValueError, IndexError, OverflowError) as error:
            assert str(error)
