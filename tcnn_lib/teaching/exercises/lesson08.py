"""Chaotic neurons."""

import math
from functools import partial
from typing import Any

import numpy as np
from scipy.special import expit

from tcnn_lib.teaching.checks import Checks
from tcnn_lib.teaching.judges import Exercise, Question

WEIGHTS = np.array([[0, 2, -1], [2, 0, -3], [-1, -3, 0]]) / 2
CUE = np.array([0.1, -0.05, 0.0])


def aihara_step(u: float, a: float, k: float, z: float, epsilon: float) -> Any:
    return k * u - z * expit(u / epsilon) + a


def _states(u: float, a: float, k: float, z: float, epsilon: float, steps: int) -> Any:
    states = [u]
    for _ in range(steps):
        states.append(aihara_step(states[-1], a, k, z, epsilon))
    return np.array(states)


def aihara_outputs(u: float, a: float, k: float, z: float, epsilon: float, steps: int) -> Any:
    return expit(_states(u, a, k, z, epsilon, steps)[1:] / epsilon)


def memory_sweep(h_bar: Any, zeta: Any, W: Any, *, heard: Any = expit, z: float = 10, a: float = 4) -> Any:
    v = heard((h_bar + zeta) / 0.1)
    return 0.2 * h_bar + W @ v, 0.9 * zeta - z * v + a


def _sweep_in_turn(h_bar: Any, zeta: Any, W: Any) -> Any:
    for i in range(len(W)):
        h_bar[i], zeta[i] = (part[i] for part in memory_sweep(h_bar, zeta, W))
    return h_bar, zeta


def daydream(W: Any, cue: Any, sweeps: int, *, early: bool = False, epsilon: float = 0.1) -> Any:
    states = [(cue, np.zeros(len(cue)))]
    for _ in range(sweeps):
        states.append(memory_sweep(*states[-1], W))
    return expit(np.sum(states[:-1] if early else states[1:], axis=1) / epsilon)


def best_so_far(lengths: Any) -> Any:
    return np.fmin.accumulate(lengths)


def locking_coupling(exponent: float) -> float:
    return math.expm1(exponent) / 2


check = Checks(
    Exercise(
        aihara_step,
        cases=[(0.1, 0.35, 0.7, 1.0, 0.02), (-0.01, 0.2, 0.9, 2.0, 0.05)],
        slips={
            "Firing must push the state down. Subtract the fatigue.": (
                lambda u, a, k, z, epsilon: aihara_step(u, a, k, -z, epsilon)
            ),
            "Divide u by epsilon inside the sigmoid.": lambda u, a, k, z, epsilon: aihara_step(u, a, k, z, 1),
            "Multiply the output by z.": lambda u, a, k, z, epsilon: aihara_step(u, a, k, 1, epsilon),
            "That is the new output. Return the new state u.": lambda *a: expit(aihara_step(*a) / a[-1]),
        },
        remark="One number, u, now stands for the neuron's whole past.",
    ),
    Exercise(
        aihara_outputs,
        cases=[(0.1, 0.35, 0.7, 1.0, 0.02, 4), (-0.01, 0.2, 0.9, 2.0, 0.5, 3)],
        slips={
            "Those are the states u. Note down the outputs v.": lambda *a: _states(*a)[1:],
            "You are one step early. Take the step first, and then note the output.": (
                lambda *a: expit(_states(*a)[:-1] / a[4])
            ),
            "That is one value too many. Leave out the start.": lambda *a: expit(_states(*a) / a[4]),
        },
        remark="Your neuron has two regular rhythms above, and one that never repeats.",
    ),
    Question(
        "why_graded",
        right="c",
        reasons={
            "a": "It has: the table in section 1 was a step neuron, and it tired.",
            "b": "It keeps firing, with rests in between, as in the table of section 1.",
            "c": "The cliff has no width, so the orbit does not land on it. Everywhere else the slope is k, and "
            "the exponent is ln 0.7. Chaos takes both fatigue and a graded output.",
            "d": "The cliff is indeed endlessly steep. But the exponent averages the slope at the points that the "
            "orbit visits. How often does it land on a cliff of no width?",
        },
    ),
    Exercise(
        memory_sweep,
        cases=[(CUE, np.zeros(3), WEIGHTS), (np.array([2.0, -1, 0.5]), np.array([-2.1, 1.2, -6]), WEIGHTS)],
        returns=("h_bar", "zeta"),
        slips={
            "Divide by epsilon, 0.1, inside the sigmoid.": partial(
                memory_sweep, heard=lambda u: expit(u / 10)
            ),
            "That is the single neuron's epsilon, 0.02, which `sigmoid` uses too. Here it is 0.1.": (
                partial(memory_sweep, heard=lambda u: expit(5 * u))
            ),
            "Find all the outputs first. Here the neurons move together, and do not take turns.": _sweep_in_turn,
            "The steady input, 4, is missing from zeta.": partial(memory_sweep, a=0),
            "Firing must lower zeta. Subtract 10 times the output.": partial(memory_sweep, z=-10),
            "The output comes from h_bar + zeta, and not from h_bar alone.": (
                lambda h_bar, zeta, W: np.add(memory_sweep(h_bar, 0, W), [0 * zeta, 0.9 * zeta])
            ),
            "Return them the other way round: h_bar first.": lambda *a: memory_sweep(*a)[::-1],
        },
        remark="Two fading sums, one quick and one slow. The slow one always wins in the end.",
    ),
    Exercise(
        daydream,
        cases=[(WEIGHTS, CUE, 1), (WEIGHTS, CUE, 4), (WEIGHTS, -CUE, 3)],
        slips={
            "You are one sweep early. Sweep first, and then note the outputs.": partial(daydream, early=True),
            "Your outputs use the single neuron's epsilon, 0.02, as `sigmoid` does. Here it is 0.1.": (
                partial(daydream, epsilon=0.02)
            ),
            "All your rows are one array. Make a new one in each sweep, or append a copy.": (
                lambda W, cue, sweeps: daydream(W, cue, sweeps)[-1:].repeat(sweeps, axis=0)
            ),
            "That is only the last sweep. Return the outputs after every sweep, in a list.": (
                lambda *a: daydream(*a)[-1]
            ),
            "Every sweep began from the start again. Keep the h_bar and zeta that `memory_sweep` returns.": (
                lambda W, cue, sweeps: daydream(W, cue, 1).repeat(sweeps, axis=0)
            ),
        },
        remark="That is your memory, daydreaming. Compare it with the picture at the top of the lesson.",
    ),
    Exercise(
        best_so_far,
        cases=[(np.array([np.nan, 3.5, np.nan, 3.9, 2.8, np.nan]),), (np.array([3.0, 2.9, np.nan, 3.1]),)],
        planted=lambda lengths: best_so_far(lengths) + 0 * lengths[0],
        slips={
            "That works, but before the first tour there is no length. Record NaN there, and not infinity.": (
                lambda lengths: np.nan_to_num(best_so_far(lengths), nan=np.inf)
            ),
            "Now a NaN wipes out the record. A sweep with no tour should change nothing.": np.minimum.accumulate,
        },
        remark="Every comparison with NaN is False. This curve can only fall, even for blind guessing, "
        "so it needs a control.",
    ),
    Exercise(
        locking_coupling,
        cases=[(math.log(2),), (0.5,)],
        slips={
            "The difference is divided by 1 plus twice the coupling.": math.expm1,
            "A step multiplies the difference by exp(exponent), not by the exponent.": lambda rate: (
                (rate - 1) / 2
            ),
        },
        remark="For an exponent of ln 2, that is a coupling of 0.5. The two maps in the figure differ a little, "
        "so they need more before they count as close.",
    ),
)
