"""Every kind of rules with every feature and every game mode: a right answer or a clear refusal.

The guesses here are any pegs at all, so that they also meet what the rules forbid.
"""

import itertools
import json
import pickle
import re
import tempfile
from pathlib import Path

import gymnasium
import pytest
import reference
from hypothesis import given, settings
from hypothesis import strategies as st
from strategies import any_position, any_rules

from mastermind import (
    ALGORITHMS,
    Code,
    Game,
    Policy,
    Position,
    SelfGame,
    Tree,
    build_tree,
    make_puzzle,
    parse_clues,
    review,
    simulate,
)
from mastermind.terminal.model import reports, sharing, wording
from mastermind.terminal.model.journal import Journal
from mastermind.terminal.model.lesson import Lesson
from mastermind.terminal.model.match import Match, Mode, State
from mastermind.terminal.model.moves import Move
from mastermind.terminal.model.review import review as review_match
from mastermind.terminal.model.settings import Settings
from mastermind.text.writing import format_clue

SMALL = any_rules(most_codes=27, most_secrets=10)
ANY_ALGORITHM = st.sampled_from(
    [
        *ALGORITHMS,
        lambda sizes: sizes.max(axis=1),
        Policy(lambda position, rng: position.possibility(-1), "last", deterministic=True),
        Policy(lambda position, rng: position.possibility(rng.randrange(position.remaining))),
    ]
)


def any_pegs(rules):
    every = itertools.product(range(len(rules.colors)), repeat=rules.slots)
    return st.sampled_from(list(every))


def player_may_play(model, guess, possibilities, clues):
    is_allowed = model.rules.guesses == "board" or guess in (model.guesses or possibilities)
    return is_allowed and reference.obeys(guess, model.hints(clues) or ())


def par_of(model):
    return model.optimum(model.secrets)[0] / model.weight(model.secrets)


def refused(call, *arguments):
    causes = "list of guesses|may not repeat|only a possible code|in hard mode"
    with pytest.raises(ValueError, match=causes):
        call(*arguments)


@given(any_position(SMALL), ANY_ALGORITHM, st.data())
@settings(max_examples=150)
def test_one_move(drawn, algorithm, data):
    position, model, possibilities = drawn
    rules, game = model.rules, Game.from_rules(model.rules, seed=1)
    for game.guess, response in position.clues:
        game.trim(response)
    guess, secret = data.draw(any_pegs(rules)), data.draw(st.sampled_from(possibilities))
    code, response = model.colors(guess), model.score(guess, secret)
    if not player_may_play(model, guess, possibilities, position.clues):
        refused(position.after, code, response)
        refused(position.grade, code)
        refused(review, rules, [[*position.clues, (code, response)]])
        refused(setattr, game, "guess", code)
        return
    parts = model.split(guess, possibilities)
    assert position.part_sizes(code) == {each: len(part) for each, part in parts.items()}
    total = model.total_with(guess, possibilities, position.clues)
    grade = pickle.loads(pickle.dumps(position.grade(code)))
    assert grade.expected_guesses == pytest.approx(total / model.weight(possibilities))
    assert (grade.possible, grade.exact) == (guess in possibilities, True)
    assert position.grade(code, time_limit=0).expected_guesses >= grade.expected_guesses - 1e-9
    reviewed = review(rules, [[*position.clues, (code, response)]]).iloc[-1]
    assert reviewed.par - reviewed.skill == pytest.approx(grade.expected_guesses)

    after, left = position.after(code, response), parts[response]
    typed = "\n".join(format_clue(clue, rules) for clue in after.clues)
    assert Position(rules, parse_clues(typed, rules)) == after
    assert after.mask().tolist() == [each in left for each in model.secrets]
    assert model.numbers(after.rank(top=1)["guess"][0]) in model.allowed(left, after.clues)
    game.guess = code
    for chosen in game.new_guess(response, algorithm, False), after.best(algorithm, 1).guess:
        assert model.numbers(chosen) in model.allowed(left, after.clues)
        assert len(model.split(model.numbers(chosen), left)) > 1 or left == [model.numbers(chosen)]
    assert list(map(model.numbers, game.possibilities)) == left


@given(SMALL, ANY_ALGORITHM, st.data())
@settings(max_examples=100)
def test_whole_games(rules, algorithm, data):
    model, guess = reference.Model(rules), data.draw(any_pegs(rules))
    opening, game = model.colors(guess), SelfGame.from_rules(rules)
    if guess not in (model.guesses or model.secrets):
        refused(simulate, rules, algorithm, 5, opening)
        refused(build_tree, rules, "minmax", opening)
        return
    game.guess = opening
    played = game.play(20, algorithm, seed=1)
    listed = simulate(rules, algorithm, 20, opening, seed=1).to_frame()
    assert list(played["Secret"]) == list(listed.secret)
    assert list(played["Guesses"]) == list(listed.guesses)
    log = game.play(20, algorithm, seed=1, moves=True)
    assert log.equals(simulate(rules, algorithm, 20, opening, seed=1).moves())
    games = [list(map(model.numbers, guesses)) for _, guesses in log.groupby("game").guess]
    assert log.to_dict("records") == list(model.log(games))
    saved = review(rules, log).eval("skill + luck").groupby(log.game).sum()
    assert list(saved + listed.guesses) == pytest.approx([par_of(model)] * 20)
    assert list(map(len, games)) == list(listed.guesses)
    assert list(listed.guesses == 1) == list(listed.secret == "".join(opening))
    if algorithm == "random" or not getattr(algorithm, "deterministic", True):
        with pytest.raises(ValueError, match="has no one tree"):
            build_tree(rules, algorithm)
        return
    with tempfile.TemporaryDirectory() as folder:
        tree = build_tree(rules, algorithm, opening, checkpoint=Path(folder, "work"))
        tree.save(Path(folder, "tree.json"))
        assert Tree.load(Path(folder, "tree.json")) == tree == build_tree(rules, algorithm, opening)
    assert reference.replay(tree) == simulate(rules, algorithm, "all", opening).distribution
    assert list(listed.guesses) == [len(tree.guesses(secret)) for secret in listed.secret]
    assert tree.to_dot().count(" -> ") == len(tree.to_frame()) - 1
    assert Position(rules, make_puzzle(rules, 1).clues).remaining == 1


@given(SMALL, st.data())
def test_an_episode(rules, data):
    model, guess = reference.Model(rules), data.draw(any_pegs(rules))
    env = gymnasium.make("mastermind.envs:Mastermind-v0", rules=rules, mask=True)
    env.reset(seed=1)
    board, _, _, _, info = env.step(guess)
    response = tuple(board[0, rules.slots :].tolist())
    left = list(itertools.compress(model.secrets, info["mask"]))
    if guess in (model.guesses or model.secrets):
        assert left == model.split(guess, model.secrets)[response]
    else:
        assert (set(response), left) == ({-1}, model.secrets)


@pytest.mark.parametrize("mode", Mode)
@given(rules=SMALL, algorithm=st.sampled_from(ALGORITHMS), data=st.data())
@settings(max_examples=25)
def test_a_game_in_the_terminal(mode, rules, algorithm, data):
    model = reference.Model(rules)
    secret = Code(model.colors(data.draw(st.sampled_from(model.secrets))))
    chosen = Settings(rules=rules, algorithm=algorithm, coach=True, rows=4, time_limit=0)
    match = Match.start(mode, chosen, secret=secret if mode.takes_secret else None, seed=1)

    def possibilities():
        clues = [(model.numbers(guess), response) for guess, response in match.clues]
        return [s for s in model.secrets if all(model.score(g, s) == r for g, r in clues)]

    with tempfile.TemporaryDirectory() as folder, Journal(Path(folder)) as journal:
        for _ in range(6):
            if match.is_over:
                break
            advised = model.numbers(match.advised().advice.guess)
            assert advised in model.allowed(possibilities(), match.clues)
            guess = data.draw(any_pegs(rules)) if mode.takes_guesses else advised
            code = Code(model.colors(guess))
            response = model.score(guess, model.numbers(secret)) if mode.takes_responses else None
            is_unlisted = match.takes_any_word and guess not in model.guesses
            if is_unlisted and reference.obeys(guess, model.hints(match.clues) or ()):
                assert match.play(code, response).remaining == sum(
                    model.score(guess, each) == response for each in possibilities()
                )
                continue
            if not player_may_play(model, guess, possibilities(), match.clues):
                refused(match.play, code, response)
                continue
            journal.follow(match := match.play(code, response))
            assert match.remaining == len(possibilities()) > 0
            if not match.is_over and mode is not Mode.WATCH:
                (saved,) = Path(folder).glob("games/*.json")
                Path(folder, "copy/games").mkdir(parents=True, exist_ok=True)
                Path(folder, "copy/games/game.json").write_bytes(saved.read_bytes())
                with Journal(Path(folder, "copy")) as other:
                    assert other.unfinished(chosen).position == match.position
        journal.follow(match := match if match.is_over else match.resign())
        if match.allows(Move.REVIEW):
            made = review_match(match)
            assert made.exact and made.par == pytest.approx(par_of(model))
            assert len(reports.review_table(match, made)) == len(match.clues) + 1
            for grade in Lesson.of(match, journal.coach).pending:
                grade.result()
            assert not Lesson.of(match, journal.coach).pending
        if match.state is State.BROKEN:
            assert possibilities() == [model.numbers(match.known_secret)]
        assert wording.rules_help(chosen)
        assert mode is not Mode.BREAK or sharing.share_lines(match)
        assert sum(stats.games for stats in journal.statistics()) == mode.hides_secret
        assert journal.warnings() == []


def flags_for(rules, folder):
    flags = ["--slots", rules.slots, "--colors", len(rules.colors), "--scoring", rules.scoring]
    for name, value in ("secrets", rules.secrets), ("guesses", rules.guesses):
        if isinstance(value, tuple):
            lines = list(map("".join, value))
            if name == "secrets" and rules.weights:
                lines = ["code,weight", *map("{},{}".format, lines, rules.weights)]
            (path := folder / f"{name}.txt").write_text("\n".join(lines))
            value = path
        flags += [f"--{name}", value] if value else []
    flags += ["--weighted"] * bool(rules.weights) + ["--hard"] * rules.hard
    return flags if rules.repeats else [*flags, "--no-repeats"]


@given(any_position(SMALL), st.data())
@settings(max_examples=40)
def test_the_commands(command, tmp_path, drawn, data):
    position, model, possibilities = drawn
    rules, flags = model.rules, flags_for(model.rules, tmp_path)

    def result(*arguments):
        status, output, errors = command(*arguments, *flags, "--json")
        assert status == 0, errors
        return json.loads(output)

    if position.clues:
        found = result("solve", *(format_clue(clue, rules) for clue in position.clues))
        assert found["remaining"] == len(possibilities)
        default = "optimal" if rules.weights else "minmax"
        best = model.best_guess(default, possibilities, position.clues)
        assert model.numbers(found["guess"]) == best
        likeliest = sorted(possibilities, key=lambda code: -model.weights[code])[:20]
        assert list(map(model.numbers, found["possibilities"])) == likeliest
        chances = [model.weights[code] / model.weight(possibilities) for code in likeliest]
        assert found.get("chances") == (rules.weights and chances)
        found = result("review", *(format_clue(clue, rules) for clue in position.clues))
        assert found["par"] == par_of(model)
        assert found["moves"][-1]["remaining"] == len(possibilities)
    tree = build_tree(rules)
    lengths = {code: len(tree.guesses(model.colors(code))) for code in model.secrets}
    total = sum(model.weights[code] * length for code, length in lengths.items())
    assert result("tree")["total"] == total
    log = tmp_path / "log.csv"
    (run,) = result("simulate", "--algorithm", "minmax", "--games", "all", "--moves", log)
    assert run["total"] == total
    assert run["mean"] == total / run.get("weight", run["games"])
    mean = sum(lengths.values()) / rules.size
    assert result("review", "--games", log)[0]["guesses"] == pytest.approx(mean)

    secret = "".join(model.colors(possibilities[0]))
    guesses = ["".join(model.colors(data.draw(any_pegs(rules)))) for _ in range(2)]
    lines = [guess for guess in guesses if guess != secret] + ["hint", secret, "review", "quit"]
    play = ["play", "--plain", "--coach", "--secret", secret, *flags]
    status, output, errors = command(*play, stdin="\n".join(lines) + "\n")
    assert (status, "Traceback" in errors) == (0, False)
    assert "You broke the code" in output and re.search(r"Par is \d", output)
