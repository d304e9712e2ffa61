"""The coach's remarks, the review and the statistics, as plain text in the active language."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from ...rules.rules import codec_of
from ...solver.grader import Verdict
from ...solver.position import possibilities_of
from ...support.i18n import _, ngettext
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


def table_lines(table: Sequence[Sequence[str]]) -> list[str]:
    """Align the rows of `table` in columns."""
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    return ["  ".join(map(str.ljust, row, widths)).rstrip() for row in table]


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
    names = wording.color_names(match.settings, match.rules.colors)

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
    """Return the cells of a review: the headings, and then a list for each row of the game."""
    header = ["", _("Guess"), _("Response"), _("Left"), _("Could win"), _("Hint"), _("Would leave")]
    table = [[*header, _("Skill"), _("Luck")]]
    table += (_review_cells(match, *numbered) for numbered in enumerate(review.rows))
    return [cells[: len(header)] for cells in table] if is_large(match.rules) else table


def _review_cells(match: Match, number: int, row: ReviewRow) -> list[str]:
    (guess, response), known = match.clues[number], row.advice_after
    contradicted = match.contradicted(number)
    return [
        str(number + 1),
        code_text(guess, match.settings),
        format_response(response, match.rules).replace(",", " "),
        count_text(match.remaining_after(number + 1)),
        f"{_('no')}: {wording.rows_text(contradicted[:1])}" if contradicted else _("yes"),
        code_text(row.advice.guess, match.settings) + ("" if row.advice.exact else "*"),
        f"<={count_text(row.advice.worst)}" if known is None else count_text(known),
        *("" if math.isnan(each) else _saved(each).rjust(5) for each in (row.skill, row.luck)),
    ]


def _saved(guesses: float) -> str:
    return f"{guesses:+.2f}" if abs(guesses) >= 0.005 else "0.00"


def review_summary(match: Match, review: Review) -> list[str]:
    """Compare the result with par, and split the difference into skill and luck."""
    if is_large(match.rules):
        return [_("This board is too large to grade guesses.")]
    if not match.position.clues:
        return [_("No code fits all the responses.")]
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


def par_text(match: Match, verdict: Verdict) -> str:
    """Compare a game that was won with the mean of the best play."""
    saved = verdict.par - len(match.clues)
    message = _("That is {by} under par.") if saved >= 0 else _("That is {by} over par.")
    about = _("The best play takes {par} guesses on average.").format(par=f"{verdict.par:.2f}")
    return f"{message.format(by=f'{abs(saved):.2f}')} {about}"


def streak_text(stats: GroupStats) -> str:
    return _("Streak {count} (best {best})").format(count=stats.streak, best=stats.best_streak)


def review_notes(match: Match, review: Review) -> list[str]:
    notes = [
        _("Left counts the codes that still fit. The hint is from {algorithm}.").format(
            algorithm=wording.strategy_name(match)
        ),
        _("Skill is what the choice of guess did; luck is what the response did."),
    ]
    message = _("The hint is not always the best play: in row {row}, {best} was better.")
    for number, (row, (guess, _response)) in enumerate(zip(review.rows, match.clues, strict=True)):
        if guess == row.advice.guess and row.best_guess and row.skill <= -0.005:
            best = code_text(row.best_guess, match.settings)
            notes.append(message.format(row=number + 1, best=best))
    if match.rules.weights:
        notes.append(_("In par, skill and luck, a likelier secret counts for more."))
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
        streak_text(stats),
    ]
    if stats.mean_loss is not None:
        figures.append(_("Mean loss {loss}").format(loss=loss_text(stats.mean_loss)))
    heading = _("Answers") if stats.group.mode is Mode.PUZZLE else _("Guesses")
    bars = [[heading, _("Wins"), ""], *histogram(stats.histogram, bar)] if stats.wins else []
    return ["   ".join(figures), *table_lines(bars)]


def histogram(
    counts: Mapping[Any, int], bar: str = "#", scale: float | None = None
) -> list[list[str]]:
    """Return a table row for each game length: the length, its count of games, and a bar.

    `scale` is the length of the bar for one game.
    """
    scale = scale or _BAR_WIDTH / max([10, *counts.values()])
    return [[str(key), f"{n:,}", bar * round(scale * n)] for key, n in counts.items()]
