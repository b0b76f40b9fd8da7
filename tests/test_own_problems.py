"""`solve(problem)` with no settings, against truths found in other ways. The benchmarks take larger sets."""

import networkx as nx
import numba
import numpy as np
import own_problems as own
import pytest
from support import DATA, needs_graphs, published_optima, random_energy

from tcnn_lib import Energy, EnergyBuilder, graphs, solve
from tcnn_lib.dynamics import Boltzmann, ChenAihara, MeanField

RNG = np.random.default_rng(0)
COSTS = RNG.integers(1, 100, (10, 10))
FORBIDDEN = (RNG.random((10, 10)) < 0.5) & ~np.eye(10, dtype=bool)


@pytest.mark.parametrize(
    "case",
    [
        lambda: own.assignment(-COSTS),
        lambda: own.assignment(COSTS + 10**6 * np.arange(10)),
        lambda: own.assignment(np.where(FORBIDDEN, 10**15, COSTS)),
        lambda: own.knapsack(*own.knapsack_items(40, seed=20)),
        lambda: own.set_cover(30, 40, seed=20),
    ],
    ids=["gains", "large offsets", "forbidden by a huge cost", "knapsack", "set cover"],
)
def test_it_finds_the_optimum(case):
    problem, optimum = case()
    runs = solve(problem)
    assert np.nanmin(runs.costs) == optimum and runs.best.shape == problem.shape


def test_an_item_that_could_never_fit_changes_nothing():
    sizes, values, capacity = own.knapsack_items(30, seed=21)
    optimum, builder = own.knapsack(sizes, values, capacity)[1], EnergyBuilder(31)
    builder.at_most(capacity, builder.neurons, [*sizes, 10**6]).cost(builder.neurons, [*-values, -50])
    assert np.nanmin(solve(builder.build()).costs) == optimum


@pytest.mark.parametrize("dynamics", [ChenAihara(), Boltzmann(), MeanField()])
def test_a_named_dynamics_keeps_limits_at_its_defaults(dynamics):
    for problem, _ in (own.knapsack(*own.knapsack_items(30, seed=22)), own.set_cover(30, 40, seed=22)):
        assert solve(problem, dynamics).valid.mean() > 0.75


def test_counts_and_limits_together():
    problem, optimum = own.jobs_to_machines(15, 3, seed=20)
    assert 0 <= np.nanmin(solve(problem, optimum=optimum).gaps) <= 5


def test_a_sudoku_and_twelve_queens():
    puzzle, solution = own.easy_sudoku(seed=20)
    assert np.array_equal(1 + solve(own.sudoku(puzzle)).best.argmax(axis=2), solution)
    rows, columns = np.nonzero(solve(own.queens(12)).best)
    assert [len(set(line)) for line in (rows, columns, rows + columns, rows - columns)] == [12] * 4


def test_the_largest_clique():
    graph = nx.gnp_random_graph(80, 0.5, seed=20)
    assert solve(graphs.Clique(graph)).best.size == own.largest_clique(graph)


def packing(money, weight):
    rng, builder = np.random.default_rng(1), EnergyBuilder(4, 5)
    x = builder.neurons
    builder.exactly(2, x[0], weight).at_most(30 * weight, x, weight * rng.integers(1, 9, (4, 5)))
    return builder.cost(x, money * rng.integers(-9, 3, (4, 5))).pair_cost(x[0], x[1], 0.3 * money).build()


def bare(unit, _):
    energy = random_energy(20, seed=2, diagonal=True)
    return Energy(unit * energy.W, unit * energy.b)


@pytest.mark.parametrize("make", [packing, bare])
def test_neither_the_units_nor_the_threads_change_anything(make, monkeypatch):
    runs = solve(make(1, 1))
    monkeypatch.setattr(numba.config, "NUMBA_NUM_THREADS", 1)
    for unit in (1e-9 / 3, 1.609344e9):
        other = solve(make(unit, 1000), runs=20)
        assert other.chosen == runs.chosen and np.array_equal(other.states, runs.states[:20])
        np.testing.assert_allclose(other.costs, unit * runs.costs[:20], rtol=1e-12)


def test_rules_that_contradict_each_other_give_no_answer_and_advice():
    builder = EnergyBuilder(4)
    builder.at_least(3, builder.neurons, name="enough").at_most(2, builder.neurons, name="not too many")
    runs = solve(builder.build())
    assert runs.best is None and set(runs.broken) <= {("enough",), ("not too many",)}
    assert "can all hold at once" in runs.note


@needs_graphs
def test_published_layouts():
    optima = published_optima("qaplib")
    gaps = [np.nanmin(solve(own.qaplib(name), optimum=best).gaps) for name, best in optima.items()]
    assert len(gaps) == 8 and min(gaps) >= 0 and np.mean(gaps) <= 4


@needs_graphs
def test_published_colourings():
    for name, colours in published_optima("dimacs").items():
        graph = graphs.read(DATA / "dimacs" / f"{name}.col")
        labels = solve(graphs.Colouring(graph, colours)).best.labels
        assert len(set(labels.values())) == colours and all(labels[a] != labels[b] for a, b in graph.edges)
