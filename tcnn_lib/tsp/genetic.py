"""A small genetic algorithm, with no local search inside it."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from tcnn_lib.core.batches import Progress
from tcnn_lib.core.compiling import kernel
from tcnn_lib.core.method import Search
from tcnn_lib.core.validation import require_number, require_whole
from tcnn_lib.tsp.baselines import Order
from tcnn_lib.tsp.cities import Cities

CHILDREN_PER_SWEEP = 50  # about as many look-ups of a distance as a sweep of a local search
CITY_VISITS_PER_REPORT = 20_000


@dataclass(frozen=True, kw_only=True)
class Genetic(Search):
    """Each parent is the shorter of two random tours. A child copies a stretch of one, and takes its other
    cities in the other's order. With chance `mutation`, a stretch is then reversed. The child replaces the
    longest tour, if it is shorter and no tour has its length already. A sweep breeds 50 children.

    sweeps:      the length of a run.
    population:  how many tours are kept.
    mutation:    the chance that a stretch of a child is reversed.
    """

    sweeps: int = 6000
    population: int = 5
    mutation: float = 0.47

    solves = Cities

    def __post_init__(self) -> None:
        require_whole("sweeps", self.sweeps, at_least=1)
        require_whole("population", self.population, at_least=2, at_most=5000)
        require_number("mutation", self.mutation, at_least=0, at_most=1)

    def search(self, problem: Cities, rng: np.random.Generator, progress: Progress) -> tuple[Order, int]:
        d = problem.distances
        tours = rng.random((self.population, len(d))).argsort(axis=1)
        lengths = d[tours, np.roll(tours, -1, axis=1)].sum(axis=1)
        stride = 1 + CITY_VISITS_PER_REPORT // len(d)
        for done in range(0, self.sweeps, stride):
            progress.report()
            dice = rng.random((CHILDREN_PER_SWEEP * min(stride, self.sweeps - done), 9))
            _breed(d, tours, lengths, float(self.mutation), dice)
        return tours[lengths.argmin()], self.sweeps


@kernel
def _breed(
    d: NDArray[np.float64],
    tours: Order,
    lengths: NDArray[np.float64],
    mutation: float,
    dice: NDArray[np.float64],
) -> None:
    size, n = tours.shape
    child, copied, worst = np.empty(n, np.int64), np.empty(n, np.bool_), lengths.argmax()
    for roll in dice:
        a, b, c, e = int(roll[0] * size), int(roll[1] * size), int(roll[2] * size), int(roll[3] * size)
        mother, father = a if lengths[a] < lengths[b] else b, c if lengths[c] < lengths[e] else e
        start, filled = int(roll[4] * n), int(roll[5] * n)
        copied[:] = False
        for i in range(filled):
            child[i] = tours[mother, start + i - n * (start + i >= n)]
            copied[child[i]] = True
        for city in tours[father]:
            if not copied[city]:
                child[filled] = city
                filled += 1
        if roll[6] < mutation:
            i, j = int(min(roll[7], roll[8]) * n), int(max(roll[7], roll[8]) * n)
            for step in range((j - i + 1) // 2):
                child[i + step], child[j - step] = child[j - step], child[i + step]
        length = 0.0
        for i in range(n):
            length += d[child[i - 1], child[i]]
        if length < lengths[worst] and np.abs(lengths - length).min() > 1e-12 * length:
            for i in range(n):
                tours[worst, i] = child[i]
            lengths[worst] = length
            worst = lengths.argmax()
