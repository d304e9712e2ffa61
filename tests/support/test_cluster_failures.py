"""Ctrl-C, and clusters that are lost, silent or of another version. All are on loopback."""

import os
import re
import signal
import socket
import subprocess
import sys
import threading
from concurrent.futures import CancelledError, ThreadPoolExecutor

import pytest

import mastermind
from mastermind import Rules, simulate
from mastermind.support.progress import reporting_to

pytestmark = pytest.mark.skipif(os.name != "posix", reason="sends signals")

SCHEDULER = """
import threading
from distributed import LocalCluster
cluster = LocalCluster(n_workers=1, threads_per_worker=1, processes=False, protocol="tcp",
                       host="127.0.0.1", dashboard_address="127.0.0.1:0", silence_logs=60)
print(cluster.scheduler_address, flush=True)
while not cluster.scheduler.tasks:
    threading.Event().wait(0.02)
print("busy", flush=True)
threading.Event().wait()
"""

INTERRUPTS = """
import faulthandler, os, random, signal, sys, threading
from distributed import Client
from mastermind import Rules, build_tree, simulate
jobs = [
    lambda executor: simulate(Rules(4, 6), games=10**14, executor=executor),
    lambda executor: build_tree(Rules(7, 8), "entropy", "aabbccd", executor=executor),
    lambda executor: build_tree(Rules(4, 10), "optimal", executor=executor),
]
signal.signal(signal.SIGINT, signal.default_int_handler)
random.seed(1)
with Client(sys.argv[1]) as client:
    for count in range(int(sys.argv[2])):
        faulthandler.dump_traceback_later(60, exit=True)
        try:
            threading.Timer(random.uniform(0, 0.5), os.kill, [os.getpid(), signal.SIGINT]).start()
            jobs[count % 3](client)
        except KeyboardInterrupt:
            print(build_tree(Rules(3, 6), executor=client).total)
    client.nthreads()  # a round on the loop, where futures are released
    print(len(client.futures))
"""


@pytest.fixture
def python():
    children = []

    def start(*arguments):
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        children.append(subprocess.Popen([sys.executable, *arguments], **pipes))
        return children[-1]

    yield start
    for child in children:
        child.kill()
        child.communicate()


@pytest.fixture
def cluster(python):
    process = python("-c", SCHEDULER)
    process.address = process.stdout.readline().strip()
    return process


def endless_command(python, address):
    return python("-m", "mastermind", "simulate", "--games", "1e14", "--scheduler", address)


def errors_of(command):
    """Return stderr, without the note that comes if some games were finished in time."""
    return re.sub(r"^The run stopped early.*\n", "", command.communicate(timeout=60)[1])


@pytest.mark.parametrize("count", [6, pytest.param(100, marks=pytest.mark.shipping)])
def test_ctrl_c_leaves_the_client_fit_for_the_next_job(python, cluster, count):
    output, errors = python("-c", INTERRUPTS, cluster.address, str(count)).communicate(timeout=900)
    assert (output.split(), errors) == (["874"] * count + ["0"], "")


def test_a_lost_scheduler_is_one_line(python, cluster):
    command = endless_command(python, cluster.address)
    assert cluster.stdout.readline() == "busy\n"
    cluster.kill()
    expected = f"Error: lost the connection to the Dask scheduler at {cluster.address}\n"
    assert (errors_of(command), command.returncode) == (expected, 1)


def test_ctrl_c_does_not_wait_for_a_frozen_scheduler(python, cluster):
    command = endless_command(python, cluster.address)
    assert cluster.stdout.readline() == "busy\n"
    cluster.send_signal(signal.SIGSTOP)
    command.send_signal(signal.SIGINT)
    assert (errors_of(command), command.returncode) == ("\n", 130)


@pytest.mark.shipping
def test_a_scheduler_that_stays_frozen_is_given_up(python, cluster):
    command = endless_command(python, cluster.address)
    assert cluster.stdout.readline() == "busy\n"
    cluster.send_signal(signal.SIGSTOP)
    assert "lost the connection" in command.communicate(timeout=120)[1]


def test_a_port_that_accepts_and_stays_silent(python):
    script = """if True:
        from mastermind.terminal.commands import main, scheduler
        scheduler.CONNECT_SECONDS = 0.2
        main.main()"""
    with socket.create_server(("127.0.0.1", 0)) as server:
        address = f"127.0.0.1:{server.getsockname()[1]}"
        command = python("-c", script, "tree", "--scheduler", address)
        errors = command.communicate(timeout=60)[1]
    assert errors.startswith(f"Error: cannot reach a Dask scheduler at {address}: ")
    assert (command.returncode, errors.count("\n")) == (1, 1)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ("mastermind.__version__ = '0.9'", "has version 0.9"),
        ("sys.modules['mastermind'] = None", "cannot import it"),
    ],
)
def test_a_scheduler_without_this_version(python, change, cause):
    address = python("-c", f"import sys, mastermind\n{change}{SCHEDULER}").stdout.readline()
    errors = endless_command(python, address.strip()).communicate(timeout=60)[1]
    assert errors.endswith(f"{mastermind.__version__}, as here, but the scheduler {cause}\n")


def test_a_pool_that_is_shut_down_from_another_thread():
    pool, started = ThreadPoolExecutor(1), threading.Event()
    closer = threading.Thread(target=lambda: started.wait() and pool.shutdown(cancel_futures=True))
    closer.start()
    with (
        pytest.raises((CancelledError, RuntimeError), match=r"cancelled|shutdown"),
        reporting_to(lambda done, total: started.set()),
    ):
        simulate(Rules(), games=10**14, executor=pool)
    closer.join()
