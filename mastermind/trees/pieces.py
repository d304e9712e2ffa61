"""Growing a tree in pieces, for an executor or a checkpoint. Deep searches use `deep.py` instead.

A piece is the single guess of a large position, or the whole subtree of a small one. A guess
depends on its position alone, so the tree is the same however it is cut. What counts as small is
set by the speed so far, so that a task takes a few seconds on any board.
"""

from __future__ import annotations

import base64
import time
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from .. import _core
from ..rules.rules import codec_of
from ..solver.algorithms import OneStep, describe
from ..solver.policy import Policy
from ..support.tasks import Job, Pace
from .checkpoint import Checkpoint, Fact, open_checkpoint
from .fingerprint import fingerprint
from .grower import Clues, Grower, TreeOptions

_TASK_SECONDS = 3
_FIRST_TASK = 100  # secrets in a task, while the speed is unknown
_TRIAL_SECONDS = 2  # spent on stored pieces whose function seems to be unchanged


def grow_in_pieces(options: TreeOptions) -> _core.Nodes:
    secrets = _core.NativePosition(codec_of(options.rules).core_board(), options.wanted)
    grower = Grower(options)
    job = Job(options.executor, grower, secrets.size, describe(options.strategy))
    with job, open_checkpoint(options) as checkpoint:
        store = _PieceStore(checkpoint, options)
        store.check_function(job)
        return _Growth(job, store, secrets, partial=options.wanted is not None).finish()


class _Subtree(NamedTuple):
    """A position of the tree whose subtree is still to be grown."""

    clues: Clues
    size: int  # the number of secrets to be solved there
    among: _core.NativePosition  # the parent's secrets; the last clue selects from them

    def secrets(self) -> _core.NativePosition:
        return self.among.narrow(self.clues[-1:]) if self.clues else self.among


class _Piece(NamedTuple):
    nodes: bytes
    whole: bool  # False if it is only the first guess


@dataclass(frozen=True)
class _Task:
    """Grows a piece for each position, given by its clues and the `wanted` of `Grower.grow`."""

    wanted_after: dict[Clues, list[int] | None]

    def __call__(self, grower: Grower) -> dict[Clues, _Piece]:
        return {
            clues: _Piece(bytes(grower.grow(clues, wanted)), whole=wanted != [])
            for clues, wanted in self.wanted_after.items()
        }


class _PieceStore:
    """Reads and writes pieces as the facts of a checkpoint, if there is one.

    The facts hold for any opening. So an opening that the user gave is not stored, and replaces a
    stored one. A fact from a user's function holds that function's fingerprint.
    """

    def __init__(self, checkpoint: Checkpoint | None, options: TreeOptions) -> None:
        self._checkpoint, self._board = checkpoint, codec_of(options.rules).core_board()
        self._keeps_opening = options.opening is None
        self._stamp = _stamp(options) if checkpoint else {}
        self._known = {fact["clues"]: fact for fact in checkpoint.facts()} if checkpoint else {}
        if not self._keeps_opening:
            self._known.pop((), None)

    def take(self, subtree: _Subtree) -> _Piece | None:
        """Return the stored piece for a position, or None if it must be computed."""
        if not self._checkpoint or (fact := self._known.pop(subtree.clues, None)) is None:
            return None
        with self._checkpoint.reading():
            if "subtree" in fact:
                return _Piece(bytes(_core.from_preorder(subtree.secrets(), _preorder(fact))), True)
            node = _core.Chooser(self._board).grow(subtree.secrets(), fact["guess"], [], 1)
            return _Piece(bytes(node), False)

    def keep(self, pieces: dict[Clues, _Piece]) -> None:
        if self._checkpoint:
            self._checkpoint.add(
                {"clues": clues, **self._fact(piece), **self._stamp}
                for clues, piece in pieces.items()
                if clues or self._keeps_opening
            )

    def check_function(self, job: Job) -> None:
        """Refuse the checkpoint if the user's function does not give the stored guesses.

        A fact that passes gets the present fingerprint, so that the next run need not check it.
        """
        if not (self._checkpoint and self._stamp):
            return
        tasks = (
            _Task({fact["clues"]: None if "subtree" in fact else []}) for fact in self._to_check()
        )
        passed: list[Fact] = []
        try:
            for _, pieces, _seconds in job.results(lambda: next(tasks, None), ahead=2):
                [(clues, piece)] = pieces.items()
                if not self._agrees(fact := self._known[clues], piece):
                    passed.clear()
                    raise self._checkpoint.refusal(
                        "another algorithm of the same name, or before the function was changed"
                    )
                if not self._is_stamped(fact):
                    passed.append(fact | self._stamp)
        finally:
            if passed:
                self._checkpoint.add(passed)

    def _to_check(self) -> Iterator[Fact]:
        """Yield the opening, every fact with another fingerprint, and a sample of the rest.

        The opening and the sample may reveal a change that no fingerprint shows, as in a file.
        """
        sample = []
        for fact in sorted(self._known.values(), key=lambda fact: len(fact["clues"])):
            if fact["clues"] and self._is_stamped(fact):
                sample.append(fact)
            else:
                yield fact
        deadline = time.monotonic() + _TRIAL_SECONDS
        while sample and time.monotonic() < deadline:
            yield sample.pop()

    def _is_stamped(self, fact: Fact) -> bool:
        return bool(fact.get("function") == self._stamp["function"])

    def _agrees(self, fact: Fact, piece: _Piece) -> bool:
        nodes = _core.Nodes.join(self._board, piece.nodes)
        if piece.whole:
            return _core.preorder(nodes) == _preorder(fact)
        return nodes.guess(0) == fact.get("guess")

    def _fact(self, piece: _Piece) -> Fact:
        nodes = _core.Nodes.join(self._board, piece.nodes)
        if not piece.whole:
            return {"guess": nodes.guess(0)}
        return {"subtree": base64.b64encode(zlib.compress(_core.preorder(nodes), 1)).decode()}


def _stamp(options: TreeOptions) -> Fact:
    """Return the field that names a user's function in each of its facts."""
    strategy = options.strategy
    if isinstance(strategy, Policy):  # unlike a cost function, it sees the colors
        return {"function": fingerprint(strategy.function, options.rules.colors)}
    return {} if isinstance(strategy, OneStep) else {"function": fingerprint(strategy)}


def _preorder(fact: Fact) -> bytes:
    return zlib.decompress(base64.b64decode(fact["subtree"]))


class _Growth:
    """A tree under construction: the pieces so far, and the subtrees that are still missing."""

    def __init__(
        self, job: Job, store: _PieceStore, secrets: _core.NativePosition, partial: bool
    ) -> None:
        self._job, self._store, self._board, self._partial = job, store, secrets.board, partial
        self._pieces: dict[Clues, bytes] = {}
        self._waiting: list[_Subtree] = []
        self._pending: dict[Clues, _Subtree] = {}
        self._pace = Pace(_TASK_SECONDS, _FIRST_TASK)
        self._visit([_Subtree((), secrets.size, secrets)])

    def finish(self) -> _core.Nodes:
        for _, pieces, seconds in self._job.results(self._next_task, ahead=4):
            self._store.keep(pieces)
            before = self._job.done
            for clues, piece in pieces.items():
                self._visit(self._add(self._pending.pop(clues), piece))
            if all(piece.whole for piece in pieces.values()):
                self._pace.record(self._job.done - before, seconds)
        # Siblings differ only in their last response, so sorting by clues gives preorder.
        in_order = (self._pieces.pop(clues) for clues in sorted(self._pieces))
        return _core.Nodes.join(self._board, b"".join(in_order))

    def _next_task(self) -> _Task | None:
        """Return a task: one guess if the next subtree is large, else as many subtrees as fit."""
        room = max(self._pace.size(self._job.share), 2)
        wanted_after: dict[Clues, list[int] | None] = {}
        while self._waiting and not (wanted_after and self._waiting[-1].size > room):
            subtree = self._waiting.pop()
            self._pending[subtree.clues] = subtree
            room -= subtree.size
            if room < 0:
                wanted_after[subtree.clues] = []
            elif self._partial:
                wanted_after[subtree.clues] = subtree.secrets().first(subtree.size)
            else:
                wanted_after[subtree.clues] = None
        return _Task(wanted_after) if wanted_after else None

    def _visit(self, subtrees: list[_Subtree]) -> None:
        """Add what the store has of these subtrees, and put the rest on the waiting list."""
        for subtree in subtrees:
            if piece := self._store.take(subtree):
                subtrees += self._add(subtree, piece)
                self._job.report()
            else:
                self._waiting.append(subtree)

    def _add(self, subtree: _Subtree, piece: _Piece) -> list[_Subtree]:
        """Add a piece, and return the subtrees below it, largest first."""
        self._pieces[subtree.clues] = piece.nodes
        if piece.whole:
            self._job.done += subtree.size
            return []
        guess, secrets = _core.Nodes.join(self._board, piece.nodes).guess(0), subtree.secrets()
        *sizes, won = secrets.part_sizes(guess, 1)
        self._job.done += won
        parts = sorted(((size, part) for part, size in enumerate(sizes) if size), reverse=True)
        return [_Subtree((*subtree.clues, (guess, part)), size, secrets) for size, part in parts]
