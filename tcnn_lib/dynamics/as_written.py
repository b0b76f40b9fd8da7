"""`minimise`: `solve` with nothing rescaled, for studying a dynamics on exactly the energy that was written."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from tcnn_lib.core.energy import Energy
from tcnn_lib.core.problem import Broken, Landscape, Outputs, Problem, Score
from tcnn_lib.core.runs import Runs
from tcnn_lib.core.solve import solve
from tcnn_lib.dynamics.base import Dynamics


def minimise(
    energy: Energy,
    dynamics: Dynamics,
    *,
    runs: int = 32,
    seed: int = 0,
    start: ArrayLike | None = None,
    synchronous: bool = False,
    max_sweeps: int | None = None,
    trace: bool = False,
    best_visited: bool | None = None,
    score: Score | None = None,
    optimum: float | None = None,
) -> Runs[NDArray[np.int64]]:
    """Let `dynamics` descend `energy` as it was written, `runs` times. An answer is the 0/1 state, v > 1/2.

    A state that breaks one of a builder's rules is not valid. `runs`, `seed` and `optimum` are as in `solve`.

    start:         u(0), for all runs or one per run. Left out, each run draws its own.
    synchronous:   every neuron hears the outputs from before the sweep.
    max_sweeps:    left out, the dynamics' cooling time plus 1,000. A run that settles stops sooner.
    trace:         keep u, v, E and the control parameter at every sweep, in `Runs.traces`.
    best_visited:  True scores a run on the best valid state that it visited, and False on its last. Left out, it is
                   the last, unless the dynamics never settles.
    score:         a cost of your own: a function from a stack of outputs to a number for each, or NaN for one
                   that is not valid. Left out, the cost is E of the 0/1 state.
    """
    if not isinstance(energy, Energy):
        raise ValueError(f"energy must be an Energy, such as builder.build(), not {type(energy).__name__}")
    if not isinstance(dynamics, Dynamics):
        raise ValueError(f"dynamics must be an update rule, such as ChenAihara(), not {dynamics!r}")
    return solve(
        _AsWritten(energy, score),
        dynamics,
        runs=runs,
        seed=seed,
        optimum=optimum,
        start=start,
        synchronous=synchronous,
        max_sweeps=max_sweeps,
        trace=trace,
        best_visited=best_visited,
    )


@dataclass(frozen=True)
class _AsWritten(Problem[NDArray[np.int64]]):
    """Its proposals are the outputs themselves, because a `score` may read them in a way of its own."""

    written: Energy
    score: Score | None

    def judge(self, proposal: Outputs) -> tuple[NDArray[np.int64], float]:
        state, cost = self.written.judge(proposal > 0.5)
        if self.score is not None and np.isnan(cost := float(self.score(proposal[None])[0])):
            raise Broken("the score is NaN")
        return state, cost

    def landscape(self, cost_weight: float, **_: Any) -> Landscape:
        return replace(self.written.as_written(), read=np.asarray, score=self._costs)

    def prove_optimum(self, patient: bool = False) -> float | None:
        return self.written.prove_optimum(patient) if self.score is None else None

    def _costs(self, states: Outputs) -> NDArray[np.float64]:
        if self.score is None:
            return self.written.costs(states)
        return np.where(self.written.faults(states) == 0, self.score(states), np.nan)
