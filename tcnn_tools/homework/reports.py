"""The table of grades, and a feedback page per submission."""

import hashlib
import re
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import jinja2

from tcnn_lib.files.saving import csv_bytes, replace_whole
from tcnn_tools.homework.masters import Master
from tcnn_tools.homework.written import Marked, Sheet

PAGE = jinja2.Environment(autoescape=True).from_string("""<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<title>{{ set }}: {{ result.student }}</title>
<style>body { font: 16px/1.5 sans-serif; max-width: 50em; margin: 2em auto; padding: 0 1em }
td, th { text-align: left; vertical-align: top; padding: .4em .8em; border-top: 1px solid #ccc }
td:last-child { white-space: pre-wrap }</style>
<h1>{{ set }}: {{ result.student }}</h1>
{% if result.problem %}<p>This file could not be graded, because {{ result.problem }}. Please tell your lecturer.</p>
{% else %}<p>{{ total }}</p>
<table><tr><th>Question<th>Marks<th>Remarks
{% for name, marks, most, remark in rows %}<tr><td>{{ name }}<td>{{ marks }} of {{ most }}<td>{{ remark }}</td>
{% endfor %}</table>
{% if result.code.troubles %}<h2>Cells that did not run to their end</h2><ul>
{% for cell, trouble in result.code.troubles.items() %}<li><code>{{ cell }}</code>: {{ trouble }}{% endfor %}</ul>{% endif %}
{% endif %}</html>
""")


@dataclass
class Result:
    """One file. `problem` says why it could not be graded; otherwise `code` is what `marking.mark` gave."""

    path: str
    student: str
    problem: str = ""
    name: str = ""
    student_id: str = ""
    term: int | None = None
    code: dict[str, Any] = field(default_factory=dict)
    answers: dict[str, str] = field(default_factory=dict)


def write_reports(results: list[Result], master: Master, sheet: Sheet, out: Path) -> int:
    """Return the number of written answers that still wait for a mark."""
    questions, waiting = master.coded + master.written, 0
    table: list[list[Any]] = [
        [
            "student",
            "name",
            "id",
            "status",
            *(q.name for q in questions),
            "total",
            "out of",
            "seed",
            "file",
            "feedback",
        ]
    ]
    (out / "feedback").mkdir(exist_ok=True)
    for result in results:
        verdicts = {} if result.problem else _verdicts(result, master, sheet)
        marks = [verdicts[q.name].marks if verdicts else None for q in questions]
        unmarked = 0 if result.problem else marks.count(None)
        total, most = sum(filter(None, marks)), sum(q.points for q in questions)
        waiting += unmarked

        stem = re.sub(r"[^\w-]+", "_", result.student)[:50]
        page = f"feedback/{stem}-{hashlib.sha256(result.path.encode()).hexdigest()[:6]}.html"
        rows = [
            (q.name, "?" if m is None else f"{m:g}", f"{q.points:g}", verdicts[q.name].comment)
            for q, m in zip(questions, marks, strict=True)
            if verdicts
        ]
        summary = f"{total:g} of {most:g} marks" + (
            ", with written answers still to be marked." if unmarked else "."
        )
        replace_whole(
            out / page,
            PAGE.render(set=master.name, result=result, rows=rows, total=summary).encode(errors="replace"),
        )
        status = _status(result, results, unmarked)
        table.append(
            [
                result.student,
                result.name,
                result.student_id,
                status,
                *marks,
                None if result.problem else total,
                most,
                result.term,
                result.path,
                page,
            ]
        )
    sheet.save()
    _save_grades(out, csv_bytes(table))
    return waiting


def _verdicts(result: Result, master: Master, sheet: Sheet) -> dict[str, Marked]:
    verdicts = {
        name: Marked(result.code["marks"][name], result.code["remarks"][name]) for name, *_ in master.coded
    }
    for name, points, *_ in master.written:
        answer = result.answers[name]
        verdicts[name] = (
            sheet.entry(result.student, name, points, answer) if answer else Marked(0, "No answer was found.")
        )
    return verdicts


def _status(result: Result, results: list[Result], unmarked: int) -> str:
    notes = [f"not graded: {result.problem}" if result.problem else "graded"]
    twins = [
        r
        for r in results
        if r.student == result.student or (result.student_id and r.student_id == result.student_id)
    ]
    if len(twins) > 1:
        notes.append(f"one of {len(twins)} files with this student's name or id: choose one")
    if not result.problem:
        terms = Counter(r.term for r in results if not r.problem)
        if terms[result.term] < max(terms.values()):
            notes.append(
                f"its seed is {result.term}, and most have {terms.most_common(1)[0][0]}: another term's copy?"
            )
        if count := len(result.code["troubles"]):
            notes.append(f"{count} of its cells did not run to the end")
        notes += result.code["stopped"]
        if unmarked:
            notes.append(f"{unmarked} written answers to mark")
    return "; ".join(notes)


def _save_grades(out: Path, content: bytes) -> None:
    """A lecturer may have typed into the last table, so one that has changed is set aside, not replaced."""
    path, ours = out / "grades.csv", out / "progress" / "grades.sha256"
    if path.exists():
        found = hashlib.sha256(path.read_bytes()).hexdigest()
        if not ours.exists() or ours.read_text() != found:
            path.replace(out / f"grades-as-you-edited-it-{found[:6]}.csv")
    replace_whole(path, content)
    ours.write_text(hashlib.sha256(content).hexdigest())
