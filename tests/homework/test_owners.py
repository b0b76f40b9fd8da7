"""Every student in an export keeps a row of their own, whatever they handed in and wherever it lies."""

import os
import sys

import pytest
from homework_tools import SET, hand_in, solved, zipped

from tcnn_tools.homework.handed_in.intake import take_in

EXPORTS = {
    "Moodle": {
        "Wei Zhang_11_assignsubmission_file/a.ipynb": "Wei Zhang (11)",
        "Wei Zhang_11_assignsubmission_onlinetext/onlinetext.html": "Wei Zhang (11)",
        "Wei Zhang_12_assignsubmission_file/a.pdf": "Wei Zhang (12)",
        "Participant_13_assignsubmission_file_a.ipynb": "Participant (13)",
        "Default group_assignsubmission_file/a.ipynb": "Default group",
    },
    "Moodle, one student": {
        "Ann_5_assignsubmission_file/a.ipynb": "Ann (5)",
        "Ann_5_assignsubmission_file/b.ipynb": "Ann (5)",
    },
    "Moodle, in groups": {
        "Dr Smith/Ann_5_assignsubmission_file/a.ipynb": "Ann (5)",
        "Dr Jones/Bo_6_assignsubmission_file/a.pdf": "Bo (6)",
    },
    "Canvas": {
        "zhangwei_11_900_hw.ipynb": "zhangwei (11)",
        "zhangwei_LATE_12_901_hw.pdf": "zhangwei (12)",
        "leeann_13_text.html": "leeann (13)",
        "van_der_berg_jan_14_902_hw2_memory.ipynb": "van_der_berg_jan (14)",
        "van_der_berg_jan_14_903_report.pdf": "van_der_berg_jan (14)",
        "li_na_LATE_15_904_hw_2_final.ipynb": "li_na (15)",
        "by email.ipynb": "by email",
    },
    "Canvas, anonymous": {
        "anon_aB3xZ_901_hw.ipynb": "anon_aB3xZ",
        "LATE_anon_q7Rt2_902_hw.ipynb": "anon_q7Rt2",
    },
    "Blackboard": {
        "hw_2_20231234_attempt_2026-10-01-12-00-00_a.ipynb": "hw_2_20231234",
        "hw_2_20231235_attempt_2026-10-01-12-30-00_a.pdf": "hw_2_20231235",
    },
    "typed": {
        "hw_2_20231234_ann.ipynb": "hw_2_20231234_ann",
        "hw_2_20231235_bo.pdf": "hw_2_20231235_bo",
        "hw2_memory_cy (1).ipynb": "cy",
        "cy report.pdf": "cy",
        "张三.ipynb": "张三",
        "张三实验报告.docx": "张三",
    },
    "typed, with the course's number": {
        "ai_101_20231234_ann.ipynb": "ai_101_20231234_ann",
        "ai_101_20231235_bo.ipynb": "ai_101_20231235_bo",
    },
    "a folder each": {
        "ann/hw2_memory.ipynb": "ann",
        "ann/hw2 final.ipynb": "ann",
        "ann/essay.pdf": "ann",
        "j.smith/work/hw.ipynb": "j.smith",
        "s1/a.ipynb": "s1",
        "dee/scan.pdf": "dee",
    },
    "groups": {
        "Monday/ann.ipynb": "ann",
        "Monday/bo.pdf": "bo",
        "Tuesday/cy.ipynb": "cy",
        "Dr Smith/dee.ipynb": "dee",
        "Dr Smith/eve.docx": "eve",
        "周三/王五/hw2.ipynb": "王五",
        "Group 3/hw2_memory.ipynb": "Group 3",
    },
    "groups that only their neighbours give away": {
        "Mon/ann.ipynb": "ann",
        "Mon/bob.ipynb": "bob",
        "Di/cat.pdf": "cat",
        "Di/dan/scan.pdf": "dan",
    },
    "groups with longer names": {
        "Thursday 10am/ann.ipynb": "ann",
        "Friday 2pm/bob.pdf": "bob",
        "计科2班/王五.ipynb": "王五",
    },
    "groups in a wrapper": {
        "NN101/Monday/ann/hw2_memory.ipynb": "ann",
        "NN101/Tuesday/bo/hw2_memory.ipynb": "bo",
        "NN101/Tuesday/cy/scan.pdf": "cy",
    },
}


def students(source, out):
    intake = take_in(source, out, SET)
    return {
        path: each.student for each in intake.hand_ins for path in (each.path, *each.others)
    }, intake.unowned


@pytest.mark.parametrize("platform", EXPORTS)
@pytest.mark.parametrize("form", ["folder", "zip", "folder among others", "zip among others"])
def test_each_file_goes_to_its_own_student(platform, form, tmp_path):
    files, source = dict.fromkeys(EXPORTS[platform], b""), tmp_path / "in"
    prefix = {"folder among others": "export/", "zip among others": "export.zip/"}.get(form, "")
    beside = {"class list.xlsx": b"", "zoe.ipynb": b"", ".DS_Store": b""} if prefix else {}
    if form.startswith("zip"):
        hand_in(source, {"export.zip": zipped(files)} | beside)
    else:
        hand_in(source, {prefix + name: b"" for name in files} | beside)
    found, unowned = students(source / "export.zip" if form == "zip" else source, tmp_path / "out")
    wanted = {prefix + name: student for name, student in EXPORTS[platform].items()}
    assert found == wanted | ({"zoe.ipynb": "zoe"} if prefix else {})
    assert set(unowned) == set(beside) - {"zoe.ipynb"}


def test_the_platforms_grade_sheet_beside_its_export_is_no_student(tmp_path):
    files = {"NN101-Memory-77/Ann_5_assignsubmission_file/a.ipynb": b"", "Grades-NN101-Memory-77.csv": b""}
    found, unowned = students(hand_in(tmp_path / "in", files), tmp_path / "out")
    assert list(found.values()) == ["Ann (5)"] and list(unowned) == ["Grades-NN101-Memory-77.csv"]


def test_what_was_typed_settles_what_the_names_cannot(tmp_path):
    files = {
        "Dr Smith/ann lee.ipynb": solved(who=("Ann Lee", "1001")),
        "bo99/pruning.ipynb": solved(who=("Bo Chen", "1002")),
        "bo99/crosstalk.pdf": b"",
        "Dr Jones/hw2_memory.ipynb": solved(who=("Cy Young", "1003")),
        "Dr Jones/hw2_memory (1).ipynb": solved(who=("Dee Young", "1004")),
    }
    found, _ = students(hand_in(tmp_path / "in", files), tmp_path / "out")
    assert [found[name] for name in files] == ["ann lee", "bo99", "bo99", "Cy Young", "Dee Young"]


@pytest.mark.parametrize(
    ("encoding", "people"),
    [
        ("gbk", ["李华"]),
        ("gbk", ["张三", "王芳"]),
        ("gbk", ["郑伟", "刘珮璇"]),
        ("utf-8", ["李华"]),
        ("utf-8", ["José García", "Zoë"]),
        ("cp850", ["Müller", "François"]),
    ],
)
def test_names_in_a_zip_that_does_not_give_its_encoding(encoding, people, tmp_path):
    names = [f"{name}_{number}_assignsubmission_file/hw2_memory.ipynb" for number, name in enumerate(people)]
    names += [f"Student{number}_{number}_assignsubmission_file/hw2_memory.ipynb" for number in range(10, 60)]
    placeholders = {
        f"<{number}>".ljust(len(name.encode(encoding)), "x"): name for number, name in enumerate(names)
    }
    content = zipped(dict.fromkeys(placeholders, b""))
    for placeholder, name in placeholders.items():
        content = content.replace(placeholder.encode(), name.encode(encoding))
    found, _ = students(hand_in(tmp_path, {"export.zip": content}) / "export.zip", tmp_path / "out")
    assert set(found) == set(names)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux allows such names")
def test_a_chinese_zip_that_was_unpacked_on_linux(tmp_path):
    hand_in(tmp_path / "in", {os.fsdecode("王小明.ipynb".encode("gbk")): b"", "José.ipynb": b""})
    assert set(students(tmp_path / "in", tmp_path / "out")[0].values()) == {"王小明", "José"}


def test_an_archive_that_cannot_be_opened_keeps_its_row(tmp_path):
    files = {
        "ann.zip": b"PK damaged",
        "bo.rar": b"Rar!",
        "cy.zip": zipped({"cy.zip": zipped({"hw2.ipynb": b""})}),
    }
    rows = take_in(hand_in(tmp_path / "in", files), tmp_path / "out", SET).hand_ins
    assert {row.student: "archive" in row.problem for row in rows} == {"ann": True, "bo": True, "cy": False}
