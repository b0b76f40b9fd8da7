"""What release 0.1.0 wrote still opens, whole.

format1.zip was made by commit 76c692d. It holds that commit's student copies, an export, and its results after
`tcnn homework grade hw2_memory handed-in --out results`, four marks typed into written.csv, and the same command again.
"""

import csv
import io
import shutil
from pathlib import Path

import nbformat
import pytest
from homework_tools import (
    FULL,
    SETS,
    enter,
    grade,
    hand_in,
    master_of,
    sheet_rows,
    solved,
    submission,
    table,
    tcnn,
)

# Student: (the two written marks, the total)
MARKED = {"ann": (["6.5", "3"], FULL + 9.5), "bo": (["2", ""], FULL - 2 + 2), "李四": (["", "4"], FULL + 4)}


@pytest.fixture
def old(tmp_path):
    shutil.unpack_archive(Path(__file__).with_name("format1.zip"), tmp_path)
    return tmp_path


def written(row):
    return [row["q6_experiment"], row["q7_energy"]]


def by_student(rows):
    return {row["student"]: row for row in rows.values()}


def test_marks_follow_their_answers_although_the_students_get_new_names(old):
    out = old / "results"
    before = {name: (out / name).read_bytes() for name in ("grades.csv", "written.csv")}
    assert [row["student"] for row in table(out / "grades.csv")].count("Monday") == 2
    columns = list(table(out / "grades.csv")[0])
    for _ in range(2):
        rows = by_student(grade(old / "handed-in", out))
        assert set(rows) == {"ann", "bo", "cy", "dee", "李四"} and list(rows["ann"]) == columns
        assert {name: (written(rows[name]), float(rows[name]["total"])) for name in MARKED} == MARKED
        assert written(rows["cy"])[1] == "", "the answer in the prompt had a silent zero, and now waits"
        assert "showed only a part" in rows["bo"]["status"] and "only a part" not in rows["ann"]["status"]
    assert "很好" in (out / rows["李四"]["feedback"]).read_text("utf-8")
    assert set(before.values()) <= {path.read_bytes() for path in (out / "earlier").iterdir()}
    assert not (out / "written.csv").exists() and len(list((out / "feedback").iterdir())) == len(rows)


def test_a_late_notebook_alone_leaves_the_old_rows_with_their_marks(old):
    out, totals = (
        old / "results",
        {row["file"]: row["total"] for row in table(old / "results" / "grades.csv")},
    )
    rows = grade(hand_in(old, {"eve.ipynb": solved(term=2027)}) / "eve.ipynb", out)
    assert {name: row["total"] and float(row["total"]) for name, row in rows.items()} == {
        name: total and float(total) for name, total in totals.items()
    } | {"eve.ipynb": FULL}
    assert all((out / row["feedback"]).exists() for row in rows.values())
    enter(out, {"student": "李四", "question": "q6_experiment"}, {"marks": 5})
    assert float(grade(None, out)["李四.ipynb"]["total"]) == FULL + 9
    rows = by_student(grade(old / "handed-in", out))
    assert len(rows) == 6 and written(rows["李四"]) == ["5", "4"] and written(rows["ann"]) == ["6.5", "3"]


def test_a_namesake_with_another_id_does_not_take_an_old_row(old):
    late = hand_in(old, {"李四.ipynb": solved(term=2027, who=("李四", "20231099"))}) / "李四.ipynb"
    grade(late, old / "results")
    rows = [row for row in table(old / "results" / "grades.csv") if row["student"] == "李四"]
    assert {row["id"]: float(row["total"]) for row in rows} == {"20231004": FULL + 4, "20231099": FULL}


def test_totals_read_an_old_folder_and_leave_it_as_it_is(old):
    before = {path: path.read_bytes() for path in (old / "results").rglob("*.*")}
    tcnn("totals", old / "results", "--out", old / "totals.xlsx")
    rows = {row["id"]: row for row in sheet_rows(old / "totals.xlsx", "totals")}
    assert rows["0020231001"]["total (of 100)"] == round(100 * 27.5 / 30, 2)
    assert before == {path: path.read_bytes() for path in (old / "results").rglob("*.*")}


@pytest.mark.parametrize(
    ("encoding", "separator", "comment"),
    [("gbk", ",", "很好"), ("gbk", ",", "缺少对照"), ("cp1252", ";", "Très bien")],
)
def test_the_old_sheet_as_excel_saved_it_with_a_second_markers_columns(old, encoding, separator, comment):
    path = old / "results" / "written.csv"
    header, *rows = csv.reader(io.StringIO(path.read_text("utf-8-sig")))
    rows = [
        [
            *row[:4],
            row[4].replace(".", "," if separator == ";" else "."),
            comment * (n == 0),
            "English " * 200,
            1,
            "mine",
        ]
        for n, row in enumerate(rows)
    ]
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(
        [[*header, "Marks", "Comment"], [], *(row[:1] + ["x"] + row[2:] for row in rows)]
    )
    path.write_bytes(text.getvalue().encode(encoding))
    graded = by_student(grade(old / "handed-in", old / "results"))
    assert {name: written(graded[name]) for name in MARKED} == {
        name: marks for name, (marks, _) in MARKED.items()
    }
    first = sheet_rows(old / "results" / "marking.xlsx")[0]
    assert (first["comment"], first["Marks"], first["Comment"]) == (comment, "1", "mine")


def test_a_fault_in_the_old_sheet_stops_everything(old):
    path = old / "results" / "written.csv"
    path.write_bytes(damaged := path.read_bytes().replace(b"6.5", b"65"))
    with pytest.raises(SystemExit, match="written.csv: line .*outside 0 to 8"):
        grade(old / "handed-in", old / "results")
    assert path.read_bytes() == damaged and not (old / "results" / "marking.xlsx").exists()


@pytest.mark.parametrize("name", SETS)
def test_an_old_copy_has_todays_questions_and_nothing_in_it_is_taken_for_writing(old, name):
    notebook = nbformat.read(old / "copies" / f"{name}.ipynb", 4)
    assert submission(notebook, name).writing.additions == []
    marked = [
        cell.metadata.nbgrader for cell in notebook.cells if cell.metadata.get("nbgrader", {}).get("grade")
    ]
    assert [(each.grade_id, each.points) for each in marked] == [
        (q.name, q.points) for q in master_of(name).questions
    ]
    assert all(q.prompt in [cell.source for cell in notebook.cells] for q in master_of(name).questions)
