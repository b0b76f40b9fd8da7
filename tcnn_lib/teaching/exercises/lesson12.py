"""Job-shop scheduling."""

import math
from itertools import pairwise
from typing import Any

import numpy as np

from tcnn_lib.teaching.checks import Checks
from tcnn_lib.teaching.judges import Exercise

TWO_JOBS = [[(0, 5), (1, 8), (2, 2)], [(2, 7), (0, 3), (1, 9)]]
UNEVEN_JOBS = ([(0, 4), (1, 1)], [(0, 5)], [(1, 1), (0, 2)])  # a tuple, since they cannot be one array
DURATIONS = np.array([5, 8, 2, 7, 3, 9])
MACHINE, JOB = np.array([0, 0, 1, 1, 1, 2]), np.array([0, 1, 1, 2, 2, 2])


def longest_job(jobs: Any) -> Any:
    return max(sum(duration for _, duration in job) for job in jobs)


def busiest_machine(jobs: Any) -> Any:
    return np.bincount(*np.concatenate(jobs).T).max()


def lower_bound(jobs: Any) -> Any:
    return max(longest_job(jobs), busiest_machine(jobs))


def starts_after(parents: Any, delays: Any) -> Any:
    """Each operation starts this long after its parent does."""
    times = np.zeros(len(parents))
    for _ in parents:
        times = np.where(parents < 0, 0, times[parents] + delays)
    return times


def tree_starts(parents: Any, durations: Any) -> Any:
    return starts_after(parents, durations[parents])


def swappable(path: Any, machine: Any, job: Any) -> int:
    return sum(machine[a] == machine[b] and job[a] != job[b] for a, b in pairwise(path))


def barred_for(gain: float, k: float, z: float) -> float:
    return math.log(gain / z) / math.log(k)


check = Checks(
    Exercise(
        lower_bound,
        cases=[(TWO_JOBS,), (UNEVEN_JOBS,)],
        slips={
            "That is the longest job. A machine's total work can be larger.": longest_job,
            "That is the busiest machine. One job's total can be larger.": busiest_machine,
        },
        remark="For our small shop the floor is 19, and the best schedule takes 22: a bound need not be reachable.",
    ),
    Exercise(
        tree_starts,
        cases=[(np.array(parents), DURATIONS) for parents in ([-1, 0, 1, -1, 3, 4], [-1, 5, 3, -1, 0, 4])],
        slips={
            "An operation waits for its parent's duration, not its own.": starts_after,
            "Add the parent's own start too: it may have waited as well.": (
                lambda parents, durations: np.where(parents < 0, 0, durations[parents])
            ),
        },
        remark="With a loop in the tree, this would never finish. That is a deadlock.",
    ),
    Exercise(
        swappable,
        cases=[(path, MACHINE, JOB) for path in ([0, 1, 2, 3, 4, 5], [1, 0], [3, 4, 5])],
        slips={
            "Two steps of one job can share a machine, but their order is fixed.": (
                lambda path, machine, job: swappable(path, machine, range(len(job)))
            ),
            "Neighbours that share a job and not a machine cannot be swapped.": (
                lambda path, machine, job: len(path) - 1
            ),
        },
        remark="Of ft06's 90 pairs on a machine, only a handful are ever worth a look.",
    ),
    Exercise(
        barred_for,
        cases=[(0.5, 0.95, 1.0), (0.2, 0.8, 2.0)],
        slips={
            "The fatigue starts at z, not at 1.": lambda gain, k, z: barred_for(gain, k, 1),
            "The ratio is upside down: a time must be positive.": lambda gain, k, z: barred_for(z, k, gain),
        },
        remark="For a gain of a half, that is 14 steps: a tabu list whose length adapts to the temptation.",
    ),
)
