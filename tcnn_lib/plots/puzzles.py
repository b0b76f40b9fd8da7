"""A Sudoku, as a network's outputs see it."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from tcnn_lib.plots.canvas import axes
from tcnn_lib.plots.style import BLUE, RED
from tcnn_lib.sudoku import clashes


def sudoku_grid(puzzle: ArrayLike, v: ArrayLike, *, ax: Axes | None = None, **settings: Any) -> Axes:
    """The clues in black, and in each other cell the digit whose output v[row, column, digit - 1] is highest.

    It is paler for a lower output. A digit that clashes with another is red, in a shaded cell.
    """
    clues, outputs = np.asarray(puzzle), np.asarray(v, dtype=float)
    strength = np.where(clues > 0, 1, outputs.max(axis=2)).clip(0, 1)
    digits = np.where(clues > 0, clues, outputs.argmax(axis=2) + 1) * (strength > 0.1)
    is_wrong = clashes(digits) & (clues == 0)
    ax = axes(ax, xticks=[], yticks=[], **settings)
    ax.imshow(is_wrong, cmap="Oranges", vmin=0, vmax=5, alpha=1.0 * is_wrong, interpolation="nearest")
    edges, widths = np.arange(10) - 0.5, [2, 0.5, 0.5] * 3 + [2]
    for rule in (ax.hlines, ax.vlines):
        rule(edges, -0.5, 8.5, color="black", linewidths=widths, clip_on=False)
    for row, column in np.argwhere(digits):
        colour = "black" if clues[row, column] else RED if is_wrong[row, column] else BLUE
        look: Any = {"color": colour, "alpha": strength[row, column], "fontsize": 17, "in_layout": False}
        ax.text(column, row, str(digits[row, column]), ha="center", va="center_baseline", **look)
    return ax
