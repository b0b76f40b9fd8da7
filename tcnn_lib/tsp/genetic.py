"""A genetic algorithm whose children keep their parents' legs, and are improved by local search."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from tcnn_lib.core.compiling import kernel
from tcnn_lib.core.validation import require_number, require_whole
from tcnn_lib.tsp.local_search import LocalSearch, Run, keep_if_best
from tcnn_lib.tsp.mending import jolt, make, mend, wake, wake_all
from tcnn_lib.tsp.neighbours import Map
from tcnn_lib.tsp.ring import Array, Numbers, beside, lay_out, shuffle

CITIES_PER_LOOK = (
    25  # a child takes about as long to put together as one look for every so many of its cities
)


class _Population(NamedTuple):
    """`partners[member, a]` holds a's two neighbours in that tour. An empty seat has an infinite length.

    `looks[0]` is what is left of the sweeps so far.
    """

    partners: Numbers
    lengths: Array
    looks: Numbers


@dataclass(frozen=True, kw_only=True)
class Genetic(LocalSearch):
    """Edge recombination with local search. The first tours are random, and each later one has two parents.

    A parent is the shorter of two members picked at random. From each city, the child follows a leg that both
    parents have, or else one that either has, or else goes to the nearest free city. Every new tour descends by the
    moves of the other searches, and its looks count towards the sweeps. It replaces the longest member, if it is
    shorter and no member has its length already.

    sweeps:      the length of a run. Left out, it is 50 per city, but no more than fills a few seconds.
    depth:       the most legs that a move may replace, from 2 (plain 2-opt) to 5.
    population:  how many tours are kept.
    mutation:    the chance that two stretches of a child change places before it descends.
    """

    population: int = 18
    mutation: float = 0.156

    def __post_init__(self) -> None:
        super().__post_init__()
        require_whole("population", self.population, at_least=2, at_most=5000)
        require_number("mutation", self.mutation, at_least=0, at_most=1)

    def memory(self, n: int, rng: np.random.Generator) -> _Population:
        partners = np.empty((self.population, n, 2), np.int64)
        return _Population(partners, np.full(self.population, np.inf), np.zeros(1, np.int64))

    def advance(self, run: Run, memory: _Population, shares: Array, rng: np.random.Generator) -> None:
        memory.looks[0] += len(shares) * len(run.best)
        _breed(run, memory, float(self.mutation), rng)


@kernel
def _breed(run: Run, population: _Population, mutation: float, rng: np.random.Generator) -> None:
    cities, ring, move, mender = run.cities, run.ring, run.move, run.mender
    partners, lengths, looks = population
    n, child = len(ring.order), ring.order.copy()
    while looks[0] > 0:
        worst = lengths.argmax()
        if lengths[worst] == np.inf:
            shuffle(child, rng)
            wake_all(mender)
        else:
            mother, father = partners[_winner(lengths, rng)], partners[_winner(lengths, rng)]
            _recombine(cities, mother, father, child, rng)
            for i in range(n):
                if _parents_with(mother, father, child[i - 1], child[i]) < 2:
                    wake(mender, child[i - 1])
                    wake(mender, child[i])
        lay_out(ring, child)
        legs = jolt(cities, ring, move.trail, int(rng.random() * n), child, rng)
        if legs and rng.random() < mutation:
            make(ring, mender, move.trail, legs)
        looks[0] -= mend(cities, ring, move, mender) + 1 + n // CITIES_PER_LOOK
        new = keep_if_best(run)
        if new < lengths[worst] and (lengths[worst] == np.inf or np.abs(lengths - new).min() > 1e-12 * new):
            lengths[worst] = new
            for a in range(n):
                for side in range(2):
                    partners[worst, a, side] = beside(ring.order, ring.place, a, side)
    lay_out(ring, run.best)  # a population's present tour is its best


@kernel
def _winner(lengths: Array, rng: np.random.Generator) -> int:
    one, other = int(rng.random() * len(lengths)), int(rng.random() * len(lengths))
    return one if lengths[one] < lengths[other] else other


@kernel
def _parents_with(mother: Numbers, father: Numbers, a: int, b: int) -> int:
    """How many of the two have the leg a-b."""
    return int(b == mother[a, 0] or b == mother[a, 1]) + int(b == father[a, 0] or b == father[a, 1])


@kernel
def _recombine(
    cities: Map, mother: Numbers, father: Numbers, child: Numbers, rng: np.random.Generator
) -> None:
    n = len(child)
    free, a = np.full(n, True), int(rng.random() * n)
    for i in range(n):
        child[i], free[a], best, following = a, False, 0.0, -1
        for b in (mother[a, 0], mother[a, 1], father[a, 0], father[a, 1]):
            claim = _parents_with(mother, father, a, b) + rng.random()
            if free[b] and claim > best:
                best, following = claim, b
        for b in range(n if following < 0 else 0):
            if free[b] and (following < 0 or cities.d[a, b] < cities.d[a, following]):
                following = b
        a = following
