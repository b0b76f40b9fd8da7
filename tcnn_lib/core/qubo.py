"""Between an energy's arrays and a QUBO: the dictionary {(i, j): q} that stands for the sum of q v_i v_j."""

from collections.abc import Hashable, Mapping, Sequence
from numbers import Integral
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from tcnn_lib.core.validation import finite_array, require_size

Array = NDArray[np.float64]

MOST_DECIMALS = 6


class Qubo(dict[tuple[Any, Any], float]):
    """A plain dictionary, but for `offset`: the constant to add to its sum."""

    offset = 0.0


def to_arrays(Q: Any) -> tuple[Any, Array, Sequence[Hashable]]:
    """W, b, and each neuron's label."""
    if not isinstance(Q, Mapping) or not Q or not all(isinstance(k, tuple) and len(k) == 2 for k in Q):
        raise ValueError("a QUBO must be a dictionary of pairs, such as {(0, 0): -1, (0, 1): 2}")
    labels: Sequence[Any] = list(dict.fromkeys(label for pair in Q for label in pair))
    if all(isinstance(label, Integral) and int(label) >= 0 for label in labels):
        require_size(max(labels) + 1, 0)
        labels = range(max(labels) + 1)
    require_size(len(labels), len(Q) - len(labels))
    q = finite_array("the QUBO's values", list(Q.values()))
    if q.ndim != 1:
        raise ValueError("each value of a QUBO must be one number")
    number = {label: neuron for neuron, label in enumerate(labels)}
    i, j = np.array([(number[first], number[second]) for first, second in Q]).T
    W = sparse.csr_array((-q[i != j], (i[i != j], j[i != j])), shape=(len(labels), len(labels)))
    return W + W.T, -np.bincount(i[i == j], q[i == j], len(labels)).astype(float), labels


def from_arrays(W: Any, b: Array, c: float, labels: Sequence[Hashable]) -> Qubo:
    """W has no diagonal. Every neuron gets an entry of its own, even of 0, so that none is lost."""
    upper = sparse.triu(W, k=1, format="coo")
    Q = Qubo({(label, label): 0.0 - bias for label, bias in zip(labels, b.tolist(), strict=True)})
    pairs = zip(upper.row.tolist(), upper.col.tolist(), upper.data.tolist(), strict=True)
    Q.update({(labels[i], labels[j]): -weight for i, j, weight in pairs})
    Q.offset = c
    return Q


def with_slack(
    W: Any, b: Array, c: float, sizes: Any, bounds: Array, weights: Array
) -> tuple[Any, Array, float]:
    """Write each limit as weight/2 (sum + slack - bound)^2, where helper neurons spell any slack that can arise."""
    slacks = map(_slack, np.split(sizes.data, sizes.indptr[1:-1]), bounds)
    A = sparse.hstack([sizes, sparse.block_diag([sparse.csr_array(each[None]) for each in slacks])], "csr")
    require_size(A.shape[1], 0)
    helpers = A.shape[1] - len(b)
    W = sparse.block_diag([W, sparse.csr_array((helpers, helpers))]) - A.T @ sparse.diags_array(weights) @ A
    b = np.pad(b, (0, helpers)) + A.T @ (weights * bounds)
    return W, b, c + float(np.sum(weights * np.square(bounds)) / 2)


def _slack(sizes: Array, bound: float) -> Array:
    """Helpers of 1, 2, 4, ... steps, and a last one for the rest, whose sums are every slack from 0 to the most."""
    for decimals in range(MOST_DECIMALS + 1):
        scaled = np.append(sizes, bound) * 10**decimals
        whole = np.round(scaled)
        if np.allclose(scaled, whole, rtol=1e-13, atol=0) and np.abs(whole).max() < 2**53:
            break
    else:
        raise ValueError(
            f"a QUBO counts a limit's slack in whole steps: round its sizes and the limit to {MOST_DECIMALS} "
            "decimals or fewer"
        )
    step = int(np.gcd.reduce(whole.astype(np.int64))) or 1
    most = max(0, int(whole[-1] - np.minimum(whole[:-1], 0).sum()) // step)
    doubling = [2**power for power in range(most.bit_length() - 1)]
    return np.array([*doubling, most - sum(doubling)][: most.bit_length()]) * step / 10**decimals
