"""The rules of a game: its board, its scoring, its secrets and the guesses that it allows."""

from __future__ import annotations

import math
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from itertools import islice
from typing import TYPE_CHECKING, Any, NoReturn, Self

from .. import _core
from ..support.arguments import check_list, whole_number, worker_count
from ..support.caching import cached_property
from ..support.i18n import _
from .code import MAX_CODE_OBJECTS, Code, Response
from .codec import MAX_CODES, MAX_LIST_CODES, Codec, Palette, Spec
from .guesses import GUESSES, STANDARD_GUESSES
from .scoring import SCORINGS, WORD_SCORING, ScoringName
from .weights import Weighted, pack_weighted, unpack_weights, weighted

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

MAX_SLOTS = 20
MAX_COLORS = 255
_MAX_ENTRIES = 10**8  # words with their duplicates; this ends a generator that repeats itself
_PAIRS_WORTH_THREADS = 100_000

_PLAIN_COLORS = frozenset({str, int})
_LETTERS = "abcdefghijklmnopqrstuvwxyz"
_COLOR_NAMES = (*_LETTERS, *(first + second for first in _LETTERS[:9] for second in _LETTERS))


Codes = Iterable[Iterable[Any]]


class Rules:
    """Everything that defines a game. Rules never change, and they compare, hash and pickle.

    Args:
        slots: The length of a code, from 1 to 20.
        colors: A sequence of up to 255 distinct objects. Or a count, which names the colors `a`,
            `b`, … `z`, `aa`, `ab` and so on.
        repeats: Whether a secret may hold a color more than once.
        scoring: `"pegs"` for blacks and whites, `"blacks"` for blacks alone, or `"slots"` for a
            mark for each of up to 8 slots, as in Wordle.
        secrets: The codes that may be hidden, or None for every code of the board. The list holds
            up to a million codes, and its order and duplicates do not matter. A mapping, or a
            pandas Series with the codes as its index, gives each secret a weight: see `weights`.
        guesses: What may be played. `"board"` is any code of the board, `"any"` adds the codes
            that repeat a color, and `"possible"` is only a code that fits every clue so far. A
            list of codes allows those and the secrets.
        hard: Wordle's hard mode, which needs `scoring="slots"`. A guess must keep each peg that a
            clue marked 2 in its slot, and hold each color as often as a clue marked it 1 or 2.

    Attributes:
        slots: As given.
        colors: The colors, as a tuple.
        repeats: As given.
        scoring: As given.
        hard: As given.
        size: The number of secrets.

    Raises:
        ValueError: If a value is out of range, a color is given twice, or a list is empty or holds
            something that is not a code of the board. Also if `secrets` is a list on a board of
            more than 10⁹ codes, unless `guesses` is a list or `"possible"`. Also if a weight is
            negative or not finite.
        TypeError: If an argument has the wrong type.

    Examples:
        >>> Rules(4, 6).size
        1296
    """

    slots: int
    colors: tuple[Any, ...]
    repeats: bool
    scoring: ScoringName
    hard: bool
    size: int
    _codec: Codec

    def __init__(
        self,
        slots: int = 4,
        colors: int | Iterable[Any] = 6,
        repeats: bool = True,
        *,
        scoring: ScoringName = "pegs",
        secrets: Codes | None = None,
        guesses: str | Codes = "board",
        hard: bool = False,
    ) -> None:
        palette = Palette(whole_number(slots, "slots"), _colors(colors))
        repeats, hard = _flag(repeats, "repeats"), _flag(hard, "hard")
        spec = Spec(palette.slots, len(palette.colors), repeats, scoring, hard=hard)
        _check_board(spec)
        excluded = b""
        if given := weighted(secrets, "secrets"):
            packed, weights, excluded = pack_weighted(given, palette, repeats)
            spec = spec._replace(secrets=packed, weights=weights)
        elif secrets is not None:
            spec = spec._replace(secrets=palette.pack_list(secrets, repeats, "secrets"))
        spec = spec._replace(guesses=_guesses(guesses, spec, palette, excluded))
        if spec.secrets and spec.allowed_guesses.spans_board and spec.board_size > MAX_CODES:
            message = _(
                "with a list of secrets, a board of more than {limit} codes needs a list of "
                "guesses too, or only possible guesses"
            )
            raise ValueError(message.format(limit=f"{MAX_CODES:,}"))
        self._set(Codec(spec, palette))

    @classmethod
    def from_words(
        cls,
        secrets: Iterable[str],
        guesses: str | Iterable[str] | None = None,
        *,
        scoring: ScoringName = "slots",
        hard: bool = False,
    ) -> Self:
        """Return the rules of a word game.

        Args:
            secrets: Words of one length. Space around a word is dropped, so an open file will do.
                A mapping gives each word a weight, as for `Rules`.
            guesses: More words that may be played, or a name as for `Rules`. With None, only the
                secrets may be played.
            scoring: As for `Rules`.
            hard: As for `Rules`.

        Returns:
            Rules whose colors are the letters used, sorted. Accents are composed with their
                letters, and letter case is kept as given.

        Raises:
            ValueError: If a list is empty or has more than a million different words, or the words
                differ in length.
            TypeError: If an entry is not text.

        Examples:
            >>> Rules.from_words(["cat", "act", "tab"]).compare("cat", "tab")
            (0, 2, 1)
        """
        hidden: Codes
        if given := weighted(secrets, "secrets"):
            words = _words(given.codes, "secrets")
            has_twins = len(words) < len(given.codes)  # whose weights must be added
            hidden = Weighted(
                list(map(_composed, given.codes)) if has_twins else words, given.weights
            )
        else:
            hidden = words = _words(secrets, "secrets")
        _refuse_weights(guesses)
        allowed = words[:1] if guesses is None else guesses  # a list also allows every secret
        letters = set("".join(words))
        if not isinstance(allowed, str):
            allowed = _words(allowed, "guesses", len(words[0]))
            letters.update("".join(allowed))
        slots, colors = len(words[0]), sorted(letters)
        return cls(slots, colors, scoring=scoring, secrets=hidden, guesses=allowed, hard=hard)

    @cached_property
    def secrets(self) -> tuple[Code, ...] | None:
        """The listed secrets in order, or None if every code of the board is one."""
        return self._codec.palette.unpack_list(self._codec.spec.secrets) or None

    @cached_property
    def weights(self) -> tuple[int, ...] | None:
        """A whole number for each of `secrets`, in that order; or None if no weights were given.

        A secret's chance is its weight over the sum of all. Whole weights that add up to at most
        10⁸ are kept as given. Any others are scaled to add up to 99 million, and then rounded, but
        never to zero. If two keys are the same code, their weights are added. A code with the
        weight 0 is no secret, but a list of guesses allows it.

        Examples:
            >>> Rules(2, 3, secrets={"cc": 1, "ab": 9}).weights
            (9, 1)
        """
        return unpack_weights(self._codec.spec.weights) or None

    @cached_property
    def guesses(self) -> str | tuple[Code, ...]:
        """The name that was given; or the listed guesses and the secrets together, in order."""
        guesses = self._codec.spec.guesses
        return guesses if isinstance(guesses, str) else self._codec.palette.unpack_list(guesses)

    @cached_property
    def responses(self) -> tuple[Response, ...]:
        """The responses that the board allows, sorted. The last is the win.

        With lists, or with `guesses="any"`, some of them may never occur.
        """
        return tuple([self._codec.responses[index] for index in self._codec.occurring()])

    def compare(self, guess: Iterable[Any], secret: Iterable[Any]) -> Response:
        """Return the response of `secret` to `guess`, by the scoring of these rules.

        Args:
            guess: Any code in these colors, even one that the lists leave out.
            secret: Likewise.

        Raises:
            ValueError: If a code has the wrong length or an unknown color.
        """
        codec, numbers = self._codec, self._codec.palette.numbers
        return codec.responses[codec.shape.score(numbers(guess), numbers(secret))]

    def code_at(self, index: int) -> Code:
        """Return a secret by its place. The order is that of `itertools.product` over the colors.

        Args:
            index: From 0 to `size - 1`.

        Raises:
            IndexError: If `index` is out of range.
        """
        if not 0 <= (place := whole_number(index, "index")) < self.size:
            raise IndexError(f"this board's codes are numbered from 0 to {self.size - 1}")
        return self._codec.decode(self._codec.board.code_at(place))

    def index(self, code: Iterable[Any]) -> int:
        """Return the place of the secret `code`. This is the inverse of `code_at`.

        Raises:
            ValueError: If `code` is not a secret of these rules.
        """
        return self._codec.board.rank_of(self._codec.encode_secret(code)) or 0

    def to_array(self) -> NDArray[np.uint8]:
        """Return the secrets in order as `uint8`: a row for each, holding its color numbers.

        Raises:
            ValueError: If the board is too large to count.
        """
        import numpy as np

        whole = self._codec.all_secrets("to_array")
        _core.write_pegs(whole, secrets := np.empty((self.size, self.slots), np.uint8))
        return secrets

    def score(self, guesses: ArrayLike, secrets: ArrayLike) -> NDArray[Any]:
        """Score many pairs of codes at once.

        Args:
            guesses: Codes as color numbers along the last axis, of any integer type and stride.
                A `Code`, or a list of them, is converted. Codes are not checked against the lists
                of secrets and guesses.
            secrets: Likewise. The other axes of the two arrays are broadcast against each other.

        Returns:
            The place of each pair's response in `responses`, as `uint8`, or as `uint16` if there
                are more than 256 responses.

        Raises:
            ValueError: If a shape is wrong, or a number is not that of a color.
        """
        import numpy as np

        arrays = self._as_array(guesses, "guesses"), self._as_array(secrets, "secrets")
        try:
            first, second = np.broadcast_arrays(*arrays)
        except ValueError:
            raise ValueError(
                f"guesses and secrets of shapes {arrays[0].shape} and {arrays[1].shape} do not "
                "broadcast; for every pair, give guesses[:, None]"
            ) from None
        # The core takes a two-dimensional grid of pairs. NumPy copies only if there are more axes.
        shape, places = first.shape[:-1], self._codec.places
        *outer, columns = [length for length in shape if length != 1] or [1]
        grid = math.prod(outer), columns, self.slots
        result = np.empty(grid[:2], np.uint8 if places[-1] < 256 else np.uint16)
        workers = worker_count(None) if result.size >= _PAIRS_WORTH_THREADS else 1
        _core.score(
            self._codec.shape, first.reshape(grid), second.reshape(grid), places, result, workers
        )
        return result.reshape(shape)[()]

    def openings(self) -> list[Code]:
        """Return the first guesses that really differ.

        Every other first guess is one of these with its colors renamed and its slots reordered.
        A list of secrets has almost no such symmetry, so then there are many.

        Raises:
            ValueError: If the result would be more than 5 million codes, or the board is too large
                to count.
        """
        board = self._codec.core_board("openings")
        if self._codec.spec.secrets and board.guess_count > MAX_CODE_OBJECTS:
            raise ValueError(
                f"a list of secrets has no symmetry, and {board.guess_count:,} openings are too "
                f"many for a list: the limit is {MAX_CODE_OBJECTS:,}"
            )
        return list(map(self._codec.decode, _core.distinct_openings(board)))

    def check_code(self, code: Iterable[Any]) -> Code:
        """Return `code` as a `Code`, if the rules allow it as a first guess.

        Raises:
            ValueError: If they do not. The message says why.
        """
        return self._codec.decode(self._codec.encode(code))

    def check_response(self, response: Iterable[int]) -> Response:
        """Return `response` as a tuple, if it can occur on this board.

        Raises:
            ValueError: If it cannot. The message says why.
        """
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
            if name == "weights" and self.weights:
                text += f", weights=<{sum(self.weights):,} in all>"
            elif isinstance(value := getattr(spec, name), bytes) and value:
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
        vars(self).update(slots=codec.slots, colors=codec.colors, repeats=codec.repeats)
        vars(self).update(scoring=codec.scoring.name, hard=codec.hard)
        vars(self).update(size=codec.board.size, _codec=codec)

    def _as_array(self, codes: Any, name: str) -> NDArray[Any]:
        """Check an argument of `score`."""
        import numpy as np

        numbers = self._codec.palette.numbers
        if isinstance(codes, Code):
            codes = list(numbers(codes))
        elif isinstance(codes, list | tuple) and codes and isinstance(codes[0], Code):
            codes = [list(numbers(code)) for code in codes]
        array = np.asarray(codes)
        if array.dtype.kind not in "iu":
            raise ValueError(
                f"{name} must be color numbers, not {array.dtype.name}; `compare` takes colors"
            )
        if array.shape[-1:] != (self.slots,):
            raise ValueError(
                f"the last axis of {name} must have {self.slots} slots, not shape {array.shape}"
            )
        return array.astype(array.dtype.newbyteorder("="), copy=False)


def default_rows(rules: Rules) -> int:
    """Return ten, or on a board too large to count, enough rows to win with some to spare."""
    codec = codec_of(rules)
    if not codec.is_large:
        return 10
    responses = len(codec.responses)
    # A response tells about 40% of the bits that it could. Besides, every color has to be tried:
    # in some slot, or in each slot if the responses are too few to count more than the blacks.
    learning = 2.5 * math.log(rules.size, responses)
    trying = len(codec.colors) * max(1.5 / codec.slots, codec.slots / responses)
    return min(5 * math.ceil((learning + trying) / 5), 100)


def codec_of(rules: Rules) -> Codec:
    """Return the object through which the rest of the package works with some rules."""
    return rules._codec


def from_spec(spec: Spec, colors: Iterable[Any] | None = None, kind: type[Rules] = Rules) -> Rules:
    """Build rules from a `Spec` without checking it. Without `colors`, they are 0, 1, 2…"""
    rules = object.__new__(kind)
    palette = Palette(spec.slots, tuple(range(spec.colors) if colors is None else colors))
    rules._set(Codec(spec, palette))
    return rules


def standard_rules(slots: int, colors: Any, repeats: bool) -> Rules:
    """Return `Rules(slots, colors, repeats)`, and share the object among games on one board.

    Making the rules and the core's tables for them takes about as long as a random game of 4×6.
    """
    # Only these types are safe in a key. For example, the colors 1, 1.0 and True are equal.
    if type(slots) is int and type(repeats) is bool:
        if type(colors) in (int, str, range):
            return _recent_rules(slots, colors, repeats)
        if type(colors) in (tuple, list) and _PLAIN_COLORS.issuperset(map(type, colors)):
            return _recent_rules(slots, tuple(colors), repeats)
    return Rules(slots, colors, repeats)


def as_rules(rules: object) -> Rules:
    """Check the `rules` argument of a public function."""
    if not isinstance(rules, Rules):
        raise TypeError(f"rules must be Rules, such as Rules(4, 6), not {type(rules).__name__}")
    return rules


def _flag(value: Any, name: str) -> bool:
    if value not in (True, False):
        raise TypeError(f"{name} must be True or False, not {type(value).__name__}")
    return bool(value)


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
    check_list(words, name, "words")
    checked: dict[str, None] = {}  # without duplicates, which do not count towards the limit
    for place, word in enumerate(words):
        if not isinstance(word, str):
            raise TypeError(f"{name}[{place}] must be a word, not {type(word).__name__}")
        checked[composed := _composed(word)] = None
        if len(checked) > MAX_LIST_CODES or place >= _MAX_ENTRIES:
            raise ValueError(f"a list of {name} holds at most {MAX_LIST_CODES:,} words")
        if not (count := len(composed)) or count != (length := length or count):
            found = f"has {count} letters, not {length}" if count else "is empty"
            raise ValueError(f"{name}[{place}], {word!r:.60}, {found}")
    if not checked:
        raise ValueError(f"the list of {name} is empty")
    return list(checked)


def _composed(word: str) -> str:
    return unicodedata.normalize("NFC", word.strip())


def _refuse_weights(guesses: Any) -> None:
    if weighted(guesses, "guesses"):
        raise TypeError("only secrets have weights; give guesses as a list, such as list(mapping)")


def _guesses(guesses: str | Codes, spec: Spec, palette: Palette, excluded: bytes) -> str | bytes:
    """Check the `guesses` argument, and return it in the form that a `Spec` holds.

    A list also allows the secrets, and the codes that a weight of 0 has `excluded` from them.
    """
    _refuse_weights(guesses)
    if isinstance(guesses, str):
        if guesses not in GUESSES:
            raise ValueError(f"guesses is {', '.join(GUESSES)} or a list, not {guesses!r:.60}")
        return guesses
    listed = palette.pack_list(guesses, spec.repeats, "guesses")
    if not spec.secrets:
        return STANDARD_GUESSES  # every code is a secret, and so may be played
    return b"".join(dict.fromkeys(sorted(palette.split_list(listed + spec.secrets + excluded))))


def _check_board(spec: Spec) -> None:
    slots, colors = spec.slots, spec.colors
    if not isinstance(spec.scoring, str) or spec.scoring not in SCORINGS:
        raise ValueError(f"scoring is one of {', '.join(SCORINGS)}, not {spec.scoring!r:.60}")
    if not 1 <= slots <= MAX_SLOTS:
        raise ValueError(_("a board has from 1 to {limit} slots").format(limit=MAX_SLOTS))
    if slots > (limit := _core.max_slots(spec.scoring)):
        message = _("with {scoring}, a board has up to {limit} slots, not {slots}")
        title = SCORINGS[spec.scoring].title()
        raise ValueError(message.format(scoring=title, limit=limit, slots=slots))
    if spec.hard and not SCORINGS[spec.scoring].marks_slots:
        message = _("hard mode needs a mark for each slot, which is the scoring {needed}")
        raise ValueError(message.format(needed=repr(WORD_SCORING)))
    if not spec.repeats and slots > colors:
        message = _("without repeats, there cannot be more slots ({slots}) than colors ({colors})")
        raise ValueError(message.format(slots=slots, colors=colors))


_recent_rules = lru_cache(maxsize=2)(Rules)  # few, since a large board's tables take megabytes

PRESETS = {
    "classic": Rules(4, 6),
    "super": Rules(5, 8),
    "bulls-and-cows": Rules(4, "0123456789", repeats=False),
}
