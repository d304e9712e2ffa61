"""Hypothesis strategies for small rules of every kind, and for positions under them."""

import reference
from hypothesis import strategies as st

from mastermind import Position, Rules


@st.composite
def any_rules(draw, most_codes=81, most_secrets=30):
    """A board of up to `most_codes`, with repeats allowed; a list has up to `most_secrets`."""
    boards = [(s, c) for s in range(1, 7) for c in range(1, 8) if c**s <= most_codes]
    slots, colors = draw(st.sampled_from(sorted(boards, key=lambda board: 1 in board)))
    repeats = slots > colors or draw(st.booleans())
    board = Rules(slots, colors, repeats)
    lists = st.lists(
        st.integers(0, board.size - 1).map(board.code_at), min_size=1, max_size=most_secrets
    )
    scoring, secrets = draw(st.sampled_from(list(reference.SCORES))), draw(st.none() | lists)
    if draw(st.integers(0, 2)) == 2:
        secrets = draw(weighted(board, secrets))
    return Rules(
        slots,
        colors,
        repeats,
        scoring=scoring,
        secrets=secrets,
        guesses=draw(st.sampled_from(["board", "any", "possible"]) | lists),
        hard=scoring == "slots" and draw(st.booleans()),
    )


@st.composite
def weighted(draw, board, codes=None):
    """Weights for some codes; or for the whole board, which are then often symmetric."""
    weights = st.integers(1, draw(st.sampled_from([2, 9, 60])))
    if codes is None:
        codes = list(map(board.code_at, range(board.size)))
        if draw(st.booleans()):
            by_colors = [draw(weights) for _ in range(board.slots + 1)]
            return {tuple(code): by_colors[len(set(code))] for code in codes}
    return {tuple(code): draw(weights) for code in codes}


@st.composite
def any_position(draw, rules=None, most_clues=2):
    """A position that is not won, its `reference.Model`, and its possibilities by that model."""
    model = reference.Model(draw(any_rules() if rules is None else rules))
    possibilities, clues = model.secrets, []
    secret = draw(st.sampled_from(possibilities))
    for _ in range(draw(st.integers(0, most_clues))):
        guess = draw(st.sampled_from(model.allowed(possibilities, clues)))
        if guess != secret:
            response = model.score(guess, secret)
            possibilities = model.split(guess, possibilities)[response]
            clues.append((model.colors(guess), response))
    return Position(model.rules, clues), model, possibilities
