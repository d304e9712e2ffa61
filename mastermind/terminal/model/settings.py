"""What a player can set, and the file in which the full-screen board remembers it."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass, field, fields, replace
from pathlib import Path
from typing import Annotated, Any

import msgspec

from ..._core import MAX_OPTIMAL_CODES
from ...rules.rules import Rules, default_rows
from ...rules.serialization import one_of, rules_from_json, rules_to_json
from ...solver.algorithms import resolve
from ...solver.puzzle import LEVELS
from ...support.i18n import _
from .languages import LANGUAGES
from .outline import has_tiles, outline_of
from .stored import StoredFile, reason

FORMAT_VERSION = 3
MOST_ROWS = 100
DEFAULT_ALGORITHM = "minmax"

Level = Annotated[str, one_of(LEVELS)]


@dataclass(frozen=True)
class Settings:
    """The rules and the player's preferences. Raises ValueError if they do not go together."""

    rules: Rules = field(default_factory=Rules)
    rows: int = 10
    algorithm: str = DEFAULT_ALGORITHM
    digits: bool = False
    auto_submit: bool = False
    sound: bool = False
    language: Annotated[str, one_of(LANGUAGES)] | None = None  # None follows the locale.
    time_limit: float = 1.0  # Seconds for one search; 0 is no limit.
    coach: bool = False
    level: Level | None = "medium"  # The level of puzzles; None means any level.
    keep_algorithm: bool = False  # The player chose the algorithm, even if it is the default.

    def __post_init__(self) -> None:
        if not 1 <= self.rows <= MOST_ROWS:
            raise ValueError(_("rows must be from 1 to {most}").format(most=MOST_ROWS))
        resolve(self.algorithm, self.rules)

    @property
    def numbers_colors(self) -> bool:
        """Whether `digits` applies. It does not in a word game, or if some color is a number."""
        has_numbers = any(str(color).isdecimal() for color in self.rules.colors)
        return self.digits and not (has_numbers or outline_of(self.rules).words)

    @property
    def names_algorithm(self) -> bool:
        """Whether the algorithm is the player's choice."""
        return self.keep_algorithm or self.algorithm != default_algorithm(self.rules)

    def updated(self, **changes: Any) -> Settings:
        """Apply `changes`, and let the rows and the algorithm follow a new board.

        Rows that are the old board's default become the new one's. An algorithm that cannot play
        the new board gives way to the default.
        """
        if "rules" in changes and self.rows == usual_rows(self.rules):
            changes.setdefault("rows", usual_rows(changes["rules"]))
        try:
            return replace(self, **changes)
        except ValueError:
            return replace(self, **{"algorithm": DEFAULT_ALGORITHM, **changes})


# What the file holds besides the rules.
_PREFERENCES = [each.name for each in fields(Settings) if each.name not in ("rules", "time_limit")]


def usual_rows(rules: Rules) -> int:
    """Words of five letters get six rows, as in Wordle."""
    return 6 if has_tiles(rules) and rules.slots == 5 else default_rows(rules)


def default_algorithm(rules: Rules) -> str:
    """With weights, only the deep searches count the chance that a guess wins at once."""
    if rules.weights is None:
        return DEFAULT_ALGORITHM
    return "optimal" if rules.size <= MAX_OPTIMAL_CODES else "lookahead"


class SettingsFile:
    """The stored settings. A problem with the file is a warning, never an error."""

    def __init__(self, path: Path | None = None) -> None:
        self._file = StoredFile(path or default_path(), FORMAT_VERSION)
        self.settings = Settings()
        self.warning = ""
        try:
            self.settings = self._file.read(_from_json) or self.settings
        except (OSError, ValueError) as error:
            message = _("Using the default settings, as {path} cannot be read: {reason}")
            self.warning = message.format(path=self._file.path, reason=reason(error))

    def remember(self, before: Settings, after: Settings) -> str:
        """Store the settings that differ between `before` and `after`. Return a warning, or "".

        Only the differences are stored, so that a flag given for one run does not become permanent.
        """
        changes = {name: new for name, new in vars(after).items() if new != getattr(before, name)}
        if not changes:
            return ""
        if after.rows == before.updated(rules=after.rules).rows:  # They only followed the board.
            changes.pop("rows", None)
        else:
            changes["rows"] = after.rows
        try:
            with suppress(ValueError):  # Another process may have changed the file.
                self.settings = self._file.read(_from_json) or self.settings
            if outline_of(after.rules).digest not in ("", outline_of(self.settings.rules).digest):
                changes.pop("rules", None)  # Only a flag can have given these lists.
            self.settings = self.settings.updated(**changes)
            return self._file.write(_to_json(self.settings))
        except (OSError, ValueError) as error:
            message = _("The settings are not saved in {path}: {reason}")
            return message.format(path=self._file.path, reason=reason(error))


def default_path() -> Path:
    """Return the place of the settings file in the user's config folder."""
    from platformdirs import user_config_path

    return user_config_path("mastermind", appauthor=False) / "settings.json"


def _to_json(settings: Settings) -> dict[str, Any]:
    return rules_to_json(settings.rules) | {name: getattr(settings, name) for name in _PREFERENCES}


def _from_json(stored: dict[str, Any]) -> Settings:
    """Read the settings. A missing field has its default."""
    rules = rules_from_json(rules_to_json(Rules()) | stored)
    preferences = {name: stored[name] for name in _PREFERENCES if name in stored}
    return msgspec.convert({"rules": rules, **preferences}, Settings)
