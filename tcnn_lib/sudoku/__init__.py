"""Sudoku puzzles, as tables of 9 x 9 with 0 for a blank. Lesson 17 writes their energy."""

from tcnn_lib.sudoku.examples import easy, hard
from tcnn_lib.sudoku.grids import as_text, clashes, read

__all__ = ["as_text", "clashes", "easy", "hard", "read"]
