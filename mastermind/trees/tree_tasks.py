"""Growing a tree in pieces, for an executor or a checkpoint. A deep search has `search_tasks.py`.

A piece is the single guess of a large position, or the whole subtree of a small one. A guess
depends on its position alone, so the tree is the same however it is cut. What counts as small is
set by the speed so far, so that a task takes a few seconds on any board.
"""

from __future__ import annotations

import time
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from .. import _core
from ..solver.algorithms import STRATEGIES, describe
from ..solver.measure import Measure
from ..solver.policy import Policy
from ..support.tasks import Job, Pace
from .checkpoint import Checkpoint, Fact
from .fingerprint import fingerprint
from .grower import Clues, Grower

_TASK_SECONDS = 3
_FIRST_TASK = 100  # secrets in a task, while the speed is unknown
_TRIAL_SECONDS = 2  # spent on stored pieces whose function seems to be unchanged


class _Piece(NamedTuple):
    nodes: bytes
    whole: bool  # False if it is only the first guess


class _Branch(NamedTuple):
    """A position of the tree whose piece is still missing."""

    clues: Clues
    size: int  # the number of secrets to be solved there
    among: _core.NativePosition  # the parent's secrets; the last clue selects from them

    def secrets(self) -> _core.NativePosition:
        return self.among.narrow(self.clues[-1:]) if self.clues else self.among


def _grow_pieces(wanted: dict[Clues, list[int] | None], grower: Grower) -> dict[Clues, _Piece]:
    """The task: grow a piece from each pair of arguments for `Grower.grow`."""
    return {
        clues: _Piece(bytes(grower.grow(clues, secrets)), whole=secrets != [])
        for clues, secrets in wanted.items()
    }


def grow_in_pieces(grower: Grower, checkpoint: Checkpoint | None) -> _core.Nodes:
    options, board = grower.options, grower.start.board
    secrets = _core.NativePosition(board, options.wanted)
    job = Job(options.executor, grower, secrets.size, describe(options.strategy))
    store, pace = checkpoint and _Store(checkpoint, grower), Pace(_TASK_SECONDS, _FIRST_TASK)
    grown: dict[Clues, bytes] = {}
    waiting: list[_Branch] = []
    pending: dict[Clues, _Branch] = {}

    def add(branch: _Branch, piece: _Piece) -> list[_Branch]:
        """Add a piece to the tree, and return the branches below it, largest first."""
        grown[branch.clues] = piece.nodes
        if piece.whole:
            job.done += branch.size
            return []
        guess, among = _core.Nodes.join(board, piece.nodes).guess(0), branch.secrets()
        *sizes, won = among.part_sizes(guess, 1)
        job.done += won
        parts = sorted(((size, part) for part, size in enumerate(sizes) if size), reverse=True)
        return [_Branch((*branch.clues, (guess, part)), size, among) for size, part in parts]

    def visit(branches: list[_Branch]) -> None:
        """Add what the checkpoint has of these branches, and put the rest on the waiting list."""
        for branch in branches:
            if store and (piece := store.take(branch)):
                branches += add(branch, piece)  # the loop reaches these too
                job.report()
            else:
                waiting.append(branch)

    def next_task() -> partial[dict[Clues, _Piece]] | None:
        """Ask for one guess if the next branch is large, else for as many subtrees as fit."""
        room = max(pace.size(job.share), 2)
        wanted: dict[Clues, list[int] | None] = {}
        while waiting and not (wanted and waiting[-1].size > room):
            branch = waiting.pop()
            pending[branch.clues] = branch
            room -= branch.size
            if room < 0:
                wanted[branch.clues] = []
            else:
                wanted[branch.clues] = options.wanted and branch.secrets().first(branch.size)
        return partial(_grow_pieces, wanted) if wanted else None

    with job:
        if store and store.stamp:
            store.check_function(job)
        visit([_Branch((), secrets.size, secrets)])
        for _, pieces, seconds in job.results(next_task, ahead=4):
            if store:
                store.keep(pieces)
            if solved := sum(pending[clues].size for clues in pieces if pieces[clues].whole):
                pace.record(solved, seconds)
            for clues, piece in pieces.items():
                visit(add(pending.pop(clues), piece))
    # Siblings differ only in their last response, so sorting by clues gives preorder.
    return _core.Nodes.join(board, b"".join(map(grown.pop, sorted(grown))))


class _Store:
    """Reads and writes pieces as the facts of a checkpoint.

    The facts hold for any opening. So an opening that the user gave is not stored, and replaces a
    stored one. A fact from a user's function has a `stamp`: that function's fingerprint.
    """

    def __init__(self, checkpoint: Checkpoint, grower: Grower) -> None:
        self._checkpoint, self._board = checkpoint, grower.start.board
        self._given = [] if grower.options.opening is None else [()]
        self._facts = {f["clues"]: f for f in checkpoint.facts() if f["clues"] not in self._given}
        self.stamp: Fact = {}
        if isinstance(strategy := grower.options.strategy, Policy):  # only it sees the colors
            self.stamp["function"] = fingerprint(strategy.function, grower.codec.colors)
        elif any(strategy == built_in for built_in in STRATEGIES.values()):
            # A stamp shows that a user's function of the same name wrote these facts.
            if any("function" in fact for fact in self._facts.values()):
                raise checkpoint.refusal("another algorithm of the same name")
        elif isinstance(strategy, Measure):
            self.stamp["function"] = fingerprint(*vars(strategy).values())
        else:
            self.stamp["function"] = fingerprint(strategy)

    def take(self, branch: _Branch) -> _Piece | None:
        """Return the stored piece for a branch, or None if it must be computed."""
        if (fact := self._facts.pop(branch.clues, None)) is None:
            return None
        with self._checkpoint.reading():
            if whole := "subtree" in fact:
                nodes = _core.from_preorder(branch.secrets(), fact["subtree"])
            else:
                nodes = _core.Chooser(self._board).grow(branch.secrets(), fact["guess"], [], 1)
        return _Piece(bytes(nodes), whole)

    def keep(self, pieces: dict[Clues, _Piece]) -> None:
        own = (clues for clues in pieces if clues not in self._given)
        self._checkpoint.add(self._fact(clues, pieces[clues]) for clues in own)

    def check_function(self, job: Job) -> None:
        """Refuse the checkpoint if the user's function does not give the stored guesses.

        A fact that passes gets the present fingerprint, so that the next run need not check it.
        """
        tasks = (
            partial(_grow_pieces, {fact["clues"]: None if "subtree" in fact else []})
            for fact in self._to_check()
        )
        passed: list[Fact] = []
        try:
            for _, pieces, _ in job.results(partial(next, tasks, None), ahead=2):
                fact = self._fact(*pieces.popitem())
                if fact != (stored := self._facts[fact["clues"]]) | self.stamp:
                    passed.clear()
                    raise self._checkpoint.refusal(
                        "another algorithm of the same name, or before the function was changed"
                    )
                if fact != stored:
                    passed.append(fact)
        finally:
            if passed:
                self._checkpoint.add(passed)

    def _to_check(self) -> Iterator[Fact]:
        """Yield the opening, every fact with another fingerprint, and a sample of the rest.

        The opening and the sample may reveal a change that no fingerprint shows, as in a file.
        """
        sample = []
        for clues, fact in sorted(self._facts.items(), key=lambda item: len(item[0])):
            if clues and fact == fact | self.stamp:
                sample.append(fact)
            else:
                yield fact
        deadline = time.monotonic() + _TRIAL_SECONDS
        while sample and time.monotonic() < deadline:
            yield sample.pop()

    def _fact(self, clues: Clues, piece: _Piece) -> Fact:
        nodes = _core.Nodes.join(self._board, piece.nodes)
        found = {"subtree": _core.preorder(nodes)} if piece.whole else {"guess": nodes.guess(0)}
        return {"clues": clues, **found, **self.stamp}
