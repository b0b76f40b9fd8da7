"""Reading cities and tours from files, and writing tours."""

from pathlib import Path

from tcnn_lib.files.saving import save
from tcnn_lib.files.tables import file_lines
from tcnn_lib.tsp import spreadsheets, tsplib
from tcnn_lib.tsp.cities import Cities, Tour


def read(path: str | Path, *, content: bytes | None = None) -> Cities:
    """Cities from a symmetric TSPLIB file, or from a CSV of coordinates or of a distance matrix.

    Pass `content` for an upload that is not on disk: `path` then only names it in messages.
    """
    with file_lines(path, content) as lines:
        return tsplib.parse_cities(lines) if tsplib.recognises(lines) else spreadsheets.parse_cities(lines)


def read_tour(path: str | Path, cities: Cities) -> Tour:
    """The first tour in a TSPLIB .tour file."""
    with file_lines(path) as lines:
        return tsplib.parse_tour(lines, cities)


def write_tour(path: str | Path, tour: Tour, *, overwrite: bool = False) -> None:
    """Save a TSPLIB .tour file, in which cities count from 1."""
    if not isinstance(tour, Tour):
        raise ValueError(f"there is no tour to write: got {tour!r}, and expected one such as runs.best")
    file = Path(path).expanduser()
    save(file, tsplib.format_tour(tour, file.name).encode(), overwrite=overwrite)
