"""Does chaos help?"""

from functools import cache
from itertools import count
from typing import Any

import numpy as np
from scipy.stats import binom

from tcnn_lib import tsp
from tcnn_lib.teaching.checks import Checks
from tcnn_lib.teaching.feedback import Answer, require
from tcnn_lib.teaching.judges import Exercise, Observation, Rule

MAPS = [tsp.random_cities(30, seed=800_000 + number) for number in range(8)]
NOT_A_TOUR = "That is not a tour: list each city exactly once."


def most_cities(memory: float) -> int:
    return next(n for n in count(1) if 32 * (n + 1) ** 2 * n > memory)


def two_opt_move(order: Any, i: int, j: int) -> Any:
    return np.concatenate([order[: i + 1], order[i + 1 : j + 1][::-1], order[j + 1 :]])


def sign_test(differences: Any) -> float:
    return binom.sf(sum(differences < 0) - 1, len(differences), 0.5)


def my_method(d: Any, rng: np.random.Generator) -> Any:
    runs = tsp.solve(tsp.Cities.from_distances(d), tsp.TwoOpt(), runs=4, seed=int(rng.integers(2**31)))
    assert runs.best is not None
    return runs.best.order


def is_tour(order: Any, d: Any) -> bool:
    return order.ndim == 1 and np.array_equal(np.sort(order), np.arange(len(d)))


@cache
def shortest_lengths() -> list[float]:
    return [tsp.solve(cities, tsp.Exact(), runs=1).costs[0] for cities in MAPS]


def mean_gap(method: Answer) -> float:
    lengths = []
    for seed, cities in enumerate(MAPS):
        order = method(cities.distances, np.random.default_rng(seed))
        require(is_tour(order, cities.distances), NOT_A_TOUR)
        lengths.append(cities.tour(order.astype(int)).length)
    return float(np.divide(lengths, shortest_lengths()).mean() - 1)


check = Checks(
    Exercise(
        most_cities,
        cases=[(1e6,), (2e9,), (28_800,)],
        slips={
            "That is the first size that does not fit.": lambda memory: most_cities(memory) + 1,
            "Each weight takes 8 bytes.": lambda memory: most_cities(8 * memory),
        },
        remark="Binder's 2 GB would hold 397 cities, and nothing else.",
    ),
    Exercise(
        two_opt_move,
        cases=[(np.array([3, 0, 5, 1, 4, 2]), i, j) for i, j in [(0, 3), (1, 5)]],
        slips={
            "Place j belongs to the stretch.": lambda order, i, j: two_opt_move(order, i, j - 1),
            "Place i stays where it is.": lambda order, i, j: two_opt_move(order, i - 1, j),
        },
        remark="Only two legs changed, so pricing a move takes four distances, however long the tour.",
    ),
    Exercise(
        sign_test,
        cases=[(np.array([-1, -0.2, 0.4, -3, -1, -2]),), (np.array([1, -1, 2.0, -5]),)],
        slips={
            "That is the chance of exactly so many. We want so many or more.": (
                lambda differences: binom.pmf(sum(differences < 0), len(differences), 0.5)
            ),
            "Include the number that was seen itself.": (
                lambda differences: binom.sf(sum(differences < 0), len(differences), 0.5)
            ),
        },
        remark="Five wins out of six happen by luck one time in nine. Six maps prove very little.",
    ),
    Exercise(
        my_method,
        cases=[(MAPS[0].distances, np.random.default_rng(0))],
        observed=Observation(
            "Whether it lists each city exactly once", lambda method, d, rng: is_tour(method(d, rng), d), 0
        ),
        slips={NOT_A_TOUR: lambda d, rng: rng.integers(len(d), size=len(d))},
        rules=[
            Rule(
                "These are tours, but their mean gap on eight maps is not yet below 10%.",
                holds=lambda method: mean_gap(method) < 0.10,
                broken_by=lambda d, rng: rng.permutation(len(d)),
            )
        ],
        remark="Your mean gap on eight maps is below 10%, and your method has the form that a contest takes.",
    ),
)
