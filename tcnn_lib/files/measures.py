"""Angles and durations, in the forms in which people write them."""

import re
import unicodedata
from collections.abc import Sequence

from tcnn_lib.files.numbers import Row, is_number
from tcnn_lib.files.source import Source

SIDES = {"N": "n north 北 北纬", "S": "s south 南 南纬", "E": "e east 东 东经", "W": "w west 西 西经"}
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
    rf"([+-]?)({_NUMBER})(?:[°o度:\s]+(?:({_NUMBER})(?:['′’分:\s]+(?:({_NUMBER})[\"'′’”秒\s]*)?)?)?)?"
)
_CLOCK = re.compile(r"(\d+):([0-5]\d)(?::([0-5]\d(?:[.,]\d+)?))?")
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
    """Rows of one duration each, all in one form: 90, 1:30, 1:30:00 or 1.5 h."""
    forms, weights, parts = zip(*(_duration(row.line, row.cells[0]) for row in rows), strict=True)
    numbers = source.numbers(parts)
    first_of = {
        form: row
        for form, row, amounts in reversed(list(zip(forms, rows, numbers, strict=True)))
        if any(amounts)
    }
    if len(first_of) > 1:
        one, other = sorted(first_of.values())[:2]
        raise ValueError(
            f"line {other.line}: {other.cells[0]!r} is not in the form of {one.cells[0]!r} on line {one.line}, "
            "so their units may differ. Write every duration in one form"
        )
    form, unit = next(iter(first_of), "bare"), 1
    if form == "h:mm":
        source.reading.unit = "A duration such as 1:30 counts as 90."
    elif form != "bare":
        unit = (
            60
            if form == "h:mm:ss"
            else min(w[0] for w, its in zip(weights, forms, strict=True) if its == form)
        )
        source.reading.unit = f"Durations are in {SECONDS[unit].split()[0]}."
    return [
        sum(a * (w / unit) for a, w in zip(*pair, strict=True)) for pair in zip(numbers, weights, strict=True)
    ]


def _duration(line: int, cell: str) -> tuple[str, tuple[int, ...], Row]:
    """Its form, what each of its parts weighs, and those parts as text."""
    text = _plain(cell)
    if clock := _CLOCK.fullmatch(text):
        form, weights = ("h:mm:ss", (3600, 60, 1)) if clock[3] else ("h:mm", (60, 1))
        return form, weights, Row(line, list(clock.groups()[: len(weights)]))
    if (measured := _WITH_UNIT.fullmatch(text)) and is_number(measured[1]):
        return "unit", (SECONDS_IN[measured[2]],), Row(line, [type(cell)(measured[1])])
    return "bare", (1,), Row(line, [cell])


def _plain(cell: str) -> str:
    return unicodedata.normalize("NFKC", cell[:100]).lower().replace("−", "-")
