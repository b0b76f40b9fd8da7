"""This term's student copy, once the master has proved itself on this term's instances."""

import copy
from pathlib import Path

import nbformat

from tcnn_tools.homework.handed_in.cells import read_notebook
from tcnn_tools.homework.handed_in.submissions import Submission
from tcnn_tools.homework.masters import HEADING, TERM, Master
from tcnn_tools.homework.running.marking import mark
from tcnn_tools.homework.running.process import Limits
from tcnn_tools.storage import write


def release(master: Master, seed: int, folder: Path, *, overwrite: bool) -> Path:
    path, content = (
        folder / f"{master.name}.ipynb",
        (nbformat.writes(master.student_copy(seed)) + "\n").encode(),
    )
    if path.exists() and not overwrite and path.read_bytes() != content:
        raise ValueError(f"{path} is a different copy: choose another --out, or pass --overwrite")
    _check_headings(master)
    _prove(master, seed)
    write(path, content)
    return path


def _check_headings(master: Master) -> None:
    for question in master.questions:
        heading = HEADING.search(question.prompt)
        if heading and heading["points"] and float(heading["points"]) != question.points:
            raise ValueError(
                f"{master.name}.ipynb: {question.name} is worth {question.points:g}, and its heading says {heading['points']}"
            )


def _prove(master: Master, seed: int) -> None:
    """Marked as a student's would be, its own answers must earn every mark, and empty ones none."""
    solved = copy.deepcopy(master.student_copy(seed))
    for cell, original in zip(solved.cells, master.notebook.cells, strict=True):
        if original.metadata.get("nbgrader", {}).get("solution"):
            cell.source = TERM.sub(f"TERM = {seed}", original.source)
    tasks = Submission(read_notebook(nbformat.writes(solved).encode()), master).tasks()
    empty = [
        task._replace(programs=[tuple(f"def {name}(*_): pass" for name in master.functions)])
        for task in tasks
    ]
    right, wrong = (
        mark(each, master, Limits(sandboxed=False), lambda: None).verdicts for each in (tasks, empty)
    )
    for question in master.coded:
        if (verdict := right.get(question.name)) is None or verdict.marks < question.points:
            why = " ".join(verdict.remarks) if verdict else "It has none."
            raise ValueError(
                f"with seed {seed}, the master's own answer fails {question.name}. {why}\nChoose another seed, or mend the master"
            )
        if wrong[question.name].marks:
            raise ValueError(
                f"a function that returns nothing earns marks in {question.name}: mend its hidden tests"
            )
