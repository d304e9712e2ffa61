"""The parts of `mastermind review` that work on frames: a log in a file, and JSON."""

from __future__ import annotations

import csv
import io
import json
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import click
import pandas as pd
from pandas.core.groupby import DataFrameGroupBy

from ...rules.code import Clue
from ...rules.rules import Rules, codec_of
from ...simulation.log_reading import Log, with_index_as_columns
from ...simulation.reviews import review
from ...simulation.saving import FORMULA
from ...text.codes import parse_played
from ...text.decoding import decode
from ...text.logs import GAME_KEYS, read_log, usual_names
from ...text.responses import read_response
from ..console.prompts import say, say_table, warn, warner
from ..model.unlisted import with_words
from ..model.wording import board_text
from . import outputs
from .clue_input import typing_rules_of
from .options import failures

_CODES = ("secret", "guess", "response", "best_guess")  # text, even if they look like numbers
_INTEGER = r"0|-?[1-9][0-9]{0,14}"
_NUMBER = rf"(?:-0|{_INTEGER})(?:\.[0-9]+)?(?:e[-+]?[0-9]+)?|"


def review_log(rules: Rules, path: str, flags: dict[str, Any], options: dict[str, Any]) -> None:
    """Review the games in a file, print a summary, and write the result to --output."""
    write = outputs.prepare_table(flags["output"])
    with failures(f"{path}: "):
        log = _read(path, flags["encoding"])
        rules = _with_played_words(rules, log, flags)
        reviewed = review(rules, log, skip_bad=bool(flags["skip_bad"]), **options)
        for game, reason in reviewed.attrs.pop("skipped", []):
            warn(f"{path}: skipped game {game}, {reason}")
        if reviewed.empty:
            raise ValueError("the log has no games" if log.empty else "every game was skipped")
        played = Log(rules, reviewed)
        if wasted := played.replay.wasted.sum():
            warn(f"{path}: wasted turns, which have no valid guess: {wasted:,}")
        solved = played.replay.won[played.order.argsort()]
        summary = _summary(reviewed.assign(solved=solved), options["rows"])
    with failures(f"{flags['output']}: "):
        outputs.deliver(
            lambda: _print_summary(rules, summary, flags["json"]), lambda: write([reviewed])
        )


def print_game_as_json(rules: Rules, clues: Sequence[Clue], options: dict[str, Any]) -> None:
    """Print the review of one game. Codes and responses are lists, as `solve` gives them."""
    moves = review(rules, [clues], **options)
    game = _games(moves.assign(solved=moves["secret"].notna()))
    game = game.drop(columns="possible").assign(par=moves["par"][0])
    moves["guess"], moves["response"] = (pd.Series(each) for each in zip(*clues, strict=True))
    moves["best_guess"] = moves["best_guess"].map(
        codec_of(rules).palette.read_text, na_action="ignore"
    )
    moves = moves.drop(columns=["game", "secret", *codec_of(rules).scoring.counts])
    click.echo(json.dumps({**_records(game)[0], "moves": _records(moves)}))


def _read(path: str, encoding: str | None) -> pd.DataFrame:
    data, report = Path(path).read_bytes(), warner(path)
    if not data.startswith(b"PAR1"):
        csv.field_size_limit(2**31 - 1)  # a player's reply may be long
        names, rows = read_log(decode(data, encoding, report), report)
        cells = pd.DataFrame(rows, columns=names, dtype=object)
        # An empty column without a name is the edge of a Markdown table, or the like.
        columns = [each for name, each in cells.items() if name or each.any()]
        return pd.concat(map(_typed, columns), axis=1)
    try:
        log = pd.read_parquet(io.BytesIO(data))
    except OSError as error:  # how pyarrow reports some damage
        raise ValueError(error) from None
    log = with_index_as_columns(log).reset_index(drop=True)
    return log.set_axis(usual_names(list(log.columns)), axis=1)


def _with_played_words(rules: Rules, log: pd.DataFrame, flags: dict[str, Any]) -> Rules:
    """Add the words of a log that the list of --words lacks. Bad cells are left to `review`."""
    if flags["words"] is None or not log.columns.is_unique:
        return rules
    cells = (
        log.reindex(columns=["guess", "secret", "response"]).astype(object).fillna("").astype(str)
    )
    typing_rules = typing_rules_of(rules, flags, [*cells["guess"], *cells["secret"]])
    guesses, secrets = [], []
    for guess, secret, response in cells.drop_duplicates().itertuples(index=False):
        with suppress(ValueError):
            guesses.append(parse_played(guess, typing_rules))
            is_won = response and read_response(response, rules) == codec_of(rules).win
            secrets.append(guesses[-1] if is_won else parse_played(secret, typing_rules))
    return rules if typing_rules is rules else with_words(rules, guesses, secrets, warn)


def _typed(column: pd.Series[Any]) -> pd.Series[Any]:
    """Turn a column into numbers if that loses nothing. Otherwise undo the marking of formulas."""
    choices, distinct = pd.factorize(column)
    name, cells = column.name, pd.Series(distinct, dtype=str)
    number = _INTEGER if name in GAME_KEYS else _NUMBER  # the players 4.1 and 4.10 are two
    if name not in _CODES and cells.str.fullmatch(number).all():
        cells = pd.to_numeric(cells)
    else:
        cells = cells.mask(cells.str.match(f"'(?:{FORMULA})"), cells.str[1:])
    return pd.Series(cells.array.take(choices), name=name)


def _games(reviewed: pd.DataFrame) -> pd.DataFrame:
    """Sum up each game, given a column `solved`. A sum is missing if any of its figures is."""
    moves = _grouped(reviewed, [key for key in GAME_KEYS if key in reviewed])
    sums = moves[["skill", "luck"]].sum().mask(moves["luck"].count() < moves.size(), axis=0)
    totals = {"guesses": moves.size(), "possible": moves["possible"].sum()}
    return sums.assign(**totals, exact=moves["exact"].all(), solved=moves["solved"].any())


def _summary(reviewed: pd.DataFrame, limit: int | None) -> pd.DataFrame:
    """Sum up the games of each player, or all games if the log names no players."""
    games = _games(reviewed)
    won = games["solved"]
    lost = ~won & (games["guesses"] == limit)
    games = games.assign(lost=lost, unfinished=~won & ~lost)
    players = [key for key in GAME_KEYS[1:] if key in reviewed]
    groups = _grouped(games.assign(length=games["guesses"].where(won)), players or [0] * len(games))
    summary = groups.agg(
        games=("solved", "size"),
        wins=("solved", "sum"),
        lost=("lost", "sum"),
        unfinished=("unfinished", "sum"),
        guesses=("length", "mean"),
        possible=("possible", "sum"),
        skill=("skill", "mean"),
        luck=("luck", "mean"),
        exact=("exact", "all"),
    )
    summary["possible"] /= groups["guesses"].sum()
    return summary.drop(columns=[] if limit else ["lost"]).reset_index(drop=not players)


def _grouped(frame: pd.DataFrame, keys: list[Any]) -> DataFrameGroupBy[Any, Any]:
    return frame.groupby(keys, sort=False, observed=True, dropna=False)


def _print_summary(rules: Rules, summary: pd.DataFrame, as_json: bool) -> None:
    rows = _records(summary)
    if as_json:
        click.echo(json.dumps(rows, default=str))
        return
    say(f"Board: {board_text(rules)}. Guesses is the mean of the wins.")
    say("Possible is a share of the guesses. Skill and luck are means for a game.", "")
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
