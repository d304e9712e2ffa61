"""The line console: its set-up questions, self-play, and the loop from game to game."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from ...rules.guesses import GUESSES, STANDARD_GUESSES
from ...rules.rules import MAX_SLOTS, PRESETS, Rules
from ...rules.scoring import SCORINGS, STANDARD_SCORING
from ...simulation.simulation import simulate
from ...solver.algorithms import ALGORITHMS
from ...solver.puzzle import LEVELS
from ...support.i18n import _, grouped, ngettext, translating
from ...text.codes import parse_colors
from ..model import reports, wording
from ..model.journal import Journal
from ..model.languages import load_catalog
from ..model.match import Match, Mode
from ..model.outline import is_standard, outline_of
from ..model.settings import DEFAULT_ALGORITHM, MOST_ROWS, Settings
from ..model.stored import data_folder
from . import printing
from .dialogue import Dialogue
from .prompts import (
    ask,
    confirm,
    is_interactive,
    number_between,
    one_of,
    read_algorithm,
    say,
    say_table,
    warn,
)

_CUSTOM, _VARIANT = "custom", "variant"
_STATISTICS = "s"
# None is self-play. It must stay entry 6, because scripts choose it by that number.
_MENU = (*list(Mode)[:5], None, *list(Mode)[5:])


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
    """Play `match`, or a game set up by questions, and then as many more as the player likes.

    An `unfinished` game is offered first. `seed` applies to the first game only.
    """
    try:
        warn(*journal.warnings())
        if unfinished and _wants_to_resume(unfinished):
            match = unfinished
        while match := match or _set_up(settings, journal, seed):
            dialogue = Dialogue(match, journal)
            if not dialogue.play():
                return
            settings, match, seed = dialogue.match.settings, None, None
            say("")
    except EOFError:
        say("")


def _wants_to_resume(match: Match) -> bool:
    say(_("Unfinished game"), *(f"  {line}" for line in wording.resume_lines(match)))
    wanted = confirm(_("Continue"), True)
    say("")
    return wanted


def _set_up(settings: Settings, journal: Journal, seed: int | None) -> Match | None:
    """Ask what to play, and return that game. For self-play, run it here and return None."""
    while True:
        mode = _ask_mode(journal)
        settings = settings.updated(rules=_ask_board(settings.rules))
        if mode is None:
            if settings.rules.weights and not settings.keep_algorithm:
                # Self-play has no time limit, so the deep default for weights might never end.
                settings = replace(settings, algorithm=DEFAULT_ALGORITHM)
            _self_play(_ask_algorithm(settings), seed)
            return None
        if mode is Mode.PUZZLE:
            level = _ask_one(_("Level"), LEVELS, settings.level or LEVELS[1])
            settings = replace(settings, level=level)
        else:
            rows = ask(
                _("Rows"), lambda text: number_between(text, 1, MOST_ROWS), str(settings.rows)
            )
            settings = replace(settings, rows=rows)
        if not mode.hides_secret:
            settings = _ask_algorithm(settings)
        say("")
        try:
            return Match.start(mode, settings, seed=seed)
        except ValueError as error:
            say(wording.sentence(error), "")


def _ask_mode(journal: Journal) -> Mode | None:
    """Show the menu, and return the mode chosen. None is self-play."""
    self_play = _("The computer plays itself: statistics")
    entries = {
        str(n): wording.mode_name(mode) if mode else self_play for n, mode in enumerate(_MENU, 1)
    }
    entries |= {_STATISTICS: _("Your statistics"), "q": _("Quit")}

    def read(text: str) -> int | None:
        is_statistics = text.casefold() in (_STATISTICS, "stats")
        return None if is_statistics else number_between(text, 1, len(_MENU))

    say("Mastermind", *(f"  {key}  {name}" for key, name in entries.items()))
    while (choice := ask(_("Way to play"), read, "1")) is None:
        printing.statistics(journal)
        warn(*journal.warnings())
    return _MENU[choice - 1]


def _ask_board(rules: Rules) -> Rules:
    if outline_of(rules).digest:
        return rules  # Lists of codes come from files, which only flags can name.
    choices = [*PRESETS, _CUSTOM, _VARIANT]
    present = wording.preset_name(rules) or (_CUSTOM if is_standard(rules) else _VARIANT)
    name = _ask_one(_("Board"), choices, present)
    if name in PRESETS:
        return PRESETS[name]
    named = ",".join(map(str, rules.colors))
    default = str(len(rules.colors)) if wording.has_default_colors(rules) else named

    def read_colors(text: str) -> tuple[object, ...]:
        return rules.colors if text == default else Rules(1, parse_colors(text)).colors

    while True:
        slots = ask(_("Slots"), lambda text: number_between(text, 1, MAX_SLOTS), str(rules.slots))
        colors = ask(_("Colors (a number, or names with commas)"), read_colors, default)
        repeats = confirm(_("Colors may repeat"), rules.repeats)
        scoring, guesses = STANDARD_SCORING, STANDARD_GUESSES
        if name == _VARIANT:
            scoring = SCORINGS[_ask_one(_("Scoring"), list(SCORINGS), rules.scoring)].name
            guesses = _ask_one(_("Allowed guesses"), list(GUESSES), str(rules.guesses))
        # Only after --hard, because scripts rely on the order of the other questions.
        hard = rules.hard and SCORINGS[scoring].marks_slots and confirm(_("Hard mode"), True)
        try:
            return Rules(slots, colors, repeats, scoring=scoring, guesses=guesses, hard=hard)
        except ValueError as error:
            say(wording.sentence(error))


def _ask_one(question: str, choices: Sequence[str], default: str) -> str:
    return ask(f"{question} ({', '.join(choices)})", lambda text: one_of(text, choices), default)


def _ask_algorithm(settings: Settings) -> Settings:
    say(_("Algorithms: {choices}").format(choices=", ".join(ALGORITHMS)))
    return ask(
        _("Algorithm"),
        lambda text: replace(settings, algorithm=read_algorithm(text, settings.algorithm)),
        settings.algorithm,
    )


def _self_play(settings: Settings, seed: int | None) -> None:
    games = ask(_("Number of games"), lambda text: number_between(text, 1, 10**12), "1000")
    try:
        result = simulate(
            settings.rules, settings.algorithm, games=games, seed=seed, progress_bar=True
        )
    except ValueError as error:
        say(wording.sentence(error))
        return
    played = ngettext(
        "{algorithm} played {count} game.", "{algorithm} played {count} games.", games
    )
    summary = _("Guesses in a game, the winning one included: mean {mean}, worst {worst}.")
    say("", played.format(algorithm=settings.algorithm, count=grouped(games)))
    say(summary.format(mean=f"{result.mean:.3f}", worst=result.worst))
    say_table([[_("Guesses"), _("Games"), ""], *reports.histogram(result.distribution)])
