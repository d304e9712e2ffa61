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
from .options import BOARD_FLAGS, board_flags, failures, usage_errors
from .playing import flagged_settings, game_flags, in_browser, language_flag, open_store, run


@click.command()
@click.option("--secret", metavar="CODE", help="Break this code instead of a random one.")
@click.option("--daily", is_flag=True, help="Break today's code, which is the same for everyone.")
@click.option(
    "--adversary",
    is_flag=True,
    help="The computer holds no secret, and always gives the response that leaves the most "
    "possibilities.",
)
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


@click.command()
@click.argument("clues", nargs=-1, metavar="[GUESS=RESPONSE]...")
@click.option("--file", type=click.File("rb"), help="Read clues from a file; - is standard input.")
@click.option("--json", "as_json", is_flag=True, help="Print the answer to the clues as JSON.")
@click.option(
    "--secret", metavar="CODE", help="Your code. The computer then scores its own guesses."
)
@click.option(
    "--tree",
    "tree_path",
    type=click.Path(exists=True, dir_okay=False),
    help="Follow a strategy that 'mastermind tree' saved. The file also sets the rules.",
)
@game_flags
def solve(
    clues: tuple[str, ...],
    file: BinaryIO | None,
    as_json: bool,
    secret: str | None,
    **flags: Any,
) -> None:
    """Have the computer break your code, or find the best next guess.

    Without clues, this starts a game in which the computer guesses. With clues, it prints the
    codes that are still possible and the best next guess. A response is blacks, then whites; or
    with --words, a mark for each letter (2 right, 1 elsewhere, 0 absent):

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
        mode = Mode.SOLVE if secret is None else Mode.WATCH
        code = _secret(secret, settings.rules)
        match = Match.start(mode, settings, secret=code, seed=flags["seed"], tree=tree)
        run(flags, settings, store, match)
        return
    if piped and not clues and file is None:
        file = sys.stdin.buffer
    sheet = read_sheet(file, clues, settings.rules, flags)
    if not answer(sheet, replace(settings, rules=sheet.rules), tree, flags["seed"], as_json):
        click.get_current_context().exit(1)


@click.command()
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
