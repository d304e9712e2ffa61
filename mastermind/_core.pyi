from collections.abc import Callable, Iterable
from typing import Any, TypeAlias, TypedDict, TypeVar, final

_Watch: TypeAlias = Callable[[int, int], object] | None
_T = TypeVar("_T")

class _Series(TypedDict):
    seed: int
    first: int
    count: int
    every_secret: bool

MAX_DEPTH: int

def kernel_name() -> str: ...
def kernel_names() -> list[str]:
    """The kernels that this processor can run, fastest first."""

def use_kernel(name: str) -> bool: ...
def measure_names() -> list[str]: ...
def max_slots(scoring: str) -> int: ...
def compare_method(owner: type) -> Any: ...
def stream(seed: int) -> int:
    """The first state of a random stream."""

@final
class Board:
    def __init__(
        self,
        slots: int,
        colors: int,
        repeats: bool,
        scoring: str = "pegs",
        secrets: bytes = b"",
        guesses: str | bytes = "board",
    ) -> None:
        """A list is the color numbers of its codes, in order. That of guesses holds the secrets."""

    @property
    def size(self) -> int: ...
    @property
    def guess_count(self) -> int: ...
    def can_occur(self, response: int, repeats: bool) -> bool: ...
    def pack(self, colors: bytes) -> int | None:
        """The code with these color numbers; None if a list of guesses lacks it."""

    def recognize(self, code: object, colors: tuple[object, ...]) -> int | None:
        """The guess, if `code` is an allowed one and a list of these very objects."""

    def score(self, guess: bytes, secret: bytes) -> int: ...
    def respond(self, guess: int, secret: int) -> int: ...
    def rank_of(self, code: int) -> int | None:
        """The place of a code among the secrets, if it is one."""

    def code_at(self, rank: int) -> int: ...
    def decode(self, code: int, colors: tuple[_T, ...]) -> list[_T]: ...
    def secret(self, series: _Series, game: int) -> tuple[int, int]:
        """A game's secret, and the state of its stream after drawing that."""

    def secrets(self, series: _Series, watch: _Watch) -> list[int]:
        """The distinct secrets of the games, in order."""

@final
class NativePosition:
    board: Board
    def __init__(self, board: Board, codes: Iterable[int] | None = None, played: int = 0) -> None:
        """The whole board, or only `codes`, reached after `played` guesses."""

    @property
    def size(self) -> int: ...
    def narrow(self, clues: Iterable[tuple[int, int]], watch: _Watch) -> NativePosition: ...
    def first(self, count: int, watch: _Watch) -> list[int]: ...
    def at(self, place: int, watch: _Watch) -> int: ...
    def as_lists(
        self, count: int, colors: tuple[Any, ...], make: Callable[[Any], _T], watch: _Watch
    ) -> list[_T]: ...
    def is_listed_by(self, lists: list[Any], colors: tuple[Any, ...]) -> bool:
        """Whether `lists` is still what `as_lists` made, down to the identity of each peg."""

    def census(self, watch: _Watch) -> list[tuple[int, int]]:
        """For each color, a bit for each slot that it can stand in and each count it can have."""

    def pick(self, state: int) -> tuple[int, int]:
        """A random possibility, and the stream's next state."""

    def part_sizes(self, guess: int, watch: _Watch, workers: int) -> list[int]: ...

def score(
    board: Board,
    guesses: Any,
    secrets: Any,
    places: list[int],
    result: Any,
    watch: _Watch,
    workers: int,
) -> None:
    """See `_native/board/arrays.hpp`, for this and the next four. `result` is a NumPy array."""

def write_pegs(position: NativePosition, result: Any, watch: _Watch) -> None: ...
def mark_possibilities(position: NativePosition, result: Any, watch: _Watch) -> None: ...
def allowed_guesses(position: NativePosition, watch: _Watch) -> bytes: ...
def distinct_openings(board: Board, watch: _Watch) -> list[int]: ...
def tally_each(
    position: NativePosition, guesses: Iterable[int], watch: _Watch, workers: int
) -> bytes:
    """A row of part sizes for each guess, as uint32."""

def measure_rows(measure: str, sizes: bytes, width: int) -> list[int]: ...

@final
class Chooser:
    def __init__(
        self,
        board: Board,
        *,
        measure: str | None = None,
        judge: Callable[[bytes], int] | None = None,
        deep: tuple[int, int | str | None, int | None] | None = None,
        pool: Iterable[int] | None = None,
    ) -> None:
        """See `_native/one_step/chooser.hpp`. With none of the three kinds, it plays `first`."""

    def choose(
        self, position: NativePosition, watch: _Watch, workers: int, time_limit: float | None
    ) -> tuple[int, bool]:
        """The guess, and whether the search was complete."""

    def grow(
        self,
        position: NativePosition,
        opening: int | None,
        wanted: Iterable[int] | None,
        watch: _Watch,
        workers: int,
    ) -> Nodes: ...
    def total(
        self,
        position: NativePosition,
        guess: int | None,
        watch: _Watch,
        workers: int,
        time_limit: float | None,
    ) -> tuple[int, int] | None:
        """A deep search's total and first guess, given or its own. None if time runs out."""

    def answer(
        self,
        position: NativePosition,
        question: _Question,
        seconds: float,
        watch: _Watch,
        workers: int,
    ) -> list[_Fact]: ...

DEFAULT_MEMORY: int
MAX_OPTIMAL_CODES: int

_Clues = tuple[tuple[int, int], ...]
_Question = tuple[_Clues, int | None, tuple[int, ...], int | None]
_Fact = tuple[_Clues, int | None, int | None, str, int | None, int]

class Plan:
    """See `_native/deep/plan.hpp`. A fact: (clues, guesses left, guess, finding, total, worst)."""

    def __init__(self, chooser: Chooser, position: NativePosition, opening: int | None) -> None: ...
    @property
    def bounds(self) -> tuple[int, int | None]: ...
    def facts(self) -> list[_Fact]: ...
    def learn(
        self, facts: Iterable[object], watch: _Watch, question: _Question | None = None
    ) -> None: ...
    def ask(self, count: int, watch: _Watch) -> list[_Question]:
        """Up to `count` questions that are not out yet. With none out, none means it is done."""

@final
class Nodes:
    def __init__(self, board: Board) -> None: ...
    def __len__(self) -> int: ...
    def __bytes__(self) -> bytes: ...
    @staticmethod
    def join(board: Board, data: bytes) -> Nodes:
        """A tree from the bytes of its pieces, in preorder."""

    def row(self, index: int) -> tuple[int, int, int, int, bool, int]:
        """Depth, response, guess, size, wins and span."""

    def guess(self, index: int) -> int: ...
    def remaining(self, index: int) -> int: ...
    def child(self, parent: int, response: int) -> int | None: ...
    def children(self, parent: int) -> dict[int, int]:
        """The index of the child for each response."""

    def distribution(self, top: int = 0) -> dict[int, int]:
        """The games that pass through node `top`, by their whole length."""

    def same_play(self, other: Nodes) -> bool: ...

@final
class NodeReader:
    def hook(self, parsed: dict[str, Any]) -> object:
        """The `object_hook` for a tree file."""

    def link(
        self,
        board: Board,
        listed: list[Any],
        responses: dict[str, int],
        explain: Callable[[bytes], None],
    ) -> Nodes:
        """The file's nodes, replayed. `explain` raises the error for a guess that is refused."""

def node_lines(nodes: Nodes, first: int, count: int, keys: dict[int, bytes]) -> str:
    """Up to `count` lines of a tree file, given the key for each response."""

def play_turn(board: Board, games: object, actions: bytes, playing: bytes) -> None:
    """Add a row to each of the `games` of `envs.py` that is `playing`."""

@final
class Draws:
    """Random numbers for a policy's game, as `random.Random` asks for them."""

    state: int

    def __init__(self, seed: int, game: int) -> None: ...
    def random(self) -> float: ...
    def getrandbits(self, k: int, /) -> int: ...

def make_node(
    position: NativePosition, guess: int, seconds: float, response: int, depth: int
) -> bytes:
    """One guess of a tree, for `Nodes.join`. `response` is the one that led to the position."""

def play(
    board: Board,
    nodes: Nodes | None,
    opening: int | None,
    series: _Series,
    detail: int,
    watch: _Watch,
    workers: int,
) -> tuple[dict[int, int], dict[int, int], bytes, bytes, bytes, bytes, bytes]:
    """Play by a tree, or at random. Returns the fields of `Record` in `_native/play/games.hpp`."""

def preorder(nodes: Nodes) -> bytes: ...
def from_preorder(position: NativePosition, pegs: bytes) -> Nodes: ...
