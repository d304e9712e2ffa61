"""The tables on deep searches of single positions and of alike words, with their probes."""

from __future__ import annotations

import os
from importlib import import_module

from .probes import Result, timed
from .runner import Bench, Rows, check_total, duration, probe, ratio

_POSITIONS = (
    "aabbc=1,1 adefg=2,0",
    "aabbc=0,3 bcdea=1,2",
    "aabbc=0,1 cddef=2,0",
    "aabbc=2,0 adebf=1,1",
    "aabbc=1,0 addef=1,2",
    "abcde=1,2 aabfg=1,2",
    "aabbc=1,1 adefg=1,1",
    "aabbc=0,2 bcdde=1,1",
    "abcde=1,2 aabfg=0,2",
)


def position(clues: str) -> Result:
    """Time the optimal guess of a 5×8 position."""
    os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])  # `best` uses every core that it may
    package = import_module("pymastermind")
    pairs = (clue.split("=") for clue in clues.split())
    known = [(guess, tuple(map(int, said.split(",")))) for guess, said in pairs]
    start = package.Position(package.Rules(5, 8), known)
    seconds, choice = timed(lambda: start.best("optimal"))
    return {"seconds": seconds, "size": start.remaining, "guess": "".join(choice.guess)}


def alike_words() -> Result:
    package = import_module("pymastermind")
    words = [f"{letter}ills" for letter in "bcdfghjklmnprstvwyz"]
    rules = package.Rules.from_words(words, words)
    seconds, tree = timed(lambda: package.build_tree(rules, "optimal", workers=1))
    return {"seconds": seconds, "total": tree.total}


def positions(bench: Bench) -> Rows:
    yield ["5×8 after", "possibilities", "optimal guess", "time", "release", "ratio"]
    for clues in _POSITIONS:
        ours, theirs = bench.beside_release("deep.position", clues, rounds=1)
        if theirs.get("guess", ours["guess"]) != ours["guess"]:
            raise SystemExit(f"{clues}: the release plays {theirs['guess']}, not {ours['guess']}")
        own, old = ours["seconds"], theirs.get("seconds")
        times = duration(own), duration(old), ratio(old, own)
        yield [f"`{clues}`", str(ours["size"]), f"`{ours['guess']}`", *times]


def word_sets(bench: Bench) -> Rows:
    yield ["one thread", "total", "time", "release", "ratio"]
    ours, theirs = bench.beside_release("deep.alike_words", rounds=1)
    check_total("alike words", ours, theirs)
    own, old = ours["seconds"], theirs.get("seconds")
    times = duration(own), duration(old), ratio(old, own)
    yield ["`optimal` on the 19 words from `bills` to `zills`", str(ours["total"]), *times]
    if bench.words:  # release 1.2 does not finish this in 20 minutes
        job = probe("tree", [{"words": bench.words}], "shallowest", None, 1, True)
        (ours,) = bench.in_turn(job, rounds=1)
        yield ["`shallowest` on Wordle", f"{ours['total']:,}", duration(ours["seconds"]), "-", "-"]


TABLES = (positions, word_sets)
