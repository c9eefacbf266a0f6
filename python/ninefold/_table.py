"""A job's result: a dictionary of columns, which the libraries for tables take as it is."""

import sys
from collections.abc import Iterator
from contextlib import closing
from typing import Any

from . import _native
from ._columns import Column, Solutions, calling_package


class Table(dict[str, Any]):
    """Columns of one length, by name.

    `pyarrow.table`, `polars.DataFrame`, `pandas.DataFrame` and Hugging Face's `Dataset.map` take it, and
    give each column a type that does not depend on its values.
    """

    notes: list[str]
    """What the command's summary would say of the input files: their layout, and any skipped lines."""

    # pandas and Polars guess a list's type from its values, and have no hook by which a list can state it.
    # So when one of them reads the dictionary, it gets arrays of its own.

    def __getitem__(self, name: str) -> Any:
        column = super().__getitem__(name)
        return _for_pandas(column) if calling_package() == "pandas" else column

    def items(self) -> Any:
        if calling_package() == "polars":
            return {name: _for_polars(column) for name, column in super().items()}.items()
        return super().items()


def _kind(column: object) -> str | None:
    return column._kind if isinstance(column, Column | Solutions) else None


def _for_pandas(column: Any) -> Any:
    import pandas as pd

    if (kind := _kind(column)) is None:
        return column
    dtype = {"integer": "Int64", "decimal": "float64"}.get(kind, pd.Series([""]).dtype)
    return pd.Series(column[:], dtype=dtype).array


def _for_polars(column: Any) -> Any:
    import polars as pl

    if (kind := _kind(column)) is None:
        return column
    return pl.Series(column[:], dtype={"integer": pl.Int64, "decimal": pl.Float64}.get(kind, pl.String))


def table_of(stream: _native.Stream, solutions: int | None = None) -> Table:
    """All the rows of a job. With a guess at their number in `solutions`, `solution` is a `Solutions`."""
    with closing(stream):
        return _take(stream, sys.maxsize, solutions)[0]


def batches_of(stream: _native.Stream, rows: int) -> Iterator[Table]:
    """The rows of a job, in tables of `rows` each but the last."""
    with closing(stream):
        while True:
            table, taken = _take(stream, rows, None)
            if not taken:
                return
            yield table


def _take(stream: _native.Stream, most: int, solutions: int | None) -> tuple[Table, int]:
    columns: dict[str, Any] = {name: Column((), kind) for name, kind in stream.header()}
    if solutions is not None and "solution" in columns:
        columns["solution"] = _native.Solutions(solutions)
    taken = stream.fill(list(columns.values()), most)
    table = Table({name: it if isinstance(it, Column) else Solutions(it) for name, it in columns.items()})
    table.notes = stream.notes
    return table, taken
