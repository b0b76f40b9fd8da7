"""The workbook in which people mark. It is the one result that cannot be made again.

We add rows and fill in our own columns. Whatever else the markers put into it stays as it is.
"""

import io
import zipfile
from copy import copy
from pathlib import Path
from typing import Any

from tcnn_lib.files.numbers import Row, decimal_mark, read_numbers
from tcnn_tools.homework.storage import digest, keep_a_copy, require_closed, write

MARKING = "marking.xlsx"
ANSWER_COLUMNS = (
    "key",
    "student",
    "question",
    "out of",
    "marks",
    "comment",
    "note",
    "whole answer",
    "answer",
)
HAND_IN_COLUMNS = ("key", "student", "file", "leave out", "right id", "extra marks", "reason", "status")
MARKERS_COLUMNS = {"marks", "comment", "leave out", "right id", "extra marks", "reason"}
WIDTHS = {
    "key": 6,
    "student": 24,
    "question": 16,
    "file": 34,
    "comment": 36,
    "reason": 30,
    "note": 30,
    "right id": 15,
}
WIDTHS |= {"answer": 90, "status": 80}
TITLE_ROWS = 20


def set_cell(cell: Any, value: Any) -> None:
    """Text stays text, even if it looks like a formula or a number."""
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE  # only lecturers install it

    cell.value = ILLEGAL_CHARACTERS_RE.sub(" ", value) if isinstance(value, str) else value
    if isinstance(value, str):
        cell.data_type, cell.quotePrefix = "s", value.startswith(("=", "+", "-", "@"))


def workbook_bytes(book: Any) -> bytes:
    content = io.BytesIO()
    book.save(content)
    return content.getvalue()


class MarkingBook:
    """`computed` stands in for the values of formulas, in a workbook that no spreadsheet has saved since we did."""

    def __init__(self, folder: Path, our_digest: str, computed: dict[str, Any]) -> None:
        import openpyxl

        self.path = folder / MARKING
        if self.path.exists():
            content = self.path.read_bytes()
            try:
                self._book = openpyxl.load_workbook(io.BytesIO(content), rich_text=True)
                values = openpyxl.load_workbook(io.BytesIO(content), data_only=True)
            except (zipfile.BadZipFile, KeyError, ValueError, SyntaxError, TypeError, OSError) as error:
                raise ValueError(
                    f"{self.path.absolute()} is damaged, or is no .xlsx ({error}). "
                    f"Its earlier versions are in {folder / 'earlier'}"
                ) from None
            computed = computed if digest(content) == our_digest else {}
        elif our_digest:
            raise ValueError(
                f"{self.path.absolute()} is missing. Put it back, or take the last one from {folder / 'earlier'}"
            )
        else:
            self._book = values = openpyxl.Workbook()
            self._book.active.title = "answers"
            self._book.create_sheet("hand-ins")
        self.answers = Table(self, values, "answers", ANSWER_COLUMNS, computed)
        self.hand_ins = Table(self, values, "hand-ins", HAND_IN_COLUMNS, computed)

    def save(self) -> tuple[str, dict[str, Any]]:
        """Return the digest of the file, and the values of its formulas."""
        if self.path.exists():
            keep_a_copy(self.path)
        if self.answers.changed or self.hand_ins.changed:
            require_closed(self.path)
            for table in (self.answers, self.hand_ins):
                table.cover_with_filter()
            write(self.path, workbook_bytes(self._book))
        return digest(self.path.read_bytes()), self.answers.computed | self.hand_ins.computed

    def sheet(self, book: Any, name: str) -> Any:
        sheet = next((each for each in (book or self._book) if each.title.casefold() == name), None)
        if sheet is None:
            raise ValueError(f"{self.path.absolute()} has no sheet called {name}: give it its name back")
        return sheet


class Table:
    """One sheet. A row is known by its key and a column by its heading, so both may be moved."""

    def __init__(
        self, book: MarkingBook, values: Any, name: str, ours: tuple[str, ...], computed: dict[str, Any]
    ) -> None:
        self._sheet, self._values = book.sheet(None, name), book.sheet(values, name)
        self._where = f"{book.path.absolute()}, sheet {name}"
        self.changed = self._sheet.max_row == self._sheet.max_column == 1 and not self._sheet["A1"].value
        self._top = 1 if self.changed else self._find_header()
        self._headings = {
            c.column: str(c.value).strip() for c in self._values[self._top] if c.value is not None
        }
        self._ours = ours
        self.columns = {heading: self._column(heading) for heading in ours}
        self.rows = self._find_rows()
        self._last = max(
            (c.row for row in self._sheet.iter_rows() for c in row if c.value is not None), default=1
        )
        self.computed = {
            place: computed.get(place, self._values[cell.coordinate].value)
            for key, row in self.rows.items()
            for heading in MARKERS_COLUMNS.intersection(ours)
            if (cell := self._sheet.cell(row, self.columns[heading])).data_type == "f"
            for place in [f"{key} {heading}"]
        }

    def value(self, key: str, heading: str) -> Any:
        if key not in self.rows:
            return None
        cell = self._sheet.cell(self.rows[key], self.columns[heading])
        value = self.computed.get(f"{key} {heading}") if cell.data_type == "f" else cell.value
        return value if value is None or isinstance(value, int | float) else str(value).strip() or None

    def text(self, key: str, heading: str) -> str:
        return "" if (value := self.value(key, heading)) is None else str(value)

    def number(self, key: str, heading: str, least: float, most: float) -> float | None:
        if (value := self.value(key, heading)) is None:
            return None
        where = f"{self._where}, cell {self._sheet.cell(self.rows[key], self.columns[heading]).coordinate}"
        try:
            typed = [Row(0, [str(value)])]
            [[number]] = read_numbers(typed, decimal_mark(typed, small=True))
        except ValueError:
            raise ValueError(f"{where}: {heading} must be a number, and not {str(value)[:40]!r}") from None
        if not least <= number <= most:
            raise ValueError(f"{where}: {number:g} is outside {least:g} to {most:g}")
        return number

    def put(
        self, key: str, cells: dict[str, Any], *, at_first: dict[str, Any] | None = None, link: str = ""
    ) -> None:
        """Fill our columns in a row, which is added if it is new. `at_first` fills only cells that are empty."""
        if key not in self.rows:
            self._add_row(key)
        for heading, value in ((at_first or {}) | cells).items():
            cell = self._sheet.cell(self.rows[key], self.columns.get(heading) or self._column(heading))
            before = cell.value
            if heading in cells or before is None:
                set_cell(cell, None if value == "" else value)
                self.changed |= cell.value != before
        if link:
            cell = self._sheet.cell(self.rows[key], self.columns["whole answer"])
            if (
                not cell.hyperlink
                or link.partition("#")[2] not in f"{cell.hyperlink.target}{cell.hyperlink.location}"
            ):
                cell.hyperlink, cell.value, cell.style, self.changed = link, "open", "Hyperlink", True
                cell.alignment = copy(self._sheet.cell(self.rows[key], self.columns["note"]).alignment)

    def second_opinions(self) -> list[str]:
        """Added columns whose heading differs from one of ours only in its case."""
        return [
            heading
            for column, heading in self._headings.items()
            if heading.casefold() in MARKERS_COLUMNS and column not in self.columns.values()
        ]

    def cover_with_filter(self) -> None:
        """Sorting by the filter's arrows must move whole rows, with the marker's own columns."""
        corner = self._sheet.cell(
            max(self.rows.values(), default=self._top), self._sheet.max_column
        ).coordinate
        self._sheet.auto_filter.ref = f"A{self._top}:{corner}"

    def _find_header(self) -> int:
        for row in self._values.iter_rows(max_row=TITLE_ROWS):
            if any(str(cell.value).strip().casefold() == "key" for cell in row):
                return row[0].row
        raise ValueError(f"{self._where}: the column key is missing. Put it back from an earlier version")

    def _column(self, heading: str) -> int:
        """Ours is the one that is spelt as we spelt it. If there is none, one in another case will do."""
        found = [column for column, text in self._headings.items() if text == heading]
        if heading in self._ours:
            found = found or [column for column, text in self._headings.items() if text.casefold() == heading]
        if len(found) > 1:
            raise ValueError(
                f"{self._where}: two columns are headed {heading}. Rename the one that should not count"
            )
        if not found and heading in MARKERS_COLUMNS and not self.changed:
            raise ValueError(f"{self._where}: no column is headed {heading}. Give it its heading back")
        return found[0] if found else self._add_column(heading)

    def _add_column(self, heading: str) -> int:
        from openpyxl.styles import Font

        column = self._sheet.max_column + 1 if self._headings else 1
        self._headings[column], self.changed = heading, True
        cell = self._sheet.cell(self._top, column)
        set_cell(cell, heading)
        cell.font = Font(bold=True)
        self._sheet.column_dimensions[cell.column_letter].width = WIDTHS.get(heading, len(heading) + 5)
        self._sheet.freeze_panes = self._sheet.freeze_panes or f"C{self._top + 1}"
        return column

    def _find_rows(self) -> dict[str, int]:
        rows: dict[str, int] = {}
        for row in range(self._top + 1, self._sheet.max_row + 1):
            key = str(self._sheet.cell(row, self.columns["key"]).value or "").strip().lower()
            if key and rows.setdefault(key, row) != row:
                raise ValueError(
                    f"{self._where}: rows {rows[key]} and {row} have one key. Delete one of them"
                )
        return rows

    def _add_row(self, key: str) -> None:
        from openpyxl.styles import Alignment, PatternFill

        self._last += 1
        self.rows[key], self.changed = self._last, True
        for heading, column in self.columns.items():
            cell = self._sheet.cell(self._last, column)
            cell.alignment = Alignment(vertical="top", wrap_text=heading != "key")
            if heading in MARKERS_COLUMNS:
                cell.fill = PatternFill("solid", fgColor="FFF8DC")
            if heading in (
                "right id",
                "comment",
                "reason",
            ):  # or a spreadsheet would make a number or a formula of it
                cell.number_format = "@"
        set_cell(self._sheet.cell(self._last, self.columns["key"]), key)
