"""Noise for a block of runs. Each run draws from its own stream, so its neighbours cannot change it."""

from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from tcnn_lib.core.batches import random_stream
from tcnn_lib.dynamics.kernels import Block

if TYPE_CHECKING:
    from tcnn_lib.dynamics.base import Dynamics

VALUES_PER_DRAW = 4096  # a call to NumPy for every run and sweep would cost more than the sweep


class NoiseSupply:
    def __init__(self, dynamics: "Dynamics", streams: list[np.random.Generator], neurons: int) -> None:
        shape = (max(1, VALUES_PER_DRAW // neurons), neurons)
        self._sources: list[Any] = [dynamics.noise(rng, shape) for rng in streams]
        self.wanted = self._sources[0] is not None
        self._drawn = np.empty((shape[0], len(streams) * self.wanted, neurons), dtype=np.float32)
        self._sweep = 0

    def next_sweep(self, active: NDArray[Any], width: int) -> Block:
        """Noise of shape (neurons, width), whose first columns belong to the `active` runs."""
        row = self._sweep % len(self._drawn)
        self._sweep += 1
        if row == 0:
            for run in active:
                self._drawn[:, run] = next(self._sources[run])
        noise = np.zeros((self._drawn.shape[-1], width), dtype=np.float32)
        noise[:, : len(active)] = self._drawn[row, active].T
        return noise


def first_noise(dynamics: "Dynamics", neurons: int, seed: int) -> NDArray[np.float64]:
    """The noise that run 0 meets in its first sweep from a given start: for checking a rule written by hand."""
    source = dynamics.noise(random_stream(seed, 0), (1, neurons))
    return np.zeros(neurons) if source is None else np.array(next(source)[0], dtype=float)
