"""A game's state and its history, and the lists through which users see and change them.

The engine works on `Position`. A list is built only when asked for; from then on it is the
user's to edit, so it is read back before each use. Codes of a subclass of `Code` are the user's
own objects, and are kept.
"""

from __future__ import annotations

import copy
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from ..rules.code import Code
from ..rules.rules import Rules, from_spec
from ..solver.contradiction import ContradictionError
from ..solver.position import (
    Position,
    check_guess,
    clue_count,
    contradiction,
    following,
    native,
    noting,
    usual_opening,
)
from .hooks import compares_itself

ShownState = tuple[list[Code], Code]


class Known(NamedTuple):
    position: Position
    own: tuple[Code, ...] = ()  # the possibilities, if any of them is the user's own object

    def listed(self) -> list[Code]:
        return list(self.own) or self.position.possibilities()


class _Saved(NamedTuple):
    known: Known
    guess: Code
    exact: bool
    stream: int | None


class GameState:
    """All that a `Game` remembers."""

    guess: Code
    exact: bool
    stream: int | None  # of random numbers; without one, the `random` module is asked
    _position: Position
    _possibilities: list[Code] | None  # the list that the user has been given, if any

    def __init__(self, rules: Rules, stream: int | None) -> None:
        self.rules, self.codec = rules, rules._codec
        self.deadline: float | None = None  # of the search, which a subclass's hook cannot pass on
        self._combinations: list[Code] | None = None
        self._pool: Position | None = None  # what was last read from them, if they were changed
        self.start_over(Known(Position(rules)), usual_opening(rules), stream)

    def start_over(self, known: Known, guess: Code, stream: int | None) -> None:
        self._start = known  # before the first clue
        self._return_to(_Saved(known, copied(guess), True, stream))
        # The history is the list `_states`, which the user has seen, and then `_unseen`.
        self._states: list[Any] = []  # a subclass may save more than pairs
        self._unseen: tuple[_Saved, ...] = ()
        self._origins: dict[int, tuple[list[Code], _Saved]] = {}  # of the lists in `_states`, by id

    # What is known.

    def position(self) -> Position:
        if self._possibilities is not None:
            self._position = following(self._position, self._possibilities)
        return self._position

    def known(self) -> Known:
        return Known(self.position(), _own(self._possibilities))

    def start(self) -> Known:
        """Return what was known before the first clue."""
        return self._start if clue_count(self._position) else self.known()

    def possibilities(self) -> list[Code]:
        if self._possibilities is None:
            self._possibilities = self._position.possibilities()
        return self._possibilities

    def set_possibilities(self, codes: Iterable[Iterable[Any]]) -> None:
        listed, saved = _as_codes(codes), self._origin_of(codes)
        before = self._position if saved is None else saved.known.position
        self._position, self._possibilities = following(before, listed), listed

    def set_guess(self, code: Iterable[Any]) -> None:
        checked = check_guess(self._position, code)
        self.guess = code if isinstance(code, Code) else checked

    def respond(self, guess: Code, secret: Code) -> Any:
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
        before, guess = self.known(), self.guess
        if compares_itself([guess]):
            response = self.readable(response)
            with self.all_or_nothing():
                codes = self.possibilities()
                self._possibilities = [c for c in codes if self.respond(guess, c) == response]
                self.note(before, guess, response)
        else:
            self._position = before.position.after(guess, response)
            self._possibilities = None
            if before.own:
                response, compare = self.codec.read_response(response), self.rules.compare
                self._possibilities = [c for c in before.own if compare(guess, c) == response]
            self._keep_start(before)

    def note(self, before: Known, guess: Code, response: Any) -> None:
        """Check and record a trim, which may have been done in the user's own way."""
        position = self.position()
        self._keep_start(before)
        if position.remaining and clue_count(position) != clue_count(before.position):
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
            self._position = noting(position, *clue)

    def own_object(self, code: Code, searched: bool) -> Code:
        """Return the user's object for `code`, if any. A search looks in `combinations` first."""
        for codes in self._combinations if searched else None, self._possibilities:
            if (own := _own(codes)) and code in own:
                return own[own.index(code)]
        return code

    def compares_itself(self) -> bool:
        """Whether a `compare` of the user's could come into play."""
        lists = [self.guess], self.start().own, self._combinations or ()
        return any(map(compares_itself, lists))

    # The guesses that a search considers.

    def combinations(self) -> list[Code]:
        if self._combinations is None:
            self._combinations = _allowed(self.rules).possibilities()
        return self._combinations

    def set_combinations(self, codes: Iterable[Iterable[Any]]) -> None:
        listed = _as_codes(codes)
        self._read_pool(listed)
        self._combinations = listed

    def combinations_compare_themselves(self) -> bool:
        return compares_itself(self._combinations or [Code()])

    def pool(self) -> list[int] | None:
        """Return the guesses to consider, or None for those of the rules in their own order."""
        if self._combinations is None:
            return None
        self._read_pool(self._combinations)
        return None if self._pool is None else native(self._pool).first(self._pool.remaining, None)

    def guesses(self) -> tuple[Iterable[Code], int]:
        """Return `combinations` and their number, on a board of any size."""
        if self._combinations is not None:
            return map(copied, _as_codes(self._combinations)), len(self._combinations)
        allowed = _allowed(self.rules).rules
        return map(allowed.code_at, range(allowed.size)), allowed.size

    # The history.

    def save(self) -> None:
        self._unseen += (_Saved(self.known(), copied(self.guess), self.exact, self.stream),)

    def back(self) -> None:
        if self._unseen:
            self._return_to(self._unseen[-1])
            self._unseen = self._unseen[:-1]
        elif self._states:
            codes, guess = self._states[-1]
            saved = self._origin_of(codes)
            with self.all_or_nothing():
                self.set_possibilities(codes)
                self.set_guess(guess)
                self.exact, self.stream = saved[2:] if saved else (True, self.stream)
                self._states.pop()
        else:
            raise IndexError("cannot go back: no earlier state is left")

    def states(self) -> list[ShownState]:
        for codes, saved in [(saved.known.listed(), saved) for saved in self._unseen]:
            self._states.append((codes, copied(saved.guess)))
            self._origins[id(codes)] = codes, saved
        self._unseen = ()
        return self._states

    def set_states(self, states: Iterable[ShownState]) -> None:
        listed = states if type(states) is list else list(states)
        self._states, self._unseen = listed, ()

    @contextmanager
    def all_or_nothing(self, keep: bool = True) -> Iterator[None]:
        """Undo the block's changes after an exception; or in any case, unless `keep`."""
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
        """Return a state that goes its own way. Positions never change, so they are shared."""
        twin = object.__new__(GameState)
        vars(twin).update(vars(self), _origins={}, _states=[])
        twin._return_to(_Saved(self.known(), self.guess, self.exact, self.stream))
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

    def _return_to(self, saved: _Saved) -> None:
        self._position = saved.known.position
        self._possibilities = list(saved.known.own) or None
        self.guess, self.exact, self.stream = copied(saved.guess), saved.exact, saved.stream

    def _read_pool(self, codes: list[Code]) -> None:
        if self._pool is None or not native(self._pool).is_listed_by(codes, self.rules.colors):
            allowed = _allowed(self.rules)
            chosen = following(allowed, codes, self.codec.encode)
            self._pool = None if chosen is allowed else chosen

    def _origin_of(self, codes: object) -> _Saved | None:
        return self._origins.get(id(codes), (None, None))[1]

    def _keep_start(self, before: Known) -> None:
        if not clue_count(before.position):
            self._start = before


def _allowed(rules: Rules) -> Position:
    """Return the guesses that may open a game as possibilities, in the same integers."""
    codec = rules._codec
    spec = codec.spec
    if isinstance(spec.guesses, bytes):
        spec = spec._replace(secrets=spec.guesses)
    elif spec.guesses != "possible":
        spec = spec._replace(repeats=codec.guesses_repeat, secrets=b"")
    return Position(rules if spec == codec.spec else from_spec(spec, rules.colors))


def _as_codes(codes: Iterable[Iterable[Any]]) -> list[Code]:
    """A list of `Code` stays the same list, so that later edits count."""
    if type(codes) is list and all(issubclass(kind, Code) for kind in set(map(type, codes))):
        return codes
    return [Code(c) if isinstance(c, Iterable) and not isinstance(c, Code) else c for c in codes]


def _own(codes: list[Code] | None) -> tuple[Code, ...]:
    if codes and any(issubclass(kind, Code) for kind in set(map(type, codes)) - {Code}):
        return tuple(_as_codes(codes))
    return ()


def copied(code: Code) -> Code:
    return Code(code) if type(code) is Code else copy.copy(code)
