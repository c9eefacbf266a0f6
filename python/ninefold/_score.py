"""Judging a model's answers. No answer raises an exception, whatever its type or text."""

import json
import re
import warnings
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, Unpack

from . import _native
from ._convert import Puzzle, column_of, one_puzzle
from ._request import Names, inputs_of, request_of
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

    `answer` is free text, chat messages, a list or array of cells, or None.
    """
    question = one_puzzle(puzzle), _text_of(answer), choice_of(rules) if rules else None
    return Score(*_native.score(*question), question)


def score_many(
    puzzles: object,
    answers: Any = None,
    *,
    answer_column: str | None = None,
    columns: Names = None,
    threads: int | None = None,
    **rules: Unpack[Rules],
) -> Table:
    """Judge an answer for each puzzle, or all of `answers` for one puzzle that is a string.

    A file brings its own answers, from `answer_column` if that is given. Otherwise there is a warning if
    the column that was chosen may hold the stated truth.
    """
    if isinstance(answers, str | bytes | Mapping):
        raise TypeError("expected many answers; use score(), or put it in a list")
    column = None if answers is None else _answer_column(answers)
    if isinstance(puzzles, str) and column is not None:
        puzzles = [puzzles] * len(column)
    inputs = inputs_of(puzzles, solution=column)
    if column is None and not isinstance(inputs[0], str):
        raise TypeError("score_many needs answers, unless the puzzles are in a file")
    request = request_of(inputs, threads, rules, columns, "verdict,cell_accuracy,detail")
    is_column_named = column is not None or answer_column is not None
    table = table_of(_native.score_many(request._replace(solution_column=answer_column), is_column_named))
    for note in table.notes:
        if note.startswith("warning: "):
            warnings.warn(note.removeprefix("warning: "), stacklevel=2)
    return table


def _answer_column(answers: Any) -> Any:
    """`answers` if they are an array of grids or an Arrow column of strings, and else their texts."""
    if hasattr(answers, "to_pylist"):
        if str(answers.type) in ("string", "large_string", "string_view"):
            return answers
        answers = answers.to_pylist()
    elif hasattr(answers, "to_list"):
        answers = answers.to_list()
    elif len(getattr(answers, "shape", ())) > 1:
        with suppress(TypeError, ValueError):
            column_of(answers[:1])
            return answers
    return [_text_of(answer) for answer in answers]


def _text_of(answer: Any) -> str:
    if isinstance(answer, str):
        return answer
    # Whatever cannot be made text, such as a list that holds itself, is no answer.
    with suppress(Exception):
        if isinstance(answer, bytes | bytearray):
            return answer.decode(errors="replace")
        answer = answer.tolist() if hasattr(answer, "tolist") else answer
        if isinstance(answer, list | tuple) and answer and all(isinstance(it, Mapping) for it in answer):
            return _text_of_messages(answer)
        if isinstance(answer, Mapping) and "content" in answer:
            return _text_of(answer["content"])
        if isinstance(answer, list | tuple | Mapping | int):
            text = json.dumps(answer, ensure_ascii=False, default=lambda cell: cell.tolist())
            return re.sub(r"(?<=[\[ ]\d)\.0(?=[,\]])", "", text)
    return ""


def _text_of_messages(items: Sequence[Mapping[str, Any]]) -> str:
    """The last turn of the assistant, or the text among the pieces of one message."""
    if any("role" in item for item in items):
        turns = [item for item in items if item.get("role") in ("assistant", "model")]
        return _text_of(turns[-1].get("content")) if turns else ""
    return "\n".join(_text_of(item.get("text", item.get("content"))) for item in items)
