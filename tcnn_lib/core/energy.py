"""The energy E(v) = -1/2 v'Wv - b'v + c, which is also the simplest problem: find its lowest 0/1 state."""

import math
from collections.abc import Hashable, Mapping, Sequence
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import sparse

from tcnn_lib.core import qubo
from tcnn_lib.core.compiling import kernel
from tcnn_lib.core.problem import Broken, Landscape, Outputs, Problem
from tcnn_lib.core.units import unit_free
from tcnn_lib.core.validation import finite_array, require_choice, require_number, require_size

Array = NDArray[np.float64]

ENUMERATED_NEURONS, PATIENTLY_ENUMERATED_NEURONS = 16, 20
STATES_AT_ONCE = 2**12


class Limits(NamedTuple):
    """Each row r adds weights[r]/2 max(0, sizes[r] . v - bounds[r])^2 to an energy: nothing while it holds."""

    sizes: Any
    bounds: Array
    weights: Array

    def penalty(self, states: Array) -> Array:
        return np.sum(self.weights / 2 * np.maximum(0, states @ self.sizes.T - self.bounds) ** 2, axis=1)

    def net_input(self, states: Array) -> Array:
        """For each neuron, the penalty with it off less the penalty with it on."""
        entries = sparse.coo_array(self.sizes)
        row, neuron, size = entries.row, entries.col, entries.data
        others = (states @ self.sizes.T - self.bounds)[:, row] - size * states[:, neuron]
        relief = self.weights[row] / 2 * (np.maximum(0, others) ** 2 - np.maximum(0, others + size) ** 2)
        return np.array([np.bincount(neuron, each, states.shape[1]) for each in relief])


class Dense(NamedTuple):
    """An energy as numba can take it. Its limits, if it has any, ask that sizes @ v <= bounds."""

    W: Array
    b: Array
    sizes: Array
    bounds: Array


class Energy(Problem[NDArray[np.int64]]):
    """E(v) = -1/2 v'Wv - b'v + c. Call it with a state, or give it to `solve` or `minimise`.

    W:       the weights between neurons: a symmetric matrix, dense or sparse. It may have a diagonal.
    b:       a bias for each neuron.
    c:       a constant, which changes the value of E and nothing else.
    shape:   how the neurons are arranged, such as (8, 8). Left out, they stand in one row.
    limits:  the penalties of a builder's `at_most` and `at_least`, which add to E and are not in W and b.
    """

    terms: tuple[str, ...] = ("cost",)  # the parts of the energy, to each of which `solve` can give a weight

    def __init__(
        self,
        W: Any,
        b: ArrayLike,
        c: float = 0.0,
        shape: tuple[int, ...] | None = None,
        limits: Limits | None = None,
    ) -> None:
        self.b = finite_array("b", b).ravel()
        self.size = self.b.size
        self.shape = shape or (self.size,)
        if self.size == 0 or math.prod(self.shape) != self.size:
            raise ValueError(f"b must hold one bias per neuron, and has {self.size} for shape {self.shape}")
        if np.shape(W) != (self.size, self.size):
            raise ValueError(f"W must be {self.size} x {self.size} to match b, not {np.shape(W)}")
        require_size(self.size, int((W.nnz if sparse.issparse(W) else np.count_nonzero(W)) - self.size) // 2)
        self.W = sparse.csr_array(W, dtype=float)
        if not np.isfinite(self.W.data).all():
            raise ValueError("W must be finite")
        asymmetry = (self.W - self.W.T).data
        if asymmetry.size and np.abs(asymmetry).max() > 1e-9 * np.abs(self.W.data).max():
            raise ValueError("W must be symmetric: without that, Wv + b is not the slope of any energy")
        require_number("c", c)
        self.c, self.limits = float(c), limits
        self.labels: Sequence[Hashable] = range(self.size)

    @staticmethod
    def from_qubo(Q: Mapping[tuple[Any, Any], float], offset: float | None = None) -> "Energy":
        """E = offset + the sum of Q[i, j] v_i v_j, from a dictionary such as dimod's {(i, j): number}.

        If all variables are whole numbers from 0 up, they are the neurons' numbers. Otherwise they are
        numbered in order of appearance, and `energy.labels` lists them. A QUBO from `to_qubo` brings its offset.
        """
        W, b, labels = qubo.to_arrays(Q)
        energy = Energy(W, b, getattr(Q, "offset", 0.0) if offset is None else offset)
        energy.labels = labels
        return energy

    def to_qubo(self) -> qubo.Qubo:
        """The dictionary {(i, j): number} that dimod and most other solvers take. Its `offset` is the constant.

        Variable i is neuron i of the flattened state. Limits need helper variables, numbered from `size` on:
        with the helpers at their best, the QUBO plus its offset equals E on every 0/1 state.
        """
        W, b, c = self.W, self.b, self.c
        if self.limits is not None:
            W, b, c = qubo.with_slack(W, b, c, *self.limits)
        return qubo.from_arrays(*without_diagonal(W, b), c, [*self.labels, *range(self.size, len(b))])

    def __call__(self, v: ArrayLike) -> Any:
        """E of one state, or of each state in a stack. A state is flat or has the energy's shape."""
        states = self._flatten(v)
        rows = states.reshape(-1, self.size)
        values = -0.5 * np.sum(rows * (self.W @ rows.T).T, axis=1) - rows @ self.b + self.c
        if self.limits is not None:
            values += self.limits.penalty(rows)
        return float(values[0]) if states.ndim == 1 else values.reshape(states.shape[:-1])

    def net_input(self, v: ArrayLike) -> Array:
        """h = Wv + b, with the push of any limits, in the shape of v."""
        rows = self._flatten(v).reshape(-1, self.size)
        h = rows @ self.W + self.b
        return np.reshape(h if self.limits is None else h + self.limits.net_input(rows), np.shape(v))

    def __repr__(self) -> str:
        limits = "" if self.limits is None else f", {len(self.limits.bounds):,} x at_most or at_least"
        return f"Energy({' x '.join(map(str, self.shape))} neurons, {self.W.nnz:,} non-zero weights{limits})"

    @property
    def energy(self) -> "Energy":
        """An energy is its own."""
        return self

    def judge(self, proposal: Any) -> tuple[NDArray[np.int64], float]:
        state = self._binary(proposal)
        return state, self(state)

    def costs(self, states: Outputs) -> Array:
        """The cost of each state in a stack, read as v > 1/2, and NaN where that breaks a rule."""
        on = np.ascontiguousarray(states.reshape(len(states), self.size) > 0.5, dtype=float)
        values = _quadratic(self.W.indptr, self.W.indices, self.W.data, self.b, on) + self.c
        return values if self.limits is None else values + self.limits.penalty(on)

    def faults(self, states: Outputs) -> NDArray[np.int64]:
        """How many rules each state in a stack breaks."""
        return np.zeros(len(states), dtype=np.int64)

    def as_written(self) -> Landscape:
        return Landscape(self, self.read, self.costs)

    def landscape(self, cost_weight: float, *, weights: Mapping[str, float] | None = None) -> Landscape:
        """With no `weights` it is run as it stands, since it has no rules against which to weigh a cost."""
        if weights is None:
            return self.as_written()
        weight, (W, b) = self._checked(weights).get("cost", 1), self._unit_free
        scaled = Energy(weight * W, weight * b, shape=self.shape)
        return Landscape(scaled, self.read, Energy(W, b, shape=self.shape).costs)

    def prove_optimum(self, patient: bool = False) -> float | None:
        """By trying every state."""
        if self.size > (PATIENTLY_ENUMERATED_NEURONS if patient else ENUMERATED_NEURONS):
            return None
        numbers = np.arange(2**self.size).reshape(-1, min(2**self.size, STATES_AT_ONCE), 1)
        lowest = np.fmin.reduce([self.costs(some >> np.arange(self.size) & 1) for some in numbers], axis=None)
        return None if np.isnan(lowest) else float(lowest)

    def for_compiled(self) -> Dense:
        require_size(self.size, math.comb(self.size, 2))
        limits = self.limits or Limits(sparse.csr_array((0, self.size)), np.zeros(0), np.zeros(0))
        return Dense(self.W.toarray(), self.b.copy(), limits.sizes.toarray(), limits.bounds.copy())

    @cached_property
    def _unit_free(self) -> tuple[Any, Array]:
        return unit_free(*without_diagonal(self.W, self.b))

    def _checked(self, weights: Any) -> Mapping[str, float]:
        if not isinstance(weights, Mapping):
            raise ValueError(f"weights must be a dictionary such as {dict.fromkeys(self.terms, 1)}")
        for term, weight in weights.items():
            require_choice("each key of weights", term, self.terms)
            require_number(f"the weight of {term}", weight, at_least=0, at_most=1e9)
        return weights

    def _binary(self, proposal: Any) -> NDArray[np.int64]:
        state = finite_array("the answer", proposal)
        if state.shape not in (self.shape, (self.size,)):
            raise Broken(f"the answer must have shape {self.shape}, not {state.shape}")
        if ((state != 0) & (state != 1)).any():
            raise Broken("the answer must hold only 0 and 1")
        return state.astype(np.int64).reshape(self.shape)

    def _flatten(self, v: ArrayLike) -> Array:
        states = np.asarray(v, dtype=float)
        if states.shape[-len(self.shape) :] == self.shape:
            return states.reshape(*states.shape[: -len(self.shape)], self.size)
        if states.shape[-1:] == (self.size,):
            return states
        raise ValueError(f"a state must have shape {self.shape} or ({self.size},), not {states.shape}")


@kernel
def _quadratic(first: NDArray[Any], sources: NDArray[Any], weights: Array, b: Array, on: Array) -> Array:
    """Compiled, and over the neurons that are on alone, because a run may be scored after every sweep."""
    values = np.zeros(len(on))
    for run in range(len(on)):
        for i in range(len(b)):
            if on[run, i]:
                h = 0.0
                for p in range(first[i], first[i + 1]):
                    h += weights[p] * on[run, sources[p]]
                values[run] -= h / 2 + b[i]
    return values


def without_diagonal(W: Any, b: Array) -> tuple[Any, Array]:
    """The same energy on 0/1 states, where v^2 = v turns a neuron's weight to itself into a bias."""
    diagonal = W.diagonal()
    W = sparse.csr_array(W - sparse.diags_array(diagonal))
    W.sort_indices()  # the order of a sum decides its rounding, and chaos would magnify that
    return W, b + diagonal / 2
