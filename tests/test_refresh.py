import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook

from tcnn_tools.cli import main


def lesson(tmp_path, source, *tags):
    path = tmp_path / "99_trial.ipynb"
    nbformat.write(new_notebook(cells=[new_code_cell(source, metadata={"tags": list(tags)})]), path)
    return path


def test_refresh_keeps_the_picture_and_drops_the_widget_and_the_progress_bar(tmp_path):
    source = """
import time
from tcnn_lib import plots, widgets
from tcnn_lib.core import batches
batches.in_parallel(lambda job, link: time.sleep(1.5), [0], "slow")
_ = widgets.explore("A line.", a=widgets.slider("a", 0, 1, 1, 0))(lambda a: plots.lines([0, 1], [0, a]))
"""
    path = lesson(tmp_path, source)
    main(["refresh", str(path)])
    (output,) = nbformat.read(path, 4).cells[0].outputs
    assert set(output.data) == {"image/png", "text/plain"}
    assert "jupyter.widget" not in path.read_text("utf-8")


def test_refresh_refuses_an_error_in_an_exercise_although_run_all_goes_past_it(tmp_path):
    with pytest.raises(SystemExit, match="ZeroDivisionError in an exercise"):
        main(["refresh", str(lesson(tmp_path, "1 / 0", "exercise", "raises-exception"))])


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("1 / 0", "ZeroDivisionError"),
        ("import warnings; warnings.warn('x')", "warning"),
        ("print('a line of text\\n' * 10**5)", "limit"),
    ],
)
def test_a_faulty_lesson_is_left_as_it_was(tmp_path, source, cause):
    path = lesson(tmp_path, source)
    before = path.read_bytes()
    with pytest.raises(SystemExit, match=cause):
        main(["refresh", str(path)])
    assert path.read_bytes() == before
