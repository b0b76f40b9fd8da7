import ast
import importlib
import inspect
import re
import subprocess
import sys

import pytest
from support import ROOT

# A part may import only from its own layer and those before it.
LAYERS = [
    {"core", "files"},
    {"dynamics", "studies"},
    {"memory", "chaos", "feedforward"},
    {"tsp", "jobshop", "graphs", "sudoku"},
    {"plots", "widgets"},
    {"teaching"},
]
LAYER_OF = {part: number for number, parts in enumerate(LAYERS) for part in parts}
PUBLIC = ["tcnn_lib", *(f"tcnn_lib.{part}" for part in sorted(set(LAYER_OF) - {"core", "files", "studies"}))]
# Contest.figure() loads its drawing when it is called.
ONE_EXCEPTION = ("results.py", ["plots", "contests", "contest_figure"])


def imports(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}".split(".") for alias in node.names)
        elif isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)


def test_imports_point_one_way():
    package = ROOT / "tcnn_lib"
    for path in set(package.rglob("*.py")) - {package / "__init__.py"}:
        part = path.relative_to(package).parts[0]
        for top, *rest in imports(path):
            assert top not in ("tcnn_tools", "dimod"), path
            if top == "tcnn_lib" and rest[0] != part and (path.name, rest) != ONE_EXCEPTION:
                assert part in LAYER_OF, f"add {part} to LAYERS"
                assert rest[0] in LAYER_OF, (
                    f"{path} must import {rest[0]} from its own module, as in tcnn_lib.core.problem"
                )
                assert LAYER_OF[rest[0]] < LAYER_OF[part] or (part, rest[0]) == ("widgets", "plots"), (
                    path,
                    rest,
                )
            elif top in ("matplotlib", "ipywidgets"):
                assert LAYER_OF[part] >= LAYER_OF["plots"], path


def test_importing_and_drawing_change_no_setting_of_the_process():
    code = f"""
import importlib, os, warnings
os.environ.pop("OPENBLAS_NUM_THREADS", None)
import ipywidgets, joblib, matplotlib, networkx, numba, numpy, pandas, sklearn.datasets, threadpoolctl, tqdm
import scipy.linalg, scipy.optimize, scipy.signal, scipy.stats

def settings():
    threads = [pool["num_threads"] for pool in threadpoolctl.threadpool_info()]
    style = dict(dict.items(matplotlib.rcParams))
    return [dict(os.environ), threads, style, list(warnings.filters), numpy.geterr(), numpy.get_printoptions()]

before = settings()
for name in {PUBLIC}:
    importlib.import_module(name)
from tcnn_lib import plots
plots.show(plots.lines([0, 1], dict(a=[0, 1], b=[1, 0])), "")
assert settings() == before
"""
    subprocess.run([sys.executable, "-c", code], check=True, stdout=subprocess.DEVNULL)


def test_a_lessons_own_drawing_has_the_courses_look():
    from tcnn_lib import plots

    ax = plots.figure()[1]
    (line,) = ax.plot([0, 1], label="a")
    assert (line.get_color(), line.get_linewidth()) == (plots.BLUE, 2)
    assert (ax.text(0, 0, "b").get_fontsize(), ax.legend().get_texts()[0].get_fontsize()) == (13, 12)


@pytest.mark.parametrize("name", PUBLIC)
def test_help_explains_every_parameter_of_every_public_class(name):
    module = importlib.import_module(name)
    for cls in filter(inspect.isclass, (getattr(module, each) for each in module.__all__)):
        for parameter in () if issubclass(cls, Exception) else inspect.signature(cls).parameters:
            assert re.search(rf"^ *{parameter}: +\S+ \S+|^ *{parameter}: +likewise", cls.__doc__, re.M), (
                cls,
                parameter,
            )
