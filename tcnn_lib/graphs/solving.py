"""The method that suits a cut. It has no rules to weigh against its cost, so it needs no pilot runs."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from tcnn_lib.core.solve import Choice, choose
from tcnn_lib.dynamics import Boltzmann, Geometric
from tcnn_lib.dynamics.pilots import refuse_weights
from tcnn_lib.graphs.problems import MaxCut

FIRST_TEMPERATURE, LAST_TEMPERATURE = 0.571, 0.0697
SWEEPS_PER_NODE, SHORTEST_RUN, LONGEST_RUN = 20, 1000, 20_000
WORK = 1e6  # for 32 runs, in microseconds of a typical core, as estimated from the graph's size


def cut_annealer(sweeps: int, first: float = FIRST_TEMPERATURE, last: float = LAST_TEMPERATURE) -> Boltzmann:
    return Boltzmann(Geometric(first, last, sweeps), cost_weight=1.0)


@choose.register
def _choose(problem: MaxCut, seed: int, options: Mapping[str, Any]) -> Choice:
    refuse_weights(options)
    affordable = WORK / (20 + 0.05 * len(problem.nodes) + 0.004 * len(problem.edges))
    sweeps = np.clip(min(affordable, SWEEPS_PER_NODE * len(problem.nodes)), SHORTEST_RUN, LONGEST_RUN)
    method = cut_annealer(round(int(sweeps), -2))
    return Choice(method, f"For a cut, solve chose {method.name} over {method.schedule.sweeps:,} sweeps.")
