"""Turning what users hold into what the native module reads.

NumPy and pyarrow are imported only for an object that needs them, so neither is a dependency.
"""

import math
import operator
from collections.abc import Iterable, Mapping, Set
from importlib.util import find_spec
from typing import Any, SupportsIndex, TypeAlias

from ._native import Array

Puzzle: TypeAlias = str | Iterable[SupportsIndex | str] | Iterable[Iterable[SupportsIndex | str]]

# The shapes of one puzzle in an array of integers.
_SHAPES = {shape for size in range(4, 26) for shape in [(size * size,), (size, size)]}

_SYMBOLS = ".123456789ABCDEFGHIJKLMNOP"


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
        digits = [operator.index(cell) for cell in cells]
    except TypeError:
        raise TypeError(
            "a puzzle must be a string, 81 integers or characters, or nine rows of nine"
        ) from None
    if (len(digits),) not in _SHAPES:
        raise ValueError(f"{len(digits)} cells, expected 81")
    size = math.isqrt(len(digits))
    if not all(0 <= digit <= size for digit in digits):
        raise ValueError(f"each cell must be from 0 to {size}")
    return "".join(_SYMBOLS[digit] for digit in digits)


def _is_row(item: object) -> bool:
    return isinstance(item, Iterable) and not (isinstance(item, str) and len(item) == 1)


def _unmasked(array: Any) -> Any:
    """`array`, with 0 in any cell that NumPy masks."""
    return array.filled(0) if hasattr(array, "filled") and array.dtype.kind in "iu" else array


def array_of(puzzles: Any) -> Array:
    """A column of puzzles, solutions or other text, copied only if it must be."""
    kind = type(puzzles).__name__
    if isinstance(puzzles, str | bytes):
        raise TypeError(
            "expected many puzzles, not one string; use solve(), put it in a list, or pass a Path"
        )
    if hasattr(puzzles, "columns") or isinstance(puzzles, Mapping):
        raise TypeError(f"expected one column, not a {kind}; pass table['puzzle'], or table.to_numpy()")
    if isinstance(puzzles, list):
        return Array.from_objects(puzzles)
    if _is_arrow(puzzles) and find_spec("pyarrow"):
        return _from_arrow(puzzles)
    if hasattr(puzzles, "to_list") and len(getattr(puzzles, "shape", ())) == 1:
        return Array.from_objects(puzzles.to_list())
    if hasattr(puzzles, "__array__"):
        return _from_numpy(puzzles)
    if not isinstance(puzzles, Iterable) or isinstance(puzzles, Set):
        raise TypeError(f"expected a list of strings, a string column or an integer array, not {kind}")
    return Array.from_objects(puzzles)


def _is_arrow(column: Any) -> bool:
    """Whether Arrow can take `column`. A pandas column of objects may hold anything, so it cannot."""
    holds_objects = getattr(getattr(column, "dtype", None), "kind", "") == "O" and column.dtype == "object"
    return not holds_objects and (
        hasattr(column, "__arrow_c_stream__") or hasattr(column, "__arrow_c_array__")
    )


def _from_arrow(source: Any) -> Array:
    import pyarrow as pa

    is_chunked = hasattr(source, "__arrow_c_stream__")
    column = pa.chunked_array(source if is_chunked else [pa.array(source)])
    if pa.types.is_dictionary(column.type):
        decoded = [_as_bytes(chunk.dictionary).take(chunk.indices) for chunk in column.chunks]
        column = pa.chunked_array(decoded, pa.large_binary())
    if len(column) == column.null_count:
        return Array.from_objects([None] * len(column))
    if pa.types.is_nested(column.type):
        return _from_arrow_lists(column)
    column = _as_bytes(column).fill_null(b"")
    array = column.chunk(0) if column.num_chunks == 1 else column.combine_chunks()
    _, offsets, text = array.buffers()
    return Array.from_packed(offsets.slice(8 * array.offset, 8 * (len(array) + 1)), text or b"")


def _from_arrow_lists(column: Any) -> Array:
    """A column of lists of integers, flat or in rows. A null cell is a blank."""
    import pyarrow as pa
    import pyarrow.compute as pc

    cells, shape = column, [len(column)]
    while str(cells.type).startswith(("list<", "large_list<", "fixed_size_list<")) and not cells.null_count:
        lengths = pc.min_max(pc.list_value_length(cells)).as_py()
        if lengths["min"] != lengths["max"]:
            break
        cells, shape = pc.list_flatten(cells), [*shape, lengths["min"]]
    if pa.types.is_integer(cells.type) and tuple(shape[1:]) in _SHAPES and find_spec("numpy"):
        return _from_numpy(cells.fill_null(0).to_numpy().reshape(shape))
    return Array.from_objects(column.to_pylist())


def _as_bytes(column: Any) -> Any:
    """An Arrow column of any kind of string, as `large_binary`."""
    import pyarrow as pa

    if not str(column.type).startswith(
        ("string", "large_string", "binary", "large_binary", "fixed_size_binary")
    ):
        raise TypeError(f"expected a column of strings, not of {column.type}")
    return column.cast(pa.large_binary())


def _from_numpy(source: Any) -> Array:
    import numpy as np

    array = np.asanyarray(_unmasked(source))
    if array.ndim == 1 and array.dtype.kind in "OSTU":
        return Array.from_objects(array.tolist())
    if array.dtype.kind not in "iu":
        raise TypeError(
            f"expected an array of integers, or one column of strings, not {array.dtype} {array.shape}"
        )
    if array.shape[1:] not in _SHAPES:
        raise ValueError(
            f"expected an array of shape (N, 81) or (N, 9, 9), or of another size, not {array.shape}"
        )
    array = np.ascontiguousarray(array, dtype=array.dtype.newbyteorder("="))
    return Array.from_integers(array, math.prod(array.shape[1:]), array.itemsize)
