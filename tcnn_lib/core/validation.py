"""Checks on parameters, so that every bad value is refused in the same words."""

import inspect
import math
from collections.abc import Callable, Collection
from numbers import Integral, Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

MAX_NEURONS, MAX_PAIRS = 1_000_000, 10_000_000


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


def require_size(neurons: int, pairs: int) -> None:
    """Call it before making an energy of this many neurons, with weights between this many pairs."""
    if neurons > MAX_NEURONS:
        raise ValueError(f"this energy would have {neurons:,} neurons, and the limit is {MAX_NEURONS:,}")
    if pairs > MAX_PAIRS:
        raise ValueError(
            f"this energy would join {pairs:,} pairs of neurons, and the limit is {MAX_PAIRS:,}. "
            "A rule about n neurons joins about n^2 / 2 pairs: use smaller groups, or a smaller problem."
        )


def require_options(owner: str, options: Collection[str], function: Callable[..., Any]) -> None:
    """Refuse an option that is no keyword of `function`, and so would have no effect."""
    parameters = inspect.signature(function).parameters.values() if options else ()
    if any(each.kind is each.VAR_KEYWORD for each in parameters):
        return
    known = [each.name for each in parameters if each.kind is each.KEYWORD_ONLY]
    for option in options:
        if option not in known:
            hint = f"Its own options are {', '.join(known)}." if known else "Is it an option for networks?"
            raise ValueError(f"{owner} has no option called {option}. {hint} See help(solve).")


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
