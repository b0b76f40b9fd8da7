"""A lesson's own figures, drawn again in the shape of a slide, with labels that a hall can read."""

import io
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure as Drawing
from matplotlib.text import Text
from matplotlib.ticker import FixedLocator
from PIL import Image

from tcnn_lib.files.saving import replace_whole
from tcnn_lib.plots import canvas
from tcnn_lib.plots.labels import BarLabels
from tcnn_lib.plots.layouts import Layouts
from tcnn_lib.widgets import Explorer
from tcnn_lib.widgets.controls import Timeline, as_shown, values_of
from tcnn_tools.frames.figures import MOST_FRAMES, ROOM, WIDTH, Control, Figure, Frame
from tcnn_tools.frames.running import shown_by

DPI, LABEL_POINTS = 144, 12  # which makes a label 24 pixels
LETTER_PIXELS = 15
SHARP = 1.5  # enough for a projector of 1920 x 1080. A film does without, to load and play quickly.


def draw_lesson(lesson: Path, folder: Path, extra: Mapping[str, Sequence[Frame]]) -> list[Figure]:
    """Save each frame that `folder` lacks, of those that the lesson keeps and of the `extra` ones."""
    figures = []
    for metadata, shown in shown_by(lesson):
        figure = describe(metadata, shown)
        draw = _drawer(figure, shown)
        for frame in [*figure.frames, *extra.get(figure.name, [])]:
            if not (path := folder / figure.file(frame)).exists():
                replace_whole(path, _webp(draw(frame)))
        figures.append(figure)
    return figures


def describe(metadata: Mapping[str, Any], shown: Explorer | tuple[Drawing, str]) -> Figure:
    if not isinstance(shown, Explorer):
        return Figure(metadata["name"], shown[1], frames=[()], height=_height(shown[0].get_figheight(), ROOM))
    labelled = {name: widget for name, widget in shown.controls.items() if getattr(widget, "description", "")}
    controls = [_control(name, widget) for name, widget in labelled.items()]
    figure = Figure(metadata["name"], shown.alt, controls, takes_input=labelled != shown.controls)
    inches = Image.open(io.BytesIO(shown.panel.image.value)).height / canvas.DPI
    figure.height = _height(inches, ROOM - figure.controls_height)
    grids: list[Mapping[str, Any]] = [{}, *metadata.get("keep", [dict.fromkeys(labelled, "all")])]
    figure.frames = sorted({frame for grid in grids for frame in figure.grid(grid)})
    if len(figure.frames) > MOST_FRAMES:
        raise ValueError(
            f"{figure.name} would have {len(figure.frames):,} frames, and the limit is {MOST_FRAMES}: "
            "list the settings to keep in its cell's metadata"
        )
    return figure


def _height(inches: float, room: int) -> int:
    """Beside its labels, a figure is as tall as in its lesson, if there is room."""
    return min(round(inches * DPI), room)


def _control(name: str, widget: Any) -> Control:
    kind: Any = (
        "timeline" if isinstance(widget, Timeline) else "menu" if isinstance(widget.value, str) else "slider"
    )
    options = [as_shown(widget, value) for value in values_of(widget)]
    return Control(name, widget.description, kind, options, options.index(as_shown(widget, widget.value)))


def _drawer(figure: Figure, shown: Explorer | tuple[Drawing, str]) -> Callable[[Frame], Drawing]:
    if not isinstance(shown, Explorer):
        return lambda _: _for_a_slide(shown[0], figure)
    layouts = Layouts()
    at_first = {name: widget.value for name, widget in shown.controls.items()}
    values = {control.name: values_of(shown.controls[control.name]) for control in figure.controls}

    def draw(frame: Frame) -> Drawing:
        settings = at_first | {name: values[name][number] for name, number in zip(values, frame, strict=True)}
        return layouts.arranged(lambda: _for_a_slide(canvas.drawn_by(lambda: shown.draw(**settings)), figure))

    return draw


def _for_a_slide(drawing: Drawing, figure: Figure) -> Drawing:
    drawing.set_size_inches(WIDTH / DPI, figure.height / DPI)
    drawing.set_dpi(DPI if figure.timeline else DPI * SHARP)
    for text in drawing.findobj(Text):
        text.set_fontsize(LABEL_POINTS)
    for labels in drawing.findobj(BarLabels):
        labels.sizes, labels.angles = [LABEL_POINTS], (0, 90)
    for ax in filter(_has_crowded_ticks, drawing.axes):
        ax.tick_params(axis="x", labelrotation=90)
    return drawing


def _has_crowded_ticks(ax: Axes) -> bool:
    """Matplotlib spaces the ticks that it chooses itself, but not those that a lesson names."""
    if not isinstance(ax.xaxis.get_major_locator(), FixedLocator):
        return False
    letters = sum(len(label.get_text()) + 0.5 for label in ax.get_xticklabels())
    return letters * LETTER_PIXELS > ax.get_position().width * WIDTH


def _webp(drawing: Drawing) -> bytes:
    saved = io.BytesIO()
    canvas.to_picture(drawing).save(saved, "webp", quality=85, method=2)
    return saved.getvalue()
