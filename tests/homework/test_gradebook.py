"""From the roster to the totals, and back into the platform's own sheet."""

import csv
import io
import random

import openpyxl
import pytest
from homework_tools import FULL, SET, TUNE, enter, grade, hand_in, sheet_rows, solved, table, tcnn

from tcnn_tools.homework.gradebook.matching import Matcher
from tcnn_tools.homework.gradebook.rosters import Person, read_roster
from tcnn_tools.homework.reports.records import HandIn
from tcnn_tools.homework.reports.sheets import workbook_bytes

CANVAS = """Student,ID,SIS User ID,SIS Login ID,Section,Quiz (7),Homework (8),Current Score
,,,,,,Manual Posting,
    Points Possible,,,,,5.00,20.00,(read only)
"Lee, Ann",11,0020231001,alee,Monday,4,,80
"Chen, Bo",12,20231002,bchen,Monday,-1,,20
"张三",13,20231003,zs,Tuesday,,,
"""
MOODLE = """Identifier,Full name,ID number,Status,Grade,Maximum Grade,Last modified (grade),Feedback comments
Participant 11,Ann Lee,0020231001,Submitted,,20.00,-,"Two
lines"
Participant 12,Bo Chen,20231002,Submitted,,20.00,-,
Participant 13,张三,20231003,No submission,,20.00,-,
"""
BLACKBOARD = """Last Name\tFirst Name\tUsername\tStudent ID\tHomework [Total Pts: 20 Score] |123
Lee\tAnn\talee\t0020231001\t
Chen\tBo\tbchen\t20231002\t
张三\t\tzs\t20231003\t
"""
LIST = [
    ["神经网络 学生名单"],
    [],
    ["序号", "学号", "姓名", "平时成绩"],
    [1, "0020231001", "Ann Lee"],
    [2, 20231002, "Bo Chen"],
    [],
    [3, 20231003, "张三"],
]


def workbook(*sheets):
    book = openpyxl.Workbook()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    return workbook_bytes(book)


def text(rows, separator):
    return "\r\n".join(separator.join(map(str, row)) for row in rows)


ROSTERS = {
    "canvas.csv": CANVAS.encode(),
    "moodle.csv": MOODLE.encode("utf-8-sig"),
    "blackboard.xls": BLACKBOARD.encode("utf-16"),
    "list.xlsx": workbook(LIST),
    "groups.xlsx": workbook(LIST[:5], [LIST[2], LIST[6]]),
    "list.csv": text(LIST, ",").encode("gbk"),
    "two languages.csv": text(
        [["No.", "学号 Student ID", "姓名 Name"], *LIST[3:], ["", "合计", "3人"]], ","
    ).encode(),
    "two meanings.csv": text([["序号", "学号/工号", "姓名"], *LIST[3:]], ",").encode(),
    "banner.csv": text([["Group ID", "Banner ID", "Student Name"], *LIST[3:]], ",").encode(),
    "hash.csv": text([["#", "Student #", "Name"], *LIST[3:]], "\t").encode(),
    "semicolons.csv": text([["STUDENT NO.", "Name"], *(row[1:] for row in LIST[3:])], ";").encode(),
}


@pytest.mark.parametrize("name", ROSTERS)
def test_each_kind_of_roster_gives_the_same_class(name, tmp_path):
    people = read_roster(hand_in(tmp_path, ROSTERS) / name)
    assert [person.id for person in people] == ["0020231001", "20231002", "20231003"]
    assert [sorted(person.name.replace(",", "").split()) for person in people] == [
        ["Ann", "Lee"],
        ["Bo", "Chen"],
        ["张三"],
    ]
    assert [person.number for person in people] == (
        ["11", "12", "13"] if name[:3] in ("can", "moo") else [""] * 3
    )


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("Ann Lee,1001\nBo Chen,1002", "found no header"),
        ("Name,ID\nAnn Lee,2.02310E+11", "line 2: a spreadsheet has rounded the id"),
        ("Name,ID\nAnn Lee,1001\nBo Chen,1001", "lines 2 and 3 give two students the id 1001"),
        ("Name,ID", "no student"),
        ("学号,姓名,学号,姓名\n1001,张三,1002,李四", "side by side"),
    ],
)
def test_a_roster_that_cannot_be_trusted_is_refused(content, words, tmp_path):
    with pytest.raises(ValueError, match=f"list.csv: .*{words}"):
        read_roster(hand_in(tmp_path, {"list.csv": content.encode()}) / "list.csv")


CLASS = [
    Person("García, José", ["001001", "jgarcia", "jose@example.org"], "11"),
    Person("Wei Zhang", ["1002"], "12"),
    Person("Wei Zhang", ["1003"], "13"),
    Person("李四", ["1004"], "14"),
]


@pytest.mark.parametrize(
    ("owner", "number", "name", "student_id", "row", "note"),
    [
        ("hw2", "", "", "1001", 0, ""),
        ("hw2", "", "jose garcia", "", 0, ""),
        ("garciajose", "", "", "", 0, ""),
        ("Jose_Garcia_hw2_final", "", "", "", 0, ""),
        ("Homework 2_jgarcia", "", "", "", 0, ""),
        ("1004李四第二次作业", "", "", "", 3, ""),
        ("hw2", "", "", "１００４", 3, ""),
        ("Wei Zhang", "13", "", "", 2, ""),
        ("zhang wei", "", "", "1002", 1, ""),
        ("Wei Zhang", "", "", "", None, "it fits Wei Zhang (1002) and Wei Zhang (1003)"),
        ("李四", "", "", "1001", None, "point to García, José (001001) and 李四"),
        ("李四", "14", "José García", "1001", 3, "points to García"),
        ("李四", "", "", "1040", 3, "1040, is not on the roster"),
        ("李四", "15", "", "", None, "its number is not that of 李四"),
        ("Zoe", "", "", "", None, "matches nobody"),
    ],
)
def test_a_match_needs_evidence_that_agrees(owner, number, name, student_id, row, note):
    match = Matcher(CLASS, SET).match(
        HandIn("a.ipynb", owner, number, "Canvas" * bool(number), name=name, student_id=student_id)
    )
    assert (
        match.person is (None if row is None else CLASS[row])
        and note in match.note
        and bool(note) == bool(match.note)
    )


def test_a_mistyped_id_never_gives_the_marks_to_somebody_else():
    rng = random.Random(0)
    words = "Ann Bo Cy Dee Eve Li Wei Na Jo".split()
    roster = [Person(" ".join(rng.sample(words, 3)), [str(20230000 + number)]) for number in range(100)]
    matcher = Matcher(roster, SET)
    for person, other in (rng.sample(roster, 2) for _ in range(300)):
        if sorted(person.name.split()) != sorted(other.name.split()):
            assert matcher.match(HandIn("a.ipynb", person.name, student_id=other.id)).person is None
        assert matcher.match(HandIn("a.ipynb", person.name, student_id=person.id)).person is person


@pytest.fixture
def term(tmp_path):
    """Ann hands in both sets, and Bo the first, twice. Zoe is not in the class."""
    first = {
        "leeann_11_900_hw.ipynb": solved(),
        "chenbo_12_901_hw.ipynb": solved(edits=[(TUNE, "return 0")], who=("Bo Chen", "20231002")),
        "chenbo_12_902_hw.ipynb": solved(who=("Bo Chen", "20231002")),
        "zoe.ipynb": solved(),
    }
    hand_in(tmp_path, ROSTERS)
    results = tmp_path / "results"
    grade(hand_in(tmp_path / "2", first), results / "hw2", "--roster", tmp_path / "canvas.csv")
    second = hand_in(tmp_path / "4", {"mine.ipynb": solved("hw4_chaos", who=("A. Lee", "20231001"))})
    grade(second, results / "hw4", name="hw4_chaos")
    return tmp_path


def settle(term):
    for name in ("hw2", "hw4"):
        enter(term / "results" / name, {}, {"marks": 3})
    for file in ("zoe.ipynb", "chenbo_12_901_hw.ipynb"):
        enter(term / "results" / "hw2", {"file": file}, {"leave out": "x"}, "hand-ins")


def totals(term, *options):
    tcnn("totals", term / "results", "--out", term / "totals.xlsx", *options)
    return {row["id"]: row for row in sheet_rows(term / "totals.xlsx", "totals")}


def test_the_roster_shows_who_is_missing_and_who_is_unknown(term, capsys):
    rows = grade(None, term / "results" / "hw2")
    assert (rows["张三"]["status"], rows["张三"]["total"]) == ("handed in nothing", "")
    assert (
        "matches nobody" in rows["zoe.ipynb"]["status"]
        and rows["leeann_11_900_hw.ipynb"]["id"] == "'0020231001"
    )
    assert (
        "Matched nobody (1):\n  zoe: zoe.ipynb\nHanded in nothing (1):\n  张三 (20231003)"
        in capsys.readouterr().out
    )
    enter(term / "results" / "hw2", {"file": "zoe.ipynb"}, {"right id": 20231003}, "hand-ins")
    rows = grade(None, term / "results" / "hw2")
    assert "张三" not in rows and rows["zoe.ipynb"]["name"] == "张三"


def test_a_total_waits_for_every_decision_and_is_then_out_of_100(term):
    rows = totals(term)
    assert [row["total (of 100)"] for row in rows.values()] == [None] * 3
    notes = [row["notes"] for row in rows.values()]
    assert (
        "2 written answers to mark" in notes[0]
        and "choose one of 2" in notes[1]
        and "matched nobody" in notes[2]
    )
    assert [row["file"] for row in sheet_rows(term / "totals.xlsx", "matched nobody")] == ["zoe.ipynb"]
    settle(term)
    each = 100 * (FULL + 6) / 60
    wanted = {"0020231001": 2 * each, "20231002": each, "20231003": 0}
    assert {key: row["total (of 100)"] for key, row in totals(term).items()} == wanted
    assert len(list((term / "earlier").iterdir())) == 1

    for name, column in [("canvas.csv", "homework"), ("moodle.csv", "Grade"), ("blackboard.xls", "Homework")]:
        totals(term, "--roster", term / name, "--column", column)
        encoding, separator = ("utf-16", "\t") if "xls" in name else ("utf-8", ",")
        before, after = (
            list(csv.reader(io.StringIO((term / each).read_text(encoding)), delimiter=separator))
            for each in (name, name.replace(".", "-filled."))
        )
        changes = [
            (old, new)
            for rows in zip(before, after, strict=True)
            for old, new in zip(*rows, strict=True)
            if old != new
        ]
        assert changes == [("", "16"), ("", "8"), ("", "0")]
    totals(term, "--roster", term / "groups.xlsx", "--column", "平时成绩")
    sheets = openpyxl.load_workbook(term / "groups-filled.xlsx").worksheets
    assert [sheets[1]["D4"].value, sheets[1]["D5"].value, sheets[2]["D2"].value] == list(wanted.values())
    with pytest.raises(SystemExit, match="no columns called 'Exam'. Its columns are: Student"):
        totals(term, "--roster", term / "canvas.csv", "--column", "Exam")


def test_with_no_roster_students_are_joined_by_id_and_then_by_name(tmp_path):
    for name in (SET, "hw4_chaos"):
        ann, bo = (
            solved(name, who=("Ann Lee", "007")),
            solved(name, who=("Bo Chen", "8") if name == SET else None),
        )
        grade(
            hand_in(tmp_path / name, {f"{name}.ipynb": ann, "Chen Bo.ipynb": bo}),
            tmp_path / "results" / name,
            name=name,
        )
        enter(tmp_path / "results" / name, {}, {"marks": 3})
    assert {key: row["total (of 100)"] for key, row in totals(tmp_path).items()} == {"007": 80, "8": 80}


def test_with_no_roster_canvas_numbers_keep_namesakes_apart(tmp_path):
    for name, number in [(SET, 11), ("hw4_chaos", 12)]:
        files = {f"zhangwei_{number}_900_hw.ipynb": solved(name)}
        grade(hand_in(tmp_path / name, files), tmp_path / "results" / name, name=name)
        enter(tmp_path / "results" / name, {}, {"marks": 3})
    totals(tmp_path)
    assert [row["total (of 100)"] for row in sheet_rows(tmp_path / "totals.xlsx", "totals")] == [40, 40]


def test_a_student_with_no_file_can_be_given_marks_or_excused(term):
    settle(term)
    enter(
        term / "results" / "hw2", {"student": "张三"}, {"extra marks": 15, "reason": "On paper"}, "hand-ins"
    )
    grade(None, term / "results" / "hw4", "--roster", term / "list.xlsx", name="hw4_chaos")
    enter(term / "results" / "hw4", {"student": "Bo Chen"}, {"leave out": "x"}, "hand-ins")
    assert [row["total (of 100)"] for row in totals(term).values()] == [80, 80, 25]


def test_filling_a_column_keeps_an_excuse_and_marks_from_elsewhere(term, capsys):
    settle(term)
    sheet = (
        CANVAS.replace("4,,80", "4,3,80").replace("-1,,20", "-1,EX,20").replace("Tuesday,,,", "Tuesday,,17,")
    )
    hand_in(term, {"canvas.csv": sheet.encode()})
    totals(term, "--roster", term / "canvas.csv", "--column", "Homework")
    assert [row["Homework (8)"] for row in table(term / "canvas-filled.csv")[2:]] == ["16", "EX", "17"]
    assert "16 replaces 3" in capsys.readouterr().out
    with pytest.raises(SystemExit, match="says who the students are"):
        totals(term, "--roster", term / "canvas.csv", "--column", "ID")
