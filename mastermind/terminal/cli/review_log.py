"""`mastermind review --games`: reading a log from a file, and the summary of its review."""

from __future__ import annotations

import csv
import io
import sys
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

import click
import pandas as pd

from ...rules.rules import Rules
from ...study.log_reading import COLUMNS, NEEDED
from ...study.reviews import review
from ...study.saving import FORMULA, save_frames
from ...support.decoding import decode
from ...support.files import check_writable
from ..console.prompts import say, say_table, warn
from . import outputs
from .options import failures
from .report import rules_text

_CODES = ("secret", "guess", "response", "best_guess")  # text, even if they look like numbers
_INTEGER = r"0|-?[1-9][0-9]{0,17}"
_NUMBER = rf"(?:-0|{_INTEGER})(?:\.[0-9]+)?(?:e[-+]?[0-9]+)?|"
_MOST_TITLES = 100  # lines above the header


def review_log(rules: Rules, path: str, seconds: float | None, flags: dict[str, Any]) -> None:
    """Review the games in a file, write the result to --output, and print its summary."""
    if (output := flags["output"]) is not None:
        if not output.lower().endswith((".csv", ".parquet")):
            raise click.BadParameter("the name must end in .csv or .parquet", param_hint="--output")
        if output.lower().endswith(".parquet"):
            outputs.require("pyarrow", "parquet", "--output")
        check_writable(output)
    with failures(f"{path}: "):
        log = _read(path, flags["encoding"])
        options = {"workers": flags["workers"], "progress_bar": sys.stderr.isatty()}
        reviewed = review(rules, log, time_limit=seconds, **options)
        if reviewed.empty:
            raise ValueError("the log has no games")
    steps = [partial(_print_summary, rules, reviewed, flags["as_json"])]
    outputs.deliver(*steps, *[partial(save_frames, output, [reviewed])] if output else [])


def _read(path: str, encoding: str | None) -> pd.DataFrame:
    data = Path(path).read_bytes()
    if data.startswith(b"PAR1"):
        outputs.require("pyarrow", "parquet", "--games")
        log = pd.read_parquet(io.BytesIO(data))
        log = log.reset_index() if any(log.index.names) else log
    else:
        log = _read_csv(decode(data, encoding, lambda note: warn(f"{path}: {note}")))
    return log.rename(columns=_usual_name)


def _usual_name(name: Any) -> Any:
    usual = str(name).strip().lower()
    return usual if usual in (*COLUMNS, "algorithm") else name


def _read_csv(text: str) -> pd.DataFrame:
    """Read a table whose header names the needed columns. The header also shows the separator."""
    file, start, separator = io.StringIO(text, newline=None), 0, ","
    lines = list(islice(file, _MOST_TITLES))
    most = 0
    for number, line in enumerate(lines):
        for each in ",;\t|":
            names = map(_usual_name, next(csv.reader([line[:100_000]], delimiter=each), []))
            if (count := len(set(NEEDED).intersection(names))) > most:
                most, start, separator = count, number, each
    file.seek(0)
    table = pd.read_csv(
        file, sep=separator, skiprows=start, header=None, dtype=str, keep_default_na=False
    )
    table, names = table[1:], list(table.iloc[0])
    table = table[(table != "").any(axis=1)].reset_index(drop=True)
    columns = (_typed(table[place], _usual_name(name)) for place, name in enumerate(names))
    return pd.concat(columns, axis=1, keys=names)


def _typed(column: pd.Series[Any], name: str) -> pd.Series[Any]:
    """Turn a column into numbers if that loses nothing. Otherwise undo the marking of formulas."""
    choices, distinct = pd.factorize(column)
    cells = pd.Series(distinct).str.strip()
    if name not in _CODES and cells.str.fullmatch(_INTEGER if name == "game" else _NUMBER).all():
        cells = pd.to_numeric(cells)
    else:
        cells = cells.mask(cells.str.match(f"'(?:{FORMULA})"), cells.str[1:])
    return pd.Series(cells.array.take(choices))


def _print_summary(rules: Rules, reviewed: pd.DataFrame, as_json: bool) -> None:
    """Print the means for a game: of each algorithm, if the log names them."""
    keys = ["algorithm"] * ("algorithm" in reviewed)
    moves = reviewed.groupby([*keys, "game"], sort=False, observed=True, dropna=False)
    games = moves[["skill", "luck"]].sum().mask(moves["luck"].count() < moves.size(), axis=0)
    games = games.assign(guesses=moves.size(), exact=moves["exact"].all())
    groups = (
        games.groupby(level=0, sort=False, dropna=False)
        if keys
        else games.groupby([0] * len(games))
    )
    summary = groups.agg(
        games=("guesses", "size"),
        guesses=("guesses", "mean"),
        skill=("skill", "mean"),
        luck=("luck", "mean"),
        exact=("exact", "all"),
    ).reset_index(drop=not keys)
    if as_json:
        click.echo(summary.to_json(orient="records", double_precision=15))
        return
    say(f"Board: {rules_text(rules)}. Guesses, skill and luck are means for a game.", "")
    say_table([list(summary), *(list(map(_cell, row)) for row in summary.itertuples(index=False))])


def _cell(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float):
        return "-" if pd.isna(value) else f"{value:.4f}"
    return f"{value:,}" if isinstance(value, int) else str(value)
