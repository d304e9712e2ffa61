"""The rules of a game: its board, its scoring, its secrets and the guesses that it allows."""

from __future__ import annotations

import math
import unicodedata
from collections.abc import Iterable
from functools import cached_property
from itertools import islice
from typing import TYPE_CHECKING, Any, NoReturn, Self

from .. import _core
from ..support.arguments import whole_number
from ..support.i18n import _
from ..support.progress import progress_callback
from .code import MAX_CODE_OBJECTS, Code, Response
from .codec import Codec, Palette, Spec
from .guesses import GUESSES
from .scoring import SCORINGS

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

MAX_SLOTS = 20
MAX_COLORS = 255
MAX_CODES = 10**9

_LETTERS = "abcdefghijklmnopqrstuvwxyz"
_COLOR_NAMES = (*_LETTERS, *(first + second for first in _LETTERS[:9] for second in _LETTERS))


Codes = Iterable[Iterable[Any]]


class Rules:
    """Unchangeable rules. `colors` is a sequence of distinct objects, or a count: a, b, c…

    >>> Rules(4, 6).size
    1296

    `scoring` is "pegs", "blacks" or "slots". `secrets` is a list of codes, or None for all.
    `guesses` is "board", "any", "possible", or a list of the codes allowed beside the secrets.
    """

    slots: int
    colors: tuple[Any, ...]
    repeats: bool
    scoring: str
    size: int
    _codec: Codec

    def __init__(
        self,
        slots: int = 4,
        colors: int | Iterable[Any] = 6,
        repeats: bool = True,
        *,
        scoring: str = "pegs",
        secrets: Codes | None = None,
        guesses: str | Codes = "board",
    ) -> None:
        palette = Palette(whole_number(slots, "slots"), _colors(colors))
        if repeats not in (True, False):
            raise TypeError(f"repeats must be True or False, not {type(repeats).__name__}")
        spec = Spec(palette.slots, len(palette.colors), bool(repeats), scoring)
        _check_board(spec)
        if secrets is not None:
            spec = spec._replace(secrets=palette.pack_list(secrets, repeats, "secrets"))
        spec = spec._replace(guesses=_guesses(guesses, spec, palette))
        _check_size(spec)
        self._set(Codec(spec, palette))

    @classmethod
    def from_words(
        cls,
        secrets: Iterable[str],
        guesses: str | Iterable[str] | None = None,
        *,
        scoring: str = "slots",
    ) -> Self:
        """Return the rules of a word game, whose colors are the letters used, sorted.

        >>> Rules.from_words(["cat", "act", "tab"]).compare("cat", "tab")
        (0, 2, 1)

        Without `guesses`, only the secrets may be played.
        """
        words = _words(secrets, "secrets")
        allowed = words if guesses is None else guesses
        letters = set("".join(words))
        if not isinstance(allowed, str):
            allowed = _words(allowed, "guesses", len(words[0]))
            letters.update("".join(allowed))
        return cls(len(words[0]), sorted(letters), scoring=scoring, secrets=words, guesses=allowed)

    @cached_property
    def secrets(self) -> tuple[Code, ...] | None:
        """The listed secrets in order, or None if every code of the board is one."""
        return self._codec.palette.unpack_list(self._codec.spec.secrets) or None

    @cached_property
    def guesses(self) -> str | tuple[Code, ...]:
        """The name of the guesses allowed; or the listed ones in order, the secrets among them."""
        guesses = self._codec.spec.guesses
        return guesses if isinstance(guesses, str) else self._codec.palette.unpack_list(guesses)

    @cached_property
    def responses(self) -> tuple[Response, ...]:
        """The responses that can occur on this board, sorted. The last is the win."""
        return tuple(map(self._codec.response_at, self._codec.occurring()))

    def compare(self, guess: Iterable[Any], secret: Iterable[Any]) -> Response:
        """Return the response of `secret` to `guess`, which may be any codes in these colors."""
        return self._codec.compare(guess, secret)

    def code_at(self, index: int) -> Code:
        """Return the secret at `index`. Codes are in the order of their colors."""
        if not 0 <= whole_number(index, "index") < self.size:
            raise IndexError(f"this board's codes are numbered from 0 to {self.size - 1}")
        return self._codec.decode(self._codec.board.code_at(index))

    def index(self, code: Iterable[Any]) -> int:
        """Return the place of a secret, as `code_at` counts; a ValueError for any other code."""
        place = self._codec.board.rank_of(self._codec.encode_secret(code))
        assert place is not None
        return place

    def to_array(self) -> NDArray[np.uint8]:
        """Return the secrets in order, a row for each, as the numbers of their colors."""
        from .arrays import secrets_array  # it loads NumPy

        return secrets_array(self._codec)

    def score(self, guesses: ArrayLike, secrets: ArrayLike) -> NDArray[Any]:
        """Return each pair's place in `responses`, for arrays of color numbers that broadcast."""
        from .arrays import score  # it loads NumPy

        return score(self._codec, guesses, secrets)

    def openings(self) -> list[Code]:
        """Return one first guess of each kind: any other is one of these, but for symmetry."""
        board = self._codec.board
        if self._codec.spec.secrets and board.guess_count > MAX_CODE_OBJECTS:
            raise ValueError(
                f"a list of secrets has no symmetry, and {board.guess_count:,} openings are too "
                f"many for a list: the limit is {MAX_CODE_OBJECTS:,}"
            )
        return list(map(self._codec.decode, _core.distinct_openings(board, progress_callback())))

    def check_code(self, code: Iterable[Any]) -> Code:
        """Return `code` as a `Code` that may be played, or raise a ValueError that says why not."""
        return self._codec.decode(self._codec.encode(code))

    def check_response(self, response: Iterable[int]) -> Response:
        """Return `response` as a tuple, or raise a ValueError if no code can score it."""
        numbers = self._codec.read_response(response)
        if objection := self._codec.objection(numbers):
            raise ValueError(objection)
        return numbers

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Rules):
            return NotImplemented
        return (self._codec.spec, self.colors) == (other._codec.spec, other.colors)

    def __hash__(self) -> int:
        return hash(self._codec.spec)  # colors need not be hashable

    def __repr__(self) -> str:
        spec = self._codec.spec
        colors = spec.colors if self.colors == _COLOR_NAMES[: spec.colors] else list(self.colors)
        text = f"Rules(slots={self.slots}, colors={colors!r}, repeats={self.repeats}"
        for name, default in Spec._field_defaults.items():
            if isinstance(value := getattr(spec, name), bytes) and value:
                text += f", {name}=<{len(value) // self.slots:,} codes>"
            elif value != default:
                text += f", {name}={value!r}"
        return text + ")"

    def __reduce__(self) -> tuple[Any, ...]:
        return from_spec, (self._codec.spec, self.colors, type(self))

    def __setattr__(self, name: str, value: object = None) -> NoReturn:
        raise AttributeError(f"Rules cannot be changed; make new ones to set {name}")

    __delattr__ = __setattr__

    def _set(self, codec: Codec) -> None:
        spec = codec.spec
        vars(self).update(slots=spec.slots, repeats=spec.repeats, scoring=spec.scoring)
        vars(self).update(colors=codec.palette.colors, size=codec.board.size, _codec=codec)


def from_spec(spec: Spec, colors: Iterable[Any] | None = None, kind: type[Rules] = Rules) -> Rules:
    """Return the rules that a codec's `spec` stands for, in `colors` or else in their numbers."""
    rules = object.__new__(kind)
    palette = Palette(spec.slots, tuple(range(spec.colors) if colors is None else colors))
    rules._set(Codec(spec, palette))
    return rules


def as_rules(rules: object) -> Rules:
    if not isinstance(rules, Rules):
        raise TypeError(f"rules must be Rules, such as Rules(4, 6), not {type(rules).__name__}")
    return rules


def _colors(colors: Any) -> tuple[Any, ...]:
    if isinstance(colors, Iterable):
        palette = tuple(islice(colors, MAX_COLORS + 1))
        count = len(palette)
    else:
        count = whole_number(colors, "colors, if not a sequence,")
        palette = _COLOR_NAMES[:count]
    if not 1 <= count <= MAX_COLORS:
        raise ValueError(_("a board has from 1 to {limit} colors").format(limit=MAX_COLORS))
    return palette


def _words(words: Iterable[str], name: str, length: int | None = None) -> list[str]:
    if isinstance(words, str) or not isinstance(words, Iterable):
        raise TypeError(f"{name} must be a list of words, not {type(words).__name__}")
    checked = []
    for place, word in enumerate(words):
        if not isinstance(word, str):
            raise TypeError(f"{name}[{place}] must be a word, not {type(word).__name__}")
        checked.append(unicodedata.normalize("NFC", word.strip()))
        if not (count := len(checked[-1])) or count != (length := length or count):
            found = f"has {count} letters, not {length}" if count else "is empty"
            raise ValueError(f"{name}[{place}], {word!r:.60}, {found}")
    if not checked:
        raise ValueError(f"the list of {name} is empty")
    return checked


def _guesses(guesses: str | Codes, spec: Spec, palette: Palette) -> str | bytes:
    if isinstance(guesses, str):
        if guesses not in GUESSES:
            raise ValueError(f"guesses is {', '.join(GUESSES)} or a list, not {guesses!r:.60}")
        return guesses
    listed = palette.pack_list(guesses, spec.repeats, "guesses")
    if not spec.secrets:
        return "board"  # every code is a secret, and so may be played
    return b"".join(sorted(set(palette.split_list(listed + spec.secrets))))


def _check_board(spec: Spec) -> None:
    slots, colors = spec.slots, spec.colors
    if not isinstance(spec.scoring, str) or spec.scoring not in SCORINGS:
        raise ValueError(f"scoring is one of {', '.join(SCORINGS)}, not {spec.scoring!r:.60}")
    if not 1 <= slots <= MAX_SLOTS:
        raise ValueError(_("a board has from 1 to {limit} slots").format(limit=MAX_SLOTS))
    if slots > (limit := _core.max_slots(spec.scoring)):
        message = _("the scoring {scoring} takes up to {limit} slots, not {slots}")
        raise ValueError(message.format(scoring=repr(spec.scoring), limit=limit, slots=slots))
    if not spec.repeats and slots > colors:
        message = _("without repeats, there cannot be more slots ({slots}) than colors ({colors})")
        raise ValueError(message.format(slots=slots, colors=colors))


def _check_size(spec: Spec) -> None:
    """Check the codes of the board, unless lists leave out all the others."""
    if spec.secrets and spec.guesses not in ("board", "any"):
        return
    repeats = spec.repeats or spec.guesses == "any"
    size = spec.colors**spec.slots if repeats else math.perm(spec.colors, spec.slots)
    if size > MAX_CODES:
        message = _("this board has {size} codes; the limit is {limit}")
        raise ValueError(message.format(size=f"{size:,}", limit=f"{MAX_CODES:,}"))


PRESETS = {
    "classic": Rules(4, 6),
    "super": Rules(5, 8),
    "bulls-and-cows": Rules(4, "0123456789", repeats=False),
}
