"""A job's result: a dictionary of columns, which converts to the tables of other libraries."""

import sys
from collections.abc import Iterator
from contextlib import closing
from types import SimpleNamespace
from typing import Any

from . import _native
from ._columns import BATCH_ROWS, Column, Solutions, TypedColumn


class Table(dict[str, Any]):
    """Columns of one length, by name. Converted, each has a type that does not depend on its values."""

    notes: list[str]
    """What the command's summary would say of the input files: their layout, and any skipped lines."""

    def to_arrow(self) -> Any:
        """A `pyarrow.Table`."""
        import pyarrow as pa

        return pa.table(dict(self))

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

    def items(self) -> Any:
        """The names and the columns. Each column is a list, as `json.dumps` needs."""
        return self._with_lists().items()

    def values(self) -> Any:
        """The columns. Each is a list, as Hugging Face's `Dataset.map` needs."""
        return self._with_lists().values()

    def __reduce__(self) -> tuple[Any, ...]:
        # By default a copy is made from `items`, and would lose a `Solutions`.
        return Table, (dict(self),), vars(self)

    def _typed_columns(self) -> dict[str, TypedColumn]:
        return {name: column for name, column in super().items() if isinstance(column, TypedColumn)}

    def _with_lists(self) -> dict[str, Any]:
        return {
            name: Column(column, "solution") if isinstance(column, Solutions) else column
            for name, column in super().items()
        }


def table_of(stream: _native.Stream, **targets: Any) -> Table:
    """All the rows of a job. A column named in `targets` is written there, and not to a new list."""
    with closing(stream):
        return _take(stream, sys.maxsize, targets)[0]


def batches_of(stream: _native.Stream, rows: int) -> Iterator[Table]:
    """The rows of a job, in tables of `rows` each but the last."""
    with closing(stream):
        while True:
            table, taken = _take(stream, rows, {})
            if not taken:
                return
            yield table


def _take(stream: _native.Stream, most: int, targets: dict[str, Any]) -> tuple[Table, int]:
    columns = [(name, targets.get(name, Column((), kind))) for name, kind in stream.header()]
    taken = stream.fill([column for _, column in columns], most)
    table = Table(columns)
    table.notes = stream.notes
    return table, taken
