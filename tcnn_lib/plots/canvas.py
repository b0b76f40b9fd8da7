"""New figures, and the way from one to a picture in a notebook."""

import base64
import io
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from typing import Any

from IPython.display import display
from matplotlib import font_manager
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image

from tcnn_lib.plots import pyplot
from tcnn_lib.plots.style import AS_TYPED, FONTS, CourseAxes, CourseFigure

WIDTH_INCHES, DPI = 10.0, 100
LONGEST_LABEL = 32
LETTER_PIXELS = 10

_collection: ContextVar[list[Any] | None] = ContextVar("collection", default=None)


def figure(
    columns: int = 1,
    rows: int = 1,
    *,
    height: float | None = None,
    widths: Sequence[float] | None = None,
    **sharing: Any,
) -> tuple[Figure, Any]:
    """A figure as wide as the page, and its axes. In a notebook it is pyplot's current figure, until it is shown."""
    size = (WIDTH_INCHES, height or 1.2 + 2.6 * rows)
    fig = pyplot.new_figure(CourseFigure, figsize=size, dpi=DPI, layout="constrained")
    options: Any = {"subplot_kw": {"axes_class": CourseAxes}} | sharing
    return fig, fig.subplots(rows, columns, width_ratios=widths, **options)


def axes(ax: Axes | None, **settings: Any) -> Axes:
    """`ax`, or the axes of a new figure, with labels and limits set."""
    ax = figure()[1] if ax is None else ax
    ax.set(**settings)
    return ax


def drawable_labels(names: Sequence[str]) -> list[str]:
    """A name that no installed font can draw gives way to its number."""
    return [
        _shortened(name) if set(map(ord, name)) <= _drawable() else str(number)
        for number, name in enumerate(names)
    ]


def font_note(names: Sequence[str]) -> str:
    """What a figure must say if `drawable_labels` put numbers for any of these."""
    lacking = any(not set(map(ord, name)) <= _drawable() for name in names)
    return "No font here has some names: they show as numbers, from 0" * lacking


def _shortened(name: str) -> str:
    """In its middle, since long names that begin alike often differ at their ends."""
    half = LONGEST_LABEL // 2
    return name if len(name) <= LONGEST_LABEL else f"{name[:half]}…{name[1 - half :]}"


@cache
def _drawable() -> set[int]:
    fonts = (font_manager.get_font(font_manager.findfont(name)) for name in FONTS)
    return {code for font in fonts for code in font.get_charmap()}


def figure_of(drawing: Figure | Axes) -> Figure:
    fig = drawing.get_figure(root=True) if isinstance(drawing, Axes) else drawing
    if not isinstance(fig, Figure):
        raise ValueError(f"expected a figure or its axes, not {drawing!r}: is a return missing?")
    return fig


def drawn_by(draw: Callable[[], Any]) -> Figure:
    """The figure that a function returns, or else the last that it made. None of them shows by itself."""
    with pyplot.captured() as made:
        drawing = draw()
    return made[-1] if made and not isinstance(drawing, Figure | Axes) else figure_of(drawing)


def to_picture(fig: Figure) -> Image.Image:
    pyplot.release(fig)
    canvas = FigureCanvasAgg(fig)
    canvas.draw()
    return Image.frombuffer("RGBA", canvas.get_width_height(), canvas.buffer_rgba()).convert("RGB")


def to_png(fig: Figure) -> bytes:
    """Quick and large, for a frame that is only looked at."""
    png = io.BytesIO()
    to_picture(fig).save(png, "png", compress_level=1)
    return png.getvalue()


def with_caption(png: bytes, phrases: Sequence[str]) -> bytes:
    """The picture, under as many lines as hold these phrases."""
    picture, lines = Image.open(io.BytesIO(png)), [""]
    for phrase in phrases:
        lines += [""] * (bool(lines[-1]) and len(lines[-1] + phrase) > picture.width // LETTER_PIXELS)
        lines[-1] += f"{phrase}     "
    strip = CourseFigure(figsize=(picture.width / DPI, 0.1 + 0.25 * len(lines)), dpi=DPI, facecolor="0.95")
    strip.text(0.012, 0.5, "\n".join(lines), va="center", **AS_TYPED)
    caption = Image.open(io.BytesIO(to_png(strip)))
    both = Image.new("RGB", (picture.width, caption.height + picture.height), "white")
    both.paste(caption)
    both.paste(picture, (0, caption.height))
    joined = io.BytesIO()
    both.save(joined, "png", compress_level=1)
    return joined.getvalue()


def display_png(png: bytes, alt: str, also: dict[str, Any] | None = None) -> None:
    """This picture is saved with the notebook, so it is cut to 256 colours and a third of the size."""
    small = io.BytesIO()
    Image.open(io.BytesIO(png)).quantize(256, Image.Quantize.MAXCOVERAGE).save(small, "png")
    bundle = {"image/png": base64.b64encode(small.getvalue()).decode(), "text/plain": alt} | (also or {})
    display(bundle, metadata={"image/png": {"alt": alt}}, raw=True)


def show(drawing: Figure | Axes, alt: str = "A figure.") -> None:
    """Display a figure. `alt` describes it for a reader who cannot see it."""
    fig = figure_of(drawing)
    pyplot.release(fig)
    if not is_collected((fig, alt)):
        display_png(to_png(fig), alt)


@contextmanager
def collecting() -> Iterator[list[Any]]:
    """Inside, no figure is displayed. The list gets each live one, and each still one with its description."""
    shown: list[Any] = []
    outer = _collection.set(shown)
    try:
        yield shown
    finally:
        _collection.reset(outer)


def is_collected(shown: object) -> bool:
    """Hand a figure to `collecting`, if that is under way."""
    if (collection := _collection.get()) is not None:
        collection.append(shown)
    return collection is not None
