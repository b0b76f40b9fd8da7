"""The class list: a university's own, or the grade sheet of Canvas, Moodle or Blackboard."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from tcnn_lib.files.numbers import Row
from tcnn_lib.files.source import FileError, opened
from tcnn_lib.files.tables import TITLE_ROWS, name_key, read_table, rows_of

MOST_STUDENTS, MOST_COLUMNS = 20_000, 2000
# Headings, without case, spaces or signs. The first of the ids that a student has is the one that we show.
IDS = tuple(
    map(
        re.compile,
        [
            r"(student|sisuser|matric|matriculation|registration|reg|university|roll|candidate)(id|number|no|nr|num|code)"
            r"(number)?|idnumber|sid|matrikel(nummer|nr)|(学生)?学籍?号|學號|学生编号|考号",
            r"(user)?id",
            r"(sis)?login(id)?|username|netid|用户名|账号",
            r"(student)?email(address|adresse)?|(电子)?邮箱|电子邮件(地址)?",
        ],
    )
)
FULL_NAME = re.compile(r"(student|full|studentfull)?name|student|(学生)?姓名|全名|vollständigername")
NAME_PART = re.compile(r"(first|given|last|family|sur|fore)name|姓氏?|名字?|(vor|nach)name|(pré)?nom")
MOODLE_IDENTIFIER = re.compile(r"(Participant |Teilnehmer/in ?|参与者 ?)(\d+)")
ROUNDED = re.compile(r"\d([.,]\d+)?E\+\d+", re.I)


@dataclass
class Person:
    """`number` is the learning platform's own. `sheet` and `line` say where the roster has them."""

    name: str
    ids: list[str] = field(default_factory=list)
    number: str = ""
    sheet: str = ""
    line: int = 0

    @property
    def id(self) -> str:
        return self.ids[0] if self.ids else ""

    def __str__(self) -> str:
        return (
            f"{self.name} ({self.id or self.number})"
            if self.name and (self.id or self.number)
            else self.name or self.id
        )


class Table(NamedTuple):
    """A sheet of the roster, from its header down. A CSV is one sheet with no name."""

    sheet: str
    header: Row
    rows: list[Row]
    separator: str


def read_roster(path: Path) -> list[Person]:
    """Every sheet with a header counts, since a university may give each group its own."""
    people: dict[str, Person] = {}
    for table in read_tables(path):
        for person in _people(table):
            if ROUNDED.fullmatch(person.id):
                raise ValueError(
                    f"{path.name}: line {person.line}: a spreadsheet has rounded the id to {person.id}. Get the list afresh"
                )
            first = people.setdefault(person.number or person.id or f"{person.sheet} {person.line}", person)
            if name_key(first.name) != name_key(person.name):
                raise ValueError(
                    f"{path.name}: lines {first.line} and {person.line} give two students the id {person.id}"
                )
    if not people:
        raise ValueError(f"{path.name}: there is no student under its header")
    return list(people.values())


def read_tables(path: Path) -> list[Table]:
    try:
        with opened(path) as source:
            limit = f"a roster may have {MOST_STUDENTS:,} students"
            read_table(source, most_rows=MOST_STUDENTS, most_columns=MOST_COLUMNS, limit=limit, numbers=0)
    except FileError as refusal:
        if len(refusal.reading.sheets) < 2:
            raise ValueError(
                f"{str(refusal).partition('. If')[0].splitlines()[0]}. Save the list as .xlsx"
            ) from None
    tables = [table for sheet in source.reading.sheets or [""] if (table := _table(path, sheet))]
    if not tables:
        raise ValueError(
            f"{path.name}: found no header. Head the columns with the students' names and ids Name and Student ID"
        )
    return tables


def _table(path: Path, sheet: str) -> Table | None:
    try:
        with opened(path, sheet=sheet or None) as source:
            cells = read_table(
                source, most_rows=MOST_STUDENTS, most_columns=MOST_COLUMNS, limit="", numbers=0
            )
    except FileError:  # an empty sheet
        return None
    rows = rows_of(cells)
    if source.reading.separator == " " and _headings(
        Row(0, [" ".join(rows[0].cells)])
    ):  # a list of one column
        rows = [Row(row.line, [" ".join(row.cells).strip()]) for row in rows]
    top = max(range(min(len(rows), TITLE_ROWS)), key=lambda number: _headings(rows[number]))
    return (
        Table(sheet, rows[top], rows[top + 1 :], source.reading.separator) if _headings(rows[top]) else None
    )


def _plain(heading: str) -> str:
    return re.sub(r"[\W_]", "", name_key(heading))


def _columns(header: Row, pattern: re.Pattern[str]) -> list[int]:
    return [column for column, heading in enumerate(header.cells) if pattern.fullmatch(_plain(heading))]


def _headings(row: Row) -> int:
    return sum(len(_columns(row, pattern)) for pattern in (*IDS, FULL_NAME, NAME_PART))


def _people(table: Table) -> Iterator[Person]:
    header, headings = table.header, list(map(_plain, table.header.cells))
    is_canvas = {"student", "id", "section"} <= set(headings)
    canvas_number = headings.index("id") if is_canvas else None
    ids = [column for pattern in IDS for column in _columns(header, pattern) if column != canvas_number]
    parts, full = _columns(header, NAME_PART), _columns(header, FULL_NAME)
    names = parts if len(parts) > 1 else parts + full[:1]  # in German, Name stands beside Vorname
    for line, typed in table.rows:
        cells = [
            cell.lstrip("'").removesuffix(".0") for cell in typed
        ]  # as a spreadsheet or pandas saves an id
        moodle = next(filter(None, map(MOODLE_IDENTIFIER.fullmatch, cells)), None)
        number = cells[canvas_number] if canvas_number is not None else moodle[2] if moodle else ""
        theirs = [cells[c] for c in ids if cells[c] and not MOODLE_IDENTIFIER.fullmatch(cells[c])]
        name = " ".join(filter(None, (cells[column] for column in names)))
        # Canvas has rows such as Points Possible, and a printed list repeats its header.
        if cells != header.cells and (number if is_canvas else name or theirs or number):
            yield Person(name, theirs, number, table.sheet, line)
