"""Drawing the secret's row, the headings and the rows of guesses, as large as the room allows."""

from __future__ import annotations

from collections.abc import Sequence

from rich.cells import cell_len
from rich.text import Text

from ...rules.code import Code
from ...support.i18n import _
from ..model.match import Mode
from ..model.outline import has_tiles, outline_of, scoring_of
from ..model.sharing import SIGNS
from ..model.wording import MARK_SIGNS, count_text
from .control import Controller
from .draft import Draft
from .pegs import MARK_PAINTS, pegs
from .tiles import (
    ACCENT,
    ALERT,
    COACH,
    EMPTY,
    FAINT,
    HOLE,
    KEY_PEGS,
    SIZES,
    Block,
    Size,
    beside,
    clickable,
    tile,
)

_MOST_KEY_PEGS = 8  # More than these are easier to read as numbers.
_COUNT_WIDTH = 6  # In a word game, this column also has to hold the marks being typed.


class Rows:
    """A row has its number, its pegs, and a *tail*: the response, the count and the cost."""

    def __init__(self, control: Controller, losses: list[str] | None, has_color: bool) -> None:
        self._control, self._has_color = control, has_color
        self._match = match = control.match
        self._pegs = pegs(match)
        self._label_width = max(cell_len(peg.label) for peg in self._pegs)
        self._margin = len(str(match.rows)) + 2
        is_checking = control.draft.row is None if control.draft else bool(control.checked)
        self._has_secret = match.mode is not Mode.ASSIST or is_checking
        self._columns: dict[str, list[Text]] = {}  # The cells of the tails, under their headings.
        if not has_tiles(match.rules):
            self._columns[_("Response")] = [self._tray(response) for _g, response in match.clues]
        if match.mode is not Mode.PUZZLE:
            counts = [count_text(match.remaining_after(row + 1)) for row in range(len(match.clues))]
            width = max([_COUNT_WIDTH if has_tiles(match.rules) else 4, *map(len, counts)])
            heading = _("Left").rjust(width)
            self._columns[heading] = [Text(count.rjust(len(heading)), FAINT) for count in counts]
        if losses is not None:
            self._columns[_("Cost").rjust(5)] = [Text(loss.rjust(5), COACH) for loss in losses]
        self._widths = [
            max(len(cell) for cell in (Text(name), *cells)) for name, cells in self._columns.items()
        ]
        self.size = SIZES[-1]

    def width(self, size: Size) -> int:
        step = self._label_width + 2 * size.padding + size.gap
        tail = sum(width + 2 for width in self._widths)
        return self._margin + self._match.rules.slots * step - size.gap + tail

    def fit(self, width: int, height: int) -> None:
        """Choose the largest size at which every row shows. Rows scroll only without spacing."""
        for self.size in SIZES:
            lines = (self._match.rows + self._has_secret) * self.size.height + 1 - self.size.spacing
            is_least = has_tiles(self._match.rules) and not self.size.gap  # Marks need the padding.
            if is_least or (
                self.width(self.size) <= width and (lines <= height or self.size.height == 1)
            ):
                return

    def head(self) -> Text:
        match, draft, lines = self._match, self._control.draft, []
        if draft and draft.row is None:
            cells = self._draft_cells(draft, is_hidden=match.mode.hides_secret)
            lines = self._row("▸", cells, Text("  " + _("Secret"), ACCENT))
        elif self._has_secret:
            secret = self._control.checked or match.known_secret or Code()
            shown = match.revealed if match.mode.hides_secret and not match.is_over else len(secret)
            cells = self._cells(Code(secret[:shown]), [2] * shown)
            cells += [self._cell("?", EMPTY)] * (match.rules.slots - shown)
            lines = self._row("", cells, Text("  " + _("Secret"), FAINT))
        tail = self._tail([Text(heading) for heading in self._columns])
        guess = Text(" " * self._margin + _("Guess"))
        guess.truncate(self.width(self.size) - tail.cell_len, pad=True)
        return Text("\n").join([*lines, Text.assemble(guess, tail, style=FAINT)])

    def body(self) -> Text:
        """Draw all rows. "?" flags a suspect row, and "!" a row that the code just tried breaks."""
        match, draft, lines = self._match, self._control.draft, []
        signs = dict.fromkeys(match.suspects or {}, "?")
        tried = match.wrong_answers[-1] if match.wrong_answers and not match.is_over else None
        if checked := self._control.checked or tried:
            signs = dict.fromkeys(match.mistakes(checked), "!")
        for row in range(match.rows):
            number = str(row + 1).rjust(self._margin - 2)
            if draft and draft.row == row:
                said = Text(f"{draft.said[-6:]}_" * draft.is_responding, ACCENT)
                lines += self._row("▸" + number, self._draft_cells(draft), Text("  ") + said)
            elif row < len(match.clues):
                tail = [each[row] if row < len(each) else Text() for each in self._columns.values()]
                sign, cells = signs.get(row, " "), self._cells(*match.clues[row])
                drawn = self._row(sign + number, cells, self._tail(tail))
                lines += [clickable(line, f"row({row})") for line in drawn]
            elif row == len(match.clues) and match.mode is Mode.WATCH and match.advice:
                lines += self._row("▸" + number, self._cells(match.advice.guess), Text())
            else:
                lines += self._row(
                    " " + number, [self._cell("·", HOLE)] * match.rules.slots, Text()
                )
        return Text("\n").join(lines[: len(lines) - self.size.spacing])

    def _row(self, margin: str, cells: list[Block], tail: Text) -> Block:
        lines, middle = beside(cells, self.size.gap), len(self.size.caps)
        style = {"▸": ACCENT, "?": ALERT, "!": ALERT}.get(margin[:1], FAINT)
        row = [Text(" " * self._margin) + line for line in lines]
        row[middle] = Text.assemble((margin.ljust(self._margin), style), lines[middle], tail)
        return row + [Text()] * self.size.spacing

    def _tail(self, cells: list[Text]) -> Text:
        padded = zip(cells, self._widths, strict=True)
        return Text().join(Text.assemble("  ", cell, " " * (w - len(cell))) for cell, w in padded)

    def _cell(self, label: str, paint: str, signs: Sequence[str] = "  ", style: str = "") -> Block:
        text = Text(label, style)
        text.align("center", self._label_width)
        return tile(text, paint, self.size, signs, outline_of(self._match.rules).words)

    def _cells(self, code: Code, marks: Sequence[int] = ()) -> list[Block]:
        colors = map(self._match.rules.colors.index, code)
        return [self._peg(color, marks[slot : slot + 1]) for slot, color in enumerate(colors)]

    def _peg(
        self, color: int, mark: Sequence[int], signs: Sequence[str] = "  ", style: str = ""
    ) -> Block:
        """`mark` holds the slot's mark, or is empty. Only a letter takes the paint of its mark."""
        label, _name, paint = self._pegs[color]
        if mark and has_tiles(self._match.rules):
            paint, signs = MARK_PAINTS[mark[0]], signs if self._has_color else MARK_SIGNS[mark[0]]
        return self._cell(label, paint, signs, style)

    def _draft_cells(self, draft: Draft, is_hidden: bool = False) -> list[Block]:
        cells, marks = [], draft.preview()
        for slot, color in enumerate(draft.values):
            at_cursor = slot == draft.cursor and not self._control.is_crossing
            signs = "›‹" if at_cursor else "==" if slot in draft.held else "  "
            style = "reverse" * (at_cursor and not self.size.padding)
            if color is None or is_hidden:
                cell = self._cell("_" if color is None else "*", EMPTY, signs, style)
            else:
                cell = self._peg(color, marks[slot : slot + 1], signs, style)
            cells.append([clickable(line, f"edit('go_to', [{slot}])") for line in cell])
        return cells

    def _tray(self, response: Sequence[int]) -> Text:
        slots, scoring = self._match.rules.slots, scoring_of(self._match.rules)
        keys = [(SIGNS[s], KEY_PEGS[s]) for s in scoring.symbols(tuple(response), slots)]
        if slots > _MOST_KEY_PEGS:
            counts = zip(scoring.legend(), response, strict=False)
            keys = [(f"{SIGNS[symbol]}{count:<2}", KEY_PEGS[symbol]) for symbol, count in counts]
        gap = Text(" " * (slots <= 4 or slots > _MOST_KEY_PEGS))
        tray = gap.join(Text(*key) for key in keys)
        return Text.assemble(" ", tray, " ", style=KEY_PEGS[0])
