"""How far a mean can be trusted."""

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import stdtrit

from tcnn_lib.core.validation import finite_array, require_whole


def mean_interval(values: ArrayLike) -> tuple[float, float, float]:
    """The mean of independent values, and the ends of its 95% interval by Student's t."""
    sample = finite_array("values", values).ravel()
    require_whole("the number of values", sample.size, at_least=2)
    mean, radius = sample.mean(), stdtrit(sample.size - 1, 0.975) * sample.std(ddof=1) / np.sqrt(sample.size)
    return float(mean), float(mean - radius), float(mean + radius)
