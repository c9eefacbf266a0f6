"""Auditing and splitting a dataset. `puzzles` is as for the other functions of many puzzles."""

import json
import os
from collections.abc import Mapping
from typing import Any, TypeAlias, Unpack

from . import _native
from ._convert import whole_number
from ._request import Arrays, inputs_of, request_of, seed_of
from ._rules import Rules
from ._table import Table, table_of

_Path: TypeAlias = str | os.PathLike[str]


def audit(
    puzzles: object,
    solutions: object = None,
    *,
    against: object = None,
    report: _Path | None = None,
    memory: int = 1 << 30,
    threads: int | None = None,
) -> dict[str, Any]:
    """Survey a corpus, and return what `ninefold audit --format json` writes.

    Leakage is measured between the files of a list of paths, and between `puzzles` and `against`, whose
    records are counted too. `report` names a file for the page with charts, or a `.md`, `.txt` or `.json`.
    """
    others = [] if against is None else inputs_of(against, "against")
    request = request_of([*others, *inputs_of(puzzles, solution=solutions)], threads, {})
    figures: dict[str, Any] = json.loads(
        _native.audit(request, len(others), whole_number("memory", memory, 1 << 16), report)
    )
    return figures


def split(
    puzzles: object,
    parts: str | Mapping[str, float | str],
    *,
    seed: int | None = None,
    by: str = "grid",
    stratify: Any = None,
    output: _Path | None = None,
    memory: int = 1 << 30,
    threads: int | None = None,
    **rules: Unpack[Rules],
) -> Table:
    """The `part` of each puzzle, or None if it is left out: the same as `ninefold split` gives it.

    `parts` maps each name to a count (an int), a share (a float) or `"rest"`. `stratify` is `"difficulty"`,
    `"clues"` or a file's column, or several of them separated by commas; or else a label for each puzzle.
    `output` is a pattern such as `"{}.csv"`, to which the records of files are copied.
    """
    if stratify is None or isinstance(stratify, str):
        inputs, strata = inputs_of(puzzles), stratify.split(",") if stratify else []
    else:
        values = stratify.to_pylist() if hasattr(stratify, "to_pylist") else stratify
        labels = ["" if label is None else str(label) for label in values]
        inputs, strata = inputs_of(puzzles, stratify=labels), ["stratify"]
    if output is not None and isinstance(inputs[0], Arrays):
        raise TypeError("output copies the records of files; for a column, select its rows by the result")
    sizes = parts if isinstance(parts, str) else ",".join(f"{name}={size}" for name, size in parts.items())
    request, memory = request_of(inputs, threads, rules), whole_number("memory", memory, 1 << 16)
    return table_of(_native.split(request, (sizes, seed_of(seed), by), strata, memory, output))
