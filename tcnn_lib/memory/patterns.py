"""Patterns of -1 and +1 to store, damage and compare."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from tcnn_lib.core.validation import require_number

_DRAWINGS = """
heart       cross       house       waves
.###..###.  ##......##  ....##....  ##...##...
##########  ###....###  ...####...  ####.####.
##########  .###..###.  ..######..  ..###..###
##########  ..######..  .###..###.  ..........
.########.  ...####...  ###....###  ##...##...
..######..  ...####...  ##......##  ####.####.
...####...  ..######..  ##..##..##  ..###..###
....##....  .###..###.  ##..##..##  ..........
..........  ###....###  ##..##..##  ##...##...
..........  ##......##  ##########  ##########
"""


def pictures() -> dict[str, NDArray[np.int64]]:
    """Four pictures of 10 x 10 pixels. About half of each is ink (+1), and no two are much alike."""
    columns = zip(*map(str.split, _DRAWINGS.strip().splitlines()), strict=True)
    return {name: np.where(np.array([list(row) for row in rows]) == "#", 1, -1) for name, *rows in columns}


def random_patterns(count: int, neurons: int, rng: np.random.Generator) -> NDArray[np.int64]:
    return rng.choice([-1, 1], (count, neurons))


def corrupt(pattern: ArrayLike, share: float, rng: np.random.Generator) -> NDArray[np.int64]:
    """A copy with exactly this share of its neurons flipped, to the nearest whole neuron."""
    require_number("share", share, at_least=0, at_most=1)
    damaged = as_spins(pattern)
    damaged.flat[rng.permutation(damaged.size)[: round(share * damaged.size)]] *= -1
    return damaged


def overlap(state: ArrayLike, pattern: ArrayLike) -> float:
    """1 for the same pattern, -1 for its negative, and near 0 for an unrelated one."""
    return float(np.mean(as_spins(state).ravel() * as_spins(pattern).ravel()))


def as_spins(values: ArrayLike) -> NDArray[Any]:
    spins = np.array(values)
    if not np.all((spins == 1) | (spins == -1)):
        raise ValueError("this needs a pattern of -1 and +1. For one of 0 and 1, pass 2 * pattern - 1")
    return spins.astype(np.int64)
