"""One game in the line console."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from ...rules.code import Clue, Code, Response
from ...support.i18n import _
from ...text.clues import parse_clue
from ...text.codes import parse_code
from ...text.responses import parse_response
from ..model import wording
from ..model.fields import edited, fields
from ..model.journal import Journal
from ..model.lesson import has_lesson
from ..model.match import Match, Mode, State, checked_secret
from ..model.moves import Move
from ..model.outline import outline_of
from ..model.review import review
from . import printing
from .prompts import confirm, number_between, one_of, read_line, say, say_table, warn
from .template import Template, read_colors

_ALIASES = {"?": "help", "rules": "help", "back": "undo", "q": "quit", "exit": "quit"}


class _Command(NamedTuple):
    """A word that the player can type instead of a guess or a response."""

    run: Callable[..., None]
    help: str
    move: Move | None = None
    argument: str = ""  # The argument's name in the help; empty if `run` takes none.


class Dialogue:
    """Reads rows and commands until the player quits or asks for a new game."""

    def __init__(self, match: Match, journal: Journal) -> None:
        self.match = journal.begin(match)
        self._journal = journal
        self._rules = self.match.typing_rules
        self._again: bool | None = None  # The result of `play`, once the player has decided.
        self._copied: Code | None = None  # The row that the next guess starts from.
        self._lessons: list[Match] = []  # The match after each row whose lesson is not printed yet.
        methods: dict[Move, Callable[..., None]] = {
            Move.HINT: self._hint,
            Move.REVEAL: self._reveal,
            Move.UNDO: lambda: self._change_rows(self.match.undo()),
            Move.COPY: self._copy,
            Move.HOLD: self._hold,
            Move.CROSS: self._cross,
            Move.CORRECT: self._correct,
            Move.CHECK: self._check,
            Move.RESIGN: lambda: self._update(self.match.resign()),
            Move.REVIEW: lambda: printing.review(self.match, review(self.match)),
            Move.REPLAY: self._replay,
        }
        self._commands = {
            move.command: _Command(run, _(move.help), move, move.argument)
            for move, run in methods.items()
        }
        self._commands |= {
            "board": _Command(lambda: printing.rows(self.match), _("show the rows so far")),
            "coach": _Command(self._switch_coach, _("switch the coach on or off")),
            "algorithm": _Command(self._algorithm, _("switch the algorithm"), argument="NAME"),
            "stats": _Command(lambda: printing.statistics(journal), _("show your statistics")),
            "new": _Command(lambda: self._leave(True), _("start a new game")),
            "help": _Command(self._help, _("show the rules and the commands")),
            "quit": _Command(lambda: self._leave(False), _("leave")),
        }
        # If a command such as "hint" could be read as a guess, it has to be written "/hint".
        clash = outline_of(match.rules).words or any(map(self._is_code, self._commands))
        self._slash = "/" if clash else ""

    def play(self) -> bool:
        """Run the game's input loop. Return whether the player wants another game."""
        self._update(self.match)
        printing.introduction(self.match, self._slash + "help")
        announced = None
        while self._again is None:
            self._give_lessons()
            if self.match is not announced:
                self._announce()
                announced = self.match
            warn(*self._journal.warnings())
            if self.match.mode is Mode.WATCH and self.match.state is State.PLAYING:
                self._play_row(self._advised_guess())
                continue
            try:
                self._turn()
            except ValueError as error:
                say(wording.sentence(error))
        return self._again

    def _update(self, match: Match) -> None:
        self.match = match
        self._journal.follow(match)

    def _give_lessons(self) -> None:
        """Print the coach's lessons in order. They are postponed while the player types ahead."""
        while self._lessons and printing.lesson(self._lessons[0], self._journal.coach, self.match):
            del self._lessons[0]

    def _announce(self) -> None:
        """Say what a new state of the game calls for: its outcome, a contradiction, or advice."""
        match = self.match
        if match.is_over:
            printing.outcome(match)
        elif match.state is State.CONTRADICTION:
            say(*wording.contradiction_lines(match.suspects, match.unlisted, match.settings))
            self._list_commands(["correct", "secret", "undo"])
        elif match.state is State.PLAYING and not match.mode.hides_secret:
            self.match = match.advised()
            say(*wording.advice_lines(self.match))

    def _turn(self) -> None:
        """Read one line of input, and act on it."""
        match = self.match
        if match.state is State.NEEDS_SECRET:
            self._take_secret()
        elif match.state is State.PLAYING and match.mode.hides_secret:
            self._take_guess()
        elif match.state is State.PLAYING:
            prompt = _("Response {row}/{rows}:").format(row=len(match.clues) + 1, rows=match.rows)
            if (line := read_line(prompt)) and not self._run_command(line):
                self._play_row(*self._read_clue(line, self._advised_guess()))
        else:
            names = self._allowed(["review", "replay", "correct", "secret", "undo", "new", "quit"])
            choices = ", ".join(self._slash + name for name in names)
            default = "quit" if match.is_over else "correct"
            line = read_line(f"{choices} [{self._slash}{default}]:") or default
            if not self._run_command("/" + line.lstrip("/")):
                raise ValueError(_("choose one of: {choices}").format(choices=choices))

    def _take_secret(self) -> None:
        hidden = self.match.mode.hides_secret
        line = read_line(_("Secret (typed hidden):") if hidden else _("Secret:"), hidden)
        if not line or self._run_command(line):
            return
        try:
            self._update(self.match.with_secret(parse_code(line, self._rules)))
        except ValueError:
            if not hidden:
                raise
            # The parser's own message would show a part of the secret.
            message = _("that is not a code of this board ({board})")
            raise ValueError(message.format(board=wording.board_text(self._rules))) from None

    def _take_guess(self) -> None:
        match, template = self.match, Template(self.match, self._copied)
        prompt = _("Answer:") if match.mode is Mode.PUZZLE else _("Guess {row}/{rows}:")
        prompt = prompt.format(row=len(match.clues) + 1, rows=match.rows)
        line = read_line(f"{prompt} [{template}]" if template.is_begun else prompt)
        if (line or not template.gaps) and not self._run_command(line):
            self._play_row(template.filled(line))

    def _read_clue(self, text: str, guess: Code) -> Clue:
        """Read a response to `guess`, or another guess and its response."""
        try:
            return guess, parse_response(text, self._rules)
        except ValueError as error:
            if self._is_code(text):
                code = parse_code(text, self._rules)
                return code, parse_response(read_line(_("Response:")), self._rules)
            try:
                return parse_clue(text, self._rules)
            except ValueError:
                if "=" in text:
                    raise
                raise error from None

    def _advised_guess(self) -> Code:
        assert self.match.advice is not None
        return self.match.advice.guess

    def _play_row(self, guess: Code, response: Response | None = None) -> None:
        rows = len(self.match.clues)
        self._update(self.match.play(guess, response))
        self._copied = None
        if len(self.match.clues) == rows:
            say(*wording.wrong_answer_lines(self.match))
        else:
            printing.row(self.match, rows)
            self._lessons += [self.match] if has_lesson(self.match) else []
        self._give_lessons()
        if self.match.crossed and not self.match.is_over:
            printing.notes(self.match)

    def _is_code(self, text: str) -> bool:
        """Whether `text` is meant as a guess. In a word game, any word of the right length is."""
        template = Template(self.match, self._copied)
        if outline_of(self.match.rules).words and text.isalpha():
            return len(text) in (self._rules.slots, len(template.gaps))
        try:
            template.filled(text)
        except ValueError:
            return False
        return True

    def _run_command(self, line: str) -> bool:
        """Carry out `line` if it is a command, and return whether it was."""
        word, _space, argument = line.removeprefix("/").partition(" ")
        command = self._commands.get(_ALIASES.get(word.casefold(), word.casefold()))
        if command is None or (not line.startswith("/") and self._is_code(line)):
            return False
        if command.move:
            self.match.require(command.move)
        if command.argument:
            command.run(argument.strip())
        else:
            command.run()
        return True

    def _allowed(self, names: list[str]) -> list[str]:
        """Return those of the command `names` that can be used at this point."""
        moves = ((name, self._commands[name].move) for name in names)
        return [name for name, move in moves if move is None or self.match.allows(move)]

    def _list_commands(self, names: list[str]) -> None:
        commands = ((name, self._commands[name]) for name in names)
        say_table([["", f"{self._slash}{name} {c.argument}", c.help] for name, c in commands])

    def _help(self) -> None:
        say(*wording.rules_help(self.match.settings), "")
        moves = (None, *self.match.mode.moves)
        self._list_commands([name for name, c in self._commands.items() if c.move in moves])
        if self.match.mode.hides_secret:
            say("", _("In a guess, _ keeps the peg of the last row or of a copied one."))

    def _hint(self) -> None:
        self._update(self.match.hinted())
        say(*wording.advice_lines(self.match))

    def _reveal(self) -> None:
        self._update(self.match.reveal())
        say(wording.revealed_lines(self.match)[-1])

    def _replay(self) -> None:
        self._update(self.match.replay())
        say(_("The secret is the same as before."))

    def _change_rows(self, match: Match) -> None:
        self._update(match)
        printing.rows(match)

    def _copy(self, argument: str) -> None:
        rows = len(self.match.clues)
        self._copied = self.match.clues[number_between(argument or str(rows), 1, rows) - 1][0]
        say(_("Enter plays it. To change it, type _ for each peg that stays."))

    def _hold(self, argument: str) -> None:
        """Toggle the slots in `argument`. Without an argument, release every slot."""
        numbers = re.findall(r"[^\s,]+" if self._rules.slots > 9 else r"[^\s,]", argument)
        slots = {number_between(number, 1, self._rules.slots) - 1 for number in numbers}
        self._update(self.match.hold(slots or self.match.held))
        self._copied = None
        say(wording.held_text(self.match))

    def _cross(self, argument: str) -> None:
        """Toggle the colors in `argument`. Without an argument, restore every color."""
        self._update(self.match.cross(read_colors(argument, self._rules) or self.match.crossed))
        printing.notes(self.match)

    def _correct(self, argument: str) -> None:
        number, *rest = re.split(
            r"[\s:=]+", argument or read_line(_("Row to correct:")), maxsplit=1
        )
        row = number_between(number, 1, len(self.match.clues)) - 1
        if not rest:
            printing.row(self.match, row)
        clue = self._read_clue(
            rest[0] if rest else read_line(_("Response:")), self.match.clues[row][0]
        )
        self._change_rows(self.match.correct({row: clue}))

    def _check(self, argument: str) -> None:
        secret = parse_code(argument or read_line(_("Secret:")), self._rules)
        say(*wording.mistake_lines(self.match, checked_secret(secret, self.match.rules)))
        if self.match.mistakes(secret) and confirm(_("Correct and go on")):
            self._change_rows(self.match.rescored(secret))

    def _switch_coach(self) -> None:
        settings = replace(self.match.settings, coach=not self.match.settings.coach)
        self._update(self.match.with_settings(settings))
        say(_("Coach") + ": " + (_("yes") if settings.coach else _("no")))
        self._lessons += [self.match] if has_lesson(self.match) else []

    def _algorithm(self, argument: str) -> None:
        [field] = [each for each in fields(self.match.settings) if each.name == "algorithm"]
        settings = edited(self.match.settings, field.name, one_of(argument, field.choices))
        self._update(self.match.with_settings(settings))
        say(_("Algorithm") + f": {settings.algorithm}")

    def _leave(self, again: bool) -> None:
        self._again = again
