"""Backpropagation."""

from functools import partial
from typing import Any

import numpy as np
from scipy.special import softmax

from tcnn_lib.teaching.checks import Checks
from tcnn_lib.teaching.judges import Exercise, Question, Rule

# In the first network every layer has two neurons, so that a missing transpose raises no error there.
SQUARE = (
    np.array([[0.5, -1], [1, 0.2]]),
    np.array([0.1, -0.3]),
    np.array([[2, -1], [0.5, 1]]),
    np.array([0.0, 0.4]),
)
OBLONG = (
    np.array([[0.5, -1, 0.2, 0], [1, 0.2, 0, -0.4], [0, 0.3, -0.6, 0.1]]),
    np.array([0.1, -0.3, 0.2]),
    np.array([[2, -1, 0.5], [0.5, 1, -1]]),
    np.array([0.0, 0.4]),
)
INPUTS = np.array([[1, 0.5, -1, 2], [0, 1, 0.5, -0.5], [-1, 0.2, 1, 0]])
TARGETS = np.array([[1.0, 0], [0, 1], [1, 0]])
EXAMPLES = [(SQUARE, INPUTS[0, :2], TARGETS[0]), (OBLONG, INPUTS[1], TARGETS[1])]
NET_INPUTS = np.array([[1.0, 2.0, 3.0], [0.0, 0.0, 1.0]])
HUGE = np.array([[1001.0, 1002, 1003], [-1000, -1000, -999], [-1000, -1000, 1000]])
SLOPES = ("dW_hid", "db_hid", "dW_out", "db_out")


def chain_slopes(w1: float, w2: float, x: float, y: float, *, steepness: Any = lambda v: 1 - v**2) -> Any:
    v1 = np.tanh(w1 * x)
    delta2 = w2 * v1 - y
    return delta2 * w2 * steepness(v1) * x, delta2 * v1


def cubic(w: Any) -> Any:
    """the cube of w[0], plus the product of all the entries of w"""
    return w[0] ** 3 + np.prod(w)


def numerical_gradient(function: Any, w: Any, size: float) -> Any:
    return np.array([function(w + nudge) - function(w - nudge) for nudge in size * np.eye(len(w))]) / (
        2 * size
    )


def forward(net: Any, x: Any) -> Any:
    W_hid, b_hid, W_out, b_out = net
    hidden = np.tanh(W_hid @ x + b_hid)
    return hidden, W_out @ hidden + b_out


def blame(net: Any, hidden: Any, out: Any, y: Any) -> Any:
    return (out - y) @ net[2] * (1 - hidden**2), out - y


def backward(net: Any, x: Any, y: Any) -> Any:
    hidden, out = forward(net, x)
    delta_hid, delta_out = blame(net, hidden, out, y)
    return np.outer(delta_hid, x), delta_hid, np.outer(delta_out, hidden), delta_out


def learn(net: Any, X: Any, Y: Any, eta: float) -> Any:
    for x, y in zip(X, Y, strict=True):
        net = [part - eta * slope for part, slope in zip(net, backward(net, x, y), strict=True)]
    return net


def row_softmax(H: Any) -> Any:
    return softmax(H, axis=1)


def standardise(new: Any, training: Any) -> Any:
    return (new - training.mean(axis=0)) / training.std(axis=0)


check = Checks(
    Exercise(
        chain_slopes,
        cases=[(0.5, 3.0, 1.0, 1.0), (-0.4, 2.0, 3.0, 0.5)],
        returns=("slope1", "slope2"),
        planted=partial(chain_slopes, steepness=lambda v: 1 - np.tanh(v) ** 2),
        slips={
            "Now the slope of tanh is missing altogether. It is 1 - v1**2.": (
                partial(chain_slopes, steepness=lambda v: 1)
            )
        },
        remark="v1 had been through tanh already. A network with this fault still learns, a little worse, "
        "so only a gradient check would find it.",
    ),
    Exercise(
        numerical_gradient,
        cases=[(cubic, np.array(w), 0.01) for w in ([1.0, 2.0], [0.5, -1.0, 3.0])],
        slips={
            "Your two points are two nudges apart, so divide by 2 * size.": lambda *a: (
                2 * numerical_gradient(*a)
            ),
            "Python reads / 2 * size as (... / 2) * size. Put brackets round 2 * size.": (
                lambda f, w, s: numerical_gradient(f, w, s) * s**2
            ),
            "Every slope is 0, so both calls saw the same numbers. `up = w` makes no copy: use w.copy().": (
                lambda f, w, s: 0 * w
            ),
            "One nudge is still there when you make the next. Start each from a fresh copy of w.": (
                lambda f, w, s: [
                    numerical_gradient(f, w - s * (np.arange(len(w)) < i), s)[i] for i in range(len(w))
                ]
            ),
            "You nudged only one way. Nudging both ways is far more accurate.": (
                lambda f, w, s: [(f(w + nudge) - f(w)) / s for nudge in s * np.eye(len(w))]
            ),
        },
        remark="Keep it: it can check any gradient that you ever derive.",
    ),
    Exercise(
        forward,
        cases=[(net, x) for net, x, _ in EXAMPLES],
        returns=("hidden", "out"),
        slips={
            "The output layer is linear: it has no tanh.": (
                lambda net, x: (forward(net, x)[0], np.tanh(forward(net, x)[1]))
            ),
            "The hidden layer needs its tanh.": lambda net, x: (
                h := net[0] @ x + net[1],
                net[2] @ h + net[3],
            ),
            "You left out the biases.": lambda net, x: forward((net[0], 0, net[2], 0), x),
            "Return them the other way round: hidden first.": lambda net, x: forward(net, x)[::-1],
        },
        remark="That is all that a trained network needs. The rest is for training it.",
    ),
    Exercise(
        blame,
        cases=[(net, forward(net, x)[0].round(2), forward(net, x)[1].round(2), y) for net, x, y in EXAMPLES],
        returns=("delta_hid", "delta_out"),
        slips={
            "Blame is output minus target. The perceptron's error ran the other way.": (
                lambda net, hidden, out, y: blame(net, hidden, y, out)
            ),
            "Multiply each hidden neuron's blame by the slope of its tanh.": (
                lambda net, hidden, out, y: blame(net, 0, out, y)
            ),
            "`hidden` has been through tanh already. The slope is 1 - hidden**2.": (
                lambda net, hidden, out, y: blame(net, np.tanh(hidden), out, y)
            ),
            "Return them the other way round: delta_hid first.": lambda *a: blame(*a)[::-1],
        },
        remark="Every hidden neuron now knows its share of the fault, although it has no target.",
    ),
    Exercise(
        backward,
        cases=EXAMPLES,
        returns=SLOPES,
        slips={
            "Your tables of slopes are transposed. In np.outer, the blame comes first.": (
                lambda *a: [slope.T for slope in backward(*a)]
            ),
            "The signal at the start of an output weight is `hidden`, and not `out`.": (
                lambda net, x, y: ((s := backward(net, x, y))[0], s[1], np.outer(s[3], s[3] + y), s[3])
            ),
            "The output weights carry the hidden outputs, so their slopes use `hidden`, and not x.": (
                lambda net, x, y: ((s := backward(net, x, y))[0], s[1], np.outer(s[3], x), s[3])
            ),
        },
        remark="You have written backpropagation.",
    ),
    Exercise(
        learn,
        cases=[(SQUARE, INPUTS[:1, :2], TARGETS[:1], 0.1), (OBLONG, INPUTS, TARGETS, 0.05)],
        returns=("W_hid", "b_hid", "W_out", "b_out"),
        slips={
            "You go uphill. Subtract eta times the slope.": lambda net, X, Y, eta: learn(net, X, Y, -eta),
            "You learned from the first example only. Return after the loop, and not inside it.": (
                lambda net, X, Y, eta: learn(net, X[:1], Y[:1], eta)
            ),
            "Every slope was taken at the first network. Give `backward` the latest one each time.": (
                lambda net, X, Y, eta: [
                    part - eta * sum(backward(net, x, y)[n] for x, y in zip(X, Y, strict=True))
                    for n, part in enumerate(net)
                ]
            ),
            "Nothing was learned. Put the new arrays back into `net`.": lambda net, X, Y, eta: net,
        },
        remark="The guesses above are those of a network that your code trained, and it never saw these digits.",
    ),
    Question(
        "without_tanh",
        right="b",
        reasons={
            "a": "It would learn: a linear neuron has a slope of 1, so the blame flows back perfectly well.",
            "b": "W_out @ (W_hid @ x) is (W_out @ W_hid) @ x, so the two layers multiply out to one. "
            "It is the bend in tanh that lets a hidden layer redraw the problem.",
            "c": "Multiply the two layers out. However many linear neurons stand in the middle, what kind of "
            "function of x do you get?",
            "d": "It has as many weights, but they cannot bend anything. Multiply the two layers out, and see.",
        },
    ),
    Exercise(
        row_softmax,
        cases=[(NET_INPUTS,), (NET_INPUTS.T,)],
        slips={
            "Each row must add up to 1, and not the whole table. Sum with axis=1 and keepdims=True.": (
                lambda H: (e := np.exp(H - H.max(axis=1, keepdims=True))) / e.sum()
            )
        },
        rules=[
            Rule(
                "It is right for small numbers, but gives NaN near 1,000. Take each row's own largest entry off first.",
                lambda answer: np.allclose(answer(HUGE), row_softmax(HUGE)),
                lambda H: np.exp(H) / np.exp(H).sum(axis=1, keepdims=True),
            )
        ],
        remark="The same function returns in lesson 14, as attention.",
    ),
    Exercise(
        standardise,
        cases=[
            (
                np.array([[350.0, 40], [380, 90], [340, 20]])[:rows],
                np.array([[330.0, 20], [360, 30], [390, 100]]),
            )
            for rows in (2, 3)
        ],
        slips={
            "You peeked: the mean and the spread must come from `training`.": lambda n, t: standardise(n, n),
            "The spread must come from `training` too.": lambda n, t: (n - t.mean(0)) / n.std(0),
            "Each column needs its own mean and spread. Use axis=0.": lambda n, t: (n - t.mean()) / t.std(),
            "Divide by the standard deviation, not the variance.": lambda n, t: (n - t.mean(0)) / t.var(0),
        },
        remark="The scaling is part of the sensor, and is fixed when the sensor is.",
    ),
)
