"""Three classical ways to steer the moves that the tiring neurons use."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tcnn_lib.core.compiling import kernel, light
from tcnn_lib.core.validation import require_number, require_whole
from tcnn_lib.tsp.local_search import LocalSearch, Run, keep_if_best
from tcnn_lib.tsp.moves import SURE, best_move
from tcnn_lib.tsp.ring import MOST_LEGS, Array, Numbers, exchange, lay_out, length, saving, shuffle, wrap


@dataclass(frozen=True, kw_only=True)
class AnnealedTwoOpt(LocalSearch):
    """Simulated annealing. Each partner of a city is allowed a random loss, so that its best move passes with
    chance exp(gain / T). Of those that pass, the city makes the one that does so by most.

    sweeps:             the length of a run. Left out, it is 50 per city, but no more than fills a few seconds.
    depth:              the most legs that a move may replace, from 2 (plain 2-opt) to 5.
    first_temperature:  T at the start, in units of a typical short leg around the city.
    last_temperature:   T at the end. In between, it falls geometrically.
    """

    first_temperature: float = 0.559
    last_temperature: float = 0.105

    def __post_init__(self) -> None:
        super().__post_init__()
        require_number("first_temperature", self.first_temperature, above=0, at_most=1e6)
        require_number("last_temperature", self.last_temperature, above=0, at_most=self.first_temperature)

    def advance(self, run: Run, memory: None, shares: Array, rng: np.random.Generator) -> None:
        _anneal(run, self.first_temperature * (self.last_temperature / self.first_temperature) ** shares, rng)


class _Memory(NamedTuple):
    """`barred[a, b]` is the step from which a-b may be joined again, and `steps[0]` counts the steps so far."""

    barred: NDArray[np.int32]
    steps: Numbers


@dataclass(frozen=True, kw_only=True)
class TabuTwoOpt(LocalSearch):
    """Tabu search. A step looks at cities in turn until one has a move that gains. If the next `sample` cities have
    none, it makes the least bad of their moves.

    A leg that was cut is tabu: no move may join it again for a while, unless that gives the best tour yet. That is
    the short-term memory. In the long term, a leg grows more attractive the longer it has gone unused.

    sweeps:  the length of a run. Left out, it is 50 per city, but no more than fills a few seconds.
    depth:   the most legs that a move may replace, from 2 (plain 2-opt) to 5.
    tenure:  a cut leg is tabu for 1 to 2 times this many steps.
    sample:  the most cities that a step looks at.
    climb:   the largest loss that a move may make, in units of a typical short leg around its city.
    lure:    what a leg's gain grows by, in that unit, when it has gone unused for as many steps as there are cities.
    """

    tenure: float = 4.57
    sample: int = 17
    climb: float = 1.08
    lure: float = 0.0949

    def __post_init__(self) -> None:
        super().__post_init__()
        for name in ("tenure", "climb", "lure"):
            require_number(name, getattr(self, name), at_least=0, at_most=1e6)
        require_whole("sample", self.sample, at_least=1)

    def memory(self, n: int, rng: np.random.Generator) -> _Memory:
        return _Memory(np.zeros((n, n), np.int32), np.zeros(1, np.int64))

    def advance(self, run: Run, memory: _Memory, shares: Array, rng: np.random.Generator) -> None:
        settings = np.array([self.tenure, self.climb, self.lure], dtype=float)
        _tabu(run, memory, settings, int(self.sample), len(shares), rng)


@dataclass(frozen=True, kw_only=True)
class RestartedTwoOpt(LocalSearch):
    """Each city makes its best move if that gains. When a sweep makes none, start again from a random tour.

    sweeps:  the length of a run. Left out, it is 50 per city, but no more than fills a few seconds.
    depth:   the most legs that a move may replace, from 2 (plain 2-opt) to 5.
    """

    def memory(self, n: int, rng: np.random.Generator) -> NDArray[np.bool_]:
        return np.full(1, False)

    def advance(self, run: Run, memory: NDArray[np.bool_], shares: Array, rng: np.random.Generator) -> None:
        _restart(run, memory, len(shares), rng)


@kernel
def _anneal(run: Run, temperatures: Array, rng: np.random.Generator) -> None:
    cities, ring, move = run.cities, run.ring, run.move
    for T in temperatures:
        for a in range(len(cities.d)):
            for c in range(cities.near.shape[1]):
                move.credit[c] = T * cities.unit[a] * rng.standard_exponential()
            _, legs = best_move(cities, ring, move, a)
            if legs:
                exchange(ring, move.trail, legs)
        keep_if_best(run)


@kernel
def _tabu(
    run: Run, memory: _Memory, settings: Array, sample: int, sweeps: int, rng: np.random.Generator
) -> None:
    cities, ring, move, (barred, steps) = run.cities, run.ring, run.move, memory
    tenure, climb, lure = settings
    n, chosen = len(cities.d), np.empty(2 * MOST_LEGS, np.int64)
    for _ in range(sweeps):
        now, best, chosen_legs, looks = length(cities.d, ring.order), -np.inf, 0, 0
        for a in range(n):
            for c in range(cities.near.shape[1]):
                unused = steps[0] - barred[a, cities.near[a, c]]
                move.credit[c] = cities.unit[a] * (climb + lure * unused / n) if unused >= 0 else 0
            score, legs = best_move(cities, ring, move, a)
            score, gain, looks = score - cities.unit[a] * climb, saving(cities.d, move.trail, legs), looks + 1
            sets_record, gains = now - gain < SURE * run.record[0], gain > 1e-9 * cities.unit[a]
            if legs and (gains or score > best) and (sets_record or not _is_tabu(memory, move.trail, legs)):
                best, chosen_legs, looks = score, legs, sample if gains else looks
                for end in range(2 * legs):
                    chosen[end] = move.trail[end]
            if looks < sample and a < n - 1:
                continue
            steps[0] += 1
            if chosen_legs:
                exchange(ring, chosen, chosen_legs)
                now -= saving(cities.d, chosen, chosen_legs)
                if now < run.record[0]:
                    keep_if_best(run)
            for end in range(0, 2 * chosen_legs, 2):
                b, c = chosen[end], chosen[end + 1]
                barred[b, c] = barred[c, b] = steps[0] + int(tenure * (1 + rng.random()))
            best, chosen_legs, looks = -np.inf, 0, 0
        keep_if_best(run)


@light
def _is_tabu(memory: _Memory, trail: Numbers, legs: int) -> bool:
    tabu = False
    for end in range(1, 2 * legs, 2):
        tabu |= memory.barred[trail[end], trail[wrap(end + 1, 2 * legs)]] > memory.steps[0]
    return tabu


@kernel
def _restart(run: Run, stuck: NDArray[np.bool_], sweeps: int, rng: np.random.Generator) -> None:
    cities, ring, move = run.cities, run.ring, run.move
    for _ in range(sweeps):
        if stuck[0]:
            shuffle(ring.order, rng)
            lay_out(ring, ring.order)
        stuck[0] = True
        for a in range(len(cities.d)):
            _, legs = best_move(cities, ring, move, a)
            if legs:
                exchange(ring, move.trail, legs)
                stuck[0] = False
        keep_if_best(run)
