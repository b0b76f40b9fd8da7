"""The course's library. Write a problem as an energy, let a dynamics descend it, read the final state."""

from tcnn_lib.core.builder import EnergyBuilder
from tcnn_lib.core.energy import Energy
from tcnn_lib.core.method import Attempts, Method, Search
from tcnn_lib.core.problem import Broken, Problem
from tcnn_lib.core.rates import rate
from tcnn_lib.core.runs import Runs, compare
from tcnn_lib.core.solve import solve
from tcnn_lib.dynamics import minimise
from tcnn_lib.studies.contests import contest
from tcnn_lib.studies.intervals import mean_interval
from tcnn_lib.studies.results import Contest
from tcnn_lib.studies.tuning import Tuning, tune

__all__ = [
    "Attempts",
    "Broken",
    "Contest",
    "Energy",
    "EnergyBuilder",
    "Method",
    "Problem",
    "Runs",
    "Search",
    "Tuning",
    "compare",
    "contest",
    "mean_interval",
    "minimise",
    "rate",
    "solve",
    "tune",
]
