"""Cities from a table: coordinates, with or without names and a header, or a distance matrix."""

import re
from itertools import islice

from tcnn_lib.files.tables import (
    FAILED_NUMBER,
    Row,
    count_numbers,
    headed,
    is_number,
    read_numbers,
    split_rows,
)
from tcnn_lib.tsp.cities import MAX_CITIES, Cities, check_count

HEADINGS = {
    "latitude": "lat latitude breite breitengrad latitud latitudine 纬度 緯度 北纬",
    "longitude": "lon long lng longitude länge längengrad longitud longitudine 经度 經度 东经",
    "x": "x xcoord xcoordinate xpos easting x坐标 x轴 横坐标",
    "y": "y ycoord ycoordinate ypos northing y坐标 y轴 纵坐标",
    "name": "name cityname city town place label stadt ort 城市 名称 城市名称 城市名 地名 地点",
    "id": "id no number index node 序号 编号",
}
SUMMARIES = {"total", "totals", "grand total", "sum", "summe", "average", "mean", "合计", "总计", "平均"}
NO_DISTANCE = {"", "-", "–", "—"}
ZERO = re.compile(r"[0０]([.,．][0０]*)?([eE][+-]?0+)?")
UNIT = re.compile(r"|[-–—°]|[(\[].*[)\]]|k?m|[cm]m|mi|miles?|deg|degrees?|°[NE]|度|米|公里|千米", re.I)
MAX_HEADER_ROWS = 50


def parse_cities(lines: list[str]) -> Cities:
    rows = _rows_within_limit(lines)
    start = next((i for i, row in enumerate(rows) if count_numbers(row) >= 2), None)
    if start is None:
        raise ValueError("found no row with two numbers: each city needs two coordinates, or its distances")
    if cities := _named_matrix(rows, start) or _matrix(rows, start):
        return cities
    for header in range(start - 1, -1, -1):
        if cities := _headed_coordinates(rows[header], rows[header + 1 :]):
            return cities
    return _bare_coordinates(rows, start)


def _rows_within_limit(lines: list[str]) -> list[Row]:
    rows: list[Row] = []
    for row in islice(split_rows(lines), MAX_CITIES + MAX_HEADER_ROWS + 1):
        rows.append(row)
        if len(row.cells) > MAX_CITIES + 1 or len(rows) > MAX_CITIES + MAX_HEADER_ROWS:
            raise ValueError(f"line {row.line}: there are too many cities, and the limit is {MAX_CITIES:,}")
    indent = min((next(i for i, cell in enumerate(row.cells) if cell) for row in rows), default=0)
    return [Row(row.line, row.cells[indent:]) for row in rows] if indent else rows


def _named_matrix(rows: list[Row], start: int) -> Cities | None:
    """The cities, if every name down one column also heads a column. The two orders may differ."""
    for above, header in enumerate(rows[:start], start=1):
        column_of = {cell: column for column, cell in enumerate(header.cells) if cell and not is_number(cell)}
        body = rows[above:]
        for side in range(len(header.cells)) if len(body) >= 3 else ():
            if not all(row.cell(side) in column_of for row in body):
                continue
            names = [row.cell(side) for row in body]
            if len(set(names)) < len(names):
                return None
            for name, column in column_of.items():
                if column != side and name not in names and _is_numeric(body, column):
                    raise ValueError(f"{name!r} has a column of distances but no row: is the file truncated?")
            square = [Row(row.line, [row.cell(column_of[name]) for name in names]) for row in body]
            return Cities.from_distances(read_numbers(_full_square(square, 0)), names)
    return None


def _matrix(rows: list[Row], start: int) -> Cities | None:
    """The cities, if the table ends in a square with nothing on its diagonal."""
    width = max(len(row.cells) for row in rows[start:])
    # A blank diagonal can leave the last column empty, so the square may be one wider than the cells.
    for offset, n in [(1, width - 1), (0, width), (1, width)]:
        first = len(rows) - n
        if n < 3 or not 0 <= first <= start + 1:
            continue
        body = rows[first:]
        diagonal = [row.cell(offset + i) for i, row in enumerate(body)]
        if not all(cell in NO_DISTANCE or ZERO.fullmatch(cell) for cell in diagonal):
            continue
        across = rows[first - 1].cells[-n:] if first and len(rows[first - 1].cells) >= n else None
        down = [row.cell(0) for row in body] if offset else None
        if across and _columns(rows[first - 1]) and (across != down if down else n == 3):
            continue  # three cities under a header such as id, x, y
        if offset and first and _starts_the_matrix(rows[first - 1], diagonal[0]):
            continue
        if across and down and across != down and sorted(across) == sorted(down):
            raise ValueError(
                "the matrix lists its cities in one order down the side and another across the top"
            )
        check_count(n)
        return Cities.from_distances(read_numbers(_full_square(body, offset)), down or across)
    return None


def _starts_the_matrix(row: Row, diagonal: str) -> bool:
    """Whether a row of numbers is the first city's distances, and not a header that numbers the cities."""
    counting = row.cells[1:] in (
        [str(i) for i in range(first, first + len(row.cells) - 1)] for first in (0, 1)
    )
    numbers = all(is_number(cell) or cell in NO_DISTANCE for cell in row.cells)
    return numbers and row.cells[0] == diagonal and (is_number(diagonal) or not counting)


def _full_square(body: list[Row], offset: int) -> list[Row]:
    """A road atlas prints only one triangle of its matrix: mirror it."""
    square = [(row.cells[offset:] + [""] * len(body))[: len(body)] for row in body]
    upper_blank = all(cell in NO_DISTANCE for i, cells in enumerate(square) for cell in cells[i + 1 :])
    lower_blank = all(cell in NO_DISTANCE for i, cells in enumerate(square) for cell in cells[:i])
    for i, cells in enumerate(square):
        cells[i] = "0" if cells[i] in NO_DISTANCE else cells[i]
        for j in range(i + 1, len(body)) if upper_blank else range(i) if lower_blank else ():
            cells[j] = square[j][i]
    return [Row(row.line, cells) for row, cells in zip(body, square, strict=True)]


def _headed(header: Row, meaning: str) -> list[int]:
    return headed(header, HEADINGS[meaning])


def _columns(header: Row) -> tuple[list[int], list[int], bool] | None:
    """The candidates for each coordinate, and whether they are degrees."""
    for pair in [("latitude", "longitude"), ("x", "y")]:
        first, second = (_headed(header, meaning) for meaning in pair)
        if first and second and first != second:
            return first, second, pair[0] == "latitude"
    return None


def _headed_coordinates(header: Row, body: list[Row]) -> Cities | None:
    found = _columns(header)
    if not found:
        return None
    first, second, geographic = found
    if len(first) > 1 or len(second) > 1:
        clash = ", ".join(repr(header.cells[column]) for column in max(first, second, key=len))
        raise ValueError(f"line {header.line}: the columns {clash} all look like one coordinate: keep one")
    columns = first + second
    if all(UNIT.fullmatch(cell) for cell in body[0].cells):
        body = body[1:]
    for row in body:
        if len(row.cells) > len(header.cells) and is_number(row.cells[-1]):
            raise ValueError(
                f"line {row.line} has more cells than the header: does a name or a number hold the separator?"
            )
    others = [column for column in range(len(header.cells)) if column not in columns]
    text = [column for column in others if not _is_numeric(body, column) and body[0].cell(column)]
    labels = [c for c in _headed(header, "name") + text + _headed(header, "id") if c in others]
    return _coordinates(body, columns, labels[0] if labels else None, geographic)


def _bare_coordinates(rows: list[Row], start: int) -> Cities:
    """Without headings that we know, only two columns of numbers can be taken for x and y."""
    body = rows[start:]
    filled = [c for c in range(max(len(row.cells) for row in body)) if any(row.cell(c) for row in body)]
    numeric = [column for column in filled if _is_numeric(body, column)]
    labels = [column for column in filled if column not in numeric]
    if len(numeric) == 3 and [row.cell(numeric[0]) for row in body] in (
        [str(number) for number in range(first, first + len(body))] for first in (0, 1)
    ):
        labels.append(numeric.pop(0))
    if len(numeric) != 2:
        raise ValueError(
            f"line {body[0].line}: found {len(body)} rows with {len(numeric)} columns of numbers. A distance "
            "matrix must be square, with zeros on its diagonal: is it truncated? For coordinates, add a header "
            "that names the columns x and y, or latitude and longitude"
        )
    # A first city with a broken number must be reported, and not dropped as if it were a title.
    while (
        start and len(rows[start - 1].cells) >= max(2, numeric[1]) and _has_number(rows[start - 1], numeric)
    ):
        start -= 1
    if start:
        for meaning, partner in [
            ("x", "y"),
            ("y", "x"),
            ("latitude", "longitude"),
            ("longitude", "latitude"),
        ]:
            if (
                set(_headed(rows[start - 1], meaning)) & set(filled)
                and len(rows[start - 1].cells) > numeric[1]
            ):
                raise ValueError(
                    f"line {rows[start - 1].line}: a column holds {meaning}, but none holds {partner}"
                )
    return _coordinates(rows[start:], numeric, labels[0] if labels else None, geographic=False)


def _has_number(row: Row, columns: list[int]) -> bool:
    cells = [row.cell(column) for column in columns]
    return any(map(is_number, cells)) or all(map(FAILED_NUMBER.fullmatch, cells))


def _is_numeric(body: list[Row], column: int) -> bool:
    return 2 * sum(is_number(row.cell(column)) for row in body) > len(body)


def _coordinates(body: list[Row], columns: list[int], label: int | None, geographic: bool) -> Cities:
    for row in body[-1:]:
        for cell in row.cells:
            if cell.lower().rstrip(":：") in SUMMARIES:
                raise ValueError(
                    f"line {row.line}: {cell!r} looks like a summary and not a city: delete that row"
                )
    points = read_numbers([Row(row.line, [row.cell(c) for c in columns]) for row in body], small=geographic)
    names = None if label is None else [row.cell(label) or str(i) for i, row in enumerate(body)]
    return (Cities.from_latitude_longitude if geographic else Cities.from_coordinates)(points, names)
