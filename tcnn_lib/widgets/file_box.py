"""A box that takes the reader's own file, and gives back a result that is theirs to keep."""

import base64
import html
import uuid
from collections.abc import Callable
from importlib.resources import files
from pathlib import Path

import anywidget
import ipywidgets as ui
import traitlets
from IPython.display import display, update_display
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from tcnn_lib.files.saving import keep
from tcnn_lib.plots import pyplot
from tcnn_lib.plots.canvas import figure_of, to_png
from tcnn_lib.widgets.panel import error_status, status, view

Drawing = Figure | Axes
SCROLLING = "max-height: 20em; overflow: auto"


class _PathField(anywidget.AnyWidget):
    _esm = files(__package__).joinpath("path_field.js").read_text("utf-8")
    value = traitlets.Unicode().tag(sync=True)


class FileBox:
    """Takes a file by upload or path, and shows the figure and text from `handle(path, content)`.

    An upload is kept beside the notebook, and replaces no other file. The result is saved with the notebook.

    handle:  a function that returns a figure and a line of text. `content` is an upload's bytes, or None for a
             path.
    alt:     describes the figure for a reader who cannot see it.
    """

    def __init__(self, handle: Callable[[str, bytes | None], tuple[Drawing, str]], alt: str) -> None:
        self.handle, self.alt, self.file = handle, alt, ""
        self.upload = ui.FileUpload(description="Upload")
        self.path = _PathField()
        self.message, self.downloads, self._progress = ui.HTML(), ui.HTML(), ui.Output()
        self.upload.observe(self._uploaded, "value")
        self.path.on_msg(self._typed)
        bar = ui.HBox([self.upload, self.path], layout={"flex_flow": "row wrap"})
        self.widget = ui.VBox([bar, self.message, self._progress, self.downloads])
        # The result is ordinary output and no widget, since a widget dies with the kernel.
        self.outputs: dict[str, dict[str, str]] = {"text": {}, "picture": {}}
        self._display_id = ""

    def _uploaded(self, _change: object) -> None:
        for file in self.upload.value:
            self.upload.value = ()  # or the same file, sent again, would be no change
            self._take(file["name"], bytes(file["content"]))

    def _typed(self, _field: object, message: dict[str, str], _buffers: object) -> None:
        if path := message["path"].strip().strip("\"'"):
            self._take(path, None)
        else:
            self.message.value = status("Type the path of a file first.")

    def _take(self, path: str, content: bytes | None) -> None:
        self._run(path, content)

    def _resume(self) -> None:
        """Is called when the box first shows."""

    def _run(self, path: str, content: bytes | None) -> None:
        self.file = self.path.value = path
        with self._progress:
            try:
                self._forget()  # the last result does not belong to this file
                self._work(content)
            except KeyboardInterrupt:
                self._forget()
                self.message.value = status(
                    f"Stopped, with no result. To start on {self.file} again, press Read path."
                )
            except Exception as error:
                self._forget()
                self.message.value = error_status(error)

    def _work(self, content: bytes | None) -> None:
        kept = ""
        if content is not None:
            self.file = self.path.value = str(keep(self.file, content))
            kept = f"Your upload is kept beside this notebook, as {self.file}\n"
        self._progress.clear_output()
        self.message.value = status(f"Working on {self.file} ...")
        with pyplot.captured():
            drawing, text = self.handle(self.file, content)
        self._show(to_png(figure_of(drawing)), kept + text)
        self.message.value = ""

    def _forget(self) -> None:
        self.downloads.value = ""
        self._publish(text={}, picture={})

    def _show(self, png: bytes, text: str, more_html: str = "") -> None:
        # Inside <pre>, a notebook takes no $ in a name for the start of a formula.
        shown = f'<pre style="white-space: pre-wrap; word-break: normal; {SCROLLING}">{html.escape(text)}</pre>{more_html}'
        picture = {"image/png": base64.b64encode(png).decode(), "text/plain": self.alt}
        self._publish(text={"text/html": shown, "text/plain": text}, picture=picture)
        self._offer("the picture (PNG)", "picture.png", "image/png", png)

    def _offer(self, what: str, ending: str, kind: str, content: bytes) -> None:
        name = html.escape(f"{Path(self.file).stem}-{ending}")
        address = f"data:{kind};base64,{base64.b64encode(content).decode()}"
        style = "color: var(--jp-content-link-color); text-decoration: underline; margin-right: 2em"
        self.downloads.value += f'<a download="{name}" href="{address}" style="{style}">Download {what}</a>'

    def _publish(self, **outputs: dict[str, str]) -> None:
        self.outputs = outputs
        if self._display_id:
            self._send(update_display)

    def _send(self, how: Callable[..., object]) -> None:
        for part, bundle in self.outputs.items():
            how(
                bundle,
                raw=True,
                display_id=self._display_id + part,
                metadata={"image/png": {"alt": self.alt}},
            )

    def _ipython_display_(self) -> None:
        display({"text/plain": "Run this cell to get a box for your file."} | view(self.widget), raw=True)
        if not self._display_id:
            self._resume()
            self._display_id = uuid.uuid4().hex
        self._send(display)
