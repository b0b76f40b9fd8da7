"""A method: anything that proposes answers to a problem. It never judges them; `solve` does."""

import inspect
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, ClassVar, NamedTuple

import numpy as np
from numba.extending import is_jitted
from numpy.typing import ArrayLike, NDArray

from tcnn_lib.core.batches import Progress, each_run, random_stream
from tcnn_lib.core.problem import Broken, Details, Problem
from tcnn_lib.core.progress import progress_bar
from tcnn_lib.core.runs import Trace

OneRun = Callable[[np.random.Generator, Progress], tuple[Any, int]]


@dataclass(frozen=True)
class Attempts:
    """What a method hands to `solve`.

    proposals:  one per run. A run with nothing to propose gives a `Broken` that says why.
    sweeps:     how long the runs took: one number each, or one for all.
    note:       anything that the reader of the result should know.
    advice:     what to try if most runs turn out not to be valid.
    optimum:    the lowest cost, if the method proved it.
    states:     a network's outputs, a row per run.
    traces:     a network's history in each run.
    details:    anything else that is known of each run, by name.
    """

    proposals: Iterable[Any]
    sweeps: ArrayLike
    note: str = ""
    advice: str = ""
    optimum: float | None = None
    states: NDArray[np.float32] | None = None
    traces: tuple[Trace, ...] = ()
    details: Details = field(default_factory=dict)


class Method(ABC):
    """Whatever `solve` runs. Most new methods are simpler as a `Search`, a `Dynamics` or a plain function."""

    solves: ClassVar[type] = Problem

    @property
    def name(self) -> str:
        return type(self).__name__

    @property
    def best_visited_alone(self) -> bool:
        """How a run is scored if the caller does not choose: on its best state only where its last is no answer."""
        return False

    @abstractmethod
    def attempt(self, problem: Any, runs: int, seed: int) -> Attempts:
        """Make the runs. Any further keywords of this method become options of `solve`."""

    def scored(self, best_visited: bool) -> Mapping[str, bool]:
        """The option that sets a contest's scoring. A method without it ends on its best answer, or has only one."""
        chooses = "best_visited" in inspect.signature(self.attempt).parameters
        return {"best_visited": best_visited} if chooses else {}

    def within(self, max_sweeps: int) -> Mapping[str, int]:
        """The options that hold a run to a contest's `max_sweeps`. Most methods carry their own limit."""
        return {}


class Search(Method):
    """A method whose runs are independent. Write `search`; the runs are seeded and shared among the cores."""

    @abstractmethod
    def search(self, problem: Any, rng: np.random.Generator, progress: Progress) -> tuple[Any, int]:
        """One run: its proposal, and the sweeps that it took. Call `progress.report()` often, for Interrupt."""

    def prepare(self, problem: Any) -> OneRun:
        """`search` for this problem, with any work that all runs share already done."""
        return partial(self.search, problem)

    def attempt(self, problem: Any, runs: int, seed: int) -> Attempts:
        proposals, sweeps = zip(*each_run(self.prepare(problem), runs, seed, self.name), strict=True)
        return Attempts(proposals, sweeps)


class Ends(NamedTuple):
    """The proposals of a run that may have left its best answer behind."""

    best: Any
    last: Any


class Wandering(Search):
    """A search that climbs as well as descends. Its `search` proposes `Ends`, and the caller says which counts."""

    @property
    def best_visited_alone(self) -> bool:
        return True

    def attempt(self, problem: Any, runs: int, seed: int, *, best_visited: bool | None = None) -> Attempts:
        both = super().attempt(problem, runs, seed)
        best = self.best_visited_alone if best_visited is None else best_visited
        return replace(both, proposals=[ends.best if best else ends.last for ends in both.proposals])


@dataclass(frozen=True)
class Function(Method):
    """Any callable (problem, rng) -> proposal. If `forgiving`, an error that it raises costs only that run."""

    call: Callable[[Any, np.random.Generator], Any]
    forgiving: bool = False

    @property
    def name(self) -> str:
        return getattr(self._innermost, "__name__", type(self._innermost).__name__)

    @property
    def _innermost(self) -> Any:
        return self.call.func if isinstance(self.call, partial) else self.call

    def attempt(self, problem: Problem, runs: int, seed: int) -> Attempts:
        given = problem.for_compiled() if is_jitted(self._innermost) else problem.for_function()
        return Attempts(self._proposals(given, runs, seed), 1)

    def _proposals(self, given: Any, runs: int, seed: int) -> Iterator[Any]:
        """In this thread, so that Interrupt reaches even an endless loop. And one at a time, so that each is
        judged before the next call can reuse its array."""
        with progress_bar(self.name) as show:
            for run in range(runs):
                try:
                    yield self.call(given, random_stream(seed, run))
                except Exception as error:
                    if not self.forgiving:
                        raise
                    yield Broken(f"it raised {type(error).__name__}: {error}")
                show(run / runs)


def as_method(method: Any, problem: Problem, *, forgiving: bool = False) -> Method:
    if isinstance(method, Method):
        if not isinstance(problem, method.solves):
            raise ValueError(
                f"{method.name} is a method for {method.solves.__name__}, and not for {problem!r}"
            )
        return method
    if isinstance(method, type) or not callable(method) or isinstance(method, Problem):
        raise ValueError(
            "method must be one like ChenAihara() or tsp.TwoOpt(), with brackets, or a function "
            f"(problem, rng) -> answer, not {method!r}"
        )
    return Function(method, forgiving)
