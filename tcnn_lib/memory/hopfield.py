"""Hopfield's discrete memory (PNAS 79, 2554-2558, 1982), and three rules for its weights."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from tcnn_lib.core.compiling import kernel
from tcnn_lib.core.validation import finite_array, require_choice, require_whole

Array = NDArray[np.float64]

MAX_NEURONS = 5000
TIE = 1e-9  # an input that is zero but for rounding


def hebb(X: Array) -> Array:
    """W_ij = sum over the patterns of x_i x_j."""
    return X.T @ X


def storkey(X: Array) -> Array:
    """Each pattern adds (x_i x_j - x_i h_ji - h_ij x_j) / N, where h_ij is i's input from all but i and j."""
    N = X.shape[1]
    W = np.zeros((N, N))
    for x in X:
        crosstalk = ((W @ x)[:, None] - W * x) * x  # h_ij x_j
        W += (np.outer(x, x) - (crosstalk + crosstalk.T)) / N
        np.fill_diagonal(W, 0)
    return W


def projection(X: Array) -> Array:
    """The matrix that projects a state onto the space spanned by the patterns."""
    W = np.linalg.pinv(X, rtol=1e-10) @ X
    return (W + W.T) / 2


RULES = {"hebb": hebb, "storkey": storkey, "projection": projection}


@kernel
def _sweep(W: Array, s: Array, h: Array, order: NDArray[np.int64], energy: float) -> Array:
    """Update the state `s` and its net inputs `h` in place. Return the energy after each update."""
    energies = np.empty(len(order))
    for turn, i in enumerate(order):
        if (h[i] >= -TIE) != (s[i] > 0):
            s[i] = -s[i]
            energy -= 2 * s[i] * h[i]
            for j in range(len(h)):
                h[j] += 2 * s[i] * W[i, j]
        energies[turn] = energy
    return energies


@dataclass(frozen=True, eq=False)
class Recall:
    """States are in the patterns' own coding and shape.

    states:    the cue, and the state after each sweep, up to the first that repeats.
    energies:  E = -1/2 s'Ws of the cue, and after each update: of one neuron or, if synchronous, of all.
    period:    1 for a fixed point. For a cycle, its length: the cycle is `states[-period:]`.
    order:     the order in which the neurons were updated, or None if all were updated together.
    """

    states: NDArray[np.int64]
    energies: Array
    period: int
    order: NDArray[np.int64] | None

    @property
    def state(self) -> NDArray[np.int64]:
        return self.states[-1]

    def after(self, updates: int) -> NDArray[np.int64]:
        """The state whose energy is `energies[updates]`. Past the end, it is the last state."""
        require_whole("updates", updates, at_least=0)
        if updates >= len(self.energies) - 1:
            return self.state
        if self.order is None:
            return self.states[updates]
        sweep, done = divmod(updates, len(self.order))
        state = self.states[sweep].copy()
        state.flat[self.order[:done]] = self.states[sweep + 1].flat[self.order[:done]]
        return state


class HopfieldMemory:
    """Stores patterns of 0/1 or of -1/+1: rows, or pictures. It computes in -1/+1 either way.

    No neuron hears itself, and a tie turns a neuron on.

    patterns:  what to store: a list of them, all of one shape.
    rule:      how the weights are set: "hebb", "storkey" or "projection".
    """

    def __init__(self, patterns: ArrayLike, rule: str = "hebb") -> None:
        require_choice("rule", rule, RULES)
        stack = finite_array("patterns", patterns)
        if stack.size == 0 or stack.ndim < 2:
            raise ValueError("patterns must be a list of patterns, such as [[1, 0, 1], [0, 1, 0]]")
        require_whole("the number of neurons", stack[0].size, at_least=1, at_most=MAX_NEURONS)
        self.shape = stack.shape[1:]
        self._off = _value_of_off("patterns", stack)
        self.weights = RULES[rule](np.where(stack == 1, 1.0, -1.0).reshape(len(stack), -1))
        np.fill_diagonal(self.weights, 0)

    def energy(self, state: ArrayLike) -> float:
        s, _ = self._spins("state", state)
        return float(-s @ self.weights @ s / 2)

    def recall(self, cue: ArrayLike, order: ArrayLike | None = None, *, synchronous: bool = False) -> Recall:
        """Sweep until a state repeats. `order` lists every neuron once; left out, it is 0, 1, 2, ..."""
        s, off = self._spins("cue", cue)
        if synchronous and order is not None:
            raise ValueError("a synchronous update has no order: give one or the other")
        turns = np.arange(s.size) if order is None else np.asarray(order)
        if turns.dtype.kind not in "iu" or turns.ndim != 1 or sorted(turns) != list(range(s.size)):
            raise ValueError(f"order must list each neuron from 0 to {s.size - 1} exactly once")

        states, energies, seen = [s], [-s @ self.weights @ s / 2], {}
        while s.tobytes() not in seen:
            seen[s.tobytes()] = len(states)
            s = self._together(s, energies) if synchronous else self._in_turn(s, turns, energies)
            states.append(s)
        coded = np.where(np.array(states) > 0, 1, off).reshape(-1, *self.shape)
        return Recall(
            coded, np.array(energies), len(states) - seen[s.tobytes()], None if synchronous else turns
        )

    def _together(self, s: Array, energies: list[Any]) -> Array:
        s = np.where(self.weights @ s >= -TIE, 1.0, -1.0)
        energies.append(-s @ self.weights @ s / 2)
        return s

    def _in_turn(self, s: Array, order: NDArray[np.int64], energies: list[Any]) -> Array:
        s = s.copy()
        energies.extend(_sweep(self.weights, s, self.weights @ s, order, energies[-1]).tolist())
        return s

    def _spins(self, name: str, values: ArrayLike) -> tuple[Array, int]:
        """A state as -1/+1, and the number that stands for off in the answer."""
        state, size = finite_array(name, values), len(self.weights)
        if state.shape not in (self.shape, (size,)):
            raise ValueError(f"the {name} has shape {state.shape}, but the patterns have shape {self.shape}")
        codings = {self._off, _value_of_off(f"the {name}", state)} - {None}
        if len(codings) > 1:
            raise ValueError(f"the patterns are written with {self._off} and 1, so the {name} must be too")
        return np.where(state == 1, 1.0, -1.0).ravel(), -1 if -1 in codings else 0


def _value_of_off(name: str, values: Array) -> int | None:
    """0 or -1, or None if every neuron is on."""
    others = np.unique(values[values != 1]).tolist()
    if others not in ([], [0], [-1]):
        found = ", ".join(f"{value:g}" for value in np.unique(values)[:6])
        raise ValueError(f"{name} must hold only 0 and 1, or only -1 and +1, and not {found}")
    return int(others[0]) if others else None
