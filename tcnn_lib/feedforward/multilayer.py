"""A network of tanh layers, trained by backpropagation."""

from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.special import log_softmax, softmax
from threadpoolctl import threadpool_limits

from tcnn_lib.core.validation import finite_array, require_number, require_whole

Array = NDArray[np.float64]
Layers = list[tuple[Array, Array]]

RUNAWAY = 1e50


@dataclass(frozen=True, eq=False)
class Network:
    """A network of tanh layers. Data has an example per row, so a layer computes v @ W.T + b.

    The last layer is linear, with half the squared error as its loss. If `classifier`, it is a softmax, with
    the cross-entropy as its loss, and targets are rows with a single 1.

    layers:      (W, b) for each layer. `Network.random` makes some.
    classifier:  whether the outputs are the chances of classes.
    """

    layers: Layers
    classifier: bool = False

    @classmethod
    def random(cls, sizes: list[int], *, classifier: bool = False, seed: int = 0) -> Self:
        """`sizes` counts the inputs, each hidden layer, and the outputs."""
        require_whole("the number of sizes", len(sizes), at_least=2)
        for size in sizes:
            require_whole("each size", size, at_least=1, at_most=5000)
        rng = np.random.default_rng(seed)
        return cls([(rng.normal(0, n**-0.5, (m, n)), np.zeros(m)) for n, m in pairwise(sizes)], classifier)

    def __call__(self, inputs: ArrayLike) -> Array:
        h = self._forward(self._inputs(inputs))[-1]
        return softmax(h, axis=1) if self.classifier else h

    def loss(self, inputs: ArrayLike, targets: ArrayLike) -> float:
        """The mean over the examples."""
        X, T = self.checked(inputs, targets)
        h = self._forward(X)[-1]
        return float((-T * log_softmax(h, axis=1) if self.classifier else (h - T) ** 2 / 2).sum() / len(X))

    def gradients(self, X: Array, T: Array) -> Layers:
        """The slope of the loss along every weight and bias, in the shape of `layers`."""
        *outputs, h = self._forward(X)
        delta = ((softmax(h, axis=1) if self.classifier else h) - T) / len(X)
        slopes: Layers = []
        for (W, _), v in zip(self.layers[::-1], outputs[::-1], strict=True):
            slopes.insert(0, (delta.T @ v, delta.sum(axis=0)))
            if v is not X:
                delta = (delta @ W) * (1 - v**2)
        return slopes

    def checked(self, inputs: ArrayLike, targets: ArrayLike) -> tuple[Array, Array]:
        X, T = self._inputs(inputs), finite_array("targets", targets)
        wanted = (len(X), len(self.layers[-1][1]))
        if T.shape != wanted:  # broadcasting would give a wrong loss and no error
            raise ValueError(f"targets must have shape {wanted}, a row per example, not {T.shape}")
        return X, T

    def _inputs(self, inputs: ArrayLike) -> Array:
        X, width = finite_array("inputs", inputs), self.layers[0][0].shape[1]
        if X.ndim != 2 or X.shape[1] != width or not len(X):
            raise ValueError(f"inputs must have a row of {width} numbers per example, not shape {X.shape}")
        return X

    def _forward(self, X: Array) -> list[Array]:
        """The inputs, each hidden layer's outputs, and the last layer's net inputs."""
        signals = [X]
        for W, b in self.layers[:-1]:
            signals.append(np.tanh(signals[-1] @ W.T + b))
        W, b = self.layers[-1]
        return [*signals, signals[-1] @ W.T + b]


@threadpool_limits.wrap(limits=1)  # on matrices this small, more BLAS threads only fight
def train(
    network: Network,
    inputs: ArrayLike,
    targets: ArrayLike,
    *,
    step: float = 0.1,
    epochs: int = 300,
    momentum: float = 0.9,
) -> list[Network]:
    """Gradient descent on all the examples at once. Item k of the result is the network after k epochs."""
    X, T = network.checked(inputs, targets)
    require_number("step", step, above=0, at_most=1e6)
    require_whole("epochs", epochs, at_least=1)
    require_number("momentum", momentum, at_least=0, below=1)
    history = [network]
    moves = [(np.zeros_like(W), np.zeros_like(b)) for W, b in network.layers]
    for epoch in range(epochs):
        slopes = network.gradients(X, T)
        moves = [
            (momentum * mW - step * dW, momentum * mb - step * db)
            for (mW, mb), (dW, db) in zip(moves, slopes, strict=True)
        ]
        if np.abs(moves[-1][0]).max() > RUNAWAY:
            raise ValueError(
                f"the weights ran away by epoch {epoch}: take a smaller step, or scale the inputs"
            )
        layers = [(W + mW, b + mb) for (W, b), (mW, mb) in zip(network.layers, moves, strict=True)]
        history.append(network := replace(network, layers=layers))
    return history
