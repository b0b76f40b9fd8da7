"""Writing files without losing work, and tables that a spreadsheet opens as they were meant."""

import csv
import io
import re
import uuid
from collections.abc import Iterable
from itertools import count
from pathlib import Path, PureWindowsPath
from typing import Any

import pandas as pd

_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r]")
_SMALL_WHOLE = re.compile(r"0|[1-9]\d{0,10}")
CONVERTED = re.compile(
    r"[\d\s.,/:%-]+|[\d.]+e[+-]?\d+|true|false"
    r"|\d*[ -]?(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}[ -]?\d+",
    re.I,
)


def save(path: str | Path, content: bytes, *, overwrite: bool) -> None:
    file = Path(path).expanduser()
    if file.exists() and not overwrite and file.read_bytes() != content:
        raise ValueError(
            f"{file.name} already holds something else: choose another name, or pass overwrite=True"
        )
    file.write_bytes(content)


def save_table(path: str | Path, table: pd.DataFrame, *, overwrite: bool) -> None:
    file = Path(path)
    if file.suffix.lower() in (".xlsx", ".xls", ".ods"):
        raise ValueError(f"this saves a CSV, which any spreadsheet opens: call it {file.stem}.csv")
    save(file, table_bytes(table), overwrite=overwrite)


def keep(name: str, content: bytes) -> Path:
    """Save an upload in the working folder. If another file has its name, it becomes "name (2)", and so on."""
    wanted = file = Path(PureWindowsPath(name).name or "upload")  # which splits at both kinds of slash
    for number in count(2):
        try:
            with file.open("xb") as stream:  # "x" never replaces anything
                stream.write(content)
            break
        except (FileExistsError, PermissionError):  # Windows raises the second for a folder of that name
            if not file.exists():
                raise
            if file.is_file() and file.read_bytes() == content:
                break
        file = wanted.with_stem(f"{wanted.stem} ({number})")
    return file


def replace_whole(path: Path, content: bytes) -> None:
    """An interruption leaves the old file or the new one, and never half of either."""
    draft = path.with_name(f".{path.name}.{uuid.uuid4().hex}")
    try:
        draft.write_bytes(content)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def table_bytes(table: pd.DataFrame) -> bytes:
    return csv_bytes([table.columns, *table.itertuples(index=False)])


def csv_bytes(rows: Iterable[Iterable[Any]]) -> bytes:
    """UTF-8 with the mark that Excel needs. Text that it would run or convert gets an apostrophe in front."""
    text = io.StringIO()
    csv.writer(text).writerows(
        [_as_text(cell) if isinstance(cell, str) else cell for cell in row] for row in rows
    )
    return text.getvalue().encode("utf-8-sig")


def without_guard(cell: str) -> str:
    """Undo the apostrophe of `csv_bytes`."""
    return cell[1:] if _as_text(cell[1:]) == cell else cell


def _as_text(cell: str) -> str:
    risky = _FORMULA.match(cell) or (CONVERTED.fullmatch(cell) and not _SMALL_WHOLE.fullmatch(cell))
    return f"'{cell}" if risky else cell
