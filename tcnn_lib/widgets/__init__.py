"""Interactive figures, their controls, and boxes for the reader's own files."""

from tcnn_lib.widgets.controls import choice, slider, timeline
from tcnn_lib.widgets.drawing import Album, Sketchpad
from tcnn_lib.widgets.figures import Explorer, explore
from tcnn_lib.widgets.file_box import FileBox
from tcnn_lib.widgets.problem_box import ProblemBox
from tcnn_lib.widgets.text_box import TextBox

__all__ = [
    "Album",
    "Explorer",
    "FileBox",
    "ProblemBox",
    "Sketchpad",
    "TextBox",
    "choice",
    "explore",
    "slider",
    "timeline",
]
