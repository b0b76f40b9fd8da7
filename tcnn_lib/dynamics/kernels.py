"""What every compiled update rule is made of.

A rule updates one neuron at a time, so it cannot be vectorised over neurons. It is vectorised over runs
instead: u and v are float32 arrays of shape (neurons, runs), and each inner loop walks along the runs.

Kernels use only + - * / and no fast-math. Those operations round the same way on every processor, so
even a chaotic run repeats to the last bit, in a block of any width.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from tcnn_lib.core.compiling import inlined, kernel
from tcnn_lib.core.energy import Energy
from tcnn_lib.dynamics.lanes import LANES, load, plus, spread, store, times

Block = NDArray[np.float32]
# Holds "u", "v" and whatever else a rule remembers. The last axis of every array is the run.
State = dict[str, NDArray[Any]]

ZERO, ONE = np.float32(0), np.float32(1)
LARGEST_WEIGHT = 1e15  # leaves room to sum and scale in float32


class Sums(NamedTuple):
    """A sparse matrix by rows: row i holds `values[p]` in `columns[p]`, for p from first[i] to first[i + 1]."""

    first: NDArray[np.int64]
    columns: NDArray[np.uint32]
    values: NDArray[np.float32]

    @classmethod
    def of(cls, matrix: Any) -> "Sums":
        return cls(matrix.indptr.astype(np.int64), matrix.indices.astype(np.uint32), matrix.data.astype("f4"))


class Wiring(NamedTuple):
    """W by rows: neuron i hears `sources[p]` through `weights[p]`, for p from first[i] to first[i + 1].

    `limits` is None, or holds an energy's limits: their sizes by neuron, their sizes by limit, and their bounds.
    """

    first: NDArray[np.int64]
    sources: NDArray[np.uint32]
    weights: NDArray[np.float32]
    biases: NDArray[np.float32]
    limits: tuple[Sums, Sums, Block] | None

    @classmethod
    def of(cls, energy: Energy) -> "Wiring":
        W, b, limits = energy.W, energy.b, None
        largest = max(np.abs(W.data).max(initial=0), np.abs(b).max())
        if energy.limits is not None:
            root = np.sqrt(energy.limits.weights / 2)  # so that each penalty is a plain square
            sizes, bounds = sparse.diags_array(root) @ energy.limits.sizes, root * energy.limits.bounds
            largest = max(largest, np.abs(sizes.data).max(initial=0) ** 2)
            reachable: Block = np.clip(bounds, -LARGEST_WEIGHT, LARGEST_WEIGHT).astype(np.float32)
            limits = (Sums.of(sizes.T.tocsr()), Sums.of(sizes.sorted_indices()), reachable)
        if largest > LARGEST_WEIGHT:
            raise ValueError(
                f"weights and biases must be at most {LARGEST_WEIGHT:g} in size: scale them down"
            )
        return cls(*Sums.of(W), b.astype("f4"), limits)


@kernel
def _add_limits(limits: Any, v: Block, i: int, h: Block) -> None:
    """Take off h what the limits' penalties would grow by, if neuron i went from off to on."""
    if limits is None:  # numba settles this while compiling, so other energies pay nothing
        return
    by_neuron, by_limit, bounds = limits
    excess = np.empty_like(h)
    for p in range(by_neuron.first[i], by_neuron.first[i + 1]):
        limit, size = by_neuron.columns[p], by_neuron.values[p]
        for run in range(h.size):
            excess[run] = -bounds[limit] - size * v[i, run]
        for q in range(by_limit.first[limit], by_limit.first[limit + 1]):
            j, other_size = by_limit.columns[q], by_limit.values[q]
            for run in range(h.size):
                excess[run] += other_size * v[j, run]
        for run in range(h.size):
            off, on = max(ZERO, excess[run]), max(ZERO, excess[run] + size)
            h[run] -= on * on - off * off


@inlined
def _heard(weights: Block, sources: NDArray[np.uint32], v: Block, p: int, run: int) -> Any:
    place = np.uint64(p)  # unsigned, or every look-up would test for a negative index
    return times(spread(weights[place]), load(v, sources[place], run))


@inlined
def net_input(network: Wiring, v: Block, i: int, h: Block) -> None:
    """Fill h with neuron i's net input, sum_j W_ij v_j + b_i, in every run. The runs are a multiple of LANES."""
    first, sources, weights, biases, limits = network
    for run in range(0, h.size, LANES):
        total, p, end = spread(biases[i]), first[i], first[i + 1]
        while p + 4 <= end:  # in pairs of pairs, so that no addition waits long for another
            one = plus(_heard(weights, sources, v, p, run), _heard(weights, sources, v, p + 1, run))
            two = plus(_heard(weights, sources, v, p + 2, run), _heard(weights, sources, v, p + 3, run))
            total, p = plus(total, plus(one, two)), p + 4
        for q in range(p, end):
            total = plus(total, _heard(weights, sources, v, q, run))
        store(h, run, total)
    _add_limits(limits, v, i, h)


@inlined
def exp_minus(x: np.float32) -> np.float32:
    """exp(-x), with x held to +-30. A call to exp would stop the loop around it from vectorising."""
    f = np.float32
    y = min(max(x, f(-30)), f(30)) * f(-1 / 32)  # type: ignore[call-overload]
    e = f(1 / 24) + y * (f(1 / 120) + y * (f(1 / 720) + y * f(1 / 5040)))
    e = ONE + y * (ONE + y * (f(1 / 2) + y * (f(1 / 6) + y * e)))  # Taylor's series for exp(-x/32)
    for _ in range(5):
        e *= e
    return e


@inlined
def logistic(x: np.float32) -> np.float32:
    """1 / (1 + exp(-x)), to within 2e-6."""
    return ONE / (ONE + exp_minus(x))


def floats(*parameters: float) -> Block:
    """Parameters for a kernel. One float64 among them would turn all its arithmetic into float64."""
    return np.array(parameters, dtype=np.float32)


@kernel
def outputs(u: Block, epsilon: np.float32) -> Block:
    """v = f(u) for a whole block."""
    v = np.empty_like(u)
    for i in range(u.shape[0]):
        for run in range(u.shape[1]):
            v[i, run] = logistic(u[i, run] / epsilon)
    return v
