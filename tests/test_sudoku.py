import numpy as np
import pandas as pd
import pytest
from scipy.optimize import milp

from tcnn_lib import plots, sudoku
from tcnn_lib.widgets import TextBox

PUZZLE = sudoku.hard()[0] * (np.arange(9) != 4)[:, None]  # with a row that is all blanks


def typed(blank=".", between="", row="{}", end="\n"):
    return end.join(row.format(between.join(str(d or blank) for d in line)) for line in PUZZLE)


def ruled(bar, rule):
    lines = [line.replace(" ", f" {bar} ") for line in sudoku.as_text(PUZZLE).splitlines()]
    return "\n".join([rule, *lines[:3], rule, *lines[3:6], rule, *lines[6:], rule])


AS_PEOPLE_TYPE_IT = {
    **{f"blank {blank}": typed(blank) for blank in ".0_-*?xX"},
    "as_text": sudoku.as_text(PUZZLE),
    "spaces and dashes": typed("-", " "),
    "one line": typed(end=""),
    "one line with commas": typed("0", ",", end=","),
    "spreadsheet": typed("", "\t", end="\r\n") + "\r\n",
    "csv": typed("", ","),
    "pandas": pd.DataFrame(PUZZLE).replace(0, np.nan).to_csv(header=False, index=False),
    "numpy": str(PUZZLE),
    "semicolons": typed("", ";"),
    "lists": "[" + typed("0", ", ", "[{}]", ",\n") + "]",
    "empty lines": "\n" + typed(end="\n\n") + "\n \n",
    "title": "Grid 01\n" + typed("0"),
    "Chinese title, wide digits": "数独 12\n"
    + typed("。").translate({48 + d: 0xFF10 + d for d in range(10)}),
    "byte order mark": "\ufeff" + typed(),
    "ruled": ruled("|", "------+-------+------"),
    "ruled with nine dashes": ruled("|", "---+---+---"),
    "boxed": ruled("│", "├───┼───┼───┤"),
}


@pytest.mark.parametrize("style", AS_PEOPLE_TYPE_IT)
def test_every_usual_way_to_type_a_puzzle_gives_the_same(style):
    assert (sudoku.read(AS_PEOPLE_TYPE_IT[style]) == PUZZLE).all()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "number of rows is 0"),
        (typed()[:-1], "row 9 has 8 cells"),
        (typed()[10:], "number of rows is 8"),
        (typed(" "), r"row 1 has \d cells"),
        (typed("o"), "neither a digit nor a blank"),
        (typed() + "\nthe end", "row 10 holds 't'"),
        ("5.......5" + "." * 72, "row 1, column 1 holds a 5, and its row has another"),
        ("5" + "." * 71 + "5........", "its column has another"),
        ("5" + "." * 9 + "5" + "." * 70, "its box has another"),
        ("123,,,456,,,,,789\n" * 9, "row 1 holds '123'"),
        ("." * 10**6, "the limit is 5,000"),
    ],
    ids=range(11),
)
def test_a_doubtful_puzzle_is_refused_with_its_cause(text, cause):
    with pytest.raises(ValueError, match=cause):
        sudoku.read(text)


def test_each_example_has_exactly_one_solution():
    """By an exact solver: no full grid that keeps the clues shares fewer than 81 digits with the first."""
    row, column, digit = np.indices((9, 9, 9)).reshape(3, -1)
    pairs = [(row, column), (row, digit), (column, digit), (row // 3 * 3 + column // 3, digit)]
    rules = (np.vstack([9 * one + other == np.arange(81)[:, None] for one, other in pairs]), 1, 1)
    for puzzle in sudoku.easy() + sudoku.hard():
        options = {"constraints": rules, "integrality": 1, "bounds": (puzzle[row, column] == digit + 1, 1)}
        first = milp(np.zeros(729), **options).x.round()
        assert round(milp(first, **options).fun) == 81
        assert not sudoku.clashes(first.reshape(9, 9, 9).argmax(axis=2) + 1).any()


def test_the_picture_marks_a_clash_but_never_a_clue():
    puzzle, v = np.zeros((9, 9), dtype=int), np.zeros((9, 9, 9))
    puzzle[0, 0], v[0, 5, 6], v[4, 4, 6] = 7, 1, 1
    shown = {
        text.get_position(): (text.get_text(), text.get_color())
        for text in plots.sudoku_grid(puzzle, v).texts
    }
    assert shown == {(0, 0): ("7", "black"), (5, 0): ("7", plots.RED), (4, 4): ("7", plots.BLUE)}


def test_the_box_keeps_a_good_puzzle_for_tomorrow_and_explains_a_bad_one(tmp_path):
    example, file = sudoku.as_text(sudoku.easy()[0]), tmp_path / "mine.txt"
    box = TextBox(example, sudoku.read, file, "Solve")
    for text in (typed(), "123"):
        box.area.value = text
        box.hand_in.click()
    assert box.value == typed() and "row 1 has 3 cells" in box.message.value
    box.reset.click()
    box.hand_in.click()
    assert box.value == example and TextBox(example, sudoku.read, file, "Solve").value == typed()

    file.write_text("damaged 123")
    tomorrow = TextBox(example, sudoku.read, file, "Solve")
    assert (tomorrow.value, tomorrow.area.value) == (example, "damaged 123") and tomorrow.message.value
