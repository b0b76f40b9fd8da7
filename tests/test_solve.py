"""What holds for every kind of problem and every kind of method."""

import pickle
from functools import partial

import networkx as nx
import numba
import numpy as np
import pytest
from own_problems import assignment
from support import random_energy

from tcnn_lib import EnergyBuilder, Problem, graphs, jobshop, minimise, solve, tsp
from tcnn_lib.dynamics import Boltzmann, ChenAihara
from tcnn_lib.tsp import cities

RING = nx.cycle_graph(4)
# Each problem, a valid proposal, its cost, and a proposal that breaks a rule.
CASES = {
    "tour": (tsp.Cities.from_coordinates([(0, 0), (3, 0), (3, 4), (0, 4)]), [0, 1, 2, 3], 14, [0, 1, 1, 2]),
    "shop": (jobshop.Shop([[(0, 3), (1, 2)], [(1, 4), (0, 3)]]), [0, 4, 0, 4], 7, [0, 3, 0, 4]),
    "builder": (assignment([[1, 5], [5, 2]])[0], [1, 0, 0, 1], 3, [1, 1, 0, 0]),
    "cut": (graphs.MaxCut(RING), [0, 1, 0, 1], -4, [0, 1, 2, 1]),
    "colouring": (graphs.Colouring(RING, 2), [0, 1, 0, 1], 0, [0, 0, 1, 1]),
    "clique": (graphs.Clique(RING), [1, 1, 0, 0], -2, [1, 0, 1, 0]),
}
every_case = pytest.mark.parametrize(("problem", "good", "cost", "bad"), CASES.values(), ids=CASES)


def either(problem, rng, good, bad):
    return good if rng.random() < 0.5 else bad


class Either:
    def __init__(self, good, bad):
        self.good, self.bad = good, bad

    def __call__(self, problem, rng):
        return either(problem, rng, self.good, self.bad)


compiled_either = numba.njit(either)


@every_case
def test_any_callable_is_a_method_and_is_judged_by_the_problem(problem, good, cost, bad):
    both = {"good": np.array(good), "bad": np.array(bad)}
    heads = [np.random.default_rng([5, run]).random() < 0.5 for run in range(8)]
    for method in (partial(either, **both), partial(compiled_either, **both), Either(good, bad)):
        runs = solve(problem, method, runs=8, seed=5)
        np.testing.assert_array_equal(runs.costs, np.where(heads, cost, np.nan))
        assert [not rules for rules in runs.broken] == heads and "were not valid" in runs.note
    assert solve(problem, lambda problem, rng: runs.best, runs=1).costs[0] == cost


@every_case
@pytest.mark.parametrize(
    "nonsense", [None, ..., "abcd", 3, [], [[0], [1, 2]], {"a": 1}, [np.nan] * 4, object()]
)
def test_nonsense_is_an_invalid_run_with_a_reason(problem, good, cost, bad, nonsense):
    runs = solve(problem, lambda problem, rng: nonsense, runs=1)
    assert runs.best is None and runs.broken[0]


@every_case
def test_with_no_method_it_says_what_it_chose_and_that_repeats(problem, good, cost, bad):
    runs = solve(problem, runs=4)
    assert np.nanmin(runs.costs) == cost and f"chose {runs.method}" in runs.note
    np.testing.assert_array_equal(solve(problem, runs=4, **runs.chosen).costs, runs.costs)


@every_case
def test_runs_can_be_pickled(problem, good, cost, bad):
    for method in (ChenAihara(), lambda problem, rng: good):
        runs = solve(problem, method, runs=3)
        copy = pickle.loads(pickle.dumps(runs))
        assert (repr(copy), repr(copy.best), copy.optimum) == (repr(runs), repr(runs.best), runs.optimum)


def test_runs_with_a_score_of_ones_own_can_be_pickled():
    runs = minimise(random_energy(4, seed=0), ChenAihara(), score=lambda v: v.sum(axis=1), trace=True)
    assert np.array_equal(pickle.loads(pickle.dumps(runs)).traces[3].v, runs.traces[3].v)


def test_a_compiled_function_sees_the_limits():
    @numba.njit
    def fill(problem, rng):
        return np.cumsum(problem.sizes[0]) <= problem.bounds[0]

    assert solve(EnergyBuilder(3).at_most(5, [0, 1, 2], [2, 3, 4]).build(), fill).best.tolist() == [1, 1, 0]


def test_whole_costs_are_optimal_only_if_they_are_equal():
    problem = EnergyBuilder(2).exactly_one([0, 1]).cost([0, 1], [1e10, 1e10 + 5]).build()
    assert not solve(problem, lambda problem, rng: [0, 1]).optimal.any()


def test_a_function_may_reuse_its_array():
    order, map_ = np.arange(7), tsp.random_cities(7)
    reused = solve(map_, lambda d, rng: (order.sort(), rng.shuffle(order), order)[-1])
    assert np.array_equal(reused.costs, solve(map_, lambda d, rng: rng.permutation(7)).costs)


def test_the_exact_solver_runs_only_when_the_optimum_is_wanted(monkeypatch):
    calls, real = [], cities.shortest_tour
    monkeypatch.setattr(cities, "shortest_tour", lambda *arguments: calls.append(1) or real(*arguments))
    runs = solve(tsp.ten_cities(), tsp.NearestNeighbour())
    assert runs.best and runs.valid_rate and not calls
    assert runs.gaps == pytest.approx(100 * (runs.costs / 2.690671 - 1), abs=1e-4) and len(calls) == 1


def test_gaps_are_positive_above_a_negative_optimum_and_a_wrong_optimum_is_pointed_out():
    problem, path = graphs.MaxCut(RING), lambda problem, rng: [0, 1, 1, 1]
    assert solve(problem, path, runs=1).gaps == [50]
    assert "not the optimum" in solve(problem, path, runs=1, optimum=4).note


@pytest.mark.parametrize(
    "run",
    [
        lambda rule: solve(jobshop.two_by_three(), rule, runs=1),
        lambda rule: solve(tsp.four_cities(), rule, runs=1, distance_weight=0.3),
        lambda rule: solve(random_energy(4, seed=0), rule, runs=1),
        lambda rule: minimise(CASES["builder"][0], rule, runs=1),
    ],
)
def test_a_cost_weight_that_cannot_act_says_so(run):
    assert "cost_weight had no effect" in run(ChenAihara(cost_weight=0.2)).note
    assert "cost_weight" not in run(ChenAihara()).note


@pytest.mark.parametrize("name", ["tour", "builder", "cut", "clique"])
def test_a_cost_weight_acts_elsewhere(name):
    light, heavy = (solve(CASES[name][0], ChenAihara(cost_weight=w), runs=1, trace=True) for w in (0.2, 0.4))
    assert light.traces[0].energy[1] != heavy.traces[0].energy[1] and "no effect" not in light.note


def test_best_visited_is_the_best_valid_state_of_the_trace():
    problem, _ = assignment(np.random.default_rng(0).random((4, 4)))
    runs = solve(problem, Boltzmann(), runs=5, best_visited=True, trace=True)
    assert runs.costs == pytest.approx([np.nanmin(problem.costs(trace.v[1:])) for trace in runs.traces])


class Square(Problem):
    def judge(self, proposal):
        return proposal, proposal**2


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: solve(RING), "graphs.MaxCut"),
        (lambda: solve(Square()), "no `energy`"),
        (lambda: solve(jobshop.ft06(), tsp.TwoOpt()), "a method for Cities"),
        (lambda: solve(graphs.Clique(RING), graphs.DSatur()), "a method for Colouring"),
        (lambda: solve(graphs.MaxCut(RING), ChenAihara), "with brackets"),
        (
            lambda: solve(graphs.MaxCut(RING), ChenAihara(), distance_weight=1),
            "no option called distance_weight",
        ),
        (lambda: solve(graphs.MaxCut(RING), ChenAihara(), weights={"count": 1}), "one of 'cost'"),
        (lambda: solve(graphs.MaxCut(RING), weights={"cost": 1}), "name it as the method"),
        (lambda: solve(tsp.four_cities(), optimum=-1), "optimum must be at least 0"),
    ],
)
def test_bad_input_names_its_cause(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()
