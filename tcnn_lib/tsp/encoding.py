"""From cities to an energy, and from a network's outputs back to a tour.

Neuron (i, j) is on when city i takes position j of the tour.
"""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from tcnn_lib.core.builder import EnergyBuilder
from tcnn_lib.core.compiling import kernel
from tcnn_lib.core.energy import Energy
from tcnn_lib.core.problem import Broken, Landscape
from tcnn_lib.core.validation import finite_array, require_number
from tcnn_lib.dynamics import ChenAihara, Dynamics
from tcnn_lib.tsp.ring import length

if TYPE_CHECKING:
    from tcnn_lib.tsp.cities import Cities, Tour

MAX_NETWORK_CITIES = 150
LEAST_LEG = 0.25
MAX_DENSE_CITIES = 50  # the 1985 energy joins every pair of neurons


def encode(
    cities: Cities, dynamics: Dynamics | None = None, *, distance_weight: float | None = None
) -> Energy:
    """E = 1/2 [sum_i (sum_j v_ij - 1)^2 + sum_j (sum_i v_ij - 1)^2] + W2 sum_ijm d_im v_ij v_m,j+1.

    `distance_weight` is W2, on raw distances: the energy of a tour is then W2 times its length. Left out,
    d is `reduced_distances` and W2 is the `cost_weight` of the dynamics (by default, of ChenAihara).
    """
    return _energy(cities, (dynamics or ChenAihara).cost_weight, distance_weight)


def landscape(
    cities: Cities, cost_weight: float, distance_weight: float | None, energy: Energy | None
) -> Landscape:
    weighs_cost = energy is None and distance_weight is None
    knob = "cost_weight" if weighs_cost else "weight on the distances"
    if energy is None:
        energy = _energy(cities, cost_weight, distance_weight)
    elif distance_weight is not None:
        raise ValueError("give an energy or a distance_weight, not both: an energy has its weights already")
    elif getattr(energy, "shape", None) != (len(cities), len(cities)):
        raise ValueError(f"energy must be an Energy of {len(cities)} x {len(cities)} neurons, not {energy!r}")
    advice = f"Try a lower {knob}, or a search such as tsp.TwoOpt(), which always gives a tour."
    return Landscape(energy, read_order, partial(rough_lengths, cities.distances), weighs_cost, advice)


def _energy(cities: Cities, cost_weight: float, distance_weight: float | None) -> Energy:
    n = checked_count(cities, MAX_NETWORK_CITIES)
    if distance_weight is None:
        require_number("cost_weight", cost_weight, at_least=0, at_most=1e6)
        costs = cost_weight * reduced_distances(cities.distances)
    else:
        require_number("distance_weight", distance_weight, at_least=0, at_most=1e100)
        costs = distance_weight * cities.distances

    builder = EnergyBuilder(n, n)
    neuron = builder.neurons
    for i in range(n):
        builder.exactly_one(neuron[i, :])  # city i has one position
        builder.exactly_one(neuron[:, i])  # position i has one city
        builder.pair_cost(neuron[:, i, None], neuron[None, :, (i + 1) % n], costs)
    return builder.build()


def encode_1985(
    cities: Cities,
    *,
    A: float = 500,
    B: float = 500,
    C: float = 200,
    D: float = 500,
    target: float | None = None,
) -> Energy:
    """Hopfield and Tank's own energy, on raw distances. Its third term is not reduced, so W has a diagonal.

        E = A/2 sum_i sum_{j != l} v_ij v_il + B/2 sum_j sum_{i != m} v_ij v_mj
          + C/2 (sum v - target)^2 + D sum_ijm d_im v_ij v_m,j+1

    `target` is their n', by default 1.5 n. The defaults are the settings commonly quoted for ten cities.
    """
    n = checked_count(cities, MAX_DENSE_CITIES)
    target = 1.5 * n if target is None else target
    for name, value in {"A": A, "B": B, "C": C, "D": D, "target": target}.items():
        require_number(name, value, at_least=0, at_most=1e100)
    same, onward = np.eye(n), np.roll(np.eye(n), 1, axis=1)
    W = -A * np.kron(same, 1 - same) - B * np.kron(1 - same, same) - C
    W -= D * np.kron(cities.distances, onward + onward.T)
    return Energy(W, np.full(n * n, C * target), C * target**2 / 2, (n, n))


def checked_count(cities: Cities, limit: int) -> int:
    if len(cities) > limit:
        raise ValueError(
            f"{len(cities):,} cities are too many for this network of n x n neurons: the limit is {limit}. "
            "tsp.TwoOpt() takes more."
        )
    return len(cities)


def reduced_distances(distances: NDArray[np.float64]) -> NDArray[np.float64]:
    """Distances from 0 to 1, with no unit, that put all tours in the same order as the raw ones.

    Every tour enters and leaves each city once, so taking a constant off all of one city's distances
    shortens every tour equally. Each city grows a circle until it touches another's, and only the gaps
    between circles count. A remote city then no longer makes all the other distances look alike.
    """
    gaps = distances / (distances.max() or 1)
    np.fill_diagonal(gaps, np.inf)
    for _ in range(30):
        growth = gaps.min(axis=1) / 2
        gaps -= growth[:, None] + growth
    np.fill_diagonal(gaps, 0)
    # Rounding errors depend on the unit, and chaos would magnify them: neither scale them up nor keep them.
    gaps = np.round(gaps / max(gaps.max(), 1e-6), 6)
    if gaps.any(axis=1).all() and np.count_nonzero(distances) == gaps.size - len(gaps):
        return gaps
    # If cities coincide, or all of one city's legs are free, a spare neuron could rest half on, at no net input.
    return (gaps + LEAST_LEG * (1 - np.eye(len(gaps)))) / (1 + LEAST_LEG)


def decode(cities: Cities, v: ArrayLike) -> Tour | None:
    """The tour that outputs v spell, or None. A neuron is on when its output is above the state's mean."""
    outputs = finite_array("v", v)
    if outputs.shape != (len(cities), len(cities)):
        raise ValueError(f"v must be {len(cities)} x {len(cities)}, not of shape {outputs.shape}")
    orders, valid = _read_orders(np.ascontiguousarray(outputs[None]))
    return cities.tour(orders[0]) if valid[0] else None


def tour_lengths(cities: Cities, states: NDArray[Any]) -> NDArray[np.float64]:
    """The length of the tour in each state of a stack, and NaN where a state is no tour."""
    if np.shape(states)[1:] != (len(cities), len(cities)):
        raise ValueError(
            f"states must be a stack of {len(cities)} x {len(cities)}, not of shape {np.shape(states)}"
        )
    orders, valid = _read_orders(np.ascontiguousarray(states))
    lengths = np.full(len(states), np.nan)
    if valid.any():
        lengths[valid] = cities.lengths(orders[valid])
    return lengths


def read_order(v: NDArray[Any]) -> NDArray[np.int64]:
    orders, valid = _read_orders(np.ascontiguousarray(v[None]))
    if valid[0]:
        return orders[0]
    on = v > v.mean(dtype=float)
    faults = {
        "a city has no position": (on.sum(axis=1) == 0).any(),
        "a city has several positions": (on.sum(axis=1) > 1).any(),
        "a position has no city": (on.sum(axis=0) == 0).any(),
        "a position has several cities": (on.sum(axis=0) > 1).any(),
    }
    raise Broken(*(fault for fault, found in faults.items() if found))


def rough_lengths(d: NDArray[np.float64], states: NDArray[Any]) -> NDArray[np.float64]:
    """`tour_lengths` but for the last bit, and quick enough to call after every sweep."""
    return _sum_legs(d, *_read_orders(np.ascontiguousarray(states)))


@kernel
def _sum_legs(d: NDArray[np.float64], orders: NDArray[np.int64], valid: NDArray[np.bool_]) -> Any:
    lengths = np.empty(len(orders))
    for run in range(len(orders)):
        lengths[run] = length(d, orders[run]) if valid[run] else np.nan
    return lengths


@kernel
def _read_orders(states: NDArray[Any]) -> tuple[NDArray[np.int64], NDArray[np.bool_]]:
    runs, n, _ = states.shape
    orders, valid = np.full((runs, n), -1), np.full(runs, True)
    for run in range(runs):
        total = 0.0
        for output in states[run].flat:
            total += output
        for city in range(n):
            positions = 0
            for position in range(n):
                if states[run, city, position] > total / n**2:
                    positions += 1 + (orders[run, position] >= 0)  # a taken position is a fault too
                    orders[run, position] = city
            if positions != 1:
                valid[run] = False
                break
    return orders, valid
