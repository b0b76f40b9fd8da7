"""ChaoticSwaps on published shops, beside CP-SAT where OR-Tools is installed."""

import time
from importlib.util import find_spec

import numpy as np
import pandas as pd
from support import JSPLIB, published_optima

from tcnn_lib import jobshop

GROUPS = {
    "ft06": ["ft06"],
    "la01 to la15": [f"la{n:02}" for n in range(1, 16)],
    "ft10": ["ft10"],
    "ta01": ["ta01"],
}
CP_SAT_SECONDS = 5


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
    solver.parameters.max_time_in_seconds, solver.parameters.num_workers = CP_SAT_SECONDS, 1
    solver.solve(model)
    return solver.objective_value, time.perf_counter() - began


def swaps(shop):
    runs = jobshop.solve(shop)
    return runs.costs.mean(), runs.seconds / len(runs)


def measure():
    jobshop.solve(jobshop.ft06(), runs=1)  # compile
    solvers, rows = {"ChaoticSwaps": swaps} | ({"CP-SAT": cp_sat} if find_spec("ortools") else {}), []
    for group, names in GROUPS.items():
        row = {"shops": group}
        for label, solver in solvers.items():
            found, seconds = np.transpose([solver(jobshop.read(JSPLIB / name)) for name in names])
            gap = np.mean(found / [published_optima("jsplib")[name] for name in names] - 1)
            row |= {f"{label} gap": f"{gap:.2%}", f"{label} time (s)": f"{seconds.mean():.2f}"}
        rows.append(row)
    return pd.DataFrame(rows)
