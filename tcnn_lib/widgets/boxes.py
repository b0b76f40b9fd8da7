"""Boxes that take the reader's own file, and give back a result that is theirs to keep."""

import base64
import html
import uuid
from collections.abc import Callable
from pathlib import Path
from typing import Any

import ipywidgets as ui
from IPython.display import display, update_display
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from tcnn_lib.core.runs import Runs
from tcnn_lib.files.saving import keep, table_bytes
from tcnn_lib.files.source import FileError
from tcnn_lib.plots.canvas import figure_of, to_png
from tcnn_lib.widgets.menus import ReadingMenus
from tcnn_lib.widgets.panel import error_status, status, view

Drawing = Figure | Axes
SCROLLING = "max-height: 14em; overflow: auto"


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
        self.path = ui.Text(placeholder="or type the path of a file", layout={"width": "340px"})
        self.button = ui.Button(description="Read path")
        self.message, self.downloads, self._progress = ui.HTML(), ui.HTML(), ui.Output()
        self.upload.observe(self._uploaded, "value")
        self.button.on_click(self._typed)
        self.path.on_msg(self._pressed_enter)
        bar = ui.HBox([self.upload, self.path, self.button], layout={"flex_flow": "row wrap"})
        self.widget = ui.VBox([bar, self.message, self._progress, self.downloads])
        # The result is ordinary output and no widget, since a widget dies with the kernel.
        self.outputs: dict[str, dict[str, str]] = {"text": {}, "picture": {}}
        self._display_id = ""

    def _uploaded(self, _change: object) -> None:
        for file in self.upload.value:
            self.upload.value = ()  # or the same file, sent again, would be no change
            self._take(file["name"], bytes(file["content"]))

    def _pressed_enter(self, _field: object, message: dict[str, Any], _buffers: object) -> None:
        if message.get("event") == "submit":
            self._typed()

    def _typed(self, _button: object = None) -> None:
        if path := self.path.value.strip().strip("\"'"):
            self._take(path, None)
        else:
            self.message.value = status("Type the path of a file first.")

    def _take(self, path: str, content: bytes | None) -> None:
        self.file = path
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
        drawing, text = self.handle(self.file, content)
        self._show(to_png(figure_of(drawing)), kept + text)
        self.message.value = ""

    def _forget(self) -> None:
        self.downloads.value = ""
        self._publish(text={}, picture={})

    def _show(self, png: bytes, text: str, more_html: str = "") -> None:
        # Inside <pre>, a notebook takes no $ in a name for the start of a formula.
        shown = f'<pre style="white-space: pre-wrap; {SCROLLING}">{html.escape(text)}</pre>{more_html}'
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
        self._display_id = self._display_id or uuid.uuid4().hex
        display({"text/plain": "Run this cell to get a box for your file."} | view(self.widget), raw=True)
        self._send(display)


class ProblemBox(FileBox):
    """A `FileBox` for a map or a shop. It holds them as `problem`, and the best that was found as `answer`.

    It shows how the file was read, has menus to read it in another way, and offers the answer as a CSV.

    read:   such as `tsp.read` or `jobshop.read`.
    solve:  a function from the problem to its `Runs`.
    draw:   a function from an answer to a figure, such as `plots.tour`.
    alt:    describes the figure for a reader who cannot see it.
    """

    def __init__(
        self, read: Callable[..., Any], solve: Callable[[Any], Runs], draw: Callable[[Any], Drawing], alt: str
    ) -> None:
        super().__init__(self._solve, alt)
        self.read, self.solve, self.draw = read, solve, draw
        self._problem = self._answer = None
        self.menus = ReadingMenus(lambda: FileBox._take(self, self.file, None))
        self.widget.children = [*self.widget.children[:-1], self.menus, self.downloads]

    @property
    def problem(self) -> Any:
        if self._problem is None:
            raise ValueError(
                "the box holds no problem: upload a file that it can read, and then run this again"
            )
        return self._problem

    @property
    def answer(self) -> Any:
        if self._answer is None:
            raise ValueError(
                "the box holds no answer: upload a file, wait for its picture, and then run this again"
            )
        return self._answer

    def _take(self, path: str, content: bytes | None) -> None:
        self._problem = None
        self.menus.reset()
        super()._take(path, content)

    def _solve(self, path: str, _content: bytes | None) -> tuple[Drawing, str]:
        self._problem, choices = None, self.menus.choices()
        try:
            self._problem = self.read(path, **choices)
        except FileError as refusal:
            self.menus.offer(refusal.reading, unfold=True)
            raise
        self.menus.offer(self.problem.reading, unfold=False)
        runs = self.solve(self.problem)
        if runs.best is None:
            raise ValueError(f"none of {len(runs)} runs of {runs.method} gave a valid answer. {runs.note}")
        self._answer = runs.best
        chosen = ", ".join(f"{name}={choice!r}" for name, choice in choices.items())
        lines = [
            repr(self.problem.reading),
            chosen and f"You chose {chosen}",
            f"Best of {len(runs)} runs of {runs.method}. {self.answer}",
        ]
        return self.draw(self.answer), "\n".join(filter(None, lines))

    def _forget(self) -> None:
        self._answer = None
        super()._forget()

    def _show(self, png: bytes, text: str, more_html: str = "") -> None:
        table = self.answer.table()
        self._offer("the answer (CSV)", "answer.csv", "text/csv", table_bytes(table))
        rows = f'<div class="mathjax_ignore" style="{SCROLLING}">{table.to_html(index=False)}</div>'
        super()._show(png, text, f"<details><summary>The whole answer, as a table</summary>{rows}</details>")
