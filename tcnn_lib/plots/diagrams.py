"""Drawings that explain: a nerve cell, its model, wiring, a chain, two flows, a circuit, and the cube of states."""

from collections.abc import Mapping, Sequence
from itertools import combinations, product
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Ellipse, Polygon, Rectangle

from tcnn_lib.plots.canvas import axes
from tcnn_lib.plots.style import BLUE, GREEN, GREY, ORANGE, RED

Point = Sequence[float] | np.ndarray


def nerve_cell(ax: Axes | None = None) -> Axes:
    ax = sheet(ax, (-3.2, 7.2), (-3.2, 3.2), "a nerve cell")
    rng = np.random.default_rng(3)

    def branch(start: complex, direction: complex, depth: int, colour: str, bulbs: bool) -> None:
        end = start + direction
        ax.plot([start.real, end.real], [start.imag, end.imag], color=colour, linewidth=1 + depth)
        for turn in (-0.5, 0.5) if depth else ():
            branch(
                end, 0.62 * direction * np.exp(1j * (turn + rng.normal(0, 0.15))), depth - 1, colour, bulbs
            )
        if bulbs and not depth:
            ax.plot(end.real, end.imag, "o", color=RED, markersize=6)

    for angle in np.linspace(1.3, 5.0, 6):
        branch(0, 1.3 * np.exp(1j * angle), 3, BLUE, bulbs=False)
    ax.plot([0, 5], [0, 0], color=GREEN, linewidth=4)
    for angle in (-0.8, 0, 0.8):
        branch(5, 0.9 * np.exp(1j * angle), 2, GREEN, bulbs=True)
    ax.add_patch(Ellipse((0, 0), 1.5, 1.3, color=ORANGE, zorder=3))
    arrow(ax, (2, 0.4), (4, 0.4))
    labels = {"dendrites": (-1.7, 2.9), "cell body": (1.9, -1.1), "axon": (4, -0.5), "spikes": (3, 0.9)}
    _label(ax, labels | {"synapses": (5.9, 2.1)})
    return ax


def model_neuron(ax: Axes | None = None) -> Axes:
    ax = sheet(ax, (-3.6, 6.8), (-3.2, 3.2), "its model")
    for number, y in zip("₁₂₃", (2, 0, -2), strict=True):
        arrow(ax, (-2.6, y), (0.3, 0), BLUE, gap=20)
        _label(ax, {f"x{number}": (-3.1, y), f"w{number}": (-1.5, 0.62 * y + 0.45)})
    arrow(ax, (0.3, 2.2), (0.3, 0), GREY, gap=20)
    arrow(ax, (0.3, 0), (3.2, 0), "black", gap=20)
    arrow(ax, (3.2, 0), (5.8, 0), GREEN)
    node(ax, (0.3, 0), "Σ")
    node(ax, (3.2, 0), "f")
    _label(
        ax, {"bias b": (0.3, 2.6), "h": (1.7, 0.5), "v": (6.2, 0), "add": (0.5, -1.3), "decide": (3.2, -1.3)}
    )
    return ax


def layers(sizes: Sequence[int], *, ax: Axes | None = None, title: str = "") -> Axes:
    """A feedforward network, from left to right."""
    ax = sheet(ax, (-0.8, 2 * len(sizes) - 1.2), (-max(sizes) / 2, max(sizes) / 2), title)
    places = [[(2 * depth, i - (size - 1) / 2) for i in range(size)] for depth, size in enumerate(sizes)]
    for earlier, later in zip(places, places[1:], strict=False):
        for start, end in product(earlier, later):
            arrow(ax, start, end, GREY, gap=14)
    for place in (place for layer in places for place in layer):
        node(ax, place, size=26)
    return ax


def ring(neurons: int, *, ax: Axes | None = None, title: str = "") -> Axes:
    """A feedback network, in which every neuron hears every other."""
    ax = sheet(ax, (-2, 2), (-2, 2), title)
    angles = 2 * np.pi * np.arange(neurons) / neurons
    places = 1.5 * np.column_stack([np.sin(angles), np.cos(angles)])
    for start, end in combinations(places, 2):
        arrow(ax, start, end, GREY, gap=14)
        arrow(ax, end, start, GREY, gap=14)
    for place in places:
        node(ax, place, size=26)
    return ax


def chain(
    stages: Sequence[str], forward: Sequence[str], backward: Sequence[str], *, ax: Axes | None = None
) -> Axes:
    """Stages in a row, with labelled arrows onward above and back below. An empty label leaves its arrow out."""
    ax = sheet(ax, (-1, 3 * len(stages) - 2), (-1.3, 1.3), "")
    for number, text in enumerate(stages):
        node(ax, (3 * number, 0), text, size=58, colour="white")
    for number, (onward, back) in enumerate(zip(forward, backward, strict=True)):
        left, right = 3 * number + 0.65, 3 * number + 2.35
        for label, start, end, y, colour in [
            (onward, left, right, 0.25, BLUE),
            (back, right, left, -0.25, RED),
        ]:
            if label:
                arrow(ax, (start, y), (end, y), colour, width=2.5)
                ax.text((left + right) / 2, 2.8 * y, label, ha="center", va="center", color=colour)
    return ax


def flows(boxes: tuple[str, str], onward: str, back: str, *, ax: Axes | None = None, title: str = "") -> Axes:
    """Two boxes, with a labelled arrow each way."""
    ax = sheet(ax, (-3.1, 3.1), (-1.5, 1.5), title)
    for x, text in zip((-2.2, 2.2), boxes, strict=True):
        ax.add_patch(Rectangle((x - 0.8, -0.8), 1.6, 1.6, fc="#C6E0F0", ec="black"))
        _label(ax, {text: (x, 0)})
    arrow(ax, (-1.3, 0.3), (1.3, 0.3), BLUE, width=4)
    arrow(ax, (1.3, -0.3), (-1.3, -0.3), RED, width=4)
    _label(ax, {onward: (0, 0.85), back: (0, -0.85)})
    return ax


def circuit(ax: Axes | None = None) -> Axes:
    """One neuron of Hopfield's continuous network."""
    ax = sheet(ax, (-1.5, 13), (-2.6, 2.4), "")

    def wire(*corners: Point) -> None:
        ax.plot(*np.array(corners).T, color="black", linewidth=1.5)

    def box(x: float, y: float, wide: float, high: float, colour: str) -> None:
        ax.add_patch(Rectangle((x - wide / 2, y - high / 2), wide, high, fc=colour, ec="black", zorder=3))

    for number, y in zip("₁₂₃", (1.3, 0, -1.3), strict=True):
        wire((0, y), (3, y), (3, 0))
        box(1.5, y, 1.2, 0.35, BLUE)
        _label(ax, {f"v{number}": (-0.5, y), f"Wᵢ{number}": (1.5, y + 0.5)})
    wire((3, 0), (12, 0))
    arrow(ax, (4, 1.6), (4, 0))
    wire((5.3, 0), (5.3, -2), (7.2, -2), (7.2, -1.15))
    box(5.3, -1, 0.35, 1.1, "white")
    for corners in [[(7.2, 0), (7.2, -0.85)], [(6.8, -0.85), (7.6, -0.85)], [(6.8, -1.15), (7.6, -1.15)]]:
        wire(*corners)
    wire((6.25, -2), (6.25, -2.25))
    for half, y in [(0.35, -2.25), (0.22, -2.37), (0.09, -2.49)]:
        wire((6.25 - half, y), (6.25 + half, y))
    ax.add_patch(Polygon([(9, -0.8), (9, 0.8), (10.6, 0)], fc=ORANGE, ec="black", zorder=3))
    _label(ax, {"current bᵢ": (4, 2), "voltage uᵢ": (6.3, 0.4), "f": (9.5, 0)})
    _label(ax, {r"$R_\mathrm{in}$": (4.6, -1), r"$C_\mathrm{in}$": (8.1, -1)})
    _label(ax, {"amplifier": (9.8, 1.2), "vᵢ": (12.5, 0)})
    return ax


def cube(energies: Mapping[tuple[int, ...], float], path: Sequence[Any], *, ax: Axes | None = None) -> Axes:
    """The eight states of three neurons with their energies, the lowest in blue, and a path among them."""
    ax = sheet(ax, (-0.5, 4.5), (-0.5, 3.6), "")
    corner = {state: np.array(state) @ [[2.7, 0], [0, 2.1], [1.3, 0.95]] for state in energies}
    for one, other in combinations(corner, 2):
        if np.abs(np.subtract(one, other)).sum() == 1:
            ax.plot(*np.transpose([corner[one], corner[other]]), color="#BBBBBB", linewidth=1.5)
    visits = [tuple(state) for state in path]
    for start, end in zip(visits, visits[1:], strict=False):
        if start != end:
            arrow(ax, corner[start], corner[end], RED, gap=27, width=3)
    for state, energy in energies.items():
        colour = "#9CCBE8" if energy == min(energies.values()) else "white"
        text = f"{''.join(map(str, state))}\nE={energy:g}"
        node(ax, corner[state], text, size=52, colour=colour, edge=RED if state == visits[-1] else "black")
    return ax


def cut(edges: Any, sides: Any, *, ax: Axes | None = None, title: str = "") -> Axes:
    """A graph whose nodes stand in two columns, by their side. Edges that stay within a side are red."""
    ax, side = sheet(ax, (-2.4, 2.4), (-1.7, 1.7), title), np.asarray(sides).astype(int)
    places = np.empty((len(side), 2))
    for team, direction in enumerate((-1, 1)):
        angles = np.linspace(-1.1, 1.1, np.sum(side == team))
        places[side == team] = np.column_stack([direction * 2 * np.cos(angles), 1.6 * np.sin(angles)])
        ax.plot(*places[side == team].T, "os"[team], color=(BLUE, ORANGE)[team], markersize=13, zorder=3)
    for i, j in edges:
        style: Any = (
            {"color": RED, "linewidth": 3} if side[i] == side[j] else {"color": GREY, "linewidth": 0.8}
        )
        ax.plot(*places[[i, j]].T, **style)
    return ax


def sheet(ax: Axes | None, xlim: Point, ylim: Point, title: str) -> Axes:
    ax = axes(ax, xlim=xlim, ylim=ylim, aspect="equal", title=title)
    ax.set_axis_off()
    return ax


def _label(ax: Axes, places: Mapping[str, Point]) -> None:
    for text, (x, y) in places.items():
        ax.text(x, y, text, ha="center", va="center", zorder=5)


def node(
    ax: Axes, place: Point, text: str = "", size: int = 38, colour: str = ORANGE, edge: str = "black"
) -> None:
    thick = 1 if edge == "black" else 4
    rim: Any = {"markeredgecolor": edge, "markeredgewidth": thick}
    ax.plot(*place, "o", markersize=size, color=colour, zorder=4, clip_on=False, **rim)
    _label(ax, {text: place})


def arrow(ax: Axes, start: Any, end: Any, colour: str = "black", gap: int = 0, width: float = 1.5) -> None:
    style = {"arrowstyle": "-|>", "color": colour, "linewidth": width, "shrinkA": 0, "shrinkB": gap}
    ax.annotate("", end, start, arrowprops=style)
