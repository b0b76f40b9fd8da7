"""Reading shops from files, and saving schedules."""

from pathlib import Path

from tcnn_lib.files.saving import csv_bytes, save
from tcnn_lib.files.tables import file_lines
from tcnn_lib.jobshop import layouts, spreadsheets
from tcnn_lib.jobshop.shop import Schedule, Shop, plain


def read(path: str | Path, *, content: bytes | None = None) -> Shop:
    """A shop from the OR-Library's layout, Taillard's layout, or a CSV with a row per operation.

    Pass `content` for an upload that is not on disk: `path` then only names it in messages.
    """
    with file_lines(path, content) as lines:
        return spreadsheets.parse_shop(lines) or layouts.parse_shop(lines)


def write_schedule(path: str | Path, schedule: Schedule, *, overwrite: bool = False) -> None:
    """Save a CSV with a row per operation. `read` can take the shop back from it."""
    if not isinstance(schedule, Schedule):
        raise ValueError(
            f"there is no schedule to write: got {schedule!r}, and expected one such as runs.best"
        )
    shop = schedule.shop
    rows = [
        [name, step, shop.machine_names[machine], duration, start, plain(start + duration)]
        for name, job, starts in zip(shop.job_names, shop.jobs, schedule.starts, strict=True)
        for step, ((machine, duration), start) in enumerate(zip(job, starts, strict=True))
    ]
    save(
        path, csv_bytes([["job", "step", "machine", "duration", "start", "end"], *rows]), overwrite=overwrite
    )
