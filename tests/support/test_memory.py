"""Memory stays bounded, and running out of it is an ordinary error."""

import os
import sys

import pytest
from processes import run_python

measures_memory = pytest.mark.skipif(
    sys.platform != "linux" or "ASAN_OPTIONS" in os.environ, reason="needs Linux's own allocator"
)


@measures_memory
@pytest.mark.parametrize("room", [3, 40])
def test_out_of_memory_is_a_memory_error(room):
    output = run_python(f"""
        import resource, mastermind.simulation.frames
        game = Game(8, 10)
        resource.setrlimit(resource.RLIMIT_AS, (int((status("VmSize") + {room}) * 2**20), -1))
        for job in (
            lambda: build_tree(Rules(8, 10), "first", workers=2),
            lambda: game.new_guess((0, 1), "minmax", False),
            lambda: Game(7, 9).combinations,
            lambda: SelfGame().play(10**7, workers=2),
        ):
            try:
                job()
            except MemoryError:
                print("MemoryError")
        print(game.remaining, build_tree(Rules()).total)
    """)
    assert output == ["MemoryError"] * 4 + ["100000000", "5801"]


@measures_memory
def test_memory_is_flat_over_100_000_games():
    early, late = run_python("""
        for number in range(100_000):
            game = Game(3, 3 + number % 2)
            secret = game.rules.code_at(number % game.rules.size)
            while game.guess != secret:
                game.new_guess(secret.compare(game.guess), ALGORITHMS[number % 7], False)
            if number in (5_000, 99_999):
                print(status("VmRSS"))
    """)
    assert float(late) - float(early) < 1


@measures_memory
def test_memory_follows_the_possibilities_and_not_the_board_or_the_games():
    before, after = run_python("""
        print(status("VmHWM"))
        games = [Game(9, 10) for _ in range(100)]
        games[0].new_guess((1, 1))
        games[1].new_guess((7, 2))
        simulate(Rules(), games=10**7)
        simulate(Rules(8, 10), "first", games=1, seed=1)
        print(status("VmHWM"))
    """)
    assert float(after) - float(before) < 100


@measures_memory
@pytest.mark.parametrize("guess", ["'abced'", "game.rules.code_at(turn)"])
def test_a_game_of_10_000_moves_takes_little_memory(guess):
    before, after, clues = run_python(f"""
        game = Game(5, 8)
        game.new_guess(game.guess.compare("abcde"))
        print(status("VmHWM"))
        for turn in range(10_000):
            game.guess = {guess}
            game.new_guess(game.guess.compare("abcde"))
        print(status("VmHWM"), len(game.history))
    """)
    assert float(after) - float(before) < 60
    assert clues == "10001"
