"""`mastermind simulate` and `mastermind tree`."""

import csv
import json
import os
import signal
import sys
from xml.etree import ElementTree

import pandas as pd
import pytest

from mastermind import Lookahead, Optimal, Rules, Tree, build_tree, compare_algorithms, simulate

ODD_COLORS = ["=1+1", '"];x', "[bold]", "\x1b[31m", "$^$"]
ODD_BOARD = ("--slots", 1, "--colors", ",".join(ODD_COLORS))


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "out").mkdir()
    return tmp_path / "out"


def test_algorithms_side_by_side(command):
    status, output, errors = command(
        "simulate", "--algorithm", "minmax", "--algorithm", "entropy", "--games", "all"
    )
    assert (status, errors) == (0, "")
    lines = [line.split() for line in output.splitlines()]
    assert ["minmax", "1,296", "5,801", "4.4761", "5"] in lines
    assert ["entropy", "1,296", "5,722", "4.4151", "6", "-0.0610"] in lines
    assert ["5", "694", "█" * 10] in [line[:3] for line in lines]


def test_json(command):
    (found,) = json.loads(command("simulate", "--games", "1e3", "--seed", 4, "--json")[1])
    run = simulate(Rules(), games=1000, seed=4)
    for name in ("algorithm", "games", "total", "mean", "std_error", "worst", "seed"):
        assert found[name] == getattr(run, name)
    assert found["distribution"] == {str(length): n for length, n in run.distribution.items()}
    assert json.loads(command("simulate", "--games", 1, "--json")[1])[0]["std_error"] is None


@pytest.mark.parametrize(("name", "read"), [("a.csv", pd.read_csv), ("a.parquet", pd.read_parquet)])
def test_games_are_written_in_chunks(command, folder, name, read):
    assert command("simulate", "--games", 250_010, "--seed", 1, "--output", folder / name)[0] == 0
    written = read(folder / name)
    assert list(written.columns) == ["algorithm", "game", "secret", "guesses"]
    expected = simulate(Rules(), games=250_010, seed=1).to_frame().reset_index()
    pd.testing.assert_frame_equal(written.drop(columns="algorithm"), expected, check_dtype=False)


@pytest.mark.parametrize("algorithms", [["random"], ["minmax", "random"]])
@pytest.mark.parametrize(("name", "read"), [("a.csv", pd.read_csv), ("a.parquet", pd.read_parquet)])
def test_the_log_of_moves(command, folder, algorithms, name, read):
    flags = [f"--algorithm={each}" for each in algorithms] + ["--output", folder / "games.csv"]
    assert command("simulate", *flags, "--games", 50, "--seed", 1, "--moves", folder / name)[0] == 0
    logs = {each: simulate(Rules(), each, 50, seed=1).moves() for each in algorithms}
    expected = pd.concat(logs, names=["algorithm"]).reset_index(0, drop=len(logs) == 1)
    assert read(folder / name).to_dict("split", index=False) == expected.to_dict(
        "split", index=False
    )
    assert pd.read_csv(folder / "games.csv").guesses.sum() == len(expected)


def test_the_difference_from_the_first_algorithm(command, folder):
    flags = ["--algorithm=minmax", "--algorithm=random", "--games=400", "--seed=1"]
    first, second = json.loads(
        command("simulate", *flags, "--json", "--output", folder / "a.csv")[1]
    )
    games = pd.read_csv(folder / "a.csv").pivot(index="game", columns="algorithm", values="guesses")
    mean, error = (games["random"] - games["minmax"]).agg(["mean", "sem"])
    assert "difference" not in first
    assert (second["difference"], second["difference_std_error"]) == pytest.approx((mean, error))
    assert f"{mean:+.4f} ± {error:.4f}" in command("simulate", *flags)[1]


def test_color_names_stay_text(command, folder):
    for name in ("a.csv", "a.parquet"):
        command("simulate", *ODD_BOARD, "--games", "all", "--output", folder / name)
    with (folder / "a.csv").open(newline="") as file:
        assert [row["secret"] for row in csv.DictReader(file)] == ["'=1+1", *ODD_COLORS[1:]]
    assert list(pd.read_parquet(folder / "a.parquet").secret) == ODD_COLORS
    assert "Opening: [bold]" in command("tree", *ODD_BOARD, "--opening", 3)[1]
    assert "Opening: \\x1b[31m" in command("tree", *ODD_BOARD, "--opening", 4)[1]


def test_plots(command, folder):
    assert command("simulate", "--plot", folder / "a.png")[0] == 0
    assert (folder / "a.png").read_bytes().startswith(b"\x89PNG")
    assert command("tree", *ODD_BOARD, "--plot", folder / "a.svg")[0] == 0
    assert ElementTree.parse(folder / "a.svg").getroot().tag.endswith("svg")


def test_trees_are_saved(command, folder):
    output = command("tree", "--max-guesses", 5, "--json", "--output", folder / "a.json")[1]
    assert json.loads(output)["total"] == Tree.load(folder / "a.json").total == 5626
    command("tree", "--opening", "1123", "--output", folder / "a.dot")
    assert (folder / "a.dot").read_text() == build_tree(Rules(), opening="aabc").to_dot()
    command("tree", "--depth", 2, "--output", folder / "a.dot")
    assert (folder / "a.dot").read_text() == build_tree(Rules()).to_dot(depth=2)


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        ("simulate --games 0", 2, "--games"),
        ("simulate --games 1e99", 2, "--games"),
        ("tree --depth 2", 2, "--depth goes with --output"),
        ("tree --depth 0 --output a.dot", 2, "--depth"),
        ("simulate --workers 0", 2, "--workers"),
        ("simulate --output games.xls", 2, ".csv or .parquet"),
        ("simulate --output missing/games.csv", 1, "missing/games.csv"),
        ("simulate --moves games.xls", 2, ".csv or .parquet"),
        (
            "simulate --output games.csv --moves ./games.csv",
            2,
            "--moves: it needs a file of its own",
        ),
        ("simulate --scheduler nonsense://", 1, "cannot reach a Dask scheduler"),
        ("tree --algorithm random", 2, "minmax"),
        ("tree --algorithm entropy --max-guesses 5", 2, "--algorithm optimal"),
        ("tree --opening aabz", 2, "'z'"),
        ("tree --opening aabb --opening=ccdd", 2, "--opening: give it only once, or 'aabb'"),
        ("tree --algorithm first --algorithm minmax", 2, "'first' would be ignored"),
        ("simulate --output a.csv --output a.parquet", 2, "'a.csv' would be ignored"),
        ("--slots 3 simulate --slots 4", 2, "'3' would be ignored"),
        ("solve aabb=1,0 --rows 3 --rows 4", 2, "'3' would be ignored"),
        ("tree --slots 9 --colors 9", 2, "100,000,000"),
        ("tree --preset super --algorithm optimal", 2, "lookahead"),
        ("tree --max-guesses 4 --output old.json", 1, "no strategy"),
        ("tree --max-guesses few", 2, "'least'"),
        ("tree --memory 4", 2, "such as 500M or 4G"),
        ("tree --memory 999T --algorithm optimal", 1, "allow it less"),
        ("tree --checkpoint old.json", 1, "not a checkpoint"),
        ("tree --checkpoint missing/work", 1, "missing/work"),
        ("tree --checkpoint new.json --output new.json", 2, "--checkpoint"),
    ],
)
def test_a_failure_names_its_cause_and_changes_no_file(
    command, folder, monkeypatch, arguments, status, cause
):
    monkeypatch.chdir(folder)
    (folder / "old.json").write_text("old")
    found, output, errors = command(*arguments.split())
    assert (found, output) == (status, "")
    assert cause in errors
    assert (os.listdir(), (folder / "old.json").read_text()) == (["old.json"], "old")


@pytest.mark.parametrize(
    ("flags", "algorithm"),
    [
        ("--max-guesses least --memory 64M", Optimal("least")),
        ("--max-guesses 5 --width 2", Lookahead(2, 5)),
    ],
)
def test_the_flags_of_a_deep_search(command, folder, flags, algorithm):
    output = command("tree", "--slots", 3, "--json", "--checkpoint", folder / "a", *flags.split())[
        1
    ]
    expected = build_tree(Rules(3, 6), algorithm)
    assert [json.loads(output)[name] for name in ("algorithm", "total")] == [
        repr(algorithm),
        expected.total,
    ]


def test_a_missing_extra_is_named(command, folder, monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    assert "[plot]" in command("simulate", "--plot", folder / "a.png")[2]


def test_ctrl_c_twice_while_writing_leaves_the_old_file(terminal, folder):
    (folder / "a.csv").write_text("old")
    child = terminal("simulate", "--games", "1e7", "--output", str(folder / "a.csv"))
    child.expect_exact("Writing")
    child.expect_exact("Writing")  # redrawn, so the work is under way
    child.sendcontrol("c")
    child.expect_exact("Saving the results first")
    child.expect(r"Writing[^\r]*\r[^\r]*Writing")
    child.sendcontrol("c")
    assert "Traceback" not in child.read()
    assert child.wait() == 130
    assert (os.listdir(folder), (folder / "a.csv").read_text()) == (["a.csv"], "old")


STOPPING = """
import signal
games = 0
def policy(position, rng):
    global games
    games += not position.clues
    if games > 438 and position.clues:
        {}
    return position.possibility(0)
"""


@pytest.mark.parametrize(
    ("stop", "status"),
    [
        ("1 / 0", 1),
        ("signal.raise_signal(signal.SIGINT)", 130),
        ("signal.raise_signal(signal.SIGTERM)", 143),
    ],
)
def test_the_finished_games_are_printed_and_saved(process, folder, stop, status):
    (folder / "stopping.py").write_text(STOPPING.format(stop))
    flags = [f"--algorithm={name}" for name in ("minmax", "stopping:policy", "entropy")]
    flags += ["--output", folder / "a.csv", "--moves", folder / "b.csv", "--plot", folder / "c.svg"]
    result = process(
        "simulate", "--games=500", "--seed=1", "--json", *flags, PYTHONPATH=str(folder)
    )
    assert result.returncode == status
    assert b"stopped early" in result.stderr and b"Traceback" not in result.stderr
    assert [run["games"] for run in json.loads(result.stdout)] == [500, 438]
    games = pd.read_csv(folder / "a.csv")
    assert games.algorithm.value_counts().to_dict() == {"minmax": 500, "policy": 438}
    assert games.guesses.sum() == len(pd.read_csv(folder / "b.csv"))
    assert (folder / "c.svg").exists()


@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
def test_a_signal_while_writing_lets_the_file_finish(terminal, folder, name):
    child = terminal("simulate", "--games", "1e7", "--output", f"{folder}/a.csv")
    child.expect(r"Writing[^\r]*\r[^\r]*Writing")
    assert os.listdir(folder)
    child.kill(getattr(signal, name))
    assert "Traceback" not in child.read()
    assert (child.wait(), os.listdir(folder)) == (128 + getattr(signal, name), ["a.csv"])
    assert (folder / "a.csv").read_bytes().count(b"\n") == 10**7 + 1


def test_a_stopped_run_replaces_no_file(process, folder):
    (folder / "stopping.py").write_text(STOPPING.format("1 / 0"))
    (folder / "a.csv").write_text("old")
    flags = "--algorithm=stopping:policy", "--games=500", "--output", folder / "a.csv"
    assert b"a.partial.csv" in process("simulate", *flags, PYTHONPATH=str(folder)).stderr
    assert (folder / "a.csv").read_text() == "old"
    assert len(pd.read_csv(folder / "a.partial.csv")) == 438


def test_max_guesses_limits_both_algorithms(command):
    flags = "--games=all", "--algorithm=optimal", "--algorithm=lookahead", "--max-guesses=5"
    assert [run["worst"] for run in json.loads(command("simulate", *flags, "--json")[1])] == [5, 5]


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
@pytest.mark.parametrize(
    ("name", "output", "full"),
    [
        ("simulate", "a.csv", "a.csv"),
        ("simulate", "a.parquet", "a.parquet"),
        ("simulate", "a.csv", "a.svg"),
        ("tree", "a.json", "a.json"),
    ],
)
def test_a_failed_write_loses_nothing_else(command, folder, name, output, full):
    (folder / full).symlink_to("/dev/full")
    found = command(name, "--output", folder / output, "--plot", folder / "a.svg")
    assert (found[0], found[2]) == (1, f"Error: {folder / full}: No space left on device\n")
    assert "Games by number of guesses" in found[1]
    (other,) = {output, "a.svg"} - {full}
    assert (folder / other).stat().st_size


def test_a_closed_stdout_loses_no_file(process, folder):
    reading, writing = os.pipe()
    os.close(reading)
    result = process("tree", "--output", folder / "a.json", stdout=writing)
    os.close(writing)
    assert (result.returncode, Tree.load(folder / "a.json").total) == (1, 5801)


@pytest.mark.parametrize("job", ["simulate --slots 9 --colors 9", "simulate --games 1e12"])
def test_progress_shows_the_time_left(terminal, job):
    terminal(*job.split()).expect(r"\d:\d\d left")


def test_an_ascii_locale(process):
    ascii_only = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    if os.name == "nt":  # it has no such locale
        ascii_only["PYTHONIOENCODING"] = "ascii"
    result = process("tree", "--colors", "žlutá,modrá", **ascii_only)
    assert (result.returncode, result.stderr) == (0, b"")
    assert b"#####" in result.stdout


def test_lost_games_do_not_make_the_worse_player_look_better(command):
    flags = ["--games=all", "--algorithm=minmax", "--algorithm=first", "--rows=4"]
    runs = json.loads(command("simulate", *flags, "--json")[1])
    ours, theirs = (run["total"] + 5 * run["lost"] for run in runs)
    assert runs[1]["difference"] == pytest.approx((theirs - ours) / 1296) and theirs > ours
    assert "counts as 5 in the difference" in command("simulate", *flags)[1]


def test_a_flag_may_be_repeated_with_the_same_value(command):
    assert command("--slots", 2, "tree", "--slots", 2, "--repeats", "--no-repeats")[0] == 0


@pytest.mark.parametrize("link", [None, os.link, os.symlink])
@pytest.mark.parametrize(
    ("arguments", "suffix"),
    [
        ("simulate --words {} --weighted --output {}", ".csv"),
        ("--words {} simulate --moves {}", ".csv"),
        ("simulate --secrets {} --plot {}", ".svg"),
        ("tree --words {} --output {}", ".json"),
        ("tree --guesses {} --checkpoint {}", ".txt"),
        ("review --games {} --output {}", ".csv"),
        ("review --games log.csv --secrets {} --output {}", ".csv"),
        ("review --games log.csv --language {} --output {}", ".po"),
    ],
)
def test_no_output_replaces_an_input(command, folder, monkeypatch, arguments, suffix, link):
    if link is os.symlink and os.name == "nt":
        pytest.skip("Windows needs a privilege for symbolic links")
    monkeypatch.chdir(folder)
    (folder / "log.csv").write_text('game,guess,response\n0,abcd,"4,0"\n')
    (given := folder / f"input{suffix}").write_text("abcd,1\nface,2\n")
    output = f"{'link' if link else './input'}{suffix}"
    if link:
        link(given, output)
    status, _, errors = command(*arguments.format(given.name, output).split())
    assert status == 2 and "it needs a file of its own" in errors
    assert given.read_text() == "abcd,1\nface,2\n"


def test_the_json_has_the_rows_of_compare_algorithms(command):
    flags = ["--algorithm=random", "--algorithm=entropy", "--games=300", "--seed=2", "--rows=4"]
    printed = pd.DataFrame(json.loads(command("simulate", *flags, "--json")[1]))
    table = compare_algorithms(Rules(), ["random", "entropy"], 300, seed=2, rows=4)
    assert (printed.seconds > 0).all()
    table = table.drop(columns="seconds")
    assert printed[table.columns].fillna(0).equals(table)
