"""Rows of totals and notes, which are no data."""

import re
from collections.abc import Callable, Sequence

import numpy as np

from tcnn_lib.files.columns import Columns
from tcnn_lib.files.headers import QUANTITY
from tcnn_lib.files.tables import name_key, rows_of

SUMMARY = re.compile(
    r"(.* |sub)?totals?|sum|average|avg|mean|median|makespan|summe|gesamt\w*|mittelwert|durchschnitt|"
    r"合计|总计|小计|汇总|总和|平均值?|均值"
)

Reader = Callable[[Columns], list[list[float]]]


def without_totals(
    table: Columns, labels: Sequence[int], roles: Sequence[str], read: Reader
) -> list[list[float]]:
    """The numbers that `read` takes from the columns of these roles. `labels` are the columns that name a row.

    A last row that is called a total, and is one, leaves the table. A row that is only one of the two is refused.
    """
    body, last = table.body, table.body.index[-1]
    called = {
        line
        for column in {table.filled[0], *labels}
        for line, cell in body[column].items()
        if SUMMARY.fullmatch(name_key(cell).rstrip(":"))
    }
    if called == {last} and len(body) > 1 and _ends_in_totals(table, roles, read):
        table.body = body.iloc[:-1]
        table.reading.notes.append(f"Line {last} holds totals, and was left out.")
        return read(table)
    if called:
        raise ValueError(
            f"line {min(called)} is named like a summary: delete it or, if it is data, rename it"
        )
    for line, cells in rows_of(body):
        if len(filled := [cell for cell in cells if cell]) == 1 and not QUANTITY.match(filled[0]):
            raise ValueError(
                f"line {line} holds only {filled[0][:40]!r}: delete it if it is a note, or add what is missing"
            )
    numbers = read(table)
    for line, row, rest in [(last, numbers[-1], numbers[:-1]), (body.index[0], numbers[0], numbers[1:])]:
        is_new = all((body[column] == body.at[line, column]).sum() == 1 for column in labels)
        # With only two terms, the last corner of any rectangle that starts at the origin would be a total.
        if is_new and sum(map(any, rest)) >= 3 and any(row) and _adds_up([*rest, row]):
            raise ValueError(
                f"line {line} is the sum of the other lines, like a summary: delete it or, if it is data, "
                "move it among them"
            )
    return numbers


def _ends_in_totals(table: Columns, roles: Sequence[str], read: Reader) -> bool:
    try:
        return not any(table.rows(*roles)[-1].cells) or _adds_up(read(table))
    except ValueError:
        return False


def _adds_up(numbers: list[list[float]]) -> bool:
    return np.allclose(np.sum(numbers[:-1], axis=0), numbers[-1], rtol=1e-4, atol=0)
