"""Other routes to chaos."""

import math
from functools import partial
from typing import Any

import numpy as np
from scipy.special import expit

from tcnn_lib.teaching.checks import Checks
from tcnn_lib.teaching.feedback import Answer
from tcnn_lib.teaching.judges import Exercise, Observation, Question, Rule

RISING = np.arange(200.0)[:, None] + [0, 1000, 2000]
DT, SIGMA, EPSILON = 0.818, 0.468, 0.083
WEIGHTS, BIASES = (np.eye(3) - 1) / 2, np.array([0.2, 0.5, 0.3])
SIGNAL = np.array([[-0.2, 0.1, 0.4], [0.3, -0.4, 0.0], [0.1, 0.2, -0.6]])
ORBIT = np.random.default_rng(0).normal(size=24).round(3)


def shaken_sweep(
    u: Any, v: Any, W: Any, b: Any, xi: Any, *, in_turn: bool = True, stored: bool = False
) -> tuple[Any, Any]:
    heard = v if in_turn else v.copy()
    for i in range(len(u)):
        u[i] += DT * (W[i] @ heard + b[i] - u[i])
        v[i] = expit((u[i] + SIGMA * xi[i]) / EPSILON)
    return u + stored * SIGMA * xi, v


def shaken_run(W: Any, b: Any, signal: Any, *, part: int = 1) -> Any:
    history = [np.zeros((2, len(b)))]
    for xi in signal:
        u, v = history[-1].copy()
        history.append(np.array(shaken_sweep(u, v, W, b, xi)))
    return np.array(history)[1:, part]


def standardised(x: Any) -> Any:
    return (x - x.mean()) / x.std()


def with_values_of(xi: Any, copy: Any) -> Any:
    return np.sort(xi)[copy.argsort().argsort()]


def _with_strengths_of(xi: Any, copy: Any) -> Any:
    return np.fft.irfft(np.abs(np.fft.rfft(xi)) * np.exp(1j * np.angle(np.fft.rfft(copy))), len(xi))


def surrogate(xi: Any, copy: Any, rounds: int) -> Any:
    for _ in range(rounds):
        copy = with_values_of(xi, _with_strengths_of(xi, copy))
    return copy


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
        shaken_sweep,
        cases=[
            (np.array([0.1, -0.3, 0.0]), np.array([0.9, 0.0, 0.5]), WEIGHTS, BIASES, xi) for xi in SIGNAL[:2]
        ],
        returns=("u", "v"),
        slips={
            "Later neurons hear the old outputs of earlier ones. Set v[i] inside the loop, and use the new v.": (
                partial(shaken_sweep, in_turn=False)
            ),
            "The signal has got into u. Add it only inside the sigmoid.": partial(shaken_sweep, stored=True),
            "Multiply the signal by SIGMA.": lambda u, v, W, b, xi: shaken_sweep(u, v, W, b, xi / SIGMA),
            "Divide the whole of u[i] + SIGMA * xi[i] by EPSILON. Use brackets.": (
                lambda u, v, W, b, xi: shaken_sweep(u, v, W, b, xi * EPSILON)
            ),
        },
        remark="The network itself is calm. All its unrest comes in through xi.",
    ),
    Exercise(
        shaken_run,
        cases=[(WEIGHTS, BIASES, SIGNAL[:2]), (WEIGHTS, BIASES, np.vstack([SIGNAL, -SIGNAL]))],
        slips={
            "Those are the states u. Note down the outputs v.": partial(shaken_run, part=0),
            "Every sweep began from zero again. Keep the u and v that `shaken_sweep` returns.": (
                lambda W, b, signal: [shaken_run(W, b, [xi])[0] for xi in signal]
            ),
            "That is only the last sweep. Return the outputs after every sweep, in a list.": (
                lambda *a: shaken_run(*a)[-1]
            ),
        },
        remark="The dotted line is the shortest tour. Your network will take any signal that you give it.",
    ),
    Exercise(
        standardised,
        cases=[(np.array([0.3, 0.819, 0.578, 0.951, 0.181]),), (ORBIT,)],
        planted=lambda x: standardised(x) / x.std(),
        slips={
            "That is close. Here use the plain standard deviation, with no ddof.": (
                lambda x: (x - x.mean()) / x.std(ddof=1)
            ),
            "The strength is right, but the mean must be 0 too.": lambda x: x / x.std(),
        },
        remark="Equal strength is the least that a fair test needs. Section 4 shows that it is not enough.",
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
        remark="The same values, with no autocorrelation and no rule: whatever survives this was not due to chaos.",
    ),
    Exercise(
        with_values_of,
        cases=[(np.array([2, -1, 0.5, 0]), np.array([0.3, -1.4, 0.9, 0.1])), (ORBIT[:6], ORBIT[6:12])],
        slips={
            "argsort gives the places of the smallest numbers, and not each number's rank. Put the sorted values "
            "into those places.": lambda xi, copy: np.sort(xi)[copy.argsort()],
            "Sort xi first.": lambda xi, copy: xi[copy.argsort().argsort()],
            "It is the other way round: the values come from xi, and the order from copy.": (
                lambda xi, copy: with_values_of(copy, xi)
            ),
        },
        remark="The result rises and falls where the copy does, so it keeps most of the copy's autocorrelation.",
    ),
    Exercise(
        surrogate,
        cases=[(ORBIT, np.random.default_rng(1).permutation(ORBIT), rounds) for rounds in (1, 2, 3)],
        slips={
            "Only one round counts. Each round must go on from the last one's copy.": (
                lambda xi, copy, rounds: surrogate(xi, copy, 1)
            ),
            "End each round with the values, so that the result has exactly the orbit's.": (
                lambda xi, copy, rounds: _with_strengths_of(xi, surrogate(xi, copy, rounds - 1))
            ),
        },
        remark="One run of each cannot say which signal is better. Section 4 makes many.",
    ),
    Question(
        "evidence_for_chaos",
        right="d",
        reasons={
            "a": "That was our first test. The values differ too, and the amplitude may suit only one of them.",
            "b": "That shows that shaking helps. Any noise might do the same.",
            "c": "That is close. But a shuffle also loses the autocorrelation, which noise can have too.",
            "d": "The two have the same values and the same autocorrelation, so the rule is what is left.",
        },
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
        remark="For w = -1 and epsilon = 0.004 it is 0.031. A larger step overshoots, as a larger z did in lesson 09.",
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
)
