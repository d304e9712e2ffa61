"""The Gymnasium environment's turn on a board that is too large for `_core.play_turn`."""

from __future__ import annotations

from typing import Any

from ..solver.position import Position, advanced


def play_large_turn(games: Any, game: int, pegs: bytes) -> None:
    """Play a guess in one of the `games` of `envs.py`. If it is forbidden, it gets no response."""
    codec, turn, slots = games.rules._codec, games.turns[game], len(pegs)
    games.boards[game, turn, :slots] = list(pegs)
    position = Position(games.rules)
    for earlier, response in games.clues(game) if codec.clues_limit_guesses else ():
        position = advanced(position, earlier, response)
    games.turns[game] += 1
    try:
        position._check_allowed(guess := codec.encode([games.rules.colors[peg] for peg in pegs]))
    except ValueError:
        return
    response = codec.board.respond(guess, codec.board.code_at(games.secrets[game]))
    games.responses[game, turn], games.boards[game, turn, slots:] = response, games.shown[response]
    if games.positions is not None:
        games.positions[game] = games.positions[game].after(guess, response, None)
