"""The line console: its menu and settings, self-play, and the loop from game to game."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace
from functools import partial

from ...simulation.simulation import simulate
from ...support.i18n import _, grouped, ngettext, translating
from ..model import reports, wording
from ..model.fields import BOARD_ONLY, Field, edited, fields
from ..model.journal import Journal
from ..model.languages import load_catalog
from ..model.match import Match, Mode
from ..model.settings import DEFAULT_ALGORITHM, Settings
from ..model.stored import data_folder
from . import printing
from .dialogue import Dialogue
from .prompts import ask, confirm, is_interactive, number_between, one_of, say, say_table, warn


def main() -> None:
    """Play in the console. Returns when the player quits, at end of input, or on Ctrl-C."""
    with translating(load_catalog(None)), suppress(BrokenPipeError):
        try:
            with open_journal() as journal:
                run(Settings(), journal, unfinished=journal.unfinished(Settings()))
            warn(*journal.warnings())
        except KeyboardInterrupt:
            say("")


def open_journal() -> Journal:
    """Open the player's journal or, if a script gives the input, one that stores nothing.

    A script's games do not belong in the statistics, and it expects no offer to resume a game.
    """
    return Journal(data_folder() if is_interactive() else None)


def run(
    settings: Settings,
    journal: Journal,
    match: Match | None = None,
    seed: int | None = None,
    unfinished: Match | None = None,
) -> None:
    """Play `match`, or a game from the menu, and then as many more as the player likes.

    An `unfinished` game is offered first. `seed` applies to the first game only.
    """
    try:
        warn(*journal.warnings())
        if unfinished and _wants_to_resume(unfinished, journal):
            match = unfinished
        while True:
            match = match or _set_up(settings, journal, seed)
            dialogue = Dialogue(match, journal)
            if not dialogue.play():
                return
            # The board of a resumed daily game does not carry over.
            rules, rows = match.settings.rules, match.settings.rows
            settings = dialogue.match.settings.updated(rules=rules, rows=rows)
            match = seed = None
            say("")
    except EOFError:
        say("")


def _wants_to_resume(match: Match, journal: Journal) -> bool:
    say(_("Unfinished game"), *(f"  {line}" for line in wording.resume_lines(match)))
    _say_stake(journal)
    wanted = confirm(_("Continue"))
    say("")
    return wanted


def _say_stake(journal: Journal) -> None:
    if journal.is_at_stake():
        say(_("A new game counts the unfinished one as lost."))


def _set_up(settings: Settings, journal: Journal, seed: int | None) -> Match:
    """Show the menu until a game is chosen, and return that game."""
    entries = {str(number): texts for number, texts in enumerate(wording.modes().values(), 1)}
    entries["m"] = _("The computer plays itself"), _("Many games, and how long they took.")
    entries |= {"c": (_("Settings"), ""), "s": (_("Your statistics"), ""), "q": (_("Quit"), "")}
    while True:
        say(f"Mastermind ({wording.board_text(settings.rules)})")
        say(*(f"  {key}  {name}. {about}".rstrip(". ") for key, (name, about) in entries.items()))
        _say_stake(journal)
        choice = ask(_("Way to play"), lambda text: one_of(text, entries), "1")
        say("")
        try:
            if choice == "c":
                settings = _ask_settings(settings)
            elif choice == "s":
                printing.statistics(journal)
                warn(*journal.warnings())
            elif choice == "m":
                _self_play(settings, seed)
            else:
                return Match.start(list(Mode)[int(choice) - 1], settings, seed=seed)
        except ValueError as error:
            say(wording.sentence(error))
        say("")


def _ask_settings(settings: Settings) -> Settings:
    while True:
        offered = [field for field in fields(settings) if field.name not in BOARD_ONLY]
        numbered = {str(number): field for number, field in enumerate(offered, 1)}
        say(*(f"  {n}  {each.label}: {each.choices[each.value]}" for n, each in numbered.items()))
        number = ask(_("Setting to change, or Enter"), partial(one_of, choices=["", *numbered]))
        if not number:
            return settings
        settings = _ask_setting(settings, numbered[number])


def _ask_setting(settings: Settings, field: Field) -> Settings:
    values = {text: value for value, text in field.choices.items()}

    def read(text: str) -> Settings:
        if type(field.value) is int:
            return edited(settings, field.name, number_between(text, 1, len(values)))
        value = values[one_of(text, values)]
        return settings if value == field.value else edited(settings, field.name, value)

    say(field.help)
    question = field.label if type(field.value) is int else f"{field.label} ({', '.join(values)})"
    return ask(question, read, field.choices[field.value])


def _self_play(settings: Settings, seed: int | None) -> None:
    if settings.rules.weights and not settings.keep_algorithm:
        # Self-play has no time limit, so the deep default for weights might never end.
        settings = replace(settings, algorithm=DEFAULT_ALGORITHM)
    games = ask(_("Number of games"), lambda text: number_between(text, 1, 10**12), "1000")
    result = simulate(settings.rules, settings.algorithm, games, seed=seed, progress_bar=True)
    played = ngettext(
        "{algorithm} played {count} game.", "{algorithm} played {count} games.", games
    )
    summary = _("Guesses in a game, the winning one included: mean {mean}, worst {worst}.")
    say("", played.format(algorithm=settings.algorithm, count=grouped(games)))
    say(summary.format(mean=f"{result.mean:.3f}", worst=result.worst))
    say_table([[_("Guesses"), _("Games"), ""], *reports.histogram(result.distribution)])
