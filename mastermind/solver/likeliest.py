"""The likeliest possibilities, and the guess that is likeliest to win in the last rows."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Sequence
from typing import Any, NamedTuple

from .. import _core
from ..rules.code import Code
from ..rules.rules import codec_of
from ..support.arguments import worker_count
from .grader import Verdict
from .position import Choice, Position, position_of, possibilities_of
from .sampled import SampledPossibilities

_MOST_LISTED = 200_000  # possibilities, which take about a fifth of a second to go through


class Chances(NamedTuple):
    """How likely a guess is to win. Of two guesses, the one with greater `Chances` is better."""

    in_time: float  # within the rows that are left
    now: float


def likeliest(position: Position, count: int) -> list[tuple[Code, float]]:
    """Return the `count` likeliest possibilities with their chances. Equal ones are in order.

    While the possibilities are not counted, these are spread over a sample.
    """
    left = possibilities_of(position)
    decode, weight_of, weight = left.codec.decode, left.codec.board.weight_of, left.weight
    return [(decode(code), weight_of(code) / weight) for code in left.likeliest(count)]


def starting_with(position: Position, pegs: Sequence[Any]) -> Position:
    """Keep only the possibilities that start with `pegs`, unless they are too many to list."""
    left = possibilities_of(position)
    if not pegs or left.codec.is_large or (left.size > _MOST_LISTED and not left.codec.weighted):
        return position
    codes, decode = left.first(left.size), left.codec.decode
    return position_of(left.replaced_by([c for c in codes if decode(c)[: len(pegs)] == list(pegs)]))


def one_starting_with(position: Position, pegs: Sequence[Any]) -> Code | None:
    """Return a possibility that starts with `pegs`, or None if none is found."""
    left = possibilities_of(position)
    start = [left.codec.colors.index(peg) for peg in pegs]
    if isinstance(left, SampledPossibilities):
        code = left.one_starting_with(bytes(start))
        return None if code is None else left.codec.decode(code)
    place = bisect_left(range(left.size - 1), start, key=lambda k: left.codec.numbers(left.at(k)))
    code = left.at(place)  # the possibilities are in order
    return left.codec.decode(code) if left.codec.numbers(code)[: len(start)] == start else None


def best_chance(position: Position, rows_left: int, seconds: float | None) -> Choice:
    """Choose the guess with the best `Chances` when one row is left, or two."""
    codec = codec_of(position.rules)
    if rows_left == 1:
        return Choice(likeliest(position, 1)[0][0], True)
    if codec.is_large:  # it has no weights, so the last row wins one code of each part
        return position.best("most_parts", time_limit=seconds)
    chooser = _core.Chooser(codec.core_board(), two_rows=True)
    found = chooser.choose(possibilities_of(position).core(), worker_count(None), seconds)
    return Choice(codec.decode(found[0]), found[1])


def chances(position: Position, guess: Code, rows_left: int = 1) -> Chances:
    """Return the chances of `guess` with one row left, or two, on a board that can be counted."""
    codec, left = codec_of(position.rules), possibilities_of(position)
    board, code = codec.board, codec.encode(guess, may_repeat=True)
    parts = left.parts(code, weighed=True)
    now = won = parts.get(codec.win, 0)
    if rows_left == 2 and codec.weighted:
        lightest_first = sorted(left.first(left.size), key=board.weight_of)
        heaviest = {board.respond(code, secret): secret for secret in lightest_first}
        won = sum(map(board.weight_of, heaviest.values()))
    elif rows_left == 2:
        won = len(parts)
    return Chances(won / left.weight, now / left.weight)


def verdict_by_chance(
    usual: Verdict, position: Position, guess: Code, rows_left: int, seconds: float | None
) -> Verdict:
    """Grade a guess in the last two rows, where a lost game counts as one guess more.

    Its loss is the chance to win in time that it gives up, or else the chance to win at once.
    Par stays that of the `usual` verdict on the position.
    """
    best, exact = best_chance(position, rows_left, seconds)
    own = chances(position, guess, rows_left)
    most = max(own, chances(position, best, rows_left))
    loss = (most.in_time - own.in_time) or (most.now - own.now)
    code = codec_of(position.rules).encode(best)
    return Verdict(usual.par, usual.par + loss, code, usual.exact and exact)
