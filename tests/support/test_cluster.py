"""Executors: threads, processes, and a Dask cluster of two workers on loopback."""

import json
import multiprocessing
import os
import signal
import subprocess
import sys
import threading
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import nullcontext
from itertools import count, permutations

import pandas as pd
import pytest

from mastermind import Lookahead, Optimal, Policy, Rules, build_tree, review, simulate
from mastermind.simulation import played
from mastermind.support import executors
from mastermind.support.progress import reporting_to
from mastermind.support.tasks import Job
from mastermind.trees import search_tasks


@pytest.fixture(scope="module")
def client():
    distributed = pytest.importorskip("distributed")
    with (
        distributed.LocalCluster(
            n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address="127.0.0.1:0"
        ) as cluster,
        distributed.Client(cluster, set_as_default=False) as client,
    ):
        yield client


@pytest.fixture(scope="module", params=["threads", "processes", "dask"])
def executor(request):
    if request.param == "dask":
        pool = nullcontext(request.getfixturevalue("client"))
    elif request.param == "threads":
        pool = ThreadPoolExecutor(2)
    else:
        pool = ProcessPoolExecutor(2, multiprocessing.get_context("spawn"))
    with pool as executor:
        yield executor


def test_a_known_tree(executor):
    tree = build_tree(Rules(), "minmax", executor=executor)
    assert tree.distribution == {1: 1, 2: 6, 3: 62, 4: 533, 5: 694}
    assert tree == build_tree(Rules(), "minmax")


@pytest.mark.parametrize("algorithm", ["first", "lookahead", Optimal(5), "shallowest"])
def test_other_trees(executor, algorithm):
    rules = Rules(4, 5)
    assert build_tree(rules, algorithm, "aabc", 2, executor) == build_tree(rules, algorithm, "aabc")


@pytest.mark.parametrize(
    ("algorithm", "games"), [("random", 300_001), ("random", 0), ("entropy", 500), ("first", "all")]
)
def test_simulations(executor, algorithm, games):
    there, here = (
        simulate(Rules(), algorithm, games, seed=9, executor=e) for e in (executor, None)
    )
    assert there.distribution == here.distribution


@pytest.mark.parametrize("algorithm", ["random", "entropy"])
def test_the_workers_play_the_pieces_of_a_log(executor, algorithm, monkeypatch, tmp_path):
    monkeypatch.setattr(played, "_BATCH_MOVES", 500)
    expected = simulate(Rules(), algorithm, 300, seed=9).moves()
    run = simulate(Rules(), algorithm, 300, seed=9, executor=executor)
    assert run.moves().equals(expected)
    run.save(tmp_path / "log.parquet", moves=True)
    assert pd.read_parquet(tmp_path / "log.parquet").to_dict("list") == expected.to_dict("list")


@pytest.mark.parametrize("scoring", ["pegs", "blacks"])
def test_a_review(executor, scoring):
    rules = Rules(3, 4, scoring=scoring)
    log = simulate(rules, games=30, seed=9, rows=4).moves()
    assert review(rules, log, executor=executor).equals(review(rules, log, workers=1))


def test_weights_and_hard_mode(executor):
    weights = {tuple(Rules(4, 4).code_at(rank)): 1 + rank**2 % 23 for rank in range(256)}
    rules = Rules(4, 4, scoring="slots", secrets=weights, hard=True)
    for algorithm in "entropy", "optimal":
        assert build_tree(rules, algorithm, executor=executor) == build_tree(rules, algorithm)
    there, here = (simulate(rules, "random", "all", seed=1, executor=e) for e in (executor, None))
    assert there.total == here.total
    log = here.moves().query("game < 20")
    assert review(rules, log, executor=executor).equals(review(rules, log))


def without_red(position, rng):
    return rng.choice([code for code in position.possibilities() if "red" not in code] or ["xxx"])


@pytest.mark.parametrize("deterministic", [False, True])
def test_a_policy(executor, deterministic):
    rules = Rules(3, ["red", "green", "blue", "white", "x"])
    policy = Policy(without_red, deterministic=deterministic)
    there, here = (
        simulate(rules, policy, 300, seed=9, executor=e, rows=4) for e in (executor, None)
    )
    assert 0 < there.lost == here.lost < 300
    assert there.by_turn().equals(here.by_turn())
    with pytest.raises(ValueError, match=r"without_red has not won in 2,000 guesses, in .*game"):
        simulate(rules, policy, 2, ["red"] * 3, seed=9, executor=executor)


def test_an_error_comes_back(executor):
    with pytest.raises(ValueError, match="no strategy"):
        build_tree(Rules(), Optimal(4), executor=executor)


def test_a_lambda(executor):
    arguments = Rules(3, 6), lambda sizes: sizes.max(axis=1)
    if isinstance(executor, ProcessPoolExecutor):
        with pytest.raises(ValueError, match="top level of a module"):
            build_tree(*arguments, executor=executor)
    else:
        assert build_tree(*arguments, executor=executor).total == 874


@pytest.mark.parametrize(
    "rules",
    [
        Rules(4, 5, scoring="blacks"),
        Rules(4, 6, False, guesses="any"),
        Rules(4, 6, guesses="possible"),
        Rules.from_words(map("".join, permutations("aeirstn", 4)), ["test"]),
    ],
    ids=["blacks", "any", "possible", "words"],
)
def test_other_rules(executor, rules):
    for algorithm in ("entropy", Lookahead(1)):
        assert build_tree(rules, algorithm, executor=executor) == build_tree(rules, algorithm)
    there, here = (simulate(rules, games=500, seed=1, executor=e) for e in (executor, None))
    assert there.distribution == here.distribution


class Parcel(list):
    """Counts in its own items how often it is sent."""

    def __reduce__(self):
        self.append(1)
        return list, ((),)


def test_what_tasks_share_is_not_sent_with_each(executor):
    tasks, parcel = iter([bool] * 100), Parcel()
    with Job(executor, parcel, 100) as job:
        assert len(list(job.results(lambda: next(tasks, None), ahead=4))) == 100
    assert len(parcel) < 25


def test_a_worker_of_another_version(executor, monkeypatch):
    if isinstance(executor, ThreadPoolExecutor):
        pytest.skip("threads are of this version")
    monkeypatch.setattr(executors, "__version__", "0.9")
    with pytest.raises(RuntimeError, match=r"needs mastermind-engine 0\.9.* a worker has version"):
        build_tree(Rules(), executor=executor)


def test_the_executor_of_a_client_is_an_ordinary_executor(client):
    with client.get_executor() as pool:
        assert build_tree(Rules(3, 6), lambda sizes: sizes.max(axis=1), executor=pool).total == 874
        assert simulate(Rules(), seed=1, executor=pool).total == simulate(Rules(), seed=1).total


def test_a_function_that_dask_cannot_send_is_named(client):
    def locked(position, rng, lock=threading.Lock()):  # noqa: B008
        return position.possibility(0)

    with pytest.raises(ValueError, match="locked cannot be sent to another process"):
        simulate(Rules(), Policy(locked), 5, executor=client)


def test_the_scheduler_flag(client):
    command = [sys.executable, "-m", "mastermind", "simulate", "--json", "--seed", "1"]
    output = subprocess.check_output([*command, "--scheduler", client.scheduler.address])
    assert json.loads(output)[0]["total"] == simulate(Rules(), seed=1).total


@pytest.mark.parametrize(
    "job",
    [
        lambda executor: build_tree(Rules(5, 8), "minmax", "aabbc", executor=executor),
        lambda executor: simulate(Rules(), games=15_000_000, seed=1, executor=executor),
    ],
    ids=["tree", "simulation"],
)
def test_a_worker_is_killed_in_mid_run(client, job):
    client.wait_for_workers(2, timeout=60)
    victims = [min(client.run(os.getpid).values())]

    def kill_once(done, total):
        if victims and 0 < done < total / 2:
            os.kill(victims.pop(), getattr(signal, "SIGKILL", signal.SIGTERM))

    with reporting_to(kill_once):
        result = job(client)
    assert not victims
    assert result.distribution == job(None).distribution


def test_a_deep_search_goes_on_after_a_worker_is_killed(client, monkeypatch):
    client.wait_for_workers(2, timeout=60)
    victims, asked = [min(client.run(os.getpid).values())], count()

    def kill_once(bounds):
        if victims and next(asked) == 5:
            os.kill(victims.pop(), getattr(signal, "SIGKILL", signal.SIGTERM))

    monkeypatch.setattr(search_tasks, "remark", kill_once)
    assert build_tree(Rules(), "optimal", executor=client) == build_tree(Rules(), "optimal")
    assert not victims


UNIMPORTABLE = """
import multiprocessing, sys
from concurrent.futures import ProcessPoolExecutor
from mastermind import Policy, Rules, build_tree, simulate
with ProcessPoolExecutor(1, multiprocessing.get_context(sys.argv[1])) as pool:
    pool.submit(int).result()  # even a forked worker lacks what is defined from here on
    def mine(position, rng):
        return position.possibility(0)
    for deterministic in False, True:
        try:
            simulate(Rules(), Policy(mine, deterministic=deterministic), 5, executor=pool)
        except ValueError as error:
            print(error)
    print(build_tree(Rules(3, 6), executor=pool).total)
"""


@pytest.mark.parametrize("method", multiprocessing.get_all_start_methods())
def test_a_function_that_the_workers_cannot_import(method):
    command = [sys.executable, "-c", UNIMPORTABLE, method]
    *errors, total = subprocess.check_output(command, text=True, timeout=60).splitlines()
    assert ["'mine'" in line and "top level of a module" in line for line in errors] == [True] * 2
    assert total == "874"


@pytest.mark.skipif(sys.version_info < (3, 14), reason="needs InterpreterPoolExecutor")
def test_interpreters_are_refused():
    from concurrent.futures import InterpreterPoolExecutor

    with InterpreterPoolExecutor(1) as pool, pytest.raises(TypeError, match="ProcessPoolExecutor"):
        build_tree(Rules(), executor=pool)


def unlucky(position, rng):
    if rng.random() < 0.001:
        raise ZeroDivisionError
    return position.possibility(0)


def test_an_error_keeps_the_same_games_as_without_an_executor(executor):
    logs = []
    for each in executor, None:
        with pytest.raises(ZeroDivisionError) as caught:
            simulate(Rules(), Policy(unlucky), 5000, seed=2, executor=each)
        logs.append(caught.value.partial.moves())
    assert len(logs[0]) > 100 and logs[0].equals(logs[1])
