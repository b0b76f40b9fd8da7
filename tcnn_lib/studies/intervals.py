"""How far a mean, or a difference between two methods, can be trusted."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import stdtr, stdtrit

from tcnn_lib.core.validation import finite_array, require_whole


class Difference(NamedTuple):
    problems: int
    difference: float
    low: float
    high: float
    p: float


def mean_interval(values: ArrayLike) -> tuple[float, float, float]:
    """The mean of independent values, and the ends of its 95% interval by Student's t."""
    sample = finite_array("values", values).ravel()
    require_whole("the number of values", sample.size, at_least=2)
    mean, radius = sample.mean(), stdtrit(sample.size - 1, 0.975) * sample.std(ddof=1) / np.sqrt(sample.size)
    return float(mean), float(mean - radius), float(mean + radius)


def paired(first: ArrayLike, second: ArrayLike) -> Difference:
    """The mean of first minus second where both are known, with its interval and a two-sided paired t-test."""
    both = np.subtract(np.asarray(first), np.asarray(second))
    sample = both[~np.isnan(both)]
    if sample.size < 2:
        return Difference(sample.size, float(sample[0]) if sample.size else np.nan, np.nan, np.nan, np.nan)
    mean, error = sample.mean(), sample.std(ddof=1) / np.sqrt(sample.size)
    # Two methods that tie on every problem have no spread, and ttest_rel would give NaN.
    p = 2 * stdtr(sample.size - 1, -abs(mean) / error) if error else float(mean == 0)
    return Difference(sample.size, *mean_interval(sample), float(p))
