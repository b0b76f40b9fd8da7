"""The moves that all shop searches share, after Balas and Vazacopoulos.

A block is a stretch of a critical path on one machine. Reordering its inside cannot shorten the path, so a move
shifts an operation to an end of its block, or shifts an end into the block. Past one neighbour, that is a swap.

Everything here has a mirror image in time. So arrays have a first axis, `way`: 0 for forwards, and 1 for backwards.
"""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from tcnn_lib.core.compiling import light
from tcnn_lib.jobshop.shop import Numbers, Shop, Times, earliest_starts, machine_queues


class Orders(NamedTuple):
    """A schedule that can be changed in place. One more operation, of no duration, stands for nobody.

    `job[way, op]` and `machine[way, op]` come just before op, and `chain[way, op]` is the longest chain of work
    that ends with op. In `order`, nobody waits for a later entry; `place[op]` is where op stands in it.
    """

    duration: Times
    job: Numbers
    machine: Numbers
    chain: Times
    order: Numbers
    place: Numbers

    @classmethod
    def of(cls, shop: Shop, starts: Times) -> "Orders":
        ops, nobody = shop.operations, len(shop)
        job, machine = np.full((2, 2, nobody + 1), nobody)
        jobs = [range(*limits) for limits in pairwise(ops.first)]
        for links, queues in ((job, jobs), (machine, machine_queues(shop, starts))):
            for queue in queues:
                links[0, queue[1:]], links[1, queue[:-1]] = queue[:-1], queue[1:]
        order = np.empty(nobody, np.int64)
        earliest_starts(ops, np.where(machine[0] == nobody, -1, machine[0])[:-1], np.empty(nobody), order)
        orders = cls(
            np.append(ops.duration, 0), job, machine, np.zeros((2, nobody + 1)), order, order.argsort()
        )
        retime(orders, 0, nobody - 1)
        return orders

    @property
    def starts(self) -> Times:
        return np.maximum(self.chain[0, self.job[0, :-1]], self.chain[0, self.machine[0, :-1]])


@light
def retime(orders: Orders, first: int, last: int) -> None:
    """Bring the chains up to date, after a change among these places of `order`."""
    duration, job, machine, chain, order, _ = orders
    for i in range(first, len(order)):
        op = np.uint64(order[i])  # unsigned, or every look-up would test for a negative index
        chain[0, op] = duration[op] + max(
            chain[0, np.uint64(job[0, op])], chain[0, np.uint64(machine[0, op])]
        )
    for i in range(last, -1, -1):
        op = np.uint64(order[i])
        chain[1, op] = duration[op] + max(
            chain[1, np.uint64(job[1, op])], chain[1, np.uint64(machine[1, op])]
        )


@light
def last_to_end(orders: Orders, finals: Numbers, rng: np.random.Generator) -> int:
    """Of the jobs' final operations, one that sets the makespan."""
    ends, last, ties = orders.chain[0], finals[0], 0
    for op in finals:
        if ends[op] >= ends[last]:
            ties = ties + 1 if ends[op] == ends[last] else 1
            last = op if ties == 1 or rng.random() * ties < 1 else last
    return int(last)


@light
def list_shifts(orders: Orders, last: int, shifts: Numbers, rng: np.random.Generator) -> int:
    """Fill rows of `shifts` with (op, the furthest that it passes, way), along a critical path. Return how many."""
    _, job, machine, chain, order, _ = orders
    nobody, count = len(order), 0
    while last != nobody:
        first = last
        while machine[0, first] != nobody:
            by_machine, by_job = chain[0, machine[0, first]], chain[0, job[0, first]]
            if by_machine < by_job or (
                by_machine == by_job and job[0, first] != nobody and rng.random() < 0.5
            ):
                break
            first = machine[0, first]
        op = first
        while op != last:
            count = _offer(orders, op, last, 0, shifts, count)
            if op != first:
                count = _offer(orders, first, op, 0, shifts, count)
            if machine[1, op] != last:  # between neighbours, both ways give the same swap
                count = _offer(orders, last, op, 1, shifts, count)
            if op != first and machine[0, op] != first:
                count = _offer(orders, op, first, 1, shifts, count)
            op = machine[1, op]
        last = job[0, first]
    return count


@light
def _offer(orders: Orders, op: int, passed: int, way: int, shifts: Numbers, count: int) -> int:
    """A shift deadlocks only if `passed` waits for the rest of op's job, and then the chains would show it."""
    duration, chain, following = orders.duration, orders.chain, orders.job[1 - way, op]
    if following == passed or (
        following != len(orders.order)
        and chain[1 - way, following] >= duration[following] + chain[1 - way, passed]
        and chain[way, passed] >= duration[passed] + chain[way, following]
    ):
        return count
    shifts[count, 0], shifts[count, 1], shifts[count, 2] = op, passed, way
    return count + 1


@light
def estimate(orders: Orders, op: int, passed: int, way: int) -> float:
    """The longest chain through the operations that a shift reorders, if all other chains stayed as they are."""
    duration, job, machine, chain, _, _ = orders
    back, end, longest, other = 1 - way, chain[way, machine[way, op]], 0.0, op
    while other != passed:
        other = machine[back, other]
        end = max(end, chain[way, job[way, other]]) + duration[other]
        longest = max(longest, end + chain[back, job[back, other]])
    end = max(end, chain[way, job[way, op]]) + duration[op]
    return float(max(longest, end + max(chain[back, job[back, op]], chain[back, machine[back, passed]])))


@light
def shift(orders: Orders, op: int, passed: int, way: int, late: Numbers) -> None:
    """Put op just beyond `passed`. `late` is room for a number per operation."""
    _, job, machine, _, order, place = orders
    back, step = 1 - way, 1 - 2 * way
    machine[back, machine[way, op]], machine[way, machine[back, op]] = machine[back, op], machine[way, op]
    machine[way, op], machine[back, op] = passed, machine[back, passed]
    machine[way, machine[back, passed]] = op
    machine[back, passed] = op

    # In `order`, op and all that wait for it go beyond `passed` too. Until then their place is -1.
    begin, end = place[op], place[passed]
    free, count = begin, 0
    for i in range(begin, end + step, step):
        other = order[i]
        by_job, by_machine = job[way, other], machine[way, other]
        if other == op or _is_late(place, by_job) or _is_late(place, by_machine):
            late[count], place[other], count = other, -1, count + 1
        else:
            order[free], place[other], free = other, free, free + step
    for i in range(count):
        order[free], place[late[i]], free = late[i], free, free + step
    retime(orders, min(begin, end), max(begin, end))


@light
def _is_late(place: Numbers, op: int) -> bool:
    return bool(op < len(place) and place[op] < 0)
