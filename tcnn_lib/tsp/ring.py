"""A tour that can be changed in place, by exchanging some of its legs for others.

An exchange of k legs is written as a trail of 2k cities. The legs trail[0]-trail[1], trail[2]-trail[3] and so on
are cut. Then trail[1] is joined to trail[2], trail[3] to trail[4], and so on, and the last to trail[0].
A place in the trail is called an end, since a piece of the cut tour ends there.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tcnn_lib.core.compiling import inlined, light

Numbers = NDArray[np.int64]
Array = NDArray[np.float64]

MOST_LEGS = 5


class Ring(NamedTuple):
    """`place[a]` is where a stands in `order`. The rest is room to work in.

    Cut j of an exchange lies just after the place `cuts[j]`, and `ahead[end]` is 1 for the end that follows its cut.
    """

    order: Numbers
    place: Numbers
    cuts: Numbers
    ahead: Numbers
    spare: Numbers

    @classmethod
    def of(cls, order: Numbers) -> "Ring":
        cuts, ahead = np.zeros(MOST_LEGS, np.int64), np.zeros(2 * MOST_LEGS, np.int64)
        return cls(order.copy(), order.argsort(), cuts, ahead, order.copy())


@inlined
def wrap(i: int, n: int) -> int:
    return i + n if i < 0 else i - n if i >= n else i


@inlined
def beside(order: Numbers, place: Numbers, a: int, side: int) -> int:
    """The city after a if `side` is 0, and the city before it if `side` is 1."""
    return int(order[wrap(place[a] + 1 - 2 * side, len(order))])


@inlined
def are_joined(place: Numbers, a: int, b: int) -> bool:
    apart = abs(place[a] - place[b])
    return bool((apart == 1) | (apart == len(place) - 1))


@light
def length(d: Array, order: Numbers) -> float:
    total = 0.0
    for i in range(len(order)):
        total += d[order[i - 1], order[i]]
    return total


@light
def lay_out(ring: Ring, order: Numbers) -> None:
    for i in range(len(order)):
        ring.order[i], ring.place[order[i]] = order[i], i


@light
def shuffle(values: NDArray[Any], rng: np.random.Generator) -> None:
    """Generator.shuffle takes ten seconds to compile."""
    for i in range(1, len(values)):
        j = int(rng.random() * (i + 1))
        values[i], values[j] = values[j], values[i]


@light
def saving(d: Array, trail: Numbers, legs: int) -> float:
    """By how much this exchange shortens a tour."""
    total = 0.0
    for end in range(0, 2 * legs, 2):
        total += d[trail[end], trail[end + 1]] - d[trail[end + 1], trail[wrap(end + 2, 2 * legs)]]
    return total


@inlined
def _joined_to(end: int, legs: int) -> int:
    return wrap(end + 1 if end & 1 else end - 1, 2 * legs)


@light
def _other_end(cuts: Numbers, ahead: Numbers, legs: int, end: int, n: int) -> int:
    """Walk along the piece that has this end, as far as the next cut."""
    own, shortest, met = end >> 1, n, 0
    for cut in range(legs):
        distance = wrap(cuts[cut] - cuts[own] if ahead[end] else cuts[own] - cuts[cut], n)
        if 0 < distance < shortest:
            shortest, met = distance, cut
    return int(2 * met + (ahead[2 * met] == ahead[end]))


@light
def makes_one_tour(cuts: Numbers, ahead: Numbers, legs: int, n: int) -> bool:
    """Whether the pieces join into one loop, and not into several."""
    end = 0
    for _ in range(legs - 1):
        end = _joined_to(_other_end(cuts, ahead, legs, end, n), legs)
        if end == 0:
            return False
    return True


@light
def exchange(ring: Ring, trail: Numbers, legs: int) -> None:
    """The longest piece stays where it is, and the others are laid out again after it."""
    order, place, cuts, ahead, spare = ring
    n = len(order)
    for cut in range(legs):
        first, second = place[trail[2 * cut]], place[trail[2 * cut + 1]]
        forward = wrap(first + 1, n) == second
        cuts[cut], ahead[2 * cut], ahead[2 * cut + 1] = first if forward else second, not forward, forward
    longest, last = -1, 0
    for end in range(2 * legs):
        other = _other_end(cuts, ahead, legs, end, n)
        size = wrap(place[trail[other]] - place[trail[end]], n)
        if ahead[end] and size > longest:
            longest, last = size, other
    free, moved = place[trail[last]], 0
    for _ in range(legs - 1):
        end = _joined_to(last, legs)
        last = _other_end(cuts, ahead, legs, end, n)
        i, step = place[trail[end]], 2 * ahead[end] - 1
        for _ in range(wrap((place[trail[last]] - i) * step, n) + 1):
            spare[moved], moved, i = order[i], moved + 1, wrap(i + step, n)
    for j in range(moved):
        free = wrap(free + 1, n)
        order[free], place[spare[j]] = spare[j], free
