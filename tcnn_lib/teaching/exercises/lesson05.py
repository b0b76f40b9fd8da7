"""The travelling salesman."""

import math
from functools import partial
from itertools import product
from typing import Any

import numpy as np
from scipy.special import expit

from tcnn_lib.teaching.checks import Checks
from tcnn_lib.teaching.exercises.lesson04 import settle
from tcnn_lib.teaching.judges import Exercise, Question

RECTANGLE = np.array([[0, 4, 5, 3], [4, 0, 3, 5], [5, 3, 0, 4], [3, 5, 4, 0]]) / 10
FIVE = np.array([[0, 2, 9, 7, 4], [2, 0, 6, 8, 3], [9, 6, 0, 1, 5], [7, 8, 1, 0, 6], [4, 3, 5, 6, 0]]) / 10
START = np.arange(16) % 5 / 50
TOUR = np.eye(4)[:, [2, 0, 3, 1]]
TABLES = [
    TOUR,
    np.eye(4)[:, [2, 0, 0, 1]],
    np.eye(4)[[2, 0, 0, 1]],
    0.1 + 0.3 * TOUR,
    TOUR * [1, 1, 1, 0],
    np.maximum(TOUR, np.eye(4)),
]


def read_order(v: Any) -> Any:
    return v.argmax(axis=0)


def weight(
    i: int,
    j: int,
    m: int,
    p: int,
    d: Any,
    W2: float,
    *,
    beside: Any = lambda j, p, n: (j - p) % n in (1, n - 1),
) -> float:
    if i == m or j == p:
        return -float((i, j) != (m, p))
    return -W2 * d[i, m] * beside(j, p, len(d))


def tour_network(d: Any, W2: float) -> Any:
    neurons = list(product(range(len(d)), repeat=2))
    return np.array([[weight(i, j, m, p, d, W2) for m, p in neurons] for i, j in neurons]), np.ones(d.size)


def is_tour(v: Any, *, threshold: float | None = None, axes: tuple[int, ...] = (0, 1)) -> bool:
    on = v > (threshold or v.mean())
    return all((on.sum(axis=axis) == 1).all() for axis in axes)


def plan_tour(d: Any, W2: float, u: Any, epsilon: float, dt: float, steps: int) -> Any:
    W, b = tour_network(d, W2)
    return settle(u, W, b, epsilon, dt, steps).reshape(d.shape)


def runs_needed(p: float, margin: float, *, to_whole: Any = math.ceil, factor: float = 1.96**2) -> Any:
    return to_whole(factor * p * (1 - p) / margin**2)


def summarise(lengths: Any, optimum: float) -> Any:
    return [np.mean(~np.isnan(lengths)), np.nanmean(lengths / optimum - 1)]


def _by_position(d: Any, W2: float) -> Any:
    W, b = tour_network(d, W2)
    numbers = np.arange(d.size).reshape(d.shape).T.ravel()
    return W[np.ix_(numbers, numbers)], b


check = Checks(
    Exercise(
        read_order,
        cases=[(np.eye(len(order), dtype=int)[:, order],) for order in ([2, 0, 1], [2, 0, 4, 1, 3])],
        slips={"That is each city's position. We want each position's city.": lambda v: read_order(v.T)},
        remark="Beware: argmax gives an answer for any table, tour or not. Check first.",
    ),
    Exercise(
        weight,
        cases=[(0, j, m, p, RECTANGLE, 0.5) for j, m, p in product([1, 0, 3], [0, 1, 2], range(4))]
        + [(3, j, 1, p, FIVE, 2.0) for j, p in product([0, 4], range(5))],
        slips={
            "The positions wrap round: the last is next to position 0.": (
                partial(weight, beside=lambda j, p, n: abs(j - p) == 1)
            ),
            "A city has a leg on each side. The position before counts too, as well as the one after.": (
                partial(weight, beside=lambda j, p, n: (p - j) % n == 1)
            ),
            "Only neighbouring positions are joined by a leg. For others the weight is 0.": (
                partial(weight, beside=lambda j, p, n: True)
            ),
            "A neuron's weight to itself must be 0. Test for that case first.": (
                lambda i, j, m, p, d, W2: weight(i, j, m, p, d, W2) - ((i, j) == (m, p))
            ),
            "A long leg must discourage, so its weight is negative.": lambda i, j, m, p, d, W2: weight(
                i, j, m, p, d, -W2
            ),
            "Multiply the distance by W2.": lambda i, j, m, p, d, W2: weight(i, j, m, p, d, 1),
        },
        remark="Those few lines hold the whole problem.",
    ),
    Exercise(
        tour_network,
        cases=[(RECTANGLE, 0.5), (FIVE, 1.0)],
        returns=("W", "b"),
        slips={
            "Your neurons are numbered by position first. City i at position j should be number n * i + j.": (
                _by_position
            ),
            "Each neuron gains a half from its row and a half from its column, so every bias is 1.": (
                lambda d, W2: (tour_network(d, W2)[0], np.full(d.size, 0.5))
            ),
            "With no bias, every neuron would stay off. Each has a bias of 1.": (
                lambda d, W2: (tour_network(d, W2)[0], np.zeros(d.size))
            ),
        },
        remark="Ten cities make 10,000 weights, and none of them was learned.",
    ),
    Exercise(
        is_tour,
        cases=[(table,) for table in TABLES],
        slips={
            "A neuron is on if it is above the mean of all the outputs, and not above a half.": (
                partial(is_tour, threshold=0.5)
            ),
            "You tested the columns. Test the rows too, or a city may appear twice.": partial(
                is_tour, axes=(0,)
            ),
            "You tested the rows. Test the columns too, or two cities may share a position.": (
                partial(is_tour, axes=(1,))
            ),
            "The right number of neurons is not enough. Count them in each row and each column.": (
                lambda v: np.sum(v > v.mean()) == len(v)
            ),
        },
        remark="Never skip this test. A state that leaves out a city looks wonderfully short.",
    ),
    Exercise(
        plan_tour,
        cases=[(RECTANGLE, 0.5, START, 0.15, 0.04, steps) for steps in (1, 30)],
        slips={
            "Those are the right outputs, in one long row. Reshape them to n by n.": lambda *a: plan_tour(
                *a
            ).ravel(),
            "Those are the internal states u. Return the outputs v.": (
                lambda *a: a[3] * np.log(plan_tour(*a) / (1 - plan_tour(*a)))
            ),
            "You took one step too few. Compute the outputs after the last step.": (
                lambda d, W2, u, e, dt, steps: plan_tour(d, W2, u, e, dt, steps - 1)
            ),
            "The outputs never moved. Let each step start from the last one's u.": (
                lambda d, W2, u, epsilon, *_: expit(u / epsilon).reshape(d.shape)
            ),
        },
        remark="Your network planned the tour above.",
    ),
    Exercise(
        runs_needed,
        cases=[(0.2, 0.05), (0.5, 0.03), (0.9, 0.01)],
        slips={
            "Runs come in whole numbers: round up.": partial(runs_needed, to_whole=float),
            "That is one run too few. Round up, and not down.": partial(runs_needed, to_whole=int),
            "Rounding to the nearest can leave you one run short. Always round up.": partial(
                runs_needed, to_whole=round
            ),
            "When you square both sides, 1.96 is squared too.": partial(runs_needed, factor=1.96),
        },
        remark="For one percentage point either way on a rate near a half, you need almost 10,000 runs.",
    ),
    Exercise(
        summarise,
        cases=[(np.array([3.0, np.nan, 2.0, 2.5]), 2.0), (np.array([np.nan, np.nan, 6.0]), 4.0)],
        planted=lambda lengths, best: [
            np.mean(~np.isnan(lengths)),
            np.nansum(lengths / best - 1) / len(lengths),
        ],
        slips={
            "One NaN spoils a whole mean. Leave the invalid runs out of it.": lambda *a: [
                summarise(*a)[0],
                np.nan,
            ]
        },
        remark="Each failure had counted as a perfect tour. Even now, never quote the gap without the valid rate.",
    ),
    Question(
        "why_it_sticks",
        right="c",
        reasons={
            "a": "It is already at the bottom of its valley. More time only holds it there more exactly.",
            "b": "That raises the fine for leaving a tour, so the ridges get higher still.",
            "c": "Every way out of a stable tour begins uphill, and descent never goes uphill. "
            "Lesson 06 lets it, now and then.",
            "d": "Smaller steps follow the same downhill path more closely, into the same valley.",
        },
    ),
)
