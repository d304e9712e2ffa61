"""One game in the terminal: its mode, its state and its moves. Both front ends play a `Match`."""

from __future__ import annotations

import datetime
import hashlib
import os
import random
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, StrEnum, auto
from itertools import accumulate
from typing import TYPE_CHECKING, Any, NamedTuple

from ...rules.code import Clue, Code, Response
from ...rules.codec import MAX_CODES
from ...rules.rules import Rules
from ...solver.contradiction import NO_UNLISTED, Unlisted, contradiction
from ...solver.likeliest import one_starting_with, starting_with
from ...solver.policy import PolicyError
from ...solver.position import Position, check_guess, packed, position_of, possibilities_of
from ...solver.possibilities import Suspects
from ...solver.puzzle import make_puzzle
from ...support.caching import cached_property
from ...support.i18n import _
from .advice import Advice, advise
from .moves import Move
from .outline import is_large, outline_of, with_numbered_colors
from .settings import Settings
from .unlisted import open_to_words, with_clue_words

if TYPE_CHECKING:
    from ...trees.tree import Tree


class Mode(StrEnum):
    """Who holds the secret, who guesses and who scores. Stored files use these names."""

    BREAK = auto()  # The player breaks a random code.
    DAILY = auto()  # The player breaks the code of the day.
    ADVERSARY = auto()  # The computer holds no secret, and gives the least helpful response.
    PUZZLE = auto()  # The clues are given, and the player names the one code that fits.
    FRIEND = auto()  # The player breaks a code that someone typed hidden.
    ASSIST = auto()  # The computer suggests; the player reports guess and response.
    WATCH = auto()  # The computer guesses, and scores itself against the player's secret.

    @property
    def hides_secret(self) -> bool:
        """Whether the player is the one who has to find the secret."""
        return self not in (Mode.WATCH, Mode.ASSIST)

    @property
    def takes_secret(self) -> bool:
        """Whether someone enters the secret before the game starts."""
        return self in (Mode.FRIEND, Mode.WATCH)

    @property
    def takes_responses(self) -> bool:
        """Whether the player enters the responses."""
        return self is Mode.ASSIST

    @property
    def takes_guesses(self) -> bool:
        """Whether the guesses are the player's choice, which a coach can grade."""
        return self not in (Mode.WATCH, Mode.PUZZLE)

    @property
    def is_guessing_game(self) -> bool:
        """Whether the player guesses row by row, and the computer gives the responses."""
        return self.hides_secret and self.takes_guesses

    @property
    def moves(self) -> list[Move]:
        """The moves that this mode has. `Match.allows` says which are possible at the moment."""
        guessing = self.is_guessing_game
        has_secret = self.hides_secret and self is not Mode.ADVERSARY
        offered = {
            Move.HINT: guessing,
            Move.REVEAL: has_secret,
            Move.UNDO: guessing or self.takes_responses,
            Move.CORRECT: self.takes_responses,
            Move.CHECK: self.takes_responses,
            Move.RESIGN: True,
            Move.REVIEW: self is not Mode.PUZZLE,
            Move.REPLAY: guessing and has_secret,
            **dict.fromkeys((Move.COPY, Move.HOLD, Move.CROSS), self.hides_secret),
        }
        return [move for move in Move if offered[move]]


class State(Enum):
    """What a match is waiting for, or how it ended. BROKEN means that the code was found."""

    NEEDS_SECRET = auto()
    PLAYING = auto()
    CONTRADICTION = auto()
    BROKEN = auto()
    OUT_OF_ROWS = auto()
    RESIGNED = auto()


class PuzzleRequest(NamedTuple):
    """The level and the number of clues that a puzzle should have. None means any."""

    level: str | None = None
    clues: int | None = None


@dataclass(frozen=True)
class Match:
    """One game. It is immutable: each move returns a new `Match`, or raises `ValueError`.

    Rows and slots are counted from 0.
    """

    mode: Mode
    settings: Settings
    # The position before the first row, and after each row up to any contradiction.
    positions: tuple[Position, ...]
    secret: Code | None = None
    seed: int | None = None
    tree: Tree | None = None  # A stored strategy for the computer to follow.
    advice: Advice | None = None  # The computer's guess for the next row, once it is found.
    revealed: int = 0  # The number of the secret's pegs, from the left, that have been shown.
    resigned: bool = False
    clues: tuple[Clue, ...] = ()
    suspects: Suspects | None = None  # The rows that may be wrong; None while the clues agree.
    unlisted: Unlisted = NO_UNLISTED  # In a contradiction, the allowed guesses that still fit.
    day: datetime.date | None = None  # Only in a daily game.
    request: PuzzleRequest | None = None  # Only in a puzzle, as is the next field.
    wrong_answers: tuple[Code, ...] = ()
    aided: bool = False  # Whether the player had help: a hint, a revealed peg, an undo or a replay.
    held: frozenset[int] = frozenset()  # The slots whose pegs are carried over to the next guess.
    crossed: frozenset[int] = frozenset()  # The numbers of the colors noted as absent.
    # The first try at a daily code gets a fixed id instead, by which its file is found again.
    id: str = field(default_factory=lambda: os.urandom(8).hex())

    @classmethod
    def start(
        cls,
        mode: Mode,
        settings: Settings,
        *,
        secret: Code | None = None,
        seed: int | None = None,
        tree: Tree | None = None,
        day: datetime.date | None = None,
        request: PuzzleRequest | None = None,
    ) -> Match:
        """Begin a game. This is quick, except that making a puzzle can take long."""
        rules = settings.rules
        if seed is None and mode in (Mode.BREAK, Mode.PUZZLE):
            seed = random.randrange(max(10**6, 10 * min(rules.size, MAX_CODES)))
        match = cls(mode, settings, (Position(rules),), seed=seed, tree=tree)
        if mode is Mode.BREAK:
            secret = _drawn_secret(rules, f"secret {seed}")
        elif mode is Mode.DAILY:
            day = day or datetime.date.today()
            key = f"daily {day} {outline_of(rules).key}"
            secret = _drawn_secret(rules, key)
            digest = hashlib.sha256(key.encode()).hexdigest()[:16]
            match = replace(match, day=day, id=f"daily-{day}-{digest}")
        elif mode is Mode.PUZZLE:
            assert seed is not None
            request = request or PuzzleRequest(settings.level)
            puzzle = make_puzzle(rules, seed, request.clues, level=request.level)
            match, secret = replace(match, request=request).with_clues(puzzle.clues), puzzle.secret
        return match if secret is None else match.with_secret(secret)

    @property
    def rules(self) -> Rules:
        """The rules of the settings, and any unlisted words among the clues: see `with_clues`."""
        return self.position.rules

    @property
    def position(self) -> Position:
        """The current position or, if the clues contradict, the last consistent one."""
        return self.positions[-1]

    @property
    def remaining(self) -> int:
        return self.remaining_after(len(self.clues))

    def remaining_after(self, rows: int) -> int:
        """Return the number of possibilities after the first `rows` rows."""
        return self.positions[rows].remaining if rows < len(self.positions) else 0

    def mistakes(self, secret: Code) -> dict[int, Response]:
        """Find the rows that `secret` would score differently. Map each to the right response."""
        scores = (self.rules.compare(guess, secret) for guess, _given in self.clues)
        return {row: right for row, right in enumerate(scores) if right != self.clues[row][1]}

    def contradicted(self, row: int) -> list[int]:
        """Return the earlier rows that show that the guess in `row` could not be the secret."""
        return [earlier for earlier in self.mistakes(self.clues[row][0]) if earlier < row]

    @property
    def rows(self) -> int:
        """The number of rows on the board. A puzzle has its clues and a row for the answer."""
        if self.mode is Mode.PUZZLE:
            return len(self.clues) + (not self.position.solved)
        return self.settings.rows

    @property
    def rows_left(self) -> int:
        return self.rows - len(self.clues)

    @property
    def state(self) -> State:
        if self.mode.takes_secret and self.secret is None:
            return State.NEEDS_SECRET
        if self.resigned:
            return State.RESIGNED
        if self.suspects is not None:
            return State.CONTRADICTION
        if self.clues and self._wins(self.clues[-1]):
            return State.BROKEN
        return State.PLAYING if self.rows_left else State.OUT_OF_ROWS

    @property
    def is_over(self) -> bool:
        return self.state in (State.BROKEN, State.OUT_OF_ROWS, State.RESIGNED)

    @property
    def has_begun(self) -> bool:
        return self.aided or self.last_guess is not None

    @property
    def is_daily(self) -> bool:
        """Whether this is the first try at the code of some day."""
        return self.id.startswith("daily-")

    @property
    def is_todays(self) -> bool:
        return is_todays_id(self.id)

    @property
    def takes_any_word(self) -> bool:
        """Whether a word that the list lacks may be played, because another game accepted it."""
        board = outline_of(self.settings.rules)
        return self.mode is Mode.ASSIST and board.words and isinstance(board.guesses, int)

    @cached_property
    def typing_rules(self) -> Rules:
        """The rules under which to read a guess."""
        return open_to_words(self.rules) if self.takes_any_word else self.rules

    @property
    def is_coached(self) -> bool:
        return self.settings.coach and self.mode.takes_guesses

    @cached_property
    def known_secret(self) -> Code | None:
        """The secret, if there is one. After an adversary wins, this is any code that fits."""
        if self.state is State.BROKEN:
            return self.clues[-1][0]
        if self.mode is Mode.ADVERSARY and self.is_over:
            if not self.position.counted:
                return self.position.sample(1, seed=0)[0]
            # The index is capped, because a late possibility is slow to find on a large board.
            return self.position.possibility(min(self.remaining // 2, 1000))
        return self.secret

    @property
    def last_guess(self) -> Code | None:
        """The code that the player tried last, from which held pegs are taken."""
        if self.mode is Mode.PUZZLE:
            return self.wrong_answers[-1] if self.wrong_answers else None
        return self.clues[-1][0] if self.clues else None

    @property
    def revealed_pegs(self) -> tuple[Any, ...]:
        return tuple(self.secret or ())[: self.revealed]

    @property
    def needs_advice(self) -> bool:
        """Whether the game is waiting for the computer's guess."""
        return self.state is State.PLAYING and not self.mode.hides_secret and self.advice is None

    def allows(self, move: Move) -> bool:
        playing, played = self.state is State.PLAYING, bool(self.clues)
        allowed_now = {
            Move.REVEAL: playing and self.revealed < self.rules.slots - 1,
            Move.UNDO: played and (playing or self.mode.takes_responses),
            Move.CORRECT: played,
            Move.CHECK: played,
            Move.RESIGN: playing or self.state is State.CONTRADICTION,
            Move.REVIEW: self.is_over and played,
            Move.REPLAY: self.is_over,
            Move.COPY: playing and played,
        }
        return move in self.mode.moves and allowed_now.get(move, playing)

    def require(self, move: Move) -> None:
        """Raise a ValueError unless `move` is allowed at this point."""
        if move not in self.mode.moves:
            raise ValueError(_("that is not part of this way to play"))
        if not self.allows(move):
            raise ValueError(_("that is not possible at this point of the game"))

    def with_secret(self, secret: Code) -> Match:
        return replace(self, secret=checked_secret(secret, self.rules))

    def with_settings(self, settings: Settings) -> Match:
        """Continue with other settings for the same rules. The rows already played are kept."""
        if self.is_over or settings.rows <= len(self.clues):
            settings = replace(settings, rows=self.settings.rows)
        if settings.algorithm != self.settings.algorithm:
            return replace(self, settings=settings, tree=None, advice=None)
        if settings.rows != self.rows or settings.names_algorithm != self.settings.names_algorithm:
            return replace(self, settings=settings, advice=None)
        return replace(self, settings=settings)

    def advised(self) -> Match:
        """Return the match with `advice` for the next row. The search for it can be slow."""
        if self.advice:
            return self
        position = starting_with(self.position, pegs := self.revealed_pegs)
        advice = advise(position, self.settings, self.tree, self.seed, self.rows_left)
        # `starting_with` ignores the pegs if there are too many possibilities to list.
        if self.rows_left == 1 and advice.guess[: len(pegs)] != list(pegs):
            if (guess := one_starting_with(position, pegs)) is None:
                raise PolicyError(_("no code was found that fits the clues and the revealed pegs"))
            advice = replace(advice, guess=guess, parts=position.part_sizes(guess))
        return replace(self, advice=advice)

    def hinted(self) -> Match:
        self.require(Move.HINT)
        return replace(self.advised(), aided=True)

    def play(self, guess: Code, response: Response | None = None) -> Match:
        """Add a row. Without `response`, the computer scores the guess.

        A wrong answer to a puzzle adds no row. It goes into `wrong_answers`.
        """
        if self.state is not State.PLAYING:
            raise ValueError(_("that is not possible at this point of the game"))
        if self.mode is Mode.PUZZLE and guess != self.secret:
            if not self.mistakes(guess):
                # This raises: the answer fits every clue, so it must be missing from the secrets.
                checked_secret(guess, self.rules)
            return replace(self, wrong_answers=(*self.wrong_answers, guess))
        if not self.takes_any_word:
            self._check_guess(guess)
        return self.with_clues([*self.clues, (guess, response or self._response_to(guess))])

    def undo(self) -> Match:
        """Take back the last row or, after resigning, only the resignation."""
        self.require(Move.UNDO)
        return replace(self, aided=True).with_clues(self.clues[: None if self.resigned else -1])

    def correct(self, changes: dict[int, Clue]) -> Match:
        """Replace some rows, counted from 0, and keep the others, which must stay allowed."""
        self.require(Move.CORRECT)
        return self.with_clues([changes.get(row, clue) for row, clue in enumerate(self.clues)])

    def rescored(self, secret: Code) -> Match:
        """Correct every response that `secret` would not give."""
        mistakes = self.mistakes(secret)
        return self.correct({row: (self.clues[row][0], right) for row, right in mistakes.items()})

    def reveal(self) -> Match:
        """Uncover the leftmost hidden peg. The last one stays hidden."""
        self.require(Move.REVEAL)
        return replace(self, revealed=self.revealed + 1, aided=True, advice=None)

    def resign(self) -> Match:
        self.require(Move.RESIGN)
        return replace(self, resigned=True)

    def replay(self) -> Match:
        """Begin another game with the same secret."""
        self.require(Move.REPLAY)
        return self.replayed()

    def replayed(self) -> Match:
        start = self.positions[:1]
        return Match(
            self.mode, self.settings, start, self.secret, self.seed, day=self.day, aided=True
        )

    def hold(self, slots: Iterable[int]) -> Match:
        """Toggle whether each of `slots` is held."""
        self.require(Move.HOLD)
        return replace(self, held=self.held ^ set(slots))

    def cross(self, colors: Iterable[int]) -> Match:
        """Toggle whether each of the colors with these numbers is crossed out."""
        self.require(Move.CROSS)
        return replace(self, crossed=self.crossed ^ set(colors))

    def with_clues(self, clues: Sequence[Clue]) -> Match:
        """Replace all the rows. The positions before the first changed row are reused.

        If the match `takes_any_word`, the positions have rules that allow the words of these rows.
        The settings keep their own rules, which are the ones to save and to start a new game with.
        """
        known = zip(self.position.clues, clues, strict=False)
        shared = next((row for row, (old, new) in enumerate(known) if old != new), len(clues))
        positions, suspects, unlisted = list(self.positions[: shared + 1]), None, NO_UNLISTED
        if (
            self.takes_any_word
            and (rules := with_clue_words(self.settings.rules, clues)) != self.rules
        ):
            positions = [Position(rules)]
        for row in range(len(positions) - 1, len(clues)):
            if row > shared:
                earlier = replace(self, positions=tuple(positions), clues=tuple(clues[:row]))
                earlier._check_later_guess(clues[row][0])
            before = possibilities_of(positions[-1])
            left = before.narrow_checked(packed(before.codec, [clues[row]]))
            # A secret that fits spares the search for a code, which can fail on a large board.
            if not (self.secret and left.holds(left.codec.encode(self.secret))) and left.empty:
                error = contradiction(before, packed(before.codec, clues[row:]))
                suspects, unlisted = error.suspects, error.all_unlisted
                break
            left.size  # noqa: B018  An estimate takes time, which drawing must not.
            positions.append(position_of(left))
        won = next((row for row, clue in enumerate(clues) if self._wins(clue)), None)
        # A row corrected to a win ends the game there, if the rows after it agree.
        if won is not None and suspects is None and clues[won + 1 :]:
            return self.with_clues(clues[: won + 1])
        match = replace(self, positions=tuple(positions), clues=tuple(clues), suspects=suspects)
        return replace(match, unlisted=unlisted, advice=None, resigned=False)

    def _check_guess(self, guess: Code) -> None:
        """Raise a ValueError for a forbidden guess, naming the colors as the player sees them."""
        try:
            check_guess(self.position, guess)
        except ValueError:
            if self.rules.hard and self.settings.numbers_colors:
                codes = [*(code for code, _response in self.clues), guess]
                *earlier, last = ([self.rules.colors.index(peg) + 1 for peg in c] for c in codes)
                clues = zip(earlier, (response for _code, response in self.clues), strict=True)
                check_guess(Position(with_numbered_colors(self.rules), clues), last)
            raise

    def _check_later_guess(self, guess: Code) -> None:
        """Refuse a correction of these rows if it would forbid the guess that followed them."""
        try:
            self._check_guess(guess)
        except ValueError as error:
            message = _(
                "that correction would forbid the guess in row {row}: {reason}; "
                "if the correction is right, first undo the rows from {row} on"
            )
            raise ValueError(message.format(row=len(self.clues) + 1, reason=error)) from None

    def _wins(self, clue: Clue) -> bool:
        return clue[1] == self.rules.responses[-1]

    def _response_to(self, guess: Code) -> Response:
        """Score a guess. The adversary has no secret, and picks the largest part."""
        if self.secret is not None:
            return self.rules.compare(guess, self.secret)
        # The first of equal parts is taken. The win sorts last, so it is avoided if possible.
        parts = self.position.part_sizes(guess)
        return max(sorted(parts), key=parts.__getitem__)


def is_todays_id(game_id: str) -> bool:
    """Whether this is the id of the first try at today's code."""
    return game_id.startswith(f"daily-{datetime.date.today()}")


def checked_secret(code: Code, rules: Rules) -> Code:
    """Return `code`, or raise a ValueError if it cannot be the secret."""
    return rules.code_at(rules.index(code))


def _drawn_secret(rules: Rules, seed: str) -> Code:
    # Only `random()` is promised to give the same numbers in every version of Python.
    draw = random.Random(seed).random
    if is_large(rules):  # One draw has too few bits.
        return rules.code_at(sum(int(draw() * 2**53) << 53 * n for n in range(4)) % rules.size)
    share = draw()
    if rules.weights is None:
        return rules.code_at(int(share * rules.size))
    sums = list(accumulate(rules.weights))
    return rules.code_at(bisect_right(sums, int(share * sums[-1])))
