"""Shops to try things on."""

import numpy as np

from tcnn_lib.core.validation import require_whole
from tcnn_lib.jobshop.shop import MAX_OPERATIONS, Shop


def two_by_two() -> Shop:
    """The textbook example with operations 111, 122, 212 and 221. The durations are our own."""
    return Shop([[(0, 3), (1, 2)], [(1, 4), (0, 3)]], "12", "12")


def two_by_three() -> Shop:
    """The textbook example with operations 111, 122, 133, 213, 221 and 232. The durations are our own."""
    return Shop([[(0, 5), (1, 8), (2, 2)], [(2, 7), (0, 3), (1, 9)]], "12", "123")


def ft06() -> Shop:
    """Fisher and Thompson's six jobs on six machines (1963). The shortest makespan is 55."""
    jobs = [
        [(2, 1), (0, 3), (1, 6), (3, 7), (5, 3), (4, 6)],
        [(1, 8), (2, 5), (4, 10), (5, 10), (0, 10), (3, 4)],
        [(2, 5), (3, 4), (5, 8), (0, 9), (1, 1), (4, 7)],
        [(1, 5), (0, 5), (2, 5), (3, 3), (4, 8), (5, 9)],
        [(2, 9), (1, 3), (4, 5), (5, 4), (0, 3), (3, 1)],
        [(1, 3), (3, 3), (5, 9), (0, 10), (4, 4), (2, 1)],
    ]
    return Shop(jobs, "123456", "123456")


def random_shop(jobs: int, machines: int, seed: int = 0) -> Shop:
    """Each job visits every machine once, in a random order, for 1 to 99 units of time."""
    require_whole("jobs", jobs, at_least=1)
    require_whole("machines", machines, at_least=1)
    require_whole("the number of operations", jobs * machines, at_least=1, at_most=MAX_OPERATIONS)
    require_whole("seed", seed, at_least=0)
    rng = np.random.default_rng(seed)
    routes = [
        list(zip(rng.permutation(machines), rng.integers(1, 100, machines), strict=True)) for _ in range(jobs)
    ]
    return Shop(routes, range(1, jobs + 1), range(1, machines + 1))
