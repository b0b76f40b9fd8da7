"""The controls of an interactive figure. Each is a widget with a `value`."""

from collections.abc import Sequence
from typing import Any

import ipywidgets as ui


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


def values_of(control: ui.Widget) -> list[Any]:
    """Every value that a slider, a choice or a timeline can take."""
    if hasattr(control, "options"):
        return list(control.options)
    steps = round((control.max - control.min) / control.step)
    return [round(control.min + number * control.step, 10) + 0 for number in range(steps + 1)]


def as_shown(control: ui.Widget, value: Any) -> str:
    return format(value, control.readout_format) if isinstance(control, ui.FloatSlider) else str(value)
