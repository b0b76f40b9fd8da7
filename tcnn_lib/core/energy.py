"""The quadratic energy E(v) = -1/2 v'Wv - b'v + c, and a builder that turns rules into W and b."""

import math
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import sparse

from tcnn_lib.core.validation import finite_array, require_number, require_whole


class Energy:
    """An energy over neurons arranged in `shape`. W is sparse and symmetric, and may have a diagonal."""

    def __init__(self, W: Any, b: ArrayLike, c: float = 0.0, shape: tuple[int, ...] | None = None) -> None:
        self.b = finite_array("b", b).ravel()
        self.size = self.b.size
        self.shape = shape or (self.size,)
        if self.size == 0 or math.prod(self.shape) != self.size:
            raise ValueError(f"b must hold one bias per neuron, and has {self.size} for shape {self.shape}")
        if np.shape(W) != (self.size, self.size):
            raise ValueError(f"W must be {self.size} x {self.size} to match b, not {np.shape(W)}")
        self.W = sparse.csr_array(W, dtype=float)
        if not np.isfinite(self.W.data).all():
            raise ValueError("W must be finite")
        asymmetry = (self.W - self.W.T).data
        if asymmetry.size and np.abs(asymmetry).max() > 1e-9 * np.abs(self.W.data).max():
            raise ValueError("W must be symmetric: without that, Wv + b is not the slope of any energy")
        require_number("c", c)
        self.c = float(c)

    def __call__(self, v: ArrayLike) -> Any:
        """E of one state, or of each state in a stack. A state is flat or has the energy's shape."""
        states = self._flatten(v)
        rows = states.reshape(-1, self.size)
        values = -0.5 * np.sum(rows * (rows @ self.W), axis=1) - rows @ self.b + self.c
        return float(values[0]) if states.ndim == 1 else values.reshape(states.shape[:-1])

    def net_input(self, v: ArrayLike) -> NDArray[np.float64]:
        """h = Wv + b, in the shape of v."""
        rows = self._flatten(v).reshape(-1, self.size)
        return np.reshape(rows @ self.W + self.b, np.shape(v))

    def __repr__(self) -> str:
        return f"Energy({' x '.join(map(str, self.shape))} neurons, {self.W.nnz:,} non-zero weights)"

    def _flatten(self, v: ArrayLike) -> NDArray[np.float64]:
        states = np.asarray(v, dtype=float)
        if states.shape[-len(self.shape) :] == self.shape:
            return states.reshape(*states.shape[: -len(self.shape)], self.size)
        if states.shape[-1:] == (self.size,):
            return states
        raise ValueError(f"a state must have shape {self.shape} or ({self.size},), not {states.shape}")


class EnergyBuilder:
    """Write rules about 0/1 neurons, and get the energy that enforces them.

    `neurons` holds each neuron's number, so NumPy indexing picks the ones that a rule is about:

    >>> builder = EnergyBuilder(2, 3)                    # two people, three desks
    >>> desk = builder.neurons
    >>> for person in range(2):
    ...     _ = builder.exactly_one(desk[person])        # each person takes exactly one desk
    >>> _ = builder.pair_cost(desk[0], desk[1], 5.0)     # sharing a desk costs 5
    >>> energy = builder.build()
    >>> energy([[1, 0, 0], [0, 1, 0]]), energy([[1, 0, 0], [1, 0, 0]])
    (0.0, 5.0)

    Squares are reduced with v^2 = v, which is exact on 0/1 states, so W has no diagonal.
    """

    def __init__(self, *shape: int) -> None:
        if not shape:
            raise ValueError("give the size of the network, such as EnergyBuilder(8) or EnergyBuilder(4, 4)")
        for length in shape:
            require_whole("each size of the network", length, at_least=1)
        self.neurons = np.arange(math.prod(shape), dtype=np.int32).reshape(shape)
        self._pairs: list[tuple[NDArray[Any], NDArray[Any], NDArray[Any]]] = []
        self._biases = np.zeros(self.neurons.size)
        self._constant = 0.0

    def cost(self, neurons: ArrayLike, cost: ArrayLike) -> Self:
        """Each of these neurons costs `cost` while it is on."""
        chosen, costs = np.broadcast_arrays(self._numbers(neurons), finite_array("cost", cost))
        np.subtract.at(self._biases, chosen.ravel(), costs.ravel())
        return self

    def pair_cost(self, first: ArrayLike, second: ArrayLike, cost: ArrayLike) -> Self:
        """`first` and `second` cost `cost` while both are on. Arrays broadcast, and name many pairs."""
        i, j, costs = np.broadcast_arrays(
            self._numbers(first), self._numbers(second), finite_array("cost", cost)
        )
        alone = i == j
        self.cost(i[alone], costs[alone])
        self._pairs.append((i[~alone], j[~alone], costs[~alone]))
        return self

    def exactly(self, count: int, neurons: ArrayLike, weight: float = 1.0) -> Self:
        """Exactly `count` of these neurons are on: the penalty is weight/2 (sum v - count)^2."""
        group = self._numbers(neurons).ravel()
        if np.unique(group).size < group.size:
            raise ValueError("the same neuron is listed twice in one rule")
        require_whole("count", count, at_least=0, at_most=group.size)
        require_number("weight", weight, at_least=0)
        first, second = np.triu_indices(group.size, k=1)
        self._constant += weight * count**2 / 2
        return self.pair_cost(group[first], group[second], weight).cost(group, weight * (0.5 - count))

    def exactly_one(self, neurons: ArrayLike, weight: float = 1.0) -> Self:
        """Exactly one of these neurons is on: the penalty is weight/2 (sum v - 1)^2."""
        return self.exactly(1, neurons, weight)

    def build(self) -> Energy:
        size = self.neurons.size
        W = sparse.csr_array((size, size))
        if self._pairs:
            i, j, costs = map(np.concatenate, zip(*self._pairs, strict=True))
            W = sparse.csr_array((-costs, (i, j)), shape=(size, size))
            W = W + W.T
        return Energy(W, self._biases, self._constant, self.neurons.shape)

    def _numbers(self, neurons: ArrayLike) -> NDArray[np.int32]:
        numbers = np.asarray(neurons)
        last = self.neurons.size - 1
        if numbers.size and (numbers.dtype.kind not in "iu" or numbers.min() < 0 or numbers.max() > last):
            raise ValueError(f"neurons are whole numbers from 0 to {last}: pick them from builder.neurons")
        return numbers.astype(np.int32)
