"""Mean-field annealing for tours, in which normalising keeps the rules and no penalty is needed."""

from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from tcnn_lib.core.batches import Progress
from tcnn_lib.core.compiling import kernel
from tcnn_lib.core.method import Ends, OneRun, Wandering
from tcnn_lib.core.problem import Broken
from tcnn_lib.core.validation import require_number, require_whole
from tcnn_lib.dynamics.base import LARGEST_SETTING, SMALLEST_SETTING
from tcnn_lib.dynamics.kernels import exp_minus
from tcnn_lib.dynamics.schedules import Cooling, Geometric, require_schedule
from tcnn_lib.tsp.cities import Cities
from tcnn_lib.tsp.encoding import (
    MAX_NETWORK_CITIES,
    checked_count,
    read_order,
    reduced_distances,
    rough_lengths,
)
from tcnn_lib.tsp.ring import Array, wrap

# Every turn and mirror image of a tour is as good. Without a nudge, the outputs would stay balanced between them.
NUDGE = 0.01
FIRMING, FIRMING_SWEEPS = 2, 50
WORK_PER_REPORT = 20_000_000


@dataclass(frozen=True, kw_only=True)
class SoftAssign(Wandering):
    """After Gold and Rangarajan (1996). v_ij is the share of city i that takes position j. In each sweep:

        h_ij = gamma v_ij - sum_m d_im (v_m,j-1 + v_m,j+1)        w = exp(h / T)        v <- v + step (w - v)

    Before the last of these, each w is nudged at random by up to 1%, and its rows and columns are scaled in turn to
    sum to 1. After the schedule, gamma rises by 2 over 50 more sweeps, which makes v choose where it still blends two
    tours. d is in the unit of `encode`, and v is read as a network's outputs are.

    schedule:        how the temperature T falls, and for how many sweeps: a Geometric, Logarithmic or Fast.
    gamma:           how strongly an output reinforces itself. Higher gives more valid runs, and lower shorter ones.
    step:            the share of the way to w that v goes in a sweep.
    normalisations:  how many times the rows and the columns are scaled in a sweep.
    """

    schedule: Cooling = Geometric(0.149, 0.0692)
    gamma: float = 0.219
    step: float = 0.248
    normalisations: int = 22

    solves = Cities
    best_visited_alone = False

    def __post_init__(self) -> None:
        require_schedule(self.schedule)
        require_number("gamma", self.gamma, at_least=0, at_most=LARGEST_SETTING)
        require_number("step", self.step, above=0, at_most=1)
        require_whole("normalisations", self.normalisations, at_least=1, at_most=1000)

    def search(self, problem: Cities, rng: np.random.Generator, progress: Progress) -> tuple[Ends, int]:
        return self.prepare(problem)(rng, progress)

    def prepare(self, problem: Cities) -> OneRun:
        checked_count(problem, MAX_NETWORK_CITIES)
        cooling = [(max(self.schedule(t), SMALLEST_SETTING), self.gamma) for t in range(self.schedule.sweeps)]
        firming = [(cooling[-1][0], self.gamma + FIRMING * t / FIRMING_SWEEPS) for t in range(FIRMING_SWEEPS)]
        return partial(
            self._anneal, problem, reduced_distances(problem.distances), np.array(cooling + firming, float)
        )

    def _anneal(
        self, cities: Cities, d: Array, controls: Array, rng: np.random.Generator, progress: Progress
    ) -> tuple[Ends, int]:
        n, stride = len(d), 1 + WORK_PER_REPORT // (len(d) ** 2 * (len(d) + 4 * self.normalisations))
        v, best, shortest = np.full((n, n), 1 / n), None, np.inf
        for first in range(0, len(controls), stride):
            progress.report()
            some = controls[first : first + stride]
            film = _sweeps(d, v, some, float(self.step), int(self.normalisations), rng)
            lengths = np.nan_to_num(rough_lengths(cities.distances, film), nan=np.inf)
            if lengths.min() < shortest:
                best, shortest = film[lengths.argmin()], lengths.min()
        return Ends(_read(v if best is None else best), _read(v)), len(controls)


def _read(v: Array) -> Any:
    try:
        return read_order(v)
    except Broken as reasons:
        return reasons


@kernel
def _sweeps(d: Array, v: Array, controls: Array, step: float, rounds: int, rng: np.random.Generator) -> Array:
    """Change v in place, and return it as it was after each sweep. `controls` has T and gamma for each."""
    n = len(d)
    film, around, w, columns = (
        np.empty((len(controls), n, n)),
        np.empty((n, n)),
        np.empty((n, n)),
        np.empty(n),
    )
    for t in range(len(controls)):
        T, gamma = controls[t]
        for m in range(n):
            for j in range(n):
                around[m, j] = v[m, wrap(j - 1, n)] + v[m, wrap(j + 1, n)]
        for i in range(n):
            h = w[i]
            for j in range(n):
                h[j] = gamma * v[i, j]
            for m in range(n):
                for j in range(n):
                    h[j] -= d[i, m] * around[m, j]
            top = h.max()  # a row's scale is free, and this one cannot overflow
            for j in range(n):
                w[i, j] = exp_minus(np.float32((top - h[j]) / T)) * (1 + NUDGE * rng.random())
        for _ in range(rounds):
            _normalise(w, columns)
        for i in range(n):
            for j in range(n):
                v[i, j] += step * (w[i, j] - v[i, j])
                film[t, i, j] = v[i, j]
    return film


@kernel
def _normalise(w: Array, columns: Array) -> None:
    n = len(w)
    columns[:] = 0
    for i in range(n):
        scale = 1 / w[i].sum()
        for j in range(n):
            w[i, j] *= scale
            columns[j] += w[i, j]
    for i in range(n):
        for j in range(n):
            w[i, j] /= columns[j]
