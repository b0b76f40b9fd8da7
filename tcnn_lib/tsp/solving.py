"""One way to run any method on any cities."""

import time
from dataclasses import replace
from functools import lru_cache, partial
from types import FunctionType
from typing import Any

import numpy as np

from tcnn_lib.core.batches import check_batch, each_run, random_stream
from tcnn_lib.core.energy import Energy
from tcnn_lib.core.progress import progress_bar
from tcnn_lib.core.runs import Runs, format_cost
from tcnn_lib.core.validation import require_number
from tcnn_lib.dynamics import ChenAihara, Dynamics, minimise
from tcnn_lib.tsp.baselines import TourSearch
from tcnn_lib.tsp.cities import Cities, Tour
from tcnn_lib.tsp.encoding import decode, encode, tour_lengths
from tcnn_lib.tsp.exact import Exact

Method = Dynamics | TourSearch | Exact | FunctionType

QUICK_PROOF_CITIES = 20


def solve(
    cities: Cities,
    method: Method | None = None,
    *,
    runs: int = 32,
    seed: int = 0,
    optimum: float | None = None,
    distance_weight: float | None = None,
    **network_options: Any,
) -> Runs[Tour]:
    """Run `method` (by default ChenAihara()) on the cities, `runs` times. A run's cost is its tour's length.

    A method of your own is a function (distances, rng) -> order. An order that is no tour is an invalid run.

    optimum:          the shortest length, for the optimal rate. Up to 20 cities it is proved for you.
    distance_weight:  networks only; see `encode`.
    network_options:  networks only: `energy`, such as `encode_1985(cities)`, to use in place of `encode`;
                      and `start`, `synchronous`, `max_sweeps` and `trace`, as in `minimise`.
    """
    method = ChenAihara() if method is None else method
    if not isinstance(cities, Cities):
        raise ValueError(
            f"cities must come from tsp.read or tsp.Cities.from_coordinates, not be a {type(cities).__name__}"
        )
    if not isinstance(method, Method):
        raise ValueError(
            f"method must be one like ChenAihara() or tsp.TwoOpt(), with brackets, not {method!r}"
        )
    check_batch(runs, seed)
    if optimum is not None:
        require_number("optimum", optimum, at_least=0)

    if isinstance(method, Dynamics):
        result = _run_network(cities, method, distance_weight, runs=runs, seed=seed, **network_options)
    elif distance_weight is not None or network_options:
        option = next(iter(network_options), "distance_weight")
        raise ValueError(f"{option} is an option for networks, and {type(method).__name__} is not one")
    elif isinstance(method, Exact):
        return _run_exact(cities, method, runs)
    elif isinstance(method, FunctionType):
        result = _run_function(cities, method, runs, seed)
    else:
        result = _run_search(cities, method, runs, seed)

    if optimum is None and len(cities) <= QUICK_PROOF_CITIES:
        optimum = _shortest_length(cities)
    return replace(result, optimum=optimum)


def _run_network(
    cities: Cities, dynamics: Dynamics, weight: float | None, energy: Energy | None = None, **options: Any
) -> Runs[Tour]:
    if energy is None:
        energy = encode(cities, dynamics, distance_weight=weight)
    elif weight is not None:
        raise ValueError("give an energy or a distance_weight, not both: an energy has its weights already")
    elif getattr(energy, "shape", None) != (len(cities), len(cities)):
        raise ValueError(f"energy must be an Energy of {len(cities)} x {len(cities)} neurons, not {energy!r}")
    result: Runs[Any] = minimise(energy, dynamics, score=partial(tour_lengths, cities), **options)
    states: Any = result.states
    return replace(result, decode=lambda run: decode(cities, states[run]))


def _run_search(cities: Cities, method: TourSearch, runs: int, seed: int) -> Runs[Tour]:
    began = time.perf_counter()
    name = type(method).__name__
    orders, sweeps = zip(*each_run(method.prepare(cities.distances), runs, seed, name), strict=True)
    costs = cities.lengths(np.array(orders))
    return Runs(
        name, costs, np.array(sweeps), time.perf_counter() - began, lambda run: cities.tour(orders[run])
    )


def _run_function(cities: Cities, method: FunctionType, runs: int, seed: int) -> Runs[Tour]:
    """In this thread, so that Interrupt reaches the function even inside an endless loop."""
    began = time.perf_counter()
    tours: list[Any] = []
    with progress_bar(method.__name__) as show:
        for run in range(runs):
            order = method(cities.distances, random_stream(seed, run))
            try:
                tours.append(cities.tour(order))
            except ValueError:
                tours.append(None)
            show(run / runs)
    costs = np.array([tour.length if tour else np.nan for tour in tours])
    return Runs(
        method.__name__, costs, np.ones(runs, np.int64), time.perf_counter() - began, tours.__getitem__
    )


def _run_exact(cities: Cities, method: Exact, runs: int) -> Runs[Tour]:
    began = time.perf_counter()
    proof = method.prove(cities.distances)
    tour: Any = None if proof.order is None else cities.tour(proof.order)
    if tour:
        note = "Proved optimal. Nothing here is random, so one solution stands for every run."
    else:
        note = (
            f"No tour was proved optimal within the time limit of {method.time_limit:g} s. "
            f"No tour is shorter than about {format_cost(proof.lower_bound)}."
        )
    return Runs(
        method="Exact",
        costs=np.full(runs, tour.length if tour else np.nan),
        sweeps=np.zeros(runs, dtype=np.int64),
        seconds=time.perf_counter() - began,
        decode=lambda run: tour,
        optimum=tour.length if tour else None,
        note=note,
    )


@lru_cache(maxsize=64)
def _shortest_length(cities: Cities) -> float | None:
    return _run_exact(cities, Exact(time_limit=5), runs=1).optimum
