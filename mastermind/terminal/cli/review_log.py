"""The parts of `mastermind review` that work on frames: a log in a file, and JSON."""

from __future__ import annotations

import io
import json
import re
from collections.abc import Sequence
from itertools import islice
from pathlib import Path
from typing import Any

import click
import pandas as pd

from ...rules.code import Clue
from ...rules.reading.strings import LONGEST_TEXT
from ...rules.reading.table import delimiter_of, split_cells
from ...rules.rules import Rules
from ...study.log_reading import COLUMNS, NEEDED, with_index_as_columns
from ...study.reviews import review
from ...study.saving import FORMULA
from ...support.decoding import decode
from ..console.prompts import say, say_table, warn
from . import outputs
from .options import failures
from .report import rules_text

_CODES = ("secret", "guess", "response", "best_guess")  # text, even if they look like numbers
_INTEGER = r"0|-?[1-9][0-9]{0,14}"
_NUMBER = rf"(?:-0|{_INTEGER})(?:\.[0-9]+)?(?:e[-+]?[0-9]+)?|"
_MOST_TITLES = 100  # lines above the header
_FENCE = re.compile(r"^```\s*$", re.MULTILINE)  # ends a block of Markdown
_RULER = ":?-+:?|"  # a cell of the line under the header of a Markdown table


def review_log(rules: Rules, path: str, flags: dict[str, Any], options: dict[str, Any]) -> None:
    """Review the games in a file, print a summary, and write the result to --output."""
    write = outputs.prepare(flags["output"], "--output", outputs.TABLE_WRITERS)
    with failures(f"{path}: "):
        reviewed = review(rules, _read(path, flags["encoding"]), **options)
        if reviewed.empty:
            raise ValueError("the log has no games")
    with failures(f"{flags['output']}: "):
        outputs.deliver(
            lambda: _print_summary(rules, reviewed, flags["as_json"]), lambda: write([reviewed])
        )


def print_game_as_json(rules: Rules, clues: Sequence[Clue], options: dict[str, Any]) -> None:
    """Print the review of one game. Codes and responses are lists, as `solve` gives them."""
    moves = review(rules, [clues], **options)
    game = _games(moves).assign(par=moves["par"][0], solved=bool(moves["secret"].count()))
    moves["guess"], moves["response"] = (pd.Series(each) for each in zip(*clues, strict=True))
    moves["best_guess"] = moves["best_guess"].map(rules._codec.read_text, na_action="ignore")
    moves = moves.drop(columns=["game", "secret", *rules._codec.scoring.counts])
    click.echo(json.dumps({**_records(game)[0], "moves": _records(moves)}))


def _read(path: str, encoding: str | None) -> pd.DataFrame:
    data = Path(path).read_bytes()
    if not data.startswith(b"PAR1"):
        return _read_csv(decode(data, encoding, lambda note: warn(f"{path}: {note}")))
    outputs.require("pyarrow", "parquet", "--games")
    try:
        log = pd.read_parquet(io.BytesIO(data))
    except OSError as error:  # how pyarrow reports some damage
        raise ValueError(error) from None
    return with_index_as_columns(log).reset_index(drop=True).rename(columns=_usual_name)


def _usual_name(name: Any) -> Any:
    usual = str(name).strip().lower()
    return usual if usual in (*COLUMNS, "algorithm") else name


def _read_csv(text: str) -> pd.DataFrame:
    """Read the table whose header is the line that names most of the needed columns."""

    def needed_in(line: str) -> int:
        return len({*map(_usual_name, split_cells(line, delimiter_of(line)))} & {*NEEDED})

    if not text.strip():
        raise ValueError("the file is empty")
    file = io.StringIO(text, None)
    lines = [line[:LONGEST_TEXT] for line in islice(file, _MOST_TITLES)]
    header = max(lines, key=needed_in)
    titles, text = lines.index(header), file.getvalue()
    if titles and lines[titles - 1].startswith("```"):
        *above, rest = text.split("\n", titles)
        text = "\n".join([*above, _FENCE.split(rest, 1)[0]])
    table = _cells(text, delimiter_of(header), titles)
    if len(table) > 1 and table.iloc[1].str.strip().str.fullmatch(_RULER).all():
        table = table.drop(index=1)
    table = table.loc[(table != "").any(axis=1), (table != "").any()]
    names = [_usual_name(name) for name in table.iloc[0]] if len(table) else []
    columns = (_typed(table.iloc[1:, place], name) for place, name in enumerate(names))
    return pd.DataFrame(dict(enumerate(columns))).set_axis(names, axis=1)


def _cells(text: str, delimiter: str, titles: int) -> pd.DataFrame:
    """Return the cells below the titles as text. The header is the first row."""
    try:
        return pd.read_csv(
            io.StringIO(text),
            sep=delimiter,
            skiprows=titles,
            header=None,  # or pandas would rename a repeated column, and index by a spare cell
            dtype=str,
            keep_default_na=False,
            skipinitialspace=True,
        )
    except pd.errors.ParserError as error:
        if not (found := re.search(r"fields in line (\d+)", str(error))):
            raise
        advice = '; a response such as "1,0" needs its quotes' if delimiter == "," else ""
        raise ValueError(f"line {found[1]} has more cells than the header{advice}") from None


def _typed(column: pd.Series[Any], name: str) -> pd.Series[Any]:
    """Turn a column into numbers if that loses nothing. Otherwise undo the marking of formulas."""
    choices, distinct = pd.factorize(column)
    cells = pd.Series(distinct).str.strip()
    if name not in _CODES and cells.str.fullmatch(_INTEGER if name == "game" else _NUMBER).all():
        cells = pd.to_numeric(cells)
    else:
        cells = cells.mask(cells.str.match(f"'(?:{FORMULA})"), cells.str[1:])
    return pd.Series(cells.array.take(choices))


def _games(reviewed: pd.DataFrame) -> pd.DataFrame:
    """Sum up each game. Its skill and luck are missing if any of its figures is."""
    keys = [key for key in ("algorithm", "game") if key in reviewed]
    moves = reviewed.groupby(keys, sort=False, observed=True, dropna=False)
    sums = moves[["skill", "luck"]].sum().mask(moves["luck"].count() < moves.size(), axis=0)
    return sums.assign(guesses=moves.size(), exact=moves["exact"].all())


def _print_summary(rules: Rules, reviewed: pd.DataFrame, as_json: bool) -> None:
    """Print the means for a game: of each algorithm, if the log names them."""
    games, is_comparison = _games(reviewed), "algorithm" in reviewed
    keys: Any = "algorithm" if is_comparison else [0] * len(games)
    groups = games.groupby(keys, sort=False, observed=True, dropna=False)
    means = groups[["guesses", "skill", "luck"]].mean()
    summary = pd.concat([groups.size().rename("games"), means, groups["exact"].all()], axis=1)
    rows = _records(summary.reset_index(drop=not is_comparison))
    if as_json:
        click.echo(json.dumps(rows, default=str))
        return
    say(f"Board: {rules_text(rules)}. Guesses, skill and luck are means for a game.", "")
    say_table([list(rows[0]), *(list(map(_cell, row.values())) for row in rows)])


def _records(frame: pd.DataFrame) -> list[dict[Any, Any]]:
    """Return the rows as plain Python values, with None for a missing one."""
    return frame.astype(object).where(frame.notna(), None).to_dict("records")


def _cell(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float):
        return f"{value:z.4f}"
    return f"{value:,}" if isinstance(value, int) else "-" if value is None else str(value)
