"""Four ways to steer the same moves (see `moves`). In a sweep, each prices every move of every city once."""

import math
from abc import abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from typing import Any

import numpy as np

from tcnn_lib.core.batches import Progress, random_stream
from tcnn_lib.core.compiling import inlined, kernel
from tcnn_lib.core.method import OneRun, Search
from tcnn_lib.core.validation import require_number, require_whole
from tcnn_lib.tsp.baselines import NearestNeighbour, Order
from tcnn_lib.tsp.cities import Cities, Tour
from tcnn_lib.tsp.moves import KINDS, Array, Map, Ring, keep_if_best, measure, move, price, untie

UNTYING_SWEEPS = (16, 64, 256, 1024)
CITY_VISITS_PER_RUN, CITY_VISITS_PER_REPORT = 7_000_000, 100_000


@dataclass(frozen=True, kw_only=True)
class LocalSearch(Search):
    """From a random tour, make `sweeps` sweeps, and keep the best tour seen at the end of one.

    Gains are measured in units of the mean distance from a city to its three nearest.
    """

    sweeps: int | None = None

    solves = Cities

    def __post_init__(self) -> None:
        if self.sweeps is not None:
            require_whole("sweeps", self.sweeps, at_least=1)

    def sweeps_for(self, n: int) -> int:
        """Left out, `sweeps` is 100 per city, but no more than fills a few seconds."""
        return self.sweeps or min(100 * n, max(3000, CITY_VISITS_PER_RUN // n))

    @abstractmethod
    def memory(self, n: int, rng: np.random.Generator) -> Any:
        """Whatever one run remembers between sweeps."""

    @abstractmethod
    def advance(self, cities: Map, ring: Ring, memory: Any, shares: Array, rng: np.random.Generator) -> None:
        """Make one sweep for each entry of `shares`, which says what share of the run is then over."""

    def search(self, problem: Cities, rng: np.random.Generator, progress: Progress) -> tuple[Order, int]:
        return self.prepare(problem)(rng, progress)

    def prepare(self, problem: Cities) -> OneRun:
        return partial(self._search, *_renumbered(problem))

    def film(self, cities: Cities, moments: list[int], seed: int = 0) -> list[Tour]:
        """The present tour of run 0 after each of these numbers of sweeps, which must rise."""
        if moments != sorted(moments) or not 0 <= moments[0] <= moments[-1] <= self.sweeps_for(len(cities)):
            raise ValueError(f"moments must rise, from 0 up to at most {self.sweeps_for(len(cities)):,}")
        renumbered, numbers = _renumbered(cities)
        return [
            cities.tour(numbers[ring.order])
            for ring in self._stages(renumbered, random_stream(seed, 0), moments)
        ]

    def _search(
        self, cities: Map, numbers: Order, rng: np.random.Generator, progress: Progress
    ) -> tuple[Order, int]:
        sweeps = self.sweeps_for(len(numbers))
        stride = math.ceil(CITY_VISITS_PER_REPORT / len(cities.d))
        for ring in self._stages(cities, rng, [*range(stride, sweeps, stride), sweeps]):
            progress.report()
            best = ring.best
        return numbers[best], sweeps

    def _stages(self, cities: Map, rng: np.random.Generator, moments: list[int]) -> Iterator[Ring]:
        ring = Ring.random(cities.d, rng)
        memory = self.memory(len(cities.d), rng)
        untying = {sweep for sweep in UNTYING_SWEEPS if sweep <= moments[-1]}
        for begin, end in pairwise([0, *sorted(untying.union(moments))]):
            self.advance(cities, ring, memory, np.arange(begin, end) / self.sweeps_for(len(cities.d)), rng)
            if end in untying:
                untie(cities, ring)
            yield from [ring] * moments.count(end)


def _renumbered(cities: Cities) -> tuple[Map, Order]:
    """Near cities get near numbers. At 5,000 cities that makes a sweep three times faster, by sparing the cache."""
    numbers, _ = NearestNeighbour().search(cities, random_stream(0, 0), Progress())
    return Map.of(cities.distances[np.ix_(numbers, numbers)]), numbers


@dataclass(frozen=True, kw_only=True)
class ChaoticTwoOpt(LocalSearch):
    """One tiring neuron per city a, after Hasegawa, Ikeguchi and Aihara. It makes its best move if v_a > 1/2.

        v_a = f(max_b (kappa gain_ab + zeta_b) + zeta_a)        zeta_a <- k zeta_a - z v_a + (1 - k) theta

    sweeps:       the length of a run. Left out, it is 100 per city, but no more than fills a few seconds.
    k:            the share of its fatigue that a neuron keeps in each sweep.
    z:            how much a neuron tires by firing.
    theta:        the zeta of a rested neuron. Above 0, it will fire even at a small loss.
    epsilon:      the width of f. With 0, f is a step: the non-chaotic limit.
    first_kappa:  how much a gain counts at the start, in units of a typical short leg.
    last_kappa:   and at the end. In between, kappa rises evenly.
    shuffled:     whether to deal the zetas out at random after each sweep, which keeps their values and not their
                  memory.
    """

    k: float = 0.39
    z: float = 1.0
    theta: float = 1.3
    epsilon: float = 0.0028
    first_kappa: float = 0.38
    last_kappa: float = 12.0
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

    def advance(
        self, cities: Map, ring: Ring, memory: Array, shares: Array, rng: np.random.Generator
    ) -> None:
        kappa = (self.first_kappa + (self.last_kappa - self.first_kappa) * shares) / cities.unit
        settings = np.array([self.k, self.z, self.theta, self.epsilon], dtype=float)
        _chaotic(cities, ring, memory, kappa, settings, bool(self.shuffled), rng)


@dataclass(frozen=True, kw_only=True)
class AnnealedTwoOpt(LocalSearch):
    """Simulated annealing: each city makes the first of its moves that passes, with chance exp(gain / T).

    sweeps:             the length of a run. Left out, it is 100 per city, but no more than fills a few seconds.
    first_temperature:  T at the start, in units of a typical short leg.
    last_temperature:   T at the end. In between, it falls geometrically.
    """

    first_temperature: float = 0.42
    last_temperature: float = 0.053

    def __post_init__(self) -> None:
        super().__post_init__()
        require_number("first_temperature", self.first_temperature, above=0, at_most=1e6)
        require_number("last_temperature", self.last_temperature, above=0, at_most=self.first_temperature)

    def memory(self, n: int, rng: np.random.Generator) -> None:
        return None

    def advance(self, cities: Map, ring: Ring, memory: None, shares: Array, rng: np.random.Generator) -> None:
        T = self.first_temperature * (self.last_temperature / self.first_temperature) ** shares
        _anneal(cities, ring, T * cities.unit, rng)


@dataclass(frozen=True, kw_only=True)
class TabuTwoOpt(LocalSearch):
    """Tabu search: a sweep makes only the best move of all, good or bad, among cities that are not barred.

    sweeps:  the length of a run. Left out, it is 100 per city, but no more than fills a few seconds.
    tenure:  the two cities that a move joins are barred for 1 to 2 times this many sweeps, unless a move sets a
             record.
    """

    tenure: float = 25.0

    def __post_init__(self) -> None:
        super().__post_init__()
        require_number("tenure", self.tenure, at_least=0, at_most=1e6)

    def memory(self, n: int, rng: np.random.Generator) -> Array:
        return np.zeros(n)

    def advance(
        self, cities: Map, ring: Ring, memory: Array, shares: Array, rng: np.random.Generator
    ) -> None:
        _tabu(cities, ring, memory, float(self.tenure), len(shares), rng)


@dataclass(frozen=True, kw_only=True)
class RestartedTwoOpt(LocalSearch):
    """Each city makes its best move if that gains. When a sweep makes none, start again from a random tour.

    sweeps:  the length of a run. Left out, it is 100 per city, but no more than fills a few seconds.
    """

    def memory(self, n: int, rng: np.random.Generator) -> None:
        return None

    def advance(self, cities: Map, ring: Ring, memory: None, shares: Array, rng: np.random.Generator) -> None:
        _restart(cities, ring, len(shares), rng)


@inlined
def _best_towards(gains: Array, k: int) -> tuple[float, int, int]:
    best, way, kind = -np.inf, 0, 0
    for direction in range(2):
        for sort in range(KINDS):
            if gains[k, direction, sort] > best:
                best, way, kind = gains[k, direction, sort], direction, sort
    return best, way, kind


@inlined
def _shuffle(values: Any, rng: np.random.Generator) -> None:
    """Generator.shuffle takes ten seconds to compile."""
    for i in range(1, len(values)):
        j = int(rng.random() * (i + 1))
        values[i], values[j] = values[j], values[i]


@kernel
def _chaotic(
    cities: Map,
    ring: Ring,
    zeta: Array,
    kappas: Array,
    settings: Array,
    shuffled: bool,
    rng: np.random.Generator,
) -> None:
    k, z, theta, epsilon = settings
    near, gains = cities.near, np.empty((cities.near.shape[1], 2, KINDS))
    for kappa in kappas:
        for a in range(len(zeta)):
            price(cities, ring, a, gains)
            u, chosen = -np.inf, 0
            for c in range(near.shape[1]):
                drive = kappa * _best_towards(gains, c)[0] + zeta[near[a, c]] + zeta[a]
                if drive > u:
                    u, chosen = drive, c
            x = 1 / (1 + math.exp(-u / epsilon)) if abs(u) < 40 * epsilon else 1.0 * (u > 0)
            zeta[a] = k * zeta[a] - z * x + (1 - k) * theta
            if x > 0.5:
                gain, way, kind = _best_towards(gains, chosen)
                move(cities.d, ring, a, near[a, chosen], way, kind, gain)
        keep_if_best(ring)
        if shuffled:
            _shuffle(zeta, rng)


@kernel
def _anneal(cities: Map, ring: Ring, temperatures: Array, rng: np.random.Generator) -> None:
    near, gains = cities.near, np.empty((cities.near.shape[1], 2, KINDS))
    every = gains.ravel()
    for T in temperatures:
        for a in range(len(near)):
            price(cities, ring, a, gains)
            start = int(rng.random() * len(every))
            for turn in range(len(every)):
                m = start + turn - len(every) * (start + turn >= len(every))
                if every[m] > -12 * T and every[m] > -T * rng.standard_exponential():
                    move(cities.d, ring, a, near[a, m // (2 * KINDS)], m // KINDS % 2, m % KINDS, every[m])
                    break
        keep_if_best(ring)


@kernel
def _tabu(
    cities: Map, ring: Ring, barred: Array, tenure: float, sweeps: int, rng: np.random.Generator
) -> None:
    near, gains = cities.near, np.empty((cities.near.shape[1], 2, KINDS))
    for _ in range(sweeps):
        record = ring.lengths[0] - ring.lengths[1] + 1e-9 * cities.unit
        best, chosen = -np.inf, (0, 0, 0, 0)
        for a in range(len(near)):
            price(cities, ring, a, gains)
            for c in range(near.shape[1]):
                gain, way, kind = _best_towards(gains, c)
                if gain > best and (max(barred[a], barred[near[a, c]]) <= 0 or gain > record):
                    best, chosen = gain, (a, near[a, c], way, kind)
        for a in range(len(near)):
            barred[a] -= 1
        if best > -np.inf:
            a, b, way, kind = chosen
            move(cities.d, ring, a, b, way, kind, best)
            barred[a] = barred[b] = tenure * (1 + rng.random())
            keep_if_best(ring)


@kernel
def _restart(cities: Map, ring: Ring, sweeps: int, rng: np.random.Generator) -> None:
    near, gains = cities.near, np.empty((cities.near.shape[1], 2, KINDS))
    for _ in range(sweeps):
        stuck = True
        for a in range(len(near)):
            price(cities, ring, a, gains)
            m = int(gains.argmax())
            if gains.flat[m] > 1e-9 * cities.unit:
                move(cities.d, ring, a, near[a, m // (2 * KINDS)], m // KINDS % 2, m % KINDS, gains.flat[m])
                stuck = False
        keep_if_best(ring)
        if stuck:
            _shuffle(ring.order, rng)
            measure(cities.d, ring)
