"""`tcnn start`: a student's work is never touched, and a new edition always reaches them."""

import json
from importlib.metadata import version

import nbformat
import pytest
from jupyterlab.labapp import LabApp
from support import ROOT

from tcnn_tools import own_copies
from tcnn_tools.cli import main
from tcnn_tools.lessons import course_notebooks

LESSONS = sorted(path.name for path in (ROOT / "notebooks").glob("*.ipynb"))
FIRST, SECOND, HOMEWORK = *LESSONS[:2], "homework/hw2_memory.ipynb"
EDITION = f"edition-{version('tcnn-course')}"


@pytest.fixture
def home(tmp_path):
    return tmp_path / "my 课程" / "lessons"


@pytest.fixture
def start(home, monkeypatch, capsys):
    """Run the command. Return what it printed, and the page that it opened."""
    monkeypatch.setenv("JUPYTER_CONFIG_PATH", "")

    def run():
        options = []
        monkeypatch.setattr(LabApp, "launch_instance", options.extend)
        main(["start", str(home)])
        return capsys.readouterr().out, options[1].partition("/lab/tree/")[2]

    return run


@pytest.fixture
def course(tmp_path, monkeypatch):
    """Three notebooks that stand for the installed course, and that a test may rewrite."""
    paths = {name: tmp_path / f"{number}.ipynb" for number, name in enumerate((FIRST, SECOND, HOMEWORK))}
    for name, path in paths.items():
        path.write_bytes(course_notebooks()[name].read_bytes())
    monkeypatch.setattr(own_copies, "course_notebooks", lambda: paths)
    return paths


def edit(path, words="my work"):
    notebook = json.loads(path.read_bytes())
    notebook["cells"][0]["source"] = words
    path.write_text(json.dumps(notebook), "utf-8")


def notebooks_in(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*.ipynb")}


def test_it_copies_what_is_missing_and_keeps_a_students_work(home, start):
    assert start()[1] == FIRST
    edit(home / FIRST)
    before = notebooks_in(home)
    (home / SECOND).unlink()
    said, opened = start()
    assert notebooks_in(home) == before and len(before) == len(LESSONS) + 6
    assert f"Kept your {FIRST}" in said and "edition" not in said and opened == FIRST


def test_a_folder_of_the_first_release_gets_the_whole_new_edition_beside_its_work(home, start):
    home.mkdir(parents=True)
    nbformat.write(nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell("old = 1")]), home / FIRST)
    (home / SECOND).write_bytes(b"\xff not even a notebook")
    before = notebooks_in(home)
    said, opened = start()
    assert f"new edition of the course. It is in {home / EDITION}" in said
    new = notebooks_in(home / EDITION)
    assert opened == f"{EDITION}/{own_copies.NEWS}" and new.pop(own_copies.NEWS).count(b".ipynb>)") == len(
        new
    )
    assert new == {name: path.read_bytes() for name, path in course_notebooks().items()}

    edit(home / EDITION / FIRST)
    everything = notebooks_in(home)
    said, opened = start()
    assert opened == f"{EDITION}/{FIRST}" and "new edition" not in said
    assert notebooks_in(home) == everything and before.items() <= everything.items()


def test_a_lesson_that_was_never_saved_is_renewed_where_it_is(home, start, course):
    start()
    edit(home / FIRST)
    mine = (home / FIRST).read_bytes()
    edit(course[SECOND], "mended")
    assert start()[1] == FIRST
    assert notebooks_in(home) == {name: path.read_bytes() for name, path in course.items()} | {FIRST: mine}


@pytest.mark.parametrize("name", [SECOND, HOMEWORK])
@pytest.mark.parametrize(
    "work", [edit, lambda path: path.write_bytes(path.read_bytes() + b"\n")], ids=["edited", "saved"]
)
def test_each_rewriting_of_what_was_worked_on_makes_a_folder(home, start, course, name, work):
    start()
    for here, there in [("", EDITION), (EDITION, f"{EDITION}-2")]:
        work(home / here / name)
        before = notebooks_in(home)
        edit(course[name], f"rewritten for {there}")
        assert start()[1] == f"{there}/{own_copies.NEWS}"
        assert (home / there / name).read_bytes() == course[name].read_bytes()
        assert before.items() <= notebooks_in(home).items()


def test_new_outputs_alone_make_no_new_edition(home, start, course):
    start()
    edit(home / FIRST)
    course[FIRST].write_bytes(
        course[FIRST].read_bytes().replace(b'"execution_count": 1,', b'"execution_count": 99,')
    )
    assert start()[1] == FIRST and b"my work" in (home / FIRST).read_bytes()


@pytest.mark.parametrize("record", [b"", b"[]", b'{"folder": 1}'])
def test_a_damaged_record_loses_no_work(home, start, course, record):
    start()
    edit(home / FIRST)
    before = notebooks_in(home)
    (home / own_copies.RECORD).write_bytes(record)
    start()
    assert before.items() <= notebooks_in(home).items()


def test_start_in_place_of_a_file_is_a_message(saved):
    with pytest.raises(SystemExit, match="^tcnn: .*cities.csv"):
        main(["start", str(saved("")), "--no-launch"])
