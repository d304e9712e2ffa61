"""The deep search in pieces: questions and facts, in any order and however short the time."""

import itertools
import json
import random

import pytest

from mastermind import Lookahead, Optimal, Position, Rules, _core
from mastermind.rules.rules import codec_of
from mastermind.solver.algorithms import make_chooser, resolve
from mastermind.solver.position import possibilities_of
from mastermind.trees.search_tasks import Bounds, Dealer, Task

THREES = list(itertools.product("abcde", repeat=3))[5:]
ESTIMATE = 2  # as the budget of a question
CASES = [
    (Rules(4, 4), Optimal(), None),
    (Rules(3, 7), Optimal(), "aab"),
    (Rules(3, 7), Optimal("least"), None),
    (Rules(4, 5), Optimal("least"), "abcd"),
    (Rules(4, 5), Optimal(5), None),
    (Rules(4, 5, guesses="possible"), Optimal(), None),
    (Rules(4, 3, scoring="blacks"), Optimal(), None),
    (Rules(3, 6, scoring="slots"), Optimal(), None),
    (Rules(3, 6, scoring="slots", hard=True), Optimal(), None),
    (Rules(3, 5, secrets={code: 1 + n % 7 for n, code in enumerate(THREES)}), Optimal(), None),
    (Rules(4, 5), Lookahead(3), None),
    (Rules(4, 5), Lookahead(2, "least"), "aabb"),
    (Rules(2, 2), Optimal(), None),
    (Rules(2, 2), "shallowest", "aa"),
    (Rules(4, 6), "shallowest", None),
    (Rules(4, 6), "shallowest", "abcd"),
    (Rules(5, 3, guesses="possible"), "shallowest", None),
    (Rules(4, 4, scoring="blacks"), "shallowest", None),
    (Rules(3, 6, scoring="slots", hard=True), "shallowest", None),
    (Rules(3, 5, secrets={code: 1 + n % 7 for n, code in enumerate(THREES)}), "shallowest", None),
]


class Run:
    def __init__(self, rules, strategy, opening=None):
        self.chooser, self.start = (
            make_chooser(resolve(strategy), codec_of(rules)),
            possibilities_of(Position(rules)).core(),
        )
        self.opening = opening and rules._codec.encode(opening)
        self.plan = _core.Plan(self.chooser, self.start, self.opening)

    def rows(self):
        nodes = self.chooser.grow(self.start, self.opening, None, 1)
        return [nodes.row(index) for index in range(len(nodes))]

    def total(self):
        return self.chooser.total(self.start, self.opening, 1, None)[0]


@pytest.mark.parametrize(("workers", "too_long"), [(4, 0), (4, 0.3), (60, 0.2)])
@pytest.mark.parametrize(("rules", "strategy", "opening"), CASES, ids=str)
def test_any_order_and_any_restart_give_the_same_tree(rules, strategy, opening, workers, too_long):
    rng, (plain, worker, run) = random.Random(1), (Run(rules, strategy, opening) for _ in "abc")
    total, out = plain.total(), []
    while out := out + run.plan.ask(workers - len(out), workers - len(out)):
        lower, upper = run.plan.bounds
        if getattr(strategy, "max_guesses", "least") != "least":
            assert lower <= total <= (upper or total)
        clues, left, guesses, _ = question = out.pop(rng.randrange(len(out)))
        if rng.random() < too_long:
            facts = [(clues, left, guesses[0] if guesses else None, "open", 0, 0)]
        else:
            facts = worker.chooser.answer(worker.start, question, 100, rng.randint(1, 2))
        run.plan.learn(facts, question)
        if rng.random() < 0.2 / workers:
            saved, run, out = json.dumps(run.plan.facts()), Run(rules, strategy, opening), []
            run.plan.learn(json.loads(saved))
    assert strategy == "shallowest" or run.plan.bounds == (total, total)
    assert run.rows() == plain.rows()

    again = Run(rules, strategy, opening)
    again.plan.learn(run.plan.facts())
    assert (again.plan.ask(1), again.rows()) == ([], plain.rows())


@pytest.mark.parametrize("strategy", ["optimal", Optimal("least"), "shallowest"], ids=str)
def test_a_search_ends_though_every_question_runs_out_of_time(strategy):
    run, kinds = Run(Rules(4, 4), strategy), set()
    while questions := run.plan.ask(1):
        facts = run.chooser.answer(run.start, questions[0], 0, 1)
        kinds |= {fact[3] for fact in facts}
        run.plan.learn(facts, questions[0])
    assert "open" in kinds
    assert run.rows() == Run(Rules(4, 4), strategy).rows()


def test_guesses_are_batched_even_for_no_idle_worker():
    run, batches = Run(Rules(4, 6), Optimal()), 0
    while questions := run.plan.ask(8, 0):
        for clues, left, guesses, budget in questions:
            batches += bool(guesses)
            question, facts = (clues, left, guesses, budget), [(clues, left, None, "open", 0, 0)]
            if guesses or len(clues) != 1 or budget == ESTIMATE:
                facts = run.chooser.answer(run.start, question, 100, 1)
            run.plan.learn(facts, question)
    assert batches
    assert run.plan.bounds == (5625, 5625)


def test_idle_workers_get_other_guesses_before_the_first_has_a_total():
    run = Run(Rules(4, 6), Optimal())
    [opening] = {clues[0][0] for clues, *_ in run.plan.ask(100)}
    openings = set()
    for _round in range(3):  # the estimate of the whole, those of the parts, and their totals
        for question in run.plan.ask(100, 100):
            if question[3] == ESTIMATE:
                run.plan.learn(run.chooser.answer(run.start, question, 0, 1), question)
            else:
                openings.add(question[0][0][0])
    assert openings - {opening}


def test_an_estimate_is_near_the_least_total_and_is_not_saved():
    run = Run(Rules(4, 6), Optimal())
    [fact] = run.chooser.answer(run.start, ((), None, (), ESTIMATE), 0, 1)
    assert (fact[3], fact[4]) == ("estimate", pytest.approx(5625, rel=0.01))
    run.plan.learn([fact])
    assert "estimate" not in {saved[3] for saved in run.plan.facts()}


@pytest.mark.parametrize("estimate", [0, 1, 10**6, None])
def test_wrong_estimates_do_not_change_the_tree(estimate):
    run = Run(Rules(4, 5), Optimal())
    while questions := run.plan.ask(8, 8):
        for question in questions:
            facts = [(*question[:2], None, "estimate", estimate, 0)]
            if question[3] != ESTIMATE:
                facts = run.chooser.answer(run.start, question, 100, 1)
            run.plan.learn(facts, question)
    assert run.plan.bounds == (2463, 2463)
    assert run.rows() == Run(Rules(4, 5), Optimal()).rows()


def test_a_task_carries_the_bounds_that_arrived_since_a_finished_task_was_made():
    dealer, (a, b) = Dealer(Run(Rules(4, 6), Optimal()).plan, False), (b"a" * 32, b"b" * 32)

    def finish(task, bounds):
        dealer.collect(task, ([], bounds), 1)

    first, second = dealer.next_task(2, 0), dealer.next_task(2, 0)
    finish(first, a)
    third = dealer.next_task(2, 0)
    finish(second, b"")
    finish(third, b)
    later = dealer.next_task(2, 0), dealer.next_task(2, 0)
    assert [task.bounds for task in (first, third, *later)] == [b"", a, a + b, b]


@pytest.mark.parametrize(("workers", "sent"), [(1, 2**18), (1024, 2**14)])
def test_a_task_carries_only_the_latest_of_many_bounds(workers, sent):
    bounds = Bounds()
    bounds.add(Task([], 1, b""), b"a" * 32 * 2**18 + b"b" * 32)
    assert bounds.for_next_task(workers) == b"a" * 32 * (sent - 1) + b"b" * 32


def test_a_guess_that_runs_out_of_time_gives_true_bounds_for_its_parts():
    run = Run(Rules(4, 6), Optimal())
    first, *parts = run.chooser.answer(run.start, ((), None, (8,), None), 0, 1)
    assert first[2:4] == (8, "open")
    assert sum(run.start.narrow(clues).size for clues, *_ in parts) == 1295
    for clues, _, _, _, bound, _ in parts:
        assert 0 < bound <= run.chooser.total(run.start.narrow(clues), None, 1, None)[0]


def test_a_worker_is_spared_the_bounds_that_another_has_proved():
    question = (), None, (), None
    first, second = Run(Rules(4, 5), Optimal()), Run(Rules(4, 5), Optimal())
    assert first.chooser.trade_bounds(b"") == b""
    facts = first.chooser.answer(first.start, question, 100, 1)
    assert facts[0][3:5] == ("exactly", 2463)
    second.chooser.trade_bounds(first.chooser.trade_bounds(b""))
    assert second.chooser.answer(second.start, question, 100, 1) == facts
    assert first.chooser.trade_bounds(b"") == second.chooser.trade_bounds(b"") == b""


def test_a_plan_refuses_a_limit_that_no_strategy_meets():
    run = Run(Rules(), Optimal(4))

    def finish():
        while questions := run.plan.ask(1):
            facts = run.chooser.answer(run.start, questions[0], 100, 1)
            run.plan.learn(facts, questions[0])

    with pytest.raises(ValueError, match=r"no strategy .* max_guesses=4"):
        finish()


@pytest.mark.parametrize(
    "fact",
    [
        None,
        ((), None, None, "at least", 5),
        ((), None, None, "nearly", 5, 0),
        ((), -1, None, "at least", 5, 0),
        ((), None, 10**6, "at least", 5, 0),
        ((), None, None, "at least", -5, 0),
        ((), None, None, "exactly", 6000, 0),
        ((), None, None, "best", 6000, 6),
        (((None, 0),), None, None, "at least", 5, 0),
        (((0, 99),), None, None, "at least", 5, 0),
        (((0, 1),), None, None, "at least", 5, 0),
    ],
)
def test_facts_that_do_not_fit(fact):
    with pytest.raises(ValueError, match="fact"):
        Run(Rules(), Optimal()).plan.learn([fact])
