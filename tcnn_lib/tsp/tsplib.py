"""The TSPLIB formats for symmetric instances and tours (Reinelt, ORSA Journal on Computing 3(4), 1991)."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.spatial.distance import cdist

from tcnn_lib.files.numbers import Row
from tcnn_lib.files.source import Source
from tcnn_lib.tsp.cities import Cities, Tour, check_count, checked_array

Array = NDArray[np.float64]

_TELLTALE = re.compile(
    r"\s*((DIMENSION|EDGE_WEIGHT_TYPE)\s*:|TYPE\s*:\s*(A?TSP|TOUR)|(NODE_COORD|EDGE_WEIGHT|TOUR)_SECTION)",
    re.I,
)
_KEYWORD = re.compile(r"\s*(?:(\w+_SECTION|EOF)\b\s*:?|([A-Z]\w*)\s*:)\s*(.*)", re.I)
_FURTHER_RULE = re.compile("FIXED_EDGES|EDGE_DATA|CAPACITY|DISTANCE|VEHICLES|SALESMEN|GTSP_SETS")


def _nearest_whole(d: Array) -> Array:
    return np.floor(d + 0.5)  # halves go up, where np.round would send them to the even number


def _geo_degrees(points: Array) -> Array:
    """GEO writes 48 degrees 51 minutes as 48.51. The published optima need truncation here."""
    degrees = np.trunc(points)
    return degrees + 5 * (points - degrees) / 3


def _geo(points: Array) -> Array:
    lat, lon = 3.141592 * _geo_degrees(points).T / 180  # the format's own pi and radius
    d = np.empty((len(points), len(points)))
    for i in range(len(points)):
        q1, q2, q3 = np.cos(lon[i] - lon), np.cos(lat[i] - lat), np.cos(lat[i] + lat)
        d[i] = np.trunc(6378.388 * np.arccos(np.clip(0.5 * ((1 + q1) * q2 - (1 - q1) * q3), -1, 1)) + 1)
    np.fill_diagonal(d, 0)
    return d


def _rounded(metric: str) -> Callable[[Array], Array]:
    return lambda points: _nearest_whole(cdist(points, points, metric))


# The number of coordinates, and the distances between all the points.
DISTANCE_TYPES: dict[str, tuple[int, Callable[[Array], Array]]] = {
    **{
        f"{name}_{axes}D": (axes, _rounded(metric))
        for name, metric in [("EUC", "euclidean"), ("MAN", "cityblock"), ("MAX", "chebyshev")]
        for axes in (2, 3)
    },
    "CEIL_2D": (2, lambda points: np.ceil(cdist(points, points))),
    "ATT": (2, lambda points: np.ceil(np.sqrt(cdist(points, points, "sqeuclidean") / 10))),
    "GEO": (2, _geo),
}

# Which entries (i, j) a layout lists, read by rows. One triangle by columns is the other one by rows.
LAYOUTS: dict[str, Callable[[Any, Any], Any]] = {
    "FULL_MATRIX": lambda i, j: i + j >= 0,
    "UPPER_ROW": np.less,
    "LOWER_COL": np.less,
    "LOWER_ROW": np.greater,
    "UPPER_COL": np.greater,
    "UPPER_DIAG_ROW": np.less_equal,
    "LOWER_DIAG_COL": np.less_equal,
    "LOWER_DIAG_ROW": np.greater_equal,
    "UPPER_DIAG_COL": np.greater_equal,
}


class _Document:
    """The `KEY : value` entries of a file, and the lines of each of its sections."""

    def __init__(self, source: Source) -> None:
        self.source = source
        self.entries: dict[str, str] = {}
        self.sections: dict[str, list[tuple[int, str]]] = {}
        section: list[tuple[int, str]] = []  # text above the first section is a title, and is dropped
        for number, line in enumerate(source.lines, start=1):
            if keyword := _KEYWORD.match(line):
                heading, key, line = keyword.groups()
                if key:
                    self.entries[key.upper()] = (line.upper().split() or [""])[0]
                    continue
                section = [] if heading.upper() == "EOF" else self.sections.setdefault(heading.upper(), [])
            if line.strip() and not line.startswith("```"):
                section.append((number, line))

    def entry(self, key: str) -> str:
        if key not in self.entries:
            raise ValueError(f"the {key} line is missing: is the file truncated?")
        return self.entries[key]

    def dimension(self) -> int:
        if not self.entry("DIMENSION").isdecimal():
            raise ValueError(f"DIMENSION must be a whole number, not {self.entry('DIMENSION')!r}")
        return int(self.entry("DIMENSION"))

    def rows(self, section: str) -> list[Row]:
        if section not in self.sections:
            raise ValueError(f"the {section} is missing: is the file truncated?")
        return [Row(number, line.split()) for number, line in self.sections[section]]

    def numbers(self, section: str) -> Array:
        """All the numbers in a section, wherever its lines happen to wrap."""
        return np.concatenate([[], *self.source.numbers(self.rows(section))])


def recognises(lines: list[str]) -> bool:
    return any(_TELLTALE.match(line) for line in lines[:100])


def parse_cities(source: Source) -> Cities:
    document = _Document(source)
    kind = document.entries.get("TYPE", "TSP")
    if kind != "TSP":
        meaning = {"ATSP": " (asymmetric)", "TOUR": " (a tour: use tsp.read_tour)"}.get(kind, "")
        raise ValueError(f"TYPE is {kind}{meaning}, and only the symmetric TSP can be read as cities")
    _refuse_what_would_be_ignored(document)
    n = document.dimension()
    check_count(n)
    names = [str(node) for node in range(1, n + 1)]

    distance_type = document.entry("EDGE_WEIGHT_TYPE")
    kind = {"GEO": "degrees and minutes on the Earth", "EXPLICIT": "a matrix"}.get(
        distance_type, "coordinates, not degrees"
    )
    source.has_layout(f"TSPLIB's layout, with {n:,} cities and {distance_type} distances ({kind})")
    if distance_type == "EXPLICIT":
        cities = Cities.from_distances(_matrix(document, n), names)
        if "DISPLAY_DATA_SECTION" in document.sections:
            return replace(cities, coordinates=_nodes(document, "DISPLAY_DATA_SECTION", n, 2))
        if "NODE_COORD_SECTION" in document.sections:
            axes = 3 if document.entries.get("NODE_COORD_TYPE") == "THREED_COORDS" else 2
            return replace(cities, coordinates=_nodes(document, "NODE_COORD_SECTION", n, axes)[:, :2])
        return cities
    if distance_type not in DISTANCE_TYPES:
        known = ", ".join(["EXPLICIT", *DISTANCE_TYPES])
        raise ValueError(f"EDGE_WEIGHT_TYPE {distance_type} is not supported: use one of {known}")
    axes, measure = DISTANCE_TYPES[distance_type]
    points = _nodes(document, "NODE_COORD_SECTION", n, axes)
    if distance_type == "GEO":
        return Cities(names, measure(points), _geo_degrees(points)[:, ::-1], geographic=True)
    return Cities(names, measure(points), points[:, :2])


def _refuse_what_would_be_ignored(document: _Document) -> None:
    understood = {"NODE_COORD_SECTION", "DISPLAY_DATA_SECTION", "TOUR_SECTION"}
    if document.entries.get("EDGE_WEIGHT_TYPE", "EXPLICIT") == "EXPLICIT":
        understood.add("EDGE_WEIGHT_SECTION")
    others = [
        name
        for name, lines in document.sections.items()
        if name not in understood and any(text.strip() != "-1" for _, text in lines)
    ]
    for name in [*others, *filter(_FURTHER_RULE.fullmatch, document.entries)][:1]:
        raise ValueError(
            f"its {name} is not supported: it would change the problem, and the tours found would ignore it"
        )


def _check_amount(section: str, found: int, needed: int, things: str) -> None:
    if found != needed:
        cause = "the file is truncated, or DIMENSION is wrong" if found < needed else "DIMENSION is wrong"
        raise ValueError(f"the {section} has {found:,} {things} where {needed:,} are needed: {cause}")


def _nodes(document: _Document, section: str, n: int, axes: int) -> Array:
    rows = document.rows(section)
    for row in rows:
        if len(row.cells) != 1 + axes:
            raise ValueError(
                f"line {row.line}: expected a city's number and {axes} coordinates, and found "
                f"{' '.join(row.cells)[:60]!r}: is the file truncated?"
            )
    _check_amount(section, len(rows), n, "cities")
    table = checked_array("coordinates", document.source.numbers(rows))
    return table[np.argsort(_from_zero(table[:, 0], section)), 1:]


def _from_zero(nodes: Array, section: str) -> NDArray[np.int64]:
    """The format counts cities from 1, though some programs write it from 0."""
    first = 0 if 0 in nodes else 1
    missing = np.setdiff1d(np.arange(first, first + len(nodes)), nodes)
    if missing.size:
        raise ValueError(f"the {section} must list each city once, but city {missing[0]} is missing")
    return nodes.astype(np.int64) - first


def _matrix(document: _Document, n: int) -> Array:
    layout = document.entry("EDGE_WEIGHT_FORMAT")
    if layout not in LAYOUTS:
        raise ValueError(f"EDGE_WEIGHT_FORMAT {layout} is not supported: use one of {', '.join(LAYOUTS)}")
    values = document.numbers("EDGE_WEIGHT_SECTION")
    listed = LAYOUTS[layout](*np.ogrid[:n, :n])
    _check_amount("EDGE_WEIGHT_SECTION", len(values), int(listed.sum()), "numbers")
    d = np.zeros((n, n))
    d[listed] = values
    np.fill_diagonal(d, 0)  # no tour uses it, and some files fill it with 9999
    return np.where(listed, d, d.T)


def parse_tour(source: Source, cities: Cities) -> Tour:
    document = _Document(source)
    if "DIMENSION" in document.entries and document.dimension() != len(cities):
        raise ValueError(f"this is a tour of {document.dimension():,} cities, not of {len(cities):,}")
    nodes = document.numbers("TOUR_SECTION")
    nodes = nodes[: np.argmax(np.append(nodes, -1) == -1)]
    if len(nodes) != len(cities):
        raise ValueError(f"the tour lists {len(nodes):,} cities, not {len(cities):,}: is the file truncated?")
    return cities.tour(_from_zero(nodes, "TOUR_SECTION"))


def format_tour(tour: Tour, name: str) -> str:
    head = [f"NAME : {' '.join(name.split())}", f"COMMENT : Length {tour.length:.12g}", "TYPE : TOUR"]
    body = [f"DIMENSION : {len(tour.order)}", "TOUR_SECTION", *(str(city + 1) for city in tour.order)]
    return "\n".join([*head, *body, "-1", "-1", "EOF", ""])  # one ends the tour, and one the section
