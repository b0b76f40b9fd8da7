"""The judge of an entry for a contest of tours, which may be any method, and may fail in some of its runs."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from tcnn_lib import tsp
from tcnn_lib.core.runs import Runs
from tcnn_lib.teaching.calling import numbers, returned
from tcnn_lib.teaching.feedback import Answer, Feedback, Status, require
from tcnn_lib.teaching.judges import OWN_DICE

NO_TOUR = (
    "None of our trial runs gave a tour, with each city exactly once. Does your function reach its return? "
    "If it runs a network, try a lower cost_weight, or faster cooling, so that it has decided by its last sweep."
)
NO_BETTER = "These are tours, but they are little better than random ones."
SHARE_OF_RANDOM = 0.85


@dataclass(frozen=True)
class Entry:
    """A function from distances and a generator to a tour, or to None if it found none.

    name:    that function's name.
    maps:    on which it is tried. It must give a tour on one at least, and its tours must beat random ones.
    remark:  follows "Correct."
    """

    name: str
    maps: Sequence[tsp.Cities]
    remark: str

    @property
    def near_misses(self) -> dict[str, Answer]:
        return {
            NO_TOUR: lambda d, rng: [0] * len(d),
            NO_BETTER: lambda d, rng: rng.permutation(len(d)),
            OWN_DICE: lambda d, rng: np.random.default_rng().permutation(len(d)),
        }

    def judge(self, answer: Answer) -> Answer:
        orders = [_order(answer, cities) for cities in self.maps]
        tours = [(cities, order) for cities, order in zip(self.maps, orders, strict=True) if order]
        require(bool(tours), NO_TOUR)
        require(_order(answer, tours[0][0]) == tours[0][1], OWN_DICE)
        shares = [cities.tour(order).length / _random_length(cities) for cities, order in tours]
        require(np.mean(shares) < SHARE_OF_RANDOM, NO_BETTER)
        return answer


def _order(answer: Answer, cities: tsp.Cities) -> list[int]:
    """Empty if the run failed."""
    try:
        value: Any = returned(answer, (cities.distances.copy(), np.random.default_rng(0)))
    except Feedback as feedback:
        if feedback.status is Status.NO_RESULT:
            return []
        raise
    require(not isinstance(value, Runs), "That is all the runs. Return their .best.", Status.WRONG_SHAPE)
    order = numbers(value.order if isinstance(value, tsp.Tour) else value, (len(cities),))
    return order.astype(int).tolist() if sorted(order) == list(range(len(cities))) else []


def _random_length(cities: tsp.Cities) -> float:
    return float(cities.distances.sum() / (len(cities) - 1))
