"""Cities, tours, and the network that is looking for one."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.colors import to_rgb
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator
from numpy.typing import ArrayLike, NDArray

from tcnn_lib.core.runs import Trace, format_cost
from tcnn_lib.plots.canvas import axes, drawable_labels, figure
from tcnn_lib.plots.labels import NAME_ALL, PointNames
from tcnn_lib.plots.style import AS_TYPED, BLUE, COLOURS, RED
from tcnn_lib.tsp import Cities, Tour, decode

FEW = 30
MAP_INCHES = 5  # with its title, it fits the window of a laptop of 1366 x 768
OPENING_SWEEPS = 30  # the energy of a random start is huge, and would flatten the rest of the curve


def tour(
    route: Tour, *, ax: Axes | None = None, names: bool = True, width: float = 2, **settings: Any
) -> Axes:
    if route is None:
        raise ValueError("there is no tour to draw: no run was valid")
    is_full_panel = ax is not None and len(route.cities) > NAME_ALL  # a few names would only clutter it
    ax, xy = _map(route.cities, ax, {"title": _caption(route)} | settings)
    loop = xy[[*route.order, route.order[0]]]
    ax.plot(*loop.T, color=BLUE, linewidth=width)
    if names and not is_full_panel:
        _name(route.cities, ax, xy, np.stack([loop[:-1], loop[1:]], axis=1))
    return ax


def legs(
    cities: Cities,
    v: ArrayLike,
    *,
    ax: Axes | None = None,
    names: bool = False,
    colour: str = BLUE,
    heading: str = "",
    **settings: Any,
) -> Axes:
    """What outputs v have in mind, tour or not: a leg is as dark as its two neurons are jointly on."""
    outputs = np.asarray(v)
    title = f"{heading}\n{_caption(decode(cities, outputs))}".strip()
    ax, xy = _map(cities, ax, {"title": title} | settings)
    shares = outputs / np.maximum(1, outputs.sum(axis=0))  # or a start with everything on would look sure
    onward = shares @ np.roll(shares, -1, axis=1).T
    strength = np.triu(onward + onward.T, k=1)
    pairs = np.argwhere(strength > 0.02)
    shades = [(*to_rgb(colour), min(1.0, float(strength[a, b])) ** 0.7) for a, b in pairs]
    ax.add_collection(LineCollection(list(xy[pairs]), colors=shades, linewidths=2.5))
    if names:
        _name(cities, ax, xy, np.empty((0, 2, 2)))  # avoiding no leg, the names hold still in a film
    return ax


def neuron_grid(cities: Cities, v: ArrayLike, *, ax: Axes | None = None, **settings: Any) -> Axes:
    ax = axes(
        ax, **{"xlabel": "position in the tour", "ylabel": "city", "title": "outputs (dark is 1)"} | settings
    )
    ax.imshow(np.asarray(v), cmap="Blues", vmin=0, vmax=1, interpolation="nearest")
    ax.spines[:].set_visible(True)
    ax.xaxis.set_major_locator(MaxNLocator(5, integer=True))
    if len(cities) <= 12:
        ax.set_yticks(range(len(cities)), drawable_labels(cities.names), **AS_TYPED)
    return ax


def energy_history(
    traces: Mapping[str, Trace], *, sweep: int | None = None, ax: Axes | None = None, **settings: Any
) -> Axes:
    """Each run's energy, with a line at `sweep`. A run that stopped early is carried on at its last value."""
    longest = max(len(trace.energy) for trace in traces.values())
    later = np.concatenate(
        [trace.energy[min(OPENING_SWEEPS, len(trace.energy) - 1) :] for trace in traces.values()]
    )
    limits = (min(0, 1.1 * later.min()), max(1e-9, 1.15 * later.max()))
    ax = axes(ax, **{"xlabel": "sweep", "ylabel": "energy E", "ylim": limits} | settings)
    for (label, trace), colour in zip(traces.items(), COLOURS, strict=False):
        energy = np.pad(trace.energy, (0, longest - len(trace.energy)), "edge")
        ax.plot(energy, color=colour, linewidth=1.2, label=label)
    if len(traces) > 1:
        ax.legend(loc="upper right", handlelength=1)
    if sweep is not None:
        ax.axvline(sweep, color=RED, linewidth=1.5, linestyle="--")
    return ax


def network_frame(cities: Cities, trace: Trace, sweep: int, control: str | None = "z") -> Figure:
    """Neuron grid, map and energy, side by side, at one sweep of a run."""
    sweep = min(sweep, len(trace.v) - 1)
    fig, (left, middle, right) = figure(3)
    neuron_grid(cities, trace.v[sweep], ax=left)
    legs(cities, trace.v[sweep], ax=middle, names=True)
    # The value that led to this state: the last row drives no step.
    title = f"{control} = {trace.control[max(0, sweep - 1)]:.4f}" if control else ""
    energy_history({"": trace}, sweep=sweep, ax=right, title=title)
    return fig


def _caption(route: Tour | None) -> str:
    if route is None:
        return "not a tour"
    return f"tour of {format_cost(route.length)}" + (" km" if route.cities.geographic else "")


def _map(cities: Cities, ax: Axes | None, settings: dict[str, Any]) -> tuple[Axes, NDArray[Any]]:
    """Draw the cities. Those known only by their distances stand on a circle."""
    xy, aspect, labels = cities.coordinates, 1.0, ("x", "y")
    if xy is None:
        angle = np.linspace(0, 2 * np.pi, len(cities), endpoint=False)
        xy, labels = np.column_stack([np.sin(angle), np.cos(angle)]), ("no map: not to scale", "")
        settings = {"xticks": [], "yticks": []} | settings
    elif cities.geographic:
        aspect, labels = 1 / max(0.2, np.cos(np.radians(xy[:, 1].mean()))), ("longitude (°)", "latitude (°)")
    ax = figure(height=MAP_INCHES)[1] if ax is None else ax
    ax.set(**{"xlabel": labels[0], "ylabel": labels[1]} | settings)
    ax.set_aspect(aspect, adjustable="datalim")
    ax.margins(0.12 if len(cities) <= FEW else 0.05)
    ax.locator_params(nbins=4)
    ax.plot(*xy.T, "o", color="black", markersize=5 if len(cities) <= 100 else 1.5, zorder=3)
    return ax, xy


def _name(cities: Cities, ax: Axes, xy: NDArray[Any], legs: NDArray[Any]) -> None:
    n = len(cities)
    if n > FEW and not cities.reading and cities.names == list(map(str, range(n))):
        return  # the numbers of made-up cities tell nobody anything
    PointNames(ax, xy, cities.names, legs if n <= 1000 else legs[:0])  # more legs are too short to matter
