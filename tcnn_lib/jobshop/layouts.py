"""The two layouts of published shops. Both begin with the numbers of jobs and of machines.

OR-Library: a line per job, of machine, duration, machine, duration, ... Machines count from 0.
Taillard:   a line of durations per job, and then a line of machines per job. Machines count from 1.
"""

import re
from collections.abc import Iterator
from itertools import islice

from tcnn_lib.files.numbers import Row, is_number
from tcnn_lib.files.source import Source
from tcnn_lib.files.tables import TITLE_ROWS
from tcnn_lib.jobshop.shop import MAX_OPERATIONS, Shop

OR_LIBRARY = "the OR-Library's layout: pairs of a machine and a duration"
TAILLARD = "Taillard's layout: a block of durations, and a block of machines"
_SEPARATOR = re.compile(r"[\s;|，；]+")


def recognises(lines: list[str]) -> bool:
    """Whether the first line of numbers gives the sizes, and is not a row of a table or a title above one."""
    labels: dict[str, int] = {}
    rows = list(islice(_rows_of_numbers(lines[: 10 * TITLE_ROWS], labels), 2))
    if not rows or len(rows[0].cells) not in (2, 4, 6):
        return False
    if labels or (len(rows[0].cells) > 2 and "seed" in "".join(lines[: rows[0].line]).lower()):
        return True
    line = rows[0].line
    beside = [*[text for text in lines[: line - 1] if text.strip()][-1:], *lines[line : line + 1]]
    marks = "".join(set(lines[line - 1]) & set(",;\t|，；"))
    if marks and any(re.search(rf"^[^#]*\w[^\d{marks}]*[{marks}][ \"]*[^\W\d]", text) for text in beside):
        return False  # a header, with the same separator
    return len(rows[0].cells) not in [len(row.cells) for row in rows[1:] if len(row.cells) > 2]


def parse_shop(source: Source) -> Shop:
    labels: dict[str, int] = {}
    header, *body = islice(_rows_of_numbers(source.lines, labels), 2 * MAX_OPERATIONS + 2)
    sizes = source.numbers([header])[0]
    if not all(size >= 1 and size.is_integer() for size in sizes[:2]):
        raise ValueError(f"line {header.line} should hold the numbers of jobs and of machines")
    n, m = int(sizes[0]), int(sizes[1])
    if n * m > MAX_OPERATIONS:
        raise ValueError(
            f"line {header.line}: {n * m:,} operations are too many: the limit is {MAX_OPERATIONS:,}"
        )

    # A second instance in the same file would otherwise pass unnoticed, as would half of the first.
    widths = [len(row.cells) for row in body]
    if sum(widths) > 2 * n * m and len(body) != n:
        raise ValueError(f"there are more numbers than {n} jobs on {m} machines need: keep one shop per file")
    if "times" in labels or len(sizes) > 2 or widths == [m] * 2 * n:
        return _taillard(source, body, n, m, labels, labelled="times" in labels or len(sizes) > 2)
    return _or_library(source, body, n, m)


def _rows_of_numbers(lines: list[str], labels: dict[str, int]) -> Iterator[Row]:
    """Lines that begin with anything else are titles or comments. Note where Taillard's two labels stand."""
    started = False
    for number, line in enumerate(lines, start=1):
        text = line.partition("#")[0].replace('"', " ").strip()
        cells = [cell for cell in _SEPARATOR.split(text) if cell]
        if len(cells) == 1 or any(cell.endswith(",") for cell in cells):
            cells = text.replace(",", " ").split()
        if len(cells) == 1 and (word := cells[0].lower().rstrip(":")) in ("times", "machines"):
            labels[word] = number
        elif cells and (
            all(map(is_number, cells)) or (started and sum(map(is_number, cells)) * 2 >= len(cells))
        ):
            started = started or len(cells) > 1
            if started:
                yield Row(number, cells)


def _or_library(source: Source, body: list[Row], n: int, m: int) -> Shop:
    if len(body) != n:
        if sum(len(row.cells) for row in body) == 2 * n * m:
            return _wrapped(source, body, n, m)
        raise ValueError(f"{n} jobs are announced, but {len(body)} lines follow: is the file truncated?")
    widths = [len(row.cells) for row in body]
    for row in body:
        if len(row.cells) % 2:
            raise ValueError(f"line {row.line}: a machine has no duration: is the file truncated?")
    if widths[-1] < 2 * m and (set(widths[:-1]) <= {2 * m} or set(widths) == {m}):
        raise ValueError(
            f"line {body[-1].line} has {widths[-1]} numbers, and not {2 * m}: is the file truncated? "
            "If the job really is shorter, use a CSV of operations"
        )
    numbers = source.numbers(body)
    source.has_layout(OR_LIBRARY)
    return _shop([row[::2] for row in numbers], [row[1::2] for row in numbers], body, m, first_machine=0)


def _taillard(
    source: Source, body: list[Row], n: int, m: int, labels: dict[str, int], labelled: bool
) -> Shop:
    if [len(row.cells) for row in body] != [m] * 2 * n:
        odd = next((row for row in body if len(row.cells) != m), None)
        found = f"line {odd.line} has {len(odd.cells)} numbers" if odd else f"there are {len(body)} lines"
        raise ValueError(f"expected {2 * n} lines of {m} numbers, but {found}: is the file truncated?")
    if labels.get("machines", 0) < labels.get("times", 0) and "machines" in labels:
        body = body[n:] + body[:n]
    numbers = source.numbers(body)
    if not labelled and not _are_routes(numbers[n:], m):
        return _wrapped(source, body, n, m)
    source.has_layout(TAILLARD)
    return _shop(numbers[n:], numbers[:n], body[n:], m, first_machine=1)


def _wrapped(source: Source, body: list[Row], n: int, m: int) -> Shop:
    """With no help from the lines, the layout is the one in which every job visits every machine once."""
    flat = [number for row in source.numbers(body) for number in row]
    halves = [flat[start : start + m] for start in range(0, len(flat), m)]
    pairs = [flat[start : start + 2 * m] for start in range(0, len(flat), 2 * m)]
    readings = [(halves[n:], halves[:n]), ([job[::2] for job in pairs], [job[1::2] for job in pairs])]
    sound = [reading for reading in readings if _are_routes(reading[0], m)]
    if len(sound) != 1:
        raise ValueError(
            "it is ambiguous which numbers are machines. Put each job on one line, as machine, duration, ..., "
            "or label Taillard's two blocks with lines that say Times and Machines"
        )
    source.has_layout(TAILLARD if sound[0] is readings[0] else OR_LIBRARY)
    return _shop(*sound[0], body[:1] * n, m, first_machine=0)


def _are_routes(routes: list[list[float]], m: int) -> bool:
    return any(all(sorted(route) == list(range(first, first + m)) for route in routes) for first in (0, 1))


def _shop(
    routes: list[list[float]], times: list[list[float]], rows: list[Row], m: int, first_machine: int
) -> Shop:
    used = {machine for route in routes for machine in route}
    first = 0 if 0 in used else 1 if m in used else first_machine
    for route, durations, row in zip(routes, times, rows, strict=True):
        for machine in route:
            if machine not in range(first, first + m):
                raise ValueError(
                    f"line {row.line}: there is no machine {machine:g} among {first} to {first + m - 1}"
                )
        if min(durations) < 0:
            raise ValueError(f"line {row.line}: that job has a negative duration")
    jobs = [
        [(int(x) - first, t) for x, t in zip(*job, strict=True)] for job in zip(routes, times, strict=True)
    ]
    return Shop(jobs, machine_names=range(first, first + m))
