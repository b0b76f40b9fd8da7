"""The moves that all tour searches share: chains of up to five exchanged legs, in the manner of Lin and Kernighan.

A city a gives up one of its legs, and is joined to a near city b. Then b gives up a leg, whose loose end is joined
to a city near that, and so on, until the tour is closed again. Two legs make a 2-opt move, and three include
Or-opt. A chain goes on only while it has cut more length than it has joined.
"""

from typing import NamedTuple

import numpy as np

from tcnn_lib.core.compiling import light
from tcnn_lib.tsp.neighbours import CANDIDATES, Map
from tcnn_lib.tsp.ring import MOST_LEGS, Array, Numbers, Ring, are_joined, beside, makes_one_tour, wrap

BREADTH = (0, CANDIDATES, 5, 1, 1)  # how many partners are tried after so many legs have been cut
SURE = 1 - 1e-12  # a cut leg counts for a little less, or rounding errors could swap equal tours for ever


class Move(NamedTuple):
    """`credit[k]` is added to the gain of each move whose b is near[a, k]. That is how a search steers.

    `best_move` leaves its result in `trail`, and counts its turns in `work[0]`. The rest is the chain that it is
    working on, with an entry per leg.
    """

    credit: Array
    trail: Numbers
    work: Numbers
    chain: Numbers
    gains: Array
    turns: Numbers
    partners: Numbers

    @classmethod
    def blank(cls) -> "Move":
        trail, work, chain, turns, partners = (np.zeros(2 * MOST_LEGS, np.int64) for _ in range(5))
        return cls(np.zeros(CANDIDATES), trail, work, chain, np.zeros(MOST_LEGS), turns, partners)


@light
def best_move(cities: Map, ring: Ring, move: Move, a: int) -> tuple[float, int]:
    """The highest gain plus credit of a move by a, and its number of legs. If none is above zero, both are zero."""
    d, near, reach, _, depth = cities
    order, place, cuts, ahead, _ = ring
    credit, trail, work, chain, gains, turns, partners = move
    n, options, best, best_legs = len(order), 2 * near.shape[1], 0.0, 0
    for way in range(2):
        loose = beside(order, place, a, way)
        chain[0], chain[1], cuts[0], ahead[0], ahead[1] = loose, a, wrap(place[a] - way, n), 1 - way, way
        legs, gains[1], turns[1], partners[1], bonus = 1, SURE * d[a, loose], 0, 0, 0.0
        while legs:  # depth first. A turn picks a partner, and the side on which that gives up a leg
            k, side, end = turns[legs] >> 1, turns[legs] & 1, chain[2 * legs - 1]
            if turns[legs] == options or partners[legs] == BREADTH[legs]:
                legs -= 1
                continue
            turns[legs] += 1
            work[0] += 1
            b, gain = near[end, k], gains[legs] - reach[end, k]
            if legs == 1:
                bonus = credit[k]
            elif gain + min(bonus, 0.0) <= best:
                legs -= 1  # the other partners are further still
                continue
            if gain + bonus <= best or are_joined(place, end, b):
                turns[legs] = 2 * k + 2
                continue
            partners[legs] += side
            cut, fresh = wrap(place[b] - side, n), True
            for earlier in range(legs):
                fresh &= cuts[earlier] != cut
            if not fresh:
                continue
            freed = beside(order, place, b, side)
            chain[2 * legs], chain[2 * legs + 1], cuts[legs] = b, freed, cut
            ahead[2 * legs], ahead[2 * legs + 1] = side, 1 - side
            gain += SURE * d[b, freed]
            closed = gain - d[loose, freed] + bonus
            if (
                closed > best
                and freed != loose
                and not are_joined(place, freed, loose)
                and makes_one_tour(cuts, ahead, legs + 1, n)
            ):
                best, best_legs = closed, legs + 1
                for i in range(2 * best_legs):
                    trail[i] = chain[i]
            if legs + 1 < depth:
                legs += 1
                gains[legs], turns[legs], partners[legs] = gain, 0, 0
    return best, best_legs
