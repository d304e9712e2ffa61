"""A game's state and its history, and the lists through which users see and change them.

The engine works on a `Position`, and a list of codes is built only when the user asks for it. From
then on the user may edit that list, so it is read back before each use (see `compat_lists`).
"""

from __future__ import annotations

import copy
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext
from typing import Any, NamedTuple

from ..rules.code import STANDARD_COMPARE, Code
from ..rules.rules import Rules
from ..solver.algorithms import FIRST, Strategy, searches, shown_name
from ..solver.contradiction import ContradictionError
from ..solver.policy import Policy
from ..solver.position import Position, check_guess, choose, contradiction, is_forced
from ..support.progress import showing_progress
from . import compat_lists
from .compat_hooks import compares_itself
from .compat_lists import copied

SEARCHING = "Searching for the best guess"
_NO_BAR = nullcontext()  # quicker than `showing_progress(False)`, which counts in a random move

ShownState = tuple[list[Code], Code]  # an entry of `Game.states`


class Snapshot(NamedTuple):
    """The possibilities at one moment."""

    position: Position
    objects: tuple[Code, ...] = ()  # the same codes, if the user gave any of a subclass of `Code`

    def listed(self) -> list[Code]:
        return list(self.objects) or self.position.possibilities()


class _Saved(NamedTuple):
    snapshot: Snapshot
    guess: Code
    exact: bool
    random_state: int | None


class GameState:
    """Everything that a `Game` remembers, and the operations on it."""

    guess: Code
    exact: bool
    random_state: int | None  # None if the game has no seed, and so draws from `random`
    _position: Position
    _possibilities: list[Code] | None  # the list that the user has been given, if any

    def __init__(self, rules: Rules, random_state: int | None) -> None:
        self.rules, self.codec = rules, rules._codec
        # The end of the time limit. It is kept here because overridden methods cannot pass it on.
        self.deadline: float | None = None
        self._combinations: list[Code] | None = None
        self._pool: Position | None = None  # `_combinations` as last read, if they were edited
        opening = self.codec.decode(self.codec.usual_opening)
        self.start_over(Snapshot(Position(rules)), opening, random_state)

    def start_over(self, snapshot: Snapshot, guess: Code, random_state: int | None) -> None:
        """Begin a game with these possibilities and this opening, and an empty history."""
        self._start = snapshot  # before the first clue
        self._return_to(snapshot, guess, True, random_state)
        # The history is `_states` and then `_unseen`. An entry moves to `_states`, where it needs
        # a list of codes, only when the user reads `Game.states`.
        self._states: list[Any] = []  # a subclass may save more than pairs
        self._unseen: tuple[_Saved, ...] = ()
        # By the id of each list in `_states`: that list, and the entry that it was built from.
        self._origins: dict[int, tuple[list[Code], _Saved]] = {}

    # The possibilities.

    def position(self) -> Position:
        """Return the position, with any edits to the list of possibilities taken in."""
        if self._possibilities is not None:
            self._position = compat_lists.with_possibilities(self._position, self._possibilities)
        return self._position

    def snapshot(self) -> Snapshot:
        return Snapshot(self.position(), compat_lists.users_codes(self._possibilities))

    def start(self) -> Snapshot:
        """Return the possibilities from before the first clue."""
        return self._start if self._position._clues else self.snapshot()

    def possibilities(self) -> list[Code]:
        if self._possibilities is None:
            self._possibilities = self._position.possibilities()
        return self._possibilities

    def set_possibilities(self, codes: Iterable[Iterable[Any]]) -> None:
        listed, saved = compat_lists.as_codes(codes), self._origin_of(codes)
        before = self._position if saved is None else saved.snapshot.position
        self._position, self._possibilities = (
            compat_lists.with_possibilities(before, listed),
            listed,
        )

    def set_guess(self, code: Iterable[Any]) -> None:
        checked = check_guess(self._position, code)
        self.guess = code if isinstance(code, Code) else checked

    def respond(self, guess: Code, secret: Code) -> Any:
        """Score a guess by the rules, or by its own `compare` if it has one."""
        if compares_itself([guess]):
            return self.readable(guess.compare(secret))
        return self.rules.compare(guess, secret)

    def readable(self, response: Any) -> Any:
        """Return `response` in the form of the rules, unless a subclass has a form of its own."""
        try:
            return response if isinstance(response, tuple) else self.codec.read_response(response)
        except ValueError:
            return response

    def trim(self, response: Any) -> None:
        before, guess = self.snapshot(), self.guess
        if compares_itself([guess]):
            response = self.readable(response)
            with self.all_or_nothing():
                codes = self.possibilities()
                self._possibilities = [c for c in codes if self.respond(guess, c) == response]
                self.record_trim(before, guess, response)
        else:
            self._position = before.position.after(guess, response)
            self._possibilities = None
            if before.objects:
                response, compare = self.codec.read_response(response), self.rules.compare
                self._possibilities = [c for c in before.objects if compare(guess, c) == response]
            self._keep_start(before)

    def record_trim(self, before: Snapshot, guess: Code, response: Any) -> None:
        """After a trim that a subclass may have done, check the result and add the clue."""
        position = self.position()
        self._keep_start(before)
        if position.remaining and len(position._clues) != len(before.position._clues):
            return
        try:
            clue = guess, self.codec.read_response(response)
        except ValueError:
            clue = None
        if not position.remaining:
            if clue is None or compares_itself([guess]):
                raise ContradictionError(f"no possibility gives the response {response!r:.60}")
            raise contradiction(before.position, [clue])
        if clue:
            self._position = compat_lists.with_unapplied_clue(position, *clue)

    def users_object(self, code: Code, any_guess: bool) -> Code:
        """Return the user's own object for `code`, if the game's lists hold one.

        With `any_guess`, the code need not be a possibility, so `combinations` is tried first.
        """
        for codes in self._combinations if any_guess else None, self._possibilities:
            if (own := compat_lists.users_codes(codes)) and code in own:
                return own[own.index(code)]
        return code

    def compares_itself(self) -> bool:
        """Whether any code that a game could use has its own `compare`."""
        lists = [self.guess], self.start().objects, self._combinations or ()
        return any(map(compares_itself, lists))

    # Choosing a guess.

    def choose(self, strategy: Strategy | None, progress_bar: bool = False) -> Code:
        """Set and return the strategy's guess. None is random play."""
        position, is_search = self.position(), searches(strategy)
        if is_search and position.remaining > 1 and self.combinations_compare_themselves():
            raise ValueError(
                f"{shown_name(strategy)} cannot follow an overridden compare; "
                "use random, first or minmax, or give the scoring in Rules"
            )
        pool = self.pool() if is_search else None
        if pool is not None and self.codec.guesses.only_possible:
            pool = list(filter(set(compat_lists.codes_of(position)).__contains__, pool))
        seconds = None if self.deadline is None else self.deadline - time.monotonic()
        with showing_progress(True, SEARCHING) if progress_bar and is_search else _NO_BAR:
            code, self.exact, drawn = choose(position, strategy, self.random_state, seconds, pool)
        if self.random_state is not None:
            self.random_state = drawn
        any_guess = is_search or isinstance(strategy, Policy)
        self.guess = self.users_object(self.codec.decode(code), any_guess)
        return self.guess

    def combinations(self) -> list[Code]:
        if self._combinations is None:
            self._combinations = compat_lists.all_guesses(self.rules).possibilities()
        return self._combinations

    def set_combinations(self, codes: Iterable[Iterable[Any]]) -> None:
        listed = compat_lists.as_codes(codes)
        self._read_pool(listed)
        self._combinations = listed

    def combinations_compare_themselves(self) -> bool:
        return compares_itself(self._combinations or [Code()])

    def pool(self) -> list[int] | None:
        """Return the edited `combinations` as integers, or None if they were not edited."""
        if self._combinations is None:
            return None
        self._read_pool(self._combinations)
        return None if self._pool is None else compat_lists.codes_of(self._pool)

    def guesses(self) -> tuple[Iterable[Code], int]:
        """Return an iterator over `combinations` and their number, without building the list."""
        if self._combinations is not None:
            return map(copied, compat_lists.as_codes(self._combinations)), len(self._combinations)
        allowed = compat_lists.all_guesses(self.rules).rules
        return map(allowed.code_at, range(allowed.size)), allowed.size

    # A whole turn at once.

    def is_plain(self) -> bool:
        """Whether the state holds no list that the user could edit, and no code of their own."""
        return (
            self._possibilities is None
            and self._combinations is None
            and type(self._position) is Position
            and type(self.guess) is Code
            and Code.compare is STANDARD_COMPARE
        )

    def play_plain_turn(self, response: Any, strategy: Strategy | None, progress_bar: bool) -> Code:
        """Do the work of `save`, `trim` and `choose`, for a state that `is_plain`.

        Nothing changes until all is computed, so there is never anything to undo. A random move
        on 4×6 is three times as fast as through the three methods.
        """
        codec, before, state = self.codec, Snapshot(self._position), self.random_state
        response = codec.read_response(response)
        history = (*self._unseen, _Saved(before, Code(self.guess), self.exact, state))
        position = self._position._after(codec.encode(self.guess, may_repeat=True), response)
        if is_forced(position, strategy):
            strategy = FIRST
        with showing_progress(True, SEARCHING) if progress_bar and searches(strategy) else _NO_BAR:
            code, exact, drawn = choose(position, strategy, state, None)
        guess = codec.decode(code)
        # Python looks for Ctrl-C only at calls and loops, so it cannot come between these lines.
        self._start = self._start if self._position._clues else before
        self._unseen, self._position, self.guess, self.exact = history, position, guess, exact
        self.random_state = None if state is None else drawn
        return guess

    # The history.

    def save(self) -> None:
        saved = _Saved(self.snapshot(), copied(self.guess), self.exact, self.random_state)
        self._unseen += (saved,)

    def back(self) -> None:
        if self._unseen:
            self._return_to(*self._unseen[-1])
            self._unseen = self._unseen[:-1]
        elif self._states:
            codes, guess = self._states[-1]
            saved = self._origin_of(codes)
            with self.all_or_nothing():
                self.set_possibilities(codes)
                self.set_guess(guess)
                self.exact = saved.exact if saved else True
                self.random_state = saved.random_state if saved else self.random_state
                self._states.pop()
        else:
            raise IndexError("cannot go back: no earlier state is left")

    def states(self) -> list[ShownState]:
        for codes, saved in [(saved.snapshot.listed(), saved) for saved in self._unseen]:
            self._states.append((codes, copied(saved.guess)))
            self._origins[id(codes)] = codes, saved
        self._unseen = ()
        return self._states

    def set_states(self, states: Iterable[ShownState]) -> None:
        listed = states if type(states) is list else list(states)
        self._states, self._unseen = listed, ()

    @contextmanager
    def all_or_nothing(self, keep: bool = True) -> Iterator[None]:
        """Undo the block's changes if it raises. With `keep=False`, always undo them."""
        fields = dict(vars(self))
        editable: list[Any] = [self.guess, self._possibilities, self._states]
        contents = [(shown, shown[:]) for shown in editable if shown is not None]
        try:
            yield
        except BaseException:
            keep = False
            raise
        finally:
            if not keep:
                vars(self).update(fields)
                for shown, items in contents:
                    shown[:] = items

    def __copy__(self) -> GameState:
        """Return an independent state. Positions never change, so they are shared."""
        twin = object.__new__(GameState)
        vars(twin).update(vars(self), _origins={}, _states=[])
        twin._return_to(self.snapshot(), self.guess, self.exact, self.random_state)
        twin._combinations = self._combinations and list(map(copied, self._combinations))
        for codes, guess, *more in self._states:
            twin._states.append(((listed := list(codes)), copy.copy(guess), *more))
            if saved := self._origin_of(codes):
                twin._origins[id(listed)] = listed, saved
        return twin

    def __setstate__(self, fields: dict[str, Any]) -> None:
        origins = {id(origin[0]): origin for origin in fields["_origins"].values()}
        vars(self).update(fields, _origins=origins, codec=fields["rules"]._codec)

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "codec": None}

    def _return_to(
        self, snapshot: Snapshot, guess: Code, exact: bool, random_state: int | None
    ) -> None:
        self._position, self._possibilities = snapshot.position, list(snapshot.objects) or None
        self.guess, self.exact, self.random_state = copied(guess), exact, random_state

    def _read_pool(self, codes: list[Code]) -> None:
        if self._pool is None or not self._pool._native.is_listed_by(codes, self.rules.colors):
            allowed = compat_lists.all_guesses(self.rules)
            chosen = compat_lists.with_possibilities(allowed, codes, self.codec.encode)
            self._pool = None if chosen is allowed else chosen

    def _origin_of(self, codes: object) -> _Saved | None:
        return self._origins.get(id(codes), (None, None))[1]

    def _keep_start(self, before: Snapshot) -> None:
        if not before.position._clues:
            self._start = before
