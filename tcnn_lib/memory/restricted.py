"""The restricted Boltzmann machine (Smolensky, 1986), trained by contrastive divergence (Hinton, 2002)."""

from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.special import expit, logsumexp

from tcnn_lib.core.validation import finite_array, require_number, require_whole

Array = NDArray[np.float64]

MOST_ENUMERATED = 20
STATES_AT_ONCE = 4096
BATCH_ROWS = 30
GRID = 2**22  # chances that are multiples of 1 / GRID add up exactly, in any order


class RestrictedMachine:
    """E = -v . W x - a . x - b . v, for visible neurons x and hidden neurons v, all 0 or 1, at T = 1.

    W:  the weights, with a row for each hidden neuron and a column for each visible one.
    a:  the biases of the visible neurons.
    b:  the biases of the hidden neurons.

    The methods take a table with a state in each row. A machine never changes: `learn` returns a new one.
    """

    def __init__(self, W: ArrayLike, a: ArrayLike, b: ArrayLike) -> None:
        self.W, self.a, self.b = finite_array("W", W), finite_array("a", a), finite_array("b", b)
        if self.W.ndim != 2 or (self.b.shape, self.a.shape) != (self.W.shape[:1], self.W.shape[1:]):
            raise ValueError(
                "W needs a row for each entry of b, and a column for each entry of a, "
                f"but W, a and b have the shapes {self.W.shape}, {self.a.shape} and {self.b.shape}"
            )

    @classmethod
    def untrained(cls, visible: int, hidden: int, rng: np.random.Generator, spread: float = 0.01) -> Self:
        """No biases, and random weights with the standard deviation `spread`."""
        require_whole("visible", visible, at_least=1)
        require_whole("hidden", hidden, at_least=1)
        require_number("spread", spread, at_least=0)
        return cls(rng.normal(0, spread, (hidden, visible)), np.zeros(visible), np.zeros(hidden))

    @classmethod
    def trained(
        cls,
        X: ArrayLike,
        hidden: int,
        rng: np.random.Generator,
        eta: float = 1.0,
        epochs: int = 100,
        steps: int = 1,
    ) -> Self:
        """Each epoch learns from all of X, in shuffled batches of 30 rows. The step size falls evenly from `eta`."""
        require_whole("epochs", epochs, at_least=1)
        rows = finite_array("X", X)
        if rows.ndim != 2 or not rows.size:
            raise ValueError(f"X must have an example in each row, and not the shape {rows.shape}")
        machine = cls.untrained(rows.shape[1], hidden, rng)
        for epoch in range(epochs):
            for batch in np.array_split(rng.permutation(rows), max(1, len(rows) // BATCH_ROWS)):
                machine = machine.learn(batch, eta * (1 - epoch / epochs), rng, steps)
        return machine

    def hidden_chances(self, X: ArrayLike) -> Array:
        """The chance that each hidden neuron is on, given the visible ones."""
        return expit(_states("X", X, len(self.a)) @ self.W.T + self.b)

    def visible_chances(self, V: ArrayLike) -> Array:
        """The chance that each visible neuron is on, given the hidden ones."""
        return expit(_states("V", V, len(self.b)) @ self.W + self.a)

    def next_chances(self, X: ArrayLike, rng: np.random.Generator) -> Array:
        """Toss the hidden neurons, and return the visible chances: a dream without the speckle of its last coins."""
        return self.visible_chances(_toss(self.hidden_chances(X), rng))

    def dream(self, X: ArrayLike, steps: int, rng: np.random.Generator, known: ArrayLike = False) -> Array:
        """The visible states after `steps` of block Gibbs sampling from X. Neurons that are `known` keep their values."""
        require_whole("steps", steps, at_least=0)
        start = dreams = _states("X", X, len(self.a))
        for _ in range(steps):
            dreams = np.where(known, start, _toss(self.next_chances(dreams, rng), rng))
        return dreams

    def learn(self, X: ArrayLike, eta: float, rng: np.random.Generator, steps: int = 1) -> Self:
        """One step of contrastive divergence, of size `eta`, with dreams that are `steps` long."""
        require_number("eta", eta, above=0)
        require_whole("steps", steps, at_least=1)
        seen = np.atleast_2d(_states("X", X, len(self.a)))
        dreams = self.dream(seen, steps, rng)
        # The last bit of exp differs between systems, and large steps magnify that until a coin falls otherwise.
        awake, asleep = (np.round(self.hidden_chances(each) * GRID) / GRID for each in (seen, dreams))
        W = self.W + eta * (awake.T @ seen - asleep.T @ dreams) / len(seen)
        a = self.a + eta * (seen - dreams).mean(axis=0)
        b = self.b + eta * (awake - asleep).mean(axis=0)
        return type(self)(W, a, b)

    def log_chances(self, X: ArrayLike) -> Array:
        """The exact ln Pr of each row. It lists every state of the smaller layer, which may have up to 20 neurons."""
        return _log_sum_over_other_layer(_states("X", X, len(self.a)), self.a, self.W.T, self.b) - self._log_Z

    @cached_property
    def _log_Z(self) -> float:
        own, W, other = (self.b, self.W, self.a) if len(self.b) < len(self.a) else (self.a, self.W.T, self.b)
        if len(own) > MOST_ENUMERATED:
            raise ValueError(
                f"exact chances need a layer of at most {MOST_ENUMERATED} neurons, and this machine has "
                f"{len(self.a)} visible and {len(self.b)} hidden"
            )
        numbers = np.arange(2 ** len(own))
        blocks = np.split(numbers, max(1, len(numbers) // STATES_AT_ONCE))
        states = (block[:, None] >> np.arange(len(own)) & 1 for block in blocks)
        return float(logsumexp([_log_sum_over_other_layer(some * 1.0, own, W, other) for some in states]))


def _log_sum_over_other_layer(states: Array, own_biases: Array, W: Array, other_biases: Array) -> Array:
    """The other layer's neurons do not hear each other, so its sum of exp(-E) is a product."""
    return states @ own_biases + np.logaddexp(0, states @ W + other_biases).sum(axis=-1)


def _toss(chances: Array, rng: np.random.Generator) -> Array:
    return (rng.random(chances.shape) < chances).astype(float)


def _states(name: str, values: Any, neurons: int) -> Array:
    states = np.array(values, dtype=float)
    if states.shape[-1:] != (neurons,) or not states.size:
        raise ValueError(f"{name} must have {neurons} numbers in each row, and not the shape {states.shape}")
    if not (states * states == states).all():
        raise ValueError(
            f"{name} must hold only 0 and 1. For -1 and +1, pass {name} > 0. For greys, {name} > 0.5"
        )
    return states
