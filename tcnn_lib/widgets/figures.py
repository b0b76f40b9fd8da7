"""Interactive figures: a drawing function that follows its controls."""

import asyncio
from collections.abc import Callable, Mapping
from typing import Any

import ipywidgets as ui
from IPython.display import display
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from tcnn_lib.plots.canvas import display_png, figure_of, to_png
from tcnn_lib.widgets.controls import Timeline
from tcnn_lib.widgets.drawing import Album
from tcnn_lib.widgets.panel import Panel, view

GATHER_SECONDS = 0.01
FRAME_MILLISECONDS = 160
BAR = {"flex_flow": "row wrap", "align_content": "flex-start"}

Draw = Callable[..., Figure | Axes]


class Explorer:
    """A figure that follows its controls. See `explore`.

    draw:      a function from the controls' values to a figure.
    alt:       describes the figure for a reader who cannot see it.
    controls:  a widget for each argument of `draw`, by name.
    """

    def __init__(self, draw: Draw, alt: str, controls: Mapping[str, ui.Widget]) -> None:
        self.draw, self.alt, self.controls = draw, alt, dict(controls)
        self.panel = Panel(alt)
        self._positions: list[Any] = []
        self._scheduled = False
        self.panel.put(self.render())
        for control in self.controls.values():
            control.observe(self._request_redraw, "value")
        rows = [_with_play_button(c) if isinstance(c, Timeline) else c for c in self.controls.values()]
        albums = [
            row for row in rows if isinstance(row, Album)
        ]  # which are tall, and have the rest beside them
        rest = ui.HBox([row for row in rows if row not in albums], layout=BAR | {"flex": "1 1 400px"})
        bar = ui.HBox([*albums, rest], layout=BAR)
        self.widget = ui.VBox([bar, self.panel.image, self.panel.message])

    def render(self, **changes: Any) -> bytes:
        """The PNG for the controls' present values, or with some of them changed."""
        values = {name: control.value for name, control in self.controls.items()} | changes
        fig = figure_of(self.draw(**values))
        # Lay out once: that halves the time of a frame, and the axes hold still while a film plays.
        if len(self._positions) != len(fig.axes):
            fig.draw_without_rendering()
            self._positions = [
                (ax.get_position(original=True), ax.xaxis.label.get_position(), ax.yaxis.label.get_position())
                for ax in fig.axes
            ]
            fig = figure_of(self.draw(**values))  # laying out moved the limits of any map: start afresh
        fig.set_layout_engine("none")
        for ax, (box, *labels) in zip(fig.axes, self._positions, strict=True):
            ax.set_position(box)
            for axis, (x, y) in zip((ax.xaxis, ax.yaxis), labels, strict=True):
                axis.set_label_coords(x, y, transform=axis.label.get_transform())
        return to_png(fig)

    def _request_redraw(self, _change: object) -> None:
        """Draw a moment later, so that all the moves that arrived during the last frame cost one frame."""
        if self._scheduled:
            return
        try:
            asyncio.get_running_loop().call_later(GATHER_SECONDS, self._redraw)
            self._scheduled = True
        except RuntimeError:  # no kernel, and so no queue of moves
            self._redraw()

    def _redraw(self) -> None:
        self._scheduled = False
        try:
            self.panel.put(self.render())
        except Exception as error:
            self.panel.put_error(error)

    def _ipython_display_(self) -> None:
        display_png(self.panel.image.value, self.alt, view(self.widget))


def explore(alt: str, **controls: ui.Widget) -> Callable[[Draw], Explorer]:
    """Show the function below as an interactive figure. Each keyword gives one of its arguments a control.

    The function returns a figure or its axes. The first picture stays in the saved notebook.
    """

    def show(draw: Draw) -> Explorer:
        explorer = Explorer(draw, alt, controls)
        display(explorer)
        return explorer

    return show


def _with_play_button(time: Timeline) -> ui.Widget:
    play = ui.Play(time.value, time.min, time.max, time.step, interval=FRAME_MILLISECONDS, show_repeat=False)
    ui.jslink((play, "value"), (time, "value"))
    return ui.HBox([play, time])
