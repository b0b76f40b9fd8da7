"""What a local search needs to know of a map: each city's likely partners, and the size of its legs."""

from typing import NamedTuple

import numpy as np

from tcnn_lib.core.compiling import kernel
from tcnn_lib.tsp.ring import Array, Numbers

CANDIDATES, SPREAD = 7, 4
NEAREST = 3


class Map(NamedTuple):
    """`near[a]` lists the cities to which a may be joined, nearest first, and `reach[a]` their distances.

    `unit[a]` is a typical short leg around a, so that one setting suits both a dense town and open country.
    `depth` is the most legs that a move may replace.
    """

    d: Array
    near: Numbers
    reach: Array
    unit: Array
    depth: int

    @classmethod
    def of(cls, d: Array, depth: int) -> "Map":
        near = _candidates(d, min(CANDIDATES, len(d) - 1))
        near = np.take_along_axis(near, np.take_along_axis(d, near, 1).argsort(axis=1, kind="stable"), 1)
        own = np.array([_short_leg(row) for row in d])
        return cls(d, near, np.take_along_axis(d, near, 1), own[near].mean(axis=1), int(depth))


def _short_leg(distances: Array) -> float:
    """The mean distance to the nearest few cities. Coincident ones would make it zero, and are passed over."""
    apart = distances[distances > 0]
    if not apart.size:
        return 1.0
    return float(np.sort(np.partition(apart, min(NEAREST, apart.size) - 1)[:NEAREST]).mean())


@kernel
def _candidates(d: Array, count: int) -> Numbers:
    """Up to SPREAD cities that lie in different directions, and then the nearest of the rest.

    With only the nearest, no move would ever join two clusters.
    """
    n = len(d)
    near = np.empty((n, count), np.int64)
    for a in range(n):
        unused, unshaded = d[a].copy(), d[a].copy()
        unused[a] = unshaded[a] = np.inf
        for k in range(count):
            b = unshaded.argmin()
            if k >= SPREAD or unshaded[b] == np.inf:
                b = unused.argmin()
            near[a, k], unused[b], unshaded[b] = b, np.inf, np.inf
            for c in range(n if k < SPREAD else 0):
                if d[b, c] < d[a, c] or d[a, c] == 0:
                    unshaded[c] = np.inf
    return near
