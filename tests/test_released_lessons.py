"""Students keep their copies of the lessons of release 0.1.0, so those must run on this library."""

import inspect
import re
import subprocess

import nbformat
import pytest
from support import ROOT, git, needs_git

from tcnn_tools.lessons import execute

RELEASE = "76c692d"
pytestmark = needs_git


def released(number):
    try:
        names = git(ROOT, "ls-tree", "--name-only", RELEASE, "notebooks/").split()
    except subprocess.CalledProcessError:
        pytest.skip("this copy of the project lacks its git history")
    (name,) = [name for name in names if name.startswith(f"notebooks/{number:02}_")]
    return nbformat.reads(git(ROOT, "show", f"{RELEASE}:{name}"), 4)


@pytest.mark.parametrize("number", range(15))
def test_every_name_that_it_takes_from_the_library_is_still_there(number):
    cells = [cell.source for cell in released(number).cells if cell.cell_type == "code"]
    code, names = "\n".join(cells), {}
    for statement in re.findall(r"^from tcnn_lib\S* import (?:\([^)]*\)|.*)", code, re.MULTILINE):
        exec(statement, names)
    modules = {name: value for name, value in names.items() if inspect.ismodule(value)}
    used = [(name, member) for name in modules for member in re.findall(rf"(?<![\w.]){name}\.(\w+)\(", code)]
    assert used and [(name, member) for name, member in used if not hasattr(modules[name], member)] == []


@pytest.mark.weekly
@pytest.mark.parametrize("number", range(15))
def test_it_runs_to_its_end(number, tmp_path):
    lesson = released(number)
    execute(lesson, tmp_path)
    outputs = [output for cell in lesson.cells for output in cell.get("outputs", [])]
    assert [
        output for output in outputs if output.output_type == "error" or output.get("name") == "stderr"
    ] == []
    assert any("image/png" in output.get("data", {}) for output in outputs)
