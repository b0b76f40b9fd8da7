"""The course's look. It holds inside the course's own figures, and leaves matplotlib's settings alone."""

import inspect
import io
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any

import matplotlib as mpl
from matplotlib import font_manager, rcsetup
from matplotlib.axes import Axes
from matplotlib.figure import Figure, FigureBase

from tcnn_lib.plots import pyplot

# Okabe and Ito's colours, which colour-blind readers can tell apart.
BLUE, ORANGE, GREEN, RED, PURPLE, GREY = "#0072B2", "#E69F00", "#009E73", "#D55E00", "#CC79A7", "#666666"
COLOURS = (BLUE, ORANGE, GREEN, RED, PURPLE, GREY)

CHINESE_FONTS = (
    "Noto Sans CJK SC",
    "Noto Sans CJK JP",
    "Microsoft YaHei",
    "PingFang SC",
    "WenQuanYi Zen Hei",
    "Noto Serif CJK JP",
    "SimHei",
    "Hiragino Sans GB",
)
_installed = {font.name for font in font_manager.fontManager.ttflist}
FONTS = ["DejaVu Sans", *(name for name in CHINESE_FONTS if name in _installed)]

# For a user's own words, on any axes: a $ is no formula, and a Chinese name finds its font.
AS_TYPED: dict[str, Any] = {"parse_math": False, "fontfamily": FONTS}

SETTINGS: Any = {
    "font.size": 13,
    "font.family": FONTS,
    "axes.titlesize": 14,
    "axes.titley": 1.0,  # spares every frame a search for the title's place
    "axes.prop_cycle": rcsetup.cycler(color=COLOURS),
    "axes.formatter.min_exponent": 4,  # 0.1 and 100 on a log axis, and not powers of ten
    "axes.spines.top": False,
    "axes.spines.right": False,
    "legend.fontsize": 12,
    "legend.framealpha": 0.9,
    "legend.edgecolor": "none",
    "lines.linewidth": 2,
    "figure.constrained_layout.w_pad": 0.1,
    "figure.constrained_layout.h_pad": 0.07,
}
STYLE = dict(mpl.RcParams(SETTINGS))


@contextmanager
def course_style() -> Iterator[None]:
    """Like `mpl.rc_context`, which copies and checks every setting, and so would slow each frame of a slider."""
    theirs = {name: mpl.rcParams._get(name) for name in STYLE}
    try:
        for name, value in STYLE.items():
            mpl.rcParams._set(name, value)
        yield
    finally:
        for name, value in theirs.items():
            mpl.rcParams._set(name, value)


def _styling(names: Iterable[str]) -> Callable[[Any], Any]:
    """Matplotlib reads its settings whenever it makes a line or a label, so such methods run inside STYLE."""

    def decorate(cls: Any) -> Any:
        for name in names:
            setattr(cls, name, course_style()(getattr(cls, name)))
        return cls

    return decorate


def _drawing_methods(cls: type) -> list[str]:
    own = [name for name, member in vars(cls).items() if inspect.isfunction(member)]
    return [name for name in own if not name.startswith(("_", "get_"))]


@_styling([*_drawing_methods(Axes), "set_xticks", "set_yticks", "tick_params"])
class CourseAxes(Axes):
    """Axes on which a lesson's own `plot`, `text` and `legend` have the course's look."""

    def _repr_mimebundle_(self, **_: Any) -> dict[str, bytes]:
        """As a cell's last line, they show their figure."""
        figure: Any = self.get_figure(root=True)
        return figure._repr_mimebundle_()


@_styling([*_drawing_methods(FigureBase), "__init__", "draw"])
class CourseFigure(Figure):
    """A figure that is laid out and drawn in the course's look."""

    def _repr_mimebundle_(self, **_: Any) -> dict[str, bytes]:
        """As a cell's last line it shows itself, and pyplot must not show it again."""
        pyplot.release(self)
        return {"image/png": self._repr_png_()}

    def _repr_png_(self) -> bytes:
        png = io.BytesIO()
        self.savefig(png, format="png")
        return png.getvalue()
