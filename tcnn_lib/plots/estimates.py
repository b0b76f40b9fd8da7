"""Rates and means, drawn with their intervals. An estimate is a `Rate`, or (centre, low, high)."""

from collections.abc import Mapping, Sequence
from itertools import cycle
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from tcnn_lib.core.rates import Rate
from tcnn_lib.plots.canvas import axes
from tcnn_lib.plots.charts import guides, label_log_axis
from tcnn_lib.plots.style import AS_TYPED, BLUE, RED

Estimate = Rate | Sequence[float]


def bars(estimates: Mapping[str, Estimate], *, ax: Axes | None = None, **settings: Any) -> Axes:
    """A bar per label. Rates are drawn in per cent."""
    ax = axes(ax, **settings)
    centre, low, high = _columns(list(estimates.values()))
    rows = np.arange(len(centre))
    ax.barh(rows, centre, color=BLUE, alpha=0.7)
    ax.hlines(rows, low, high, color="black")
    ax.set_yticks(rows, list(estimates), **AS_TYPED)
    ax.set_ylim(len(rows) - 0.4, -0.6)
    return ax


def bands(
    x: ArrayLike,
    curves: Mapping[str, Sequence[Estimate]],
    *,
    ax: Axes | None = None,
    level: float | None = None,
    mark: float | None = None,
    **settings: Any,
) -> Axes:
    """Curves by name, each inside its band. Rates are drawn in per cent."""
    ax = axes(ax, **settings)
    for (label, estimates), marker in zip(curves.items(), cycle("os^Dvx")):
        centre, low, high = _columns(estimates)
        (line,) = ax.plot(x, centre, label=label, marker=marker, markersize=5)
        ax.fill_between(x, low, high, color=line.get_color(), alpha=0.2, linewidth=0)
    if len(curves) > 1:
        ax.legend()
    label_log_axis(ax, x)
    return guides(ax, level, mark)


def strips(
    groups: Mapping[str, ArrayLike],
    intervals: Mapping[str, Estimate],
    *,
    ax: Axes | None = None,
    mark: float | None = None,
    **settings: Any,
) -> Axes:
    """A row of dots per group, with its estimate drawn beneath."""
    ax = axes(ax, **settings)
    centre, low, high = _columns([intervals[label] for label in groups])
    for row, values in enumerate(groups.values()):
        x = np.asarray(values)
        ax.plot(x, row + np.linspace(-0.3, 0.05, len(x)), "o", color=BLUE, alpha=0.6, markeredgewidth=0)
    rows = np.arange(len(groups))
    ax.hlines(rows + 0.25, low, high, color="black")
    ax.plot(centre, rows + 0.25, "D", color="black")
    ax.set_yticks(rows, list(groups), **AS_TYPED)
    ax.set_ylim(len(groups) - 0.4, -0.6)
    return guides(ax, None, mark)


def coverage(rates: Sequence[Rate], truth: float, *, ax: Axes | None = None, **settings: Any) -> Axes:
    """Repeated measurements of one rate. Those whose interval misses the truth are crosses."""
    ax = axes(ax, **settings)
    centre, low, high = _columns(rates)
    missed = (low > 100 * truth) | (high < 100 * truth)
    for chosen, colour, marker in [(~missed, BLUE, "o"), (missed, RED, "X")]:
        ax.vlines(np.flatnonzero(chosen), low[chosen], high[chosen], color=colour)
        ax.plot(np.flatnonzero(chosen), centre[chosen], marker, color=colour)
    return guides(ax, 100 * truth, None)


def _columns(estimates: Sequence[Estimate]) -> Any:
    return np.array([100 * np.array(one[2:]) if isinstance(one, Rate) else one for one in estimates]).T
