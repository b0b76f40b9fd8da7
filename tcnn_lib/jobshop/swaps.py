"""Searches that reorder the critical path (see `shifts`). They differ only in how they choose the move."""

from abc import abstractmethod
from copy import deepcopy
from dataclasses import dataclass

import numpy as np

from tcnn_lib.core.batches import Progress
from tcnn_lib.core.method import Ends, Wandering
from tcnn_lib.core.validation import require_number, require_whole
from tcnn_lib.jobshop.baselines import MWKR, SPT
from tcnn_lib.jobshop.choosing import Choice, Memory, take_steps
from tcnn_lib.jobshop.shifts import Orders
from tcnn_lib.jobshop.shop import Shop

# Work is in nanoseconds of a typical core, but it is counted and never timed, so that a seed gives one result.
WORK_PER_RUN, WORK_PER_LARGE_RUN, LARGE_SHOP = 3.9e9, 6.5e9, 1000
FULL_EFFORT = 150  # operations: a smaller shop gets less work, by the square of its size
WORK_PER_REPORT = 2e7


@dataclass(frozen=True, kw_only=True)
class SwapSearch(Wandering):
    """Start from the better of MWKR and SPT, and make `steps` moves, or stop at a makespan that none can beat.

    A gain is an estimate of the makespan that a move saves, in mean durations.
    """

    steps: int | None = None
    patience: float = 60.0

    solves = Shop

    def __post_init__(self) -> None:
        if self.steps is not None:
            require_whole("steps", self.steps, at_least=1)
        require_number("patience", self.patience, above=0, at_most=1e9)

    @property
    @abstractmethod
    def choice(self) -> Choice: ...

    def search(self, shop: Shop, rng: np.random.Generator, progress: Progress) -> tuple[Ends, int]:
        choice = Choice(*map(float, self.choice))
        memory = Memory.of(shop, choice, rng.spawn(1)[0])
        # Each rule breaks its ties as it would in a run of its own, so this run cannot end worse than that.
        dispatched = [rule.search(shop, deepcopy(rng), progress)[0] for rule in (MWKR(), SPT())]
        starts = min(dispatched, key=lambda times: (times + shop.operations.duration).max())
        now, best, bound = Orders.of(shop, starts), Orders.of(shop, starts), lower_bound(shop)

        steps, allowed = (self.steps, np.inf) if self.steps else (2**62, _default_work(len(shop)))
        done, work = 0, 0.0
        while done < steps and work < allowed and best.chain[0].max() > bound:
            progress.report()
            done, spent = take_steps(
                now,
                best,
                memory,
                choice,
                int(self.patience * len(shop)),
                bound,
                done,
                int(steps),
                min(WORK_PER_REPORT, allowed - work),
                rng,
            )
            work += spent
        return Ends(best.starts, now.starts), done


def _default_work(operations: int) -> float:
    if operations > LARGE_SHOP:
        return WORK_PER_LARGE_RUN
    return WORK_PER_RUN * min(1, operations / FULL_EFFORT) ** 2


def lower_bound(shop: Shop) -> float:
    """The longest job, or a machine's whole load with the least that must come before it and after it."""
    ops = shop.operations
    jobs = np.split(ops.duration, ops.first[1:-1])
    before = np.concatenate([job.cumsum() - job for job in jobs])
    after = np.concatenate([job[::-1].cumsum()[::-1] - job for job in jobs])
    machines = (ops.machine == machine for machine in np.unique(ops.machine))
    loads = [before[own].min() + ops.duration[own].sum() + after[own].min() for own in machines]
    return float(max(*loads, *map(np.sum, jobs)))


@dataclass(frozen=True, kw_only=True)
class ChaoticSwaps(SwapSearch):
    """One tiring neuron per pair of operations on a machine. The move with the largest y is made.

        y = gain + zeta        x = softmax(y / softness), over the moves        zeta <- k zeta - z x

    A move hears the most tired of the pairs that it reverses, and its x tires them all.

    steps:     how many moves a run makes. Left out, as many as fill a few seconds, and fewer in a small shop.
    patience:  after this many moves per operation with no better schedule, it goes back to its best.
    k:         the share of its fatigue that a neuron keeps in each step.
    z:         how much a neuron tires by firing. With 0, nothing tires.
    softness:  how far the fatigue spreads to the runners-up. With 0 only the winner tires: the non-chaotic limit.
    """

    patience: float = 639.0
    k: float = 0.974
    z: float = 0.863
    softness: float = 0.03

    def __post_init__(self) -> None:
        super().__post_init__()
        require_number("k", self.k, at_least=0, below=1)
        require_number("z", self.z, at_least=0, at_most=1e3)
        require_number("softness", self.softness, at_least=0, at_most=1e3)

    @property
    def choice(self) -> Choice:
        return Choice(k=self.k, z=self.z, softness=self.softness)


@dataclass(frozen=True, kw_only=True)
class TabuSwaps(SwapSearch):
    """The best gain, but a reversed pair is barred for 1 to 2 times `tenure` steps, unless it promises a record.

    steps:     how many moves a run makes. Left out, as many as fill a few seconds, and fewer in a small shop.
    patience:  after this many moves per operation with no better schedule, it goes back to its best.
    tenure:    the fewest steps for which a reversed pair is barred.
    """

    patience: float = 77.5
    tenure: int = 7

    def __post_init__(self) -> None:
        super().__post_init__()
        require_whole("tenure", self.tenure, at_least=1)

    @property
    def choice(self) -> Choice:
        return Choice(tenure=self.tenure)


@dataclass(frozen=True, kw_only=True)
class NoisySwaps(SwapSearch):
    """The largest gain + noise n, where n is Gaussian. It has no memory. Huge noise gives random moves.

    steps:     how many moves a run makes. Left out, as many as fill a few seconds, and fewer in a small shop.
    patience:  after this many moves per operation with no better schedule, it goes back to its best.
    noise:     the standard deviation of the noise, in mean durations.
    """

    patience: float = 167.0
    noise: float = 0.998

    def __post_init__(self) -> None:
        super().__post_init__()
        require_number("noise", self.noise, at_least=0, at_most=1e5)

    @property
    def choice(self) -> Choice:
        return Choice(noise=self.noise)
