"""A shop from a table with a row per operation: what its headings can say, and what could change their meaning."""

import re
from collections.abc import Sequence
from functools import partial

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
MACHINE = "(machine|maschine|resource|(work ?)?station|work ?cent(er|re)|equipment|机器|设备|机床)"
UNIT = rf"({'|'.join(SECONDS_IN)}|days?|天)"
STEP = "(step|sequence|seq|position|stage|schritt|reihenfolge|步骤|顺序|工序顺序)"
HARMLESS = re.compile(
    r"\b(start|begin|end|finish|due|deadline|date|priority|notes?|comments?|remarks?|description|cost|price|rate"
    r"|operator|status)\b|开始|结束|交货|备注|优先"
)


def _could_be(role: str, rivals: str, table: Columns, column: int) -> bool:
    """Whether an unused column is headed like a rival. If the role's own heading is vague, any column could be."""
    if HARMLESS.search(table.words[column]) or counts_rows(table.body[column]):
        return False
    is_vague = not re.fullmatch(ROLES[role].clear, table.words[table.used[role]])
    fits = all(table.body[column]) and (holds_numbers(table.body[column]) or not ROLES[role].numeric)
    return bool(re.search(rivals, table.words[column])) or (is_vague and fits)


def _is_second_machine(table: Columns, column: int) -> bool:
    names = {name_key(cell) for cell in table.text("machine") if not is_number(cell)}
    other_machines = {name_key(cell) for cell in table.body[column] if cell} <= names
    return other_machines or _could_be("machine", rf"{MACHINE}|\balt", table, column)


def _changes_durations(table: Columns, column: int) -> bool:
    added = r"set ?up|changeover|prep|rust|准备|\b(qty|quantity|pieces|pcs)\b|数量|(time|duration) \d"
    return holds_numbers(table.body[column]) and _could_be("duration", rf"{added}|\b{UNIT}$", table, column)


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
    jobs = [list(rows) for _, rows in cells.groupby(list(map(name_key, table.text("job"))))]
    ordered = [sorted(job, key=lambda cell: list(map(int, re.findall(r"\d{1,18}", cell)))) for job in jobs]
    return ordered != jobs and bool(re.search("start|begin|开始", said) or all(map(counts_rows, ordered)))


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
    _gives_an_order, "{} may give the order of a job's steps. If it does, number them in a column headed step"
)
UNITS = Doubt(_holds_units, "{} may be the unit of the durations. If it is, head it unit")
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
        rf"(times?|length|zeit|时间)( (in )?{UNIT})?|{UNIT}",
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
    table.choose(NEEDED, ["unit"], advice="The table needs a row per operation")
    if "step" in source.columns or any(_sortable(table.body[c]) for c in table.candidates("step")):
        table.choose((), ["step"])
    times = without_totals(table, [table.used["job"], table.used["machine"]], ["duration"], _durations)
    table.settle_doubts(["machine", "job", "duration", "step", "unit"])
    if len(times) > MAX_OPERATIONS:
        raise ValueError(f"there are too many operations: {limit}")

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


def _durations(table: Columns) -> list[list[float]]:
    rows, said = table.rows("duration"), table.words[table.used["duration"]]
    if (
        "duration" not in table.source.columns
        and re.fullmatch("times?|zeit|时间", said)
        and ":" in rows[0].cells[0]
    ):
        cause = f"{rows[0].cells[0]!r} may be a duration, or a time of day"
        table.refuse(cause, example={"duration": table.used["duration"]}, purpose="If it is a duration")
    if "unit" in table.used and len(units := set(map(name_key, table.text("unit")))) > 1:
        if unknown := units - set(SECONDS_IN):
            cause = f"{min(unknown)!r} is not a unit that can be converted: use s, min or h"
            table.refuse(cause, example={"unit": None}, purpose="To leave the column out")
        rows = [
            Row(line, [type(cell)(f"{cell} {unit}")]) for line, (cell, unit) in table.rows("duration", "unit")
        ]
    return [[duration] for duration in durations(table.source, rows)]


def _sortable(cells: pd.Series) -> bool:
    """Numbers, letters, or numbers after one prefix. Words such as "drill" describe a step, and do not order it."""
    shapes = {
        re.sub(r"^[a-z]$", "a", re.sub(r"\d+(st|nd|rd|th)?", "0", name_key(cell))) for cell in cells if cell
    }
    return holds_numbers(cells) or (len(shapes) == 1 and bool(re.search("0|^a$", shapes.pop())))


def _steps(table: Columns) -> list[tuple[float, ...]]:
    if "step" not in table.used:
        return [(line,) for line in table.body.index]
    if holds_numbers(column := table.body[table.used["step"]]) and 2 * sum(map(is_number, column)) >= len(
        column
    ):
        return [tuple(row) for row in table.source.numbers(table.rows("step"), small=True)]
    if not all(column) or not _sortable(column):
        table.refuse(
            "the steps cannot be sorted: number them",
            example={"step": None},
            purpose=IN_ROW_ORDER,
        )
    return [tuple(map(float, re.findall(r"\d+", cell))) or (ord(name_key(cell)[0]),) for cell in column]


def _numbered(table: Columns, role: str, rows: Sequence[int]) -> tuple[list[int], list[str]]:
    """Each row's number, and the names. Whole numbers go in their own order, and the rest in that of `rows`."""
    cells = table.text(role)
    keys, numeric = list(map(name_key, cells)), holds_numbers(table.body[table.used[role]])
    for line, cell in zip(table.body.index, cells, strict=True):
        if FAILED_NUMBER.fullmatch(cell) and (numeric or not cell.isalpha()):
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
