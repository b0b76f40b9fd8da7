"""Bringing a folder of results from format 1 to today's. The old tables are kept, in `earlier`."""

import json
from pathlib import Path

from tcnn_lib.files.source import opened
from tcnn_tools.homework.masters import Master
from tcnn_tools.homework.reports.format1 import OLD_SHEET, answer_as_shown, number_in, old_key, read_old_table
from tcnn_tools.homework.reports.records import HandIn, Record
from tcnn_tools.homework.reports.workbook import ANSWER_COLUMNS, MarkingBook
from tcnn_tools.homework.running.marking import Verdict

GRADE_COLUMNS = ("student", "name", "id", "status", "total", "out of", "seed", "file", "feedback")


def old_set(folder: Path) -> str:
    """The set whose results in format 1 this folder holds, or nothing."""
    label = folder / "progress" / "set.json"
    return json.loads(label.read_bytes())["set"] if label.exists() else ""


def old_record(folder: Path, master: Master) -> Record:
    """The rows of the old grades.csv, each with the marks that it had."""
    record = Record(master.name, {question.name: question.points for question in master.questions})
    if not (path := folder / "grades.csv").exists():
        return record
    written = _old_rows(folder)
    for row in read_old_table(path, ("student", "file"), GRADE_COLUMNS).rows:
        if missing := [name for name in record.points if name not in row]:
            raise ValueError(
                f"{path} has no column {missing[0]}, so it is not of {master.name}: choose another folder"
            )
        with opened(path):
            marks = {name: number_in(row, name) for name in record.points}
        hand_in = HandIn(row["file"], row["student"], name=row.get("name", ""), student_id=row.get("id", ""))
        hand_in.term, hand_in.page = int(row["seed"]) if row.get("seed") else None, row.get("feedback", "")
        if all(value is None for value in marks.values()):
            hand_in.problem = row.get("status", "").partition(": ")[2].partition("; ")[0] or "it had no marks"
        for name, value in marks.items():
            theirs = [
                each
                for each in written
                if (each.get("student"), each.get("question")) == (hand_in.owner, name)
            ]
            if len(theirs) > 1:  # the answer was changed, and the table shows which row counted
                theirs = [each for each in theirs if number_in(each, "marks") == value]
            if len(theirs) == 1 and not hand_in.problem:
                hand_in.answers[name] = theirs[0]["key"]
            elif value is not None:
                hand_in.verdicts[name] = Verdict(value)
        record.hand_ins.append(hand_in)
    return record


def import_old_sheet(folder: Path, book: MarkingBook) -> None:
    """Every row and column of written.csv, under its old key."""
    for row in _old_rows(folder):
        with opened(folder / OLD_SHEET):
            marks, most = number_in(row, "marks"), number_in(row, "out of")
            if marks is not None and most is not None and not 0 <= marks <= most:
                raise ValueError(f"line {row['']}: {marks:g} marks is outside 0 to {most:g}")
            if marks is not None and book.answers.value(row["key"], "marks") not in (None, marks):
                raise ValueError(
                    f"line {row['']}: {book.path.name} has other marks for this answer. Make them agree"
                )
        cells = {name: text for name, text in row.items() if name} | {"marks": marks, "out of": most}
        book.answers.put(row["key"], {}, at_first=cells)


def inherited_key(students: list[str], question: str, notebook: bytes, book: MarkingBook) -> tuple[str, str]:
    """The key of the row in which this very answer was marked, if there is one, and what that row showed."""
    shown = answer_as_shown(notebook, question)
    keys = (old_key(student, question, shown) for student in students)
    return next((key for key in keys if key in book.answers.rows), ""), shown


def _old_rows(folder: Path) -> list[dict[str, str]]:
    if not (folder / OLD_SHEET).exists():
        return []
    rows = read_old_table(folder / OLD_SHEET, ("key", "marks"), tuple(ANSWER_COLUMNS)).rows
    seen = set()
    for row in rows:
        row["key"] = row.get("key", "").lower()
        if not row["key"] or row["key"] in seen:
            raise ValueError(
                f"{OLD_SHEET}: line {row['']} has no key of its own: put the key back, or delete that row"
            )
        seen.add(row["key"])
    return rows
