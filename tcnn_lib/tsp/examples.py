"""Cities to try things on."""

from collections.abc import Iterable
from functools import cache
from typing import Any

import airportsdata
import numpy as np

from tcnn_lib.core.validation import require_whole
from tcnn_lib.tsp.cities import MAX_CITIES, Cities

# Wilson and Pawley, Biological Cybernetics 58, 63-70, 1988.
TEN_CITIES = (
    (0.4000, 0.4439),
    (0.2439, 0.1463),
    (0.1707, 0.2293),
    (0.2293, 0.7610),
    (0.5171, 0.9414),
    (0.8732, 0.6536),
    (0.6878, 0.5219),
    (0.8488, 0.3609),
    (0.6683, 0.2536),
    (0.6195, 0.2634),
)


def ten_cities() -> Cities:
    """The ten cities on which most papers about these networks report."""
    return Cities.from_coordinates(TEN_CITIES, "ABCDEFGHIJ")


def four_cities() -> Cities:
    """The first four of the ten. They have only three different tours."""
    return Cities.from_coordinates(TEN_CITIES[:4], "ABCD")


def random_cities(count: int, seed: int = 0) -> Cities:
    """Cities scattered evenly over the unit square."""
    require_whole("count", count, at_least=3, at_most=MAX_CITIES)
    require_whole("seed", seed, at_least=0)
    return Cities.from_coordinates(np.random.default_rng(seed).random((count, 2)))


def airports(codes: str | Iterable[str]) -> Cities:
    """Real airports by IATA code, such as "LHR CDG FCO", named after their cities.

    The coordinates come from the `airportsdata` package.
    """
    known = _airports()
    wanted = [code.upper() for code in (codes.replace(",", " ").split() if isinstance(codes, str) else codes)]
    if unknown := [code for code in wanted if code not in known]:
        raise ValueError(f"no airport has the three-letter IATA code {', '.join(map(repr, unknown))}")
    return Cities.from_latitude_longitude(
        [known[code][1:] for code in wanted], [known[code][0] or code for code in wanted]
    )


def random_airports(count: int, seed: int = 0) -> Cities:
    """A random choice of the airports in and around Europe."""
    codes = sorted(code for code, (_, lat, lon) in _airports().items() if 35 < lat < 71 and -11 < lon < 35)
    require_whole("count", count, at_least=3, at_most=len(codes))
    require_whole("seed", seed, at_least=0)
    return airports(np.random.default_rng(seed).choice(codes, count, replace=False))


@cache
def _airports() -> dict[str, tuple[Any, ...]]:
    return {code: (row["city"], row["lat"], row["lon"]) for code, row in airportsdata.load("IATA").items()}
