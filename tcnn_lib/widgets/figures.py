"""Interactive figures: a drawing function that follows its controls."""

import asyncio
from collections.abc import Callable, Mapping
from typing import Any

import ipywidgets as ui
from IPython.display import display
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from tcnn_lib.plots.canvas import display_png, drawn_by, is_collected, to_png, with_caption
from tcnn_lib.plots.layouts import Layouts
from tcnn_lib.widgets.controls import Timeline, as_shown
from tcnn_lib.widgets.drawing import Album
from tcnn_lib.widgets.panel import Panel, view

GATHER_SECONDS = 0.01
FRAME_MILLISECONDS = 160
BAR = {"flex_flow": "row wrap", "align_content": "flex-start"}

Draw = Callable[..., Figure | Axes | None]


class Explorer:
    """A figure that follows its controls. See `explore`.

    draw:      a function from the controls' values to a figure.
    alt:       describes the figure for a reader who cannot see it.
    controls:  a widget for each argument of `draw`, by name.
    """

    def __init__(self, draw: Draw, alt: str, controls: Mapping[str, ui.Widget]) -> None:
        self.draw, self.alt, self.controls = draw, alt, dict(controls)
        self.panel = Panel(alt)
        self._layouts = Layouts()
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
        return to_png(self._layouts.arranged(lambda: drawn_by(lambda: self.draw(**values))))

    @property
    def settings(self) -> list[str]:
        """Each labelled control and its value, in words."""
        labelled = [control for control in self.controls.values() if getattr(control, "description", "")]
        return [f"{control.description}: {as_shown(control, control.value)}" for control in labelled]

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
        """The picture is what stays when the notebook is saved, and it must say what its controls said."""
        png = bytes(self.panel.image.value)
        display_png(with_caption(png, self.settings) if self.settings else png, self.alt, view(self.widget))


def explore(alt: str, **controls: ui.Widget) -> Callable[[Draw], Explorer]:
    """Show the function below as an interactive figure. Each keyword gives one of its arguments a control.

    The function returns a figure or its axes, or draws with pyplot. The first picture stays in the saved notebook,
    under its settings.
    """

    def show(draw: Draw) -> Explorer:
        explorer = Explorer(draw, alt, controls)
        if not is_collected(explorer):
            display(explorer)
        return explorer

    return show


def _with_play_button(time: Timeline) -> ui.Widget:
    play = ui.Play(time.value, time.min, time.max, time.step, interval=FRAME_MILLISECONDS, show_repeat=False)
    ui.jslink((play, "value"), (time, "value"))
    return ui.HBox([play, time])
