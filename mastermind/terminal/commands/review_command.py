"""`mastermind review`: the review of one game that was played elsewhere, or of a log of games."""

from __future__ import annotations

import math
import sys
from dataclasses import replace
from typing import Any, BinaryIO

import click

from ...rules.code import Code
from ...rules.rules import codec_of
from ...solver.contradiction import ContradictionError
from ...support.i18n import _
from ...support.progress import showing_progress
from ..console import printing
from ..model import wording
from ..model.match import Match, Mode
from ..model.review import review as review_match
from ..model.settings import Settings
from .clue_input import Sheet, read_sheet, scored_sheet
from .options import (
    EXISTING_FILE,
    POSITIVE,
    board_flags,
    clue_flags,
    command,
    failures,
    flag,
    switch,
    usage_errors,
    workers_flag,
)
from .playing import flagged_secret, flagged_settings, language_flag
from .plugins import algorithm_flag


@command
@clue_flags
@flag("--secret", "CODE", "The secret. The arguments are then only guesses.")
@flag(
    "--games",
    "FILE",
    "Review a log: a CSV, TSV, JSON or Parquet file with game, guess, and response or secret.",
    type=EXISTING_FILE,
)
@flag("--output", "FILE", "Write the reviewed log, as .csv or .parquet.")
@switch("--skip-bad", "List the bad games of a log, and review the others.")
@flag(
    "--rows",
    "N",
    "The number of guesses that a game may take. Default: no limit.",
    type=POSITIVE,
)
@algorithm_flag(
    "The algorithm whose guesses are shown beside those of one game. "
    "Default: minmax; with --weighted, a deep search.",
)
@flag(
    "--time-limit",
    "SECONDS",
    "The longest that the grade of one guess may take; 0 is no limit. "
    "Default: a fixed amount of work.",
    type=float,
)
@workers_flag
@board_flags
@language_flag
def review(
    clues: tuple[str, ...],
    file: BinaryIO | None,
    games: str | None,
    rows: int | None,
    **flags: Any,
) -> None:
    """Grade each guess of a game, for skill and for luck.

    Give the clues as for 'solve', or the secret and the guesses, or a log of many games:

    \b
        mastermind review aabb=0,0 cdef=1,1 ccce=4,0
        mastermind review --secret ccce aabb cdef ccce
        mastermind review --games log.csv --output reviewed.csv
    """
    secret = flags["secret"]
    if games and (clues or file or secret is not None or flags["algorithm"]):
        raise click.UsageError("--games does not go with clues, --file, --secret or --algorithm")
    if not games and (flags["output"] is not None or flags["skip_bad"]):
        raise click.UsageError("--output and --skip-bad go with --games")
    if secret is not None and file:
        raise click.UsageError("--secret takes its guesses as arguments; leave out --file")
    if not (games or clues or file):
        if secret is not None or sys.stdin.isatty():
            raise click.UsageError("give the clues, or --secret and the guesses, or --games")
        file = sys.stdin.buffer
    settings, seconds = flagged_settings(flags, None), flags["time_limit"]
    with usage_errors():
        codec_of(settings.rules).core_board("review")
    if settings.rules.weights and not (seconds or flags["algorithm"]):
        # The grades know where a complete search would take too long, but the algorithm does not.
        settings = replace(settings, time_limit=Settings.time_limit)
    options = {
        "rows": rows,
        "time_limit": math.inf if seconds == 0 else seconds,
        "workers": flags["workers"],
        "progress_bar": sys.stderr.isatty(),
    }
    if games:
        from .review_log import review_log  # it loads pandas

        review_log(settings.rules, games, flags, options)
        return
    if secret is None:
        sheet = read_sheet(file, clues, settings.rules, flags)
    else:
        sheet = scored_sheet(secret, clues, settings.rules, flags)
    settings = replace(settings, rules=sheet.rules)
    if secret is None:
        sheet.show(settings)
    match = _match(sheet, settings, flagged_secret(flags, sheet.rules))
    if rows and len(match.clues) > rows:
        raise click.UsageError(f"the game has {len(match.clues)} guesses, and --rows is {rows}")
    if flags["json"]:
        from .review_log import print_game_as_json

        print_game_as_json(match.rules, match.clues, options)
    else:
        with showing_progress(options["progress_bar"], "Reviewing"):
            made = review_match(match, rows or 0, options["time_limit"], flags["workers"])
        printing.review(match, made)


def _match(sheet: Sheet, settings: Settings, secret: Code | None) -> Match:
    """Return the game that these clues make, or fail if there is none."""
    if not sheet.clues:
        raise click.ClickException(_("there is no guess to review"))
    for (_guess, response), place in zip(sheet.clues, sheet.places[1:], strict=False):
        if response == sheet.rules.responses[-1]:
            raise click.ClickException(f"{place}: " + _("the game was won in the turn before"))
    with failures():
        try:
            sheet.position()
        except ContradictionError as error:
            lines = wording.contradiction_lines(error.suspects, error.all_unlisted, settings)
            raise click.ClickException("\n".join(lines)) from None
    return replace(Match.start(Mode.ASSIST, settings).with_clues(sheet.clues), secret=secret)
