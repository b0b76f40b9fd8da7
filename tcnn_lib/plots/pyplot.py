"""Living with pyplot, so that `plt.title`, `plt.savefig` and `plt.show` act on the course's figures too."""

import importlib
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from unittest import mock

from IPython.core.getipython import get_ipython
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure


def _in_use() -> Any:
    """Pyplot, or None in a script that has not imported it. There it would only open windows and hoard figures."""
    wanted = "matplotlib.pyplot" in sys.modules or hasattr(get_ipython(), "kernel")
    return importlib.import_module("matplotlib.pyplot") if wanted else None


def new_figure(kind: type[Figure], **options: Any) -> Figure:
    if plt := _in_use():
        return plt.figure(FigureClass=kind, **options)
    return FigureCanvasAgg(kind(**options)).figure


def release(fig: Figure) -> None:
    """Pyplot forgets the figure, and so does not show it when the cell ends."""
    if plt := _in_use():
        plt.close(fig)


@contextmanager
def captured() -> Iterator[list[Figure]]:
    """Pyplot shows and keeps none of the figures that are made inside. Afterwards they are in the list."""
    made: list[Figure] = []
    if not (plt := _in_use()):
        yield made
        return
    # A figure that is still open is set aside, or `plt.plot` would draw on it at every frame.
    before = [plt.figure(number) for number in plt.get_fignums()]
    plt.close("all")
    try:
        with mock.patch.object(plt, "show", lambda *_, **__: None):
            yield made
    finally:
        made += [plt.figure(number) for number in plt.get_fignums()]
        plt.close("all")
        for fig in before:
            plt.figure(fig)
