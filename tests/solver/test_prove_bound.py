"""The lower bounds of tools/prove_bound.py, and the times of tools/estimate_time.py."""

import runpy
from pathlib import Path

import pytest

main = runpy.run_path(str(Path(__file__).parents[2] / "tools" / "prove_bound.py"))["main"]


@pytest.mark.parametrize("start", [0, 890, 2000])
def test_the_bounds_rise_to_the_least_total_from_any_start(start, capsys):
    main(4, 4, 600, start)
    *bounds, last = (line.partition(", after")[0] for line in capsys.readouterr().out.splitlines())
    assert last == "exactly 905"
    assert all(int(bound.removeprefix("at least ")) <= 905 for bound in bounds)


def test_it_says_when_time_runs_out(capsys):
    main(4, 10, 1, 55_600)
    assert capsys.readouterr().out == "out of time while testing 55,679\n"


def test_the_bounds_of_one_opening(capsys):
    main(4, 6, 600, 5680, "aabb")
    assert capsys.readouterr().out.splitlines()[-1].startswith("exactly 5,702,")


def test_the_estimate_of_an_openings_time_covers_each_large_part(capsys):
    estimate = runpy.run_path(str(Path(__file__).parents[2] / "tools" / "estimate_time.py"))["main"]
    estimate(4, 6, "aabb")
    *parts, last = capsys.readouterr().out.splitlines()
    assert [int(part.split()[2]) for part in parts] == [256, 256, 96, 256, 208, 114]
    assert last.startswith("altogether about ")
