"""The logistic map and chaos."""

import math
from functools import partial
from itertools import accumulate
from typing import Any

import numpy as np

from tcnn_lib.teaching.checks import Checks
from tcnn_lib.teaching.judges import Exercise, Observation, Question, Rule

RATES = np.array([2.5, 3.2, 3.9])
JACOBIANS = [
    [[0.5, 0], [0, -0.8]],
    [[-0.9, -0.3], [-0.3, -0.9]],
    [[0.5, 2], [0, 0.5]],
    [[0.5, -1], [1, 0.5]],
    [[0.2, 0, 0], [0, 1.1, 0], [0, 0, 0.3]],
]


def _orbit(F: Any, x: float, count: int) -> Any:
    return np.array(list(accumulate(range(count - 1), lambda x, _: F(x), initial=x)))


def long_run(r: float, x: float, skip: int, keep: int) -> Any:
    return _orbit(lambda x: r * x * (1 - x), x, skip + keep)[skip:]


def diagram_points(rates: Any, skip: int, keep: int) -> Any:
    return np.repeat(rates, keep), np.concatenate([long_run(r, 0.2, skip, keep) for r in rates])


def logistic(x: float) -> float:
    """x -> 3.9 x (1 - x)"""
    return 3.9 * x * (1 - x)


def logistic_slope(x: float) -> float:
    """x -> 3.9 (1 - 2 x)"""
    return 3.9 * (1 - 2 * x)


def lyapunov_exponent(F: Any, slope: Any, x: float, steps: int, *, of: Any = lambda s: np.log(abs(s))) -> Any:
    return np.mean([of(slope(point)) for point in _orbit(F, x, steps)])


def horizon(exponent: float, error: float, tolerance: float) -> float:
    return math.log(tolerance / error) / exponent


def twin_exponent(r: float, x: float, steps: int) -> Any:
    return np.log(abs(r * (1 - 2 * long_run(r, x, 0, steps)))).mean()


def _never_pulled_back(r: float, x: float, steps: int) -> Any:
    return np.log(abs(long_run(r, x + 1e-9, 1, steps) - long_run(r, x, 1, steps)) / 1e-9).mean()


def is_stable(J: Any, *, size: Any = abs) -> bool:
    return bool(size(np.linalg.eigvals(J)).max() < 1)


check = Checks(
    Exercise(
        long_run,
        cases=[(2.0, 0.1, 0, 3), (2.0, 0.1, 2, 3), (3.9, 0.2, 5, 4)],
        slips={
            "You are one step late. Note x down first, and then apply the map.": (
                lambda r, x, skip, keep: long_run(r, x, skip + 1, keep)
            ),
            "Nothing was skipped. Apply the map `skip` times before you note anything down.": (
                lambda r, x, skip, keep: long_run(r, x, 0, keep)
            ),
            "That is one value too many.": lambda r, x, skip, keep: long_run(r, x, skip, keep + 1),
        },
        remark="With a large `skip`, the start is forgotten, and what is left is the attractor.",
    ),
    Exercise(
        diagram_points,
        cases=[(RATES[:2], 1, 2), (RATES, 6, 4)],
        returns=("across", "up"),
        slips={
            "Each dot needs its own r, so every r must appear `keep` times in `across`.": (
                lambda rates, *rest: (rates, diagram_points(rates, *rest)[1])
            ),
            "Those are the right numbers, in rows. Make two flat lists: use extend, and not append, for a list.": (
                lambda rates, *rest: [part.reshape(len(rates), -1) for part in diagram_points(rates, *rest)]
            ),
            "Return them the other way round: the values of r first.": lambda *a: diagram_points(*a)[::-1],
        },
        remark="Your code drew this. All of it comes from one multiplication, repeated.",
    ),
    Exercise(
        lyapunov_exponent,
        cases=[(logistic, logistic_slope, 0.2, 5), (logistic, logistic_slope, 0.7, 12)],
        slips={
            "That is the sum. Divide by the number of steps.": lambda *a: lyapunov_exponent(*a) * a[3],
            "Average the logarithms of the slopes, not the slopes.": partial(lyapunov_exponent, of=abs),
            "A negative slope has no logarithm. Take its size first.": partial(lyapunov_exponent, of=np.log),
            "You skipped the first point. Take the slope before you move x on.": (
                lambda F, slope, x, steps: lyapunov_exponent(F, slope, F(x), steps)
            ),
            "x never moves. Replace it by F(x) in each round.": lambda F, slope, x, _: lyapunov_exponent(
                F, slope, x, 1
            ),
        },
        remark="Both halves of the picture are your code's. In lesson 08 the map will be a neuron.",
    ),
    Exercise(
        horizon,
        cases=[(0.69, 1e-9, 1.0), (0.9, 1e-4, 5.0)],
        slips={
            "The exponent belongs to the natural logarithm.": lambda *a: horizon(*a) / math.log(10),
            "The ratio is upside down: a time must be positive.": lambda *a: -horizon(*a),
        },
        remark="The error is inside a logarithm, so better instruments buy very little time.",
    ),
    Exercise(
        twin_exponent,
        cases=[(4.0, 0.2, 10), (3.9, 0.3, 14)],
        observed=Observation("The result", lambda answer, *case: answer(*case), within=1e-3),
        planted=_never_pulled_back,
        slips={"That is the sum. Divide by the number of steps.": lambda *a: twin_exponent(*a) * a[2]},
        rules=[
            Rule(
                "That is right for a few steps, but not for thousands. The twins cannot get further apart than 1, so "
                "their gap stops growing. Put the twin back at a tiny distance before every step.",
                lambda answer: abs(answer(4.0, 0.2, 2000) - math.log(2)) < 0.05,
                lambda r, x, steps: min(twin_exponent(r, x, steps), 20 / steps),
            )
        ],
        remark="Pulling the twin back after every step works for any map, even one whose slope you cannot write down. "
        "The library's `map_exponents` does just that.",
    ),
    Question(
        "wild_but_negative",
        right="a",
        reasons={
            "a": "A negative exponent means that errors die. The orbit is a long cycle, or is on its way to one, "
            "however wild a few hundred steps may look.",
            "b": "Looks prove nothing: a cycle of 512 steps never repeats in 300. Chaos is defined by what happens "
            "to small errors.",
            "c": "Errors are multiplied by e to the power -0.2 at each step, which is 0.82. Do they grow?",
            "d": "A fixed point has a negative exponent, but so has every stable cycle, however long.",
        },
    ),
    Exercise(
        is_stable,
        cases=[(np.array(J),) for J in JACOBIANS],
        slips={
            "An eigenvalue below -1 is unstable too. Take the sizes, with np.abs.": partial(
                is_stable, size=np.real
            ),
            "Eigenvalues may be complex. Use their whole size, and not only the real part.": (
                partial(is_stable, size=lambda values: abs(values.real))
            ),
            "Take the sizes first, and then the largest of them.": (
                lambda J: abs(np.linalg.eigvals(J).max()) < 1
            ),
            "It is the eigenvalues that decide, and not the entries.": lambda J: abs(J).max() < 1,
            "One shrinking direction is not enough. All must shrink.": lambda J: (
                abs(np.linalg.eigvals(J)).min() < 1
            ),
        },
        remark="For one variable this is the old rule: a slope between -1 and 1.",
    ),
)
