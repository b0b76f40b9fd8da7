"""What every live output has: a picture, and a line of text that is also where an error shows."""

import html
import io
import traceback
from typing import Any

import ipywidgets as ui
from PIL import Image

from tcnn_lib.plots.style import RED


def status(text: str, colour: str = "inherit") -> str:
    style = f"white-space: pre-wrap; line-height: 1.4; color: {colour}"
    return f'<div role="status" style="{style}">{html.escape(text)}</div>' if text else ""


def error_status(error: Exception) -> str:
    """A refusal goes by the name that the manual gives it, whatever its class."""
    is_refusal = isinstance(error, ValueError)
    return status(
        f"ValueError: {error}" if is_refusal else "".join(traceback.format_exception_only(error)), RED
    )


def view(widget: ui.Widget) -> dict[str, Any]:
    return {kind: data for kind, data in widget._repr_mimebundle_().items() if kind != "text/plain"}


class Panel:
    def __init__(self, alt: str) -> None:
        self.image = ui.Image(format="png", layout={"max_width": "100%", "display": "none"})
        self.message = ui.HTML()
        # The Image widget has no alt text, and a tooltip crashes its view. Screen readers find this instead.
        self._alt = f'<div role="img" aria-label="{html.escape(alt)}"></div>'

    def put(self, png: bytes) -> None:
        self.image.layout.width = f"{Image.open(io.BytesIO(png)).width}px"  # at any other width it blurs
        self.image.value, self.image.layout.display, self.message.value = png, "block", self._alt

    def put_error(self, error: Exception) -> None:
        """The old picture goes, because it does not belong to the new settings."""
        self.image.layout.display, self.message.value = "none", error_status(error)
