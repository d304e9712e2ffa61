"""`Position.rank`: the best guesses, as a frame."""

from __future__ import annotations

from typing import Any

import numpy as np
import pandas as pd

from .. import _core
from ..support.arguments import worker_count
from ..support.progress import progress_callback
from .algorithms import Algorithm, Strategy, describe, make_chooser, resolve, shown_name
from .costs import RowCosts
from .measure import BUILT_IN, Measure
from .possibilities import Possibilities

MAX_RANKED = 10**8  # guesses
_BATCH_CELLS = 1 << 20


def rank(left: Possibilities, algorithm: Algorithm, top: int | None) -> pd.DataFrame:
    """Count the parts of every allowed guess, a batch at a time, and keep the best rows so far."""
    native, codec, total = left.core("rank"), left.codec, left.weight
    strategy = resolve(algorithm, left.rules)
    costs_of = _costs_by(strategy, left)
    possible_only = isinstance(strategy, Measure) and strategy.possible_only
    if (count := left.size if possible_only else codec.guess_count(left.size)) > MAX_RANKED:
        raise ValueError(f"rank takes up to {MAX_RANKED:,} guesses, not {count:,}; use best")
    if possible_only:
        guesses = np.sort(np.array(left.first(count), np.uint64))
    else:
        guesses = np.frombuffer(_core.allowed_guesses(native), np.uint64)
    step, kept = _BATCH_CELLS // len(codec.responses), []
    for start in range(0, len(guesses), step):
        batch = guesses[start : start + step]
        # Symmetric guesses share a row, so a new 5×8 game needs 7 rows for its 32,768 guesses.
        images = np.frombuffer(_core.first_images(native, batch.tobytes()), np.uint64)
        rows, distinct = pd.factorize(images)
        counted = _core.part_sizes_of_each(native, distinct.tobytes(), worker_count(None))
        sizes = np.frombuffer(counted, np.uint32).reshape(len(distinct), -1)
        useful = (sizes.max(axis=1) < total) | (sizes[:, -1] > 0)
        if useful.any():
            codes, rows = batch[useful[rows]], (np.cumsum(useful) - 1)[rows[useful[rows]]]
            sizes = sizes[useful]
            costs, wins = np.asarray(costs_of(sizes)), sizes[:, -1].astype(np.int64)
            keys = np.unique(costs, return_inverse=True)[1].astype(np.int64) * (total + 1) - wins
            first = np.argsort(keys[rows], kind="stable")[:top]
            best = rows[first]
            order = {"guess": codes[first], "cost": costs[best], "loss": -wins[best]}
            merits = {name: column[best] for name, column in _merits(sizes, total).items()}
            kept.append(pd.DataFrame(order | merits))
            if top is not None and len(kept) > 1:
                kept = [_sorted(kept)[:top]]
        if callback := progress_callback():
            callback(start + len(batch), len(guesses))
    frame = _sorted(kept)
    return frame.drop(columns=["cost", "loss"]).assign(guess=list(map(codec.text, frame["guess"])))


def _sorted(frames: list[pd.DataFrame]) -> pd.DataFrame:
    if len(frames) == 1:
        return frames[0]
    return pd.concat(frames).sort_values(["cost", "loss", "guess"], ignore_index=True)


def _costs_by(strategy: Strategy | None, left: Possibilities) -> Any:
    """Return a function that gives the strategy's cost for each row of part sizes."""
    if isinstance(strategy, Measure):
        chooser = make_chooser(strategy, left.codec)
        return lambda sizes: chooser.costs(left.core(), sizes.tobytes())
    if callable(strategy):
        return RowCosts(strategy, describe(strategy), left.codec).of
    raise ValueError(
        f"rank takes a Measure, a cost function or one of {', '.join(BUILT_IN)}, "
        f"not {shown_name(strategy)}; grade weighs one guess by a deep search"
    )


def _merits(sizes: Any, total: int) -> dict[str, Any]:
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
