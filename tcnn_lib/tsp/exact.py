"""The exact solver, as a method."""

from dataclasses import dataclass

from tcnn_lib.core.method import Attempts, Method
from tcnn_lib.core.problem import Broken
from tcnn_lib.core.runs import format_cost
from tcnn_lib.core.validation import require_number
from tcnn_lib.tsp.cities import Cities
from tcnn_lib.tsp.proof import shortest_tour


@dataclass(frozen=True)
class Exact(Method):
    """Choose the cheapest legs that give every city two. While they form separate loops, forbid those.

    This is the method of Dantzig, Fulkerson and Johnson (1954), with SciPy's `milp` doing the choosing.

    time_limit:  in seconds. Out of time, it gives no tour, and a lower bound in the note.
    """

    time_limit: float = 60.0

    solves = Cities

    def __post_init__(self) -> None:
        require_number("time_limit", self.time_limit, above=0)

    def attempt(self, problem: Cities, runs: int, seed: int) -> Attempts:
        order, lower_bound = shortest_tour(problem.distances, self.time_limit)
        if order is None:
            reason = Broken(f"no tour was proved optimal within the time limit of {self.time_limit:g} s")
            return Attempts([reason] * runs, 0, f"No tour is shorter than about {format_cost(lower_bound)}.")
        note = "Proved optimal. Nothing here is random, so one solution stands for every run."
        return Attempts([order] * runs, 0, note, optimum=problem.tour(order).length)
