"""The sheet on which the lecturer marks written answers. It is the one result that cannot be made again."""

import csv
import hashlib
from pathlib import Path
from typing import NamedTuple

from tcnn_lib.files.numbers import Row, decimal_mark, read_numbers
from tcnn_lib.files.saving import csv_bytes, replace_whole, without_guard
from tcnn_lib.files.source import opened

COLUMNS = ["key", "student", "question", "out of", "marks", "comment", "answer"]


class Marked(NamedTuple):
    marks: float | None
    comment: str


class Sheet:
    """A row's key comes from its student, question and answer, so a changed answer needs marking again.

    Rows that no longer match a submission stay, and so do columns that the lecturer has added.
    """

    def __init__(self, path: Path) -> None:
        self.path, self.columns = path, list(COLUMNS)
        self.rows: dict[str, dict[str, str]] = {}
        self.marks: dict[str, float] = {}
        if path.exists():
            with opened(path) as source:
                self._read(source.lines)

    def entry(self, student: str, question: str, out_of: float, answer: str) -> Marked:
        """The lecturer's verdict so far. An answer that is new gets a row."""
        key = "k" + hashlib.sha256("\0".join([student, question, answer]).encode()).hexdigest()[:12]
        row = self.rows.setdefault(key, {"key": key})
        row |= {
            "student": student,
            "question": question,
            "out of": f"{out_of:g}",
            "answer": " ".join(answer.split()),
        }
        return Marked(self.marks.get(key), row.get("comment", ""))

    def save(self) -> None:
        rows = sorted(self.rows.values(), key=lambda row: (row.get("question", ""), row.get("student", "")))
        numbers = [row | {"marks": self.marks.get(row["key"], "")} for row in rows]
        replace_whole(
            self.path, csv_bytes([self.columns, *([row.get(c, "") for c in self.columns] for row in numbers)])
        )

    def _read(self, lines: list[str]) -> None:
        for separator in ",;\t":
            table = list(csv.reader((line + "\n" for line in lines), delimiter=separator))
            headings = [[cell.strip().lower() for cell in cells] for cells in table]
            top = next(
                (i for i, cells in enumerate(headings) if {"key", "marks", "out of"} <= set(cells)), None
            )
            if top is not None:
                break
        else:
            raise ValueError(
                "the columns key, marks and out of are missing: put them back, or move this file away"
            )
        header = [name or f"column {number}" for number, name in enumerate(headings[top], start=1)]
        header += [f"column {number + 1}" for number in range(len(header), max(map(len, table[top:])))]
        self.columns += [name for name in header if name not in COLUMNS]
        for number, cells in enumerate(table[top + 1 :], start=top + 2):
            if not "".join(cells).strip():
                continue
            row = {name: without_guard(cell.strip()) for name, cell in zip(header, cells, strict=False)}
            key = row["key"] = row.get("key", "").lower()
            if not key or key in self.rows:
                raise ValueError(f"line {number} has no key of its own: put the key back, or delete that row")
            self.rows[key] = row
            if row.get("marks"):
                typed = [Row(number, [row["marks"], row["out of"]])]
                [[marks, most]] = read_numbers(typed, decimal_mark(typed, small=True))
                if not 0 <= marks <= most:
                    raise ValueError(f"line {number}: {marks:g} marks is outside 0 to {most:g}")
                self.marks[key] = marks
