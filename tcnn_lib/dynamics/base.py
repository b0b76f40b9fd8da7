"""What the engine asks of an update rule."""

from abc import abstractmethod
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from tcnn_lib.core.method import Attempts, Method
from tcnn_lib.core.problem import Problem
from tcnn_lib.core.validation import require_options
from tcnn_lib.dynamics.engine import descend
from tcnn_lib.dynamics.kernels import Block, State, Wiring, outputs
from tcnn_lib.dynamics.noise import Gathered, Noise, Supply, piece_shape

SETTLING_SWEEPS = 1000
LARGEST_SETTING = 1e6  # times the largest weight, still far inside float32
SMALLEST_SETTING = 1e-9


class Dynamics(Method):
    """An update rule with its parameters. The engine does the batching, tracing and stopping."""

    # How heavily a problem should weigh its largest cost against one broken constraint, for this rule.
    cost_weight: float = 0.7

    @property
    @abstractmethod
    def cooling_sweeps(self) -> int | None:
        """The sweeps until the control parameter stops mattering, or None if the rule never settles."""

    @property
    def best_visited_alone(self) -> bool:
        return self.cooling_sweeps is None

    @property
    def longest_run(self) -> int:
        """The sweeps allowed when the caller sets no limit."""
        return (self.cooling_sweeps or 0) + SETTLING_SWEEPS

    @property
    def earliest_stop(self) -> int:
        """The sweeps during which a calm spell proves nothing, because the run could wake again."""
        return 0

    @abstractmethod
    def control(self, sweep: int) -> float:
        """The parameter that is annealed, at this sweep. The first sweep is number 0."""

    def random_start(self, neurons: int, rng: np.random.Generator) -> NDArray[np.float64]:
        """u(0) for one run."""
        return rng.uniform(-1, 1, neurons)

    def noise(self, rng: np.random.Generator, shape: tuple[int, int]) -> Noise | None:
        """One run's noise, in endless pieces of shape (sweeps, neurons). It reaches `sweep` as state["noise"]."""
        return None

    def noise_supply(self, streams: list[np.random.Generator], neurons: int) -> Supply | None:
        """The noise of a block of runs, one per stream. Only a rule that must draw it faster overrides this."""
        sources: list[Any] = [self.noise(rng, piece_shape(neurons)) for rng in streams]
        return None if sources[0] is None else Gathered(sources, neurons)

    @abstractmethod
    def initial_state(self, u: Block) -> State:
        """The state of a block of runs that start from u."""

    @abstractmethod
    def sweep(self, network: Wiring, state: State, heard: Block, t: int) -> None:
        """Make sweep number t: update every neuron once, in place, with net inputs from the outputs `heard`.

        `heard` is state["v"] itself, or a copy from before the sweep when updates are synchronous.
        """

    def attempt(
        self,
        problem: Problem,
        runs: int,
        seed: int,
        *,
        start: ArrayLike | None = None,
        synchronous: bool = False,
        max_sweeps: int | None = None,
        trace: bool = False,
        best_visited: bool | None = None,
        **encoding: Any,
    ) -> Attempts:
        """The options are those of `minimise`. Any others go to the problem's `landscape`."""
        require_options("this kind of problem", encoding, problem.landscape)
        landscape = problem.landscape(self.cost_weight, **encoding)
        best_visited = self.best_visited_alone if best_visited is None else best_visited
        attempts = descend(landscape, self, runs, seed, start, synchronous, max_sweeps, trace, best_visited)
        if landscape.weighs_cost or self.cost_weight == type(self).cost_weight:
            return attempts
        unused = "cost_weight had no effect, because this energy does not weigh a cost by it."
        return replace(attempts, note=f"{attempts.note} {unused}".strip())

    def within(self, max_sweeps: int) -> Mapping[str, int]:
        return {"max_sweeps": min(max_sweeps, self.longest_run)}


class Graded(Dynamics):
    """A rule whose outputs are v = f(u) = 1 / (1 + exp(-u / epsilon))."""

    epsilon: float

    def initial_state(self, u: Block) -> State:
        return {"u": u, "v": outputs(u, np.float32(self.epsilon))}
