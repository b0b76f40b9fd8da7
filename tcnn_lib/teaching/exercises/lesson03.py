"""Hopfield memory."""

from functools import partial
from typing import Any

import numpy as np
from scipy.special import ndtr

from tcnn_lib.teaching.checks import Checks
from tcnn_lib.teaching.judges import Exercise, Question

FRUITS = np.array([[1, -1, 1], [-1, 1, -1]])
FRUIT_WEIGHTS = np.array([[0, -2, 2], [-2, 0, -2], [2, -2, 0]])
THREE_PATTERNS = np.array([[1, 1, -1, -1], [1, -1, 1, -1], [1, 1, 1, -1]])
# From all on, in the order 0 to 4, each sweep turns off one more neuron: number 3, then 2, then 1, then 0.
DOMINOES = np.array([[0, 1, 0, 0, 0], [1, 0, 2, 0, 0], [0, 2, 0, 3, 0], [0, 0, 3, 0, -4], [0, 0, 0, -4, 0]])
CUES = [
    (FRUIT_WEIGHTS, np.array([1, 1, 1]), [1, 0, 2]),
    (FRUIT_WEIGHTS, np.array([-1, -1, -1]), [0, 1, 2]),
    (FRUIT_WEIGHTS, np.array([-1, -1, -1]), [1, 0, 2]),
    (FRUIT_WEIGHTS, np.array([1, 1, -1]), [2, 1, 0]),
    (DOMINOES, np.ones(5, dtype=int), [0, 1, 2, 3, 4]),
]


def hebb(patterns: Any) -> Any:
    return patterns.T @ patterns - len(patterns) * np.eye(patterns.shape[1], dtype=int)


def sweep(W: Any, s: Any, order: Any, *, decide: Any = lambda h: 1 if h >= 0 else -1) -> Any:
    for i in order:
        s[i] = decide(W[i] @ s)
    return s


def recall(W: Any, cue: Any, order: Any, *, most_sweeps: int = 99) -> Any:
    for _ in range(most_sweeps):
        cue = sweep(W, cue, order)
    return cue


def weights_from_bits(bits: Any) -> Any:
    return hebb(2 * bits - 1)


def flip_cost(W: Any, s: Any, i: int) -> Any:
    return 2 * s[i] * (W[i] @ s)


def error_chance(load: float) -> Any:
    return ndtr(-(load**-0.5))


check = Checks(
    Exercise(
        hebb,
        cases=[(FRUITS,), (THREE_PATTERNS,)],
        slips={
            "The diagonal must be zero: no neuron hears itself.": lambda X: X.T @ X,
            "Only the last pattern is stored. Add each pattern's products to W.": lambda X: hebb(X[-1:]),
            "Only the first pattern is stored. Return after the loop, and not inside it.": lambda X: hebb(
                X[:1]
            ),
            "W needs a row and a column for each neuron, and not for each pattern.": lambda X: hebb(X.T),
        },
        remark="Each weight needed only the two neurons that it joins, as a real synapse would.",
    ),
    Exercise(
        sweep,
        cases=CUES,
        slips={
            "A net input of exactly 0 turns a neuron on.": partial(
                sweep, decide=lambda h: 1 if h > 0 else -1
            ),
            "Here a neuron that is off is -1, and not 0.": partial(sweep, decide=lambda h: h >= 0),
            "np.sign gives 0 for a net input of 0, and that neuron should turn on.": (
                partial(sweep, decide=np.sign)
            ),
            "Every neuron heard the old state. Each must hear the changes made before its turn.": (
                lambda W, s, order: np.where(W @ s >= 0, 1, -1)
            ),
            "You went through the neurons as 0, 1, 2, ... Follow `order`.": (
                lambda W, s, order: sweep(W, s, sorted(order))
            ),
        },
        remark="One sweep is not always enough, since a late change can upset an earlier neuron.",
    ),
    Exercise(
        recall,
        cases=CUES,
        slips={
            "You stopped after one sweep, while the state was still changing. Loop until nothing changes. "
            "(If you do have a loop, see that the old state and the new are not two names for one array.)": (
                partial(recall, most_sweeps=1)
            ),
            "Two sweeps are not always enough. Go on until one changes nothing.": partial(
                recall, most_sweeps=2
            ),
            "That is still the cue. Keep what `sweep` returns.": lambda W, cue, order: cue,
        },
        remark="Your three functions run the figure above. Press Clear, and drag on the pad to draw your own memory.",
    ),
    Exercise(
        weights_from_bits,
        cases=[((FRUITS + 1) // 2,), ((THREE_PATTERNS + 1) // 2,)],
        planted=lambda bits: bits.T @ bits * (1 - np.eye(bits.shape[1])),
        slips={
            "These weights would work, but they are a quarter of Hebb's. Use -1 and +1, and not -0.5 and +0.5.": (
                lambda bits: weights_from_bits(bits) / 4
            ),
            "Turn the bits into -1 and +1 before you multiply them, and not afterwards.": (
                lambda bits: (2 * bits.T @ bits - 1) * (1 - np.eye(bits.shape[1]))
            ),
        },
        remark="With 0s and 1s no weight is negative. So nothing held the middle neuron off, and a tie turned it on.",
    ),
    Exercise(
        flip_cost,
        cases=[(FRUIT_WEIGHTS, np.array(s), i) for s in ([1, 1, 1], *FRUITS) for i in range(3)],
        slips={
            "The change in s[i] is -2 * s[i], so its sign depends on s[i].": lambda W, s, i: 2 * W[i] @ s,
            "A flip changes s by 2, not by 1.": lambda *a: flip_cost(*a) / 2,
            "The sign is wrong: forcing a neuron away from what it wants must raise E.": lambda *a: (
                -flip_cost(*a)
            ),
        },
        remark="A neuron can price its own flip without knowing the energy. Lesson 06 relies on that.",
    ),
    Question(
        "without_symmetry",
        right="b",
        reasons={
            "a": "The states are still the same in number. They are lists of -1 and +1, whatever the weights.",
            "b": "The neuron decides by its row, which is what it hears. The energy also holds its column, which is "
            "what the others hear from it. If those differ, a change that suits the neuron can raise E.",
            "c": "It still does. The update rule never mentions symmetry.",
            "d": "Lesson 01 tried this. Most networks without symmetry ended in a cycle, even when taking turns.",
        },
    ),
    Exercise(
        error_chance,
        cases=[(0.138,), (0.2,), (0.5,)],
        slips={
            "You counted both tails. Crosstalk on the signal's side does no harm.": lambda a: (
                2 * error_chance(a)
            ),
            "The square root is missing. The signal is sqrt(N / P) standard deviations, and not N / P.": lambda a: (
                ndtr(-1 / a)
            ),
            "The ratio is upside down. We need the signal over the crosstalk's size.": lambda a: error_chance(
                1 / a
            ),
        },
        remark="At a load of 0.138 that is only 0.36% of the neurons.",
    ),
)
