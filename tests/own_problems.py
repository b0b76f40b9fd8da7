"""Problems written with the builder in their own units, as a student would, each with an independent truth."""

import itertools

import networkx as nx
import numpy as np
from scipy.optimize import Bounds, LinearConstraint, linear_sum_assignment, milp
from support import DATA

from tcnn_lib import EnergyBuilder


def permutation(n):
    builder = EnergyBuilder(n, n)
    for i in range(n):
        builder.exactly_one(builder.neurons[i, :]).exactly_one(builder.neurons[:, i])
    return builder


def assignment(costs):
    builder = permutation(len(costs))
    return builder.cost(builder.neurons, costs).build(), np.asarray(costs)[linear_sum_assignment(costs)].sum()


def quadratic_assignment(flows, distances):
    """Neuron (i, a) puts department i in place a."""
    builder = permutation(len(flows))
    at = builder.neurons
    return builder.pair_cost(at[:, :, None, None], at, np.einsum("ij,ab->iajb", flows, distances)).build()


def qaplib(name):
    n, *numbers = map(int, (DATA / "qaplib" / f"{name}.dat").read_text().split())
    return quadratic_assignment(*np.reshape(numbers, (2, n, n)))


def knapsack_items(items, seed, correlated=False):
    rng = np.random.default_rng(seed)
    sizes = rng.integers(1, 100, items)
    values = sizes + rng.integers(0, 20, items) if correlated else rng.integers(1, 100, items)
    return sizes, values, int(sizes.sum() * rng.uniform(0.2, 0.6))


def knapsack(sizes, values, capacity):
    """The truth is by dynamic programming."""
    best = np.zeros(capacity + 1)
    for size, value in zip(sizes, values, strict=True):
        best[size:] = np.maximum(best[size:], best[:-size] + value)
    builder = EnergyBuilder(len(sizes))
    return builder.at_most(capacity, builder.neurons, sizes).cost(builder.neurons, -values).build(), -best[-1]


def linear_optimum(costs, *constraints):
    rules = [LinearConstraint(*constraint) for constraint in constraints]
    return round(milp(np.ravel(costs), constraints=rules, integrality=1, bounds=Bounds(0, 1)).fun, 6)


def set_cover(elements, sets, seed):
    rng = np.random.default_rng(seed)
    covers, prices = rng.random((elements, sets)) < 6 / sets, rng.integers(1, 100, sets)
    covers[range(elements), rng.integers(sets, size=elements)] = True
    builder = EnergyBuilder(sets)
    for row in covers:
        builder.at_least(1, builder.neurons[row])
    return builder.cost(builder.neurons, prices).build(), linear_optimum(prices, (covers, 1, np.inf))


def jobs_to_machines(jobs, machines, seed):
    """The generalised assignment problem: each job takes one machine, and each machine has only so many hours."""
    rng = np.random.default_rng(seed)
    hours, prices = rng.integers(5, 26, (machines, jobs)), rng.integers(10, 51, (machines, jobs))
    capacities = (0.8 * hours.sum(axis=1) / machines).astype(int)
    builder = EnergyBuilder(machines, jobs)
    for job in builder.neurons.T:
        builder.exactly_one(job)
    for machine, sizes, capacity in zip(builder.neurons, hours, capacities, strict=True):
        builder.at_most(capacity, machine, sizes)
    loads = np.kron(np.eye(machines), np.ones(jobs)) * hours.ravel()
    truth = linear_optimum(prices, (np.tile(np.eye(jobs), machines), 1, 1), (loads, 0, capacities))
    return builder.cost(builder.neurons, prices).build(), truth


def queens(n):
    builder = permutation(n)
    for board, offset in itertools.product([builder.neurons, builder.neurons[::-1]], range(2 - n, n - 1)):
        builder.at_most(1, board.diagonal(offset))
    return builder.build()


def easy_sudoku(seed, clues=34):
    """A puzzle, with 0 for a blank, and its solution. Easy means that filling in forced cells solves it."""
    rng = np.random.default_rng(seed)
    rows, columns = ([3 * band + i for band in rng.permutation(3) for i in rng.permutation(3)] for _ in "rc")
    solution = 1 + rng.permutation(9)[np.add.outer([3 * (r % 3) + r // 3 for r in rows], columns) % 9]
    puzzle = solution.copy()
    for cell in rng.permutation(81):
        puzzle.flat[cell] = 0
        if np.count_nonzero(puzzle) < clues or not _forced(puzzle):
            puzzle.flat[cell] = solution.flat[cell]
    return puzzle, solution


def _forced(puzzle):
    grid, filled = puzzle.copy(), True
    while filled:
        filled = False
        for r, c in np.argwhere(grid == 0):
            box = grid[r - r % 3 :, c - c % 3 :][:3, :3]
            if len(left := set(range(1, 10)) - {*grid[r], *grid[:, c], *box.flat}) == 1:
                grid[r, c], filled = left.pop(), True
    return grid.all()


def sudoku(puzzle):
    builder = EnergyBuilder(9, 9, 9)
    holds = builder.neurons
    for a, b in np.ndindex(9, 9):
        builder.exactly_one(holds[a, b, :]).exactly_one(holds[a, :, b]).exactly_one(holds[:, a, b])
        builder.exactly_one(holds[a - a % 3 :, 3 * (a % 3) :, b][:3, :3])
    rows, columns = np.nonzero(puzzle)
    return builder.fix(holds[rows, columns, puzzle[rows, columns] - 1], 1).build()


def largest_clique(graph):
    return nx.max_weight_clique(graph, weight=None)[1]
