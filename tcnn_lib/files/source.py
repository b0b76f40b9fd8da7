"""A file that is being read: its bytes, the reader's choices, and the record of how it was read."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

import charset_normalizer

from tcnn_lib.files.numbers import Row, decimal_mark, read_numbers

MAX_BYTES = 500_000_000
# With every encoding allowed, short GBK files are misread.
ENCODINGS = {"utf_8": "UTF-8", "utf_16": "UTF-16", "gb18030": "GBK", "cp1252": "Windows-1252"}
SEPARATORS = {
    "\t": "tabs",
    ";": "semicolons",
    "|": "bars",
    ",": "commas",
    "，": "full-width commas",
    "；": "full-width semicolons",
    " ": "spaces",
}

ColumnChoices = Mapping[str, str | int | None]


@dataclass(repr=False)
class Reading:
    """How a file was read. Print it. Columns count from 1."""

    file: str
    encoding: str = ""
    separator: str = ""
    decimal: str = ""
    unit: str = ""
    sheet: str = ""
    sheets: list[str] = field(default_factory=list)
    headings: dict[int, str] = field(default_factory=dict)
    roles: Sequence[str] = ()
    columns: dict[str, int] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)

    def label(self, column: int) -> str:
        return repr(self.headings[column][:40]) if self.headings.get(column) else f"column {column}"

    def choice(self, column: int) -> str | int:
        """The column as `columns=` takes it: by its heading, if no other has that."""
        heading = self.headings.get(column, "")
        return heading if heading and list(self.headings.values()).count(heading) == 1 else column

    def __repr__(self) -> str:
        form = [f"the sheet {self.sheet!r} of a workbook" if self.sheet else f"{self.encoding} text"]
        form += [f"separated by {SEPARATORS[self.separator]}"] if self.separator else []
        form += [f"with a decimal {'point' if self.decimal == '.' else 'comma'}"] if self.decimal else []
        lines = [f"{self.file} was read as {', '.join(form)}."]
        if self.columns:
            used = ", ".join(f"{role} from {self.label(column)}" for role, column in self.columns.items())
            unused = [self.label(column) for column in self.headings if column not in self.columns.values()]
            lines.append(f"It took the {used}." + (f" Not used: {', '.join(unused)}." if unused else ""))
        return "\n".join(filter(None, [*lines, *self.notes, self.unit]))


class FileError(ValueError):
    """A refusal. Its `reading` holds what was known by then, such as the headings and the sheets."""

    reading: Reading


@dataclass
class Source:
    data: bytes
    reading: Reading
    columns: ColumnChoices
    decimal: str | None
    encoding: str | None
    sheet: str | int | None

    @property
    def is_workbook(self) -> bool:
        """.xlsx and .ods are zip archives, and .xls is an OLE container."""
        return self.data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))

    @cached_property
    def lines(self) -> list[str]:
        """A workbook has none."""
        if self.is_workbook:
            return []
        if self.sheet is not None:
            raise ValueError("this is text and not a workbook, so it has no sheet to choose")
        text, encoding = _decoded(self.data, self.encoding)
        self.reading.encoding = ENCODINGS.get(encoding, encoding)
        if not text.strip():
            raise ValueError("the file is empty")
        return text.splitlines()

    def numbers(self, rows: Sequence[Row], *, small: bool = False) -> list[list[float]]:
        """Every cell as a finite number, all with one decimal mark. If `small`, no number has thousands."""
        separator = self.reading.separator or ("" if self.is_workbook else ",")
        mark = self.decimal or decimal_mark(rows, small=small, separator=separator)
        self.reading.decimal = mark or self.reading.decimal
        return read_numbers(rows, mark)

    def has_layout(self, description: str) -> None:
        """Record that this is a format with fixed places for its numbers, and not a table."""
        if self.columns:
            raise ValueError(f"it has {description}, and so no columns to choose")
        self.reading.notes.append(f"It has {description}.")


@contextmanager
def opened(
    path: str | Path,
    content: bytes | None = None,
    columns: ColumnChoices | None = None,
    decimal: str | None = None,
    encoding: str | None = None,
    sheet: str | int | None = None,
) -> Iterator[Source]:
    """Yield a file, and put its name before any ValueError that reading it raises."""
    file = Path(path).expanduser()
    reading = Reading(file.name)
    try:
        if decimal not in (None, ".", ","):
            raise ValueError(f'decimal must be "." or ",", not {decimal!r}')
        if not isinstance(columns, Mapping | None):
            raise ValueError(f"columns must be a dict from what a column is to its heading, not {columns!r}")
        if content is None and not file.is_file():
            raise ValueError(f"there is no such file (looked for {file.absolute()})")
        if (file.stat().st_size if content is None else len(content)) > MAX_BYTES:
            raise ValueError(f"the file is too large: the limit is {MAX_BYTES // 10**6} MB")
        data = file.read_bytes() if content is None else bytes(content)
        yield Source(data, reading, columns or {}, decimal, encoding, sheet)
    except (ValueError, OSError) as error:
        may_be_garbled = reading.encoding in ("GBK", "Windows-1252") and not str(error).isascii()
        hint = f'\nIt was read as {reading.encoding}. If that garbled it, choose with encoding=, such as "cp1252" or "gbk"'
        refusal = FileError(f"{file.name}: {error}{hint * may_be_garbled}")
        refusal.reading = reading
        raise refusal from None


def detected(data: bytes) -> charset_normalizer.CharsetMatch | None:
    readings = charset_normalizer.from_bytes(
        data, cp_isolation=list(ENCODINGS), threshold=1
    )  # signs such as ° are no mess
    # Accented names in UTF-8 can outscore themselves as Chinese. Bytes are hardly ever valid UTF-8 by chance.
    return min(readings, key=lambda reading: "utf_8" not in reading.could_be_from_charset, default=None)


def _decoded(data: bytes, encoding: str | None) -> tuple[str, str]:
    """The text, and Python's name for its encoding."""
    if encoding:
        try:
            return data.decode(encoding).removeprefix("\ufeff"), encoding
        except (LookupError, UnicodeError) as error:
            raise ValueError(f"it cannot be read with encoding={encoding!r} ({error})") from None
    if (text := detected(data)) is None:
        raise ValueError(
            "this is no workbook, and no text in UTF-8, UTF-16, GBK or Windows-1252. Is it a picture, or a PDF? "
            'If it is text in another encoding, name that, as in encoding="cp1251"'
        )
    return str(text), text.encoding
