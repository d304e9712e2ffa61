"""Drawing everything on the board except the rows: the title, the side panel and the buttons.

Text from users is always wrapped in `Text`, so that it is never read as markup.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from rich.cells import cell_len, set_cell_size
from rich.style import Style
from rich.text import Text

from ...support.escaping import printable
from ...support.i18n import _, ngettext
from ..model import wording
from ..model.match import Match, Mode, Move
from ..model.moves import MOVES
from ..model.outline import outline_of, scoring_of
from ..model.sharing import SIGNS
from .pegs import Peg, pegs

if TYPE_CHECKING:
    from .control import Controller
    from .draft import Draft

PANEL_WIDTH = 36
ACCENT = "bold #ffd166"
ALERT = "bold #ff8080"
FAINT = "#949494"
COACH = "#87d7ff"
BUTTON = "#ffffff on #444444"
_TRAY = "on #af875f"
BLACK, WHITE, HOLE = f"#000000 {_TRAY}", f"bold #ffffff {_TRAY}", f"#4e4e4e {_TRAY}"
# The styles of the symbols 0, 1 and 2: as key pegs, and as marks.
KEY_PEGS = (HOLE, WHITE, BLACK)
MARKS = ("#949494 on #262626", "bold #000000 on #ffd75f", "bold #ffffff on #008700")
_CROSSED = "strike #808080 on #1c1c1c"


def clickable(text: Text, action: str) -> Text:
    """Make a click on `text` run an action of the screen, or of the app if it begins "app."."""
    target = action if action.startswith("app.") else f"screen.{action}"
    text.stylize(Style(meta={"@click": target}))
    return text


def button(key: str, label: str, action: str, enabled: bool = True) -> Text:
    if not enabled:
        return Text(f"{key} {label}", "dim " + FAINT)
    return clickable(Text.assemble((key, ACCENT), " ", label), action)


def flow(items: Iterable[Text], width: int, gap: str = "  ") -> Text:
    """Wrap `items` into lines of `width`, without breaking any item."""
    lines: list[Text] = []
    for item in items:
        if lines and lines[-1].cell_len + len(gap) + item.cell_len <= width:
            lines[-1] = Text.assemble(lines[-1], gap, item)
        else:
            lines.append(item)
    return Text("\n").join(lines)


def strip(cells: list[Text], width: int, gap: str = " ") -> Text:
    """Like `flow`, but narrow the gaps by one column if that keeps the cells on one line."""
    usual, tight = flow(cells, width, gap), flow(cells, width, gap[1:])
    return tight if "\n" in usual.plain and "\n" not in tight.plain else usual


def move_buttons(match: Match, *moves: Move) -> list[Text]:
    """Draw a button for each of `moves` that the match's mode has."""
    return [
        button(f"^{MOVES[m].key.upper()}", _(MOVES[m].label), f"move('{m.name}')", match.allows(m))
        for m in moves
        if m in match.mode.moves
    ]


def marked(peg: Peg, mark: int, is_letter: bool) -> Text:
    """Draw a peg with its mark's brackets.

    A letter or an absent peg takes the style of the mark. Any other peg keeps its own paint.
    """
    left, right = wording.MARK_SIGNS[mark]
    style = peg.style if mark and not is_letter else MARKS[mark]
    return Text.assemble((left + peg.label + right, style))


def title(match: Match, width: int) -> Text:
    rules = match.rules
    left = Text.assemble(("Mastermind", ACCENT), "  ", wording.match_name(match))
    right = Text(f"{wording.strategy_name(match)}  {rules.slots}×{len(rules.colors)}")
    room = width - left.cell_len - right.cell_len
    return left + " " * room + right if room > 0 else left


def command_bar(match: Match, width: int) -> Text:
    ending = Move.REVIEW if match.is_over else Move.RESIGN
    buttons = [
        *move_buttons(match, Move.HINT, Move.REVEAL, Move.UNDO, Move.CORRECT, Move.CHECK, ending),
        button("^N", _("New"), "app.menu"),
        button("^S", _("Settings"), "app.settings"),
        button("F1", _("Help"), "app.help"),
        button("^Q", _("Quit"), "app.quit"),
    ]
    return strip(buttons, width, "  ")


def status(match: Match, width: int) -> Text:
    lines = [wording.rows_left_text(match.rows_left), wording.remaining_text(match.remaining)]
    if match.mode is Mode.PUZZLE:
        clues, wrong = match.rows - 1, len(match.wrong_answers)
        lines = [
            ngettext("{count} clue", "{count} clues", clues).format(count=clues),
            ngettext("{count} wrong answer", "{count} wrong answers", wrong).format(count=wrong),
        ]
    return Text((", " if width > PANEL_WIDTH else "\n").join(lines), "bold")


def legend(match: Match, width: int) -> Text:
    scoring, items = scoring_of(match.rules), []
    for symbol, meaning in scoring.legend().items():
        if scoring.marks_slots:
            sign = ("a".join(wording.MARK_SIGNS[symbol]), MARKS[symbol])
        else:
            sign = (f" {SIGNS[symbol]} ", KEY_PEGS[symbol])
        items.append(Text.assemble(sign, " ", (meaning, FAINT)))
    return flow(items, width)


def message(control: Controller, progress: float | None, lesson: list[str]) -> Text:
    """Draw any error, the progress of a slow search, the message and the coach's lesson."""
    lines = [Text(control.error, ALERT)] if control.error else []
    if progress is not None:
        lines.append(
            Text(_("Thinking") + (f"… {progress:.0%}" if progress >= 0.01 else "…"), ACCENT)
        )
    crossing = [_("Type or click colors to cross them out, or to bring them back.")]
    for index, line in enumerate(crossing if control.crossing else control.message):
        lines.append(Text(printable(line), "" if index and control.checked is None else "bold"))
    if lesson:
        lines.append(Text.assemble((_("Coach") + ": ", "bold"), "\n".join(lesson), style=COACH))
    return Text("\n").join(lines)


def palette(control: Controller, width: int) -> Text:
    """Draw the colors to click, with their names if those differ from the labels.

    In a word game, each letter shows the best mark that it has had.
    """
    match, items = control.match, []
    looks, words = pegs(match.settings), outline_of(match.rules).words
    marks = _best_marks(match) if words and scoring_of(match.rules).marks_slots else {}
    name_width = max(cell_len(peg.name) for peg in looks)
    for index, peg in enumerate(looks):
        item = Text.assemble((f" {peg.label} ", peg.style))
        if index in match.crossed:
            item = Text.assemble((f"-{peg.label}-", _CROSSED))
        elif marks.get(index) == 0:
            item = Text.assemble((" · ", MARKS[0]))
        elif index in marks:
            item = marked(peg, marks[index], is_letter=True)
        item.append(f" {set_cell_size(peg.name, name_width)} " if name_width else "")
        item.truncate(width, overflow="ellipsis")
        items.append(clickable(item, f"color({index})"))
    return flow(items, width, "") if words else strip(items, width)


def _best_marks(match: Match) -> dict[int, int]:
    """Map the number of each color that was played to the highest mark that it got."""
    best: dict[int, int] = {}
    for guess, response in match.clues:
        for color, mark in zip(map(match.rules.colors.index, guess), response, strict=True):
            best[color] = max(mark, best.get(color, 0))
    return best


def keypad(control: Controller, width: int) -> Text:
    """Draw the responses to click, and the buttons that act on the current row."""
    draft, match = control.draft, control.match
    if control.crossing:
        return button("Enter", _("Done"), "submit")
    lines, keys = [], []
    if draft and draft.takes_response:
        for line in _response_keys(match, draft, width):
            lines += [line] if width > PANEL_WIDTH else [line, Text()]
    if draft:
        move = Text.assemble(("←→", ACCENT), " ", _("Move"))
        lines.append(flow([move, button("↑↓", _("Change"), "cycle(1)")], width))
        keys += [button("Enter", _("Submit"), "submit"), button("Bksp", _("Erase"), "erase")]
    elif control.checked is not None:
        keys.append(button("Enter", _("Correct and go on"), "submit"))
    elif match.is_over:
        keys += _ending_keys(match)
    if control.is_off_next_row:
        keys.append(button("Esc", _("Cancel"), "cancel"))
    lines.append(flow(keys, width))
    if match.allows(Move.HOLD):
        lines.append(flow(move_buttons(match, Move.COPY, Move.HOLD, Move.CROSS), width))
    return Text("\n").join(lines)


def _response_keys(match: Match, draft: Draft, width: int) -> list[Text]:
    scoring = scoring_of(match.rules)
    if scoring.marks_slots:
        keys = (
            clickable(Text.assemble((f" {mark} ", MARKS[mark]), " ", meaning), f"mark({mark})")
            for mark, meaning in scoring.legend().items()
        )
        return [flow(keys, width)]
    lines = []
    for field, symbol in zip(draft.response_fields, scoring.legend(), strict=True):
        sign = (f" {SIGNS[symbol]} ", KEY_PEGS[symbol])
        counts = (
            clickable(Text.assemble((f" {n} ", BUTTON)), f"count({field}, {n})")
            for n in range(match.rules.slots + 1)
        )
        lines.append(strip([Text.assemble(sign), *counts], width))
    return lines


def _ending_keys(match: Match) -> list[Text]:
    keys = [button("Enter", _("Review"), "submit")] if match.allows(Move.REVIEW) else []
    keys += [button("^N", _("New"), "app.menu"), *move_buttons(match, Move.REPLAY)]
    if match.mode.hides_secret:
        keys.append(button("F2", _("Statistics"), "app.statistics"))
    if match.mode is Mode.DAILY:
        keys.append(button("^Y", _("Copy the result"), "copy_result"))
    return keys
