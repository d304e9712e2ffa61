"""The likeliest possibilities, and the guess that is likeliest to win in the last rows."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

from .. import _core
from ..rules.code import Code
from ..support.arguments import worker_count
from .narrowing import part_weights
from .position import Choice, Position
from .sampled import as_sampled

_MOST_LISTED = 200_000  # possibilities, which take about a fifth of a second to go through


class Chances(NamedTuple):
    """How likely a guess is to win. Of two guesses, the one with greater `Chances` is better."""

    in_time: float  # within the rows that are left
    now: float


def likeliest(position: Position, count: int) -> list[tuple[Code, float]]:
    """Return the `count` likeliest possibilities with their chances. Equal ones are in order.

    While the possibilities are not counted, these are spread over a sample.
    """
    codec, native = position._codec, position._native
    weight_of, weight = codec.board.weight_of, native.weight
    if native.counted:
        candidates = native.size if codec.spec.weights else min(count, native.size)
        codes = sorted(native.first(candidates), key=weight_of, reverse=True)
    else:
        sampled = as_sampled(native)
        known = list(map(sampled.board.pack, sampled.known_codes()))
        codes = known[:: max(len(known) // count, 1)]
    return [(codec.decode(code), weight_of(code) / weight) for code in codes[:count]]


def starting_with(position: Position, pegs: Sequence[Any]) -> Position:
    """Keep only the possibilities that start with `pegs`, unless they are too many to list."""
    codec, native = position._codec, position._native
    if not pegs or codec.is_large or native.size > _MOST_LISTED:
        return position
    codes = native.first(native.size)
    kept = [code for code in codes if codec.decode(code)[: len(pegs)] == list(pegs)]
    return position._with((), _core.NativePosition(codec.board, kept, len(position._clues), native))


def best_chance(position: Position, rows_left: int, seconds: float | None) -> Choice:
    """Choose the guess with the best `Chances` when one row is left, or two."""
    codec = position._codec
    if rows_left == 1:
        return Choice(likeliest(position, 1)[0][0], True)
    if codec.is_large:  # it has no weights, so the last row wins one code of each part
        return position.best("most_parts", time_limit=seconds)
    chooser = _core.Chooser(codec.board, two_rows=True)
    found = chooser.choose(position._native, worker_count(None), seconds)
    return Choice(codec.decode(found[0]), found[1])


def chances(position: Position, guess: Code, rows_left: int = 1) -> Chances:
    """Return the chances of `guess` with one row left, or two, on a board that can be counted."""
    codec, native = position._codec, position._native
    board, code = codec.board, codec.encode(guess, may_repeat=True)
    parts = part_weights(codec, native, code)
    now = won = parts.get(codec.win, 0)
    if rows_left == 2 and codec.spec.weights:
        lightest_first = sorted(native.first(native.size), key=board.weight_of)
        heaviest = {board.respond(code, secret): secret for secret in lightest_first}
        won = sum(map(board.weight_of, heaviest.values()))
    elif rows_left == 2:
        won = len(parts)
    return Chances(won / native.weight, now / native.weight)
