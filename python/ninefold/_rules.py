"""The keywords for other sizes and variants."""

from collections.abc import Iterable, Mapping
from typing import Any, Literal, NamedTuple, TypedDict

from ._convert import whole_number


class Rules(TypedDict, total=False):
    """The command's flags of the same names. By default the puzzles' size is detected."""

    size: int | Literal["any"] | None
    """The number of rows, or `"any"` if each puzzle has its own."""
    box: str | tuple[int, int] | None
    """The rows and columns of a box, as `"2x3"` or `(2, 3)`."""
    variant: str | Iterable[str] | None
    """Any of `x`, `windoku`, `anti-knight` and `anti-king`, in a list or with commas; or `classic`."""
    regions: Any
    """Jigsaw regions: a string with a label for each cell, or for many puzzles a column with each one's."""
    region_column: str | int | None
    """The column of a file that has each puzzle's regions."""


class RuleChoice(NamedTuple):
    region_column: str | None
    values: tuple[tuple[str, str], ...]
    """Each other rule, as its flag would take it."""


def choice_of(rules: Mapping[str, Any]) -> RuleChoice:
    """Regions that are not a string are taken as the labels of one grid."""
    for name in rules.keys() - Rules.__optional_keys__:
        raise TypeError(f"unexpected keyword argument {name!r}")
    size, box, variant, regions, column = map(
        rules.get, ("size", "box", "variant", "regions", "region_column")
    )
    values = {
        "regions": regions.tolist() if regions is not None and hasattr(regions, "tolist") else regions,
        "size": size if size is None or size == "any" else whole_number("size", size, 0),
        "box": None if box is None else "{}x{}".format(*_sides(box)),
        "variant": (variant if isinstance(variant, str) else ",".join(variant or ())) or None,
    }
    given = tuple((name, str(value)) for name, value in values.items() if value is not None)
    return RuleChoice(None if column is None else str(column), given)


def _sides(box: Any) -> tuple[int, int]:
    try:
        rows, columns = map(int, box.lower().split("x")) if isinstance(box, str) else box
    except (TypeError, ValueError):
        raise ValueError(f"box must be its rows and columns, such as '2x3' or (2, 3), not {box!r}") from None
    return whole_number("box", rows, 0), whole_number("box", columns, 0)
