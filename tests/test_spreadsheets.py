import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tcnn_lib import tsp

XY = [[0.5, 1.25], [3, -4], [1200.5, 7], [2, 2]]
CLEAN = "name,x,y\nA,0.5,1.25\nB,3,-4\nC,1200.5,7\nD,2,2\n"
D = [[0, 3, 17, 29], [3, 0, 5, 23], [17, 5, 0, 7], [29, 23, 7, 0]]
MATRIX = ",A,B,C,D\nA,0,3,17,29\nB,3,0,5,23\nC,17,5,0,7\nD,29,23,7,0\n"


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        CLEAN.upper(),
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", "  "),
        CLEAN.replace(",", "，"),
        CLEAN.replace(",", ";").replace(".", ","),
        CLEAN.replace(",", ";").replace(".", ",").replace("1200", "1\u00a0200"),
        CLEAN.replace("1200.5", '"1,200.5"'),
        CLEAN.replace("\n", "\r\n,,\r\n"),
        "My trip, 2024\n\n" + CLEAN,
        CLEAN.removeprefix("name,x,y\n"),
        "Y (km),people,City,X (km)\n1.25,9,A,0.5\n-4,9,B,3\n7,9,C,1200.5\n2,9,D,2",
    ],
)
def test_one_map_saved_many_ways(saved, text):
    cities = tsp.read(saved(text))
    assert (cities.names, cities.coordinates.tolist()) == (list("ABCD"), XY)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gbk"])
def test_chinese_names(saved, encoding):
    cities = tsp.read(
        saved("城市,经度,纬度\n北京,116.4,39.9\n天津,117.2,39.1\n上海,121.5,31.2\n", encoding=encoding)
    )
    assert cities.names == ["北京", "天津", "上海"]
    assert cities.distances[0, 2] == pytest.approx(1070, rel=0.01)


def test_windows_names_and_a_name_on_two_lines(saved):
    text = 'name,x,y\nKöln,0,0\nZürich,1,0\n"São\nPaulo",0,1\n'
    assert tsp.read(saved(text, encoding="cp1252")).names == ["Köln", "Zürich", "São Paulo"]


def test_great_circles_against_closed_forms(saved):
    d = tsp.read(saved("lon,lat\n0,0\n0,90\n180,0\n-179,0\n")).distances
    assert [d[0, 1], d[0, 2], d[2, 3]] == pytest.approx(np.radians([90, 180, 1]) * 6371.0088)


@pytest.mark.parametrize(
    "text",
    [
        MATRIX,
        "0,3,17,29\n3,0,5,23\n17,5,0,7\n29,23,7,0",
        ",3,17,29\n3,,5,23\n17,5,,7\n29,23,7,",
        "0\n3,0\n17,5,0\n29,23,7,0",
        "0,3,17,29\n,0,5,23\n,,0,7\n,,,0",
        ",1,2,3,4\n1,,3,17,29\n2,3,,5,23\n3,17,5,,7\n4,29,23,7,",
        "A,B,C,D\n0,3,17,29\n3,0,5,23\n17,5,0,7\n29,23,7,0",
        ",0,1,2,3\n0,0,3,17,29\n1,3,0,5,23\n2,17,5,0,7\n3,29,23,7,0",
        "Road distances\nkm,A,B,C,D\nA,-\nB,3,-\nC,17,5,-\nD,29,23,7,-",
        ",B,A,D,C,note\nA,3,0,29,17,far\nB,0,3,23,5,\nC,5,17,7,0,\nD,23,29,0,7,",
    ],
)
def test_one_matrix_saved_many_ways(saved, text):
    assert tsp.read(saved(text)).distances.tolist() == D


@given(st.lists(st.tuples(st.floats(-1e6, 1e6), st.floats(-1e6, 1e6)), min_size=3, max_size=9))
def test_bare_coordinates_round_trip(points):
    content = "\n".join(f"{x!r},{y!r}" for x, y in points).encode()
    assert np.array_equal(tsp.read("upload.csv", content=content).coordinates, points)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        ("name,x,y\n", "no rows follow the header"),
        ("Dear all\n", "no row with two numbers"),
        (CLEAN.replace("2,2", "2"), "line 5.*missing"),
        (CLEAN.replace("-4", "NaN"), "line 3.*not a finite number"),
        (CLEAN + "Total,9,9\n", "line 6.*summary"),
        ('x,y\n"1,200",1\n2,3\n4,5\n', "line 2.*ambiguous"),
        ("lat,lon\n116,39\n1,2\n3,4\n", "swapped"),
        (MATRIX.replace("A,0,3", "A,0,4"), "asymmetric"),
        (MATRIX.replace("17", "-17"), "negative"),
        (MATRIX.replace("A,0", "A,inf"), "line 2.*not a finite number"),
        (MATRIX.replace("A,0", "A,1"), "diagonal"),
        (MATRIX.removesuffix("D,29,23,7,0\n"), "truncated"),
        ("0,3,17,29\n3,0,5,23\n17,5,0,7", "truncated"),
        pytest.param("1,2\n" * 5001, "limit is 5,000", id="too many"),
    ],
)
def test_faults_name_the_file_and_the_cause(saved, text, cause):
    with pytest.raises(ValueError, match=f"^cities.csv: .*{cause}"):
        tsp.read(saved(text))


def test_files_that_are_no_table(tmp_path):
    with pytest.raises(ValueError, match="no such file"):
        tsp.read(tmp_path / "absent.csv")
    with pytest.raises(ValueError, match="damaged"):
        tsp.read("cities.xlsx", content=b"PK\x03\x04")
    with pytest.raises(ValueError, match="^photo.png: "):
        tsp.read("photo.png", content=np.random.default_rng(0).bytes(3000))
