"""Submissions for the tests and the benchmark, made from the masters."""

import csv
import re

import nbformat

from tcnn_tools.homework.masters import DEFAULT_FOLDER, Master

SETS = sorted(path.stem for path in DEFAULT_FOLDER.glob("*.ipynb"))


def solved(name, term=0, edits=(), answer="My answer."):
    """The student copy with the reference solutions pasted in, after these (old, new) edits."""
    master = Master.load(name)
    notebook, reference = master.student_copy(term), {cell.id: cell.source for cell in master.notebook.cells}
    for cell in notebook.cells:
        if cell.id.endswith("-answer"):
            cell.source = (
                re.sub(r" *###.*\n?", "", reference[cell.id]) if cell.cell_type == "code" else answer
            )
    for old, new in edits:
        (cell,) = [
            cell
            for cell in notebook.cells
            if cell.cell_type == "code" and cell.id.endswith("answer") and old in cell.source
        ]
        cell.source = cell.source.replace(old, new)
    return notebook


def hand_in(folder, notebooks):
    for name, notebook in notebooks.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(notebook if isinstance(notebook, bytes) else nbformat.writes(notebook).encode())
    return folder


def table(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))
