"""Lyapunov exponents of any map and of a Chen-Aihara network, and the dimension that they imply."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.linalg import solve_triangular
from threadpoolctl import threadpool_limits

from tcnn_lib.core.energy import Energy
from tcnn_lib.core.validation import finite_array, require_whole
from tcnn_lib.dynamics import ChenAihara, minimise

MAX_DENSE_NEURONS = 2500
NUDGE = 1e-8


def map_exponents(
    step: Callable[[NDArray[np.float64]], ArrayLike],
    start: ArrayLike,
    *,
    count: int = 1,
    steps: int = 2000,
    burn_in: int = 200,
) -> NDArray[np.float64]:
    """The `count` largest Lyapunov exponents of a map, per step, by following nudged copies of one orbit.

    `step` takes an array with a row per variable and a column per copy, and returns the next such array.
    After each step the nudges are squared up and cut back, and the exponents are their mean log growth.
    """
    state = finite_array("start", start).reshape(-1, 1)
    require_whole("count", count, at_least=1, at_most=len(state))
    require_whole("steps", steps, at_least=1)
    require_whole("burn_in", burn_in, at_least=0)
    frame, _ = np.linalg.qr(np.random.default_rng(0).normal(size=(len(state), count)))
    growth = np.zeros(count)
    for t in range(burn_in + steps):
        moved = finite_array("the orbit", step(np.hstack([state, state + NUDGE * frame])))
        state = moved[:, :1]
        frame, sides = np.linalg.qr((moved[:, 1:] - state) / NUDGE)
        if t >= burn_in:
            with np.errstate(divide="ignore"):
                growth += np.log(np.abs(sides.diagonal()))
    return growth / steps


# NumPy and SciPy each bring a pool of BLAS threads. On small matrices the two fight, and are ten times slower.
@threadpool_limits.wrap(limits=1)
def network_exponents(
    energy: Energy,
    dynamics: ChenAihara,
    z: float,
    *,
    count: int | None = None,
    sweeps: int = 200,
    burn_in: int = 300,
    seed: int = 0,
) -> NDArray[np.float64]:
    """The `count` largest Lyapunov exponents, per sweep, of one run with z held fixed. By default, all.

    A frame of small perturbations is carried along the orbit by the derivative of a sweep, and squared up
    again after each. The exponents are the mean logarithms of how much its sides had grown.
    """
    require_whole("the number of neurons", energy.size, at_least=1, at_most=MAX_DENSE_NEURONS)
    if energy.limits is not None:
        raise ValueError(
            "the exponents are for an energy with no at_most or at_least, which are not in its W"
        )
    count = energy.size if count is None else count
    require_whole("count", count, at_least=1, at_most=energy.size)
    require_whole("sweeps", sweeps, at_least=1)
    require_whole("burn_in", burn_in, at_least=0)
    held = replace(dynamics, z0=z, beta=0)
    total = burn_in + sweeps
    v = minimise(energy, held, runs=1, seed=seed, max_sweeps=total, trace=True).traces[0].v
    v = np.pad(v.reshape(len(v), -1).astype(float), [(0, total + 1 - len(v)), (0, 0)], mode="edge")
    slope = v * (1 - v) / held.epsilon

    # A neuron hears the new outputs of those updated before it, and the old outputs of the rest.
    W = held.alpha * energy.W.toarray()
    earlier, later = np.tril(W, -1), np.triu(W)
    frame = np.random.default_rng(seed).normal(size=(energy.size, count))
    growth = np.zeros(count)
    for t in range(max(0, burn_in - 50), total):  # the frame needs some sweeps to line up, too
        moved = (held.k - z * slope[t, :, None]) * frame + later @ (slope[t, :, None] * frame)
        moved = solve_triangular(-earlier * slope[t + 1], moved, lower=True, unit_diagonal=True)
        frame, sides = np.linalg.qr(moved)
        if t >= burn_in:
            with np.errstate(divide="ignore"):
                growth += np.log(np.abs(sides.diagonal()))
    return np.sort(growth / sweeps)[::-1]


def lyapunov_dimension(exponents: ArrayLike) -> float:
    """Kaplan and Yorke's estimate: the number of directions in which a volume neither grows nor shrinks."""
    ordered = np.sort(finite_array("exponents", exponents))[::-1]
    growth = np.cumsum(ordered)
    whole = int((growth >= 0).sum())
    if whole in (0, len(ordered)):
        return float(whole)
    return float(whole + growth[whole - 1] / -ordered[whole])
