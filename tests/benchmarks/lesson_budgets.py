"""Each lesson in a real kernel: Run All before and after compiling, peak memory, and its slowest slider."""

import json
import os
import tempfile
import time
from pathlib import Path
from unittest import mock

import nbformat
import pandas as pd
from nbformat.v4 import new_code_cell

from tcnn_tools import lessons

PROBE = """
import json, resource, statistics, time
from tcnn_lib.widgets import Explorer
def probe(began=time.time(), peak=resource.getrusage(resource.RUSAGE_SELF).ru_maxrss):
    def delay(explorer, name, value):
        start = time.perf_counter()
        explorer.render(**{name: value})
        return time.perf_counter() - start
    delays = {}
    for title, explorer in [item for item in lesson.items() if isinstance(item[1], Explorer)]:
        for name, control in explorer.controls.items():
            ends = [control.min, control.max] if hasattr(control, "max") else getattr(control, "options", [])
            for value in [control.value, *ends]:
                median = statistics.median(delay(explorer, name, value) for _ in range(3))
                delays[title] = max(delays.get(title, 0), median)
    print(json.dumps({"finished": began, "peak": peak, "delays": delays}))
probe()
"""


def run_all(path, probe):
    notebook = nbformat.read(path, as_version=4)
    notebook.cells += [new_code_cell(f"exec({PROBE!r}, dict(lesson=globals()))")] * probe
    began = time.time()
    lessons.execute(notebook, Path(tempfile.gettempdir()))
    if not probe:
        return time.time() - began
    report = json.loads(notebook.cells[-1].outputs[0].text)
    return report | {"seconds": report["finished"] - began}


def measure(numbers=()):
    rows = []
    for path in lessons.course_lessons():
        if numbers and path.name[:2] not in numbers:
            continue
        with tempfile.TemporaryDirectory() as cache, mock.patch.dict(os.environ, NUMBA_CACHE_DIR=cache):
            cold, warm = run_all(path, probe=False), run_all(path, probe=True)
        slowest = max(warm["delays"], key=warm["delays"].get)
        rows.append(
            {
                "lesson": path.name[:2],
                "first Run All (s)": f"{cold:.0f}",
                "later (s)": f"{warm['seconds']:.0f}",
                "memory (MB)": f"{warm['peak'] * 1024 / 1e6:.0f}",
                "slowest slider (ms)": f"{1000 * warm['delays'][slowest]:.0f}",
                "in figure": slowest,
            }
        )
    return pd.DataFrame(rows)
