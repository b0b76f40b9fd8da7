"""What nbval cannot see: exercises, sliders, and whether the prose holds for a seed that is not the saved one."""

import importlib
import os
import re
from dataclasses import replace
from types import SimpleNamespace

import course
import numpy as np
import pytest
from support import ROOT

from tcnn_lib.teaching import check
from tcnn_lib.teaching.exercises import judges
from tcnn_lib.teaching.feedback import Status
from tcnn_lib.widgets import Album, Explorer, Sketchpad

SEED = int(os.environ.get("TCNN_SEED", 1))


@pytest.fixture(scope="module", params=course.PATHS)
def number(request):
    return request.param


@pytest.fixture(scope="module")
def run_all(number):
    variables = {}
    shown = {source: course.run(source, variables) for source in course.code(number, SEED)}
    assert variables["SEED"] == SEED
    return variables, shown


@pytest.fixture
def variables(run_all):
    return run_all[0]


def expected(number):
    return importlib.import_module(f"expected.lesson{number}")


def verdict(source, name, variables):
    scope = dict(variables)
    exec(source, scope)
    return check(scope[name])


def test_the_prose_holds_for_another_seed(number, variables):
    expected(number).claims(SimpleNamespace(**variables))


def test_stubs_solutions_and_slips_each_get_their_own_message(number, variables):
    for name, stub, solution in course.exercises(number):
        assert verdict(stub, name, variables).status is Status.NOT_STARTED, name
        assert (right := verdict(solution, name, variables)).status is Status.CORRECT, (name, right)
        for body, status in [
            ("return np.ones((2, 3, 1, 7))", Status.WRONG_SHAPE),
            ("return 1 / 0", Status.ERROR),
        ]:
            source = f"import numpy as np\ndef {name}(*arguments): {body}"
            assert verdict(source, name, variables).status is status, name
        for old, new, words in expected(number).SLIPS[name]:
            assert old in solution, (name, old)
            feedback = verdict("import numpy as np\n" + solution.replace(old, new), name, variables)
            assert feedback.status is Status.NEAR_MISS and words in feedback.message, (name, new, feedback)


def test_every_control_works_at_both_ends_and_after_run_all(number, variables):
    explorers = [value for value in variables.values() if isinstance(value, Explorer)]
    assert len(explorers) == sum(cell.source.count("@explore(") for cell in course.cells(number))
    for explorer in explorers:
        # A later cell that reused one of this figure's variables would change the picture.
        first = explorer.render()
        assert first == explorer.panel.image.value, explorer.alt
        ends = {name: ends_of(control) for name, control in explorer.controls.items()}
        pictures = {explorer.render(**{name: value}) for name, values in ends.items() for value in values}
        assert pictures != {first}, explorer.alt
        for end in (0, -1) if len(ends) > 1 else ():
            explorer.render(**{name: values[end] for name, values in ends.items()})


def ends_of(control):
    if isinstance(control, Sketchpad):
        return [np.full_like(control.value, ink) for ink in (-1, 1)]
    if isinstance(control, Album):
        return [replace(control.value, chosen=control.menu.options[end]) for end in (0, -1)]
    if hasattr(control, "max"):
        return [control.min, control.max]
    return control.options if isinstance(control.value, str) else [control.options[0], control.options[-1]]


def test_any_cell_run_again_shows_the_same(run_all):
    """Backwards, so that each cell meets whatever it and the later cells have left behind."""
    variables, shown = run_all
    changed = []
    for source in reversed(shown):
        try:
            again = course.run(source, variables)
        except Exception as error:
            changed.append(f"{source[:60]!r} raised {error!r}")
        else:
            changed += [source[:90]] * (again != shown[source] and "seconds" not in source)
    assert not changed, "\n".join(map(repr, changed))


def test_every_greek_letter_has_one_meaning_in_the_notation(number):
    letters = (
        "alpha beta gamma delta varepsilon zeta eta theta kappa lambda mu nu xi rho sigma tau varphi omega"
    )
    greek = rf"(?<!_)\\({letters.replace(' ', '|')})(?![a-z])"
    table = (ROOT / "docs" / "notation.md").read_text("utf-8")
    defined = [
        name
        for row in re.findall(r"^\| (.*?) \|", table, re.M)
        for name in re.findall(greek + "(?!_.text)", row)
    ]
    prose = "\n".join(cell.source for cell in course.cells(number) if cell.cell_type == "markdown")
    assert [name for name in set(re.findall(greek, prose)) if defined.count(name) != 1] == []


def test_the_saved_lesson_is_small_complete_and_readable_without_a_kernel(number):
    path, cells = course.PATHS[number], course.cells(number)
    assert path.stat().st_size < 1_000_000
    assert "jupyter.widget" not in path.read_text(encoding="utf-8")
    code = [cell for cell in cells if cell.cell_type == "code"]
    assert [cell.execution_count for cell in code] == list(range(1, len(code) + 1))
    for cell in code:
        pictures = [output for output in cell.outputs if "image/png" in output.get("data", {})]
        assert all(picture.metadata["image/png"]["alt"] for picture in pictures)
        if "@explore(" in cell.source:
            assert pictures and "explore" in cell.metadata["tags"]
    for cell in cells:
        for link in re.findall(r"\]\((\w+\.ipynb)", cell.source):
            assert (path.parent / link).exists(), link


def test_every_judge_has_an_exercise():
    names = [name for number in course.PATHS for name, _, _ in course.exercises(number)]
    assert sorted(names) == sorted(judges())
