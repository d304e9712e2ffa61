"""A code: a list of pegs that can be compared with another."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from .. import _core

MAX_CODE_OBJECTS = 5_000_000  # the most codes in a list that is built for the user

Response = tuple[int, ...]
"""The type of a response: `(blacks, whites)`, or a mark for each slot."""


class Code(list[Any]):
    """A list of pegs, which may be any objects. `Code(pegs)` takes any iterable, as `list` does.

    Examples:
        >>> Code("abcd").compare("abde")
        (2, 1)
    """

    if TYPE_CHECKING:

        def compare(self, other: Iterable[Any]) -> tuple[int, int]:
            """Return the response between this code and another, by standard scoring.

            Each peg counts once, and blacks are counted before whites. For other scorings, use
            `Rules.compare`.

            Args:
                other: Any sequence of pegs of the same length.

            Returns:
                `(blacks, whites)`: the pegs of the right color in the right slot, and the other
                    pegs whose color belongs in another slot.

            Raises:
                ValueError: If the lengths differ.
                TypeError: If `other` is not a sequence.
            """


# The method is compiled for speed. The one above is for type checkers and the reference.
STANDARD_COMPARE = _core.compare_method(Code)  # kept, since a program may patch the class
Code.compare = STANDARD_COMPARE  # type: ignore[method-assign]

Clue = tuple[Code, Response]
