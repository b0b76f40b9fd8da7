"""Classical methods that work on tours directly: the controls for any network."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from tcnn_lib.core.batches import Progress
from tcnn_lib.core.compiling import kernel
from tcnn_lib.core.method import Search
from tcnn_lib.tsp.cities import Cities

Order = NDArray[np.int64]


@dataclass(frozen=True)
class NearestNeighbour(Search):
    """Start at a random city, and always go on to the nearest one not yet visited."""

    solves = Cities

    def search(self, problem: Cities, rng: np.random.Generator, progress: Progress) -> tuple[Order, int]:
        d = problem.distances
        order = [int(rng.integers(len(d)))]
        visited = np.zeros(len(d), dtype=bool)
        while len(order) < len(d):
            visited[order[-1]] = True
            order.append(int(np.where(visited, np.inf, d[order[-1]]).argmin()))
        return np.array(order), 1


@dataclass(frozen=True)
class TwoOpt(Search):
    """Start from a random tour, and reverse stretches of it until no reversal makes it shorter."""

    solves = Cities

    def search(self, problem: Cities, rng: np.random.Generator, progress: Progress) -> tuple[Order, int]:
        d = problem.distances
        order = rng.permutation(len(d))
        sweeps = 1
        while _two_opt_sweep(d, order):
            progress.report()
            sweeps += 1
        return order, sweeps


@kernel
def _two_opt_sweep(d: NDArray[np.float64], order: Order) -> bool:
    """Try every pair of legs once: a-b and c-e become a-c and b-e if that is shorter."""
    n = len(order)
    improved = False
    for i in range(n - 2):
        for j in range(i + 2, n):
            a, b, c, e = order[i], order[i + 1], order[j], order[(j + 1) % n]
            # The margin keeps rounding errors from swapping equal tours for ever.
            if d[a, c] + d[b, e] < (d[a, b] + d[c, e]) * (1 - 1e-12):
                for step in range((j - i) // 2):
                    order[i + 1 + step], order[j - step] = order[j - step], order[i + 1 + step]
                improved = True
    return improved
