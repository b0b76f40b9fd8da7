"""Reading shops from files, and saving schedules."""

from pathlib import Path

from tcnn_lib.files.saving import save_table
from tcnn_lib.files.source import ColumnChoices, opened
from tcnn_lib.jobshop import layouts, spreadsheets
from tcnn_lib.jobshop.shop import Schedule, Shop


def read(
    path: str | Path,
    *,
    content: bytes | None = None,
    columns: ColumnChoices | None = None,
    decimal: str | None = None,
    encoding: str | None = None,
    sheet: str | int | None = None,
) -> Shop:
    """A shop from a CSV or a workbook with a row per operation, or from the OR-Library's or Taillard's layout.

    Print `shop.reading` to see how it was read. The options are those of `tsp.read`, and the keys of `columns`
    are job, machine, duration, step and unit.
    """
    with opened(path, content, columns, decimal, encoding, sheet) as source:
        is_layout = not source.columns and layouts.recognises(source.lines)
        shop = layouts.parse_shop(source) if is_layout else spreadsheets.parse_shop(source)
        shop.reading = source.reading
        return shop


def write_schedule(path: str | Path, schedule: Schedule, *, overwrite: bool = False) -> None:
    """Save a CSV with a row per operation. `read` can take the shop back from it."""
    if not isinstance(schedule, Schedule):
        raise ValueError(
            f"there is no schedule to write: got {schedule!r}, and expected one such as runs.best"
        )
    save_table(path, schedule.table(), overwrite=overwrite)
