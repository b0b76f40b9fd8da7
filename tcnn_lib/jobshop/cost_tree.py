"""From a matrix to a schedule: the cost tree, and the repair of deadlocks and overlaps."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from tcnn_lib.core.compiling import kernel
from tcnn_lib.core.validation import finite_array
from tcnn_lib.jobshop.shop import Numbers, Operations, Schedule, Shop, Times, clashes, dispatch

ROOT = -1  # time 0
NOBODY = -2


@dataclass(frozen=True, eq=False)
class Decoding:
    """How `decode` got from a matrix to a schedule.

    trees:        each operation's parent (-1 is time 0): as the matrix says, then after each deadlock repair.
    tree_starts:  the start times that the last tree gives. They may overlap.
    schedule:     the feasible schedule that comes of them.
    """

    trees: list[Numbers]
    tree_starts: Times
    schedule: Schedule

    @property
    def deadlock(self) -> bool:
        return len(self.trees) > 1

    @property
    def overlap(self) -> bool:
        return bool(clashes(self.schedule.shop, self.tree_starts))


def decode(shop: Shop, matrix: ArrayLike) -> Decoding:
    """A row's parent is its strongest cell above 1/2 or, if it has none, the step before it in its job.

    A loop is broken by giving its earliest step back to its own job. The operations are then dispatched in
    the order of their starts in the tree, which removes every overlap.
    """
    cells, ops = finite_array("matrix", matrix), shop.operations
    if cells.shape != (len(shop), len(shop) + 1):
        raise ValueError(f"the matrix must be {len(shop)} x {len(shop) + 1}, not of shape {cells.shape}")
    rows, columns = np.nonzero(cells)
    trees, starts = [_parents(ops, rows, columns, cells[rows, columns])], np.empty(len(shop))
    while (op := _grow(ops, trees[-1], starts)) != NOBODY:
        trees.append(trees[-1].copy())
        trees[-1][op] = op - 1 if ops.step[op] else ROOT
    return Decoding(trees, starts, shop.dispatch(starts))


@kernel
def makespan_of(ops: Operations, rows: Numbers, columns: Numbers, v: NDArray[Any]) -> float:
    """The makespan that `decode` would give, for a network that asks after every move."""
    parents, starts = _parents(ops, rows, columns, v), np.empty(len(ops.job))
    op = _grow(ops, parents, starts)
    while op != NOBODY:
        parents[op] = op - 1 if ops.step[op] else ROOT
        op = _grow(ops, parents, starts)
    return (dispatch(ops, starts) + ops.duration).max()


@kernel
def _parents(ops: Operations, rows: Numbers, columns: Numbers, v: NDArray[Any]) -> Numbers:
    parents, strongest = np.empty(len(ops.job), np.int64), np.full(len(ops.job), 0.5)
    for op in range(len(parents)):
        parents[op] = op - 1 if ops.step[op] else ROOT
    for k in range(len(v)):
        if v[k] > strongest[rows[k]]:
            parents[rows[k]], strongest[rows[k]] = columns[k] - 1, v[k]
    return parents


@kernel
def _grow(ops: Operations, parents: Numbers, starts: Times) -> int:
    """Fill `starts` down the tree. On meeting a loop, return the operation at which to break it."""
    starts[:] = -1
    path, climbed_from = np.empty(len(parents), np.int64), np.full(len(parents), NOBODY)
    for leaf in range(len(parents)):
        op, depth = leaf, 0
        while op != ROOT and starts[op] < 0:
            if climbed_from[op] == leaf:
                return _weakest_link(ops, parents, op)
            climbed_from[op], path[depth] = leaf, op
            op, depth = parents[op], depth + 1
        for op in path[:depth][::-1]:
            parent = parents[op]
            starts[op] = 0.0 if parent == ROOT else starts[parent] + ops.duration[parent]
    return NOBODY


@kernel
def _weakest_link(ops: Operations, parents: Numbers, entry: int) -> int:
    """The earliest step in a loop that does not already follow its own job. Every loop has one."""
    chosen, op = NOBODY, entry
    while True:
        follows_job = ops.step[op] > 0 and parents[op] == op - 1
        if not follows_job and (chosen == NOBODY or (ops.step[op], op) < (ops.step[chosen], chosen)):
            chosen = op
        op = parents[op]
        if op == entry:
            return chosen
