"""Solve, check, rate, generate and deduplicate Sudoku puzzles, millions at a time.

A puzzle is 81 characters in reading order, with `.` or `0` for a blank; or 81 integers; or nine rows of nine.
"""

from ._batch import (
    GenerateTimeoutError,
    canonical_many,
    check_many,
    duplicates,
    generate,
    minimize_many,
    near,
    rate_many,
    shuffle_many,
    solve_many,
)
from ._columns import Column, Solutions
from ._dataset import audit, split
from ._native import __version__
from ._read import read
from ._rules import Rules
from ._score import Score, score, score_many
from ._single import Assessment, Outcome, canonical, depth, rate, solve
from ._steps import explain, hint, trace_many
from ._table import Table

__all__ = [
    "Assessment",
    "Column",
    "GenerateTimeoutError",
    "Outcome",
    "Rules",
    "Score",
    "Solutions",
    "Table",
    "__version__",
    "audit",
    "canonical",
    "canonical_many",
    "check_many",
    "depth",
    "duplicates",
    "explain",
    "generate",
    "hint",
    "minimize_many",
    "near",
    "rate",
    "rate_many",
    "read",
    "score",
    "score_many",
    "shuffle_many",
    "solve",
    "solve_many",
    "split",
    "trace_many",
]
