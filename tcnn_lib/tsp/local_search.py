"""What the tour searches have in common: their moves, their budget, and how a run begins and ends."""

from abc import abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from tcnn_lib.core.batches import Progress, random_stream
from tcnn_lib.core.compiling import light
from tcnn_lib.core.method import Ends, OneRun, Wandering
from tcnn_lib.core.validation import require_whole
from tcnn_lib.tsp.baselines import NearestNeighbour, Order
from tcnn_lib.tsp.cities import Cities, Tour
from tcnn_lib.tsp.mending import Mender, mend, untie, wake_all
from tcnn_lib.tsp.moves import Move
from tcnn_lib.tsp.neighbours import Map
from tcnn_lib.tsp.ring import MOST_LEGS, Array, Ring, lay_out, length

SWEEPS_PER_CITY, PILOT_SWEEPS = 50, 30
# Work is counted in turns of `best_move`, and never timed, so that a seed gives one result.
WORK_PER_RUN, WORK_PER_LARGE_RUN, LARGE_MAP, WORK_PER_CITY = 1.6e8, 3.6e8, 2000, 20
TWICE_AS_SLOW = 8000  # cities: in a larger matrix, a distance takes longer to fetch
LOOKS_PER_REPORT = 20_000
SWEEPS_PER_UNTYING = 10


class Run(NamedTuple):
    """One run's tour, its tools, and the best tour so far, whose length is `record[0]`."""

    cities: Map
    ring: Ring
    move: Move
    mender: Mender
    best: Order
    record: Array

    @classmethod
    def start(cls, cities: Map, order: Order) -> "Run":
        return cls(
            cities, Ring.of(order), Move.blank(), Mender.blank(len(order)), order.copy(), np.full(1, np.inf)
        )


@dataclass(frozen=True, kw_only=True)
class LocalSearch(Wandering):
    """From a random tour, make `sweeps` sweeps. In a sweep, a search looks for a city's best move once per city.

    A run ends with a plain descent, from its last tour and from the best that it had at the end of a sweep.
    """

    sweeps: int | None = None
    depth: int = MOST_LEGS

    solves = Cities

    def __post_init__(self) -> None:
        if self.sweeps is not None:
            require_whole("sweeps", self.sweeps, at_least=1)
        require_whole("depth", self.depth, at_least=2, at_most=MOST_LEGS)

    def memory(self, n: int, rng: np.random.Generator) -> Any:
        """Whatever one run remembers between sweeps."""
        return None

    @abstractmethod
    def advance(self, run: Run, memory: Any, shares: Array, rng: np.random.Generator) -> None:
        """Make one sweep for each entry of `shares`, which says what share of the run is then over."""

    def search(self, problem: Cities, rng: np.random.Generator, progress: Progress) -> tuple[Ends, int]:
        return self.prepare(problem)(rng, progress)

    def prepare(self, problem: Cities) -> OneRun:
        return partial(self._search, *self._plan(problem))

    def film(self, cities: Cities, moments: list[int], seed: int = 0) -> list[Tour]:
        """The present tour of run 0 after each of these numbers of sweeps, which must rise."""
        renumbered, numbers, sweeps = self._plan(cities)
        if moments != sorted(moments) or not 0 <= moments[0] <= moments[-1] <= sweeps:
            raise ValueError(f"moments must rise, from 0 up to at most {sweeps:,}")
        stages = self._stages(renumbered, sweeps, random_stream(seed, 0), moments)
        return [cities.tour(numbers[run.ring.order]) for run in stages]

    def _plan(self, cities: Cities) -> tuple[Map, Order, int]:
        """The map, its cities' own numbers, and the sweeps. Near cities get near numbers, to spare the cache."""
        numbers, _ = NearestNeighbour().search(cities, random_stream(0, 0), Progress())
        renumbered = Map.of(cities.distances[np.ix_(numbers, numbers)], self.depth)
        return renumbered, numbers, self.sweeps or self._affordable_sweeps(renumbered)

    def _affordable_sweeps(self, cities: Map) -> int:
        """A sweep costs four times more among clusters than on an even map, so a short run finds out its cost."""
        n, moments = len(cities.d), [SWEEPS_PER_UNTYING, PILOT_SWEEPS]
        before, after = (
            run.move.work[0] for run in self._stages(cities, PILOT_SWEEPS, random_stream(0, 0), moments)
        )
        per_sweep = (after - before) / (PILOT_SWEEPS - SWEEPS_PER_UNTYING) + WORK_PER_CITY * n
        per_sweep *= 1 + n / TWICE_AS_SLOW
        affordable = (WORK_PER_LARGE_RUN if n > LARGE_MAP else WORK_PER_RUN) / per_sweep
        return min(SWEEPS_PER_CITY * n, 1 + int(affordable))

    def _search(
        self, cities: Map, numbers: Order, sweeps: int, rng: np.random.Generator, progress: Progress
    ) -> tuple[Ends, int]:
        stride = LOOKS_PER_REPORT // len(numbers)
        for run in self._stages(cities, sweeps, rng, [*range(stride, sweeps, stride), sweeps]):
            progress.report()
            ends = run.best, run.ring.order.copy()
        settled = [_settled(run, order) for order in ends]
        return Ends(numbers[min(settled, key=partial(length, cities.d))], numbers[settled[1]]), sweeps

    def _stages(
        self, cities: Map, sweeps: int, rng: np.random.Generator, moments: list[int]
    ) -> Iterator[Run]:
        run, memory = Run.start(cities, rng.permutation(len(cities.d))), self.memory(len(cities.d), rng)
        untying = range(SWEEPS_PER_UNTYING, moments[-1] + 1, SWEEPS_PER_UNTYING)
        for begin, end in pairwise([0, *sorted({*untying, *moments})]):
            self.advance(run, memory, np.arange(begin, end) / sweeps, rng)
            if end in untying:
                untie(cities, run.ring, run.move, run.mender, rng)
                keep_if_best(run)
            yield from [run] * moments.count(end)


@light
def keep_if_best(run: Run) -> float:
    """Return the length of the present tour."""
    now = length(run.cities.d, run.ring.order)
    if now < run.record[0]:
        run.record[0] = now
        for i in range(len(run.best)):
            run.best[i] = run.ring.order[i]
    return now


def _settled(run: Run, order: Order) -> Order:
    lay_out(run.ring, order)
    wake_all(run.mender)
    mend(run.cities, run.ring, run.move, run.mender)
    return run.ring.order.copy()
