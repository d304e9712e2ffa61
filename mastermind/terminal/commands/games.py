"""The commands for one game or answer: `play`, `solve` and `stats`."""

from __future__ import annotations

import sys
from dataclasses import replace
from typing import Any, BinaryIO

import click

from ...rules.code import Code
from ...rules.rules import Rules
from ...text.codes import parse_code
from ...trees.tree import Tree
from ..console import printing
from ..console.prompts import warn
from ..model.journal import Journal
from ..model.match import Match, Mode, checked_secret
from ..model.outline import outline_of
from ..model.stored import data_folder
from .answer import answer
from .clue_input import read_sheet
from .options import BOARD_FLAGS, GroupedHelp, board_flags, failures, flag, switch, usage_errors
from .playing import flagged_settings, game_flags, in_browser, language_flag, open_store, run


@click.command(cls=GroupedHelp)
@flag("--secret", "CODE", "Break this code instead of a random one.")
@switch("--daily", "Break today's code, the same for everyone.")
@switch("--adversary", "Play an opponent who has no fixed secret.")
@game_flags
def play(secret: str | None, daily: bool, adversary: bool, **flags: Any) -> None:
    """Break the computer's code."""
    asked = {Mode.FRIEND: secret is not None, Mode.DAILY: daily, Mode.ADVERSARY: adversary}
    mode, *others = [mode for mode, given in asked.items() if given] or [Mode.BREAK]
    if others:
        raise click.UsageError("give only one of --secret, --daily and --adversary")
    if daily and flags["seed"] is not None:
        raise click.UsageError("the date sets the daily code; leave out --seed")
    store = open_store(flags)
    settings = flagged_settings(flags, store)
    code = _secret(secret, settings.rules)
    run(flags, settings, store, Match.start(mode, settings, secret=code, seed=flags["seed"]))


@click.command(cls=GroupedHelp)
@click.argument("clues", nargs=-1, metavar="[GUESS=RESPONSE]...")
@click.option("--file", type=click.File("rb"), help="Read clues from a file, or - for stdin.")
@click.option("--json", "as_json", is_flag=True, help="Print the answer as JSON.")
@flag("--secret", "CODE", "Watch the computer break this code.")
@click.option(
    "--tree",
    "tree_path",
    type=click.Path(exists=True, dir_okay=False),
    help="Follow a saved tree, under its rules.",
)
@game_flags
def solve(
    clues: tuple[str, ...],
    file: BinaryIO | None,
    as_json: bool,
    secret: str | None,
    **flags: Any,
) -> None:
    """Get help with a game that you play elsewhere, such as Wordle.

    Without clues, this suggests a guess for each row, and you enter what you played. With clues, it
    prints the codes that remain and the next guess. A response is blacks, whites; or a mark for
    each letter (2 right, 1 elsewhere, 0 absent):

    \b
        mastermind solve aabb=1,0 acdd=0,2
        mastermind solve --words words.txt crane=01002
    """
    piped = not (sys.stdin.isatty() or in_browser())
    scripted = bool(clues or file or as_json or (piped and not flags["plain"] and secret is None))
    if scripted and secret is not None:
        raise click.UsageError("--secret is for a game; it does not go with clues or --json")
    store = None if scripted else open_store(flags)
    tree = _tree(flags["tree_path"], flags)
    settings = flagged_settings(flags, store, tree)
    if not scripted:
        mode = Mode.ASSIST if secret is None else Mode.WATCH
        code = _secret(secret, settings.rules)
        match = Match.start(mode, settings, secret=code, seed=flags["seed"], tree=tree)
        run(flags, settings, store, match)
        return
    if piped and not clues and file is None:
        file = sys.stdin.buffer
    sheet = read_sheet(file, clues, settings.rules, flags)
    if not answer(sheet, replace(settings, rules=sheet.rules), tree, flags["seed"], as_json):
        click.get_current_context().exit(1)


@click.command(cls=GroupedHelp)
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


def _secret(text: str | None, rules: Rules) -> Code | None:
    with usage_errors("--secret"):
        return None if text is None else checked_secret(parse_code(text, rules), rules)


def _tree(path: str | None, flags: dict[str, Any]) -> Tree | None:
    if path is None:
        return None
    if flags["algorithm"] is not None:
        raise click.UsageError("give --algorithm or --tree, not both")
    with failures():
        return Tree.load(path)
