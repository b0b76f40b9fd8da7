"""A cut, a colouring or a clique, drawn on its graph."""

from typing import Any

import networkx as nx
import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from numpy.typing import NDArray

from tcnn_lib.graphs import Clique, Labelling, MaxCut
from tcnn_lib.plots.canvas import drawable_labels, figure, font_note
from tcnn_lib.plots.labels import HALO
from tcnn_lib.plots.style import AS_TYPED, COLOURS, GREY, ORANGE, RED

MOST_NAMES, MOST_SPRINGS = 40, 1000  # beyond that, laying out by springs takes too long
SHAPES = "os^DvP*X<>ph"


def labelling(answer: Labelling, *, positions: Any = None, ax: Axes | None = None, **settings: Any) -> Axes:
    """An answer to a problem from `graphs`. Each label has a colour and a shape of its own.

    Red edges are those that a cut leaves uncut, or those of a clique. `positions` is {node: (x, y)}. Left out, a
    cut's sides face each other, a clique stands inside a ring of the other nodes, and a colouring finds its shape.
    """
    if not isinstance(answer, Labelling):
        raise ValueError(f"there is nothing to draw: got {answer!r}, and expected one such as runs.best")
    problem, labels = answer.problem, np.array(list(answer.labels.values()))
    xy = (
        _layout(answer, labels)
        if positions is None
        else np.array([positions[node] for node in problem.nodes])
    )
    ax = figure(height=6)[1] if ax is None else ax
    ax.set(**{"title": repr(answer)} | settings)
    ax.set_axis_off()

    first, second = labels[problem.edges.T]
    marked = (first == second) & ((first == 1) | (not isinstance(problem, Clique)))
    for chosen, colour, width in [(~marked, GREY, 0.8), (marked, RED, 2.5)]:
        faint = min(1, 10 / np.sqrt(1 + chosen.sum())) * (0.6 if colour == GREY else 1)
        lines = list(xy[problem.edges[chosen]])
        ax.add_collection(
            LineCollection(lines, colors=colour, linewidths=width * max(faint, 0.4), alpha=faint)
        )
    size = np.clip(100 * np.sqrt(ax.get_position().width / len(xy)), 3, 14)
    for label in np.unique(labels):
        colour = (GREY, ORANGE)[label] if isinstance(problem, Clique) else COLOURS[label % len(COLOURS)]
        shape = SHAPES[(label + label // len(SHAPES)) % len(SHAPES)]
        ax.plot(*xy[labels == label].T, shape, color=colour, markersize=size, zorder=3)
    names = drawable_labels([str(node) for node in problem.nodes])
    named = np.full(len(xy), True) if len(xy) <= MOST_NAMES else isinstance(problem, Clique) & (labels == 1)
    for node in np.flatnonzero(named)[:MOST_NAMES]:
        away = 14 * (xy[node] - xy.mean(axis=0)) / (np.linalg.norm(xy[node] - xy.mean(axis=0)) or 1)
        place: Any = {
            "ha": "left" if away[0] >= 0 else "right",
            "va": "center",
            "textcoords": "offset points",
        }
        ax.annotate(names[node], xy[node], away, fontsize=11, path_effects=[HALO], **place, **AS_TYPED)
    if named.any():
        ax.set_title(font_note(list(map(str, problem.nodes))), loc="right", fontsize=8, color=GREY)
    ax.margins(0.12)
    return ax


def _layout(answer: Labelling, labels: NDArray[np.int64]) -> NDArray[np.float64]:
    if not isinstance(answer.problem, MaxCut | Clique) and len(labels) <= MOST_SPRINGS:
        places = nx.spring_layout(answer.problem.graph, weight=None, seed=0, method="energy")
        return np.array([places[node] for node in answer.problem.nodes])
    xy = np.empty((len(labels), 2))
    for label in np.unique(labels):
        share = (np.arange(np.sum(labels == label)) + 0.5) / np.sum(labels == label)
        if isinstance(answer.problem, Clique):
            turns, radius = share, (1, 0.5)[label]
        else:  # an arc for each label, with gaps between them
            turns, radius = 0.25 + (label + 0.15 + 0.7 * share) / answer.problem.label_count, 1
        xy[labels == label] = radius * np.column_stack([np.cos(2 * np.pi * turns), np.sin(2 * np.pi * turns)])
    return xy
