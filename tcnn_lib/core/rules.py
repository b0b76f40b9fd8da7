"""Rules about 0/1 neurons. Every one has the same form, low <= sum of sizes of the neurons that are on <= high."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from tcnn_lib.core.compiling import kernel
from tcnn_lib.core.energy import Limits, without_diagonal

Array = NDArray[np.float64]

ROUNDING = 1e-14  # of the sizes that are not whole: 0.1 + 0.2 is not over a limit of 0.3
MOST_LISTED = 4
# With even sizes, the least excess is a whole item. With uneven ones it may be a sliver, which must still not pay.
EVEN_STIFFNESS, UNEVEN_STIFFNESS = 4, 512


class Penalty(StrEnum):
    """How a rule enters the energy, where s is its sum."""

    COUNT = "count"  # weight/2 (s - count)^2
    CLASH = "clash"  # weight for each pair that is on
    LIMIT = "limit"  # weight/2 (the amount by which s passes the limit)^2
    FIXED = "fixed"  # a bias that nothing can outweigh


@dataclass(frozen=True, eq=False)
class Rule:
    """One call of the builder. Each row of `neurons` is a sum of its own, with the same bounds."""

    call: str  # with {} in place of the neurons
    name: str
    penalty: Penalty
    neurons: NDArray[np.int32]
    low: float
    high: float
    weight: float
    sizes: Array | float = 1.0


class Rules:
    """All the rules of an energy, as one matrix with a row per sum."""

    def __init__(self, rules: Sequence[Rule], shape: tuple[int, ...]) -> None:
        self._rules, self._shape = tuple(rules), shape
        self._owner = np.repeat(np.arange(len(rules)), [len(rule.neurons) for rule in rules])
        self.low, self.high, self.weight = (self._per_row(name, float) for name in ("low", "high", "weight"))
        self.penalty = self._per_row("penalty", "U5")
        lengths = np.array([rule.neurons.shape[1] for rule in rules], dtype=int)[self._owner]
        self.sizes = sparse.csr_array(
            (
                np.concatenate([[], *(np.full(rule.neurons.size, rule.sizes) for rule in rules)]),
                np.concatenate([np.empty(0, np.int32), *(rule.neurons.ravel() for rule in rules)]),
                np.append(0, lengths.cumsum()),
            ),
            shape=(len(lengths), int(np.prod(shape))),
        )
        self.sizes.sum_duplicates()
        self._takes_two = (self.penalty == Penalty.CLASH) & (np.diff(self.sizes.indptr) > 1)
        self._descriptions: dict[int, str] = {}

    def __len__(self) -> int:
        return len(self._owner)

    def broken(self, on: NDArray[Any]) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
        """How many sums are out of bounds in each state, and in how many states each sum is.

        `on` has a flat 0/1 state in each column.
        """
        A, states = self.sizes, np.ascontiguousarray(on, dtype=float)
        return _out_of_bounds(A.indptr, A.indices, A.data, *self._bounds, self._takes_two, states)

    def named(self, rows: NDArray[np.integer]) -> list[str]:
        """The rules to which these sums belong, each as the call that made it."""
        firsts = rows[np.unique(self._owner[rows], return_index=True)[1]].tolist()
        for row in set(firsts) - self._descriptions.keys():
            self._descriptions[row] = self._describe(row)
        return list(dict.fromkeys(self._descriptions[row] for row in firsts))

    def quadratic(self, weights: Array) -> tuple[Any, Array, float]:
        """W, b and c for the counts and clashes. Both are weight/2 (s - low)(s - high), with low = 0 in a clash."""
        chosen = (self.penalty == Penalty.COUNT) | (self.penalty == Penalty.CLASH)
        A, w, low, high = self.sizes[chosen], weights[chosen], self.low[chosen], self.high[chosen]
        W, b = without_diagonal(-(A.T @ sparse.diags_array(w) @ A), A.T @ (w * (low + high) / 2))
        return W, b, float(np.sum(w * low * high) / 2)

    def limits(self, weights: Array) -> Limits | None:
        """The other inequalities, all turned to face one way: at least 3 is at most -3 of the negated sizes."""
        chosen = self.penalty == Penalty.LIMIT
        if not chosen.any():
            return None
        upper = np.isfinite(self.high[chosen])
        sizes = sparse.diags_array(np.where(upper, 1.0, -1.0)) @ self.sizes[chosen]
        return Limits(sizes, np.where(upper, self.high[chosen], -self.low[chosen]), weights[chosen])

    @cached_property
    def fixed(self) -> Array:
        """The value at which each neuron is fixed, or NaN."""
        values, chosen = np.full(self.sizes.shape[1], np.nan), self.penalty == Penalty.FIXED
        values[self.sizes[chosen].indices] = self.low[chosen]
        return values

    @cached_property
    def limit_scales(self) -> tuple[Array, Array]:
        """For each limit, its typical size, and how stiff it must be if no pilot has tried it. Other rules have 1.

        The size is a median, which one item that could never fit does not move.
        """
        typical, stiffness = np.ones((2, len(self)))
        for row in np.flatnonzero(self.penalty == Penalty.LIMIT):
            sizes = np.abs(self.sizes.data[slice(*self.sizes.indptr[row : row + 2])])
            if (sizes := sizes[sizes > 0]).size:
                typical[row], stiffness[row] = (
                    np.median(sizes),
                    UNEVEN_STIFFNESS if np.ptp(sizes) else EVEN_STIFFNESS,
                )
        return typical, stiffness

    @cached_property
    def _bounds(self) -> tuple[Array, Array]:
        margin = ROUNDING * abs(self.sizes).multiply(self.sizes != self.sizes.rint()).sum(axis=1)
        return self.low - margin, self.high + margin

    def _per_row(self, field: str, dtype: Any) -> NDArray[Any]:
        return np.array([getattr(rule, field) for rule in self._rules], dtype=dtype)[self._owner]

    def _describe(self, row: int) -> str:
        rule = self._rules[self._owner[row]]
        neurons = rule.neurons[row - np.searchsorted(self._owner, self._owner[row])]
        groups = np.array_split(neurons, rule.call.count("{}"))
        return rule.name or rule.call.format(*(_as_index(group, self._shape) for group in groups))


@kernel
def _out_of_bounds(
    first: NDArray[Any],
    neurons: NDArray[Any],
    sizes: Array,
    low: Array,
    high: Array,
    takes_two: NDArray[Any],
    on: Array,
) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """Compiled, because a run may be checked after every sweep."""
    runs = on.shape[1]
    per_state, per_sum, total = np.zeros(runs, np.int64), np.zeros(len(low), np.int64), np.zeros(runs)
    # A graph has thousands of clashes, and hardly any breaks. With a bit per run, those are passed over quickly.
    bits = np.zeros(len(on), np.int64)
    for neuron in range(len(on)):
        for run in range(runs):
            bits[neuron] |= np.int64(on[neuron, run]) << (run & 63)
    for row in range(len(low)):
        once = twice = 0
        for p in range(first[row], first[row + 1]):
            once, twice = once | bits[neurons[p]], twice | (once & bits[neurons[p]])
        if takes_two[row] and not twice:
            continue
        for p in range(first[row], first[row + 1]):
            size, neuron = sizes[p], neurons[p]
            for run in range(runs):
                total[run] += size * on[neuron, run]
        least, most, count = low[row], high[row], 0
        for run in range(runs):
            outside = (total[run] < least) | (total[run] > most)
            per_state[run], count, total[run] = per_state[run] + outside, count + outside, 0.0
        per_sum[row] = count
    return per_state, per_sum


def _as_index(neurons: NDArray[np.int32], shape: tuple[int, ...]) -> str:
    """As a student would pick them, such as "neurons[2, :]". Those that form no block are listed."""
    places = np.array(np.unravel_index(neurons, shape))
    first, last = places.min(axis=1), places.max(axis=1)
    if np.prod(last - first + 1) == len(neurons):
        parts = (
            str(a) if a == b else ":" if b - a + 1 == length else f"{a}:{b + 1}"
            for a, b, length in zip(first, last, shape, strict=True)
        )
        return f"neurons[{', '.join(parts)}]"
    listed = [str(place) for place in places.T[:MOST_LISTED].tolist()]
    return f"neurons {' '.join(listed)}" + " ..." * (len(neurons) > MOST_LISTED)
