"""One way to run any method on any shop."""

import time
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from tcnn_lib.core.batches import check_batch, each_run
from tcnn_lib.core.runs import Runs
from tcnn_lib.core.validation import require_number
from tcnn_lib.dynamics import Dynamics, minimise
from tcnn_lib.jobshop.annealing import AnnealedNetwork
from tcnn_lib.jobshop.baselines import ShopSearch
from tcnn_lib.jobshop.cost_tree import decode, makespan_of
from tcnn_lib.jobshop.encoding import Encoding, encode
from tcnn_lib.jobshop.exact import Exact
from tcnn_lib.jobshop.shop import Schedule, Shop
from tcnn_lib.jobshop.swaps import ChaoticSwaps

Method = Dynamics | AnnealedNetwork | ShopSearch | Exact


def solve(
    shop: Shop,
    method: Method | None = None,
    *,
    runs: int = 10,
    seed: int = 0,
    optimum: float | None = None,
    encoding: Encoding | None = None,
    **network_options: Any,
) -> Runs[Schedule]:
    """Run `method` (by default ChaoticSwaps()) on the shop, `runs` times. A run's cost is its makespan.

    Every run gives a feasible schedule. For a network, `details` holds each run's final "energy", and whether
    it needed the repair of a "deadlock" or an "overlap".

    encoding:         networks only: one from `encode`, for weights other than the default.
    network_options:  dynamics only: `start`, `synchronous`, `max_sweeps` and `trace`; see `minimise`.
    """
    method = ChaoticSwaps() if method is None else method
    if not isinstance(shop, Shop):
        raise ValueError(f"shop must come from jobshop.read or jobshop.Shop, not be a {type(shop).__name__}")
    if not isinstance(method, Method):
        raise ValueError(
            f"method must be one like jobshop.ChaoticSwaps() or ChenAihara(), with brackets, not {method!r}"
        )
    check_batch(runs, seed)
    if optimum is not None:
        require_number("optimum", optimum, at_least=0)
    name, began = type(method).__name__, time.perf_counter()
    if network_options and not isinstance(method, Dynamics):
        raise ValueError(f"{next(iter(network_options))} is an option for a dynamics, and {name} is not one")
    if encoding is not None and (isinstance(method, ShopSearch | Exact) or encoding.shop.jobs != shop.jobs):
        raise ValueError("an encoding is for a network, and must be of the shop that is being solved")

    if isinstance(method, Dynamics):
        result = _run_dynamics(encoding or encode(shop), method, runs=runs, seed=seed, **network_options)
    elif isinstance(method, AnnealedNetwork):
        encoding = encoding or encode(shop, B=1)
        states = each_run(partial(method.anneal, encoding, encoding.energy.W.toarray()), runs, seed, name)
        result = _decoded(
            encoding, name, np.array(states, dtype=np.float32), np.full(runs, method.schedule.sweeps)
        )
    elif isinstance(method, Exact):
        schedule, proved = method.prove(shop)
        optimum = schedule.makespan if proved else optimum
        note = (
            "Proved optimal."
            if proved
            else f"Not proved optimal within the time limit of {method.time_limit:g} s."
        )
        result = replace(_of_schedules(name, [schedule] * runs, [0] * runs), note=note)
    else:
        starts, steps = zip(*each_run(partial(method.search, shop), runs, seed, name), strict=True)
        result = _of_schedules(name, [Schedule(shop, times) for times in starts], steps)
    return replace(result, optimum=optimum, seconds=time.perf_counter() - began)


def _of_schedules(name: str, schedules: list[Schedule], sweeps: Any) -> Runs[Schedule]:
    costs = np.array([schedule.makespan for schedule in schedules], dtype=float)
    return Runs(name, costs, np.array(sweeps), 0.0, schedules.__getitem__)


def _run_dynamics(encoding: Encoding, dynamics: Dynamics, **options: Any) -> Runs[Schedule]:
    def makespans(states: Any) -> Any:
        cells = (encoding.shop.operations, encoding.rows, encoding.columns)
        return np.array([makespan_of(*cells, v) for v in np.ascontiguousarray(states, dtype=float)])

    raw = minimise(encoding.energy, dynamics, score=makespans, **options)
    result = _decoded(encoding, raw.method, raw.states, raw.sweeps)
    return replace(result, traces=raw.traces, note=f"{result.note} {raw.note}".strip())


def _decoded(encoding: Encoding, name: str, states: Any, sweeps: Any) -> Runs[Schedule]:
    decodings = [decode(encoding.shop, encoding.matrix(v)) for v in states]
    details = {
        "energy": np.round(encoding.energy(states > 0.5), 9) + 0,
        "deadlock": np.array([one.deadlock for one in decodings]),
        "overlap": np.array([one.overlap for one in decodings]),
    }
    note = (
        f"Of {len(states):,} runs, {np.sum(details['energy'] == 0):,} reached zero energy, "
        f"{details['deadlock'].sum():,} needed a deadlock repaired and {details['overlap'].sum():,} an overlap."
    )
    result = _of_schedules(name, [one.schedule for one in decodings], sweeps)
    return replace(result, states=states, details=details, note=note)
