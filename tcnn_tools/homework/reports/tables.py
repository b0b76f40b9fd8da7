"""grades.csv, and files.csv, which says what became of every file."""

from pathlib import Path
from typing import Any

from tcnn_lib.files.saving import csv_bytes
from tcnn_tools.homework.gradebook.matching import id_key
from tcnn_tools.homework.reports.answers import Written
from tcnn_tools.homework.reports.records import FILES, HandIn, Record
from tcnn_tools.homework.reports.tally import Entry
from tcnn_tools.storage import digest, keep_a_copy, write

GRADES = "grades.csv"


def concerns(entry: Entry, found: list[Entry], answers: list[Written], record: Record) -> list[str]:
    """Whatever about a hand-in calls for the lecturer's eye."""
    hand_in, notes = entry.hand_in, [entry.match.note]
    rivals = [twin for twin in entry.twins if twin.has_marks == entry.has_marks]
    if rivals:
        notes.append(f"one of {len(rivals) + 1} files with this student's name or id: choose one")
    notes += [
        f"it has the same id in it as the file of {other.hand_in.student}"
        for other in found
        if other is not entry and other not in entry.twins and not other.left_out
        if hand_in.student_id and id_key(other.hand_in.student_id) == id_key(hand_in.student_id)
    ][:3]
    seeds = {each.hand_in.term for each in found if not each.left_out} - {None}
    if hand_in.term is not None and record.seed not in (None, hand_in.term):
        notes.append(f"its seed is {hand_in.term}, and {record.seed} was issued: another term's copy?")
    elif hand_in.term is not None and record.seed is None and len(seeds) > 1:
        notes.append(f"its seed is {hand_in.term}, and others differ: name the issued one with --seed")
    notes += [f"{name}: {flag}" for name, verdict in hand_in.verdicts.items() for flag in verdict.flags]
    for written in (each for each in answers if each.entry is entry):
        same = [f"identical to {', '.join(written.same_as[:3])}"] * bool(written.same_as)
        notes += [f"{written.question.name}: {note}" for note in [*same, *written.notes]]
    notes += ["these are the marks of release 0.1.0, until its file is graded again"] * hand_in.from_format_1
    return [] if entry.left_out or entry.is_absent else list(filter(None, notes))


def outcome(hand_in: HandIn) -> str:
    if not hand_in.path:
        return hand_in.problem
    return f"not graded: {hand_in.problem}" if hand_in.problem else "graded"


def status(entry: Entry, its_concerns: list[str]) -> str:
    hand_in = entry.hand_in
    notes = [
        outcome(hand_in),
        *["excused" if entry.is_absent else "left out"] * entry.left_out,
        *its_concerns,
    ]
    notes += [f"with {entry.extra:g} extra marks"] if entry.extra is not None else []
    notes += [f"also handed in: {', '.join(list(hand_in.others)[:5])}"] * bool(hand_in.others)
    notes += [f"{entry.waiting} written answers to mark"] * bool(entry.waiting and not entry.left_out)
    return "; ".join(notes)


def write_grades(out: Path, record: Record, statuses: dict[Entry, str]) -> Path | None:
    """Somebody may have typed into the last table. If so, return the copy that was kept of it."""
    most = _plain(sum(record.points.values()))
    table: list[list[Any]] = [
        ["student", "name", "id", "status", *record.points, "total", "out of", "seed", "file", "feedback"]
    ]
    for entry, text in statuses.items():
        hand_in, person = entry.hand_in, entry.match.person
        who = [hand_in.student, (person and person.name) or hand_in.name, entry.id]
        marks = map(_plain, [*entry.marks.values(), entry.total])
        table.append([*who, text, *marks, most, hand_in.term, hand_in.path, hand_in.page])

    path, content = out / GRADES, csv_bytes(table)
    edited = path.exists() and digest(path.read_bytes()) not in (record.digests.get(GRADES), digest(content))
    copy = keep_a_copy(path) if edited else None
    write(path, content)
    record.digests[GRADES] = digest(content)
    return copy


def write_files(out: Path, record: Record) -> None:
    rows: dict[tuple[str, str], list[str]] = {}
    for hand_in in record.hand_ins:
        for path, copy in hand_in.others.items():
            use = f"goes with {hand_in.path}" if copy else "not copied: open it in the export"
            rows.setdefault((path, copy), [path, hand_in.student, use, copy and f"{FILES}/{copy}"])
    for hand_in in record.hand_ins:
        use = outcome(hand_in)
        rows[hand_in.path, hand_in.copy] = [
            hand_in.path,
            hand_in.student,
            use,
            hand_in.copy and f"{FILES}/{hand_in.copy}",
        ]
    table = [*rows.values(), *([path, "", use, ""] for path, use in record.unowned.items())]
    write(out / "files.csv", csv_bytes([["file", "student", "what became of it", "copy"], *sorted(table)]))


def _plain(marks: float | None) -> float | None:
    return int(marks) if marks is not None and marks == int(marks) else marks
