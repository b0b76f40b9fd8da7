"""`solve` and `contest` as the lessons on tours call them, and the method that suits a map."""

from collections.abc import Mapping, Sequence
from typing import Any

from tcnn_lib.core import solve as core
from tcnn_lib.core.runs import Runs
from tcnn_lib.dynamics import ChenAihara
from tcnn_lib.studies import contests
from tcnn_lib.tsp.chaotic import ChaoticTwoOpt
from tcnn_lib.tsp.cities import Cities, Tour

NETWORK_CITIES = 50  # what the defaults of ChenAihara suit


def solve(cities: Cities, method: Any = None, **options: Any) -> Runs[Tour]:
    """`tcnn_lib.solve`, with ChenAihara() as the default on a map of any size. A run's cost is its tour's length.

    A method of your own is a function (distances, rng) -> order. An order that is no tour is an invalid run.
    """
    if not isinstance(cities, Cities):
        raise ValueError(
            f"cities must come from tsp.read or tsp.Cities.from_coordinates, not be a {type(cities).__name__}"
        )
    given = {name: value for name, value in options.items() if value is not None}
    return core.solve(cities, ChenAihara() if method is None else method, **given)


def contest(methods: Mapping[str, Any], maps: Sequence[Cities], **options: Any) -> contests.Contest:
    """`tcnn_lib.contest`, whose columns "problem" and "cost" also go by the names "map" and "length"."""
    table = contests.contest(methods, maps, **options)
    table["map"], table["length"] = table["problem"], table["cost"]
    return table


@core.choose.register
def _choose(cities: Cities, seed: int, options: Mapping[str, Any]) -> core.Choice:
    needs_network = set(options) - {"best_visited"}
    method = ChenAihara() if len(cities) <= NETWORK_CITIES or needs_network else ChaoticTwoOpt()
    return core.Choice(method, f"For {len(cities):,} cities, solve chose {method.name}().")
