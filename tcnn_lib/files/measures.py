"""Angles and durations, in the forms in which people write them."""

import re
import unicodedata
from collections.abc import Sequence

import pandas as pd

from tcnn_lib.files.numbers import FAILED_NUMBER, Row, Stored, is_number
from tcnn_lib.files.source import Source

SIDES = {
    "N": "n north northern nord 北 北纬",
    "S": "s south southern sud süd 南 南纬",
    "E": "e east eastern ost 东 东经",
    "W": "w west western 西 西经",
}
SIDE_OF = {word: side for side, spellings in SIDES.items() for word in spellings.split()}
SECONDS = {
    1: "seconds second secs sec s 秒",
    60: "minutes minute mins min m 分钟 分",
    3600: "hours hour hrs hr h std 小时 时",
}
SECONDS_IN = {word: seconds for seconds, spellings in SECONDS.items() for word in spellings.split()}

_NUMBER = r"\d*[.,]?\d+(?:e[+-]\d+)?"
_SIDE = re.compile(rf"(?<![a-z])({'|'.join(sorted(SIDE_OF, key=len, reverse=True))})(?![a-z]|[+-]\d)")
_ANGLE = re.compile(
    rf"([+-]?)({_NUMBER})(?:[°度:\s]+(?:({_NUMBER})(?:['′’分:\s]+(?:({_NUMBER})[\"'′’”秒\s]*)?)?)?)?"
)
_CLOCK = re.compile(r"(\d+):([0-5]\d)")
_TIMEDELTA = re.compile(
    r"(\d{1,4} days? )?\d{1,5}:[0-5]\d:[0-5]\d(\.\d+)?|\d{1,5} ?h ?\d\d? ?m(in)?|pt\d{1,5}h\d\dm\d\ds"
)
_WITH_UNIT = re.compile(rf"(.*\d)\s*({'|'.join(SECONDS_IN)})\.?")


def degrees(source: Source, rows: Sequence[Row]) -> list[list[float]]:
    """Rows of a latitude and a longitude, such as -33.87, 33.87° S or 33°52′S, in signed degrees."""
    angles = [
        _angle(row.line, cell, sides)
        for row in rows
        for cell, sides in zip(row.cells, ("NS", "EW"), strict=True)
    ]
    parts = source.numbers([row for _, row in angles], small=True)
    values: list[float] = []
    for (sign, row), numbers in zip(angles, parts, strict=True):
        if any(number >= 60 for number in numbers[1:]) or any(number % 1 for number in numbers[:-1]):
            raise ValueError(f"line {row.line}: {' '.join(row.cells)!r} is not degrees, minutes and seconds")
        values.append(sign * sum(number / 60**place for place, number in enumerate(numbers)))
    return [values[start : start + 2] for start in range(0, len(values), 2)]


def _angle(line: int, cell: str, allowed: str) -> tuple[int, Row]:
    """Its sign, and its degrees, minutes and seconds as text."""
    if is_number(cell):
        return 1, Row(line, [cell])
    sides = {SIDE_OF[word] for word in _SIDE.findall(_plain(cell))}
    text = _SIDE.sub("", _plain(cell)).strip()
    if not (angle := _ANGLE.fullmatch(text)):
        return 1, Row(line, [cell if text else ""])  # it will be reported as no number
    if sides - set(allowed):
        raise ValueError(f"line {line}: {cell!r} should be {' or '.join(allowed)}: are the columns swapped?")
    if len(sides) > 1 or (angle[1] == "-" and allowed[0] in sides):
        raise ValueError(f"line {line}: {cell!r} lies on both sides, {' and '.join(allowed)}")
    return -1 if angle[1] == "-" or allowed[1] in sides else 1, Row(
        line, list(filter(None, angle.groups()[1:]))
    )


def durations(source: Source, rows: Sequence[Row]) -> list[float]:
    """Rows of one duration each, all in one form: bare, like 1:30, or with their units, like 1.5 h or 1:30:00."""
    notes, scales, amounts = zip(*(_duration(line, cell) for line, [cell] in rows), strict=True)
    numbers = source.numbers([Row(row.line, [amount]) for row, amount in zip(rows, amounts, strict=True)])
    forms = [(note, row) for note, row, [number] in zip(notes, rows, numbers, strict=True) if number]
    for note, (line, [cell]) in forms:
        if note != forms[0][0]:
            raise ValueError(
                f"line {line}: {cell!r} is not in the form of {forms[0][1].cells[0]!r}, so their units may differ. "
                "Write every duration in one form"
            )
        source.reading.unit = note
    return [number * scale for [number], scale in zip(numbers, scales, strict=True)]


def _duration(line: int, cell: str) -> tuple[str, float, str]:
    """What to tell the reader about its form, what it is multiplied by, and its number as text."""
    text, in_minutes = _plain(cell), "Durations are in minutes."
    if is_number(cell) or FAILED_NUMBER.fullmatch(cell):
        return "", 1, cell
    if clock := _CLOCK.fullmatch(text):
        return "A duration such as 1:30 counts as 90.", 1, Stored(60 * int(clock[1]) + int(clock[2]))
    if _TIMEDELTA.fullmatch(text):
        return (
            in_minutes,
            1,
            Stored(pd.Timedelta(text.upper() if text[0] == "p" else text).total_seconds() / 60),
        )
    if measured := _WITH_UNIT.fullmatch(text):
        return in_minutes, SECONDS_IN[measured[2]] / 60, type(cell)(measured[1])
    raise ValueError(f"line {line}: {cell[:40]!r} is not a duration such as 90, 1:30, 1:30:00 or 1.5 h")


def _plain(cell: str) -> str:
    return re.sub("[−–]", "-", unicodedata.normalize("NFKC", cell[:100].replace("º", "°")).lower())
