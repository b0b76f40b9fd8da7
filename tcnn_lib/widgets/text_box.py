"""A control whose value is a text that the reader types."""

from collections.abc import Callable
from pathlib import Path

import ipywidgets as ui
import traitlets

from tcnn_lib.files.saving import replace_whole
from tcnn_lib.widgets.panel import error_status, status

MONOSPACE = "<style>.tcnn-typed textarea { font-family: monospace; line-height: 1.2; tab-size: 2; white-space: pre }</style>"


class TextBox(ui.HBox):
    """A box to type in, with a button. Its value is the last text that was handed in, and that `read` accepted.

    example:  what it holds at first.
    read:     a function that raises ValueError, with the cause, for a text that cannot be used.
    file:     where the reader's own text is kept, so that it is still there tomorrow.
    button:   the words on the button.
    """

    value = traitlets.Unicode()

    def __init__(self, example: str, read: Callable[[str], object], file: str | Path, button: str) -> None:
        self.example, self.read, self.file = example, read, Path(file)
        self.area = ui.Textarea(example, rows=len(example.splitlines()) + 1, layout={"width": "220px"})
        self.area.add_class("tcnn-typed")
        self.hand_in = ui.Button(description=button)
        self.reset = ui.Button(description="Show the example")
        self.message = ui.HTML(layout={"width": "240px"})
        side = ui.VBox([self.hand_in, self.reset, self.message, ui.HTML(MONOSPACE)])
        super().__init__([self.area, side], value=example, layout={"flex_flow": "row wrap"})
        self.hand_in.on_click(lambda _: self._try(self._keep))
        self.reset.on_click(lambda _: self._try(self._show_example))
        if self.file.exists():
            self._try(self._resume)

    def _try(self, action: Callable[[], None]) -> None:
        self.message.value = ""
        try:
            action()
        except (ValueError, OSError) as error:
            self.message.value = error_status(error)

    def _accept(self) -> None:
        try:
            self.read(self.area.value)
        except ValueError as error:
            raise ValueError(f"{error}\nThe picture has not changed.") from None
        self.value = self.area.value

    def _keep(self) -> None:
        self._accept()
        if self.value != self.example:
            replace_whole(self.file, self.value.encode())
            self.message.value = status(f"What you typed is kept beside this notebook, as {self.file}")

    def _resume(self) -> None:
        self.area.value = self.file.read_text("utf-8")
        self._accept()

    def _show_example(self) -> None:
        self.area.value = self.value = self.example
        if self.file.exists():
            self.message.value = status("Your own text is kept. To see it, run this cell again.")
