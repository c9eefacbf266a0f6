"""What every function of many puzzles asks of the native module."""

import math
import os
from collections.abc import Sequence
from datetime import timedelta
from numbers import Real
from typing import Any, NamedTuple, TypeAlias

from ._convert import column_of, whole_number
from ._native import InputColumn
from ._rules import RuleChoice, Rules, choice_of

Names: TypeAlias = str | Sequence[str] | None

HIGHEST_RATING = 11.9


class Arrays(NamedTuple):
    """Columns of one length, as one input."""

    name: str
    puzzles: InputColumn
    fields: list[tuple[str, InputColumn]]
    is_json: bool = False
    """Whether the field `solution` holds JSON."""

    def add_field(self, name: str, values: object) -> None:
        column = column_of(values)
        if len(column) != len(self.puzzles):
            raise ValueError(f"there are {len(self.puzzles)} puzzles, but {len(column)} of {name}")
        self.fields.append((name, column))


class Request(NamedTuple):
    inputs: list[Arrays | str]
    threads: int | None
    columns: list[str]
    rules: RuleChoice
    has_default_columns: bool = False
    # How to read files: the command's flags of the same names.
    keep_columns: bool = False
    layout: str | None = None
    puzzle_column: str | None = None
    solution_column: str | None = None
    shard: str | None = None
    offset: int = 0
    encoding: str | None = None


def inputs_of(puzzles: Any, name: str = "puzzles", **fields: object) -> list[Arrays | str]:
    """The files that `puzzles` names, or else its rows, with any `fields` that are not None beside them.

    A field called `solution` holds the stated solutions.
    """
    given = {field: column for field, column in fields.items() if column is not None}
    paths = puzzles if isinstance(puzzles, list | tuple) and puzzles else [puzzles]
    if isinstance(paths[0], os.PathLike):
        if given:
            raise TypeError(f"a file brings its own {next(iter(given))} column")
        return [os.fsdecode(path) for path in paths]
    arrays = Arrays(name, column_of(puzzles), [])
    for field, values in given.items():
        arrays.add_field(field, values)
    return [arrays]


def request_of(
    inputs: list[Arrays | str], threads: int | None, rules: Rules, columns: Names = None, default: str = ""
) -> Request:
    """`default` names the columns that stand for None. A column of regions becomes a field of the input."""
    regions = rules.get("regions")
    if regions is not None and not isinstance(regions, str):
        own = inputs[0]
        if len(inputs) > 1 or isinstance(own, str):
            raise TypeError("regions must be a string here; for files, name a region_column")
        own.add_field("regions", regions)
        rules = {**rules, "regions": None, "region_column": "regions"}
    elif rules.get("region_column") is not None and not all(isinstance(it, str) for it in inputs):
        raise TypeError("region_column is for files; pass the column itself as regions")
    names = default.split(",") if columns is None else column_names(columns)
    return Request(
        inputs, thread_count(threads), names, choice_of(rules), has_default_columns=columns is None
    )


def column_names(columns: str | Sequence[str]) -> list[str]:
    if not len(columns):
        raise ValueError("columns must name at least one column")
    return columns.split(",") if isinstance(columns, str) else list(columns)


def thread_count(threads: int | None) -> int | None:
    return None if threads is None else min(whole_number("threads", threads, 1), 4096)


def seed_of(seed: int | None) -> int:
    return int.from_bytes(os.urandom(8)) if seed is None else whole_number("seed", seed, 0)


def solution_limit(limit: int | None) -> int:
    return 2**64 - 1 if limit is None else whole_number("limit", limit, 1)


def seconds(name: str, value: float | None) -> timedelta | None:
    if value is None:
        return None
    if not 0 < value < math.inf:
        raise ValueError(f"{name} must be above zero and finite, not {value}")
    # A timedelta cannot hold every float, and no job lasts thirty years.
    return timedelta(seconds=float(min(value, 1e9)))


def ends(span: Any, highest: float) -> tuple[Any, Any]:
    """The ends of a range that is given as a number or as a pair. None stands for 0, or for `highest`."""
    low, high = span if isinstance(span, tuple | list) else (span, span)
    low = 0 if low is None else low
    return low, max(low, highest) if high is None else high


def rating_range(ratings: object) -> tuple[float, float] | None:
    if ratings is None:
        return None
    lowest, highest = ends(ratings, HIGHEST_RATING)
    if not (isinstance(lowest, Real) and isinstance(highest, Real)):
        raise TypeError(f"rating must be a number, or a pair such as (10.5, None), not {ratings!r}")
    return float(lowest), float(highest)


def count_range(name: str, counts: object, highest: int) -> tuple[int, int] | None:
    if isinstance(counts, range):
        raise TypeError(f"{name} must be an integer, or a pair with both ends included, not a range")
    if counts is None:
        return None
    fewest, most = ends(counts, highest)
    return whole_number(name, fewest, 0), whole_number(name, most, 0)
