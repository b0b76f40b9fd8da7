"""Charts that any lesson can use. Extra keywords, such as xlabel, ylim or title, go to `Axes.set`."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from tcnn_lib.plots.canvas import axes
from tcnn_lib.plots.style import BLUE, GREY, RED

DASHES = ("-", "--", "-.", ":")


def lines(
    x: ArrayLike,
    curves: Mapping[str, ArrayLike] | ArrayLike,
    *,
    ax: Axes | None = None,
    marker: str = "",
    level: float | None = None,
    mark: float | None = None,
    width: float = 2,
    **settings: Any,
) -> Axes:
    """One curve, or several by name. `level` and `mark` add a horizontal and a vertical guide."""
    ax = axes(ax, **settings)
    named = curves if isinstance(curves, Mapping) else {"": curves}
    for number, (label, y) in enumerate(named.items()):
        ax.plot(x, y, label=label, marker=marker, linewidth=width, linestyle=DASHES[number % len(DASHES)])
    if len(named) > 1:
        ax.legend()
    if marker:
        label_log_axis(ax, x)
    return guides(ax, level, mark)


def dots(
    x: ArrayLike,
    y: ArrayLike,
    *,
    ax: Axes | None = None,
    size: float = 3,
    colour: str = BLUE,
    level: float | None = None,
    mark: float | None = None,
    **settings: Any,
) -> Axes:
    """Points that are not joined. If y has rows, each row is plotted against x."""
    ax = axes(ax, **settings)
    across, up = np.broadcast_arrays(x, y)
    ax.plot(across.ravel(), up.ravel(), "o", markersize=size, markeredgewidth=0, color=colour)
    return guides(ax, level, mark)


def histogram(
    values: ArrayLike, bins: Any, *, ax: Axes | None = None, mark: float | None = None, **settings: Any
) -> Axes:
    """NaN is left out. Values beyond the bins are counted in the end bins."""
    ax = axes(ax, **settings)
    numbers = np.asarray(values, dtype=float)
    counts, edges = np.histogram(np.clip(numbers[~np.isnan(numbers)], bins[0], bins[-1]), bins)
    ax.stairs(counts, edges, fill=True, color=BLUE)
    return guides(ax, None, mark)


def distributions(
    names: Sequence[str],
    measured: ArrayLike,
    wanted: ArrayLike,
    labels: tuple[str, str] = ("measured", "exact"),
    *,
    ax: Axes | None = None,
    **settings: Any,
) -> Axes:
    """Shares as bars, with the shares that they should match as dots."""
    ax = axes(ax, **{"ylabel": "share"} | settings)
    ax.bar(range(len(names)), measured, color=BLUE, alpha=0.6, label=labels[0])
    ax.plot(wanted, "D", color="black", label=labels[1])
    ax.set_xticks(range(len(names)), names, fontsize=12)
    ax.legend(loc="upper left")
    return ax


def label_log_axis(ax: Axes, x: ArrayLike) -> None:
    """A few points on a log axis read better with their own values as the ticks."""
    if ax.get_xscale() == "log":
        ax.set_xticks(x, [f"{value:,g}" for value in np.asarray(x)])
        ax.set_xticks([], minor=True)


def guides(ax: Axes, level: float | None, mark: float | None) -> Axes:
    if level is not None:
        ax.axhline(level, color=GREY, linewidth=1, linestyle=":")
    if mark is not None:
        ax.axvline(mark, color=RED, linewidth=1.5, linestyle="--")
    return ax
