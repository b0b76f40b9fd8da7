"""Controls whose values are pictures: a pad to draw on, and an album of the reader's own."""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path

import anywidget
import ipywidgets as ui
import numpy as np
import traitlets
from numpy.typing import ArrayLike, NDArray

from tcnn_lib.files.saving import replace_whole
from tcnn_lib.memory import read_picture
from tcnn_lib.memory.patterns import as_spins
from tcnn_lib.widgets.panel import error_status, status

MOST_OWN = 12

Picture = NDArray[np.int64]


def _rows(picture: ArrayLike, _widget: object = None) -> tuple[tuple[int, ...], ...]:
    return tuple(map(tuple, np.asarray(picture).tolist()))


class Sketchpad(anywidget.AnyWidget):
    """A grid of pixels to draw on, by dragging or clicking. Its value is a tuple of rows of -1 and +1.

    picture:  what it shows at first: rows of -1 and +1.
    brush:    the width of a stroke, in pixels.
    """

    _esm = files(__package__).joinpath("sketchpad.js").read_text("utf-8")
    value = traitlets.Tuple().tag(sync=True, from_json=_rows)
    brush = traitlets.Int().tag(sync=True)

    def __init__(self, picture: ArrayLike, brush: int = 1) -> None:
        super().__init__(value=_rows(picture), brush=brush)


@dataclass(frozen=True, eq=False)
class Stored:
    """The pictures of an album, by name, and the name of the one that its menu shows."""

    pictures: dict[str, Picture]
    chosen: str


class Album(ui.HBox):
    """A control that stores the reader's drawings and photographs. Its value has `pictures` by name, and `chosen`.

    examples:  {name: a square picture of -1 and +1}. These are always there, and set the size of the rest.
    file:      where the reader's own pictures are kept, so that they are still there tomorrow.
    """

    value = traitlets.Instance(Stored)

    def __init__(self, examples: Mapping[str, ArrayLike], file: str | Path = "my-memories.json") -> None:
        self.examples, self.file = {name: as_spins(picture) for name, picture in examples.items()}, Path(file)
        self.side = len(next(iter(self.examples.values())))
        self.pad = Sketchpad(np.full((self.side, self.side), -1), brush=max(1, self.side // 13))
        wide = {"width": "200px"}
        self.store = ui.Button(description="Store the drawing", layout=wide)
        self.upload = ui.FileUpload(
            description="Upload photographs", accept="image/*", multiple=True, layout=wide
        )
        self.menu = ui.Dropdown(layout=wide)
        self.forget = ui.Button(description="Forget this picture", layout=wide)
        self.message = ui.HTML(layout=wide | {"max_height": "110px", "overflow": "auto"})
        side = [
            self.store,
            self.upload,
            ui.Label("The picture to damage:"),
            self.menu,
            self.forget,
            self.message,
        ]
        super().__init__(
            [self.pad, ui.VBox(side, layout={"margin": "0 10px"})],
            layout={"flex_flow": "row wrap", "width": "480px"},
        )
        self.store.on_click(lambda _: self._change(self._store_drawing))
        self.upload.observe(self._uploaded, "value")
        self.forget.on_click(self._forget_chosen)
        self._list(self._load())
        self.menu.observe(self._choose, "value")

    def _uploaded(self, _change: object) -> None:
        if self.upload.value:
            self._change(self._store_photographs)

    def _change(self, edit: Callable[[dict[str, Picture]], str]) -> None:
        """The file is read afresh, since another notebook may have added to it."""
        try:
            own = self._load()
            self.message.value = status(edit(own))
            drawn = {
                name: ["".join(row) for row in np.where(picture > 0, "#", ".")]
                for name, picture in own.items()
            }
            replace_whole(self.file, json.dumps(drawn, indent=0).encode())
            self._list(own)
        except (ValueError, OSError) as error:
            self.message.value = error_status(error)

    def _store_drawing(self, own: dict[str, Picture]) -> str:
        drawing = np.array(self.pad.value)
        if (drawing < 0).all():
            return "Draw something first."
        name = self._add(own, "drawing", drawing)
        self.pad.value = _rows(np.full_like(drawing, -1))
        return f"Stored {name}."

    def _store_photographs(self, own: dict[str, Picture]) -> str:
        uploads, self.upload.value, before, faults = self.upload.value, (), set(own), []
        for upload in uploads:
            try:
                picture = read_picture(upload["name"], self.side, content=bytes(upload["content"]))
                self._add(own, Path(upload["name"]).stem, picture)
            except ValueError as error:  # one bad file must not cost the others
                faults.append(f"Not stored: {error}.")
        stored = ", ".join(name for name in own if name not in before)
        return "\n".join(filter(None, [stored and f"Stored {stored}.", *faults]))

    def _add(self, own: dict[str, Picture], name: str, picture: Picture) -> str:
        """Return the name that it gets."""
        every = self.examples | own
        if same := [other for other in every if np.array_equal(every[other], picture)]:
            raise ValueError(f"{name} is stored already, as {same[0]}")
        if len(own) >= MOST_OWN:
            raise ValueError(f"{name} would pass the limit of {MOST_OWN}: forget one first")
        free = next(
            each for each in (name, *(f"{name} {n}" for n in range(2, len(every) + 2))) if each not in every
        )
        own[free] = picture
        return free

    def _forget_chosen(self, _button: object) -> None:
        def drop(own: dict[str, Picture]) -> str:
            own.pop(chosen, None)
            return f"Forgot {chosen}."

        if (chosen := self.value.chosen) not in self.examples:
            self._change(drop)
            self.menu.index = 0  # an example, so that a double click forgets only one

    def _load(self) -> dict[str, Picture]:
        try:
            drawn = json.loads(self.file.read_bytes()) if self.file.exists() else {}
            return {
                name: np.where(np.reshape([*map(list, rows)], (self.side, self.side)) == "#", 1, -1)
                for name, rows in drawn.items()
            }
        except (ValueError, AttributeError, TypeError):
            raise ValueError(
                f"{self.file} holds no pictures of {self.side} x {self.side} pixels: rename it, or pass another file="
            ) from None

    def _list(self, own: dict[str, Picture]) -> None:
        """The newest picture is chosen."""
        self._pictures = self.examples | own
        self.menu.options = list(self._pictures)
        self.menu.value = list(self._pictures)[-1]
        self._choose()

    def _choose(self, _change: object = None) -> None:
        if self.menu.value is not None:
            self.value, self.forget.disabled = (
                Stored(self._pictures, self.menu.value),
                self.menu.value in self.examples,
            )
