"""A network of Aihara's chaotic neurons, which tire of whatever state they are in."""

from dataclasses import dataclass

import numpy as np

from tcnn_lib.core.validation import require_number
from tcnn_lib.dynamics.base import LARGEST_SETTING, SMALLEST_SETTING, Graded, State
from tcnn_lib.dynamics.kernels import Block, Wiring, floats, kernel, logistic, net_input


@dataclass(frozen=True, kw_only=True)
class AdachiAihara(Graded):
    """After Adachi and Aihara (1997). Input and fatigue fade at different rates. It never settles.

        h_bar <- k_input h_bar + h        zeta <- k_fatigue zeta - z v + a        u = h_bar + zeta        v = f(u)

    h_bar starts at u(0), and zeta at 0. It is a memory that wanders, and not an optimiser: the defaults suit
    the synchronous network of lesson 08, with 100 neurons and weights of size up to 1.

    k_input:      the share of the summed input h_bar that is kept in each sweep.
    k_fatigue:    the share of the fatigue zeta that is kept in each sweep.
    z:            how much a neuron tires by firing.
    a:            a steady drive, by which a neuron recovers.
    epsilon:      the width of the output function f. Small makes a neuron nearly a switch.
    cost_weight:  what a large cost weighs against one broken rule, when `solve` builds the energy. Lower gives more
                  valid runs, and higher gives cheaper ones.
    """

    k_input: float = 0.2
    k_fatigue: float = 0.9
    z: float = 10.0
    a: float = 4.0
    epsilon: float = 0.1

    cost_weight: float = 0.5

    def __post_init__(self) -> None:
        require_number("k_input", self.k_input, at_least=0, below=1)
        require_number("k_fatigue", self.k_fatigue, at_least=0, below=1)
        require_number("z", self.z, at_least=0, at_most=LARGEST_SETTING)
        require_number("a", self.a, at_least=-LARGEST_SETTING, at_most=LARGEST_SETTING)
        require_number("epsilon", self.epsilon, at_least=SMALLEST_SETTING, at_most=LARGEST_SETTING)

    @property
    def cooling_sweeps(self) -> None:
        return None

    def control(self, sweep: int) -> float:
        return self.z

    def initial_state(self, u: Block) -> State:
        return super().initial_state(u) | {"h_bar": u.copy(), "zeta": np.zeros_like(u)}

    def sweep(self, network: Wiring, state: State, heard: Block, t: int) -> None:
        parameters = floats(self.k_input, self.k_fatigue, self.z, self.a, self.epsilon)
        _sweep(network, state["h_bar"], state["zeta"], state["u"], state["v"], heard, parameters)


@kernel
def _sweep(
    network: Wiring, h_bar: Block, zeta: Block, u: Block, v: Block, heard: Block, parameters: Block
) -> None:
    k_input, k_fatigue, z, a, epsilon = parameters
    neurons, runs = u.shape
    h = np.empty(runs, dtype=np.float32)
    for i in range(neurons):
        net_input(network, heard, i, h)
        for run in range(runs):
            h_bar[i, run] = k_input * h_bar[i, run] + h[run]
            zeta[i, run] = k_fatigue * zeta[i, run] - z * v[i, run] + a
            u[i, run] = h_bar[i, run] + zeta[i, run]
            v[i, run] = logistic(u[i, run] / epsilon)
