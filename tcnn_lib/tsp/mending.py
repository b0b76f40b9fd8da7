"""Plain descent around a few cities, and the help that every search gets with its long legs."""

from typing import NamedTuple

import numpy as np

from tcnn_lib.core.compiling import inlined, light
from tcnn_lib.tsp.moves import Move, best_move
from tcnn_lib.tsp.neighbours import Map
from tcnn_lib.tsp.ring import MOST_LEGS, Numbers, Ring, beside, exchange, saving, wrap

LONG_LEG = 4  # in units
JOLTS_PER_LONG_LEG, CITIES_PER_JOLT = 10, 6
REMEMBERED = 100  # exchanges: a longer repair is kept
STRETCH, HOPS = (
    100,
    20,
)  # how far from a jolt's first cut the others fall, along the tour and over near cities


class Mender(NamedTuple):
    """The first `size[0]` cities of `queue` are waiting for a look. The first `made[0]` rows of `undo` hold the
    trails that take back the latest exchanges, and `legs` their sizes."""

    queue: Numbers
    waiting: Numbers
    size: Numbers
    undo: Numbers
    legs: Numbers
    made: Numbers

    @classmethod
    def blank(cls, n: int) -> "Mender":
        shapes = (n, n, 1, (REMEMBERED, 2 * MOST_LEGS), REMEMBERED, 1)
        return cls(*(np.zeros(shape, np.int64) for shape in shapes))


@inlined
def wake(mender: Mender, a: int) -> None:
    if not mender.waiting[a]:
        mender.queue[mender.size[0]], mender.waiting[a] = a, 1
        mender.size[0] += 1


@light
def wake_all(mender: Mender) -> None:
    for a in range(len(mender.queue)):
        wake(mender, a)


@light
def make(ring: Ring, mender: Mender, trail: Numbers, legs: int) -> None:
    """Make an exchange, note how to undo it, and wake its cities."""
    exchange(ring, trail, legs)
    row = min(mender.made[0], REMEMBERED - 1)
    for end in range(2 * legs):
        mender.undo[row, end] = trail[wrap(end + 1, 2 * legs)]
        wake(mender, trail[end])
    mender.legs[row] = legs
    mender.made[0] += 1


@light
def mend(cities: Map, ring: Ring, move: Move, mender: Mender) -> int:
    """Descend until no waiting city has a move that gains. Return the number of looks that this took."""
    looks = 0
    for k in range(len(move.credit)):
        move.credit[k] = 0
    while mender.size[0]:
        mender.size[0] -= 1
        a = mender.queue[mender.size[0]]
        mender.waiting[a], looks = 0, looks + 1
        _, legs = best_move(cities, ring, move, a)
        if legs:
            make(ring, mender, move.trail, legs)
    return looks


@light
def jolt(cities: Map, ring: Ring, trail: Numbers, i: int, others: Numbers, rng: np.random.Generator) -> int:
    """Write a random exchange in which two stretches change places. Return its legs, or 0 if two cuts coincide.

    One cut follows place i. Each of the other two is beside one of `others`, or close by along the tour, or a short
    walk away over near cities.
    """
    order, place, n = ring.order, ring.place, len(ring.order)
    j = k = 0  # the other cuts, counted on from i
    for _ in range(2):
        kind, roll = int(3 * rng.random()), rng.random()
        if kind == 0:
            b = others[int(roll * len(others))]
        elif kind == 1:
            b = order[wrap(i + int((2 * roll - 1) * min(STRETCH, n - 1)), n)]
        else:
            b = order[wrap(i + (roll < 0.5), n)]
            for _ in range(HOPS):
                b = cities.near[b, int(rng.random() * cities.near.shape[1])]
        j, k = k, wrap(wrap(place[b] - (rng.random() < 0.5), n) - i, n)
    for cut, offset in enumerate((0, max(j, k), min(j, k))):
        trail[2 * cut], trail[2 * cut + 1] = order[(i + offset) % n], order[(i + offset + 1) % n]
    return 3 if 0 < min(j, k) < max(j, k) else 0


def untie(cities: Map, ring: Ring, move: Move, mender: Mender, rng: np.random.Generator) -> None:
    """Jolt some long legs, mend the damage, and keep each result only if it is shorter.

    To join clusters in another order, a tour must climb by many short legs' worth, which no search here does.
    """
    a, b = ring.order, np.concatenate([ring.order[1:], ring.order[:1]])
    long = cities.d[a, b] > LONG_LEG * np.minimum(cities.unit[a], cities.unit[b])
    if long.any():
        jolts = min(JOLTS_PER_LONG_LEG * long.sum(), 1 + len(a) // CITIES_PER_JOLT)
        _try_jolts(cities, ring, move, mender, rng.choice(np.concatenate([a[long], b[long]]), jolts), rng)


@light
def _try_jolts(
    cities: Map, ring: Ring, move: Move, mender: Mender, ends: Numbers, rng: np.random.Generator
) -> None:
    d, order, place = cities.d, ring.order, ring.place
    for a in ends:
        behind = d[a, beside(order, place, a, 1)] > d[a, beside(order, place, a, 0)]
        legs = jolt(cities, ring, move.trail, wrap(place[a] - behind, len(order)), ends, rng)
        if not legs:
            continue
        mender.made[0], loss = 0, 0.0
        make(ring, mender, move.trail, legs)
        mend(cities, ring, move, mender)
        made = mender.made[0] if mender.made[0] <= REMEMBERED else 0
        for row in range(made):
            loss += saving(d, mender.undo[row], mender.legs[row])
        for row in range(made - 1 if loss > 0 else -1, -1, -1):
            exchange(ring, mender.undo[row], mender.legs[row])
