"""Interactive figures, their controls, and boxes for the reader's own files."""

from tcnn_lib.widgets.boxes import FileBox, ProblemBox
from tcnn_lib.widgets.controls import choice, slider, timeline
from tcnn_lib.widgets.drawing import Album, Sketchpad
from tcnn_lib.widgets.figures import Explorer, explore

__all__ = [
    "Album",
    "Explorer",
    "FileBox",
    "ProblemBox",
    "Sketchpad",
    "choice",
    "explore",
    "slider",
    "timeline",
]
