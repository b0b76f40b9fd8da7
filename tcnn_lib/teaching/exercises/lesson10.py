"""Other routes to chaos."""

import math
from functools import partial
from typing import Any

import numpy as np

from tcnn_lib.teaching.checks import Checks
from tcnn_lib.teaching.feedback import Answer
from tcnn_lib.teaching.judges import Exercise, Observation, Rule

RISING = np.arange(200.0)[:, None] + [0, 1000, 2000]


def safe_step(w: float, epsilon: float) -> float:
    return 2 / (1 - w / (4 * epsilon))


def shuffle_in_time(xi: Any, rng: np.random.Generator) -> Any:
    return rng.permuted(xi, axis=0)


def keeps_its_values(shuffle: Answer, xi: Any, rng: np.random.Generator) -> bool:
    return np.array_equal(np.sort(shuffle(xi, rng), axis=0), np.sort(xi, axis=0))


def new_times(shuffle: Answer) -> Any:
    """For each column, the rows to which its first, second and later values have gone."""
    return shuffle(RISING, np.random.default_rng(0)).argsort(axis=0).T


def noise_left(
    noise0: float, noise_beta: float, z0: float, beta: float, z: float, *, rounded: Any = float
) -> float:
    return noise0 * (1 - noise_beta) ** rounded(math.log(z / z0) / math.log(1 - beta))


def paired_lead(ours: Any, theirs: Any, *, ddof: int = 1) -> tuple[float, float]:
    return np.mean(ours - theirs), np.std(ours - theirs, ddof=ddof) / math.sqrt(len(ours))


check = Checks(
    Exercise(
        safe_step,
        cases=[(-1.0, 0.004), (-0.5, 0.2)],
        slips={
            "That is where the slope reaches 0. It may go down to -1.": (
                lambda w, epsilon: safe_step(w, epsilon) / 2
            ),
            "You left out the leak, which also takes dt off the slope.": (
                lambda w, epsilon: 2 / (-w / (4 * epsilon))
            ),
        },
        remark="For our neuron that is 0.031, close to where the last two branches meet.",
    ),
    Exercise(
        shuffle_in_time,
        cases=[(RISING, np.random.default_rng(0))],
        observed=Observation("Whether each column keeps its own values", keeps_its_values, 0),
        slips={"Each column must keep exactly its own values.": lambda xi, rng: rng.permuted(xi)},
        rules=[
            Rule(
                "Neighbours in time are still together.",
                holds=lambda shuffle: np.mean(np.abs(np.diff(new_times(shuffle))) == 1, axis=1).max() < 0.2,
                broken_by=lambda xi, rng: xi[::-1],
            ),
            Rule(
                "All columns have the same new order. Give each its own.",
                holds=lambda shuffle: len(np.unique(new_times(shuffle), axis=0)) > 1,
                broken_by=lambda xi, rng: rng.permutation(xi),
            ),
        ],
        remark="Same values, no rule: whatever survives this was not due to chaos.",
    ),
    Exercise(
        noise_left,
        cases=[(0.01, 0.02, 0.08, 0.01, 0.03), (1.0, 0.1, 0.1, 0.3, 0.02)],
        slips={
            "The noise has a decay rate of its own.": lambda noise0, noise_beta, z0, beta, z: noise0 * z / z0,
            "Do not round the time.": partial(noise_left, rounded=math.ceil),
        },
        remark="Noise that is gone before the tour is chosen cannot change the choice much.",
    ),
    Exercise(
        paired_lead,
        cases=[(np.array([1.0, 5, 9, 2]), np.array([2.0, 5.5, 11, 2]))],
        returns=("mean", "standard_error"),
        slips={
            "That is the spread of single maps. Divide by the square root of their number.": (
                lambda ours, theirs: (np.mean(ours - theirs), np.std(ours - theirs, ddof=1))
            ),
            "Use ddof=1: the mean was estimated from the same values.": partial(paired_lead, ddof=0),
        },
        remark="A lead of less than about two standard errors could easily be luck.",
    ),
)
