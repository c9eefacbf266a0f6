"""Judging a model's answers. No answer raises an exception, whatever its type or text."""

import json
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, Unpack

from . import _native
from ._convert import Puzzle, column_of, one_puzzle
from ._request import Arrays, Names, inputs_of, request_of
from ._rules import RuleChoice, Rules, choice_of
from ._table import Table, table_of


@dataclass(frozen=True, slots=True)
class Score:
    """What one answer is worth."""

    verdict: str
    """`correct`, `incomplete`, `changed-given`, `breaks-rule` or `no-answer`."""
    detail: str | None
    """What is wrong."""
    answer: str | None
    """The grid that was taken as the answer."""
    _question: tuple[str, str, RuleChoice | None] = field(repr=False, compare=False)

    @property
    def correct(self) -> bool:
        return self.verdict == "correct"

    @property
    def cell_accuracy(self) -> float | None:
        """The share of the blank cells that are right; None if the puzzle has no solution.

        For a wrong answer this solves the puzzle, which the verdict never needs.
        """
        if self.correct or self.answer is None:
            return float(self.correct)
        return _native.cell_accuracy(*self._question)


def score(puzzle: Puzzle, answer: object, **rules: Unpack[Rules]) -> Score:
    """Judge an answer by the rules, as `ninefold score` does. Only a bad puzzle raises an exception.

    `answer` is free text, chat messages, a list or array of cells, or None. Of a list of answers,
    the last counts.
    """
    text = answer if isinstance(answer, str) else _native.answers(_json_of(answer))[-1]
    question = one_puzzle(puzzle), text, choice_of(rules) if rules else None
    return Score(*_native.score(*question), question)


def score_many(
    puzzles: object,
    answers: Any = None,
    *,
    answer_column: str | None = None,
    encoding: str | None = None,
    columns: Names = None,
    threads: int | None = None,
    **rules: Unpack[Rules],
) -> Table:
    """Judge an answer for each puzzle, or all of `answers` for one puzzle that is a string.

    A list of answers to one puzzle gives a row for each. A file brings its own, from
    `answer_column` if that is given.
    """
    if isinstance(answers, str | bytes | Mapping):
        raise TypeError("expected many answers; use score(), or put it in a list")
    column, is_json = (None, False) if answers is None else _answer_column(answers)
    if isinstance(puzzles, str) and column is not None:
        puzzles = [puzzles] * len(column)
    inputs = inputs_of(puzzles, solution=column)
    if isinstance(inputs[0], Arrays):
        if column is None:
            raise TypeError("score_many needs answers, unless the puzzles are in a file")
        inputs[0] = inputs[0]._replace(is_json=is_json)
    request = request_of(inputs, threads, rules, columns, "verdict,cell_accuracy,detail")
    return table_of(_native.score_many(request._replace(solution_column=answer_column, encoding=encoding)))


def _answer_column(answers: Any) -> tuple[Any, bool]:
    """`answers` if they are an array of grids or strings. Otherwise each as JSON, and True."""
    if hasattr(answers, "to_pylist"):
        if str(answers.type) in ("string", "large_string", "string_view"):
            return answers, False
        answers = answers.to_pylist()
    elif hasattr(answers, "to_list"):
        answers = answers.to_list()
    elif len(getattr(answers, "shape", ())) > 1:
        with suppress(TypeError, ValueError):
            column_of(answers[:1])
            return answers, False
    answers = list(answers)
    if all(isinstance(answer, str) for answer in answers):
        return answers, False
    return [_json_of(answer) for answer in answers], True


def _json_of(answer: Any) -> str:
    """The answer as a file of JSON would hold it, so that it is read as the command reads that."""

    def plain(value: Any) -> Any:
        return value.decode(errors="replace") if isinstance(value, bytes | bytearray) else value.tolist()

    # Whatever cannot be written, such as a list that holds itself, is no answer.
    with suppress(Exception):
        return json.dumps(answer, ensure_ascii=False, default=plain)
    return "null"
