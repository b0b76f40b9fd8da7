"""Hopfield networks today."""

import math
from functools import partial
from typing import Any

import numpy as np
from scipy.special import softmax

from tcnn_lib.teaching.checks import Checks
from tcnn_lib.teaching.judges import Exercise

QUERIES, KEYS = np.split(np.random.default_rng(0).normal(size=(42, 4)), [30])
LABELS = np.eye(3)[np.arange(len(KEYS)) % 3]
GRAPH = np.array([[0, 1, 1, 0], [1, 0, 1, 1], [1, 1, 0, 0], [0, 1, 0, 0]])


def power_needed(others: int, m: float) -> float:
    return -math.log(others) / math.log(m)


def classify(queries: Any, keys: Any, values: Any, T: float, *, axis: int = 1) -> Any:
    return (softmax(queries @ keys.T / T, axis=axis) @ values).argmax(axis=1)


def flip_gains(adjacency: Any, v: Any) -> Any:
    s = 2 * v - 1
    return s * (adjacency @ s)


def partition_weights(numbers: Any) -> Any:
    return -2 * (np.outer(numbers, numbers) - np.diag(numbers**2))


check = Checks(
    Exercise(
        power_needed,
        cases=[(10, 0.6), (1000, 0.8)],
        slips={
            "ln m is negative, and a power must be positive.": lambda others, m: -power_needed(others, m),
            "ln m is close to m - 1 only when m is near 1.": lambda others, m: math.log(others) / (1 - m),
        },
        remark="The power needed grows only with the logarithm of the number of patterns.",
    ),
    Exercise(
        classify,
        cases=[(QUERIES, KEYS, LABELS, T) for T in (3.0, 0.3)],
        slips={
            "Each query shares out its own attention: the softmax needs axis=1.": partial(classify, axis=0),
            "That is the number of the best key. Add up the shares of each label first.": (
                lambda queries, keys, values, T: (queries @ keys.T).argmax(axis=1)
            ),
        },
        remark="Such a memory reads most digits that it has not stored, with no training at all.",
    ),
    Exercise(
        flip_gains,
        cases=[(GRAPH, np.array(v)) for v in ([0, 0, 1, 0], [1, 1, 1, 0])],
        slips={
            "The sign is wrong: it is neighbours on the same side that become cut.": (
                lambda adjacency, v: -flip_gains(adjacency, v)
            ),
            "Turn the sides into -1 and +1 first.": lambda adjacency, v: v * (adjacency @ v),
        },
        remark="Descent stops when none of these is positive, and then at least half of all edges are cut.",
    ),
    Exercise(
        partition_weights,
        cases=[(np.array([3, 1, 4]),), (np.array([2, 7, 1, 8]),)],
        slips={
            "The energy has a factor of a half in front, so W needs a 2.": (
                lambda numbers: partition_weights(numbers) / 2
            ),
            "Large numbers should repel each other, so the weights are negative.": (
                lambda numbers: -partition_weights(numbers)
            ),
        },
        remark="It is Hebb's rule with the sign turned round: a memory that avoids one pattern.",
    ),
)
