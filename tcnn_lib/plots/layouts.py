"""Laying out the frames of a live figure."""

import re
from collections.abc import Callable, Hashable
from contextlib import nullcontext
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.text import Text

from tcnn_lib.plots.style import CourseFigure, course_style


class Layouts:
    """Frames whose labels need the same room share one layout. That halves their time, and a film holds still."""

    def __init__(self) -> None:
        self._known: dict[Hashable, list[Any]] = {}

    def arranged(self, draw: Callable[[], Figure]) -> Figure:
        fig = draw()
        engine = fig.get_layout_engine()
        if engine is None or fig.texts:  # only the engine can place a title of the whole figure
            return fig
        with (
            course_style() if isinstance(fig, CourseFigure) else nullcontext()
        ):  # in which its ticks will be drawn
            room = (tuple(fig.get_size_inches()), *map(_room_needed, fig.axes))
            if is_new := room not in self._known:
                engine.execute(fig)
                self._known[room] = [ax.get_position(original=True) for ax in fig.axes]
        if is_new and any(ax.get_adjustable() == "datalim" for ax in fig.axes):
            fig = draw()  # laying out moved the limits of a map
        fig.set_layout_engine("none")
        for ax, box in zip(fig.axes, self._known[room], strict=True):
            ax.set_position(box)
        return fig


def _room_needed(ax: Axes) -> Hashable:
    """Whatever can stick out of the axes. A title's or a label's length cannot move them, but its lines can."""
    legend = ax.get_legend()
    outside = [*ax.texts, *(legend.get_texts() if legend else [])]
    return (
        tuple(_lines(text) for text in (ax.title, ax.xaxis.label, ax.yaxis.label)),
        tuple(ax.get_title(side).count("\n") + bool(ax.get_title(side)) for side in ("left", "right")),
        frozenset(_outline(text.get_text()) for text in outside),
        (_ticks(ax.xaxis), _ticks(ax.yaxis)) if ax.axison else None,
    )


def _ticks(axis: Any) -> Hashable:
    low, high = sorted(axis.get_view_interval())
    places, formatter = axis.get_majorticklocs(), axis.get_major_formatter()
    labels = [
        label
        for place, label in zip(places, formatter.format_ticks(places), strict=True)
        if low <= place <= high
    ]
    return frozenset(map(_outline, labels)), bool(formatter.get_offset())


def _lines(text: Text) -> int:
    return len(text.get_text().splitlines())


def _outline(label: object) -> str:
    """All digits are equally wide."""
    return re.sub(r"\d", "0", str(label))
