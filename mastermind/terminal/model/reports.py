"""The coach's remarks, the review and the statistics, as plain text in the active language."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Mapping, Sequence

from ...rules.rules import codec_of
from ...solver.grader import Verdict
from ...solver.position import possibilities_of
from ...support.i18n import _, grouped, ngettext
from ...text.writing import format_response
from . import wording
from .deductions import Count, Deductions
from .history import Group, GroupStats
from .match import Match, Mode
from .outline import is_large
from .review import Review, ReviewRow
from .wording import code_text, count_text

_BAR_WIDTH = 40
_FEW = 10  # The coach names none of so few possibilities.
_MOST_ABSENT = 6  # With more absent colors than this, it may be shorter to name the others.


def table_lines(table: Sequence[Sequence[str]], width: Callable[[str], int] = len) -> list[str]:
    """Align the rows of `table` in columns. `width` measures a text on the screen."""
    widths = [max(map(width, column)) for column in zip(*table, strict=True)]
    padded = (
        [cell + " " * (room - width(cell)) for cell, room in zip(row, widths, strict=True)]
        for row in table
    )
    return ["  ".join(cells).rstrip() for cells in padded]


def loss_text(loss: float) -> str:
    return "<0.01" if 0 < loss < 0.005 else f"{loss:.2f}"


def verdict_text(match: Match, verdict: Verdict | None, latest: Match | None = None) -> str:
    """Say what the last guess cost. `latest` is the game as it is now, if it has moved on."""
    if is_large(match.rules):
        return _("This board is too large to grade guesses.")
    if verdict is None:
        return _("There are too many possibilities for an estimate.")
    if not verdict.loss:
        message = _("{guess} cost nothing: no guess was better.")
    elif _gives_away(latest or match, verdict.best_guess):
        message = _("{guess} cost {loss} guesses.")
    else:
        message = _("{guess} cost {loss} guesses; {best} was better.")
    text = message.format(
        guess=code_text(match.clues[-1][0], match.settings),
        loss=loss_text(verdict.loss),
        best=code_text(codec_of(match.rules).decode(verdict.best_guess), match.settings),
    )
    return text if verdict.exact else text + " " + _("This is an estimate.")


def _gives_away(match: Match, code: int) -> bool:
    """Whether `code` is one of so few possibilities that naming it would spoil the game."""
    is_near_the_end = not match.is_over and match.remaining <= _FEW
    return is_near_the_end and possibilities_of(match.position).holds(code)


def deductions_text(match: Match, found: Deductions) -> str:
    """Say what is certain about the secret. If only one code is left, do not give it away."""
    if len(found.placed) == match.rules.slots:
        return _("The clues now leave just one code.")
    names = wording.color_names(match.settings)

    def listed(colors: Iterable[int]) -> str:
        return ", ".join(names[color] for color in colors)

    def either(items: list[str]) -> str:
        return _(" or ").join(filter(None, (", ".join(items[:-1]), items[-1])))

    facts = []
    left = [color for color in range(len(names)) if color not in found.absent]
    if len(found.absent) > max(len(left), _MOST_ABSENT):
        facts.append(_("only {colors} can occur").format(colors=listed(left)))
    elif found.absent:
        absent = either([names[color] for color in found.absent])
        facts.append(_("no {colors} anywhere").format(colors=absent))
    for slot, color in found.placed.items():
        facts.append(_("slot {slot} is {color}").format(slot=slot + 1, color=names[color]))
    for count in sorted(set(found.counts.values()), reverse=True):
        colors = listed(color for color, each in found.counts.items() if each == count)
        facts.append(_count_message(count).format(colors=colors, count=count.least))
    for color, slots in found.barred.items():
        places = either([str(slot + 1) for slot in slots])
        facts.append(_("{color} is not in slot {slots}").format(color=names[color], slots=places))
    if not facts and not match.position.counted:
        return _("Nothing certain was found yet.")
    if not facts:
        return _("No color or slot is certain yet.")
    return _("Certain: {facts}.").format(facts="; ".join(facts))


def _count_message(count: Count) -> str:
    if count.least == 1:
        return _("{colors} exactly once") if count.exact else _("{colors} at least once")
    if count.exact:
        return ngettext(
            "{colors} exactly {count} time", "{colors} exactly {count} times", count.least
        )
    return ngettext(
        "{colors} at least {count} time", "{colors} at least {count} times", count.least
    )


def review_table(match: Match, review: Review) -> list[list[str]]:
    """Return the cells of a review: a header, and then a list for each row of the game."""
    header = ["", _("Guess"), _("Response"), _("Before"), _("After")]
    header += [wording.strategy_name(match), _("After"), _("Contradicts"), _("Skill"), _("Luck")]
    return [header, *([str(n), *_review_cells(match, row)] for n, row in enumerate(review.rows, 1))]


def _review_cells(match: Match, row: ReviewRow) -> list[str]:
    (guess, response), known = row.clue, row.advice_after
    return [
        code_text(guess, match.settings),
        format_response(response, match.rules).replace(",", " "),
        count_text(row.before),
        count_text(row.after),
        code_text(row.advice.guess, match.settings) + ("" if row.advice.exact else "*"),
        f"<={count_text(row.advice.worst)}" if known is None else count_text(known),
        _ranges(row.contradicts),
        *("" if math.isnan(each) else _saved(each).rjust(5) for each in (row.skill, row.luck)),
    ]


def _ranges(rows: list[int]) -> str:
    """Name rows briefly, as `1-3,5`, so that the columns after them stay in view."""
    if len(rows) <= 2:
        return wording.rows_text(rows) if rows else ""
    firsts = [row + 1 for row in rows if row - 1 not in rows]
    lasts = [row + 1 for row in rows if row + 1 not in rows]
    return ",".join(f"{a}-{b}" if a < b else str(a) for a, b in zip(firsts, lasts, strict=True))


def _saved(guesses: float) -> str:
    return f"{guesses:+.2f}" if abs(guesses) >= 0.005 else "0.00"


def review_summary(match: Match, review: Review) -> list[str]:
    """Compare the result with par, and split the difference into skill and luck."""
    if is_large(match.rules):
        return [_("This board is too large to grade guesses.")]
    if math.isnan(review.result):
        return [_("Par is unknown: some rows have too many possibilities for an estimate.")]
    if match.position.solved:
        message = _("Par is {par} guesses, and this game took {result}.")
    else:
        message = _("Par is {par} guesses, and this game was on course for {result}.")
    split = _("Guesses saved against par: {total} = skill {skill}, luck {luck}.").format(
        total=_saved(review.skill + review.luck),
        skill=_saved(review.skill),
        luck=_saved(review.luck),
    )
    lines = [
        message.format(par=f"{review.par:.2f}", result=f"{round(review.result, 2):g}"),
        split,
    ]
    return lines if review.exact else [*lines, _("Par, skill and luck are estimates.")]


def review_notes(match: Match, review: Review) -> list[str]:
    notes = [
        _("Before and After count the possibilities."),
        _("Skill is what the choice of guess did; luck is what the response did."),
    ]
    if match.rules.weights:
        notes.append(_("In par, skill and luck, a likelier secret counts for more."))
    if any(row.contradicts for row in review.rows):
        notes.append(_("A guess that contradicts an earlier row cannot win, but may tell much."))
    if is_large(match.rules):
        notes[1] = "~ " + _("This is an estimate.")
    if unproven := [row.advice for row in review.rows if not row.advice.exact]:
        notes.append("* " + wording.why_not_proven(unproven[0]))
    return notes


def statistics_sections(all_stats: list[GroupStats], bar: str = "#") -> list[list[str]]:
    """Return a list of lines for each group of games. The first line of each is its heading."""
    if not all_stats:
        return [[_("No game has been finished yet.")]]
    return [
        [_group_name(stats.group), *(f"  {line}" for line in _stats_lines(stats, bar))]
        for stats in all_stats
    ]


def statistics_notes(all_stats: list[GroupStats]) -> list[str]:
    notes = []
    if any(stats.mean_loss is not None for stats in all_stats):
        notes.append(_("Mean loss: the expected guesses that your choices cost in a game."))
    if any(stats.group.aided for stats in all_stats):
        notes.append(_("With help: a hint, a revealed peg, an undo or a replay."))
    return notes


def _group_name(group: Group) -> str:
    parts = [wording.outline_text(group.board)]
    if group.mode is Mode.ADVERSARY:
        parts.append(_("adversary"))
    elif group.mode is Mode.PUZZLE:
        parts.append(_("puzzles, {level}").format(level=wording.level_name(group.level)))
    return " - ".join([*parts, _("with help")] if group.aided else parts)


def _stats_lines(stats: GroupStats, bar: str) -> list[str]:
    figures = [
        _("Games {count}").format(count=stats.games),
        _("Wins {count}").format(count=stats.wins) + f" ({stats.wins / stats.games:.0%})",
        _("Streak {count} (best {best})").format(count=stats.streak, best=stats.best_streak),
    ]
    if stats.mean_loss is not None:
        figures.append(_("Mean loss {loss}").format(loss=loss_text(stats.mean_loss)))
    bars = [
        [_length_text(int(length), stats.group.mode), f"{drawn} {count}"]
        for length, count, drawn in histogram(stats.histogram, bar)
    ]
    return ["   ".join(figures), *table_lines(bars)]


def _length_text(count: int, mode: Mode) -> str:
    if mode is Mode.PUZZLE:
        return ngettext("{count} answer", "{count} answers", count).format(count=f"{count:2}")
    return ngettext("{count} guess", "{count} guesses", count).format(count=f"{count:2}")


def histogram(counts: Mapping[int, int], bar: str = "#") -> list[list[str]]:
    """Return a table row for each game length: the length, its count of games, and a bar."""
    scale = _BAR_WIDTH / max([10, *counts.values()])
    return [
        [str(length), grouped(count), bar * round(scale * count)]
        for length, count in sorted(counts.items())
    ]
