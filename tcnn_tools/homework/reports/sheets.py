"""One sheet of a workbook that we share with the people who type into it."""

import io
import math
from copy import copy
from pathlib import Path
from typing import Any

from tcnn_lib.files.numbers import small_number

MARKERS_NUMBERS, MARKERS_TEXTS = {"marks", "extra marks"}, {"comment", "leave out", "right id", "reason"}
MARKERS_COLUMNS = MARKERS_NUMBERS | MARKERS_TEXTS
TITLE_ROWS = 20
LINE_POINTS, MOST_LINES = 15, 27  # a row can be 409 points high


def set_cell(cell: Any, value: Any, *, bold: bool = False) -> None:
    """Text stays text, even if it looks like a formula or a number."""
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE  # only lecturers install it
    from openpyxl.styles import Font

    cell.value = ILLEGAL_CHARACTERS_RE.sub(" ", value) or None if isinstance(value, str) else value
    if isinstance(cell.value, str):
        cell.data_type, cell.quotePrefix = "s", value.startswith(("=", "+", "-", "@"))
    if bold:
        cell.font = Font(name="Calibri", size=11, bold=True)


def workbook_bytes(book: Any) -> bytes:
    content = io.BytesIO()
    book.save(content)
    return content.getvalue()


def lines_needed(text: str, width: int) -> int:
    """A Chinese character is as wide as two others, and has as many bytes in GB 18030."""
    return sum(math.ceil(len(line.encode("gb18030", "replace")) / width) or 1 for line in text.split("\n"))


class Table:
    """One sheet. A row is known by its key and a column by its heading, so both may be moved."""

    def __init__(
        self, sheet: Any, values: Any, path: Path, ours: dict[str, int], remembered: dict[str, Any]
    ) -> None:
        """`values` is the same sheet with its formulas' results. `ours` are our columns, with their widths."""
        self._sheet, self._values, self._remembered = sheet, values, remembered
        self._where = f"{path.absolute()}, sheet {sheet.title}"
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

    @property
    def entered(self) -> dict[str, Any]:
        places = ((key, heading) for key in self.rows for heading in self._ours if heading in MARKERS_COLUMNS)
        return {" ".join(place): value for place in places if (value := self.value(*place)) is not None}

    def value(self, key: str, heading: str) -> Any:
        if key not in self.rows:
            return None
        cell = self._sheet.cell(self.rows[key], self.columns[heading])
        value = cell.value
        if cell.data_type == "f":
            value = self._remembered.get(f"{key} {heading}", self._values[cell.coordinate].value)
        return value if value is None or isinstance(value, int | float) else str(value).strip() or None

    def require_in_place(self, rows: set[tuple[str, str, str]], headings: tuple[str, str]) -> None:
        """`rows` are keys with their two cells. Sorting without the keys would give each student another's marks."""
        known = {row[1:] for row in rows}
        for key, *ours in sorted(rows, key=lambda row: self.rows.get(row[0], 0)):
            found = self.text(key, headings[0]), self.text(key, headings[1])
            if found in known and (key, *found) not in rows:
                raise ValueError(
                    f"{self._where}: row {self.rows[key]} is {found[0]}'s, and has the key of {ours[0]}'s {ours[1]}. "
                    "Were the rows sorted without the column key? Undo that, or copy your marks into a version from earlier"
                )

    def text(self, key: str, heading: str) -> str:
        return "" if (value := self.value(key, heading)) is None else str(value)

    def number(self, key: str, heading: str, least: float, most: float) -> float | None:
        if (value := self.value(key, heading)) is None:
            return None
        where = f"{self._where}, cell {self._sheet.cell(self.rows[key], self.columns[heading]).coordinate}"
        try:
            number = small_number(str(value))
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
        lines = max(
            (lines_needed(str(value), self._ours[heading]) for heading, value in cells.items()), default=1
        )
        row = self._sheet.row_dimensions[self.rows[key]]
        row.height = max(row.height or 0, LINE_POINTS * min(lines, MOST_LINES))
        for heading, value in ((at_first or {}) | cells).items():
            cell = self._sheet.cell(self.rows[key], self.columns.get(heading) or self._column(heading))
            before = cell.value
            if heading in cells or before is None:
                set_cell(cell, value)
                self.changed |= cell.value != before
        if link:
            cell = self._sheet.cell(self.rows[key], self.columns["whole answer"])
            if (
                not cell.hyperlink
                or link.partition("#")[2] not in f"{cell.hyperlink.target}{cell.hyperlink.location}"
            ):
                cell.hyperlink, cell.value, cell.style, self.changed = link, "open", "Hyperlink", True
                cell.alignment = copy(self._sheet.cell(self.rows[key], self.columns["note"]).alignment)

    def not_counted(self) -> list[str]:
        """Columns with one of our headings in another case, and rows for a student that have no key."""
        lines = [
            f"The column {heading} is yours: it is kept, and does not count."
            for column, heading in self._headings.items()
            if heading.casefold() in MARKERS_COLUMNS and column not in self.columns.values()
        ]
        for row in set(range(self._top + 1, self._last + 1)) - set(self.rows.values()):
            if student := self._sheet.cell(row, self.columns["student"]).value:
                lines.append(f"{self._where}: row {row}, for {student}, has no key, and does not count.")
        return lines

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
        column = self._sheet.max_column + 1 if self._headings else 1
        self._headings[column], self.changed = heading, True
        cell = self._sheet.cell(self._top, column)
        set_cell(cell, heading, bold=True)
        self._sheet.column_dimensions[cell.column_letter].width = self._ours.get(heading, 15)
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
            if heading in MARKERS_TEXTS:  # or a spreadsheet would make a number or a formula of it
                cell.number_format = "@"
        set_cell(self._sheet.cell(self._last, self.columns["key"]), key)
