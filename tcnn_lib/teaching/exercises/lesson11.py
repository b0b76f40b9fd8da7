"""Replicating a paper."""

import math
from functools import partial
from typing import Any

import numpy as np
from scipy.special import expit

from tcnn_lib.teaching.checks import Checks
from tcnn_lib.teaching.judges import Exercise, Question

K, ALPHA, EPSILON = 0.9, 0.05, 0.004
STATES, BEFORE = np.array([0.3, -0.002, 0.005]), np.array([0.1, 0.1, 0.005])
WEIGHTS, BIASES = np.eye(3) - 1, np.array([0.5, 1.0, -0.2])


def g(x: Any) -> Any:
    return 5 * x * np.exp(-5 * np.abs(x))


def yang_step(u: Any, before: Any, z: float, W: Any, b: Any, *, epsilon: float = EPSILON) -> Any:
    return K * u + ALPHA * (W @ expit(u / epsilon) + b) + z * g(u - before)


def _states(before: Any, u: Any, W: Any, b: Any, zs: Any, *, earlier: int = -2) -> Any:
    """`earlier` is the place, in the history so far, of the states that a step takes for those before it."""
    history = [before, u]
    for z in zs:
        history.append(yang_step(history[-1], history[earlier], z, W, b))
    return np.array(history[2:])


def yang_run(u: Any, W: Any, b: Any, z0: float, beta: float, steps: int, *, earlier: int = -2) -> Any:
    return _states(u, u, W, b, z0 * (1 - beta) ** np.arange(steps), earlier=earlier)


def lone_states(before: float, u: float, z: float, steps: int, *, earlier: int = -2) -> Any:
    start, alone = np.array([[before], [u]]), (np.zeros((1, 1)), np.zeros(1))
    return _states(start[0], start[1], *alone, [z] * steps, earlier=earlier).ravel()


def _forgetful(before: float, u: float, z: float, steps: int) -> Any:
    return lone_states(before, u, z, 1) * K ** np.arange(steps)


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
        g,
        cases=[(np.array([0.2, -0.2, 0.0, 1.5]),)],
        slips={
            "The exponent needs the size of x, np.abs(x), or a fall gets a huge kick.": (
                lambda x: 5 * x * np.exp(-5 * x)
            ),
            "The x in front keeps its sign: a fall must get a kick downwards.": lambda x: np.abs(g(x)),
            "The exponent is negative, so that a large change gets a small kick.": (
                lambda x: 5 * x * np.exp(5 * np.abs(x))
            ),
        },
        remark="A kick always goes the way that the neuron was already moving.",
    ),
    Exercise(
        yang_step,
        cases=[(STATES, BEFORE, z, WEIGHTS, BIASES) for z in (5.0, 0.4)],
        slips={
            "The change is u - before, and the feedback is added.": (
                lambda u, before, z, W, b: yang_step(u, before, -z, W, b)
            ),
            "ALPHA multiplies the whole net input, with the bias. Use brackets.": (
                lambda u, before, z, W, b: yang_step(u, before, z, W, b / ALPHA)
            ),
            "ALPHA multiplies the net input only, and not the feedback.": (
                lambda u, before, z, W, b: yang_step(u, before, ALPHA * z, W, b)
            ),
            "Divide u by EPSILON inside the sigmoid.": partial(yang_step, epsilon=1),
            "Neurons hear each other's outputs v, and not their states u.": (
                lambda u, before, z, W, b: yang_step(u, before, z, 0 * W, W @ u + b)
            ),
        },
        remark="That is the paper's equation 5.",
    ),
    Exercise(
        yang_run,
        cases=[(STATES, WEIGHTS, BIASES, 2.0, 0.5, 3), (-STATES, WEIGHTS, BIASES, 5.0, 0.1, 4)],
        slips={
            "The feedback never acts, because before equals u. Move u into before first, and then replace u.": (
                partial(yang_run, earlier=-1)
            ),
            "before stays at the start. After each step it must become the old u.": partial(
                yang_run, earlier=0
            ),
            "z never changes. Multiply it by 1 - beta after each step.": (
                lambda u, W, b, z0, beta, steps: yang_run(u, W, b, z0, 0, steps)
            ),
            "The first step uses z0 itself. Cool after the step, and not before.": (
                lambda u, W, b, z0, beta, steps: yang_run(u, W, b, z0 * (1 - beta), beta, steps)
            ),
            "Those are the outputs. Note down the states u.": lambda *a: expit(yang_run(*a) / EPSILON),
            "That is one row too many. Leave out the start.": lambda u, *a: np.vstack([u, yang_run(u, *a)]),
        },
        remark="A right program may end on any of the three tours. The shortest is 1.342, "
        "and section 4 counts how often it comes.",
    ),
    Exercise(
        lone_states,
        cases=[(0.1, 0.3, 5.0, 5), (0.0, -0.1, 1.0, 4)],
        planted=_forgetful,
        slips={
            "Now before never changes. It must follow one step behind u.": partial(lone_states, earlier=0),
            "Now even the first change is zero. Find the change first, and then move before on.": (
                partial(lone_states, earlier=-1)
            ),
        },
        remark="Now the neuron is kicked to and fro, as in our example by hand.",
    ),
    Exercise(
        swing_growth,
        cases=[(0.9, 0.2), (0.9, 5.0), (0.7, 0.01)],
        slips={
            "That holds only while the roots are complex.": lambda k, z: math.sqrt(5 * z),
            "The roots are complex here, and np.sqrt of a negative number is NaN. np.roots can find complex roots.": (
                lambda k, z: swing_growth(k, z) if (k + 5 * z) ** 2 >= 20 * z else math.nan
            ),
            "The larger root decides whether a swing grows.": lambda k, z: root_sizes(k, z).min(),
        },
        remark="At z = 5 a tiny deviation grows 25 times in one step.",
    ),
    Question(
        "fair_report",
        right="b",
        reasons={
            "a": "That hides eight readings, and a start that we chose because it came close.",
            "b": "It says what matched, what did not, and how many tries we had.",
            "c": "Only some readings give 0%. And we do not have the authors' start, so the fault may be ours.",
            "d": "The authors ran one program, and not a mixture of nine. The mean describes none of them.",
        },
    ),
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
        time_to_limit,
        cases=[(0.4,), (1.0,), (5.0,)],
        slips={
            "That is t + 1.": lambda z0: time_to_limit(z0) + 1,
            "The limit on z is 0.2. It is 5 z that must fall to 1.": math.expm1,
        },
        remark="For 5 that is 72 billion steps, for 1 it is 147, and for 0.4 it is about 6.",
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
