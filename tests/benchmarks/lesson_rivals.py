"""The settings that lessons 00 to 08 print for their methods and controls: one equal search for each."""

import pandas as pd
from tuning_plan import PLANS, SEED, cooled

from tcnn_lib import dynamics as rules
from tcnn_lib import solve, tsp, tune

TRIALS = 90
COST = {"cost_weight": (0.3, 3.0)}
DESCENT = {"epsilon": (0.03, 0.4), "dt": (0.005, 1.0)} | COST


def ten_descents(distances, rng, epsilon, dt, cost_weight):
    """As in lesson 06."""
    rule, cities = (
        rules.HopfieldTank(epsilon=epsilon, dt=dt, cost_weight=cost_weight),
        tsp.Cities.from_distances(distances),
    )
    return solve(cities, rule, runs=10, max_sweeps=100, seed=rng.integers(10**9)).best


ON_TEN_CITIES = {
    "ten descents": (ten_descents, DESCENT | {"dt": (0.1, 1.5)}),
    "soft descent": (rules.HopfieldTank, DESCENT),
    "Boltzmann": (cooled(rules.Boltzmann), {"first": (0.05, 0.6), "last": (0.03, 0.3)} | COST),
    "Cauchy": (cooled(rules.Cauchy), {"first": (0.5, 60.0)} | COST),
    "Gaussian": (
        cooled(rules.Gaussian),
        {"first": (0.01, 0.6), "last": (0.001, 0.4), "dt": (0.05, 1.0), "epsilon": (0.03, 0.5)}
        | {"last_epsilon": (0.01, 0.2)}
        | COST,
    ),
    "mean field": (cooled(rules.MeanField), {"first": (0.1, 0.8), "last": (0.03, 0.3)} | COST),
    "softassign": (PLANS["SoftAssign"].make, PLANS["SoftAssign"].ranges),
    "Nozawa": (rules.Nozawa, PLANS["Nozawa"].ranges | COST),
}


def measure():
    ten = [tsp.random_cities(10, SEED + number) for number in range(16)]
    twenty = [tsp.random_airports(20, SEED + number) for number in range(8)]
    searches = [(name, *plan, ten, True) for name, plan in ON_TEN_CITIES.items()]
    searches.append(("descent, on 20 airports", rules.HopfieldTank, DESCENT, twenty, False))
    rows = []
    for name, make, ranges, maps, best_visited in searches:
        found = tune(make, ranges, maps, budget=TRIALS, runs=8, max_sweeps=1000, best_visited=best_visited)
        rows.append({"method": name, "settings": found.settings})
    return pd.DataFrame(rows)
