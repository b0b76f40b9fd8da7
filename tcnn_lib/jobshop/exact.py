"""The shortest schedule of a small shop, proved by integer programming."""

import time
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np
from scipy import sparse
from scipy.optimize import Bounds, LinearConstraint, milp

from tcnn_lib.core.batches import Progress, random_stream, wait_for
from tcnn_lib.core.method import Attempts, Method
from tcnn_lib.core.progress import progress_bar
from tcnn_lib.core.validation import require_number
from tcnn_lib.jobshop.baselines import MWKR
from tcnn_lib.jobshop.shop import PROVED_OPERATIONS, Schedule, Shop
from tcnn_lib.jobshop.swaps import ChaoticSwaps, lower_bound

MAX_EXACT_OPERATIONS = 250
HEAD_START_STEPS = 100_000


def _head_start(shop: Shop) -> Schedule:
    """A schedule to beat. In a shop that may run out of time, it is worth a search."""
    if len(shop) <= PROVED_OPERATIONS:
        return Schedule(shop, MWKR().search(shop, random_stream(0, 0), Progress())[0])
    return Schedule(
        shop, ChaoticSwaps(steps=HEAD_START_STEPS).search(shop, random_stream(0, 0), Progress())[0].best
    )


class Proof(NamedTuple):
    schedule: Schedule
    optimal: bool


@dataclass(frozen=True)
class Exact(Method):
    """A start time per operation, and a yes or no per pair on a machine, for SciPy's `milp` to choose.

    time_limit:  in seconds. Out of time, it gives the best schedule so far, and says that it is unproved.
    """

    time_limit: float = 60.0

    solves = Shop

    def __post_init__(self) -> None:
        require_number("time_limit", self.time_limit, above=0)

    def attempt(self, problem: Shop, runs: int, seed: int) -> Attempts:
        schedule, proved = self.prove(problem)
        if proved:
            return Attempts([schedule] * runs, 0, "Proved optimal.", optimum=schedule.makespan)
        return Attempts(
            [schedule] * runs, 0, f"Not proved optimal within the time limit of {self.time_limit:g} s."
        )

    def prove(self, shop: Shop) -> Proof:
        ops, N = shop.operations, len(shop)
        if N > MAX_EXACT_OPERATIONS:
            raise ValueError(f"{N:,} operations are too many for Exact: the limit is {MAX_EXACT_OPERATIONS}")
        known = _head_start(shop)
        if N > PROVED_OPERATIONS and known.makespan <= lower_bound(shop):
            return Proof(known, optimal=True)
        horizon = 1000.0  # times are scaled to this, because the solver's tolerances are absolute
        p = ops.duration * horizon / (known.makespan or 1)

        # The variables are the N starts, the makespan, and one choice per pair: 1 if a goes before b.
        a, b = np.nonzero(np.triu((ops.machine[:, None] == ops.machine) & (ops.job[:, None] != ops.job)))
        pick = sparse.eye_array(N + 1 + len(a), format="csr")
        choices = pick[N + 1 :]
        then = np.where(
            np.append(ops.step[1:], 0) > 0, np.arange(1, N + 1), N
        )  # the next step, or the makespan
        rows = [
            pick[then] - pick[:N],
            pick[b] - pick[a] - horizon * choices,
            pick[a] - pick[b] + horizon * choices,
        ]
        solver = partial(
            milp,
            pick[[N]].toarray().ravel(),
            constraints=LinearConstraint(sparse.vstack(rows), np.concatenate([p, p[a] - horizon, p[b]])),
            integrality=np.r_[np.zeros(N + 1), np.ones(len(a))],
            bounds=Bounds(0, np.r_[np.full(N + 1, horizon + 1e-6), np.ones(len(a))]),
            options={"time_limit": self.time_limit, "mip_rel_gap": 0},
        )
        began = time.monotonic()
        with progress_bar("Exact (share of the time limit)") as show:
            result = wait_for(solver, lambda: show((time.monotonic() - began) / self.time_limit))
        if result.x is None:
            return Proof(known, optimal=False)
        # Midpoints give each machine's order even when the solver's times are a little off.
        found = shop.dispatch(result.x[:N] + p / 2)
        return Proof(min(found, known, key=lambda schedule: schedule.makespan), bool(result.success))
