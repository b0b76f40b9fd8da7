"""The defaults on published and on random instances, none of which was used for tuning."""

import time
from importlib.util import find_spec

import numpy as np
import pandas as pd
from support import OPTIMISERS, TSPLIB, tsplib_optima

from tcnn_lib import tsp
from tcnn_lib.core.batches import Progress
from tcnn_lib.dynamics import ChenAihara


def small():
    instances = [(tsp.read(TSPLIB / f"{name}.tsp"), best) for name, best in tsplib_optima(52).items()]
    rows = []
    for method in (ChenAihara(), tsp.TwoOpt(), tsp.NearestNeighbour()):
        batches = [tsp.solve(cities, method, optimum=best) for cities, best in instances]
        rows.append(
            {
                "method": batches[0].method,
                "valid": f"{np.mean([runs.valid for runs in batches]):.1%}",
                "mean gap of the best run": f"{np.mean([r.best.length / r.optimum - 1 for r in batches]):.2%}",
                "total time (s)": f"{sum(runs.seconds for runs in batches):.1f}",
            }
        )
    return pd.DataFrame(rows)


def large():
    tsp.solve(tsp.ten_cities(), tsp.ChaoticTwoOpt(), runs=1)  # compile
    rows, gaps = [], []
    for name in "berlin52 kroA100 lin105 ch150 kroA200 a280 lin318 pcb442 pr1002".split():
        cities, best = tsp.read(TSPLIB / f"{name}.tsp"), tsplib_optima()[name]
        runs = tsp.solve(cities, tsp.ChaoticTwoOpt(), runs=5)
        gaps.append(runs.costs.mean() / best - 1)
        rows.append(
            {"instance": name, "mean gap": f"{gaps[-1]:.2%}", "time per run (s)": f"{runs.seconds / 5:.1f}"}
        )
        if find_spec("elkai"):
            import elkai

            began = time.perf_counter()
            order = elkai.DistanceMatrix(cities.distances.astype(int).tolist()).solve_tsp(runs=1)[:-1]
            rows[-1] |= {
                "LKH gap": f"{cities.tour(order).length / best - 1:.2%}",
                "LKH time (s)": f"{time.perf_counter() - began:.1f}",
            }
    return pd.DataFrame([*rows, {"instance": "mean", "mean gap": f"{np.mean(gaps):.2%}"}]).fillna("")


def scaling():
    tsp.solve(tsp.ten_cities(), tsp.ChaoticTwoOpt(), runs=1)  # compile
    rows = []
    for n in (500, 1500, 5000):
        search, began = (
            tsp.ChaoticTwoOpt(sweeps=1000).prepare(tsp.random_cities(n).distances),
            time.perf_counter(),
        )
        search(np.random.default_rng(0), Progress())
        seconds = time.perf_counter() - began
        rows.append(
            {"cities": n, "one sweep (ms)": f"{seconds:.2f}", "per city (µs)": f"{1000 * seconds / n:.2f}"}
        )
    return pd.DataFrame(rows)


def defaults():
    maps = [tsp.random_cities(10, seed=8000 + number) for number in range(40)]
    methods = {rule.__name__: rule() for rule in OPTIMISERS}
    table = tsp.contest(methods | {"a random tour": lambda d, rng: rng.permutation(len(d))}, maps)
    means = table.groupby("method")[["valid", "gap", "sweeps"]].mean().sort_values("gap")
    return pd.DataFrame(
        {"method": name, "valid": f"{valid:.1%}", "mean gap": f"{gap:.1f}%", "sweeps": f"{sweeps:,.0f}"}
        for name, valid, gap, sweeps in means.itertuples()
    )
