"""Machines that dream."""

from functools import partial
from typing import Any

import numpy as np
from scipy.special import expit, logsumexp

from tcnn_lib.teaching.checks import Checks
from tcnn_lib.teaching.judges import Exercise, Observation, Question

WEIGHTS = np.array([[4.0, -2, 2], [-2, 4, -3]])
VISIBLE_BIASES, HIDDEN_BIASES = np.array([-2.0, -1, 1.5]), np.array([-1.5, 0.5])
SEEN = np.array([[1.0, 0, 0], [0, 1, 1], [1, 1, 0], [0, 0, 0]])
DREAMT = np.array([[1.0, 0, 1], [0, 1, 0], [0, 0, 1], [1, 1, 1]])
MACHINE = (WEIGHTS, VISIBLE_BIASES, HIDDEN_BIASES)
COPIES = 4000


def log_likelihood(energies: Any, examples: Any) -> Any:
    return -energies[examples].mean() - logsumexp(-energies)


def hidden_chances(X: Any, W: Any, b: Any) -> Any:
    return expit(X @ W.T + b)


def toss(chances: Any, rng: np.random.Generator) -> Any:
    return (rng.random(chances.shape) < chances) * 1.0


def _coin_per_column(chances: Any, rng: np.random.Generator) -> Any:
    return (rng.random(chances.shape[1]) < chances) * 1.0


def _coin_per_row(chances: Any, rng: np.random.Generator) -> Any:
    return (rng.random((len(chances), 1)) < chances) * 1.0


def _as_they_are(chances: Any, _rng: np.random.Generator) -> Any:
    return chances


def _rounded(chances: Any, _rng: np.random.Generator) -> Any:
    return chances.round()


def gibbs_step(
    X: Any, W: Any, a: Any, b: Any, rng: np.random.Generator, *, up: Any = toss, down: Any = toss
) -> Any:
    return down(expit(up(hidden_chances(X, W, b), rng) @ W + a), rng)


def slopes(X: Any, dreams: Any, W: Any, b: Any) -> Any:
    awake, asleep = hidden_chances(X, W, b), hidden_chances(dreams, W, b)
    return (
        (awake.T @ X - asleep.T @ dreams) / len(X),
        (X - dreams).mean(axis=0),
        (awake - asleep).mean(axis=0),
    )


def _slopes_with_stale_chances(X: Any, dreams: Any, W: Any, b: Any) -> Any:
    awake = hidden_chances(X, W, b)
    return awake.T @ (X - dreams) / len(X), (X - dreams).mean(axis=0), 0 * b


def _slopes_times(for_W: float, for_biases: float) -> Any:
    return lambda *case: tuple(
        factor * slope for factor, slope in zip((for_W, for_biases, for_biases), slopes(*case), strict=True)
    )


def learn(X: Any, W: Any, a: Any, b: Any, eta: float, rng: np.random.Generator) -> Any:
    found = slopes(X, gibbs_step(X, W, a, b, rng), W, b)
    return tuple(old + eta * slope for old, slope in zip((W, a, b), found, strict=True))


def free_energy(x: Any, W: Any, a: Any, b: Any) -> Any:
    return -a @ x - np.logaddexp(0, W @ x + b).sum()


def _shares_of_states(answer: Any, rows: Any, *rest: Any) -> Any:
    """Of the 2^n states, among many copies of the one row. Anything but 0 and 1 is no state."""
    results = answer(np.repeat(rows[:1], COPIES, axis=0), *rest)
    return [np.all(results == state, axis=1).mean() for state in np.ndindex((2,) * rows.shape[1])]


def _new_numbers(answer: Any, X: Any, *rest: Any) -> Any:
    return np.concatenate([np.ravel(part) for part in answer(np.tile(X, (COPIES, 1)), *rest)])


check = Checks(
    Exercise(
        log_likelihood,
        cases=[(np.array([0.0, -1, 2, 0.5]), np.array(examples)) for examples in ([1, 1, 0], [2, 3])],
        slips={
            "Z is a sum over all the states, whether or not they were seen.": (
                lambda energies, examples: -energies[examples].mean() - logsumexp(-energies[examples])
            ),
            "Take the mean over what was seen, and not the sum.": (
                lambda energies, examples: len(examples) * log_likelihood(energies, examples)
            ),
            "The second term, ln Z, is missing.": lambda energies, examples: -energies[examples].mean(),
        },
        remark="It is never above 0. With 64 neurons, the sum for Z would have 18 million million million terms.",
    ),
    Question(
        "why_dream",
        right="b",
        reasons={
            "a": "Without the second mean nothing ever balances the first, so the learning would never stop.",
            "b": "The first mean is never negative, so every weight would grow for ever, and 1111 gains most. "
            "The second mean takes back whatever the machine already does often enough.",
            "c": "The first mean lowers the energy of other states too: of every state in which that pair is on.",
            "d": "The first mean comes from the data alone, and it is not 0. So the weights do change.",
        },
    ),
    Exercise(
        hidden_chances,
        cases=[(SEEN, WEIGHTS, HIDDEN_BIASES)],
        slips={
            "Those are the net inputs. Put them through the sigmoid, expit.": lambda X, W, b: X @ W.T + b,
            "Add the biases b to the net inputs.": lambda X, W, b: hidden_chances(X, W, 0),
            "Your table has a row for each hidden neuron. It needs a row for each row of X.": (
                lambda X, W, b: hidden_chances(X, W, b).T
            ),
        },
        remark="One product of matrices gives every hidden neuron's chance, for every example.",
    ),
    Exercise(
        gibbs_step,
        cases=[(np.array([x]), *MACHINE, np.random.default_rng(0)) for x in ([1.0, 1, 0], [0.0, 0, 1])],
        observed=Observation(
            f"For {COPIES:,} copies of this row at once, the share that became 000, 001, 010, ..., 111",
            _shares_of_states,
            within=0.045,
        ),
        slips={
            "You return the visible chances. Toss their coins too, so that each entry is 0 or 1.": (
                partial(gibbs_step, down=_as_they_are)
            ),
            "The visible neurons heard the hidden chances. Toss the hidden coins first, and use those 0s and 1s.": (
                partial(gibbs_step, up=_as_they_are)
            ),
            "Rounding is no coin: a chance of 0.7 must come up 0 three times in ten. Use rng.random.": (
                partial(gibbs_step, up=_rounded, down=_rounded)
            ),
            "Add the biases a to the net inputs of the visible neurons.": (
                lambda X, W, a, b, rng: gibbs_step(X, W, 0 * a, b, rng)
            ),
        },
        remark="That is a whole sweep of lesson 06, in two blocks, for many copies at once.",
    ),
    Exercise(
        slopes,
        cases=[(SEEN, DREAMT, WEIGHTS, HIDDEN_BIASES)],
        returns=("for_W", "for_a", "for_b"),
        slips={
            "The signs are turned round. Each slope is the data's mean minus the dreams' mean.": _slopes_times(
                -1, -1
            ),
            "Those are sums over the rows. Divide by the number of rows.": _slopes_times(
                len(SEEN), len(SEEN)
            ),
            "The slope for W is a sum over the rows. Divide it by the number of rows.": _slopes_times(
                len(SEEN), 1
            ),
            "The dreams need hidden chances of their own. You used those of the data for both means.": (
                _slopes_with_stale_chances
            ),
            "In the slope for W, the dreams need hidden chances of their own. You used those of the data.": (
                lambda *case: (_slopes_with_stale_chances(*case)[0], *slopes(*case)[1:])
            ),
        },
        remark="Hebb's rule on the data, minus Hebb's rule on the dreams.",
    ),
    Exercise(
        learn,
        cases=[(SEEN[:2], *MACHINE, eta, np.random.default_rng(0)) for eta in (0.5, 2.0)],
        returns=("W", "a", "b"),
        observed=Observation(
            f"With each row of X repeated {COPIES:,} times, the list of the new W, a and b",
            _new_numbers,
            within=0.06,
        ),
        slips={
            "We want the likelihood to rise, so add the slopes. It was a loss that went downhill in lesson 02.": (
                lambda X, W, a, b, eta, rng: learn(X, W, a, b, -eta, rng)
            ),
            "Multiply each slope by the step size, eta.": lambda X, W, a, b, eta, rng: learn(
                X, W, a, b, 1, rng
            ),
            "Nothing has changed. Return the new W, a and b.": lambda X, W, a, b, eta, rng: (W, a, b),
            "The biases a and b learn too.": lambda X, W, a, b, eta, rng: (
                learn(X, W, a, b, eta, rng)[0],
                a,
                b,
            ),
        },
        remark="Your machine learned from 1,200 digits, and then made up the ones above.",
    ),
    Exercise(
        toss,
        cases=[(np.array([[0.5, 0.3]]), np.random.default_rng(0))],
        observed=Observation(
            f"For {COPIES:,} copies of this row at once, the share that became 00, 01, 10 and 11",
            _shares_of_states,
            within=0.045,
        ),
        planted=_coin_per_column,
        slips={
            "Now the neurons of one row share a random number. Every entry needs its own.": _coin_per_row,
        },
        remark="Copies that share their luck end up in one state. With their own coins, they go their own ways.",
    ),
    Exercise(
        free_energy,
        cases=[(x, *MACHINE) for x in SEEN[:2]],
        slips={
            "The sign is wrong. A likely state has a low energy.": lambda *case: -free_energy(*case),
            "The visible biases are missing.": lambda x, W, a, b: free_energy(x, W, 0 * a, b),
        },
        remark="It needs no Z, so it can say which of two pictures is the more likely, in a machine of any size.",
    ),
)
