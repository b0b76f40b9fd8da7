"""Small changes to a tour, each of which makes a city a the neighbour of a nearby city b.

A move has a direction, +1 or -1, and a kind. Kind 0 is 2-opt: a and b each give up the leg that leaves them in
that direction. Kinds 1 to 6 are Or-opt: the run of 1 to 3 cities that starts at a moves to one side of b.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tcnn_lib.core.compiling import inlined, kernel

Numbers = NDArray[np.int64]
Array = NDArray[np.float64]

CANDIDATES, SPREAD = 7, 4
LONG_LEG = 5  # in units
LONGEST_RUN = 3
KINDS = 1 + 2 * LONGEST_RUN
IMPOSSIBLE = -np.inf
# A move reverses all that lies between a and b. Past this many cities only a move that gains is allowed, or a
# sweep's cost would grow faster than the number of cities.
LONGEST_GAMBLE = 600


class Map(NamedTuple):
    """`near[a]` lists the candidates for b, and `reach[a]` their distances. `unit` is a typical short leg."""

    d: Array
    near: Numbers
    reach: Array
    unit: float

    @classmethod
    def of(cls, d: Array) -> "Map":
        near = _candidates(d, min(CANDIDATES, len(d) - 1))
        # Coincident cities would make the unit zero, and so are passed over.
        shortest = [
            np.partition(row[row > 0], min(2, np.sum(row > 0) - 1))[:3].mean() for row in d if row.any()
        ]
        return cls(
            d, near, np.take_along_axis(d, near, axis=1), float(np.mean(shortest)) if shortest else 1.0
        )


class Ring(NamedTuple):
    """A tour that can be changed in place, and the best that it has been.

    `place[a]` is where a stands in `order`, and `legs[i]` the leg that leaves place i, so that pricing a move
    seldom needs the large matrix. `lengths` holds the present length and the best.
    """

    order: Numbers
    place: Numbers
    legs: Array
    best: Numbers
    lengths: Array

    @classmethod
    def random(cls, d: Array, rng: np.random.Generator) -> "Ring":
        order = rng.permutation(len(d))
        ring = cls(order, np.empty_like(order), np.empty(len(d)), order.copy(), np.full(2, np.inf))
        measure(d, ring)
        return ring


@kernel
def measure(d: Array, ring: Ring) -> None:
    """Bring the rest up to date with `order`."""
    order, place, legs, _, lengths = ring
    for i in range(len(order)):
        place[order[i]], legs[i] = i, d[order[i], order[wrap(i + 1, len(order))]]
    lengths[0] = legs.sum()
    keep_if_best(ring)


@inlined
def keep_if_best(ring: Ring) -> None:
    if ring.lengths[0] < ring.lengths[1]:
        ring.lengths[1] = ring.lengths[0]
        for i in range(len(ring.order)):
            ring.best[i] = ring.order[i]


@inlined
def wrap(i: int, n: int) -> int:
    return i + n if i < 0 else i - n if i >= n else i


@inlined
def price(cities: Map, ring: Ring, a: int, gains: Array) -> None:
    """Fill gains[k, direction, kind] with the length that each move towards near[a, k] would save."""
    d, near, reach, _ = cities
    order, place, legs, _, _ = ring
    n, i = len(order), place[a]
    for way in range(2):
        step = 1 - 2 * way
        ahead, behind = order[wrap(i + step, n)], order[wrap(i - step, n)]
        for k in range(near.shape[1]):
            j = place[near[a, k]]
            other = order[wrap(j + step, n)]
            gain = legs[wrap(i - way, n)] + legs[wrap(j - way, n)] - reach[a, k] - d[ahead, other]
            gains[k, way, 0] = IMPOSSIBLE if near[a, k] == ahead or other == a else gain
        for run in range(1, LONGEST_RUN + 1):
            end = wrap(i + step * (run - 1), n)
            last, beyond = order[end], order[wrap(end + step, n)]
            closing = legs[wrap(i - 1 + way, n)] + legs[wrap(end - way, n)] - d[behind, beyond]
            for k in range(near.shape[1]):
                j = place[near[a, k]]
                along = wrap((j - i) * step, n)
                for side in range(2):
                    to = step * (1 - 2 * side)
                    beside = along + 1 - 2 * side
                    gain = IMPOSSIBLE
                    if run <= along and run <= beside < n and n > run + 2:
                        opening = (
                            legs[wrap(j + min(to, 0), n)] - reach[a, k] - d[last, order[wrap(j + to, n)]]
                        )
                        gain = closing + opening
                    gains[k, way, 2 * run - 1 + side] = gain
    for k in range(near.shape[1]):
        if LONGEST_GAMBLE < abs(place[near[a, k]] - i) < n - LONGEST_GAMBLE:
            for way in range(2):
                for kind in range(KINDS):
                    gains[k, way, kind] = gains[k, way, kind] if gains[k, way, kind] > 0 else IMPOSSIBLE


@kernel
def move(d: Array, ring: Ring, a: int, b: int, way: int, kind: int, gain: float) -> None:
    order, place = ring.order, ring.place
    n, step = len(order), 1 - 2 * way
    if kind == 0:
        _exchange(d, ring, a, order[wrap(place[a] + step, n)], b, order[wrap(place[b] + step, n)])
    else:
        run, side = (kind + 1) // 2, (kind + 1) % 2
        behind, last = order[wrap(place[a] - step, n)], order[wrap(place[a] + step * (run - 1), n)]
        beyond, beside = order[wrap(place[last] + step, n)], order[wrap(place[b] + step * (1 - 2 * side), n)]
        first, second = (beside, b) if side else (b, beside)
        _exchange(d, ring, behind, a, first, second)
        _exchange(d, ring, behind, first, beyond, last)
        if not side:
            _exchange(d, ring, first, last, a, second)
    ring.lengths[0] -= gain


@kernel
def untie(cities: Map, ring: Ring) -> None:
    """Try each long leg against every other leg. Between clusters, near neighbours offer too few moves."""
    d, (order, _, legs, _, lengths), n = cities.d, ring, len(ring.order)
    gained = True
    while gained:
        gained = False
        for i in range(n):
            for j in range(n if legs[i] > LONG_LEG * cities.unit else 0):
                a, after_a, b, after_b = order[i], order[wrap(i + 1, n)], order[j], order[wrap(j + 1, n)]
                gain = legs[i] + legs[j] - d[a, b] - d[after_a, after_b]
                if i != j and gain > 1e-9 * legs[i]:
                    _exchange(d, ring, a, after_a, b, after_b)
                    lengths[0], gained = lengths[0] - gain, True
    keep_if_best(ring)


@kernel
def _exchange(d: Array, ring: Ring, a: int, after_a: int, b: int, after_b: int) -> None:
    """Turn the legs a-after_a and b-after_b into a-b and after_a-after_b, by reversing the shorter side."""
    order, place, legs, _, _ = ring
    n = len(order)
    forward = order[wrap(place[a] + 1, n)] == after_a
    i, j = (place[after_a], place[b]) if forward else (place[b], place[after_a])
    count = wrap(j - i, n) + 1
    if 2 * count > n:
        i, j, count = wrap(j + 1, n), wrap(i - 1, n), n - count
    left, right = i, j
    for turn in range(count // 2):
        order[left], order[right] = order[right], order[left]
        place[order[left]], place[order[right]] = left, right
        right = wrap(right - 1, n)
        if turn < (count - 1) // 2:
            legs[left], legs[right] = legs[right], legs[left]
        left = wrap(left + 1, n)
    for edge in (wrap(i - 1, n), j):
        legs[edge] = d[order[edge], order[wrap(edge + 1, n)]]


@kernel
def _candidates(d: Array, count: int) -> NDArray[Any]:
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
