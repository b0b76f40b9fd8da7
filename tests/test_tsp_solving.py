import itertools

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import EXPECTED, TSPLIB, case, every_state, needs_tsplib, shortest_by_enumeration, tsplib_optima

from tcnn_lib import tsp
from tcnn_lib.dynamics import ChenAihara
from tcnn_lib.tsp.encoding import reduced_distances

METHODS = [ChenAihara(), tsp.ChaoticTwoOpt(), tsp.NearestNeighbour(), tsp.TwoOpt(), tsp.Exact()]
small_maps = st.lists(st.tuples(st.integers(0, 6), st.integers(0, 6)), min_size=3, max_size=8).map(
    tsp.Cities.from_coordinates
)


@pytest.mark.parametrize("n", [3, 4])
def test_energy_is_the_objective_on_every_state(n):
    cities, v = tsp.random_cities(n), every_state(n * n).reshape(-1, n, n)
    broken = ((v.sum(axis=1) - 1) ** 2 + (v.sum(axis=2) - 1) ** 2).sum(axis=1)
    legs = np.einsum("im,sij,smj->s", cities.distances, v, np.roll(v, -1, axis=2))
    np.testing.assert_allclose(tsp.encode(cities, distance_weight=0.3)(v), broken / 2 + 0.3 * legs, atol=1e-9)


def test_reduced_distances_keep_the_order_of_tours():
    cities = tsp.random_cities(6, seed=2)
    orders = np.array([(0, *rest) for rest in itertools.permutations(range(1, 6))])
    reduced = reduced_distances(cities.distances)[orders, np.roll(orders, 1, axis=1)].sum(axis=1)
    assert np.corrcoef(reduced, cities.lengths(orders))[0, 1] == pytest.approx(1)


@pytest.mark.parametrize(("name", "order"), EXPECTED["invalid_tour_states.json"].items())
def test_only_a_permutation_matrix_is_a_tour(name, order):
    tour = tsp.decode(tsp.random_cities(3), case("invalid_tour_states.json")["states"][name])
    assert (tour and tour.order) == order


@given(small_maps)
def test_exact_agrees_with_enumeration(cities):
    assert tsp.solve(cities, tsp.Exact()).best.length == pytest.approx(
        shortest_by_enumeration(cities.distances)
    )


def test_exact_out_of_time_gives_no_tour_and_says_why():
    runs = tsp.solve(tsp.random_cities(200), tsp.Exact(time_limit=1e-6))
    assert runs.best is None and "time limit" in runs.note


@given(small_maps)
def test_no_reversal_improves_two_opt(cities):
    tour = tsp.solve(cities, tsp.TwoOpt(), runs=1).best
    for i, j in itertools.combinations(range(len(cities) + 1), 2):
        other = tour.order[:i] + tour.order[i:j][::-1] + tour.order[j:]
        assert cities.tour(other).length >= tour.length - 1e-9


def test_nearest_neighbour_always_takes_the_nearest():
    cities = tsp.random_cities(25)
    order = tsp.solve(cities, tsp.NearestNeighbour(), runs=1).best.order
    assert all(cities.distances[order[i], order[i + 1 :]].argmin() == 0 for i in range(24))


@pytest.mark.parametrize("method", METHODS, ids=lambda method: type(method).__name__)
@pytest.mark.parametrize(
    ("xy", "length"),
    [
        ([(0, 0), (3, 0), (0, 4)], 12),
        ([(1, 1)] * 5, 0),
        ([(0, 0), (0, 0), (3, 0), (3, 0), (0, 4)], 12),
        ([(x, 0) for x in (3, 0, 7, 1, 4, 9)], 18),
    ],
    ids=["three", "all coincident", "some coincident", "on a line"],
)
def test_degenerate_maps(method, xy, length):
    assert tsp.solve(tsp.Cities.from_coordinates(xy), method).best.length == pytest.approx(length)


@pytest.mark.parametrize(("beta", "wanted"), [(0.015, 0.97), (0.003, 0.995)])
def test_ten_cities_with_the_papers_settings(beta, wanted):
    rule = ChenAihara(k=0.9, alpha=0.015, epsilon=0.004, i0=0.65, z0=0.08, beta=beta)
    runs = tsp.solve(tsp.ten_cities(), rule, distance_weight=1.0, runs=5000, seed=1)
    assert runs.optimum == pytest.approx(2.690671, abs=1e-6)
    assert runs.optimal_rate.value >= wanted


@pytest.mark.parametrize("unit", [1e-9, 1.609344, 1e12])
def test_the_unit_of_distance_changes_nothing(unit):
    cities = tsp.random_cities(12, seed=5)
    scaled = tsp.Cities.from_distances(unit * cities.distances)
    assert np.array_equal(tsp.solve(cities, runs=8).states, tsp.solve(scaled, runs=8).states)


@needs_tsplib
def test_defaults_on_small_tsplib():
    optima = tsplib_optima(largest=52)
    batches = [tsp.solve(tsp.read(TSPLIB / f"{name}.tsp"), optimum=best) for name, best in optima.items()]
    assert len(batches) == 16
    assert np.mean([runs.valid for runs in batches]) >= 0.95
    assert np.mean([runs.best.length / runs.optimum - 1 for runs in batches]) <= 0.03


@needs_tsplib
def test_exact_proves_published_optima():
    for name, optimum in tsplib_optima(largest=52).items():
        assert tsp.solve(tsp.read(TSPLIB / f"{name}.tsp"), tsp.Exact()).best.length == optimum


def test_airports_are_where_they_should_be():
    cities = tsp.airports("lhr, JFK SIN")
    assert cities.names == ["London", "New York", "Singapore"]
    assert cities.distances[0, 1] == pytest.approx(5540, rel=0.003)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: tsp.solve(tsp.random_cities(151)), "limit is 150"),
        (lambda: tsp.solve(tsp.random_cities(501), tsp.Exact()), "limit is 500"),
        (lambda: tsp.Cities.from_coordinates(np.zeros((5001, 2))), "limit is 5,000"),
        (lambda: tsp.Cities.from_coordinates([(0, 0), (1, 1)]), "at least 3"),
        (lambda: tsp.Cities.from_coordinates([(0, 0), (1, 1), (np.inf, 0)]), "finite"),
        (lambda: tsp.Cities.from_coordinates([(0, 0), (1, 1), (1e200, 0)]), "too large"),
        (lambda: tsp.solve(tsp.four_cities(), ChenAihara), "with brackets"),
        (lambda: tsp.solve(tsp.four_cities(), tsp.TwoOpt(), trace=True), "option for networks"),
        (lambda: tsp.solve(tsp.four_cities(), distance_weight=-1), "distance_weight"),
        (lambda: tsp.solve(np.zeros((4, 2))), "cities must come from"),
        (lambda: tsp.four_cities().tour([0, 1, 1, 2]), "exactly once"),
        (lambda: tsp.airports("LHR CDG ???"), "no airport"),
    ],
)
def test_bad_input_names_its_cause(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()


@pytest.mark.parametrize("A", case("hopfield_tsp_penalty.json")["A"])
def test_a_weak_penalty_makes_the_lowest_state_invalid(A):
    cities = tsp.Cities.from_distances(case("hopfield_tsp_penalty.json")["distances"])
    states = every_state(16).reshape(-1, 4, 4)
    energies = 2 * A * tsp.encode(cities, distance_weight=1 / (2 * A))(states)
    valid = ~np.isnan(tsp.tour_lengths(cities, states[np.isclose(energies, energies.min())]))
    found = {
        "min_energy": round(energies.min(), 9),
        "all_minima_valid": valid.all(),
        "any_minimum_valid": valid.any(),
    }
    assert found == EXPECTED["hopfield_tsp_penalty.json"]["by_A"][str(A)]


@pytest.mark.parametrize("seed", range(10))
def test_the_default_network_gives_a_tour_of_any_three_cities(seed):
    assert tsp.solve(tsp.random_cities(3, seed), runs=4).valid.any()
