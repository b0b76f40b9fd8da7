"""A class of 200 in each set, a tenth of them messy, graded by the real command on two cores."""

import base64
import os
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import pandas as pd
from homework_tools import SETS, cell_of, hand_in, master_of, solved, table, zipped
from nbformat.v4 import new_code_cell, new_output

STUDENTS, SEED = 200, 2027


def tidy(name, number):
    """No two have the same code, which would be marked only once. Each has a slow experiment, and its plot."""
    notebook = solved(
        name, SEED, answer=f"The answer of student {number}. " * 30, who=(f"Student {number}", 10**7 + number)
    )
    for question in range(1, 6):
        cell = cell_of(notebook, f"q{question}-answer")
        cell.source = cell.source.replace("):\n", f"):\n    student = {number}\n", 1)
    plot = new_output("display_data", {"image/png": base64.b64encode(os.urandom(60_000)).decode()})
    notebook.cells.append(new_code_cell("for trial in range(10**9):\n    total = trial", outputs=[plot]))
    return notebook


def messy(notebook, kind):
    """The files of a student who made one of ten kinds of mess."""
    cell = cell_of(notebook, "q1-answer" if kind == 1 else "q5-answer")
    if kind < 6:
        old, new = [
            (r"student = \d+", "while True: pass"),
            (r"student = \d+", "hoard = [np.ones(10**7) for _ in range(10**4)]"),
            (r"student = \d+", "__import__('os')._exit(1)"),
            (r"\):", "）："),
            (r"\Adef", "import seaborn\ninput()\nwhile True: pass\ndef"),
            (r"\Z", "\n" + cell.source.partition("\n")[0] + "\n    return ..."),
        ][kind]
        cell.source = re.sub(old, new, cell.source, count=1)
    for each in notebook.cells if kind == 6 else ():
        each.metadata = {}
    special = {7: {"hw.ipynb": b'{"cells": ['}, 8: {"scan.pdf": b"%PDF"}}
    special[9] = {"work.zip": zipped({"hw.ipynb": notebook, "report.pdf": os.urandom(10**6)})}
    return special.get(kind, {"hw.ipynb": notebook})


def timed(name, folder):
    def use_two_cores():
        os.sched_setaffinity(0, {0, 1})

    command = [
        Path(sys.executable).with_name("tcnn"),
        "homework",
        "grade",
        name,
        "export.zip",
        "--out",
        "results",
    ]
    began = time.perf_counter()
    subprocess.run(
        [*command, "--seed", str(SEED)], cwd=folder, check=True, capture_output=True, preexec_fn=use_two_cores
    )
    return f"{time.perf_counter() - began:.0f}"


def one_class(name):
    files = {}
    for number in range(STUDENTS):
        notebook = tidy(name, number)
        theirs = {"hw.ipynb": notebook} if number % 10 else messy(notebook, number // 10 % 10)
        files |= {
            f"Student_{number}_assignsubmission_file/{file}": content for file, content in theirs.items()
        }
    with tempfile.TemporaryDirectory() as folder:
        hand_in(Path(folder), {"export.zip": zipped(files)})
        first, again = timed(name, folder), timed(name, folder)
        rows = table(Path(folder, "results", "grades.csv"))
    full = sum(all(row[q.name] == f"{q.points:g}" for q in master_of(name).coded) for row in rows)
    return {
        "set": name,
        "rows": len(rows),
        "full code marks": full,
        "first run (s)": first,
        "second run (s)": again,
    }


def measure():
    return pd.DataFrame(map(one_class, SETS))
