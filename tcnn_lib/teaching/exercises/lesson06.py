"""Stochastic machines."""

import math
from functools import partial
from typing import Any

import numpy as np
from scipy.special import expit

from tcnn_lib.teaching.checks import Checks
from tcnn_lib.teaching.judges import Exercise, Observation, Question, Rule

SWEEPS_WATCHED, ANNEALS_WATCHED = 2000, 20
RIVALS = np.array([[0.0, -2], [-2, 0]]), np.array([1.0, 1.0])
STRANGERS = np.zeros((2, 2)), np.array([0.0, -0.5])
# The lowest state is 001. The state 110 is a trap, and looks lowest to an energy that lacks its half or its biases.
TRAP = np.array([1.0, 1, 0]), np.array([[0.0, 2, -2], [2, 0, -2], [-2, -2, 0]]), np.array([-0.7, -0.7, 1])
PAIR_CASES = [
    (np.zeros(2), *RIVALS, 0.5, np.random.default_rng(0)),
    (np.ones(2), *STRANGERS, 2.0, np.random.default_rng(0)),
]


def chance_on(h: Any, T: float) -> Any:
    return expit(h / T)


def gibbs_sweep(v: Any, W: Any, b: Any, T: float, rng: Any) -> Any:
    for i in range(len(v)):
        v[i] = rng.random() < chance_on(W[i] @ v + b[i], T)
    return v


def quick_sweep(v: Any, W: Any, b: Any, T: float, rng: Any) -> Any:
    return gibbs_sweep(v, W, b, T, rng)


def _with_one_coin(v: Any, W: Any, b: Any, T: float, rng: Any) -> Any:
    coin = rng.random()
    for i in range(len(v)):
        v[i] = coin < chance_on(W[i] @ v + b[i], T)
    return v


def _all_at_once(v: Any, W: Any, b: Any, T: float, rng: Any) -> Any:
    return rng.random(len(v)) < chance_on(W @ v + b, T)


def _shares_of_states(sweep: Any, *case: Any) -> Any:
    ends = np.array([sweep(*case) for _ in range(SWEEPS_WATCHED)])
    return np.array(
        [np.mean((ends == state).all(axis=1)) for state in ([0, 0], [0, 1], [1, 0], [1, 1])]
    ).round(2)


def temperatures(first: float, last: float, sweeps: int) -> Any:
    return np.geomspace(first, last, sweeps)


def anneal(v: Any, W: Any, b: Any, schedule: Any, rng: Any, *, choose: Any = min, half: float = 0.5) -> Any:
    visited = [gibbs_sweep(v, W, b, T, rng).copy() for T in schedule]
    return choose(visited, key=lambda state: -half * state @ W @ state - b @ state)


def _usual_state(method: Any, *case: Any) -> Any:
    """The state that nearly every call returns, or NaN for each neuron if the calls differ."""
    states, counts = np.unique([method(*case) for _ in range(ANNEALS_WATCHED)], axis=0, return_counts=True)
    return states[counts.argmax()] * (1 if counts.max() >= ANNEALS_WATCHED - 1 else np.nan)


def logarithmic_wait(T0: float, T: float) -> float:
    return 2 ** (T0 / T) - 2


ONE_COIN = "All the neurons share one random number. Draw a new one for each."
ALL_AT_ONCE = "Every neuron heard the old state. Each must hear the changes made before its turn."
STATES = Observation(
    f"Over {SWEEPS_WATCHED:,} calls, the share that ended on 00, 01, 10 and 11",
    _shares_of_states,
    within=0.07,
)

check = Checks(
    Question(
        "cold_and_wrong",
        right="b",
        reasons={
            "a": "Detailed balance holds at every temperature above 0. It says where the copies end up, and not when.",
            "b": "At this temperature a copy needs something like 100,000 sweeps to cross the ridge. The formula "
            "describes the long run, and cold makes the long run very long.",
            "c": "More copies would measure the same wrong shares more exactly. Each copy is stuck.",
            "d": "Its energy is -1.2, and that of 1100 is -1.5. The copies are there only because we put them there.",
        },
    ),
    Exercise(
        chance_on,
        cases=[(-0.2, 1.0), (-0.2, 0.2), (0.55, 0.5), (0.0, 3.0)],
        slips={
            "A positive net input must make 'on' likely. Check the sign.": lambda h, T: chance_on(-h, T),
            "The temperature is missing. Divide h by T.": lambda h, T: chance_on(h, 1),
        },
        rules=[
            Rule(
                "It is right when warm, but gives NaN when h / T is huge. Use expit.",
                lambda answer: answer(5.0, 1e-3) == 1,
                lambda h, T: np.exp(h / T) / (1 + np.exp(h / T)),
            )
        ],
        remark="It is the sigmoid of lesson 01, used as a chance and not as an output.",
    ),
    Exercise(
        gibbs_sweep,
        cases=PAIR_CASES,
        observed=STATES,
        slips={
            ALL_AT_ONCE: _all_at_once,
            ONE_COIN: _with_one_coin,
            "Your coin is upside down. A neuron turns on if the random number is below its chance.": (
                lambda v, W, b, T, rng: gibbs_sweep(v, W, b, -T, rng)
            ),
            "You left out the bias.": lambda v, W, b, T, rng: gibbs_sweep(v, W, 0 * b, T, rng),
            "The outputs are not all 0 or 1. Toss the coin, and store its result, not its chance.": (
                lambda v, W, b, T, rng: chance_on(W @ v + b, T)
            ),
        },
        remark="We called it thousands of times, and the shares of the states fit the formula.",
    ),
    Exercise(
        temperatures,
        cases=[(1.0, 0.125, 4), (0.3, 0.1, 3), (0.5, 0.5, 2)],
        slips={
            "Your temperatures fall by equal amounts. They should fall by equal factors.": np.linspace,
            "You stop short of `last`. Between n temperatures there are only n - 1 steps.": (
                partial(np.geomspace, endpoint=False)
            ),
        },
        remark="NumPy has this too, as np.geomspace.",
    ),
    Exercise(
        anneal,
        cases=[
            (*TRAP, schedule, np.random.default_rng(0))
            for schedule in (np.full(2, 0.01), np.array([0.01] + [5.0] * 120))
        ],
        observed=Observation(
            "The state that it returns (nan if that changes from call to call)", _usual_state, 0
        ),
        slips={
            "You return the last state, and not the lowest that you saw. When a state beats the record, note both "
            "its energy and a copy of the state.": partial(anneal, choose=lambda visited, key: visited[-1]),
            "You return the start. Either the temperature never changes, or each sweep begins from the start "
            "again, or your energy lacks its half or its biases.": partial(anneal, half=1),
            "You kept the state of highest energy. Check the signs.": partial(anneal, choose=max),
        },
        remark="Your annealer found the tours above.",
    ),
    Exercise(
        quick_sweep,
        cases=PAIR_CASES,
        observed=STATES,
        planted=_with_one_coin,
        slips={ALL_AT_ONCE: _all_at_once},
        remark="Each neuron was on half the time even before, so a test of single neurons would have passed. "
        "It takes the shares of whole states to see this fault.",
    ),
    Exercise(
        logarithmic_wait,
        cases=[(1.0, 0.5), (1.0, 0.1), (3.0, 0.4)],
        slips={
            "The logarithm is to base 2.": lambda T0, T: math.exp(T0 / T) - 2,
            "That is 2 + t. Take off the 2.": lambda T0, T: 2 ** (T0 / T),
        },
        remark="From 1 down to 0.1 takes a thousand sweeps. Down to 0.02 takes a million billion.",
    ),
)
