"""Puzzles with known answers, and ways to run the installed command."""

import csv
import io
import os
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import NoReturn

import pytest

ROOT = Path(__file__).resolve().parents[2]
SAMPLE = ROOT / "data" / "sample.txt"
NINEFOLD = Path(sys.executable).with_name("ninefold")

EASY = "..3.2.6..9..3.5..1..18.64....81.29..7.......8..67.82....26.95..8..2.3..9..5.1.3.."
UNIQUE = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4.."
SOLUTION = "812753649943682175675491283154237896369845721287169534521974368438526917796318452"
TWO_SOLUTIONS = "81.75.64994.68.175675491283154237896369845721287169534521974368438526917796318452"
UNSOLVABLE = "12345678.........9".ljust(81, ".")
INVALID = "..................5.....5".ljust(81, ".")
EMPTY = "." * 81


def lacks(need: str) -> NoReturn:
    """Skip a test that lacks its program or package. In CI, which installs them all, fail it."""
    if os.environ.get("CI") == "true":
        pytest.fail(f"this test needs {need}")
    pytest.skip(f"this test needs {need}")


def digits(puzzle: str) -> list[int]:
    return [int(cell) for cell in puzzle.replace(".", "0")]


def run(*words: object, code: int = 0, cwd: Path | None = None) -> str:
    """The stdout of a program that must exit with `code`."""
    done = subprocess.run(list(map(str, words)), capture_output=True, text=True, cwd=cwd, check=False)
    assert done.returncode == code, done.stderr
    return done.stdout


def command(*args: object, code: int = 0) -> str:
    return run(NINEFOLD, *args, code=code)


def rows(text: str) -> list[dict[str, str]]:
    return list(csv.DictReader(io.StringIO(text)))


def wait_until(is_so: Callable[[], object]) -> None:
    deadline = time.monotonic() + 60
    while not is_so():
        assert time.monotonic() < deadline, "waited a minute in vain"
        time.sleep(0.005)
