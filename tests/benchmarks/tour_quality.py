"""The defaults on published and on random instances, none of which was used for tuning."""

import time
from importlib.util import find_spec

import numpy as np
import pandas as pd
import practice
from support import HARD, OPTIMISERS, TSPLIB, published_optima, tsplib_optima

from tcnn_lib import mean_interval, solve, tsp
from tcnn_lib.dynamics import ChenAihara

SEARCHES = [tsp.ChaoticTwoOpt, tsp.AnnealedTwoOpt, tsp.TabuTwoOpt, tsp.RestartedTwoOpt, tsp.Genetic]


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
    names = "berlin52 kroA100 lin105 ch150 kroA200 a280 lin318 pcb442 pr1002".split()
    return beside_lkh({TSPLIB / f"{name}.tsp": tsplib_optima()[name] for name in names})


def hard():
    return beside_lkh(
        {HARD / name: best for name, best in published_optima("hard").items() if ".tsp" in name}
    )


def beside_lkh(optima):
    compile_searches()
    rows, gaps = [], []
    for path, best in optima.items():
        cities = tsp.read(path)
        runs = tsp.solve(cities, tsp.ChaoticTwoOpt(), runs=5, optimum=best)
        gaps.append(runs.gaps.mean())
        rows.append(
            {
                "instance": path.stem,
                "mean gap": f"{gaps[-1]:.2f}%",
                "time per run (s)": f"{runs.seconds / 5:.1f}",
            }
        )
        if find_spec("elkai"):
            import elkai

            began = time.perf_counter()
            order = elkai.DistanceMatrix(cities.distances.astype(int).tolist()).solve_tsp(runs=1)[:-1]
            rows[-1] |= {
                "LKH gap": f"{cities.tour(order).length / best - 1:.2%}",
                "LKH time (s)": f"{time.perf_counter() - began:.1f}",
            }
    return pd.DataFrame([*rows, {"instance": "mean", "mean gap": f"{np.mean(gaps):.2f}%"}]).fillna("")


def compile_searches():
    for kind in SEARCHES:
        tsp.solve(practice.clustered_map(50, 0), kind(sweeps=10), runs=1)


def rivals():
    compile_searches()
    sixty = [tsp.random_cities(60, seed=8100 + number) for number in range(20)]
    optima = [tsp.solve(cities, tsp.Exact()).optimum for cities in sixty]
    mixed = [kind(400, 8200 + number) for number, kind in enumerate(practice.MAPS * 2)]
    rounds = {f"60 cities, {sweeps:,} sweeps": (sixty, optima, sweeps) for sweeps in (3, 30, 300)}
    columns = {}
    for label, (maps, known, sweeps) in (rounds | {"400 cities, 1,000 sweeps": (mixed, None, 1000)}).items():
        table = tsp.contest(
            {kind.__name__: kind(sweeps=sweeps) for kind in SEARCHES}, maps, runs=2, optima=known
        )
        columns[label] = table.means().apply(
            lambda gaps: "{:.2f} ({:.2f} to {:.2f})".format(*mean_interval(gaps))
        )
    columns["time of that run (s)"] = table.means("seconds").mean().round(1)
    return pd.DataFrame(columns).reset_index()


def scaling():
    compile_searches()
    rows = []
    for n in (500, 2000, 5000):
        row = {"cities": f"{n:,}"}
        for kind, make in {"uniform": tsp.random_cities, "clustered": practice.clustered_map}.items():
            runs = solve(make(n, 0), runs=1)
            row |= {f"{kind}: sweeps": f"{runs.sweeps[0]:,}", f"{kind}: time (s)": f"{runs.seconds:.1f}"}
        rows.append(row)
    return pd.DataFrame(rows)


def defaults():
    maps = [tsp.random_cities(12, seed=8000 + number) for number in range(30)]
    methods = {rule.__name__: rule() for rule in [*OPTIMISERS, tsp.SoftAssign]}
    methods["a random tour"] = lambda d, rng: rng.permutation(len(d))
    columns = {}
    for scoring, best in {"best visited": True, "last state": False}.items():
        summary = tsp.contest(methods, maps, max_sweeps=1100, best_visited=best).summary()
        columns[f"valid, {scoring}"] = (summary["valid"] / summary["runs"]).map("{:.1%}".format)
        columns[f"gap, {scoring}"] = summary["mean gap"].map("{:.1f}%".format)
    table = pd.DataFrame(columns).reset_index()
    return table.sort_values("gap, best visited", key=lambda gaps: gaps.str.rstrip("%").astype(float))
