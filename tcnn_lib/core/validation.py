"""Checks on parameters, so that every bad value is refused in the same words."""

import math
from collections.abc import Collection
from numbers import Integral, Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray


def require_number(
    name: str,
    value: Any,
    *,
    above: float = -math.inf,
    at_least: float = -math.inf,
    below: float = math.inf,
    at_most: float = math.inf,
) -> None:
    if isinstance(value, bool) or not isinstance(value, Real) or not math.isfinite(value):
        raise ValueError(f"{name} must be a finite number, not {value!r}")
    if not (above < float(value) < below and at_least <= float(value) <= at_most):
        limits = {"above": above, "at least": at_least, "below": below, "at most": at_most}
        wanted = " and ".join(f"{word} {limit:g}" for word, limit in limits.items() if math.isfinite(limit))
        raise ValueError(f"{name} must be {wanted}, not {value}")


def require_whole(name: str, value: Any, *, at_least: int, at_most: float = math.inf) -> None:
    if isinstance(value, bool) or not isinstance(value, Integral):
        raise ValueError(f"{name} must be a whole number, not {value!r}")
    if int(value) < at_least:
        raise ValueError(f"{name} must be at least {at_least}, not {value}")
    if int(value) > at_most:
        raise ValueError(f"{name} must be at most {at_most:,}, not {int(value):,}")


def require_choice(name: str, value: Any, choices: Collection[str]) -> None:
    if not isinstance(value, str) or value not in choices:
        raise ValueError(f"{name} must be one of {', '.join(map(repr, choices))}, not {value!r}")


def finite_array(name: str, values: ArrayLike) -> NDArray[np.float64]:
    """A float copy of `values`, which later changes to the original cannot reach."""
    try:
        array = np.array(values, dtype=float)
    except (TypeError, ValueError) as error:
        raise ValueError(f"{name} must be numbers, in rows of equal length") from error
    if not np.isfinite(array).all():
        where = tuple(np.argwhere(~np.isfinite(np.atleast_1d(array)))[0].tolist())
        raise ValueError(f"{name} must be finite, but entry {list(where)} is {np.atleast_1d(array)[where]}")
    return array
