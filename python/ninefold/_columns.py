"""The columns of a result. Each knows its type, so a batch of nothing but None has the type of any other."""

import operator
import sys
from collections.abc import Iterator, Sequence
from typing import Any, SupportsIndex, overload

from . import _native


def calling_package() -> str:
    """The top-level package of the code that called the caller."""
    name: str = sys._getframe(2).f_globals.get("__name__") or ""
    return name.partition(".")[0]


class Column(list[Any]):
    """A list of values of one type, or None."""

    __slots__ = ("_kind",)

    def __init__(self, values: Sequence[Any] = (), kind: str = "text") -> None:
        super().__init__(values)
        self._kind = kind

    def digits(self) -> Any:
        """A column of grids as a NumPy `uint8` array with a row of cells for each, and 0 for a blank.

        Raises ValueError if a row holds no grid.
        """
        import numpy as np

        if self._kind != "grid":
            raise TypeError("this column does not hold grids")
        cells, values = _native.cells_of(self)
        return np.frombuffer(values, np.uint8).reshape(len(self), cells)

    def __arrow_array__(self, type: Any = None) -> Any:
        import pyarrow as pa

        own = {"integer": pa.int64(), "decimal": pa.float64()}.get(self._kind, pa.string())
        return pa.array(self[:], type or own)


class Solutions(Sequence[str | None]):
    """A read-only column of solutions: each has a character for each cell, or is None.

    It makes strings only when asked for them, so `digits()` costs nothing.
    """

    __slots__ = ("_rows",)
    _kind = "grid"

    def __init__(self, rows: _native.Solutions) -> None:
        self._rows = rows

    def digits(self) -> Any:
        """A read-only NumPy array of type uint8, with a row of cells for each: zeros if it has none."""
        import numpy as np

        return np.asarray(_Digits(self._rows))

    def __len__(self) -> int:
        return len(self._rows)

    @overload
    def __getitem__(self, index: SupportsIndex) -> str | None: ...
    @overload
    def __getitem__(self, index: slice) -> list[str | None]: ...
    def __getitem__(self, index: SupportsIndex | slice) -> str | list[str | None] | None:
        rows = range(len(self))
        if isinstance(index, slice):
            return (
                self._rows.texts() if index == slice(None) else [self._rows.text(row) for row in rows[index]]
            )
        return self._rows.text(rows[operator.index(index)])

    def __iter__(self) -> Iterator[str | None]:
        return map(self._rows.text, range(len(self)))

    def __eq__(self, other: object) -> bool:
        return self._rows.texts() == list(other) if isinstance(other, Solutions | list) else NotImplemented

    def __repr__(self) -> str:
        more = f", and {len(self) - 3} more" if len(self) > 3 else ""
        return f"<Solutions: {', '.join(map(repr, self[:3]))}{more}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return _restore, (self._rows.texts(),)

    # Hugging Face's `Dataset.map` accepts a column only as a list, and forgets the type of one that NumPy
    # can convert. So to that library alone, this is a list, whose type it then asks of `__arrow_array__`.

    @property  # type: ignore[misc]
    def __class__(self) -> type:
        return list if calling_package() == "datasets" else Solutions

    @property
    def __array__(self) -> Any:
        if calling_package() == "datasets":
            raise AttributeError("__array__")
        return self._to_numpy

    def _to_numpy(self, dtype: Any = None, copy: bool | None = None) -> Any:
        import numpy as np

        return np.array(self._rows.texts(), dtype=dtype or object, copy=copy is not False)

    def __arrow_array__(self, type: Any = None) -> Any:
        import pyarrow as pa

        return pa.array(self._rows.texts(), type or pa.large_string())


class _Digits:
    """Shows NumPy where the digits are. The array keeps this, and so them, alive."""

    def __init__(self, rows: _native.Solutions) -> None:
        self._rows = rows
        read_only = (rows.address(), True)
        self.__array_interface__ = {
            "version": 3,
            "shape": (len(rows), rows.cells),
            "typestr": "|u1",
            "data": read_only,
        }


def _restore(solutions: list[str | None]) -> Solutions:
    """Unpickle a column."""
    return Solutions(_native.Solutions.from_texts(solutions))
