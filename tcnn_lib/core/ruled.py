"""An energy that remembers which part of it is cost and which is rules. `EnergyBuilder.build` makes one."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tcnn_lib.core.energy import ENUMERATED_NEURONS, Array, Energy, Limits
from tcnn_lib.core.problem import Broken, Landscape, Outputs
from tcnn_lib.core.rules import Penalty, Rules
from tcnn_lib.core.runs import format_cost
from tcnn_lib.core.units import unit_free
from tcnn_lib.core.validation import require_number

FIRMNESS = 10  # a fixed neuron must also withstand the noise and self-feedback of a dynamics
LET_SOLVE_CHOOSE = "solve(problem), with no method, chooses the scale and the weights for you."


class RuledEnergy(Energy):
    """E = cost + penalties, with every weight as it was written. A state that breaks a rule is not valid.

    cost:   the energy of the costs alone.
    rules:  what a valid state must satisfy.
    """

    def __init__(self, cost: Energy, rules: Rules) -> None:
        self.cost, self.rules = cost, rules
        super().__init__(*_combined(cost.W, cost.b, rules, rules.weight, cost.shape))
        has_cost = cost.W.count_nonzero() or cost.b.any()
        penalties = [kind.value for kind in Penalty if kind is not Penalty.FIXED and kind in rules.penalty]
        self.terms = ("cost", *penalties) if has_cost else tuple(penalties)

    def judge(self, proposal: Any) -> tuple[NDArray[np.int64], float]:
        state = self._binary(proposal)
        if (rows := np.flatnonzero(self.rules.broken(state.reshape(-1, 1))[1])).size:
            raise Broken(*self.rules.named(rows))
        return state, self.cost(state)

    def costs(self, states: Outputs) -> Array:
        return self._where_valid(self.cost, states)

    def faults(self, states: Outputs) -> NDArray[np.int64]:
        return self.rules.broken(states.reshape(len(states), -1).T > 0.5)[0]

    def as_written(self) -> Landscape:
        largest = max(np.abs(self.cost.W.data).max(initial=0), np.abs(self.cost.b).max())
        weights = self.rules.weight[self.rules.penalty != Penalty.FIXED]
        advice = (
            f"The largest single cost is {format_cost(largest)}, and the lightest rule has weight "
            f"{format_cost(weights.min() if weights.size else 0)}. A dynamics expects weights near 1, and costs "
            f"below that. {LET_SOLVE_CHOOSE}"
        )
        return Landscape(self, self.read, self.costs, advice=advice)

    def landscape(self, cost_weight: float, *, weights: Mapping[str, float] | None = None) -> Landscape:
        """The cost and the sizes lose their units. `weights` overrule `cost_weight` and the rules' own weights."""
        require_number("cost_weight", cost_weight, at_least=0, at_most=1e6)
        chosen = {} if weights is None else self._checked(weights)
        typical_size, stiffness = self.rules.limit_scales
        row_weights = self.rules.weight * stiffness
        for term, weight in chosen.items():
            row_weights[self.rules.penalty == term] = weight
        (W, b), weight = self._unit_free, chosen.get("cost", cost_weight)
        row_weights /= typical_size**2
        energy, cost = (
            Energy(*_combined(weight * W, weight * b, self.rules, row_weights, self.shape)),
            Energy(W, b),
        )
        return Landscape(
            energy,
            self.read,
            lambda states: self._where_valid(cost, states),
            weighs_cost="cost" in self.terms and "cost" not in chosen,
            advice=f"Try a lower cost_weight, or a higher weight= on those rules. {LET_SOLVE_CHOOSE}",
        )

    def prove_optimum(self, patient: bool = False) -> float | None:
        if "cost" not in self.terms and self.size > ENUMERATED_NEURONS:
            return 0.0  # if any state is valid
        return super().prove_optimum(patient)

    @cached_property
    def _unit_free(self) -> tuple[Any, Array]:
        counted = self.rules.penalty == Penalty.COUNT
        sums = self.rules.sizes[counted]
        counts = zip(np.split(sums.indices, sums.indptr[1:-1]), self.rules.low[counted], strict=False)
        return unit_free(self.cost.W, self.cost.b, list(counts), self.rules.fixed)

    def _where_valid(self, cost: Energy, states: Outputs) -> Array:
        costs, valid = np.full(len(states), np.nan), self.faults(states) == 0
        if valid.any():
            costs[valid] = cost.costs(states[valid])
        return costs


def _combined(
    cost_W: Any, cost_b: Array, rules: Rules, weights: Array, shape: tuple[int, ...]
) -> tuple[Any, Array, float, tuple[int, ...], Limits | None]:
    """The arguments of an Energy that is a cost plus the rules' penalties."""
    (W, b, c), limits = rules.quadratic(weights), rules.limits(weights)
    W, b = W + cost_W, b + cost_b
    fixed = ~np.isnan(rules.fixed)
    if fixed.any():
        strongest_pull = np.abs(b) + abs(W).sum(axis=1)
        if limits is not None:
            sizes = abs(limits.sizes)
            strongest_pull += sizes.T @ (limits.weights * (sizes.sum(axis=1) + np.abs(limits.bounds)))
        hold, on = FIRMNESS + 2 * strongest_pull[fixed], rules.fixed[fixed] == 1
        b[fixed] += np.where(on, hold, -hold)
        c += hold[on].sum()
    return W, b, c, shape, limits
