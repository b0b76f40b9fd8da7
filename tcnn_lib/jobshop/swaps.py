"""Searches that swap neighbours on the critical path. They differ only in how they choose the swap."""

import math
from abc import abstractmethod
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from tcnn_lib.core.batches import Progress
from tcnn_lib.core.compiling import kernel
from tcnn_lib.core.validation import require_number, require_whole
from tcnn_lib.jobshop.baselines import ShopSearch, non_delay
from tcnn_lib.jobshop.shop import Numbers, Operations, Shop, Times, earliest_starts, machine_queues

MAX_PAIRS = 5_000_000
WORK_PER_REPORT = 2_000_000  # operations times steps: a small fraction of a second
BARRED = 1e6


class Choice(NamedTuple):
    """y = gain + zeta + noise n, less BARRED for a pair that was swapped in the last `tenure` steps."""

    k: float = 0.0
    z: float = 0.0
    softness: float = 0.0
    noise: float = 0.0
    tenure: float = 0.0


class _Search(NamedTuple):
    before: Numbers  # each operation's neighbour on its machine, or -1
    best_starts: Times
    seat: Numbers  # the pair (a, b) of one machine is neuron offset[a] + seat[b], if seat[a] > seat[b]
    offset: Numbers
    zeta: Times  # as it was at step `touched`: decaying every neuron at every step would be most of the work
    touched: Times


@dataclass(frozen=True, kw_only=True)
class SwapSearch(ShopSearch):
    """From a random non-delay schedule, make `steps` swaps, and keep the best schedule seen.

    The candidates are neighbours on one machine along a critical path. A gain is Taillard's estimate of
    the makespan saved, in mean durations.
    """

    steps: int = 200_000

    def __post_init__(self) -> None:
        require_whole("steps", self.steps, at_least=1)

    @property
    @abstractmethod
    def choice(self) -> Choice: ...

    def search(self, shop: Shop, rng: np.random.Generator, progress: Progress) -> tuple[Times, int]:
        ops, choice = shop.operations, Choice(*map(float, self.choice))
        pairs = sum(math.comb(int(count), 2) for count in np.bincount(ops.machine))
        if pairs > MAX_PAIRS:
            raise ValueError(f"{pairs:,} pairs of operations share a machine, and the limit is {MAX_PAIRS:,}")
        starts = non_delay(ops, rng.permutation(len(shop)))
        before, seat, offset = np.full((3, len(shop)), -1)
        taken = 0
        for queue in machine_queues(shop, starts):
            for earlier, later in pairwise(queue):
                before[later] = earlier
            for place, op in enumerate(queue):
                seat[op], offset[op], taken = place, taken, taken + place
        state = _Search(before, starts, seat, offset, rng.uniform(-0.01, 0, pairs), np.zeros(pairs))

        done, stride = 0, max(1, WORK_PER_REPORT // len(shop))
        while done < self.steps:
            progress.report()
            goal = min(self.steps, done + stride)
            done = _swap(ops, state, choice, done, goal, rng)
            if done < goal:
                break
        return state.best_starts, done


@dataclass(frozen=True, kw_only=True)
class ChaoticSwaps(SwapSearch):
    """One tiring neuron per pair of operations on a machine. The candidate with the largest y is swapped.

        y = gain + zeta        x = softmax(y / softness), and 0 for other pairs        zeta <- k zeta - z x

    steps:     how many swaps a run makes.
    k:         the share of its fatigue that a neuron keeps in each step.
    z:         how much a neuron tires by firing. With 0, nothing tires.
    softness:  how far the fatigue spreads to the runners-up. With 0 only the winner tires: the non-chaotic limit.
    """

    k: float = 0.95
    z: float = 1.0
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
    """The best gain, but a swapped pair is barred for 1 to 2 times `tenure` steps, unless it sets a record.

    steps:   how many swaps a run makes.
    tenure:  the fewest steps for which a swapped pair is barred.
    """

    tenure: int = 7

    def __post_init__(self) -> None:
        super().__post_init__()
        require_whole("tenure", self.tenure, at_least=1)

    @property
    def choice(self) -> Choice:
        return Choice(tenure=self.tenure)


@dataclass(frozen=True, kw_only=True)
class NoisySwaps(SwapSearch):
    """The largest gain + noise n, where n is Gaussian. It has no memory. Huge noise gives random swaps.

    steps:  how many swaps a run makes.
    noise:  the standard deviation of the noise, in mean durations.
    """

    noise: float = 0.5

    def __post_init__(self) -> None:
        super().__post_init__()
        require_number("noise", self.noise, at_least=0, at_most=1e5)

    @property
    def choice(self) -> Choice:
        return Choice(noise=self.noise)


@kernel
def _swap(
    ops: Operations, state: _Search, choice: Choice, done: int, goal: int, rng: np.random.Generator
) -> int:
    """Take steps up to `goal`. Stop sooner if one job alone sets the makespan, for that is optimal."""
    before, best_starts, seat, offset, zeta, touched = state
    count, p = len(before), ops.duration
    heads, tails, y = np.empty(count), np.empty(count), np.empty(count)
    order, after = np.empty(count, np.int64), np.empty(count, np.int64)
    laters, neurons = np.empty(count, np.int64), np.empty(count, np.int64)
    unit, best = max(p.mean(), 1e-300), (best_starts + p).max()
    earliest_starts(ops, before, heads, order)

    for t in range(done, goal):
        op = _fill_tails(ops, before, order, heads, after, tails)
        makespan, candidates = heads[op] + p[op], 0
        while op >= 0:  # back along a critical path
            a = before[op]
            if a >= 0 and heads[a] + p[a] == heads[op] and ops.job[a] != ops.job[op]:
                n = offset[a] + seat[op] if seat[a] > seat[op] else offset[op] + seat[a]
                estimate = _estimate(ops, a, op, before, after, heads, tails)
                y[candidates] = (makespan - estimate) / unit
                if choice.z:
                    zeta[n], touched[n] = zeta[n] * choice.k ** (t - touched[n]), t
                    y[candidates] += zeta[n]
                if choice.noise:
                    y[candidates] += choice.noise * rng.standard_normal()
                if choice.tenure and touched[n] > t and estimate >= best:
                    y[candidates] -= BARRED * (touched[n] - t)  # if all are barred, the first to be freed
                laters[candidates], neurons[candidates] = op, n
                candidates += 1
                op = a
            else:
                op = op - 1 if ops.step[op] and heads[op - 1] + p[op - 1] == heads[op] else -1
        if not candidates:
            return t

        winner = int(y[:candidates].argmax())
        if choice.z:
            _tire(y[:candidates], winner, neurons, state, choice, t)
        if choice.tenure:
            touched[neurons[winner]] = t + 1 + choice.tenure * (1 + rng.random())

        b = laters[winner]
        a, last = before[b], after[b]
        _exchange(before, a, b, last)
        if not earliest_starts(ops, before, heads, order):  # only operations of zero duration allow this
            _exchange(before, b, a, last)
            earliest_starts(ops, before, heads, order)
        if _makespan(heads, p) < best:
            best, best_starts[:] = _makespan(heads, p), heads
    return goal


@kernel
def _tire(y: Times, winner: int, neurons: Numbers, state: _Search, choice: Choice, t: int) -> None:
    top = y[winner]
    for c in range(len(y)):
        y[c] = math.exp((y[c] - top) / choice.softness) if choice.softness else c == winner
    total = y.sum()
    for c in range(len(y)):
        state.zeta[neurons[c]] = choice.k * state.zeta[neurons[c]] - choice.z * y[c] / total
        state.touched[neurons[c]] = t + 1


@kernel
def _fill_tails(
    ops: Operations, before: Numbers, order: Numbers, heads: Times, after: Numbers, tails: Times
) -> int:
    """A tail is the longest chain of work from an operation's start. Return the operation that ends last."""
    after[:], tails[:], last = -1, 0.0, order[-1]
    for op in order[::-1]:
        tails[op] += ops.duration[op]
        if ops.step[op]:
            tails[op - 1] = max(tails[op - 1], tails[op])
        if before[op] >= 0:
            after[before[op]], tails[before[op]] = op, max(tails[before[op]], tails[op])
        if heads[op] + ops.duration[op] > heads[last] + ops.duration[last]:
            last = op
    return last


@kernel
def _estimate(
    ops: Operations, a: int, b: int, before: Numbers, after: Numbers, heads: Times, tails: Times
) -> float:
    """The longest chain through a or b, if b were to go first."""
    p = ops.duration
    head_b = heads[before[a]] + p[before[a]] if before[a] >= 0 else 0.0
    head_b = max(head_b, heads[b - 1] + p[b - 1] if ops.step[b] else 0.0)
    head_a = max(head_b + p[b], heads[a - 1] + p[a - 1] if ops.step[a] else 0.0)
    tail_a = tails[after[b]] if after[b] >= 0 else 0.0
    tail_a = p[a] + max(tail_a, tails[a + 1] if a + 1 < ops.first[ops.job[a] + 1] else 0.0)
    tail_b = p[b] + max(tail_a, tails[b + 1] if b + 1 < ops.first[ops.job[b] + 1] else 0.0)
    return max(head_a + tail_a, head_b + tail_b)


@kernel
def _exchange(before: Numbers, a: int, b: int, last: int) -> None:
    """Turn a, b, last into b, a, last."""
    before[b], before[a] = before[a], b
    if last >= 0:
        before[last] = a


@kernel
def _makespan(starts: Times, durations: Times) -> float:
    latest = 0.0
    for op in range(len(starts)):
        latest = max(latest, starts[op] + durations[op])
    return latest
