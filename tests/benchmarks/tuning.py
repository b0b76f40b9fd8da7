"""A search for each method's settings. Every method gets the same budget of `tune`, on the same random maps.

python tests/benchmarks/tuning.py [METHOD ...]
"""

import sys
from functools import partial

from tcnn_lib import dynamics as rules
from tcnn_lib import tsp, tune

CANDIDATES, RUNS, BUDGET = 60, 16, 1100
REACH = 4  # no setting moves further than this factor, so that no method is tuned into another one
CEILINGS = {"k": 0.99, "i0": 1.0, "mutation": 1.0, "dt": 1.0}
# Lessons and tests draw their maps from seeds below 900,000.
SMALL = [tsp.random_cities(n, seed=900_000 + number) for number, n in enumerate([10] * 18 + [15, 20, 20])]
LARGE = [tsp.random_cities(200, seed=900_100 + number) for number in range(3)] + [
    tsp.random_airports(200, 900_000)
]


def scheduled(rule):
    return lambda first, last, **rest: rule(rules.Geometric(first, last), **rest)


# Each method, and the middle of each setting's range.
METHODS = {
    "HopfieldTank": (rules.HopfieldTank, {"epsilon": 0.15, "dt": 0.06, "cost_weight": 0.5}),
    "MeanField": (scheduled(rules.MeanField), {"first": 0.3, "last": 0.02, "cost_weight": 0.8}),
    "Boltzmann": (scheduled(rules.Boltzmann), {"first": 0.25, "last": 0.05, "cost_weight": 0.7}),
    "Cauchy": (
        lambda first, **rest: rules.Cauchy(rules.Fast(first), **rest),
        {"first": 10, "cost_weight": 0.6},
    ),
    "Gaussian": (
        scheduled(rules.Gaussian),
        {"first": 0.03, "last": 0.003, "dt": 0.3, "epsilon": 0.25, "last_epsilon": 0.02, "cost_weight": 0.5},
    ),
    "Nozawa": (rules.Nozawa, {"alpha": 0.073, "z": 0.13, "i0": 0.5, "cost_weight": 0.85}),
    "Inoue": (rules.Inoue, {"gain": 150, "tolerance": 0.0043, "cost_weight": 0.85}),
    "ChenAihara": (
        rules.ChenAihara,
        {"alpha": 0.03, "z0": 0.1, "i0": 0.5, "beta": 0.003, "cost_weight": 0.7},
    ),
    "NoisyChenAihara": (
        rules.NoisyChenAihara,
        {"alpha": 0.03, "z0": 0.1, "beta": 0.003, "noise0": 0.005, "noise_beta": 0.005, "cost_weight": 0.7},
    ),
    "WangSmith": (rules.WangSmith, {"epsilon": 0.15, "beta": 0.004, "cost_weight": 0.5}),
    "Hayakawa": (rules.Hayakawa, {"dt": 0.43, "amplitude": 0.48, "epsilon": 0.0063, "cost_weight": 0.7}),
    "SimulatedBifurcation": (rules.SimulatedBifurcation, {"dt": 0.5, "coupling": 0.5, "cost_weight": 0.6}),
    "YangChenHuang": (rules.YangChenHuang, {"k": 0.7, "alpha": 0.19, "beta": 0.002, "cost_weight": 0.6}),
    "ChaoticTwoOpt": (
        partial(tsp.ChaoticTwoOpt, sweeps=1000),
        {"k": 0.3, "theta": 0.7, "epsilon": 0.002, "first_kappa": 1, "last_kappa": 4},
    ),
    "AnnealedTwoOpt": (
        partial(tsp.AnnealedTwoOpt, sweeps=1000),
        {"first_temperature": 0.4, "last_temperature": 0.05},
    ),
    "TabuTwoOpt": (partial(tsp.TabuTwoOpt, sweeps=1000), {"tenure": 15}),
    "Genetic": (
        lambda population, mutation: tsp.Genetic(
            sweeps=1000, population=round(population), mutation=mutation
        ),
        {"population": 20, "mutation": 0.5},
    ),
}


def search(make, middles):
    ranges = {name: (x / REACH, min(x * REACH, CEILINGS.get(name, 1e9))) for name, x in middles.items()}
    if isinstance(make(**middles), rules.Dynamics):
        return tune(make, ranges, SMALL, budget=CANDIDATES, runs=RUNS, max_sweeps=BUDGET)
    return tune(make, ranges, LARGE, budget=CANDIDATES, runs=2)


if __name__ == "__main__":
    for name in sys.argv[1:] or METHODS:
        print(f"{name}: {search(*METHODS[name])}", flush=True)
