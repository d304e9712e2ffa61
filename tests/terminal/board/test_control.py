"""The board's controller under random input, with jobs that end at random moments."""

import random
from functools import partial

import pytest

from mastermind import Rules
from mastermind.terminal.board import panel
from mastermind.terminal.board.control import Controller
from mastermind.terminal.board.rows import Rows
from mastermind.terminal.board.tiles import SMALL
from mastermind.terminal.model.match import Match, Mode, State
from mastermind.terminal.model.moves import Move
from mastermind.terminal.model.settings import Settings

BOARDS = [Rules(2, 2), Rules(1, 1), Rules(3, 4, repeats=False), Rules(2, 30)]
BOARDS += [
    Rules(10, 2, secrets=[f"{n:010b}".translate({48: "a", 49: "b"}) for n in range(0, 1024, 31)]),
    Rules(2, 3, scoring="blacks", guesses="possible"),
    Rules(2, 3, repeats=False, scoring="slots", guesses="any"),
    Rules.from_words(["ab", "ba", "ca", "cc"], ["aa", "bc"]),
]


class Host:
    def __init__(self):
        self.job = None
        self.paused = []

    def follow(self, match):
        self.followed = match

    def run_job(self, job, done):
        self.job = job, done

    def cancel_job(self):
        self.job = None

    def after_pause(self, step):
        self.paused.append(step)

    def show_review(self, review):
        assert len(review.rows) == len(self.followed.clues)

    def play_again(self):
        assert self.followed.is_over

    def ring(self):
        pass

    def catch_up(self, control):
        if self.job:
            (job, done), self.job = self.job, None
            try:
                outcome = partial(done, job())
            except ValueError as error:
                assert not control.searching  # Only a move can be refused.
                outcome = error
            control.job_ended(outcome)
        elif self.paused:
            control.handle(self.paused.pop(0))


# A daily game plays as BREAK does.
@pytest.mark.parametrize("mode", [mode for mode in Mode if mode is not Mode.DAILY])
@pytest.mark.parametrize("rules", BOARDS, ids=repr)
def test_no_order_of_input_breaks_the_game(mode, rules):
    chance = random.Random(f"{mode} {rules}")

    def settings():
        flags = {name: chance.random() < 0.5 for name in ("digits", "auto_submit")}
        flags["time_limit"] = 0.01
        return Settings(rules, chance.randint(1, 5), chance.choice(["minmax", "first"]), **flags)

    def edit(*call):
        control.handle(partial(control.edit, *call))

    def urgently(step, *arguments):
        control.handle(partial(step, *arguments), urgent=True)

    host = Host()
    control = Controller(Match.start(mode, settings(), seed=1), host)
    control.start(control.match)
    inputs = {
        lambda: edit("type", chance.choice("aabbc00112 z")): 30,
        lambda: edit("cycle", chance.choice([-1, 1])): 3,
        lambda: edit("go_to", chance.randint(-1, 13)): 2,
        lambda: edit("erase"): 2,
        lambda: edit("put", chance.randrange(len(rules.colors))): 2,
        lambda: control.handle(control.submit): 12,
        lambda: control.handle(partial(control.paste, chance.choice(["ab", "1 0", ""]))): 1,
        lambda: urgently(control.perform, chance.choice(list(Move))): 6,
        lambda: urgently(control.pick_row, chance.randrange(3)): 2,
        lambda: urgently(control.cancel): 2,
        lambda: urgently(control.apply, settings()): 1,
        lambda: control.start(Match.start(mode, settings(), seed=1)): 1,
        lambda: host.catch_up(control): 20,
    }
    for step, act in enumerate(chance.choices(list(inputs), list(inputs.values()), k=1500)):
        act()
        match = control.match
        assert 0 <= match.rows_left <= match.rows
        assert host.followed is match
        if match.state is State.PLAYING:  # Something is always about to move the game on.
            assert control.draft or control.checked or host.job or host.paused
        if match.secret is not None:
            assert not match.mistakes(match.secret)
        if step % 25 == 0:
            rows = Rows(control, None, has_color=False)
            rows.fit(42, 20)
            assert max(line.cell_len for line in rows.body().split()) <= 42
            panel.keys(control, 30, SMALL, has_color=False)
