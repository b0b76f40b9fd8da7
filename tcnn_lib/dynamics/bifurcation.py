"""Simulated bifurcation, after Goto and others (2019, 2021)."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from tcnn_lib.core.validation import require_number, require_whole
from tcnn_lib.dynamics.base import LARGEST_SETTING, Dynamics, State
from tcnn_lib.dynamics.kernels import ONE, ZERO, Block, Wiring, floats, kernel, net_input

HALF = np.float32(0.5)


@dataclass(frozen=True, kw_only=True)
class SimulatedBifurcation(Dynamics):
    """Each neuron is a ball at u, with speed y, between walls at -1 and +1. A bowl that holds it flattens.

        y <- y + dt (-(1 - a) u + c h / 2)        u <- u + dt y        at a wall, y <- 0

    a rises from 0 to 1 over `sweeps`. The output is v = (u + 1) / 2 or, if `discrete`, 0 or 1 by the sign of
    u. c = coupling / (rms(J) sqrt(N)), where J = W / 4 are the weights between spins of -1/+1.

    dt:           the time step.
    coupling:     how strongly the weights pull, against the bowl.
    sweeps:       how long the bowl takes to flatten.
    discrete:     whether a neuron passes on only the sign of u.
    cost_weight:  what a large cost weighs against one broken rule, when `solve` builds the energy. Lower gives more
                  valid runs, and higher gives cheaper ones.
    """

    dt: float = 1.2
    coupling: float = 1.21
    sweeps: int = 1000
    discrete: bool = False

    cost_weight: float = 1.01

    def __post_init__(self) -> None:
        require_number("dt", self.dt, above=0, at_most=2)
        require_number("coupling", self.coupling, above=0, at_most=LARGEST_SETTING)
        require_whole("sweeps", self.sweeps, at_least=1)
        if not isinstance(self.discrete, bool):
            raise ValueError(f"discrete must be True or False, not {self.discrete!r}")

    @property
    def cooling_sweeps(self) -> int:
        return self.sweeps

    @property
    def earliest_stop(self) -> int:
        return self.sweeps

    def control(self, sweep: int) -> float:
        return min(1.0, sweep / self.sweeps)

    def random_start(self, neurons: int, rng: np.random.Generator) -> NDArray[np.float64]:
        return rng.uniform(-0.1, 0.1, neurons)

    def initial_state(self, u: Block) -> State:
        u = np.clip(u, -1, 1)
        return {
            "u": u,
            "v": (u > 0).astype(np.float32) if self.discrete else (u + ONE) * HALF,
            "y": np.zeros_like(u),
        }

    def sweep(self, network: Wiring, state: State, heard: Block, t: int) -> None:
        spread = math.sqrt(_sum_of_squares(network.weights) / max(1, len(network.biases) - 1)) / 4
        parameters = floats(self.dt, self.control(t), self.coupling / (spread or 1))
        _sweep(network, state["u"], state["y"], state["v"], heard, parameters, self.discrete)


@kernel
def _sum_of_squares(weights: Block) -> float:
    total = 0.0
    for weight in weights:
        total += weight * float(weight)
    return total


@kernel
def _sweep(
    network: Wiring, u: Block, y: Block, v: Block, heard: Block, parameters: Block, discrete: bool
) -> None:
    dt, a, c = parameters
    neurons, runs = u.shape
    h = np.empty(runs, dtype=np.float32)
    for i in range(neurons):
        net_input(network, heard, i, h)
        for run in range(runs):
            speed = y[i, run] + dt * (-(ONE - a) * u[i, run] + c * h[run] * HALF)
            place = u[i, run] + dt * speed
            u[i, run], y[i, run] = min(max(place, -ONE), ONE), speed if abs(place) <= ONE else ZERO
            v[i, run] = np.float32(place > 0) if discrete else (u[i, run] + ONE) * HALF
