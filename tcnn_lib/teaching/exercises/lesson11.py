"""Replicating a paper."""

import math
from typing import Any

import numpy as np

from tcnn_lib.teaching.checks import Checks
from tcnn_lib.teaching.judges import Exercise


def peak_of_g(p1: float, p2: float) -> tuple[float, float]:
    return 1 / p2, p1 / p2 / math.e


def root_sizes(k: float, z: float) -> Any:
    return np.abs(np.roots([1, -(k + 5 * z), 5 * z]))


def swing_growth(k: float, z: float) -> float:
    return root_sizes(k, z).max()


def time_to_limit(z0: float) -> float:
    return math.expm1(z0 / 0.2)


def by_angle(xy: Any) -> Any:
    return np.arctan2(xy[:, 1], xy[:, 0]).argsort()


def angular_tour(xy: Any) -> Any:
    return by_angle(xy - xy.mean(axis=0))


check = Checks(
    Exercise(
        peak_of_g,
        cases=[(5.0, 5.0), (2.0, 8.0)],
        returns=("x", "g(x)"),
        slips={
            "The place is right. The height still needs its factor exp(-1).": lambda p1, p2: (
                1 / p2,
                p1 / p2,
            ),
            "p1 only scales the curve. The place of the peak depends on p2.": (
                lambda p1, p2: (1 / p1, p1 / p2 / math.e)
            ),
        },
        remark="No kick is larger than z times this height, so the swings shrink as z does.",
    ),
    Exercise(
        swing_growth,
        cases=[(0.9, 0.2), (0.9, 5.0), (0.7, 0.01)],
        slips={
            "That holds only while the roots are complex.": lambda k, z: math.sqrt(5 * z),
            "The larger root decides whether a swing grows.": lambda k, z: root_sizes(k, z).min(),
        },
        remark="At z = 5 a tiny deviation grows 25 times in one step.",
    ),
    Exercise(
        time_to_limit,
        cases=[(0.4,), (1.0,), (5.0,)],
        slips={
            "That is t + 1.": lambda z0: time_to_limit(z0) + 1,
            "The limit on z is 0.2. It is 5 z that must fall to 1.": math.expm1,
        },
        remark="For 5 that is 72 billion steps, and for 0.4 it is about 6. Only one of them fits 39.",
    ),
    Exercise(
        angular_tour,
        cases=[(np.random.default_rng(seed).random((7, 2)),) for seed in range(2)],
        slips={
            "Measure the angles about the mean point, not the origin.": by_angle,
            "arctan2 takes y first.": lambda xy: angular_tour(xy[:, ::-1]),
        },
        remark="Always ask what the simplest method scores on a benchmark.",
    ),
)
