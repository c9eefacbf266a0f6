"""Turning what users hold into what the native module reads.

Every column becomes Arrow arrays. NumPy is imported only for an object that needs it, so it is no dependency.
"""

import math
import operator
import re
from collections.abc import Iterable, Mapping, Set
from contextlib import suppress
from typing import Any, SupportsIndex, TypeAlias

from ._native import InputColumn, cells_of_numbers

Puzzle: TypeAlias = str | Iterable[SupportsIndex | str] | Iterable[Iterable[SupportsIndex | str]]

# The shapes of one puzzle in an array of numbers.
_SHAPES = {shape for size in range(4, 26) for shape in [(size * size,), (size, size)]}

SYMBOLS = ".123456789ABCDEFGHIJKLMNOP"


def whole_number(name: str, value: SupportsIndex, least: int) -> int:
    """`value`, if it lies from `least` up and fits 64 bits."""
    if not hasattr(value, "__index__"):
        raise TypeError(f"{name} must be an integer, not {type(value).__name__}")
    number = operator.index(value)
    if not least <= number < 2**64:
        raise ValueError(f"{name} must be from {least} to 2**64 - 1, not {number}")
    return number


def one_puzzle(puzzle: Puzzle) -> str:
    """The text of a puzzle, which is not yet checked if it came as text."""
    if isinstance(puzzle, str):
        return puzzle
    if isinstance(puzzle, bytes):
        return puzzle.decode(errors="replace")
    try:
        cells: list[Any] = list(_unmasked(puzzle))
        if 4 <= len(cells) <= 25 and all(map(_is_row, cells)):
            rows = [list(row) for row in cells]
            if any(len(row) != len(rows) for row in rows):
                count = "nine" if len(rows) == 9 else len(rows)
                raise ValueError(f"each of the {count} rows must have {count} cells")
            cells = [cell for row in rows for cell in row]
        if cells and all(isinstance(cell, str) and len(cell) == 1 for cell in cells):
            return "".join(cells)
        digits = cells_of_numbers(cells)
    except TypeError:
        raise TypeError(
            "a puzzle must be a string, 81 integers or characters, or nine rows of nine"
        ) from None
    if (len(digits),) not in _SHAPES:
        raise ValueError(f"{len(digits)} cells, expected 81")
    size = math.isqrt(len(digits))
    if max(digits) > size:
        raise ValueError(f"each cell must be a whole number from 0 to {size}")
    return "".join(SYMBOLS[digit] for digit in digits)


def _is_row(item: object) -> bool:
    return isinstance(item, Iterable) and not (isinstance(item, str) and len(item) == 1)


def _unmasked(array: Any) -> Any:
    """`array`, with 0 in any cell that NumPy masks."""
    return array.filled(0) if hasattr(array, "filled") and array.dtype.kind in "iuf" else array


def column_of(puzzles: Any) -> InputColumn:
    """A column of puzzles, solutions or other text, copied only if it must be."""
    kind = type(puzzles).__name__
    if isinstance(puzzles, str | bytes):
        raise TypeError(
            "expected many puzzles, not one string; use solve(), put it in a list, or pass a Path"
        )
    if hasattr(puzzles, "columns") or isinstance(puzzles, Mapping):
        raise TypeError(f"expected one column, not a {kind}; pass table['puzzle'], or table.to_numpy()")
    if isinstance(puzzles, list):
        return InputColumn.of_objects(puzzles)
    # Polars would export the addresses of Python objects, or abort, and up to 1.30 it fails on categories.
    if not re.search("[Oo]bject|Categorical|Enum", str(getattr(puzzles, "dtype", ""))):
        with suppress(ImportError):  # pandas can export a column only if pyarrow is installed.
            if (column := InputColumn.of_arrow(puzzles)) is not None:
                return column
    if hasattr(puzzles, "to_pylist"):
        return InputColumn.of_objects(puzzles.to_pylist())
    if hasattr(puzzles, "to_list") and len(getattr(puzzles, "shape", ())) == 1:
        return InputColumn.of_objects(puzzles.to_list())
    if hasattr(puzzles, "__array__"):
        return _from_numpy(puzzles)
    if not isinstance(puzzles, Iterable) or isinstance(puzzles, Set):
        raise TypeError(f"expected a list of strings, a string column or an integer array, not {kind}")
    return InputColumn.of_objects(puzzles)


def _from_numpy(source: Any) -> InputColumn:
    import numpy as np

    array = np.asanyarray(_unmasked(source))
    if array.ndim == 1 and array.dtype.kind in "OSTU":
        return InputColumn.of_objects(array.tolist())
    if array.dtype.kind not in "iufO":
        raise TypeError(
            f"expected an array of numbers, or one column of strings, not {array.dtype} {array.shape}"
        )
    if array.shape[1:] not in _SHAPES:
        raise ValueError(
            f"expected an array of shape (N, 81) or (N, 9, 9), or of another size, not {array.shape}"
        )
    if array.dtype.kind == "O":
        return InputColumn.of_objects(array)
    dtype = array.dtype.newbyteorder("=")
    if dtype.kind == "f" and dtype != np.float32:
        dtype = np.dtype(np.float64)
    array = np.require(array, dtype, ["C_CONTIGUOUS", "ALIGNED"])
    name = {"i": "Int", "u": "UInt", "f": "Float"}[dtype.kind]
    return InputColumn.of_buffer(array, f"{name}{8 * dtype.itemsize}", math.prod(array.shape[1:]))
