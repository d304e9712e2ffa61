"""Drawing the secret's row and the rows of guesses."""

from __future__ import annotations

from rich.cells import cell_len
from rich.text import Text

from ...rules.code import Code, Response
from ...support.i18n import _
from ..model.match import Mode
from ..model.outline import is_large, outline_of, scoring_of
from ..model.sharing import SIGNS
from ..model.wording import count_text
from .control import Controller
from .draft import Draft
from .drawing import ACCENT, ALERT, BUTTON, COACH, FAINT, HOLE, KEY_PEGS, MARKS, clickable, marked
from .pegs import Peg, centered, pegs

_MOST_SPACED = 10  # A puzzle with more rows drops the blank lines, to keep all its clues in view.
_UNDERLINES = ("", "#ffd75f", "#5fd75f")
_MOST_KEY_PEGS = 8  # More than these are easier to read as numbers.
_LOSS_WIDTH = 8
_ESTIMATE_WIDTH = len("~990,000")


class Rows:
    """Lays out the rows for `width` columns.

    A row has its number, its pegs, and a tray of key pegs unless the scoring marks the slots. As
    the width allows, it also gets the coach's loss, gaps between the pegs, and the count of
    possibilities, in that order of priority. `self.width` is the width used, which may be more than
    was offered. The tray is then repeated under the first pegs, where it shows without scrolling.
    """

    def __init__(self, control: Controller, width: int, losses: list[str] | None = None) -> None:
        self._control, self._match = control, control.match
        self._rules = rules = control.match.rules
        self._pegs = pegs(control.match.settings)
        self._peg_width = cell_len(self._pegs[0].label) + 2
        self._scoring = scoring_of(rules)
        self._marks = self._scoring.marks_slots
        # Square brackets would look like a mark.
        self._cursor = ("›", "‹") if self._marks else ("[", "]")
        self._digits = len(str(rules.slots))
        self._tray_width = 0 if self._marks else self._width_of_tray()
        is_dense = self._match.mode is Mode.PUZZLE and self._match.rows > _MOST_SPACED
        # The second line shows the row's marks or held pegs.
        self.row_height = 1 if is_dense else 2
        self._margin = len(str(self._match.rows)) + 2
        self.width = self._margin + rules.slots * self._peg_width + 1 + self._tray_width
        self._is_tray_cut_off = self.width > width and not self._marks

        def granted(columns: int) -> int:
            """Add `columns` to the row and return their number, or 0 if they do not fit."""
            if self.width + columns > width:
                return 0
            self.width += columns
            return columns

        self._losses = losses if losses is not None and granted(_LOSS_WIDTH) else None
        self._gap = " " if granted(rules.slots) else ""
        counted = self._match.mode is not Mode.PUZZLE
        longest = max(len(count_text(rules.size)), _ESTIMATE_WIDTH * is_large(rules))
        self._count_width = granted(longest + 1) if counted else 0

    def column(self, field: int) -> int:
        """Return the screen column at which a field of the draft begins."""
        slots, step = self._rules.slots, self._peg_width + len(self._gap)
        if self._marks and field > slots:
            return self.column(field - slots)
        if field < slots or self._marks:
            return self._margin + field % slots * step
        return self._margin + slots * step + self._tray_width - 5

    def secret(self) -> Text:
        match, draft = self._match, self._control.draft
        if draft and draft.row is None:
            cells = self._draft_cells(draft, hidden=match.mode.hides_secret)
            return self._line("▸", "", cells, Text(_("Secret"), ACCENT))
        secret = self._control.checked or match.known_secret or Code()
        shown = match.revealed if match.mode.hides_secret and not match.is_over else len(secret)
        cells = self._code_cells(Code(secret[:shown]))
        cells += [self._cell("?", BUTTON)] * (self._rules.slots - len(cells))
        return self._line(" ", "", cells, Text(_("Secret"), FAINT))

    def guesses(self) -> Text:
        """Draw all rows. "?" flags a suspect row, and "!" a row that the code just tried breaks."""
        match, draft = self._match, self._control.draft
        signs = dict.fromkeys(match.suspects or {}, "?")
        tried = match.wrong_answers[-1] if match.wrong_answers and not match.is_over else None
        if checked := self._control.checked or tried:
            signs = dict.fromkeys(match.mistakes(checked), "!")
        lines = []
        for row in range(match.rows):
            lines.append(self._row(row, signs.get(row, " ")))
            if draft and draft.row == row:
                lines.append(self._under(draft))
            elif self.row_height > 1 and self._is_tray_cut_off and row < len(match.clues):
                lines.append(Text(" " * self._margin) + self._tray(match.clues[row][1]))
            elif self.row_height > 1:
                lines.append(self._underlined(row))
        return Text("\n").join(lines if lines[-1] else lines[:-1])

    def _width_of_tray(self) -> int:
        counts = (self._digits + 4) * self._scoring.fields(self._rules.slots)
        if self._rules.slots > _MOST_KEY_PEGS:
            return counts
        return max(self._rules.slots + 2, counts * self._match.mode.takes_responses)

    def _row(self, row: int, sign: str) -> Text:
        match, draft, number = self._match, self._control.draft, str(row + 1)
        if draft and draft.row == row:
            tray = self._count_fields(draft) if draft.takes_response and not self._marks else Text()
            return self._line("▸", number, self._draft_cells(draft), tray)
        if row == len(match.clues) and match.mode is Mode.WATCH and match.advice:
            return self._line("▸", number, self._code_cells(match.advice.guess), Text())
        if row >= len(match.clues):
            return self._line(" ", number, [self._cell("·", FAINT)] * self._rules.slots, Text())
        guess, response = match.clues[row]
        if self._marks:
            words, looks = outline_of(self._rules).words, self._looks(guess)
            cells = [marked(peg, mark, words) for peg, mark in zip(looks, response, strict=True)]
            tail = Text()
        else:
            cells, tail = self._code_cells(guess), self._tray(response)
        if self._count_width:
            tail.append(count_text(match.remaining_after(row + 1)).rjust(self._count_width), FAINT)
        if self._losses and row < len(self._losses):
            tail.append(self._losses[row].rjust(_LOSS_WIDTH), COACH)
        return clickable(self._line(sign, number, cells, tail), f"row({row})")

    def _line(self, sign: str, number: str, cells: list[Text], tail: Text) -> Text:
        style = {" ": FAINT, "▸": ACCENT}.get(sign, ALERT)
        margin = (sign + number.rjust(self._margin - 2) + " ", style)
        return Text.assemble(margin, Text(self._gap).join(cells), self._gap + " ", tail)

    def _under(self, draft: Draft) -> Text:
        """Draw the line under the draft: its mark fields, or underlines for its held pegs."""
        if draft.takes_response and self._marks:
            cells = [self._mark_field(draft, field) for field in draft.response_fields]
            return self._line(" ", "", cells, Text())
        if not draft.held:
            return Text()
        cells = [
            Text(("▔" if slot in draft.held else " ") * self._peg_width, ACCENT)
            for slot in range(self._rules.slots)
        ]
        line = self._line(" ", "", cells, Text(_("held"), FAINT))
        return line if line.cell_len <= self.width else self._line(" ", "", cells, Text())

    def _underlined(self, row: int) -> Text:
        """Draw a row's marks as colored underlines, since its pegs keep their own paint."""
        if not self._marks or outline_of(self._rules).words or row >= len(self._match.clues):
            return Text()
        cells = [
            Text(("▔" if mark else " ") * self._peg_width, _UNDERLINES[mark])
            for mark in self._match.clues[row][1]
        ]
        return self._line(" ", "", cells, Text())

    def _cell(self, label: str, style: str, at_cursor: bool = False) -> Text:
        left, right = self._cursor if at_cursor else (" ", " ")
        return Text.assemble((left + centered(label, self._peg_width - 2) + right, style))

    def _looks(self, code: Code) -> list[Peg]:
        return [self._pegs[self._rules.colors.index(color)] for color in code]

    def _code_cells(self, code: Code) -> list[Text]:
        return [self._cell(peg.label, peg.style) for peg in self._looks(code)]

    def _draft_cells(self, draft: Draft, hidden: bool = False) -> list[Text]:
        cells = []
        for slot, index in enumerate(draft.values[: self._rules.slots]):
            if index is None or hidden:
                label, style = ("_" if index is None else "*"), BUTTON
            else:
                label, style = self._pegs[index].label, self._pegs[index].style
            cell = self._cell(label, style, slot == draft.cursor and not self._control.crossing)
            cells.append(clickable(cell, f"field({slot})") if draft.takes_code else cell)
        return cells

    def _mark_field(self, draft: Draft, field: int) -> Text:
        mark = draft.values[field]
        label, style = ("_", BUTTON) if mark is None else (str(mark), MARKS[mark])
        return clickable(self._cell(label, style, field == draft.cursor), f"field({field})")

    def _tray(self, response: Response) -> Text:
        blacks, whites = response
        slots = self._rules.slots
        if slots > _MOST_KEY_PEGS:
            keys = [(f"● {blacks:<{self._digits}} ", KEY_PEGS[2]), (f" ○ {whites}", KEY_PEGS[1])]
            keys = keys[: self._scoring.fields(slots)]
        else:
            keys = [(SIGNS[s], KEY_PEGS[s]) for s in self._scoring.symbols(response, slots)]
        tray = Text.assemble((" ", HOLE), *keys)
        return tray.append(" " * (self._tray_width - tray.cell_len), HOLE)

    def _count_fields(self, draft: Draft) -> Text:
        """Draw the tray as fields in which the player enters the counts of key pegs."""
        tray = Text()
        for field, symbol in zip(draft.response_fields, self._scoring.legend(), strict=True):
            sign = (f" {SIGNS[symbol]}", KEY_PEGS[symbol])
            value = draft.values[field]
            left, right = "[]" if field == draft.cursor else "  "
            count = f"{left}{'_' if value is None else value:>{self._digits}}{right}"
            tray += clickable(Text.assemble(sign, (count, KEY_PEGS[2])), f"field({field})")
        return tray.append(" " * (self._tray_width - tray.cell_len), HOLE)
