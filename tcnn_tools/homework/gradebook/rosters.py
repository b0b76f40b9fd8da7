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
STUDENT_NUMBER = re.compile(
    r"(student|sisuser|matric|matriculation|registration|reg|university|roll|candidate)(id|number|no|nr|num|code)(number)?"
    r"|idnumber|sid|matrikel(nummer|nr)|numérodidentification|númerodeid|(学生)?学籍?号|学生id|學號|学生编号|考号"
)
OTHER_ID = re.compile(r"(?!group|section|course|class|team|assignment|sislogin|net|paid|valid)[a-z]*id")
LOGIN = re.compile(r"(sis)?login(id)?|username|netid|用户名|账号")
EMAIL = re.compile(r"(student)?email(address|adresse)?|(电子)?邮箱|电子邮件(地址)?")
IDS = (STUDENT_NUMBER, OTHER_ID, LOGIN, EMAIL)
FULL_NAME = re.compile(
    r"(student|full|studentfull)?name|student|(学生)?姓名|全名|vollständigername|nomcomplet|nombrecompleto"
)
NAME_PART = re.compile(r"(first|given|last|family|sur|fore)names?|姓氏?|名字?|(vor|nach)name|(pré)?nom")
MOODLE_IDENTIFIER = re.compile(r"(Participante? ?|Teilnehmer/in ?|参与者 ?)(\d+)")
IDENTIFIER = re.compile("identifier")  # all that Moodle's sheet for anonymous marking has
DIGIT = re.compile(r"\d")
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
            else self.name or self.id or self.number
        )


class Table(NamedTuple):
    """A sheet of the roster, from its header down. A CSV is one sheet with no name."""

    sheet: str
    header: Row
    rows: list[Row]
    separator: str


class Layout(NamedTuple):
    """The columns that say who a student is. Canvas has its own number under the heading ID."""

    ids: list[int]
    names: list[int]
    canvas_number: int | None

    @classmethod
    def of(cls, header: Row) -> "Layout":
        headings = list(map(_plain, header.cells))
        number = headings.index("id") if {"student", "id", "section"} <= set(headings) else None
        ids = dict.fromkeys(
            column for pattern in IDS for column in _columns(header, pattern) if column != number
        )
        parts, full = (
            [c for c in _columns(header, pattern) if c not in ids] for pattern in (NAME_PART, FULL_NAME)
        )
        # In German, Name stands beside Vorname.
        return cls(list(ids), parts if len(parts) > 1 else parts + full[:1], number)

    @property
    def columns(self) -> list[int]:
        return [*self.ids, *self.names, *[self.canvas_number or 0] * (self.canvas_number is not None)]


def read_roster(path: Path) -> list[Person]:
    """Every sheet with a header counts, since a university may give each group its own."""
    people: dict[str, Person] = {}
    for table in read_tables(path):
        headings = [_plain(table.header.cells[column]) for column in Layout.of(table.header).ids]
        if len(set(headings)) < len(headings):
            raise ValueError(
                f"{path.name}: its headings repeat. If two lists stand side by side, put one below the other"
            )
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


def how_it_was_read(path: Path) -> str:
    header = read_tables(path)[0].header
    ids, names = (", ".join(header.cells[c] for c in each) or "no column" for each in Layout.of(header)[:2])
    return f"{path.name}: ids are from {ids}, and names from {names}."


def read_tables(path: Path) -> list[Table]:
    if not path.is_file():
        raise ValueError(f"there is no file {path.absolute()}")
    try:
        with opened(path) as source:
            limit = f"a roster may have {MOST_STUDENTS:,} students"
            read_table(source, most_rows=MOST_STUDENTS, most_columns=MOST_COLUMNS, limit=limit, numbers=0)
    except FileError as refusal:
        if len(refusal.reading.sheets) < 2:  # the library's advice is for Python, and names its arguments
            raise ValueError(str(refusal).partition(" If it")[0].splitlines()[0]) from None
    tables = [table for sheet in source.reading.sheets or [""] if (table := _table(path, sheet))]
    if not tables:
        raise ValueError(
            f"{path.name}: found no header. Open it in a spreadsheet, head the two columns Name and Student ID, "
            "and save it as .xlsx. For a platform's sheet, switch the platform to English and download it again"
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
    is_one_column = source.reading.separator == " " and any(
        each.fullmatch(_plain(" ".join(rows[0].cells))) for each in (*IDS, FULL_NAME)
    )
    rows = [Row(row.line, [" ".join(row.cells).strip()]) for row in rows] if is_one_column else rows
    known = [
        sum(len(_columns(row, each)) for each in (*IDS, FULL_NAME, NAME_PART, IDENTIFIER))
        for row in rows[:TITLE_ROWS]
    ]
    top = known.index(max(known))
    return Table(sheet, rows[top], rows[top + 1 :], source.reading.separator) if known[top] else None


def _plain(heading: str) -> str:
    return re.sub(r"[\W_]", "", name_key(heading).replace("#", "number"))


def _columns(header: Row, pattern: re.Pattern[str]) -> list[int]:
    """A heading may be in two languages, or offer two meanings, as 学号/工号 does."""

    def readings(heading: str) -> list[str]:
        return [heading, *re.split(r"[/(（]", heading), *re.findall(r"[ -~]+|[\u4e00-\u9fff]+", heading)]

    return [
        n
        for n, heading in enumerate(header.cells)
        if any(pattern.fullmatch(_plain(each)) for each in readings(heading))
    ]


def _people(table: Table) -> Iterator[Person]:
    layout = Layout.of(table.header)
    # A spreadsheet may have saved an id as '007, and pandas as 7.0.
    rows = [Row(line, [cell.lstrip("'").removesuffix(".0") for cell in cells]) for line, cells in table.rows]
    numeric = {
        c for c in layout.ids[:1] if 2 * sum(bool(DIGIT.search(row.cells[c])) for row in rows) > len(rows)
    }
    # A printed list repeats its header.
    for line, cells in (row for row in rows if row.cells != table.header.cells):
        moodle = next(filter(None, map(MOODLE_IDENTIFIER.fullmatch, cells)), None)
        number = (
            cells[layout.canvas_number] if layout.canvas_number is not None else moodle[2] if moodle else ""
        )
        # Among numbers, a word such as N/A or Total is no id.
        ids = [cells[c] for c in layout.ids if cells[c] and (c not in numeric or DIGIT.search(cells[c]))]
        name = " ".join(filter(None, (cells[column] for column in layout.names)))
        is_named = bool(name) and not (layout.ids and DIGIT.search(name))
        # Canvas has rows such as Points Possible.
        if number or (layout.canvas_number is None and (ids or is_named)):
            yield Person(name, ids, number, table.sheet, line)
