"""Fifty different submissions of the set whose answers run a compiled network."""

import tempfile
import time
from pathlib import Path

import pandas as pd
from homework_tools import hand_in, solved
from nbformat.v4 import new_code_cell

from tcnn_tools.homework.grading import grade
from tcnn_tools.homework.masters import Master
from tcnn_tools.homework.sandbox import Limits

SET, STUDENTS = "hw6_project", 50


def measure():
    notebooks = {f"student{number}.ipynb": solved(SET) for number in range(STUDENTS)}
    for name, notebook in notebooks.items():
        notebook.cells.append(new_code_cell(f"# {name}"))  # equal submissions would be graded only once
    with tempfile.TemporaryDirectory() as folder:
        source, began = hand_in(Path(folder, "in"), notebooks), time.perf_counter()
        results, _ = grade(Master.load(SET), source, Path(folder, "out"), Limits())
    right = sum(all(result.code["marks"].values()) for result in results)
    return pd.DataFrame(
        [
            {
                "set": SET,
                "full code marks": f"{right} of {STUDENTS}",
                "time (s)": f"{time.perf_counter() - began:.0f}",
            }
        ]
    )
