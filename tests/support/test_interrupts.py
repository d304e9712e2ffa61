"""Ctrl-C stops every kind of long job."""

import gc
import os
import signal
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from mastermind import Lookahead, Position, Rules, SelfGame, _core, build_tree, review, simulate
from mastermind.solver.position import possibilities_of
from mastermind.support.progress import reporting_to

linux = pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")


def on_threads(job):
    with ThreadPoolExecutor(2) as pool:
        job(pool)


# These are far too long to end by themselves. The benchmark measures how soon each stops.
ENDLESS = {
    "search": lambda game: game.new_guess((1, 3), "entropy"),
    "cost function": lambda game: game.new_guess((1, 3), lambda sizes: sizes.max(axis=1)),
    "tree": lambda game: build_tree(Rules(8, 10), "entropy", progress_bar=True),
    "optimal": lambda game: build_tree(Rules(4, 10), "optimal"),
    "shallowest": lambda game: build_tree(Rules(6, 6), "shallowest"),
    "lookahead": lambda game: build_tree(Rules(6, 8), Lookahead(50)),
    "simulation": lambda game: simulate(Rules(), games=10**14),
    "large simulation": lambda game: simulate(game.rules, games=10**9),
    "play": lambda game: game.play(10**6),
    "review": lambda game: review(Rules(6, 10), [[("aabbcc", (0, 0))]]),
    "executor": lambda game: on_threads(lambda p: build_tree(Rules(4, 10), "optimal", executor=p)),
}


@pytest.fixture
def no_garbage_collection():
    """Python drops a KeyboardInterrupt that is raised in a collector's callback or a finalizer.

    Hypothesis installs such a callback, and other tests leave garbage behind.
    """
    gc.disable()
    yield
    gc.enable()


@linux
@pytest.mark.usefixtures("no_garbage_collection")
@pytest.mark.parametrize("job", ENDLESS)
def test_ctrl_c_stops_the_job_and_leaves_nothing_behind(job):
    review(Rules(1, 1), [])  # NumPy and pandas may start threads of their own

    game, threads = SelfGame(9, 9), set(os.listdir("/proc/self/task"))
    timer = threading.Timer(0.3, os.kill, [os.getpid(), signal.SIGINT])
    with pytest.raises(KeyboardInterrupt):
        timer.start()
        ENDLESS[job](game)
    timer.join()
    time.sleep(0.05)  # a thread stays listed for a moment after it is joined
    assert set(os.listdir("/proc/self/task")) <= threads
    assert (game.remaining, game.guess, game.history) == (9**9, list("aabbccdde"), [])


# The core runs signal handlers whenever it reports progress.
LONG_STEPS = {
    "the guesses for rank": lambda: _core.allowed_guesses(
        possibilities_of(Position(Rules(8, 10))).core()
    ),
    "mask": lambda: Position(Rules(9, 10)).mask(),
    "to_array": lambda: Rules(8, 10).to_array(),
}


@pytest.mark.parametrize("step", LONG_STEPS)
def test_filling_a_large_array_can_be_stopped(step):
    def interrupt(done, total):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt), reporting_to(interrupt):
        LONG_STEPS[step]()
