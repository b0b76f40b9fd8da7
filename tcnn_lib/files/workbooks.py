"""One sheet of an .xlsx, .xls or .ods workbook, as cells of text."""

import datetime
import io
import re
from contextlib import suppress
from typing import Any

import numpy as np
import pandas as pd
from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, MergedCellsNotSupported

from tcnn_lib.files.numbers import Stored
from tcnn_lib.files.source import Source

MAX_BYTES, MAX_CELLS = 20_000_000, 5_000_000


def read_sheet(source: Source) -> pd.DataFrame:
    """The sheet that was asked for, or the only one that holds a table, indexed by its row numbers."""
    if len(source.data) > MAX_BYTES:
        raise ValueError(f"the limit for a workbook is {MAX_BYTES // 10**6} MB: save the sheet as CSV")
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(source.data))
        source.reading.sheets = book.sheet_names
        sheet = _choose(
            source, [book.get_sheet_by_name(name, load_merged_cells=False) for name in book.sheet_names]
        )
    except CalamineError as error:
        cause = "this is no .xlsx, .xls or .ods workbook that can be opened"
        raise ValueError(f"{cause}: is it damaged, or locked with a password? ({error})") from None
    source.reading.sheet = sheet.name
    height, width = sheet.total_height + 1, sheet.total_width + 1
    if height * width > MAX_CELLS:
        raise ValueError(
            f"the sheet reaches row {height:,} and column {width:,}, and the limit is {MAX_CELLS:,} cells"
        )
    rows = sheet.to_python(skip_empty_area=False) or [[""]]
    cells = np.array([list(map(_text, row)) for row in rows], dtype=object)
    filled = (cells != "").any(axis=1)
    with suppress(MergedCellsNotSupported):  # in an .ods they stay empty, and are reported as missing
        merged = book.get_sheet_by_name(sheet.name, load_merged_cells=True).merged_cell_ranges
        for (top, left), (bottom, _) in merged:  # a job's name is often merged down over its rows
            if top < len(cells) and left < cells.shape[1]:
                cells[top : bottom + 1, left] = [cells[top, left]]
    return pd.DataFrame(cells, range(1, len(cells) + 1), dtype=object)[filled]


def _choose(source: Source, sheets: list[CalamineSheet]) -> CalamineSheet:
    listed = ", ".join(f"{number} {sheet.name!r}" for number, sheet in enumerate(sheets, start=1))
    if source.sheet is None:
        tables = [sheet for sheet in sheets if min(sheet.height, sheet.width) >= 2]
        found = list(filter(_holds_a_number, tables)) or tables or sheets[:1]
    elif isinstance(source.sheet, str):
        found = [sheet for sheet in sheets if sheet.name.casefold() == source.sheet.casefold()]
    else:
        found = [sheet for number, sheet in enumerate(sheets, start=1) if number == source.sheet]
    if not found:
        raise ValueError(f"it has no sheet {source.sheet!r}. Its sheets are {listed}")
    if len(found) > 1:
        raise ValueError(
            f"more than one sheet holds a table. Its sheets are {listed}. Choose with sheet=, as in sheet={found[0].name!r}"
        )
    return found[0]


def _holds_a_number(sheet: CalamineSheet) -> bool:
    """A sheet of notes has none."""
    return any(re.match(r"[-+]?\d", str(cell)) for row in sheet.to_python(nrows=100) for cell in row)


def _text(cell: Any) -> str:
    if isinstance(cell, datetime.timedelta):  # a time of a day or more
        minutes, seconds = divmod(round(cell.total_seconds()), 60)
        return f"{minutes // 60}:{minutes % 60:02}:{seconds:02}"
    if isinstance(cell, int | float):
        return Stored(str(cell).removesuffix(".0"))
    return str(cell).strip().replace("\n", " ")
