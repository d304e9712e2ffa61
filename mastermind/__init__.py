"""Play, solve and study the board game Mastermind."""

from . import _startup

_startup.load_core(__path__)

from .algorithms import ALGORITHMS, Lookahead, Optimal  # noqa: E402
from .code import Code  # noqa: E402
from .game import Game  # noqa: E402
from .knowledge import ContradictionError  # noqa: E402
from .rules import Rules  # noqa: E402
from .selfgame import SelfGame  # noqa: E402
from .simulation import Simulation, simulate  # noqa: E402
from .tree import Tree, build_tree  # noqa: E402

__version__ = "1.0.0"

__all__ = [
    "ALGORITHMS",
    "Code",
    "ContradictionError",
    "Game",
    "Lookahead",
    "Optimal",
    "Rules",
    "SelfGame",
    "Simulation",
    "Tree",
    "build_tree",
    "main",
    "simulate",
]


def main() -> None:
    """Play Mastermind on the line console."""
    from .terminal import console

    console.main()
