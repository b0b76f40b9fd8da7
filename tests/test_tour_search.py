from itertools import combinations

import joblib
import numpy as np
import pandas as pd
import practice
import pytest
from distributed import Client, LocalCluster
from hypothesis import given
from hypothesis import strategies as st
from support import (
    HARD,
    TSPLIB,
    needs_hard,
    needs_tsplib,
    published_optima,
    require_dask,
    shortest_by_enumeration,
    tsplib_optima,
)

from tcnn_lib import solve, tsp
from tcnn_lib.dynamics import Boltzmann, Geometric
from tcnn_lib.tsp import genetic, mending, ring, softassign
from tcnn_lib.tsp.local_search import Run
from tcnn_lib.tsp.moves import best_move
from tcnn_lib.tsp.neighbours import Map

KINDS = [tsp.ChaoticTwoOpt, tsp.AnnealedTwoOpt, tsp.TabuTwoOpt, tsp.RestartedTwoOpt, tsp.Genetic]


def legs_of(order):
    return {frozenset(leg) for leg in zip(order, np.roll(order, 1), strict=True)}


@given(st.integers(4, 30), st.integers(2, 5), st.sampled_from(practice.MAPS[:4]), st.integers(0, 10**6))
def test_every_move_gives_a_tour_and_saves_what_it_was_priced_at(n, depth, kind, seed):
    cities, rng = kind(n, seed), np.random.default_rng(seed)
    run = Run.start(Map.of(cities.distances, depth), rng.permutation(n))
    for a in rng.integers(n, size=100):
        before, order = cities.tour(run.ring.order).length, run.ring.order.copy()
        run.move.credit[:] = rng.normal(size=len(run.move.credit)) * run.cities.unit[a]
        score, legs = best_move(run.cities, run.ring, run.move, a)
        if legs:
            ring.exchange(run.ring, run.move.trail, legs)
            b = run.move.trail[2]
            gain = score - run.move.credit[list(run.cities.near[a]).index(b)]
            assert cities.tour(run.ring.order).length == pytest.approx(before - gain)
            assert frozenset((a, b)) in legs_of(run.ring.order) - legs_of(order)
            assert len(legs_of(run.ring.order) - legs_of(order)) == legs <= depth
            assert np.array_equal(run.ring.place, run.ring.order.argsort())


@given(st.integers(4, 8), st.integers(0, 10**6))
def test_descent_at_depth_two_leaves_no_reversal_that_gains(n, seed):
    cities = tsp.random_cities(n, seed)  # so few that every city is a candidate
    tour = tsp.solve(cities, tsp.RestartedTwoOpt(sweeps=10, depth=2), runs=1).best
    for i, j in combinations(range(n + 1), 2):
        order = tour.order[:i] + tour.order[i:j][::-1] + tour.order[j:]
        assert cities.tour(order).length >= tour.length * (1 - 1e-9)


@given(st.integers(6, 60), st.integers(0, 10**6))
def test_untying_never_lengthens_a_tour(n, seed):
    cities, rng = practice.clustered_map(n, seed), np.random.default_rng(seed)
    run, lengths = Run.start(Map.of(cities.distances, 5), rng.permutation(n)), []
    for _ in range(6):
        lengths.append(cities.tour(run.ring.order).length)
        mending.untie(run.cities, run.ring, run.move, run.mender, rng)
    assert np.diff(lengths).max() < 1e-9


def test_a_child_has_mostly_its_parents_legs():
    cities, rng = tsp.random_cities(100), np.random.default_rng(0)
    parents = [tsp.solve(cities, tsp.TwoOpt(), runs=1, seed=seed).best.order for seed in range(2)]
    partners = [np.column_stack([np.roll(o, 1), np.roll(o, -1)])[np.argsort(o)] for o in parents]
    mother, father = map(legs_of, parents)
    for _ in range(20):
        child = np.empty(100, int)
        genetic._recombine(Map.of(cities.distances, 5), *partners, child, rng)
        legs = legs_of(cities.tour(child).order)
        assert len(legs & (mother | father)) >= 85 and len(mother & father & legs) >= 0.9 * len(
            mother & father
        )


@given(
    st.lists(st.tuples(st.integers(0, 4), st.integers(0, 4)), min_size=3, max_size=8), st.sampled_from(KINDS)
)
def test_small_and_coincident_maps_are_solved(points, kind):
    cities = tsp.Cities.from_distances(tsp.Cities.from_coordinates(points).distances)
    best = tsp.solve(cities, kind(sweeps=200), runs=8).best
    assert best.length == pytest.approx(shortest_by_enumeration(cities.distances))


@pytest.mark.parametrize("kind", KINDS)
def test_a_huge_distance_only_forbids_its_leg(kind):
    d = tsp.random_cities(8).distances.copy()
    d[0, 1:4] = d[1:4, 0] = 1e90
    runs = tsp.solve(tsp.Cities.from_distances(d), kind(sweeps=100), runs=8)
    assert runs.best.length == pytest.approx(shortest_by_enumeration(d))


@pytest.mark.parametrize("kind", practice.MAPS)
def test_maps_of_every_kind_are_solved_with_no_settings(kind):
    cities = kind(70, 1)
    assert solve(cities, runs=2, optimum=tsp.solve(cities, tsp.Exact()).optimum).gaps.mean() <= 0.3


def test_no_rival_is_a_straw_man():
    maps = [tsp.random_cities(60, seed) for seed in range(6)]
    optima = [tsp.solve(cities, tsp.Exact()).optimum for cities in maps]
    for sweeps in (10, 100):
        table = tsp.contest(
            {kind.__name__: kind(sweeps=sweeps) for kind in KINDS}, maps, runs=4, optima=optima
        )
        assert table.means().mean().max() <= 1.2


@pytest.mark.parametrize("kind", KINDS)
def test_a_run_is_the_same_in_any_unit_and_any_batch(kind):
    cities, method = practice.clustered_map(150, 0), kind(sweeps=12)
    larger = tsp.Cities.from_distances(1024 * cities.distances)
    assert np.array_equal(solve(larger, method, runs=5).costs[:2], 1024 * solve(cities, method, runs=2).costs)


def test_a_film_shows_the_run_that_solve_makes():
    cities, method = (
        tsp.random_airports(200),
        tsp.ChaoticTwoOpt(sweeps=30, theta=0, z=0),
    )  # so that it comes to rest
    last = method.film(cities, [0, 3, 17, 30], seed=3)[-1]
    assert last.order == tsp.solve(cities, method, runs=1, seed=3, best_visited=False).best.order


def test_softassign_is_a_strong_control_on_twelve_cities():
    maps = [tsp.random_cities(12, seed) for seed in range(30)]
    table = tsp.contest({"softassign": tsp.SoftAssign()}, maps, runs=4, best_visited=False)
    assert table["proved"].all() and table["valid"].mean() >= 0.95 and table.means().mean().item() <= 1.5


def test_softassign_follows_its_equation():
    rng, d = np.random.default_rng(0), tsp.random_cities(6).distances
    v = rng.dirichlet(np.ones(6), 6)
    w = np.exp((0.4 * v - d @ (np.roll(v, 1, axis=1) + np.roll(v, -1, axis=1))) / 0.2)
    w *= 1 + softassign.NUDGE * np.random.default_rng(1).random((6, 6))
    for _ in range(3):
        w /= w.sum(axis=1, keepdims=True)
        w /= w.sum(axis=0)
    film = softassign._sweeps(d.copy(), v.copy(), np.array([[0.2, 0.4]]), 0.7, 3, np.random.default_rng(1))
    assert film[0] == pytest.approx(v + 0.7 * (w - v), abs=1e-5)


def test_softassign_does_not_repair_a_state_that_is_no_tour():
    runs = solve(tsp.ten_cities(), tsp.SoftAssign(schedule=Geometric(50, 50, 20)), runs=4)
    assert not runs.valid.any() and "position" in runs.note


@needs_tsplib
def test_chaotic_two_opt_on_published_instances():
    gaps = [
        solve(tsp.read(TSPLIB / f"{name}.tsp"), runs=1, optimum=tsplib_optima()[name]).gaps
        for name in "berlin52 kroA100 lin105 ch150 kroA200 a280 lin318 pcb442 pr1002".split()
    ]
    assert np.min(gaps) >= 0 and np.mean(gaps) <= 0.4


@needs_hard
@pytest.mark.parametrize("name", ["pr144.tsp", "pr226.tsp", "p654.tsp", "pcb3038.tsp"])
def test_chaotic_two_opt_on_hard_maps(name):
    assert (
        0 <= solve(tsp.read(HARD / name), runs=1, optimum=published_optima("hard")[name]).gaps.mean() <= 1.2
    )


def small_contest(**options):
    methods = {
        "network": Boltzmann(),
        "search": tsp.ChaoticTwoOpt(sweeps=20),
        "guess": lambda d, rng: rng.permutation(len(d)),
        "broken": lambda d, rng: [0] * len(d),
    }
    return tsp.contest(
        methods, [tsp.random_cities(7, seed) for seed in range(2)], runs=3, max_sweeps=50, **options
    )


def test_a_contest_measures_gaps_from_the_true_optimum_and_keeps_failures():
    table = small_contest()
    shortest = np.array([shortest_by_enumeration(tsp.random_cities(7, seed).distances) for seed in range(2)])
    assert len(table) == 24 and table["proved"].all()
    np.testing.assert_allclose(table["gap"], 100 * (table["length"] / shortest[table["map"]] - 1), atol=1e-9)
    assert not table.loc[table["method"] == "broken", "valid"].any()


def test_a_contest_gives_the_same_table_on_a_dask_cluster():
    require_dask()
    cluster = LocalCluster(n_workers=2, threads_per_worker=1, dashboard_address=None, host="127.0.0.1")
    with cluster, Client(cluster) as client, joblib.parallel_config(backend="dask"):
        spread = small_contest()
        assert sum(client.run(lambda dask_worker: dask_worker.state.executed_count).values()) > 0
    pd.testing.assert_frame_equal(spread.drop(columns="seconds"), small_contest().drop(columns="seconds"))
