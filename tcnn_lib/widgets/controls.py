"""The controls of an interactive figure. Each is a widget with a `value`."""

from collections.abc import Sequence
from typing import Any

import ipywidgets as ui
import numpy as np
from numpy.typing import ArrayLike
from traitlets import Tuple


def _labelled(label: str) -> dict[str, Any]:
    return {"description": label, "style": {"description_width": "initial"}, "layout": {"width": "460px"}}


def slider(label: str, low: float, high: float, step: float, value: float) -> ui.Widget:
    if all(isinstance(number, int) for number in (low, high, step)):
        return ui.IntSlider(value, low, high, step, **_labelled(label))
    decimals = len(f"{step:.10f}".rstrip("0").partition(".")[2])
    return ui.FloatSlider(
        value, min=low, max=high, step=step, readout_format=f".{decimals}f", **_labelled(label)
    )


def choice(label: str, options: Sequence[Any], value: Any = None) -> ui.Widget:
    """A slider over numbers that are not evenly spaced, or a menu of words."""
    kind = ui.Dropdown if isinstance(options[0], str) else ui.SelectionSlider
    return kind(options=list(options), value=options[0] if value is None else value, **_labelled(label))


class Timeline(ui.IntSlider):
    """A slider through time, to which `explore` adds a play button."""


def timeline(label: str, last: int, step: int = 1, value: int = 0) -> ui.Widget:
    """From 0 to `last`, rounded up to a whole number of steps."""
    return Timeline(value, 0, -(-last // step) * step, step, **_labelled(label))


class Sketchpad(ui.VBox):
    """A grid of pixels to click on and off. Its value is a tuple of rows of -1 and +1.

    picture:  what it shows at first: rows of -1 and +1.
    """

    value = Tuple()

    def __init__(self, picture: ArrayLike) -> None:
        rows, columns = np.shape(picture)
        self.options = [_rows(np.full((rows, columns), ink)) for ink in (-1, 1)]
        shared = {
            "layout": ui.Layout(width="22px", height="22px", margin="1px", padding="0"),
            "style": ui.ButtonStyle(),
        }
        self._pixels = {place: ui.Button(**shared) for place in np.ndindex(rows, columns)}
        for place, button in self._pixels.items():
            button.on_click(lambda _, place=place: self._flip(place))
        clear = ui.Button(description="Clear")
        clear.on_click(lambda _: self.set_trait("value", self.options[0]))
        grid = ui.GridBox(
            list(self._pixels.values()), layout={"grid_template_columns": f"repeat({columns}, 24px)"}
        )
        super().__init__([grid, clear])
        self.add_class("sketchpad")
        self.observe(self._paint, "value")
        self.value = _rows(picture)

    def _flip(self, place: tuple[int, ...]) -> None:
        picture = np.array(self.value)
        picture[place] *= -1
        self.value = _rows(picture)

    def _paint(self, _change: object) -> None:
        for (row, column), button in self._pixels.items():
            button.button_style = "primary" if self.value[row][column] > 0 else ""


def _rows(picture: ArrayLike) -> tuple[tuple[int, ...], ...]:
    return tuple(map(tuple, np.asarray(picture).tolist()))
