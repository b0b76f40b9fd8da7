"""Lesson 13's own cells, on ten times as many maps."""

import io
from contextlib import redirect_stdout

import nbformat
import pandas as pd

from tcnn_lib import mean_interval
from tcnn_tools.lessons import course_lessons


def measure():
    lesson = {}
    for cell in nbformat.read(course_lessons()[13], as_version=4).cells:
        if cell.cell_type == "code":
            with redirect_stdout(io.StringIO()):
                exec(cell.source.replace("MAPS = 6 ", "MAPS = 60 "), lesson)
    assert lesson["MAPS"] == 60
    last = lesson["gaps"][100]
    rivals = last.sub(last["chaotic 2-opt"], axis=0).drop(columns="chaotic 2-opt")
    rows = []
    for reference, table in ({"chaotic 2-opt, 60 cities": rivals} | lesson["ablations"]).items():
        for name, column in table.items():
            extra = "{:+.2f} ({:+.2f} to {:+.2f})".format(*mean_interval(column.dropna()))
            rows.append(
                {
                    "compared with": reference,
                    "rival or variant": name,
                    "maps": column.count(),
                    "extra gap": extra,
                }
            )
    return pd.DataFrame(rows)
