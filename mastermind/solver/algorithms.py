"""The table of algorithms, and how each becomes a chooser that the core can run.

An `Algorithm` is whatever a user may pass, such as a name. `resolve` turns it into a `Strategy`,
which is the object that the rest of the package works with, or into None for random play.
"""

from __future__ import annotations

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import chain
from typing import Any, Literal, Self

from .. import _core
from ..rules.codec import Codec, too_large
from ..rules.rules import Rules, codec_of
from ..support import machine
from ..support.arguments import at_least
from ..support.escaping import printable
from ..support.i18n import _
from .costs import RowCosts, part_costs
from .measure import BUILT_IN, Measure

CostFunction = Callable[[Any], Any]
Limit = int | Literal["least"] | None


def _checked_limit(max_guesses: Limit) -> Limit:
    if max_guesses is None or (isinstance(max_guesses, str) and max_guesses == "least"):
        return max_guesses
    if isinstance(max_guesses, str):
        raise ValueError(f'max_guesses must be a whole number or "least", not {max_guesses!r}')
    return at_least(1, max_guesses, "max_guesses")


@dataclass(frozen=True)
class Optimal:
    """The algorithm with the least total of guesses over all secrets, found by a complete search.

    It takes a position of up to 30,000 possibilities. The name `"optimal"` means `Optimal()`.

    Args:
        max_guesses: Consider only strategies that always win within so many guesses, counted from
            the start of the game. `"least"` finds the shortest worst case, and then the least
            total within it. If no strategy keeps to the limit, the search raises a ValueError.

    Raises:
        ValueError: If `max_guesses` is below 1, or is any other text.
    """

    max_guesses: Limit = None

    def __post_init__(self) -> None:
        vars(self)["max_guesses"] = _checked_limit(self.max_guesses)


@dataclass(frozen=True, repr=False)
class Lookahead:
    """Like `Optimal`, but it tries only the most promising guesses, and so takes larger boards.

    The name `"lookahead"` means `Lookahead()`.

    Args:
        width: At each position, try the guesses with the `width` best scores by entropy. The
            choices of the one-step algorithms are always tried too.
        max_guesses: As for `Optimal`, except that the search may miss a strategy that exists.

    Raises:
        ValueError: If `width` or `max_guesses` is below 1.
    """

    width: int = 4
    max_guesses: Limit = None

    def __post_init__(self) -> None:
        vars(self)["width"] = at_least(1, self.width, "width")
        vars(self)["max_guesses"] = _checked_limit(self.max_guesses)

    def __repr__(self) -> str:
        limit = "" if self.max_guesses is None else f", max_guesses={self.max_guesses!r}"
        return f"Lookahead(width={self.width}{limit})"


@dataclass(frozen=True)
class First:
    """Plays the first possibility."""


@dataclass(frozen=True)
class Shallowest:
    """Plays a strategy with the shortest worst case, whatever its total."""


class BasePolicy:
    """What this table and the solver know of a `Policy`, which is itself built on `Position`."""

    name: str | None
    deterministic: bool

    def choose(self, possibilities: Any, random_state: int) -> tuple[int, int]:
        """Return the guess, and the random state after it."""
        raise NotImplementedError


Algorithm = str | Measure | Optimal | Lookahead | CostFunction | BasePolicy
"""A name, a `Measure`, an `Optimal`, a `Lookahead`, a cost function or a `Policy`."""

DeepSearch = Optimal | Lookahead | Shallowest
Strategy = Measure | First | DeepSearch | CostFunction | BasePolicy  # any algorithm but `random`


class Imported(str):
    """The text `module:name` from the command line, with the algorithm that was imported from it.

    It is a `str`, so that it is shown and stored as that text. Only the command line imports; an
    ordinary string that is passed as an algorithm never causes an import.
    """

    algorithm: Algorithm

    def __new__(cls, name: str, algorithm: Algorithm = "random") -> Self:
        imported = super().__new__(cls, name)
        imported.algorithm = algorithm
        return imported


_MEASURES = {name: Measure(name) for name in BUILT_IN}
MINMAX, FIRST = _MEASURES["minmax"], First()

STRATEGIES: dict[str, Strategy | None] = {
    "random": None,
    **_MEASURES,
    "first": FIRST,
    "optimal": Optimal(),
    "lookahead": Lookahead(),
    "shallowest": Shallowest(),
}

ALGORITHMS = list(STRATEGIES)
"""The names that can be given wherever an algorithm is taken."""

# The algorithms that refuse a large board: the largest that each takes, and what to use instead.
_MOST_CODES = (
    (Optimal, "optimal", _core.MAX_OPTIMAL_CODES, "lookahead"),
    (Shallowest, "shallowest", _core.MAX_DECIDED_CODES, "minmax"),
)


def resolve(algorithm: Algorithm, rules: Rules | None = None) -> Strategy | None:
    """Return the strategy that `algorithm` stands for, or None for random play.

    With `rules`, also refuse a strategy that cannot play a whole game on their board.
    """
    strategy: Strategy | None
    if isinstance(algorithm, Imported):
        algorithm = algorithm.algorithm
    if isinstance(algorithm, str) and algorithm in STRATEGIES:
        strategy = STRATEGIES[algorithm]
    elif algorithm is Optimal or algorithm is Lookahead:
        strategy = algorithm()
    elif hasattr(algorithm, "new_guess"):
        raise TypeError(
            "a Game is not an algorithm; call the play method of your SelfGame, "
            "or write a function of (position, rng) and give Policy(function)"
        )
    elif callable(algorithm) and needs_two_arguments(algorithm):
        raise TypeError(
            f"{shown_name(algorithm)} takes two arguments, and a cost function one; "
            "a function of (position, rng) goes in Policy(function), "
            "and one of (sizes, total) in Measure(function)"
        )
    elif isinstance(algorithm, Measure | Optimal | Lookahead | BasePolicy) or callable(algorithm):
        strategy = algorithm
    else:
        message = _("unknown algorithm {name}; the algorithms are {names}")
        raise ValueError(message.format(name=repr(algorithm)[:60], names=", ".join(STRATEGIES)))
    if rules:
        check_board(strategy, codec_of(rules))
    for kind, name, limit, other in _MOST_CODES:
        if rules and isinstance(strategy, kind) and rules.size > limit:
            message = _("{name} is limited to {limit} codes and this board has {size}; use {other}")
            sizes = {"limit": f"{limit:,}", "size": f"{rules.size:,}"}
            raise ValueError(message.format(name=name, other=other, **sizes))
    return strategy


def needs_two_arguments(function: Any) -> bool:
    """Tell the function of a policy, which takes two arguments, from a cost function."""
    try:
        parameters = inspect.signature(function, follow_wrapped=False).parameters.values()
    except (TypeError, ValueError):
        return False
    return sum(p.default is p.empty and p.kind <= p.POSITIONAL_OR_KEYWORD for p in parameters) == 2


def check_board(strategy: Strategy | None, codec: Codec) -> None:
    """Refuse factors that do not fit the responses, and a strategy that needs every code."""
    if codec.is_large and isinstance(strategy, DeepSearch | First):
        raise too_large(shown_name(strategy))
    if isinstance(strategy, Measure) and strategy.factors:
        given, needed = len(strategy.factors[0]), len(codec.occurring())
        if given != needed:
            raise ValueError(
                f"{describe(strategy)} has {given:,} factors for a turn, "
                f"and these rules need {needed:,}: one for each of rules.responses"
            )


def name_of(strategy: Strategy | None) -> str:
    if isinstance(strategy, BasePolicy | Measure):
        return str(strategy.name)
    for name, known in STRATEGIES.items():
        if type(known) is type(strategy) and known == strategy:
            return name
    return str(getattr(strategy, "__name__", None) or repr(strategy))


def shown_name(strategy: Strategy | None) -> str:
    """Return the strategy's name for an error message, with control characters escaped."""
    return printable(name_of(strategy))


def searches(strategy: Strategy | None) -> bool:
    """Whether the strategy compares guesses, as `random`, `first` and policies do not."""
    return strategy is not None and not isinstance(strategy, (First, BasePolicy))


def is_deterministic(strategy: Strategy | None) -> bool:
    return strategy.deterministic if isinstance(strategy, BasePolicy) else strategy is not None


def describe(strategy: Strategy) -> str:
    """Name a user's policy, measure or cost function, for an error message."""
    if isinstance(strategy, Measure):
        return f"the measure {shown_name(strategy)}"
    kind = "policy" if isinstance(strategy, BasePolicy) else "cost function"
    return f"the {kind} {shown_name(strategy)}"


def make_chooser(
    strategy: Strategy, codec: Codec, pool: list[int] | None = None, memory: int | None = None
) -> _core.Chooser:
    """Return the core's form of `strategy`.

    `pool` lists the only guesses to consider, in their order for ties; None means all that the
    rules allow. `memory` is the bytes for a deep search's cache.
    """
    if isinstance(strategy, BasePolicy):
        raise TypeError(f"{describe(strategy)} gives one guess, and does not weigh the others")
    board = codec.core_board()
    if isinstance(strategy, First):
        return _core.Chooser(board)
    if isinstance(strategy, Measure):
        return _measure_chooser(strategy, codec, pool)
    if not isinstance(strategy, DeepSearch):
        judge = RowCosts(strategy, describe(strategy), codec).judge
        return _core.Chooser(board, name="", function=judge, judges_rows=True, pool=pool)
    if pool is not None:
        raise ValueError(
            f"{name_of(strategy)} searches every code, so it cannot follow changed combinations"
        )
    if memory is None:
        memory = min(_core.DEFAULT_MEMORY, machine.memory() // 2)
    if isinstance(strategy, Shallowest):
        return _core.Chooser(board, deep=(0, False, "least", memory))
    width = strategy.width if isinstance(strategy, Lookahead) else 0
    return _core.Chooser(board, deep=(width, True, strategy.max_guesses, memory))


def _measure_chooser(measure: Measure, codec: Codec, pool: list[int] | None) -> _core.Chooser:
    check_board(measure, codec)
    if isinstance(measure.cost, str):
        name, function = measure.cost, None
    else:
        name = describe(measure)
        function = partial(part_costs, measure.cost, name)
    return _core.Chooser(
        codec.core_board(),
        name=name,
        function=function,
        factors=chain(*measure.factors or ()),
        possible_only=measure.possible_only,
        sample=measure.sample or 0,
        pool=pool,
    )
