"""`mastermind puzzle`: one puzzle to solve, or any number to print."""

from __future__ import annotations

import json
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import click

from ...rules.rules import Rules
from ...solver.puzzle import LEVELS, Puzzle, derived_seed, make_puzzle
from ...support.arguments import seed_or_random
from ...support.progress import showing_progress
from ...text.writing import format_clue, format_code
from ..console.prompts import say
from ..model.match import Match, Mode, PuzzleRequest
from ..model.saved import clues_to_json
from .options import (
    command,
    failures,
    flag,
    switch,
    written_count,
)
from .playing import flagged_settings, game_flags, in_browser, open_store, run

_SLOW_BOARD = 10**6  # On a board with more codes than this, making a puzzle shows a progress bar.


def _read_count(text: str) -> int:
    if count := written_count(text):
        return count
    raise click.BadParameter("give a number from 1, such as 50 or 1e3")


@command
@click.option(
    "--level",
    type=click.Choice(LEVELS, case_sensitive=False),
    help="How hard the puzzle is. Default: medium; with --seed or when printing, any level.",
)
@flag("--clues", "N", "Give exactly N clues.", type=click.IntRange(0))
@flag("--count", "N", "Print N puzzles.", type=_read_count)
@switch("--json", "Print each puzzle as a line of JSON.")
@game_flags
def puzzle(count: int | None, **flags: Any) -> None:
    """Solve a puzzle, or print puzzles with their secrets.

    A puzzle's clues leave exactly one code, and every clue is needed. On a terminal, or with
    --plain, you solve the puzzle. With --count or --json, or if the output is a pipe or a file, the
    puzzle is printed instead.
    """
    has_player = in_browser() or (sys.stdin.isatty() and sys.stdout.isatty())
    request, seed = PuzzleRequest(flags["level"], flags["clues"]), flags["seed"]
    if count or flags["json"] or not (has_player or flags["plain"]):
        rules, seed = flagged_settings(flags, None).rules, seed_or_random(seed)
        for number in range(count or 1):
            with _making(rules):
                own_seed = derived_seed(seed, f"puzzle {number}") if number else seed
                made = make_puzzle(rules, own_seed, request.clues, level=request.level)
            if flags["json"]:
                click.echo(json.dumps({"clues": clues_to_json(made.clues), "secret": made.secret}))
            else:
                _print(made, rules, number)
        return
    store = open_store(flags)
    settings = flagged_settings(flags, store)
    # A seed must give the puzzle that the same flags print, so it ignores the stored level.
    if seed is None:
        request = request._replace(level=settings.level)
    with _making(settings.rules):
        match = Match.start(Mode.PUZZLE, settings, seed=seed, request=request)
    run(flags, settings, store, match)


@contextmanager
def _making(rules: Rules) -> Iterator[None]:
    show_bar = sys.stderr.isatty() and rules.size > _SLOW_BOARD
    with failures(), showing_progress(show_bar, "Making a puzzle"):
        yield


def _print(made: Puzzle, rules: Rules, number: int) -> None:
    """Print a puzzle in the form of a clue file, which `solve` can read."""
    say(*[""] * bool(number), f"# Puzzle {number + 1}")
    say(*(format_clue(clue, rules) for clue in made.clues))
    say(f"# Secret: {format_code(made.secret, rules)}")
