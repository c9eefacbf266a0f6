"""A job's result: a dictionary of columns, which converts to the tables of other libraries."""

import copy
import sys
from collections.abc import Callable, Iterator
from contextlib import closing
from types import SimpleNamespace
from typing import Any, Self, cast

from . import _native
from ._columns import Column, PendingSolutions

# How many rows make a batch of Arrow's, whose text must stay under 2 GiB.
BATCH_ROWS = 1 << 16


class Table(dict[str, Any]):
    """Columns of one length, by name. Converted, each has a type that does not depend on its values."""

    notes: list[str]
    """What the command's summary would say of the input files: their layout, and any skipped lines."""

    def digits(self, name: str = "solution", *, fill: int | None = None) -> Any:
        """The same as `self[name].digits()`, but quicker for `solve_many`, since it makes no strings."""
        return super().__getitem__(name).digits(fill=fill)

    def to_arrow(self) -> Any:
        """A `pyarrow.Table`."""
        import pyarrow as pa

        return pa.table(dict(super().items()))

    def to_pandas(self) -> Any:
        """A `pandas.DataFrame`. Integers are `Int64`, which can be missing."""
        import pandas as pd

        types, text = {"integer": "Int64", "decimal": "float64"}, pd.Series([""]).dtype
        columns = dict(self)
        for name, column in self._typed_columns().items():
            columns[name] = pd.Series(column[:], dtype=types.get(column._kind, text)).array
        return pd.DataFrame(columns)

    def to_polars(self) -> Any:
        """A `polars.DataFrame`."""
        import polars as pl

        # Given a dictionary, Polars would guess its types.
        return pl.DataFrame(SimpleNamespace(__arrow_c_stream__=self.__arrow_c_stream__))

    def __arrow_c_stream__(self, requested_schema: object = None) -> object:
        columns = self._typed_columns()
        if len(columns) < len(self):
            # The caller has added a column, whose type pyarrow must find.
            return self.to_arrow().__arrow_c_stream__(requested_schema)
        rows = max(map(len, columns.values()), default=0)
        batches = [
            [(name, column._kind, column[start : start + BATCH_ROWS]) for name, column in columns.items()]
            for start in range(0, max(rows, 1), BATCH_ROWS)
        ]
        return _native.export_stream(batches)

    def _typed_columns(self) -> dict[str, Column]:
        return {name: column for name, column in self.items() if isinstance(column, Column)}

    def copy(self) -> Self:
        return copy.copy(self)

    # Each way to a column first puts the list in the place of `PendingSolutions`.

    def _settle(self, *names: str) -> dict[str, Any]:
        """Returns the plain dictionary's methods."""
        for name in names:
            if isinstance(pending := super().get(name), PendingSolutions):
                self[name] = pending.column
        return cast("dict[str, Any]", super())

    def __iter__(self) -> Iterator[str]:
        # Without this, `dict(table)` and `{**table}` would read the storage and not call `__getitem__`.
        return super().__iter__()

    def __getitem__(self, name: str) -> Any:
        return self._settle(name).__getitem__(name)

    def get(self, name: str, default: Any = None) -> Any:
        return self._settle(name).get(name, default)

    def setdefault(self, name: str, default: Any = None) -> Any:
        return self._settle(name).setdefault(name, default)

    def pop(self, name: str, *default: Any) -> Any:
        return self._settle(name).pop(name, *default)

    def popitem(self) -> tuple[str, Any]:
        return self._settle(*self).popitem()

    def items(self) -> Any:
        return self._settle(*self).items()

    def values(self) -> Any:
        return self._settle(*self).values()


def table_of(stream: _native.Stream, **targets: Any) -> Table:
    """All the rows of a job. A column named in `targets` is written there, and not to a new list."""
    with closing(stream):
        return _take(stream, sys.maxsize, targets)[0]


def batches_of(stream: _native.Stream, rows: int, restart: Callable[[], _native.Stream]) -> Iterator[Table]:
    """The rows of a job, in tables of `rows` each but the last.

    A forked process has none of the job's threads, so it calls `restart`, and skips what was taken before.
    """
    batches = 0
    try:
        while True:
            if stream.is_inherited:
                stream = restart()
                for _ in range(batches):
                    _take(stream, rows, {})
            table, taken = _take(stream, rows, {})
            if not taken:
                return
            batches += 1
            yield table
    finally:
        stream.close()


def _take(stream: _native.Stream, most: int, targets: dict[str, Any]) -> tuple[Table, int]:
    columns = [(name, targets.get(name, Column((), kind))) for name, kind in stream.header()]
    taken = stream.fill([column for _, column in columns], most)
    table = Table(columns)
    table.notes = stream.notes
    for column in table._typed_columns().values():
        column._size = stream.size or 9
    return table, taken
