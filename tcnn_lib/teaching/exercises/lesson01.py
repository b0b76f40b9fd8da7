"""Neurons."""

from functools import partial
from itertools import product
from typing import Any

import numpy as np
from scipy.special import expit

from tcnn_lib.teaching.checks import Checks
from tcnn_lib.teaching.judges import Exercise, Observation, Question

CORNERS = np.array(list(product([0.0, 1.0], repeat=2)))
POINTS = np.array([[1.0, 2, 0], [2, -1, 1], [-1, 0.5, 2], [0, 1, -1], [3, 1, 1]])
WEIGHTS, EXAMPLE = np.array([1.0, -2.0]), np.array([0.5, 1.0])
DOOR = np.array([[0, -1], [-1, 0]]), np.array([0.5, 0.5])
TRIO = np.array([[0, -1, 1], [-1, 0, 0], [1, 0, 0]]), np.array([0, 0.5, -1])
TRIO_CASES = [(np.array(v), *TRIO) for v in product([0, 1], repeat=3)]


def graded_neuron(X: Any, w: Any, b: float, epsilon: float) -> Any:
    return expit((X @ w + b) / epsilon)


def veto_neuron() -> list[float]:
    return [1, 1, -2, -0.5]


def truth_table(design: Any) -> list[int]:
    *w, b = design()
    return [predict(np.array(w), b, np.array(x)) for x in product([0, 1], repeat=3)]


def predict(w: Any, b: float, x: Any) -> int:
    return int(w @ x + b >= 0)


def correct(w: Any, b: float, x: Any, y: int) -> tuple[Any, float]:
    error = y - predict(w, b, x)
    return w + error * x, b + error


def perceptron(X: Any, targets: Any, epochs: int, *, learn: Any = correct) -> tuple[Any, float]:
    w, b = np.zeros(X.shape[1]), 0.0
    for _ in range(epochs):
        for x, y in zip(X, targets, strict=True):
            w, b = learn(w, b, x, y)
    return w, b


def is_fixed_point(v: Any, W: Any, b: Any) -> Any:
    return np.all((W @ v + b >= 0) == v)


def take_turns(v: Any, W: Any, b: Any) -> Any:
    for i in range(len(v)):
        v[i] = predict(W[i], b[i], v)
    return v


check = Checks(
    Exercise(
        graded_neuron,
        cases=[(X, WEIGHTS, 0.3, 0.5) for X in (CORNERS[1:], POINTS[:, :2])],
        slips={
            "The net input must be divided by epsilon.": lambda X, w, b, e: expit(X @ w + b),
            "The bias is part of the net input: divide it by epsilon too.": (
                lambda X, w, b, e: expit(X @ w / e + b)
            ),
            "Put brackets round the whole net input before you divide it.": lambda X, w, b, e: expit(
                X @ w + b / e
            ),
            "Your output falls as the net input rises. Check the sign.": (
                lambda X, w, b, e: graded_neuron(X, w, b, -e)
            ),
        },
        remark="Almost every neuron in this course is this one.",
    ),
    Exercise(
        veto_neuron,
        cases=[()],
        observed=Observation(
            "Its output for the inputs 000, 001, 010, 011, 100, 101, 110, 111", truth_table, 0
        ),
        slips={
            "It fires with no input at all. A tie turns a neuron on, so b must be below 0.": (
                lambda: [1, 1, -3, 0]
            ),
            "The veto stops one input, but not both together. Make it stronger.": lambda: [1, 1, -1, -0.5],
        },
        remark="All eight inputs give the right output.",
    ),
    Exercise(
        predict,
        cases=[(WEIGHTS, b, EXAMPLE) for b in (0.5, 2.0, 1.5)] + [(POINTS[1], 1.0, POINTS[2] * 2)],
        slips={
            "A net input of exactly 0 turns the neuron on: use >= and not >.": lambda w, b, x: w @ x + b > 0,
            "You left out the bias.": lambda w, b, x: w @ x >= 0,
            "That is the net input. Now decide: return 1 or 0.": lambda w, b, x: w @ x + b,
        },
        remark="Your neuron can decide. Next it learns.",
    ),
    Exercise(
        correct,
        cases=[
            (WEIGHTS, b, EXAMPLE, y) for b, y in [(0.5, 1), (0.5, 0), (2.0, 0), (2.0, 1), (1.5, 0), (-5.0, 1)]
        ],
        returns=("w", "b"),
        slips={
            "You move away from the answer. The error is target minus output, y - v.": (
                lambda w, b, x, y: (w - (error := y - predict(w, b, x)) * x, b - error)
            ),
            "The weights are right, but the bias must learn too.": (
                lambda w, b, x, y: (correct(w, b, x, y)[0], b)
            ),
            "Each weight changes by the error times its own input. Multiply by x.": (
                lambda w, b, x, y: (w + (error := y - predict(w, b, x)), b + error)
            ),
            "Find the output once, before you change w. Your bias saw the new weights.": (
                lambda w, b, x, y: (new := correct(w, b, x, y)[0], b + y - predict(new, b, x))
            ),
        },
        remark="A right answer changes nothing, and a wrong one moves the line.",
    ),
    Exercise(
        perceptron,
        cases=[(CORNERS, np.array([0, 0, 0, 1]), epochs) for epochs in (1, 2, 3)]
        + [(POINTS, np.array([0, 1, 1, 0, 0]), 2)],
        returns=("w", "b"),
        slips={
            "You made only one pass. Repeat it `epochs` times, and return after the last.": (
                lambda X, targets, epochs: perceptron(X, targets, 1)
            ),
            "Nothing was learned. Keep what `correct` returns: w, b = correct(w, b, x, y)": (
                partial(perceptron, learn=lambda w, b, x, y: (w, b))
            ),
        },
        remark="Your own code found the lines above, and nobody told it where they should go.",
    ),
    Question(
        "still_correcting",
        right="c",
        reasons={
            "a": "That may be so, but we cannot know it yet. The theorem promises an end, and does not say that it "
            "comes within 1,000 epochs.",
            "b": "Only if a separating line exists. For XOR none does, and the corrections go on for ever.",
            "c": "A narrow gap needs very many corrections. If no line separates the classes, they never end. "
            "From the outside, the two can look alike for a long time.",
            "d": "Starting from zero, halving every correction halves w and b together. Every net input keeps its "
            "sign, so the neuron makes exactly the same mistakes.",
        },
    ),
    Exercise(
        is_fixed_point,
        cases=TRIO_CASES,
        slips={
            "It is not enough that one neuron keeps its output: all must.": (
                lambda v, W, b: np.any((W @ v + b >= 0) == v)
            ),
            "Only the first neuron counts. Return True after the loop, and not inside it.": (
                lambda v, W, b: is_fixed_point(v[:1], np.zeros((1, 1)), W[:1] @ v + b[:1])
            ),
            "A net input of exactly 0 turns a neuron on.": lambda v, W, b: np.all((W @ v + b > 0) == v),
            "You left out the bias.": lambda v, W, b: is_fixed_point(v, W, 0),
            "You have an answer for each neuron. Join them into one with np.all.": (
                lambda v, W, b: (W @ v + b >= 0) == v
            ),
        },
        remark="Both orders of update have the same fixed points. They differ in whether they reach one.",
    ),
    Exercise(
        take_turns,
        cases=[(np.array([0, 0]), *DOOR), *TRIO_CASES],
        planted=lambda v, W, b: W @ v + b >= 0,
        slips={
            "They do take turns now, but the last goes first. Keep the order 0, 1, 2, ...": (
                lambda v, W, b: take_turns(v[::-1], W[::-1, ::-1], b[::-1])[::-1]
            )
        },
        remark="The loop looked like taking turns, but everyone heard the old outputs. This fault raises no error, "
        "so look for it whenever a network flips to and fro.",
    ),
)
