"""`solve`, and the thin wrappers, which must agree with the command."""

import json
from typing import Any

import numpy as np
import pytest

import ninefold
from support import (
    EASY,
    EMPTY,
    INVALID,
    SAMPLE,
    SOLUTION,
    TWO_SOLUTIONS,
    UNIQUE,
    UNSOLVABLE,
    command,
    digits,
    rows,
)


def test_solve_gives_each_status() -> None:
    assert ninefold.solve(UNIQUE) == ninefold.Outcome("unique", 1, SOLUTION, None)
    assert ninefold.solve(UNIQUE, limit=1) == ninefold.Outcome("solved", 1, SOLUTION, None)
    assert ninefold.solve(UNSOLVABLE) == ninefold.Outcome("unsolvable", 0, None, None)
    assert ninefold.solve(INVALID) == ninefold.Outcome("invalid", 0, None, "two 5s in row 3: r3c1 and r3c7")
    assert ninefold.solve(TWO_SOLUTIONS, limit=10**12).solutions == 2
    assert ninefold.solve(EMPTY, limit=5000).solutions == 5000


def test_solve_agrees_with_the_command() -> None:
    for row in rows(command("solve", SAMPLE)):
        outcome = ninefold.solve(row["puzzle"])
        assert (outcome.status, outcome.solution or "") == (row["status"], row["solution"])


def test_a_puzzle_may_be_text_or_integers() -> None:
    square = np.reshape(digits(UNIQUE), (9, 9))
    for form in [UNIQUE.replace(".", "0") + "\n", UNIQUE.encode(), digits(UNIQUE), square, square.tolist()]:
        assert ninefold.solve(form).solution == SOLUTION


def test_a_puzzle_may_be_rows_of_characters() -> None:
    lines = [UNIQUE[start : start + 9] for start in range(0, 81, 9)]
    assert ninefold.solve(lines).solution == SOLUTION
    assert ninefold.solve([list(line) for line in lines]).solution == SOLUTION


@pytest.mark.parametrize("function", [ninefold.solve, ninefold.rate, ninefold.canonical, ninefold.explain])
@pytest.mark.parametrize(
    ("puzzle", "error", "message"),
    [
        (UNIQUE[1:], ValueError, "80 cells, expected 81"),
        ([1, 0] * 40, ValueError, "80 cells, expected 81$"),
        ([0] * 80 + [10], ValueError, "from 0 to 9"),
        ([[0] * 8, [0] * 10, *[[0] * 9] * 7], ValueError, "nine cells"),
        ([0.5] * 81, ValueError, "a whole number from 0 to 9"),
        (None, TypeError, "must be a string"),
    ],
)
def test_what_is_no_puzzle_raises(
    function: Any, puzzle: object, error: type[Exception], message: str
) -> None:
    with pytest.raises(error, match=message):
        function(puzzle)


def test_rate_agrees_with_the_command() -> None:
    for row in rows(command("rate", SAMPLE)):
        rated = ninefold.rate(row["puzzle"])
        for column in ["status", "rating", "technique", "difficulty", "steps"]:
            value = getattr(rated, column)
            assert ("" if value is None else str(value)) == row[column], row


def test_canonical_agrees_with_the_command() -> None:
    for row in rows(command("canon", SAMPLE)):
        assert (
            ninefold.canonical(row["puzzle"]) == ninefold.canonical(row["puzzle"][::-1]) == row["canonical"]
        )
    with pytest.raises(ValueError, match="two 5s in row 3"):
        ninefold.canonical(INVALID)


@pytest.mark.parametrize("lang", ["en", "es"])
def test_explain_agrees_with_the_command(lang: str) -> None:
    expected = json.loads(command("explain", "-p", EASY, "--format=json", f"--lang={lang}"))
    del expected["file"], expected["line"]
    assert ninefold.explain(EASY, lang) == expected
    assert len(expected["steps"]) == EASY.count(".")


@pytest.mark.parametrize(
    ("options", "flags"),
    [
        ({}, []),
        ({"symmetry": "rotate180", "clues": (26, 30)}, ["--symmetry=rotate180", "--clues=26..30"]),
        ({"clues": 36}, ["--clues=36..36"]),
        ({"rating": (2.0, 3)}, ["--rating=2.0..3.0"]),
        ({"difficulty": "hard"}, ["--difficulty=hard"]),
        ({"needs": "pointing"}, ["--needs=pointing"]),
    ],
)
def test_generate_agrees_with_the_command(options: dict[str, Any], flags: list[str]) -> None:
    expected = command("generate", "-n11", "--seed=5", *flags).split()
    for threads in [1, 3]:
        assert ninefold.generate(11, seed=5, threads=threads, **options) == expected


def test_generate_picks_a_seed_and_keeps_to_its_timeout() -> None:
    assert ninefold.generate() != ninefold.generate()
    assert ninefold.generate(0) == []
    assert len(ninefold.generate(3, timeout=600)) == 3
    with pytest.raises(ninefold.GenerateTimeoutError, match="of 1,000,000,000,000 puzzles") as raised:
        ninefold.generate(10**12, seed=1, timeout=0.5, threads=1)
    assert raised.value.puzzles[:2] == ninefold.generate(2, seed=1)
    with pytest.raises(ValueError, match="timeout must be above zero"):
        ninefold.generate(timeout=-1)


@pytest.mark.parametrize(
    ("options", "message"),
    [({"clues": 16}, "17"), ({"difficulty": "tough"}, "easy, medium"), ({"seed": -1}, "seed must be from 0")],
)
def test_generate_refuses_a_bad_request(options: dict[str, Any], message: str) -> None:
    with pytest.raises(ValueError, match=message):
        ninefold.generate(**options)
