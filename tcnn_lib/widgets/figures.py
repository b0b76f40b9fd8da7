"""Interactive figures: `explore`, and a box that takes the reader's own file."""

import asyncio
import html
import traceback
from collections.abc import Callable, Mapping
from typing import Any

import ipywidgets as ui
from IPython.display import display
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from tcnn_lib.plots.canvas import DPI, WIDTH_INCHES, display_png, figure_of, to_png
from tcnn_lib.widgets.controls import Timeline

GATHER_SECONDS = 0.01
FRAME_MILLISECONDS = 160

Draw = Callable[..., Figure | Axes]


class _Panel:
    """A picture with a line of text under it, which is where an error shows."""

    def __init__(self, alt: str) -> None:
        layout = {"width": f"{WIDTH_INCHES * DPI:.0f}px", "max_width": "100%", "display": "none"}
        self.image = ui.Image(format="png", layout=layout)
        self.message = ui.HTML()
        # The Image widget has no alt text, and a tooltip crashes its view. Screen readers find this instead.
        self._alt = f'<div role="img" aria-label="{html.escape(alt)}"></div>'

    def put(self, png: bytes | None, text: str = "", colour: str = "inherit") -> None:
        if png is not None:
            self.image.value = png
        self.image.layout.display = "none" if png is None else "block"
        style = f"white-space: pre-wrap; line-height: 1.4; color: {colour}"
        status = f'<div role="status" style="{style}">{html.escape(text)}</div>' if text else ""
        self.message.value = status + (self._alt if png else "")

    def put_error(self, error: Exception) -> None:
        """The old picture goes, because it does not belong to the new settings."""
        self.put(None, "".join(traceback.format_exception_only(error)), colour="#D55E00")


class Explorer:
    """A figure that follows its controls. See `explore`.

    draw:      a function from the controls' values to a figure.
    alt:       describes the figure for a reader who cannot see it.
    controls:  a widget for each argument of `draw`, by name.
    """

    def __init__(self, draw: Draw, alt: str, controls: Mapping[str, ui.Widget]) -> None:
        self.draw, self.alt, self.controls = draw, alt, dict(controls)
        self.panel = _Panel(alt)
        self._positions: list[Any] = []
        self._scheduled = False
        self.panel.put(self.render())
        for control in self.controls.values():
            control.observe(self._request_redraw, "value")
        rows = [_with_play_button(c) if isinstance(c, Timeline) else c for c in self.controls.values()]
        bar = ui.HBox(rows, layout={"flex_flow": "row wrap"})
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
        display_png(self.panel.image.value, self.alt, _view(self.widget))


def explore(alt: str, **controls: ui.Widget) -> Callable[[Draw], Explorer]:
    """Show the function below as an interactive figure. Each keyword gives one of its arguments a control.

    The function returns a figure or its axes. The first picture stays in the saved notebook.
    """

    def show(draw: Draw) -> Explorer:
        explorer = Explorer(draw, alt, controls)
        display(explorer)
        return explorer

    return show


class FileBox:
    """Takes a file by upload or path, and shows the figure and text from `handle(path, content)`.

    handle:  a function that returns a figure and a line of text. `content` is an upload's bytes, or None for a
             path.
    alt:     describes the figure for a reader who cannot see it.
    """

    def __init__(self, handle: Callable[[str, bytes | None], tuple[Figure | Axes, str]], alt: str) -> None:
        self.handle = handle
        self.panel = _Panel(alt)
        self.upload = ui.FileUpload(description="Upload")
        self.path = ui.Text(placeholder="or type the path of a file", layout={"width": "340px"})
        self.button = ui.Button(description="Read path")
        self.upload.observe(self._uploaded, "value")
        self.button.on_click(lambda _: self._take(self.path.value.strip().strip("\"'"), None))
        bar = ui.HBox([self.upload, self.path, self.button])
        self.widget = ui.VBox([bar, self.panel.message, self.panel.image])

    def _uploaded(self, _change: object) -> None:
        for file in self.upload.value:
            self.upload.value = ()  # or the same file, sent again, would be no change
            self._take(file["name"], bytes(file["content"]))

    def _take(self, path: str, content: bytes | None) -> None:
        if not path:
            self.panel.put(None, "Type the path of a file first.")
            return
        self.panel.put(None, f"Working on {path} ...")
        try:
            drawing, text = self.handle(path, content)
            self.panel.put(to_png(figure_of(drawing)), text)
        except Exception as error:
            self.panel.put_error(error)

    def _ipython_display_(self) -> None:
        display({"text/plain": "Run this cell to get a box for your file."} | _view(self.widget), raw=True)


def _with_play_button(time: Timeline) -> ui.Widget:
    play = ui.Play(time.value, time.min, time.max, time.step, interval=FRAME_MILLISECONDS, show_repeat=False)
    ui.jslink((play, "value"), (time, "value"))
    return ui.HBox([play, time])


def _view(widget: ui.Widget) -> dict[str, Any]:
    return {kind: data for kind, data in widget._repr_mimebundle_().items() if kind != "text/plain"}
