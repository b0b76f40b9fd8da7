"""A shop from a table with a row per operation."""

import re
from collections.abc import Sequence

from tcnn_lib.files.columns import Columns
from tcnn_lib.files.headers import holds_numbers
from tcnn_lib.files.measures import SECONDS_IN, durations
from tcnn_lib.files.numbers import FAILED_NUMBER, Row, is_number
from tcnn_lib.files.source import Source
from tcnn_lib.files.tables import name_key, read_table
from tcnn_lib.files.totals import without_totals
from tcnn_lib.jobshop.headings import BARE_TIME, ROLES, rank, sortable
from tcnn_lib.jobshop.shop import MAX_OPERATIONS, Shop

NEEDED = ("job", "machine", "duration")
MAX_COLUMNS = 500
IN_ROW_ORDER = "To take the rows in their order"
DITTO = re.compile(r"""["〃”]|''|ditto|同上""", re.I)


def parse_shop(source: Source) -> Shop:
    limit = f"the limit is {MAX_OPERATIONS:,} operations and {MAX_COLUMNS} columns"
    cells = read_table(source, most_rows=MAX_OPERATIONS, most_columns=MAX_COLUMNS, limit=limit, numbers=1)
    table = Columns(cells, source, ROLES, NEEDED)
    table.choose(
        NEEDED, ["unit"], advice="Each operation needs a row of its own, with its duration in one cell"
    )
    if _has_steps(table):
        table.choose((), ["step"])
    times = without_totals(table, [table.used["job"], table.used["machine"]], ["duration"], _durations)
    table.settle_doubts(["step", "machine", "job", "duration", "unit"])
    if len(times) > MAX_OPERATIONS:
        raise ValueError(f"there are too many operations: {limit}")

    _require_one_machine(table)
    shop = _shop(table, [time for [time] in times])
    order = "its steps" if "step" in table.used else "its rows"
    source.reading.notes.append(f"There are {len(shop.jobs)} jobs on {len(shop.machine_names)} machines.")
    source.reading.notes.append(f"A job runs in the order of {order}.")
    return shop


def _shop(table: Columns, times: list[float]) -> Shop:
    lines, steps, rows = table.body.index, _steps(table), range(len(times))
    jobs, job_names = _numbered(table, "job", rows)
    in_order = sorted(rows, key=lambda row: (jobs[row], steps[row]))
    machines, machine_names = _numbered(table, "machine", in_order if "step" in table.used else rows)
    routes: list[dict[tuple[float, ...], tuple[int, float]]] = [{} for _ in job_names]
    for row in in_order:
        if times[row] < 0:
            raise ValueError(f"line {lines[row]}: the duration is negative")
        if steps[row] in routes[jobs[row]]:
            cause = f"job {job_names[jobs[row]]!r} has step {table.text('step')[row]} twice, the second time on line {lines[row]}"
            table.refuse(cause, "An operation has one machine", {"step": None}, IN_ROW_ORDER)
        routes[jobs[row]][steps[row]] = (machines[row], times[row])
    return Shop([list(route.values()) for route in routes], job_names, machine_names)


def _require_one_machine(table: Columns) -> None:
    names = set(map(name_key, table.text("machine")))
    for line, [cell] in () if "machine" in table.source.columns else table.rows("machine"):
        parts = re.split(r" ?[/,;|+、或] ?| or ", name_key(cell))
        if len(parts) > 1 and (set(parts) & names or all(re.fullmatch(r"m?\d+", part) for part in parts)):
            cause = f"{cell!r} on line {line} may be more than one machine, and an operation has one"
            table.refuse(
                cause, example={"machine": table.used["machine"]}, purpose="If it is one machine's name"
            )


def _durations(table: Columns) -> list[list[float]]:
    rows, said = table.rows("duration"), table.words[table.used["duration"]]
    if "duration" not in table.source.columns and re.fullmatch(BARE_TIME, said) and ":" in rows[0].cells[0]:
        cause = f"{rows[0].cells[0]!r} may be a duration, or a time of day"
        table.refuse(cause, example={"duration": table.used["duration"]}, purpose="If it is a duration")
    if re.search(r"h\.mm", table.headings[table.used["duration"]], re.I):
        table.refuse("1.30 would count as 1.3: write hours and minutes as 1:30")
    if "unit" in table.used and len(units := set(map(name_key, table.text("unit")))) > 1:
        if unknown := units - set(SECONDS_IN):
            cause = f"{min(unknown)!r} is not a unit that can be converted: use s, min or h"
            table.refuse(cause, example={"unit": None}, purpose="To leave the column out")
        rows = [
            Row(line, [type(cell)(f"{cell} {unit}")]) for line, (cell, unit) in table.rows("duration", "unit")
        ]
    return [[duration] for duration in durations(table.source, rows)]


def _has_steps(table: Columns) -> bool:
    """Under a vague heading such as "operation", S and "Drill 8" are kinds of work, and only OP10 is a step."""
    for column in table.candidates("step"):
        is_clear = re.fullmatch(ROLES["step"].clear, table.words[column])
        if sortable(table.body[column], "" if is_clear else r"(o|op|s|step|t|task|工序)\W*0"):
            return True
    return "step" in table.source.columns


def _steps(table: Columns) -> list[tuple[float, ...]]:
    if "step" not in table.used:
        return [(line,) for line in table.body.index]
    cells = table.body[table.used["step"]]
    if 2 * sum(map(is_number, cells)) >= len(cells):
        return [tuple(row) for row in table.source.numbers(table.rows("step"), small=True)]
    if not all(cells) or not sortable(cells):
        table.refuse("the steps cannot be sorted: number them", example={"step": None}, purpose=IN_ROW_ORDER)
    return list(map(rank, cells))


def _numbered(table: Columns, role: str, rows: Sequence[int]) -> tuple[list[int], list[str]]:
    """Each row's number, and the names. Whole numbers go in their own order, and the rest in that of `rows`."""
    cells = table.text(role)
    keys, numeric = list(map(name_key, cells)), holds_numbers(table.body[table.used[role]])
    for line, cell in zip(table.body.index, cells, strict=True):
        if DITTO.fullmatch(cell) or (FAILED_NUMBER.fullmatch(cell) and (numeric or not cell.isalpha())):
            found = f"{cell!r} is not a {role}" if cell else f"the {role} is missing"
            raise ValueError(f"line {line}: {found} (an empty or merged cell, or a truncated file)")
    distinct = list(dict.fromkeys(keys[row] for row in rows))
    if all(re.fullmatch(r"\d+(\.0)?", key) for key in distinct):
        distinct.sort(key=float)
    spelling = dict(zip(keys[::-1], cells[::-1], strict=True))
    number = {key: i for i, key in enumerate(distinct)}
    return [number[key] for key in keys], [spelling[key] for key in distinct]
