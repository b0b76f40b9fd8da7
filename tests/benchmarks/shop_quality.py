"""ChaoticSwaps on published shops, beside CP-SAT where OR-Tools is installed."""

import time
from importlib.util import find_spec

import numpy as np
import pandas as pd
import practice
from support import HARD, JSPLIB, published_optima

from tcnn_lib import contest, jobshop

GROUPS = {
    "la01 to la15": [JSPLIB / f"la{n:02}" for n in range(1, 16)],
    **{name: [JSPLIB / name] for name in ("ft06", "ft10", "ta01")},
    **{name: [HARD / name] for name in ("la29", "swv01", "ta21", "ta41", "ta71")},
}
STEPS = 200_000


def cp_sat(shop):
    from ortools.sat.python import cp_model

    model, horizon = cp_model.CpModel(), int(shop.operations.duration.sum())
    makespan, bars = model.new_int_var(0, horizon, ""), [[] for _ in shop.machine_names]
    for job in shop.jobs:
        free = 0
        for machine, duration in job:
            start = model.new_int_var(0, horizon, "")
            model.add(start >= free)
            bars[machine].append(model.new_fixed_size_interval_var(start, duration, ""))
            free = start + duration
        model.add(makespan >= free)
    for queue in bars:
        model.add_no_overlap(queue)
    model.minimize(makespan)
    solver, began = cp_model.CpSolver(), time.perf_counter()
    solver.parameters.max_time_in_seconds, solver.parameters.num_workers = (15 if len(shop) > 1000 else 6), 1
    solver.solve(model)
    return solver.objective_value, time.perf_counter() - began


def swaps(shop):
    runs = jobshop.solve(shop, runs=5)
    return runs.costs.mean(), runs.seconds / len(runs)


def measure():
    jobshop.solve(jobshop.ft06(), runs=1)  # compile
    solvers, rows = {"ChaoticSwaps": swaps} | ({"CP-SAT": cp_sat} if find_spec("ortools") else {}), []
    optima = published_optima("jsplib") | published_optima("hard")
    for group, paths in GROUPS.items():
        shops, best = [jobshop.read(path) for path in paths], [optima[path.name] for path in paths]
        dispatched = contest({"MWKR": jobshop.MWKR(), "SPT": jobshop.SPT()}, shops, runs=5, optima=best)
        row = {"shops": group, "best dispatch rule": f"{dispatched.means().min(axis=1).mean():.1f}%"}
        for label, solver in solvers.items():
            found, seconds = np.transpose([solver(shop) for shop in shops])
            row |= {
                f"{label} gap": f"{np.mean(found / best - 1):.2%}",
                f"{label} time (s)": f"{seconds.mean():.2f}",
            }
        rows.append(row)
    return pd.DataFrame(rows)


def rivals():
    sizes = [(15, 10), (15, 15), (20, 15)]
    shops = [kind(*size, 8300 + seed) for kind in practice.SHOPS[:2] for size in sizes for seed in range(3)]
    methods = {
        "ChaoticSwaps": jobshop.ChaoticSwaps(steps=STEPS),
        "the same, with softness=0": jobshop.ChaoticSwaps(steps=STEPS, softness=0),
        "TabuSwaps": jobshop.TabuSwaps(steps=STEPS),
        "NoisySwaps": jobshop.NoisySwaps(steps=STEPS),
    }
    table = contest(methods, shops, runs=2)
    extra = table.differences("ChaoticSwaps")[["difference", "low", "high"]]
    return pd.DataFrame(
        {
            "method": name,
            "gap": f"{gap:.2f}%",
            "minus ChaoticSwaps": "{:+.2f} ({:+.2f} to {:+.2f})".format(*extra.loc[name]),
        }
        for name, gap in table.means().mean().items()
    )
