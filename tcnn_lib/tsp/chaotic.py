"""Tiring neurons that choose the moves of a tour."""

from dataclasses import dataclass

import numpy as np

from tcnn_lib.core.compiling import light
from tcnn_lib.core.validation import require_number
from tcnn_lib.dynamics.kernels import logistic
from tcnn_lib.tsp.local_search import LocalSearch, Run, keep_if_best
from tcnn_lib.tsp.moves import best_move
from tcnn_lib.tsp.ring import Array, exchange, shuffle

FOOT = 15  # this many widths below zero, f counts as 0


@dataclass(frozen=True, kw_only=True)
class ChaoticTwoOpt(LocalSearch):
    """One tiring neuron per city a, after Hasegawa, Ikeguchi and Aihara. It makes its best move if v_a > 1/2.

        v_a = f(max_b (kappa gain_ab + zeta_b) + zeta_a)        zeta_a <- k zeta_a - z v_a + (1 - k) theta

    gain_ab is that of the best move which begins by joining a to b, in units of a typical short leg around a.

    sweeps:       the length of a run. Left out, it is 50 per city, but no more than fills a few seconds.
    depth:        the most legs that a move may replace, from 2 (plain 2-opt) to 5.
    k:            the share of its fatigue that a neuron keeps in each sweep.
    z:            how much a neuron tires by firing.
    theta:        the zeta of a rested neuron. Above 0, it will fire even at a small loss.
    epsilon:      the width of f. With 0, f is a step: the non-chaotic limit.
    first_kappa:  how much a gain counts at the start.
    last_kappa:   and at the end. In between, kappa rises evenly.
    shuffled:     whether to deal the zetas out at random after each sweep, which keeps their values and not their
                  memory.
    """

    k: float = 0.225
    z: float = 1.0
    theta: float = 0.715
    epsilon: float = 0.00777
    first_kappa: float = 0.46
    last_kappa: float = 1.37
    shuffled: bool = False

    def __post_init__(self) -> None:
        super().__post_init__()
        require_number("k", self.k, at_least=0, below=1)
        for name in ("z", "theta", "epsilon"):
            require_number(name, getattr(self, name), at_least=0, at_most=1e6)
        for name in ("first_kappa", "last_kappa"):
            require_number(name, getattr(self, name), above=0, at_most=1e6)

    def memory(self, n: int, rng: np.random.Generator) -> Array:
        return rng.uniform(-0.01, 0, n)

    def advance(self, run: Run, memory: Array, shares: Array, rng: np.random.Generator) -> None:
        kappas = self.first_kappa + (self.last_kappa - self.first_kappa) * shares
        settings = np.array([self.k, self.z, self.theta, self.epsilon], dtype=float)
        _sweeps(run, memory, kappas, settings, bool(self.shuffled), rng)


@light
def _sweeps(
    run: Run, zeta: Array, kappas: Array, settings: Array, shuffled: bool, rng: np.random.Generator
) -> None:
    k, z, theta, epsilon = settings
    cities, ring, move = run.cities, run.ring, run.move
    for kappa in kappas:
        for a in range(len(zeta)):
            worth = cities.unit[a] / kappa  # the length that counts as much as 1 of zeta
            for c in range(cities.near.shape[1]):
                move.credit[c] = worth * (zeta[cities.near[a, c]] + zeta[a] + FOOT * epsilon)
            drive, legs = best_move(cities, ring, move, a)
            u, v = drive / worth - FOOT * epsilon, 0.0
            if legs:
                v = float(logistic(np.float32(u / epsilon))) if epsilon else 1.0
            zeta[a] = k * zeta[a] - z * v + (1 - k) * theta
            if v > 0.5:
                exchange(ring, move.trail, legs)
        keep_if_best(run)
        if shuffled:
            shuffle(zeta, rng)
