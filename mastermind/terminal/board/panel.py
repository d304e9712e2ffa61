"""Drawing the panel beside the rows: the colors to click, the legend and the messages."""

from __future__ import annotations

from rich.cells import cell_len
from rich.text import Text

from ...support.escaping import printable
from ...support.i18n import _, ngettext
from ..model import wording
from ..model.lesson import Lesson
from ..model.match import Match, Mode
from ..model.outline import has_tiles, outline_of, scoring_of
from ..model.sharing import SIGNS
from .control import Controller
from .pegs import MARK_PAINTS, pegs
from .tiles import (
    ACCENT,
    ALERT,
    COACH,
    EMPTY,
    FAINT,
    HOLE,
    KEY_PEGS,
    SMALL,
    Block,
    Size,
    beside,
    clickable,
    flow,
    tile,
)

_QWERTY = ("qwertyuiop", "asdfghjkl", "zxcvbnm")


def title(match: Match) -> Text:
    """Name the mode and the board, and the algorithm if it is the one that guesses."""
    details = [wording.match_name(match), wording.board_text(match.settings.rules)]
    if match.mode is Mode.WATCH:
        details.append(wording.strategy_name(match))
    return Text.assemble(("Mastermind", ACCENT), "  ", " · ".join(details))


def keys(control: Controller, width: int, size: Size, has_color: bool) -> Text:
    """Draw what can be clicked to fill in the row: colors, or responses."""
    if not (draft := control.draft):
        return Text()
    if draft.is_responding:
        return Text("\n").join(_response_keys(control.match, width))
    return Text("\n").join(_palette(control.match, width, size, has_color))


def messages(control: Controller, progress: float | None, lesson: Lesson) -> Text:
    """Draw any error, the progress of a slow search, the message and the coach's lesson."""
    lines = [Text(control.error, ALERT)] if control.error else []
    if progress is not None:
        share = f" {progress:.0%}" * (progress >= 0.01)
        lines.append(Text(_("Thinking") + "…" + share, ACCENT))
    lines += [Text(control.prompt, "bold")] if control.prompt else []
    draft = control.draft
    # The message names the suggestion, which the player may have passed over for another guess.
    if not (draft and draft.is_responding and draft.row == len(control.match.clues)):
        lines += [Text(printable(line)) for line in control.message]
    if lesson.lines and not control.match.is_over:
        lines.append(
            Text.assemble((_("Coach") + ": ", "bold"), " ".join(lesson.lines), style=COACH)
        )
    return Text("\n").join(lines)


def status(match: Match) -> Text:
    """Draw the figures of a game in progress."""
    lines = [wording.rows_left_text(match.rows_left), wording.remaining_text(match.remaining)]
    if match.mode is Mode.PUZZLE:
        wrong = len(match.wrong_answers)
        lines = [
            ngettext("{count} wrong answer", "{count} wrong answers", wrong).format(count=wrong)
        ]
    return Text("\n".join(lines), FAINT)


def legend(match: Match) -> Text:
    """Draw the meaning of the key pegs. Tiles need none."""
    meanings = {} if has_tiles(match.rules) else scoring_of(match.rules).legend()
    return Text("\n", FAINT).join(_key(match, key) + f" {text}" for key, text in meanings.items())


def _key(match: Match, symbol: int) -> Text:
    if has_tiles(match.rules):
        return Text.assemble(*tile(Text(str(symbol)), MARK_PAINTS[symbol], SMALL))
    return Text.assemble((f" {SIGNS[symbol]} ", KEY_PEGS[symbol]))


def _palette(match: Match, width: int, size: Size, has_color: bool) -> Block:
    """In a word game, each letter shows the best mark that it has had."""
    looks, words, blocks = pegs(match)[: len(match.rules.colors)], outline_of(match.rules).words, {}
    size = SMALL if words or len(looks) > 8 else size
    marks: dict[object, int] = {}
    for guess, response in match.clues if has_tiles(match.rules) else ():
        for letter, mark in zip(guess, response, strict=True):
            marks[letter] = max(mark, marks.get(letter, 0))
    has_names = any(len(peg.name) > len(peg.label) for peg in looks)
    longest = max(cell_len(peg.label) + has_names * (cell_len(peg.name) + 1) for peg in looks)
    for color, (label, name, paint) in enumerate(looks):
        best = marks.get(name)
        signs = wording.MARK_SIGNS[0 if has_color else best or 0]
        paint = paint if best is None else MARK_PAINTS[best]
        label = "·" if best == 0 and not has_color else label
        if color in match.crossed:
            paint, signs = HOLE, ("-", "-")
        text = Text(f"{label} {name}" if has_names else label)
        text.align("center", min(longest, max(width - 2 * size.padding, 1)))
        block = tile(text, paint, SMALL if has_names else size, signs, words)
        blocks[name] = [clickable(line, f"edit('put', [{color}])") for line in block]
    gap, lines = int(width >= 39 or not words), []
    if words and sum(map(blocks.__contains__, "".join(_QWERTY))) > 20:
        for indent, row in enumerate(_QWERTY):
            [line] = beside(
                [blocks.pop(letter) for letter in row if letter in blocks] or [[Text()]], gap
            )
            lines.append(Text(" " * 2 * indent) + line)
    return lines + (flow(list(blocks.values()), width, gap) if blocks else [])


def _response_keys(match: Match, width: int) -> Block:
    scoring, lines = scoring_of(match.rules), []
    for place, (symbol, meaning) in enumerate(scoring.legend().items()):
        key = _key(match, symbol)
        if scoring.marks_slots:
            lines.append(clickable(key + f" {meaning}", f"edit('add_mark', [{symbol}])"))
            continue
        counts = []
        for count in range(match.rules.slots + 1):
            [button] = tile(Text(f"{count:{len(str(match.rules.slots))}}"), EMPTY, SMALL)
            counts.append([clickable(button, f"edit('set_count', [{place}, {count}])")])
        lines += [key + " " + line for line in flow(counts, width - 4)]
    return lines
