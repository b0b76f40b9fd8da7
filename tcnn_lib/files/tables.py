"""The one table reader: a CSV or a sheet of a workbook, as cells of text. It knows nothing of their meaning."""

import csv
import io
import re
import unicodedata
from itertools import islice

import numpy as np
import pandas as pd

from tcnn_lib.files.numbers import Row, is_number
from tcnn_lib.files.source import SEPARATORS, Source
from tcnn_lib.files.workbooks import read_sheet

TITLE_ROWS = 50  # a header may have so many rows above it
LINES_PER_ROW = 10  # on average: an address in quotes takes several
SAMPLE_LINES, SAMPLE_CHARACTERS = 80, 2000


def read_table(
    source: Source, *, most_rows: int, most_columns: int, limit: str, numbers: int
) -> pd.DataFrame:
    """The rows that hold anything, indexed by their lines. Columns count from 1.

    `limit` is the message for a table that is too large. A row of data has at least so many `numbers`.
    """
    most_rows += TITLE_ROWS
    cells = read_sheet(source) if source.is_workbook else _csv(source, numbers, most_rows, most_columns)
    if cells is None or len(cells) > most_rows or (cells := _trimmed(cells)).shape[1] > most_columns:
        raise ValueError(f"the table has too many rows or columns: {limit}")
    if cells.empty:
        raise ValueError("the file is empty")
    return cells


def rows_of(cells: pd.DataFrame) -> list[Row]:
    return [Row(line, row) for line, row in zip(cells.index.tolist(), cells.to_numpy().tolist(), strict=True)]


def name_key(name: str) -> str:
    """Names with the same key are one name, typed in two ways."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split()).rstrip(".。\0")


def _separator(lines: list[str], numbers: int) -> str:
    """One that makes a grid. Then the one that yields the most rows with so many numbers, or else with two cells."""
    sample = list(
        islice((line[:SAMPLE_CHARACTERS].strip(" ") for line in lines if line.strip()), SAMPLE_LINES)
    )

    def fit(separator: str) -> tuple[bool, int, bool, float]:
        rows = [next(csv.reader([line], delimiter=separator, skipinitialspace=True)) for line in sample]
        rows = [[cell.strip() for cell in row] for row in rows if len(row) >= 2]
        data = [row for row in rows if sum(is_number(cell) and cell[-1] != "," for cell in row) >= numbers]
        # "0,5 1,5" also splits at its commas into two numbers, but leaves the rubble "5 1" between them.
        clean = not any(re.fullmatch(r"\d+[ ;|\t]+-?\d+", cell) for row in data or rows for cell in row)
        is_space = separator == " "  # which names and angles hold too
        is_grid = clean and not is_space and 2 * sum(len(row) >= 3 for row in rows) > len(sample)
        return is_grid, len(data), clean, len(rows) / (3 if is_space else 1)

    return max(SEPARATORS, key=fit)


def _csv(source: Source, numbers: int, most_rows: int, most_columns: int) -> pd.DataFrame | None:
    """None if it is too large to be worth parsing."""
    lines = source.lines
    separator = source.reading.separator = _separator(lines, numbers)
    spaced = (" ".join(line.split()) for line in lines) if separator == " " else lines
    trimmed = enumerate((line.rstrip(f"{separator} \t") for line in spaced), start=1)
    most_lines = LINES_PER_ROW * most_rows
    filled = dict(
        islice(((n, line) for n, line in trimmed if line and not line.startswith("```")), most_lines)
    )
    gaps = max((re.sub('"[^"]*"', "", line).count(separator) for line in filled.values()), default=0)
    if gaps >= most_columns or len(filled) == most_lines:
        return None
    # pandas takes the width from the first row, so an empty one goes first. Quoted separators may widen it.
    width = min(most_columns, max((line.count(separator) for line in filled.values()), default=0) + 2)
    try:
        cells = pd.read_csv(
            io.StringIO("\n".join([separator.join(['""'] * width), *filled.values()])),
            sep=separator,
            engine="c" if separator.isascii() else "python",
            header=None,
            dtype=object,
            na_filter=False,
            skipinitialspace=True,
            nrows=most_rows + 2,
        )[1:].fillna("")
    except pd.errors.ParserError:
        line = next((n for n, text in filled.items() if text.count('"') % 2), 1)
        raise ValueError(f"line {line}: a quotation mark is not closed. Is the file truncated?") from None
    # A quoted cell may run over several lines.
    heights = [1 + "".join(row).count("\n") for row in cells.to_numpy().tolist()]
    tidy = np.frompyfunc(lambda cell: cell.strip().replace("\n", " "), 1, 1)
    return pd.DataFrame(
        tidy(cells.to_numpy()), np.array(list(filled))[np.cumsum([0, *heights])[:-1]], dtype=object
    )


def _trimmed(cells: pd.DataFrame) -> pd.DataFrame:
    """Without empty rows, and without empty columns at either side."""
    filled = cells.to_numpy() != ""
    columns = np.flatnonzero(filled.any(axis=0))
    inside = cells.iloc[filled.any(axis=1), columns[0] : columns[-1] + 1] if columns.size else pd.DataFrame()
    return inside.set_axis(range(1, inside.shape[1] + 1), axis=1)
