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
- `rows`: the guesses allowed, 10 by default.
- `max_episode_steps`: truncate a game after so many guesses.
- `remaining`: if true, `info["remaining"]` holds the number of possibilities. On a board of more
  than 10⁹ codes it is a float, and `info["counted"]` is false while it is an estimate.
- `mask`: if true, `info["mask"]` holds a bool for each secret, in the order of `rules.to_array()`.
- `render_mode`: with `"ansi"`, `render()` returns a line for each guess. With `"rgb_array"`, it
  returns a picture of the observation.

The observation is the board: an `int16` row for each guess, holding its color numbers and then the
response, with -1 where nothing has been played. The reward is 0 for the winning guess and -1 for
any other. A guess that the rules forbid uses up its row, and its response stays -1. An action
outside the action space is a ValueError.

`env.unwrapped.action_masks()` is the mask that sb3-contrib's MaskablePPO asks for. For a `Discrete`
action, it says whether each guess could be the secret. For a `MultiDiscrete`, it says slot by slot
whether each color could stand there. The vector form returns a row for each game. In hard
mode, every `Discrete` action in the mask is allowed. Colors that each pass the mask of their slot
may still leave out a color that the guess must hold.
"""

from __future__ import annotations

from collections.abc import Sequence
from colorsys import hsv_to_rgb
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
from .rules.rules import Rules, as_rules, codec_of
from .solver.position import before_any_clue
from .solver.possibilities import Possibilities
from .support.arguments import at_least
from .support.caching import cached_property
from .support.escaping import printable
from .text.writing import format_code

_EMPTY = -1
_SECRETS_AT_ONCE = 64  # drawn in one call; they are the same as if drawn one by one
_MOST_ACTIONS = 10**7  # of a `Discrete`, each of which has a row in a table
_RENDER_MODES = ["ansi", "rgb_array"]
_CELL_PIXELS = 24

Array = NDArray[Any]
Info = dict[str, Any]


class _ColorNumbers:
    """Actions that hold a color number for each slot."""

    def __init__(self, rules: Rules) -> None:
        self._slots, self._colors = rules.slots, len(rules.colors)
        self.space: gym.Space[Any] = gym.spaces.MultiDiscrete([self._colors] * self._slots)
        self.shape: tuple[int, ...] = (self._slots,)

    def as_guesses(self, actions: Array) -> Array:
        _check_range(actions, self._colors, "the colors of an action")
        return actions.astype(np.uint8)

    def masks(self, positions: list[Possibilities]) -> Array:
        slot_bits = np.array([[bits for bits, _counts in each.color_usage()] for each in positions])
        allowed: Array = slot_bits[:, None] >> np.arange(self._slots)[:, None] & 1
        return allowed.reshape(len(positions), -1).astype(bool)


class _GuessNumbers:
    """Actions that are row numbers in `guesses`, the sorted array of all allowed guesses."""

    def __init__(self, rules: Rules) -> None:
        codec = codec_of(rules)
        if (count := codec.guess_count(rules.size)) > _MOST_ACTIONS:
            raise ValueError(
                f"{count:,} guesses are too many for a Discrete action: the limit is "
                f"{_MOST_ACTIONS:,}. Mastermind-v0 takes a board of any size"
            )
        self.space: gym.Space[Any] = gym.spaces.Discrete(count)
        self.shape: tuple[int, ...] = ()
        self.guesses = secrets = rules.to_array()
        if codec.guesses.spans_board:
            self.guesses = Rules(rules.slots, len(rules.colors), codec.guesses_repeat).to_array()
        elif isinstance(listed := codec.spec.guesses, bytes):
            self.guesses = np.frombuffer(listed, np.uint8).reshape(count, rules.slots)
        self.guesses.flags.writeable = False
        as_text = f"S{rules.slots}"  # so that a whole code is compared at once
        self._secret_rows = self.guesses.view(as_text)[:, 0].searchsorted(
            secrets.view(as_text)[:, 0]
        )

    def as_guesses(self, actions: Array) -> Array:
        _check_range(actions, len(self.guesses), "the actions")
        return self.guesses.take(actions.astype(np.intp), axis=0)

    def masks(self, positions: list[Possibilities]) -> Array:
        masks = np.zeros((len(positions), len(self.guesses)), bool)
        masks[:, self._secret_rows] = _possible_secrets(positions)
        return masks


class _Games:
    """Several games side by side, in arrays that `_core.play_turn` reads and writes.

    The single environment is this with one game, so it cannot disagree with the vector form.
    """

    def __init__(
        self, count: int, rules: Rules, rows: int, remaining: bool, mask: bool, discrete: bool
    ) -> None:
        self.rules = rules
        self.rows, self._remaining, self._mask = at_least(1, rows, "rows"), remaining, mask
        self._codec = codec = codec_of(rules)
        if mask:
            codec.core_board("mask")
        self._win = codec.occurring()[-1]
        self.shown = np.array([*map(codec.response_at, range(self._win + 1))], np.int16)
        highest = [len(rules.colors) - 1] * rules.slots + [*self.shown.max(0)]
        self.actions = _GuessNumbers(rules) if discrete else _ColorNumbers(rules)
        self.observation_space: gym.Space[Array] = gym.spaces.Box(
            _EMPTY, np.tile(highest, (self.rows, 1)), dtype=np.int16
        )
        self.turns = np.zeros(count, np.uint32)
        self.secrets = np.zeros(count, object if codec.is_large else np.uint32)
        self.responses = np.full((count, self.rows), _EMPTY, np.int16)
        self.boards = np.full((count, self.rows, len(highest)), _EMPTY, np.int16)
        self.over = np.ones(count, bool)
        self.positions: list[Possibilities] | None = None  # see `_tracked_positions`

    def draw(self, generator: np.random.Generator, count: int) -> Array:
        """Return the places of some random secrets, drawn by weight."""
        if self._codec.is_large:  # 256 bits are far more than any board needs
            numbers = (int.from_bytes(generator.bytes(32)) for _ in range(count))
            return np.array([number % self.rules.size for number in numbers], object)
        drawn = generator.integers(self._codec.board.weight, size=count)
        return self._ends.searchsorted(drawn, "right") if self._codec.spec.weights else drawn

    @cached_property
    def _ends(self) -> Array:
        """The sum of the weights up to and including each secret."""
        return np.cumsum(self.rules.weights or ())

    def deal(self, games: Array, secrets: ArrayLike) -> None:
        """Start the games with these numbers anew, against the secrets at these places."""
        self.secrets[games], self.turns[games], self.over[games] = secrets, 0, False
        self.boards[games] = self.responses[games] = _EMPTY
        if self.positions is not None:
            whole = before_any_clue(self.rules)
            for game in games.tolist():
                self.positions[game] = whole

    def play(self, actions: ArrayLike, shape: tuple[int, ...]) -> Array:
        """Play a guess in each game that is not over, and return the rewards."""
        actions = np.asarray(actions)
        if actions.shape != shape or actions.dtype.kind not in "iu":
            found = f"{actions.dtype.name} of shape {actions.shape}"
            raise ValueError(f"an action is whole numbers of shape {shape}, not {found}")
        playing, guesses = ~self.over, self.actions.as_guesses(actions)
        if self._codec.is_large:
            for game in np.flatnonzero(playing).tolist():
                self._play_large_turn(game, guesses.reshape(len(playing), -1)[game].tobytes())
        else:
            self.positions = None  # they are rebuilt from the clues when needed
            _core.play_turn(self._codec.core_board(), self, guesses.tobytes(), playing.tobytes())
        won = self.responses[np.arange(len(playing)), np.maximum(self.turns, 1) - 1] == self._win
        self.over = ~playing | won | (self.turns == self.rows)
        return np.where(playing & ~won, -1.0, 0.0)

    def _play_large_turn(self, game: int, pegs: bytes) -> None:
        """Do the work of `_core.play_turn` on a large board. A forbidden guess gets no response."""
        codec, turn, slots = self._codec, self.turns[game], len(pegs)
        self.boards[game, turn, :slots] = list(pegs)
        position = before_any_clue(self.rules)
        for earlier, response in self.clues(game) if codec.clues_limit_guesses else ():
            position = position.after(earlier, response)
        self.turns[game] += 1
        try:
            position.check_allowed(guess := codec.encode([self.rules.colors[peg] for peg in pegs]))
        except ValueError:
            return
        response = codec.board.respond(guess, codec.board.code_at(self.secrets[game]))
        self.responses[game, turn], self.boards[game, turn, slots:] = response, self.shown[response]
        if self.positions is not None:
            self.positions[game] = self.positions[game].after(guess, response)

    def info(self) -> Info:
        info: Info = {}
        if self._remaining:
            positions, is_large = self._tracked_positions(), self._codec.is_large
            info["remaining"] = np.array([p.size for p in positions], float if is_large else int)
            if is_large:
                info["counted"] = np.array([position.counted for position in positions])
        if self._mask:
            info["mask"] = _possible_secrets(self._tracked_positions())
        return info

    def action_masks(self) -> Array:
        return self.actions.masks(self._tracked_positions())

    def render(self, game: int, mode: str) -> Any:
        return self._text(game) if mode == "ansi" else self._picture(game)

    def _picture(self, game: int) -> Array:
        """Draw a square for each number of the board: a hue for a peg, a gray for a response."""
        slots, colors, board = self.rules.slots, len(self.rules.colors), self.boards[game]
        hues = np.array([hsv_to_rgb(color / colors, 0.8, 1) for color in range(colors)])
        grays = (board[:, slots:, None] + 1) / (self.shown.max() + 1)
        cells = np.hstack([hues[board[:, :slots]], grays.repeat(3, axis=2)])
        cells[board == _EMPTY] = 0.1
        square = np.pad(np.full((_CELL_PIXELS - 2,) * 2, 255), 1)
        return np.kron(cells, square[..., None]).astype(np.uint8)

    def _text(self, game: int) -> str:
        lines = []
        for guess, index in self._rows(game):
            said = "forbidden" if index == _EMPTY else self._codec.response_text(index)
            lines.append(f"{printable(format_code(guess, self.rules))} {said}\n")
        return "".join(lines)

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "positions": None, "_codec": None}

    def __setstate__(self, fields: dict[str, Any]) -> None:
        vars(self).update(fields, _codec=fields["rules"]._codec)

    def _tracked_positions(self) -> list[Possibilities]:
        """Return each game's possibilities. From the first call on, every step updates them."""
        if self.positions is None:
            self.positions = list(map(self._position, range(len(self.over))))
        return self.positions

    def _position(self, game: int) -> Possibilities:
        clues = [(guess, self._codec.responses[at]) for guess, at in self.clues(game)]
        return before_any_clue(self.rules).narrow(clues)

    def clues(self, game: int) -> list[tuple[int, int]]:
        return [(self._codec.encode(guess), at) for guess, at in self._rows(game) if at != _EMPTY]

    def _rows(self, game: int) -> list[tuple[list[Any], int]]:
        """Return each guess so far, with the index of its response."""
        played = self.boards[game, : self.turns[game], : self.rules.slots]
        guesses = [[self.rules.colors[peg] for peg in guess] for guess in played]
        return list(zip(guesses, self.responses[game].tolist(), strict=False))


class _HasGames:
    """What the single environment and the vector form share."""

    _games: _Games

    @property
    def guesses(self) -> Array:
        """The guess that each `Discrete` action plays, as a row of color numbers."""
        if not isinstance(actions := self._games.actions, _GuessNumbers):
            raise AttributeError("only MastermindDiscrete-v0 has an array of guesses")
        return actions.guesses


class _Env(_HasGames, gym.Env[Array, Array]):
    """One game at a time, against a random secret."""

    metadata = {"render_modes": _RENDER_MODES, "render_fps": 1}  # noqa: RUF012

    def __init__(
        self,
        rules: Rules | None = None,
        rows: int = 10,
        *,
        remaining: bool = False,
        mask: bool = False,
        render_mode: str | None = None,
        discrete: bool = False,
        **rule_keywords: Any,
    ) -> None:
        rules = _rules(rules, rule_keywords)
        self._games = games = _Games(1, rules, rows, remaining, mask, discrete)
        self.action_space, self.observation_space = games.actions.space, games.observation_space
        self.render_mode = _render_mode(render_mode)

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Array, Info]:
        super().reset(seed=seed)
        self._games.deal(np.arange(1), self._games.draw(self.np_random, 1))
        return self._games.boards[0].copy(), self._info()

    def step(self, action: Array) -> tuple[Array, float, bool, bool, Info]:
        games = self._games
        if games.over[0]:
            raise gym.error.ResetNeeded("no game is going on; call reset")
        reward = float(games.play(action, games.actions.shape)[0])
        return games.boards[0].copy(), reward, bool(games.over[0]), False, self._info()

    def render(self) -> Any:
        return self.render_mode and self._games.render(0, self.render_mode)

    def action_masks(self) -> Array:
        """Return which actions could still be the secret, as MaskablePPO expects them."""
        return self._games.action_masks().ravel()

    def _info(self) -> Info:
        info = self._games.info()
        return {key: each[0] if each.ndim > 1 else each[0].item() for key, each in info.items()}


class _VectorEnv(_HasGames, VectorEnv[Array, Array, Array]):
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
        max_episode_steps: int | None = None,
        discrete: bool = False,
        **rule_keywords: Any,
    ) -> None:
        self.num_envs = count = at_least(1, num_envs, "num_envs")
        rules = _rules(rules, rule_keywords)
        self._games = games = _Games(count, rules, rows, remaining, mask, discrete)
        self._step_limit = games.rows + 1  # never reached
        if max_episode_steps not in (None, -1):  # `gymnasium.make` takes -1 for no limit too
            self._step_limit = at_least(1, max_episode_steps, "max_episode_steps")
        self.single_action_space = games.actions.space
        self.single_observation_space = games.observation_space
        self.action_space = batch_space(games.actions.space, count)
        self.observation_space = batch_space(games.observation_space, count)
        self.render_mode, self._mode = _render_mode(render_mode), AutoresetMode(autoreset_mode)
        self.metadata = {**_Env.metadata, "autoreset_mode": self._mode}
        self._generators: dict[int, np.random.Generator] = {}  # of the games that were ever reset
        self._drawn = np.zeros((count, _SECRETS_AT_ONCE), games.secrets.dtype)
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
        rewards = games.play(actions, (self.num_envs, *games.actions.shape))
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
        mode = self.render_mode
        return mode and tuple(self._games.render(game, mode) for game in range(self.num_envs))

    def action_masks(self) -> Array:
        """Return the single environment's `action_masks()` as a row for each game."""
        return self._games.action_masks()

    def _deal(self, chosen: Array) -> None:
        games = np.flatnonzero(chosen)
        for game in games[self._used[games] == _SECRETS_AT_ONCE].tolist():
            self._drawn[game] = self._games.draw(self._generators[game], _SECRETS_AT_ONCE)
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


def _check_range(numbers: Array, count: int, what: str) -> None:
    if numbers.min() < 0 or numbers.max() >= count:
        raise ValueError(f"{what} are numbered from 0 to {count - 1}")


def _possible_secrets(positions: list[Possibilities]) -> Array:
    """Return a row for each position, which says whether each secret is still possible."""
    possible = np.zeros((len(positions), positions[0].rules.size), bool)
    for position, row in zip(positions, possible, strict=True):
        _core.mark_possibilities(position.core(), row)
    return possible


def _render_mode(mode: str | None) -> str | None:
    if mode not in (None, *_RENDER_MODES):
        raise ValueError(f"render_mode is None, 'ansi' or 'rgb_array', not {mode!r:.60}")
    return mode


_SINGLE, _VECTOR = f"{__name__}:_Env", f"{__name__}:_VectorEnv"
gym.register("Mastermind-v0", _SINGLE, vector_entry_point=_VECTOR)
gym.register(
    "MastermindDiscrete-v0", _SINGLE, vector_entry_point=_VECTOR, kwargs={"discrete": True}
)
