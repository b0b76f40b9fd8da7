"""The course's library. Write a problem as an energy, let a dynamics descend it, read the final state."""

from tcnn_lib.core.energy import Energy, EnergyBuilder
from tcnn_lib.core.rates import rate
from tcnn_lib.core.runs import Runs, compare
from tcnn_lib.dynamics import minimise
from tcnn_lib.studies.intervals import mean_interval

__all__ = ["Energy", "EnergyBuilder", "Runs", "compare", "mean_interval", "minimise", "rate"]
