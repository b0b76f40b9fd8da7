"""Running a lesson with its exercises solved, to get hold of its figures."""

import io
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import chdir, redirect_stderr, redirect_stdout
from pathlib import Path
from typing import Any, NamedTuple

import nbformat

from tcnn_lib.plots.canvas import collecting
from tcnn_tools.exercises import exercises_in


class Cell(NamedTuple):
    """`figure` is the cell's metadata of that name: the figure's `name`, and perhaps which settings to `keep`."""

    code: str
    figure: Mapping[str, Any] | None


def solved_cells(lesson: Path) -> list[Cell]:
    cells = nbformat.read(lesson, as_version=4).cells
    solved = {exercise.stub: exercise.solved for exercise in exercises_in(cells)}
    code = [cell for cell in cells if cell.cell_type == "code"]
    return [Cell(solved.get(cell.source, cell.source), cell.metadata.get("figure")) for cell in code]


def figure_names(lesson: Path) -> list[str]:
    return [cell.figure["name"] for cell in solved_cells(lesson) if cell.figure]


def shown_by(lesson: Path) -> Iterator[tuple[Mapping[str, Any], Any]]:
    """Each named cell's metadata, and what it showed. The lesson waits at that cell until the next is asked for."""
    cells, variables = solved_cells(lesson), {"__name__": "__main__"}
    # In an empty folder, so that nobody's own drawings or uploads get into the figures.
    with tempfile.TemporaryDirectory() as empty, chdir(empty):
        for cell in cells:
            with collecting() as shown, redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()):
                exec(compile(cell.code, lesson.name, "exec"), variables)
            if cell.figure and len(shown) != 1:
                raise ValueError(
                    f"in {lesson.name}, the cell of {cell.figure['name']} shows {len(shown)} figures"
                )
            if cell.figure:
                yield cell.figure, shown[0]
