"""The inner loop of the shop searches: price every shift, choose one, and remember the pairs that it reverses."""

from typing import NamedTuple

import numpy as np

from tcnn_lib.core.compiling import inlined, kernel, light
from tcnn_lib.dynamics.kernels import exp_minus
from tcnn_lib.jobshop.shifts import Orders, estimate, last_to_end, list_shifts, retime, shift
from tcnn_lib.jobshop.shop import Numbers, Shop, Times

MAX_PAIRS = 5_000_000
BARRED = 1e6
FAINT = 15  # this many times the softness behind the winner, a move's share of the fatigue counts as 0
LONGEST_MEMORY = 100_000  # steps
WORK_PER_STEP, WORK_PER_OPERATION, WORK_PER_SHIFT, WORK_PER_PAIR = 350, 2, 50, 12


class Choice(NamedTuple):
    """y = gain + zeta + noise n, less BARRED for a move that reverses a pair again within `tenure` steps."""

    k: float = 0.0
    z: float = 0.0
    softness: float = 0.0
    noise: float = 0.0
    tenure: float = 0.0


class Memory(NamedTuple):
    """The pair (a, b) of one machine is neuron offset[a] + seat[b], if seat[a] > seat[b].

    Decaying every neuron at every step would be most of the work. So `zeta` is as it was at step `touched`, and
    `kept[t]` is k^t. For tabu search, `touched` is the step at which a pair is freed. `finals` lists each job's last
    operation, and `restarted[0]` is the step at which the search was last at its best.
    """

    seat: Numbers
    offset: Numbers
    zeta: Times
    touched: Numbers
    kept: Times
    finals: Numbers
    restarted: Numbers

    @classmethod
    def of(cls, shop: Shop, choice: Choice, rng: np.random.Generator) -> "Memory":
        ops, seat = shop.operations, np.empty(len(shop), np.int64)
        for machine in np.unique(ops.machine):
            own = np.flatnonzero(ops.machine == machine)
            seat[own] = range(len(own))
        if (pairs := seat.sum()) > MAX_PAIRS:
            raise ValueError(f"{pairs:,} pairs of operations share a machine, and the limit is {MAX_PAIRS:,}")
        steps = min(LONGEST_MEMORY, int(30 / (1 - choice.k)))
        kept = np.cumprod(np.concatenate([[1], np.full(steps, choice.k), [0]]))
        zeta, touched = rng.uniform(-0.01, 0, pairs), np.zeros(pairs, np.int64)
        return cls(seat, seat.cumsum() - seat, zeta, touched, kept, ops.first[1:] - 1, np.zeros(1, np.int64))


@kernel
def take_steps(
    now: Orders,
    best: Orders,
    memory: Memory,
    choice: Choice,
    patience: int,
    bound: float,
    done: int,
    goal: int,
    allowed: float,
    rng: np.random.Generator,
) -> tuple[int, int]:
    """Go on until step `goal`, the makespan `bound` or the work `allowed`. Return the step reached, and the work."""
    count, work = len(now.order), 0
    shifts, y, late = np.empty((4 * count, 3), np.int64), np.empty(4 * count), np.empty(count, np.int64)
    unit, record = max(now.duration.sum() / count, 1e-300), best.chain[0].max()
    while True:
        last = last_to_end(now, memory.finals, rng)
        makespan = now.chain[0, last]
        if makespan < record:
            record, memory.restarted[0] = makespan, done
            _copy(now, best)
        if done == goal or work >= allowed or record <= bound:
            return done, work
        choices, winner = list_shifts(now, last, shifts, rng), 0
        for c in range(choices):
            op, passed, way = shifts[c, 0], shifts[c, 1], shifts[c, 2]
            guess = estimate(now, op, passed, way)
            zeta, freed, pairs = _recall(now, memory, op, passed, way, done)
            y[c] = (makespan - guess) / unit
            if choice.z:
                y[c] += zeta
            if choice.noise:
                y[c] += choice.noise * rng.standard_normal()
            if choice.tenure and freed > done and guess >= record:
                y[c] -= BARRED * (freed - done)  # if all are barred, the first to be freed
            winner, work = c if y[c] > y[winner] else winner, work + WORK_PER_SHIFT + WORK_PER_PAIR * pairs
        if choices:
            _remember(now, memory, choice, shifts[:choices], y, winner, done, rng)
            shift(now, shifts[winner, 0], shifts[winner, 1], shifts[winner, 2], late)
        done, work = done + 1, work + WORK_PER_STEP + WORK_PER_OPERATION * count
        if done - memory.restarted[0] > patience and done < goal:
            memory.restarted[0] = done
            _copy(best, now)


@inlined
def _neuron(memory: Memory, a: int, b: int) -> int:
    seat, offset = memory.seat, memory.offset
    return int(offset[a] + seat[b] if seat[a] > seat[b] else offset[b] + seat[a])


@inlined
def _zeta(memory: Memory, neuron: int, t: int) -> float:
    age = min(max(t - memory.touched[neuron], 0), len(memory.kept) - 1)
    return float(memory.zeta[neuron] * memory.kept[age])


@light
def _recall(now: Orders, memory: Memory, op: int, passed: int, way: int, t: int) -> tuple[float, int, int]:
    """Of the pairs that a shift reverses: the lowest zeta, the step at which the last is freed, and their number."""
    zeta, freed, pairs, other = 0.0, 0, 0, op
    while other != passed:
        other = now.machine[1 - way, other]
        neuron = _neuron(memory, op, other)
        zeta, freed, pairs = (
            min(zeta, _zeta(memory, neuron, t)),
            max(freed, memory.touched[neuron]),
            pairs + 1,
        )
    return zeta, freed, pairs


@light
def _remember(
    now: Orders,
    memory: Memory,
    choice: Choice,
    shifts: Numbers,
    y: Times,
    winner: int,
    t: int,
    rng: np.random.Generator,
) -> None:
    """Tire or bar the pairs that the winner reverses. The softmax gives the runners-up a share of the fatigue."""
    top, total = y[winner], 0.0
    for c in range(len(shifts)):
        behind = (top - y[c]) / choice.softness if choice.softness else FAINT
        y[c] = 1.0 if c == winner else exp_minus(np.float32(behind)) if behind < FAINT else 0.0
        total += y[c]
    freed = t + 1 + int(choice.tenure * (1 + rng.random())) if choice.tenure else 0
    for c in range(len(shifts)):
        op = other = shifts[c, 0]
        while y[c] and other != shifts[c, 1]:
            other = now.machine[1 - shifts[c, 2], other]
            neuron = _neuron(memory, op, other)
            memory.zeta[neuron] = _zeta(memory, neuron, t + 1) - choice.z * y[c] / total
            memory.touched[neuron] = max(t + 1, freed)


@light
def _copy(source: Orders, target: Orders) -> None:
    for op in range(len(source.order)):
        target.order[op], target.place[op] = source.order[op], source.place[op]
        target.machine[0, op], target.machine[1, op] = source.machine[0, op], source.machine[1, op]
    retime(target, 0, len(target.order) - 1)
