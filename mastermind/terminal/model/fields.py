"""The settings as both front ends offer them: the choices of each, and what a choice does."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from ...rules.guesses import GUESSES
from ...rules.rules import MAX_COLORS, MAX_SLOTS, PRESETS
from ...rules.scoring import SCORINGS
from ...solver.algorithms import ALGORITHMS
from ...solver.puzzle import LEVELS
from ...support.escaping import printable
from ...support.i18n import _
from . import wording
from .languages import LANGUAGES
from .outline import changed_rules, outline_of, scoring_of
from .settings import MOST_ROWS, Settings

# No two begin with the same letter, so one key types each.
COLOR_NAMES = (
    *("red", "green", "blue", "yellow", "purple", "orange"),
    *("cyan", "magenta", "white", "lime", "teal", "navy"),
)
BOARD_ONLY = ("auto_submit", "sound", "language")  # The line console does not offer these.
_RULES = ("slots", "colors", "repeats", "scoring", "guesses", "hard")


class Field(NamedTuple):
    name: str
    label: str
    help: str
    choices: dict[Any, str]  # Each value with its text.
    value: Any


def fields(settings: Settings) -> list[Field]:
    """Return the settings that apply under the present rules."""
    rules, board, found = settings.rules, outline_of(settings.rules), []
    values = vars(settings) | {name: getattr(board, name) for name in _RULES}
    values["preset"] = wording.preset_name(rules) or _("custom")
    values["labels"] = "names" if _has_names(settings) else _("custom")
    if wording.has_default_colors(rules):
        values["labels"] = "digits" if settings.digits else "letters"
    yes_or_no = {True: _("yes"), False: _("no")}

    def add(name: str, label: str, about: str, choices: Iterable[Any] = yes_or_no) -> None:
        texts = {each: printable(str(each)) for each in (*choices, values[name])}
        texts |= choices if isinstance(choices, Mapping) else {}
        found.append(Field(name, label, about, texts, values[name]))

    about = _("Classic has 4 slots and 6 colors, super 5 and 8, bulls-and-cows 4 different digits.")
    add("preset", _("Board"), about, list(PRESETS))
    if not board.digest:  # Lists of codes fix the shape of the board.
        add("slots", _("Slots"), _("How many pegs a code has."), range(1, MAX_SLOTS + 1))
        add("colors", _("Colors"), _("How many colors there are."), range(1, MAX_COLORS + 1))
        labels = {"letters": _("letters"), "digits": _("digits")}
        labels |= {"names": _("color names")} if board.colors <= len(COLOR_NAMES) else {}
        add("labels", _("Pegs show"), _("What you type. With color names, r is red."), labels)
        add("repeats", _("Colors may repeat"), _("Whether a code may use a color twice."))
    scorings = {name: scoring.title() for name, scoring in SCORINGS.items()}
    add("scoring", _("Scoring"), _("What a response tells about a guess."), scorings)
    if board.guesses in GUESSES:
        guesses = {name: kind.title() for name, kind in GUESSES.items()}
        add("guesses", _("Allowed guesses"), _("Which codes you may play."), guesses)
    if scoring_of(rules).marks_slots:
        add("hard", _("Hard mode"), _("A guess must use the marks so far."))
    add("rows", _("Rows"), _("How many guesses a game may take."), range(1, MOST_ROWS + 1))
    add("coach", _("Coach"), _("Grades each guess, and says what is certain."))
    levels = {level: wording.level_name(level) for level in (*LEVELS, None)}
    add("level", _("Puzzle level"), _("How much work a puzzle takes."), levels)
    add("algorithm", _("Algorithm"), _("How the computer finds its guesses and hints."), ALGORITHMS)
    add("auto_submit", _("Submit a full row at once"), _("Saves you pressing Enter."))
    add("sound", _("Sound"), _("Rings the bell at the end of a game, and for a refused key."))
    languages = {None: _("automatic")} | LANGUAGES
    add("language", _("Language"), _("Automatic follows the system's language."), languages)
    return found


def edited(settings: Settings, name: str, value: Any) -> Settings:
    """Return the settings with one of their `fields` changed, or raise a ValueError."""
    rules, changes = settings.rules, {name: value}
    if name == "preset":
        return settings.updated(rules=PRESETS.get(value, rules))
    if name == "labels":
        settings, count = replace(settings, digits=value == "digits"), len(rules.colors)
        changes = {"colors": COLOR_NAMES[:count] if value == "names" else count}
    elif name == "colors":
        colors = COLOR_NAMES if _has_names(settings) else rules.colors
        changes["colors"] = colors[:value] if value <= len(colors) else value
    elif name == "scoring":
        changes["hard"] = rules.hard and SCORINGS[value].marks_slots
    elif name == "algorithm":
        return replace(settings, algorithm=value, keep_algorithm=True)
    elif name not in _RULES:
        return replace(settings, **changes)
    return settings.updated(rules=changed_rules(rules, **changes))


def _has_names(settings: Settings) -> bool:
    return settings.rules.colors == COLOR_NAMES[: len(settings.rules.colors)]
