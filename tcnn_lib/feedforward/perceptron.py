"""Rosenblatt's rule for one threshold neuron."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from tcnn_lib.core.validation import finite_array, require_whole


class Learning(NamedTuple):
    """Row k of `history` holds the weights, and then the bias, after k corrections."""

    history: NDArray[np.float64]
    learned: bool

    @property
    def corrections(self) -> int:
        return len(self.history) - 1


def train_perceptron(inputs: ArrayLike, targets: ArrayLike, epochs: int = 100) -> Learning:
    """From zero weights, visit the examples in order, and add (target - output) x to w after each mistake."""
    X, t = finite_array("inputs", inputs), finite_array("targets", targets)
    if X.ndim != 2 or t.shape != (len(X),):
        raise ValueError(f"give a row of inputs for each target, not shapes {X.shape} and {t.shape}")
    if not np.isin(t, (0, 1)).all():
        raise ValueError("targets must be 0 or 1")
    require_whole("epochs", epochs, at_least=1)
    X = np.column_stack([X, np.ones(len(X))])  # the bias is the weight of an input that is always 1
    history = [np.zeros(X.shape[1])]
    for _ in range(epochs):
        before = len(history)
        for x, target in zip(X, t, strict=True):
            if error := target - (history[-1] @ x >= 0):
                history.append(history[-1] + error * x)
        if len(history) == before:
            break
    return Learning(np.array(history), learned=bool(np.all((X @ history[-1] >= 0) == t)))
