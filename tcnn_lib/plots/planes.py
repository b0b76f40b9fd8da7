"""Functions of two variables: landscapes, decision regions and maps of a result over two settings."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from tcnn_lib.plots.canvas import axes, figure
from tcnn_lib.plots.style import AS_TYPED, BLUE, ORANGE, RED


def landscape(
    height: Callable[[Any, Any], Any],
    path: ArrayLike | None = None,
    *,
    marks: Mapping[str, tuple[float, float]] | None = None,
    span: tuple[float, float] = (-1, 1),
    ax: Axes | None = None,
    **settings: Any,
) -> Axes:
    """Contours of a function of two variables (dark is low), a path of (x, y) rows, and named points."""
    ax = axes(ax, aspect="equal", **settings)
    x, y = np.meshgrid(*2 * [np.linspace(*span, 80)])
    z = height(x, y)
    ax.contourf(x, y, z, np.unique(np.quantile(z, np.linspace(0, 1, 14) ** 2)), colors=_greys(13))
    if path is not None:
        points = np.asarray(path)
        ax.plot(*points.T, color=BLUE, linewidth=0.5, alpha=0.15)
        ax.plot(*points.T, "o", color=BLUE, markersize=3.5, markeredgewidth=0)
        ax.plot(*points[0], "s", color="white", markeredgecolor="black", markersize=9, clip_on=False)
        ax.plot(*points[-1], "*", color=RED, markeredgecolor="white", markersize=20, clip_on=False)
    for label, point in (marks or {}).items():
        ax.plot(*point, "+", color="black", markersize=10)
        box = {"facecolor": "white", "alpha": 0.8, "linewidth": 0, "pad": 1}
        ax.annotate(label, point, (0, 13), textcoords="offset points", ha="center", bbox=box)
    return ax


def _greys(count: int) -> list[str]:
    return [f"{shade:.2f}" for shade in np.linspace(0.35, 1, count)]


def flow(
    height: Callable[[Any, Any], Any], paths: ArrayLike, *, ax: Axes | None = None, **settings: Any
) -> Axes:
    """Paths of shape (time, path, 2) over a landscape on the unit square. A star marks where each ends."""
    ax = landscape(height, span=(0, 1), ax=ax, **settings)
    x, y = np.moveaxis(np.asarray(paths), -1, 0)
    ax.plot(x, y, color=BLUE, linewidth=1.3)
    ax.plot(x[0], y[0], "s", color="white", markeredgecolor="black", markersize=5)
    ax.plot(x[-1], y[-1], "*", color=RED, markeredgecolor="white", markersize=18, clip_on=False)
    return ax


def regions(
    fires: Callable[[Any], Any],
    points: ArrayLike,
    targets: ArrayLike,
    *,
    span: tuple[float, float] = (-0.5, 1.5),
    ax: Axes | None = None,
    **settings: Any,
) -> Axes:
    """Shade where `fires(rows of points)` is at least 0. Targets of 1 are discs, and of 0 are crosses."""
    ax = axes(ax, **{"xlabel": "input x₁", "ylabel": "input x₂", "aspect": "equal"} | settings)
    x, y = np.meshgrid(*2 * [np.linspace(*span, 60)])
    h = np.reshape(fires(np.column_stack([x.ravel(), y.ravel()])), x.shape)
    ax.contourf(x, y, h, [-np.inf, -1e-12, np.inf], colors=["white", "#C6E0F0"])
    xy, on = np.asarray(points), np.ravel(targets) == 1
    size = 14 if len(xy) < 10 else 7
    ax.plot(*xy[on].T, "o", color=BLUE, markersize=size)
    ax.plot(*xy[~on].T, "X", color=ORANGE, markersize=size)
    ax.locator_params(nbins=2, integer=True)
    return ax


def heatmap(
    values: ArrayLike,
    columns: Sequence[Any],
    rows: Sequence[Any],
    *,
    digits: int | None = 0,
    limits: tuple[float, float] | None = None,
    ax: Axes | None = None,
    **settings: Any,
) -> Axes:
    """A table whose larger entries are darker, with NaN as a dash. `digits=None` leaves the numbers out."""
    table = np.asarray(values, dtype=float)
    ax = axes(ax, **settings)
    image: Any = ax.imshow(table, cmap="Blues", aspect="auto", interpolation="nearest")
    if limits:
        image.set_clim(*limits)
    ax.set_xticks(range(len(columns)), map(str, columns), **AS_TYPED)
    ax.set_yticks(range(len(rows)), map(str, rows), **AS_TYPED)
    ax.spines[:].set_visible(True)
    for (row, column), value in np.ndenumerate(table) if digits is not None else ():
        text = "–" if np.isnan(value) else f"{value + 0:.{digits}f}"
        colour = "white" if image.norm(value) > 0.6 else "black"
        ax.text(column, row, text, ha="center", va="center", color=colour, fontsize=12)
    return ax


def pictures(
    images: Any, titles: Sequence[str] = (), *, columns: int | None = None, ax: Axes | None = None
) -> Axes:
    """Small pictures in rows, where the largest value is black. They share one image, which draws quickly."""
    stack = np.asarray(images, dtype=float)
    count, high, wide = stack.shape
    columns = columns or count
    rows, gap = -(-count // columns), max(1, wide // 8)
    above = max(gap, round((0.3 if rows == 1 else 0.5) * high)) if len(titles) else gap
    sheet = np.full((rows * (high + above), columns * (wide + gap) - gap), np.nan)
    if ax is None:
        ax = figure(height=min(5.5, 0.3 + 9.8 * sheet.shape[0] / sheet.shape[1]))[1]
    low, span = min(0, stack.min()), np.ptp([0, 1, stack.min(), stack.max()])
    for number, image in enumerate(stack):
        top, left = number // columns * (high + above) + above, number % columns * (wide + gap)
        sheet[top : top + high, left : left + wide] = (image - low) / span
        if number < len(titles):
            ax.text(left + wide / 2 - 0.5, top - 0.6, titles[number], ha="center", va="bottom", **AS_TYPED)
    ax.imshow(sheet, cmap="Greys", vmin=-0.15, vmax=1, interpolation="nearest")
    ax.set_axis_off()
    return ax


def picture_rows(rows: Mapping[str, Any], shape: tuple[int, int], *, ax: Axes | None = None) -> Axes:
    """A named row of flat patterns per entry, so that each column can be read from top to bottom."""
    stack = np.reshape(list(rows.values()), (-1, *shape))
    ax = pictures(stack, columns=len(stack) // len(rows), ax=ax or figure(height=1.05 * len(rows))[1])
    for number, name in enumerate(rows):
        height = 1 - (number + 0.55) / len(rows)
        ax.text(-0.02, height, name, transform=ax.transAxes, ha="right", va="center", **AS_TYPED)
    return ax
