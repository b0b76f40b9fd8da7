"""Start here."""

from typing import Any

import numpy as np

from tcnn_lib.teaching.checks import Checks
from tcnn_lib.teaching.judges import Exercise

DISTANCES = np.array([[0, 3, 17, 29], [3, 0, 5, 23], [17, 5, 0, 7], [29, 23, 7, 0]])


def tour_length(order: Any, d: Any) -> Any:
    return d[order, np.roll(order, -1)].sum()


check = Checks(
    Exercise(
        tour_length,
        cases=[
            ([0, 2, 1, 3], DISTANCES),
            ([3, 0, 1, 2], DISTANCES),
            ([1, 3, 2, 0], DISTANCES),
            ([2, 0, 1], DISTANCES[:3, :3]),
        ],
        slips={
            "You left out the last leg: a tour returns to the city where it began.": (
                lambda order, d: d[order[:-1], order[1:]].sum()
            ),
            "You visited the cities as 0, 1, 2, ... Look each one up in `order`.": (
                lambda order, d: tour_length(np.arange(len(d)), d)
            ),
        },
        remark="That sum is what the course's networks will try to make small.",
    )
)
