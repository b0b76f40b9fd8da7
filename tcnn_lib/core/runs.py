"""The result of a batch of runs, of any method on any problem, and the table that sums it up."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from tcnn_lib.core.rates import Rate, rate

Answer = TypeVar("Answer")

SAME_COST = 1e-9  # relative: one tour, summed from two different cities, differs in its last digits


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


@dataclass(frozen=True, eq=False, repr=False)
class Runs(Generic[Answer]):
    """`costs` has one entry per run: NaN where the run gave no valid answer."""

    method: str
    costs: NDArray[np.float64]
    sweeps: NDArray[np.int64]
    seconds: float
    decode: Callable[[int], Answer]
    optimum: float | None = None
    states: NDArray[np.float32] | None = None
    traces: tuple[Trace, ...] = ()
    note: str = ""
    details: Mapping[str, NDArray[Any]] = field(default_factory=dict)  # anything else known of each run

    def __len__(self) -> int:
        return len(self.costs)

    def answer(self, run: int) -> Answer | None:
        """What run number `run` found, or None if that was not valid."""
        return self.decode(run) if self.valid[run] else None

    @property
    def best(self) -> Answer | None:
        return self.answer(int(np.nanargmin(self.costs))) if self.valid.any() else None

    @property
    def valid(self) -> NDArray[np.bool_]:
        return ~np.isnan(self.costs)

    @property
    def optimal(self) -> NDArray[np.bool_]:
        if self.optimum is None:
            raise ValueError("the optimum is not known: pass optimum=... when you solve")
        return self.costs <= self.optimum + SAME_COST * abs(self.optimum)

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
        return self.table().to_html() + (f"<p>{self.note}</p>" if self.note else "")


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
