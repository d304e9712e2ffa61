"""The progress bar and its time left. The clock is the test's own."""

import subprocess
import sys
import time

import pytest
import tqdm.std

from mastermind.support.progress import progress_callback, remark, showing_progress


@pytest.fixture
def shown(capsys, monkeypatch):
    """Report one (done, total) each second, and return the last line that the bar shows."""

    def show(steps, note=""):
        now = 1000.0
        monkeypatch.setattr(time, "monotonic", lambda: now)
        monkeypatch.setattr(tqdm.std, "time", lambda: now)
        with showing_progress(True, "Working"):
            remark(note)
            for step in steps:
                now += 1
                progress_callback()(*step)
        return [line.strip() for line in capsys.readouterr().err.split("\r") if line.strip()][-1]

    return show


def test_a_steady_pace_gives_the_time_left(shown):
    line = shown((second, 128) for second in range(1, 33))
    assert "25.0%" in line and line.endswith(("00:32, 01:36 left", "00:32, 01:35 left"))


def test_the_time_between_rare_steps_counts(shown):
    line = shown((second // 60, 8) for second in range(1, 151))
    assert line.endswith(("02:30, 06:00 left", "02:30, 05:59 left"))


def test_work_that_was_read_from_a_checkpoint_soon_stops_counting(shown):
    line = shown((900 + second, 1000) for second in range(41))
    assert line.endswith(("01:00 left", "00:59 left"))


def test_it_says_when_it_cannot_tell(shown):
    assert shown([(0, 100)] * 5).endswith("00:05, ? left")
    assert shown([(1, 2), (0, 0)], "total 5 to 7") == "Working: 00:02, total 5 to 7"


def test_a_new_stage_starts_the_bar_again(shown):
    line = shown([(9, 10), (0, 4), (1, 4)])
    assert "25.0%" in line and line.endswith(("00:01, 00:03 left", "00:01, 00:02 left"))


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
