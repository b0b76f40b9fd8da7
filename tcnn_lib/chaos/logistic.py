"""The logistic map, x <- r x (1 - x)."""

import math
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.optimize import brentq, newton

from tcnn_lib.core.compiling import kernel
from tcnn_lib.core.validation import finite_array, require_number, require_whole

FLAT = 1e-12  # a slope that is zero but for rounding
NUDGE = 1e-7


def logistic_lyapunov(r: ArrayLike, *, x0: float = 0.2, steps: int = 20_000, burn_in: int = 1000) -> Any:
    """The map's Lyapunov exponent, for a number or an array r. It is minus infinity on a superstable cycle.

    An orbit can land exactly on an unstable fixed point, as 0.5 does at r = 4. That point's exponent is not
    the map's, so such an orbit is nudged off it.
    """
    rates = finite_array("r", r)
    if rates.size and not 0 <= rates.min() <= rates.max() <= 4:
        raise ValueError("r must be from 0 to 4: beyond that, x leaves the interval from 0 to 1")
    require_number("x0", x0, at_least=0, at_most=1)
    require_whole("steps", steps, at_least=1, at_most=10**8)
    require_whole("burn_in", burn_in, at_least=0, at_most=10**8)
    exponents = np.reshape([_exponent(rate, float(x0), steps, burn_in) for rate in rates.flat], rates.shape)
    return exponents if rates.ndim else float(exponents)


@kernel
def _exponent(r: float, x: float, steps: int, burn_in: int) -> float:
    total = 0.0
    for t in range(burn_in + steps):
        slope, following = abs(r * (1 - 2 * x)), r * x * (1 - x)
        if t >= burn_in:
            total += math.log(slope) if slope > FLAT else -math.inf
        x = following + NUDGE if following == x and slope > 1 else following
    return total / steps


def doubling_points(count: int) -> NDArray[np.float64]:
    """The values of r at which the period doubles to 2, 4, 8, ...: where a cycle's slope passes -1."""
    require_whole("count", count, at_least=1, at_most=10)
    # Each doubling lies between two superstable cycles, which hold x = 1/2 and so are easy to find.
    superstable = [2.0, 1 + math.sqrt(5)]
    while len(superstable) <= count:
        last, step, period = superstable[-1], superstable[-1] - superstable[-2], 2 ** len(superstable)
        superstable.append(brentq(_miss, last + step / 8, last + step / 4, (0.5, period), xtol=1e-15))
    return np.array(
        [brentq(_cycle_slope_plus_one, *superstable[n : n + 2], (2**n,), xtol=1e-14) for n in range(count)]
    )


def _miss(r: float, x: float, period: int) -> float:
    return _follow(r, x, period)[0] - x


def _cycle_slope_plus_one(r: float, period: int) -> float:
    x = newton(lambda x: _miss(r, x, period), 0.5, lambda x: _follow(r, x, period)[1] - 1, tol=1e-11)
    return _follow(r, x, period)[1] + 1


def _follow(r: float, x: float, steps: int) -> tuple[float, float]:
    """Where x is after some steps, and the slope of that whole journey."""
    slope = 1.0
    for _ in range(steps):
        x, slope = r * x * (1 - x), slope * r * (1 - 2 * x)
    return x, slope
