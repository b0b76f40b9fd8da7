import joblib
import numpy as np
import pandas as pd
import pytest
from distributed import Client, LocalCluster
from hypothesis import given
from hypothesis import strategies as st
from support import TSPLIB, needs_tsplib, shortest_by_enumeration, tsplib_optima

from tcnn_lib import tsp
from tcnn_lib.dynamics import Boltzmann
from tcnn_lib.tsp import moves

KINDS = [tsp.ChaoticTwoOpt, tsp.AnnealedTwoOpt, tsp.TabuTwoOpt, tsp.RestartedTwoOpt, tsp.Genetic]


@given(st.integers(4, 14), st.integers(0, 10**6))
def test_every_move_saves_what_it_was_priced_at(n, seed):
    cities, rng = tsp.random_cities(n, seed), np.random.default_rng(seed)
    near, ring = moves.Map.of(cities.distances), moves.Ring.random(cities.distances, rng)
    gains = np.empty((near.near.shape[1], 2, moves.KINDS))
    for a in rng.integers(n, size=50):
        before = cities.tour(ring.order).length
        moves.price(near, ring, a, gains)
        k, way, kind = rng.choice(np.argwhere(np.isfinite(gains)))
        moves.move(cities.distances, ring, a, near.near[a, k], way, kind, gains[k, way, kind])
        assert cities.tour(ring.order).length == pytest.approx(before - gains[k, way, kind])
        assert abs(ring.place[a] - ring.place[near.near[a, k]]) in (1, n - 1)


@given(
    st.lists(st.tuples(st.integers(0, 4), st.integers(0, 4)), min_size=3, max_size=8), st.sampled_from(KINDS)
)
def test_small_and_coincident_maps_are_solved(points, kind):
    cities = tsp.Cities.from_distances(tsp.Cities.from_coordinates(points).distances)
    best = tsp.solve(cities, kind(sweeps=200), runs=8).best
    assert best.length == pytest.approx(shortest_by_enumeration(cities.distances))


def test_tight_clusters_are_joined_well():
    rng = np.random.default_rng(0)
    cities = tsp.Cities.from_coordinates(
        np.repeat(rng.random((6, 2)), 12, axis=0) + rng.normal(0, 0.004, (72, 2))
    )
    shortest = tsp.solve(cities, tsp.Exact()).optimum
    assert tsp.solve(cities, tsp.ChaoticTwoOpt(), runs=5).costs.mean() <= 1.02 * shortest


def test_a_film_shows_the_run_that_solve_makes():
    cities, method = tsp.random_airports(40), tsp.ChaoticTwoOpt(sweeps=50)
    frames = method.film(cities, list(range(51)), seed=3)
    assert min(frame.length for frame in frames) == pytest.approx(
        tsp.solve(cities, method, runs=1, seed=3).costs[0]
    )


@needs_tsplib
def test_chaotic_two_opt_on_published_instances():
    gaps = [
        tsp.solve(tsp.read(TSPLIB / f"{name}.tsp"), tsp.ChaoticTwoOpt(), runs=5).costs.mean()
        / tsplib_optima()[name]
        - 1
        for name in "berlin52 kroA100 lin105 ch150 kroA200 a280 lin318 pcb442 pr1002".split()
    ]
    assert np.mean(gaps) <= 0.008 and gaps[-1] <= 0.02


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
    cluster = LocalCluster(n_workers=2, threads_per_worker=1, dashboard_address=None, host="127.0.0.1")
    with cluster, Client(cluster) as client, joblib.parallel_config(backend="dask"):
        spread = small_contest()
        assert sum(client.run(lambda dask_worker: dask_worker.state.executed_count).values()) > 0
    pd.testing.assert_frame_equal(spread.drop(columns="seconds"), small_contest().drop(columns="seconds"))
