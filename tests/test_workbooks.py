"""Workbooks, written by three other libraries."""

from datetime import time, timedelta

import openpyxl
import pandas as pd
import pytest
import xlwt

from tcnn_lib import jobshop, tsp

POINTS = [["name", "x", "y"], ["007", 1.054, 680], ["北京", 2.125, 0], ["NA", 3, 4.375]]


def workbook(path, sheets):
    sheets = {
        name: pd.DataFrame([dict(enumerate(row)) for row in rows], dtype=object)
        for name, rows in sheets.items()
    }
    if path.suffix == ".xls":  # pandas no longer writes these
        book = xlwt.Workbook()
        for name, rows in sheets.items():
            sheet = book.add_sheet(name)
            for (row, column), cell in rows.stack().dropna().items():
                sheet.write(row, column, cell)
        book.save(path)
        return path
    with pd.ExcelWriter(path, engine={".xlsx": "openpyxl", ".ods": "odf"}[path.suffix]) as book:
        for name, rows in sheets.items():
            rows.to_excel(book, sheet_name=name, header=False, index=False)
    return path


@pytest.mark.parametrize("kind", ["xlsx", "xls", "ods"])
def test_a_table_is_found_beside_notes_and_its_numbers_are_in_no_doubt(tmp_path, kind):
    indented = [["My map"], [], *([None, None, *row] for row in POINTS)]
    path = workbook(
        tmp_path / f"map.{kind}", {"Notes": [["Ask", "first"], ["Or", "later"]], "Towns": indented}
    )
    for cities in (
        tsp.read(path),
        tsp.read(path, decimal=","),
        tsp.read("upload", content=path.read_bytes()),
    ):
        assert cities.names == ["007", "北京", "NA"]
        assert cities.coordinates.tolist() == [row[1:] for row in POINTS[1:]]
        assert "the sheet 'Towns'" in str(cities.reading)


def test_of_two_tables_the_reader_chooses(tmp_path):
    matrix = [["km", "A", "B", "C"], ["A", 0], ["B", 1.054, 0], ["C", 680, 3, 0]]
    path = workbook(tmp_path / "map.xlsx", {"Old": POINTS, "New": matrix})
    with pytest.raises(ValueError, match="1 'Old', 2 'New'. Choose with sheet="):
        tsp.read(path)
    assert tsp.read(path, sheet="new").distances[0].tolist() == [0, 1.054, 680]
    assert tsp.read(path, sheet=1).names[0] == "007"
    with pytest.raises(ValueError, match="no sheet 0"):
        tsp.read(path, sheet=0)


def typed(path, rows, merged=()):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    for cells in merged:
        book.active.merge_cells(cells)
    book.save(path)
    return path


def test_a_merged_cell_holds_for_each_of_its_rows(tmp_path):
    rows = [
        ["Week 3"],
        ["job", "machine", "duration"],
        ["chair", "saw", 2],
        [None, "paint", 3],
        [],
        ["bed", "saw", 4],
    ]
    assert jobshop.read(typed(tmp_path / "shop.xlsx", rows, ["A1:C1", "A3:A5"])).jobs == [
        [(0, 2), (1, 3)],
        [(0, 4)],
    ]


def test_cells_of_time_are_minutes(tmp_path):
    rows = [
        ["job", "machine", "duration"],
        [1, "saw", time(1, 30)],
        [1, "oven", timedelta(hours=25, seconds=30)],
    ]
    shop = jobshop.read(typed(tmp_path / "shop.xlsx", rows))
    assert (shop.jobs, shop.job_names) == ([[(0, 90), (1, 1500.5)]], ["1"])


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ([], "empty"),
        ([[], [], *POINTS, ["D", "#DIV/0!", 1]], "line 7: a number is missing"),
        ([*POINTS, ["D", True, 1]], "line 5: 'True'"),
        ([*POINTS, ["D", "1,250", 1]], "line 5: '1,250' is ambiguous"),
        ([*POINTS, *[[]] * 3000, [None] * 2000 + ["stray"]], "limit is 5,000,000 cells"),
        ([["x", "y"], *[[1, 2]] * 5100], "limit is 5,000"),
    ],
)
def test_a_fault_names_the_sheets_own_row(tmp_path, rows, cause):
    with pytest.raises(ValueError, match=f"^map.xlsx: .*{cause}"):
        tsp.read(typed(tmp_path / "map.xlsx", rows))
