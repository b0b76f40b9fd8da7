"""Reading cities and tours from files, and writing tours."""

from dataclasses import replace
from pathlib import Path

from tcnn_lib.files.saving import save, save_table
from tcnn_lib.files.source import ColumnChoices, opened
from tcnn_lib.tsp import spreadsheets, tsplib
from tcnn_lib.tsp.cities import Cities, Tour


def read(
    path: str | Path,
    *,
    content: bytes | None = None,
    columns: ColumnChoices | None = None,
    decimal: str | None = None,
    encoding: str | None = None,
    sheet: str | int | None = None,
) -> Cities:
    """Cities from a CSV or a workbook, of coordinates or of distances, or from a symmetric TSPLIB file.

    Print `cities.reading` to see how it was read. Where that is in doubt, the error says what to pass:

    content:   the bytes of an upload that is not on disk. `path` then only names it in messages.
    columns:   such as {"latitude": "Breedte", "longitude": 3}: a heading, a number from 1, or None for no column.
               The keys are latitude, longitude, north_south, east_west, x, y and name.
    decimal:   the decimal mark, "." or ",".
    encoding:  Python's name for the encoding of a text file, such as "cp1251".
    sheet:     a sheet of a workbook, by its name or its number from 1.
    """
    with opened(path, content, columns, decimal, encoding, sheet) as source:
        parse = tsplib.parse_cities if tsplib.recognises(source.lines) else spreadsheets.parse_cities
        return replace(parse(source), reading=source.reading)


def read_tour(path: str | Path, cities: Cities) -> Tour:
    """The first tour in a TSPLIB .tour file."""
    with opened(path) as source:
        return tsplib.parse_tour(source, cities)


def write_tour(path: str | Path, tour: Tour, *, overwrite: bool = False) -> None:
    """Save a TSPLIB .tour file, in which cities count from 1."""
    file = Path(path).expanduser()
    save(file, tsplib.format_tour(_checked(tour), file.name).encode(), overwrite=overwrite)


def write_route(path: str | Path, tour: Tour, *, overwrite: bool = False) -> None:
    """Save a CSV with a row per stop, for a spreadsheet."""
    save_table(path, _checked(tour).table(), overwrite=overwrite)


def _checked(tour: Tour) -> Tour:
    if not isinstance(tour, Tour):
        raise ValueError(f"there is no tour to write: got {tour!r}, and expected one such as runs.best")
    return tour
