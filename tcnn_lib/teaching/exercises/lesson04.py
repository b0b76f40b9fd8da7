"""The continuous network."""

from typing import Any

import numpy as np
from scipy.special import expit

from tcnn_lib.teaching.checks import Checks
from tcnn_lib.teaching.judges import Exercise, Question

DOOR = np.array([0.1, 0.0]), np.array([[0.0, -1], [-1, 0]]), np.array([0.5, 0.5])
TRIO = (
    np.array([0.05, -0.1, 0.2]),
    np.array([[0, -1, 0.5], [-1, 0, -2], [0.5, -2, 0]]),
    np.array([0.3, 0.9, 0.4]),
)
STRIP = np.array([[1, 0, 0], [1, 1, 0], [0, 1, 1], [0, 0, 1]])
# Pieces of three sizes, two of which share two squares.
ODD_PIECES = np.array([[1, 1, 0], [1, 1, 0], [0, 1, 1], [0, 0, 0]])


def euler_step(u: Any, W: Any, b: Any, epsilon: float, dt: float, tau: float) -> Any:
    return u + dt * (-u / tau + W @ expit(u / epsilon) + b)


def _last_state(u: Any, W: Any, b: Any, epsilon: float, dt: float, steps: int) -> Any:
    for _ in range(steps):
        u = euler_step(u, W, b, epsilon, dt, 1)
    return u


def settle(u: Any, W: Any, b: Any, epsilon: float, dt: float, steps: int) -> Any:
    return expit(_last_state(u, W, b, epsilon, dt, steps) / epsilon)


def critical_epsilon(w: float, tau: float) -> float:
    return w * tau / 4


def exactly_one_network(n: int, A: float) -> Any:
    return A * (np.eye(n) - 1), np.full(n, A / 2)


def cover_energy(v: Any, covers: Any) -> Any:
    return np.sum((covers @ v - 1) ** 2) / 2


def cover_network(covers: Any) -> Any:
    sizes = covers.sum(axis=0)
    return np.diag(sizes) - covers.T @ covers, sizes / 2


def group_penalty(wanted: int, A: float) -> list[float]:
    return [-A, A * (wanted - 0.5)]


check = Checks(
    Exercise(
        euler_step,
        cases=[(*DOOR, 0.1, 0.1, 1.0), (*TRIO, 0.2, 0.05, 2.0)],
        slips={
            "That is the change in u. Add it to u.": lambda u, *rest: euler_step(u, *rest) - u,
            "The leak is u divided by tau.": lambda u, W, b, e, dt, tau: euler_step(u, W, b, e, dt, 1),
            "Neurons hear each other's outputs v, not their states u.": (
                lambda u, W, b, e, dt, tau: u + dt * (-u / tau + W @ u + b)
            ),
            "Divide u by epsilon inside the sigmoid.": lambda u, W, b, e, dt, tau: euler_step(
                u, W, b, 1, dt, tau
            ),
        },
        remark="Most networks in the rest of the course are this step, with one term added.",
    ),
    Exercise(
        settle,
        cases=[(*DOOR, 0.1, 0.1, 1), (*DOOR, 0.1, 0.1, 5), (*TRIO, 0.2, 0.05, 20)],
        slips={
            "Those are the internal states u. Return the outputs v.": _last_state,
            "Only one step counted. Let each step start from the u that the last one returned.": (
                lambda u, W, b, e, dt, steps: settle(u, W, b, e, dt, min(1, steps))
            ),
            "You took one step too few. Compute the outputs after the last step.": (
                lambda u, W, b, e, dt, steps: settle(u, W, b, e, dt, steps - 1)
            ),
        },
        remark="Your integrator drew the curves above. In section 5 it will solve a puzzle.",
    ),
    Question(
        "energy_rose",
        right="d",
        reasons={
            "a": "That proof was for step neurons. For graded ones, which quantity did this section show to fall?",
            "b": "Weights that are not symmetric can make it rise, but they are not needed. One neuron with no "
            "weights at all can do it: look at the figure of the bowl.",
            "c": "Too large a step can make it rise, but it can rise with the tiniest steps too. Which quantity did "
            "the proof use?",
            "d": "Only the sum of E and the bowl must fall. A neuron that starts too sure of itself slides back "
            "towards a half, and gains more from the bowl than it loses in E.",
        },
    ),
    Exercise(
        critical_epsilon,
        cases=[(1.0, 1.0), (2.0, 3.0), (0.5, 0.2)],
        slips={
            "The sigmoid's steepest slope is 1/(4 epsilon), not 1/epsilon.": lambda w, tau: w * tau,
            "That is the answer for tau = 1. The leak is the lead divided by tau.": lambda w, tau: w / 4,
            "A longer tau is a weaker leak, so it should raise the answer.": lambda w, tau: w / tau / 4,
        },
        remark="Stronger weights act just like a higher gain.",
    ),
    Exercise(
        exactly_one_network,
        cases=[(3, 1.0), (4, 2.0)],
        returns=("W", "b"),
        planted=lambda n, A: (np.full((n, n), -A), np.full(n, A / 2)),
        slips={
            "That gives the right energy at every corner, but each neuron still inhibits itself. Remove the "
            "diagonal, and keep the bias at A / 2.": lambda n, A: (np.full((n, n), -A), np.full(n, A))
        },
        remark="The squares had already gone into the bias. Left on the diagonal too, they were counted twice.",
    ),
    Exercise(
        cover_energy,
        cases=[(np.array(v), STRIP) for v in ([1, 0, 1], [0, 1, 0], [1, 1, 0], [1, 1, 1])]
        + [(np.array([0.5, 1, 1]), ODD_PIECES)],
        slips={
            "Each penalty has a half in front of it.": lambda *a: 2 * cover_energy(*a),
            "Square each square's miss before you add them up, or a gap and an overlap cancel.": (
                lambda v, covers: np.sum(covers @ v - 1) ** 2 / 2
            ),
            "That is a penalty for each square. Add them up.": lambda v, covers: (covers @ v - 1) ** 2 / 2,
        },
        remark="It is 0 for a perfect cover, and larger for everything else. Now turn it into weights.",
    ),
    Exercise(
        cover_network,
        cases=[(STRIP,), (ODD_PIECES,)],
        returns=("W", "b"),
        slips={
            "The diagonal of W must be zero: the squares went into the bias.": (
                lambda covers: (-covers.T @ covers, cover_network(covers)[1])
            ),
            "Pieces that overlap must inhibit each other, so their weight is negative.": (
                lambda covers: (-cover_network(covers)[0], cover_network(covers)[1])
            ),
            "Two pieces that share two squares get -1 from each square. Add the contributions up.": (
                lambda covers: (np.sign(cover_network(covers)[0]), cover_network(covers)[1])
            ),
            "A piece gains a half from every square that it covers, and not just once.": (
                lambda covers: (cover_network(covers)[0], np.full(covers.shape[1], 0.5))
            ),
            "A bias of 1 suits a domino, but pieces may have other sizes. Give a half for each square.": (
                lambda covers: (cover_network(covers)[0], np.ones(covers.shape[1]))
            ),
        },
        remark="Your weights and your integrator laid those dominoes. You never told them how, only what you wanted.",
    ),
    Exercise(
        group_penalty,
        cases=[(1, 1.0), (2, 3.0), (5, 0.5)],
        slips={
            "Each square v*v becomes v, and that takes A/2 off the bias.": lambda k, A: [-A, A * k],
            "The energy has a minus sign, so a penalty on a pair is a negative weight.": (
                lambda k, A: [A, A * (k - 0.5)]
            ),
            "The square holds each product twice, which cancels the half.": lambda k, A: [
                -A / 2,
                A * (k - 0.5),
            ],
        },
        remark="The library's builder has this rule too, under the name `exactly`.",
    ),
)
