"""A column is used only if its heading says what it is. What could change the meaning is understood, or refused."""

import ast
import json
import pickle
import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import ROOT

from tcnn_lib import graphs, jobshop, tsp

SHEETS = ROOT / "tests" / "sheets"
TWINS = json.loads((SHEETS / "expected.json").read_text("utf-8"))
REFUSED = {
    "cities_edge_data.tsp": "EDGE_DATA_SECTION",
    "cities_edge_list.csv": "pair by pair",
    "cities_numbered_header.csv": "numbers the columns",
    "cities_one_cell.csv": "two numbers in each cell",
    "cities_thousands_point.csv": "1.054 or 1054",
    "shop_setup_column.csv": "'Setup time' may be the duration",
    "shop_wide.csv": "'Machine2' may be a second machine",
}
TOWNS, PLACES = ["Lima", "Rome", "Perth"], [[-12.5, -77.25], [41.75, 12.5], [-32, 115.75]]
ROUTES = [[("M1", 90), ("M2", 120)], [("M2", 45), ("M1", 75)]]


def table(header, *columns, separator=","):
    """Each column is a string of cells with | between them."""
    rows = zip(*(column.split("|") for column in columns), strict=True)
    return "\n".join([header, *map(separator.join, rows)]).strip().encode()


def cities(content, **options):
    return tsp.read("mine.csv", content=content, **options)


def shop(content, **options):
    return jobshop.read("mine.csv", content=content, **options)


def routes(shop):
    return [[(shop.machine_names[machine], time) for machine, time in job] for job in shop.jobs]


NAME, LAT, LON = "Lima|Rome|Perth", "-12.5|41.75|-32", "-77.25|12.5|115.75"
UNSIGNED = "12.5|41.75|32", "77.25|12.5|115.75"
JOB, MACHINE, TIME = "A|A|B|B", "M1|M2|M2|M1", "90|120|45|75"


@pytest.mark.parametrize("name", TWINS)
def test_a_messy_sheet_equals_its_clean_twin_or_is_refused_for_the_right_cause(name):
    read = jobshop.read if name.startswith("shop") else tsp.read
    if name in REFUSED:
        assert TWINS[name]["may_refuse"]
        with pytest.raises(ValueError, match=f"(?s)^{name}: .*{REFUSED[name]}"):
            read(SHEETS / name)
        return
    messy, clean = read(SHEETS / name), read(SHEETS / TWINS[name]["twin"])
    if read is jobshop.read:
        assert (messy.jobs, messy.machine_names) == (clean.jobs, clean.machine_names)
    else:
        assert (messy.names, messy.distances.tolist()) == (clean.names, clean.distances.tolist())


@pytest.mark.parametrize(
    "content",
    [
        table("StoreName,GPSLatitude,GPSLongitude", NAME, LAT, LON),
        table(
            "Ort;Breitengrad;Längengrad", NAME, LAT.replace(".", ","), LON.replace(".", ","), separator=";"
        ),
        table("Long name,lat_deg,Long", NAME, LAT, LON),
        table("id,Country,Depot,lat,lng,people", "7|8|9", "X|X|Y", NAME, LAT, LON, "5|6|7"),
        table(
            "name,visited,Stop,lat,lon", "trip|trip|trip", "1 Jan 1991|2 Jan 1991|3 Jan 1991", NAME, LAT, LON
        ),
        table("day,town,lat,lon,x,y", "2020-01-01|2020-01-02|2020-01-03", NAME, LAT, LON, "1|2|4", "5|1|7"),
        table("City,Lat,Lat dir,Lon,Lon dir", NAME, UNSIGNED[0], "south|North|S", UNSIGNED[1], "w|e|e"),
        table("City,Lat,Lon", NAME, "S12.5|N 41.75|32S", "W77.25|12.5|115.75 east"),
        table("City,Lat,Lon", NAME, "12°30′S|41°45'00\"N|-32°", "77 15 W|12:30:00|115° 45’ E"),
        table("City,Lat,Lon", NAME, "S 12 30.0|N 41 45.0|S 32 00.0", "W 077 15.0|E 012 30.0|E 115 45.0"),
        table("City,Lat,Lon", NAME, "12°30'S|41°45'N|32°00'S", "77°15'W|12°30'E|115°45'E"),
        table("City|Lat|Lon\n---|--:|--:", NAME, LAT, LON, separator="|"),
        table("城市,纬度,经度", NAME, "南纬12度30分|北纬41.75°|南纬32", "西经77.25|东经12°30′|东经115.75"),
        table("City,Lat,Lon\n,deg,deg", NAME, LAT, LON) + b"\nTotal,,",
        table("Trip of 2024, 3 towns\n\nlat,lon,name", LAT, LON, NAME),
    ],
)
def test_one_map_of_the_earth_headed_and_written_in_many_ways(content):
    read = cities(content)
    assert (read.names, read.coordinates[:, ::-1].tolist(), read.geographic) == (TOWNS, PLACES, True)


def test_a_heading_can_hold_the_hemisphere():
    assert cities(table("Lat (°S),Longitude West", *UNSIGNED)).coordinates[0].tolist() == [-77.25, -12.5]


@given(st.integers(0, 89), st.integers(0, 59), st.integers(0, 599), st.sampled_from("NS"))
def test_minutes_and_seconds_of_arc_are_sixtieths(whole, minutes, tenths, side):
    read = cities(table("lat,lon", f"{whole}°{minutes}′{tenths / 10}″{side}|0|0", "0|1|2"))
    assert read.coordinates[0, 1] == pytest.approx(
        (whole + minutes / 60 + tenths / 36_000) * (-1) ** (side == "S")
    )


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (
            table("Plaats,Breedte,Lengte", NAME, LAT, LON),
            "no heading says.*1 'Plaats', 2 'Breedte', 3 'Lengte'",
        ),
        (table("Plaats,Breedte,Lengte,2020,2021", NAME, LAT, LON, LAT, LON), "no heading says"),
        (table("id,City,Population", "1|2|3", NAME, "9|3|2"), "no heading says"),
        (table("", "1|2|3", NAME, "9|3|2"), "no header"),
        (table("", NAME, UNSIGNED[0], "S|N|S", UNSIGNED[1], "W|E|E"), "no header"),
        (table("", "A|A|B", "B|C|C", "1|5|3", "4|2|6"), "no header"),
        (b",0.1\n0.3,0.4\n0.6,0.1\n0.2,0.8", "line 1: a number is missing"),
        (b"0.5\n0.3,0.4\n0.6,0.1\n0.2,0.8", "line 1: a number is missing"),
        (b",A,B,C\nA,0,1,2\nB,1,0,4\nC,2,4,0\nTotal,3,5,6", "'Total' has a row but no column"),
        (b"1,2\n0.3,0.4\n0.6,0.1\n0.2,0.8", "numbers the columns"),
        (b"x,y\n0,0", "at least 3 cities"),
        (table("lat,lon,hemi", *UNSIGNED, "S/W|N/E|S/E"), "'hemi' may give the hemisphere"),
        (table("lat,lon,sign", *UNSIGNED, "-|+|-"), "'sign' may give the hemisphere"),
        (table("name,x,y", "Σ|A|B|C", "7|1|2|4", "13|5|1|7"), "line 2 is the sum"),
        (b"3\n17,5\n29,23,7", "no header"),
        (b"1,3,17,29\n3,0,5,23\n17,5,0,7\n29,23,7,0", "zeros on its diagonal"),
        (table("City,Lat,Height", NAME, LAT, LON), "which column is the longitude"),
        (table("lat (rad),lon (rad)", "0.1|0.2|0.3", "1|0|2"), "not in degrees"),
        (table("from_lat,from_lon,to_lat,to_lon", LAT, LON, LAT, LON), "'from_lat' and 'to_lat' could each"),
        (
            table("lat,side,lon,other", UNSIGNED[0], "S|N|S", UNSIGNED[1], "W|E|E"),
            "'side' may give the hemisphere",
        ),
        (table("lat,N/S,lon", UNSIGNED[0], "S||S", LON), "line 3: '' is not a hemisphere"),
        (table("lat,min,lon,min", "12|41|32", "30|45|0", "77|12|115", "15|30|45"), "minutes of arc"),
        (table("lat,lon", "77 W|1|2", "12 S|1|2"), "line 2.*swapped"),
        (table("lat,lon", "-12 N|1|2", "1|1|2"), "line 2.*both sides"),
        (table("lat,lon", "12°75′|1|2", "1|1|2"), "line 2.*not degrees, minutes"),
        (table("lat,lon,O/W", LAT, UNSIGNED[1], "W|O|O"), "'O/W' may give the hemisphere"),
        (
            table("lat,lon,Hemisphere", UNSIGNED[0], LON, "Southern|Northern|Southern"),
            "may give the hemisphere",
        ),
        (table("lat,lon,Direction", *UNSIGNED, "SW|NE|SE"), "may give the hemisphere"),
        (table("lat,lon", LAT, "77.25 O|12.5 E|115.75 E"), "'77.25 O' is not"),
        (
            table("CUST NO. X Y DEMAND", "1|2|3", LAT, LON, "7|8|9", separator=" "),
            "line 2 has 4 cells.*the header 5",
        ),
        (table("name,x,y", NAME, LAT, LON) + b"\nSource: an atlas", "line 5 holds only 'Source"),
        (table("x,y,z", LAT, LON, "0|5|9"), "'z' may be a height"),
        (table("x,y,in", LAT, LON, "km|m|km"), "'in' may be a height or a unit"),
        (table("x (km),y (m)", LAT, LON), "different units"),
        (table("name,x,y", "A|B|C|Yhteensä", "1|2|4|7", "5|1|7|13"), "line 5 is the sum"),
        (table("name,x,y", "A|B|North total|C", "1|2|3|7", "5|1|6|2"), "line 4 is named like a summary"),
        (table("x,y,name", LAT, LON, "Lima|Rome, Italy|Perth"), "line 3 has more cells"),
        (table("name,x,y", 'Lima|"Rome|Perth', LAT, LON), "line 3: a quotation mark"),
        (b"\tA\tB\tC\nA\t0\t1.054\t1.680\nB\t1.054\t0\t1.236\nC\t1.680\t1.236\t0", "1.054 or 1054"),
    ],
)
def test_cities_in_doubt_are_refused(content, cause):
    with pytest.raises(ValueError, match=f"(?s)^mine.csv: .*{cause}"):
        cities(content)


@pytest.mark.parametrize(
    ("content", "points"),
    [
        (table("name,x,y", "A|B|C|D", "0|3|0|3", "0|0|4|4"), [[0, 0], [3, 0], [0, 4], [3, 4]]),
        (b"3\n1 5\n3 0\n3 4", [[1, 5], [3, 0], [3, 4]]),
        ("x,y\n1,−0.13\n2,3\n4,1".encode(), [[1, -0.13], [2, 3], [4, 1]]),
        (b"A,0,0\nB,3,0\nC,3,4", [[0, 0], [3, 0], [3, 4]]),
        (b"x,y\n0,0\n1.414,2.236\n1,3.162", [[0, 0], [1.414, 2.236], [1, 3.162]]),
        (b"1.125\t2.250\n3.000\t4.500\n5.375\t1.000", [[1.125, 2.25], [3, 4.5], [5.375, 1]]),
        (b",0,1\n0,0.5,2\n1,3,4\n2,5,1", [[0.5, 2], [3, 4], [5, 1]]),
        (b"x,y,Open (Y/N),unit\n1,2,Y,km\n3,4,N,km\n5,1,Y,km", [[1, 2], [3, 4], [5, 1]]),
    ],
)
def test_plain_points_raise_no_false_alarm(content, points):
    assert cities(content).coordinates.tolist() == points


def test_names_stay_text_and_tell_the_rows_apart():
    assert cities(table("name,x,y", "007|1.10|NA", LAT, LON)).names == ["007", "1.10", "NA"]
    assert cities(table("id,x,y", "01|001|1", LAT, LON)).names == ["01", "001", "1"]
    assert cities(table("town,x,y", "Bath|Hull|Bath", LAT, LON)).names == ["Bath", "Hull", "Bath (2)"]


@pytest.mark.parametrize(
    "content",
    [
        table("Part,Work order,Work centre,Run time (min)", "gear|gear|gear|gear", JOB, MACHINE, TIME),
        table(
            "JobID,Machine Name,Start time,Duration,Due (h)",
            JOB,
            MACHINE,
            "8:00|9:30|8:00|9:30",
            TIME,
            "9|9|5|5",
        ),
        table("job,machine,time,priority,notes", JOB, MACHINE, TIME, "1|1|2|2", "a|b|c|d"),
        table(",product,machine,minutes", "0|1|2|3", JOB, MACHINE, TIME),
        table("job,operation,machine,duration", JOB, "turn|drill 5 mm|turn|drill", MACHINE, TIME),
        table(
            "job,operation,machine,duration,qty",
            JOB,
            "Drill 8|Drill 5|Drill 6|Drill 4",
            MACHINE,
            TIME,
            "1|1|1|1",
        ),
        table("job,machine name,machine id,duration,priority", JOB, MACHINE, "7|8|8|7", TIME, "2|1|2|1"),
        table("job,machine,duration", JOB, MACHINE, "1h 30m|0 days 02:00:00|PT00H45M00S|75 min"),
        table(
            "job,machine,duration,start",
            JOB,
            MACHINE,
            TIME,
            "28/02/2024|01/03/2024|28/02/2024 9:00 AM|28/02/2024 2:00 PM",
        ),
        table("job,machine,duration", "007|007|7|7", MACHINE, "1:30:00|2:00:00|0:45:00|1:15:00"),
        table("job,machine,duration", JOB, MACHINE, "1.5 h|2h|45 min|75 mins"),
        table("job,machine,duration,UoM", JOB, MACHINE, "1.5|2|45|75", "Hours|h|min|min"),
        table("job,op,machine,duration", JOB, "OP100|OP20|OP20|OP100", "M2|M1|M2|M1", "120|90|45|75"),
        table("job,order,machine,duration", JOB, "2|1|1|2", "M2|M1|M2|M1", "120|90|45|75"),
        table("job,Phase,machine,duration", JOB, "3|1|2|5", "M2|M1|M2|M1", "120|90|45|75"),
        table("job,stage,machine,duration", JOB, "b|a|a|b", "M2|M1|M2|M1", "120|90|45|75"),
        table("2024;12\nJob;Machine;Duration", JOB, MACHINE, TIME, separator=";") + "\n合计;;330".encode(),
    ],
)
def test_one_shop_headed_and_written_in_many_ways(content):
    assert routes(shop(content)) == ROUTES


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (
            table("Taak,Werktuig,Duur", JOB, MACHINE, TIME),
            "no heading says.*1 'Taak', 2 'Werktuig', 3 'Duur'",
        ),
        (table("Taak,Stap,Werktuig,Duur", "1|1|2|2", "1|2|1|2", "1|2|2|1", TIME), "no heading says"),
        (table("job,machine,duration", "1|1|2|2", "1|2|2|1", "|3|4|5"), "line 2: a number is missing"),
        (table("job,machine,Start time", JOB, MACHINE, TIME), "which column is the duration"),
        (table("job,machine,Time", JOB, MACHINE, "8:00|9:30|8:00|9:30"), "or a time of day"),
        (
            table("job,machine,Time,Takes", JOB, MACHINE, "800|930|800|930", TIME),
            "'Takes' may be the duration",
        ),
        (
            table("job,machine,hours,minutes", JOB, MACHINE, "1|2|0|1", "30|0|45|15"),
            "could each be the duration",
        ),
        (
            table("job,machine,duration,Qty", JOB, MACHINE, TIME, "5|5|2|2"),
            "'Qty' may be the duration, or change it",
        ),
        (
            table("Order,Product,machine,duration", JOB, "gear|gear|gear|gear", MACHINE, TIME),
            "could each be the job",
        ),
        (
            table("Ticket,Product,machine,duration", JOB, "gear|gear|gear|gear", MACHINE, TIME),
            "'Ticket' may be what tells",
        ),
        (
            table("Batch,Job,machine,duration", JOB, "gear|gear|gear|gear", MACHINE, TIME),
            "'Batch' may be what tells",
        ),
        (
            table("job,machine,time,finish", JOB, MACHINE, "0|90|0|90", "90|210|45|165"),
            "'finish' may be the duration",
        ),
        (
            table("job,machine,duration,backup", JOB, MACHINE, TIME, "M3|M4|M4|M3"),
            "'backup' may be a second machine",
        ),
        (table("job,machine,or,duration", JOB, MACHINE, "M2|||M2", TIME), "'or' may be a second machine"),
        (table("job,machine,duration,Rang", JOB, MACHINE, TIME, "2|1|1|2"), "'Rang' may give the order"),
        (
            table("job,machine,duration,AG", JOB, MACHINE, TIME, "0020|0010|0010|0020"),
            "'AG' may give the order",
        ),
        (
            table("job,machine,duration,lot size", JOB, MACHINE, TIME, "5|5|2|2"),
            "'lot size' may be the duration",
        ),
        (table("job,machine,duration", JOB, "M1|M2|M1 or M2|M1", TIME), "more than one machine"),
        (table("job,machine,duration", "A|〃|B|〃", MACHINE, TIME), "line 3: '〃' is not a job"),
        (table("job,machine,duration (h.mm)", JOB, MACHINE, "1.30|2.00|0.45|1.15"), "as 1:30"),
        (
            table("job,machine,duration,Start", JOB, MACHINE, TIME, "2:00 PM|9:00 AM|9:00 AM|1:00 PM"),
            "'Start' may give",
        ),
        (table("job,machine,duration,start", JOB, MACHINE, TIME, "120|0|0|45"), "'start' may give the order"),
        (
            table("job,step,machine,duration", JOB, "second|first|first|second", MACHINE, TIME),
            "'step' may give the order",
        ),
        (
            table("job,machine,duration,in", JOB, MACHINE, "90|2|45|75", "min|h|min|min"),
            "'in' may be the unit",
        ),
        (
            table("job,machine,duration,unit", JOB, MACHINE, TIME, "min|days|min|min"),
            "'days' is not a unit that can",
        ),
        (
            table("job,machine,duration", JOB, MACHINE, "1:30|2|0:45|1:15"),
            "line 3: '2' is not in the form of '1:30'",
        ),
        (table("job,machine,duration", "A||B|", MACHINE, TIME), "line 3: the job is missing"),
        (
            table("job,machine,duration", JOB + "|Yhteensä", MACHINE + "|kaikki", TIME + "|330"),
            "line 6 is the sum",
        ),
    ],
)
def test_shops_in_doubt_are_refused(content, cause):
    with pytest.raises(ValueError, match=f"(?s)^mine.csv: .*{cause}") as refusal:
        shop(content)
    assert "add a header" not in str(refusal.value)


@pytest.mark.parametrize(
    "content",
    [
        table("job,machine,Setup,Duration", JOB, MACHINE, "5|5|5|5", TIME),
        table("job,machine,Time", JOB, MACHINE, "1:30|2:00|0:45|1:15"),
        table("job,machine,duration,Qty,Rang", JOB, MACHINE, TIME, "1|2|3|5", "2|1|1|2"),
        table("job,Order,machine,duration", JOB, "71|71|72|72", MACHINE, TIME),
    ],
)
def test_the_argument_that_a_refusal_shows_settles_it(content):
    columns, refusals = {}, 0
    for _ in range(4):
        try:
            assert routes(shop(content, columns=columns)) == ROUTES and refusals
            return
        except ValueError as refusal:
            columns, refusals = (
                ast.literal_eval(re.search(r"columns=(\{.*\})$", str(refusal))[1]),
                refusals + 1,
            )
    pytest.fail(f"still refused with {columns}")


def test_columns_are_chosen_by_heading_or_by_number():
    headed, bare = table("Reis\nPlaats,Breedte,Lengte", NAME, LAT, LON), table("", NAME, LAT, LON)
    for content, columns in [
        (headed, {"latitude": "breedte", "longitude": "Lengte"}),
        (headed, {"latitude": 2, "longitude": 3}),
        (bare, {"latitude": 2, "longitude": 3, "name": 1}),
        (table("name,Y,X", NAME, LAT, LON), {"latitude": "Y", "longitude": "X"}),
    ]:
        read = cities(content, columns=columns)
        assert (read.names, read.coordinates[:, ::-1].tolist(), read.geographic) == (TOWNS, PLACES, True)
    assert (
        routes(shop(table("", JOB, MACHINE, TIME), columns={"job": 1, "machine": 2, "duration": 3})) == ROUTES
    )
    edges = table("mast,other,km", "A|B", "B|C", "3|4")
    graph = graphs.read("edges", content=edges, columns={"source": "mast", "target": "other", "weight": "km"})
    assert list(graph.edges(data="weight")) == [("A", "B", 3), ("B", "C", 4)]
    assert "weight from 'km'" in repr(graph.reading)


def test_choosing_one_column_silences_no_doubt_about_another():
    content = table("Breedte,Kant,Lengte", UNSIGNED[0], "S|N|S", LON)
    chosen = {"latitude": "Breedte", "longitude": "Lengte"}
    with pytest.raises(ValueError, match="'Kant' may give the hemisphere"):
        cities(content, columns=chosen)
    assert cities(content, columns=chosen | {"north_south": "Kant"}).coordinates[:, ::-1].tolist() == PLACES


def test_the_decimal_mark_and_the_encoding_can_be_chosen():
    matrix = SHEETS / "cities_thousands_point.csv"
    assert [tsp.read(matrix, decimal=mark).distances[0, 1] for mark in ",."] == [1054, 1.054]
    russian = table("name,x,y", "Омск|Тула|Уфа", LAT, LON).decode().encode("cp1251")
    assert cities(russian, encoding="cp1251").names == ["Омск", "Тула", "Уфа"]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"columns": ["lat", "lon"]}, "must be a dict"),
        ({"columns": {"lat": "lat"}}, "keys of columns= are latitude"),
        ({"columns": {"latitude": "Breite"}}, "no column 'Breite'"),
        ({"columns": {"latitude": 0}}, "no column 0"),
        ({"columns": {"latitude": 1, "longitude": 1}}, "cannot be both"),
        ({"columns": {"latitude": 1, "y": 2}}, "either latitude and longitude, or x and y"),
        ({"decimal": "comma"}, "decimal must be"),
        ({"decimal": ","}, "line 2: '-12.5' does not have ','"),
        ({"encoding": "klingon"}, "encoding='klingon'"),
        ({"sheet": 1}, "not a workbook"),
    ],
)
def test_a_wrong_choice_is_explained(options, cause):
    with pytest.raises(ValueError, match=cause):
        cities(table("lat,lon", LAT, LON), **options)


def test_a_result_says_how_it_was_read():
    read = cities(
        "城市;纬度;经度;人口\n北京;39,9;116,4;2\n天津;39,1;117,2;1\n上海;31,2;121,5;3".encode("gbk")
    )
    for fact in [
        "GBK",
        "semicolons",
        "decimal comma",
        "latitude from '纬度'",
        "Not used: '人口'",
        "in degrees",
    ]:
        assert fact in str(pickle.loads(pickle.dumps(read)).reading)
    assert "in a plane" in str(tsp.read(SHEETS / "clean_bare.csv").reading)
    assert "1:30 counts as 90" in str(jobshop.read(SHEETS / "shop_hours_minutes.csv").reading)
    assert "OR-Library" in str(shop(b"1 2\n0 4 1 3").reading)


def test_a_saved_route_is_whole_keeps_names_as_text_and_reads_back(tmp_path):
    names = ["=1+1", "007", *(f"Town {number}" for number in range(38))]
    places = tsp.Cities.from_latitude_longitude(np.random.default_rng(0).uniform(-60, 60, (40, 2)), names)
    tour = places.tour(np.arange(40)[::-1])
    tsp.write_route(tmp_path / "route.csv", tour)
    again = tsp.read(tmp_path / "route.csv")
    assert again.names == tour.names and again.tour(np.arange(40)).length == pytest.approx(tour.length)
    assert tour.table()["km to next"].sum() == pytest.approx(tour.length)
    assert all(name in repr(tour) for name in names)
    assert "'=1+1" in (tmp_path / "route.csv").read_text("utf-8-sig")
    with pytest.raises(ValueError, match="call it route.csv"):
        tsp.write_route(tmp_path / "route.xlsx", tour)
