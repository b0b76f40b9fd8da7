"""Pictures of maps and their attractors."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle
from matplotlib.ticker import MaxNLocator
from numpy.typing import ArrayLike

from tcnn_lib.plots.canvas import axes, figure
from tcnn_lib.plots.charts import dots
from tcnn_lib.plots.style import BLUE, GREY, ORANGE, RED


def cobweb(
    step: Callable[[Any], Any],
    orbit: ArrayLike,
    span: tuple[float, float],
    *,
    ax: Axes | None = None,
    **settings: Any,
) -> Axes:
    """The graph of a map, the diagonal, and an orbit bouncing between the two."""
    ax = axes(ax, xlim=span, ylim=span, **settings)
    x = np.linspace(*span, 400)
    corners = np.repeat(orbit, 2)
    ax.plot(span, span, color=GREY, linewidth=1)
    ax.plot(corners[:-1], corners[1:], color=ORANGE, linewidth=1)
    ax.plot(x, step(x), color=BLUE)
    ax.plot(corners[-1], corners[-1], "o", color=ORANGE)
    return ax


def density(
    x: ArrayLike, orbits: ArrayLike, span: tuple[float, float], *, ax: Axes | None = None, **settings: Any
) -> Axes:
    """A bifurcation diagram: column k of `orbits` holds the values visited at the evenly spaced `x[k]`."""
    across, values, rows = np.asarray(x), np.asarray(orbits), 220
    row = np.floor((values - span[0]) / (span[1] - span[0]) * rows).astype(int)
    pixel = (row * len(across) + np.arange(len(across)))[(row >= 0) & (row < rows)]
    counts = np.bincount(pixel, minlength=rows * len(across)).reshape(rows, -1)
    # Each column has its own scale, so that a thin branch and a wide band can both be seen.
    typical = counts.sum(axis=0) / np.maximum(1, (counts > 0).sum(axis=0))
    shade = np.where(counts > 0, 0.25 + 0.6 * counts / np.maximum(1, typical), 0)
    ax = axes(ax)
    extent = (across[0], across[-1], *span)
    ax.imshow(shade, cmap="Greys", vmin=0, vmax=1, origin="lower", extent=extent, aspect="auto")
    ax.ticklabel_format(useOffset=False)
    ax.locator_params(nbins=5)
    return axes(ax, **settings)


def zooms(points: ArrayLike, centre: ArrayLike, widths: Sequence[float], **settings: Any) -> Figure:
    """A cloud of (x, y) rows, and then ever smaller squares of it around `centre`."""
    cloud, middle = np.asarray(points), np.asarray(centre)
    fig, panels = figure(1 + len(widths), height=3.6)
    dots(*cloud[:50_000].T, ax=panels[0], size=0.7, aspect="equal", title="the whole set", **settings)
    for outer, ax, width in zip(panels, panels[1:], widths, strict=False):
        (left, bottom), (right, top) = middle - width / 2, middle + width / 2
        outer.add_patch(Rectangle((left, bottom), width, width, fill=False, color=RED, linewidth=2, zorder=3))
        inside = cloud[(np.abs(cloud - middle) < width / 2).all(axis=1)]
        title = f"{np.ptp(cloud[:, 0]) / width:.0f} times closer"
        dots(
            *inside[:30_000].T,
            ax=ax,
            size=0.9,
            xlim=(left, right),
            ylim=(bottom, top),
            title=title,
            **settings,
        )
        ax.set_aspect("equal")
    for ax in panels:
        ax.xaxis.set_major_locator(MaxNLocator(2))
        ax.yaxis.set_major_locator(MaxNLocator(3))
    return fig
