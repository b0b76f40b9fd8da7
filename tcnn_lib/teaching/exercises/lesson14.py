"""Hopfield networks today."""

import math
from functools import partial
from typing import Any

import numpy as np
from scipy.special import softmax

from tcnn_lib.teaching.checks import Checks
from tcnn_lib.teaching.judges import Exercise, Question

QUERIES, KEYS = np.split(np.random.default_rng(0).normal(size=(42, 4)), [30])
LABELS = np.eye(3)[np.arange(len(KEYS)) % 3]
PATTERNS, CUE = np.array([[1.0, 0], [0, 1], [-0.6, 0.8]]), np.array([0.8, 0.3])
GRAPH = np.array([[0, 1, 1, 0], [1, 0, 1, 1], [1, 1, 0, 0], [0, 1, 0, 0]])


def power_needed(others: int, m: float) -> float:
    return -math.log(others) / math.log(m)


def shares_of(s: Any, patterns: Any, T: float) -> Any:
    return softmax(patterns @ s / T)


def _unsafe_shares(s: Any, patterns: Any, T: float) -> Any:
    return np.exp(patterns @ s / T) / np.exp(patterns @ s / T).sum()


def recalled(s: Any, patterns: Any, T: float) -> Any:
    return shares_of(s, patterns, T) @ patterns


def _mixed(Q: Any, K: Any, V: Any, T: float, axis: int | None = 1) -> Any:
    return softmax(Q @ K.T / T, axis=axis) @ V


def attention(Q: Any, K: Any, V: Any) -> Any:
    return _mixed(Q, K, V, math.sqrt(K.shape[1]))


def recall_all(cues: Any, patterns: Any, T: float, *, axis: int | None = 1) -> Any:
    return _mixed(cues, patterns, patterns, T, axis)


def classify(queries: Any, keys: Any, values: Any, T: float, *, axis: int = 1) -> Any:
    return _mixed(queries, keys, values, T, axis).argmax(axis=1)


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
    Question(
        "where_kept",
        right="c",
        reasons={
            "a": "Only Hebb's square can be written with weights between pairs. This energy has no W at all.",
            "b": "The neurons are still -1 or +1. Only the energy has changed.",
            "c": "The neurons hold only the present state. The patterns sit in the energy, every one of them.",
            "d": "Random patterns have overlaps near 0. It is because they are so unlike that they are easy to store.",
        },
    ),
    Exercise(
        shares_of,
        cases=[(CUE, PATTERNS, T) for T in (1.0, 0.1, 0.0005)],
        slips={
            "That overflows when it is cold. Take the largest score off every score before np.exp.": _unsafe_shares,
            "Divide the scores by T, before the exponential.": lambda s, patterns, T: shares_of(
                s, patterns, 1
            ),
            "Divide by T, and do not multiply: a low T must sharpen the shares.": (
                lambda s, patterns, T: shares_of(s, patterns, 1 / T)
            ),
            "The shares must add up to 1. Divide by their sum.": lambda *a: (
                shares_of(*a) / shares_of(*a).max()
            ),
        },
        remark="These shares are a Boltzmann distribution over the patterns, at the temperature T.",
    ),
    Exercise(
        recalled,
        cases=[(CUE, PATTERNS, T) for T in (1.0, 0.1)],
        slips={
            "That is only the best pattern. Mix them all, each with its share.": (
                lambda s, patterns, T: patterns[np.argmax(patterns @ s)]
            ),
            "Those are the shares. Use them to mix the patterns.": shares_of,
            "The shares add up to 1 already. Take the sum, and not the mean.": (
                lambda s, patterns, T: recalled(s, patterns, T) / len(patterns)
            ),
        },
        remark="One step, with no loop over the neurons. Cold restores a digit, and warm blurs them all.",
    ),
    Exercise(
        attention,
        cases=[(np.array([CUE, [0, 2]]), PATTERNS, np.array([[1.0, 0, 5, 0], [0, 1, 0, 2], [3, 3, 0, 0]]))],
        slips={
            "You mixed the keys. Compare with the keys, and mix the values.": lambda Q, K, V: attention(
                Q, K, K
            ),
            "The temperature is the square root of N, and you used 1.": lambda Q, K, V: _mixed(Q, K, V, 1),
            "N is the number of entries in one key, K.shape[1], and not the number of keys.": (
                lambda Q, K, V: _mixed(Q, K, V, math.sqrt(len(K)))
            ),
        },
        remark="The rows 'recall' and 'attention' are the same. The last row looks up one thing, and returns another.",
    ),
    Exercise(
        recall_all,
        cases=[(np.array([CUE, [0.1, 0.9]]), PATTERNS, T) for T in (0.1, 1.0)],
        planted=partial(recall_all, axis=None),
        slips={
            "Now each pattern's shares add up to 1. It is each cue's, along a row, that should.": (
                partial(recall_all, axis=0)
            )
        },
        remark="Each query shares out its own attention, whatever the others ask for.",
    ),
    Exercise(
        classify,
        cases=[(QUERIES, KEYS, LABELS, T) for T in (3.0, 0.3)],
        slips={
            "Each query shares out its own attention: the softmax needs axis=1.": partial(classify, axis=0),
            "That is the label of the one best key. Add up the shares of each label first.": (
                lambda queries, keys, values, T: values[(queries @ keys.T).argmax(axis=1)].argmax(axis=1)
            ),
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
