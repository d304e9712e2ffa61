"""`mastermind solve` with clues: print one answer, as text or as JSON, instead of playing."""

from __future__ import annotations

import json
import textwrap
from typing import Any

import click

from ...rules.code import Code
from ...solver.contradiction import NO_UNLISTED, ContradictionError, unlisted_fits
from ...solver.likeliest import likeliest
from ...solver.position import Position, possibilities_of
from ...support.i18n import _
from ...trees.tree import Tree
from ..console.prompts import say
from ..model import wording
from ..model.advice import advise, chance_of, next_guess
from ..model.saved import clues_to_json
from ..model.settings import Settings
from .clue_input import Sheet

MOST_LISTED = 20
_WIDTH = 76


def answer(
    sheet: Sheet, settings: Settings, tree: Tree | None, seed: int | None, as_json: bool
) -> bool:
    """Print what remains and the best next guess. Return False if the clues contradict."""
    sheet.show(settings)
    found: dict[str, Any] = {}
    try:
        position = sheet.position()
        # Unless the guesses are a list too, most codes that fit are outside the list of secrets.
        left = possibilities_of(position)
        is_listed = left.codec.guesses.listed
        unlisted = unlisted_fits(left.rules, left.clues) if is_listed else NO_UNLISTED
        rows_left = settings.rows - len(sheet.clues)  # A game that outlasts its rows has no limit.
        question = position, settings, tree, seed, rows_left
        if as_json:
            found = _json_answer(position, *next_guess(*question)[0])
        else:
            lines = [_("The code is found, so no guess is needed.")]
            if not position.solved:
                advice = advise(*question)
                best = _("Best guess: {guess}").format(
                    guess=wording.code_text(advice.guess, settings)
                )
                lines = [best, *wording.reasons(advice, tree is not None)]
            say(wording.remaining_text(position.remaining) + ":")
            say(*(f"  {line}" for line in _possibility_lines(position, settings)), *lines)
            say(*wording.also_fitting_lines(unlisted.total))
    except ContradictionError as error:
        found = {"suspects": [row + 1 for row in sorted(error.suspects)]}
        unlisted = error.all_unlisted
        if not as_json:
            say(*wording.contradiction_lines(error.suspects, unlisted, settings))
    except ValueError as error:
        raise click.ClickException(str(error)) from None
    if unlisted.total:
        found["unlisted"] = {"count": unlisted.total, "codes": unlisted.codes}
    if as_json:
        click.echo(json.dumps({**found, "clues": clues_to_json(sheet.clues)}))
    return "suspects" not in found


def _json_answer(position: Position, guess: Code, exact: bool) -> dict[str, Any]:
    codes, chances = zip(*likeliest(position, MOST_LISTED), strict=True)
    found: dict[str, Any] = {"remaining": position.remaining, "guess": guess, "exact": exact}
    found |= {"counted": position.counted, "possibilities": codes}
    if position.rules.weights:
        found |= {"chances": chances, "guess_chance": chance_of(position, guess)}
    return found | ({"solved": True} if position.solved else {})


def _possibility_lines(position: Position, settings: Settings) -> list[str]:
    """List the first possibilities or, with weights, the likeliest with their chances."""
    listed = likeliest(position, MOST_LISTED)
    codes = [wording.code_text(code, settings) for code, _chance in listed]
    more = ["..."] * (position.remaining > len(codes) or not position.counted)
    if position.rules.weights:
        chances = (wording.chance_text(chance) for _code, chance in listed)
        cells = [f"{code} {chance:>6}" for code, chance in zip(codes, chances, strict=True)]
        cells, across = cells + more, max(1, _WIDTH // (max(map(len, cells)) + 3))
        return ["   ".join(cells[at : at + across]) for at in range(0, len(cells), across)]
    if " " in codes[0]:
        return codes + more
    return textwrap.wrap(" ".join(codes + more), _WIDTH, break_on_hyphens=False)
