"""The parts of `Position` that need NumPy and pandas: `mask` and `rank`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from .. import _core
from ..rules.rules import Rules, codec_of
from ..support.arguments import worker_count
from ..support.progress import progress_callback
from .algorithms import Algorithm, OneStep, resolve, shown_name
from .costs import make_costs

if TYPE_CHECKING:
    import pandas as pd

MAX_RANKED = 10**8  # guesses
_BATCH_CELLS = 1 << 20


def mask(possibilities: _core.NativePosition) -> NDArray[np.bool_]:
    marked = np.zeros(possibilities.board.size, np.bool_)
    _core.mark_possibilities(possibilities, marked)
    return marked


def rank(
    rules: Rules, possibilities: _core.NativePosition, algorithm: Algorithm, top: int | None
) -> pd.DataFrame:
    """Count the parts of every allowed guess, a batch at a time, and keep the best rows so far."""
    import pandas as pd

    codec, costs_of = codec_of(rules), _costs_by(algorithm, rules)
    count = codec.guess_count(possibilities.size)
    if count > MAX_RANKED:
        raise ValueError(f"rank takes up to {MAX_RANKED:,} guesses, not {count:,}; use best")
    guesses = np.frombuffer(_core.allowed_guesses(possibilities), np.uint64)
    step, kept = _BATCH_CELLS // len(codec.places), []

    def best_of(frames: list[pd.DataFrame]) -> pd.DataFrame:
        if len(frames) == 1:
            return frames[0]
        frame = pd.concat(frames)
        order = ["cost", "win", "guess"]
        return frame.sort_values(order, ascending=[True, False, True]).iloc[:top]

    for start in range(0, len(guesses), step):
        batch = guesses[start : start + step]
        sizes, rows = _count_parts(possibilities, batch)
        useful = (sizes.max(axis=1) < possibilities.weight) | (sizes[:, -1] > 0)
        if useful.any():
            codes, rows = batch[useful[rows]], (np.cumsum(useful) - 1)[rows[useful[rows]]]
            merits = _merits(sizes[useful], possibilities.weight)
            merits["cost"] = np.asarray(costs_of(sizes[useful]))
            merits["win"] = sizes[useful, -1].astype(np.int64)  # the guess's own weight, or 0
            places = np.unique(merits["cost"], return_inverse=True)[1].astype(np.int64)
            keys = places * (possibilities.weight + 1) - merits["win"]
            first = np.argsort(keys[rows], kind="stable")[:top]
            columns = {name: values[rows[first]] for name, values in merits.items()}
            kept.append(pd.DataFrame({"guess": codes[first], **columns}))
            kept = kept if top is None else [best_of(kept)]
        if callback := progress_callback():
            callback(start + len(batch), len(guesses))
    best = best_of(kept).drop(columns=["cost", "win"]).reset_index(drop=True)
    return best.assign(guess=list(map(codec.text, best["guess"])))


def _count_parts(
    possibilities: _core.NativePosition, guesses: NDArray[np.uint64]
) -> tuple[NDArray[np.uint32], NDArray[np.intp]]:
    """Return rows of part sizes, and the number of each guess's row.

    Symmetric guesses share a row, so a new 5×8 game needs 7 rows for its 32,768 guesses.
    """
    import pandas as pd

    images = _core.first_images(possibilities, guesses.tobytes())
    rows, distinct = pd.factorize(np.frombuffer(images, np.uint64))
    sizes = _core.part_sizes_of_each(possibilities, distinct.tolist(), worker_count(None))
    return np.frombuffer(sizes, np.uint32).reshape(len(distinct), -1), rows


def _costs_by(algorithm: Algorithm, rules: Rules) -> Any:
    """Return a function that gives the algorithm's cost for each row of part sizes."""
    strategy = resolve(algorithm, rules)
    if isinstance(strategy, OneStep) and (measure := strategy.measure):
        return lambda sizes: _core.measure_rows(measure, sizes.tobytes(), sizes.shape[1])
    if callable(strategy):
        return make_costs(strategy, shown_name(strategy), codec_of(rules))
    raise ValueError(
        f"rank takes a cost function or one of {', '.join(_core.measure_names())}, "
        f"not {shown_name(strategy)}; grade weighs one guess by a deep search"
    )


def _merits(sizes: NDArray[np.uint32], total: int) -> dict[str, NDArray[Any]]:
    """Return the columns that describe each guess, from its row of part sizes."""
    rows, columns = np.nonzero(sizes)  # most parts are empty where there are many responses
    parts = sizes[rows, columns].astype(float)
    return {
        "possible": sizes[:, -1] > 0,
        "parts": np.bincount(rows),
        "worst": sizes.max(axis=1).astype(np.int64),
        "expected_size": np.bincount(rows, parts * parts) / total,
        "bits": np.bincount(rows, parts * np.log2(total / parts)) / total,
    }
