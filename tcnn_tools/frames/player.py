"""A figure as HTML, for a deck and for the site. player.js gives it its controls."""

import html
import json
from dataclasses import asdict
from pathlib import Path

from tcnn_tools.frames.figures import FRAMES_PER_SECOND, WIDTH, Figure, Frame

FILES = [Path(__file__).with_name(name) for name in ("player.js", "player.css")]


def player_html(
    figure: Figure, start: Frame, folder: str, *, plays: bool = False, source: str = "src"
) -> str:
    """`folder` is the address of the frames, and `source` the attribute that loads the first of them."""
    described = {
        "address": f"{folder}/{figure.name}",
        "controls": [asdict(control) for control in figure.controls],
        "frames": figure.frames,
        "start": start,
        "rate": FRAMES_PER_SECOND,
    }
    data = html.escape(json.dumps(described, separators=(",", ":")))
    picture = (
        f'<img {source}="{html.escape(folder)}/{figure.file(start)}" alt="{html.escape(figure.alt)}" '
        f'width="{WIDTH}" height="{figure.height}">'
    )
    return f'<div class="player{" plays" * plays}" data-figure="{data}"><div class="picture">{picture}</div></div>'
