"""A job shop, and a schedule of it. Operations are numbered from 0, job after job."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from tcnn_lib.core.compiling import kernel
from tcnn_lib.core.problem import Landscape, Problem
from tcnn_lib.core.runs import format_cost
from tcnn_lib.core.validation import finite_array, require_number, require_whole
from tcnn_lib.files.source import Reading

MAX_OPERATIONS = 10_000
LONGEST_DURATION = 1e11  # whole numbers stay exact when 10,000 of them are added
PROVED_OPERATIONS, PROOF_SECONDS = 40, 20

Times = NDArray[np.float64]
Numbers = NDArray[np.int64]


class Operations(NamedTuple):
    """A shop as arrays with an entry per operation. Job j's operations are first[j] to first[j + 1] - 1."""

    job: Numbers
    step: Numbers
    machine: Numbers
    duration: Times
    first: Numbers
    machines: int


class Shop(Problem["Schedule"]):
    """The problem of the schedule that ends soonest.

    jobs:           for each job, its (machine, duration) pairs in order. Machines count from 0.
    job_names:      for charts and files. Left out, they are numbers.
    machine_names:  likewise.

    Jobs may differ in length, visit a machine twice, or hold an operation of zero duration.
    """

    lowest_cost = 0
    reading: Reading | None = None  # how it was read, if it comes from a file

    def __init__(
        self,
        jobs: Any,
        job_names: Iterable[object] | None = None,
        machine_names: Iterable[object] | None = None,
    ) -> None:
        self.jobs = _checked_jobs(jobs)
        machine, duration = zip(*(pair for job in self.jobs for pair in job), strict=True)
        self.job_names = [str(name) for name in (range(len(self.jobs)) if job_names is None else job_names)]
        self.machine_names = [
            str(name) for name in (range(max(machine) + 1) if machine_names is None else machine_names)
        ]
        if len(self.job_names) != len(self.jobs) or len(self.machine_names) <= max(machine):
            raise ValueError(f"there must be {len(self.jobs)} job names and {max(machine) + 1} machine names")
        lengths = [len(job) for job in self.jobs]
        job, first = np.repeat(np.arange(len(lengths)), lengths), np.cumsum([0, *lengths])
        self.operations = Operations(
            job,
            np.arange(len(job)) - first[job],
            np.array(machine),
            np.array(duration, float),
            first,
            len(self.machine_names),
        )

    def __len__(self) -> int:
        return len(self.operations.job)

    def __repr__(self) -> str:
        return f"Shop({len(self.jobs)} jobs, {len(self.machine_names)} machines, {len(self)} operations)"

    @property
    def codes(self) -> list[str]:
        """Each operation as its job, step and machine, counted from 1, such as "122"."""
        triples = 1 + np.column_stack(self.operations[:3])
        return [("" if triples.max() < 10 else ".").join(map(str, triple)) for triple in triples]

    def dispatch(self, priorities: ArrayLike) -> "Schedule":
        """Of the operations that are next in their jobs, always place the one with the lowest number here."""
        numbers = finite_array("priorities", priorities)
        if numbers.shape != (len(self),):
            raise ValueError(
                f"give one priority for each of the {len(self)} operations, not shape {numbers.shape}"
            )
        return Schedule(self, dispatch(self.operations, numbers))

    def from_queues(self, queues: Sequence[Sequence[int]]) -> "Schedule":
        """The earliest schedule in which each machine takes its operations in the order listed."""
        ops, before = self.operations, np.full(len(self), -1)
        if [sorted(queue) for queue in queues] != [
            np.flatnonzero(ops.machine == m).tolist() for m in range(ops.machines)
        ]:
            raise ValueError("give one queue per machine, listing each of its operations once")
        for queue in queues:
            before[list(queue[1:])] = queue[:-1]
        starts, order = np.empty(len(self)), np.empty(len(self), dtype=np.int64)
        if not earliest_starts(ops, before, starts, order):
            raise ValueError("deadlock: in these queues, some operations wait for each other")
        return Schedule(self, starts)

    def judge(self, proposal: Any) -> tuple["Schedule", float]:
        """A proposal is a `Schedule`, or start times: one per operation, or a list of them per job."""
        if isinstance(proposal, Schedule):
            proposal = proposal.times
        elif np.iterable(proposal) and [np.shape(job) for job in proposal] == [
            (len(job),) for job in self.jobs
        ]:
            proposal = np.concatenate(list(proposal))
        schedule = Schedule(self, proposal)
        return schedule, schedule.makespan

    def landscape(self, cost_weight: float, *, encoding: Any = None) -> Landscape:  # type: ignore[override]
        """Foo and Takefuji's network. Its energy holds no cost, so `cost_weight` has nothing to weigh."""
        from tcnn_lib.jobshop.encoding import landscape  # which is written in terms of this class

        return landscape(self, encoding)

    def prove_optimum(self, patient: bool = False) -> float | None:
        from tcnn_lib.jobshop.exact import Exact  # likewise

        if not patient or len(self) > PROVED_OPERATIONS:
            return None
        return Exact(PROOF_SECONDS).attempt(self, runs=1, seed=0).optimum

    def for_compiled(self) -> Operations:
        return self.operations


@dataclass(frozen=True, eq=False, repr=False)
class Schedule:
    """When each operation starts. One that breaks a rule is refused, so a Schedule is feasible.

    shop:   what it is a schedule of.
    times:  a start time per operation, job after job.
    """

    shop: Shop
    times: Times

    def __post_init__(self) -> None:
        times = finite_array("times", self.times)
        if times.shape != (len(self.shop),) or times.min() < 0:
            raise ValueError(f"a schedule needs {len(self.shop)} start times, none of them negative")
        if found := clashes(self.shop, times):
            earlier, later = (self.shop.codes[op] for op in found[0])
            raise ValueError(f"operation {later} starts before {earlier} has ended")
        times.setflags(write=False)
        object.__setattr__(self, "times", times)

    @property
    def starts(self) -> list[list[float]]:
        """When each operation begins, as `starts[job][step]`."""
        return [[plain(t) for t in job] for job in np.split(self.times, self.shop.operations.first[1:-1])]

    @property
    def makespan(self) -> float:
        return plain((self.times + self.shop.operations.duration).max())

    @property
    def queues(self) -> list[list[int]]:
        """The operations of each machine, in order."""
        return machine_queues(self.shop, self.times)

    def critical_path(self) -> list[int]:
        """A chain that ends at the makespan, in which each operation starts just as the one before it ends."""
        ops = self.shop.operations
        ends = self.times + ops.duration
        on_machine = {later: earlier for queue in self.queues for earlier, later in pairwise(queue)}
        path = [int(ends.argmax())]
        while True:
            op = path[0]
            holding = [
                other for other in (on_machine.get(op), op - 1 if ops.step[op] else None) if other is not None
            ]
            holding = [other for other in holding if ends[other] == self.times[op]]
            if not holding:
                return path
            path.insert(0, holding[0])

    def table(self) -> pd.DataFrame:
        """A row per operation, job after job."""
        shop = self.shop
        rows = [
            [name, step, shop.machine_names[machine], duration, start, plain(start + duration)]
            for name, job, starts in zip(shop.job_names, shop.jobs, self.starts, strict=True)
            for step, ((machine, duration), start) in enumerate(zip(job, starts, strict=True))
        ]
        return pd.DataFrame(
            rows, columns=["job", "step", "machine", "duration", "start", "end"], dtype=object
        )

    def __repr__(self) -> str:
        return f"Schedule of {len(self.shop)} operations, with makespan {format_cost(self.makespan)}"


def plain(number: float) -> float:
    """An int where that loses nothing."""
    return int(number) if float(number).is_integer() else float(number)


def machine_queues(shop: Shop, times: Times) -> list[list[int]]:
    ops = shop.operations
    order = np.lexsort((times + ops.duration, times, ops.machine))
    return [
        part.tolist()
        for part in np.split(order, np.bincount(ops.machine, minlength=ops.machines).cumsum()[:-1])
    ]


def clashes(shop: Shop, times: Times) -> list[tuple[int, int]]:
    """Pairs of neighbours in one job or on one machine, of which the second starts before the first has ended."""
    ends = times + shop.operations.duration
    jobs = [range(*limits) for limits in pairwise(shop.operations.first.tolist())]
    pairs = (pair for chain in [*jobs, *machine_queues(shop, times)] for pair in pairwise(chain))
    return [(a, b) for a, b in pairs if times[b] < ends[a]]


@kernel
def dispatch(ops: Operations, priorities: Times) -> Times:
    """Start times. Each operation in its turn starts as soon as its job and its machine are both free."""
    starts, following = np.empty(len(ops.job)), ops.first[:-1].copy()
    job_free, machine_free = np.zeros(len(following)), np.zeros(ops.machines)
    for _ in range(len(starts)):
        op = -1
        for job in range(len(following)):
            if following[job] < ops.first[job + 1] and (
                op < 0 or priorities[following[job]] < priorities[op]
            ):
                op = following[job]
        job, machine = ops.job[op], ops.machine[op]
        starts[op] = max(job_free[job], machine_free[machine])
        job_free[job] = machine_free[machine] = starts[op] + ops.duration[op]
        following[job] += 1
    return starts


@kernel
def earliest_starts(ops: Operations, before: Numbers, starts: Times, order: Numbers) -> bool:
    """Fill `starts`, given who is before whom on each machine, and `order`, in which nobody waits for a
    later entry. False means deadlock."""
    count = len(before)
    after, waiting, placed = np.full(count, -1), np.empty(count, np.int64), 0
    for op in range(count):
        waiting[op], starts[op] = (ops.step[op] > 0) + (before[op] >= 0), 0.0
        if before[op] >= 0:
            after[before[op]] = op
        if waiting[op] == 0:
            order[placed] = op
            placed += 1
    for turn in range(count):
        if turn == placed:
            return False
        op = order[turn]
        for later in (op + 1 if op + 1 < ops.first[ops.job[op] + 1] else -1, after[op]):
            if later >= 0:
                starts[later] = max(starts[later], starts[op] + ops.duration[op])
                waiting[later] -= 1
                if waiting[later] == 0:
                    order[placed] = later
                    placed += 1
    return True


def _checked_jobs(jobs: Any) -> list[list[tuple[int, float]]]:
    try:
        require_whole("the number of operations", sum(map(len, jobs)), at_least=1, at_most=MAX_OPERATIONS)
        tables = [[tuple(pair) for pair in job] for job in jobs]
    except TypeError:
        raise ValueError("jobs must be a list of jobs, each a list of (machine, duration) pairs") from None
    for number, job in enumerate(tables):
        if not job or any(len(pair) != 2 for pair in job):
            raise ValueError(f"job {number} must be a list of one or more (machine, duration) pairs")
        for step, (machine, duration) in enumerate(job):
            require_whole(
                f"the machine of job {number}, step {step}", machine, at_least=0, at_most=MAX_OPERATIONS
            )
            require_number(
                f"the duration of job {number}, step {step}", duration, at_least=0, at_most=LONGEST_DURATION
            )
    return [[(int(machine), plain(duration)) for machine, duration in job] for job in tables]
