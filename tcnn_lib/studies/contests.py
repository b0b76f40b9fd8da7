"""Every method on every problem, as one table that can compare them."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd
from joblib import Parallel, delayed

from tcnn_lib.core.batches import check_batch
from tcnn_lib.core.method import Method, as_method
from tcnn_lib.core.problem import Problem
from tcnn_lib.core.progress import progress_bar
from tcnn_lib.core.runs import gaps
from tcnn_lib.core.solve import require_problem, solve
from tcnn_lib.core.validation import require_number, require_whole
from tcnn_lib.studies.results import Contest


def contest(
    methods: Mapping[str, Any],
    problems: Sequence[Problem],
    *,
    runs: int = 16,
    seed: int = 0,
    max_sweeps: int | None = None,
    best_visited: bool = True,
    optima: Sequence[float | None] | None = None,
    prove: bool = True,
    n_jobs: int | None = None,
) -> Contest:
    """Run every method on every problem. The result is a pandas table with a row per run: see `Contest`.

    methods:     by name: anything that `solve` takes, and None for the method that it would choose. If a
                 function of yours raises an error, that run is not valid, and the table says why.
    problems:    a list. Methods are compared problem by problem, so more problems tell more than more runs.
    runs:        of each method on each problem.
    seed:        as in `solve`, and the same for every method.
    max_sweeps:  a limit for the dynamics. Other methods carry their own `sweeps` or `steps`.
    best_visited:  how every method's runs are scored: on the best valid state visited or, if False, on the last.
    optima:      the lowest cost of each problem, or None where you do not know it.
    prove:       whether to prove the unknown optima of small problems. Where none is proved, gaps are measured
                 from the best run of the contest, and the column "proved" says so.
    n_jobs:      how many processes to use; -1 is one per core. Each batch of runs is a joblib task, so
                 `joblib.parallel_config` can send them to a Dask cluster. Only the times then differ.
    """
    check_batch(runs, seed)
    if max_sweeps is not None:
        require_whole("max_sweeps", max_sweeps, at_least=1)
    if not isinstance(best_visited, bool):
        raise ValueError(f"best_visited must be True or False, not {best_visited!r}")
    if not isinstance(methods, Mapping) or not methods:
        raise ValueError('methods must be a dictionary such as {"2-opt": tsp.TwoOpt()}')
    if max_sweeps and any(method is None for method in methods.values()):
        raise ValueError(
            "max_sweeps cannot limit a method of None, which chooses its own length: name a dynamics"
        )
    given = checked_optima(problems, optima)
    tasks = [
        delayed(_batch)(name, _entry(method, problem), number, problem, runs, seed, max_sweeps, best_visited)
        for name, method in methods.items()
        for number, problem in enumerate(problems)
    ]
    batches = []
    with progress_bar("Contest") as show:
        for batch in Parallel(n_jobs, return_as="generator")(tasks):
            batches.append(batch)
            show(len(batches) / len(tasks))
    table = pd.concat(batches, ignore_index=True)

    unknown = [number for number, optimum in enumerate(given) if prove and np.isnan(optimum)]
    given[unknown] = Parallel(n_jobs)(delayed(problems[n].prove_optimum)(patient=True) for n in unknown)
    optimum = given[table["problem"]]
    table["proved"] = ~np.isnan(optimum)
    best = np.where(table["proved"], optimum, table.groupby("problem")["cost"].transform("min"))
    table["gap"] = gaps(table["cost"].to_numpy(), best)
    table["optimal"] = table["gap"] <= 0
    table["scored"] = "best visited" if best_visited else "last state"
    return Contest(table)


def checked_optima(problems: Any, optima: Sequence[float | None] | None) -> Any:
    """An array with each problem's optimum, or NaN."""
    if not isinstance(problems, Sequence) or not problems:
        raise ValueError("problems must be a list, such as [tsp.ten_cities()]")
    for problem in problems:
        require_problem(problem)
    known = [None] * len(problems) if optima is None else list(optima)
    if len(known) != len(problems):
        raise ValueError(f"there are {len(problems)} problems but {len(known)} optima")
    for optimum, problem in zip(known, problems, strict=True):
        if optimum is not None and optimum == optimum:  # a table's empty cell is NaN
            require_number("each optimum", optimum, at_least=problem.lowest_cost)
    return np.array(known, dtype=float)


def _entry(method: Any, problem: Problem) -> Method | None:
    return None if method is None else as_method(method, problem, forgiving=True)


def _batch(
    name: str,
    method: Method | None,
    number: int,
    problem: Problem,
    runs: int,
    seed: int,
    max_sweeps: int | None,
    best_visited: bool,
) -> pd.DataFrame:
    limit = method.within(max_sweeps) if method and max_sweeps else {}
    scoring = method.scored(best_visited) if method else {"best_visited": best_visited}
    options: dict[str, Any] = {**limit, **scoring}
    result = solve(problem, method, runs=runs, seed=seed, **options)
    return pd.DataFrame(
        {
            "method": [name] * runs,
            "problem": number,
            "run": range(runs),
            "valid": result.valid,
            "cost": result.costs,
            "sweeps": result.sweeps,
            "seconds": result.seconds / runs,
            "why": ["; ".join(rules) for rules in result.broken],
        }
    )
