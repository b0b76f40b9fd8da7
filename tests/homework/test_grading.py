"""One export full of trouble, and what a lecturer does with the results."""

import errno
import json
import re
import shutil
import subprocess
from pathlib import Path

import nbformat
import pytest
from homework_tools import (
    FULL,
    SET,
    TUNE,
    as_bytes,
    cell_of,
    editing,
    enter,
    grade,
    hand_in,
    master_of,
    require_cpu_times,
    sheet_rows,
    solved,
    table,
    tcnn,
    zipped,
)
from nbformat.v4 import new_markdown_cell
from support import DATA, needs_git

from tcnn_tools.homework.running import batches


def with_tune(body):
    return solved(edits=[(TUNE, body)])


def rearranged():
    notebook, blank = solved(), master_of(SET).student_copy(0)
    notebook.cells = [cell for cell in notebook.cells if cell.id not in ("setup", "q1-check", "q7-answer")]
    notebook.cells += [new_markdown_cell("Typed in a new cell.")]
    for number, cell in enumerate([notebook.cells[3], cell_of(blank, "q2-answer")]):
        notebook.cells.append(nbformat.from_dict(cell | {"id": f"copy-{number}"}))
    return notebook


def with_edited_check():
    notebook = with_tune("return X")
    cell_of(notebook, "q2-check").source = "pass"
    return notebook


def only_words():
    notebook = solved()
    notebook.cells = [cell for cell in notebook.cells if cell.cell_type == "markdown"]
    return notebook


# File: (notebook, total or None, words in its status)
TROUBLE = {
    "张三_101_assignsubmission_file_/作业 2.ipynb": (solved(), FULL, "graded; 2 written"),
    "=cmd.ipynb": (solved(), FULL, "graded; 2 written"),
    "loop.ipynb": (with_tune("while True: pass"), FULL - 3, "q2_tune: its code was stopped"),
    "rearranged.ipynb": (rearranged(), FULL, "graded; 2 written"),
    "edited.ipynb": (with_edited_check(), FULL - 3, "graded"),
    "words.ipynb": (only_words(), 0, "2 written answers to mark"),
    "corrupt.ipynb": (b'{"cells": [', None, "corrupt"),
    "odd.ipynb": (b'{"cells": [7]}', None, "corrupt"),
    "other.ipynb": (solved("hw4_chaos"), None, "another set (hw4_chaos)"),
    "eve.pdf": (b"%PDF", None, "another kind"),
    "last year.ipynb": (solved(term=9), FULL, "its seed is 9, and 0 was issued"),
    "ann.ipynb": (solved(), FULL, "one of 2 files"),
    "ann (1).ipynb": (with_tune("return 0"), FULL - 3, "one of 2 files"),
    "bo.zip/work/hw.ipynb": (None, FULL, "also handed in: bo.zip/work/plot.png"),
}
BESIDE = {".ipynb_checkpoints/a.ipynb": b"", "list.xlsx": b""}


@pytest.fixture(scope="module")
def batch(tmp_path_factory):
    source, out = tmp_path_factory.mktemp("export"), tmp_path_factory.mktemp("results")
    files = {name: notebook for name, (notebook, *_) in TROUBLE.items() if notebook}
    hand_in(source, files | BESIDE | {"bo.zip": zipped({"work/hw.ipynb": solved(), "work/plot.png": b""})})

    def contents():
        return {path: path.read_bytes() for path in source.rglob("*") if path.is_file()}

    before = contents()
    rows = grade(source, out, "--seconds", "1", "--seed", "0")
    assert contents() == before
    return {name.lstrip("'"): row for name, row in rows.items()}, out


@pytest.mark.parametrize("name", TROUBLE)
def test_each_file_gets_its_marks_and_a_status(batch, name):
    if name == "loop.ipynb":
        require_cpu_times()
    (rows, out), (_, marks, words) = batch, TROUBLE[name]
    assert len(rows) == len(TROUBLE) and words in rows[name]["status"]
    assert (float(rows[name]["total"]) if rows[name]["total"] else None) == marks
    assert "<h1>" in (out / rows[name]["feedback"]).read_text("utf-8")


def test_every_file_is_accounted_for(batch):
    listed = [row["file"].lstrip("'") for row in table(batch[1] / "files.csv")]
    assert sorted(listed) == sorted([*TROUBLE, *BESIDE, "bo.zip/work/plot.png"])


def test_names_stay_text_and_feedback_has_titles_and_no_secret(batch):
    rows, out = batch
    assert {"张三 (101)", "'=cmd", "bo"} <= {row["student"] for row in rows.values()}
    assert (out / "grades.csv").read_bytes().startswith(b"\xef\xbb\xbf")
    pages = "".join(path.read_text("utf-8") for path in (out / "feedback").iterdir())
    assert "2. Remember a tune" in pages and "q2_tune" not in pages
    assert "assert" not in pages and "np.roll" not in pages and "crosstalk" not in pages


@needs_git
def test_git_ignores_the_results_wherever_they_lie(batch, tmp_path):
    shutil.copytree(batch[1], tmp_path / "marks of 2027")
    subprocess.run(["git", "init", "-q"], cwd=tmp_path, check=True)
    assert (
        subprocess.run(["git", "status", "--short"], cwd=tmp_path, capture_output=True, check=True).stdout
        == b""
    )


@pytest.mark.skipif(
    not (DATA / "submissions").is_dir(), reason="the example submissions are absent: see docs/testing.md"
)
def test_the_shared_examples_get_what_they_must(tmp_path):
    folder = DATA / "submissions"
    expected = json.loads((folder / "expected.json").read_text("utf-8"))
    for name in {path.partition("/")[0] for path in expected}:
        rows, points = (
            grade(folder / name, tmp_path / name, name=name),
            {q.name: q.points for q in master_of(name).coded},
        )
        pages = "".join(page.read_text("utf-8") for page in (tmp_path / name / "answers").glob("*.html"))
        for file, row in rows.items():
            ((demand, what),) = expected[f"{name}/{file}"].items()
            assert (
                what in pages
                if demand == "marker_sees"
                else (float(row[what]) == points[what]) == (demand != "not_full")
            )


@pytest.fixture
def marked(tmp_path):
    """Two students, whose experiments are marked."""
    files = {
        "export/ann.ipynb": solved(answer="<b>Because</b>; so"),
        "export/李四.ipynb": solved(answer="因为"),
    }
    source, out = hand_in(tmp_path / "in", files), tmp_path / "out"
    grade(source, out)
    enter(out, {"question": "q6_experiment"}, {"marks": 6.5, "comment": "很好 <i>"})
    return source, out


def totals(rows):
    return {row["student"]: float(row["total"]) for row in rows.values() if row["total"]}


BOTH = {"ann": FULL + 6.5, "李四": FULL + 6.5}


def test_a_second_markers_columns_are_kept_and_do_not_count(marked, monkeypatch, capsys):
    source, out = marked
    with editing(out) as sheet:
        sheet.insert_cols(2, 2)
        sheet["B1"], sheet["C1"], sheet["B2"], sheet["C2"] = "Marks", "Comment", 1, "缺少对照"
        sheet.insert_rows(1, 2)
        sheet["A1"] = "Homework 2"
        sheet.parent.create_sheet("my notes")["A1"] = "Ask Ann"
    (out / "grades.csv").write_text("typed over")
    before = (out / "marking.xlsx").read_bytes()

    monkeypatch.setattr(batches, "mark", None)  # a finished submission is not run again
    rows = grade(hand_in(source, {"cy.ipynb": solved()}), out)
    assert totals(rows) == BOTH | {"cy": FULL} and "The column Marks is yours" in capsys.readouterr().out
    assert "很好 &lt;i&gt;" in (out / rows["export/ann.ipynb"]["feedback"]).read_text("utf-8")
    with editing(out) as sheet:
        assert [sheet[cell].value for cell in ("A1", "B3", "B4", "C4")] == [
            "Homework 2",
            "Marks",
            1,
            "缺少对照",
        ]
        assert sheet.parent["my notes"]["A1"].value == "Ask Ann" and sheet.max_row == 9
    assert {before, b"typed over"} <= {path.read_bytes() for path in (out / "earlier").iterdir()}


@pytest.mark.skipif(not shutil.which("soffice"), reason="needs LibreOffice")
def test_a_formula_keeps_its_value_when_a_late_row_is_added(marked, tmp_path):
    source, out = marked
    enter(out, {"student": "ann", "question": "q6_experiment"}, {"marks": "=AVERAGE(6,7)"})
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    subprocess.run(
        ["soffice", profile, "--convert-to", "xlsx", "--outdir", tmp_path, out / "marking.xlsx"], check=True
    )
    (tmp_path / "marking.xlsx").replace(out / "marking.xlsx")
    for late in ("cy", "dee", "dee"):
        assert BOTH.items() <= totals(grade(hand_in(source, {f"{late}.ipynb": solved()}), out)).items()


def test_marks_survive_whatever_happens_to_the_export(marked, tmp_path):
    source, out = marked
    hand_in(source, {"class list.xlsx": b"", "zoe.ipynb": solved()})
    assert totals(grade(source, out)) == BOTH | {"zoe": FULL}
    (source / "export" / "ann.ipynb").rename(source / "export" / "Ann Lee.ipynb")
    everybody = {"Ann Lee": FULL + 6.5, "李四": FULL + 6.5, "zoe": FULL}
    assert totals(grade(source, out)) == everybody
    again = shutil.make_archive(tmp_path / "downloaded again", "zip", source)
    shutil.rmtree(source)
    shutil.rmtree(out / "progress")
    assert totals(rows := grade(again, out)) == totals(grade(None, out)) == everybody and len(rows) == 3


def test_late_notebooks_are_graded_alone_and_join_the_class(marked, tmp_path):
    source, out = marked
    for who in [("Cy Young", "1003"), ("Dee Young", "1004")]:  # the second download replaces the first
        rows = grade(hand_in(tmp_path, {"hw2_memory.ipynb": solved(who=who)}) / "hw2_memory.ipynb", out)
    enter(out, {"student": "Dee Young"}, {"extra marks": -2, "reason": "Late"}, "hand-ins")
    hand_in(source, {"youngdee_4_900_hw2.ipynb": as_bytes(solved(who=who))})
    rows = grade(source, out)
    assert totals(rows) == BOTH | {"Cy Young": FULL, "youngdee (4)": FULL - 2}
    assert "Late" in (out / rows["youngdee_4_900_hw2.ipynb"]["feedback"]).read_text("utf-8")


@pytest.mark.parametrize("people", [[("王伟", "1002"), ("王伟", "1003")], [("", ""), ("", "")]])
def test_two_students_late_files_with_one_name_both_stay(marked, tmp_path, people):
    _, out = marked
    for number, who in enumerate(people):
        late = hand_in(tmp_path, {"hw2_memory.ipynb": solved(answer=f"Answer {number}", who=who)})
        grade(late / "hw2_memory.ipynb", out)
    assert len(table(out / "grades.csv")) == 4


@pytest.mark.parametrize(
    ("first", "second", "answer"),
    [
        ("Ann_11_assignsubmission_file/a.ipynb", "Bo_12_assignsubmission_file/a.ipynb", "My answer."),
        ("Monday/Wei Zhang/a.ipynb", "Tuesday/Wei Zhang/a.ipynb", "Another."),
        ("Ann Lee.ipynb", "Ann Lee.pdf", "My answer."),
    ],
)
def test_a_later_export_at_the_same_path_removes_nobody(tmp_path, first, second, answer):
    for name, notebook in [(first, solved()), (second, solved(answer=answer))]:
        rows = grade(
            hand_in(tmp_path, {"export.zip": zipped({name: notebook})}) / "export.zip", tmp_path / "out"
        )
    assert set(rows) == {first, second}


def test_entries_that_have_gone_or_have_no_key_are_reported(marked, capsys):
    source, out = marked
    grade(source, out)
    with editing(out) as sheet:
        sheet.delete_rows(2)
        sheet.append([None, "Zed", "q7_energy", 4, 3])
    assert totals(grade(source, out)) == BOTH | {"ann": FULL}
    said = capsys.readouterr().out
    assert "are now empty: 2" in said and "for Zed, has no key" in said


def test_a_folder_that_has_lost_its_record_gets_its_marks_back_from_the_export(marked):
    source, out = marked
    enter(out, {"student": "ann"}, {"extra marks": -3}, "hand-ins")
    (out / "record.json").unlink()
    assert totals(grade(source, out)) == BOTH | {"ann": FULL + 3.5}


def test_a_changed_answer_is_marked_again_and_its_old_row_stays(marked, capsys):
    source, out = marked
    rows = grade(hand_in(source, {"export/ann.ipynb": solved(answer="A new answer.")}), out)
    assert totals(rows) == BOTH | {"ann": FULL} and "no longer count: 1, for ann" in capsys.readouterr().out
    hers = [row for row in sheet_rows(out / "marking.xlsx") if (row["student"], row["out of"]) == ("ann", 8)]
    assert [row["marks"] for row in hers] == [6.5, None] and "does not count" in hers[0]["note"]


@pytest.mark.parametrize(
    ("cells", "words"),
    [
        ({"E2": 65}, "marking.xlsx, sheet answers, cell E2: 65 is outside 0 to 8"),
        ({"E2": "six"}, "cell E2: marks must be a number, and not 'six'"),
        ({"J1": "marks"}, "two columns are headed marks"),
        ({"E1": "points"}, "no column is headed marks"),
        (
            {"B2": "李四", "B3": "ann"},
            "row 2 is 李四's, and has the key of ann's q6_experiment. Were the rows sorted",
        ),
        ({"A2": "k1", "A3": "k1"}, "rows 2 and 3 have one key"),
    ],
)
def test_a_fault_in_the_workbook_is_named_and_nothing_is_changed(marked, cells, words):
    source, out = marked
    with editing(out) as sheet:
        for cell, value in cells.items():
            sheet[cell] = value
    before = {path: path.read_bytes() for path in out.rglob("*.*")}
    with pytest.raises(SystemExit, match=words):
        grade(source, out)
    assert before == {path: path.read_bytes() for path in out.rglob("*.*")}


def test_a_workbook_that_is_open_or_missing_is_named(marked):
    source, out = marked
    for lock in ("~$marking.xlsx", ".~lock.marking.xlsx#"):
        (out / lock).touch()
        with pytest.raises(SystemExit, match=re.escape(f"{out / 'marking.xlsx'} is open in a spreadsheet")):
            grade(source, out)
        (out / lock).unlink()
    (out / "marking.xlsx").unlink()
    with pytest.raises(SystemExit, match="marking.xlsx is missing"):
        grade(source, out)


@pytest.mark.parametrize(
    ("code", "words"), [(errno.ENOSPC, "the disk is full"), (errno.EACCES, "it is open in another")]
)
@pytest.mark.parametrize("name", ["marking.xlsx", "record.json", "grades.csv"])
def test_a_write_that_fails_names_its_file_and_loses_nothing(marked, monkeypatch, code, words, name):
    source, out = marked
    write_bytes = Path.write_bytes

    def fail_halfway(path, content):
        if name not in path.name:
            return write_bytes(path, content)
        write_bytes(path, content[:10])
        raise OSError(code, "as the system words it")

    hand_in(source, {"cy.ipynb": solved()})
    with monkeypatch.context() as patch, pytest.raises(SystemExit, match=re.escape(f"{out / name}: {words}")):
        patch.setattr(Path, "write_bytes", fail_halfway)
        grade(source, out)
    assert totals(grade(source, out)) == BOTH | {"cy": FULL}


def test_the_majority_is_not_presumed_to_have_the_issued_seed(tmp_path):
    source = hand_in(
        tmp_path / "in", {"ann.ipynb": solved(term=2027), "bo.ipynb": solved(), "cy.ipynb": solved()}
    )

    def flagged(*options):
        return [
            row["student"]
            for row in grade(source, tmp_path / "out", *options).values()
            if "seed" in row["status"]
        ]

    assert flagged() == ["ann", "bo", "cy"]
    assert flagged("--seed", 2027) == flagged() == ["bo", "cy"]


def test_a_stop_is_tried_again_at_the_next_run(tmp_path, monkeypatch):
    source = hand_in(
        tmp_path / "in", {"ann.ipynb": solved(), "bo.ipynb": with_tune("__import__('os')._exit(1)")}
    )
    grade(source, tmp_path / "out")
    real, marked = batches.mark, []
    monkeypatch.setattr(batches, "mark", lambda tasks, *rest: marked.append(str(tasks)) or real(tasks, *rest))
    grade(source, tmp_path / "out")
    assert len(marked) == 1 and "_exit" in marked[0]


def test_an_interrupted_batch_resumes(tmp_path, monkeypatch):
    source = hand_in(tmp_path / "in", {"a.ipynb": solved(), "b.ipynb": with_tune(f"stop = 1\n    {TUNE}")})
    real, marked = batches.mark, []

    def mark(tasks, *rest):
        if "stop = 1" in str(tasks):
            while not list((tmp_path / "out" / "progress").glob("?" * 32 + ".json")):
                rest[-1]()
            raise KeyboardInterrupt
        return real(tasks, *rest)

    monkeypatch.setattr(batches, "mark", mark)
    with pytest.raises(SystemExit, match="Interrupted"):
        grade(source, tmp_path / "out")
    monkeypatch.setattr(batches, "mark", lambda *arguments: marked.append(1) or real(*arguments))
    assert totals(grade(source, tmp_path / "out")) == {"a": FULL, "b": FULL} and len(marked) == 1


def test_mistaken_commands_are_refused(marked, tmp_path):
    source, out = marked
    with pytest.raises(SystemExit, match="outside the folder"):
        grade(source, source / "results")
    with pytest.raises(SystemExit, match="there is no folder or file"):
        grade(tmp_path / "nowhere", out)
    with pytest.raises(SystemExit, match=f"holds the results of {SET}"):
        grade(source, out, name="hw4_chaos")
    with pytest.raises(SystemExit, match="The sets are: hw1"):
        tcnn("release", "hw9", "--seed", "1")
    tcnn("release", SET, "--seed", "1", "--out", tmp_path)
    with pytest.raises(SystemExit, match="--overwrite"):
        tcnn("release", SET, "--seed", "2", "--out", tmp_path)
