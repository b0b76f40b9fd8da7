"""A cost with its unit taken out, so that one weight suits costs in metres, in euros or in millions of them."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
Count = tuple[NDArray[np.integer], int]  # neurons, and how many of them are on in every valid state

KEPT_BITS, NOISE = 40, 1e-11
OUTLIER = 20  # times the median: such a cost is there to forbid something, and says nothing of the others
LARGEST = 1e9  # of the unit: that forbids as well as any larger cost, and fits a kernel
BALANCING_ROUNDS = 4
RIVALS = 3  # for each neuron that will be on, this many of the cheapest stand a real chance


def unit_free(
    W: Any, b: Array, counts: Sequence[Count] = (), fixed: Array | None = None
) -> tuple[Any, Array]:
    """W and b of a cost that puts all valid states in the same order, and whose choices are worth up to about 1.

    If exactly k of a group are on, a constant taken off each one's cost changes every valid state alike. So
    each group is shifted until its k cheapest neurons gain and the others lose. Only the differences are left,
    and no rule has to outweigh a cost that every answer pays. `fixed` holds each fixed neuron's value, or NaN.
    """
    sizes = np.abs(np.concatenate([W.data, b]))
    usual_size = np.median(sizes[sizes > 0]) if sizes.any() else 1
    W, b = W.copy(), _rounded(b / usual_size)
    W.data = _rounded(W.data / usual_size)
    free = np.full(len(b), True) if fixed is None else np.isnan(fixed)
    chance = np.full(len(b), 0.5) if fixed is None else np.where(free, 0.5, fixed)
    groups = [(group[free[group]], round(k - chance[group[~free[group]]].sum())) for group, k in counts]
    groups = [(group, k) for group, k in groups if 0 < k < len(group)]
    for group, k in groups * BALANCING_ROUNDS:
        chance[group] = np.minimum(1, chance[group] * k / chance[group].sum())

    usual = W.copy()
    usual.data = _without_outliers(W.data)
    price = -(usual @ chance + b)  # of turning each neuron on, in a typical state
    doubt = usual**2 @ (chance * (1 - chance))  # the variance of that price
    rivals = int(np.ceil(RIVALS * chance[free].sum()))
    # Taking off the means first is best for large constants, and worst for a few huge costs. So try both ways.
    shifts = [_shift(price, groups, means_first) for means_first in (False, True)]
    units = [_unit((price - shift)[free], doubt[free], rivals) for shift in shifts]
    shift, unit = shifts[int(np.argmin(units))], min(units)
    W.data = np.clip(W.data / unit, -LARGEST, LARGEST)
    return W, np.clip((b + shift) / unit, -LARGEST, LARGEST)


def _shift(price: Array, groups: list[Count], means_first: bool) -> Array:
    shift = np.zeros(len(price))
    for group, _ in groups * BALANCING_ROUNDS * means_first:
        shift[group] += np.mean(price[group] - shift[group])
    for group, k in groups * BALANCING_ROUNDS:
        shift[group] += np.sort(price[group] - shift[group])[k - 1 : k + 1].mean()
    return shift


def _unit(price: Array, doubt: Array, rivals: int) -> float:
    """The most that is at stake in one of the cheapest neurons or, if they all tie, in any."""
    stakes = np.sqrt(price**2 + doubt)
    for some in (stakes[np.argsort(price, kind="stable")[:rivals]], stakes):
        if (top := _without_outliers(some).max(initial=0)) > NOISE:
            return float(top)
    return 1.0


def _rounded(values: Array) -> Array:
    """The last bits depend on the unit, and chaos would magnify them."""
    fractions, exponents = np.frexp(np.where(np.abs(values) < NOISE / 100, 0, values))
    return np.ldexp(np.round(fractions * 2.0**KEPT_BITS), exponents - KEPT_BITS)


def _without_outliers(values: Array) -> Array:
    sizes = np.abs(values[np.abs(values) > NOISE])
    ceiling = OUTLIER * np.median(sizes) if sizes.size else 0
    return np.clip(values, -ceiling, ceiling)
