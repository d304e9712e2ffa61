"""The tables on more workers: measured for two, and simulated for more."""

from __future__ import annotations

import heapq
from dataclasses import dataclass
from time import thread_time
from typing import Any

from mastermind import Optimal, Rules, _core
from mastermind.trees.grower import Grower, TreeOptions
from mastermind.trees.search_tasks import Dealer

from .runner import Bench, Rows, check_total, duration, probe, ratio


def cluster(bench: Bench) -> Rows:
    yield ["`optimal`", "total", "no executor", "one worker", "two workers", "ratio"]
    for slots, colors in ((6, 4), (4, 9)):
        tree = "tree", [slots, colors], "optimal", None, 1, False
        workers = ((0, 0), (0, 1), (0, 2), (1, 0), (2, 0))  # of Dask, and of a pool of processes
        alone, *runs = bench.in_turn(*(probe(*tree, *counts) for counts in workers), rounds=5)
        for name, (one, two) in (("processes", runs[:2]), ("Dask", runs[2:])):
            check_total(f"one worker on {name}", one, alone)
            check_total(f"two workers on {name}", two, alone)
            times = [run["seconds"] for run in (alone, one, two)]
            label, total = f"{slots}×{colors}, {name}", f"{alone['total']:,}"
            yield [label, total, *map(duration, times), ratio(*times[1:])]


@dataclass
class _Simulation:
    """A cluster on a simulated clock.

    Each task really runs, on this thread, with the cache of its simulated worker. Its answer is
    then held back until the clock has advanced by the task's CPU time. The calling
    process's own time advances the clock too, and sending a task takes no time.
    """

    workers: int
    now: float = 0
    work: float = 0
    sent: int = 0  # the bytes of the bounds that the tasks carry

    def run(self, rules: Rules) -> int:
        """Return the least total."""
        options = TreeOptions(rules, Optimal(), workers=1)
        caller, idle = Grower(options), [Grower(options) for _ in range(self.workers)]
        plan = _core.Plan(caller.chooser, caller.start, None)
        dealer = Dealer(plan, alone=False)
        running: list[tuple[float, int, Any, Grower]] = []
        while True:
            start = thread_time()
            if idle and (task := dealer.next_task(self.workers, self.now)):
                self.now += thread_time() - start
                self.sent += len(task.bounds or b"")
                start = thread_time()
                answers = task(worker := idle.pop())
                self.work += (seconds := thread_time() - start)
                outcome = task, answers, seconds
                heapq.heappush(running, (self.now + seconds, id(worker), outcome, worker))
            elif running:
                self.now = max(self.now, running[0][0])
                while running and running[0][0] <= self.now:  # as `Job.results` does
                    *_, outcome, worker = heapq.heappop(running)
                    dealer.collect(*outcome)
                    idle.append(worker)
                self.now += thread_time() - start
            else:
                return plan.bounds[0]


def replay(bench: Bench) -> Rows:
    yield ["`optimal`, simulated", "workers", "time", "all the work", "gain", "bounds sent"]
    for slots, colors, counts in ((4, 10, (1, 2, 8, 64)), (4, 12, (1, 64))):
        runs = [_Simulation(workers) for workers in counts]
        totals = [{"total": run.run(Rules(slots, colors))} for run in runs]
        for run, total in zip(runs, totals, strict=True):
            check_total(f"{run.workers} workers", total, totals[0])
            times = [duration(run.now), duration(run.work), ratio(runs[0].now, run.now)]
            yield [f"{slots}×{colors}", str(run.workers), *times, f"{run.sent / 1e6:,.0f} MB"]


TABLES = (cluster, replay)
