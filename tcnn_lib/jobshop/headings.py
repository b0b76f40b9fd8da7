"""What the headings of a table of operations can say, and which unused columns could change their meaning."""

import re
from itertools import pairwise
from typing import Any

import numpy as np
import pandas as pd

from tcnn_lib.files.columns import Columns, Doubt, Role, counts_rows
from tcnn_lib.files.headers import holds_numbers
from tcnn_lib.files.measures import SECONDS_IN
from tcnn_lib.files.numbers import is_number
from tcnn_lib.files.tables import name_key

ID = r"( ?(id|no|nr|num|number|name|code|编?号|名称))?"
MACHINE = (
    "(machine|maschine|resource|(work ?)?station|work ?cent(er|re)|equipment|arbeitsplatz|机器|设备|机床)"
)
OTHER_MACHINE = rf"{MACHINE}|\b(alt|backup|spare)"
UNIT = rf"({'|'.join(SECONDS_IN)}|days?|天)"
STEP = "(step|sequence|seq|position|stage|phase|schritt|arbeitsgang|vorgang|reihenfolge|步骤|顺序|工序顺序)"
QUANTITY = r"\b(qty|quantity|pieces|pcs|(lot|batch) size|menge|stuck\w*|losgrosse)\b|数量|件数|批量"
BARE_TIME = "times?|zeit|时间"
MORE_TIMES = r"set ?up|changeover|prep|rust|准备|(time|duration) \d"
HARMLESS = re.compile(
    r"\b(start|begin|end|finish|due|deadline|date|priority|notes?|comments?|remarks?|description|cost|price|rate"
    r"|operator|status)\b|开始|结束|交货|备注|优先"
)


def sortable(cells: pd.Series, prefix: str = "") -> bool:
    """Numbers, letters, or numbers after one prefix. Words such as "drill" describe a step, and do not order it."""
    shapes = {re.sub(r"^[a-z]$", "a", re.sub(r"\d+", "0", name_key(cell))) for cell in cells if cell}
    return holds_numbers(cells) or (
        len(shapes) == 1 and bool(re.fullmatch(rf"(?={prefix})(a|.*0.*)", shapes.pop()))
    )


def rank(cell: str) -> tuple[float, ...]:
    return tuple(map(float, re.findall(r"\d+(?:\.\d+)?", cell.replace(",", ".")) or map(ord, name_key(cell))))


def _could_be(role: str, rivals: str, table: Columns, column: int) -> bool:
    """Whether an unused column is headed like a rival. If the role's own heading is vague, any column could be."""
    if re.search(f"{HARMLESS.pattern}|{QUANTITY}", table.words[column]) or counts_rows(table.body[column]):
        return False
    is_vague = not re.fullmatch(ROLES[role].clear, table.words[table.used[role]])
    fits = all(table.body[column]) and (holds_numbers(table.body[column]) or not ROLES[role].numeric)
    return bool(re.search(rivals, table.words[column])) or (is_vague and fits)


def _splits_jobs(table: Columns, column: int) -> bool:
    """Such as an order's number, if two orders have a job of the same name."""
    pairs = set(zip(table.text("job"), table.body[column], strict=True))
    varies = len({pair for pair in pairs if pair[1]}) > len(set(table.text("job")))
    return (varies and bool(re.fullmatch(ROLES["job"].vague, table.words[column]))) or _could_be(
        "job", "(?!)", table, column
    )


def _is_second_machine(table: Columns, column: int) -> bool:
    if re.fullmatch(ROLES["machine"].clear, table.words[column]) and table.are_one(
        table.used["machine"], column
    ):
        return False
    names = {name_key(cell) for cell in table.text("machine") if not is_number(cell)}
    other_machines = {name_key(cell) for cell in table.body[column] if cell} <= names
    return other_machines or _could_be("machine", OTHER_MACHINE, table, column)


def _changes_durations(table: Columns, column: int) -> bool:
    cells, said = table.body[column], table.words[column]
    if re.search(r"\b(end|finish)\b|结束", said):  # beside which a bare "time" may be the start
        return bool(re.fullmatch(BARE_TIME, table.words[table.used["duration"]]))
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
    if HARMLESS.search(said) or re.search(OTHER_MACHINE, said) or not (all(cells) and sortable(cells)):
        return False
    # Steps such as 10, 20, 30 begin alike in every job, and never repeat within one.
    jobs, scale = _grouped(cells.map(rank), of_job), sorted(set(map(rank, cells)))
    return (
        len(jobs) > 1
        and all(sorted(job) == scale[: len(job)] for job in jobs)
        and not all(map(_ascends, jobs))
    )


def _as_times(cells: pd.Series) -> list[pd.Series]:
    """Each reading that they may have: 1/3/2024 is in March or in January."""
    if all(re.fullmatch(r"[\d:,]+|\d+\.\d+", cell) for cell in cells):
        return [cells.map(rank)]
    return [
        pd.to_datetime(cells, format="mixed", dayfirst=first, errors="coerce", utc=True)
        for first in (True, False)
    ]


def _grouped(values: pd.Series, jobs: list[str]) -> list[list[Any]]:
    return [list(group) for _, group in values.groupby(np.array(jobs))]


def _ascends(values: list[Any]) -> bool:
    return not any(later < earlier for earlier, later in pairwise(values))


OTHER_JOB = Doubt(_splits_jobs, "{} may be what tells the jobs apart")
SECOND_MACHINE = Doubt(
    _is_second_machine, "{} may be a second machine. Give each operation a row, with one machine"
)
MORE_TIME = Doubt(
    _changes_durations, "{} may be the duration, or change it. A duration is the whole time on the machine"
)
ORDER = Doubt(
    _gives_an_order, "{} may give the order of a job's steps. Steps must be numbers, letters, or like OP10"
)
UNITS = Doubt(_holds_units, "{} may be the unit of the durations")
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
