import numpy as np
import pytest
from support import CASES, EXPECTED, TSPLIB, needs_tsplib, tsplib_optima

from tcnn_lib import tsp

D = np.array([[0, 3, 17, 29], [3, 0, 5, 23], [17, 5, 0, 7], [29, 23, 7, 0]])
POINTS = "DIMENSION: 3\nEDGE_WEIGHT_TYPE: EUC_2D\nNODE_COORD_SECTION\n1 0 0\n2 3 0\n3 0 4\nEOF\n"


def explicit(layout, numbers):
    return f"DIMENSION: 4\nEDGE_WEIGHT_TYPE: EXPLICIT\nEDGE_WEIGHT_FORMAT: {layout}\nEDGE_WEIGHT_SECTION\n{numbers}"


@pytest.mark.parametrize("name", [n for n in EXPECTED if n.endswith((".tsp", ".csv")) and "shop" not in n])
def test_small_cases(name):
    cities = tsp.read(CASES / name)
    found = {
        "matrix": cities.distances.tolist(),
        "names": cities.names,
        "length_in_file_order": pytest.approx(cities.tour(range(len(cities))).length),
        "optimum": pytest.approx(tsp.solve(cities, tsp.Exact()).best.length),
    }
    assert {key: found[key] for key in EXPECTED[name]} == EXPECTED[name]


def test_tour_on_one_line():
    expected = EXPECTED["one_line.opt.tour"]
    cities = tsp.read(CASES / expected["instance"])
    assert tsp.read_tour(CASES / "one_line.opt.tour", cities).length == expected["length"]


@pytest.mark.parametrize(
    ("layout", "numbers"),
    [
        ("FULL_MATRIX", "0 3 17 29 3 0 5 23 17 5 0 7 29 23 7 0"),
        ("UPPER_ROW", "3 17 29 5 23 7"),
        ("LOWER_ROW", "3 17 5 29 23 7"),
        ("UPPER_COL", "3 17 5 29 23 7"),
        ("LOWER_COL", "3 17 29 5 23 7"),
        ("UPPER_DIAG_ROW", "0 3 17 29 0 5 23 0 7 0"),
        ("LOWER_DIAG_ROW", "0 3 0 17 5 0 29 23 7 0"),
        ("UPPER_DIAG_COL", "0 3 0 17 5 0 29 23 7 0"),
        ("LOWER_DIAG_COL", "0 3 17 29 0 5 23 0 7 0"),
    ],
)
def test_every_layout(saved, layout, numbers):
    assert np.array_equal(tsp.read(saved(explicit(layout, numbers))).distances, D)


@pytest.mark.parametrize(
    ("kind", "distance"),
    [
        ("EUC_2D", 5),
        ("CEIL_2D", 6),
        ("MAN_2D", 7),
        ("MAX_2D", 4),
        ("EUC_3D", 13),
        ("MAN_3D", 19),
        ("MAX_3D", 12),
    ],
)
def test_every_distance_type(saved, kind, distance):
    rows = [
        row[: 1 + int(kind[-2])]
        for row in [("1", "0", "0", "0"), ("2", "3", "4.1", "12"), ("3", "1", "1", "1")]
    ]
    text = f"DIMENSION: 3\nEDGE_WEIGHT_TYPE: {kind}\nNODE_COORD_SECTION\n" + "\n".join(map(" ".join, rows))
    assert tsp.read(saved(text)).distances[0, 1] == distance


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (POINTS.replace("3 0 4\n", ""), "truncated"),
        (POINTS.replace("3 0 4", "3 0"), "line 6.*truncated"),
        (POINTS.replace("3 0 4", "3 0 nan"), "line 6.*not a finite number"),
        (POINTS.replace("3 0 4", "2 0 4"), "city 3 is missing"),
        (POINTS.replace("EUC_2D", "XRAY1"), "XRAY1 is not supported"),
        (POINTS.replace(": 3", ": 999999999"), "limit is 5,000"),
        (POINTS + "\nEDGE_DATA_SECTION\n1 3\n-1", "EDGE_DATA_SECTION is not supported"),
        (POINTS + "\nEOF\nDEMAND_SECTION\n1 3", "DEMAND_SECTION is not supported"),
        (POINTS + "\nEDGE_WEIGHT_SECTION\n1 2 3", "EDGE_WEIGHT_SECTION is not supported"),
        ("FIXED_EDGES :\n1 3\n-1\n" + POINTS, "FIXED_EDGES is not supported"),
        ("CAPACITY : 40\n" + POINTS, "CAPACITY is not supported"),
        ("TYPE: ATSP\n" + POINTS, "asymmetric"),
        (explicit("UPPER_ROW", "3 17 29 5 23"), "truncated"),
        (explicit("UPPER_ROW", "3 17 29 5 23 -7"), "negative"),
        (explicit("FULL_MATRIX", "0 4 17 29 3 0 5 23 17 5 0 7 29 23 7 0"), "asymmetric"),
    ],
)
def test_faults_name_the_file_and_the_cause(saved, text, cause):
    with pytest.raises(ValueError, match=f"^mine.tsp: .*{cause}"):
        tsp.read(saved(text, "mine.tsp"))


def test_tours_round_trip_and_are_never_overwritten(tmp_path):
    cities, path = tsp.four_cities(), tmp_path / "mine.tour"
    tsp.write_tour(path, cities.tour([2, 0, 3, 1]))
    with pytest.raises(ValueError, match="overwrite=True"):
        tsp.write_tour(path, cities.tour([0, 1, 2, 3]))
    assert tsp.read_tour(path, cities).order == [2, 0, 3, 1]
    with pytest.raises(ValueError, match="tour of 4 cities, not of 10"):
        tsp.read_tour(path, tsp.ten_cities())


@needs_tsplib
def test_every_published_tour_has_its_published_length():
    optima, checked = tsplib_optima(), 0
    for name, optimum in optima.items():
        cities = tsp.read(TSPLIB / f"{name}.tsp")
        if (tour := TSPLIB / f"{name}.opt.tour").exists():
            assert tsp.read_tour(tour, cities).length == optimum, name
            checked += 1
    assert checked == len(list(TSPLIB.glob("*.opt.tour"))) > 0


@needs_tsplib
@pytest.mark.parametrize(("name", "length"), [("pcb442", 221440), ("gr666", 423710), ("att532", 309636)])
def test_the_formats_own_check_values(name, length):
    cities = tsp.read(TSPLIB / f"{name}.tsp")
    assert cities.tour(range(len(cities))).length == length


def test_a_matrix_is_drawn_at_its_node_coordinates():
    head = "TYPE: TSP\nDIMENSION: 3\nEDGE_WEIGHT_TYPE: EXPLICIT\nEDGE_WEIGHT_FORMAT: UPPER_ROW\n"
    body = "EDGE_WEIGHT_SECTION\n7 8 9\nNODE_COORD_SECTION\n1 0 0\n2 1 0\n3 0 2\nEOF"
    cities = tsp.read("a.tsp", content=(head + body).encode())
    assert cities.distances[0, 1] == 7 and cities.coordinates.tolist() == [[0, 0], [1, 0], [0, 2]]
