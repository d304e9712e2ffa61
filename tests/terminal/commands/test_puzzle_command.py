import json

import pytest

from mastermind import Position, Rules, make_puzzle


def printed(command, *arguments):
    status, output, errors = command("puzzle", "--json", *arguments)
    assert (status, errors) == (0, "")
    return [json.loads(line) for line in output.splitlines()]


@pytest.mark.parametrize("level", [[], ["--level", "hard"]])
def test_each_line_is_a_puzzle(command, kind, level):
    puzzles = printed(command, "--count", 3, "--seed", 1, *kind.flags, *level)
    assert len({json.dumps(puzzle) for puzzle in puzzles}) == 3
    assert puzzles[:2] == printed(command, "--count", 2, "--seed", 1, *kind.flags, *level)
    for puzzle in puzzles:
        assert list(puzzle) == ["clues", "secret"]
        clues = [(clue["guess"], clue["response"]) for clue in puzzle["clues"]]
        assert Position(kind.rules, clues).possibilities() == [puzzle["secret"]]


def test_a_seed_is_one_puzzle_in_the_library_in_print_and_in_play(command):
    [puzzle] = printed(command, "--seed", 7, "--clues", 4)
    assert len(puzzle["clues"]) == 4
    assert puzzle["secret"] == make_puzzle(Rules(), 7, 4).secret
    output = command(
        "puzzle", "--plain", "--seed", 7, "--clues", 4, stdin="".join(puzzle["secret"])
    )[1]
    assert "You solved it with 1 answer!" in output
    assert "mastermind puzzle --preset classic --clues 4 --seed 7" in output


def test_solve_reads_what_is_printed(command, kind):
    text = command("puzzle", "--seed", 2, *kind.flags)[1]
    answer = json.loads(command("solve", "--json", *kind.flags, stdin=text)[1])
    assert (answer["remaining"], "".join(answer["guess"])) == (1, text.split()[-1])


def test_a_count_is_written_like_a_number_of_games(command):
    assert len(printed(command, "--count", "1e1")) == 10
    assert [command("puzzle", "--count", text)[0] for text in ("0", "-1", "many")] == [2, 2, 2]


def test_a_number_of_clues_that_cannot_be_had(command):
    status, output, errors = command("puzzle", "--clues", 0)
    assert (status, output) == (1, "")
    assert "no puzzle of 0 clues" in errors


def test_scripts_write_nothing_in_the_data_folder(command, data_folder):
    for arguments in (["puzzle"], ["stats"], ["play", "--secret", "cfcb"]):
        assert command(*arguments, stdin="aabb\ncfcb\nnew\n\n\n\naabb\n")[0] == 0
    assert command("solve", "aabb=1,0")[0] == 0
    assert not data_folder.exists()


@pytest.mark.parametrize(
    "flags", ["--daily --adversary", "--adversary --secret aabb", "--daily --seed 1"]
)
def test_ways_to_play_do_not_mix(command, flags):
    status, _output, errors = command("play", *flags.split())
    assert status == 2
    assert flags.split()[1] in errors.splitlines()[-1]
