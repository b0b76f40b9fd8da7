"""Cities from a table of distances: a square or one triangle, with or without names."""

import re

import numpy as np
import pandas as pd

from tcnn_lib.files.columns import counts_rows
from tcnn_lib.files.headers import holds_numbers
from tcnn_lib.files.numbers import is_number
from tcnn_lib.files.source import Source
from tcnn_lib.files.tables import TITLE_ROWS, name_key, rows_of
from tcnn_lib.files.totals import SUMMARY
from tcnn_lib.tsp.cities import Cities, check_count

NO_DISTANCE = ["", "-", "–", "—"]
ZERO = re.compile(r"[0０]([.,．][0０]*)?([eE][+-]?0+)?")
NAME_COLUMNS = 5  # the names stand in one of the first few


def by_names(cells: pd.DataFrame, source: Source) -> Cities | None:
    """The cities, if every name down one column also heads a column. The two orders may differ."""
    keys = cells.iloc[:, :NAME_COLUMNS].map(name_key)
    for top in range(max(1, len(cells) - cells.shape[1]), min(TITLE_ROWS, len(cells) - 2)):
        header, body = cells.iloc[top - 1], cells.iloc[top:]
        column_of = {
            name_key(cell): column for column, cell in header.items() if cell and not is_number(cell)
        }
        for side, down in keys.iloc[top:].items():
            if down.is_unique and set(down) <= set(column_of):
                for column in {column_of[key] for key in set(column_of) - set(down)} - {side}:
                    if holds_numbers(body[column]) and column > side:
                        raise ValueError(
                            f"{header[column]!r} has a column of distances but no row: is the file truncated?"
                        )
                return _cities(body[[column_of[key] for key in down]], list(body[side]), source)
    return None


def by_shape(cells: pd.DataFrame, source: Source) -> Cities | None:
    """The cities, if the table ends in a square with nothing on its diagonal."""
    for top in range(min(TITLE_ROWS, len(cells) - 2)):
        body, n = cells.iloc[top:], len(cells) - top
        width = int(np.flatnonzero((body.to_numpy() != "").any(axis=0))[-1]) + 1
        above = cells.iloc[top - 1] if top else pd.Series("", cells.columns)
        # A blank diagonal can leave the last column empty, so the square may be one wider than the cells.
        for left in [left for left in (width - n, width - n + 1) if 0 <= left <= NAME_COLUMNS]:
            columns = range(left + 1, left + n + 1)
            square = body.reindex(columns=columns, fill_value="")
            across, down = list(above.reindex(columns, fill_value="")), list(body.get(left, [""] * n))
            diagonal = square.to_numpy().diagonal()
            if not all(map(ZERO.fullmatch, diagonal)) and not set(diagonal) <= set(NO_DISTANCE):
                continue
            if (
                all(map(is_number, down))
                and not counts_rows(down)
                and (down != across or is_number(above[left]))
            ):
                continue  # those are no names, but part of the data
            if not top and counts_rows(square.iloc[0, 1:]) and not diagonal[0] and not left:
                continue  # the cities' numbers, with a blank corner
            if all(down) and across != down and sorted(across) == sorted(down):
                raise ValueError(
                    "the matrix lists its cities in one order down the side and another across the top"
                )
            return _cities(square, down if all(down) else across if all(across) else None, source)
        if top and sum(map(is_number, above)) >= 2:
            break  # only titles and a header may stand above it
    return None


def _cities(square: pd.DataFrame, names: list[str] | None, source: Source) -> Cities:
    """A road atlas prints only one triangle of its matrix: mirror it."""
    check_count(len(square))
    if names and SUMMARY.fullmatch(name_key(names[-1])):
        raise ValueError(f"{names[-1]!r} is named like a summary: delete its row and its column")
    text, blank = square.to_numpy(copy=True), square.isin(NO_DISTANCE).to_numpy()
    upper = np.triu(np.ones_like(blank), k=1)
    for triangle in (upper, upper.T):
        if blank[triangle].all():
            text[triangle] = text.T[triangle]
    text[np.diag(blank.diagonal())] = "0"
    source.reading.notes.append(f"It is a matrix of the distances between {len(square):,} cities.")
    return Cities.from_distances(
        source.numbers(rows_of(pd.DataFrame(text, square.index, dtype=object))), names
    )
