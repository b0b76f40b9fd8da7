"""Examples to learn from. Each function returns inputs, a row per example, and the right answers."""

import numpy as np
from numpy.typing import NDArray

from tcnn_lib.core.validation import require_number, require_whole

Array = NDArray[np.float64]

LAB_ERROR = 0.05


def two_classes(count: int, margin: float, rng: np.random.Generator) -> tuple[Array, NDArray[np.int64]]:
    """Points in the square from -1 to 1, on two sides of a random line, and at least `margin` from it."""
    require_whole("count", count, at_least=1)
    require_number("margin", margin, at_least=0, at_most=0.5)
    angle, offset = rng.uniform(0, 2 * np.pi), rng.uniform(-0.3, 0.3)
    points = rng.uniform(-1, 1, (100 + 10 * count, 2))
    distance = points @ [np.cos(angle), np.sin(angle)] + offset
    kept = np.flatnonzero(np.abs(distance) >= margin)[:count]
    return points[kept], (distance[kept] > 0).astype(np.int64)


def digits() -> tuple[Array, NDArray[np.int64]]:
    """1,797 handwritten digits of 8 x 8 pixels, with ink from 0 to 1.

    They are from E. Alpaydin and C. Kaynak's "Optical Recognition of Handwritten Digits" (UCI Machine
    Learning Repository), as shipped with scikit-learn.
    """
    from sklearn.datasets import load_digits  # slow to import, and most lessons never need it

    pixels, labels = load_digits(return_X_y=True)
    return pixels / 16, labels


def reactor(count: int, rng: np.random.Generator) -> tuple[Array, Array]:
    """Random temperatures (330 to 390 K) and flows, and the yields that a laboratory would report."""
    require_whole("count", count, at_least=1)
    settings = rng.uniform([330, 20], [390, 100], (count, 2))
    return settings, true_yield(settings) + LAB_ERROR * rng.normal(size=(count, 1))


def true_yield(settings: Array) -> Array:
    """A simulated stirred tank of 100 litres, at steady state, in which A becomes B and B decays to waste.

    A row holds a temperature (K) and a flow (litres a minute). The rate constants are our own.
    """
    temperature, flow = settings.T
    minutes = 100 / flow
    making = 2.0 * np.exp(9000 * (1 / 360 - 1 / temperature)) * minutes
    losing = 0.12 * np.exp(12000 * (1 / 360 - 1 / temperature)) * minutes
    return (making / ((1 + making) * (1 + losing)))[:, None]
