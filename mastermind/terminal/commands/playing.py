"""From flags to a game: the settings that they make, and the front end that plays it."""

from __future__ import annotations

import codecs
import math
import os
import sys
from functools import partial
from typing import TYPE_CHECKING, Any

import click

from ...rules.code import Code
from ...rules.rules import Rules
from ...support.i18n import translating
from ...text.codes import parse_code
from ..console.prompts import warn
from ..model.journal import Journal
from ..model.languages import LANGUAGES, load_catalog
from ..model.match import Match, Mode, checked_secret
from ..model.saved import StoredGame
from ..model.settings import DEFAULT_ALGORITHM, MOST_ROWS, Settings, SettingsFile, default_algorithm
from ..model.stored import data_folder
from .options import BOARD_FLAGS, board_flags, flag, flagged_rules, stacked, switch, usage_errors
from .plugins import ALGORITHM_HELP, algorithm_flag

if TYPE_CHECKING:
    from ...trees.tree import Tree

_PREFERENCES = ("rows", "algorithm", "digits", "language", "time_limit", "coach", "level")
_SAVED_FLAGS = ("rows", "algorithm", "coach", "seed")

language_flag = flag("--language", "CODE|FILE", f"{', '.join(LANGUAGES)}, or a .po file.")
game_flags = stacked(
    switch("--plain", "Use lines of text, not the full screen."),
    flag("--rows", "N", "The guesses that a game may take.", type=click.IntRange(1, MOST_ROWS)),
    switch("--coach/--no-coach", "Grade each guess, and say what is certain."),
    switch("--digits/--letters", "Show colors as digits or letters."),
    flag("--seed", "N", "The same seed gives the same game.", type=click.IntRange(0, 2**64 - 1)),
    algorithm_flag(f"{ALGORITHM_HELP} Default: minmax."),
    flag("--time-limit", "SECONDS", "For one search; 0 is no limit. Default: 1.", type=float),
    language_flag,
    board_flags,
)


def in_browser() -> bool:
    """Whether `textual serve` runs this process. The streams are then pipes to a web page."""
    return os.environ.get("TEXTUAL_DRIVER") == "textual.drivers.web_driver:WebDriver"


def open_store(flags: dict[str, Any]) -> SettingsFile | None:
    """Return the settings file if the game will use the full-screen board, and otherwise None.

    Only the board uses stored settings.
    """
    if flags["plain"] or not (in_browser() or _on_capable_terminal()):
        return None
    with usage_errors("--language"), translating(load_catalog(flags["language"])):
        return SettingsFile()


def _on_capable_terminal() -> bool:
    return (
        all(stream.isatty() for stream in (sys.stdin, sys.stdout, sys.stderr))
        and os.environ.get("TERM") != "dumb"
        and codecs.lookup(sys.stdout.encoding).name == "utf-8"
    )


def flagged_settings(
    flags: dict[str, Any], store: SettingsFile | None, tree: Tree | None = None
) -> Settings:
    """Apply the flags to the stored or default settings, and activate the resulting language."""
    base = store.settings if store else Settings()
    changes = {name: flags[name] for name in _PREFERENCES if flags.get(name) is not None}
    with usage_errors("--language"):
        catalog = load_catalog(changes.get("language", base.language))
    click.get_current_context().with_resource(translating(catalog))
    if not 0 <= changes.get("time_limit", 0) < math.inf:
        raise click.BadParameter("give seconds, or 0 for no limit", param_hint="--time-limit")
    rules = flagged_rules(flags, tree.rules if tree else base.rules)
    if tree and rules != tree.rules:
        given = ", ".join(f"--{name}" for name in BOARD_FLAGS if flags[name] is not None)
        raise click.UsageError(f"the tree is for another board; leave out {given}")
    if "algorithm" in changes:
        changes["keep_algorithm"] = True
    elif base.algorithm == DEFAULT_ALGORITHM and not base.keep_algorithm:
        changes["algorithm"] = default_algorithm(rules)
    with usage_errors("--algorithm"):
        return base.updated(rules=rules, **changes)


def flagged_secret(flags: dict[str, Any], rules: Rules) -> Code | None:
    with usage_errors("--secret"):
        text = flags["secret"]
        return None if text is None else checked_secret(parse_code(text, rules), rules)


def run(
    flags: dict[str, Any], settings: Settings, store: SettingsFile | None, match: Match | None
) -> None:
    """Play `match`, or start at the menu. With a `store` use the board, and else the console."""
    status = None
    if store is None:
        from ..console import session  # each front end is loaded only if it is used
    with Journal(data_folder()) if store else session.open_journal() as journal:
        unfinished = journal.unfinished(settings, partial(_fits, flags, settings, match))
        if store is None:
            session.run(settings, journal, match, flags["seed"], unfinished)
        else:
            from ..board.app import BoardApp

            app = BoardApp(settings, store, journal, match, flags["seed"], unfinished)
            app.run()
            status = app.return_code
            if journal.daily:
                from ..console import printing

                printing.daily_result(journal.daily)
    warn(*journal.warnings())
    click.get_current_context().exit(status or 0)


def _fits(
    flags: dict[str, Any], settings: Settings, asked: Match | None, saved: StoredGame
) -> bool:
    """Whether an unfinished game agrees with all that the command line asks for."""
    if any(flags[name] is not None for name in BOARD_FLAGS) and not saved.has_rules(settings.rules):
        return False
    if any(flags[name] not in (None, getattr(saved, name)) for name in _SAVED_FLAGS):
        return False
    if asked is None:
        return True
    if asked.mode is Mode.BREAK:  # `play` without a mode flag accepts any game of codebreaking.
        return saved.mode.hides_secret
    if asked.mode is Mode.DAILY:  # The journal finds today's game by itself.
        return False
    if asked.request and saved.request:
        return all(flags[name] in (None, value) for name, value in saved.request._asdict().items())
    return not asked.tree and (asked.mode, asked.secret) == (saved.mode, saved.secret)
