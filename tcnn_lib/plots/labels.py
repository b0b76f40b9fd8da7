"""Labels that find their places as the figure is drawn, which is when their sizes on the page are known."""

from collections.abc import Sequence
from itertools import product
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.patheffects import withStroke
from matplotlib.text import Text
from matplotlib.transforms import IdentityTransform
from numpy.typing import NDArray
from scipy.spatial.distance import cdist

from tcnn_lib.plots.canvas import drawable_labels, font_note
from tcnn_lib.plots.style import AS_TYPED, GREY

Array = NDArray[np.float64]

HALO = withStroke(linewidth=3, foreground="white")
REACHES = (4, 12, 22, 35, 50, 70, 95, 125)  # in points: past the first, a thin line joins a name to its dot
HIDES_A_LINE, CROSSES_A_NAME = 40, 80  # each is as bad as a line of so many points
NAME_ALL, MOST_TRIED = 80, 150  # on a fuller map, only names that are near their dots and hide nothing
_ANGLES = np.radians([45, 0, 90, 135, 180, -45, -90, -135, 22, 68, 112, 158, -22, -68, -112, -158])
_DIRECTIONS = np.tile(np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)]), (len(REACHES), 1))
_DISTANCES = np.repeat(REACHES, len(_ANGLES))
_ALONG = np.linspace(0, 1, 16)[:, None, None]


class _Placer(Artist):
    """Is drawn before the labels of its axes, and moves them."""

    zorder = -1

    def __init__(self, ax: Axes) -> None:
        super().__init__()
        self.ax = ax
        self.set_in_layout(False)
        ax.add_artist(self)

    def text(self, words: str, place: Sequence[float], **settings: Any) -> Text:
        centred: dict[str, Any] = {"ha": "center", "va": "center", "in_layout": False, "zorder": 4}
        return self.ax.annotate(
            words, (place[0], place[1]), (0, 0), textcoords="offset points", **centred | settings, **AS_TYPED
        )


class PointNames(_Placer):
    """A name beside each point, off the `legs` if it can be. One with no room is left out, and a note counts them."""

    def __init__(self, ax: Axes, points: Array, names: Sequence[str], legs: Array) -> None:
        super().__init__(ax)
        tried = np.arange(0, len(points), -(-len(points) // MOST_TRIED))
        # The crowded ones choose first, or they would need the longest lines.
        room = np.sort(cdist(points[tried], points), axis=1)[:, 1:4].sum(axis=1)
        self.points, self.legs, self.tried = points, legs, tried[np.argsort(room, kind="stable")]
        self.highest_cost = np.inf if len(points) <= NAME_ALL else 2 * REACHES[1]
        size, labels = 11 if len(points) <= 30 else 9, drawable_labels(names)
        self.names: list[Any] = [
            self.text(labels[i], points[i], fontsize=size, path_effects=[HALO]) for i in self.tried
        ]
        self.leaders = LineCollection([], colors=GREY, linewidths=0.6, transform=IdentityTransform())
        ax.add_collection(self.leaders, autolim=False)
        self.font_note = font_note(names)
        self.note = self.text(
            "", (1, 1), xycoords="axes fraction", ha="right", va="top", fontsize=9, color=GREY
        )

    def draw(self, renderer: Any) -> None:
        pixels, frame = self.ax.transData.transform, self.ax.bbox.get_points()
        point, dots = renderer.points_to_pixels(1), pixels(self.points)
        ends = pixels(self.legs.reshape(-1, 2)).reshape(-1, 2, 2)
        ink = _between(ends[:, 0], ends[:, 1]).reshape(-1, 2)
        taken, leaders = np.empty((0, 4)), []
        for name, dot in zip(self.names, dots[self.tried], strict=True):
            name.set_visible(True)
            half = np.divide(Text.get_window_extent(name, renderer).size, 2) + point
            tips = dot + point * _DISTANCES[:, None] * _DIRECTIONS
            centres = tips + half * _DIRECTIONS / np.abs(_DIRECTIONS).max(axis=1, keepdims=True)
            boxes = np.hstack([centres - half, centres + half])
            free = (boxes[:, :2] >= frame[0]).all(axis=1) & (boxes[:, 2:] <= frame[1]).all(axis=1)
            free &= ~_overlaps(boxes, taken).any(axis=1) & ~_covers(boxes, dots).any(axis=1)
            on_a_name = (
                _covers(taken, _between(dot, tips).reshape(-1, 2)).any(axis=0).reshape(len(_ALONG), -1)
            )
            cost = (
                _DISTANCES
                + HIDES_A_LINE * _covers(boxes, ink).any(axis=1)
                + CROSSES_A_NAME * on_a_name.any(axis=0)
            )
            best = int(np.where(free, cost, np.inf).argmin())
            name.set_visible(bool(free[best] and cost[best] <= self.highest_cost))
            if name.get_visible():
                name.xyann = (centres[best] - dot) / point
                taken = np.vstack([taken, boxes[best]])
            if name.get_visible() and _DISTANCES[best] > REACHES[0]:
                leaders.append([dot, tips[best]])
                ink = np.vstack([ink, _between(dot, tips[[best]])[:, 0]])
        self.leaders.set_segments(leaders)
        count = f"{len(taken)} of {len(dots):,} names shown" * (len(taken) < len(dots))
        self.note.set_text("\n".join(filter(None, [count, self.font_note])))


class BarLabels(_Placer):
    """In each bar, the first of its wordings that fits. `bars` has a row of start, end and height for each."""

    angles: Sequence[float] = (0,)

    def __init__(
        self, ax: Axes, bars: Array, wordings: Sequence[Sequence[str]], sizes: Sequence[float]
    ) -> None:
        super().__init__(ax)
        self.bars, self.wordings, self.sizes = bars, wordings, sizes
        self.labels = [
            self.text(each[0], ((start + end) / 2, y))
            for (start, end, y), each in zip(bars, wordings, strict=True)
        ]

    def draw(self, renderer: Any) -> None:
        scale = self.ax.bbox.width / np.ptp(self.ax.get_xlim())
        for (start, end, _), label, wordings in zip(self.bars, self.labels, self.wordings, strict=True):
            for angle, words, size in product(self.angles, wordings, self.sizes):
                label.set(text=words, fontsize=size, rotation=angle, visible=True)
                if (
                    Text.get_window_extent(label, renderer).width + min(len(words), 6) - 1
                    <= (end - start) * scale
                ):
                    break
            else:
                label.set_visible(False)


def _between(start: Array, end: Array) -> Array:
    return start + _ALONG * (end - start)


def _overlaps(boxes: Array, others: Array) -> NDArray[np.bool_]:
    """A box is left, bottom, right, top."""
    one, other = boxes.T[:, :, None], others.T[:, None, :]
    return (one[0] < other[2]) & (other[0] < one[2]) & (one[1] < other[3]) & (other[1] < one[3])


def _covers(boxes: Array, points: Array) -> NDArray[np.bool_]:
    return _overlaps(boxes, np.hstack([points - 1, points + 1]))
