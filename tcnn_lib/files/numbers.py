"""Numbers as people write them: with either decimal mark, and with or without thousands."""

import math
import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

FAILED_NUMBER = re.compile(r"[-–—]?|[+-]?(nan|inf|infinity)|n/?a|null|none|#.*[!?a]", re.I)

_WITH_POINT = re.compile(r"[+-]?(([1-9]\d{0,2}(,\d{3})+|\d+)(\.\d*)?|\.\d+)([eE][+-]?\d+)?")
_THOUSANDS_SPACE = re.compile(r"(?<=\d)[\u00a0\u202f](?=\d{3})")
_SWAP_MARKS = str.maketrans(".,", ",.")


class Row(NamedTuple):
    line: int
    cells: list[str]


class Stored(str):
    """A number that a workbook holds as a number, so that its point is in no doubt."""


def is_number(cell: str) -> bool:
    return _value(cell, ".") is not None or _value(cell, ",") is not None


def decimal_mark(rows: Sequence[Row], *, small: bool = False, separator: str = ",") -> str:
    """The mark that fits the most cells, or "" if none has a mark. If `small`, no number has thousands."""
    typed = {cell for row in rows for cell in row.cells if not isinstance(cell, Stored)}
    with_comma = {cell for cell in typed if "," in cell or "，" in cell}
    marked = with_comma | {cell for cell in typed if "." in cell or "．" in cell}
    if not with_comma and any(_value(cell, ",") is None for cell in marked):
        return "."
    point, comma = (sum(_value(cell, mark) is not None for cell in marked) for mark in ".,")
    if point != comma or not 0 < point == len(marked):
        return "," if comma > point else "." * bool(marked)

    # Every marked number is like 1,054 or 1.054.
    if with_comma == marked and small:
        return ","
    if not with_comma and (small or not _point_may_group(rows, marked, separator)):
        return "."
    line, cell = next(
        (row.line, cell) for row in rows for cell in row.cells if cell in (with_comma or marked)
    )
    raise ValueError(
        f"line {line}: {cell!r} is ambiguous: is it {_value(cell, '.'):.12g} or {_value(cell, ','):.12g}? "
        'Say which mark is the decimal one, with decimal="." or decimal=","'
    )


def _point_may_group(rows: Sequence[Row], marked: set[str], separator: str) -> bool:
    """Semicolons come from countries that write 1.054 for 1054. Elsewhere, three decimals throughout are normal."""
    whole = (cell for row in rows for cell in row.cells if cell not in marked)
    return separator == ";" or any(separator != "," or len(cell) == 3 for cell in whole)


def read_numbers(rows: Sequence[Row], decimal: str) -> list[list[float]]:
    """Every cell as a finite number."""

    def number(cell: str, line: int) -> float:
        value = _value(cell, decimal)
        if value is not None and math.isfinite(value):
            return value
        if not cell:
            raise ValueError(f"line {line}: a number is missing (an empty cell, or a truncated file)")
        if value is None and is_number(cell):
            raise ValueError(
                f"line {line}: {cell!r} does not have {decimal!r} as its decimal mark, as the rest do"
            )
        raise ValueError(f"line {line}: {cell[:40]!r} is not a finite number")

    return [[number(cell, row.line) for cell in row.cells] for row in rows]


def small_number(cell: str, line: int = 0) -> float:
    """One number that is too small to have thousands, such as a mark, with either decimal mark."""
    typed = [Row(line, [cell])]
    return read_numbers(typed, decimal_mark(typed, small=True))[0][0]


def _plain(cell: str) -> str:
    return unicodedata.normalize("NFKC", _THOUSANDS_SPACE.sub("", cell)).replace("−", "-").replace("–", "-")


def _value(cell: str, decimal: str) -> float | None:
    text = cell if cell.isascii() else _plain(cell)
    if decimal == "," and not isinstance(cell, Stored):
        text = text.translate(_SWAP_MARKS)
    return float(text.replace(",", "")) if _WITH_POINT.fullmatch(text) else None
