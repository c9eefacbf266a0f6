"""The columns of a result. Each knows its type, so a batch of nothing but None has the type of any other."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from . import _native
from ._convert import whole_number


def _cell(fill: int | None) -> int | None:
    if fill is not None and whole_number("fill", fill, 0) > 255:
        raise ValueError(f"fill must be from 0 to 255, not {fill}")
    return fill


class Column(list[Any]):
    """A list of values of one type, or None."""

    _kind: str
    """`integer`, `decimal`, `text`, `grid`, or `solution` for the grids that `solve_many` finds."""
    _size: int
    """The size of the job's puzzles, for when no row shows it."""

    def __init__(self, values: Sequence[Any] = (), kind: str = "text", size: int = 9) -> None:
        super().__init__(values)
        self._kind, self._size = kind, size

    def digits(self, *, fill: int | None = None) -> Any:
        """A column of grids as a NumPy `uint8` array with a row of cells for each, and 0 for a blank.

        A row with no grid, such as a missing solution, raises ValueError, or has `fill` in every cell.
        """
        if self._kind not in ("grid", "solution"):
            raise TypeError("this column does not hold grids")
        return _native.digits_of(self, self._size, _cell(fill))

    def __arrow_array__(self, type: Any = None) -> Any:
        import pyarrow as pa

        types = {"integer": pa.int64(), "decimal": pa.float64(), "solution": pa.large_string()}
        return pa.array(self[:], type or types.get(self._kind, pa.string()))


class Solutions(Column):
    """The list of `solve_many`'s solutions: strings, or None. As a NumPy array, its dtype is `object`."""

    # Hugging Face would forget the type of a column that had `__array__`.
    @property
    def __array_struct__(self) -> object:
        import numpy as np

        return np.array(self[:], object).__array_struct__


class PendingSolutions(Sequence[Any]):
    """Stands in a `Table` for its `Solutions` until they are asked for, since strings are slow to make.

    Only code that reads the dictionary's storage sees it, as `==` and `repr` do.
    """

    def __init__(self, chunks: _native.SolutionChunks, size: int) -> None:
        self._chunks, self._size = chunks, size

    @cached_property
    def column(self) -> Solutions:
        column = Solutions((), "solution", self._size)
        self._chunks.append_to(column)
        return column

    def digits(self, *, fill: int | None = None) -> Any:
        return self._chunks.digits(self._size, _cell(fill))

    def __arrow_array__(self, type: Any = None) -> Any:
        import pyarrow as pa

        return pa.table(self._chunks).column(0).cast(type or pa.large_string())

    def __len__(self) -> int:
        return len(self.column)

    def __getitem__(self, index: Any) -> Any:
        return self.column[index]

    def __eq__(self, other: object) -> bool:
        return self.column == other

    def __repr__(self) -> str:
        return repr(self.column)
