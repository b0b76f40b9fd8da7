"""The NumPy primer."""

from typing import Any

import numpy as np

from tcnn_lib.teaching.checks import Checks
from tcnn_lib.teaching.judges import Exercise, Observation

TABLE = np.array([[2, 3, 9], [3, 8, 7], [6, 1, 4]])
DISTANCES = np.array([[0, 3, 17, 29], [3, 0, 5, 23], [17, 5, 0, 7], [29, 23, 7, 0]])
TOSSES = 2000


def to_signs(bits: Any) -> Any:
    return 2 * bits - 1


def job_hours(hours: Any, job: int) -> Any:
    return hours[:, job]


def share_above(x: Any, limit: float) -> Any:
    return np.mean(x > limit)


def row_shares(table: Any) -> Any:
    return table / table.sum(axis=1, keepdims=True)


def weighted_sums(W: Any, v: Any, b: Any) -> Any:
    return W @ v + b


def pair_products(x: Any) -> Any:
    return np.outer(x, x) - np.diag(x**2)


def leg_lengths(order: Any, d: Any) -> Any:
    return d[order, np.roll(order, -1)]


def doublings(x: Any, steps: int) -> Any:
    return np.outer(2 ** np.arange(1, steps + 1), x)


def toss_coins(chances: Any, rng: Any) -> Any:
    return rng.random(len(chances)) < chances


def _heads_and_agreement(toss: Any, chances: Any, rng: Any) -> Any:
    heads = np.array([toss(chances, rng) for _ in range(TOSSES)])
    return np.round([*heads.mean(axis=0), np.mean(heads[:, 0] == heads[:, 1])], 2)


check = Checks(
    Exercise(
        to_signs,
        cases=[(np.array([1, 0, 1]),), (np.array([0, 0, 1, 0]),)],
        slips={
            "That turns 1 into 0. Stretch the numbers first, and then shift them.": lambda bits: bits - 1,
            "Your signs are the wrong way round: 0 should become -1.": lambda bits: -to_signs(bits),
        },
        remark="Lesson 03 uses this line.",
    ),
    Exercise(
        job_hours,
        cases=[(TABLE, 0), (TABLE, 2)],
        slips={
            "That is a row. A job is a column, so its number comes second.": lambda hours, job: hours[job]
        },
        remark="A colon means 'all of them'.",
    ),
    Exercise(
        share_above,
        cases=[(np.array([1, 5, 2, 7]), 2), (np.array([0.3, 0.9, 0.1, 0.6, 0.8]), 0.5)],
        slips={
            "That is how many there are. A share is the mean, and not the sum.": lambda x, limit: np.sum(
                x > limit
            ),
            "An entry that equals the limit is not above it.": lambda x, limit: np.mean(x >= limit),
            "That is the mean of the large entries. Take the mean of the comparison itself.": (
                lambda x, limit: x[x > limit].mean()
            ),
        },
        remark="That is how the lessons measure every rate.",
    ),
    Exercise(
        row_shares,
        cases=[(TABLE,), (TABLE.T,)],
        slips={
            "You divided each column by a row's sum. Add keepdims=True, so that the sums stand in a column.": (
                lambda table: table / table.sum(axis=1)
            ),
            "Your columns add up to 1. For the rows, sum with axis=1.": lambda table: row_shares(table.T).T,
            "The whole table adds up to 1. Each row should.": lambda table: table / table.sum(),
        },
        remark="On a square table, leaving out keepdims raises no error, and gives a wrong answer.",
    ),
    Exercise(
        weighted_sums,
        cases=[
            (TABLE, np.array([1, 0, 2]), np.array([1, -1, 0])),
            (TABLE.T, np.array([0, 1, 1]), np.zeros(3)),
        ],
        slips={
            "That multiplies entry by entry, and adds nothing up. Use @.": lambda W, v, b: W * v + b,
            "You used the columns of W. Put W first.": lambda W, v, b: v @ W + b,
            "Add b.": lambda W, v, b: W @ v,
        },
        remark="You have just computed the net inputs of a layer of neurons.",
    ),
    Exercise(
        pair_products,
        cases=[(np.array([1, -1, 1]),), (np.array([2, 3]),)],
        slips={"The diagonal should be zero.": lambda x: np.outer(x, x)},
        remark="In lesson 03, such a table is a memory.",
    ),
    Exercise(
        leg_lengths,
        cases=[(np.array([0, 2, 1, 3]), DISTANCES), (np.array([3, 0, 1, 2]), DISTANCES)],
        slips={
            "Those are the legs that arrive at each stop. Roll the other way.": (
                lambda order, d: d[order, np.roll(order, 1)]
            ),
            "The way home is missing.": lambda order, d: d[order[:-1], order[1:]],
            "That is their sum. Return the legs themselves.": lambda order, d: leg_lengths(order, d).sum(),
        },
        remark="Add them up, and you have the length of the tour.",
    ),
    Exercise(
        doublings,
        cases=[(np.array([1, 3]), 3), (np.array([5]), 2)],
        planted=lambda x, steps: [x * 2**steps] * steps,
        slips={"Now the record is one step behind. Double first.": lambda x, steps: doublings(x, steps) / 2},
        remark="When every row of a record is the same, look for a missing copy.",
    ),
    Exercise(
        toss_coins,
        cases=[(np.array([0.5, 0.5, 0.9, 0.2]), np.random.default_rng(0))],
        observed=Observation(
            f"Over {TOSSES:,} calls, each coin's share of heads, and then how often the first two agreed",
            _heads_and_agreement,
            within=0.07,
        ),
        slips={
            "All the coins share one random number. Draw one for each.": lambda chances, rng: (
                rng.random() < chances
            ),
            "Your coins are upside down. Heads is a random number below the chance.": (
                lambda chances, rng: ~toss_coins(chances, rng)
            ),
        },
        remark="In lesson 06, every neuron is such a coin.",
    ),
)
