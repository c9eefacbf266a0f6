"""Receipts, which show that a part of a Dask run is finished.

A receipt is an empty hidden file beside its part, and its name holds all that it says:

    .part-00001-of-00016.csv@KEY_EXITCODE_FIGURE_FIGURE....done

Polars refuses a folder of Parquet parts that also holds another kind of file, unless that is empty.
"""

import hashlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Self

_COUNTS = ("records", "unique", "multiple", "unsolvable", "invalid", "solved", "malformed")
_FIGURES = (*_COUNTS, "timeout", "microseconds", "guesses", "max_guesses")


def stamp(path: Path) -> list[int]:
    """Changes with any ordinary write to the file."""
    status = path.stat()
    return [status.st_size, status.st_mtime_ns]


def _key(part: Path, fingerprint: str) -> str:
    return hashlib.sha256(f"{fingerprint}{stamp(part)}".encode()).hexdigest()[:24]


@dataclass(frozen=True)
class Receipt:
    exit_code: int
    figures: dict[str, int]

    @classmethod
    def of(cls, exit_code: int, stats: Mapping[str, str]) -> Self:
        """`stats` is the `total` row of `--stats`, or is empty."""
        figures = {name: int(stats.get(name) or 0) for name in _FIGURES}
        figures["microseconds"] = round(float(stats.get("seconds") or 0) * 1e6)
        puzzles = figures["records"] - figures["malformed"]
        figures["guesses"] = round(float(stats.get("mean_guesses") or 0) * puzzles)
        return cls(exit_code, figures)

    def file_name(self, part: Path, fingerprint: str) -> str:
        fields = [_key(part, fingerprint), self.exit_code, *(self.figures[name] for name in _FIGURES)]
        return f".{part.name}@{'_'.join(map(str, fields))}.done"

    @staticmethod
    def part_of(path: Path) -> Path:
        return path.with_name(path.stem.removeprefix(".").partition("@")[0])

    @classmethod
    def read(cls, path: Path, fingerprint: str) -> Self | None:
        """The receipt at `path`, if this very job made its part, and nothing has touched that since."""
        try:
            key, exit_code, *figures = path.stem.partition("@")[2].split("_")
            receipt = cls(int(exit_code), dict(zip(_FIGURES, map(int, figures), strict=True)))
            return receipt if key == _key(cls.part_of(path), fingerprint) else None
        except (OSError, ValueError):
            return None

    @classmethod
    def find(cls, part: Path, fingerprint: str) -> Self | None:
        receipts = (cls.read(path, fingerprint) for path in part.parent.glob(f".{part.name}@*.done"))
        return next(filter(None, receipts), None)


def merge_stats(receipts: Iterable[Receipt]) -> dict[str, float]:
    """The figures of `--stats` over all parts."""
    parts = [receipt.figures for receipt in receipts]
    total = {name: sum(part[name] for part in parts) for name in _FIGURES}
    merged: dict[str, float] = {name: total[name] for name in _COUNTS}
    if total["timeout"]:
        merged["timeout"] = total["timeout"]
    merged["seconds"] = total["microseconds"] / 1e6
    merged["mean_guesses"] = total["guesses"] / max(1, total["records"] - total["malformed"])
    merged["max_guesses"] = max(part["max_guesses"] for part in parts)
    return merged
