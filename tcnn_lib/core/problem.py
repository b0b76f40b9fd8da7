"""A problem: what counts as an answer, what an answer costs, and how a network can look for one."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, Generic, TypeVar

import numpy as np
from numpy.typing import NDArray

if TYPE_CHECKING:
    from tcnn_lib.core.energy import Energy

Answer = TypeVar("Answer")
Outputs = NDArray[Any]
Details = Mapping[str, NDArray[Any]]

# From a stack of outputs to a number for each: lower is better, and NaN is not valid.
Score = Callable[[Outputs], NDArray[np.float64]]


class Broken(ValueError):
    """A proposal is no answer. Each argument names a rule that it breaks."""

    def __str__(self) -> str:
        return "; ".join(self.args)


@dataclass(frozen=True)
class Landscape:
    """A problem as a network meets it.

    energy:       what the network descends.
    read:         from one run's outputs to its proposal. It may raise `Broken`.
    score:        ranks the states that a run visits. It only chooses one; the problem then judges it.
    weighs_cost:  whether the dynamics' `cost_weight` went into the energy.
    advice:       what to try if runs break the rules.
    review:       from all runs' final outputs to anything else worth knowing: `Runs.details`, and a note.
    """

    energy: "Energy"
    read: Callable[[Outputs], Any]
    score: Score
    weighs_cost: bool = False
    advice: str = ""
    review: Callable[[Outputs], tuple[Details, str]] = lambda states: ({}, "")


class Problem(ABC, Generic[Answer]):
    """Whatever `solve` takes. A new problem needs `judge`, and `energy` if networks are to run on it."""

    lowest_cost = -math.inf  # no answer can cost less

    @abstractmethod
    def judge(self, proposal: Any) -> tuple[Answer, float]:
        """The answer that a method proposes, and its cost. If it is no answer, raise ValueError with the reason."""

    @property
    def energy(self) -> "Energy":
        """The same rules and cost over 0/1 neurons, from an `EnergyBuilder`."""
        raise ValueError(f"{type(self).__name__} has no `energy`, so no network can run on it")

    def read(self, v: Outputs) -> Any:
        """The proposal that a network's outputs spell."""
        return v > 0.5

    def landscape(self, cost_weight: float, *, weights: Mapping[str, float] | None = None) -> Landscape:
        """What a dynamics with this `cost_weight` runs on. Its keywords are options of `solve`."""
        return replace(self.energy.landscape(cost_weight, weights=weights), read=self.read)

    def prove_optimum(self, patient: bool = False) -> float | None:
        """The lowest cost, or None if a proof would take more than a moment or, if `patient`, some seconds."""
        return None

    def for_function(self) -> Any:
        """What a method that is a plain function gets as its first argument."""
        return self

    def for_compiled(self) -> Any:
        """What a function gets if numba compiled it, and so it can take only arrays."""
        return self.energy.for_compiled()
