"""Finding a guess for a game's state: in the core, or in Python if a subclass does the scoring."""

from __future__ import annotations

import time
from collections import Counter
from collections.abc import Callable, Iterable
from typing import Any

from ..rules.code import Code, Response
from ..solver import algorithms
from ..solver.algorithms import Strategy
from ..solver.policy import GameRandom, Policy
from ..solver.position import native, policy_guess
from ..support.arguments import seed_or_random
from ..support.progress import progress_callback, showing_progress
from .hooks import compares_itself
from .state import GameState

_SEARCHING = "Searching for the best guess"


def part_sizes(state: GameState, guess: Iterable[Any]) -> dict[Response, int]:
    if isinstance(guess, Code) and compares_itself([guess]):
        return dict(Counter(state.respond(guess, code) for code in state.possibilities()))
    return state.position().part_sizes(guess)


def pick(state: GameState) -> Code:
    """Play a random possibility."""
    stream = seed_or_random(None) if state.stream is None else state.stream
    code, stream = native(state.position()).pick(stream)
    if state.stream is not None:
        state.stream = stream
    return _play(state, state.own_object(state.codec.decode(code), searched=False), True)


def ask(state: GameState, policy: Policy) -> Code:
    """Play a policy's guess."""
    rng = GameRandom()
    rng.setstate((seed_or_random(state.stream), None))
    code = policy_guess(state.position(), policy, rng)
    if state.stream is not None:
        state.stream = rng.getstate()[0]
    return _play(state, state.own_object(state.codec.decode(code), searched=True), True)


def search(state: GameState, strategy: Strategy, progress_bar: bool) -> Code:
    position, searches = native(state.position()), algorithms.searches(strategy)
    if searches and position.size > 1 and state.combinations_compare_themselves():
        raise ValueError(
            f"{algorithms.name_of(strategy)} cannot follow an overridden compare; "
            "use random, first or minmax, or give the scoring in Rules"
        )
    pool = state.pool()
    if pool is not None and state.codec.spec.guesses == "possible":
        possible = set(position.first(position.size, progress_callback()))
        pool = [code for code in pool if code in possible]
    chooser = algorithms.make_chooser(strategy, state.rules, pool)
    with showing_progress(progress_bar and searches, _SEARCHING):
        seconds = None if state.deadline is None else state.deadline - time.monotonic()
        threads = algorithms.threads_for(strategy, position)
        code, exact = chooser.choose(position, progress_callback(), threads, seconds)
    return _play(state, state.own_object(state.codec.decode(code), searches), exact)


def search_by_score(state: GameState, get_score: Callable[[Code], Any], progress_bar: bool) -> Code:
    """Play the guess with the highest score, by the core's rule for ties."""
    position, codec = state.position(), state.codec
    best, best_key, exact = state.own_object(position.possibility(0), searched=False), None, True
    guesses, count = state.guesses()
    with showing_progress(progress_bar, _SEARCHING):
        for index, guess in enumerate(guesses):
            if state.deadline is not None and time.monotonic() >= state.deadline:
                exact = False
                break
            if (watch := progress_callback()) and index % 64 == 0:
                watch(index, count)
            if codec.spec.guesses == "possible" and codec.win not in position.part_sizes(guess):
                continue
            score = get_score(guess)
            if best_key is None or score >= best_key[0]:
                key = score, codec.win in position.part_sizes(guess)
                if (best_key is None or key > best_key) and len(part_sizes(state, guess)) > 1:
                    best, best_key = guess, key
    return _play(state, best, exact)


def _play(state: GameState, guess: Code, exact: bool) -> Code:
    state.guess, state.exact = guess, exact
    return guess
