"""A tree grown in pieces: a large position's one guess, or a small position's whole subtree.

A choice depends on the position alone, so the tree is the same however it is cut. What counts as
small follows the pace so far, so that a task takes a few seconds on any board.
"""

from __future__ import annotations

import base64
import time
import zlib
from concurrent.futures import Executor
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

from .. import _core
from ..rules.rules import Rules
from ..solver.algorithms import OneStep, Strategy, describe, make_chooser
from ..solver.policy import Policy
from ..support.files import Path
from ..support.progress import progress_callback, reporting_only_to
from .checkpoint import Checkpoint, Clues, Fact, open_checkpoint
from .cluster import for_workers, task_threads
from .jobs import Job, check_picklable
from .policies import grow_policy

_TASK_SECONDS = 3
_FIRST_TASK = 100  # secrets, while the pace is unknown
_TASKS_A_WORKER = 16  # at least, to even out the end
_TRIAL_SECONDS = 2  # for a user's function to show that it is the one that made a checkpoint


def grow_in_pieces(
    rules: Rules,
    strategy: Strategy,
    opening: int | None,
    wanted: list[int] | None,
    workers: int | None,
    executor: Executor | None,
    path: Path | None,
) -> _core.Nodes:
    check_picklable(executor, strategy, describe(strategy))
    secrets = _core.NativePosition(rules._codec.board, wanted)
    grower = _Grower(rules, strategy, opening, task_threads(executor, workers))
    with (
        Job(executor, grower, secrets.size) as job,
        open_checkpoint(path, rules, strategy) as checkpoint,
    ):
        store = _Store(checkpoint, secrets.board, keeps_opening=opening is None)
        if not isinstance(strategy, OneStep):
            with reporting_only_to(job.report):
                store.check_made_by(grower)
        return _Growth(job, store, secrets, partial=wanted is not None).finish()


class _Grower:
    """What the tasks of one tree share, and each worker keeps between them."""

    def __init__(self, rules: Rules, strategy: Strategy, opening: int | None, threads: int) -> None:
        self._rules, self._strategy, self._opening, self._threads = (
            rules,
            strategy,
            opening,
            threads,
        )
        self._whole = whole = _core.NativePosition(rules._codec.board)
        self._parent = lru_cache(4)(lambda clues: whole.narrow(clues, progress_callback()))

    def grow(self, clues: Clues, wanted: list[int] | None) -> _core.Nodes:
        if isinstance(self._strategy, Policy):
            opening = None if clues else self._opening
            return grow_policy(self._rules, self._strategy, clues, opening, wanted)
        chooser, watch = make_chooser(self._strategy, self._rules), progress_callback()
        if not clues:
            return chooser.grow(self._whole, self._opening, wanted, watch, self._threads)
        position = self._parent(clues[:-1]).narrow(clues[-1:], watch)
        return chooser.grow(position, None, wanted, watch, self._threads)

    def __reduce__(self) -> tuple[Any, ...]:
        return _Grower, (
            for_workers(self._rules, self._strategy),
            self._strategy,
            self._opening,
            self._threads,
        )


class _Branch(NamedTuple):
    """A position that the tree must reach."""

    clues: Clues
    size: int  # of the secrets to be solved there,
    among: _core.NativePosition  # which are those of these that fit the last clue

    def secrets(self) -> _core.NativePosition:
        return self.among.narrow(self.clues[-1:], None) if self.clues else self.among


class _Piece(NamedTuple):
    nodes: bytes
    whole: bool  # or only the first guess


@dataclass(frozen=True)
class _Task:
    """Positions, each with the secrets wanted: None for all, and none for its guess alone."""

    orders: dict[Clues, list[int] | None]

    def __call__(self, grower: _Grower) -> tuple[dict[Clues, _Piece], float]:
        start = time.perf_counter()
        pieces = {
            clues: _Piece(bytes(grower.grow(clues, wanted)), whole=wanted != [])
            for clues, wanted in self.orders.items()
        }
        return pieces, time.perf_counter() - start


class _Store:
    """The pieces as facts of a checkpoint, if there is one. They hold whatever the opening."""

    def __init__(
        self, checkpoint: Checkpoint | None, board: _core.Board, keeps_opening: bool
    ) -> None:
        self._checkpoint, self._board, self._keeps_opening = checkpoint, board, keeps_opening
        self._known = {fact["clues"]: fact for fact in checkpoint.facts()} if checkpoint else {}
        if not keeps_opening:
            self._known.pop((), None)

    def recall(self, branch: _Branch) -> _Piece | None:
        if not self._checkpoint or (fact := self._known.pop(branch.clues, None)) is None:
            return None
        with self._checkpoint.reading():
            if "subtree" in fact:
                return _Piece(bytes(_core.from_preorder(branch.secrets(), _preorder(fact))), True)
            node = _core.Chooser(self._board).grow(branch.secrets(), fact["guess"], [], None, 1)
            return _Piece(bytes(node), False)

    def keep(self, pieces: dict[Clues, _Piece]) -> None:
        if self._checkpoint:
            self._checkpoint.add(
                {"clues": clues, **self._fact(piece)}
                for clues, piece in pieces.items()
                if clues or self._keeps_opening
            )

    def check_made_by(self, grower: _Grower) -> None:
        """Work some pieces out again, small ones first: a name says little about a function."""
        if not self._checkpoint:
            return
        deadline = time.monotonic() + _TRIAL_SECONDS
        for clues in sorted(self._known, key=len, reverse=True):
            fact = self._known[clues]
            if "subtree" in fact:
                same = _core.preorder(grower.grow(clues, None)) == _preorder(fact)
            else:
                same = grower.grow(clues, []).guess(0) == fact["guess"]
            if not same:
                raise self._checkpoint.refusal("another algorithm of the same name")
            if time.monotonic() > deadline:
                return

    def _fact(self, piece: _Piece) -> Fact:
        nodes = _core.Nodes.join(self._board, piece.nodes)
        if not piece.whole:
            return {"guess": nodes.guess(0)}
        return {"subtree": base64.b64encode(zlib.compress(_core.preorder(nodes), 1)).decode()}


def _preorder(fact: Fact) -> bytes:
    return zlib.decompress(base64.b64decode(fact["subtree"]))


class _Growth:
    """The pieces so far, and the branches that lack theirs."""

    def __init__(
        self, job: Job, store: _Store, secrets: _core.NativePosition, partial: bool
    ) -> None:
        self._job, self._store, self._board, self._partial = job, store, secrets.board, partial
        self._pieces: dict[Clues, bytes] = {}
        self._waiting: list[_Branch] = []
        self._out: dict[Clues, _Branch] = {}
        self._solved, self._seconds = 0, 0.0  # of the subtrees that were timed
        self._reach([_Branch((), secrets.size, secrets)])

    def finish(self) -> _core.Nodes:
        for _, (pieces, seconds) in self._job.results(self._next_task, ahead=4):
            self._store.keep(pieces)
            before = self._job.done
            for clues, piece in pieces.items():
                self._reach(self._add(self._out.pop(clues), piece))
            if all(piece.whole for piece in pieces.values()):
                self._solved += self._job.done - before
                self._seconds += seconds
        # Those who share their first clues share the next guess, so this order is the tree's.
        in_order = (self._pieces.pop(clues) for clues in sorted(self._pieces))
        return _core.Nodes.join(self._board, b"".join(in_order))

    def _next_task(self) -> _Task | None:
        """Take the last branch's guess if it is large, and else as many subtrees as fit."""
        room = self._task_size()
        orders: dict[Clues, list[int] | None] = {}
        while self._waiting and not (orders and self._waiting[-1].size > room):
            branch = self._waiting.pop()
            self._out[branch.clues] = branch
            room -= branch.size
            if room < 0:
                orders[branch.clues] = []
            elif self._partial:
                orders[branch.clues] = branch.secrets().first(branch.size, None)
            else:
                orders[branch.clues] = None
        return _Task(orders) if orders else None

    def _task_size(self) -> int:
        if not self._seconds:
            return _FIRST_TASK
        timely = max(int(_TASK_SECONDS * self._solved / self._seconds), 2)
        fair = self._job.total // (_TASKS_A_WORKER * self._job.width)
        return min(timely, max(min(4 * self._solved, fair), _FIRST_TASK))

    def _reach(self, branches: list[_Branch]) -> None:
        """Follow the branches as far as the store knows them."""
        for branch in branches:
            if piece := self._store.recall(branch):
                branches += self._add(branch, piece)
                self._job.report()
            else:
                self._waiting.append(branch)

    def _add(self, branch: _Branch, piece: _Piece) -> list[_Branch]:
        """Add a piece, and return the branches below it, largest first."""
        self._pieces[branch.clues] = piece.nodes
        if piece.whole:
            self._job.done += branch.size
            return []
        guess, secrets = _core.Nodes.join(self._board, piece.nodes).guess(0), branch.secrets()
        *sizes, won = secrets.part_sizes(guess, None, 1)
        self._job.done += won
        parts = sorted(((size, part) for part, size in enumerate(sizes) if size), reverse=True)
        return [_Branch((*branch.clues, (guess, part)), size, secrets) for size, part in parts]
