"""The value of the game against a codemaker who knows the strategy, by tools/game_value.py."""

import runpy
from fractions import Fraction
from pathlib import Path

import pytest

pytest.importorskip("scipy")
bounds = runpy.run_path(str(Path(__file__).parents[2] / "tools" / "game_value.py"))["bounds"]


@pytest.mark.parametrize(
    ("slots", "colors", "value"),
    [
        (1, 3, Fraction(2)),  # the colors are tried in a random order
        (2, 3, Fraction(29, 12)),
        (3, 4, Fraction(219, 68)),
        (4, 6, Fraction(5600, 1290)),  # Michael Wiener's result
    ],
)
def test_the_bounds_meet_at_the_value(slots, colors, value):
    found = list(bounds(slots, colors))
    assert all(lower <= value <= upper + 1e-9 for lower, upper in found)
    assert found[-1] == (value, pytest.approx(float(value), abs=1e-9))
