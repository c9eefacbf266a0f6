"""Functions of many puzzles. Each uses all cores, releases the GIL and answers Ctrl-C."""

import operator
import os
from collections.abc import Iterator, Sequence
from typing import Any, SupportsIndex, TypedDict, overload

from . import _native
from ._convert import many_puzzles, whole_number


class Solutions(Sequence[str | None]):
    """A read-only column of solutions: each is 81 digits, or None.

    It makes strings only when asked for them, so `digits()` costs nothing.
    """

    __slots__ = ("_rows",)

    def __init__(self, rows: _native.Solutions) -> None:
        self._rows = rows

    def digits(self) -> Any:
        """A read-only NumPy array of shape (N, 81) and type uint8. A row with no solution is all zeros."""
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
            return [self._rows.text(row) for row in rows[index]]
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

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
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
            "shape": (len(rows), 81),
            "typestr": "|u1",
            "data": read_only,
        }


def _restore(solutions: list[str | None]) -> Solutions:
    """Unpickle a column. A full grid is its own solution, and None has none."""
    return solve_many(solutions, threads=1)["solution"]


class Columns(TypedDict):
    """A row for each puzzle, in order. `pandas.DataFrame`, `polars.DataFrame` and `pyarrow.table` take it."""

    status: list[str]
    """As in `Outcome`, or `malformed`."""
    solutions: list[int | None]
    """The count, up to the limit; None for a malformed record."""
    solution: Solutions
    detail: list[str | None]
    """Why a record is invalid or malformed."""


def solve_many(puzzles: object, limit: int = 2, threads: int | None = None) -> Columns:
    """Solve each puzzle, and count its solutions up to `limit`.

    `puzzles` is a list of strings, a pandas, Polars or Arrow column of strings, or a NumPy integer
    array of shape (N, 81) or (N, 9, 9), which no other thread may write to during the call.
    A bad or missing record is a `malformed` row. A wrong type raises TypeError, a wrong shape ValueError.
    """
    status, solutions, solution, detail = _native.solve_many(
        many_puzzles(puzzles), whole_number("limit", limit, 1), _threads(threads)
    )
    return {"status": status, "solutions": solutions, "solution": Solutions(solution), "detail": detail}


def generate(
    n: int = 1,
    *,
    seed: int | None = None,
    symmetry: str = "none",
    clues: int | tuple[int, int] | None = None,
    rating: float | tuple[float, float] | None = None,
    difficulty: str | None = None,
    needs: str | None = None,
    timeout: float | None = None,
    threads: int | None = None,
) -> list[str]:
    """Make `n` unique puzzles: the same ones as `ninefold generate` with this seed and these options.

    A pair is a range with both ends included. An impossible request raises ValueError. After `timeout`
    seconds, the list holds only the puzzles that were found.
    """
    if timeout is not None and not timeout > 0:
        raise ValueError(f"timeout must be above zero, not {timeout}")
    if isinstance(clues, range):
        raise TypeError("clues must be an integer, or a pair with both ends included, not a range")
    request: dict[str, object] = {
        "seed": int.from_bytes(os.urandom(8)) if seed is None else whole_number("seed", seed, 0),
        "symmetry": symmetry,
        "clues": None if clues is None else tuple(whole_number("clues", end, 0) for end in _ends(clues)),
        "rating": None if rating is None else _ends(rating),
        "difficulty": difficulty,
        "needs": needs,
        "timeout": timeout,
    }
    return _native.generate(whole_number("n", n, 0), request, _threads(threads))


def _ends(span: Any) -> tuple[Any, Any]:
    low, high = span if isinstance(span, tuple | list) else (span, span)
    return low, high


def _threads(threads: int | None) -> int | None:
    return None if threads is None else whole_number("threads", threads, 1)
