"""A shop from a table with a row per operation: what its headings can say, and what could change their meaning."""

import re
from collections.abc import Sequence
from functools import partial
from itertools import pairwise
from typing import Any

import numpy as np
import pandas as pd

from tcnn_lib.files.columns import Columns, Doubt, Role, counts_rows
from tcnn_lib.files.headers import holds_numbers
from tcnn_lib.files.measures import SECONDS_IN, durations
from tcnn_lib.files.numbers import FAILED_NUMBER, Row, is_number
from tcnn_lib.files.source import Source
from tcnn_lib.files.tables import name_key, read_table
from tcnn_lib.files.totals import without_totals
from tcnn_lib.jobshop.shop import MAX_OPERATIONS, Shop

NEEDED = ("job", "machine", "duration")
MAX_COLUMNS = 500
IN_ROW_ORDER = "To take the rows in their order"
ID = r"( ?(id|no|nr|num|number|name|code|编?号|名称))?"
MACHINE = (
    "(machine|maschine|resource|(work ?)?station|work ?cent(er|re)|equipment|arbeitsplatz|机器|设备|机床)"
)
UNIT = rf"({'|'.join(SECONDS_IN)}|days?|天)"
STEP = "(step|sequence|seq|position|stage|schritt|arbeitsgang|vorgang|reihenfolge|步骤|顺序|工序顺序)"
QUANTITY = r"\b(qty|quantity|pieces|pcs|(lot|batch) size|menge|stuck\w*|losgrosse)\b|数量|件数|批量"
MORE_TIMES = r"set ?up|changeover|prep|rust|准备|(time|duration) \d"
DITTO = re.compile(r"""["〃”]|''|ditto|同上""", re.I)
HARMLESS = re.compile(
    r"\b(start|begin|end|finish|due|deadline|date|priority|notes?|comments?|remarks?|description|cost|price|rate"
    r"|operator|status)\b|开始|结束|交货|备注|优先"
)


def _could_be(role: str, rivals: str, table: Columns, column: int) -> bool:
    """Whether an unused column is headed like a rival. If the role's own heading is vague, any column could be."""
    if re.search(f"{HARMLESS.pattern}|{QUANTITY}", table.words[column]) or counts_rows(table.body[column]):
        return False
    is_vague = not re.fullmatch(ROLES[role].clear, table.words[table.used[role]])
    fits = all(table.body[column]) and (holds_numbers(table.body[column]) or not ROLES[role].numeric)
    return bool(re.search(rivals, table.words[column])) or (is_vague and fits)


def _is_second_machine(table: Columns, column: int) -> bool:
    if re.fullmatch(ROLES["machine"].clear, table.words[column]) and table.are_one(
        table.used["machine"], column
    ):
        return False
    names = {name_key(cell) for cell in table.text("machine") if not is_number(cell)}
    other_machines = {name_key(cell) for cell in table.body[column] if cell} <= names
    return other_machines or _could_be("machine", rf"{MACHINE}|\balt", table, column)


def _changes_durations(table: Columns, column: int) -> bool:
    cells, said = table.body[column], table.words[column]
    if re.search(QUANTITY, said):
        return holds_numbers(cells) and set(cells) != {"1"}
    return holds_numbers(cells) and _could_be("duration", rf"{MORE_TIMES}|\b{UNIT}$", table, column)


def _holds_units(table: Columns, column: int) -> bool:
    cells = set(map(name_key, table.body[column]))
    return (
        len(cells) > 1
        and all(re.fullmatch(UNIT, cell) for cell in cells)
        and not HARMLESS.search(table.words[column])
    )


def _gives_an_order(table: Columns, column: int) -> bool:
    """Predecessors, steps that we cannot sort, or counts or start times that disagree with the order of the rows."""
    said, cells = table.words[column], table.body[column]
    if re.search(r"predec|depend|\bafter\b|previous|\bnext\b|紧前|前置", said):
        return True
    if "step" in table.used:
        return False
    if re.fullmatch(ROLES["step"].clear, said) or all(re.fullmatch(r"第.+|[IVX]+", cell) for cell in cells):
        return True
    of_job = list(map(name_key, table.text("job")))
    if re.search("start|begin|开始", said) and all(cells):
        return not any(all(map(_ascends, _grouped(times, of_job))) for times in _as_times(cells))
    if HARMLESS.search(said) or re.search(MACHINE, said) or not (all(cells) and _sortable(cells)):
        return False
    # Steps such as 10, 20, 30 begin alike in every job, and never repeat within one.
    jobs, scale = _grouped(cells.map(_rank), of_job), sorted(set(map(_rank, cells)))
    return (
        len(jobs) > 1
        and all(sorted(job) == scale[: len(job)] for job in jobs)
        and not all(map(_ascends, jobs))
    )


def _as_times(cells: pd.Series) -> list[pd.Series]:
    """Each reading that they may have: 1/3/2024 is in March or in January."""
    if all(re.fullmatch(r"[\d:,]+|\d+\.\d+", cell) for cell in cells):
        return [cells.map(_rank)]
    return [
        pd.to_datetime(cells, format="mixed", dayfirst=first, errors="coerce", utc=True)
        for first in (True, False)
    ]


def _grouped(values: pd.Series, jobs: list[str]) -> list[list[Any]]:
    return [list(group) for _, group in values.groupby(np.array(jobs))]


def _ascends(values: list[Any]) -> bool:
    return not any(later < earlier for earlier, later in pairwise(values))


OTHER_JOB = Doubt(
    partial(_could_be, "job", "(?!)"), "no heading says job, and {} may be what tells the jobs apart"
)
SECOND_MACHINE = Doubt(
    _is_second_machine, "{} may be a second machine. Give each operation a row, with one machine"
)
MORE_TIME = Doubt(
    _changes_durations, "{} may be the duration, or change it. A duration is the whole time on the machine"
)
ORDER = Doubt(
    _gives_an_order, "{} may give the order of a job's steps. Steps must be numbers, letters, or like OP10"
)
UNITS = Doubt(_holds_units, "{} may be the unit of the durations.")
ROLES = {
    "job": Role(
        rf"(jobs?|work ?order|auftrag|作业|工件){ID}",
        rf"(order|batch|lot|part|product|item|订单|产品|零件){ID}",
        doubts=[OTHER_JOB],
    ),
    "machine": Role(rf"{MACHINE}s?{ID}", doubts=[SECOND_MACHINE]),
    "duration": Role(
        rf"(duration|dauer|(process\w*|proc|run|machin\w+|operation|op|task|cycle) ?(time|duration)|processing|run"
        rf"|bearbeitungszeit|加工时[间长]|工时|时长|耗时)s?( (in )?({UNIT}|hh? mm|(hh )?mm ss))?",
        rf"(times?|length|zeit|时间)( (in )?({UNIT}|hh? mm))?|{UNIT}",
        numeric=True,
        doubts=[MORE_TIME],
    ),
    "step": Role(
        rf"((op|operation|job) )?{STEP}{ID}|(op|operation|task|工序) ?(id|no|nr|num|number|编?号|order)",
        rf"(op|operation|task|order|工序){ID}",
        doubts=[ORDER],
    ),
    "unit": Role(r"((time|duration) )?units?|uo ?m|einheit|(时间)?单位", doubts=[UNITS]),
}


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
    if (
        "duration" not in table.source.columns
        and re.fullmatch("times?|zeit|时间", said)
        and ":" in rows[0].cells[0]
    ):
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


def _sortable(cells: pd.Series, prefix: str = "") -> bool:
    """Numbers, letters, or numbers after one prefix. Words such as "drill" describe a step, and do not order it."""
    shapes = {re.sub(r"^[a-z]$", "a", re.sub(r"\d+", "0", name_key(cell))) for cell in cells if cell}
    return holds_numbers(cells) or (
        len(shapes) == 1 and bool(re.fullmatch(rf"(?={prefix})(a|.*0.*)", shapes.pop()))
    )


def _rank(cell: str) -> tuple[float, ...]:
    return tuple(map(float, re.findall(r"\d+(?:\.\d+)?", cell.replace(",", ".")) or map(ord, name_key(cell))))


def _has_steps(table: Columns) -> bool:
    """Under a vague heading such as "operation", S and "Drill 8" are kinds of work, and only OP10 is a step."""
    for column in table.candidates("step"):
        is_clear = re.fullmatch(ROLES["step"].clear, table.words[column])
        if _sortable(table.body[column], "" if is_clear else r"(o|op|s|step|t|task|工序)\W*0"):
            return True
    return "step" in table.source.columns


def _steps(table: Columns) -> list[tuple[float, ...]]:
    if "step" not in table.used:
        return [(line,) for line in table.body.index]
    cells = table.body[table.used["step"]]
    if 2 * sum(map(is_number, cells)) >= len(cells):
        return [tuple(row) for row in table.source.numbers(table.rows("step"), small=True)]
    if not all(cells) or not _sortable(cells):
        table.refuse("the steps cannot be sorted: number them", example={"step": None}, purpose=IN_ROW_ORDER)
    return list(map(_rank, cells))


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
    spelling, number = (
        dict(zip(keys[::-1], cells[::-1], strict=True)),
        {key: i for i, key in enumerate(distinct)},
    )
    return [number[key] for key in keys], [spelling[key] for key in distinct]
