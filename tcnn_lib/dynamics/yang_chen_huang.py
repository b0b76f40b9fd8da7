"""Nonlinear self-feedback: Yang, Chen and Huang, Acta Sci. Nat. Univ. Nankaiensis 32(3), 99-103, 1999."""

import math
from bisect import bisect_left
from dataclasses import dataclass

import numpy as np

from tcnn_lib.core.validation import require_choice, require_number
from tcnn_lib.dynamics.base import LARGEST_SETTING, SMALLEST_SETTING, Graded, State
from tcnn_lib.dynamics.kernels import Block, Wiring, exp_minus, floats, kernel, logistic, net_input
from tcnn_lib.dynamics.schedules import decayed, require_decay_rate, sweeps_to_decay

LONGEST_LOG_DECAY = 100_000
SPENT_DIVISIONS = 100  # by then the product of the logarithms is beyond 1e50


@dataclass(frozen=True, kw_only=True)
class YangChenHuang(Graded):
    """A neuron that feeds back the change in its own internal state.

        u <- k u + alpha h + z g(u - previous u)        g(x) = p1 x exp(-p2 |x|)        v = f(u)

    The first sweep has no change to feed back. A resting state is stable only once p1 z < 1. `decay` is:

        "geometric"     z <- (1 - beta) z       the paper's equation 6
        "divide"        z <- z / ln(t + 1)      its equation 11 as printed, with t from 1
        "logarithmic"   z = z0 / ln(t + 1)      another reading of equation 11

    k:            the share of u that a neuron keeps from one sweep to the next.
    alpha:        how strongly the net input h, the slope of the energy, pulls on u.
    epsilon:      the width of the output function f. Small makes a neuron nearly a switch.
    z0:           the first strength of the feedback z.
    beta:         the share of z that is lost in each sweep, if the decay is "geometric".
    p1:           the slope of g at 0.
    p2:           how soon g dies away: it peaks at a change of 1 / p2.
    decay:        how z falls: one of the three above.
    cost_weight:  what a large cost weighs against one broken rule, when `solve` builds the energy. Lower gives more
                  valid runs, and higher gives cheaper ones.
    """

    k: float = 0.7
    alpha: float = 0.08
    epsilon: float = 0.004
    z0: float = 3.0
    beta: float = 0.00283
    p1: float = 5.0
    p2: float = 5.0
    decay: str = "geometric"

    cost_weight: float = 0.921

    def __post_init__(self) -> None:
        require_number("k", self.k, at_least=0, at_most=1)
        for name in ("alpha", "z0"):
            require_number(name, getattr(self, name), at_least=0, at_most=LARGEST_SETTING)
        for name in ("epsilon", "p1", "p2"):
            require_number(name, getattr(self, name), at_least=SMALLEST_SETTING, at_most=LARGEST_SETTING)
        require_decay_rate("beta", self.beta)
        require_choice("decay", self.decay, ("geometric", "divide", "logarithmic"))

    @property
    def cooling_sweeps(self) -> int | None:
        limit = 1 / self.p1
        if self.decay == "geometric":
            return sweeps_to_decay(self.z0, self.beta, limit)
        # Both readings first raise z, since ln 2 < 1. From sweep 1 on they only lower it.
        t = bisect_left(range(LONGEST_LOG_DECAY), True, lo=1, key=lambda t: self.control(t) <= limit)
        return t if t < LONGEST_LOG_DECAY else None

    @property
    def earliest_stop(self) -> int:
        return self.cooling_sweeps or 0

    def control(self, sweep: int) -> float:
        if self.decay == "geometric":
            return decayed(self.z0, self.beta, sweep)
        if self.decay == "logarithmic":
            return self.z0 / math.log(sweep + 2)
        divisors = (math.log(t + 1) for t in range(1, min(sweep, SPENT_DIVISIONS) + 1))
        return decayed(self.z0 / math.prod(divisors), 0, 0)

    def initial_state(self, u: Block) -> State:
        return super().initial_state(u) | {"change": np.zeros_like(u)}

    def sweep(self, network: Wiring, state: State, heard: Block, t: int) -> None:
        parameters = floats(self.k, self.alpha, self.epsilon, self.control(t), self.p1, self.p2)
        _sweep(network, state["u"], state["change"], state["v"], heard, parameters)


@kernel
def _sweep(network: Wiring, u: Block, change: Block, v: Block, heard: Block, parameters: Block) -> None:
    k, alpha, epsilon, z, p1, p2 = parameters
    neurons, runs = u.shape
    h = np.empty(runs, dtype=np.float32)
    for i in range(neurons):
        net_input(network, heard, i, h)
        for run in range(runs):
            g = p1 * change[i, run] * exp_minus(p2 * abs(change[i, run]))
            new_u = k * u[i, run] + alpha * h[run] + z * g
            change[i, run], u[i, run] = new_u - u[i, run], new_u
        for run in range(runs):
            v[i, run] = logistic(u[i, run] / epsilon)
