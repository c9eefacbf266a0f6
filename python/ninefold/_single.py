"""Functions of one puzzle. Each raises ValueError for text that is not a puzzle."""

from dataclasses import dataclass
from typing import Unpack

from . import _native
from ._convert import Puzzle, one_puzzle
from ._request import solution_limit
from ._rules import Rules, choice_of


@dataclass(frozen=True, slots=True)
class Outcome:
    """The answer for one puzzle."""

    status: str
    """`unique`, `multiple`, `unsolvable`, `invalid` (givens clash), or `solved` (with a limit of 1)."""
    solutions: int
    """How many there are, up to the limit. The limit itself means "at least"."""
    solution: str | None
    """One of them, with a character for each cell."""
    detail: str | None
    """Which givens clash."""


@dataclass(frozen=True, slots=True)
class Assessment:
    """How hard a puzzle is for a person. Only a unique puzzle has more than a status."""

    status: str
    rating: float | None
    """On Sudoku Explainer's scale; None if the puzzle is beyond `up_to`."""
    technique: str | None
    """The hardest one needed, or `beyond`."""
    difficulty: str | None
    """`easy`, `medium`, `hard` or `diabolical`."""
    steps: int | None
    pearl: float | None
    """The hardest step up to and including the first that places a digit (EP)."""
    diamond: float | None
    """The first step's rating (ED)."""


def solve(puzzle: Puzzle, limit: int | None = 2, **rules: Unpack[Rules]) -> Outcome:
    """Solve one puzzle, and count its solutions up to `limit`, or all of them if that is None.

    For many, `solve_many` is far faster.
    """
    return Outcome(
        *_native.solve(one_puzzle(puzzle), solution_limit(limit), choice_of(rules) if rules else None)
    )


def rate(puzzle: Puzzle, *, scale: str = "sukaku", up_to: float = 9.4) -> Assessment:
    """Rate a puzzle by the hardest human technique that it needs, as `ninefold rate` does.

    `scale` is `sukaku` or `classic`. The scales end at 11.9, and past 9.4 a puzzle can take seconds.
    """
    return Assessment(*_native.rate(one_puzzle(puzzle), scale, str(up_to)))


def depth(puzzle: Puzzle) -> int | None:
    """How deeply trial and error with singles must nest, from 0 to 3. None unless the puzzle is unique."""
    return _native.depth(one_puzzle(puzzle))


def canonical(puzzle: Puzzle, **rules: Unpack[Rules]) -> str:
    """The minlex form, which two puzzles share exactly if they are isomorphic. The givens must not clash."""
    return _native.canonical(one_puzzle(puzzle), choice_of(rules) if rules else None)
