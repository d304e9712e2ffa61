"""Gymnasium environments in which an agent breaks a random secret. They need the extra `gym`.

Make one with `gymnasium.make(id, ...)`, or make many games at once with `gymnasium.make_vec`.
The two ids differ only in their actions:

- `"mastermind.envs:Mastermind-v0"`: a `MultiDiscrete`, with a color number for each slot.
- `"mastermind.envs:MastermindDiscrete-v0"`: a `Discrete`, as DQN needs. Action `i` plays row `i` of
  `env.unwrapped.guesses`, an array of the guesses that the rules allow, as color numbers.

Both take these keywords:

- `rules`: any `Rules`. The default is `Rules()`.
- `slots`, `colors`, `repeats`, `scoring`, `secrets`, `guesses`, `hard`: the arguments of `Rules`,
  in place of `rules`, so that a JSON config can hold them.
- `words`: a list of secret words, in place of `rules`. It goes to `Rules.from_words`, together with
  `guesses`, `scoring` and `hard`. A mapping gives weights, by which the secrets are drawn.
- `rows`: the guesses allowed: 10 by default, and more on a board too large to count.
- `max_episode_steps`: truncate a game after so many guesses.
- `remaining`: if true, `info["remaining"]` holds the number of possibilities. On a board of more
  than 10⁹ codes it is a float, and `info["counted"]` is false while it is an estimate.
- `mask`: if true, `info["mask"]` holds a bool for each secret, in the order of `rules.to_array()`.
- `render_mode`: with `"ansi"`, `render()` returns a line for each guess. With `"rgb_array"`, it
  returns a picture of the observation.

The observation is the board: an `int16` row for each guess, holding its color numbers and then the
response, with -1 where nothing has been played. The reward is 0 for the winning guess and -1 for
any other. A guess that the rules forbid uses up its row, and its response stays -1. An action
outside the action space is a ValueError. A game is `terminated` when it is won or its rows are used
up, and `truncated` only by `max_episode_steps`.

The vector form behaves as Gymnasium's `SyncVectorEnv` does. Game `i` is seeded with `seed + i`, or
from a list of seeds. `reset` takes a `reset_mask` in its options, and `autoreset_mode` may be any
of Gymnasium's three. By default, the step after a game has ended restarts that game and ignores its
action. `remaining`, `mask` and `action_masks()` slow each step down, and `mask` takes a byte for
each secret in each game.

`env.unwrapped.action_masks()` is the mask that sb3-contrib's MaskablePPO asks for. For a `Discrete`
action, it says whether each guess could be the secret. For a `MultiDiscrete`, it says slot by slot
whether each color could stand there. The vector form returns a row for each game. In hard
mode, every `Discrete` action in the mask is allowed. Colors that each pass the mask of their slot
may still leave out a color that the guess must hold.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

try:
    import gymnasium as gym
except ModuleNotFoundError as error:
    error.add_note("mastermind.envs needs it: install mastermind-engine[gym]")
    raise
from gymnasium.spaces import Box, Discrete, MultiDiscrete
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space

from ..rules.rules import Rules, as_rules, default_rows
from ..support.arguments import at_least
from .games import EMPTY, Array, Games

_SECRETS_AT_ONCE = 64  # drawn in one call; they are the same as if drawn one by one
_RENDERERS = {"ansi": Games.text, "rgb_array": Games.picture}

Info = dict[str, Any]


class _EnvBase:
    """What the single environment and the vector form share: keywords, spaces and the games."""

    def __init__(
        self,
        count: int,
        rules: Rules | None = None,
        rows: int | None = None,
        *,
        remaining: bool = False,
        mask: bool = False,
        render_mode: str | None = None,
        discrete: bool = False,
        **rule_keywords: Any,
    ) -> None:
        if render_mode not in (None, *_RENDERERS):
            raise ValueError(f"render_mode is None, 'ansi' or 'rgb_array', not {render_mode!r:.60}")
        self.render_mode = render_mode
        self._remaining, self._mask, self._discrete = remaining, mask, discrete
        rules = _rules(rules, rule_keywords)
        rows = default_rows(rules) if rows is None else at_least(1, rows, "rows")
        self._games = games = Games(count, rules, rows)
        if mask:
            games.codec.core_board("mask")
        self._choices = len(games.guesses if discrete else rules.colors)
        self.action_space: gym.Space[Any] = (
            Discrete(self._choices) if discrete else MultiDiscrete([self._choices] * rules.slots)
        )
        highest = np.tile([len(rules.colors) - 1] * rules.slots + [*games.shown.max(0)], (rows, 1))
        self.observation_space: gym.Space[Array] = Box(EMPTY, highest, dtype=np.int16)

    @property
    def guesses(self) -> Array:
        """The guess that each `Discrete` action plays, as a row of color numbers."""
        if not self._discrete:
            raise AttributeError("only MastermindDiscrete-v0 has an array of guesses")
        return self._games.guesses

    def action_masks(self) -> Array:
        """Return a row for each game, which says which actions could still be the secret."""
        return self._games.possible_guesses() if self._discrete else self._games.possible_colors()

    def _play(self, action: ArrayLike) -> Array:
        numbers, shape = np.asarray(action), self.action_space.shape
        if numbers.shape != shape or numbers.dtype.kind not in "iu":
            found = f"{numbers.dtype.name} of shape {numbers.shape}"
            raise ValueError(f"an action is whole numbers of shape {shape}, not {found}")
        if numbers.min() < 0 or numbers.max() >= self._choices:
            raise ValueError(f"the numbers of an action are from 0 to {self._choices - 1}")
        return self._games.play(self.guesses[numbers] if self._discrete else numbers)

    def _info_arrays(self) -> Info:
        info, games = {}, self._games
        if self._remaining:
            sizes = [left.size for left in games.positions()]
            info["remaining"] = np.array(sizes, float if games.codec.is_large else int)
            if games.codec.is_large:
                info["counted"] = np.array([left.counted for left in games.positions()])
        if self._mask:
            info["mask"] = games.possible_secrets()
        return info


class _Env(_EnvBase, gym.Env[Array, Array]):
    """One game at a time, against a random secret."""

    metadata = {"render_modes": list(_RENDERERS), "render_fps": 1}  # noqa: RUF012

    def __init__(self, **keywords: Any) -> None:
        super().__init__(1, **keywords)

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Array, Info]:
        super().reset(seed=seed)
        self._games.deal(np.arange(1), self._games.draw(self.np_random, 1))
        return self._games.boards[0].copy(), self._info()

    def step(self, action: Array) -> tuple[Array, float, bool, bool, Info]:
        games = self._games
        if games.over[0]:
            raise gym.error.ResetNeeded("no game is going on; call reset")
        reward = float(self._play(action)[0])
        return games.boards[0].copy(), reward, bool(games.over[0]), False, self._info()

    def render(self) -> Any:
        return self.render_mode and _RENDERERS[self.render_mode](self._games, 0)

    def action_masks(self) -> Array:
        """Return which actions could still be the secret, as MaskablePPO expects them."""
        return super().action_masks().ravel()

    def _info(self) -> Info:
        info = self._info_arrays()
        return {key: each[0] if each.ndim > 1 else each[0].item() for key, each in info.items()}


class _VectorEnv(_EnvBase, VectorEnv[Array, Array, Array]):
    """Plays the same games as a `SyncVectorEnv` would, with one call to the core for each step."""

    def __init__(
        self,
        num_envs: int,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        max_episode_steps: int | None = None,
        **keywords: Any,
    ) -> None:
        self.num_envs = count = at_least(1, num_envs, "num_envs")
        super().__init__(count, **keywords)
        self._step_limit = self._games.rows + 1  # never reached
        if max_episode_steps not in (None, -1):  # `gymnasium.make` takes -1 for no limit too
            self._step_limit = at_least(1, max_episode_steps, "max_episode_steps")
        self.single_action_space = self.action_space
        self.single_observation_space = self.observation_space
        self.action_space = batch_space(self.action_space, count)
        self.observation_space = batch_space(self.observation_space, count)
        self._mode = AutoresetMode(autoreset_mode)
        self.metadata = {**_Env.metadata, "autoreset_mode": self._mode}
        self._generators: dict[int, np.random.Generator] = {}  # of the games that were ever reset
        self._drawn = np.zeros((count, _SECRETS_AT_ONCE, self._games.rules.slots), np.uint8)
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
        rewards = self._play(actions)
        terminated, truncated = games.over & ~waiting, (games.turns >= self._step_limit) & ~waiting
        games.over |= truncated
        ended, final = terminated | truncated, {}
        if self._mode == AutoresetMode.NEXT_STEP:
            self._deal(waiting)
        elif self._mode == AutoresetMode.SAME_STEP and ended.any():
            final = self._final(ended)
            self._deal(ended)
        info = self._info(np.ones_like(ended)) | final
        return games.boards.copy(), rewards, terminated, truncated, info

    def render(self) -> Any:
        mode, games = self.render_mode, range(self.num_envs)
        return mode and tuple(_RENDERERS[mode](self._games, game) for game in games)

    def _deal(self, chosen: Array) -> None:
        games = np.flatnonzero(chosen)
        for game in games[self._used[games] == _SECRETS_AT_ONCE].tolist():
            self._drawn[game] = self._games.draw(self._generators[game], _SECRETS_AT_ONCE)
            self._used[game] = 0
        self._games.deal(games, self._drawn[games, self._used[games]])
        self._used[games] += 1

    def _info(self, chosen: Array) -> Info:
        """Return the info of the `chosen` games. Gymnasium marks them in `_key` beside each key."""
        info = self._info_arrays()
        for key in list(info):
            info[key][~chosen], info[f"_{key}"] = 0, chosen.copy()
        return info

    def _final(self, ended: Array) -> Info:
        boards = np.full(self.num_envs, None)
        for game, board in zip(np.flatnonzero(ended), self._games.boards[ended], strict=True):
            boards[game] = board
        final = {"final_obs": boards, "final_info": self._info(ended)}
        return final | {f"_{key}": ended.copy() for key in final}


def _rules(rules: Rules | None, keywords: dict[str, Any]) -> Rules:
    """Return `rules`, or else the rules that the keywords describe."""
    if rules is not None:
        if keywords:
            raise TypeError(f"rules cannot be given together with {', '.join(map(repr, keywords))}")
        return as_rules(rules)
    if "words" in keywords:
        if others := keywords.keys() - {"words", "guesses", "scoring", "hard"}:
            raise TypeError(f"words goes only with guesses, scoring and hard, not {min(others)!r}")
        return Rules.from_words(keywords.pop("words"), **keywords)
    return Rules(**keywords)


_SINGLE, _VECTOR = f"{__name__}:_Env", f"{__name__}:_VectorEnv"
gym.register("Mastermind-v0", _SINGLE, vector_entry_point=_VECTOR)
gym.register(
    "MastermindDiscrete-v0", _SINGLE, vector_entry_point=_VECTOR, kwargs={"discrete": True}
)
