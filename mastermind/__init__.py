"""Play, solve and study the board game Mastermind."""

import os
from importlib import import_module
from typing import TYPE_CHECKING

try:
    from ._core import kernel_names as _kernel_names
    from ._core import use_kernel as _use_kernel
except ModuleNotFoundError:
    raise ImportError(
        "mastermind's compiled core has not been built for this Python. "
        f"Run `python -m pip install -e .` in {os.path.dirname(__path__[0])}"
    ) from None

if (_kernel := os.environ.get("MASTERMIND_KERNEL")) and not _use_kernel(_kernel):
    raise ImportError(
        f"MASTERMIND_KERNEL={_kernel!r} is no kernel of this processor; "
        f"unset it, or set it to {' or '.join(_kernel_names())}"
    )

if TYPE_CHECKING:
    from .game import Game
    from .rules.code import Code, Response
    from .rules.rules import Rules
    from .selfgame import SelfGame
    from .simulation.comparison import compare_algorithms
    from .simulation.reviews import review
    from .simulation.simulation import Simulation, simulate
    from .solver.algorithms import ALGORITHMS, Algorithm, Lookahead, Optimal
    from .solver.contradiction import ContradictionError
    from .solver.grade import Grade
    from .solver.measure import Measure
    from .solver.policy import Policy, PolicyError
    from .solver.position import Choice, Position
    from .solver.puzzle import Puzzle, make_puzzle
    from .text.clues import parse_clues
    from .text.codes import parse_code
    from .text.responses import parse_response
    from .trees.building import build_tree
    from .trees.tree import Node, Tree

__version__ = "2.0.0"

__all__ = [
    "ALGORITHMS",
    "Algorithm",
    "Choice",
    "Code",
    "ContradictionError",
    "Game",
    "Grade",
    "Lookahead",
    "Measure",
    "Node",
    "Optimal",
    "Policy",
    "PolicyError",
    "Position",
    "Puzzle",
    "Response",
    "Rules",
    "SelfGame",
    "Simulation",
    "Tree",
    "build_tree",
    "compare_algorithms",
    "main",
    "make_puzzle",
    "parse_clues",
    "parse_code",
    "parse_response",
    "review",
    "simulate",
]

# Each name is imported on first use, so that a program loads only the modules that it needs.
_MODULES = {
    ".game": ["Game"],
    ".selfgame": ["SelfGame"],
    ".rules.code": ["Code", "Response"],
    ".rules.rules": ["Rules"],
    ".solver.algorithms": ["ALGORITHMS", "Algorithm", "Lookahead", "Optimal"],
    ".solver.contradiction": ["ContradictionError"],
    ".solver.measure": ["Measure"],
    ".solver.policy": ["Policy", "PolicyError"],
    ".solver.position": ["Choice", "Position"],
    ".solver.grade": ["Grade"],
    ".solver.puzzle": ["Puzzle", "make_puzzle"],
    ".simulation.comparison": ["compare_algorithms"],
    ".simulation.reviews": ["review"],
    ".simulation.simulation": ["Simulation", "simulate"],
    ".trees.building": ["build_tree"],
    ".trees.tree": ["Node", "Tree"],
    ".text.clues": ["parse_clues"],
    ".text.codes": ["parse_code"],
    ".text.responses": ["parse_response"],
}

if not TYPE_CHECKING:  # a type checker that saw `__getattr__` would accept any name

    def __getattr__(name):
        for module, names in _MODULES.items():
            if name in names:
                return globals().setdefault(name, getattr(import_module(module, __name__), name))
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__():
        return sorted({*globals(), *__all__})


def main() -> None:
    """Play Mastermind on the line console, and return when the player quits.

    It ignores `sys.argv`, and works in a notebook.
    """
    from .terminal.console import session

    session.main()
