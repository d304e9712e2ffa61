"""Compatibility with pymastermind: programs that edit a game's lists of codes.

In pymastermind, `possibilities` and `combinations` are plain lists, and programs replace them, edit
them in place, and fill them with their own subclass of `Code`. This module turns such a list into a
position that the engine can use.
"""

from __future__ import annotations

import copy
from collections.abc import Callable, Iterable
from typing import Any

from .. import _core
from ..rules.code import Code
from ..rules.codec import Codec
from ..rules.hints import ignored_hint
from ..rules.rules import Rules, from_spec
from ..solver.contradiction import ContradictionError, diagnose
from ..solver.narrowing import PackedClue, narrow
from ..solver.position import Position
from ..support.progress import progress_callback


class EditedPosition(Position):
    """A position whose possibilities were given by the user, and do not follow from its clues.

    `codes` took the place of the possibilities after the first `rows` clues. Only the later clues
    narrow them, or can be blamed for a contradiction.
    """

    __slots__ = ("_given", "_rows")

    def __init__(
        self, rules: Rules, clues: tuple[PackedClue, ...], codes: list[int], rows: int
    ) -> None:
        rules._codec.require_small("editing the possibilities")
        self._rules, self._codec, self._clues, self._rows = rules, rules._codec, clues, rows
        played, hints = min(rows, _core.MAX_DEPTH), _hints(self._codec, clues[:rows], codes)
        self._given = _core.NativePosition(self._codec.board, codes, played, hints)
        self._native = narrow(self._codec, self._given, clues[rows:])

    def __repr__(self) -> str:
        return f"<Position of {self.remaining:,} given possibilities under {self._rules}>"

    def __reduce__(self) -> tuple[Any, ...]:
        codes = self._given.first(self._given.size, None)
        return EditedPosition, (self._rules, self._clues, codes, self._rows)

    def _with(self, clues: tuple[PackedClue, ...], left: _core.NativePosition) -> Position:
        position = object.__new__(EditedPosition)
        position._rules, position._codec = self._rules, self._codec
        position._clues, position._native = self._clues + clues, left
        position._given, position._rows = self._given, self._rows
        return position

    def _is_possible(self, code: int) -> bool:
        return code in codes_of(self)

    def _contradiction(self, clues: tuple[PackedClue, ...]) -> ContradictionError:
        return diagnose(self._codec, self._given, self._clues[self._rows :] + clues, self._rows)


def _hints(
    codec: Codec, clues: tuple[PackedClue, ...], codes: list[int]
) -> _core.NativePosition | None:
    """In hard mode, return a position with the hints of `clues`, and check that `codes` obey them.

    A possibility that may not be played could never be won.
    """
    if not codec.spec.hard:
        return None
    hints = narrow(codec, _core.NativePosition(codec.board, ()), clues)
    for code in codes:
        if not hints.obeys_hints(code):
            hint = ignored_hint(codec, clues, code)
            raise ValueError(f"the possibility {codec.decode(code)} could not be played: {hint}")
    return hints


def codes_of(position: Position) -> list[int]:
    """Return the possibilities as the core's integers, in their present order."""
    return position._native.first(position.remaining, progress_callback())


def with_possibilities(
    position: Position, codes: Iterable[Any], encode: Callable[[Any], int] | None = None
) -> Position:
    """Return a position with `codes` as its possibilities; the same one if nothing was edited."""
    if type(codes) is list and position._native.is_listed_by(codes, position.rules.colors):
        return position
    packed = list(map(encode or position._codec.encode_secret, codes))
    if position.counted and len(packed) == position.remaining and packed == codes_of(position):
        return position
    return EditedPosition(position.rules, position._clues, packed, len(position._clues))


def with_unapplied_clue(position: Position, guess: Code, response: tuple[int, ...]) -> Position:
    """Add a clue to the history without narrowing, because a subclass has already done so."""
    clues = (*position._clues, (position._codec.encode(guess, may_repeat=True), response))
    return EditedPosition(position.rules, clues, codes_of(position), len(clues))


def all_guesses(rules: Rules) -> Position:
    """Return a position whose possibilities are the allowed first guesses: `combinations`.

    Its rules differ from `rules`, but give each code the same integer.
    """
    codec = rules._codec
    codec.require_small("going through the combinations")
    spec = codec.spec._replace(weights=b"")
    if isinstance(spec.guesses, bytes):
        spec = spec._replace(secrets=spec.guesses)
    elif codec.guesses.spans_board:
        spec = spec._replace(repeats=codec.guesses_repeat, secrets=b"")
    return Position(rules if spec == codec.spec else from_spec(spec, rules.colors))


def as_codes(codes: Iterable[Iterable[Any]]) -> list[Code]:
    """Return a list of `Code`. If `codes` is one already, keep it, so that later edits count."""
    if type(codes) is list and all(issubclass(kind, Code) for kind in set(map(type, codes))):
        return codes
    return [Code(c) if isinstance(c, Iterable) and not isinstance(c, Code) else c for c in codes]


def users_codes(codes: list[Code] | None) -> tuple[Code, ...]:
    """Return all of `codes` if any is of a subclass of `Code`, as those objects must be kept."""
    if codes and any(issubclass(kind, Code) for kind in set(map(type, codes)) - {Code}):
        return tuple(as_codes(codes))
    return ()


def copied(code: Code) -> Code:
    return Code(code) if type(code) is Code else copy.copy(code)
