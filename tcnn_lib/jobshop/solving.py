"""`solve` as the lesson on shops calls it, and the method that suits a shop."""

from collections.abc import Mapping
from typing import Any

from tcnn_lib.core import solve as core
from tcnn_lib.core.runs import Runs
from tcnn_lib.jobshop.shop import Schedule, Shop
from tcnn_lib.jobshop.swaps import ChaoticSwaps


def solve(shop: Shop, method: Any = None, *, runs: int = 10, **options: Any) -> Runs[Schedule]:
    """`tcnn_lib.solve`, with ten runs by default. A run's cost is its makespan.

    For a network, `details` holds each run's final "energy", and whether it needed the repair of a "deadlock" or
    an "overlap". Pass `encoding=encode(shop, ...)` for weights other than the default.
    """
    if not isinstance(shop, Shop):
        raise ValueError(f"shop must come from jobshop.read or jobshop.Shop, not be a {type(shop).__name__}")
    given = {name: value for name, value in options.items() if value is not None}
    return core.solve(shop, method, runs=runs, **given)


@core.choose.register
def _choose(shop: Shop, seed: int, options: Mapping[str, Any]) -> core.Choice:
    return core.Choice(ChaoticSwaps(), "For a shop, solve chose ChaoticSwaps().")
