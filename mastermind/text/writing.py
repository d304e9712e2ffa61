"""How the package writes codes, responses and clues. The readers accept these forms and more."""

from collections.abc import Iterable
from typing import Any

from ..rules.code import Clue, Response
from ..rules.codec import peg_gap
from ..rules.rules import Rules, codec_of


def format_code(code: Iterable[Any], rules: Rules) -> str:
    """Write a code as `cfcb`, or with spaces if any color of the board has a longer name."""
    return peg_gap(rules.colors).join(map(str, code))


def format_response(response: Response, rules: Rules) -> str:
    """Write a response as `1,2` (blacks, then whites), as `1` (blacks alone) or as `1020`."""
    return codec_of(rules).scoring.write(response)


def format_clue(clue: Clue, rules: Rules) -> str:
    """Write a clue as `aabb=1,0`."""
    return f"{format_code(clue[0], rules)}={format_response(clue[1], rules)}"
