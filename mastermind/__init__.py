"""Play, solve and study the board game Mastermind."""

from typing import TYPE_CHECKING

from .support import startup

startup.load_core(__path__)

from .game.game import Game  # noqa: E402
from .game.selfgame import SelfGame  # noqa: E402
from .rules.code import Code  # noqa: E402
from .rules.rules import Rules  # noqa: E402
from .solver.algorithms import ALGORITHMS, Lookahead, Optimal  # noqa: E402
from .solver.contradiction import ContradictionError  # noqa: E402
from .solver.policy import Policy  # noqa: E402
from .solver.position import Position  # noqa: E402
from .solver.puzzle import make_puzzle  # noqa: E402
from .study.reviews import review  # noqa: E402
from .study.simulation import Simulation, simulate  # noqa: E402
from .study.tree import Tree, build_tree  # noqa: E402

if TYPE_CHECKING:
    from .rules.reading import parse_clues, parse_code, parse_response

__version__ = "1.1.0"

__all__ = [
    "ALGORITHMS",
    "Code",
    "ContradictionError",
    "Game",
    "Lookahead",
    "Optimal",
    "Policy",
    "Position",
    "Rules",
    "SelfGame",
    "Simulation",
    "Tree",
    "build_tree",
    "main",
    "make_puzzle",
    "parse_clues",
    "parse_code",
    "parse_response",
    "review",
    "simulate",
]


if not TYPE_CHECKING:  # a type checker that saw `__getattr__` would accept any name

    def __getattr__(name):
        """Import the `parse_` functions on first use, as their patterns are slow to compile."""
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from .rules import reading

        return getattr(reading, name)

    def __dir__():
        return sorted({*globals(), *__all__})


def main() -> None:
    """Play Mastermind on the line console, and return when the player quits.

    It ignores `sys.argv`, and works in a notebook.
    """
    from .terminal.console import session

    session.main()
