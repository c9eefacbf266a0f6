"""Solve, rate, generate and canonicalise Sudoku puzzles, millions at a time.

A puzzle is 81 characters in reading order, with `.` or `0` for a blank. The functions that take one
puzzle also take 81 integers, or nine rows of nine.
"""

from ._batch import Columns, Solutions, generate, solve_many
from ._native import __version__
from ._single import Assessment, Outcome, canonical, explain, rate, solve

__all__ = [
    "Assessment",
    "Columns",
    "Outcome",
    "Solutions",
    "__version__",
    "canonical",
    "explain",
    "generate",
    "rate",
    "solve",
    "solve_many",
]
