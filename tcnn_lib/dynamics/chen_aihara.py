"""Networks whose neurons inhibit themselves: Nozawa's, Chen and Aihara's, and its noisy version."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from tcnn_lib.core.validation import require_number
from tcnn_lib.dynamics.base import LARGEST_SETTING, SMALLEST_SETTING, Graded, State
from tcnn_lib.dynamics.kernels import Block, Wiring, floats, kernel, logistic, net_input
from tcnn_lib.dynamics.noise import Noise
from tcnn_lib.dynamics.schedules import decayed, require_decay_rate, sweeps_to_decay


class SelfInhibiting(Graded):
    """u <- k u + alpha h - z (v - i0), where z is the control parameter."""

    k: float
    alpha: float
    i0: float

    def __post_init__(self) -> None:
        require_number("k", self.k, at_least=0, at_most=1)
        require_number("alpha", self.alpha, at_least=0, at_most=LARGEST_SETTING)
        require_number("epsilon", self.epsilon, at_least=SMALLEST_SETTING, at_most=LARGEST_SETTING)
        require_number("i0", self.i0, at_least=0, at_most=1)

    def sweep(self, network: Wiring, state: State, heard: Block, t: int) -> None:
        parameters = floats(self.k, self.alpha, self.epsilon, self.i0, self.control(t))
        _sweep(network, state["u"], state["v"], heard, parameters)


@dataclass(frozen=True, kw_only=True)
class Nozawa(SelfInhibiting):
    """After Nozawa (1992), in Chen and Aihara's notation. The self-feedback is constant, so it never settles.

    u <- k u + alpha h - z (v - i0)        v = f(u)

    k:            the share of u that a neuron keeps from one sweep to the next.
    alpha:        how strongly the net input h, the slope of the energy, pulls on u.
    epsilon:      the width of the output function f. Small makes a neuron nearly a switch.
    i0:           the output towards which the self-feedback pushes.
    z:            the strength of the self-feedback, which causes the chaos.
    cost_weight:  what a large cost weighs against one broken rule, when `solve` builds the energy. Lower gives more
                  valid runs, and higher gives cheaper ones.
    """

    k: float = 0.876
    alpha: float = 0.0616
    epsilon: float = 0.004
    i0: float = 0.51
    z: float = 0.12

    cost_weight: float = 0.682

    def __post_init__(self) -> None:
        super().__post_init__()
        require_number("z", self.z, at_least=0, at_most=LARGEST_SETTING)

    @property
    def cooling_sweeps(self) -> None:
        return None

    def control(self, sweep: int) -> float:
        return self.z


@dataclass(frozen=True, kw_only=True)
class ChenAihara(SelfInhibiting):
    """The transiently chaotic network: Chen and Aihara, Neural Networks 8(6), 915-930, 1995.

        u <- k u + alpha h - z (v - i0)        v = 1 / (1 + exp(-u / epsilon))        z <- (1 - beta) z

    With z0 = 0 it is a plain descent. With beta = 0, z never fades and the network never settles.
    The defaults suit an energy in which a broken constraint costs about 1.

    k:            the share of u that a neuron keeps from one sweep to the next.
    alpha:        how strongly the net input h, the slope of the energy, pulls on u.
    epsilon:      the width of the output function f. Small makes a neuron nearly a switch.
    i0:           the output towards which the self-feedback pushes.
    z0:           the first strength of the self-feedback z, which causes the chaos.
    beta:         the share of z that is lost in each sweep. Smaller cools more slowly, and takes longer.
    spread:       each u starts at random between -spread and spread. With epsilon, every output starts undecided.
    cost_weight:  what a large cost weighs against one broken rule, when `solve` builds the energy. Lower gives more
                  valid runs, and higher gives cheaper ones.
    """

    k: float = 0.879
    alpha: float = 0.0272
    epsilon: float = 0.004
    i0: float = 0.707
    z0: float = 0.11
    beta: float = 0.000995
    spread: float = 1.0

    cost_weight: float = 0.702

    def __post_init__(self) -> None:
        super().__post_init__()
        require_number("z0", self.z0, at_least=0, at_most=LARGEST_SETTING)
        require_decay_rate("beta", self.beta)
        require_number("spread", self.spread, above=0, at_most=LARGEST_SETTING)

    def random_start(self, neurons: int, rng: np.random.Generator) -> NDArray[np.float64]:
        return self.spread * super().random_start(neurons, rng)

    @property
    def cooling_sweeps(self) -> int | None:
        return sweeps_to_decay(self.z0, self.beta, self.epsilon / 4)

    def control(self, sweep: int) -> float:
        return decayed(self.z0, self.beta, sweep)


@dataclass(frozen=True, kw_only=True)
class NoisyChenAihara(ChenAihara):
    """After Wang, Li, Tian and Fu (2004): Chen and Aihara's rule, plus noise n, uniform in [-1, 1].

        u <- k u + alpha h - z (v - i0) + A n        A <- (1 - noise_beta) A

    A starts at `noise0`, and is switched off below epsilon / 100, so that the network can settle.

    k:            the share of u that a neuron keeps from one sweep to the next.
    alpha:        how strongly the net input h, the slope of the energy, pulls on u.
    epsilon:      the width of the output function f. Small makes a neuron nearly a switch.
    i0:           the output towards which the self-feedback pushes.
    z0:           the first strength of the self-feedback z, which causes the chaos.
    beta:         the share of z that is lost in each sweep. Smaller cools more slowly, and takes longer.
    spread:       each u starts at random between -spread and spread. With epsilon, every output starts undecided.
    noise0:       the first amplitude A of the noise.
    noise_beta:   the share of A that is lost in each sweep.
    cost_weight:  what a large cost weighs against one broken rule, when `solve` builds the energy. Lower gives more
                  valid runs, and higher gives cheaper ones.
    """

    i0: float = 0.399
    k: float = 0.913
    alpha: float = 0.021
    z0: float = 0.18
    beta: float = 0.0015
    noise0: float = 0.00212
    noise_beta: float = 0.004

    cost_weight: float = 0.685

    def __post_init__(self) -> None:
        super().__post_init__()
        require_number("noise0", self.noise0, at_least=0, at_most=LARGEST_SETTING)
        require_decay_rate("noise_beta", self.noise_beta)

    @property
    def cooling_sweeps(self) -> int | None:
        feedback, noise = super().cooling_sweeps, self._noisy_sweeps
        return None if feedback is None or noise is None else max(feedback, noise)

    @property
    def earliest_stop(self) -> int:
        return self._noisy_sweeps or 0

    @property
    def _noisy_sweeps(self) -> int | None:
        return sweeps_to_decay(self.noise0, self.noise_beta, self.epsilon / 100)

    def noise(self, rng: np.random.Generator, shape: tuple[int, int]) -> Noise:
        while True:
            yield 2 * rng.random(shape, dtype=np.float32) - 1

    def sweep(self, network: Wiring, state: State, heard: Block, t: int) -> None:
        over = self._noisy_sweeps is not None and t >= self._noisy_sweeps
        A = 0 if over else decayed(self.noise0, self.noise_beta, t)
        parameters = floats(self.k, self.alpha, self.epsilon, self.i0, self.control(t), A)
        _noisy_sweep(network, state["u"], state["v"], heard, state["noise"], parameters)


@kernel
def _sweep(network: Wiring, u: Block, v: Block, heard: Block, parameters: Block) -> None:
    k, alpha, epsilon, i0, z = parameters
    neurons, runs = u.shape
    h = np.empty(runs, dtype=np.float32)
    for i in range(neurons):
        net_input(network, heard, i, h)
        for run in range(runs):
            u[i, run] = k * u[i, run] + alpha * h[run] - z * (v[i, run] - i0)
            v[i, run] = logistic(u[i, run] / epsilon)


@kernel
def _noisy_sweep(network: Wiring, u: Block, v: Block, heard: Block, n: Block, parameters: Block) -> None:
    k, alpha, epsilon, i0, z, A = parameters
    neurons, runs = u.shape
    h = np.empty(runs, dtype=np.float32)
    for i in range(neurons):
        net_input(network, heard, i, h)
        for run in range(runs):
            u[i, run] = k * u[i, run] + alpha * h[run] - z * (v[i, run] - i0) + A * n[i, run]
            v[i, run] = logistic(u[i, run] / epsilon)
