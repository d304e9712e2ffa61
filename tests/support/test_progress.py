"""The progress bar and its time left. The clock is the test's own."""

import subprocess
import sys

import pytest

from mastermind.support import progress
from mastermind.support.progress import Forecast, progress_callback, remark, showing_progress


def forecasts(steps):
    forecast = Forecast()
    return [forecast.seconds_left(*step, now) for now, step in enumerate(steps)]


def test_a_steady_pace_gives_the_time_left():
    left = forecasts([(2 * second, 100) for second in range(21)])
    assert (left[0], left[10], left[20]) == (None, 40, 30)


def test_work_that_was_there_from_the_start_is_no_pace():
    steps = [(0, 1000), *((900 + second, 1000) for second in range(21))]
    assert forecasts(steps)[-1] == 80


@pytest.mark.parametrize(
    "steps",
    [
        [(0, 100)] * 50,
        [(0, 0)] * 50,
        [(second, 100) for second in range(10)] + [(10, 100)] * 20,
        [(second, 100) for second in range(10)] + [(11, 5000)],
    ],
    ids=["not begun", "no total", "standing still", "a new stage"],
)
def test_it_says_when_it_cannot_tell(steps):
    assert forecasts(steps)[-1] is None


def test_what_the_bar_says(capsys, monkeypatch):
    with showing_progress(True, "Working"):
        for minute in range(1, 6):
            monkeypatch.setattr(progress.time, "monotonic", lambda minute=minute: 60.0 * minute)
            progress_callback()(minute, 1000)
        monkeypatch.setattr(progress.time, "monotonic", lambda: 400.0)
        remark("total 5 to 7")
        progress_callback()(0, 0)
    lines = [line.strip() for line in capsys.readouterr().err.split("\r") if line.strip()]
    assert lines[0].endswith("time left unknown")
    assert "0.5%" in lines[-2] and lines[-2].endswith("about 17 h left")
    assert "%" not in lines[-1] and lines[-1].endswith("total 5 to 7, time left unknown")


@pytest.mark.parametrize("done", [99_999, 100_000])
def test_a_full_bar_gives_no_time_left(capsys, done):
    with showing_progress(True, "Working"):
        progress_callback()(done, 100_000)
    [full] = [line for line in capsys.readouterr().err.split("\r") if "100.0%" in line]
    assert full.strip().endswith("finishing")


NOTEBOOK_WITHOUT_WIDGETS = """
import sys
from unittest.mock import Mock
sys.modules |= {name: Mock() for name in ("ipykernel", "ipykernel.zmqshell", "IPython")}
sys.modules["ipywidgets"] = None
import mastermind
mastermind.build_tree(mastermind.Rules(2, 2), progress_bar=True)
"""


def test_a_notebook_without_widgets_gets_a_text_bar_and_no_warning():
    command = [sys.executable, "-c", NOTEBOOK_WITHOUT_WIDGETS]
    errors = subprocess.run(command, capture_output=True, check=True).stderr
    assert b"Building the tree" in errors and b"Warning" not in errors
