"""Conversion between users' colors and responses and the core's integers.

The core holds a code as one integer, whose order is that of the codes. It holds a response as an
index into all the responses of the scoring, including those that cannot occur on the board.
"""

from __future__ import annotations

import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from numbers import Number
from typing import Any, NamedTuple

from .. import _core
from ..support.arguments import check_list
from ..support.caching import cached_property
from ..support.i18n import _, ngettext
from .code import Code, Response
from .guesses import STANDARD_GUESSES, AllowedGuesses, allowed_guesses
from .large import LargeBoard
from .scoring import RIGHT, SCORINGS, STANDARD_SCORING, numbering

MAX_LIST_CODES = 10**6
MAX_CODES = 10**9  # a board with more is too large to count
_NUMBERS = tuple(range(256))

PackedClue = tuple[int, Response]  # the guess is the core's integer


def peg_gap(colors: Iterable[Any]) -> str:
    """Return what stands between the pegs of a code written in `colors`."""
    return "" if all(len(str(color)) == 1 for color in colors) else " "


def too_large(what: str) -> ValueError:
    """Return the error for a function or command that needs a board that can be counted."""
    message = _(
        "{what} needs a board of up to {limit} codes; on a larger one, play, solve or "
        "simulate with random or a one-step algorithm such as entropy"
    )
    return ValueError(message.format(what=what, limit=f"{MAX_CODES:,}"))


class Palette:
    """Numbers the colors from 0, so that a code can be held as one byte for each slot."""

    def __init__(self, slots: int, colors: tuple[Any, ...]) -> None:
        self.slots, self.colors = slots, colors
        self.spells_words = all(isinstance(color, str) and len(color) == 1 for color in colors)
        try:
            self._numbers = {color: number for number, color in enumerate(colors)}
        except TypeError:
            self._numbers = {}  # colors that cannot be hashed are searched for
        if len(self._numbers) < len(colors):
            for number, color in enumerate(colors):
                if color in colors[:number]:
                    message = _("duplicate color {color}: each color may be given only once")
                    raise ValueError(message.format(color=repr(color)[:60]))

    def pegs(self, code: Any) -> tuple[Any, ...]:
        """Return the unchecked pegs of a code: its colors, its text in a frame, or an array."""
        try:
            if isinstance(code, str) and not self.spells_words:
                is_pegs = len(code) == self.slots and all(peg in self._numbers for peg in code)
                code = code if is_pegs else self.read_text(code)
            elif hasattr(code, "dtype") and code.dtype.kind in "iu":
                code = self._read_array(code)
            return tuple(islice(code, self.slots + 1))
        except TypeError:
            raise TypeError(f"a code is a sequence of colors, not {type(code).__name__}") from None

    def numbers(self, code: Iterable[Any], repeats: bool = True) -> bytes:
        """Return the color numbers of a code, or raise an error that says why it is not one."""
        pegs = self.pegs(code)
        try:
            numbers = bytes(map(self._numbers.__getitem__, pegs))
        except (KeyError, TypeError):
            numbers = bytes(map(self._search, pegs))
        if len(numbers) != self.slots:
            raise ValueError(_("a code must have a length of {slots}").format(slots=self.slots))
        if not repeats and len(set(numbers)) < self.slots:
            raise ValueError(_("a color may not repeat on this board"))
        return numbers

    def read_text(self, text: str) -> list[Any]:
        """Undo `Codec.text`. A piece that names no color stays text, for `numbers` to refuse."""
        pattern, colors = self._reading
        return [colors.get(name, name) for name in pattern.findall(text)]

    @cached_property
    def _reading(self) -> tuple[re.Pattern[str], dict[str, Any]]:
        colors = {str(color): color for color in self.colors}
        longest_first = "|".join(map(re.escape, sorted(colors, key=len, reverse=True)))
        spaced = rf"(?:{longest_first})(?= |$)|\S+"  # a name may hold spaces
        return re.compile(spaced if peg_gap(colors) else "(?s)."), colors

    def _read_array(self, array: Any) -> list[Any]:
        """Read integers as color numbers, unless the colors are numbers themselves."""
        by_number = dict(enumerate(self.colors))
        if not any(isinstance(color, Number) for color in self.colors):
            return [by_number.get(number, number) for number in array.tolist()]
        if array.dtype == "uint8" and self.colors != tuple(by_number):
            raise ValueError(
                "these colors are numbers, so a uint8 array could hold colors or color numbers; "
                "give a list of colors, as in [rules.colors[number] for number in row]"
            )
        return list(array)

    def pack_list(self, codes: Iterable[Iterable[Any]], repeats: bool, name: str) -> bytes:
        """Return the color numbers of the distinct codes, sorted and joined into one string."""
        distinct: dict[bytes, None] = {}  # it keeps the order, so a sorted list sorts quickly
        for numbers in self.numbers_of_each(codes, repeats, name):
            distinct[numbers] = None
            if len(distinct) > MAX_LIST_CODES:
                raise ValueError(f"a list of {name} holds at most {MAX_LIST_CODES:,} codes")
        if not distinct:
            raise ValueError(f"the list of {name} is empty")
        return b"".join(sorted(distinct))

    def numbers_of_each(
        self, codes: Iterable[Iterable[Any]], repeats: bool, name: str
    ) -> Iterator[bytes]:
        """Yield the color numbers of each code of the list called `name`."""
        check_list(codes, name, "codes")
        if repeats and isinstance(codes, list) and (words := self._word_numbers(codes)):
            yield from words
            return
        for place, code in enumerate(codes):
            try:
                yield self.numbers(code, repeats)
            except (TypeError, ValueError) as error:
                raise type(error)(f"{name}[{place}], {code!r:.60}: {error}") from None

    def _word_numbers(self, words: list[Any]) -> list[bytes] | None:
        """Convert a whole list at once. Return None unless every entry is a valid word."""
        if set(map(type, words)) != {str} or set(map(len, words)) != {self.slots}:
            return None
        text = "".join(words)
        letters = set(text)
        if not letters <= self._numbers.keys():
            return None
        numbers = text.translate({ord(letter): self._numbers[letter] for letter in letters})
        return self.split_list(numbers.encode("latin-1"))

    def split_list(self, packed: bytes) -> list[bytes]:
        return re.findall(b"(?s).{%d}" % self.slots, packed)  # twice as fast as slicing

    def unpack_list(self, packed: bytes) -> tuple[Code, ...]:
        return tuple(Code(map(self.colors.__getitem__, code)) for code in self.split_list(packed))

    def _search(self, peg: Any) -> int:
        if peg in self.colors:
            return self.colors.index(peg)
        message = _("unknown color {color}; the colors are {colors}")
        raise ValueError(
            message.format(color=repr(peg)[:60], colors=", ".join(map(repr, self.colors)))
        )


class Spec(NamedTuple):
    """Rules without the names of their colors: the arguments of `_core.Board`."""

    slots: int
    colors: int
    repeats: bool
    scoring: str = STANDARD_SCORING
    secrets: bytes = b""  # from `Palette.pack_list`; empty if every code is a secret
    guesses: str | bytes = STANDARD_GUESSES  # a name, or a packed list that includes the secrets
    weights: bytes = b""  # a little-endian uint32 for each secret; empty if all are equally likely
    hard: bool = False

    @property
    def allowed_guesses(self) -> AllowedGuesses:
        guesses = self.guesses
        return allowed_guesses(guesses if isinstance(guesses, str) else len(guesses) // self.slots)

    @property
    def board_size(self) -> int:
        """The number of codes of the board, with those that only a guess may be."""
        repeats = self.repeats or self.allowed_guesses.repeats
        return int(self.colors**self.slots) if repeats else math.perm(self.colors, self.slots)


class Codec:
    """Checks, encodes and decodes the codes and responses of one set of rules.

    The package gets it from `codec_of(rules)`.

    Attributes:
        board: Works on single codes, on a board of any size. For the core, take `core_board`.
        shape: A board of the core with these slots, colors and scoring, even if `is_large`.
        scoring, guesses: The objects to ask about these parts of the rules.
        responses: The response for each index. `indices` is the inverse, and `win` the last.
        is_large: Whether the board is too large to count.
        clues_limit_guesses: Whether a guess must also pass `Possibilities.check_allowed`.
    """

    def __init__(self, spec: Spec, palette: Palette) -> None:
        self.spec, self.palette = spec, palette
        self.slots, self.colors, self.repeats = spec.slots, palette.colors, spec.repeats
        self.hard, self.weighted = spec.hard, bool(spec.weights)
        self.scoring, self.guesses = SCORINGS[spec.scoring], spec.allowed_guesses
        self.is_standard = spec == Spec(*spec[:3])
        self.is_large = not spec.secrets and spec.board_size > MAX_CODES
        self.clues_limit_guesses = spec.hard or self.guesses.only_possible
        self.guesses_repeat = spec.repeats or self.guesses.repeats
        self.responses, self.indices = numbering(self.scoring, spec.slots)
        self.win = self.responses[-1]
        self.board: _core.Board | LargeBoard
        if self.is_large:
            one_secret = bytes(spec.slots if spec.repeats else range(spec.slots))
            self.shape = _core.Board(*spec[:4], one_secret, "possible")
            self.board = LargeBoard(self.shape, *spec[:3], spec.board_size)
        else:
            self.board = self.shape = _core.Board(*spec)

    def core_board(self, what: str = "this") -> _core.Board:
        """Return the core's board, or refuse the function or command `what` if it `is_large`."""
        if self.is_large:
            raise too_large(what)
        return self.shape

    def all_secrets(self, what: str = "this") -> _core.NativePosition:
        """Return the core's possibilities before any clue, or refuse as `core_board` does."""
        return _core.NativePosition(self.core_board(what))

    def guess_count(self, remaining: int) -> int:
        """Return how many guesses are allowed with so many possibilities; in hard mode, at most."""
        return remaining if self.guesses.only_possible else self.board.guess_count

    def ignored_hint(self, clues: Sequence[PackedClue], guess: int) -> str | None:
        """Say why hard mode forbids `guess` after `clues`, or return None if it does not.

        The core has the same rule. A peg that must stay is named before a color that is missing.
        """
        pegs, needed = self.numbers(guess), Counter[int]()
        for earlier, marks in clues:
            marked = list(zip(self.numbers(earlier), marks, strict=True))
            for slot, (color, mark) in enumerate(marked):
                if mark == RIGHT and pegs[slot] != color:
                    message = _("in hard mode, slot {slot} must be {color}")
                    return message.format(slot=slot + 1, color=self.colors[color])
            needed |= Counter(color for color, mark in marked if mark)
        for color, count in needed.items():
            if pegs.count(color) < count:
                return _must_hold(count).format(color=self.colors[color], count=count)
        return None

    def encode(self, guess: Iterable[Any], *, may_repeat: bool = False) -> int:
        """Return the integer for a guess that the rules allow before any clue, or raise an error.

        `may_repeat` is for a player's own guess, which may repeat a color where secrets do not.
        """
        if (code := self.board.recognize(guess, self.colors)) is not None:
            return code  # five times as fast, for a list of the palette's own color objects
        repeats = self.guesses_repeat or (may_repeat and self.guesses.player_repeats)
        code = self.board.pack(self.palette.numbers(guess, repeats))
        if code is None:
            raise ValueError(_("that code is not in the list of guesses"))
        return code

    def is_players_own(self, guess: int) -> bool:
        """Whether a guess repeats a color where only a player, and no algorithm, may do so."""
        return not self.guesses_repeat and len(set(self.numbers(guess))) < self.slots

    def encode_secret(self, secret: Iterable[Any]) -> int:
        code = self.board.pack(self.palette.numbers(secret, self.repeats))
        if code is None or self.board.rank_of(code) is None:
            raise ValueError(_("that code is not in the list of secrets"))
        return code

    def decode(self, code: int) -> Code:
        return Code(self.board.decode(code, self.colors))

    def text(self, code: int) -> str:
        """Write a code as `format_code` does."""
        gap, names = self._spelling
        return gap.join(self.board.decode(code, names))

    def response_text(self, index: int) -> str:
        return self.scoring.write(self.responses[index])

    def numbers(self, code: int) -> list[int]:
        """Return the number of each peg's color."""
        return self.board.decode(code, _NUMBERS)

    def read_response(self, response: Any) -> Response:
        """Return `response` as a tuple of the right length, whether or not it can occur."""
        try:
            return self.responses[self.indices[response]]
        except (KeyError, TypeError):
            return self.scoring.read(response, self.slots)

    def occurring(self) -> list[int]:
        """Return the indices of the responses that can occur on this board."""
        indices = range(len(self.responses))
        return [index for index in indices if self.shape.can_occur(index, self.guesses_repeat)]

    @cached_property
    def usual_opening(self) -> int:
        """`aabb` or its like: colors in pairs, or one of each if they may not repeat.

        If the lists do not have that code, it is the first secret.
        """
        run, last = 2 if self.repeats else 1, len(self.colors) - 1
        code = self.board.pack(bytes(min(slot // run, last) for slot in range(self.slots)))
        return self.board.code_at(0) if code is None else code

    @cached_property
    def _spelling(self) -> tuple[str, tuple[str, ...]]:
        return peg_gap(self.colors), tuple(map(str, self.colors))

    @cached_property
    def places(self) -> list[int]:
        """For each response index, its place in `Rules.responses`; -1 if it cannot occur."""
        places = {index: place for place, index in enumerate(self.occurring())}
        return [places.get(index, -1) for index in range(len(self.responses))]

    def objection(self, response: Response, guess: int | None = None) -> str | None:
        """Say why no code can get `response`, or return None if some code can.

        If the `guess` is given and repeats a color, more responses can occur.
        """
        slots, index = self.slots, self.indices.get(response)
        repeats = self.guesses_repeat or (guess is not None and self.is_players_own(guess))
        if index is not None and self.shape.can_occur(index, repeats):
            return None
        reason = self.scoring.objection(response, slots, self.spec.colors, repeats)
        return reason or _("no code of this board can score that")


def _must_hold(count: int) -> str:
    if count == 1:
        return _("in hard mode, the guess must hold {color}")
    if count == 2:
        return _("in hard mode, the guess must hold {color} twice")
    return ngettext(
        "in hard mode, the guess must hold {color} {count} time",
        "in hard mode, the guess must hold {color} {count} times",
        count,
    )
