"""The kinds of allowed guesses: the `guesses` argument of `Rules`.

Each kind is one class, which owns its properties and its help text. Other code asks that object
what it allows, instead of testing its name. `_native/board/board.hpp` has the same kinds.
"""

from __future__ import annotations

from ..support.i18n import _, grouped, ngettext


class AllowedGuesses:
    """Any code of the board, which is standard. The other kinds override what differs."""

    name = "board"
    spans_board = True  # whether searches try the whole board, even with a list of secrets
    repeats = False  # whether every guess may repeat a color, even where secrets may not
    player_repeats = True  # whether a player's own guess may do so, if no algorithm's may
    only_possible = False  # whether a guess must be one of the possibilities
    listed = 0  # the number of codes, if the guesses are a list

    def title(self) -> str:
        """Name this kind in a few words, for `--help`, the settings and the statistics."""
        return _("any code of the board")

    def explanation(self) -> list[str]:
        """Return the sentences that the game's help adds for this kind."""
        return []


class AnyGuesses(AllowedGuesses):
    name = "any"
    repeats = True

    def title(self) -> str:
        return _("guesses may repeat")

    def explanation(self) -> list[str]:
        return [_("A guess may repeat a color.")]


class PossibleGuesses(AllowedGuesses):
    name = "possible"
    spans_board = player_repeats = False
    only_possible = True

    def title(self) -> str:
        return _("only possible guesses")

    def explanation(self) -> list[str]:
        return [_("A guess must fit every clue so far.")]


class ListedGuesses(AllowedGuesses):
    name = "list"
    spans_board = player_repeats = False

    def __init__(self, count: int) -> None:
        self.listed = count

    def title(self) -> str:
        message = ngettext("{count} listed guess", "{count} listed guesses", self.listed)
        return message.format(count=grouped(self.listed))

    def explanation(self) -> list[str]:
        return [_("Only guesses from the list may be played.")]


GUESSES = {kind.name: kind for kind in (AllowedGuesses(), AnyGuesses(), PossibleGuesses())}
STANDARD_GUESSES = AllowedGuesses.name


def allowed_guesses(name_or_count: str | int) -> AllowedGuesses:
    """Return the kind with this name, or that of a list of so many codes."""
    if isinstance(name_or_count, str):
        return GUESSES[name_or_count]
    return ListedGuesses(name_or_count)
