"""The columns of a result. Each knows its type, so a batch of nothing but None has the type of any other."""

import operator
from collections.abc import Iterator, Sequence
from typing import Any, SupportsIndex

from . import _native
from ._convert import SYMBOLS

_TO_SYMBOLS = bytes.maketrans(bytes(range(len(SYMBOLS))), SYMBOLS.encode())

# How many rows are converted at once, where a whole column would take too much memory.
BATCH_ROWS = 1 << 16


class TypedColumn(Sequence[Any]):
    """Values of one type, or None, which Arrow can take with that type."""

    _kind: str
    """`integer`, `decimal`, `text`, `grid`, or `solution` for the grids that `solve_many` finds."""

    def __arrow_array__(self, type: Any = None) -> Any:
        import pyarrow as pa

        types = {"integer": pa.int64(), "decimal": pa.float64(), "solution": pa.large_string()}
        return pa.array(self[:], type or types.get(self._kind, pa.string()))


class Column(list[Any], TypedColumn):
    """A list of values of one type, or None."""

    def __init__(self, values: Sequence[Any] = (), kind: str = "text") -> None:
        super().__init__(values)
        self._kind = kind

    def digits(self) -> Any:
        """A column of grids as a NumPy `uint8` array with a row of cells for each, and 0 for a blank.

        A solution that `solve_many` did not find is a row of zeros. Any other row that holds no grid raises
        ValueError.
        """
        import numpy as np

        if self._kind not in ("grid", "solution"):
            raise TypeError("this column does not hold grids")
        cells, values = _native.digits_of(self, allows_missing=self._kind == "solution")
        return np.frombuffer(values, np.uint8).reshape(len(self), cells)


class Solutions(TypedColumn):
    """The solutions of a NumPy array of puzzles: a read-only sequence of strings, or None.

    It holds digits, and makes strings only when asked for them, which takes about as long as solving.
    """

    _kind = "solution"

    def __init__(self, digits: Any) -> None:
        self._digits = digits

    def digits(self) -> Any:
        """A read-only NumPy array of type uint8, with a row of cells for each: zeros if it has none."""
        view = self._digits.view()
        view.flags.writeable = False
        return view

    def __len__(self) -> int:
        return len(self._digits)

    def __getitem__(self, index: SupportsIndex | slice) -> Any:
        if isinstance(index, slice):
            return _texts(self._digits[index])
        return _texts(self._digits[operator.index(index)])[0]

    def __iter__(self) -> Iterator[str | None]:
        for start in range(0, len(self), BATCH_ROWS):
            yield from self[start : start + BATCH_ROWS]

    def __eq__(self, other: object) -> bool:
        return self[:] == other[:] if isinstance(other, Solutions | list) else NotImplemented

    def __repr__(self) -> str:
        more = f", and {len(self) - 3} more" if len(self) > 3 else ""
        return f"<Solutions: {', '.join(map(repr, self[:3]))}{more}>"


def _texts(digits: Any) -> list[str | None]:
    """The solution in each row of an array, or None if the row is blank."""
    cells, text = digits.shape[-1], digits.tobytes().translate(_TO_SYMBOLS).decode()
    return [None if text[at] == "." else text[at : at + cells] for at in range(0, len(text), cells)]
