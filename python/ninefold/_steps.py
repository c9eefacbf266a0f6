"""Explanations, hints and traces."""

import json
from typing import Any

from . import _native
from ._convert import Puzzle, one_puzzle
from ._request import Names, inputs_of, request_of
from ._table import Table, table_of


def explain(
    puzzle: Puzzle,
    lang: str = "en",
    *,
    progress: Puzzle | None = None,
    marks: str | None = None,
    hint: bool = False,
    scale: str = "sukaku",
    up_to: float | None = None,
) -> dict[str, Any]:
    """The steps to the solution, as `ninefold explain --format json` gives them. `lang` is `en` or `es`.

    The other arguments are the command's flags. `marks` is a second `--progress`, for pencil marks.
    """
    boards = [one_puzzle(board) for board in (progress, marks) if board is not None]
    if up_to is None:
        up_to = 11.9 if hint and boards else 9.4
    text = _native.explain(one_puzzle(puzzle), boards, hint, lang, scale, str(up_to))
    explanation: dict[str, Any] = json.loads(text)
    return explanation


def hint(
    puzzle: Puzzle,
    progress: Puzzle | None = None,
    lang: str = "en",
    *,
    marks: str | None = None,
    scale: str = "sukaku",
    up_to: float | None = None,
) -> dict[str, Any]:
    """Help with a game: the `wrong` entries if there are any, else the next `placement` and its `steps`.

    `progress` is the player's digits, and `marks` the pencil marks, as 729 characters.
    """
    if progress is None and marks is None:
        progress = puzzle
    return explain(puzzle, lang, progress=progress, marks=marks, hint=True, scale=scale, up_to=up_to)


def trace_many(
    puzzles: object,
    *,
    per: str = "puzzle",
    scale: str = "sukaku",
    up_to: float = 9.4,
    columns: Names = None,
    threads: int | None = None,
) -> Table:
    """The steps in the compact notation of `ninefold trace`, with a row `per` puzzle or step."""
    if per not in ("puzzle", "step"):
        raise ValueError(f"per must be 'puzzle' or 'step', not {per!r}")
    default = "status,rating,steps,trace" if per == "puzzle" else "line,status,step,technique,rating,move"
    request = request_of(inputs_of(puzzles), threads, {}, columns, default)
    return table_of(_native.trace_many(request, per == "step", scale, str(up_to)))
