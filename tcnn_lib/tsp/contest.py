"""Every method on every map, as one table."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd
from joblib import Parallel, delayed

from tcnn_lib.core.batches import check_batch
from tcnn_lib.core.progress import progress_bar
from tcnn_lib.core.runs import SAME_COST
from tcnn_lib.dynamics import Dynamics
from tcnn_lib.tsp.cities import Cities
from tcnn_lib.tsp.exact import Exact
from tcnn_lib.tsp.solving import solve

PROVED_CITIES = 100
PROOF_SECONDS = 20


def contest(
    methods: Mapping[str, Any],
    maps: Sequence[Cities],
    *,
    runs: int = 16,
    seed: int = 0,
    max_sweeps: int | None = None,
    optima: Sequence[float] | None = None,
    n_jobs: int | None = None,
) -> pd.DataFrame:
    """A row per method, map and run, with its length, gap (in per cent), sweeps and share of the time.

    Gaps are measured from `optima`. Left out, they are proved for maps of up to 100 cities, and otherwise the
    shortest tour of the contest stands in; the column "proved" says which. An invalid run's gap is NaN.

    `max_sweeps` limits the networks. Other methods carry their own `sweeps`.

    Each batch is a joblib task, so `n_jobs` or `joblib.parallel_config` can spread them over processes or a
    Dask cluster. Only the times then differ.
    """
    check_batch(runs, seed)
    if not isinstance(methods, Mapping) or not methods:
        raise ValueError('methods must be a dictionary such as {"2-opt": tsp.TwoOpt()}')
    if isinstance(maps, Cities) or not len(maps) or not all(isinstance(cities, Cities) for cities in maps):
        raise ValueError("maps must be a list of Cities, such as [tsp.ten_cities()]")
    if optima is not None and len(optima) != len(maps):
        raise ValueError(f"there are {len(maps)} maps but {len(optima)} optima")

    tasks = [
        delayed(_batch)(name, method, number, cities, runs, seed, max_sweeps)
        for name, method in methods.items()
        for number, cities in enumerate(maps)
    ]
    batches = []
    with progress_bar("Contest") as show:
        for batch in Parallel(n_jobs, return_as="generator")(tasks):
            batches.append(batch)
            show(len(batches) / len(tasks))
    table = pd.concat(batches, ignore_index=True)

    known = np.array(
        Parallel(n_jobs)(map(delayed(_optimum), maps)) if optima is None else optima, dtype=float
    )
    table["proved"] = ~np.isnan(known)[table["map"]]
    best = np.where(table["proved"], known[table["map"]], table.groupby("map")["length"].transform("min"))
    table["optimal"] = table["length"] <= best * (1 + SAME_COST)
    table["gap"] = (100 * (table["length"] / best - 1)).mask(
        table["optimal"] & (best <= table["length"] * (1 + SAME_COST)), 0
    )
    return table


def _batch(
    name: str, method: Any, number: int, cities: Cities, runs: int, seed: int, max_sweeps: int | None
) -> pd.DataFrame:
    limit: Any = (
        {"max_sweeps": min(max_sweeps, method.longest_run)}
        if max_sweeps and isinstance(method, Dynamics)
        else {}
    )
    result = solve(cities, method, runs=runs, seed=seed, optimum=0, **limit)  # 0 spares each task a proof
    columns = {
        "method": name,
        "map": number,
        "run": range(runs),
        "valid": result.valid,
        "length": result.costs,
    }
    return pd.DataFrame(columns | {"sweeps": result.sweeps, "seconds": result.seconds / runs})


def _optimum(cities: Cities) -> float | None:
    return solve(cities, Exact(PROOF_SECONDS), runs=1).optimum if len(cities) <= PROVED_CITIES else None
