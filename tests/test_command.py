import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook
from support import ROOT

from tcnn_tools.cli import main

LESSONS = sorted(path.name for path in (ROOT / "notebooks").glob("*.ipynb"))


def test_start_copies_what_is_missing_and_keeps_a_students_work(tmp_path, capsys):
    folder = tmp_path / "my 课程" / "lessons"
    main(["start", str(folder), "--no-launch"])
    (folder / LESSONS[0]).write_text("my work")
    (folder / LESSONS[1]).unlink()
    main(["start", str(folder), "--no-launch"])
    assert sorted(path.name for path in folder.iterdir()) == sorted([*LESSONS, "homework"])
    assert len(list(folder.glob("homework/*.ipynb"))) == 6
    assert (folder / LESSONS[0]).read_text() == "my work"
    assert f"Kept your {LESSONS[0]}" in capsys.readouterr().out


def test_start_in_place_of_a_file_is_a_message(saved):
    with pytest.raises(SystemExit, match="^tcnn: .*cities.csv"):
        main(["start", str(saved("")), "--no-launch"])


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
    assert "jupyter.widget" not in path.read_text()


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
