"""Functions of many puzzles. Each uses all cores, releases the GIL and answers Ctrl-C.

`puzzles` is a list of strings or of lists of integers; a pandas, Polars or Arrow column of either; a NumPy
array of shape (N, 81) or (N, 9, 9), which no other thread may write to during the call; or a
`pathlib.Path`. A bad or missing record is a `malformed` row. A wrong type raises TypeError, and a wrong
shape ValueError. `columns` chooses among the command's columns, as `--columns` does. `rules` are the
keywords for other sizes and variants: see `Rules`.
"""

import math
from pathlib import Path
from typing import Unpack

from . import _native
from ._columns import PendingSolutions
from ._convert import whole_number
from ._request import (
    Names,
    count_range,
    inputs_of,
    rating_range,
    request_of,
    seconds,
    seed_of,
    solution_limit,
    thread_count,
)
from ._rules import Rules, choice_of
from ._table import Table, table_of

MOST_CELLS = 25 * 25


def solve_many(
    puzzles: object,
    limit: int | None = 2,
    threads: int | None = None,
    *,
    time_limit: float | None = None,
    columns: Names = None,
    **rules: Unpack[Rules],
) -> Table:
    """Solve each puzzle, and count its solutions up to `limit`, or all of them if that is None.

    `time_limit` is in seconds for each. `solutions` is None for a malformed record. The result's `digits()`
    gives the solutions to NumPy.
    """
    request = request_of(inputs_of(puzzles), threads, rules, columns, "status,solutions,solution,detail")
    # A malformed record has no count, and only its status tells it from one with no solution.
    borrows_status = "solutions" in request.columns and "status" not in request.columns
    if borrows_status:
        request.columns.append("status")
    stream = _native.solve_many(request, solution_limit(limit), seconds("time_limit", time_limit))
    solutions = _native.SolutionChunks()
    table = table_of(stream, solution=solutions)
    if "solution" in table:
        # An empty array has no puzzle to show the job its size.
        shape: tuple[int, ...] = getattr(puzzles, "shape", ())
        size = math.isqrt(math.prod(shape[1:])) if len(shape) > 1 and not shape[0] else stream.size
        table["solution"] = PendingSolutions(solutions, size or 9)
    if "solutions" in table and stream.malformed:
        counts = zip(table["status"], table["solutions"], strict=True)
        table["solutions"][:] = [None if status == "malformed" else count for status, count in counts]
    if borrows_status:
        del table["status"]
    return table


def check_many(
    puzzles: object,
    solutions: object = None,
    *,
    minimal: bool = False,
    strict: bool = False,
    clues: int | tuple[int, int] | None = None,
    time_limit: float | None = None,
    columns: Names = None,
    threads: int | None = None,
    **rules: Unpack[Rules],
) -> Table:
    """Check that each puzzle is unique, and that its stated solution is right, as `ninefold check` does.

    Each puzzle has a row, whose `problem` and `detail` are None if it passes. A file that fails as a whole,
    for example with solutions that cannot be read, raises ValueError.
    """
    request = request_of(inputs_of(puzzles, solution=solutions), threads, rules, columns, "problem,detail")
    return table_of(
        _native.check_many(
            request,
            minimal,
            strict,
            count_range("clues", clues, MOST_CELLS),
            seconds("time_limit", time_limit),
        )
    )


def rate_many(
    puzzles: object,
    *,
    scale: str = "sukaku",
    up_to: float = 9.4,
    columns: Names = None,
    threads: int | None = None,
) -> Table:
    """Rate each puzzle by the hardest human technique that it needs, as `ninefold rate` does.

    `scale` and `up_to` are as in `rate`. `columns` also offers `pearl`, `diamond` and `depth`.
    """
    request = request_of(inputs_of(puzzles), threads, {}, columns, "status,rating,technique,difficulty,steps")
    return table_of(_native.rate_many(request, scale, str(up_to)))


def canonical_many(
    puzzles: object, *, columns: Names = None, threads: int | None = None, **rules: Unpack[Rules]
) -> Table:
    """Each puzzle's minlex form, as `ninefold canon` gives it, or None and the reason in `detail`."""
    request = request_of(inputs_of(puzzles), threads, rules, columns, "canonical,detail")
    return table_of(_native.canonical_many(request))


def minimize_many(
    puzzles: object,
    *,
    seed: int | None = None,
    symmetry: str = "none",
    columns: Names = None,
    threads: int | None = None,
    **rules: Unpack[Rules],
) -> Table:
    """Remove each unique puzzle's redundant clues, as `ninefold minimize` does."""
    request = request_of(inputs_of(puzzles), threads, rules, columns, "status,minimal,clues,removed,detail")
    return table_of(_native.minimize_many(request, seed_of(seed), symmetry))


def near(
    puzzles: object,
    *,
    remove: int = 1,
    add: int = 1,
    same_cells: bool = False,
    minimal: bool = False,
    columns: Names = None,
    threads: int | None = None,
) -> Table:
    """The other unique puzzles that removing and adding so many clues can give, as `ninefold near` does.

    `line` is the source's position, from 1. A malformed record would have no rows, so it raises ValueError.
    """
    request = request_of(inputs_of(puzzles), threads, {}, columns, "line,puzzle,solution")
    move = whole_number("remove", remove, 0), whole_number("add", add, 0)
    stream = _native.near(request, *move, same_cells, minimal)
    table = table_of(stream)
    if stream.first_fault:
        raise ValueError(stream.first_fault)
    return table


def shuffle_many(
    puzzles: object,
    solutions: object = None,
    *,
    copies: int = 1,
    keep_original: bool = False,
    seed: int | None = None,
    columns: Names = None,
    threads: int | None = None,
    **rules: Unpack[Rules],
) -> Table:
    """Make `copies` random isomorphs of each puzzle, as `ninefold shuffle` does.

    Each has its solution to match: the one in `solutions`, or else the puzzle's only one.
    """
    request = request_of(
        inputs_of(puzzles, solution=solutions), threads, rules, columns, "line,puzzle,solution"
    )
    return table_of(
        _native.shuffle_many(
            request,
            seed_of(seed),
            whole_number("copies", copies, int(not keep_original)),
            keep_original,
        )
    )


def duplicates(
    puzzles: object,
    against: object = None,
    *,
    by: str | None = None,
    memory: int = 1 << 30,
    threads: int | None = None,
    **rules: Unpack[Rules],
) -> Table:
    """A row for each puzzle that repeats an earlier one, or one of `against`: `ninefold dedupe --report`.

    `by` is `exact`, `isomorph` or `grid`; by default `isomorph` among `puzzles`, and `grid` for `against`.
    `line` and `twin_line` count from 1. Past `memory` bytes, the search goes on in temporary files.
    """
    others = [] if against is None else inputs_of(against, "against")
    request = request_of([*others, *inputs_of(puzzles)], threads, rules)
    return table_of(_native.duplicates(request, by, len(others), whole_number("memory", memory, 1 << 20)))


class GenerateTimeoutError(TimeoutError):
    """`generate` ran out of time."""

    puzzles: list[str]
    """Those that it had found."""


def generate(
    n: int = 1,
    *,
    seed: int | None = None,
    symmetry: str = "none",
    clues: int | tuple[int | None, int | None] | None = None,
    pattern: str | Path | None = None,
    solutions: int | tuple[int | None, int | None] | None = None,
    rating: float | tuple[float | None, float | None] | None = None,
    difficulty: str | None = None,
    needs: str | None = None,
    scale: str | None = None,
    timeout: float | None = None,
    threads: int | None = None,
    **rules: Unpack[Rules],
) -> list[str]:
    """Make `n` puzzles: the same ones as `ninefold generate` with this seed and these options.

    They are unique, unless `solutions` says otherwise. `pattern` is a mask, a drawn grid, or a `Path` to one.
    A pair is a range with both ends included, and None leaves an end open: `rating=(10.5, None)`.
    An impossible request raises ValueError. If `timeout` seconds are not enough, a `GenerateTimeoutError`
    has the puzzles that were found.
    """
    options: dict[str, object] = {
        "seed": seed_of(seed),
        "symmetry": symmetry,
        "clues": count_range("clues", clues, MOST_CELLS),
        "pattern": pattern.read_text("utf-8") if isinstance(pattern, Path) else pattern,
        "solutions": count_range("solutions", solutions, solution_limit(None)),
        "rating": rating_range(rating),
        "difficulty": difficulty,
        "needs": needs,
        "scale": scale,
        "timeout": seconds("timeout", timeout),
    }
    stream = _native.generate(whole_number("n", n, 0), options, choice_of(rules), thread_count(threads))
    puzzles = list(table_of(stream)["puzzle"])
    if len(puzzles) < n:
        error = GenerateTimeoutError(
            f"found {len(puzzles):,} of {n:,} puzzles within the timeout of {timeout} s"
        )
        error.puzzles = puzzles
        raise error
    return puzzles
