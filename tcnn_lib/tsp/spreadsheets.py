"""Cities from a table of coordinates, with or without names and a header."""

import re
from collections import Counter

from tcnn_lib.files.columns import Columns, counts_rows
from tcnn_lib.files.headers import holds_numbers
from tcnn_lib.files.measures import SIDE_OF, degrees
from tcnn_lib.files.numbers import is_number
from tcnn_lib.files.saving import CONVERTED
from tcnn_lib.files.source import Source
from tcnn_lib.files.tables import TITLE_ROWS, name_key, read_table
from tcnn_lib.files.totals import without_totals
from tcnn_lib.tsp import matrices
from tcnn_lib.tsp.cities import MAX_CITIES, Cities
from tcnn_lib.tsp.headings import DEGREES, EAST_WEST, HEMISPHERES, LENGTH, NORTH_SOUTH, NOT_FLAT, PLANE, ROLES

ID = r"(.* )?(id|no|nr|number|code|index|node)|.*[序编]号"
TELLS_APART = 0.9  # a few towns may share a name, as they do in any large list


def parse_cities(source: Source) -> Cities:
    limit = f"the limit is {MAX_CITIES:,} cities"
    cells = read_table(
        source, most_rows=MAX_CITIES, most_columns=MAX_CITIES + TITLE_ROWS, limit=limit, numbers=2
    )
    if not source.columns and (cities := matrices.by_names(cells, source)):
        return cities
    table = Columns(cells, source, ROLES, [*DEGREES, *PLANE])
    if not source.columns and not table.known and (cities := matrices.by_shape(cells, source)):
        return cities
    has_numbers = any(holds_numbers(table.body[column]) for column in table.filled)
    if not has_numbers and not table.known and (table.body.empty or not table.line):
        raise ValueError("found no row with two numbers: each city needs two coordinates, or its distances")
    pair = _pair(table)
    if not table.line and not set(pair) & set(source.columns):
        _take_two_bare_columns(table)
    else:
        table.choose(pair, HEMISPHERES if pair == DEGREES else (), advice=_advice(table))
    labels = _choose_names(table)
    table.settle_doubts([*DEGREES, *HEMISPHERES] if pair == DEGREES else PLANE)
    points = without_totals(table, labels, pair, _degrees if pair == DEGREES else _points)
    names = _told_apart(table.text("name")) if labels else None
    kind = "places on the Earth, in degrees. Distances are great circles, in km"
    if pair == PLANE:
        kind = "points in a plane, and not degrees. Distances are straight lines"
    source.reading.notes.append(f"These are {len(points):,} {kind}.")
    return (Cities.from_latitude_longitude if pair == DEGREES else Cities.from_coordinates)(points, names)


def _pair(table: Columns) -> tuple[str, str]:
    """The reader's choice, or else the pair of which more is headed. Of equals, degrees."""
    chosen = [
        pair for pair in (DEGREES, PLANE) if any(table.source.columns.get(role) is not None for role in pair)
    ]
    if len(chosen) > 1:
        table.refuse("choose either latitude and longitude, or x and y")
    return max(
        chosen or ([DEGREES, PLANE] if table.line else [PLANE]),
        key=lambda pair: sum(bool(table.candidates(role)) for role in pair),
    )


def _advice(table: Columns) -> str:
    """What else a table with no headed coordinates may be."""
    for column in table.filled:
        if re.fullmatch(r"\D*\d.*?[,; ] ?-?\d+\.\d+\D*", table.body[column].iloc[-1][:100]):
            return f"Column {column} seems to hold two numbers in each cell: give each a column of its own"
    down = table.body[table.filled[0]] if table.filled else []
    if len(headed := set(down) & set(table.headings.values())) >= 2 and set(down) - headed:
        return f"If this is a matrix, {min(set(down) - headed)!r} has a row but no column"
    if {"from", "to"} <= set(table.words.values()) or {"source", "target"} <= set(table.words.values()):
        return "This seems to list distances pair by pair: put them in a square table, with a row and a column per city"
    return (
        'For points in a plane, the keys are "x" and "y". An angle must be in one cell, as in 51°30′N. '
        "A matrix must be square, with zeros on its diagonal"
    )


def _take_two_bare_columns(table: Columns) -> None:
    """With no header, only two adjacent columns of numbers can be x and y. There may be row numbers, and names."""
    first = table.body.iloc[0][table.filled].tolist()
    # pandas heads columns that have no names 0, 1, and its row numbers with nothing. Others count from 1.
    if first == ["", "0", "1"]:
        table.body = table.body.iloc[1:]
    elif counts_rows(first) and (
        first[0] == "0" or not table.body.iloc[1:].map(str.isdecimal).any(axis=None)
    ):
        raise ValueError(
            f"line {table.body.index[0]} may be a city, or a header that numbers the columns. "
            "Put the header x,y above it if it is a city, and in its place if it is not"
        )
    body = table.body
    numeric = [
        column
        for column in table.filled
        if 2 * sum(map(is_number, body[column])) > sum(map(bool, body[column]))
    ]
    others = len(table.filled) - len(numeric)
    if len(numeric) == 3 and counts_rows(body[numeric[0]]):
        del numeric[0]
    if len(numeric) != 2 or numeric[1] != numeric[0] + 1 or others > 1:
        cause = (
            f"line {body.index[0]}: found {len(body)} rows with {len(numeric)} columns of plain numbers, and no header. "
            "A distance matrix must be square, with zeros on its diagonal: is it truncated? "
            "For coordinates, add a header that names the columns x and y, or latitude and longitude"
        )
        table.refuse(cause, example=dict.fromkeys(PLANE, ...))
    table.used.update(zip(PLANE, numeric, strict=True))
    table.choose(())


def _choose_names(table: Columns) -> list[int]:
    """The first of the candidates that tells the rows apart."""
    found = table.candidates("name") if "name" in table.source.columns else _name_candidates(table)
    share = {column: len(set(table.body[column]) - {""}) / len(table.body) for column in found}
    if found:
        table.used["name"] = max(found, key=lambda column: min(share[column], TELLS_APART))
    return [table.used["name"]] if found else []


def _name_candidates(table: Columns) -> list[int]:
    """Columns that are headed as names, then any others with words that are no dates, then ids."""

    def headed(pattern: str, among: list[int]) -> list[int]:
        return [column for column in among if re.fullmatch(pattern, table.words[column])]

    name, body = ROLES["name"], table.body
    free = [
        c for c in table.unused if not any(d.arises(table, c) for d in (NORTH_SOUTH, EAST_WEST, NOT_FLAT))
    ]
    worded = [column for column in free if not CONVERTED.fullmatch(body[column].iloc[0])]
    ids = headed(ID, free) if table.line else free
    return [*headed(name.clear, table.unused), *headed(name.vague, worded), *worded, *ids]


def _told_apart(names: list[str]) -> list[str]:
    """The second Springfield becomes "Springfield (2)", and a blank name the city's number."""
    seen: Counter[str] = Counter()
    labels = []
    for number, name in enumerate(names):
        seen[name] += 1
        labels.append(str(number) if not name else name if seen[name] == 1 else f"{name} ({seen[name]})")
    return labels


def _points(table: Columns) -> list[list[float]]:
    units = [LENGTH.findall(table.words[table.used[role]]) for role in PLANE]
    if all(units) and units[0] != units[1]:
        table.refuse("x and y have different units: convert one of them")
    return table.source.numbers(table.rows(*PLANE))


def _degrees(table: Columns) -> list[list[float]]:
    """A hemisphere may stand in the cell, in a column of its own, or in the heading, as in "Longitude (W)"."""
    rows = table.rows(*DEGREES)
    for heading in (table.headings[table.used[role]] for role in DEGREES):
        if re.search(r"(?<![a-z])(rad(ians?)?|d+\.?mm)(?![a-z])", heading, re.I):
            raise ValueError(f"{heading!r} is not in degrees: convert it, to a form such as 51.5 or 51°30′")
    for axis, (role, hemisphere) in enumerate(zip(DEGREES, HEMISPHERES, strict=True)):
        in_heading = re.fullmatch(
            r"(?:\w+ (?:deg\w* )?(s|south|sud|w|west)|(南纬|西经).*)", table.words[table.used[role]]
        )
        sides = [in_heading[in_heading.lastindex or 0]] * len(rows) if in_heading else []
        sides = table.text(hemisphere) if hemisphere in table.used else sides
        for row, side in zip(rows, sides, strict=False):
            if name_key(side) not in SIDE_OF:
                raise ValueError(f"line {row.line}: {side[:20]!r} is not a hemisphere: write N, S, E or W")
            row.cells[axis] += f" {side}"
    return degrees(table.source, rows)
