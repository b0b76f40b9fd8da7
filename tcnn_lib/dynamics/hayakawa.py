"""A calm network, shaken from outside by a chaotic signal."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate, count

import numpy as np
from numpy.typing import NDArray

from tcnn_lib.core.validation import require_choice, require_number
from tcnn_lib.dynamics.base import LARGEST_SETTING, SMALLEST_SETTING, Graded, State
from tcnn_lib.dynamics.kernels import Block, Wiring, floats, kernel, logistic, net_input
from tcnn_lib.dynamics.noise import Noise

ORBIT_LENGTH = 2**17
BURN_IN = 1000
SURROGATE_ROUNDS = 30


@dataclass(frozen=True, kw_only=True)
class Hayakawa(Graded):
    """After Hayakawa, Marumoto and Sawada (1995). The shaking never fades, so the network never settles.

        u <- u + dt (-u + h)        v = f(u + amplitude xi)

    xi has mean 0 and variance 1. With `source="logistic"`, each neuron reads its own stretch of one long
    orbit of x <- r x (1 - x). The controls are "white", independent Gaussian noise; "shuffled", the orbit's
    values in random order; and "surrogate", those values in a random order that keeps their autocorrelation.

    dt:           the time step.
    amplitude:    the standard deviation of the shaking.
    epsilon:      the width of the output function f. Small makes a neuron nearly a switch.
    r:            the parameter of the logistic map.
    source:       what shakes: "logistic", "white", "shuffled" or "surrogate".
    cost_weight:  what a large cost weighs against one broken rule, when `solve` builds the energy. Lower gives more
                  valid runs, and higher gives cheaper ones.
    """

    dt: float = 0.407
    amplitude: float = 0.537
    epsilon: float = 0.000509
    r: float = 3.9
    source: str = "logistic"

    cost_weight: float = 0.982

    def __post_init__(self) -> None:
        require_number("dt", self.dt, above=0, at_most=1)
        require_number("amplitude", self.amplitude, at_least=0, at_most=LARGEST_SETTING)
        require_number("epsilon", self.epsilon, at_least=SMALLEST_SETTING, at_most=LARGEST_SETTING)
        require_number("r", self.r, at_least=3.1, at_most=4)  # a resting orbit has no variance to scale
        require_choice("source", self.source, ("logistic", "shuffled", "surrogate", "white"))

    @property
    def cooling_sweeps(self) -> None:
        return None

    def control(self, sweep: int) -> float:
        return self.amplitude

    def noise(self, rng: np.random.Generator, shape: tuple[int, int]) -> Noise:
        sweeps, neurons = shape
        signal = _signal(self.r, self.source)
        places = rng.integers(ORBIT_LENGTH, size=neurons) + np.arange(sweeps)[:, None]
        return (signal.take(places + t, mode="wrap") for t in count(0, sweeps))

    def sweep(self, network: Wiring, state: State, heard: Block, t: int) -> None:
        parameters = floats(self.dt, self.amplitude, self.epsilon)
        _sweep(network, state["u"], state["v"], heard, state["noise"], parameters)


@lru_cache(maxsize=32)
def _signal(r: float, source: str) -> NDArray[np.float32]:
    rng = np.random.default_rng(0)
    if source == "white":
        return rng.standard_normal(ORBIT_LENGTH, dtype=np.float32)
    orbit = accumulate(range(BURN_IN + ORBIT_LENGTH - 1), lambda x, _: r * x * (1 - x), initial=0.3)
    x = np.fromiter(orbit, float)[BURN_IN:]
    xi = ((x - x.mean()) / x.std()).astype(np.float32)
    if source == "surrogate":
        return _surrogate(xi, rng)
    return rng.permutation(xi) if source == "shuffled" else xi


def _surrogate(xi: NDArray[np.float32], rng: np.random.Generator) -> NDArray[np.float32]:
    """Schreiber and Schmitz's method: from a shuffle, restore the spectrum and the values by turns."""
    wide = xi.astype(float)  # in float32, the processor's rounding would decide the ranks, and so the runs
    strengths, values, copy = np.abs(np.fft.rfft(wide)), np.sort(wide), rng.permutation(wide)
    for _ in range(SURROGATE_ROUNDS):
        waves = np.fft.irfft(strengths * np.exp(1j * np.angle(np.fft.rfft(copy))), len(xi))
        copy[waves.argsort()] = values
    return copy.astype(np.float32)


@kernel
def _sweep(network: Wiring, u: Block, v: Block, heard: Block, xi: Block, parameters: Block) -> None:
    dt, amplitude, epsilon = parameters
    neurons, runs = u.shape
    h = np.empty(runs, dtype=np.float32)
    for i in range(neurons):
        net_input(network, heard, i, h)
        for run in range(runs):
            u[i, run] += dt * (-u[i, run] + h[run])
            v[i, run] = logistic((u[i, run] + amplitude * xi[i, run]) / epsilon)
