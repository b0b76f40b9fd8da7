"""The result of a batch of runs, of any method on any problem, and the table that sums it up."""

import html
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from tcnn_lib.core.problem import Answer
from tcnn_lib.core.rates import Rate, rate

SAME_COST = 1e-9  # relative: one tour, summed from two different cities, differs in its last digits
ROUNDING = 1e-14


@dataclass(frozen=True, eq=False)
class Trace:
    """One run, sweep by sweep. Row 0 is the start, and `control[t]` drives the step from row t."""

    u: NDArray[np.float32]
    v: NDArray[np.float32]
    energy: NDArray[np.float64]
    control: NDArray[np.float64]

    def at(self, sweep: int) -> NDArray[np.float32]:
        """The outputs after this many sweeps. A run that has stopped stays as it ended."""
        return self.v[min(sweep, len(self.v) - 1)]


class Runs(Generic[Answer]):
    """What `solve` returns: every run of one method on one problem. Print it for a summary.

    method:   the method's name.
    costs:    one per run, in the problem's own unit, and NaN where the run gave no valid answer.
    sweeps:   how long each run took, in the method's own sweeps or steps.
    seconds:  the time that the whole call took.
    decode:   from a run's number to its answer. Use `answer` or `best`, which check that it is valid.
    optimum:  the lowest cost, or None if that is not known. A function for it is called when it is first needed.
    states:   a network's outputs at the end of each run, or at its best visit.
    traces:   a network's history in each run, if `trace=True` was asked for.
    note:     in words: what was chosen, why runs failed, and what to try.
    details:  anything else that is known of each run, by name.
    broken:   for each run, the rules that it broke.
    chosen:   if no method was named, what was chosen: `solve(problem, **runs.chosen)` uses it again.
    """

    def __init__(
        self,
        method: str,
        costs: NDArray[np.float64],
        sweeps: NDArray[np.int64],
        seconds: float,
        decode: Callable[[int], Answer],
        optimum: float | Callable[[], float | None] | None = None,
        states: NDArray[np.float32] | None = None,
        traces: tuple[Trace, ...] = (),
        note: str = "",
        details: Mapping[str, NDArray[Any]] | None = None,
        broken: Sequence[tuple[str, ...]] = (),
        chosen: Mapping[str, Any] | None = None,
    ) -> None:
        self.method, self.costs, self.sweeps, self.seconds = method, costs, sweeps, seconds
        self.decode, self._optimum, self.states, self.traces = decode, optimum, states, traces
        self.note, self.details, self.broken, self.chosen = note, details or {}, broken, chosen or {}
        if optimum is not None and not callable(optimum) and (gaps(costs, optimum) < 0).any():
            self.note = (
                f"{note}\nA run costs less than {format_cost(optimum)}, so that is not the optimum.".strip()
            )

    def __getstate__(self) -> dict[str, Any]:
        """The optimum travels as a number, and leaves behind the problem that could prove it."""
        return vars(self) | {"_optimum": self.optimum}

    def __len__(self) -> int:
        return len(self.costs)

    def answer(self, run: int) -> Answer | None:
        """What run number `run` found, or None if that was not valid."""
        return self.decode(run) if self.valid[run] else None

    @property
    def best(self) -> Answer | None:
        """The cheapest valid answer, or None. Of those that differ only by rounding, it is the first."""
        if not self.valid.any():
            return None
        lowest = np.nanmin(self.costs)
        return self.answer(int(np.argmax(self.costs <= lowest + ROUNDING * abs(lowest))))

    @property
    def valid(self) -> NDArray[np.bool_]:
        return ~np.isnan(self.costs)

    @property
    def optimum(self) -> float | None:
        if callable(self._optimum):
            self._optimum = self._optimum()
        return self._optimum

    @property
    def gaps(self) -> NDArray[np.float64]:
        """How far each run is above the optimum, in per cent, and NaN where it is not valid."""
        if self.optimum is None:
            raise ValueError("the optimum is not known: pass optimum=... when you solve")
        return gaps(self.costs, self.optimum)

    @property
    def optimal(self) -> NDArray[np.bool_]:
        return self.gaps <= 0

    @property
    def valid_rate(self) -> Rate:
        return rate(int(self.valid.sum()), len(self))

    @property
    def optimal_rate(self) -> Rate:
        """The share of all runs, invalid ones included, that reached the optimum."""
        return rate(int(self.optimal.sum()), len(self))

    def table(self) -> pd.DataFrame:
        return compare({self.method: self}, time=True)

    def __repr__(self) -> str:
        return f"{self.table().to_string()}\n{self.note}".rstrip()

    def _repr_html_(self) -> str:
        return self.table().to_html() + as_html(self.note)


def gaps(costs: ArrayLike, optimum: ArrayLike) -> NDArray[np.float64]:
    """Per cent above the optimum, of its size: -90 is 10% above -100. Any excess over an optimum of 0 is infinite."""
    excess, size = np.subtract(costs, optimum), np.abs(optimum)
    whole = (np.mod(costs, 1) == 0) & (np.mod(optimum, 1) == 0) & (size < 2**53)  # these are summed exactly
    same = np.abs(excess) <= np.where(whole, 0, SAME_COST * size)
    with np.errstate(divide="ignore", invalid="ignore"):
        return np.where(same, 0.0, 100 * excess / size)


def as_html(text: str) -> str:
    """Inside <pre>, a notebook takes no $ in a rule's name for the start of a formula."""
    return f'<pre style="white-space: pre-wrap">{html.escape(text)}</pre>' if text else ""


def compare(batches: Mapping[str, Runs], *, time: bool = False) -> pd.DataFrame:
    """A table to read, with a row per batch. Best and median are over the valid runs; sweeps is a mean."""
    rows = {}
    for label, runs in batches.items():
        costs = runs.costs[runs.valid]
        rows[label] = {
            "runs": f"{len(runs):,}",
            "valid (95% interval)": repr(runs.valid_rate),
            "optimal (95% interval)": "unknown" if runs.optimum is None else repr(runs.optimal_rate),
            "best": format_cost(costs.min()) if costs.size else "none",
            "median": format_cost(float(np.median(costs))) if costs.size else "none",
            "sweeps": f"{runs.sweeps.mean():,.0f}",
        } | ({"time": f"{runs.seconds:.2f} s"} if time else {})
    return pd.DataFrame.from_dict(rows, orient="index")


def format_cost(cost: float) -> str:
    return f"{cost:,.0f}" if 1e4 <= abs(cost) < 1e15 else f"{cost:,.5g}"
