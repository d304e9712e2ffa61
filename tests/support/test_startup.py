"""Importing the package: its names on first use, and the errors that stop it."""

import os
import shutil
import subprocess
import sys

import mastermind


def import_error(*flags, **options):
    command = [sys.executable, *flags, "-c", "import mastermind"]
    done = subprocess.run(command, capture_output=True, text=True, timeout=60, **options)
    return done.stderr.splitlines()[-1]


def test_an_unbuilt_clone_says_how_to_build_it(tmp_path):
    (tmp_path / "mastermind").mkdir()
    shutil.copy(mastermind.__file__, tmp_path / "mastermind")
    error = import_error("-S", cwd=tmp_path)  # without the installed packages
    assert error.startswith("ImportError") and f"pip install -e .` in {tmp_path}" in error


def test_an_unknown_kernel_is_an_error():
    error = import_error(env=os.environ | {"MASTERMIND_KERNEL": "fast"})
    assert error.startswith("ImportError: MASTERMIND_KERNEL='fast'") and "portable" in error


def run(script):
    subprocess.run([sys.executable, "-c", script], check=True, timeout=60)


def test_a_name_loads_only_the_modules_that_it_needs():
    run(
        "import sys, mastermind; assert 'mastermind.rules' not in sys.modules; "
        "mastermind.Game(); assert 'mastermind.study' not in sys.modules"
    )


def test_a_simulation_loads_no_slow_module_that_it_does_not_use():
    run(
        "import sys, mastermind.simulation.comparison; "
        "mastermind.simulate(mastermind.Rules(), games=10); "
        "assert not {'pandas', 'numpy', 'concurrent.futures', 'pickle'} & sys.modules.keys()"
    )


def test_importing_the_commands_leaves_the_garbage_collector_alone():
    run(
        "import gc; before = gc.get_threshold(); "
        "from mastermind.terminal.commands import cli, main; assert gc.get_threshold() == before"
    )
