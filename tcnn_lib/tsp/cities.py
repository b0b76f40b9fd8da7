"""An instance of the symmetric travelling salesman problem, and a tour of it."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from scipy.spatial.distance import cdist

from tcnn_lib.core.energy import Energy
from tcnn_lib.core.problem import Landscape, Problem
from tcnn_lib.core.runs import format_cost
from tcnn_lib.core.validation import finite_array
from tcnn_lib.files.source import Reading
from tcnn_lib.tsp import encoding
from tcnn_lib.tsp.proof import shortest_tour

MAX_CITIES = 5000
LARGEST_VALUE = 1e100  # squares and sums of anything smaller stay finite
EARTH_RADIUS_KM = 6371.0088
QUICK_PROOF, PATIENT_PROOF = (20, 5), (100, 20)  # up to how many cities, and for how many seconds


def check_count(count: int) -> None:
    if count < 3:
        raise ValueError(f"a tour needs at least 3 cities, and there are {count}")
    if count > MAX_CITIES:
        raise ValueError(f"{count:,} cities are too many: the limit is {MAX_CITIES:,}")


def checked_array(name: str, values: Any) -> NDArray[np.float64]:
    """Finite numbers with a row per city. The count is checked before anything is copied."""
    if not hasattr(values, "__len__") or getattr(values, "ndim", 2) == 0:
        raise ValueError(f"{name} must be a table with a row per city, not {values!r}")
    check_count(len(values))
    array = finite_array(name, values)
    if max(array.max(initial=0), -array.min(initial=0)) > LARGEST_VALUE:
        raise ValueError(f"{name} are too large: the limit is {LARGEST_VALUE:g}")
    return array


@dataclass(frozen=True, eq=False, repr=False)
class Cities(Problem["Tour"]):
    """The problem of the shortest closed tour. Make one with a `from_` method, which checks its input.

    names:        one for each city.
    distances:    a symmetric matrix, with a row and a column per city.
    coordinates:  a row per city, for drawing only, or None if there is no map.
    geographic:   whether the coordinates are (longitude, latitude), and not (x, y).
    reading:      how they were read, if they come from a file.
    """

    names: list[str]
    distances: NDArray[np.float64]
    coordinates: NDArray[np.float64] | None = None
    geographic: bool = False
    reading: Reading | None = None

    lowest_cost = 0

    def __post_init__(self) -> None:
        self.distances.setflags(write=False)

    def __reduce__(self) -> tuple[Any, ...]:
        """By way of the constructor, so that the distances stay read-only in another process."""
        return type(self), (self.names, self.distances, self.coordinates, self.geographic, self.reading)

    @classmethod
    def from_coordinates(cls, xy: ArrayLike, names: Iterable[object] | None = None) -> Self:
        """Points in the plane, with straight-line distances that are not rounded."""
        points = _points(xy, "x and y")
        return cls(_names(names, len(points)), cdist(points, points), points)

    @classmethod
    def from_latitude_longitude(cls, degrees: ArrayLike, names: Iterable[object] | None = None) -> Self:
        """Places on the Earth, with great-circle distances in km."""
        points = _points(degrees, "latitude and longitude")
        labels = _names(names, len(points))
        for column, (word, limit) in enumerate([("latitude", 90), ("longitude", 360)]):
            worst = int(np.abs(points[:, column]).argmax())
            if abs(points[worst, column]) > limit:
                raise ValueError(
                    f"the {word} of {labels[worst]!r} is {points[worst, column]:g}, outside -{limit} to "
                    f"{limit} degrees: are the columns swapped, or not in degrees?"
                )
        lat, lon = np.radians(points.T)
        on_sphere = np.column_stack([np.cos(lat) * np.cos(lon), np.cos(lat) * np.sin(lon), np.sin(lat)])
        km = cdist(on_sphere / 2, on_sphere / 2)  # half of each chord
        np.arcsin(np.minimum(km, 1, out=km), out=km)
        km *= 2 * EARTH_RADIUS_KM
        return cls(labels, km, points[:, ::-1], geographic=True)

    @classmethod
    def from_distances(cls, distances: ArrayLike, names: Iterable[object] | None = None) -> Self:
        """A square, symmetric matrix with no negative entry and zeros on its diagonal."""
        d = checked_array("distances", distances)
        if d.shape != (len(d), len(d)):
            raise ValueError(f"distances must be a square matrix, not of shape {d.shape}")
        labels = _names(names, len(d))

        def describe(i: int, j: int) -> str:
            return f"from {labels[i]!r} to {labels[j]!r} is {d[i, j]:.12g}"

        if d.min() < 0:
            raise ValueError(f"a distance is negative: {describe(*divmod(int(d.argmin()), len(d)))}")
        if d.diagonal().any():
            i = int(d.diagonal().argmax())
            raise ValueError(f"the diagonal must be zero, but the distance {describe(i, i)}")
        for i in range(len(d)):  # by rows, to need no second matrix
            for j in np.flatnonzero(np.abs(d[i] - d[:, i]) > 1e-9 * d[i])[:1]:
                raise ValueError(f"the distances are asymmetric: {describe(i, j)}, but {describe(j, i)}")
            d[:, i] = d[i]
        return cls(labels, d)

    def __len__(self) -> int:
        return len(self.names)

    def __repr__(self) -> str:
        return f"Cities({len(self)}: {', '.join(self.names[:8])}{', ...' * (len(self) > 8)})"

    def tour(self, order: ArrayLike) -> "Tour":
        """The closed tour that visits the cities in this order. Cities count from 0."""
        visits = np.asarray(order)
        if (
            visits.dtype.kind not in "iu"
            or visits.ndim != 1
            or sorted(visits.tolist()) != list(range(len(self)))
        ):
            raise ValueError(f"a tour must list each city from 0 to {len(self) - 1} exactly once")
        return Tour(self, visits.tolist(), float(self.lengths(visits)))

    def lengths(self, orders: NDArray[np.integer]) -> Any:
        """The length of the closed tour in each row of `orders`, which is not checked."""
        following = np.concatenate([orders[..., 1:], orders[..., :1]], axis=-1)  # np.roll is slow to start
        legs = self.distances[orders, following]
        legs.sort()  # so that a tour has one length, to the last bit, from any start
        return legs.sum(axis=-1)

    def judge(self, proposal: Any) -> tuple["Tour", float]:
        """A proposal is an order of the cities, or a `Tour`."""
        tour = self.tour(proposal.order if isinstance(proposal, Tour) else proposal)
        return tour, tour.length

    def landscape(  # type: ignore[override]
        self, cost_weight: float, *, distance_weight: float | None = None, energy: Energy | None = None
    ) -> Landscape:
        """`distance_weight` is as in `encode`. An `energy`, such as `encode_1985(cities)`, takes its place."""
        return encoding.landscape(self, cost_weight, distance_weight, energy)

    def prove_optimum(self, patient: bool = False) -> float | None:
        most_cities, seconds = PATIENT_PROOF if patient else QUICK_PROOF
        return _shortest_length(self, seconds) if len(self) <= most_cities else None

    def for_function(self) -> NDArray[np.float64]:
        return self.distances

    for_compiled = for_function


@lru_cache(maxsize=64)
def _shortest_length(cities: Cities, seconds: float) -> float | None:
    order = shortest_tour(cities.distances, seconds).order
    return None if order is None else cities.tour(order).length


@dataclass(frozen=True, repr=False)
class Tour:
    """A closed tour. Make one with `cities.tour(order)`, which checks it.

    cities:  what it is a tour of.
    order:   the cities' numbers, from 0, in the order visited.
    length:  the whole way, back to the start.
    """

    cities: Cities
    order: list[int]
    length: float

    @property
    def names(self) -> list[str]:
        return [self.cities.names[city] for city in self.order]

    def table(self) -> pd.DataFrame:
        """A row per stop. The last row's distance is the way back to the first."""
        cities = self.cities
        table = pd.DataFrame({"stop": range(1, len(cities) + 1), "name": self.names, "number": self.order})
        if cities.coordinates is not None:
            x, y = cities.coordinates[self.order].T
            table = table.assign(latitude=y, longitude=x) if cities.geographic else table.assign(x=x, y=y)
        table["km to next" if cities.geographic else "distance to next"] = cities.distances[
            self.order, np.roll(self.order, -1)
        ]
        return table

    def __repr__(self) -> str:
        unit = " km" if self.cities.geographic else ""
        return f"Tour of length {format_cost(self.length)}{unit}: {' → '.join(self.names)}"


def _points(values: ArrayLike, columns: str) -> NDArray[np.float64]:
    points = checked_array("coordinates", values)
    if points.shape != (len(points), 2):
        raise ValueError(f"coordinates must have two columns, {columns}, not shape {points.shape}")
    return points


def _names(names: Iterable[object] | None, count: int) -> list[str]:
    labels = [str(name) for name in (range(count) if names is None else names)]
    if len(labels) != count:
        raise ValueError(f"there are {count} cities but {len(labels)} names")
    return labels
