"""The compiled core. See `_core.pyx` for how codes, responses and progress callbacks are passed.

`workers` is the most threads that a call may use.
"""

from collections.abc import Callable, Iterable
from contextvars import ContextVar
from typing import Any, TypeAlias, TypeVar, final

_T = TypeVar("_T")

# A batch of games: (seed, first, count, every_secret, ranks). See `Series` in `play/games.hpp`.
# `ranks` is a C array of uint32, or empty.
_Batch: TypeAlias = tuple[int, int, int, bool, bytes]

# The fields of `Record` in `simulation/record.py`.
_Record: TypeAlias = tuple[dict[int, int], dict[int, int], bytes, bytes, bytes, bytes, bytes, bytes]

PROGRESS: ContextVar[Callable[[int, int], object] | None]
MAX_DEPTH: int
MAX_WEIGHT: int

def kernel_name() -> str: ...
def kernel_names() -> list[str]:
    """The kernels that this processor can run, fastest first."""

def use_kernel(name: str) -> bool:
    """Switch to the named kernel. False if this processor cannot run it."""

def measure_names() -> list[str]: ...
def max_slots(scoring: str) -> int: ...
def compare_method(owner: type) -> Any: ...
def random_state(seed: int) -> int:
    """The first state of a random stream."""

@final
class Board:
    """The rules of a game in native form."""

    def __init__(
        self,
        slots: int,
        colors: int,
        repeats: bool,
        scoring: str = "pegs",
        secrets: bytes = b"",
        guesses: str | bytes = "board",
        weights: bytes = b"",
        hard: bool = False,
    ) -> None:
        """Raise ValueError for a board past the limits, or for a bad list.

        A list of codes is the color numbers of all its codes, which must be sorted. Empty `secrets`
        means every code. `guesses` is "board", "any", "possible", or a list that has every secret.
        `weights` is empty, or a positive uint32 for each listed secret, MAX_WEIGHT in all at most.
        """

    @property
    def size(self) -> int: ...
    @property
    def guess_count(self) -> int: ...
    @property
    def weight(self) -> int:
        """The weight of all the secrets. Without weights, each has the weight 1."""
    def weight_of(self, code: int) -> int:
        """The weight of a secret; 1 for any other code."""
    def can_occur(self, response: int, repeats: bool) -> bool:
        """Whether any guess can get this response. `repeats` says if guesses may repeat colors."""
    def pack(self, colors: bytes) -> int | None:
        """The code with these color numbers; None if the guesses are a list that lacks it."""

    def recognize(self, code: object, colors: tuple[object, ...]) -> int | None:
        """Pack `code` if it is an allowed guess and a list of the identical objects in `colors`.

        This is a fast path: None means only that the caller must parse the code itself.
        """

    def score(self, guess: bytes, secret: bytes) -> int:
        """The response, for codes given as color numbers. The rules need not allow them."""
    def respond(self, guess: int, secret: int) -> int:
        """The response, for codes given as integers."""
    def rank_of(self, code: int) -> int | None:
        """The index of a code among the secrets, or None if it is not a secret."""

    def code_at(self, rank: int) -> int: ...
    def decode(self, code: int, colors: tuple[_T, ...]) -> list[_T]: ...

@final
class NativePosition:
    """The possibilities after some clues."""

    board: Board
    def __init__(
        self,
        board: Board,
        codes: Iterable[int] | None = None,
        played: int = 0,
        hints_of: NativePosition | None = None,
    ) -> None:
        """The whole board, or only `codes`, reached after `played` guesses.

        In hard mode, `codes` get the hints of the position `hints_of`, and must obey them.
        """

    @property
    def size(self) -> int: ...
    @property
    def weight(self) -> int: ...
    def obeys_hints(self, guess: int) -> bool:
        """Whether hard mode allows the guess. It is always true without hard mode."""
    def narrow(self, clues: Iterable[tuple[int, int]]) -> NativePosition:
        """The position after these further pairs of guess and response."""
    def after(self, guess: int, response: int) -> NativePosition:
        """The same as `narrow` for one clue, but quicker."""
    def first(self, count: int) -> list[int]:
        """The first `count` possibilities."""
    def at(self, place: int) -> int: ...
    def possibility(self, place: int, colors: tuple[_T, ...]) -> list[_T]:
        """The same as `at`, but decoded."""
    def as_lists(self, count: int, colors: tuple[Any, ...], make: Callable[[Any], _T]) -> list[_T]:
        """The first `count` possibilities, each as `make` of a list of its colors."""
    def is_listed_by(self, lists: list[Any], colors: tuple[Any, ...]) -> bool:
        """Whether `lists` is still what `as_lists` made, down to the identity of each peg."""

    def color_usage(self) -> list[tuple[int, int]]:
        """Two bit masks for each color: the slots that it can be in, and its possible counts."""

    def pick(self, state: int) -> tuple[int, int]:
        """A possibility drawn by weight, and the stream's next state."""

    def part_sizes(self, guess: int, workers: int, weighed: bool = False) -> list[int]:
        """The number of possibilities that give each response to `guess`, or their weight."""

@final
class Sampler:
    """Some clues on a board too large to count. See `_native/sampling/sampler.hpp`.

    A code is the bytes of its color numbers. `most` limits the codes that a complete search lists.
    """

    def __init__(
        self, board: Board, clues: Iterable[tuple[bytes, int]], start: bytes = b""
    ) -> None:
        """Only codes whose first pegs are `start` fit."""
    def draw(self, count: int, most: int, work: int, state: int) -> tuple[list[bytes], bool, int]:
        """The fields of `_Drawn` in solver/sampled.py."""
    def survey(self, most: int, briefly: bool = False) -> tuple[list[bytes], float | None]:
        """Every code that fits and None; or a sample, and an estimate of the number of all.

        With `briefly`, there is no sample, and the estimate is the number that a short search met.
        """
    def color_usage(self) -> list[tuple[int, int]]:
        """As for `NativePosition`, but the masks may have too many bits."""

def score(
    board: Board,
    guesses: Any,
    secrets: Any,
    places: list[int],
    result: Any,
    workers: int,
) -> None:
    """Write `places[response]` to `result` for each pair of guess and secret.

    `result` is a NumPy array of rows and columns. The other two arrays have a third axis of slots.
    """

def write_pegs(position: NativePosition, result: Any) -> None:
    """Write the color numbers of each possibility to a byte array."""

def mark_possibilities(position: NativePosition, result: Any) -> None:
    """Write 1 at the rank of each possibility, in a byte array with an item for each secret."""

def allowed_guesses(position: NativePosition) -> bytes:
    """Every guess that the rules allow in the position, in order, as uint64."""

def first_images(position: NativePosition, guesses: bytes) -> bytes:
    """For each uint64 guess, one with the same part sizes. Symmetric guesses mostly share it."""

def distinct_openings(board: Board) -> list[int]:
    """The allowed first guesses, without those that are symmetric to an earlier one."""

def part_sizes_of_each(position: NativePosition, guesses: bytes, workers: int) -> bytes:
    """A row of part sizes for each uint64 guess, as uint32. With weights, a size is their sum."""

@final
class Chooser:
    """An algorithm for one board."""

    def __init__(
        self,
        board: Board,
        *,
        name: str | None = None,
        function: Callable[[bytes, int], object] | None = None,
        judges_rows: bool = False,
        factors: Iterable[float] = (),
        possible_only: bool = False,
        sample: int = 0,
        pool: Iterable[int] | None = None,
        deep: tuple[int, bool, int | str | None, int] | None = None,
        two_rows: bool = False,
    ) -> None:
        """Give `name`, `deep` or `two_rows`, or none of them to play the first possibility.

        `name` and the arguments up to `pool` are the core's `OneStepOptions`. `function` gets sizes
        as uint32 and the size of the position, and returns an array of float64. `deep` is (width,
        minimizes_total, max_guesses, memory), where width 0 tries every guess. `two_rows` plays the
        guess with the best chance to win within two guesses.
        """

    def costs(self, position: NativePosition, sizes: bytes) -> list[int]:
        """A measure's cost for each row of the position's part sizes, given as uint32."""

    def climb(self, position: NativePosition, time_limit: float | None) -> bytes:
        """The pegs of a good guess, which need not be in the board's lists."""

    def choose(
        self, position: NativePosition, workers: int, time_limit: float | None
    ) -> tuple[int, bool]:
        """The guess, and whether the search was complete. It may raise TimeoutError."""

    def grow(
        self,
        position: NativePosition,
        opening: int | None,
        wanted: Iterable[int] | None,
        workers: int,
    ) -> Nodes:
        """Build the tree below `position`: all of it, or the branches to the `wanted` secrets."""
    def total(
        self,
        position: NativePosition,
        guess: int | None,
        workers: int,
        time_limit: float | None,
        work: int = 0,
    ) -> tuple[int, int] | None:
        """A deep search's total and its first guess, which is `guess` unless that is None.

        The result is None if time runs out, or `work`. That is counted on one thread, unless 0.
        """

    def answer(
        self,
        position: NativePosition,
        question: _Question,
        seconds: float,
        workers: int,
    ) -> list[_Fact]:
        """Work on a question of a `Plan` that starts at `position`, for at most `seconds`."""
    def trade_bounds(self, received: bytes) -> bytes:
        """Cache another process's bounds, and return the slow ones proved here since last time."""

NO_GUESS: int

def replay_log(board: Board, rows: bytes, result: object) -> None:
    """Fill a zeroed array with a `Replayed` for each `LogRow`. See `_native/deep/review.hpp`."""

def prove_log(
    optimal: Chooser, rows: bytes, wanted: object, result: object, seconds: float, workers: int
) -> None:
    """Fill a zeroed array with a `Proof` for each `LogRow` that is `wanted`, in `seconds` each."""

DEFAULT_MEMORY: int
MAX_OPTIMAL_CODES: int
MAX_DECIDED_CODES: int

_Clues = tuple[tuple[int, int], ...]
_Question = tuple[_Clues, int | None, tuple[int, ...], int | None]
_Fact = tuple[_Clues, int | None, int | None, str, int | None, int]

class Plan:
    """A deep search that is split into questions. See `_native/deep/plan.hpp`.

    A question is (clues, guesses left, guesses, budget).
    A fact is (clues, guesses left, guess, finding, total, worst).
    """

    def __init__(self, chooser: Chooser, position: NativePosition, opening: int | None) -> None: ...
    @property
    def bounds(self) -> tuple[int, int | None]:
        """Lower and upper bounds on the total; the upper is None until a strategy is found."""
    @property
    def tested_limit(self) -> int:
        """The limit on guesses that is being decided, or 0 if the search is for a total."""
    def facts(self) -> list[_Fact]:
        """The facts that a checkpoint needs in order to resume the search."""
    def learn(self, facts: Iterable[object], question: _Question | None = None) -> None:
        """Add facts. `question` is the one that they answer, which is then no longer pending."""
    def ask(self, count: int, workers: int = 1) -> list[_Question]:
        """Up to `count` new questions. `workers` is the number of idle workers to find work for.

        If there are none and none is pending, the plan is done.
        """

@final
class Nodes:
    """A tree, as its nodes in preorder. The root has index 0."""

    def __init__(self, board: Board) -> None: ...
    def __len__(self) -> int: ...
    def __bytes__(self) -> bytes: ...
    @staticmethod
    def join(board: Board, data: bytes) -> Nodes:
        """A tree from the bytes of its pieces, in preorder."""

    def row(self, index: int) -> tuple[int, int, int, int, bool, int]:
        """A node's depth, response, guess, size, wins and span. See `_native/play/tree.hpp`."""

    def guess(self, index: int) -> int: ...
    def remaining(self, index: int) -> int:
        """The number of possibilities before a node's guess."""
    def child(self, parent: int, response: int) -> int | None: ...
    def children(self, parent: int) -> dict[int, int]:
        """The index of the child for each response."""

    def distribution(self, top: int = 0) -> dict[int, int]:
        """The number of games that pass through node `top`, by their whole length."""

    def total(self, top: int = 0) -> int:
        """The sum of weight × guesses over those games."""

@final
class NodeReader:
    """Reads the nodes of one tree file."""

    def hook(self, parsed: dict[str, Any]) -> object:
        """The `object_hook` for a tree file."""

    def link(
        self,
        board: Board,
        listed: list[Any],
        responses: dict[str, int],
        explain: Callable[[bytes], object],
    ) -> Nodes:
        """Build and check the tree from the file's `listed` nodes.

        `responses` maps the file's keys to responses. `explain` gets the color numbers of a guess
        that the rules forbid, and raises the error for it.
        """

def node_lines(nodes: Nodes, first: int, count: int, keys: dict[int, bytes]) -> str:
    """Up to `count` lines of a tree file, given the key for each response."""

def pegs_of_secrets(board: Board, ranks: list[int]) -> bytes:
    """The color numbers of the secrets at these places, one after another."""

def play_turn(games: object, guesses: bytes) -> None:
    """Play a guess, as color numbers, in each of the `envs.games.Games` that is not over."""

@final
class Draws:
    """Random numbers for a policy's game, as `random.Random` asks for them."""

    state: int

    def __init__(self, seed: int, game: int) -> None: ...
    def random(self) -> float: ...
    def getrandbits(self, k: int) -> int: ...
    def below(self, bound: int, /) -> int:
        """A number from 0 to `bound` - 1, drawn as `random.Random` draws it."""

def make_node(
    position: NativePosition, guess: int, seconds: float, response: int, depth: int
) -> bytes:
    """One node of a tree, for `Nodes.join`. `response` is the one that led to the position."""

def starts_of(board: Board, batch: _Batch) -> list[tuple[int, int, int]]:
    """Each game's number, its secret, and its random state after drawing that."""

def secrets_of(board: Board, batch: _Batch) -> list[int]:
    """The distinct secrets of the games, in order."""

def play(
    board: Board,
    nodes: Nodes | None,
    opening: int | None,
    batch: _Batch,
    detail: int,
    workers: int,
) -> _Record:
    """Play games by the tree `nodes`, or at random if that is None.

    `simulation/record.py` describes the `detail` and the result.
    """

def pegs_of(board: Board, codes: bytes) -> bytes:
    """The color numbers of a C array of codes, one code after another."""

def preorder(nodes: Nodes) -> bytes:
    """The color numbers of a tree's guesses, in preorder."""

def from_preorder(position: NativePosition, pegs: bytes) -> Nodes:
    """Rebuild a tree from `preorder`. Raise ValueError unless it solves the position."""
