"""The shortest tour, proved by integer programming."""

import time
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.optimize import Bounds, LinearConstraint, milp
from scipy.sparse.csgraph import connected_components, depth_first_order

from tcnn_lib.core.batches import wait_for
from tcnn_lib.core.progress import progress_bar

MAX_EXACT_CITIES = 500


class Proof(NamedTuple):
    """`order` is None if time ran out. No tour is shorter than `lower_bound` either way."""

    order: NDArray[np.int64] | None
    lower_bound: float


def shortest_tour(d: NDArray[np.float64], time_limit: float) -> Proof:
    """Choose the cheapest legs that give every city two. While they form separate loops, forbid those."""
    n = len(d)
    if n > MAX_EXACT_CITIES:
        raise ValueError(f"{n:,} cities are too many for Exact: the limit is {MAX_EXACT_CITIES}")
    a, b = np.triu_indices(n, k=1)
    legs = np.arange(len(a))
    unit = d.max() / 1e6 or 1.0  # the solver's tolerances are absolute
    touches = sparse.csr_array((np.ones(2 * len(a)), (np.r_[a, b], np.r_[legs, legs])))
    constraints = [LinearConstraint(touches, 2, 2)]
    lower_bound = float(np.sort(d, axis=1)[:, 1:3].sum() / 2)  # each city's two shortest legs

    deadline = time.monotonic() + time_limit
    with progress_bar("Exact (share of the time limit)") as show:
        while (left := deadline - time.monotonic()) > 0:
            result = wait_for(
                partial(
                    milp,
                    d[a, b] / unit,
                    constraints=constraints,
                    integrality=np.ones(len(a)),
                    bounds=Bounds(0, 1),
                    options={"time_limit": left, "mip_rel_gap": 0},
                ),
                lambda: show(1 - (deadline - time.monotonic()) / time_limit),
            )
            if not result.success:
                break
            chosen = result.x > 0.5
            lower_bound = float(d[a, b][chosen].sum())
            graph = sparse.csr_array((np.ones(n), (a[chosen], b[chosen])), shape=(n, n))
            loops, loop_of = connected_components(graph, directed=False)
            if loops == 1:
                return Proof(depth_first_order(graph, 0, directed=False)[0].astype(np.int64), lower_bound)
            inside = legs[loop_of[a] == loop_of[b]]
            within = sparse.csr_array((np.ones(len(inside)), (loop_of[a[inside]], inside)), (loops, len(a)))
            constraints.append(LinearConstraint(within, 0, np.bincount(loop_of) - 1))
    return Proof(None, lower_bound)
