"""Dispatch rules: never leave a machine idle, and choose among the waiting operations by a simple rule."""

from dataclasses import dataclass

import numpy as np

from tcnn_lib.core.batches import Progress
from tcnn_lib.core.compiling import kernel
from tcnn_lib.core.method import Search
from tcnn_lib.jobshop.shop import Numbers, Operations, Shop, Times


class ShopSearch(Search):
    """A run proposes start times."""

    solves = Shop


@dataclass(frozen=True)
class SPT(ShopSearch):
    """Shortest processing time first. Ties are broken at random."""

    def search(self, shop: Shop, rng: np.random.Generator, progress: Progress) -> tuple[Times, int]:
        return non_delay(shop.operations, _ranks(shop.operations.duration, rng)), 1


@dataclass(frozen=True)
class MWKR(ShopSearch):
    """Most work remaining in the job first. Ties are broken at random."""

    def search(self, shop: Shop, rng: np.random.Generator, progress: Progress) -> tuple[Times, int]:
        remaining = [np.cumsum([duration for _, duration in job[::-1]])[::-1] for job in shop.jobs]
        return non_delay(shop.operations, _ranks(-np.concatenate(remaining), rng)), 1


def _ranks(values: Times, rng: np.random.Generator) -> Numbers:
    return np.lexsort((rng.random(len(values)), values)).argsort()


@kernel
def non_delay(ops: Operations, ranks: Numbers) -> Times:
    """Start times. Of the operations that could start soonest, the one of lowest rank goes next."""
    starts, following = np.empty(len(ops.job)), ops.first[:-1].copy()
    job_free, machine_free = np.zeros(len(following)), np.zeros(ops.machines)
    for _ in range(len(starts)):
        chosen, soonest = 0, np.inf
        for job in range(len(following)):
            op = following[job]
            if op < ops.first[job + 1]:
                start = max(job_free[job], machine_free[ops.machine[op]])
                if (start, ranks[op]) < (soonest, ranks[chosen]):
                    chosen, soonest = op, start
        starts[chosen] = soonest
        job_free[ops.job[chosen]] = machine_free[ops.machine[chosen]] = soonest + ops.duration[chosen]
        following[ops.job[chosen]] += 1
    return starts
