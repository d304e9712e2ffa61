"""A Gymnasium environment in which an agent breaks a random secret. It needs the extra `gym`.

Make it with `gymnasium.make("mastermind.envs:Mastermind-v0", ...)`, or make many games at once
with `gymnasium.make_vec`. Both take these keywords:

- `rules`: any `Rules`. The default is `Rules()`.
- `rows`: the guesses allowed, 10 by default.
- `remaining`: if true, `info["remaining"]` holds the number of possibilities.
- `mask`: if true, `info["mask"]` holds a bool for each secret, in the order of `rules.to_array()`.
- `render_mode`: with `"ansi"`, `render()` returns a line for each guess.

An action is a color number for each slot. The observation is the board: an `int16` row for each
guess, holding the action and then the response, with -1 where nothing has been played. The reward
is 0 for the winning guess and -1 for any other. A guess that the rules forbid uses up its row, and
its response stays -1. An action outside the action space is a ValueError.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

try:
    import gymnasium as gym
except ModuleNotFoundError as error:
    error.add_note("mastermind.envs needs it: install mastermind-engine[gym]")
    raise
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space

from . import _core
from .rules.notation import format_code
from .rules.rules import Rules, as_rules
from .support.arguments import at_least

_EMPTY = -1
_SECRETS_AT_ONCE = 64  # drawn in one call; they are the same as if drawn one by one

Array = NDArray[Any]
Info = dict[str, Any]


class _Games:
    """Several games side by side, in arrays that `_core.play_turn` reads and writes.

    The single environment is this with one game, so it cannot disagree with the vector form.
    """

    def __init__(
        self, count: int, rules: Rules | None, rows: int, remaining: bool, mask: bool
    ) -> None:
        self.rules = rules = Rules() if rules is None else as_rules(rules)
        self.rows, self._remaining, self._mask = at_least(1, rows, "rows"), remaining, mask
        self._codec = codec = rules._codec
        self._win = codec.occurring()[-1]
        self.shown = np.array([*map(codec.response_at, range(self._win + 1))], np.int16)
        highest = [len(rules.colors) - 1] * rules.slots + [*self.shown.max(0)]
        self.action_space = gym.spaces.MultiDiscrete([len(rules.colors)] * rules.slots)
        self.observation_space: gym.Space[Array] = gym.spaces.Box(
            _EMPTY, np.tile(highest, (self.rows, 1)), dtype=np.int16
        )
        self.secrets, self.turns = np.zeros((2, count), np.uint32)
        self.responses = np.full((count, self.rows), _EMPTY, np.int16)
        self.boards = np.full((count, self.rows, len(highest)), _EMPTY, np.int16)
        self.over = np.ones(count, bool)
        self.positions = [codec.all_secrets()] * count if remaining or mask else None

    def deal(self, games: Array, secrets: ArrayLike) -> None:
        """Start the games with these numbers anew, against the secrets at these places."""
        self.secrets[games], self.turns[games], self.over[games] = secrets, 0, False
        self.boards[games] = self.responses[games] = _EMPTY
        if self.positions is not None:
            whole = self._codec.all_secrets()
            for game in games.tolist():
                self.positions[game] = whole

    def play(self, actions: ArrayLike, shape: tuple[int, ...]) -> Array:
        """Play a guess in each game that is not over, and return the rewards."""
        actions, colors = np.asarray(actions), len(self.rules.colors)
        if actions.shape != shape or actions.dtype.kind not in "iu":
            found = f"{actions.dtype.name} of shape {actions.shape}"
            raise ValueError(f"an action is whole numbers of shape {shape}, not {found}")
        if actions.min() < 0 or actions.max() >= colors:
            raise ValueError(f"the colors of an action are numbered from 0 to {colors - 1}")
        playing, board = ~self.over, self._codec.board
        _core.play_turn(board, self, actions.astype(np.uint8).tobytes(), playing.tobytes())
        won = self.responses[np.arange(len(playing)), np.maximum(self.turns, 1) - 1] == self._win
        self.over = ~playing | won | (self.turns == self.rows)
        return np.where(playing & ~won, -1.0, 0.0)

    def info(self) -> Info:
        info: Info = {}
        if self._remaining and self.positions:
            info["remaining"] = np.array([position.size for position in self.positions])
        if self._mask and self.positions:
            info["mask"] = np.zeros((len(self.positions), self.rules.size), bool)
            for position, row in zip(self.positions, info["mask"], strict=True):
                _core.mark_possibilities(position, row, None)
        return info

    def text(self, game: int) -> str:
        lines = []
        for guess, index in self._rows(game):
            said = "forbidden" if index == _EMPTY else self._codec.response_text(index)
            lines.append(f"{format_code(guess, self.rules)} {said}\n")
        return "".join(lines)

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "positions": None, "_codec": None}

    def __setstate__(self, fields: dict[str, Any]) -> None:
        vars(self).update(fields, _codec=fields["rules"]._codec)
        if self._remaining or self._mask:
            self.positions = list(map(self._position, range(len(self.over))))

    def _position(self, game: int) -> _core.NativePosition:
        codec = self._codec
        clues = [(codec.encode(guess), at) for guess, at in self._rows(game) if at != _EMPTY]
        return codec.all_secrets().narrow(clues, None)

    def _rows(self, game: int) -> list[tuple[list[Any], int]]:
        """Return each guess so far, with the index of its response."""
        played = self.boards[game, : self.turns[game], : self.rules.slots]
        guesses = [[self.rules.colors[peg] for peg in guess] for guess in played]
        return list(zip(guesses, self.responses[game].tolist(), strict=False))


class _Env(gym.Env[Array, Array]):
    """One game at a time, against a random secret."""

    metadata = {"render_modes": ["ansi"], "render_fps": 1}  # noqa: RUF012

    def __init__(
        self,
        rules: Rules | None = None,
        rows: int = 10,
        *,
        remaining: bool = False,
        mask: bool = False,
        render_mode: str | None = None,
    ) -> None:
        self._games = games = _Games(1, rules, rows, remaining, mask)
        self.action_space, self.observation_space = games.action_space, games.observation_space
        self.render_mode = _render_mode(render_mode)

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Array, Info]:
        super().reset(seed=seed)
        self._games.deal(np.arange(1), self.np_random.integers(self._games.rules.size))
        return self._games.boards[0].copy(), self._info()

    def step(self, action: Array) -> tuple[Array, float, bool, bool, Info]:
        games = self._games
        if games.over[0]:
            raise gym.error.ResetNeeded("no game is going on; call reset")
        reward = float(games.play(action, (games.rules.slots,))[0])
        return games.boards[0].copy(), reward, bool(games.over[0]), False, self._info()

    def render(self) -> Any:
        return self.render_mode and self._games.text(0)

    def _info(self) -> Info:
        info = self._games.info()
        return {key: each[0] if each.ndim > 1 else int(each[0]) for key, each in info.items()}


class _VectorEnv(VectorEnv[Array, Array, Array]):
    """Plays the same games as a `SyncVectorEnv` would, with one call to the core for each step."""

    def __init__(
        self,
        num_envs: int,
        rules: Rules | None = None,
        rows: int = 10,
        *,
        remaining: bool = False,
        mask: bool = False,
        render_mode: str | None = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
    ) -> None:
        self.num_envs = count = at_least(1, num_envs, "num_envs")
        self._games = games = _Games(count, rules, rows, remaining, mask)
        self.single_action_space = games.action_space
        self.single_observation_space = games.observation_space
        self.action_space = batch_space(games.action_space, count)
        self.observation_space = batch_space(games.observation_space, count)
        self.render_mode, self._mode = _render_mode(render_mode), AutoresetMode(autoreset_mode)
        self.metadata = {**_Env.metadata, "autoreset_mode": self._mode}
        self._generators: dict[int, np.random.Generator] = {}  # of the games that were ever reset
        self._drawn = np.zeros((count, _SECRETS_AT_ONCE), np.uint32)
        self._used = np.full(count, _SECRETS_AT_ONCE)

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: Info | None = None
    ) -> tuple[Array, Info]:
        count = self.num_envs
        chosen = np.array((options or {}).get("reset_mask", [True] * count))
        if chosen.shape != (count,) or chosen.dtype != bool:
            raise ValueError(f"reset_mask must be {count} booleans")
        if isinstance(seed, int | np.integer):
            super().reset(seed=int(seed))
            seed = range(int(seed), int(seed) + count)
        elif seed is not None and len(seed) != count:
            raise ValueError(f"a list of seeds must have one for each of the {count} games")
        for game in np.flatnonzero(chosen).tolist():
            own = None if seed is None else seed[game]
            if own is not None or game not in self._generators:
                self._generators[game] = gym.utils.seeding.np_random(own)[0]
                self._used[game] = _SECRETS_AT_ONCE
        self._deal(chosen)
        return self._games.boards.copy(), self._info(chosen)

    def step(self, actions: Array) -> tuple[Array, Array, Array, Array, Info]:
        games, waiting = self._games, self._games.over
        if len(self._generators) < self.num_envs or (
            self._mode != AutoresetMode.NEXT_STEP and waiting.any()
        ):
            raise gym.error.ResetNeeded(f"game {waiting.argmax()} is not going on; call reset")
        rewards = games.play(actions, (self.num_envs, games.rules.slots))
        ended, final = games.over & ~waiting, {}
        if self._mode == AutoresetMode.NEXT_STEP:
            self._deal(waiting)
        elif self._mode == AutoresetMode.SAME_STEP and ended.any():
            final = self._final(ended)
            self._deal(ended)
        info = self._info(np.ones_like(ended)) | final
        return games.boards.copy(), rewards, ended, np.zeros_like(ended), info

    def render(self) -> Any:
        return self.render_mode and tuple(map(self._games.text, range(self.num_envs)))

    def _deal(self, chosen: Array) -> None:
        games, size = np.flatnonzero(chosen), self._games.rules.size
        for game in games[self._used[games] == _SECRETS_AT_ONCE].tolist():
            self._drawn[game] = self._generators[game].integers(size, size=_SECRETS_AT_ONCE)
            self._used[game] = 0
        self._games.deal(games, self._drawn[games, self._used[games]])
        self._used[games] += 1

    def _info(self, chosen: Array) -> Info:
        """Return the info of the `chosen` games. Gymnasium marks them in `_key` beside each key."""
        info = self._games.info()
        for key in list(info):
            info[key][~chosen], info[f"_{key}"] = 0, chosen.copy()
        return info

    def _final(self, ended: Array) -> Info:
        boards = np.full(self.num_envs, None)
        for game, board in zip(np.flatnonzero(ended), self._games.boards[ended], strict=True):
            boards[game] = board
        final = {"final_obs": boards, "final_info": self._info(ended)}
        return final | {f"_{key}": ended.copy() for key in final}


def _render_mode(mode: str | None) -> str | None:
    if mode not in (None, "ansi"):
        raise ValueError(f"render_mode is None or 'ansi', not {mode!r:.60}")
    return mode


gym.register("Mastermind-v0", f"{__name__}:_Env", vector_entry_point=f"{__name__}:_VectorEnv")
