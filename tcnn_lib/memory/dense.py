"""Modern Hopfield networks: Krotov and Hopfield (2016), and Ramsauer and others (2021)."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.special import softmax

from tcnn_lib.core.compiling import kernel
from tcnn_lib.core.validation import finite_array, require_number, require_whole
from tcnn_lib.memory.patterns import as_spins


class DenseMemory:
    """E = -sum_p max(0, x_p . s / N)^power, for patterns of -1/+1. A higher power digs narrower valleys.

    patterns:  what to store: a list of rows, or of pictures.
    power:     the exponent in E, a whole number from 2.
    """

    def __init__(self, patterns: ArrayLike, power: int = 3) -> None:
        require_whole("power", power, at_least=2, at_most=200)
        stack = as_spins(finite_array("patterns", patterns))
        if stack.size == 0 or stack.ndim < 2:
            raise ValueError("patterns must be a list of patterns, such as [[1, -1, 1], [-1, 1, -1]]")
        self.shape = stack.shape[1:]
        self._by_neuron = np.ascontiguousarray(stack.reshape(len(stack), -1).T)
        N = len(self._by_neuron)
        self._depths = np.maximum(0, np.arange(-N, N + 1) / N) ** power  # by dot product, from -N to N

    def energy(self, state: ArrayLike) -> float:
        s = self._flat("state", state)
        return float(-self._depths[s @ self._by_neuron + len(s)].sum())

    def recall(self, cue: ArrayLike) -> NDArray[np.int64]:
        """Flip each neuron in turn if that lowers the energy, until none does."""
        s = self._flat("cue", cue)
        _descend(self._by_neuron, self._depths, s, s @ self._by_neuron + len(s))
        return s.reshape(self.shape)

    def _flat(self, name: str, values: ArrayLike) -> NDArray[np.int64]:
        s = as_spins(finite_array(name, values))
        if s.shape not in (self.shape, (len(self._by_neuron),)):
            raise ValueError(f"the {name} has shape {s.shape}, but the patterns have shape {self.shape}")
        return s.ravel()


@kernel
def _descend(by_neuron: NDArray[Any], depths: NDArray[Any], s: NDArray[Any], dots: NDArray[Any]) -> None:
    moving = True
    while moving:
        moving = False
        for i in range(len(s)):
            now = flipped = 0.0
            for p in range(len(dots)):
                now += depths[dots[p]]
                flipped += depths[dots[p] - 2 * s[i] * by_neuron[i, p]]
            if flipped > now * (1 + 1e-12):
                dots -= 2 * s[i] * by_neuron[i]
                s[i], moving = -s[i], True


def attend(patterns: ArrayLike, cues: ArrayLike, T: float) -> NDArray[np.float64]:
    """One update of the continuous modern network, s <- X' softmax(X s / T), for one cue or a row each."""
    X, S = finite_array("patterns", patterns), finite_array("cues", cues)
    require_number("T", T, at_least=1e-12)
    if X.ndim != 2 or not len(X) or S.shape[-1:] != X.shape[1:]:
        raise ValueError(
            f"patterns and cues must be rows of one length, not of shapes {X.shape} and {S.shape}"
        )
    return softmax(S @ X.T / T, axis=-1) @ X
