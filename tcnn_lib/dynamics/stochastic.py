"""Networks with a temperature: the Boltzmann, Cauchy and Gaussian machines, and mean-field annealing."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from tcnn_lib.core.validation import require_number
from tcnn_lib.dynamics.base import LARGEST_SETTING, SMALLEST_SETTING, Dynamics, Graded, State
from tcnn_lib.dynamics.kernels import Block, Wiring, floats, kernel, logistic, net_input, outputs
from tcnn_lib.dynamics.noise import Logistic, Noise, Supply
from tcnn_lib.dynamics.schedules import Cooling, Fast, Geometric, require_schedule


class Annealed(Dynamics):
    """A rule that follows a schedule of temperatures to its end, and then settles at T = 0."""

    schedule: Cooling

    def __post_init__(self) -> None:
        require_schedule(self.schedule)

    @property
    def cooling_sweeps(self) -> int | None:
        return self.schedule.sweeps

    @property
    def earliest_stop(self) -> int:
        return self.schedule.sweeps

    def control(self, sweep: int) -> float:
        return self.schedule(sweep)


class NoisyThreshold(Annealed):
    """v = 1 if h + T n >= 0, and 0 if not, where n is noise. At T = 0 it is Hopfield's discrete network."""

    def initial_state(self, u: Block) -> State:
        return {"u": u, "v": (u >= 0).astype(np.float32)}

    def sweep(self, network: Wiring, state: State, heard: Block, t: int) -> None:
        _threshold_sweep(network, state["u"], state["v"], heard, state["noise"], np.float32(self.control(t)))


@dataclass(frozen=True)
class Boltzmann(NoisyThreshold):
    """P(v = 1) = 1 / (1 + exp(-h / T)): a threshold with logistic noise.

    If W has no diagonal, a constant T visits each state in proportion to exp(-E / T).

    schedule:     how the temperature T falls, and for how many sweeps: a Geometric, Logarithmic or Fast.
    cost_weight:  what a large cost weighs against one broken rule, when `solve` builds the energy. Lower gives more
                  valid runs, and higher gives cheaper ones.
    """

    schedule: Cooling = Geometric(0.118, 0.0926)

    cost_weight: float = 0.909

    def noise_supply(self, streams: list[np.random.Generator], neurons: int) -> Supply:
        return Logistic(streams, neurons)


@dataclass(frozen=True)
class Cauchy(NoisyThreshold):
    """P(v = 1) = 1/2 + arctan(h / T) / pi: a threshold with Cauchy noise, whose tails are heavy.

    Those tails keep knocking neurons over however cold it gets, and its last state is a poor one. So it
    counts as never settling, and a run ends with the schedule.

    schedule:     how the temperature T falls, and for how many sweeps: a Geometric, Logarithmic or Fast.
    cost_weight:  what a large cost weighs against one broken rule, when `solve` builds the energy. Lower gives more
                  valid runs, and higher gives cheaper ones.
    """

    schedule: Cooling = Fast(5.31)

    cost_weight: float = 1.46

    @property
    def cooling_sweeps(self) -> None:
        return None

    @property
    def longest_run(self) -> int:
        return self.schedule.sweeps

    def noise(self, rng: np.random.Generator, shape: tuple[int, int]) -> Noise:
        while True:
            yield rng.standard_cauchy(shape)


@dataclass(frozen=True)
class MeanField(Annealed):
    """v = 1 / (1 + exp(-h / T)): the Boltzmann machine's probability, used as the output. It has no noise.

    schedule:     how the temperature T falls, and for how many sweeps: a Geometric, Logarithmic or Fast.
    cost_weight:  what a large cost weighs against one broken rule, when `solve` builds the energy. Lower gives more
                  valid runs, and higher gives cheaper ones.
    """

    schedule: Cooling = Geometric(0.339, 0.166)

    cost_weight: float = 0.742

    def initial_state(self, u: Block) -> State:
        return {"u": u, "v": outputs(u, np.float32(1))}

    def sweep(self, network: Wiring, state: State, heard: Block, t: int) -> None:
        T = np.float32(max(self.control(t), SMALLEST_SETTING))
        _mean_field_sweep(network, state["u"], state["v"], heard, T)


@dataclass(frozen=True)
class Gaussian(Annealed, Graded):
    """A graded neuron with Gaussian noise n on its input, and an output that sharpens.

        u <- u + dt (-u + h + sqrt(8 / pi) T n)        v = 1 / (1 + exp(-u / e))

    Over the schedule, e falls geometrically from `epsilon` to `last_epsilon`.

    schedule:      how the temperature T falls, and for how many sweeps: a Geometric, Logarithmic or Fast.
    dt:            the time step.
    epsilon:       the first width e of the output function.
    last_epsilon:  its width when the schedule ends.
    cost_weight:   what a large cost weighs against one broken rule, when `solve` builds the energy. Lower gives
                   more valid runs, and higher gives cheaper ones.
    """

    schedule: Cooling = Geometric(0.0254, 0.00149)
    dt: float = 0.258
    epsilon: float = 0.268
    last_epsilon: float = 0.0547

    cost_weight: float = 0.648

    def __post_init__(self) -> None:
        super().__post_init__()
        require_number("dt", self.dt, at_least=1e-3, at_most=1)
        require_number("epsilon", self.epsilon, at_least=SMALLEST_SETTING, at_most=LARGEST_SETTING)
        require_number("last_epsilon", self.last_epsilon, at_least=SMALLEST_SETTING, at_most=self.epsilon)

    def random_start(self, neurons: int, rng: np.random.Generator) -> NDArray[np.float64]:
        return self.epsilon * rng.uniform(-0.5, 0.5, neurons)

    def noise(self, rng: np.random.Generator, shape: tuple[int, int]) -> Noise:
        while True:
            yield rng.standard_normal(shape, dtype=np.float32)

    def sweep(self, network: Wiring, state: State, heard: Block, t: int) -> None:
        e = self.epsilon * (self.last_epsilon / self.epsilon) ** min(1, t / self.schedule.sweeps)
        parameters = floats(self.dt, math.sqrt(8 / math.pi) * self.control(t), e)
        _gaussian_sweep(network, state["u"], state["v"], heard, state["noise"], parameters)


@kernel
def _threshold_sweep(network: Wiring, u: Block, v: Block, heard: Block, n: Block, T: np.float32) -> None:
    neurons, runs = u.shape
    for i in range(neurons):
        h = u[i]
        net_input(network, heard, i, h)
        for run in range(runs):
            v[i, run] = h[run] + T * n[i, run] >= 0


@kernel
def _mean_field_sweep(network: Wiring, u: Block, v: Block, heard: Block, T: np.float32) -> None:
    neurons, runs = u.shape
    for i in range(neurons):
        h = u[i]
        net_input(network, heard, i, h)
        for run in range(runs):
            v[i, run] = logistic(h[run] / T)


@kernel
def _gaussian_sweep(network: Wiring, u: Block, v: Block, heard: Block, n: Block, parameters: Block) -> None:
    dt, sigma, e = parameters
    neurons, runs = u.shape
    h = np.empty(runs, dtype=np.float32)
    for i in range(neurons):
        net_input(network, heard, i, h)
        for run in range(runs):
            u[i, run] += dt * (-u[i, run] + h[run] + sigma * n[i, run])
            v[i, run] = logistic(u[i, run] / e)
