"""The workbook in which people mark. It is the one result that cannot be made again.

We add rows and fill in our own columns. Whatever else the markers put into it stays as it is.
"""

import io
import zipfile
from pathlib import Path
from typing import Any

from tcnn_tools.homework.reports.sheets import Table, workbook_bytes
from tcnn_tools.storage import digest, keep_a_copy, require_closed, write

MARKING = "marking.xlsx"
# Each column with its width.
ANSWER_COLUMNS = {"key": 15, "student": 24, "question": 16, "out of": 9, "marks": 9, "comment": 36}
ANSWER_COLUMNS |= {"note": 30, "whole answer": 16, "answer": 90}
HAND_IN_COLUMNS = {"key": 15, "student": 24, "file": 34, "leave out": 12, "right id": 15}
HAND_IN_COLUMNS |= {"extra marks": 14, "reason": 30, "status": 80}


class MarkingBook:
    """`entered` is what the last run read. A formula loses its value when we save, and this stands in for it."""

    def __init__(self, folder: Path, our_digest: str, entered: dict[str, Any]) -> None:
        import openpyxl  # only lecturers install it

        self.path, self._entered_before = folder / MARKING, entered
        earlier = folder / "earlier"
        if self.path.exists():
            content = self.path.read_bytes()
            try:
                self._book = openpyxl.load_workbook(io.BytesIO(content), rich_text=True)
                values = openpyxl.load_workbook(io.BytesIO(content), data_only=True)
            except (zipfile.BadZipFile, KeyError, ValueError, SyntaxError, TypeError, OSError) as error:
                raise ValueError(
                    f"{self.path.absolute()} is damaged, or is no .xlsx ({error}). Its earlier versions are in {earlier}"
                ) from None
            entered = entered if digest(content) == our_digest else {}
        elif our_digest:
            raise ValueError(
                f"{self.path.absolute()} is missing. Put it back, or take the last one from {earlier}"
            )
        else:
            self._book = values = openpyxl.Workbook()
            self._book.active.title = "answers"
            self._book.create_sheet("hand-ins")
        self.answers, self.hand_ins = self._tables = [
            Table(self._sheet(self._book, name), self._sheet(values, name), self.path, columns, entered)
            for name, columns in [("answers", ANSWER_COLUMNS), ("hand-ins", HAND_IN_COLUMNS)]
        ]

    @property
    def entered(self) -> dict[str, Any]:
        return self.answers.entered | self.hand_ins.entered

    def news(self) -> list[str]:
        """What a marker may believe to count, and does not."""
        news = [line for table in self._tables for line in table.not_counted()]
        if gone := self._entered_before.keys() - self.entered.keys():
            news.append(
                f"Entries that the last run saw in {MARKING} are now empty: {len(gone)}. "
                f"If that was not meant, they are in {self.path.parent / 'earlier'}"
            )
        return news

    def save(self) -> str:
        """Return the digest of the file."""
        if self.path.exists():
            keep_a_copy(self.path)
        if any(table.changed for table in self._tables):
            require_closed(self.path)
            for table in self._tables:
                table.cover_with_filter()
            write(self.path, workbook_bytes(self._book))
            keep_a_copy(self.path)
        return digest(self.path.read_bytes())

    def _sheet(self, book: Any, name: str) -> Any:
        sheet = next((each for each in book if each.title.casefold() == name), None)
        if sheet is None:
            raise ValueError(f"{self.path.absolute()} has no sheet called {name}: give it its name back")
        return sheet
