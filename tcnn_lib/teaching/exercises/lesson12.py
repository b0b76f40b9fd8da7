"""Job-shop scheduling."""

from typing import Any

import numpy as np

from tcnn_lib.teaching.checks import Checks
from tcnn_lib.teaching.judges import Exercise, Question

TWO_JOBS = [[(0, 5), (1, 8), (2, 2)], [(2, 7), (0, 3), (1, 9)]]
UNEVEN_JOBS = ([(0, 4), (1, 1)], [(0, 5)], [(1, 1), (0, 2)])  # a tuple, since they cannot be one array
DURATIONS = np.array([5, 8, 2, 7, 3, 9])
MACHINE, JOB = np.array([0, 1, 2, 2, 0, 1]), np.array([0, 0, 0, 1, 1, 1])


def longest_job(jobs: Any) -> Any:
    return max(sum(duration for _, duration in job) for job in jobs)


def busiest_machine(jobs: Any) -> Any:
    return np.bincount(*np.concatenate(jobs).T).max()


def lower_bound(jobs: Any) -> Any:
    return max(longest_job(jobs), busiest_machine(jobs))


def parents_of(matrix: Any) -> Any:
    return np.argmax(matrix, axis=1) - 1


def starts_after(parents: Any, delays: Any) -> Any:
    """Each operation starts this long after its parent does."""
    times = np.zeros(len(parents))
    for _ in parents:
        times = np.where(parents < 0, 0, times[parents] + delays)
    return times


def tree_starts(parents: Any, durations: Any) -> Any:
    return starts_after(parents, durations[parents])


def _in_one_pass(parents: Any, durations: Any) -> Any:
    starts = np.zeros(len(parents))
    for i, parent in enumerate(parents):
        starts[i] = 0 if parent < 0 else starts[parent] + durations[parent]
    return starts


def placing_order(starts: Any, job: Any) -> Any:
    """No operation's turn comes before that of an earlier step of its job."""
    turns = np.concatenate([np.maximum.accumulate(starts[job == one]) for one in np.unique(job)])
    return np.argsort(turns, kind="stable")


def real_starts(order: Any, job: Any, machine: Any, durations: Any) -> Any:
    ends = np.zeros(len(order))
    for i in order:
        ends[i] = ends[(job == job[i]) | (machine == machine[i])].max() + durations[i]
    return ends - durations


def makespan_of(starts: Any, durations: Any) -> Any:
    return np.max(starts + durations)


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
        parents_of,
        cases=[(np.eye(7)[columns],) for columns in ([0, 1, 2, 0, 1, 5], [5, 6, 2, 0, 4, 5])],
        slips={
            "Those are the columns. Column 0 is time 0, and column 1 is operation 0.": (
                lambda matrix: parents_of(matrix) + 1
            ),
            "You searched down the columns. Each row names one parent.": lambda matrix: parents_of(matrix.T),
        },
        remark="Six numbers hold all that the 42 neurons had to say.",
    ),
    Exercise(
        tree_starts,
        cases=[(np.array(parents), DURATIONS) for parents in ([-1, 0, 1, -1, 3, 4], [-1, 5, 3, -1, 0, 4])],
        slips={
            "An operation waits for its parent's duration, not its own.": starts_after,
            "Add the parent's own start too: it may have waited as well.": (
                lambda parents, durations: np.where(parents < 0, 0, durations[parents])
            ),
            "A parent may come later in the list, so its start is not yet known when you reach its child.": (
                _in_one_pass
            ),
        },
        remark="These times may still overlap. The next two steps repair that.",
    ),
    Exercise(
        placing_order,
        cases=[(np.array(starts), JOB) for starts in ([0, 5, 13, 0, 5, 8], [10, 15, 7, 0, 7, 23])]
        + [(np.array([4, 0, 0, 2, 1]), np.array([0, 1, 1, 2, 2]))],
        slips={
            "That is the starts, sorted. An operation must also wait until its job's earlier steps are placed.": (
                lambda starts, job: np.argsort(starts, kind="stable")
            ),
            "In a tie, take the operation with the lowest number.": (
                lambda starts, job: placing_order(starts - 1e-6 * np.arange(len(job)), job)
            ),
            "That is each operation's turn. Return the operations themselves, in the order of their turns.": (
                lambda starts, job: np.argsort(placing_order(starts, job))
            ),
        },
        remark="Any order that keeps each job's steps in their order can be placed, with no deadlock.",
    ),
    Exercise(
        real_starts,
        cases=[
            (np.array(order), JOB, MACHINE, DURATIONS) for order in ([0, 3, 1, 4, 5, 2], [3, 4, 5, 0, 1, 2])
        ]
        + [(np.array([1, 3, 2, 0]), np.array([0, 1, 1, 2]), np.array([0, 1, 0, 1]), np.array([2, 4, 3, 6]))],
        slips={
            "An operation waits for its job, but not for its machine. Take the later of the two times.": (
                lambda order, job, machine, durations: real_starts(order, job, job, durations)
            ),
            "An operation waits for its machine, but not for its job. Take the later of the two times.": (
                lambda order, job, machine, durations: real_starts(order, machine, machine, durations)
            ),
            "Those are in the order of placing. Put operation i's start at place i.": (
                lambda order, *shop: real_starts(order, *shop)[order]
            ),
            "Those are the ends. Return the starts.": lambda *a: real_starts(*a) + a[-1],
        },
        remark="Move the slider. Every matrix has zero energy, and yet their makespans differ.",
    ),
    Exercise(
        makespan_of,
        cases=[(np.array([0, 5, 13, 0, 7, 13]), DURATIONS), (np.array([0, 2, 0]), np.array([9, 3, 2]))],
        planted=lambda starts, durations: (starts + durations)[np.argmax(starts)],
        slips={
            "That is the end of the last operation in the list, which need not be the last to end.": (
                lambda starts, durations: (starts + durations)[-1]
            ),
            "The latest start and the longest duration may belong to different operations.": (
                lambda starts, durations: starts.max() + durations.max()
            ),
        },
        remark="The makespan is the latest end, whoever started last.",
    ),
    Question(
        "why_so_poor",
        right="a",
        reasons={
            "a": "The penalties say only what a sensible matrix is. Nothing in them prefers a short schedule.",
            "b": "They reach zero, and no state has a lower energy. These are global minima.",
            "c": "Slower cooling helps a network to find a lower energy. These have found the lowest already.",
            "d": "The lower plan at the top of the lesson came from the same 216 neurons.",
        },
    ),
)
