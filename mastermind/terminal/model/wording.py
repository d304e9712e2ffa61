"""What both front ends tell the player, as plain text in the active language."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from ...rules.code import Clue, Code, Response
from ...rules.codec import MAX_CODES, peg_gap
from ...rules.guesses import allowed_guesses
from ...rules.large import Estimate
from ...rules.rules import PRESETS, Rules, codec_of
from ...rules.scoring import SCORINGS
from ...solver.contradiction import Unlisted
from ...solver.likeliest import likeliest
from ...solver.possibilities import Suspects
from ...support.escaping import printable
from ...support.i18n import _, grouped, ngettext
from .advice import Advice
from .match import Match, Mode, State
from .outline import Outline, is_large, outline_of, scoring_of
from .settings import Settings

MARK_SIGNS = ((" ", " "), ("(", ")"), ("[", "]"))  # Around a peg marked 0, 1 or 2.
_MOST_RESPONSES_SHOWN = 4  # With a mark for each slot, hundreds of responses may fit.
_FEW = 12  # So few possibilities are listed with a suggestion.
_MOST_CODES_IN_PANEL = 5


def modes() -> dict[Mode, tuple[str, str]]:
    """Return the name of each mode, and a line that explains it."""
    return {
        Mode.BREAK: (
            _("Break the computer's code"),
            _("The usual game. Each response shows how close your guess is."),
        ),
        Mode.DAILY: (_("Break today's code"), _("Everyone gets the same code today.")),
        Mode.ADVERSARY: (
            _("Beat the adversary"),
            _("I hold no secret: I give the response that leaves the most."),
        ),
        Mode.PUZZLE: (_("Solve a puzzle"), _("Exactly one code fits all the clues. Which?")),
        Mode.FRIEND: (_("Play with a friend"), _("One types a secret, and the other breaks it.")),
        Mode.ASSIST: (
            _("Get help with another game"),
            _("I suggest guesses for a real board, or for a code in your head."),
        ),
        Mode.WATCH: (_("Watch the computer"), _("Type a secret, and see how I break it.")),
    }


def level_name(level: str | None) -> str:
    names = {"easy": _("easy"), "medium": _("medium"), "hard": _("hard")}
    return names[level] if level else _("any level")


def match_name(match: Match) -> str:
    level = match.request and match.request.level
    detail = level_name(level) if level else match.day
    return modes()[match.mode][0] + (f": {detail}" if detail else "")


def strategy_name(match: Match) -> str:
    """Name the source of the computer's guesses."""
    return _("the stored tree") if match.tree else match.settings.algorithm


def preset_name(rules: Rules) -> str | None:
    return next((name for name, preset in PRESETS.items() if preset == rules), None)


def has_default_colors(rules: Rules) -> bool:
    """Whether the colors are a, b, c and so on, as when only their number is given."""
    return rules.colors == Rules(1, len(rules.colors)).colors


def color_names(settings: Settings, pegs: Iterable[Any] | None = None) -> list[str]:
    """Return the text to show for each of `pegs`, or else for each color of the board."""
    colors, is_numbered = settings.rules.colors, settings.numbers_colors
    pegs = colors if pegs is None else pegs
    return [printable(str(colors.index(peg) + 1 if is_numbered else peg)) for peg in pegs]


def code_text(code: Code, settings: Settings) -> str:
    return peg_gap(color_names(settings)).join(color_names(settings, code))


def marked_text(clue: Clue, settings: Settings) -> str:
    """Write a guess with each slot's mark around its peg."""
    names = color_names(settings, clue[0])
    return "".join(name.join(MARK_SIGNS[mark]) for name, mark in zip(names, clue[1], strict=True))


def rows_text(rows: Iterable[int]) -> str:
    """Name rows for the player, who counts from 1. `rows` are counted from 0."""
    listed = [str(row + 1) for row in rows]
    return (_("row {row}") if len(listed) == 1 else _("rows {row}")).format(row=", ".join(listed))


def sentence(error: object) -> str:
    """Turn an error message into a sentence."""
    text = printable(str(error))
    return text[:1].upper() + text[1:] + ("" if text.endswith((".", "?", "؟")) else ".")


def response_text(response: Response, rules: Rules) -> str:
    return scoring_of(rules).in_words(response)


def is_rough(count: int) -> bool:
    """Whether `count_text` gives only a rough figure: an estimate, or a long count rounded."""
    return isinstance(count, Estimate) or count > MAX_CODES


def count_text(count: int, sign: str = "~") -> str:
    """Write a number of possibilities, with `sign` before it if it `is_rough`."""
    if not is_rough(count):
        return grouped(count)
    digits, power = f"{count:.1e}".split("e")
    return sign + (grouped(count) if count < 10**6 else f"{digits}e{int(power)}")


def remaining_text(count: int) -> str:
    if is_rough(count):
        message = ngettext(
            "about {count} possibility remains", "about {count} possibilities remain", count
        )
        return message.format(count=count_text(count, ""))
    message = ngettext("{count} possibility remains", "{count} possibilities remain", count)
    return message.format(count=grouped(count))


def chance_text(chance: float) -> str:
    """Write a chance as a percentage. Rounding never makes it look impossible or certain."""
    return "<0.1%" if chance < 0.001 else ">99.9%" if 0.999 < chance < 1 else f"{chance:.1%}"


def rows_left_text(count: int) -> str:
    return ngettext("{count} row left", "{count} rows left", count).format(count=count)


def board_text(rules: Rules) -> str:
    return outline_text(outline_of(rules))


def outline_text(board: Outline) -> str:
    """Describe a board, and those of its rules that are not the usual ones."""
    slots, colors, secrets = board.slots, board.colors, board.secrets
    if board.words:
        parts = [
            ngettext("{count} letter", "{count} letters", slots).format(count=slots),
            ngettext("{count} word", "{count} words", secrets).format(count=grouped(secrets)),
        ]
    else:
        parts = [
            ngettext("{count} slot", "{count} slots", slots).format(count=slots),
            ngettext("{count} color", "{count} colors", colors).format(count=colors),
        ]
        if not board.repeats:
            parts.append(_("no repeats"))
        if secrets:
            message = ngettext("{count} listed secret", "{count} listed secrets", secrets)
            parts.append(message.format(count=grouped(secrets)))
    if not board.has_usual_scoring:
        parts.append(SCORINGS[board.scoring].title())
    if not board.has_usual_guesses:
        parts.append(allowed_guesses(board.guesses).title())
    parts += [_("weighted")] * board.weighted + [_("hard mode")] * board.hard
    return ", ".join(parts)


def example_guess(rules: Rules) -> Code:
    """Return an allowed guess, to show how one is typed."""
    return codec_of(rules).decode(codec_of(rules).usual_opening)


def rules_help(settings: Settings) -> list[str]:
    """Return the lines of the help page that explain the rules."""
    rules, board = settings.rules, outline_of(settings.rules)
    guess, secret = example_guess(rules), rules.code_at(rules.size // 25)
    example = _("If the secret is {secret}, the guess {guess} gets {response}.").format(
        secret=code_text(secret, settings),
        guess=code_text(guess, settings),
        response=response_text(rules.compare(guess, secret), rules),
    )
    if board.words:
        aim = [_("Find the secret word before the rows run out.")]
    else:
        aim = [_("Find the secret code before the rows run out.")]
        aim.append(_("A color may repeat.") if rules.repeats else _("No color repeats."))
    limits = [_("The secret is one from a list.")] if board.secrets and not board.words else []
    limits += [_("Some secrets are likelier than others.")] * board.weighted
    limits += allowed_guesses(board.guesses).explanation()
    if board.hard:
        limits.append(_("Hard mode: a guess must keep the right pegs and use the misplaced ones."))
    paragraphs = [" ".join(sentences) for sentences in (aim, limits) if sentences]
    return paragraphs + scoring_of(rules).explanation() + [example]


def reasons(advice: Advice, match_has_tree: bool = False) -> list[str]:
    """Say why the advised guess is good, and add any caveats."""
    if sum(advice.parts.values()) == 1 and advice.can_win and not is_rough(advice.worst):
        return [_("It is the only possibility.")]
    message = ngettext(
        "It leaves at most {count} possibility.",
        "It leaves at most {count} possibilities.",
        advice.worst,
    )
    if is_rough(advice.worst):
        message = ngettext(
            "At worst it leaves about {count} possibility.",
            "At worst it leaves about {count} possibilities.",
            advice.worst,
        )
    lines = [message.format(count=count_text(advice.worst, ""))]
    if advice.last_rows == 1:  # What the guess would leave no longer matters.
        lines = [_("One row is left, and no possibility is likelier.")]
    elif advice.last_rows and advice.exact:
        lines.insert(0, _("Two rows are left, and no guess is likelier to win within them."))
    if not advice.can_win:
        lines.append(_("It cannot win, but it narrows the search."))
    elif advice.chance is not None:
        message = _("Its chance to win now is {chance}.")
        lines.append(message.format(chance=chance_text(advice.chance)))
    if advice.is_large and not advice.exact:
        lines.append(why_not_proven(advice))
    return lines + caveats(advice, match_has_tree)


def caveats(advice: Advice, match_has_tree: bool) -> list[str]:
    """Warn if the guess is not from the tree that was asked for, or is not proven best."""
    lines = []
    if match_has_tree and advice.source is not None:
        message = _("The play has left the tree, so {algorithm} chose this guess.")
        lines.append(message.format(algorithm=advice.source))
    if not (advice.exact or advice.is_large):
        lines.append(why_not_proven(advice))
    return lines


def why_not_proven(advice: Advice) -> str:
    if advice.is_large:
        return _("On a board this large, no guess is proven best.")
    if advice.is_sampled:
        return _("The algorithm works on a sample, so this guess is not proven best.")
    return _("Time ran out, so this guess is not proven best.")


def advice_lines(match: Match) -> list[str]:
    """Present a hint, a suggestion or the computer's own guess."""
    assert match.advice is not None
    guess, has_tree = code_text(match.advice.guess, match.settings), match.tree is not None
    if match.mode is Mode.WATCH:
        return [_("My guess: {guess}").format(guess=guess), *caveats(match.advice, has_tree)]
    opening = _("Hint: {guess}") if match.mode.hides_secret else _("Suggestion: {guess}")
    lines = [opening.format(guess=guess), *reasons(match.advice, has_tree)]
    if match.mode is Mode.ASSIST and 1 < match.remaining <= _FEW and match.position.counted:
        codes = (code_text(code, match.settings) for code, _p in likeliest(match.position, _FEW))
        lines.append(_("Still possible: {codes}").format(codes=", ".join(codes)))
    return lines


def revealed_lines(match: Match) -> list[str]:
    """Tell the color of each peg that has been revealed."""
    message, names = (
        _("Slot {slot} holds {color}."),
        color_names(match.settings, match.revealed_pegs),
    )
    return [message.format(slot=slot, color=name) for slot, name in enumerate(names, 1)]


def held_text(match: Match) -> str:
    if not match.held:
        return _("No slot is held.")
    slots = ", ".join(str(slot + 1) for slot in sorted(match.held))
    return _("Held slots: {slots}. Type only the other pegs.").format(slots=slots)


def also_fitting_lines(count: int) -> list[str]:
    """Say how many allowed guesses outside the list of secrets fit the clues, if any do."""
    message = ngettext(
        "{count} allowed guess outside the list fits too.",
        "{count} allowed guesses outside the list fit too.",
        count,
    )
    return [message.format(count=grouped(count))] if count else []


def _missing_secret_lines(unlisted: Unlisted, settings: Settings, brief: bool) -> list[str]:
    shown = unlisted.codes[: _MOST_CODES_IN_PANEL if brief else None]
    codes = [code_text(code, settings) for code in shown]
    codes += ["..."] if unlisted.total > len(codes) else []
    message = ngettext(
        "{count} allowed guess fits: {codes}",
        "{count} allowed guesses fit: {codes}",
        unlisted.total,
    )
    gap = ", " if " " in codes[0] else " "
    return [
        _("No listed secret fits. The secret may be missing from the list."),
        message.format(count=grouped(unlisted.total), codes=gap.join(codes)),
        _("Otherwise a response is wrong."),
    ]


def contradiction_lines(
    suspects: Suspects | None, unlisted: Unlisted, settings: Settings, brief: bool = False
) -> list[str]:
    """Name any `unlisted` codes that fit, then the rows that could be wrong and what fits there.

    `brief` writes responses as numbers and names fewer codes, to fit the board's side panel.
    """
    lines = [_("No code fits all the responses.")]
    if unlisted.total:
        lines = _missing_secret_lines(unlisted, settings, brief)
    if not suspects and is_large(settings.rules):
        return lines  # The search for suspects may have missed one.
    if not suspects:
        return [*lines, _("No single row explains it: at least two are wrong.")]
    scoring = scoring_of(settings.rules)
    in_pairs = scoring.gives_whites
    for row, fits in sorted(suspects.items()):
        shown = list(map(scoring.write if brief else scoring.in_words, fits))
        shown = [f"({text})" for text in shown] if in_pairs and not brief else shown
        if len(shown) > _MOST_RESPONSES_SHOWN:
            shown[_MOST_RESPONSES_SHOWN - 1 :] = [_("another")]
        message = _("Row {row} would fit as {responses}.")
        lines.append(message.format(row=row + 1, responses=_(" or ").join(shown)))
    return [*lines, _("Each pair is blacks, whites.")] if brief and in_pairs else lines


def mistake_lines(match: Match, secret: Code) -> list[str]:
    """Show exactly which responses `secret` would not have given."""
    message = _("Row {row}: {guess} scores {right}, not {given}.")
    lines = [
        message.format(
            row=row + 1,
            guess=code_text(match.clues[row][0], match.settings),
            right=response_text(right, match.rules),
            given=response_text(match.clues[row][1], match.rules),
        )
        for row, right in match.mistakes(secret).items()
    ]
    return lines or [_("Every response is right for that secret.")]


def wrong_answer_lines(match: Match) -> list[str]:
    """Say which clues the last answer to a puzzle contradicts, with details for the first."""
    answer = match.wrong_answers[-1]
    broken = match.mistakes(answer)
    first = min(broken)
    verdict = (
        _("{answer} breaks clues {rows}.")
        if broken.keys() - {first}
        else _("{answer} breaks clue {rows}.")
    )
    listed = ", ".join(str(row + 1) for row in broken)
    detail = _("In clue {row}, {guess} would score {right}, not {given}.").format(
        row=first + 1,
        guess=code_text(match.clues[first][0], match.settings),
        right=response_text(broken[first], match.rules),
        given=response_text(match.clues[first][1], match.rules),
    )
    return [verdict.format(answer=code_text(answer, match.settings), rows=listed), detail]


def resume_lines(match: Match) -> list[str]:
    """Describe an unfinished game."""
    count = len(match.clues)
    played = ngettext("{count} row played", "{count} rows played", count).format(count=count)
    progress = [] if match.mode is Mode.PUZZLE else [played]
    return [match_name(match), ", ".join([board_text(match.settings.rules), *progress])]


def outcome_lines(match: Match) -> list[str]:
    """Say how a finished game ended."""
    count, computer = len(match.clues), match.mode is Mode.WATCH
    if match.state is State.BROKEN and match.mode is Mode.PUZZLE:
        count = len(match.wrong_answers) + 1
        line = ngettext(
            "You solved it with {count} answer!", "You solved it with {count} answers!", count
        )
    elif match.state is State.BROKEN and computer:
        line = ngettext(
            "I broke your code in {count} guess.", "I broke your code in {count} guesses.", count
        )
    elif match.state is State.BROKEN:
        line = ngettext(
            "You broke the code in {count} guess!", "You broke the code in {count} guesses!", count
        )
    elif match.state is State.RESIGNED:
        line = _("You resigned.")
    else:
        line = _("I ran out of rows. You win!") if computer else _("You ran out of rows.")
    lines = [line.format(count=count)]
    if match.known_secret is not None:
        secret = code_text(match.known_secret, match.settings)
        is_open = match.mode is Mode.ADVERSARY and match.state is not State.BROKEN
        message = _("{secret} fits every response.") if is_open else _("The secret was {secret}.")
        lines.append(message.format(secret=secret))
    return lines
