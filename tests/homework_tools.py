"""Submissions for the tests and the benchmark, made from the masters, and a lecturer's moves."""

import csv
import io
import re
import zipfile
from contextlib import contextmanager
from functools import cache

import nbformat
import openpyxl
from support import UNDER_WINE, skip_under_wine

from tcnn_tools.cli import main
from tcnn_tools.homework.handed_in.cells import read_notebook
from tcnn_tools.homework.handed_in.submissions import Submission
from tcnn_tools.homework.masters import DEFAULT_FOLDER
from tcnn_tools.homework.running.marking import mark
from tcnn_tools.homework.running.process import Limits, Process
from tcnn_tools.homework.running.sandbox import sandbox_problem
from tcnn_tools.homework.validation import load_master

SETS = sorted(path.stem for path in DEFAULT_FOLDER.glob("*.ipynb"))
SET, FULL = "hw2_memory", 18  # the set for tests of the grader itself, and its marks for code
TUNE = "return np.roll(X, -1, axis=0).T @ X"
NO_SANDBOX = sandbox_problem()

master_of = cache(load_master)


if (
    UNDER_WINE
):  # asked for another process's CPU time, Wine gives that of the tests, which would fail every answer
    Process._count_seconds = lambda self: 0.0


def require_cpu_times():
    skip_under_wine("it cannot tell another process's CPU time")


def solved(name=SET, term=0, edits=(), answer="My answer.", who=None):
    """The student copy with the reference solutions pasted in, after these (old, new) edits."""
    master = master_of(name)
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
    if who:
        cell_of(notebook, "who").source = 'NAME = "{}"\nSTUDENT_ID = "{}"'.format(*who)
    return notebook


def cell_of(notebook, cell_id):
    return next(cell for cell in notebook.cells if cell.id == cell_id)


def as_bytes(notebook):
    return notebook if isinstance(notebook, bytes) else nbformat.v4.writes(notebook).encode()


def submission(notebook, name=SET):
    return Submission(read_notebook(as_bytes(notebook)), master_of(name))


def verdict(notebook, number, name=SET, **limits):
    """Mark one coded question."""
    if limits.get("seconds", 30) <= 1:
        require_cpu_times()
    handed, question = submission(notebook, name), master_of(name).coded[number - 1]
    tasks = [task for task in handed.tasks() if task.question is question]
    outcome = mark(tasks, handed.master, Limits(sandboxed=not NO_SANDBOX, **limits), lambda: None)
    return handed.verdicts(outcome.verdicts)[question.name]


def hand_in(folder, notebooks):
    for name, notebook in notebooks.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(as_bytes(notebook))
    return folder


def zipped(files):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, notebook in files.items():
            archive.writestr(name, as_bytes(notebook))
    return content.getvalue()


def tcnn(*arguments):
    main(["homework", *map(str, arguments)])


def grade(source, out, *options, name=SET):
    """The rows of grades.csv, by their file, or else by their student."""
    trust = ["--trust-student-code"] * bool(NO_SANDBOX)
    tcnn("grade", name, *filter(None, [source]), "--out", out, *options, *trust)
    return {row["file"] or row["student"]: row for row in table(out / "grades.csv")}


def table(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def sheet_rows(path, sheet="answers"):
    header, *rows = openpyxl.load_workbook(path)[sheet].values
    return [dict(zip(header, row, strict=True)) for row in rows]


@contextmanager
def editing(out, sheet="answers"):
    book = openpyxl.load_workbook(out / "marking.xlsx")
    yield book[sheet]
    book.save(out / "marking.xlsx")


def enter(out, where, values, sheet="answers"):
    """Type these values, by heading, into each row of the marking workbook that has the cells `where`."""
    with editing(out, sheet) as cells:
        columns = {cell.value: cell.column - 1 for cell in cells[1]}
        rows = [
            row for row in cells.iter_rows(2) if all(row[columns[k]].value == v for k, v in where.items())
        ]
        assert rows
        for row in rows:
            for heading, value in values.items():
                row[columns[heading]].value = value
