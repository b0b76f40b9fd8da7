"""A shop from a table with a row per operation."""

import re
from itertools import islice

from tcnn_lib.files.saving import without_guard
from tcnn_lib.files.tables import FAILED_NUMBER, Row, headed, is_number, name_key, read_numbers, split_rows
from tcnn_lib.jobshop.shop import MAX_OPERATIONS, Shop

HEADINGS = {
    "job": "job jobid jobname jobno part product auftrag 作业 工件 作业号 工件号",
    "machine": "machine machineid machinename machineno resource station maschine 机器 设备 机器号",
    "duration": "duration processingtime processing time minutes hours dauer 时间 工时 加工时间 时长",
    "step": "step stepno operation op sequence seq position schritt 工序 工序号 步骤",
}
NEEDED = ("job", "machine", "duration")
MAX_TITLE_ROWS = 50
UNIT = re.compile(r"|[-–—]|[(\[].*[)\]]|s|h|min|minutes|hours|分钟|小时", re.I)


def parse_shop(lines: list[str]) -> Shop | None:
    """None if no row is a header that names the jobs, machines and durations."""
    rows = split_rows(lines, numbers=1)
    for header in islice(rows, MAX_TITLE_ROWS):
        found = {meaning: headed(header, words) for meaning, words in HEADINGS.items()}
        # Taillard's own heading holds "Machines" and "Time seed", but no word "job".
        if all(found[meaning] for meaning in NEEDED) and len({found[meaning][0] for meaning in NEEDED}) == 3:
            return _operations(header, found, list(islice(rows, MAX_OPERATIONS + 2)))
    return None


def _operations(header: Row, found: dict[str, list[int]], body: list[Row]) -> Shop:
    if body and all(UNIT.fullmatch(cell) for cell in body[0].cells):
        body = body[1:]
    if not body:
        raise ValueError(f"line {header.line}: no operations follow the header")
    if len(body) > MAX_OPERATIONS:
        raise ValueError(f"there are too many operations: the limit is {MAX_OPERATIONS:,}")
    found["step"] = [
        column
        for column in found["step"]
        if is_number(body[0].cell(column)) and [column] not in map(found.get, NEEDED)
    ]
    for meaning, columns in found.items():
        if len(columns) > 1:
            clash = ", ".join(repr(header.cells[column]) for column in columns)
            raise ValueError(f"line {header.line}: the columns {clash} all look like the {meaning}: keep one")
    for row in body:
        if len(row.cells) > len(header.cells) and is_number(row.cells[-1]):
            raise ValueError(
                f"line {row.line} has more cells than the header: does a name or a number hold the separator?"
            )

    def numbers(column: int) -> list[float]:
        return [row[0] for row in read_numbers([Row(row.line, [row.cell(column)]) for row in body])]

    jobs, job_names = _numbered(body, found["job"][0], "job")
    machines, machine_names = _numbered(body, found["machine"][0], "machine")
    steps = numbers(found["step"][0]) if found["step"] else [row.line for row in body]
    routes: list[dict[float, tuple[int, float]]] = [{} for _ in job_names]
    for row, job, step, machine, duration in zip(
        body, jobs, steps, machines, numbers(found["duration"][0]), strict=True
    ):
        if duration < 0:
            raise ValueError(f"line {row.line}: the duration is negative")
        if step in routes[job]:
            raise ValueError(f"line {row.line}: job {job_names[job]!r} has step {step:g} twice")
        routes[job][step] = (machine, duration)
    return Shop([[route[step] for step in sorted(route)] for route in routes], job_names, machine_names)


def _numbered(body: list[Row], column: int, meaning: str) -> tuple[list[int], list[str]]:
    """Each row's number, and the names. Numbers go in their own order, and words in order of appearance."""
    cells = [without_guard(row.cell(column)) for row in body]
    for row, cell in zip(body, cells, strict=True):
        if not cell:
            raise ValueError(
                f"line {row.line}: the {meaning} is missing (an empty cell, or a truncated file)"
            )
    if all(is_number(cell) or FAILED_NUMBER.fullmatch(cell) for cell in cells) and any(map(is_number, cells)):
        keys: list = [
            row[0]
            for row in read_numbers([Row(row.line, [cell]) for row, cell in zip(body, cells, strict=True)])
        ]
        distinct = sorted(set(keys))
    else:
        keys = list(map(name_key, cells))
        distinct = list(dict.fromkeys(keys))
    spelling, number = (
        dict(zip(keys[::-1], cells[::-1], strict=True)),
        {key: i for i, key in enumerate(distinct)},
    )
    return [number[key] for key in keys], [spelling[key] for key in distinct]
