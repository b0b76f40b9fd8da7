"""What the headings of a table of cities can say, and which unused columns could change their meaning."""

import re
from functools import partial

from tcnn_lib.files.columns import Columns, Doubt, Role
from tcnn_lib.files.headers import holds_numbers
from tcnn_lib.files.measures import SIDE_OF
from tcnn_lib.files.tables import name_key

DEGREES, PLANE, HEMISPHERES = ("latitude", "longitude"), ("x", "y"), ("north_south", "east_west")
LATITUDE = r"(\b(gps|geo)?lat\b|lat+itud|\bbreite|纬度|緯度|[北南]纬)"
LONGITUDE = r"(\b(gps|geo)?(lon|long|lng)\b|longt?itud|\bla[e]?nge|经度|經度|[东西]经)"
SIDE = r"(hem\w*|dir\w*|ref|side|半球|方向)"
LENGTH = re.compile(r"\b([kcm]?m|mi|miles?|ft|feet|metres|meters)\b|千米|公里|米")


def _holds_sides(sides: str, table: Columns, column: int) -> bool:
    """A column of sales regions has all four sides. O is east in German, and west in Spanish."""
    cells = {name_key(cell) for cell in table.body[column] if cell}
    is_headed = re.search(r"\b(hem|hemi|hemisphere|direction|quadrant|sign)\b|半球", table.words[column])
    return bool(is_headed) or {"E" if cell == "o" else SIDE_OF.get(cell) for cell in cells} <= set(sides)


def _holds_minutes(table: Columns, column: int) -> bool:
    """Whole degrees, each with a column of numbers beside it."""
    whole = all(cell.lstrip("-").isdecimal() for row in table.rows(*DEGREES) for cell in row.cells)
    beside = [table.used[role] + 1 for role in DEGREES]
    return (
        whole and column in beside and all(c in table.unused and holds_numbers(table.body[c]) for c in beside)
    )


def _changes_the_plane(table: Columns, column: int) -> bool:
    """A third coordinate, or a unit, that differs between the rows."""
    cells = set(map(name_key, table.body[column]))
    said = re.fullmatch(r"(.* )?(z|units?|zone)( .*)?|单位", table.words[column])
    return len(cells) > 1 and bool(said or all(map(LENGTH.fullmatch, cells)))


NORTH_SOUTH = Doubt(partial(_holds_sides, "NS"), "{} may give the hemisphere")
EAST_WEST = Doubt(partial(_holds_sides, "EW"), "{} may give the hemisphere")
MINUTES = Doubt(
    _holds_minutes, "{} may hold minutes of arc. An angle must be in one cell, as in 51.5 or 51°30′N"
)
NOT_FLAT = Doubt(
    _changes_the_plane, "{} may be a height or a unit. Points must lie in one plane, and have one unit"
)
ROLES = {
    "latitude": Role(rf"(?!.*({LONGITUDE}|\b{SIDE})).*{LATITUDE}.*", numeric=True, doubts=[MINUTES]),
    "longitude": Role(rf"(?!.*({LATITUDE}|\b{SIDE})).*{LONGITUDE}.*", numeric=True),
    "north_south": Role(
        rf"(.* )?(n|north) ?(or )?(s|south)|(?=.*{LATITUDE}).*{SIDE}.*|南北.*", doubts=[NORTH_SOUTH]
    ),
    "east_west": Role(
        rf"(.* )?(e|east) ?(or )?(w|west)|(?=.*{LONGITUDE}).*{SIDE}.*|东西.*", doubts=[EAST_WEST]
    ),
    "x": Role(r"(.* )?(x|xcoord\w*|xpos|easting|横坐标)( .*)?", numeric=True, doubts=[NOT_FLAT]),
    "y": Role(r"(.* )?(y|ycoord\w*|ypos|northing|纵坐标)( .*)?", numeric=True),
    "name": Role(
        r"((city|town|place) ?)?names?|city|cities|towns?|places?|label|stadt|ort|城市名?称?|名称|地名|地点",
        r".*(name|city|town|place|locality|location|stop|site|station|stadt|名|城市).*",
    ),
}
