"""Noise for a block of runs. Each run draws from its own stream, so its neighbours cannot change it."""

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from tcnn_lib.core.batches import random_stream
from tcnn_lib.core.compiling import inlined, kernel
from tcnn_lib.dynamics.kernels import ONE, Block

if TYPE_CHECKING:
    from tcnn_lib.dynamics.base import Dynamics

Noise = Iterator[NDArray[Any]]
# Called once a sweep with the runs that are still going, and a width. It returns noise of shape (neurons, width),
# whose first columns belong to those runs.
Supply = Callable[[NDArray[Any], int], Block]

VALUES_PER_DRAW = 4096  # a call to NumPy for every run and sweep would cost more than the sweep


def piece_shape(neurons: int) -> tuple[int, int]:
    return max(1, VALUES_PER_DRAW // neurons), neurons


class Gathered:
    """A supply that puts each run's own source of noise in a column."""

    def __init__(self, sources: list[Noise], neurons: int) -> None:
        self._sources = sources
        self._drawn = np.empty((piece_shape(neurons)[0], len(sources), neurons), dtype=np.float32)
        self._sweep = 0

    def __call__(self, active: NDArray[Any], width: int) -> Block:
        row = self._sweep % len(self._drawn)
        self._sweep += 1
        if row == 0:
            for run in active:
                self._drawn[:, run] = next(self._sources[run])
        noise = np.zeros((self._drawn.shape[-1], width), dtype=np.float32)
        noise[:, : len(active)] = self._drawn[row, active].T
        return noise


class Logistic:
    """A supply of logistic noise, drawn for all runs side by side.

    NumPy draws one number at a time, which took nine tenths of a Boltzmann machine's sweep on a sparse graph.
    So each run seeds a small generator of its own, Blackman and Vigna's xoshiro128+, which vectorises.
    """

    def __init__(self, streams: list[np.random.Generator], neurons: int) -> None:
        self._states = np.array([rng.integers(1, 2**32, 4, dtype=np.uint32) for rng in streams]).T.copy()
        self._neurons = neurons

    def __call__(self, active: NDArray[Any], width: int) -> Block:
        noise = np.empty((self._neurons, width), dtype=np.float32)
        _draw_logistic(self._states, active, noise)
        return noise


def first_noise(dynamics: "Dynamics", neurons: int, seed: int) -> NDArray[np.float64]:
    """The noise that run 0 meets in its first sweep from a given start: for checking a rule written by hand."""
    supply = dynamics.noise_supply([random_stream(seed, 0)], neurons)
    return np.zeros(neurons) if supply is None else supply(np.arange(1), 1)[:, 0].astype(float)


@kernel
def _draw_logistic(states: NDArray[np.uint32], active: NDArray[Any], noise: Block) -> None:
    word, (neurons, width) = np.uint32, noise.shape
    s = np.ones((4, width), np.uint32)
    for column, run in enumerate(active):
        for part in range(4):
            s[part, column] = states[part, run]
    s0, s1, s2, s3 = s[0], s[1], s[2], s[3]
    for i in range(neurons):
        for run in range(width):
            a, b, c, d = s0[run], s1[run], s2[run], s3[run]
            p = np.float32(np.int32(word(a + d) >> word(8)) | np.int32(1)) * np.float32(2.0**-24)
            noise[i, run] = _log(p / (ONE - p))
            c, d = word(c ^ a), word(d ^ b)
            s0[run], s1[run], s2[run] = a ^ d, b ^ c, c ^ word(b << word(9))
            s3[run] = word(d << word(11)) | word(d >> word(21))
    for column, run in enumerate(active):
        for part in range(4):
            states[part, run] = s[part, column]


@inlined
def _log(x: np.float32) -> np.float32:
    """ln x, to within 2e-6. A call to log would stop the loop around it from vectorising."""
    f, whole = np.float32, np.int32
    bits = f(x).view(np.int32)
    twos = whole(whole(bits - whole(0x3F3504F3)) >> whole(23))  # x = 2^twos m, with m between 0.707 and 1.414
    m = whole(bits - whole(twos << whole(23))).view(np.float32)
    y = (m - ONE) / (m + ONE)
    square = y * y
    return f(twos) * f(0.69314718) + y * (
        f(2) + square * (f(2 / 3) + square * (f(2 / 5) + square * f(2 / 7)))
    )
