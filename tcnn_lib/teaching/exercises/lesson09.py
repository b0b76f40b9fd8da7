"""Transient chaos."""

import math
from functools import partial
from itertools import accumulate
from typing import Any

import numpy as np
from scipy.special import expit, logit
from scipy.stats import kstest

from tcnn_lib.teaching.checks import Checks
from tcnn_lib.teaching.feedback import Answer
from tcnn_lib.teaching.judges import Exercise, Observation, Question, Rule

K, ALPHA, EPSILON, I0 = 0.9, 0.015, 0.004, 0.65
FEW = np.array([[0.1, 0.1], [0.9, 0.2], [-0.1, 0.1], [1.5, 0.4], [0.2, -0.7]])
CLOUD = np.random.default_rng(0).normal(size=(200, 2))
CURVE = np.column_stack([2 + 3 * np.linspace(0, 1, 4000) ** 3, np.linspace(-9, -8, 4000)])


def time_until(z0: float, beta: float, z: float) -> float:
    return math.log(z / z0) / math.log(1 - beta)


def sweeps_until(z0: float, beta: float, z: float) -> int:
    return math.ceil(time_until(z0, beta, z))


def new_state(u_i: Any, v_i: Any, h_i: Any, z: float, *, i0: float = I0, alpha: float = ALPHA) -> Any:
    return K * u_i + alpha * h_i - z * (v_i - i0)


def network_of(n: int) -> tuple[Any, Any, Any]:
    """States, weights and biases."""
    rng = np.random.default_rng(n)
    return rng.uniform(-0.01, 0.01, n).round(3), np.eye(n) - 1, rng.uniform(0, 1, n).round(1)


def synchronous_sweep(u: Any, z: float, W: Any, b: Any, **settings: float) -> Any:
    v = expit(u / EPSILON)
    return new_state(u, v, W @ v + b, z, **settings)


def tcnn_sweep(u: Any, W: Any, b: Any, z: float) -> Any:
    u = np.array(u)
    for i in range(len(u)):
        u[i] = synchronous_sweep(u, z, W, b)[i]
    return u


def _states(u: Any, W: Any, b: Any, zs: Any) -> Any:
    return np.array(list(accumulate(zs, lambda u, z: tcnn_sweep(u, W, b, z), initial=u)))


def tcnn_run(u: Any, W: Any, b: Any, z0: float, beta: float, sweeps: int) -> Any:
    return expit(_states(u, W, b, z0 * (1 - beta) ** np.arange(sweeps))[1:] / EPSILON)


def twin_settings(k: float, alpha: float, z0: float, beta: float, rho: float) -> Any:
    return 1 - rho * (1 - k), rho * alpha, rho * z0, rho * beta


def count_boxes(points: Any, size: float, *, to_whole: Any = np.floor, axis: int | None = 0) -> int:
    return len(np.unique(to_whole(points / size), axis=axis))


def scatter_evenly(points: Any, rng: np.random.Generator) -> Any:
    return rng.uniform(points.min(axis=0), points.max(axis=0), points.shape)


def in_unit_square(scatter: Answer, points: Any, rng: np.random.Generator) -> Any:
    """The scattered points, with their rectangle scaled to the unit square."""
    return (scatter(points, rng) - points.min(axis=0)) / np.ptp(points, axis=0)


def stays_inside(scatter: Answer, points: Any, rng: np.random.Generator) -> Any:
    return np.all(np.abs(in_unit_square(scatter, points, rng) - 0.5) <= 0.5 + 1e-9)


def x_and_y(scatter: Answer, seed: int = 0) -> Any:
    return in_unit_square(scatter, CURVE, np.random.default_rng(seed)).T


def calm_limit(k: float, epsilon: float, rho: float) -> float:
    return 4 * epsilon * (2 - rho * (1 - k)) / rho


check = Checks(
    Exercise(
        sweeps_until,
        cases=[(0.08, 0.001, 0.0304), (0.08, 0.015, 0.0304), (1.0, 0.5, 0.1), (0.1, 0.2, 0.01)],
        slips={
            "Sweeps come in whole numbers: round up.": time_until,
            "You are one sweep early: z is still above the target there. Round up.": (
                lambda z0, beta, z: int(time_until(z0, beta, z))
            ),
            "ln(1 - beta) is close to -beta only when beta is small. Use the logarithm itself.": (
                lambda z0, beta, z: math.ceil(math.log(z0 / z) / beta)
            ),
            "z loses a share of what is left at each sweep, not a fixed amount.": (
                lambda z0, beta, z: math.ceil((z0 - z) / (beta * z0))
            ),
        },
        remark="The answer grows like 1/beta: with half the beta, the unrest lasts twice as long.",
    ),
    Exercise(
        new_state,
        cases=[(0.01, 0.92, -0.5, 0.08), (-0.02, 0.1, 0.7, 0.03)],
        slips={
            "The self-feedback must push against the output. Subtract it.": (
                lambda u_i, v_i, h_i, z: new_state(u_i, v_i, h_i, -z)
            ),
            "The self-feedback acts on v_i - I0, and not on v_i alone.": partial(new_state, i0=0),
            "Multiply the net input by ALPHA.": partial(new_state, alpha=1),
            "Put v_i - I0 in brackets, so that z multiplies both.": (
                lambda u_i, v_i, h_i, z: new_state(u_i, v_i, h_i, z, i0=0) - I0
            ),
        },
        remark="That one line is all that a neuron ever does.",
    ),
    Exercise(
        tcnn_sweep,
        cases=[(*network_of(2), 0.04), (*network_of(4), 0.08)],
        slips={
            "Later neurons hear the old outputs of earlier ones. Set v[i] as soon as u[i] has changed.": (
                lambda u, W, b, z: synchronous_sweep(u, z, W, b)
            ),
            "The bias b[i] is missing from the net input.": lambda u, W, b, z: tcnn_sweep(u, W, 0 * b, z),
            "Those are the outputs v. Return the states u.": lambda *a: expit(tcnn_sweep(*a) / EPSILON),
            "Only the first neuron moved. Is your return inside the loop?": (
                lambda u, *a: np.append(tcnn_sweep(u, *a)[0], u[1:])
            ),
        },
        remark="With z held fixed, this is Nozawa's network. One thing is left: to cool it.",
    ),
    Exercise(
        tcnn_run,
        cases=[(*network_of(2), 0.04, 0.5, 3), (*network_of(3), 0.03, 0.1, 4)],
        slips={
            "z never changes. Multiply it by 1 - beta after each sweep.": (
                lambda u, W, b, z0, beta, sweeps: tcnn_run(u, W, b, z0, 0, sweeps)
            ),
            "The first sweep must use z0 itself. Cool after the sweep, and not before.": (
                lambda u, W, b, z0, beta, sweeps: tcnn_run(u, W, b, z0 * (1 - beta), beta, sweeps)
            ),
            "z cools only once. Make each new z from the last z, and not from z0.": (
                lambda u, W, b, z0, beta, sweeps: expit(
                    _states(u, W, b, [z0] + [z0 * (1 - beta)] * (sweeps - 1))[1:] / EPSILON
                )
            ),
            "z keeps the share 1 - beta, and loses the share beta.": (
                lambda u, W, b, z0, beta, sweeps: tcnn_run(u, W, b, z0, 1 - beta, sweeps)
            ),
            "Those are the states u. Note down the outputs, f(u).": lambda *a: EPSILON * logit(tcnn_run(*a)),
            "That is only the last sweep. Return the outputs after every sweep, in a list.": (
                lambda *a: tcnn_run(*a)[-1]
            ),
        },
        remark="The shortest tour has the length 2.69. You have built the transiently chaotic network.",
    ),
    Exercise(
        twin_settings,
        cases=[(K, ALPHA, 0.08, 0.003, 0.25), (0.8, 0.02, 0.1, 0.004, 0.5)],
        # 1 - (1 - beta) ** rho is right too, and differs from rho * beta by millionths.
        observed=Observation("The list of settings", lambda settings, *case: settings(*case), 1e-5),
        planted=lambda k, alpha, z0, beta, rho: twin_settings(k, alpha, z0, beta / rho, rho),
        slips={
            "Now it cools faster still. A slower network needs a smaller beta.": (
                lambda k, alpha, z0, beta, rho: twin_settings(k, alpha, z0, beta / rho**2, rho)
            ),
            "The first three settings were right as they stood. Put z0 back, and look at the fourth.": (
                lambda k, alpha, z0, beta, rho: twin_settings(k, alpha, z0 / rho, beta / rho, rho)
            ),
            "That suits quarter steps only. Use rho.": (
                lambda k, alpha, z0, beta, rho: twin_settings(k, alpha, z0, beta / 4 / rho, rho)
            ),
        },
        remark="The twin now needs four times the sweeps. Is that fair? Read on.",
    ),
    Question(
        "best_reply",
        right="d",
        reasons={
            "a": "A difference of almost 100 points, in many runs, is no luck. The doubt is about its cause.",
            "b": "It is chaotic at first: in section 4 we measured an exponent of about 0.4.",
            "c": "No noise took part in that test. And is chaos the only thing that z = 0 removes?",
            "d": "A control must remove one thing. Those that kept the bowl and removed the chaos still found the tour.",
        },
    ),
    Exercise(
        calm_limit,
        cases=[(0.9, 0.004, 0.25), (0.5, 0.02, 0.1), (0.9, 0.004, 1.0)],
        slips={
            "That is the limit for whole steps. Scale both z and 1 - k by rho.": (
                lambda k, epsilon, rho: calm_limit(k, epsilon, 1)
            ),
            "You scaled z, but the leak 1 - k shrinks by rho too.": (
                lambda k, epsilon, rho: calm_limit(k, epsilon, 1) / rho
            ),
            "That is the limit on rho z. Divide by rho to get the limit on z.": (
                lambda k, epsilon, rho: rho * calm_limit(k, epsilon, rho)
            ),
        },
        remark="With quarter steps the limit is 0.126, above z0 = 0.08: a lone neuron is calm from the start.",
    ),
    Exercise(
        synchronous_sweep,
        cases=[(u, 0.02 * len(u), W, b) for u, W, b in map(network_of, (2, 4))],
        slips={
            "Later neurons hear the new outputs of earlier ones. Compute v once, before any change.": (
                lambda u, z, W, b: tcnn_sweep(u, W, b, z)
            ),
            "The self-feedback has the wrong sign: it must push against the output.": (
                lambda u, z, W, b: synchronous_sweep(u, -z, W, b)
            ),
            "The self-feedback acts on v - I0, not on v alone.": partial(synchronous_sweep, i0=0),
            "The net input must be multiplied by ALPHA.": partial(synchronous_sweep, alpha=1),
            "W * v multiplies entry by entry, and adds nothing up. Write W @ v.": (
                lambda u, z, W, b: new_state(u, v := expit(u / EPSILON), W * v + b, z)
            ),
            "You returned the new outputs v. Return the new internal states u.": (
                lambda u, z, W, b: expit(synchronous_sweep(u, z, W, b) / EPSILON)
            ),
        },
        remark="It is shorter and faster than the loop. But it is another rule, and gives other runs.",
    ),
    Exercise(
        count_boxes,
        cases=[(FEW, 1.0), (CLOUD, 0.5), (CLOUD, 0.2)],
        slips={
            "int() and astype(int) round towards zero, which merges the boxes on both sides of an axis. Use np.floor.": (
                partial(count_boxes, to_whole=np.trunc)
            ),
            "Rounding to the nearest centres the boxes on the grid points. Use np.floor.": (
                partial(count_boxes, to_whole=np.round)
            ),
            "You counted different numbers, not different pairs. Give np.unique axis=0.": (
                partial(count_boxes, axis=None)
            ),
        },
        remark="With boxes of half the size, this count grows by about 2 to the power of the dimension.",
    ),
    Exercise(
        scatter_evenly,
        cases=[(CURVE, np.random.default_rng(0))],
        observed=Observation("Whether every point lies inside the rectangle", stays_inside, 0),
        slips={
            "Some points lie outside the rectangle. Take the least and the greatest of each column separately.": (
                lambda points, rng: rng.uniform(points.min(), points.max(), points.shape)
            ),
        },
        rules=[
            Rule(
                "Two different generators gave the same points. Draw from `rng`.",
                holds=lambda scatter: not np.array_equal(x_and_y(scatter, 0), x_and_y(scatter, 1)),
                broken_by=lambda points, rng: scatter_evenly(points, np.random.default_rng(0)),
            ),
            Rule(
                "Your x and y move together. Draw a separate number for each.",
                holds=lambda scatter: abs(np.cov(x_and_y(scatter))[0, 1]) < 0.1 / 12,  # a variance is 1/12
                broken_by=lambda points, rng: (
                    points.min(axis=0) + np.ptp(points, axis=0) * rng.random((len(points), 1))
                ),
            ),
            Rule(
                "The points are inside the rectangle, but crowd into part of it. Every place must be equally likely.",
                holds=lambda scatter: all(kstest(one, "uniform").pvalue > 1e-6 for one in x_and_y(scatter)),
                broken_by=lambda points, rng: rng.permuted(points, axis=0),
            ),
        ],
        remark="A random answer has no one right value, so this check tested its properties.",
    ),
)
