"""A progress bar for terminals and notebooks. Quick work shows none, and finished work leaves none."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from IPython.core.getipython import get_ipython
from IPython.display import display
from tqdm import tqdm

QUIET_SECONDS = 1.0

_showing: list[tqdm] = []


class _CellOutput:
    """A stream that tqdm can draw on. Unlike stderr it is not red, and is wiped from the saved notebook."""

    encoding = "utf-8"

    def __init__(self) -> None:
        self._handle: Any = None

    def write(self, text: str) -> None:
        if self._handle is None:
            self._handle = display({}, raw=True, display_id=True)
        self._handle.update({"text/plain": text.strip()} if text.strip() else {}, raw=True)

    def flush(self) -> None:
        """Every write is sent at once."""


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[float], object]]:
    """Yield a function that takes the fraction of the work that is done. Only the outermost bar shows."""
    if outer := _showing[:1]:
        yield lambda fraction: outer[0].update(0)  # its clock keeps ticking
        return
    with _bar(label) as bar:
        _showing.append(bar)
        try:
            yield lambda fraction: bar.update(max(0.0, min(fraction, 0.99) - bar.n))
        finally:
            _showing[:] = [other for other in _showing if other is not bar]


def _bar(label: str) -> tqdm:
    return tqdm(
        total=1.0,
        desc=label,
        bar_format="{desc} {percentage:3.0f}% |{bar:30}| {elapsed}",
        file=_CellOutput() if hasattr(get_ipython(), "kernel") else sys.stderr,
        delay=QUIET_SECONDS,
        miniters=0,
        leave=False,
        disable=None,  # no bar when the output goes to a file
    )
