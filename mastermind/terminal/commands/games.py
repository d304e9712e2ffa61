"""The commands for one game or answer: `play`, `solve` and `stats`."""

from __future__ import annotations

import sys
from dataclasses import replace
from typing import Any

import click

from ...trees.tree import Tree
from ..console import printing
from ..console.prompts import warn
from ..model.journal import Journal
from ..model.match import Match, Mode
from ..model.outline import outline_of
from ..model.stored import data_folder
from .answer import answer
from .clue_input import read_sheet
from .options import (
    BOARD_FLAGS,
    EXISTING_FILE,
    board_flags,
    clue_flags,
    command,
    failures,
    flag,
    switch,
)
from .playing import (
    flagged_secret,
    flagged_settings,
    game_flags,
    in_browser,
    language_flag,
    open_store,
    run,
)


@command
@flag("--secret", "CODE", "Break this code instead of a random one.")
@switch("--daily", "Break today's code, the same for everyone.")
@switch("--adversary", "Play an opponent who has no fixed secret.")
@game_flags
def play(daily: bool, adversary: bool, **flags: Any) -> None:
    """Break the computer's code."""
    asked = {Mode.FRIEND: flags["secret"] is not None, Mode.DAILY: daily, Mode.ADVERSARY: adversary}
    mode, *others = [mode for mode, given in asked.items() if given] or [Mode.BREAK]
    if others:
        raise click.UsageError("give only one of --secret, --daily and --adversary")
    if daily and flags["seed"] is not None:
        raise click.UsageError("the date sets the daily code; leave out --seed")
    store = open_store(flags)
    settings = flagged_settings(flags, store)
    code = flagged_secret(flags, settings.rules)
    run(flags, settings, store, Match.start(mode, settings, secret=code, seed=flags["seed"]))


@command
@clue_flags
@flag("--secret", "CODE", "Watch the computer break this code.")
@flag("--tree", "FILE", "Follow a saved tree, under its rules.", type=EXISTING_FILE)
@game_flags
def solve(clues: tuple[str, ...], **flags: Any) -> None:
    """Get help with a game that you play elsewhere, such as Wordle.

    Without clues, this suggests a guess for each row, and you enter what you played. With clues, it
    prints the codes that remain and the next guess. A response is blacks, whites; or a mark for
    each letter (2 right, 1 elsewhere, 0 absent):

    \b
        mastermind solve aabb=1,0 acdd=0,2
        mastermind solve --words words.txt crane=01002
    """
    piped, secret = not (sys.stdin.isatty() or in_browser()), flags["secret"]
    is_game = flags["plain"] or secret is not None or not piped
    scripted = clues or flags["file"] or flags["json"] or not is_game
    if scripted and secret is not None:
        raise click.UsageError("--secret is for a game; it does not go with clues or --json")
    if flags["tree"] and flags["algorithm"] is not None:
        raise click.UsageError("give --algorithm or --tree, not both")
    store = None if scripted else open_store(flags)
    with failures():
        tree = flags["tree"] and Tree.load(flags["tree"])
    settings = flagged_settings(flags, store, tree)
    if not scripted:
        mode = Mode.ASSIST if secret is None else Mode.WATCH
        code = flagged_secret(flags, settings.rules)
        match = Match.start(mode, settings, secret=code, seed=flags["seed"], tree=tree)
        run(flags, settings, store, match)
        return
    file = flags["file"] or (sys.stdin.buffer if piped and not clues else None)
    sheet = read_sheet(file, clues, settings.rules, flags)
    if not answer(sheet, replace(settings, rules=sheet.rules), tree, flags["seed"], flags["json"]):
        click.get_current_context().exit(1)


@command
@board_flags
@language_flag
def stats(**flags: Any) -> None:
    """Show your games, wins, streak and mean loss.

    The mean loss is how many guesses your choices cost in a game, compared with the best play.
    Without flags that choose a board, every board that you have played is shown.
    """
    rules = flagged_settings(flags, None).rules
    is_given = any(flags[name] is not None for name in BOARD_FLAGS)
    with Journal(data_folder()) as journal:
        printing.statistics(journal, outline_of(rules) if is_given else None)
    warn(*journal.warnings())
