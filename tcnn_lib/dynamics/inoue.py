"""A neuron made of two chaotic oscillators, which fires while they move in step."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tcnn_lib.core.validation import require_number
from tcnn_lib.dynamics.base import LARGEST_SETTING, Dynamics, State
from tcnn_lib.dynamics.kernels import Block, Wiring, kernel, net_input


@dataclass(frozen=True, kw_only=True)
class Inoue(Dynamics):
    """After Inoue and Nagayoshi (1991). The net input couples two logistic maps. It never settles.

        F = r_x x (1 - x)        G = r_y y (1 - y)        D = max(0, gain h)
        x <- (F + D (F + G)) / (1 + 2 D)        y <- (G + D (F + G)) / (1 + 2 D)
        u = tolerance - |x - y|        v = 1 if u > 0, and 0 if not

    u(0) only serves to place x and y.

    gain:         how much coupling a unit of net input gives.
    tolerance:    how close x and y must be for the neuron to fire.
    r_x:          the parameter of the first logistic map.
    r_y:          the parameter of the second.
    cost_weight:  what a large cost weighs against one broken rule, when `solve` builds the energy. Lower gives more
                  valid runs, and higher gives cheaper ones.
    """

    gain: float = 978.0
    tolerance: float = 0.00205
    r_x: float = 4.0
    r_y: float = 3.9

    cost_weight: float = 1.22

    def __post_init__(self) -> None:
        require_number("gain", self.gain, at_least=0, at_most=LARGEST_SETTING)
        require_number("tolerance", self.tolerance, above=0, at_most=1)
        require_number("r_x", self.r_x, above=0, at_most=4)
        require_number("r_y", self.r_y, above=0, at_most=4)

    @property
    def cooling_sweeps(self) -> None:
        return None

    def control(self, sweep: int) -> float:
        return self.gain

    def initial_state(self, u: Block) -> State:
        # x and y are float64: in float32, a logistic orbit soon falls onto 0 or into a short cycle.
        x, y = (0.05 + 0.9 * ((turns * u.astype(float) + 0.1) % 1) for turns in (1, 7))
        u = (self.tolerance - np.abs(x - y)).astype(np.float32)
        return {"u": u, "v": (u > 0).astype(np.float32), "x": x, "y": y}

    def sweep(self, network: Wiring, state: State, heard: Block, t: int) -> None:
        parameters = np.array([self.gain, self.tolerance, self.r_x, self.r_y], dtype=float)
        _sweep(network, state["x"], state["y"], state["u"], state["v"], heard, parameters)


@kernel
def _sweep(
    network: Wiring,
    x: NDArray[Any],
    y: NDArray[Any],
    u: Block,
    v: Block,
    heard: Block,
    parameters: NDArray[Any],
) -> None:
    gain, tolerance, r_x, r_y = parameters
    neurons, runs = u.shape
    h = np.empty(runs, dtype=np.float32)
    for i in range(neurons):
        net_input(network, heard, i, h)
        for run in range(runs):
            F, G = r_x * x[i, run] * (1 - x[i, run]), r_y * y[i, run] * (1 - y[i, run])
            D = max(0.0, gain * h[run])
            x[i, run] = (F + D * (F + G)) / (1 + 2 * D)
            y[i, run] = (G + D * (F + G)) / (1 + 2 * D)
            u[i, run] = tolerance - abs(x[i, run] - y[i, run])
            v[i, run] = u[i, run] > 0
