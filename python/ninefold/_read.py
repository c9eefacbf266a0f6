"""Reading any file that the command reads."""

import os
from collections.abc import Iterable, Iterator
from typing import TypeAlias, Unpack, overload

from . import _native
from ._convert import whole_number
from ._request import Names, Request, column_names, thread_count
from ._rules import Rules, choice_of
from ._table import Table, batches_of, table_of

Paths: TypeAlias = str | os.PathLike[str] | Iterable[str | os.PathLike[str]]


class ReadOptions(Rules, total=False):
    columns: Names
    layout: str | None
    puzzle_column: str | int | None
    solution_column: str | int | None
    shard: tuple[int, int] | None
    offset: int
    encoding: str | None
    threads: int | None


@overload
def read(path: Paths, batch_size: None = None, **options: Unpack[ReadOptions]) -> Table: ...
@overload
def read(path: Paths, batch_size: int, **options: Unpack[ReadOptions]) -> Iterator[Table]: ...
def read(
    path: Paths,
    batch_size: int | None = None,
    *,
    columns: Names = None,
    layout: str | None = None,
    puzzle_column: str | int | None = None,
    solution_column: str | int | None = None,
    shard: tuple[int, int] | None = None,
    offset: int = 0,
    encoding: str | None = None,
    threads: int | None = None,
    **rules: Unpack[Rules],
) -> Table | Iterator[Table]:
    """The records of one or several files: `line`, `puzzle`, `solution`, `detail`, then their other fields.

    With `batch_size`, an iterator of tables of that many rows, which reads in flat memory. `columns` chooses
    among `file`, `line`, `puzzle`, `solution` and `detail`, and leaves out the other fields. The remaining
    options are the command's flags. A file that cannot be opened raises OSError, and one that cannot be
    understood ValueError.
    """
    paths = [path] if isinstance(path, str | bytes | os.PathLike) else path
    names = [os.fsdecode(path) for path in paths]
    if not names:
        raise ValueError("there are no files to read")
    rows = None if batch_size is None else whole_number("batch_size", batch_size, 1)
    request = Request(
        [*names],
        thread_count(threads),
        [] if columns is None else column_names(columns),
        choice_of(rules),
        keep_columns=columns is None,
        layout=layout,
        puzzle_column=None if puzzle_column is None else str(puzzle_column),
        solution_column=None if solution_column is None else str(solution_column),
        shard=None if shard is None else "/".join(map(str, shard)),
        offset=whole_number("offset", offset, 0),
        encoding=encoding,
    )

    def restart() -> _native.Stream:
        if not all(map(os.path.isfile, names)):
            raise RuntimeError("only a regular file can be read on after a fork; call read in the worker")
        return _native.read(request)

    stream = _native.read(request)
    stream.header()  # Raises at once, and not at the first batch, if a file cannot be read at all.
    return table_of(stream) if rows is None else batches_of(stream, rows, restart)
