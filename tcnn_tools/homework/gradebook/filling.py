"""Filling one column of a learning platform's own grade sheet, so that the platform can import it."""

import codecs
import csv
import io
import re
from pathlib import Path
from typing import NamedTuple

from tcnn_lib.files.numbers import is_number, small_number
from tcnn_lib.files.source import opened
from tcnn_lib.files.tables import name_key
from tcnn_tools.homework.gradebook.rosters import Layout, Table, read_tables
from tcnn_tools.homework.gradebook.totals import Totals
from tcnn_tools.homework.reports.sheets import workbook_bytes

# Canvas and Blackboard put their own number, and more, after a column's name.
SUFFIX = re.compile(r"\s*(\(\d+\)|\[.*\]\s*\|\d+|Points Grade <.*>)$")
MOST_IN_HEADING = re.compile(r"[\[<][^\]:]*: *(?:up to )?([\d.,]+)")  # Blackboard and Brightspace
EXCUSED = re.compile("ex|excused|exempt(ed)?|免.?")
MOODLE_MOST = re.compile("maximum grade|bestwertung|最高分|最高成绩")


class Filled(NamedTuple):
    """`notes` name the students whose cell already held something else."""

    content: bytes
    suffix: str
    heading: str
    out_of: float
    notes: list[str]


def fill(roster: Path, wanted: str, totals: Totals) -> Filled:
    """The totals are scaled to what the sheet says that the column is out of, or else to 100."""
    tables = read_tables(roster)
    columns = {table.sheet: _column(table, wanted, roster) for table in tables}
    most, decimal = _out_of(tables[0], columns[tables[0].sheet])
    held = {
        (table.sheet, row.line): row.cells[columns[table.sheet]] for table in tables for row in table.rows
    }
    marks, notes = {}, []
    for total in totals.students:
        place, share = (total.person.sheet, total.person.line), totals.of_100(total)
        old = held[place].strip("-")
        # The platform may know of an excuse, or of work on paper.
        if share is None or EXCUSED.fullmatch(name_key(old)) or (old and not total.took_part):
            notes += [f"{total.person}: kept {held[place]}"] * bool(old)
            continue
        marks[place] = round(share * most / 100, 2)
        if old and not (is_number(old) and small_number(old) == marks[place]):
            notes.append(f"{total.person}: {marks[place]:g} replaces {held[place]}")
    headings = {table.sheet: table.header.cells[columns[table.sheet]] for table in tables}
    if not tables[0].sheet:
        content, suffix = _as_text(roster, tables[0], headings[""], marks, decimal), roster.suffix
    else:
        content, suffix = _as_workbook(roster, tables, headings, marks), ".xlsx"
    return Filled(content, suffix, headings[tables[0].sheet], most, notes)


def _column(table: Table, wanted: str, roster: Path) -> int:
    cells = table.header.cells
    found = [n for n, heading in enumerate(cells) if name_key(heading) == name_key(wanted)]
    found = found or [
        n for n, heading in enumerate(cells) if name_key(SUFFIX.sub("", heading)) == name_key(wanted)
    ]
    if len(found) != 1:
        raise ValueError(
            f"{roster.name} has {len(found) or 'no'} columns called {wanted!r}. Its columns are: {', '.join(cells)}"
        )
    if found[0] in Layout.of(table.header).columns:
        raise ValueError(
            f"the column {cells[found[0]]} of {roster.name} says who the students are: choose another"
        )
    return found[0]


def _out_of(table: Table, column: int) -> tuple[float, str]:
    """With the decimal mark that the sheet uses."""
    headings = table.header.cells
    stated = MOST_IN_HEADING.findall(headings[column])
    stated += [row.cells[column] for row in table.rows[:3] if name_key(row.cells[0]) == "points possible"]
    stated += [
        table.rows[0].cells[n]
        for n, heading in enumerate(headings)
        if MOODLE_MOST.fullmatch(name_key(heading))
    ]
    most = next(filter(is_number, stated), "100")
    return small_number(most) or 100, "," if "," in most or (
        "." not in most and table.separator == ";"
    ) else "."


def _as_text(
    roster: Path, table: Table, heading: str, marks: dict[tuple[str, int], float], decimal: str
) -> bytes:
    """Every other cell stays as the platform wrote it, since it will read them again."""
    with opened(roster) as source:
        reader = csv.reader((line + "\n" for line in source.lines), delimiter=table.separator)
        text, line, column = io.StringIO(), 1, 0
        writer = csv.writer(text, delimiter=table.separator)
        for cells in reader:
            if line == table.header.line:
                column = [name_key(cell) for cell in cells].index(name_key(heading))
            if ("", line) in marks:
                cells += [""] * (column + 1 - len(cells))
                cells[column] = f"{marks['', line]:g}".replace(".", decimal)
            writer.writerow(cells)
            line = reader.line_num + 1
    marked = "utf-8-sig" if source.data.startswith(codecs.BOM_UTF8) else "utf-8"
    return text.getvalue().encode(
        {"UTF-8": marked, "UTF-16": "utf-16"}.get(source.reading.encoding, "utf-8-sig")
    )


def _as_workbook(
    roster: Path, tables: list[Table], headings: dict[str, str], marks: dict[tuple[str, int], float]
) -> bytes:
    import openpyxl  # only lecturers install it

    if roster.suffix.lower() != ".xlsx":
        raise ValueError(f"{roster.name}: to have a column filled, save it as .xlsx or CSV")
    book = openpyxl.load_workbook(roster)
    for table in tables:
        sheet = book[table.sheet]
        wanted = name_key(headings[table.sheet])
        column = next(cell.column for cell in sheet[table.header.line] if name_key(str(cell.value)) == wanted)
        for (name, line), value in marks.items():
            if name == table.sheet:
                sheet.cell(line, column).value = value
    return workbook_bytes(book)
