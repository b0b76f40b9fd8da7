"""Text files and tables as people and spreadsheets save them. This module knows nothing of cities."""

import csv
import math
import re
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import charset_normalizer

MAX_BYTES = 500_000_000
ENCODINGS = [
    "utf_8",
    "utf_16",
    "gb18030",
    "cp1252",
]  # with every encoding allowed, short GBK files are misread
SEPARATORS = "\t;|,，； "
SAMPLE_LINES, SAMPLE_CHARACTERS = 40, 2000

FAILED_NUMBER = re.compile(r"|[+-]?(nan|inf|infinity)|n/?a|null|none|#.*[!?a]", re.I)

_EXPONENT = r"([eE][+-]?\d+)?"
_WITH_POINT = re.compile(rf"[+-]?(([1-9]\d{{0,2}}(,\d{{3}})+|\d+)(\.\d*)?|\.\d+){_EXPONENT}")
_THOUSANDS_SPACE = re.compile(r"(?<=\d)[\u00a0\u202f](?=\d{3})")
_SWAP_MARKS = str.maketrans(".,", ",.")
_TYPOGRAPHY = str.maketrans({"−": "-", "°": None})


class Row(NamedTuple):
    line: int
    cells: list[str]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


def text_of(data: bytes) -> str | None:
    readings = charset_normalizer.from_bytes(data, cp_isolation=ENCODINGS)
    # Accented names in UTF-8 can outscore themselves as Chinese. Bytes are hardly ever valid UTF-8 by chance.
    best = min(readings, key=lambda reading: "utf_8" not in reading.could_be_from_charset, default=None)
    return None if best is None else str(best)


@contextmanager
def file_lines(path: str | Path, content: bytes | None = None) -> Iterator[list[str]]:
    """Yield the lines of a file, and put its name before any ValueError that reading them raises."""
    file = Path(path).expanduser()
    try:
        if content is None and not file.is_file():
            raise ValueError(f"there is no such file (looked for {file.absolute()})")
        if file.suffix.lower() in (".xlsx", ".xls", ".ods", ".numbers"):
            raise ValueError("this is a workbook: save the sheet as CSV, and use that")
        if (file.stat().st_size if content is None else len(content)) > MAX_BYTES:
            raise ValueError(f"the file is too large: the limit is {MAX_BYTES // 10**6} MB")
        data = file.read_bytes() if content is None else bytes(content)
        text = text_of(data)
        if text is None:
            raise ValueError("this is not text in UTF-8, UTF-16, GBK or Windows-1252: save it as CSV UTF-8")
        if not text.strip():
            raise ValueError("the file is empty")
        yield text.splitlines()
    except ValueError as error:
        raise ValueError(f"{file.name}: {error}") from None


def name_key(name: str) -> str:
    """Names with the same key are one name, typed in two ways."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split()).rstrip(".。\0")


def headed(header: Row, words: str) -> list[int]:
    """The columns whose heading is one of these words or, failing that, holds one: "Lat (deg)"."""
    known = set(words.split())
    headings = [re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", cell).lower()) for cell in header.cells]
    whole = [column for column, parts in enumerate(headings) if "".join(parts) in known]
    return whole or [column for column, parts in enumerate(headings) if known.intersection(parts)]


def split_rows(lines: Sequence[str], numbers: int = 2, separators: str = SEPARATORS) -> Iterator[Row]:
    """The rows that hold anything, split at the separator that yields the most rows with so many numbers."""
    filled = (line[:SAMPLE_CHARACTERS] for line in lines if line.strip())
    sample = list(islice(filled, SAMPLE_LINES))

    def fit(separator: str) -> tuple[int, bool]:
        split = (row for line in sample for row in _split([line], separator))
        rows = [row for row in split if len(row.cells) >= 2 and count_numbers(row) >= numbers]
        # "0,5 1,5" also splits at its commas into two numbers, but leaves the rubble "5 1" between them.
        rubble = any(re.fullmatch(r"\d+ +-?\d+", cell) for row in rows for cell in row.cells)
        return len(rows), not rubble

    return _split(lines, max(separators, key=fit))


def _split(lines: Sequence[str], separator: str) -> Iterator[Row]:
    if separator == " ":
        lines = [" ".join(line.split()) for line in lines]
    # A fence may be pasted with the table. A quoted name may run over two lines, and needs the break back.
    kept = ("" if line.startswith("```") else line + "\n" for line in lines)
    reader = csv.reader(kept, delimiter=separator, skipinitialspace=True)
    try:
        for raw in reader:
            cells = [cell.strip().replace("\n", " ") for cell in raw]
            while cells and not cells[-1]:
                cells.pop()
            if cells:
                yield Row(reader.line_num, cells)
    except csv.Error as error:
        raise ValueError(f"line {reader.line_num} is not a row of a table ({error})") from None


def is_number(cell: str) -> bool:
    return _value(cell, decimal_comma=False) is not None or _value(cell, decimal_comma=True) is not None


def count_numbers(row: Row) -> int:
    return sum(map(is_number, row.cells))


def read_numbers(rows: Sequence[Row], *, small: bool = False) -> list[list[float]]:
    """Every cell as a finite number, all with one decimal mark. If `small`, no number has thousands."""
    marked = {cell for row in rows for cell in row.cells if "," in cell}
    grouped = all(_value(cell, decimal_comma=False) is not None for cell in marked)
    decimal_comma = bool(marked) and (small or not grouped)
    if marked and not decimal_comma and all(_value(c, True) is not None for row in rows for c in row.cells):
        line, cell = next((row.line, cell) for row in rows for cell in row.cells if cell in marked)
        raise ValueError(
            f"line {line}: {cell!r} is ambiguous, since its comma may mark decimals or thousands: "
            "save the numbers with a decimal point and no thousands separator"
        )

    def number(cell: str, line: int) -> float:
        value = _value(cell, decimal_comma)
        if value is not None and math.isfinite(value):
            return value
        if not cell:
            raise ValueError(f"line {line}: a number is missing (an empty cell, or a truncated file)")
        if value is None and is_number(cell):
            raise ValueError(f"line {line}: {cell!r} has another decimal mark than the rest of the file")
        raise ValueError(f"line {line}: {cell[:40]!r} is not a finite number")

    return [[number(cell, row.line) for cell in row.cells] for row in rows]


def _value(cell: str, decimal_comma: bool) -> float | None:
    if not cell.isascii():
        cell = unicodedata.normalize("NFKC", _THOUSANDS_SPACE.sub("", cell)).translate(_TYPOGRAPHY)
    if decimal_comma:
        cell = cell.translate(_SWAP_MARKS)
    return float(cell.replace(",", "")) if _WITH_POINT.fullmatch(cell) else None
