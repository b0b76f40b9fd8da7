"""The annealed network with makespan fed back. Its cost is not quadratic, so it is not a `Dynamics`."""

import math
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tcnn_lib.core.batches import Progress, each_run
from tcnn_lib.core.compiling import kernel
from tcnn_lib.core.method import Attempts, Method
from tcnn_lib.core.validation import require_number
from tcnn_lib.dynamics.schedules import Cooling, Geometric, require_schedule
from tcnn_lib.jobshop.cost_tree import makespan_of
from tcnn_lib.jobshop.encoding import Encoding, encode
from tcnn_lib.jobshop.shop import Numbers, Operations, Shop

Array = NDArray[np.float64]


@dataclass(frozen=True)
class AnnealedNetwork(Method):
    """Each neuron in turn flips with chance 1 / (1 + exp((dE + feedback dM) / T)), starting from all off.

    dM is the change in the decoded makespan, in mean durations. A run's answer is its last state or, with
    `best_visited`, the shortest that it had at the end of a sweep.

    schedule:  how the temperature T falls, and for how many sweeps: a Geometric, Logarithmic or Fast.
    feedback:  how much the makespan counts beside the energy. With 0, it plays no part.
    """

    schedule: Cooling = Geometric(5.46, 0.0169, sweeps=200)
    feedback: float = 167.0

    solves = Shop

    def __post_init__(self) -> None:
        require_schedule(self.schedule)
        require_number("feedback", self.feedback, at_least=0, at_most=1e6)

    def attempt(
        self,
        problem: Shop,
        runs: int,
        seed: int,
        *,
        encoding: Encoding | None = None,
        best_visited: bool = False,
    ) -> Attempts:
        encoding = encode(problem, B=1) if encoding is None else encoding
        landscape = problem.landscape(0, encoding=encoding)
        anneal = partial(self.anneal, encoding, encoding.energy.W.toarray(), best_visited)
        states = np.array(each_run(anneal, runs, seed, self.name), dtype=np.float32)
        details, note = landscape.review(states)
        return Attempts(
            map(landscape.read, states), self.schedule.sweeps, note, states=states, details=details
        )

    def anneal(
        self, encoding: Encoding, W: Array, best_visited: bool, rng: np.random.Generator, progress: Progress
    ) -> Array:
        ops, v, h = encoding.shop.operations, np.zeros(len(W)), encoding.energy.b.copy()
        weight = self.feedback / (ops.duration.mean() or math.inf)
        best, shortest = v, math.inf
        for t in range(self.schedule.sweeps):
            progress.report()
            allowances = self.schedule(t) * rng.logistic(size=len(v))
            _sweep(ops, encoding.rows, encoding.columns, W, h, v, weight, rng.permutation(len(v)), allowances)
            if best_visited and (makespan := makespan_of(ops, encoding.rows, encoding.columns, v)) < shortest:
                best, shortest = v.copy(), makespan
        return best


@kernel
def _sweep(
    ops: Operations,
    rows: Numbers,
    columns: Numbers,
    W: Array,
    h: Array,
    v: NDArray[Any],
    weight: float,
    order: Numbers,
    allowances: Array,
) -> None:
    """A cost is below T times logistic noise with just the chance in the rule."""
    makespan = makespan_of(ops, rows, columns, v)
    for i in order:
        change = 1 - 2 * v[i]
        v[i] += change
        new_makespan = makespan_of(ops, rows, columns, v) if weight else makespan
        if -h[i] * change + weight * (new_makespan - makespan) < allowances[i]:
            h += change * W[i]
            makespan = new_makespan
        else:
            v[i] -= change
