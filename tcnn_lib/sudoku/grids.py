"""A puzzle as people type or paste it, and the rules that its digits must keep."""

import re
import unicodedata
from itertools import dropwhile

import numpy as np
from numpy.typing import ArrayLike, NDArray

Grid = NDArray[np.int64]

MOST_CHARACTERS = 5000
DIGIT_OF = {str(digit): digit for digit in range(10)} | dict.fromkeys([*"._-*?xX·。", ""], 0)
RULING = "|+=\u2500-\u257f"  # the last are the characters for drawing boxes
BETWEEN_CELLS = "[\t,;]"
HOW = "Write nine rows of nine, with a dot or a 0 for each blank."

_ROWS, _COLUMNS = np.indices((9, 9))
GROUPS = {"row": _ROWS, "column": _COLUMNS, "box": _ROWS // 3 * 3 + _COLUMNS // 3}


def read(text: str) -> Grid:
    """The puzzle in nine rows of nine, or in one row of 81. Clues that clash are refused.

    A blank is any of . 0 _ - * ? x, or an empty cell between tabs, commas or semicolons. Spaces, ruled lines and a
    title above the puzzle are ignored.
    """
    if len(text) > MOST_CHARACTERS:
        raise ValueError(f"that is {len(text):,} characters, and the limit is {MOST_CHARACTERS:,}. {HOW}")
    lines = [
        line
        for line in unicodedata.normalize("NFKC", text).lstrip("\ufeff").splitlines()
        if not _is_ruling(line)
    ]
    rows = [_digits(line, number) for number, line in enumerate(dropwhile(_is_title, lines), start=1)]
    if len(rows) == 1 and 9 < len(rows[0]) != 81:
        raise ValueError(f"that line has {len(rows[0])} cells, and a whole puzzle has 81")
    if [len(row) for row in rows] != [81]:
        for number, row in enumerate(rows, start=1):
            if len(row) != 9:
                raise ValueError(f"row {number} has {len(row)} cells. {HOW}")
        if len(rows) != 9:
            raise ValueError(f"the number of rows is {len(rows)}. {HOW}")
    grid = np.reshape(rows, (9, 9))
    for kind, group in GROUPS.items():
        for row, column in np.argwhere(_repeated(grid, group)):
            raise ValueError(
                f"row {row + 1}, column {column + 1} holds a {grid[row, column]}, and its {kind} has another"
            )
    return grid


def as_text(grid: ArrayLike) -> str:
    """Nine lines, which `read` reads back."""
    lines = ["".join(map(str, row)).replace("0", ".") for row in np.asarray(grid)]
    return "\n".join(f"{line[:3]} {line[3:6]} {line[6:]}" for line in lines)


def clashes(grid: ArrayLike) -> NDArray[np.bool_]:
    """For each cell, whether its digit is repeated in its row, its column or its box."""
    return np.any([_repeated(np.asarray(grid), group) for group in GROUPS.values()], axis=0)


def _repeated(grid: Grid, group: Grid) -> NDArray[np.bool_]:
    keys = 10 * group + grid
    return (np.bincount(keys.ravel())[keys] > 1) & (grid > 0)


def _is_ruling(line: str) -> bool:
    """Nine dashes are a row of blanks, and so are nine empty cells."""
    if line.count("-") == 9 and not re.search("[+=]", line) or len(re.split(BETWEEN_CELLS, line)) == 9:
        return False
    return not re.sub(rf"[\s,;{RULING}-]", "", line)


def _is_title(line: str) -> bool:
    return len({letter for letter in line.lower() if letter.isalpha()} - {"x"}) > 1


def _digits(line: str, number: int) -> list[int]:
    cells = re.split(BETWEEN_CELLS, re.sub(rf"[ \[\]{RULING}]", "", line))
    if len(cells) != 9:
        cells = list("".join(cells))
    cells = [re.sub(r"(?<=\d)\.0$", "", cell) for cell in cells]  # pandas writes 5.0 beside blanks
    for cell in cells:
        if cell not in DIGIT_OF:
            raise ValueError(f"row {number} holds {cell!r}, which is neither a digit nor a blank. {HOW}")
    return [DIGIT_OF[cell] for cell in cells]
