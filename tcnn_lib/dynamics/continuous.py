"""Hopfield's continuous network, du/dt = -u / tau + h, in Euler steps: small ones, and far too large ones."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from tcnn_lib.core.validation import require_number
from tcnn_lib.dynamics.base import LARGEST_SETTING, SMALLEST_SETTING, Graded, State
from tcnn_lib.dynamics.kernels import Block, Wiring, floats, kernel, logistic, net_input
from tcnn_lib.dynamics.schedules import decayed, require_decay_rate, sweeps_to_decay


class Continuous(Graded):
    """u <- u + dt (-u / tau + h), where dt is the control parameter."""

    tau: float

    def check(self, step_name: str, step: float) -> None:
        require_number("epsilon", self.epsilon, at_least=SMALLEST_SETTING, at_most=LARGEST_SETTING)
        require_number("tau", self.tau, at_least=SMALLEST_SETTING, at_most=LARGEST_SETTING)
        require_number(step_name, step, at_least=SMALLEST_SETTING)
        if step > 2 * self.tau:
            raise ValueError(f"{step_name} must be at most 2 tau, not {step}: u would grow without limit")

    def random_start(self, neurons: int, rng: np.random.Generator) -> NDArray[np.float64]:
        """Nearly undecided, so that the energy makes the choices and the start does not."""
        return self.epsilon * rng.uniform(-0.5, 0.5, neurons)

    def sweep(self, network: Wiring, state: State, heard: Block, t: int) -> None:
        _sweep(network, state["u"], state["v"], heard, floats(self.control(t), self.tau, self.epsilon))


@dataclass(frozen=True, kw_only=True)
class HopfieldTank(Continuous):
    """Plain descent with graded neurons: Hopfield and Tank, Biological Cybernetics 52, 141-152, 1985.

        u <- u + dt (-u / tau + h)        v = 1 / (1 + exp(-u / epsilon))

    Their output (1 + tanh(u / u0)) / 2 is this one with epsilon = u0 / 2.

    epsilon:      the width of the output function f. Small makes a neuron nearly a switch.
    dt:           the time step, at most 2 tau.
    tau:          the time in which u would leak away with no input.
    cost_weight:  what a large cost weighs against one broken rule, when `solve` builds the energy. Lower gives more
                  valid runs, and higher gives cheaper ones.
    """

    epsilon: float = 0.156
    dt: float = 0.0708
    tau: float = 1.0

    cost_weight: float = 0.543

    def __post_init__(self) -> None:
        self.check("dt", self.dt)

    @property
    def cooling_sweeps(self) -> int:
        """Nothing is annealed. But with small steps the outputs creep, and must not be taken for settled."""
        return math.ceil(50 * self.tau / self.dt)

    def control(self, sweep: int) -> float:
        return self.dt


@dataclass(frozen=True, kw_only=True)
class WangSmith(Continuous):
    """After Wang and Smith (1998): a time step so large that it overshoots, and that shrinks.

    u <- (1 - dt / tau) u + dt h        v = f(u)        dt <- (1 - beta) dt

    epsilon:      the width of the output function f. Small makes a neuron nearly a switch.
    dt0:          the first time step, at most 2 tau.
    beta:         the share of the step that is lost in each sweep.
    tau:          the time in which u would leak away with no input.
    cost_weight:  what a large cost weighs against one broken rule, when `solve` builds the energy. Lower gives more
                  valid runs, and higher gives cheaper ones.
    """

    epsilon: float = 0.111
    dt0: float = 1.9
    beta: float = 0.00122
    tau: float = 1.0

    cost_weight: float = 0.645

    def __post_init__(self) -> None:
        self.check("dt0", self.dt0)
        require_decay_rate("beta", self.beta)

    @property
    def cooling_sweeps(self) -> int | None:
        return sweeps_to_decay(self.dt0, self.beta, self.tau / 20)

    def control(self, sweep: int) -> float:
        return decayed(self.dt0, self.beta, sweep)


@kernel
def _sweep(network: Wiring, u: Block, v: Block, heard: Block, parameters: Block) -> None:
    dt, tau, epsilon = parameters
    neurons, runs = u.shape
    h = np.empty(runs, dtype=np.float32)
    for i in range(neurons):
        net_input(network, heard, i, h)
        for run in range(runs):
            u[i, run] += dt * (-u[i, run] / tau + h[run])
            v[i, run] = logistic(u[i, run] / epsilon)
